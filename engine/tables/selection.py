"""The examples that a choice of columns gives, and the rows that it skips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Array, Indices, distinct, picked
from ..dataset import MAX_CLASSES, MAX_FEATURES, SPARE_LABELS, Dataset, Variable
from ..errors import InputError, check_limit, require
from ..text.numbers import show
from .column import Column
from .table import MAX_FEATURE_LABELS, Table
from .values.cells import SPREADSHEET_ERROR, is_missing, is_value, quoted

Part = tuple[Variable, Array]  # one column of the examples


@dataclass(frozen=True, eq=False)
class Selection:
    data: Any  # a Dataset, or data of a task's own kind
    table: Table
    columns: tuple[int, ...]  # of the table: the features, then the target
    left_out: Indices  # positions in the table
    reasons: Mapping[int, str] = field(default_factory=dict)  # for rows that lack no value

    @property
    def skipped(self) -> int:
        return len(self.left_out)

    @property
    def has_spare_columns(self) -> bool:
        return len(self.table.columns) > len(self.columns)

    def is_like(self, other: "Selection") -> bool:
        return self.table.body is other.table.body and self.columns == other.columns

    def skipped_rows(self, limit: int) -> list[tuple[int, str]]:
        """The line number in the file and the reason, for the first rows that were skipped."""
        rows = self.left_out[:limit].tolist()
        return [(self.table.body.line(row), self.why_skipped(row)) for row in rows]

    def why_skipped(self, row: int) -> str:
        """Empty for a row that is an example."""
        if reason := self.table.set_aside.get(row) or self.reasons.get(row):
            return str(reason)
        if row not in self.left_out[self.left_out.searchsorted(row) :][:1]:
            return ""
        for index in self.columns:
            column = self.table.coded(index)
            if np.isnan(column.values[row]):
                return _fault(column, self.table.body.cells(row)[index])
        return ""


def select(
    table: Table, features: Sequence[int], target: int | None, as_classes: bool = False
) -> Selection:
    """The rows that have a value in every chosen column."""
    if table.reading.doubt:
        raise table.reading.doubt
    check_limit(len(features), MAX_FEATURES, "features")  # before any of them is copied
    if target is not None and table.columns[target].kind == "text" and not as_classes:
        raise InputError(f"The column {quoted(table.columns[target].name)} does not hold numbers.")
    chosen = tuple(features) if target is None else (*features, target)
    columns, usable = [table.coded(j) for j in chosen], table.counted_rows
    for column in columns:
        if column.doubt:
            raise column.doubt
        usable = usable & np.isfinite(column.values)
    if len(table) and not usable.any():
        names = " and ".join(quoted(column.name) for column in columns)
        raise InputError(f"No row has a number in each of {names}.")

    parts: list[Part] = []
    for place, column in enumerate(columns):
        values = picked(column.values, usable)
        if as_classes and place == len(features):
            parts.append(_classes(column, values))
        elif column.kind == "text":
            parts += _indicators(column, values)
        else:
            parts.append((column.variable, values))
        check_limit(len(parts) - 1, MAX_FEATURES, "features")
    variables, arrays = zip(*parts, strict=True)
    data = Dataset.of_columns(arrays, variables)
    return Selection(data, table, chosen, np.flatnonzero(~usable))


def _indicators(column: Column, values: Array) -> list[Part]:
    """A feature of 0 and 1 for each label but the first."""
    name, found = quoted(column.name), distinct(values).astype(int).tolist()
    rule = f"Text must have 2 to {MAX_FEATURE_LABELS} different values to be a feature"
    require(2 <= len(found) <= MAX_FEATURE_LABELS, f"{rule}; {name} has {len(found):,}.")
    return [
        (Variable(f"{column.name} is {column.labels[place]}"), (values == place).astype(float))
        for place in found[1:]
    ]


def _classes(column: Column, values: Array) -> Part:
    """Labels, as text or as numbers, are numbered in sorted order."""
    found, names = distinct(values), column.labels
    message = f"There must be 2 to {MAX_CLASSES} classes; {quoted(column.name)} has {len(found):,}."
    require(2 <= len(found) <= MAX_CLASSES, message)
    labels = tuple(names[int(value)] if names else show(value, 15) for value in found.tolist())
    taken = {label.casefold() for label in labels}
    spare = [label for label in SPARE_LABELS if label.casefold() not in taken]
    labels = (*dict.fromkeys(labels), *spare)[:MAX_CLASSES]  # for classes to come
    return Variable(column.name, labels=labels), found.searchsorted(values).astype(float)


def _fault(column: Column, cell: str) -> str:
    if not cell:
        return f"{column.name} is empty"
    if cell in column.headings:
        return f"The row repeats the header: {quoted(cell)}"
    if SPREADSHEET_ERROR.fullmatch(cell):
        return f"{column.name} holds a spreadsheet error: {quoted(cell)}"
    if is_missing(cell):
        return f"{column.name} is missing: {quoted(cell)}"
    if is_value(cell):
        return f"{column.name} is written unlike the rest: {quoted(cell)}"
    return f"{column.name} is not a {column.kind}: {quoted(cell)}"
