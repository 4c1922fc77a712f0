"""Two ways to see a model of several features."""

from collections.abc import Hashable, Iterator

import numpy as np

from engine.arrays import Array
from engine.geometry.box import Box
from engine.geometry.view_limits import data_frame
from engine.text.notation import inputs
from engine.text.numbers import show
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Beacon, Caption, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, Curve, Shape
from gui.drawing.ticks import Scale
from gui.state import Frame
from gui.tasks.picture import MOST_DOTS, scale_of
from gui.tasks.regression.picture import RegressionPicture, linear_model


class PredictedPicture(RegressionPicture):
    """Predicted against actual: a perfect model puts every point on the diagonal."""

    is_editable = False

    def scales(self) -> tuple[Scale, Scale]:
        target = self.data.variables[-1]
        return scale_of(target, "y"), Scale("predicted  (ŷ)", scale_of(target, "y").kind)

    def project(self, rows: Array) -> Array:
        return np.column_stack([rows[:, -1], self.model.predict(self.frame.theta, rows)])

    def aims(self, rows: Array) -> Array:
        return rows[:, -1]

    @property
    def projection(self) -> Hashable:
        return self.model.basis, self.frame.theta.tobytes()

    def extent(self) -> Array:
        return self.data.bounds[:, (-1, -1)]

    def default_box(self) -> Box:
        low, high = self.extent()
        # With 0 in sight, where the predictions start.
        return data_frame(np.array([low[0], min(low[1], 0)]), high)

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        diagonal = np.linspace(view.box.right, view.box.left, 12)[:, None] * (1, 1)
        yield Curve("diagonal", diagonal, "best", 2.5, DASHED)
        yield Label("diagonal label", diagonal[1:], "ŷ = y", "best")
        yield from self.errors(view, self.project(rows), rows[:, -1])
        yield from _others(self, rows, rows[:, -1])

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        middle = self.project(self.data.mean[None])[0]
        yield Beacon("mean beacon", middle, f"mean ŷ = {show(middle[1])}", upright=True)


class FeaturePicture(RegressionPicture):
    """y against one feature. The model uses them all, so its predictions are points, not a line."""

    is_editable = False

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        feature = (frame.display.against or 0) % self.data.feature_count
        self.columns, self.symbols = (feature, -1), (inputs(self.model.basis.raw)[feature], "y")

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        x, predictions = rows[:, self.columns[0]], self.model.predict(self.frame.theta, rows)
        yield from self.errors(view, self.project(rows), predictions)
        yield from _others(self, rows, x)
        marker = Marker("model", self.radius + 2, "d")
        yield Dots("predictions", np.column_stack([x, predictions]), marker)

    def captions(self) -> Iterator[Shape]:
        yield from super().captions()
        if len(self.data) <= MOST_DOTS:
            key = Marker("model", 7, "d")
            yield Caption("key", "predictions, from all features", "model", "small", key=key)


def _others(picture: RegressionPicture, rows: Array, x: Array) -> Iterator[Shape]:
    """The predictions of the best fit, the pinned runs and the parameters under the pointer."""
    frame, model = picture.frame, picture.model
    others = [(linear_model(g.run), g.theta, g.colour) for g in frame.ghosts]
    if picture.shows_best:
        others.append((model, model.minimum, "best"))
    if frame.preview is not None:
        others.append((model, frame.preview, "text"))
    for other, theta, colour in others:
        points = np.column_stack([x, other.predict(theta, rows)])
        yield Dots("other predictions", points, Marker(colour, picture.radius * 0.7, fill=None))
