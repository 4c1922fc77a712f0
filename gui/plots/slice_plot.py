"""The cost against one parameter: the parabola, its tangent, and the steps along it."""

from collections.abc import Hashable, Iterator

import numpy as np

from engine.arrays import Array
from engine.geometry.box import Box
from engine.geometry.cost_surface import Surface, surface_of
from engine.geometry.view_limits import floor_of, from_the_floor, slice_frame
from engine.text.numbers import show
from engine.trajectory import Path
from gui.drawing.labels import Caption, Label, Notice
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, Area, Curve, Segments, Shape
from gui.drawing.ticks import Scale
from gui.plots.framed_plot import FramedPlot
from gui.plots.parameter_plot import NOTHING_YET, UNDEFINED
from gui.plots.pointed_term import lit_on_cost
from gui.state import Frame

MARK = 12  # pixels: the height of a step's mark on the axis


class SlicePlot(FramedPlot):
    object_name, accessible_name = "slice_plot", "Cost against one parameter"

    def surface_for(self, frame: Frame) -> Surface:
        return surface_of(frame.run, frame.axes[:1], frame.theta)

    def scales(self) -> tuple[Scale, Scale]:
        return Scale(self.title_of(0)), Scale("cost  J")

    def fresh_region(self) -> Box:
        return slice_frame(self.frame.run, self.surface.axes[0])

    def holding(self, region: Box, points: Array, share: float = 1.0) -> Box:
        wider = super().holding(region, points, share)
        if wider == region:
            return region
        floor = min(0.0, float(points[:, 1].min()), floor_of(region))
        extra = 0 if wider.top == region.top else 0.08 * (wider.top - floor)  # for a low card
        return from_the_floor(wider.centre[0], wider.half[0], wider.top + extra, floor)

    @property
    def hop_scale(self) -> Array:
        return self.home.half * (1, 4)  # J grows as the square

    def on_surface(self, values: Array) -> Array:
        return np.column_stack([values[:, 0], self.surface.heights(values)])

    def points_of(self, path: Path) -> Array:
        """Each step stands at its own J, which is off the curve while other parameters differ."""
        values = super().points_of(path)
        return np.column_stack([values, path.costs])

    def about_held(self, held: str) -> str:
        if self._own_slice is None:
            return f"The curve holds {held} {self.surface.held_at}; each dot is at its own J"
        return f"Solid: {held} {self.surface.held_at}. Dashed: at this step"

    @property
    def _own_slice(self) -> Surface | None:
        """The slice through this step, where there are several and each takes no time."""
        surface = self.surface
        if surface.model.size == 1 or surface.needs_data or self.frame.run.known_minimum is None:
            return None
        return Surface(surface.model, (surface.axes[0],), self.frame.theta, "at this step")

    def backdrop_key(self) -> Hashable:
        return self.surface.key, self.can_learn, self.home

    def backdrop(self) -> Iterator[Shape]:
        yield from super().backdrop()
        if self.can_learn:
            box = self.view.box
            profile = self.surface.profile(box.left, box.right)
            yield from self._undefined(profile)
            yield from (Curve("parabola", part, "accent", 3) for part in self._unbroken(profile))
            yield from self.usual_frame()

    def marks(self) -> Iterator[Shape]:
        if not self.can_learn:
            yield Notice("empty", NOTHING_YET)
            return
        frame, box, points = self.frame, self.view.box, self.points_of(self.frame.path)
        if own := self._own_slice:
            for part in self._unbroken(own.profile(box.left, box.right)):
                yield Curve("own parabola", part, "accent", 1.3, DASHED)
        if not frame.run.diverges:
            steps = np.concatenate([self.spaced(points, 4), points[-1:]])
            marks = np.stack([steps, steps], axis=1)
            marks[..., 1] = box.bottom, box.bottom + MARK * frame.theme.scale * self.view.pixel[1]
            yield Segments("step marks", marks, "model", 0)
        yield from lit_on_cost(frame, self.view, self._on_own_slice, self.surface.axes)
        yield from self._tangent(points[-1])
        yield from self.flat_runs(points, bend=0)
        minima = [] if self.minimum is None else [("minimum", self.minimum)]
        is_whole_landscape = frame.run.model.window and frame.run.model.size == 1
        for name, minimum in self.landmarks if is_whole_landscape else minima:
            lowest = self.on_surface(minimum[None])
            yield Dots("minimum", lowest, Marker("best", 10, "x"))
            yield Label("minimum label", lowest, name, "best", True, ((0, 1), (0, -1)), gap=18)
        yield Label("start label", points[0], "start")
        # J outgrows the parameter, so the true direction would always be straight up.
        beyond = points[-1].clip(box.low - 0.01 * box.half, box.high + 0.01 * box.half)
        yield self.beacon(beyond)
        yield from self.ghost_tags()
        if (theta := self.pointed) is not None and not frame.is_asking:
            spot = self.on_surface(theta[None, self.surface.axes])[0]
            spot[1] = box.bottom if np.isnan(spot[1]) else spot[1]
            yield Dots("pointed", spot, Marker("text", 4))
            yield Label("reading", spot, self.reading(theta))

    def _unbroken(self, profile: Array) -> list[Array]:
        """The stretches of a curve between its gaps, and its jumps across the whole view."""
        costs, box = profile[:, 1], self.view.box
        if costs.min() >= box.bottom:  # as is usual; it is false if any cost is NaN
            return [profile]
        is_gap, is_above, is_below = np.isnan(costs), costs > box.top, costs < box.bottom
        jumps = (is_above[1:] & is_below[:-1]) | (is_below[1:] & is_above[:-1])
        parts = np.split(profile, 1 + np.flatnonzero(is_gap[1:] | is_gap[:-1] | jumps))
        return [part for part in parts if len(part) > 1]

    def _undefined(self, profile: Array) -> Iterator[Shape]:
        box, is_gap = self.view.box, np.isnan(profile[:, 1])
        for part in np.split(profile, 1 + np.flatnonzero(np.diff(is_gap))):
            if np.isnan(part[0, 1]):
                gap = Box(part[0, 0], part[-1, 0], box.bottom, box.top)
                yield Area("undefined", [gap.outline], self.frame.theme.colour("undefined"))
                yield Label("undefined", gap.centre, UNDEFINED, sides=((0, 0),))

    def _on_own_slice(self, values: Array) -> Array:
        return np.column_stack([values[:, 0], (self._own_slice or self.surface).heights(values)])

    def _tangent(self, here: Array) -> Iterator[Shape]:
        frame, axis = self.frame, self.surface.axes[0]
        if frame.is_asking or not self.view.box.contains(here):
            return
        slope = float(self.surface.model.gradient(frame.theta)[axis])
        name = frame.arithmetic.names[axis]
        reach = self.view.stride(np.array([1, slope]), 130 * frame.theme.scale)
        yield Curve("tangent", np.array([here - reach, here + reach]), "residual", 2.5)
        if slope == 0 or frame.run.has_converged_by(frame.step):
            verdict = f"slope of J ≈ 0, so {name} stays"
        elif slope < 0:
            verdict = f"slope of J = {show(slope)} < 0: downhill is a larger {name}"
        else:
            verdict = f"slope of J = {show(slope)} > 0: downhill is a smaller {name}"
        yield Caption("slope", verdict, "residual", "title", bold=True)
