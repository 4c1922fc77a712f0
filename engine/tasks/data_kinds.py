"""The kinds of data that tasks learn from: how each comes from a table, is shared and is saved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from ..arrays import Flags, distinct
from ..data.held_out import with_share_held_out
from ..dataset import MAX_CLASSES, SPARE_LABELS, Dataset, Variable
from ..errors import InputError, require
from ..tables import Hints, Selection, Table, select
from ..tables.split import only_marks_rows
from ..text.numbers import counted


class DataKind:
    """As it stands, this is no data at all. A task with data of its own overrides what applies."""

    data_type: ClassVar[type] = Dataset  # called with no arguments, it gives empty data
    reads_tables: ClassVar[bool] = False
    has_own_format: ClassVar[bool] = False  # so `read` opens its files, with no choice of columns
    has_target = takes_labels = False  # whether the last chosen column is y, and holds classes
    has_several_targets: ClassVar[bool] = False  # so the last columns are ticked too
    noun: ClassVar[str] = "points"  # as in “Clear points”

    def read(self, content: Path | str, hints: Hints) -> Selection:
        """A file, or pasted text, in its own format."""
        raise NotImplementedError

    # From a table.

    def default_columns(self, table: Table) -> tuple[int, ...]:
        return table.default_columns()

    def select(self, table: Table, columns: tuple[int, ...]) -> Selection:
        raise InputError("This task takes no data from a table.")

    def completed(self, table: Table, x: list[int], y: int | None) -> tuple[int, ...]:
        """A full choice of columns, from those that the user named."""
        return tuple(x) or self.default_columns(table)

    def joined(self, table: Table, x: list[int], y: list[int]) -> tuple[int, ...]:
        """The same, where several may have been named as y. The last one counts."""
        return self.completed(table, x, y[-1] if y else None)

    def sides(self, columns: tuple[int, ...]) -> tuple[list[int], list[int]]:
        """A choice of columns as the preview's two lists show it."""
        return list(columns[:-1]), list(columns[-1:])

    def recognises(self, table: Table) -> bool:
        """Whether the table is so plainly of this kind that other tasks should offer this one."""
        return False

    # In the preview, where some columns are ticked and the last one is chosen from a list.

    @property
    def prompts(self) -> tuple[str, str]:
        return "First feature: tick one", "Second feature"

    def offers_a_choice(self, table: Table) -> bool:
        """If not, the default columns are taken with no preview."""
        if len(table.candidates) > 1:
            return self.takes_labels or not table.is_obvious
        # Beside a single column of numbers, text can be the feature or the classes.
        return sum(map(table.could_be_feature, range(len(table.columns)))) > 1

    def may_tick(self, table: Table, index: int) -> bool:
        return table.could_be_feature(index)

    def may_be_last(self, table: Table, index: int) -> bool:
        if table.columns[index].kind != "text" or self.takes_labels:
            return True
        return not self.has_target and table.label_count(index) == 2

    def summary(self, data: Any) -> str:
        return counted(len(data), "example")

    # Once it is data.

    def csv_rows(self, data: Any) -> Iterable[Sequence[object]]:
        """Data of a task's own kind, as a table that opens as the same data again."""
        raise InputError("This task has no table to save.")

    def shared(self, data: object) -> Dataset | None:
        """Another task's points as this one takes them, if they make sense to it."""
        return None

    @property
    def holds_out(self) -> bool:
        """Whether some examples can be kept from the model, to try it on."""
        return self.has_target and self.data_type is Dataset

    def with_share_held_out(self, data: Any, share: float, seed: int) -> Any:
        return with_share_held_out(data, share, seed)

    def holding_out(self, data: Any, marks: Flags) -> Any:
        return data.holding_out(marks)

    def cleared(self, data: Any) -> Any:
        return self.data_type()


@dataclass(frozen=True)
class Columns(DataKind):
    """A choice of columns lists the features and then the target, if there is one."""

    reads_tables = True
    has_target: bool = True
    takes_labels: bool = False

    @property
    def prompts(self) -> tuple[str, str]:
        if self.takes_labels:
            return "Features: tick one or two", "The class labels"
        if self.has_target:
            return "x: tick one or several", "y: the value to predict"
        return super().prompts

    def default_columns(self, table: Table) -> tuple[int, ...]:
        if not self.takes_labels:
            return table.default_columns()
        numeric = table.candidates
        texts = [j for j, c in enumerate(table.columns) if c.kind == "text"]
        shown = [j for j in texts if not (table.columns[j].is_hidden or only_marks_rows(table, j))]
        labels = [j for j in shown if 2 <= table.label_count(j) <= MAX_CLASSES]
        if len(numeric) > 1 and numeric[-1] in table.best_columns(1):
            values = table.columns[numeric[-1]].values
            if len(distinct(values[~np.isnan(values)][:1000])) <= MAX_CLASSES:
                labels.append(numeric[-1])
        label = max(labels or texts or numeric, default=None)
        features = table.best_columns(1, besides=label)
        if label is None or not features:
            raise InputError("Classification needs a column of numbers and a column of labels.")
        return *features[:2], label

    def select(self, table: Table, columns: tuple[int, ...]) -> Selection:
        require(len(columns) > 1, "Choose a column for x.")
        if self.has_target:
            return select(table, columns[:-1], columns[-1], as_classes=self.takes_labels)
        require(len(columns) == 2, "This model takes two features.")
        selection = select(table, columns, None)
        message = "This model takes two features, so a column of text can have only two values."
        require(len(selection.data.variables) == 2, message)
        return selection

    def completed(self, table: Table, x: list[int], y: int | None) -> tuple[int, ...]:
        if not self.has_target:
            return super().completed(table, x, y)
        if not x or y is None:
            spare = [column for column in self.default_columns(table) if column not in (*x, y)]
            require(spare, "Name the columns with both --x and --y.")
            y = spare.pop() if y is None else y
            numeric = [column for column in spare if table.columns[column].kind != "text"]
            x = x or numeric[: 2 if self.takes_labels else 1]
        return *x, y

    def shared(self, data: object) -> Dataset | None:
        if not isinstance(data, Dataset):
            return None
        if data.variables[-1].tags:
            return None if self.takes_labels else data.first_two
        is_labelled = bool(data.variables[-1].labels)
        if self.takes_labels:
            return data if is_labelled else None
        if not is_labelled:
            return data if self.has_target or data.feature_count == 1 else None
        if data.feature_count != 2:
            return None
        return data.first_two if self.has_target else data  # unsupervised, the labels ride along

    def cleared(self, data: Dataset) -> Dataset:
        if not self.takes_labels:
            return Dataset(tuple(map(Variable, ("x", "y") if self.has_target else ("x₁", "x₂"))))
        features = map(Variable, ["x"] if data.feature_count == 1 else ["x₁", "x₂"])
        return Dataset((*features, Variable("class", labels=SPARE_LABELS)))
