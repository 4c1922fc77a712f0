"""Logistic regression for two classes and softmax for more."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Indices, quietly
from ...dataset import Dataset, Variable
from ...progress import for_each, long_property, paced
from ...text.notation import Notation
from ...text.numbers import counted, percent
from ...training.model import Remark, Remedy
from ...training.objective import FLOOR, Bend, Sketch
from ...training.setup import Setup
from ..weighted_sum import PolynomialSettings, WeightedSum
from . import exact_minimum as exact
from . import logistic_regression as book
from .by_label import Rivals, groups_of
from .classes import ONE_CLASS, Classes
from .exact_minimum import Best, Piece, Separation
from .stand_ins import bend_of, sketch_of

MAX_DEGREE = 6
QUICK_VALUES = 6000  # examples × parameters whose minimum is found within a frame
TINY_COST = 1e-4  # below this, adding 1 to each loss would cost digits of J
CHUNK = 16_000  # scores computed at once
# Shares of a guess's mistakes. A model that leaves this many is little better than guessing.
MOST_MISTAKES = 0.8
MANY_MISTAKES = 0.5  # enough where its cost is hardly lower either
SIMILAR_COST = 0.9


@dataclass(frozen=True)
class ClassifierSettings(PolynomialSettings):
    def objection(self, data: Any) -> str | None:
        if not 1 <= self.degree <= MAX_DEGREE:
            return f"A classifier’s degree must be from 1 to {MAX_DEGREE}."
        if self.degree > 1 and data.feature_count > 2:
            return "A curved boundary takes one or two features."
        return super().objection(data)


class Survey(NamedTuple):
    """What one pass over the examples finds at a θ, without the penalty."""

    cost: float
    gradient: Array
    shares_right: Array  # the accuracy comes first


class Classifier(Classes, WeightedSum):
    data: Dataset
    reads_every_row = True
    crawling_condition = 25  # the cost flattens near its minimum, which slows descent further
    rate_factor = 2.0  # so the steepest curvature is met only at the start
    overstatement = 8.0
    floor = FLOOR
    part: int | None = None

    def __init__(self, experiment: Setup) -> None:
        self.find_classes(experiment.data)
        self.steepest = 0.5 if self.sums_compete else 0.25
        super().__init__(experiment)
        self._measured: dict[bytes, dict[str, float]] = {}
        self._surveys: dict[bytes, Survey] = {}
        self.can_learn = self.has_two_classes
        self.is_slow = len(self.data) * self.size > QUICK_VALUES
        self.is_straight = self.basis.degree == 1
        shape = "line" if self.is_straight else f"curve of degree {self.basis.degree}"
        self.boundary = shape if self.basis.intercept else f"{shape} through the origin"

    @quietly
    def scores(self, theta: Array, x: Array) -> Array:
        return self.by_sum(theta) @ self.basis.design(x).T

    def accuracy(self, theta: Array) -> float:
        return float(self.survey(theta).shares_right[0])

    @quietly
    def cost(self, thetas: Array) -> Array:
        errors = self._mean_losses(thetas, self._pieces(), len(self.data))
        return np.asarray(errors + self.penalty.cost(thetas))

    def sketch(self, focus: Array, axes: list[int], reach: Array) -> Sketch | None:
        return sketch_of(self, focus, axes, reach)

    def bend(self, centre: Array, axes: list[int]) -> Bend:
        return bend_of(self, centre, axes)

    def compared_costs(self, thetas: Array) -> Array:
        assert self.unseen
        if self.is_heavy or self.has_strangers(self.unseen):
            return super().compared_costs(thetas)
        pieces = (self._piece(block.rows) for block in self.unseen.blocks)
        unseen = self._mean_losses(thetas, pieces, len(self.unseen))
        return np.column_stack([self._mean_losses(thetas, self._pieces(), len(self.data)), unseen])

    @quietly
    def _mean_losses(self, thetas: Array, pieces: Iterable[Piece], count: int) -> Array:
        rows = self.by_sum(thetas.reshape(-1, self.size))
        costs = np.zeros(len(rows))
        for x, y in pieces:
            at_once = max(1, CHUNK // y.size)
            for at in range(0, len(rows), at_once):
                z = rows[at : at + at_once] @ x
                costs[at : at + at_once] += self.summed_cost(z, y, count)
        return costs.reshape(thetas.shape[:-1])

    def error_cost(self, thetas: Array) -> Array:
        return super().error_cost(thetas) if thetas.ndim > 1 else np.array(self.survey(thetas).cost)

    @quietly
    def measure(self, theta: Array, data: Dataset) -> dict[str, float]:
        if data is self.data:
            return {"cost": self.survey(theta).cost, "accuracy": self.accuracy(theta)}
        if (key := theta.tobytes()) not in self._measured:
            cost, right = 0.0, 0
            for rows in (block.rows for block in paced(data.blocks)):
                z = self.scores(theta, rows)
                cost += float(self.summed_cost(z, self.targets(rows), len(data)))
                right += int(np.sum(np.take(self.classes, self.likeliest(z)) == rows[:, -1]))
            if self.has_strangers(data):
                cost = np.inf
            self._measured[key] = {"cost": cost, "accuracy": right / len(data)}
        return self._measured[key]

    def step_costs(self, thetas: Array) -> Array:
        if not self.is_heavy:
            return self.cost(thetas)
        costs = [self.survey(theta).cost for theta in thetas]
        for theta in thetas:
            self.figures(theta)  # so that the views find those of the unseen rows too
        return np.asarray(costs + self.penalty.cost(thetas))

    def gradient(self, theta: Array, batch: Indices | None = None) -> Array:
        if batch is None and self.is_heavy:
            return self.survey(theta).gradient + self.penalty.gradient(theta)
        used = self._pieces() if batch is None else [self._piece(self.data.take(batch))]
        weights, count = self.by_sum(theta), len(self.data if batch is None else batch)
        slopes = (book.gradient(self.outputs(weights @ x), y, x, count) for x, y in used)
        return sum(slopes, self.penalty.gradient(theta) if self.penalty else np.zeros(self.size))

    @quietly
    def survey(self, theta: Array) -> Survey:
        """It is kept, so that the views find what the loop has worked out."""
        if (key := theta.tobytes()) not in self._surveys:
            weights = self.by_sum(theta)
            self._surveys[key] = self._quick_survey(weights) or self._book_survey(weights)
        return self._surveys[key]

    def _book_survey(self, weights: Array) -> Survey:
        cost, gradient, right = 0.0, np.zeros(self.size), np.zeros(1)
        count = max(1, len(self.data))
        for x, y in self._pieces():
            z = weights @ x
            cost += float(self.summed_cost(z, y, count))
            gradient += book.gradient(self.outputs(z), y, x, count)
            right = right + self.count_right(z, y)
        return Survey(cost, gradient, right / count)

    def _quick_survey(self, weights: Array) -> Survey | None:
        """For many examples, unless J is too large or too small for that way."""
        if not (self.is_heavy and self.can_learn):
            return None
        groups, count, rivals = groups_of(self.data, self.basis), len(self.data), self.rivals
        sums = for_each(lambda group: rivals[group[0]].sums(weights, group[1]), groups)
        cost, gradient, right = (np.sum(each, axis=0) / count for each in zip(*sums, strict=True))
        return Survey(float(cost), gradient, right) if TINY_COST < cost < np.inf else None

    @cached_property
    def rivals(self) -> Mapping[int, Rivals]:
        """By label."""
        return {label: Rivals.of_class(own, self.sums) for own, label in enumerate(self.classes)}

    def _pieces(self) -> Iterable[Piece]:
        """Many examples are prepared afresh for each pass, as a copy for each run would add up."""
        if self.is_heavy:
            return (self._piece(block.rows) for block in paced(self.data.blocks))
        return self._kept_pieces

    @cached_property
    def _kept_pieces(self) -> list[Piece]:
        return [self._piece(block.rows) for block in self.data.blocks]

    def _piece(self, rows: Array) -> Piece:
        return self.basis.design(rows).T, self.targets(rows)

    def without_rounding(self, gradient: Array, theta: Array) -> Array:
        """Each slope is a mean of errors below 1 times its own feature, whatever the others are."""
        sizes = np.tile(self.feature_sizes, self.sums)
        return np.where(abs(gradient) < 2e-16 * sizes, 0.0, gradient)

    @property
    def work(self) -> int:
        # Even with batches, each step's J is that of all examples.
        return super().work + len(self.data) * (self.size + 10 * self.sums)

    @long_property
    def reach(self) -> float:
        return 3 * float(abs(self.factor.basis.change_to(self.basis)).max())

    @property
    def solution(self) -> Best | Separation | None:
        return exact.solution(self)

    @property
    def knows_solution(self) -> bool:
        return exact.is_known(self)

    @property
    def is_solved(self) -> bool:
        return self.knows_solution or not (self.is_slow and self.can_learn)

    @long_property
    def minimum(self) -> Array | None:
        best = self.solution
        if not isinstance(best, Best):
            return None
        nearest = self.nearest_to_start if self.penalty else self.nearest_equivalent
        return nearest(best.weights.ravel())

    @long_property
    def falls_for_ever(self) -> bool:
        return self.minimum is None

    @property
    def least_cost(self) -> float:
        best = self.solution
        assert isinstance(best, Best)
        return best.cost

    def facts(self, theta: Array) -> dict[str, Any]:
        return super().facts(theta) | {"accuracy": self.accuracy(theta), "classes": self.labels}

    def figures(self, theta: Array) -> dict[str, float]:
        return super().figures(theta) | {"accuracy": self.accuracy(theta)}

    def arguments(self, notation: Notation) -> str:
        if self.sums == 1:
            return super().arguments(notation)
        prime = "" if self.basis.is_raw else "′"
        return f"θ{prime}" if notation.theta else f"W{prime}, b{prime}"

    def role_of(self, index: int) -> str:
        role = super().role_of(index)
        return role if self.sums == 1 else f"{self.labels[index // self.basis.size]}: {role}"

    @cached_property
    def _drowned(self) -> Variable | None:
        return exact.drowned_feature(self)

    def oddity(self) -> Remark | None:
        if not self.can_learn:
            return ONE_CLASS
        if self.minimum is None and (feature := self._drowned):
            detail = "Rounding hides the rest beside it, so no minimum can be found: remove it."
            headline = f"“{feature.name}” has a value very far out."
            return Remark("drowned", headline, detail, "warning")
        match self.solution:
            case Separation.COMPLETE:
                detail = "Larger weights always cost less, so there is no finite minimum."
                several = "Lines" if self.is_straight else "Curves"
                lines = several if self.sums > 1 else f"A {self.boundary}"
                return Remark("separable", f"{lines} can separate the classes.", detail)
            case Separation.PARTIAL:
                headline = f"A {self.boundary} can separate only some of the points."
                detail = (
                    "Some points can be set apart, and larger weights always fit those better, "
                    "so there is no finite minimum."
                )
                return Remark("separable", headline, detail)
        return None

    def is_near_guessing(self, theta: Array) -> bool:
        """Whether θ is about as good as this model gets, yet little better than ignoring x."""
        cost, accuracy = self.survey(theta).cost, self.accuracy(theta)
        if self.minimum is None or self.penalty or not SIMILAR_COST * cost <= self.least_cost:
            return False
        shares = self.data.label_counts[self.classes] / len(self.data)
        mistakes = (1 - accuracy) / (1 - shares.max())
        # On a ring, where the line happens to fall moves the accuracy, but hardly the cost.
        is_unsure = cost > SIMILAR_COST * -(shares @ np.log(shares))
        return bool(mistakes > (MANY_MISTAKES if is_unsure else MOST_MISTAKES))

    def caveat(self, theta: Array) -> Remark | None:
        if not self.is_near_guessing(theta):
            return None
        counts = self.data.label_counts[self.classes]
        detail = (
            f"A {self.boundary} cannot separate these classes: "
            f"it gets {percent(self.accuracy(theta))} right, and always saying "
            f"“{self.labels[counts.argmax()]}” gets {percent(float(counts.max() / counts.sum()))}."
        )
        can_bend = self.is_straight and self.data.feature_count <= 2
        remedy: Remedy = "use_curve" if can_bend else "use_network"
        return Remark("near guessing", "It is near guessing.", detail, "warning", remedy)

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        if not (is_over and (caveat := self.caveat(theta))):
            return None
        ended = f"Converged after {counted(step, 'step')}" if step else "Already at the minimum"
        return replace(caveat, state="converged", headline=f"{ended}, but near guessing.")
