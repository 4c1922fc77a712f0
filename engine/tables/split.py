"""A column that says which rows are held out."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..arrays import Flags
from ..errors import InputError, require
from .selection import Selection
from .table import Table
from .values.cells import quoted

_HELD_OUT = {"test", "testing", "validation", "valid", "val", "holdout", "held out", "unseen"}
_SEEN = {"train", "training", "seen"}
YES, _NO = {"yes", "y", "true", "t"}, {"no", "n", "false", "f"}
_NAME_OF_A_SPLIT = r"(i[sn].?)?(train(ing)?|validation|h[oe]ld.?out|unseen)(.?set)?|i[sn].?test"


def marks_of(table: Table, index: int) -> Flags | None:
    """For each row, whether the column holds it out; None if it is no such column."""
    column = table.coded(index)
    labels = [label.casefold() for label in column.labels]
    if set(labels) & _HELD_OUT:
        return np.isin(column.values, [j for j, label in enumerate(labels) if label in _HELD_OUT])
    if labels and set(labels) <= _SEEN:
        return np.zeros(len(table), dtype=bool)
    yes, no = [1], [0]
    if labels:
        yes, no = ([j for j, word in enumerate(labels) if word in words] for words in (YES, _NO))
    if not np.isin(column.values[np.isfinite(column.values)], yes + no).all():
        return None
    return np.isin(column.values, no if "train" in column.name.casefold() else yes)


def split_columns(selection: Selection) -> list[int]:
    """The spare columns that could mark held-out rows."""
    table = selection.table
    spare = (j for j in range(len(table.columns)) if j not in selection.columns)
    few = (j for j in spare if table.columns[j].kind != "text" or table.label_count(j) <= 3)
    return [j for j in few if _splits(table, j)]


def _splits(table: Table, index: int) -> bool:
    marks = marks_of(table, index)
    return marks is not None and bool(marks.any() and not marks.all())


def _is_plainly_a_split(table: Table, index: int) -> bool:
    """By its words or by its name. “Test” beside “control”, or “passed test”, is something else."""
    column = table.columns[index]
    has_words = (
        column.kind == "text" and table.first_labels(index) and only_marks_rows(table, index)
    )
    is_named = re.fullmatch(_NAME_OF_A_SPLIT, column.name.casefold())
    return bool(has_words or is_named) and _splits(table, index)


def only_marks_rows(table: Table, index: int) -> bool:
    """Whether a column of text says no more than train and test, so that it holds no classes."""
    return table.first_labels(index) <= _SEEN | _HELD_OUT


def with_marked_rows_held_out(selection: Selection) -> Selection:
    """As it is, unless just one column plainly marks rows, and leaves some to learn from."""
    spare = set(range(len(selection.table.columns))) - set(selection.columns)
    found = [j for j in spare if _is_plainly_a_split(selection.table, j)]
    if len(found) == 1:
        with suppress(InputError):
            marks = example_marks(selection, found[0])
            return replace(selection, data=selection.data.holding_out(marks))
    return selection


def example_marks(selection: Selection, index: int) -> Flags:
    """For each of the selection's examples, whether the column holds it out."""
    name = quoted(selection.table.columns[index].name)
    require(index not in selection.columns, f"{name} cannot both mark the rows and be learnt from.")
    marks = marks_of(selection.table, index)
    if marks is None:
        raise InputError(f"{name} must say test or validation, or hold only 0 and 1 or yes and no.")
    marks = np.delete(marks, selection.left_out)
    is_one_a_row = len(marks) == len(selection.data) + selection.data.unseen_count
    require(is_one_a_row, f"{name} can mark examples only where each has a row of its own.")
    require(not marks.all(), f"{name} holds out every row, which leaves nothing to learn from.")
    return marks


def passing_over(table: Table, index: int) -> Table:
    """The table with that column out of the running for x and y."""
    columns = list(table.columns)
    columns[index] = replace(columns[index], is_hidden=True)
    return replace(table, columns=tuple(columns))
