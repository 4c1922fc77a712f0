"""Runs linear_regression.py on an experiment's data, and knows its exact answer."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...arrays import Array, Indices, quietly
from ...data.qr_summary import factor_of
from ...dataset import Dataset
from ...errors import require
from ...progress import long_property
from ...text.notation import Notation, formula
from ...training.model import Remark
from ...training.objective import FLOOR, QuadraticForm
from ...training.setup import Setup
from ..weighted_sum import PolynomialSettings, WeightedSum
from . import linear_regression as book

MAX_DEGREE = 10
FEW_ROWS = 500  # more unseen rows than these are factored, as the seen ones are
ONE = np.array(1.0)  # numpy divides by an array sooner than by a Python number
EPS = float(np.finfo(float).eps)
EXACT_FIT = 1e-6  # errors below this share of y's spread are only rounding


@dataclass(frozen=True)
class RegressionSettings(PolynomialSettings):
    def objection(self, data: Any) -> str | None:
        if not 1 <= self.degree <= MAX_DEGREE:
            return f"The degree must be from 1 to {MAX_DEGREE}."
        if self.degree > 1 and data.feature_count > 1:
            return "A polynomial takes one x column."
        return super().objection(data)


class Linear(WeightedSum):
    """J is a quadratic, so after the data is factored nothing here depends on m."""

    crawling_condition = 2000  # a smooth run then takes some 60,000 steps

    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        require(not self.data.variables[-1].labels, "Regression needs numbers for y, not classes.")
        best = self.factor.basis.convert(self.factor.best, self.basis)
        require(np.isfinite(best).all(), "These features need scaling: standardise them.")
        # `root` and `target` stand in for X and y. They are divided by √m already, so their m is 1.
        self.target = self._error_target = self.factor.matrix @ self.factor.best
        if self.penalty:
            self.target = self.root @ self.minimum
        descend = partial(book.gradient_descent, self.root, self.target, ONE)
        self.quadratic = QuadraticForm(self.root, self.target, self.modes, descend)
        if self.unseen and len(self.unseen) > FEW_ROWS:  # now, rather than in the midst of a frame
            factor_of(self.unseen, self.basis.degree, self.basis.intercept)
        self._rounding = float(2 * EPS * self.data.root_mean_square[-1]) ** 2
        size = self.data.root_mean_square[-1] or 1.0
        # The second term is what rounding leaves of a slope when y has a large offset.
        self.floor = float(FLOOR * (self.data.deviation[-1] or size) + 64 * EPS * size)

    @quietly
    def predict(self, theta: Array, x: Array) -> Array:
        return book.predict(self.basis.design(x), theta)

    def prediction_at(self, theta: Array, x: float) -> float | None:
        if self.data.feature_count > 1:
            return None
        return float(self.predict(theta, np.array([[x]]))[0])

    def report_lines(self, theta: Array) -> dict[str, str]:
        return {"model": f"f(x) = {formula(self.basis, theta, self.data, Notation())}"}

    @quietly
    def cost(self, thetas: Array) -> Array:
        errors = self.error_cost(thetas)
        return errors + self.penalty.cost(thetas) if self.penalty else errors

    @quietly
    def error_cost(self, thetas: Array) -> Array:
        rows = thetas.reshape(-1, self.size)
        excess = book.cost(self.error_root, self._error_target, rows, ONE)
        # Rounding would leave 1e-32 where a hand calculation gives 0.
        excess = np.where(excess < self._rounding, 0.0, excess).reshape(thetas.shape[:-1])
        return np.asarray(self._least_error + excess)

    def measure(self, theta: Array, data: Dataset) -> dict[str, float]:
        return {"cost": float(self._errors_on(data, theta))}

    def compared_costs(self, thetas: Array) -> Array:
        assert self.unseen
        return np.column_stack([self.error_cost(thetas), self._errors_on(self.unseen, thetas)])

    @quietly
    def _errors_on(self, data: Dataset, thetas: Array) -> Array:
        if data is self.data:
            return self.error_cost(thetas)
        if len(data) <= FEW_ROWS:
            rows = data.rows()
            costs = book.cost(self.basis.design(rows), rows[:, -1], thetas, len(rows))
        else:
            factor = factor_of(data, self.basis.degree, self.basis.intercept)
            theirs, target = self.basis.convert(thetas, factor.basis), factor.matrix @ factor.best
            costs = factor.least_cost + book.cost(factor.matrix, target, theirs, ONE)
        return np.where(costs < self._rounding, 0.0, costs)

    @long_property
    def typical_cost(self) -> float:
        return float(self.data.deviation[-1]) ** 2 / 2

    def gradient(self, theta: Array, batch: Indices | None = None) -> Array:
        if batch is None:
            return book.gradient(self.root, self.target, theta, ONE)
        rows = self.data.take(batch)
        slopes = book.gradient(self.basis.design(rows), rows[:, -1], theta, len(rows))
        return slopes + self.penalty.gradient(theta) if self.penalty else slopes

    @quietly
    def without_rounding(self, gradient: Array, theta: Array) -> Array:
        """Where a hand calculation gives a slope of 0, rounding leaves a trace."""
        trace = 2e-15 * abs(self.root.T) @ (abs(self.root) @ abs(theta))
        return np.where(abs(gradient) < trace, 0.0, gradient)

    @cached_property
    def least_cost(self) -> float:
        return float(self.cost(self.minimum)) if self.penalty else self._least_error

    @cached_property
    def _least_error(self) -> float:
        return self.factor.least_cost if self.factor.least_cost > self._rounding else 0.0

    @cached_property
    def minimum(self) -> Array:
        if not self.penalty:
            return self.nearest_equivalent(self.factor.best)
        # Solved around y's mean, so that a large offset does not swamp the weights.
        level = np.where(self.is_weight, 0.0, self.data.mean[-1])
        wanted = self.factor.matrix @ (self.factor.best - level)
        rotation, triangle = np.linalg.qr(self.root)
        return np.asarray(level + np.linalg.solve(triangle, wanted @ rotation[: len(wanted)]))

    @long_property
    def reach(self) -> float:
        return float(abs(self.minimum - self.start).max() or abs(self.minimum).max() or 1)

    @long_property
    @quietly
    def leeway(self) -> float:
        # No share of a least cost of 0 is within reach, so an exact fit aims at a small cost.
        spread = float(self.data.deviation[-1] or self.data.root_mean_square[-1] or 1)
        is_exact = self.least_cost < (EXACT_FIT * spread) ** 2
        return float((spread / 50 if is_exact else self.least_cost**0.5) / self.feature_sizes.sum())

    @quietly
    def mean_error(self, theta: Array) -> float:
        """What ∂J/∂b would be, for a model that holds b at 0."""
        free = factor_of(self.data, self.basis.degree, intercept=True)
        standard = replace(self.basis, intercept=True).convert(np.append(theta, 0), free.basis)
        return float(free.matrix[:, -1] @ free.matrix @ (standard - free.best))

    def through(self, points: Array) -> Array:
        """The line through two points, or through one where b is held at 0."""
        return np.linalg.lstsq(self.basis.design(points), points[:, 1], rcond=0)[0].astype(float)

    def r_squared(self, theta: Array) -> float | None:
        """The share of y's variance that θ explains; None where y never varies."""
        variance = float(self.data.deviation[-1]) ** 2
        return 1 - 2 * float(self.error_cost(theta)) / variance if variance else None

    def oddity(self) -> Remark | None:
        data = self.data
        if not self.is_unique:
            if len(data) == 1:
                detail = "Many lines pass through it; add a second point to single one out."
                return Remark("one point", "Only one point.", detail)
            if not data.deviation[:-1].any():
                detail = "Many lines fit equally well; add a point at another x."
                return Remark("same x", "Every x is the same.", detail)
            kind = "exact" if self.least_cost == 0 else "equally good"
            detail = "The data cannot pin down every parameter, so the start decides the fit."
            return Remark("many fits", f"There are many {kind} fits.", detail)
        if len(data) > 1 and not data.deviation[-1] and self.basis.intercept:
            return Remark("same y", "Every y is the same.", "The best line is flat and costs 0.")
        return None
