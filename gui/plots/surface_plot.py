"""The cost as a shaded surface that turns under the pointer, painted with no OpenGL."""

from collections.abc import Hashable, Iterator
from typing import Self

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from engine.arrays import Array, Flags
from engine.geometry.bowl import Bowl, Spokes
from engine.geometry.box import Box
from engine.geometry.cost_grid import Grid
from engine.geometry.surface_3d import Camera, Relief, Terrain
from engine.geometry.view_limits import starts_of, terrain_frame, with_equal_units
from engine.text.numbers import show
from engine.training.gradient_descent import OVERSHOOTS_SHOWN
from gui.drawing.hops import Hops
from gui.drawing.labels import ABOVE, AROUND, BELOW, LEFT, RIGHT, Label, Notice
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import KEY_DIRECTIONS, Grip
from gui.drawing.shapes import Curve, Segments, Shape, segments_of
from gui.plots.framed_plot import FramedPlot
from gui.plots.parameter_plot import NOTHING_YET, is_numbered
from gui.plots.pointed_term import lit_on_cost
from gui.plots.scenery import bowl_scenery, minima, on_floor, terrain_scenery
from gui.state import Frame, Part
from gui.system.guard import guarded

# A cost that reads every row has its rim traced up to so many rows, and in a drag up to so many.
MOST_RIM_ROWS, MOST_DRAGGED_ROWS = 2000, 100
DEGREES_A_PIXEL = 0.4


@guarded
class SurfacePlot(FramedPlot):
    turned = Signal(tuple)
    zooms = has_axes = False
    object_name, accessible_name = "bowl", "Cost surface"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self._facing: float | None = None  # the azimuth that faces the first start
        self._turning: tuple[float, float] | None = None  # in a drag, which only this plot follows
        self.gesture_ended.connect(self._keep_turn)
        self._aimed: tuple[Hashable, Camera] | None = None
        self._bowl: Bowl | None = None
        self._bowl_key: Hashable = None
        self._marked: tuple[Hashable, list[Shape]] | None = None
        self._terrain: tuple[Hashable, Terrain] | None = None

    def show_frame(self, frame: Frame) -> None:
        if not frame.in_gesture:
            self._turning = None
        super().show_frame(frame)

    def subject(self) -> Hashable:
        return super().subject(), self.frame.display.equal_aspect

    def fit(self) -> None:
        self._facing = None
        super().fit()

    def take_view(self, other: Self) -> None:
        super().take_view(other)
        self._facing = other._facing

    def fresh_region(self) -> Box:
        box = terrain_frame(self.frame.run, self.surface)
        return self._around_rim(box, starts_of(self.frame.run)[:, self.surface.axes]) or box

    def holding(self, region: Box, points: Array, share: float = 1.0) -> Box:
        needed = self._around_rim(region, points)
        if needed is None:
            return super().holding(region, points, share)
        return region if (needed.half <= 1.04 * region.half).all() else needed

    def _around_rim(self, guess: Box, points: Array) -> Box | None:
        spokes = self._spokes(guess)
        return spokes.box_holding(points) if spokes else None

    def _spokes(self, box: Box) -> Spokes | None:
        """Out of the bottom of the bowl, for a cost that has just one."""
        minimum = self.frame.run.known_minimum
        if minimum is None or self.frame.run.model.window or self._rows_read > MOST_RIM_ROWS:
            return None
        return Spokes.of(self.surface, minimum[self.surface.axes], box)

    @property
    def _rows_read(self) -> int:
        return len(self.surface.model.data) if self.surface.needs_data else 0

    def prepare(self) -> None:
        if not self.can_learn:
            return
        is_slow = self.frame.in_gesture and self._rows_read > MOST_DRAGGED_ROWS
        is_solved = self.frame.run.known_minimum is not None
        key = self.surface.key, self.region, self._is_true_shape, is_solved
        if key != self._bowl_key and not (is_slow and self._bowl):
            spokes = self._spokes(self.region)
            self._bowl_key = key
            self._bowl = spokes.bowl_in(self.region, self._is_true_shape) if spokes else None
        if self._bowl:
            self.sampling = None
        else:
            self.find_ground(self._floor)

    @property
    def relief(self) -> Relief | None:
        ground = self.ground
        if not self.can_learn:
            return None
        if self._bowl or ground is None:
            return self._bowl
        grid = ground if isinstance(ground, Grid) else None
        key: Hashable = grid or (self.surface.key, self._floor)
        if self._terrain is None or self._terrain[0] != key:
            self._terrain = key, Terrain(ground, grid.box if grid else self._floor)
        return self._terrain[1]

    @property
    def _is_true_shape(self) -> bool:
        return self.frame.display.equal_aspect

    @property
    def _floor(self) -> Box:
        return with_equal_units(self.region, 1) if self._is_true_shape else self.region

    @property
    def stretch_note(self) -> str:
        if self._is_true_shape or self.frame.run.model.window or not self.can_learn:
            return ""
        return "Floor stretched to make the rings round" if self._bowl else "Floor stretched to fit"

    def camera_for(self, relief: Relief) -> Camera:
        if self._facing is None:
            self._facing = relief.facing(self.frame.run.model.start[self.surface.axes])
        turn, tilt = self._turning or self.frame.display.turn
        key = self._facing + turn, tilt, self.aspect, type(relief)
        if self._aimed is None or self._aimed[0] != key:
            self._aimed = key, relief.camera(self._facing + turn, tilt, self.aspect)
        return self._aimed[1]

    @property
    def pointed(self) -> None:
        return None

    def default_box(self) -> Box:
        return Box.around((-0.08 * self.aspect, 0), (self.aspect, 1))

    def backdrop_key(self) -> Hashable:
        relief = self.relief
        camera = relief and self.camera_for(relief)
        return relief, camera, isinstance(relief, Bowl) or self._is_smooth, self.frame.notation

    def backdrop(self) -> Iterator[Shape]:
        relief, theme = self.relief, self.frame.theme
        if isinstance(relief, Bowl):
            names = [self.frame.arithmetic.names[axis] for axis in self.surface.axes]
            yield from bowl_scenery(relief, self.camera_for(relief), names, self.view, theme)
        elif isinstance(relief, Terrain):
            titles = [self.title_of(place, letters=10) for place in (0, 1)]
            camera = self.camera_for(relief)
            yield from terrain_scenery(relief, camera, titles, self.view, theme, self._is_smooth)
        else:
            yield Notice("empty", "" if self.can_learn else NOTHING_YET)

    def marks(self) -> Iterator[Shape]:
        if (relief := self.relief) is None:
            return
        frame, points = self.frame, self.points_of(self.frame.path)
        camera, space = self.camera_for(relief), relief.lift(points)
        is_covered = relief.covers(space)
        spots = np.where(is_covered[:, None], camera.project(space), np.inf)
        feet = np.where(is_covered[:, None], on_floor(space, camera), np.inf)
        for ghost, trail in self.ghost_paths():
            if ghost.run.diverges:
                trail = trail[: OVERSHOOTS_SHOWN + 1]
                yield self._hops("ghost", trail, ghost.colour, ghost.step, relief)
            else:
                yield self._path("ghost", trail, ghost.colour, 2, relief)
            end = relief.lift(trail[-1:])
            spot = camera.project(end[relief.covers(end)])
            if not ghost.run.diverges:
                yield Dots("ghost now", spot, Marker(ghost.colour, 6))
            yield Label("ghost tag", spot, ghost.tag, ghost.colour, True)
        if is_covered[-1]:
            yield Curve("drop line", np.array([spots[-1], feet[-1]]), "text", 1.4, (5, 4))
            yield Dots("foot", feet[-1], Marker("model", 5))
        if frame.run.diverges:
            yield self._hops("hops", self.first_hops(points), "model", frame.step, relief)
        else:
            yield from self._descent(points, space, is_covered, relief)
        yield Dots("start", spots[0], Marker("model", 7, fill="hollow"))
        if not is_numbered(frame.run, frame.step):
            yield Dots("now", spots[-1], Marker("model", 9 if frame.step else 5))
        yield from lit_on_cost(
            frame, self.view, lambda at: camera.project(relief.lift(at)), self.surface.axes
        )
        yield from self._minima(relief)
        yield Label("start label", spots[0], "start", sides=(RIGHT, *AROUND))
        if not is_covered[-1]:
            yield self.beacon(np.array([0, 2 * self.view.box.top]), upright=True)
        elif not frame.is_asking:
            yield from self._readings(points[-1], spots[-1], feet[-1])

    def _descent(
        self, points: Array, space: Array, is_covered: Flags, relief: Relief
    ) -> Iterator[Shape]:
        """The path on the surface, and its shadow on the floor."""
        frame, camera = self.frame, self.camera_for(relief)
        feet = on_floor(space[is_covered], camera)
        if isinstance(relief, Bowl) and len(feet):
            yield Curve("shadow", feet, "model", 2, opacity=0.5)
            yield Dots("shadow steps", self.spaced(feet), Marker("model", 3))
        if frame.future:
            width = 2 if frame.steering else 1
            yield self._path("forecast", self.points_of(frame.future), "model", width, relief)
        yield self._path("path", points, "model", 3.2, relief)
        seen = camera.project(space[relief.is_visible(space, camera)])
        yield Dots("steps", self.spaced(seen), Marker("model", 5))

    def _minima(self, relief: Relief) -> Iterator[Shape]:
        """They change no more often than the surface, so they are worked out once for it."""
        camera, key = self.camera_for(relief), (self.backdrop_key(), self.minimum_key)
        if self._marked is None or self._marked[0] != key:
            self._marked = key, [*minima(relief, camera, self.landmarks)]
        yield from self._marked[1]

    def _readings(self, point: Array, spot: Array, foot: Array) -> Iterator[Shape]:
        """J beside the drop line, and the parameters at its foot."""
        cost = f"J = {show(self.frame.cost)}"
        if self.frame.run.model.size > 2 and not self.frame.run.has_converged_by(self.frame.step):
            cost += ", off this slice"
        places = foot + np.array([[0.55], [0.75], [0.3]]) * (spot - foot)
        if self.frame.shows(Part.J):
            yield Label("cost label", places, cost, "model", True, (RIGHT, LEFT), gap=9)
        where = f"({show(point[0])}, {show(point[1])})"
        sides = ((-1, 1), BELOW, LEFT, (1, 1), ABOVE)
        yield Label("foot label", foot, where, "model", False, sides, "small", gap=7)

    def _hops(self, name: str, points: Array, colour: str, step: int, relief: Relief) -> Hops:
        """As far as they stay on the surface."""
        space = relief.lift(points)
        shown = space[: relief.covers(space).cumprod().sum()]
        return Hops(name, self.camera_for(relief).project(shown), colour, step, bend=0.06)

    def grip(self, pixel: Array) -> Grip:
        before = self.frame.display.turn

        def drag(to: Array) -> None:
            self._turning = _turned(before, (to - pixel) * DEGREES_A_PIXEL)
            self.redraw()

        return Grip(drag=drag, at_once=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := KEY_DIRECTIONS.get(Qt.Key(event.key())):
            self.turned.emit(_turned(self.frame.display.turn, np.array(direction) * (10, -10)))
        else:
            event.ignore()

    @property
    def _is_smooth(self) -> bool:
        """Smooth edges cost most of a frame, so they wait until the surface holds still."""
        return not self.frame.in_gesture

    def _keep_turn(self) -> None:
        turn, self._turning = self._turning, None
        if turn:
            self.turned.emit(turn)

    def _path(self, name: str, points: Array, colour: str, width: float, relief: Relief) -> Shape:
        space, camera = relief.drape(points), self.camera_for(relief)
        flat, seen = camera.project(space), relief.is_visible(space, camera)
        ends = segments_of(flat)[seen[:-1] & seen[1:]]
        return Segments(name, ends, colour, width)


def _turned(before: tuple[float, float], degrees: Array) -> tuple[float, float]:
    across, down = degrees.tolist()
    return (before[0] - across) % 360, min(89.0, max(5.0, before[1] + down))
