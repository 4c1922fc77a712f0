"""Contours of the cost, with the start, the minimum and the path between them."""

from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal

from engine.arrays import Array, quietly
from engine.geometry.box import Box
from engine.geometry.cost_grid import Grid
from engine.geometry.cost_surface import Contour
from engine.geometry.view_limits import cost_frame, reads_well_with_equal_scales, with_equal_units
from engine.text.numbers import shortest, show
from gui.drawing.labels import ABOVE, AROUND, BELOW, RIGHT, Label, Notice
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip
from gui.drawing.shapes import DOTTED, Area, Arrow, Curve, Shape
from gui.drawing.ticks import Scale
from gui.plots.framed_plot import FramedPlot
from gui.plots.parameter_plot import NOTHING_YET, UNDEFINED
from gui.plots.pointed_term import lit_on_cost
from gui.state import Frame

HOP_BEND = 0.3  # hops cross the valley on one line, so straight ones would hide each other
ARROW_PIXELS = 120
LABEL_PLACES = 64  # tried along each contour
BESIDE_POINTER = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1))


class ContourPlot(FramedPlot):
    guessed = Signal(object)
    object_name, accessible_name = "cost_plot", "Cost contours"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def scales(self) -> tuple[Scale, Scale]:
        return Scale(self.title_of(0)), Scale(self.title_of(1))

    def subject(self) -> Hashable:
        return super().subject(), self.frame.display.equal_aspect

    def fresh_region(self) -> Box:
        return cost_frame(self.frame.run, self.surface)

    @property
    def has_equal_scales(self) -> bool:
        return self.frame.display.equal_aspect or reads_well_with_equal_scales(self.home)

    def constrained(self, box: Box) -> Box:
        return with_equal_units(box, self.aspect) if self.has_equal_scales else box

    @property
    def stretch_note(self) -> str:
        return "" if self.has_equal_scales else "Stretched axes, so downhill looks askew"

    def prepare(self) -> None:
        if self.can_learn:
            self.find_ground(self.view.box)

    def backdrop_key(self) -> Hashable:
        grid = self.ground if isinstance(self.ground, Grid) else None
        start = None if self.frame.steering else self.frame.run.model.start.tobytes()
        return self.surface.key, grid, self.minimum_key, start, self.home

    def backdrop(self) -> Iterator[Shape]:
        if not self.can_learn:
            yield Notice("empty", NOTHING_YET)
            return
        box, theme = self.view.box, self.frame.theme
        contours = self.ground.contours(box) if self.ground else []
        yield Area("ground", [box.outline], theme.colour("ridge"))
        shades = [theme.blend("valley", "ridge", 0.93 * contour.height) for contour in contours]
        for contour, shade in zip(contours[::-1], shades[::-1], strict=True):
            yield Area(f"contour {contour.level!r}", contour.outlines, shade, "contour")
        if isinstance(self.ground, Grid) and (outlines := self.ground.undefined()):
            yield Area("undefined", outlines, theme.colour("undefined"), "outline")
            spots = box.centre + 0.7 * (box.grid(5).reshape(-1, 2) - box.centre)
            spots = spots[np.isnan(self.ground.heights(spots))]
            spots = spots[np.hypot(*(spots - spots.sum(0) / max(1, len(spots))).T).argsort()]
            yield Label("undefined", spots, UNDEFINED, sides=((0, 0),))
        yield from self.usual_frame()
        approach = self._approach()
        sides = (RIGHT, *AROUND) if approach[0] < 0 else AROUND
        sides = (ABOVE, *AROUND) if self.frame.run.model.window else sides
        for name, point in self.landmarks:
            yield self._landmark("minimum label", point, name, "best", True, sides, gap=18)
        if not self.frame.steering:  # or each move of the start would draw the contours again
            yield self._start_label()
        labels = zip(contours, shades, self._label_places(contours, approach), strict=True)
        for contour, shade, places in reversed([*labels]):
            text = shortest(contour.level)
            yield Label("level", places, text, "contour text", False, ((0, 0),), "small", shade)

    def marks(self) -> Iterator[Shape]:
        if not self.can_learn:
            return
        frame, points = self.frame, self.points_of(self.frame.path)
        yield from self.flat_runs(points, HOP_BEND)
        if frame.quiz and frame.asks("landing") and isinstance(frame.quiz.guess, np.ndarray):
            yield Dots("guess", frame.quiz.guess, Marker("text", 10, "star"))
            yield Label("guess label", frame.quiz.guess, "our guess", bold=True)
        for _, point in self.landmarks:
            yield Dots("minimum", point, Marker("best", 10, "x"))
        yield from lit_on_cost(frame, self.view, self.on_surface, self.surface.axes)
        if frame.steering:
            yield self._start_label()
        yield self.beacon(points[-1])
        if frame.display.arrow and self.view.box.contains(points[-1]):
            yield from self._downhill(points[-1])
        yield from self.ghost_tags()
        if (theta := self.pointed) is not None and not frame.is_asking:
            text = self.reading(theta)
            yield Label("reading", theta[self.surface.axes], text, sides=BESIDE_POINTER)

    def grip(self, pixel: Array) -> Grip:
        if self.frame.asks("landing") and self.frame.is_asking:
            return Grip(drag=lambda to: self.guessed.emit(self.place(to)), at_once=True)
        return super().grip(pixel)

    @property
    def _landmark(self) -> partial[Label]:
        return partial(Label, plate=self.frame.theme.colour("valley", 0.6), raised=True)

    def _start_label(self) -> Label:
        start = self.frame.run.model.start[self.surface.axes]
        sides: tuple[tuple[int, int], ...] = AROUND
        if self.is_zoomed_out:  # the hops leave sideways, and the minimum's mark may be near
            is_below = self.minimum is not None and start[1] < self.minimum[1]
            sides = (BELOW if is_below else ABOVE, *AROUND)
        return self._landmark("start label", start, "start", sides=sides)

    def _approach(self) -> Array:
        """On the screen: from the minimum towards where the path comes in. Labels keep off it."""
        run, axes = self.frame.run, self.surface.axes
        late = run.at(min(run.last_step // 8, 10**6) if run.forecast else 0)
        ends = self.view.to_pixels(np.array([run.destination[axes], late[axes]]))
        return np.asarray(ends[1] - ends[0])

    def _label_places(self, contours: list[Contour], approach: Array) -> Iterator[Array]:
        """For each contour, points that are well in view: those towards the top right first."""
        if not contours:
            return
        view, room = self.view, 55 * self.frame.theme.scale
        outlines = (np.concatenate(contour.outlines) for contour in contours)
        turns = np.arange(LABEL_PLACES)
        points = np.array([each[turns * len(each) // LABEL_PLACES] for each in outlines])
        hub = view.box.centre if self.minimum is None else self.minimum
        pixels = view.to_pixels(points)
        offsets = pixels - view.to_pixels(hub)
        lengths = np.hypot(offsets[..., 0], offsets[..., 1]) + 1e-9
        usable = abs(pixels / view.size - 0.5).max(axis=-1) < 0.46
        if self.is_zoomed_out:  # numbered hops land along the line of the first one
            run = self.frame.run
            start, first = view.to_pixels(
                self.points_of(run.path(0, min(1, run.computed)))[[0, -1]]
            )
            x, y = first - start
            usable &= abs((pixels - start) @ (y, -x)) >= 0.7 * room * np.hypot(x, y)
        merits = np.where(usable, (offsets @ (0.8, -0.6)) / lengths, -np.inf)
        # Close to the minimum the contours crowd, except at the ends of the valley.
        is_crowded = lengths[np.arange(len(points)), merits.argmax(axis=1)] < room
        is_clear = usable & (lengths > np.maximum(room, 0.9 * lengths.max(axis=1, keepdims=True)))
        at_ends = np.where(is_clear & (offsets @ approach <= 0), lengths, -np.inf)
        merits[is_crowded] = at_ends[is_crowded]
        for places, merit, order in zip(points, merits, np.argsort(-merits)[:, :16], strict=True):
            yield places[order[merit[order] > -np.inf]]

    def _downhill(self, here: Array) -> Iterator[Shape]:
        frame, axes = self.frame, self.surface.axes
        downhill = -quietly(self.surface.model.gradient)(frame.theta)[axes]
        move = self.view.stride(downhill, ARROW_PIXELS * frame.theme.scale)
        if not move.any() or (frame.run.ending and frame.step >= frame.run.ending.step):
            return
        tip = here + move
        corners = np.array([(tip[0], here[1]), (here[0], tip[1])])
        yield Curve("arrow box", np.array([corners[0], tip, corners[1]]), "residual", 1.2, DOTTED)
        yield Arrow("downhill", here, tip, "text", 3)
        for place, corner in enumerate(corners):
            yield Arrow("component", here, corner, "residual", 2)
            text = f"−∂J/∂{frame.arithmetic.names[axes[place]]} = {show(downhill[place], 3)}"
            x, y = (np.sign(downhill) * (1, -1)).astype(int).tolist()
            sides = ((x, -y), (0, -y), (-x, -y)) if place == 0 else ((-x, y), (-x, 0), (0, y))
            yield Label("component label", corner, text, "residual", True, sides, gap=6)
