"""What gradient descent trains: a start, a cost and a gradient. All the rest is optional."""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

import numpy as np

from ..arrays import Array, Flags, Indices, quietly
from ..dataset import BLOCK_ROWS
from ..progress import long_property
from .model import Model
from .penalty import Penalty
from .setup import DEFAULT_ALPHA
from .stepper import MAX_STEPS, Ending

# Six digits: half a unit in the last of them, whatever the leading digit.
TOLERANCE = 5e-7
# A parameter that is 0 has no digits, so it may be off by this share of its natural size.
FLOOR = 1e-9
FLAT_SLOPE = 1e-6  # of the slope at the start: where no minimum is known, a run rests below this


class QuadraticForm(NamedTuple):
    """J = ½ ‖root · θ − target‖² + the least cost. It gives exact contours and far steps."""

    root: Array
    target: Array
    modes: tuple[Array, Array, Array]  # the SVD of `root`
    descend: Callable[[Array, Array, int], Array]  # plain steps, from θ, α and their number


class Sketch(NamedTuple):
    """J over a rectangle of two parameters, without the penalty, and but for a smooth error."""

    costs: Callable[[Array], Array]  # at values of the two
    effort: int  # in examples for each point


class Bend(NamedTuple):
    """J bends where ‖scores + slopes · change‖ is small, for a change of two parameters."""

    scores: Array
    slopes: Array


class Objective(Model):
    quadratic: QuadraticForm | None = None
    rate_factor: ClassVar[float] = 1.0  # times the usual default α
    overstatement: ClassVar[float] = 1.0  # how far `curvatures` may exceed those near the minimum
    # The eigenvalues of H that are not 0, largest first; bounds on them where H varies.
    curvatures: Array = np.zeros(0)
    reach = 1.0  # roughly how far a parameter has to travel
    leeway = np.inf  # roughly how far all may stray from the minimum before J is 50% higher
    usual_cost = 0.0  # the size of a J that may be 0 or less at the start
    falls_for_ever = False  # whether it is known that no run will come to rest
    most_steps = MAX_STEPS

    @property
    def usual_rate(self) -> float:
        """The default α, where no curvatures are known."""
        return DEFAULT_ALPHA

    def own_ending(self, costs: Array, since: int) -> Ending | None:
        """The first at or after step `since` that the costs so far call for."""
        return None

    @abstractmethod
    def gradient(self, theta: Array, batch: Indices | None = None) -> Array:
        """Of the cost of all examples, or of those in `batch`."""

    @long_property
    def penalty(self) -> Penalty:
        """A model with `PenaltySettings` adds this one's cost and gradient to its own."""
        return Penalty(self.experiment.settings.shrinkage, len(self.data), self.is_weight)

    @property
    def is_weight(self) -> Flags:
        """For each parameter, whether the penalty applies to it."""
        return np.ones(self.size, dtype=bool)

    def error_cost(self, thetas: Array) -> Array:
        """J without the penalty."""
        return self.cost(thetas) - self.penalty.cost(thetas)

    @quietly
    def arrived(self, thetas: Array) -> Flags:
        """Whether each θ is at a point where descent comes to rest."""
        slopes = [np.linalg.norm(self.gradient(theta)) for theta in thetas.reshape(-1, self.size)]
        return np.reshape(slopes, thetas.shape[:-1]) <= FLAT_SLOPE * self._first_slope

    @long_property
    def _first_slope(self) -> float:
        return float(np.linalg.norm(self.gradient(self.start)))

    @long_property
    @quietly
    def condition(self) -> float:
        curvatures = self.curvatures
        return float(curvatures[0] / curvatures[-1]) if curvatures.any() else 1.0

    def step_costs(self, thetas: Array) -> Array:
        """`cost`, for steps of a run: views may later ask more about them."""
        return self.cost(thetas)

    def sketch(self, focus: Array, axes: list[int], reach: Array) -> Sketch | None:
        """For a model whose `cost` is too slow for a fine grid. It is truest near `focus`."""
        return None

    def bend(self, centre: Array, axes: list[int]) -> Bend | None:
        """For a cost that may have a narrow valley. A model with a `sketch` has this too."""
        return None

    def minimum_near(self, theta: Array) -> Array | None:
        return self.minimum

    def effective(self, changes: Array) -> Array:
        """Changes of θ, less any part that changes no prediction."""
        return changes

    def is_saddle(self, theta: Array) -> bool:
        """Whether a point of rest is no minimum."""
        return False

    @property
    def work(self) -> int:
        """Roughly the operations in a step that grow with the data."""
        if not (self.experiment.is_stochastic and (batch := self.experiment.batch_size)):
            return 0
        blocks = -(-len(self.data) // BLOCK_ROWS)
        return batch * (100 + 10 * self.size) + 2000 * min(batch, blocks)

    @long_property
    def example_curvature(self) -> float:
        """A bound on the curvature of any one example's cost."""
        return float(self.curvatures.sum())

    def proportions(self, axes: list[int]) -> tuple[float, float]:
        """How much farther a contour reaches across than up, and from 0 to 1 how upright it is."""
        return 1.0, 1.0

    def without_rounding(self, gradient: Array, theta: Array) -> Array:
        """Where a hand calculation gives a slope of 0, rounding leaves a trace."""
        return np.where(abs(gradient) < 1e-16 * self.curvatures.sum() * self.reach, 0.0, gradient)
