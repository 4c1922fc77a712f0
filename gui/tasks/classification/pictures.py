"""Classes on the data plot: a boundary between two features, or a sigmoid over one."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from engine.arrays import Array, Indices
from engine.data.made_up import SAMPLERS
from engine.geometry.box import Box
from engine.geometry.decision_regions import borders, crossings, probe_points, regions
from engine.geometry.view_limits import EMPTY_CANVAS, data_frame
from engine.tasks.classification.classes import Classes
from engine.tasks.classification.logistic_regression import outputs
from engine.tasks.classification.model import Classifier
from engine.text.notation import weighted_sum
from engine.text.numbers import percent
from engine.worked_step.markup import COST, ERRORS, Term
from gui.background.run_scheduler import Ghost
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Caption, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, DOTTED, Curve, Raster, Shape
from gui.drawing.ticks import Scale, Ticks
from gui.state import Frame
from gui.state.parts import Part
from gui.tasks.picture import LIT, LIT_COLOUR, MOST_DOTS, Picture, group_marker, scale_of

SHADING_SIDE = 72
MOST_RINGS = 400
BAND = 0.11  # how far a dense class is spread, on the probability axis
GOLDEN = 0.618034  # its multiples fill a band evenly


def classification_picture(frame: Frame) -> Picture:
    return SigmoidPicture(frame) if frame.data.feature_count == 1 else BoundaryPicture(frame)


class ClassPicture(Picture):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        assert isinstance(frame.run.model, Classes)
        self.model: Classes = frame.run.model
        self.brush: int = min(frame.display.brush, len(self.data.variables[-1].labels) - 1)
        self.shows_model: bool = frame.shows(Part.MODEL) and self.model.can_learn
        self._traced: dict[Viewport, list[tuple[Ghost, list[Array]]]] = {}

    def markers(self) -> list[Marker]:
        return [group_marker(n, self.radius) for n in range(len(self.data.variables[-1].labels))]

    def groups(self, rows: Array) -> Indices:
        return rows[:, -1].astype(np.int64)

    def traces(self, box: Box, model: Classes, theta: Array) -> list[Array]:
        """The lines that stand for a model."""
        raise NotImplementedError

    def _ghost_traces(self, view: Viewport) -> list[tuple[Ghost, list[Array]]]:
        if view not in self._traced:
            self._traced[view] = []
            for ghost in self.frame.ghosts if self.shows_model else ():
                assert isinstance(ghost.run.model, Classes)
                traces = self.traces(view.box, ghost.run.model, ghost.theta)
                self._traced[view].append((ghost, traces))
        return self._traced[view]

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        frame, box = self.frame, view.box
        if not self.shows_model:
            return
        for ghost, traces in self._ghost_traces(view):
            for trace in traces:
                yield Curve("ghost", trace, ghost.colour, 2)
        best = frame.run.known_minimum
        if frame.display.best_fit and frame.shows(Part.BEST_FIT) and best is not None:
            for trace in self.traces(box, self.model, best):
                yield Curve("best fit", trace, "best", 2.5, DASHED)
        for trace in [] if frame.preview is None else self.traces(box, self.model, frame.preview):
            yield Curve("preview", trace, "text", 2, DOTTED)
        for trace in self.traces(box, self.model, frame.theta):
            yield Curve("line", trace, "model", 3.5)

    def captions(self) -> Iterator[Shape]:
        if self.shows_model and self.frame.shows(Part.RESULTS):
            if not self.frame.run.has_unseen:  # or else the seen figure says it
                yield Caption("accuracy", self.describe(), "model", "title", bold=True)
            if isinstance(self.model, Classifier) and self._ends_near_guessing(self.model):
                words = f"Near guessing: a {self.model.boundary} cannot separate these classes"
                yield Caption("guessing", words, "warning", bold=True)
        if self.shows_model and isinstance(model := self.model, Classifier) and model.sums == 1:
            z = weighted_sum(model.basis, self.frame.theta, model.data, self.frame.notation)
            yield Caption("equation", f"z = {z}", "model")

    def _ends_near_guessing(self, model: Classifier) -> bool:
        frame = self.frame
        return frame.run.is_ready and frame.is_at_end and model.is_near_guessing(frame.theta)

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        for ghost, traces in self._ghost_traces(view):
            if traces:
                yield self.tag_on(ghost, max(traces, key=len))
        yield from self._mistakes(rows)

    def under_unseen(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        return self._mistakes(rows)

    def _mistakes(self, rows: Array) -> Iterator[Shape]:
        if self.shows_model and self.frame.display.residuals and self.frame.step:
            wrong = rows[self.model.predict(self.frame.theta, rows) != rows[:, -1]][:MOST_RINGS]
            ring = Marker("bad", 1.35 * self.radius + 2, fill=None)
            yield Dots("misclassified", self.project(wrong), ring)

    def lit(self, term: Term, view: Viewport, rows: Array) -> Iterator[Shape] | None:
        return self._doubts(rows) if term in (ERRORS, COST) else None

    def _doubts(self, rows: Array) -> Iterator[Shape]:
        """A ring round each example: the wider, the less likely the model finds its true class."""
        chances = self.model.probabilities(self.frame.theta, rows)
        is_true = rows[:, -1] == np.array(self.model.classes)[:, None]
        widths = np.round(10 * (1 - (chances * is_true).sum(axis=0)))
        points = self.project(rows)
        for width in np.unique(widths[widths > 0]).tolist():
            ring = Marker(LIT_COLOUR, self.radius + 1.5 * width, fill=None)
            yield Dots(LIT, points[widths == width], ring)

    def describe(self) -> str:
        if not self.model.can_learn:
            return ""
        accuracy = self.model.accuracy(self.frame.theta)
        wrong = round((1 - accuracy) * len(self.model.data))
        return f"Accuracy {percent(accuracy)}: {wrong:,} wrong"


@lru_cache(maxsize=4)
def _places_in(box: Box) -> Array:
    return box.grid(SHADING_SIDE).reshape(-1, 2)


class BoundaryPicture(ClassPicture):
    symbols = ("x₁", "x₂")
    has_ground = True

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._grids: dict[Hashable, Array] = {}

    @property
    def radius(self) -> float:
        """Equal scales leave the points less room."""
        return super().radius * (0.8 if self.true_shape() else 1)

    def true_shape(self) -> float | None:
        """A made-up ring should look round."""
        return 1.0 if self.frame.work.example in SAMPLERS else None

    def row_at(self, point: Array, old: Array | None) -> Array:
        rest = [*self.data.mean[2:-1], self.brush] if old is None else old[2:]
        return np.concatenate([point, rest])

    def traces(self, box: Box, model: Classes, theta: Array) -> list[Array]:
        if not model.is_straight:
            return borders(box, self._scores_over(box, model, theta))
        scores = model.scores(theta, self._filled(probe_points(box)))
        if model.sums == 1:
            return regions(box, np.vstack([0 * scores, scores]))[1:]
        return regions(box, scores)

    def ground(self, view: Viewport) -> Iterator[Shape]:
        """Each place in the colours of the classes, as likely as the model finds them there."""
        if not self.shows_model:
            return
        box, theme, model = view.box, self.frame.theme, self.model
        scores = self._scores_over(box, model, self.frame.theta)
        chances = model.chances(scores[:, ::-1].reshape(model.sums, -1))
        markers = self.markers()
        tints = [theme.blend("card", markers[n].colour, 0.24) for n in model.classes]
        rgb = np.array([(c.blue(), c.green(), c.red()) for c in (theme.colour("card"), *tints)])
        # An even chance stays blank, so that the shade shows how sure the model is.
        lead = np.nan_to_num(chances.T - 1 / len(tints)).clip(0) / (1 - 1 / len(tints))
        pixels = np.full((len(lead), 4), 255, dtype=np.uint8)
        pixels[:, :3] = (rgb[0] + lead @ (rgb[1:] - rgb[0])).clip(0, 255)
        image = QImage(pixels.data, SHADING_SIDE, SHADING_SIDE, QImage.Format.Format_RGB32).copy()
        cells = Box.around(box.centre, box.half * SHADING_SIDE / (SHADING_SIDE - 1))
        yield Raster("shading", image, cells, smooth=True)

    def _scores_over(self, box: Box, model: Classes, theta: Array) -> Array:
        """Indexed [sum, row from the bottom, column]. The shading and the boundary share them."""
        if (key := (box, model, theta.tobytes())) not in self._grids:
            points = self._filled(_places_in(box))
            self._grids[key] = model.scores(theta, points).reshape(-1, SHADING_SIDE, SHADING_SIDE)
        return self._grids[key]

    def _filled(self, points: Array) -> Array:
        """Any further features stand at their means."""
        others = self.data.mean[2:-1]
        return np.hstack([points, np.tile(others, (len(points), 1))]) if len(others) else points


class Probability(Scale):
    def ticks(self, low: float, high: float, most: float) -> Ticks:
        return super().ticks(0, 1, most / (high - low))


class SigmoidPicture(ClassPicture):
    """Two classes stand at 0 and at 1; more share the axis evenly."""

    @property
    def hint(self) -> str:
        return "click high or low to add, drag to move, right-click to remove"

    @property
    def _heights(self) -> Array:
        """Of each label."""
        classes, count = self.model.classes, len(self.data.variables[-1].labels)
        return np.interp(np.arange(count), classes, np.linspace(0, 1, len(classes)))

    def scales(self) -> tuple[Scale, Scale]:
        title = f"p({self.model.labels[1]})" if self.model.sums == 1 else "probability"
        return scale_of(self.data.variables[0], "x"), Probability(title)

    def project(self, rows: Array) -> Array:
        return np.column_stack([rows[:, 0], self._heights[self.groups(rows)]])

    def spread(self, rows: Array) -> Array:
        """A band for each class. Those at 0 and 1 lie outside, where no curve can cover them."""
        x, heights = self.project(rows).T
        middles = heights + (BAND / 2 + 0.02) * (2 * heights - 1)
        return np.column_stack([x, middles + BAND * (np.arange(len(x)) * GOLDEN % 1 - 0.5)])

    @property
    def projection(self) -> Hashable:
        return tuple(self.model.classes)

    def extent(self) -> Array:
        return np.column_stack([self.data.bounds[:, 0], (0, 1)])

    def default_box(self) -> Box:
        across = data_frame(*self.extent()) if len(self.data) else EMPTY_CANVAS
        return self.constrained(across)

    def constrained(self, box: Box) -> Box:
        margin = BAND + 0.04 if len(self.data) > MOST_DOTS else 0.08
        return replace(box, bottom=-margin, top=1 + margin)

    def row_at(self, point: Array, old: Array | None) -> Array:
        classes = self.model.classes
        is_brushed = old is None and self.brush not in classes and self.model.can_learn
        nearest = classes[int(abs(self._heights[classes] - point[1]).argmin())]
        return np.array([point[0], self.brush if is_brushed else nearest])

    def traces(self, box: Box, model: Classes, theta: Array) -> list[Array]:
        x = np.linspace(box.left, box.right, 300)
        return [np.column_stack([x, p]) for p in outputs(model.scores(theta, x[:, None]))]

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        box, model = view.box, self.model
        if self.shows_model and model.sums == 1:
            x = np.linspace(box.left, box.right, 300)
            for at in crossings(x, model.scores(self.frame.theta, x[:, None])[0]).tolist():
                yield Curve("boundary", np.array([(at, 0), (at, 1)]), "text", 1.5, DASHED)
        yield from super().under(view, rows)

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        yield from super().over(view, rows)
        if self.shows_model and self.model.sums > 1:
            traces = self.traces(view.box, self.model, self.frame.theta)
            for name, trace in zip(self.model.labels, traces, strict=True):
                yield Label("class", trace[np.argsort(-trace[:, 1])[::20]], f"p({name})", "model")
