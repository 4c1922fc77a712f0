"""Logistic regression for two classes and softmax for more, both with no penalty."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, Indices, pieces, quietly
from ..dataset import Dataset
from ..errors import require
from ..experiment import Experiment
from ..notation import Notation
from ..remark import Remark
from .newton import newton_minimum
from .objective import FLOOR
from .weighted import WeightedSum

QUICK_VALUES = 6000  # examples × parameters whose minimum is found within a frame
CHUNK = 16_000  # scores computed at once


def classes_of(data: Dataset) -> list[int]:
    """The labels in use, by their place; the first unused ones make it up to two."""
    labels = data.variables[-1].labels
    require(len(labels) >= 2, "Classification needs a column of class labels.")
    used = [place for place in range(len(labels)) if data.label_counts[place]]
    unused = [place for place in range(len(labels)) if place not in used]
    return sorted([*used, *unused][: max(2, len(used))])


def classifier(experiment: Experiment) -> "Classifier":
    return (Logistic if len(classes_of(experiment.data)) == 2 else Softmax)(experiment)


class Classifier(WeightedSum):
    """Scores z have a row for each weighted sum and a column for each example."""

    options = ("intercept", "method", "batch_size", "start")
    crawling_condition = 25  # the cost flattens near its minimum, which slows descent further
    boldness = 2.0  # so the steepest curvature is met only at the start
    slack = 8.0
    steepest: float  # the most that the loss curves in z

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        self._accuracy: tuple[bytes, float] | None = None
        self.classes = classes_of(self.data)
        self.labels = [self.data.variables[-1].labels[place] for place in self.classes]

    @staticmethod
    @abstractmethod
    def losses(z: Array, y: Array) -> Array: ...

    @staticmethod
    @abstractmethod
    def outputs(z: Array) -> Array:
        """The probability that each sum stands for. ∂loss/∂z = outputs − y."""

    def targets(self, rows: Array) -> Array:
        """1 where an example is of the class that a sum stands for."""
        return np.asarray(
            (rows[:, -1] == np.array(self.classes[-self.sums :])[:, None]).astype(float)
        )

    @quietly
    def scores(self, theta: Array, x: Array) -> Array:
        return self.by_sum(theta) @ self.basis.design(x).T

    def probabilities(self, theta: Array, x: Array) -> Array:
        """A row for each class."""
        outputs = self.outputs(self.scores(theta, x))
        return np.vstack([1 - outputs, outputs]) if self.sums == 1 else outputs

    def predict(self, theta: Array, x: Array) -> Indices:
        """Each example's likeliest label, by its place among the column's labels."""
        return np.array(self.classes)[self._likeliest(self.scores(theta, x))]

    @quietly
    def accuracy(self, theta: Array) -> float:
        """The last answer is kept, as several views ask for it."""
        if self._accuracy is None or self._accuracy[0] != theta.tobytes():
            weights, right = self.by_sum(theta), 0
            for design, y in self._pieces:
                chosen = self._likeliest(weights @ design)
                right += int((y[0] == chosen if self.sums == 1 else np.choose(chosen, y)).sum())
            self._accuracy = theta.tobytes(), right / max(1, len(self.data))
        return self._accuracy[1]

    def _likeliest(self, z: Array) -> Indices:
        return np.asarray(z[0] >= 0 if self.sums == 1 else z.argmax(axis=0), dtype=np.int64)

    @cached_property
    def _examples(self) -> tuple[Array, Array]:
        rows = self.data.rows()
        return self.basis.design(rows).T, self.targets(rows)

    @cached_property
    def _pieces(self) -> list[tuple[Array, Array]]:
        design, y = self._examples
        return [(design[:, piece], y[:, piece]) for piece in pieces(len(self.data))]

    @quietly
    def cost(self, thetas: Array) -> Array:
        rows = self.by_sum(thetas.reshape(-1, self.size))
        totals = np.zeros(len(rows))
        for design, y in self._pieces:
            at_once = max(1, CHUNK // max(1, y.size))
            for at in range(0, len(rows), at_once):
                z = rows[at : at + at_once] @ design
                totals[at : at + at_once] += self.losses(z, y).sum(axis=-1)
        return np.asarray(totals.reshape(thetas.shape[:-1]) / max(1, len(self.data)))

    def gradient(self, theta: Array, batch: Indices | None = None) -> Array:
        design, y = self._examples
        used = self._pieces if batch is None else [(design[:, batch], y[:, batch])]
        weights, count = self.by_sum(theta), y.shape[1] if batch is None else len(batch)
        total = sum((self.outputs(weights @ x) - truth) @ x.T for x, truth in used)
        return np.asarray(total / max(1, count)).ravel()

    def without_rounding(self, gradient: Array, theta: Array) -> Array:
        """Each slope is a mean of errors below 1 times its own feature, whatever the others are."""
        sizes = np.tile(np.linalg.norm(self.root, axis=0), self.sums)
        return np.where(abs(gradient) < 2e-16 * sizes, 0.0, gradient)

    @property
    def work(self) -> int:
        # Even with batches, each step's J is that of all examples.
        return super().work + len(self.data) * (self.size + 10 * self.sums)

    @property
    def curvatures(self) -> Array:
        return self.steepest * super().curvatures

    @property
    def example_curvature(self) -> float:
        return self.steepest * super().example_curvature

    @property
    def reach(self) -> float:
        return 3 * float(abs(self.factor.basis.change_to(self.basis)).max())

    @property
    def floor(self) -> float:
        return FLOOR

    @property
    def is_slow(self) -> bool:
        return len(self.data) * self.size > QUICK_VALUES

    @cached_property
    def minimum(self) -> Array | None:
        if not self.can_learn:
            return None
        # In coordinates where the features are uncorrelated, Newton's matrix is well behaved.
        whitening = np.linalg.pinv(self.factor.matrix)
        design = (self.factor.basis.design(self.data.rows()) @ whitening).T
        best = newton_minimum(design, self._examples[1], self.losses, self.outputs)
        return None if best is None else self.nearest_equivalent((best @ whitening.T).ravel())

    @property
    def can_learn(self) -> bool:
        return int(np.count_nonzero(self.data.label_counts)) > 1

    def facts(self, theta: Array) -> dict[str, Any]:
        return super().facts(theta) | {"accuracy": self.accuracy(theta), "classes": self.labels}

    def oddity(self) -> Remark | None:
        if not self.can_learn:
            return Remark("one class", "Only one class so far.", "Add points of another class.")
        if self.minimum is None:
            detail = "Larger weights always cost less, so there is no finite minimum."
            return Remark("separable", "A line can separate the classes.", detail)
        return None


class Logistic(Classifier):
    """f(x) = 1 / (1 + e⁻ᶻ) is the probability of the second class."""

    steepest = 0.25

    @staticmethod
    def losses(z: Array, y: Array) -> Array:
        # log(1 + eᶻ) − y·z, in a form that stays finite and exact when the sigmoid saturates
        return np.asarray((np.log1p(np.exp(-abs(z))) + (np.maximum(z, 0) - y * z))[..., 0, :])

    @staticmethod
    @quietly
    def outputs(z: Array) -> Array:
        return np.asarray(1 / (1 + np.exp(-z)))


class Softmax(Classifier):
    """Each class has a sum z of its own, and the probability eᶻ / Σ eᶻ."""

    steepest = 0.5

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        self.sums = len(self.classes)

    @staticmethod
    def losses(z: Array, y: Array) -> Array:
        z = z - z.max(axis=-2, keepdims=True)
        return np.asarray(np.log(np.exp(z).sum(axis=-2)) - (y * z).sum(axis=-2))

    @staticmethod
    @quietly
    def outputs(z: Array) -> Array:
        powers = np.exp(z - z.max(axis=0))
        return np.asarray(powers / powers.sum(axis=0))

    def names(self, notation: Notation) -> list[str]:
        names = super().names(notation)
        return [f"{name}[{number}]" for number in range(1, self.sums + 1) for name in names]

    def arguments(self, notation: Notation) -> str:
        return "θ" if notation.theta else "W, b"

    def role_of(self, index: int) -> str:
        return f"{self.labels[index // self.basis.size]}: {super().role_of(index)}"

    def oddity(self) -> Remark | None:
        remark = super().oddity()
        if remark and remark.state == "separable":
            return Remark(remark.state, "A line can separate some of the classes.", remark.detail)
        return remark
