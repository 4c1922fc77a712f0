"""k-means: odd steps assign each point to its nearest centroid, even steps move the centroids."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Array, Indices, first_highest, quietly
from ...data.latest import MOST_KEPT
from ...errors import require
from ...progress import paced
from ...text.notation import Notation, subscript
from ...text.numbers import counted
from ...text.units import Units
from ...training.model import Model, Remark
from ...training.setup import Settings, Setup, Start
from ...training.stepper import Ending, Stepper, step_limit
from ..cloud import Cloud, ShiftedUnits
from .tiles import tiles_of

MAX_CLUSTERS = 8
MANY = 100_000  # points, which are worth sorting into tiles


@dataclass(frozen=True)
class ClusterSettings(Settings):
    is_ignored_elsewhere = True
    clusters: int = 3

    def __post_init__(self) -> None:
        fits = 1 <= self.clusters <= MAX_CLUSTERS
        require(fits, f"The clusters must be from 1 to {MAX_CLUSTERS}.")


def clusters_in(start: Start) -> int:
    return max(1, len(start.values) // 2)


class KMeans(Cloud, Stepper):
    """θ holds each centroid's two coordinates. J is the mean squared distance to the nearest."""

    reads_every_row = True
    picks_scaling = True
    steps_per_round = 2

    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        assert isinstance(experiment.settings, ClusterSettings)
        self.k = experiment.settings.clusters
        self.size = 2 * self.k
        self.needs_scaling = self.dominant is not None
        self.limit = step_limit(len(self.data) * (2 + self.k), self.size)
        self._assigned: dict[bytes, tuple[Array, Array, float]] = {}

    @property
    def units(self) -> Units:
        shift, scale = np.tile(self.shift, self.k), np.tile(self.scale, self.k)
        return super().units if self.basis.is_raw else ShiftedUnits(self, shift, scale)

    def label(self) -> list[str]:
        experiment = self.experiment
        return [f"k = {self.k}", "own start" if experiment.start else f"seed {experiment.seed}"]

    @quietly
    def default_start(self) -> Array:
        """k-means++: each new centroid is a point, the likelier the farther from the others."""
        if not self.can_learn:
            return np.zeros(self.size)
        blocks, chosen = self.data.blocks, list[Array]()
        odds = [np.ones(len(block)) for block in blocks]
        for draw in np.random.default_rng(self.experiment.seed).random(self.k):
            for place, block in enumerate(paced(blocks) if chosen else ()):
                distances = _squared_distances(self.scaled(block.rows).T, chosen[-1])
                odds[place] = np.minimum(odds[place], distances) if chosen[1:] else distances
            place, draw = _drawn(np.array([each.sum() / len(self.data) for each in odds]), draw)
            chosen.append(self.scaled(blocks[place].rows[_drawn(odds[place], draw)[0]]))
        return np.concatenate(chosen)

    def centroids(self, theta: Array) -> Array:
        """In the data's units, indexed [..., centroid, coordinate]."""
        return self.unscaled(theta.reshape(*theta.shape[:-1], self.k, 2))

    def read_start(self, start: Start) -> Array:
        return self.scaled(np.reshape(start.values, (-1, 2))).ravel()

    def start_at(self, theta: Array) -> Start:
        return Start(tuple(self.centroids(theta).ravel().tolist()))

    def adopt(self, other: Model, thetas: Array) -> None:
        return None

    @quietly
    def nearest(self, theta: Array, points: Array) -> tuple[Indices, Array]:
        """The nearest centroid of each point, the lower one in a tie, and its squared distance."""
        distances = _squared_distances(points, theta.reshape(-1, 2).T[..., None])
        return first_highest(-distances), distances.min(axis=0)

    @quietly
    def clusters(self, theta: Array) -> tuple[Array, Array, float]:
        """The size and the coordinate sums of each cluster, and J. They are kept for the views."""
        if (key := theta.tobytes()) not in self._assigned:
            sizes, sums, cost = np.zeros(self.k), np.zeros((2, self.k)), 0.0
            for rows, counts, scatter in self._lumps(theta):
                points = self.scaled(rows).T
                owners, distances = self.nearest(theta, points)
                sizes += np.bincount(owners, counts, self.k)
                sums += [np.bincount(owners, side, self.k) for side in counts * points]
                cost += float((counts * (distances + scatter)).sum()) / len(self.data)
            self._assigned[key] = sizes, sums.T, cost
        return self._assigned[key]

    def _lumps(self, theta: Array) -> Iterator[tuple[Array, Array, Array | float]]:
        """Points that share a centroid: their mean, number and mean squared distance from it."""
        singles = [block.rows for block in self.data.blocks]
        if MANY < len(self.data) <= MOST_KEPT / 2:
            tiles = tiles_of(self.data)
            owners = np.array([self.nearest(theta, self.scaled(at).T)[0] for at in tiles.corners])
            is_lump = (owners == owners[0]).all(axis=0)  # a centroid's region is convex
            scatter = (tiles.variances[is_lump] / self.scale / self.scale).sum(axis=1)
            yield tiles.means[is_lump], tiles.sizes[is_lump].astype(float), scatter
            singles = tiles.points_in(~is_lump)
        yield from ((rows, np.ones(len(rows)), 0.0) for rows in paced(singles))

    def moved(self, theta: Array) -> Array:
        """Each centroid at the mean of its points; an empty cluster's stays where it is."""
        sizes, sums, cost = self.clusters(theta)
        if not cost:  # a rounded mean would hand equal points to a spare centroid on their spot
            return theta
        means = sums / np.maximum(sizes, 1)[:, None]
        return np.where(sizes[:, None] > 0, means, theta.reshape(-1, 2)).ravel()

    def cost(self, thetas: Array) -> Array:
        costs = [self.clusters(theta)[2] for theta in thetas.reshape(-1, self.size)]
        return np.reshape(costs, thetas.shape[:-1])

    def first(self) -> Array:
        return self.start

    def advance(self, state: Array, step: int, count: int) -> Array:
        states = []
        for k in range(step + 1, step + 1 + count):
            states.append(state := state if k % 2 else self.moved(state))
        return np.array(states)

    def costs(self, states: Array) -> Array:
        return self.cost(states)

    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        moves = range(max(2, since + since % 2), len(states), 2)
        still = (k for k in moves if np.array_equal(states[k], states[k - 1]))
        return next((Ending(k, "converged") for k in still), None)

    def names(self, notation: Notation) -> list[str]:
        return [f"μ{subscript(k + 1)}.x{subscript(j)}" for k in range(self.k) for j in (1, 2)]

    def facts(self, theta: Array) -> dict[str, Any]:
        sizes = self.clusters(theta)[0].astype(int).tolist()
        return {"centroids": self.centroids(theta).tolist(), "sizes": sizes}

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark:
        sizes, _, cost = self.clusters(theta)
        filled, detail = int(np.count_nonzero(sizes)), ""
        if filled < self.k and cost < 1e-28 * np.square(theta).max() + 1e-320:
            detail = f"With only {counted(filled, 'distinct point')}, some clusters stay empty."
        elif filled < self.k and step:
            detail = f"Cluster {sizes.argmin() + 1} is empty, so its centroid stays where it is."
        if is_over or step == 0:
            headline = f"Converged after {counted(step, 'step')}." if is_over else "Ready."
            if not detail and (units := self.units_remark()):
                return replace(units.under(headline), state="converged" if is_over else "ready")
            if not detail and self.dominant and self.experiment.auto_scaling:
                detail = f"Standardised, or the units of “{self.dominant.name}” would decide."
                if is_over:
                    detail += " Another start might end lower."
        if is_over:
            detail = detail or "No point changes cluster. Another start might still end lower."
            return Remark("converged", headline, detail, "good")
        if step == 0:
            return Remark("ready", "Ready.", detail or "Press Run, or drag the centroids first.")
        if step % 2:
            detail = detail or "Each point joins its nearest centroid."
            return Remark("assigned", "Assigned.", detail)
        return Remark("moved", "Moved.", detail or "Each centroid went to the mean of its points.")


def _drawn(odds: Array, draw: float) -> tuple[int, float]:
    """The place that a draw from 0 to 1 falls on, and how far into that place it falls."""
    totals = np.cumsum(odds := odds / (odds.max() or 1))
    place = min(int(np.searchsorted(totals, draw * totals[-1], side="right")), len(odds) - 1)
    return place, 1 - (totals[place] - draw * totals[-1]) / (odds[place] or 1)


def _squared_distances(points: Array, centroid: Array) -> Array:
    return np.asarray(np.square(points[0] - centroid[0]) + np.square(points[1] - centroid[1]))
