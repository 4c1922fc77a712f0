"""The cost against the step. Dragging on it scrubs through the run."""

from collections.abc import Hashable, Iterator
from itertools import starmap

import numpy as np
from PySide6.QtCore import Qt, Signal

from engine.arrays import Array, Indices
from engine.geometry.box import FINEST, Box, round_step
from engine.text.numbers import roughly, show
from engine.training.generalising import Comparison
from engine.training.optimisers import METHODS
from engine.trajectory import Path
from gui.drawing.labels import ABOVE, AROUND, Beacon, Label, tag_near_end
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip, PointerPlot
from gui.drawing.shapes import DASHED, DOTTED, Curve, Segments, Shape
from gui.drawing.ticks import Scale
from gui.plots.unseen_marks import SEEN, UNSEEN
from gui.state import Frame, Part

HIGHEST_RISE = 200  # times the first cost: beyond it, a linear axis would flatten the start
STEP_ZERO = -0.4  # where a log axis shows step 0
NAMED_HEIGHT = 150  # pixels: any lower, names would hide a race's curves, and the table has them
MOST_DOTTED = 20  # steps that each get a dot
MOST_DECADES = 40  # below the first cost


class LearningCurve(PointerPlot):
    scrubbed = Signal(object)
    zooms = False
    object_name, accessible_name = "learning_curve", "Learning curve"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self._log = frame.curve_axes

    def show_frame(self, frame: Frame) -> None:
        if not frame.in_gesture or frame.seen.costs.min() < 0:
            self._log = frame.curve_axes
        super().show_frame(frame)

    def scales(self) -> tuple[Scale, Scale]:
        steps = Scale("step", "log", STEP_ZERO) if self._log.log_steps else Scale("step", "count")
        if not self._log.log_cost:
            return steps, Scale("J")
        return steps, Scale("J", "log", self._zero_at if self._reaches_zero else None)

    def subject(self) -> Hashable:
        return self.frame.loads, self._log

    def needs_reframing(self) -> bool:
        return self.default_box() != self.view.box

    def default_box(self) -> Box:
        """Its sides are round numbers, so the axes stay put for most of a run."""
        frame = self.frame
        steps = max([frame.reached, *(max(g.step, g.reached) for g in frame.ghosts)])
        width = round_step(max(20 if frame.display.forecast else 10, steps))
        start, end = self._across(np.array([0, width]))
        left, right = float(start - 0.015 * (end - start)), float(end + 0.03 * (end - start))
        first, costs = float(self.frame.seen.costs[0]), self._costs
        raced = (frame.seen, *(ghost.seen for ghost in frame.ghosts if ghost.is_rival))
        highest = max(float(path.costs.max()) for path in raced)
        if len(unseen := self._unseen_costs):
            highest = max(highest, float(unseen.max()))
        if (lowest := max(float(costs.min()), -1e300)) < 0:
            span = min(highest, first + HIGHEST_RISE * abs(first)) - lowest
            unit = round_step(max(span / 5 or 1, FINEST * -lowest))
            bottom = unit * np.floor(lowest / unit - 0.3)
            return Box(left, right, float(bottom), float(bottom + 7 * unit))
        if not self._log.log_cost:
            top = min(highest, HIGHEST_RISE * first) or 1.0
            top = max([top, *(float(ghost.path.costs[0]) for ghost in frame.ghosts)])
            if self._has_unstable_ghost:
                top = max(top, 3 * first)
            unit = round_step(top / 5)
            top = unit * np.ceil(1.04 * top / unit)
            return Box(left, right, -0.07 * top, float(top))
        powers = np.log10(costs[costs > 0]) if costs.any() else np.zeros(1)
        top = np.floor(max(powers[0], np.log10(highest or 1e-300)) * 2 + 1.2) / 2
        if self._has_unstable_ghost:
            top = max(top, powers[0] + 1)
        low = np.floor(2 * max(powers.min(), powers[0] - MOST_DECADES)) / 2
        bottom = low - (top - low) * (0.35 if self._reaches_zero else 0.08)
        return Box(left, right, float(bottom), float(top + 0.04 * (top - low)))

    def describe(self) -> str:
        first, now = show(self.frame.seen.costs[0]), show(self.frame.cost)
        return f"The cost went from {first} at the start to {now} at step {self.frame.step:,}."

    def marks(self) -> Iterator[Shape]:
        frame, box = self.frame, self.view.box
        if not frame.run.model.can_learn:
            return
        compared = frame.comparison
        # Without a penalty, J is the seen cost, and one curve does for both.
        is_seen = compared is not None and np.isclose(
            compared.seen[-1], frame.seen.costs[-1], atol=0
        )
        colour = SEEN.colour if is_seen else "model"
        for height in self._heights(self._least_cost):
            line = np.array([(box.left, height), (box.right, height)])
            yield Curve("least cost", line, "best", 2, DASHED)
        ghosts = [(ghost, self._points(ghost.path)) for ghost in frame.ghosts]
        for ghost, points in ghosts:
            yield Curve("ghost", points, ghost.colour, 2)
        if frame.future:
            yield Curve("forecast", self._points(frame.future), "model", 2, DOTTED)
        elif frame.reached > frame.step and not frame.is_asking:
            yield Curve("seen", self._points(self.frame.seen), colour, 2, opacity=0.3)
        points = self._points(frame.path)
        now = self._across(np.array([frame.clock]))[0]
        playhead = np.array([[(now, box.bottom), (now, box.top)]])
        yield Segments("playhead", playhead, "text", 1.3)
        yield Curve("curve", points, colour, 2.8)
        if frame.step <= 10:
            escaped = points[:-1][points[:-1, 1] > box.top]
            ceiling = box.top - 8 * frame.theme.scale * self.view.pixel[1]
            arrows = np.minimum(escaped, (np.inf, ceiling))
            yield Dots("escaped", arrows, Marker("model", 6, "t1"), keeps_text_off=True)
        if frame.reached <= MOST_DOTTED:
            yield Dots("steps", points[:-1], Marker(colour, 4.5))
        for ghost, trail in ghosts:
            yield Dots("ghost now", trail[-1], Marker(ghost.colour, 4.5))
        yield Dots("now", points[-1], Marker(colour, 7))
        if compared is not None:
            yield from self._seen_and_unseen(compared, draws_seen=not is_seen)
        yield Beacon("beacon", points[-1], f"J = {show(frame.cost)}", upright=True)
        if not (frame.ghosts or is_seen) and frame.shows(Part.RESULTS) and frame.shows(Part.J):
            sides = (1, -1), (-1, -1), (1, 1), (-1, 1)
            yield Label("cost", points[-1], f"J = {show(frame.cost)}", "model", True, sides, gap=8)
        if frame.is_race and self.view.height < NAMED_HEIGHT * frame.theme.scale:
            return
        if frame.is_race:
            name = METHODS[frame.run.experiment.method].label
            yield Label("own tag", points[::-1][:: 1 + len(points) // 30], name, "model", True)
        yield from starmap(tag_near_end, ghosts)

    def _seen_and_unseen(self, whole: Comparison, draws_seen: bool) -> Iterator[Shape]:
        frame = self.frame
        so_far = frame.run.comparison(frame.step) if whole.steps[-1] > frame.step else whole
        names = []
        apart = 1 if so_far.seen[-1] <= so_far.unseen[-1] else -1  # so that the names do not cross
        for side, marker, way in ("seen", SEEN, apart), ("unseen", UNSEEN, -apart):
            points, later = (
                self._line(each.steps, getattr(each, side)) for each in (so_far, whole)
            )
            if side == "unseen" or draws_seen:
                if so_far is not whole and not frame.is_asking:
                    yield Curve(f"later {side}", later, marker.colour, 2, opacity=0.3)
                yield Curve(f"{side} curve", points, marker.colour, 2.8)
                yield Dots(f"{side} now", points[-1], marker, keeps_text_off=True)
            spots, sides = points[::-1][:: 1 + len(points) // 30], ((1, 0), (-1, way), (0, way))
            names.append(Label(f"{side} name", spots, side, marker.colour, True, sides, gap=11))
        yield from names
        if (place := whole.best_place) is not None and frame.shows(Part.RESULTS):
            spot, step = self._line(whole.steps, whole.unseen)[place], int(whole.steps[place])
            yield Dots("best stop", spot, Marker("best", 7, "d"))
            words = f"best stop: near step {roughly(step)}"
            around = ABOVE, (0, -2.5), (-0.5, -2.5), *AROUND  # below it runs the seen curve
            yield Label("best stop label", spot, words, "best", sides=around, size="small")

    def grip(self, pixel: Array) -> Grip:
        return Grip(drag=self._scrub, at_once=True)

    def _scrub(self, pixel: Array) -> None:
        frame, x = self.frame, float(self.view.to_plane(pixel.clip(0, self.view.size))[0])
        step = round(10**x if self._log.log_steps else x)
        ends = (ghost.run.last_step for ghost in frame.ghosts if ghost.is_rival)
        self.scrubbed.emit(max(0, min(step, max(frame.run.last_step, frame.reached, *ends))))

    @property
    def _has_unstable_ghost(self) -> bool:
        """Then the axis leaves room to see it rise."""
        return any(ghost.run.stepper.is_unstable for ghost in self.frame.ghosts)

    @property
    def _costs(self) -> Array:
        """All that the log axis has to hold, the first cost first."""
        ghosts = (ghost.seen.costs for ghost in self.frame.ghosts)
        return np.concatenate(
            [self.frame.seen.costs, self._least_cost, *ghosts, self._unseen_costs]
        )

    @property
    def _unseen_costs(self) -> Array:
        """With the seen ones that they are compared with."""
        compared = self.frame.comparison
        costs = np.zeros(0) if compared is None else np.append(compared.seen, compared.unseen)
        return costs[np.isfinite(costs)]

    @property
    def _least_cost(self) -> Array:
        """Empty unless the best fit is asked for."""
        frame = self.frame
        is_shown = frame.display.best_fit and frame.shows(Part.BEST_FIT)
        least = frame.run.known_least_cost if is_shown else None
        return np.array([] if least is None else [least])

    @property
    def _reaches_zero(self) -> bool:
        return bool(self._costs.min() == 0)

    @property
    def _zero_at(self) -> float:
        return self.view.box.bottom + 0.12 * float(self.view.box.half[1])

    def _across(self, steps: Indices) -> Array:
        if self._log.log_steps:
            return np.log10(np.maximum(steps, 10**STEP_ZERO))
        return steps.astype(float)

    def _heights(self, costs: Array) -> Array:
        if not self._log.log_cost:
            return costs
        powers = np.log10(np.maximum(costs, 5e-324))
        return np.where(costs == 0, self._zero_at, powers) if self._reaches_zero else powers

    def _points(self, path: Path) -> Array:
        return self._line(path.steps, path.costs)

    def _line(self, steps: Indices, costs: Array) -> Array:
        return np.column_stack([self._across(steps), self._heights(costs)])
