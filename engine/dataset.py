"""The examples: an immutable table of numbers whose edits share all untouched rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Flags, Indices
from .errors import InputError, check_limit, require

MAX_ROWS = 10_000_000
MAX_FEATURES = 50
MAX_MAGNITUDE = 1e150  # its square is still a finite number
SPARE_LABELS = tuple("ABCDE")
MAX_CLASSES = len(SPARE_LABELS)
MAX_TAGS = 3
COMBINATIONS = 1 << MAX_TAGS  # of tags
BLOCK_ROWS = 8192
NO_PLACES: Indices = np.zeros(0, dtype=np.int64)


@dataclass(frozen=True)
class Variable:
    """What a column means. A date is stored as days since 1970-01-01."""

    name: str
    is_date: bool = False
    labels: tuple[str, ...] = ()  # of classes: the column then holds their places in this

    @property
    def tags(self) -> tuple[str, ...]:
        """Their names, if the labels are all their combinations, as `data/tags.py` makes them."""
        if len(self.labels) != COMBINATIONS:
            return ()
        return tuple(self.labels[1 << tag] for tag in range(MAX_TAGS))


class Block:
    """Consecutive rows. An edit replaces one block, so what is known of the others is kept."""

    def __init__(self, rows: Array) -> None:
        self.rows = np.asfortranarray(rows)
        self.rows.flags.writeable = False
        self.low: Array = self.rows.min(axis=0)
        self.high: Array = self.rows.max(axis=0)
        if not max(-self.low.min(), self.high.max()) <= MAX_MAGNITUDE:
            raise InputError(f"Values must be numbers between ±{MAX_MAGNITUDE:g}.")
        # The mean of equal values can differ from them by rounding; clipping undoes that.
        self.mean: Array = self.rows.mean(axis=0).clip(self.low, self.high)
        self.variance: Array = np.square(self.rows - self.mean).mean(axis=0)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def label_counts(self) -> Indices:
        return np.bincount(self.rows[:, -1].astype(np.int64), minlength=COMBINATIONS)

    @cached_property
    def covariance(self) -> float:
        """Of the first two columns."""
        return float((self.rows[:, :2] - self.mean[:2]).prod(axis=1).mean())

    @cached_property
    def first_two(self) -> "Block":
        return Block(self.rows[:, :2])


def _table_of(rows: ArrayLike) -> Array:
    try:
        table = np.asarray(rows)
    except ValueError as error:
        raise InputError("Every example needs the same number of values.") from error
    is_empty = table.shape[:1] == (0,)
    has_rows = table.ndim == 2 and table.shape[1] >= 2
    require(is_empty or has_rows, "Give a row for each example, x then y, as in [(1, 2), (2, 4)].")
    require(table.dtype.kind != "c", "The examples must be real numbers.")
    try:
        return table.astype(float, copy=False)
    except (ValueError, TypeError, OverflowError) as error:
        raise InputError(f"The examples must be numbers: {error}.") from error


def _blocks_of(columns: Array | Sequence[Array]) -> tuple[Block, ...]:
    spans = (slice(at, at + BLOCK_ROWS) for at in range(0, len(columns[0]), BLOCK_ROWS))
    return tuple(Block(np.array([column[span] for column in columns]).T) for span in spans)


class Dataset:
    """One row an example: the features first, the target last.

    Held-out rows are kept apart in `unseen`, so nothing that learns can read them by mistake.
    Only `row`, `moved` and `removed` reach them, by the indices that follow the seen rows'.
    """

    def __init__(
        self,
        variables: tuple[Variable, ...] = (Variable("x"), Variable("y")),
        blocks: tuple[Block, ...] = (),
        unseen: "Dataset | None" = None,
        unseen_places: Indices = NO_PLACES,
    ) -> None:
        self.variables, self.blocks = variables, blocks
        self.unseen, self.unseen_count = unseen or None, len(unseen_places)
        self.unseen_places = unseen_places  # among all rows, in rising order
        self._starts = np.cumsum([0, *map(len, blocks)])
        shares = np.diff(self._starts) / len(self) if blocks else np.ones(1)
        means = self.per_block("mean")
        self.low: Array = self.per_block("low").min(axis=0)
        self.high: Array = self.per_block("high").max(axis=0)
        self.mean: Array = (shares @ means).clip(self.low, self.high)
        spreads = self.per_block("variance") + np.square(means - self.mean)
        self.deviation: Array = np.sqrt(shares @ spreads)  # with m; exactly 0 for a constant column
        self.root_mean_square: Array = np.hypot(self.mean, self.deviation)

    @classmethod
    def of(cls, rows: ArrayLike, variables: Sequence[Variable] | None = None) -> "Dataset":
        """
        >>> len(Dataset.of([(1, 2), (2, 4), (3, 6)]))
        3
        """
        table = _table_of(rows)
        if variables is None:
            count = table.shape[1] - 1 if table.size else 1
            names = ["x"] if count == 1 else [f"x{j + 1}" for j in range(count)]
            variables = [Variable(name) for name in (*names, "y")]
        if table.size and table.shape[1:] != (len(variables),):
            raise InputError(f"Each example needs {len(variables)} values.")
        return cls.of_columns(table.reshape(-1, len(variables)).T, variables)

    @classmethod
    def of_columns(
        cls, columns: Array | Sequence[Array], variables: Sequence[Variable]
    ) -> "Dataset":
        check_limit(len(columns[0]), MAX_ROWS, "rows")
        check_limit(len(variables) - 1, MAX_FEATURES, "features")
        data = cls(tuple(variables), _blocks_of(columns))
        labels = variables[-1].labels
        are_too_many = len(labels) > MAX_CLASSES and not variables[-1].tags
        is_misplaced = are_too_many or any(v.labels for v in variables[:-1])
        has_others = labels and not np.isin(columns[-1], range(len(labels))).all()
        if is_misplaced or has_others:
            raise InputError(f"Only the last column can hold classes, and up to {MAX_CLASSES}.")
        return data._not_tiny()

    def __len__(self) -> int:
        return int(self._starts[-1])

    @property
    def feature_count(self) -> int:
        return len(self.variables) - 1

    def rows(self) -> Array:
        """Every row in one array. This copies, so work that repeats goes block by block."""
        return np.concatenate([np.empty((0, len(self.variables))), *(b.rows for b in self.blocks)])

    @cached_property
    def bounds(self) -> Array:
        """The lowest and the highest value of each column, with the held-out rows."""
        ends = [end for part in (self, self.unseen) if part for end in (part.low, part.high)]
        return np.array([np.min(ends or [self.low], axis=0), np.max(ends or [self.high], axis=0)])

    @property
    def marks(self) -> Flags:
        """For each row of `whole`, whether it is held out."""
        marks = np.zeros(len(self) + self.unseen_count, dtype=bool)
        marks[self.unseen_places] = True
        return marks

    @property
    def whole(self) -> "Dataset":
        """With the held-out rows back in their places."""
        if not self.unseen:
            return self
        marks = self.marks
        table = np.empty((len(marks), len(self.variables)))
        table[~marks], table[marks] = self.rows(), self.unseen.rows()
        return Dataset(self.variables, _blocks_of(table.T))

    def holding_out(self, marks: Flags) -> "Dataset":
        """With just these rows of `whole` held out."""
        if not marks.any():
            return self.whole
        table = self.whole.rows()
        unseen = Dataset(self.variables, _blocks_of(table[marks].T))
        seen = _blocks_of(table[~marks].T)
        return Dataset(self.variables, seen, unseen, np.flatnonzero(marks))._not_tiny()

    def place_of(self, index: int) -> int:
        """Where a row is in `whole`."""
        if index >= len(self):
            return int(self.unseen_places[index - len(self)])
        seen_before = self.unseen_places - np.arange(self.unseen_count)
        return index + int(seen_before.searchsorted(index, side="right"))

    def row(self, index: int) -> Array:
        if self.unseen and index >= len(self):
            return self.unseen.row(index - len(self))
        block, offset = self._locate(index)
        return np.array(self.blocks[block].rows[offset])

    def take(self, indices: Indices) -> Array:
        if len(self.blocks) == 1:
            return self.blocks[0].rows[indices]
        rows = np.empty((len(indices), len(self.variables)))
        order = np.argsort(indices)
        ordered, starts = indices[order], self._starts.tolist()
        bounds = np.searchsorted(ordered, starts)
        for block in np.flatnonzero(np.diff(bounds)).tolist():
            owned = slice(bounds[block], bounds[block + 1])
            rows[order[owned]] = self.blocks[block].rows[ordered[owned] - starts[block]]
        return rows

    def sample(self, most: int) -> Array:
        """Evenly spaced rows."""
        return self.take(np.arange(0, len(self), 1 + len(self) // most))

    def added(self, row: ArrayLike) -> "Dataset":
        has_room = len(self) + self.unseen_count < MAX_ROWS
        require(has_room, f"There is no room for more than {MAX_ROWS:,} rows.")
        last = len(self.blocks) - 1
        if last < 0 or len(self.blocks[last]) >= BLOCK_ROWS:
            return self._with_block(last + 1, np.array([row], dtype=float))
        return self._with_block(last, np.vstack([self.blocks[last].rows, row]))

    def moved(self, index: int, row: ArrayLike) -> "Dataset":
        if self.unseen and index >= len(self):
            unseen = self.unseen.moved(index - len(self), row)
            return Dataset(self.variables, self.blocks, unseen, self.unseen_places)
        block, offset = self._locate(index)
        rows = self.blocks[block].rows.copy(order="F")
        rows[offset] = row
        return self._with_block(block, rows)

    def removed(self, index: int) -> "Dataset":
        gone, places = self.place_of(index), self.unseen_places
        places = (places - (places > gone))[places != gone]
        if self.unseen and index >= len(self):
            unseen = self.unseen.removed(index - len(self))
            return Dataset(self.variables, self.blocks, unseen, places)
        block, offset = self._locate(index)
        rest = self._with_block(block, np.delete(self.blocks[block].rows, offset, axis=0))
        return Dataset(self.variables, rest.blocks, self.unseen, places)

    @cached_property
    def label_counts(self) -> Indices:
        """How many examples carry each label of the last column."""
        none = np.zeros(COMBINATIONS, dtype=np.int64)
        counts = np.sum([none, *(block.label_counts for block in self.blocks)], axis=0)
        return np.asarray(counts[: len(self.variables[-1].labels)])

    @cached_property
    def first_two(self) -> "Dataset":
        if len(self.variables) == 2:
            return self
        blocks = tuple(block.first_two for block in self.blocks)
        unseen = self.unseen and self.unseen.first_two
        return Dataset(self.variables[:2], blocks, unseen, self.unseen_places)

    def per_block(self, statistic: str) -> Array:
        """One row a block; a row of zeros where there is no data."""
        values = [getattr(block, statistic) for block in self.blocks]
        return np.array(values or np.zeros((1, len(self.variables))))

    def _locate(self, index: int) -> tuple[int, int]:
        block = int(np.searchsorted(self._starts, index, side="right")) - 1
        return block, index - int(self._starts[block])

    def _with_block(self, index: int, rows: Array) -> "Dataset":
        changed = (Block(rows),) if len(rows) else ()
        blocks = self.blocks[:index] + changed + self.blocks[index + 1 :]
        return Dataset(self.variables, blocks, self.unseen, self.unseen_places)._not_tiny()

    def _not_tiny(self) -> "Dataset":
        for variable, size in zip(self.variables, np.maximum(-self.low, self.high), strict=True):
            if 0 < size < 1 / MAX_MAGNITUDE:
                raise InputError(f"“{variable.name}” has only values below {1 / MAX_MAGNITUDE:g}.")
        return self


def variables_of(data: object) -> tuple[Variable, ...]:
    """Data of a task's own kind has none."""
    return data.variables if isinstance(data, Dataset) else ()


def unseen_count_of(data: object) -> int:
    """Data of a task's own kind need not be able to hold any examples out."""
    return getattr(data, "unseen_count", 0)
