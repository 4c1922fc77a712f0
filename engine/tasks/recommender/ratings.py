"""A table of ratings, most of whose cells may be blank. An edit gives a new table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...arrays import Array, Flags, Indices
from ...errors import check_limit, require
from ...progress import long_property
from ...tables.values.cells import quoted, tidy

MAX_RATINGS = 250_000
MAX_NAMES = 25_000  # of films, and of people
MAX_RATING = 1e6
SCALES = (1, 5), (0, 5), (1, 10), (0, 10), (0, 100)  # that ratings are usually given on
YOU = "You"
RECORD = np.dtype([("item", "<u4"), ("person", "<u4"), ("value", "<f8"), ("is_held_out", "u1")])

Records = NDArray[Any]


class Cell(NamedTuple):
    item: int
    person: int


class Entries(NamedTuple):
    """Some of the ratings, as three columns."""

    items: Indices
    people: Indices
    values: Array


@dataclass(frozen=True)
class Ratings:
    """Its length leaves out the ratings that are held out.

    >>> table = Ratings().rated(Cell(1, 2), 4).with_person()
    >>> len(table), table.people, table.find(Cell(1, 2)), table.find(Cell(0, 0))
    (1, ('A', 'B', 'You', 'C'), 0, None)
    """

    items: tuple[str, ...] = ("Film 1", "Film 2", "Film 3", "Film 4")
    people: tuple[str, ...] = ("A", "B", YOU)
    packed: bytes = b""  # a RECORD for each rating, row by row of the table

    def __post_init__(self) -> None:
        require(self.items and self.people, "The table needs a film and a person.")
        require(len(self.packed) % RECORD.itemsize == 0, "The ratings are damaged.")
        check_limit(len(self.records), MAX_RATINGS, "ratings")
        check_limit(len(self.items), MAX_NAMES, "films")
        check_limit(len(self.people), MAX_NAMES, "people")
        (items, people, values), keys = self._columns, self._keys
        is_inside = items.max(initial=0) < len(self.items) and people.max(initial=0) < len(
            self.people
        )
        require(is_inside and (keys[1:] > keys[:-1]).all(), "The ratings are damaged.")
        are_usual = values.min(initial=0) >= -MAX_RATING and values.max(initial=0) <= MAX_RATING
        require(are_usual, f"A rating must be between ±{MAX_RATING:,.0f}.")

    @classmethod
    def of(cls, items: Sequence[str], people: Sequence[str], *columns: ArrayLike) -> "Ratings":
        """From each rating's item, person and value, and if need be whether it is held out."""
        records = np.zeros(np.size(columns[0]), RECORD)
        for name, column in zip(RECORD.names or (), columns, strict=False):
            records[name] = column
        order = np.lexsort((records["person"], records["item"]))
        return cls(tuple(items), tuple(people), records[order].tobytes())

    def __len__(self) -> int:
        return len(self.seen.values)

    @cached_property
    def records(self) -> Records:
        return np.frombuffer(self.packed, RECORD)

    @cached_property
    def marks(self) -> Flags:
        """For each rating, whether it is held out."""
        return np.asarray(self.records["is_held_out"] != 0)

    @cached_property
    def seen(self) -> Entries:
        return self._entries(~self.marks)

    @cached_property
    def held_out(self) -> Entries:
        return self._entries(self.marks)

    @property
    def unseen_count(self) -> int:
        return len(self.held_out.values)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest rating; 1 and 5 while they are all within those."""
        values = self._columns.values
        low, high = float(values.min(initial=np.inf)), float(values.max(initial=-np.inf))
        return (1.0, 5.0) if low >= 1 and high <= 5 else (low, high)

    @property
    def scale(self) -> tuple[float, float]:
        """The narrowest usual one that holds every rating, or else their span."""
        low, high = self.span
        return next((each for each in SCALES if each[0] <= low and high <= each[1]), self.span)

    @long_property
    def counts(self) -> tuple[Indices, Indices]:
        """How many seen ratings each film has, and each person."""
        return self._totals(None)

    @long_property
    def means(self) -> Array:
        """Of each film. One that nobody has rated gets the mean of all ratings."""
        (items, _, values), counts = self.seen, self.counts[0]
        sums = np.bincount(items, values, len(self.items))
        return np.where(counts, sums / np.maximum(counts, 1), values.sum() / max(1, len(values)))

    @long_property
    def scatter(self) -> tuple[Array, Array]:
        """Σ (rating − its film's mean)², for each film and for each person."""
        return self._totals(np.square(self.seen.values - self.means.take(self.seen.items)))

    @cached_property
    def you(self) -> int | None:
        return self.people.index(YOU) if YOU in self.people else None

    def find(self, cell: Cell) -> int | None:
        """The place in `records` of a cell's rating."""
        return self.find_all([cell])[0]

    def find_all(self, cells: Sequence[Cell]) -> list[int | None]:
        keys = [item * len(self.people) + person for item, person in cells]
        firsts, ends = (self._keys.searchsorted(keys, side).tolist() for side in ("left", "right"))
        return [first if end > first else None for first, end in zip(firsts, ends, strict=True)]

    def unrated_by(self, person: int) -> Flags:
        unrated = np.ones(len(self.items), dtype=bool)
        unrated[self._columns.items[self._columns.people == person]] = False
        return unrated

    def cell_or_default(self, wanted: tuple[int, int] | None) -> Cell:
        """By default, the first blank in the last column."""
        if wanted is None:
            return self._default_cell
        item, person = np.clip(wanted, 0, (len(self.items) - 1, len(self.people) - 1)).tolist()
        return Cell(item, person)

    def rated(self, cell: Cell, value: float | None) -> "Ratings":
        """None leaves the cell blank."""
        old = self.find(cell)
        at = int(self._keys.searchsorted(cell.item * len(self.people) + cell.person))
        is_held_out = old is not None and self.marks[old]
        new = np.array([] if value is None else [(*cell, value, is_held_out)], RECORD).tobytes()
        start, end = at * RECORD.itemsize, (at + (old is not None)) * RECORD.itemsize
        whole = memoryview(self.packed)  # whose slices are not copies
        return replace(self, packed=b"".join([whole[:start], new, whole[end:]]))

    def holding_out(self, marks: Flags) -> "Ratings":
        records = self.records.copy()
        records["is_held_out"] = marks
        return replace(self, packed=records.tobytes())

    def toggled(self, cell: Cell) -> "Ratings":
        """Hold a rating out, or give it back."""
        place = self.find(cell)
        require(place is not None, "Select a rating first: a blank cannot be held out.")
        return self.holding_out(self.marks ^ (np.arange(len(self.marks)) == place))

    def with_item(self) -> "Ratings":
        names = (f"Film {number}" for number in count(len(self.items) + 1))
        return replace(self, items=(*self.items, next(n for n in names if n not in self.items)))

    def with_person(self) -> "Ratings":
        names = chain([YOU], ascii_uppercase, (f"Person {n}" for n in count(len(self.people) + 1)))
        return replace(self, people=(*self.people, next(n for n in names if n not in self.people)))

    def with_item_named(self, item: int, name: str) -> "Ratings":
        return replace(self, items=_renamed(self.items, item, name))

    def with_person_named(self, person: int, name: str) -> "Ratings":
        return replace(self, people=_renamed(self.people, person, name))

    def without_item(self, item: int) -> "Ratings":
        names = self.items[:item] + self.items[item + 1 :]
        return replace(self, items=names, packed=self._without("item", item))

    def without_person(self, person: int) -> "Ratings":
        names = self.people[:person] + self.people[person + 1 :]
        return replace(self, people=names, packed=self._without("person", person))

    def swapped(self) -> "Ratings":
        """With the films as people and the people as films."""
        items, people, values = self._columns
        return Ratings.of(self.people, self.items, people, items, values, self.marks)

    @cached_property
    def _columns(self) -> Entries:
        items, people = (self.records[name].astype(np.int64) for name in ("item", "person"))
        return Entries(items, people, self.records["value"].astype(float))

    @cached_property
    def _keys(self) -> Indices:
        return self._columns.items * len(self.people) + self._columns.people

    @cached_property
    def _default_cell(self) -> Cell:
        person = len(self.people) - 1 if self.you is None else self.you
        return Cell(int(self.unrated_by(person).argmax()), person)

    def _totals(self, amounts: Array | None) -> tuple[Any, Any]:
        items, people, _ = self.seen
        by_item = np.bincount(items, amounts, len(self.items))
        return by_item, np.bincount(people, amounts, len(self.people))

    def _entries(self, wanted: Flags) -> Entries:
        if wanted.all():
            return self._columns
        items, people, values = self._columns
        return Entries(items[wanted], people[wanted], values[wanted])

    def _without(self, side: str, index: int) -> bytes:
        records = self.records[self.records[side] != index]
        records[side] -= records[side] > index
        return bytes(records.tobytes())


def _renamed(names: tuple[str, ...], index: int, typed: str) -> tuple[str, ...]:
    name = tidy(typed)
    require(name, "A name cannot be empty.")
    require(name == names[index] or name not in names, f"{quoted(name)} is in the table already.")
    return *names[:index], name, *names[index + 1 :]
