"""Anomaly detection on the data plot: density contours and the threshold."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.arrays import Array, Indices
from engine.geometry.box import Box
from engine.tasks.anomaly.model import Anomaly
from engine.text.numbers import show
from engine.worked_step.markup import Term
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Caption, Label
from gui.drawing.markers import Marker
from gui.drawing.shapes import DASHED, Area, Curve, Shape, Tiles
from gui.state import Command, Controller, Editing, Frame
from gui.state.command import switch
from gui.state.parts import WITH_POINTS, Part
from gui.tasks.cloud import CloudPicture
from gui.tasks.picture import LIT, LIT_COLOUR, MOST_DOTS, Handle, within_reach
from gui.tasks.view import Controls, TaskView
from gui.widgets import ActionButton, Field, label, row


class AnomalyPicture(CloudPicture):
    cloud: Anomaly
    has_ground = True

    @property
    def hint(self) -> str:
        return f"click to add points, drag the square to move {self.cloud.threshold_name}"

    def default_box(self) -> Box:
        box = super().default_box()
        if not self.cloud.can_learn:
            return box
        reach = abs(self.data.mean[:2] - box.centre) + 3.3 * self.data.deviation[:2]
        return Box.around(box.centre, np.maximum(box.half, reach))

    def markers(self) -> list[Marker]:
        normal = Marker("point", self.radius)
        if len(self.data) > MOST_DOTS:
            return [normal]
        return [normal, Marker("bad", self.radius + 3, "x")]

    def groups(self, rows: Array) -> Indices:
        is_told = (
            self.shows_model and self.frame.shows(Part.RESULTS) and len(self.data) <= MOST_DOTS
        )
        return (self.cloud.is_flagged(rows) & is_told).astype(np.int64)

    def ground(self, view: Viewport) -> Iterator[Shape]:
        for density, height in self._contours():
            shade = self.frame.theme.blend("valley", "ridge", height)
            yield Area(f"density {density!r}", [self.cloud.ellipse(density)], shade, "contour")

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if self.shows_model:
            yield Curve("threshold", self.cloud.ellipse(self.cloud.epsilon), "bad", 3, DASHED)

    def captions(self) -> Iterator[Shape]:
        if self.shows_model and self.frame.shows(Part.RESULTS):
            words = f"{len(self.cloud.flagged):,} flagged"
            yield Caption("flagged", words, "bad", "title", True, Marker("bad", 8, "x"))

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        for handle in self.handles(view):
            words = f"{self.cloud.threshold_name} = {show(self.cloud.epsilon)}"
            yield Label("ε", handle.point, words, "bad", True, ((1, 0), (1, -1), (-1, -1)))
        for density, _ in self._contours():
            spots = self.cloud.ellipse(density)[72:84]
            yield Label("level", spots, show(density), "contour text", False, ((0, 0),), "small")

    def lit(self, term: Term, view: Viewport, rows: Array) -> Iterator[Shape]:
        """A feature's mean, or the band within one standard deviation of it."""
        model, feature = self.cloud, term.number % 2
        reach = model.deviation if term.kind == "variance" else np.zeros(2)
        sides = model.unscaled(np.array([model.mean - reach, model.mean + reach]))
        corners = np.array([view.box.low, view.box.high])
        corners[:, feature] = sides[:, feature]
        if term.kind == "variance":
            yield Tiles(LIT, corners[None], LIT_COLOUR, 0.16)
        else:
            yield Curve(LIT, corners, LIT_COLOUR, 3)

    def handles(self, view: Viewport) -> list[Handle]:
        def moved(point: Array) -> dict[str, Any]:
            density = math.prod(self.cloud.densities(point[None])[0].tolist())
            return {"epsilon": float(f"{min(max(density, 1e-300), 1e300):.2g}")}

        if not self.shows_model:
            return []
        point = self.cloud.ellipse(self.cloud.epsilon)[12]
        return [Handle(within_reach(point, view.box), moved, Marker("bad", 8, "s", "hollow"))]

    def describe(self) -> str:
        return f"{len(self.cloud.flagged):,} flagged."

    def _contours(self) -> list[tuple[float, float]]:
        """Powers of ten below the peak, the widest first, each with its depth of shade."""
        if not self.shows_model:
            return []
        top = math.floor(self.cloud.log_peak / math.log(10) - 0.1)
        powers = [power for power in range(top - 3, top + 1) if abs(power) < 308]
        return [(10.0**power, (power - top + 4) / 4.5) for power in powers]


class Threshold(Controls):
    def build(self) -> None:
        self._epsilon = Field("epsilon", "Threshold", 9)
        self._epsilon.entered.connect(lambda value: self.editing.configure("Set ε", epsilon=value))
        self._epsilon.refused.connect(self.controller.notices.refuse)
        self._name = label(role="hint")
        self.setLayout(
            row(ActionButton(self.commands["tilted"], "small"), self._name, self._epsilon)
        )

    def show_frame(self, frame: Frame) -> None:
        assert isinstance(frame.run.model, Anomaly)
        self._name.setText(f"Threshold {frame.run.model.threshold_name} =")
        self._epsilon.show_value(show(frame.run.model.epsilon, 7))


def _commands(controller: Controller, editing: Editing) -> dict[str, list[Command]]:
    def tilt(is_on: bool) -> None:
        editing.configure("Tilt the Gaussian", tilted=is_on)

    tilted = switch(controller, lambda frame: frame.experiment.tilted, tilt)
    return {"run": [tilted("tilted", "Tilted Gaussian", short="Tilted")]}


VIEW = TaskView("Anomaly detection", AnomalyPicture, WITH_POINTS, Threshold, commands=_commands)
