"""The unsupervised tasks on the data plot: k-means, PCA and anomaly detection."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array, Indices
from engine.box import Box
from engine.figures import show
from engine.models.anomaly import Anomaly
from engine.models.cloud import Cloud
from engine.models.kmeans import KMeans
from engine.models.pca import Pca
from engine.notation import subscript
from engine.regions import linear_nearness, probe_points, regions
from gui.frame import Frame
from gui.pictures.picture import MOST_DOTS, Handle, Picture, group_marker
from gui.plots.canvas import Viewport
from gui.plots.labels import Caption, Label
from gui.plots.markers import Dots, Marker
from gui.plots.shapes import DASHED, DOTTED, Area, Arrow, Curve, Segments, Shape

MOST_STRETCH = 5  # beyond this, true distances would squeeze the points into a strip
MOST_ERRORS = 300


class CloudPicture(Picture):
    symbols = ("x₁", "x₂")

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        assert isinstance(frame.run.model, Cloud)
        self.cloud = frame.run.model
        self.shows_model = frame.shows("model") and self.cloud.can_learn

    def row_at(self, point: Array, old: Array | None) -> Array:
        return np.concatenate(
            [point, np.zeros(len(self.data.variables) - 2) if old is None else old[2:]]
        )

    def default_box(self) -> Box:
        """The origin means nothing here."""
        low, high = self.extent()
        if (high <= low).any():
            return super().default_box()
        return Box.around((low + high) / 2 + (0, 0.06) * (high - low), (0.58, 0.66) * (high - low))


class MetricPicture(CloudPicture):
    """For models that measure distances, which the plot should then show truly."""

    keeps_distances = True

    def true_shape(self) -> float | None:
        across, up = self.default_box().half / self.cloud.scale
        is_possible = 1 / MOST_STRETCH < across / up < 2 * MOST_STRETCH
        return float(self.cloud.scale[0] / self.cloud.scale[1]) if is_possible else None

    def captions(self) -> Iterator[Shape]:
        if self.true_shape() is None:
            yield Caption(
                "warning", "Not to scale: one feature outweighs the other.", "muted", "small"
            )


class ClusterPicture(MetricPicture):
    cloud: KMeans
    has_ground = True

    @property
    def _is_coloured(self) -> bool:
        return self.shows_model and self.frame.step > 0 and len(self.data) <= MOST_DOTS

    def markers(self) -> list[Marker]:
        if not self._is_coloured:
            return [Marker("muted", self.radius)]
        return [group_marker(number, self.radius) for number in range(self.cloud.k)]

    def groups(self, rows: Array) -> Indices:
        """A point keeps its cluster while the centroids move, until it is assigned again."""
        if not self._is_coloured:
            return super().groups(rows)
        assigning = self.frame.run.at(self.frame.step - 1)
        return self.cloud.nearest(assigning, self.cloud.scaled(rows).T)[0]

    def ground(self, view: Viewport) -> Iterator[Shape]:
        if not self.shows_model:
            return
        nearness = linear_nearness(
            self.frame.theta.reshape(-1, 2), self.cloud.scaled(probe_points(view.box))
        )
        for number, outline in enumerate(regions(view.box, nearness)):
            tint = self.frame.theme.blend("card", group_marker(number).colour, 0.1)
            yield Area("region", [outline], tint, "outline")

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if not self.shows_model:
            return
        for ghost in self.frame.ghosts:
            assert isinstance(ghost.run.model, KMeans)
            others = ghost.run.model.centroids(ghost.path.thetas[-1])
            yield Dots("ghost", others, Marker(ghost.colour, 9, "x", "hollow"))
            yield from (Label("ghost tag", each, ghost.tag, ghost.colour, True) for each in others)
        for number, trail in enumerate(self.cloud.centroids(self.frame.path.thetas).swapaxes(0, 1)):
            yield Curve("trail", trail, "text", 2)
            yield Dots("trail", trail[:-1], Marker("text", 3.5))
            yield Label("centroid label", trail[-1], f"μ{subscript(number + 1)}", bold=True, gap=18)

    def handles(self, view: Viewport) -> list[Handle]:
        theta = self.frame.theta

        def moved(number: int, point: Array) -> dict[str, Any]:
            start = theta.reshape(-1, 2).copy()
            start[number] = self.cloud.scaled(point)
            return {"start": self.cloud.start_at(start.ravel())}

        return [
            Handle(point, partial(moved, n), Marker(group_marker(n).colour, 13, "x", "edged"))
            for n, point in enumerate(self.cloud.centroids(theta) if self.shows_model else ())
        ]

    def describe(self) -> str:
        sizes = self.cloud.facts(self.frame.theta)["sizes"]
        return f"Clusters of {', '.join(map(str, sizes))} points."


class PcaPicture(MetricPicture):
    cloud: Pca
    sign = 1.0  # of the arrow

    @property
    def heading(self) -> Array:
        """One unit along the line, in the data's units."""
        return self.sign * self._along(self.cloud, self.frame.theta)

    def default_box(self) -> Box:
        box = super().default_box()
        return Box(box.left, box.right, box.bottom - 0.22 * box.half[1], box.top)  # for the strip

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
            along = self._along(ghost.run.model, ghost.path.thetas[-1])
            yield Curve("ghost", self._line(view, along), ghost.colour, 2)
        if frame.display.best_fit and frame.shows("best fit"):
            best = self._line(view, self._along(cloud, cloud.minimum))
            yield Curve("best fit", best, "best", 2.5, DASHED)
        if frame.preview is not None:
            pointed = self._line(view, self._along(cloud, frame.preview))
            yield Curve("preview", pointed, "text", 2, DOTTED)
        yield Curve("line", self._line(view, self.heading), "model", 3)
        yield Dots("feet", feet, Marker("model", 3.5))

    def captions(self) -> Iterator[Shape]:
        if self.shows_model and self.frame.shows("results"):
            yield Caption("share", self.describe(), "model", "title", bold=True)
        if self.shows_model and self.frame.display.regression:
            yield Caption("key", "dashed: regression, with vertical errors", "series 1")
        yield from super().captions()

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if not (self.shows_model and self.cloud.variance):
            return
        yield Arrow("arrow", self.cloud.data.mean[:2], self._tip(view), "text", 3.5)
        # The same points with one number each, laid along the bottom of the plot.
        data = self.cloud.data
        sample = data.take(np.arange(0, len(data), 1 + len(data) // MOST_ERRORS))
        reach = float(np.hypot(*(self.cloud.scaled(sample) - self.cloud.centre).T).max()) or 1.0
        shares = np.concatenate([[-1, 1], self._places(sample) / reach])
        half, height = 0.42 * view.width, view.height - 14 * self.frame.theme.scale
        strip = view.to_plane(
            np.column_stack([view.width / 2 + half * shares, 0 * shares + height])
        )
        yield Curve("strip", strip[:2], "outline", 1.5)
        yield Dots("projected", strip[2:], Marker("model", 4.5))
        yield Label(
            "strip label",
            strip[0],
            "in one dimension",
            "model",
            sides=((1, -1),),
            size="small",
            gap=3,
        )

    def handles(self, view: Viewport) -> list[Handle]:
        def moved(point: Array) -> dict[str, Any]:
            x, y = self.sign * (self.cloud.scaled(point) - self.cloud.centre)
            return {"start": self.cloud.start_at(np.array([round(math.atan2(y, x), 3)]))}

        is_shown = self.shows_model and self.cloud.variance
        return [Handle(self._tip(view), moved, Marker("text", 9, fill=None))] if is_shown else []

    def describe(self) -> str:
        return f"Keeps {self.cloud.share(self.frame.theta):.1%} of the variance"

    def _places(self, rows: Array) -> Array:
        return self.sign * self.cloud.coordinates(self.frame.theta, rows)[0]

    def _tip(self, view: Viewport) -> Array:
        pixels = float(np.hypot(*(self.heading / view.pixel)))
        return np.asarray(self.cloud.data.mean[:2] + self.heading * 0.3 * min(view.size) / pixels)

    def _line(self, view: Viewport, along: Array) -> Array:
        mean = self.cloud.data.mean[:2]
        reach = (abs(mean - view.box.centre) / view.box.half).max() + 2
        return np.asarray(
            mean + np.array([[-reach], [reach]]) * along / abs(along / view.box.half).max()
        )

    @staticmethod
    def _along(cloud: Pca, theta: Array) -> Array:
        return np.asarray(cloud.scale * (math.cos(theta[0]), math.sin(theta[0])))


class AnomalyPicture(CloudPicture):
    cloud: Anomaly
    has_ground = True

    @property
    def hint(self) -> str:
        return "click to add points, drag the square to move ε"

    def default_box(self) -> Box:
        box = super().default_box()
        if not self.cloud.can_learn:
            return box
        reach = abs(self.data.mean[:2] - box.centre) + 3.3 * self.data.deviation[:2]
        return Box.around(box.centre, np.maximum(box.half, reach))

    def markers(self) -> list[Marker]:
        flagged = [Marker("bad", self.radius + 3, "x")] * (len(self.data) <= MOST_DOTS)
        return [Marker("point", self.radius), *flagged]

    def groups(self, rows: Array) -> Indices:
        is_told = self.shows_model and self.frame.shows("results") and len(self.data) <= MOST_DOTS
        return (self.cloud.is_flagged(rows) & is_told).astype(np.int64)

    def ground(self, view: Viewport) -> Iterator[Shape]:
        for density, height in self._contours():
            shade = self.frame.theme.blend("valley", "ridge", height)
            yield Area(f"density {density!r}", [self.cloud.ellipse(density)], shade, "contour")

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if self.shows_model:
            yield Curve("threshold", self.cloud.ellipse(self.cloud.epsilon), "bad", 3, DASHED)

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        for handle in self.handles(view):
            yield Label(
                "ε",
                handle.point,
                f"ε = {show(self.cloud.epsilon)}",
                "bad",
                True,
                ((1, 0), (1, -1), (-1, -1)),
            )
        for density, _ in self._contours():
            spots = self.cloud.ellipse(density)[72:84]
            yield Label("level", spots, show(density), "contour text", False, ((0, 0),), "small")

    def handles(self, view: Viewport) -> list[Handle]:
        def moved(point: Array) -> dict[str, Any]:
            density = math.prod(self.cloud.densities(point[None])[0].tolist())
            return {"epsilon": float(f"{min(max(density, 1e-300), 1e300):.2g}")}

        if not self.shows_model:
            return []
        box = view.box
        point = self.cloud.ellipse(self.cloud.epsilon)[12]
        return [
            Handle(
                point.clip(box.centre - 0.96 * box.half, box.centre + 0.96 * box.half),
                moved,
                Marker("bad", 8, "s", "hollow"),
            )
        ]

    def describe(self) -> str:
        return f"{len(self.cloud.flagged):,} flagged."

    def _contours(self) -> list[tuple[float, float]]:
        """Powers of ten below the peak, the widest first, each with its depth of shade."""
        if not self.shows_model:
            return []
        top = math.floor(self.cloud.log_peak / math.log(10) - 0.1)
        powers = [power for power in range(top - 3, top + 1) if abs(power) < 308]
        return [(10.0**power, (power - top + 4) / 4.5) for power in powers]
