"""What the data plot draws for a task. A picture lasts for one frame."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Array, Indices
from engine.dataset import Variable
from engine.geometry.box import Box
from engine.geometry.view_limits import EMPTY_CANVAS, data_frame
from engine.worked_step.markup import Term
from gui.background.run_scheduler import Ghost
from gui.drawing.canvas import Viewport
from gui.drawing.labels import LineTag
from gui.drawing.markers import Marker
from gui.drawing.shapes import Shape
from gui.drawing.ticks import Scale
from gui.state import Frame, Part

MOST_DOTS = 2000  # more than these are drawn as a density
FEW_POINTS = 30
LIT, LIT_COLOUR = "lit", "residual"  # of the shapes that show a term of the arithmetic
GROUP_SYMBOLS = [("o", 1), ("t1", 1.1), ("s", 0.9), ("d", 1.3)]
GROUP_SYMBOLS += [("star", 1.4), ("t", 1.1), ("p", 1.1), ("+", 1.25)]


Steer = Callable[[Array], dict[str, Any]]  # the settings that a drag to this point changes


@dataclass(frozen=True, eq=False)
class Handle:
    """A part of the model that can be dragged."""

    point: Array
    moved: Steer
    marker: Marker = Marker("model", 8, "s", "hollow")


def within_reach(points: Array, box: Box) -> Array:
    """A handle that would lie outside the view stays just inside its edge."""
    return points.clip(box.centre - 0.96 * box.half, box.centre + 0.96 * box.half)


def group_marker(number: int, radius: float = 7) -> Marker:
    """A shape and a colour for a class or a cluster. Thin shapes are larger, to weigh the same."""
    symbol, growth = GROUP_SYMBOLS[number]
    return Marker(f"group {number}", growth * radius, symbol)


def scale_of(variable: Variable, symbol: str) -> Scale:
    if variable.is_date:
        symbol += ", in days since 1970"
    title = variable.name if variable.name == symbol else f"{variable.name}  ({symbol})"
    return Scale(title, "date" if variable.is_date else "number")


class Picture:
    """By default, the first two columns as points."""

    symbols = ("x", "y")
    columns = (0, 1)
    is_editable = True
    has_ground = False
    keeps_distances = False  # so its view depends on the scaling

    def __init__(self, frame: Frame) -> None:
        self.frame, self.data = frame, frame.data

    @property
    def hint(self) -> str:
        if self.is_editable:
            return "click to add, drag to move, right-click to remove"
        return "edit the examples in the table"

    def scales(self) -> tuple[Scale, Scale]:
        across, up = (self.data.variables[column] for column in self.columns)
        return scale_of(across, self.symbols[0]), scale_of(up, self.symbols[1])

    def project(self, rows: Array) -> Array:
        return rows[:, :2] if self.columns == (0, 1) else rows[:, self.columns]

    def spread(self, rows: Array) -> Array:
        """Where a dense cloud shows them."""
        return self.project(rows)

    @property
    def projection(self) -> Hashable:
        """Changes whenever `project` would."""
        return self.columns

    def extent(self) -> Array:
        """The lowest and the highest corner of the points."""
        return self.data.bounds[:, self.columns]

    def default_box(self) -> Box:
        return data_frame(*self.extent()) if len(self.data) else EMPTY_CANVAS

    def constrained(self, box: Box) -> Box:
        return box

    @property
    def hop_heights(self) -> tuple[float, float] | None:
        """How low and how high the view must reach to show a run diverging."""
        return None

    def true_shape(self) -> float | None:
        """Where distances matter: the length across that is as long as 1 up."""
        return None

    def follow(self, previous: "Picture") -> None:
        """Take over from the last frame's picture whatever should not jump."""

    def row_at(self, point: Array, old: Array | None) -> Array:
        """The example that a new or moved point stands for."""
        return point

    def markers(self) -> list[Marker]:
        """One for each group of points."""
        return [Marker("point", self.radius)]

    def groups(self, rows: Array) -> Indices:
        return np.zeros(len(rows), dtype=np.int64)

    @property
    def radius(self) -> float:
        return float(np.interp(len(self.data), (20, 100, 500, MOST_DOTS), (8, 6, 4, 3)))

    @property
    def ground_key(self) -> Hashable:
        """Changes whenever `ground` would."""
        frame = self.frame
        return self.has_ground and (frame.run, frame.theta.tobytes(), frame.shows(Part.MODEL))

    def ground(self, view: Viewport) -> Iterable[Shape]:
        """Opaque shapes below everything, the density of a large cloud included."""
        return ()

    def under(self, view: Viewport, rows: Array) -> Iterable[Shape]:
        """Shapes below the points. `rows` are the examples that are drawn one by one."""
        return ()

    def under_unseen(self, view: Viewport, rows: Array) -> Iterable[Shape]:
        """Shapes below these held-out points."""
        return ()

    def captions(self) -> Iterable[Shape]:
        """What stands above the plot."""
        return ()

    def over(self, view: Viewport, rows: Array) -> Iterable[Shape]:
        return ()

    def pointed_at(self, view: Viewport, pixel: Array) -> Iterable[Shape]:
        return ()

    def lit(self, term: Term, view: Viewport, rows: Array) -> Iterable[Shape] | None:
        """For a term that is pointed at. With None, its own line or residuals light up."""
        return None

    def handles(self, view: Viewport) -> list[Handle]:
        return []

    def grab(self, view: Viewport, pixel: Array) -> Steer | None:
        """What a drag does that starts on the model itself, at this pixel."""
        return None

    def tag_on(self, ghost: Ghost, line: Array) -> LineTag:
        """A pinned run's name. It keeps off the points, if they are few enough to leave room."""
        data = self.data
        few = data.rows() if len(data) <= FEW_POINTS else np.zeros((0, len(data.variables)))
        return LineTag("ghost tag", line, ghost.tag, ghost.colour, True, self.project(few))

    def describe(self) -> str:
        return ""
