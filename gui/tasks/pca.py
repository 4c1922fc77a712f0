"""PCA on the data plot: a line through the mean, and the points dropped onto it."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.tasks.pca.model import Pca
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Caption, NumberLine
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, DOTTED, Arrow, Curve, Segments, Shape
from gui.state import Controller, Editing
from gui.state.command import Command, toggle
from gui.state.parts import WITH_TRAINING, Part
from gui.tasks.cloud import MetricPicture
from gui.tasks.picture import Handle, Picture
from gui.tasks.view import Controls, TaskView
from gui.widgets import ActionButton, row

MOST_ERRORS = 300


class PcaPicture(MetricPicture):
    cloud: Pca
    sign = 1.0  # of the arrow

    @property
    def heading(self) -> Array:
        """One unit along the line, in the data's units."""
        return self.sign * self._along(self.cloud, self.frame.theta)

    def follow(self, previous: Picture) -> None:
        """A line has two directions: while points move, keep the one that it had."""
        is_dragged = self.frame.data is not previous.frame.data
        if isinstance(previous, PcaPicture) and previous.frame.loads == self.frame.loads:
            self.sign = previous.sign
            has_changed = is_dragged or self.frame.run is not previous.frame.run
            keeps_start = self.frame.experiment.start == previous.frame.experiment.start
            turn = self.frame.theta[0] - previous.frame.theta[0]
            if has_changed and keeps_start and math.cos(turn) < 0:
                self.sign = -self.sign

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        frame, cloud, few = self.frame, self.cloud, rows[:MOST_ERRORS, :2]
        if not self.shows_model:
            return
        width = 1.6 if len(few) < 120 else 0
        if frame.display.regression and cloud.data.deviation[0]:
            fit = cloud.regression
            x = np.concatenate([[view.box.left, view.box.right], few[:, 0]])
            on_line = np.column_stack([x, fit.basis.predict(fit.best, x[:, None])])
            yield Segments("vertical errors", np.stack([few, on_line[2:]], 1), "series 1", width)
            yield Curve("regression", on_line[:2], "series 1", 2.5, DASHED)
        feet = cloud.data.mean[:2] + self._places(few)[:, None] * self.heading
        if frame.display.residuals:
            yield Segments("residuals", np.stack([few, feet], axis=1), "residual", width)
        for ghost in frame.ghosts:
            assert isinstance(ghost.run.model, Pca)
            along = self._along(ghost.run.model, ghost.theta)
            yield Curve("ghost", self._line(view, along), ghost.colour, 2)
            yield self.tag_on(ghost, self._line(view, along))
        if frame.display.best_fit and frame.shows(Part.BEST_FIT):
            best = self._line(view, self._along(cloud, cloud.minimum))
            yield Curve("best fit", best, "best", 2.5, DASHED)
        if frame.preview is not None:
            pointed = self._line(view, self._along(cloud, frame.preview))
            yield Curve("preview", pointed, "text", 2, DOTTED)
        yield Curve("line", self._line(view, self.heading), "model", 3)
        yield Dots("feet", feet, Marker("model", 3.5))

    def captions(self) -> Iterator[Shape]:
        if self.shows_model and self.frame.shows(Part.RESULTS):
            yield Caption("share", self.describe(), "model", "title", bold=True)
        if self.shows_model and self.frame.display.regression:
            yield Caption("key", "regression, with vertical errors", "series 1", key="dashes")
        yield from super().captions()

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if not (self.shows_model and self.cloud.variance):
            return
        yield Arrow("arrow", self.cloud.data.mean[:2], self._tip(view), "text", 3.5)
        sample = self.cloud.data.sample(MOST_ERRORS)
        reach = float(np.hypot(*(self.cloud.scaled(sample) - self.cloud.centre).T).max()) or 1.0
        yield NumberLine("projected", "in one dimension, t", self._places(sample), reach)

    def handles(self, view: Viewport) -> list[Handle]:
        def moved(point: Array) -> dict[str, Any]:
            x, y = self.sign * (self.cloud.scaled(point) - self.cloud.centre)
            return {"start": self.cloud.start_at(np.array([round(math.atan2(y, x), 3)]))}

        is_shown = self.shows_model and self.cloud.variance
        return [Handle(self._tip(view), moved, Marker("text", 9, fill=None))] if is_shown else []

    def describe(self) -> str:
        return self.frame.arithmetic.summary

    def _places(self, rows: Array) -> Array:
        return self.sign * self.cloud.coordinates(self.frame.theta, rows)[0]

    def _tip(self, view: Viewport) -> Array:
        return self.cloud.data.mean[:2] + view.stride(self.heading, 0.3 * min(view.size))

    def _line(self, view: Viewport, along: Array) -> Array:
        mean = self.cloud.data.mean[:2]
        reach = (abs(mean - view.box.centre) / view.box.half).max() + 2
        return np.asarray(
            mean + np.array([[-reach], [reach]]) * along / abs(along / view.box.half).max()
        )

    @staticmethod
    def _along(cloud: Pca, theta: Array) -> Array:
        return np.asarray(cloud.scale * (math.cos(theta[0]), math.sin(theta[0])))


class BesideRegression(Controls):
    def build(self) -> None:
        self.setLayout(row(ActionButton(self.commands["regression"], "small")))


def _commands(controller: Controller, _: Editing) -> dict[str, list[Command]]:
    beside = toggle(
        controller, "regression", "Re&gression Beside It", "V", short="Beside regression"
    )
    return {"show": [beside]}


PARTS = WITH_TRAINING | {Part.SLICE}
VIEW = TaskView("Dimension reduction", PcaPicture, PARTS, BesideRegression, commands=_commands)
