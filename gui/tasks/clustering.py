"""k-means on the data plot: regions, centroids and their trails."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Array, Indices
from engine.geometry.decision_regions import linear_nearness, probe_points, regions
from engine.tasks.clustering.model import MAX_CLUSTERS, KMeans
from engine.text.notation import subscript
from engine.text.numbers import counted
from engine.worked_step.markup import Term
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Caption, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import Area, Curve, Segments, Shape
from gui.state import Command, Controller, Editing, Frame
from gui.state.parts import WITH_POINTS, WITH_STEPS, Part
from gui.tasks.cloud import MetricPicture
from gui.tasks.picture import LIT, LIT_COLOUR, MOST_DOTS, Handle, group_marker
from gui.tasks.view import Controls, TaskView, new_start
from gui.widgets import ActionButton, Chooser, row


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

    def captions(self) -> Iterator[Shape]:
        if self.shows_model:
            yield Caption("clusters", counted(self.cloud.k, "cluster"), "text", "title", bold=True)
        if self._is_coloured and self.frame.shows(Part.RESULTS):
            sizes = np.bincount(self.groups(self.data.rows()), minlength=self.cloud.k)
            for number, size in enumerate(sizes.tolist()):
                marker = group_marker(number, 6)
                yield Caption("size", f"{size:,}", marker.colour, bold=True, key=marker)
        yield from super().captions()

    def over(self, view: Viewport, rows: Array) -> Iterator[Shape]:
        if not self.shows_model:
            return
        for ghost in self.frame.ghosts:
            assert isinstance(ghost.run.model, KMeans)
            others = ghost.run.model.centroids(ghost.theta)
            yield Dots("ghost", others, Marker(ghost.colour, 9, "x", "hollow"))
            yield from (Label("ghost tag", each, ghost.tag, ghost.colour, True) for each in others)
        for number, trail in enumerate(self.cloud.centroids(self.frame.path.thetas).swapaxes(0, 1)):
            yield Curve("trail", trail, "text", 2)
            yield Dots("trail", trail[:-1], Marker("text", 3.5))
            yield Label("centroid label", trail[-1], f"μ{subscript(number + 1)}", bold=True, gap=18)

    def lit(self, term: Term, view: Viewport, rows: Array) -> Iterator[Shape]:
        """From each point to its nearest centroid."""
        model, theta = self.cloud, self.frame.theta
        owners, _ = model.nearest(theta, model.scaled(rows).T)
        ends = np.stack([rows[:, :2], model.centroids(theta)[owners]], axis=1)
        if term.kind == "cluster":
            ends = ends[owners == term.number]
        yield Segments(LIT, ends, LIT_COLOUR)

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


class Clusters(Controls):
    def build(self) -> None:
        self._k = Chooser("clusters", "k = ")
        self._k.chosen.connect(lambda k: self.editing.restart("Set k", clusters=k))
        self.setLayout(row(self._k, ActionButton(self.commands["new_start"], "small")))

    def show_frame(self, frame: Frame) -> None:
        self._k.offer({k: str(k) for k in range(1, MAX_CLUSTERS + 1)}, frame.experiment.clusters)


def _commands(_: Controller, editing: Editing) -> dict[str, list[Command]]:
    return {"run": [new_start(editing)]}


PARTS = WITH_POINTS | WITH_STEPS | {Part.SCALING, Part.SEED}
VIEW = TaskView("Clustering", ClusterPicture, PARTS, Clusters, commands=_commands)
