"""The cost over two parameters, and its contours."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Array, quietly
from ..training.objective import Objective, QuadraticForm
from ..training.run import Run
from .box import Box, multiples, round_step

DEPTH = 4000  # the highest level in view over the lowest, both taken above the floor
SPIKE = 30  # times the range of all but the most extreme costs
ARC_POINTS = 28
NUDGE = 1e-4
_CORNERS = np.array([(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)])


@dataclass(frozen=True, eq=False)
class Contour:
    level: float
    height: float  # from 0 at the lowest level in view to 1 at the highest
    outlines: list[Array]  # closed; together they enclose all that lies below the level


def levels(floor: float, lowest: float, highest: float) -> list[tuple[float, float]]:
    """Round costs with their heights. `lowest` and `highest` are taken above `floor`."""
    lowest = max(lowest, highest / DEPTH, abs(floor) * 1e-13)
    if not 1e-305 < lowest < highest < 1e305:
        return []
    if highest < 50 * lowest:  # too narrow a range for enough rungs of 1, 2 and 5
        found = multiples(floor + lowest, floor + highest, round_step((highest - lowest) / 14))
    else:
        powers = range(math.floor(math.log10(lowest)), math.ceil(math.log10(highest)))
        rungs = [(n * 10.0**p, 10.0**p / (2 if n == 1 else 1)) for p in powers for n in (1, 2, 5)]
        found = [float(f"{round((floor + rise) / unit) * unit:.15g}") for rise, unit in rungs]
    return [
        (level, math.log((level - floor) / lowest) / math.log(highest / lowest))
        for level in sorted(set(found))
        if lowest <= level - floor <= highest
    ]


def usual_range(costs: Array) -> tuple[float, float]:
    """The lowest and the highest cost, short of a spike that would flatten all the rest.

    >>> usual_range(np.array([np.nan, -np.inf, *range(200), 1e17]))
    (0.0, 196.0)
    """
    known = np.sort(costs[np.isfinite(costs)]).clip(-1e300, 1e300)
    if not len(known):
        return 1e300, 1e300
    few = len(known) // 50
    lowest, low, high, highest = known[[0, few, -1 - few, -1]].tolist()
    spike = SPIKE * (high - low) or np.inf
    return low if low - lowest > spike else lowest, high if highest - high > spike else highest


class Ground(Protocol):
    """What plots draw: a surface that is exact, or a grid of samples from one."""

    def heights(self, points: Array) -> Array: ...

    def contours(self, box: Box) -> list[Contour]: ...


class Surface:
    """J over the parameters `axes`, with all others held at their values in `held`."""

    def __init__(self, model: Objective, axes: tuple[int, ...], held: Array, held_at: str) -> None:
        self.model, self.axes, self.held_at = model, list(axes), held_at
        self.focus = held[self.axes]  # where it matters most to be exact
        self.held = held.copy()
        self.held[self.axes] = 0

    @property
    def key(self) -> Hashable:
        """Equal for equal surfaces."""
        experiment = self.model.experiment
        shape = experiment.model, experiment.scaling, experiment.settings
        return experiment.data, shape, tuple(self.axes), self.held.tobytes()

    @property
    def needs_data(self) -> bool:
        """Whether each height is a pass over the examples."""
        return self.model.reads_every_row

    def lift(self, points: Array) -> Array:
        """All of θ for points of the surface."""
        if self.axes == [*range(len(self.held))]:
            return points
        thetas = np.tile(self.held, (*points.shape[:-1], 1))
        thetas[..., self.axes] = points
        return thetas

    def heights(self, points: Array) -> Array:
        return self.model.cost(self.lift(points))

    def curvature(self, point: Array, units: Array) -> Array:
        """J's second derivatives, with each parameter measured in its unit."""

        def slopes(offset: Array) -> Array:
            return self.model.gradient(self.lift(point + offset * units))[self.axes] * units

        return np.array([slopes(nudge) - slopes(-nudge) for nudge in NUDGE * np.eye(2)]) / NUDGE / 2

    def profile(self, low: float, high: float) -> Array:
        """Points (parameter, J) along a surface with one axis."""
        values = np.linspace(low, high, 48 if self.model.quadratic else 200)[:, None]
        return np.column_stack([values, self.heights(values)])


class Quadratic(Surface):
    """A cost whose contours are ellipses and need no grid."""

    @property
    def _form(self) -> QuadraticForm:
        assert self.model.quadratic
        return self.model.quadratic

    def curvature(self, point: Array, units: Array) -> Array:
        root = self._form.root[:, self.axes] * units
        return np.asarray(root.T @ root)

    @quietly
    def contours(self, box: Box) -> list[Contour]:
        """Exact ellipses, from the lowest level up, traced finely just where `box` shows them."""
        form = self._form
        # In coordinates q along the ellipses' axes, J = floor + ½ ‖σ (q − centre)‖².
        matrix = np.vstack([form.root[:, self.axes] * box.half, np.zeros((2, 2))])
        residual = np.append(form.target - form.root @ self.lift(box.centre), [0, 0])
        if not (matrix.any() and np.isfinite(matrix).all() and np.isfinite(residual).all()):
            return []
        left, sigma, turn = np.linalg.svd(matrix, full_matrices=False)
        if sigma[1] < 1e-8 * sigma[0]:  # a trough: its contours are parallel lines
            left[:, 1], sigma[1] = 0, 1e-8 * sigma[0]
        pull = left.T @ residual
        centre = pull / sigma
        floor = self.model.least_cost + float(np.square(residual - left @ pull).sum()) / 2
        corners = _CORNERS @ turn.T
        reach = 1.05 * abs(corners).max(axis=0)
        highest = float(np.square(sigma * (corners - centre)).sum(axis=1).max()) / 2
        lowest = float(np.square(sigma * (abs(centre) - reach).clip(0)).sum()) / 2
        found = levels(floor, lowest, highest)
        if not found:
            return []
        radii = np.sqrt(2 * (np.array(found)[:, :1] - floor)) / sigma
        outlines = (_ellipses(centre, radii, reach) @ turn) * box.half + box.centre
        return [Contour(*level, [outline]) for level, outline in zip(found, outlines, strict=True)]


def surface_of(run: Run, axes: tuple[int, ...], theta: Array) -> Surface:
    """A slice through the minimum. Without one, it follows the run where that is free."""
    assert isinstance(run.model, Objective)
    is_free = not run.model.reads_every_row
    kind = Quadratic if is_free and run.model.quadratic else Surface
    if run.known_minimum is not None:
        return kind(run.model, axes, run.known_minimum, "at the minimum")
    if is_free:
        return kind(run.model, axes, theta, "at this step")
    return kind(run.model, axes, run.destination, "as the run ends")


def _ellipses(centre: Array, radii: Array, reach: Array) -> Array:
    """One closed outline for each pair of radii, flattened onto the box ±reach where it leaves."""
    signs = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])[:, None, :]
    # Indexed [ellipse, quadrant, side of the box or sample, coordinate].
    sides = np.sort(signs * (np.array([-reach, reach]) - centre), axis=1) / radii[:, None, None]
    by_x, by_y = np.arccos(sides[..., ::-1, 0].clip(0, 1)), np.arcsin(sides[..., 1].clip(0, 1))
    first, last = np.maximum(by_x, by_y)[..., 0], np.minimum(by_x, by_y)[..., 1]
    angles = np.sort(
        np.concatenate([np.linspace(first, last, ARC_POINTS, axis=-1), by_x, by_y], -1)
    )
    angles[:, 1::2] = angles[:, 1::2, ::-1]
    arcs = signs * radii[:, None, None] * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    outlines = (centre + arcs).clip(-reach, reach).reshape(len(radii), -1, 2)
    return np.concatenate([outlines, outlines[:, :1]], axis=1)
