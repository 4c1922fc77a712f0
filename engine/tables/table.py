"""A sheet's rows and columns, and the choice of x and y among them."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import count

import numpy as np

from ..arrays import Array, Flags, Indices
from ..data.tags import with_a_column_a_tag
from ..dataset import Dataset
from ..errors import InputError, require
from ..progress import paced
from ..text.cell_values import show_value
from .column import Column, Kind, Role, roles_of
from .hints import Ambiguous, Note
from .sheet import Chunk, Grid, Row
from .values.cells import Reason, code_labels, label_of, quoted, tidy

MAX_FEATURE_LABELS = 12  # different values of a text that is a feature
_ROWS_GLANCED_AT = 200


class Body:
    """Finds a row's line number and cells again, without keeping the text of every cell."""

    def __init__(self) -> None:
        self._chunks: list[Chunk] = []
        self._lines: list[Indices] = []
        self._starts = [0]
        self._labels: dict[tuple[int, int], tuple[list[str], Indices]] = {}  # by chunk and column
        self._grid = lru_cache(maxsize=2)(lambda number: self._chunks[number]())

    def __len__(self) -> int:
        return self._starts[-1]

    def append(self, chunk: Chunk, lines: Indices) -> None:
        self._lines.append(lines)
        self._chunks.append(chunk)
        self._starts.append(len(self) + len(lines))

    def keep_labels(self, index: int, labels: list[str], places: Array) -> None:
        """A column of the latest chunk, which then need not be split again."""
        self._labels[len(self._chunks) - 1, index] = labels, places.astype(np.int8)

    @property
    def lines(self) -> Indices:
        """Each row's line in the file."""
        return np.concatenate([np.empty(0, np.int64), *self._lines])

    def cells(self, row: int) -> list[str]:
        number, offset = self._locate(row)
        return [str(cell).strip() for cell in self._grid(number).cells[offset]]

    def line(self, row: int) -> int:
        number, offset = self._locate(row)
        return int(self._lines[number][offset])

    def columns(self, indices: Sequence[int]) -> list[tuple[list[str], Indices]]:
        """For each, its different cells and each row's place among them."""
        known = [defaultdict[str, int](count().__next__) for _ in indices]
        rows = np.empty((len(indices), len(self)), np.int64)
        for number, chunk in enumerate(paced(self._chunks)):
            part = rows[:, self._starts[number] : self._starts[number + 1]]
            grid = cache(chunk)
            for index, places, found in zip(indices, known, part, strict=True):
                kept = self._labels.get((number, index))
                cells, order = kept or (grid().cells[:, index].tolist(), slice(None))
                coded = np.fromiter(map(places.__getitem__, map(str.strip, cells)), np.int64)
                found[:] = coded[order]
        return list(zip(map(list, known), rows, strict=True))

    def _locate(self, row: int) -> tuple[int, int]:
        """The row's chunk, and its place in that."""
        number = bisect_right(self._starts, row) - 1
        return number, row - self._starts[number]


def body_of(columns: Sequence[Column], lines: Indices, gaps: Mapping[tuple[int, int], str]) -> Body:
    """For a table with no file behind it. `gaps` has, by row and column, the text of some NaNs."""

    def grid(rows: slice) -> Grid:
        cells = np.full((len(lines[rows]), len(columns)), "", dtype=object)
        for j, column in enumerate(columns):
            for i, value in enumerate(column.values[rows].tolist()):
                gap = gaps.get((rows.start + i, j), "")
                cells[i, j] = gap if np.isnan(value) else show_value(column.variable, value)
        return Grid(lines[rows], cells)

    body, size = Body(), max(10, 2000 // len(columns))
    for start in range(0, len(lines), size):
        body.append(partial(grid, slice(start, start + size)), lines[start : start + size])
    return body


@dataclass(frozen=True)
class Reading:
    """How a sheet was taken, for the user to check."""

    above: Sequence[Row] = ()  # the titles, comments and header
    header_lines: tuple[int, ...] = ()
    is_turned: bool = False
    code_page: str | None = None  # of a file that is not Unicode
    notes: tuple[Note, ...] = ()  # one for each guess that may be wrong
    doubt: Ambiguous | None = None  # what must be answered before anything is chosen


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    body: Body
    set_aside: Mapping[int, Reason] = field(default_factory=dict)  # rows that are no examples
    reading: Reading = Reading()
    _coded: dict[int, Column] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, data: Dataset, name: str = "") -> "Table":
        data, columns = with_a_column_a_tag(data.whole), []
        for each, values in zip(data.variables, data.rows().T, strict=True):
            kind: Kind = "text" if each.labels else "date" if each.is_date else "number"
            columns.append(Column(each.name, kind, values, (each.name,), labels=each.labels))
        return cls(name, tuple(columns), body_of(columns, 1 + np.arange(len(data)), gaps={}))

    def __len__(self) -> int:
        return len(self.body)

    @cached_property
    def counted_rows(self) -> Flags:
        """For each row, whether it is not set aside."""
        counted = np.ones(len(self), dtype=bool)
        counted[list(self.set_aside)] = False
        return counted

    def coded(self, index: int) -> Column:
        """The column; if it is text, with its labels in sorted order and each cell's place."""
        return self.all_coded([index])[0]

    def all_coded(self, indices: Sequence[int]) -> list[Column]:
        """In one pass, since each pass splits the whole text again."""
        texts = [j for j in indices if self.columns[j].kind == "text" and j not in self._coded]
        if waiting := [j for j in texts if not len(self.columns[j].values)]:
            for index, (cells, rows) in zip(
                paced(waiting), self.body.columns(waiting), strict=True
            ):
                self._coded[index] = self._with_labels(self.columns[index], cells, rows)
        return [self._coded.get(j, self.columns[j]) for j in indices]

    def _with_labels(self, column: Column, cells: list[str], rows: Indices) -> Column:
        counted = self.counted_rows.copy()
        is_heading = np.array([cell in column.headings for cell in cells], dtype=bool)
        for row in np.flatnonzero(is_heading[rows]).tolist():
            # Beside numbers, "smoker" under "smoker" is a label and not a repeated header.
            counted[row] &= any(np.isfinite(self.columns[j].values[row]) for j in self._roles)
        labels, values = code_labels(cells, rows, counted)
        return replace(column, values=values, labels=labels)

    def label_count(self, index: int) -> int:
        """How many labels a column of text has, as far as its first rows show."""
        if labels := self.columns[index].labels:
            return len(labels)
        return len(self.first_labels(index))

    def first_labels(self, index: int) -> set[str]:
        """Those of a column's first rows, in lower case."""
        return {label_of(cells[index]).casefold() for cells in self._first_rows} - {""}

    def could_be_feature(self, index: int) -> bool:
        is_text = self.columns[index].kind == "text"
        return not is_text or 0 < self.label_count(index) <= MAX_FEATURE_LABELS

    def find(self, name_or_number: str) -> int:
        """The index of a column, from its name in any case or padding, or its number from 1."""
        wanted = tidy(name_or_number)
        for fold in (str, _fold):
            names = ({*map(fold, (c.name, *c.headings))} for c in self.columns)
            matches = [j for j, known in enumerate(names) if fold(wanted) in known]
            if len(matches) == 1:
                return matches[0]
        if re.fullmatch(r"\d{1,9}", wanted) and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        if matches:
            numbers = " and ".join(str(j + 1) for j in matches)
            raise InputError(f"Columns {numbers} are called {quoted(wanted)}; give the number.")
        listing = ", ".join(quoted(column.name) for column in self.columns[:50])
        more = ", …" if len(self.columns) > 50 else ""
        raise InputError(f"There is no column {quoted(wanted)}; the columns are {listing}{more}.")

    def best_columns(self, count: int, besides: int | None = None) -> list[int]:
        """Those that measure something, made up to `count` with the best of the rest."""
        roles = {j: role for j, role in self._roles.items() if j != besides}
        named = [j for j in roles if self.columns[j].headings or self.columns[j].kind == "date"]
        if len(named) >= count:  # so the others are scraps, or an index
            roles = {j: roles[j] for j in named}
        measures = sum(role == Role.MEASURE for role in roles.values())
        return sorted(sorted(roles, key=roles.__getitem__)[: max(count, measures)])

    @property
    def candidates(self) -> list[int]:
        """The columns worth plotting."""
        return self.best_columns(2)

    def default_columns(self) -> tuple[int, int]:
        if len(self.candidates) < 2:
            require(len(self) > 1, "There is no row with two numbers; x and y need one each.")
            require(self.candidates, "No column of numbers was found.")
            name = quoted(self.columns[self.candidates[0]].name)
            raise InputError(f"Only the column {name} holds numbers; x and y need one each.")
        return self.candidates[0], self.candidates[-1]

    @property
    def needs_a_look(self) -> bool:
        """Whether the way it was read is likely rather than certain."""
        return bool(self.reading.notes or self.reading.doubt or self.reading.code_page)

    @property
    def is_obvious(self) -> bool:
        """Whether the file leaves nothing to choose."""
        chosen = self.candidates
        others = (role for j, role in self._roles.items() if j not in chosen)
        is_pair = len(chosen) == 2 and all(role == Role.IDENTIFIER for role in others)
        return is_pair and not self.needs_a_look and not any(c.doubt for c in self.columns)

    @cached_property
    def _roles(self) -> dict[int, Role]:
        return roles_of(self.columns, self.counted_rows)

    @cached_property
    def _first_rows(self) -> list[list[str]]:
        rows = np.flatnonzero(self.counted_rows[:_ROWS_GLANCED_AT]).tolist()
        return [self.body.cells(row) for row in rows]


def _fold(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold()
