"""What every model offers, however it learns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

import numpy as np

from ..arrays import Array
from ..dataset import Dataset, unseen_count_of
from ..errors import require
from ..progress import long_property
from ..text.notation import Notation, subscript
from ..text.units import Units
from .setup import Data, Setup, Start
from .stepper import Ending

CommandName = Literal["new_start", "use_curve", "use_network", "use_adam", "grow_network", "tilted"]
Remedy = Literal["good rate", "standardise", "jump to the end"] | CommandName
Tone = Literal["plain", "good", "warning", "bad"]
HEAVY_ROWS = 30_000  # a pass over more examples than this has no place in a frame
SEEN_COST, UNSEEN_COST = "seen_cost", "unseen_cost"  # figures, both without any penalty
SAFE_START = 1e100  # with smaller parameters, no data makes a heavy model's cost overflow


@dataclass(frozen=True)
class Remark:
    """What the status line says."""

    state: str
    headline: str
    detail: str
    tone: Tone = "plain"
    remedy: Remedy | None = None

    def under(self, headline: str) -> "Remark":
        """All of this as the detail of other news."""
        return replace(self, headline=headline, detail=f"{self.headline} {self.detail}")


class Model(ABC):
    """A cost over parameters θ. Methods that take `thetas` take one θ a row."""

    # Automatic scaling standardises once `condition` passes this.
    crawling_condition: ClassVar[float] = np.inf
    window: tuple[float, ...] | None = None  # left, right, bottom and top, where the view is fixed
    period: ClassVar[float | None] = None  # after which the cost repeats, as it does for an angle
    largest_alpha: ClassVar[float | None] = None  # where a larger one has no meaning
    when_empty = Remark("no points", "No points yet.", "Click on the data plot to add some.")
    is_unique = True  # whether one θ alone is the best
    condition = 1.0  # the largest curvature κ over the least: the valley's length
    needs_scaling = False  # the data's units would spoil the answer, and not just slow the way

    def __init__(self, experiment: Setup) -> None:
        self.experiment = experiment
        self.data: Data = experiment.data
        self.can_learn = len(self.data) > 0
        self.unseen = self.data.unseen if isinstance(self.data, Dataset) else None
        self.unseen_count = unseen_count_of(self.data)
        # A heavy model answers at once only for the steps that have been taken.
        self.is_heavy = self.reads_every_row and len(self.data) + self.unseen_count > HEAVY_ROWS

    @long_property
    def start(self) -> Array:
        start = self.experiment.start
        if start is None:
            return self.default_start()
        count = len(start.values)
        require(count == self.size, f"The start needs {self.size} values, not {count}.")
        return self.read_start(start)

    @long_property
    def size(self) -> int:
        return len(self.default_start())

    @abstractmethod
    def default_start(self) -> Array: ...

    def read_start(self, start: Start) -> Array:
        return np.array(start.values)

    def start_at(self, theta: Array) -> Start:
        return Start(tuple(theta.tolist()))

    @abstractmethod
    def cost(self, thetas: Array) -> Array: ...

    @property
    def minimum(self) -> Array | None:
        """The best parameters nearest to the start, where they exist and can be found."""
        return None

    @property
    def least_cost(self) -> float:
        assert self.minimum is not None
        return float(self.cost(self.minimum))

    def least_cost_near(self, theta: Array) -> float | None:
        """That of the valley that θ is in, if it is known."""
        return self.least_cost

    @property
    def picks_scaling(self) -> bool:
        """Whether automatic scaling ever standardises it."""
        return self.crawling_condition < np.inf

    def prediction_at(self, theta: Array, x: float) -> float | None:
        """For a model that predicts a number from one x."""
        return None

    def adopt(self, other: "Model", thetas: Array) -> Array | None:
        """Another run's parameters in this one's coordinates, if they are of the same model."""
        return thetas if other.size == self.size else None

    # In words.

    def names(self, notation: Notation) -> list[str]:
        """The symbol of each parameter."""
        return [f"θ{subscript(j + 1)}" for j in range(self.size)]

    def facts(self, theta: Array) -> dict[str, Any]:
        """What θ amounts to in the data's units, under the keys that `fit` prints."""
        return {"theta": theta.tolist()}

    def lesson_figures(self, theta: Array, cell: tuple[int, int] | None) -> dict[str, float]:
        """What a lesson may quote of this task alone. `cell` is the selected one of a grid."""
        return {}

    def figures(self, theta: Array) -> dict[str, float]:
        """What a step has to show beside J, by name.

        SEEN_COST and UNSEEN_COST among them go on the learning curve and in the table of runs.
        """
        if not (self.unseen and self.can_learn and isinstance(self.data, Dataset)):
            return {}
        sides = {"seen": self.measure(theta, self.data), "unseen": self.measure(theta, self.unseen)}
        return {f"{side}_{name}": v for side, found in sides.items() for name, v in found.items()}

    def measure(self, theta: Array, data: Dataset) -> dict[str, float]:
        """How θ does on these rows: "cost", without any penalty, and for classes "accuracy"."""
        return {}

    def compared_costs(self, thetas: Array) -> Array:
        """A row for each θ: its SEEN_COST and its UNSEEN_COST."""
        found = map(self.figures, thetas)
        return np.array([(each[SEEN_COST], each[UNSEEN_COST]) for each in found])

    @property
    def richer_figures(self) -> list[dict[str, float]]:
        """Those of the best fits of models like this one with more freedom, if quickly found."""
        return []

    @long_property
    def typical_cost(self) -> float:
        """Of a model that has learnt nothing."""
        return self.figures(self.start)[SEEN_COST]

    @property
    def units(self) -> Units:
        return Units(self.names)

    def arguments(self, notation: Notation) -> str:
        """The parameters as J takes them."""
        return ", ".join(self.names(notation))

    def conversion(self, notation: Notation) -> str:
        """How scaled symbols turn back into the data's; nothing where none are scaled."""
        return ""

    def role_of(self, index: int) -> str:
        """A word for what a parameter does."""
        return ""

    def landmarks(self) -> list[tuple[str, Array]]:
        """The minima to mark, with their names."""
        if self.minimum is None:
            return []
        return [("minimum" if self.is_unique else "a minimum", self.minimum)]

    def oddity(self) -> Remark | None:
        """For data that cannot be learnt from, or whose answer would surprise without a word."""
        return None

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        """The model's own word on a step, where the general one would not do."""
        return None

    def closing_remark(self, theta: Array, ending: Ending) -> Remark | None:
        """The model's own word on how its run ended."""
        return None

    def caveat(self, theta: Array) -> Remark | None:
        """For a run that is as good as the model gets, and still of little use."""
        return None

    # Heavy data. A model that leaves these alone is computed in full wherever it is asked.

    reads_every_row: ClassVar[bool] = False  # for each θ, rather than once
    row_effort = 1  # how many times as long an example takes as it does for a line
    is_slow = False  # whether finding the minimum is a job for the worker

    @property
    def is_solved(self) -> bool:
        """Whether `minimum` answers at once."""
        return True

    @property
    def may_begin_later(self) -> bool:
        """Whether step 0 takes a pass over many examples, and is sure not to be refused."""
        if self.is_heavy:
            return self.experiment.start is None or bool(abs(self.start).max() < SAFE_START)
        shuffles_many = self.experiment.is_stochastic and len(self.data) > HEAVY_ROWS
        return shuffles_many and bool(np.isfinite(self.cost(self.start)))
