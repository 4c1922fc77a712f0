"""Linear regression: f(x) = w·x + b with J = (1 / 2m) Σ (f(x) − y)²."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from ..arrays import Array, Flags, Indices, quietly
from ..errors import require
from ..experiment import Experiment
from ..factor import factor_of
from .objective import FLOOR, WeightedSum

EPS = float(np.finfo(float).eps)


class Linear(WeightedSum):
    """J is a quadratic, so after the data is factored nothing here depends on m."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        best = self.factor.basis.convert(self.factor.best, self.basis)
        require(np.isfinite(best).all(), "These features need scaling: standardise them.")
        self.target = self.factor.matrix @ self.factor.best
        self._root_transposed = np.ascontiguousarray(self.root.T)
        self._rounding = float(2 * EPS * self.data.root_mean_square[-1]) ** 2

    def predict(self, theta: Array, x: Array) -> Array:
        return self.basis.predict(theta, x)

    @quietly
    def cost(self, thetas: Array) -> Array:
        excess = np.square(thetas @ self._root_transposed - self.target).sum(axis=-1) / 2
        # Rounding would leave 1e-32 where a hand calculation gives 0.
        return np.asarray(self.least_cost + np.where(excess < self._rounding, 0.0, excess))

    def gradient(self, theta: Array) -> Array:
        gradient: Array = self._root_transposed.dot(self.root.dot(theta) - self.target)
        return gradient

    @quietly
    def without_rounding(self, gradient: Array, theta: Array) -> Array:
        """Where a hand calculation gives a slope of 0, rounding leaves a trace."""
        trace = 2e-15 * abs(self.root.T) @ (abs(self.root) @ abs(theta))
        return np.where(abs(gradient) < trace, 0.0, gradient)

    def batch_gradient(self, theta: Array, batch: Indices) -> Array:
        rows = self.data.take(batch)
        design = self.basis.design(rows)
        return np.asarray((design @ theta - rows[:, -1]) @ design / len(rows))

    @cached_property
    def least_cost(self) -> float:
        return self.factor.least_cost if self.factor.least_cost > self._rounding else 0.0

    @cached_property
    def minimum(self) -> Array:
        return self.nearest_equivalent(self.factor.best)

    @quietly
    def arrived(self, thetas: Array) -> Flags:
        checks, bounds = self._tolerances
        return np.asarray((abs((thetas - self.minimum) @ checks) <= bounds).all(axis=-1))

    @property
    def reach(self) -> float:
        return float(abs(self.minimum - self.start).max() or abs(self.minimum).max() or 1)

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
        return 1 - 2 * float(self.cost(theta)) / variance if variance else None

    @cached_property
    def _tolerances(self) -> tuple[Array, Array]:
        size = self.data.root_mean_square[-1] or 1.0
        # The second term is what rounding leaves of a slope when y has a large offset.
        floor = FLOOR * (self.data.deviation[-1] or size) + 64 * EPS * size
        return self.tolerances(self.minimum, np.full(self.size, floor))
