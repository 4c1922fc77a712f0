"""With one feature: the line or curve through the points."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from engine.arrays import Array, quietly
from engine.geometry.box import Box
from engine.tasks.regression.model import Linear
from engine.text.cell_values import show_value
from engine.text.numbers import digits_to_resolve
from engine.training.gradient_descent import OVERSHOOTS_SHOWN
from engine.trajectory import Trajectory
from gui.background.run_scheduler import Ghost
from gui.drawing.canvas import Viewport
from gui.drawing.labels import AROUND, Beacon, Label, LineTag
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, DOTTED, Curve, Shape
from gui.state import Frame
from gui.state.parts import Part
from gui.tasks.picture import Handle, Steer, within_reach
from gui.tasks.regression.picture import RegressionPicture, linear_model

ENDS, ALONG_CURVE = np.linspace(0, 1, 2), np.linspace(0, 1, 240)  # shares of the view's width
EARLIER_LINES = 8
LINE_REACH = 8  # pixels within which a press takes hold of the line
MOST_ZOOM = 6  # times the view's height, up and down: any further, the points would merge


def _hops(run: Trajectory, step: int) -> Array:
    """The parameters after each of the first steps of a run that diverges."""
    return run.path(0, run.clamp(min(step, OVERSHOOTS_SHOWN))).thetas[1:]


class LinePicture(RegressionPicture):
    best_key = "dashes"

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._lines: dict[Viewport, list[tuple[Ghost, Array]]] = {}
        self._own_lines: dict[Viewport, Array] = {}

    @cached_property
    def _diverging(self) -> list[tuple[Trajectory, int, str]]:
        """Each such run that has left its start, with its step and its colour."""
        frame = self.frame
        runs = [(ghost.run, ghost.step, ghost.colour) for ghost in frame.ghosts]
        if frame.shows(Part.MODEL):
            runs.append((frame.run, frame.step, "model"))
        return [(run, step, colour) for run, step, colour in runs if step and run.diverges]

    @property
    @quietly
    def hop_heights(self) -> tuple[float, float] | None:
        """Of all the numbered hops, even those to come, so that the view changes only once."""
        if not self._diverging:
            return None
        box = self.default_box()
        heights = [
            self._trace(box, linear_model(run), theta)[:, 1]
            for run, _, _ in self._diverging
            for theta in _hops(run, OVERSHOOTS_SHOWN)
        ]
        reach = 2 * MOST_ZOOM * box.half[1]
        held = np.nan_to_num(np.concatenate(heights)).clip(box.bottom - reach, box.top + reach)
        return float(held.min()), float(held.max())

    def _hop_lines(self, view: Viewport) -> Iterator[LineTag]:
        for run, step, colour in self._diverging:
            for number, theta in enumerate(_hops(run, step), 1):
                line = self._trace(view.box, linear_model(run), theta)
                yield LineTag("hop number", line, str(number), colour, filled=number == step)

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        frame, trace = self.frame, partial(self._trace, view.box, self.model)
        yield from self.errors(view, rows, self.model.predict(frame.theta, rows))
        if frame.display.earlier_lines:
            for theta in frame.path.thetas[-1 - EARLIER_LINES : -1]:
                yield Curve("earlier line", trace(theta), "model", 1.5, opacity=0.3)
        for number, hop in enumerate(self._hop_lines(view)):
            opacity = 0.3 + 0.1 * (number % OVERSHOOTS_SHOWN)
            yield Curve("hop", hop.line, hop.colour, 2, opacity=opacity)
        for ghost, line in self._ghost_lines(view):
            yield Curve("ghost", line, ghost.colour, 2)
        if self.shows_best:
            yield Curve("best fit", trace(self.model.minimum), "best", 2.5, DASHED)
        if frame.preview is not None:
            yield Curve("preview", trace(frame.preview), "text", 2, DOTTED)
        if frame.shows(Part.MODEL):
            yield Curve("line", self._own_line(view), "model", 3.8)

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        frame, box = self.frame, view.box
        if not frame.shows(Part.MODEL):
            return
        yield from self._hop_lines(view)
        heights = self._own_line(view)[:, 1]
        if heights.min() > box.top or heights.max() < box.bottom:
            x = view.tidy(box.centre + box.half * 3 / 8)[:1]
            spot = self._on_model(self.model, frame.theta, x)[0]
            yield Beacon("line beacon", spot, self._reading(view, spot), upright=True)
        for ghost, line in self._ghost_lines(view):
            yield self.tag_on(ghost, line)
        if frame.display.predict_at is not None and frame.shows(Part.RESULTS):
            yield from self._prediction(view, frame.display.predict_at)

    def pointed_at(self, view: Viewport, pixel: Array) -> Iterable[Shape]:
        """Pointing at the line, or at the x axis, reads the prediction there."""
        x = float(view.tidy(view.to_plane(pixel))[0])
        spot = view.to_pixels(self._on_model(self.model, self.frame.theta, np.array([x]))[0])
        is_near = abs(spot[1] - pixel[1]) < 12 or pixel[1] > view.height
        may_tell = self.frame.shows(Part.MODEL) and not self.frame.is_asking and len(self.data)
        if is_near and may_tell and 0 <= pixel[0] <= view.width:
            return self._prediction(view, x)
        return ()

    def handles(self, view: Viewport) -> list[Handle]:
        frame, box, basis = self.frame, view.box, self.model.basis
        if not (frame.display.handles and frame.shows(Part.MODEL)) or basis.degree > 1:
            return []
        x = box.centre[0] + box.half[0] * np.array([-0.6, 0.6] if basis.intercept else [0.6])
        points = self._on_model(self.model, frame.theta, x)
        shown = within_reach(points, box)

        def moved(index: int, point: Array) -> dict[str, Any]:
            through = np.where((np.arange(len(x)) == index)[:, None], [x[index], point[1]], shown)
            return {"start": self.model.start_at(self.model.through(through))}

        return [Handle(point, partial(moved, index)) for index, point in enumerate(shown)]

    @quietly
    def grab(self, view: Viewport, pixel: Array) -> Steer | None:
        """A line tilts when held near an end. Held in the middle it is lifted, as a curve is."""
        frame, model, box = self.frame, self.model, view.box
        if not frame.shows(Part.MODEL) or frame.is_asking:
            return None
        x = view.to_plane(pixel)[0]
        held, beside = self._on_model(model, frame.theta, np.array([x, x + view.pixel[0]]))
        (_, y), (_, next_y) = view.to_pixels(np.array([held, beside]))
        if not abs(y - pixel[1]) < LINE_REACH * frame.theme.scale * np.hypot(1, next_y - y):
            return None
        side, basis = (x - box.centre[0]) / box.half[0], model.basis
        far = box.centre[:1] - 0.6 * np.sign(side) * box.half[:1]
        pivots = self._on_model(model, frame.theta, far if basis.intercept else far[:0])

        def tilted(point: Array) -> dict[str, Any]:
            return {"start": model.start_at(model.through(np.vstack([pivots, (x, point[1])])))}

        def lifted(point: Array) -> dict[str, Any]:
            bias = frame.theta[-1] + point[1] - held[1]
            return {"start": model.start_at(np.append(frame.theta[:-1], bias))}

        if basis.degree == 1 and (abs(side) > 1 / 3 or not basis.intercept):
            return tilted
        return lifted if basis.intercept else None

    def _own_line(self, view: Viewport) -> Array:
        if view not in self._own_lines:
            self._own_lines[view] = self._trace(view.box, self.model, self.frame.theta)
        return self._own_lines[view]

    def _ghost_lines(self, view: Viewport) -> list[tuple[Ghost, Array]]:
        """Of the pinned runs that the model's own line does not hide."""
        frame = self.frame
        if view not in self._lines:
            lines = [(g, self._trace(view.box, linear_model(g.run), g.theta)) for g in frame.ghosts]
            self._lines[view] = [each for each in lines if not self._hides(each[1], view)]
        return self._lines[view]

    @quietly
    def _hides(self, line: Array, view: Viewport) -> bool:
        if not self.frame.shows(Part.MODEL) or (len(line) == 2 and self.model.basis.degree > 1):
            return False
        gaps = abs(self.model.predict(self.frame.theta, line) - line[:, 1])
        return bool(gaps.max() < view.pixel[1])

    def _prediction(self, view: Viewport, x: float) -> Iterator[Shape]:
        spot, box = self._on_model(self.model, self.frame.theta, np.array([x]))[0], view.box
        guides = np.array([(x, box.bottom), spot, (box.left, spot[1])])
        yield Curve("prediction guides", guides, "text", 1.5, DOTTED)
        yield Dots("prediction", spot, Marker("text", 6, "d"))
        words, sides = self._reading(view, spot), ((-1, -1), (1, 1), *AROUND)
        yield Label("prediction label", spot, words, "text", True, sides)
        yield Beacon("prediction beacon", spot, words, "text")

    def _reading(self, view: Viewport, spot: Array) -> str:
        (x, y), (across, up) = spot.tolist(), self.data.variables
        x_digits = 15 if x == self.frame.display.predict_at else digits_to_resolve(x, view.pixel[0])
        y_digits = digits_to_resolve(y, view.pixel[1], 4) if view.box.contains(spot) else 4
        values = show_value(across, x, x_digits), show_value(up, y, y_digits)
        return f"{self.frame.notation.function}({values[0]}) = {values[1]}"

    def _trace(self, box: Box, model: Linear, theta: Array) -> Array:
        shares = ENDS if model.basis.degree == 1 else ALONG_CURVE
        return self._on_model(model, theta, box.left * (1 - shares) + box.right * shares)

    @staticmethod
    def _on_model(model: Linear, theta: Array, x: Array) -> Array:
        return np.column_stack([x, model.predict(theta, x[:, None])])
