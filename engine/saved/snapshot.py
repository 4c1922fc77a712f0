"""What is on the screen: an experiment, the runs pinned beside it, the step, and the views."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from ..data.features import Scaling
from ..dataset import MAX_MAGNITUDE
from ..errors import require
from ..experiment import Experiment
from ..tables import Selection
from ..training.stepper import FARTHEST_STEP

MAX_PINS = 6

CostView = Literal["contour", "bowl", "slice"]
Varied = Literal["degree", "penalty", "examples"]
Speed = Literal["auto", "1", "3", "10", "30", "100", "1000", "fastest"]


@dataclass(frozen=True)
class FixedFrame:
    """What one view of the cost shows whatever the run does, while its axes mean the same."""

    view: CostView
    sides: tuple[float, float, float, float]  # left, right, bottom and top
    axes: tuple[int, ...] = (0, 1)
    scaling: Scaling = "none"

    def __post_init__(self) -> None:
        left, right, bottom, top = self.sides
        is_box = -math.inf < left < right < math.inf and -math.inf < bottom < top < math.inf
        require(is_box, "A fixed frame needs left < right and bottom < top.")


@dataclass(frozen=True)
class Display:
    residuals: bool = True
    best_fit: bool = False
    earlier_lines: bool = False
    squares: bool = False
    handles: bool = False
    forecast: bool = False
    arrow: bool = False
    sequential: bool = False
    equal_aspect: bool = False
    log_cost: bool | None = None  # None leaves the choice to the app
    log_steps: bool | None = None
    whole_equations: bool = False
    regression: bool = False  # beside PCA
    snap: bool = False
    theta: bool = False
    each_example: bool = False
    table: bool = False
    method_panel: bool = False
    folded: bool = False  # the lower row
    speed: Speed = "auto"
    cost_view: CostView = "contour"
    study: Literal["weights", "unseen"] | None = None  # a view in the cost's place
    varied: Varied = "degree"  # what the unseen view is plotted against
    sealed: bool = False  # the held-out points and their figures, until a question is answered
    diagram: bool = True  # of a model that has one, in the place of the cost
    curve_degree: int = 2  # that a classifier's line goes back to
    axes: tuple[int, int] = (0, -1)  # the two parameters on the cost plot
    fixed_frame: FixedFrame | None = None
    brush: int = 0  # the class of new points
    against: int | None = None  # with several features: the one to plot y against
    cell: tuple[int, int] | None = None  # the selected row and column, where the data is a grid
    predict_at: float | None = None
    turn: tuple[float, float] = (-52.0, 48.0)  # the bowl's: from facing the start, and tilt
    filling: str | None = None  # the one view that has the window to itself
    hidden: frozenset[str] = frozenset()  # names of views and controls

    def __post_init__(self) -> None:
        require(self.brush >= 0, "A class's place must be 0 or more.")
        require(0 <= self.turn[1] <= 90, "The bowl’s tilt must be from 0 to 90 degrees.")
        x = self.predict_at or 0
        require(abs(x) <= MAX_MAGNITUDE, f"x must be between ±{MAX_MAGNITUDE:g}.")

    def with_all_controls(self) -> "Display":
        return replace(self, hidden=frozenset(), filling=None)


@dataclass(frozen=True)
class Pin:
    """A run kept for comparison. It is drawn as far as `step`, or the playhead if that is later."""

    label: str
    experiment: Experiment
    step: int = 0
    is_automatic: bool = False  # the app pinned it, so a later comparison may replace it

    def __post_init__(self) -> None:
        _require_step(self.step)


@dataclass(frozen=True)
class Stage:
    experiment: Experiment = field(default_factory=Experiment)
    pins: tuple[Pin, ...] = ()
    step: int = 0
    display: Display = Display()
    selection: Selection | None = None  # the table and the columns that the data was chosen from
    example: str | None = None  # the key of the example that it began as

    def __post_init__(self) -> None:
        _require_step(self.step)
        require_room(self.pins)
        models = {pin.experiment.model for pin in self.pins}
        require(models <= {self.experiment.model}, "A pinned run belongs to another task.")

    @property
    def is_edited(self) -> bool:
        """Whether the points differ from those of their table, or have none."""
        return self.selection is None or self.selection.data is not self.experiment.data

    @property
    def is_example(self) -> bool:
        return self.example is not None and not self.is_edited


def require_room(pins: tuple[Pin, ...]) -> None:
    require(len(pins) <= MAX_PINS, f"Up to {MAX_PINS} runs can be pinned: unpin one first.")


def _require_step(step: int) -> None:
    require(0 <= step <= FARTHEST_STEP, f"A step must be from 0 to {FARTHEST_STEP:,}.")
