"""The data and the steps of a run as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import numpy as np

from ..arrays import Array
from ..data.tags import with_a_column_a_tag
from ..dataset import Dataset, Variable
from ..experiment import Experiment
from ..progress import Progress
from ..saved.atomic_write import replacing
from ..text.notation import Notation
from ..trajectory import PATH_STEPS, Trajectory
from ..trajectory import Path as Steps
from .runs import looped

Column = Sequence[object]
DateUnit = Literal["D", "s", "ms"]

# Some regions' spreadsheets start a cell at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@－＝＋＠])")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_CALENDAR = -719_162, 2_932_897  # the years 1 to 9999, in days since 1970
_DAY_MS = 86_400_000
_CELLS_AT_ONCE = 10_000


def inert(text: str) -> str:
    """The text, with an apostrophe wherever a spreadsheet would start a formula.

    >>> inert("=1+1"), inert("a-b"), inert("-1")
    ("'=1+1", 'a-b', '-1')
    """
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", text)


def write_data(path: Path, data: Dataset, progress: Progress) -> None:
    """Held-out rows stay in their places, and a last column marks them as `--split` reads it."""
    data = with_a_column_a_tag(data)
    header, marks = [variable.name for variable in data.variables], data.marks
    if has_marks := bool(data.unseen):
        names = "split", "held out", "train or test", ""
        header.append(next(name for name in names if name not in header))
    data = data.whole
    units = [_date_unit(data, column) for column in range(len(data.variables))]

    def batches() -> Iterator[list[Column]]:
        first = 0
        for done, block in enumerate(data.blocks):
            for rows in np.array_split(block.rows, 1 + block.rows.size // _CELLS_AT_ONCE):
                progress(done / len(data.blocks))
                columns = list(map(_cells, rows.T, data.variables, units))
                if has_marks:
                    is_held_out = marks[first : first + len(rows)]
                    columns.append(np.where(is_held_out, "test", "train").tolist())
                first += len(rows)
                yield columns

    _write(path, header, batches())


def write_rows(path: Path, rows: Iterable[Sequence[object]], progress: Progress) -> None:
    """For data of a task's own kind."""
    with _table_at(path) as write:
        for row in rows:
            progress(0)
            write([[inert(cell) if isinstance(cell, str) else cell for cell in row]])


def write_steps(
    path: Path, experiment: Experiment, playhead: int, notation: Notation, progress: Progress
) -> None:
    """Every step of the loop; then a selection by formula, if the playhead is further still."""
    run = looped(experiment, lambda share: progress(share / 2))
    units, last = run.model.units, run.last_step
    is_far = run.clamp(playhead) > last
    header = ["step", *units.trained_names(notation), "J"]
    if units.is_scaled:
        header += units.names(notation)
    if run.has_unseen:
        header += ["seen J", "unseen J"]

    def batches() -> Iterator[list[Column]]:
        for steps, source in _stretches(run, run.clamp(playhead)):
            progress(0.5 + min(1, steps.steps[0] / (last + 1)) / 2)
            columns = [steps.steps, *steps.thetas.T, steps.costs]
            if units.is_scaled:
                columns += list(units.to_data(steps.thetas).T)
            if run.has_unseen:
                columns += list(run.model.compared_costs(steps.thetas).T)
            cells: list[Column] = [column.tolist() for column in columns]
            yield [*cells, [source] * len(steps.steps)] if is_far else cells

    _write(path, [*header, "computed by"] if is_far else header, batches())


def _stretches(run: Trajectory, playhead: int) -> Iterator[tuple[Steps, str]]:
    last = run.last_step
    for first in range(0, last + 1, PATH_STEPS):  # no longer, or the path would be thinned
        yield run.path(first, min(first + PATH_STEPS - 1, last)), "loop"
    if playhead > last:
        yield run.path(last + 1, playhead), "formula"


def _write(path: Path, header: list[str], batches: Iterable[list[Column]]) -> None:
    with _table_at(path) as write:
        write([map(inert, header)])
        for columns in batches:
            write(zip(*columns, strict=True))


@contextmanager
def _table_at(path: Path) -> Iterator[Callable[[Iterable[Iterable[object]]], None]]:
    # Excel reads UTF-8 only after a byte order mark.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        yield csv.writer(file).writerows


def _cells(values: Array, variable: Variable, unit: DateUnit | None) -> Column:
    if labels := [inert(label) for label in variable.labels]:
        return [labels[index] for index in values.astype(int).tolist()]
    if unit is None:
        return list(values.tolist())
    moments = np.round(values * _DAY_MS).astype(np.int64).astype("datetime64[ms]")
    return [text.replace("T", " ") for text in np.datetime_as_string(moments, unit).tolist()]


def _date_unit(data: Dataset, column: int) -> DateUnit | None:
    """The coarsest that loses nothing, if the column holds dates."""
    is_in_calendar = _CALENDAR[0] <= data.low[column] and data.high[column] < _CALENDAR[1]
    if not (data.variables[column].is_date and is_in_calendar):
        return None

    def are_whole(unit: int) -> bool:
        return not any((np.round(b.rows[:, column] * _DAY_MS) % unit).any() for b in data.blocks)

    return "D" if are_whole(_DAY_MS) else "s" if are_whole(1000) else "ms"
