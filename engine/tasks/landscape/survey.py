"""A first look at a typed cost: where its minima are, what to show, and where to start."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Array, quietly
from ...errors import InputError
from .terrain import Terrain

REACHES = (2.0, 5.0, 20.0, 100.0, 1000.0)  # either side of 0: the first with a minimum is shown
SIDE = 61
MOST_MINIMA = 12
USUAL_START = (-0.6, 0.7)  # in reaches


@dataclass(frozen=True, eq=False)
class Survey:
    terrain: Terrain
    reach: float
    start: Array
    minima: Array  # those that were found in view, the lowest first
    steepest: float  # the curvature that a run from the start must reckon with
    usual_cost: float


@lru_cache(maxsize=16)
@quietly
def survey(text: str) -> Survey:
    terrain = Terrain(text)
    grids = {reach: _grid(reach, len(terrain.names)) for reach in REACHES}
    usable = {reach: _defined(terrain, grid) for reach, grid in grids.items()}
    reaches = [reach for reach in REACHES if len(usable[reach])]
    if not reaches:
        raise InputError(f"This cost is undefined wherever it was tried, out to ±{REACHES[-1]:g}.")
    searches = ((reach, _minima(terrain, grids[reach], reach)) for reach in reaches)
    nothing = reaches[0], usable[reaches[0]][:0]
    reach, minima = next((found for found in searches if len(found[1])), nothing)
    points = usable[reach]
    start = _start(terrain, points, reach)
    costs = terrain.cost(points)
    curvatures = abs(np.linalg.eigvalsh(terrain.hessian(points))).max(axis=1)
    steepest = max(
        np.median(curvatures[costs <= terrain.cost(start)]),
        abs(np.linalg.eigvalsh(terrain.hessian(np.vstack([start, minima])))).max(),
        abs(terrain.gradient(start)).max() / reach,  # or the first step would leave the view
    )
    return Survey(terrain, reach, start, minima, float(steepest), float(np.median(abs(costs))))


def _grid(reach: float, size: int) -> Array:
    side = np.linspace(-reach, reach, SIDE).round(12)
    return np.stack(np.meshgrid(*[side] * size), axis=-1)


def _defined(terrain: Terrain, grid: Array) -> Array:
    points = grid.reshape(-1, grid.shape[-1])
    sizes = np.maximum(abs(terrain.cost(points)), abs(terrain.gradient(points)).max(axis=1))
    return np.asarray(points[sizes < 1e100])


def _start(terrain: Terrain, points: Array, reach: float) -> Array:
    """The usual place; its mirror image, or a point near that, if it is undefined or level."""
    sloping = points[terrain.gradient(points).any(axis=1)]
    points = sloping if len(sloping) else points
    usual = reach * np.array(USUAL_START[: points.shape[1]])
    distances = np.minimum(abs(points - usual).sum(1), abs(abs(points) - abs(usual)).sum(1) + 1e-6)
    return np.asarray(points[distances.argmin()])


def _minima(terrain: Terrain, grid: Array, reach: float) -> Array:
    """Newton's method, from each point of the grid that no neighbour lies below."""
    costs = np.nan_to_num(terrain.cost(grid), nan=np.inf, posinf=np.inf)
    is_dip = np.isfinite(costs)
    for axis in range(costs.ndim):
        is_dip &= (costs <= np.roll(costs, 1, axis)) & (costs <= np.roll(costs, -1, axis))
    points = grid[is_dip][costs[is_dip].argsort(kind="stable")[: 4 * MOST_MINIMA]]
    for _ in range(60):
        moves = np.nan_to_num(terrain.way_down(points)).clip(-reach / 10, reach / 10)
        points = points + moves
        if (abs(moves) < 1e-14 * reach).all():
            break
    points = points.round(12) + 0.0
    is_in_view = (abs(points) < 0.95 * reach).all(axis=1) & np.isfinite(terrain.cost(points))
    points = points[is_in_view & terrain.is_at_rest(points)]
    points = points[np.unique(points.round(4) + 0.0, axis=0, return_index=True)[1]]
    points = points[[terrain.is_lowest_nearby(point) for point in points]]
    return np.asarray(points[terrain.cost(points).argsort(kind="stable")[:MOST_MINIMA]])
