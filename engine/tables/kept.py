"""A table as plain values, for a saved file to keep."""

import numpy as np
from msgspec import Struct

from ..arrays import Array, Indices
from ..dataset import MAX_ROWS
from ..errors import check_limit, require
from .column import Column, Kind
from .hints import Ambiguous
from .sheet import MAX_COLUMNS
from .table import Table, body_of
from .values.cells import Reason

_DOUBLE, _WHOLE = np.dtype("<f8"), np.dtype("<u4")
_MOST_ODD_CELLS = 1000  # as many as the list of skipped rows shows
_DAMAGED = "The table in the file is damaged."


class KeptColumn(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    kind: Kind
    values: bytes  # little-endian doubles, NaN for a gap; for text, places in `labels`
    is_named: bool = True
    labels: tuple[str, ...] = ()
    odd_cells: dict[int, str] = {}  # by row: what the first cells without a value held
    is_ambiguous: bool = False
    is_hidden: bool = False


class KeptTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    columns: tuple[KeptColumn, ...]
    passed_lines: bytes = b""  # pairs of 32-bit numbers: a row, and the lines passed over before it
    set_aside: dict[str, bytes] = {}  # for each reason, its rows as 32-bit numbers


def keep(table: Table) -> KeptTable:
    passed = np.diff(table.body.lines, prepend=0) - 1
    rows = np.flatnonzero(passed)
    set_aside: dict[str, list[int]] = {}
    for row, reason in table.set_aside.items():
        set_aside.setdefault(reason.why, []).append(row)
    return KeptTable(
        tuple(_keep_column(table, j, odd) for j, odd in enumerate(_odd_cells(table))),
        np.column_stack([rows, passed[rows]]).astype(_WHOLE).tobytes(),
        {why: np.array(rows, _WHOLE).tobytes() for why, rows in set_aside.items()},
    )


def restore(kept: KeptTable) -> Table:
    require(0 < len(kept.columns) <= MAX_COLUMNS, _DAMAGED)
    count = len(kept.columns[0].values) // _DOUBLE.itemsize
    check_limit(count, MAX_ROWS, "rows")
    columns = [_restore_column(column, count) for column in kept.columns]

    pairs = _whole_numbers(kept.passed_lines)
    require(len(pairs) % 2 == 0 and (pairs[::2] < count).all(), _DAMAGED)
    steps = np.ones(count, np.int64)
    steps[pairs[::2]] += pairs[1::2]
    gaps = {(row, j): text for j, c in enumerate(kept.columns) for row, text in c.odd_cells.items()}

    set_aside: dict[int, Reason] = {}
    for why, packed in kept.set_aside.items():
        rows = _whole_numbers(packed)
        require((rows < count).all(), _DAMAGED)
        set_aside |= dict.fromkeys(rows.tolist(), Reason(why))
    return Table("", tuple(columns), body_of(columns, steps.cumsum(), gaps), set_aside)


def _odd_cells(table: Table) -> list[dict[int, str]]:
    """For each column. They are fetched row by row, since finding a row's cells again is slow."""
    columns_by_row: dict[int, list[int]] = {}
    for index, column in enumerate(table.all_coded(range(len(table.columns)))):
        is_gap = np.isnan(column.values)
        is_gap[list(table.set_aside)] = False
        for row in np.flatnonzero(is_gap)[:_MOST_ODD_CELLS].tolist():
            columns_by_row.setdefault(row, []).append(index)
    odd: list[dict[int, str]] = [{} for _ in table.columns]
    for row in sorted(columns_by_row):
        cells = table.body.cells(row)
        for index in columns_by_row[row]:
            odd[index][row] = cells[index]
    return odd


def _keep_column(table: Table, index: int, odd_cells: dict[int, str]) -> KeptColumn:
    column = table.coded(index)
    values = column.values.astype(_DOUBLE)
    # A row that is set aside may have slipped, and so hold the cells of other columns.
    values[list(table.set_aside)] = np.nan
    return KeptColumn(
        column.name,
        column.kind,
        values.tobytes(),
        bool(column.headings),
        column.labels,
        odd_cells,
        bool(column.doubt),
        column.is_hidden,
    )


def _restore_column(kept: KeptColumn, count: int) -> Column:
    require(len(kept.values) == count * _DOUBLE.itemsize, _DAMAGED)
    values: Array = np.frombuffer(kept.values, _DOUBLE)
    filled = values[~np.isnan(values)]
    require(np.isfinite(filled).all(), _DAMAGED)
    if kept.kind == "text":
        require(np.isin(filled, np.arange(len(kept.labels))).all(), _DAMAGED)
        require(len({*kept.labels}) == len(kept.labels), _DAMAGED)
    else:
        require(not kept.labels, _DAMAGED)
    question = f"“{kept.name}” can be read in two ways. Open its table again to say which."
    doubt = Ambiguous(question) if kept.is_ambiguous else None
    headings = (kept.name,) if kept.is_named else ()
    return Column(kept.name, kept.kind, values, headings, doubt, kept.labels, kept.is_hidden)


def _whole_numbers(packed: bytes) -> Indices:
    require(len(packed) % _WHOLE.itemsize == 0, _DAMAGED)
    return np.frombuffer(packed, _WHOLE).astype(np.int64)
