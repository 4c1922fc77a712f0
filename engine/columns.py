"""Which columns of a table each model takes."""

from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .dataset import MAX_CLASSES
from .errors import InputError, require
from .tables import Selection, Table
from .tables.classes import select_classes


@dataclass(frozen=True)
class Needs:
    """A choice of columns lists the features and then the target, if there is one."""

    has_target: bool = True
    takes_labels: bool = False

    def default_columns(self, table: Table) -> tuple[int, ...]:
        if not self.takes_labels:
            return table.default_columns()
        numeric = table.candidates
        texts = [j for j, column in enumerate(table.columns) if column.kind == "text"]
        is_few = [j for j in numeric[-1:] if _could_be_labels(table.columns[j].values)]
        label = max(texts[-1:] + is_few * (len(numeric) > 1), default=numeric[-1])
        features = [j for j in numeric if j != label]
        if not features:
            raise InputError("Classification needs a column of numbers and a column of labels.")
        return *features[:2], label

    def select(self, table: Table, columns: tuple[int, ...]) -> Selection:
        require(len(columns) > 1, "Choose a column for x.")
        require(self.has_target or len(columns) == 2, "This model takes two features.")
        choose = select_classes if self.takes_labels else Table.select
        return choose(table, columns[:-1], columns[-1])


def _could_be_labels(values: Array) -> bool:
    return len(np.unique(values[~np.isnan(values)][:1000])) <= MAX_CLASSES


_CLOUD = Needs(has_target=False)
NEEDS = {
    "linear": Needs(),
    "logistic": Needs(takes_labels=True),
    "kmeans": _CLOUD,
    "pca": _CLOUD,
    "anomaly": _CLOUD,
}
