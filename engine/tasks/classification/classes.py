"""What all classifiers share: from scores z to probabilities and labels."""

from abc import ABC, abstractmethod

import numpy as np

from ...arrays import Array, Indices, first_highest
from ...dataset import Dataset
from ...errors import require
from ...progress import long_property
from ...training.model import Remark
from . import logistic_regression as book

ONE_CLASS = Remark("one class", "Only one class so far.", "Add points of another class.")


def classes_of(data: Dataset) -> list[int]:
    """The labels in use, by their place; the first unused ones make it up to two."""
    labels = data.variables[-1].labels
    require(len(labels) >= 2, "Classification needs a column of class labels.")
    used = [place for place in range(len(labels)) if data.label_counts[place]]
    unused = [place for place in range(len(labels)) if place not in used]
    return sorted([*used, *unused][: max(2, len(used))])


class Classes(ABC):
    """Scores z have a row for each weighted sum and a column for each example."""

    data: Dataset
    can_learn: bool
    is_straight = False  # whether the boundaries between its classes are

    def find_classes(self, data: Dataset) -> None:
        self.classes = classes_of(data)
        self.labels = [data.variables[-1].labels[place] for place in self.classes]
        self.sums = len(self.classes) if len(self.classes) > 2 else 1
        self.has_two_classes = int(np.count_nonzero(data.label_counts)) > 1

    @abstractmethod
    def scores(self, theta: Array, x: Array) -> Array: ...

    @abstractmethod
    def accuracy(self, theta: Array) -> float: ...

    @long_property
    def typical_cost(self) -> float:
        return float(np.log(len(self.classes)))

    def targets(self, rows: Array) -> Array:
        """1 where an example is of the class that a sum stands for."""
        labels = np.array(self.classes[-self.sums :], dtype=float)
        return np.asarray(np.equal(labels[:, None], rows[:, -1]), dtype=float)

    def outputs(self, z: Array) -> Array:
        return book.outputs(z)

    def summed_cost(self, z: Array, y: Array, m: int) -> Array:
        return book.cost(z, y, m)

    def count_right(self, z: Array, y: Array) -> Array:
        """How many examples it gets right. Any finer counts follow that one."""
        truth = y[0] if self.sums == 1 else np.arange(self.sums) @ y
        return np.array([np.count_nonzero(self.likeliest(z) == truth)], dtype=float)

    def probabilities(self, theta: Array, x: Array) -> Array:
        return self.chances(self.scores(theta, x))

    def chances(self, z: Array) -> Array:
        """A row for each class."""
        outputs = book.outputs(z)
        return np.vstack([1 - outputs, outputs]) if self.sums == 1 else outputs

    def predict(self, theta: Array, x: Array) -> Indices:
        """Each example's likeliest label, by its place among the column's labels."""
        return np.array(self.classes)[self.likeliest(self.scores(theta, x))]

    def likeliest(self, z: Array) -> Indices:
        return (z[0] >= 0).astype(np.int64) if self.sums == 1 else first_highest(z)

    def has_strangers(self, data: Dataset) -> bool:
        """Whether some rows are of a class that it has never seen, and gives the probability 0."""
        return bool(np.delete(data.label_counts, self.classes).any())
