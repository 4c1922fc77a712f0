"""What the data plot draws for tagged points."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Array
from engine.dataset import COMBINATIONS
from engine.geometry.box import Box
from engine.geometry.decision_regions import probe_points, regions
from engine.tasks.classification.classes import Classes
from engine.tasks.multilabel.model import Tagger
from engine.text.numbers import percent
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Caption, Label
from gui.drawing.markers import Marker
from gui.drawing.shapes import Curve, Shape
from gui.state import Part
from gui.tasks.classification.pictures import BoundaryPicture
from gui.tasks.multilabel.markers import COLOURS, combination_name, tag_marker

SPOTS = 15  # across and up, among which a region's name finds its place
NAME_REACH = 40, 17  # pixels from the middle of a name to about its ends
CROWD = 200  # points that the names keep clear of


class TagPicture(BoundaryPicture):
    model: Tagger

    def markers(self) -> list[Marker]:
        radius = self.radius
        return [tag_marker(n, radius) for n in range(COMBINATIONS)]

    def traces(self, box: Box, model: Classes, theta: Array) -> list[Array]:
        scores = model.scores(theta, probe_points(box))
        assert isinstance(model, Tagger)
        if model.sums_compete:
            return regions(box, scores)
        return [regions(box, np.array([0 * z, z]))[1] for z in scores]

    def under(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        """Each tag's own boundary has its colour."""
        colours = (COLOURS[1 << tag] for tag in self.model.tags)
        for shape in super().under(view, rows):
            if isinstance(shape, Curve) and shape.name == "line" and not self.model.sums_compete:
                shape = replace(shape, colour=next(colours))
            yield shape

    def captions(self) -> Iterator[Shape]:
        if not (self.shows_model and self.frame.shows(Part.RESULTS)):
            return
        yield Caption("accuracy", self.describe(), "model", "title", bold=True)
        model, shares = self.model, self.model.tag_accuracies(self.frame.theta)
        for tag, name, share in zip(model.tags, model.tag_names, shares, strict=True):
            yield Caption(f"tag {tag}", f"{name} {percent(share)}", key=tag_marker(1 << tag, 6))

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        yield from super().over(view, rows)
        if self.shows_model and self.frame.theta.any():
            yield from self._region_names(view, self.project(rows[:CROWD]))

    def _region_names(self, view: Viewport, points: Array) -> Iterator[Shape]:
        """Each stands clear of the points, and well inside its region."""
        name_size = self.frame.theme.scale * np.array(NAME_REACH)
        half = view.box.half * (1 - 2 * name_size / view.size).clip(min=0.1)
        spots = Box.around(view.box.centre, half).grid(SPOTS).reshape(-1, 2)
        winners, places = self.model.predict(self.frame.theta, spots), view.to_pixels(spots)
        room = _distances(places / name_size, view.to_pixels(points) / name_size).clip(max=2)
        for winner in np.unique(winners).tolist():
            inside = winners == winner
            depth = _distances(places[inside] / name_size, places[~inside] / name_size)
            best = spots[inside][np.lexsort((-depth, -np.minimum(room[inside], depth)))]
            name = combination_name(self.data.variables[-1].labels, winner, self.model.tags)
            yield Label("region", best, name, COLOURS[winner], bold=True, sides=((0, 0),))

    def describe(self) -> str:
        return self.frame.arithmetic.summary if self.model.can_learn else ""


def _distances(places: Array, others: Array) -> Array:
    """From each place to the nearest of the others."""
    gaps = np.subtract.outer(places @ (1, 1j), others @ (1, 1j))
    return np.asarray(abs(gaps).min(axis=1, initial=1e4))
