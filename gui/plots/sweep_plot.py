"""The best fit's seen and unseen cost against the degree, λ or the number of examples."""

from collections.abc import Hashable, Iterator
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt, Signal

from engine.arrays import Array
from engine.experiment import Experiment
from engine.geometry.box import Box
from engine.sweep import MOST_ROWS, PENALTIES, Sweep, Trial, value_of
from engine.text.numbers import show
from engine.training.model import SEEN_COST, UNSEEN_COST
from gui.drawing.labels import ABOVE, BELOW, LEFT, RIGHT, Beacon, Label, Notice
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip, PointerPlot
from gui.drawing.shapes import Area, Curve, Segments, Shape
from gui.drawing.ticks import Scale, Ticks
from gui.plots.unseen_marks import SEEN, UNSEEN
from gui.state import Frame, Part

NO_PENALTY = np.log10(PENALTIES[1]) - 1  # where the log axis shows λ = 0
DECADES_BELOW, DECADES_ABOVE = 2, 3  # the lowest unseen cost: any further, the dip would flatten
MANY_EXAMPLES = 60  # then they get a log axis
TITLES = {"degree": "degree", "penalty": "λ", "examples": "examples seen, m"}
ZONE_TINT = 0.09
ZONES = {"too simple": "muted", "overfits": "bad"}
SIDES = {"seen": (SEEN_COST, SEEN, BELOW), "unseen": (UNSEEN_COST, UNSEEN, ABOVE)}


class Degrees(Scale):
    def ticks(self, low: float, high: float, most: float) -> Ticks:
        return super().ticks(low, high, 2 * most)  # their labels are short


class SweepPlot(PointerPlot):
    picked = Signal(str, float)
    zooms = False
    object_name, accessible_name = "sweep_plot", "Seen and unseen cost"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def sweep(self) -> Sweep | None:
        """None while it would give an answer away."""
        frame = self.frame
        return frame.sweep if frame.shows_unseen and frame.shows(Part.RESULTS) else None

    @property
    def _trials(self) -> tuple[Trial, ...]:
        return self.sweep.trials if self.sweep else ()

    @property
    def _is_log(self) -> bool:
        sweep = self.sweep
        return bool(sweep and max(sweep.values, default=0) > MANY_EXAMPLES)

    def scales(self) -> tuple[Scale, Scale]:
        varied = self.frame.varied
        if varied == "degree":
            return Degrees(TITLES[varied], "count"), Scale("J", "log")
        zero_at = NO_PENALTY if varied == "penalty" else None
        return Scale(TITLES[varied], "log" if self._is_log else "count", zero_at), Scale("J", "log")

    def subject(self) -> Hashable:
        return self.frame.loads, self.frame.varied

    def needs_reframing(self) -> bool:
        return self.default_box() != self.view.box

    def default_box(self) -> Box:
        if not (self.sweep and (trials := self._trials)):
            return Box(0, 10, -2, 1)
        across = self._across(self.sweep.values)
        margin = 0.055 * (np.ptp(across) or 10)
        seen, unseen = (self._points(trials, name)[:, 1] for name in (SEEN_COST, UNSEEN_COST))
        heights = np.concatenate([seen, unseen])
        dip = unseen.min() if unseen.min() < _height(np.inf) else seen.max()
        near = heights[(heights > dip - DECADES_BELOW) & (heights <= dip + DECADES_ABOVE)]
        low, high = np.floor(4 * near.min()) / 4, np.ceil(4 * near.max()) / 4
        room = 0.1 * (high - low) + 0.05
        return Box(across[0] - margin, across[-1] + margin, low - room, high + 1.6 * room)

    def describe(self) -> str:
        if not self._trials:
            return self._why_empty
        best = min(self._trials, key=lambda trial: trial.figures[UNSEEN_COST])
        return f"The unseen cost is lowest at {TITLES[self.frame.varied]} = {show(best.value)}."

    def marks(self) -> Iterator[Shape]:
        frame, box, trials = self.frame, self.view.box, self._trials
        if not (self.sweep and trials):
            yield Notice("empty", self._why_empty)
            return
        yield from self._zones(self.sweep, trials)
        now = self._place_of(frame.experiment)
        yield Segments("current", np.array([[(now, box.bottom), (now, box.top)]]), "text", 1.3)
        lines = {side: self._points(trials, name) for side, (name, _, _) in SIDES.items()}
        for side, (_, marker, _) in SIDES.items():
            yield Curve(side, lines[side], marker.colour, 2.8)
        for side, (_, marker, _) in SIDES.items():
            small = Marker(marker.colour, marker.radius - 1.5, fill=marker.fill)
            yield Dots(f"{side} trials", lines[side], small, keeps_text_off=True)
        yield from self._current(now)
        yield from self._pins()
        for side, (_, marker, way) in SIDES.items():
            from_middle = np.argsort(abs(np.arange(len(trials)) - 0.4 * len(trials)))
            spots = lines[side][from_middle]
            yield Label(f"{side} name", spots, side, marker.colour, True, (way,), gap=18)

    def grip(self, pixel: Array) -> Grip:
        return Grip(drag=self._pick, at_once=True) if self._trials else Grip()

    def _pick(self, pixel: Array) -> None:
        if values := [trial.value for trial in self._trials]:
            value = values[int(abs(self._across(values) - self.view.to_plane(pixel)[0]).argmin())]
            self.picked.emit(self.frame.varied, value)

    @property
    def _why_empty(self) -> str:
        frame, data = self.frame, self.frame.data
        if not data.unseen:
            return "Hold out some points to try the model on"
        if not frame.shows_unseen:
            return "The unseen points are sealed"
        if len(data) + data.unseen_count > MOST_ROWS:
            return f"This view takes up to {MOST_ROWS:,} rows"
        if self.sweep is None:
            return "Predict first"
        return "Fitting…" if self.sweep.wants_work else "There is nothing to learn from yet"

    def _zones(self, sweep: Sweep, trials: tuple[Trial, ...]) -> Iterator[Shape]:
        box, across = self.view.box, self._across([trial.value for trial in trials])
        right = across[-1] if sweep.wants_work else box.right
        edges = [box.left, *(across[1:] + across[:-1]) / 2, right]
        for verdict, run in groupby(range(len(trials)), lambda at: sweep.verdict_on(trials[at])):
            if verdict:
                places, colour = list(run), ZONES[verdict]
                left, right = edges[places[0]], edges[places[-1] + 1]
                sides = [(left, box.bottom), (right, box.bottom), (right, box.top), (left, box.top)]
                yield Area(verdict, [np.array(sides)], self.frame.theme.colour(colour, ZONE_TINT))
                top = np.array([(left + (right - left) * s, box.top) for s in (0.5, 0.35, 0.65)])
                plate = self.frame.theme.blend("card", colour, ZONE_TINT)
                yield Label("zone", top, verdict, colour, sides=(BELOW,), plate=plate, raised=True)

    def _current(self, across: float) -> Iterator[Shape]:
        """The best fit of the setting that is chosen, which may lie between the trials."""
        frame, run = self.frame, self.frame.run
        value = value_of(frame.experiment, frame.varied)
        found = [trial.figures for trial in self._trials if trial.value == value]
        if not found and run.has_unseen and not run.model.is_heavy and run.ending:
            found = [run.model.figures(run.destination)]
        for figures in found:
            for side, (name, marker, way) in SIDES.items():
                point, text = np.array([across, _height(figures[name])]), show(figures[name])
                sides = (-1, way[1]), (1, way[1]), LEFT, RIGHT
                large = Marker(marker.colour, marker.radius + 2, fill=marker.fill)
                yield Dots(f"{side} now", point, large)
                yield Label(f"{side} value", point, text, marker.colour, True, sides, gap=9)
                yield Beacon(f"{side} beacon", point, text, marker.colour, upright=True)

    def _pins(self) -> Iterator[Shape]:
        for ghost in self.frame.ghosts:
            if ghost.pin is not None and ghost.run.has_unseen:
                cost = ghost.run.model.figures(ghost.theta)[UNSEEN_COST]
                point = np.array([self._place_of(ghost.run.experiment), _height(cost)])
                yield Dots("ghost", point, Marker(ghost.colour, 7, "d", "hollow"))
                words = f"{ghost.tag}: {show(cost)}"
                yield Label("ghost tag", point, words, ghost.colour, sides=(RIGHT, LEFT, BELOW))
                yield Beacon("ghost beacon", point, words, ghost.colour, upright=True)

    def _place_of(self, experiment: Experiment) -> float:
        return float(self._across([value_of(experiment, self.frame.varied)])[0])

    def _across(self, values: ArrayLike) -> Array:
        values = np.asarray(values, dtype=float)
        return np.log10(values.clip(10**NO_PENALTY)) if self._is_log else values

    def _points(self, trials: tuple[Trial, ...], name: str) -> Array:
        heights = [_height(trial.figures[name]) for trial in trials]
        return np.column_stack([self._across([trial.value for trial in trials]), heights])


def _height(cost: float) -> float:
    return float(np.log10(np.nan_to_num(cost, nan=1e300).clip(1e-30, 1e300)))
