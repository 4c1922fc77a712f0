"""Which decimal mark and date order a column uses: the one that reads the most of its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Literal

import numpy as np

from ..arrays import Array
from ..text.cell_values import show_date
from .column import Column, Kind
from .hints import Ambiguous, Hints
from .sheet import sample_of
from .values.cells import is_missing, is_word, quoted
from .values.dates import EITHER_ORDER, in_one_century, is_year_span, parse_date
from .values.numerals import Stored, common_units, mixes_multiples, multiple_in, read_numbers

Convention = Literal[".", ",", "day-first", "month-first"]
_MARKS: tuple[Convention, ...] = (".", ",")
_ORDERS: tuple[Convention, ...] = ("day-first", "month-first")
_RIVAL = {one: other for pair in (_MARKS, _ORDERS) for one, other in (pair, pair[::-1])}
_FEW_LABELS = 8


class ColumnReader:
    """Reads a column, chunk by chunk, in every convention that has not yet fallen behind."""

    def __init__(self, hints: Hints) -> None:
        marks = (hints.decimal,) if hints.decimal else _MARKS
        orders = {None: _ORDERS, True: _ORDERS[:1], False: _ORDERS[1:]}[hints.day_first]
        self._hints = hints
        self._readings: dict[Convention, list[Array]] = {name: [] for name in (*marks, *orders)}
        self._units: tuple[str, ...] = ()
        self._values = self._words = 0
        self._example: tuple[str, float, float] | None = None  # a cell and its two readings
        self._has_full_years = self._has_year_spans = False
        self._labels: set[str] = set()  # its different cells, until they are more than a few
        self.proven: Convention | None = None

    @property
    def is_whole(self) -> bool:
        """Whether it has numbers so far, and none of them has a mark."""
        return bool(self._values) and set(self._readings) == set(_MARKS) and not self._example

    @property
    def is_plain(self) -> bool:
        """Whether it is known to take a bare number with a decimal point as it stands."""
        has_point = self.is_whole or list(self._readings) == ["."]
        return has_point and bool(self._values) and self._units[:1] == ("",)

    @property
    def labels(self) -> list[str]:
        """The words that it has held, if they are few and it has held no value."""
        is_few_words = not self._values and len(self._labels) <= _FEW_LABELS
        return sorted(filter(is_word, self._labels)) if is_few_words else []

    def take_words(self, words: int, rows: int) -> None:
        """In place of `feed`, for cells that are words or empty."""
        self._words += words
        for parts in self._readings.values():
            parts.append(np.broadcast_to(np.nan, rows))

    def take(self, values: Array) -> None:
        """In place of `feed`, for a column that `is_plain`."""
        self._values += len(values)
        for parts in self._readings.values():
            parts.append(values)

    def feed(self, cells: Sequence[str]) -> None:
        if not self._values:
            filled = list(filter(str.strip, cells))
            examples = sample_of(filled, 30)
            different = {*examples}
            self._has_year_spans = sum(map(is_year_span, different)) > max(1, len(different) / 2)
            if len(filled) > 100 and all(map(is_word, examples)) and not self._has_year_spans:
                if len(self._labels) <= _FEW_LABELS:
                    self._labels.update(filled)
                self.take_words(len(filled), len(cells))
                return
            self._units = common_units(examples)
        if self._has_year_spans:
            cells = [cell.strip()[:4] if is_year_span(cell) else cell for cell in cells]
        self._multiply_if_mixed(cells)
        readings = self._read(cells)
        counts = {name: int(np.isfinite(values).sum()) for name, values in readings.items()}
        best = max(counts.values())
        leaders = [name for name in counts if counts[name] == best]
        gaps = np.flatnonzero(np.isnan(readings[leaders[0]])).tolist()
        sample = sample_of(gaps, 100)
        words = sum(not is_missing(cells[i]) for i in sample)
        self._words += words * len(gaps) // max(1, len(sample))
        if best:
            leaders = [name for name in leaders if (name in _MARKS) == (leaders[0] in _MARKS)]
            if len(leaders) == 1 and _RIVAL[leaders[0]] in readings:
                self.proven = leaders[0]
        self._values += best
        self._readings = {name: self._readings[name] for name in leaders}
        for name in leaders:
            self._readings[name].append(readings[name])
        if best and len(leaders) == 2 and not self._example:
            one, other = (readings[name] for name in leaders)
            for i in np.flatnonzero((one != other) & ~(np.isnan(one) & np.isnan(other)))[:1]:
                self._example = cells[i], float(one[i]), float(other[i])

    def settle(self, proven: set[Convention | None], separator: str, beside_whole: bool) -> None:
        """Break a tie with what the other columns prove, or else with the file's separator."""
        if not self._example or len(self._readings) != 2:
            return
        backed = [name for name in self._readings if name in proven]
        if len(backed) != 1 and "." in self._readings:
            usual: Convention = "," if separator == ";" else "."
            mine, rival = (np.abs(self._readings[name][-1]) for name in (usual, _RIVAL[usual]))
            # Three decimals on every row are a format; on some rows only, they may be thousands.
            everywhere = (mine < rival).any() and not ((mine >= rival) & (mine > 0)).any()
            if separator == "\t" and beside_whole:  # a spreadsheet anywhere may have written it
                everywhere = np.False_
            is_clean = (np.isnan(mine) == np.isnan(rival)).all()
            backed = [usual] if is_clean and (separator == "," or everywhere) else []
        if len(backed) == 1:
            self._readings = {backed[0]: self._readings[backed[0]]}

    def column(self, headings: tuple[str, ...], number: int, unit: str | None) -> Column:
        name = headings[0] if headings else f"Column {number}"
        if not self._values or self._words > 2 * self._values:
            return Column(name, "text", np.empty(0), headings)
        convention, parts = next(iter(self._readings.items()))
        kind: Kind = "number" if convention in _MARKS else "date"
        values = np.concatenate(parts)
        if kind == "date" and not self._has_full_years:
            values = in_one_century(values)
        if kind == "number" and self._units and self._units[0] not in name:
            name = f"{name} ({self._units[0]})"
        if kind == "number" and unit and f"({unit})" not in name:
            name = f"{name} ({unit})"
        return Column(name, kind, values, headings, self._doubt(name, kind))

    def _multiply_if_mixed(self, cells: Sequence[str]) -> None:
        """300K on every row is a unit. Beside 950 or 2M, the K stands for thousands."""
        plain, power = multiple_in(self._units[0] if self._units else "")
        if power and mixes_multiples(cells, self._units[0]):
            self._units = ("", plain) if plain else ("",)
            for parts in self._readings.values():
                parts[:] = [values * 10.0**power for values in parts]

    def _read(self, cells: Sequence[str]) -> dict[Convention, Array]:
        """In each convention that is left. Dates are tried only where numbers mostly fail."""
        readings: dict[Convention, Array] = {}
        for mark in (name for name in self._readings if name in _MARKS):
            readings[mark] = self._numbers(cells, mark, readings.get(_RIVAL[mark]))
        if any(2 * np.isnan(values).sum() < len(cells) for values in readings.values()):
            return readings
        for order in (name for name in self._readings if name in _ORDERS):
            dates = readings.get(_RIVAL[order])
            if dates is None or EITHER_ORDER.search("\0" + "\0".join(cells)):
                dates = np.array([parse_date(cell, order == "day-first") for cell in cells])
            dated = compress(cells, np.isfinite(dates))
            self._has_full_years |= any(re.search(r"\d{4}", cell) for cell in dated)
            readings[order] = dates
        return readings

    def _numbers(self, cells: Sequence[str], mark: str, rival: Array | None) -> Array:
        """`rival` is what the other mark gave, which often saves reading the cells again."""
        if rival is not None:
            text = "".join(cells)
            if ("." not in text and "," not in text) or set(map(type, cells)) == {Stored}:
                return rival
            misses = np.isnan(read_numbers(cells[:3], mark, self._units)).any()
            if misses and not np.isnan(rival).any():  # it has lost already
                return np.full(len(cells), np.nan)
        return read_numbers(cells, mark, self._units)

    def _doubt(self, name: str, kind: Kind) -> Ambiguous | None:
        if not self._example or len(self._readings) != 2:
            return None
        cell, *values = self._example
        show = show_date if kind == "date" else Stored.of
        one, other = ("no value" if np.isnan(value) else show(value) for value in values)
        doubt = f"In column {quoted(name)}, {quoted(cell)} could be {one} or {other}"
        if kind == "date":
            question = f"{doubt}; say whether the day or the month comes first."
            day, month = (replace(self._hints, day_first=first) for first in (True, False))
            choices = {f"Day first: {one}": day, f"Month first: {other}": month}
            return Ambiguous(question, "--dates day-first or month-first", choices)
        point, comma = replace(self._hints, decimal="."), replace(self._hints, decimal=",")
        choices = {f"Decimal point: {one}": point, f"Decimal comma: {other}": comma}
        question = f"{doubt}; say which is the decimal mark."
        return Ambiguous(question, "--decimal point or comma", choices)
