"""A surface that is not a quadratic: its cost on a grid, coarse first, and contours from that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, quietly
from ..progress import Progress, long_property
from ..training.objective import Sketch
from .box import Box, multiples, round_step
from .cost_surface import Contour, Surface, levels, usual_range
from .valley import SQUARE, Valley

SIDES = (11, 31, 91, 181)
DIRECT_SIDE = 141  # where the cost needs no data
SLICE_VALUES = 60_000  # examples × points worked out in one go
MOST_VALUES = 400_000_000  # a finer grid than this allows is not worth its wait
SKETCH_VALUES = 30_000_000  # a tenth of a second
FIRST_SKETCH_SIDE = 21
LOWEST = 1 / 400  # the lowest contour's share of the costs in view
# A sketch is held to two grids of exact costs: one all over it, and one near the floor.
EXACT_SIDE, NEAR_SIDE = 4, 3
NEAR = 0.07  # of a half side


@dataclass(frozen=True, eq=False)
class Grid:
    box: Box
    values: Array  # indexed [row from the bottom, column]; NaN where the cost is undefined
    valley: Valley | None = None  # without one, the values are evenly spaced over the box

    @property
    def _mesh(self) -> Box | Valley:
        return self.valley or self.box

    @quietly
    def heights(self, points: Array) -> Array:
        last = np.array(self.values.shape[::-1]) - 1
        places = np.fmin(np.fmax(self._mesh.shares(points) * last, 0), last)
        cells = np.minimum(places.astype(np.int64), last - 1)
        i, j = cells[..., 0], cells[..., 1]
        x, y = places[..., 0] - i, places[..., 1] - j
        lower, upper = ((1 - x) * self.values[r, i] + x * self.values[r, i + 1] for r in (j, j + 1))
        return np.asarray((1 - y) * lower + y * upper)

    def contours(self, box: Box) -> list[Contour]:
        known = self.costs_in_box
        low, high = float(known.min(initial=np.inf)), float(known.max(initial=-np.inf))
        if not high - low > 1e-12 * abs(high):
            return []
        # Rolling ground reads best in even steps; a steep bowl needs more of them near its floor.
        if np.median(known) - low > 0.3 * (high - low):
            even = multiples(low, high, round_step((high - low) / 14))
            found = [(level, (level - low) / (high - low)) for level in even if level > low]
        else:
            found = levels(low, LOWEST * (high - low), high - low)
        traced = zip(found, self._outlines_below([level for level, _ in found]), strict=True)
        return [Contour(*level, outlines) for level, outlines in traced if outlines]

    @long_property
    def costs_in_box(self) -> Array:
        """An even sample of them, with the lowest."""
        costs = self.values
        if self.valley:
            lowest = costs[self.box.contains(self._points)].min(initial=costs.max())
            costs = np.append(self.heights(self.box.grid(SIDES[1])), lowest)
        return costs[~np.isnan(costs)]

    @long_property
    def _points(self) -> Array:
        return self._mesh.grid(len(self.values))

    @quietly
    def smoothed(self) -> "Grid":
        """With values filled in, until its contours show no corners."""
        values = self.values
        while len(values) < DIRECT_SIDE:
            values = _with_midpoints(_with_midpoints(values.T).T)
        return replace(self, values=values)

    def undefined(self) -> list[Array]:
        """Closed outlines of the ground where the cost has no value."""
        is_known = ~np.isnan(self.values)
        if is_known.all():
            return []
        return replace(self, values=is_known.astype(float))._outlines_below([0.99])[0]

    def _outlines_below(self, heights: list[float]) -> list[list[Array]]:
        import contourpy

        x, y = np.moveaxis(self._points, -1, 0)
        tracer = contourpy.contour_generator(x, y, self.values, fill_type="ChunkCombinedOffset")
        outlines: list[list[Array]] = []
        for height in heights:
            (points,), (offsets,) = tracer.filled(-np.inf, height)  # type: ignore[misc]
            outlines.append(
                [] if points is None or offsets is None else np.split(points, offsets[1:-1])
            )
        return outlines


class _Plan(NamedTuple):
    heights: Callable[[Array], Array]
    sides: tuple[int, ...]  # of its grids
    at_once: int  # points


class Sampling:
    """A job that can be dropped at any time; `grid` is the finest that it has finished."""

    is_overtaken = False

    def __init__(self, surface: Surface, box: Box) -> None:
        # A little wider than the view, which hides the contours' edges along the border.
        self.surface, self.box = surface, Box.around(box.centre, 1.03 * box.half)
        self._focus = surface.focus.clip(self.box.low, self.box.high)
        self.grid: Grid | None = None
        self._is_final = not surface.needs_data
        self._finished = 0  # of the plan's grids
        self._done: list[Array] = []
        self._meshes: dict[int, Array] = {}
        if self._is_final:
            self.grid = self._grid_of(surface.heights(self._points(DIRECT_SIDE)), DIRECT_SIDE)

    @property
    def wants_work(self) -> bool:
        """A heavy model's minimum comes first, as the slice will move there."""
        model = self.surface.model
        return not self._is_final and (model.is_solved or not model.is_heavy)

    @long_property
    def _valley(self) -> Valley | None:
        bend = self.surface.model.bend(self.surface.lift(self.box.centre), self.surface.axes)
        return bend and Valley.of(self.box, bend)

    @long_property
    def _plan(self) -> _Plan:
        surface, box, model = self.surface, self.box, self.surface.model
        if sketch := model.sketch(surface.lift(self._focus), surface.axes, box.half):
            side = int(np.clip(np.sqrt(SKETCH_VALUES / sketch.effort), SIDES[1], SIDES[-1]))
            # It takes turns with the run, so where steps are long, its own turns are too.
            count = max(SLICE_VALUES, 4 * len(model.data)) // sketch.effort
            return _Plan(self._trued(sketch), (FIRST_SKETCH_SIDE, side), max(1, count))
        effort = max(1, len(model.data) * model.row_effort)
        affordable = (side for side in SIDES[1:] if side**2 * effort <= MOST_VALUES)
        return _Plan(surface.heights, (SIDES[0], *affordable), max(1, SLICE_VALUES // effort))

    @quietly
    def _trued(self, sketch: Sketch) -> Callable[[Array], Array]:
        """A sketch's error changes slowly, so a few exact costs are enough to take it out."""
        surface, model, valley = self.surface, self.surface.model, self._valley
        assert valley
        spread = SQUARE.grid(EXACT_SIDE).reshape(-1, 2)
        near = valley.to_own(self._focus) + NEAR * SQUARE.grid(NEAR_SIDE).reshape(-1, 2)
        held = valley.from_own(np.vstack([0.9 * spread, near]))
        exact = np.array([model.error_cost(at) for at in surface.lift(held)])

        def terms(points: Array) -> Array:
            across, up = (np.vander(each, EXACT_SIDE) for each in valley.to_own(points).T)
            return np.hstack([across * power[:, None] for power in up.T])

        # Contours crowd near the floor, so an error there counts for more.
        rises = exact + model.penalty.cost(surface.lift(held))
        weights = 1 / (LOWEST + np.nan_to_num((rises - rises.min()) / np.ptp(rises)))
        errors = exact - sketch.costs(held)
        polynomial = np.linalg.lstsq(terms(held) * weights[:, None], errors * weights)[0]

        @quietly
        def heights(points: Array) -> Array:
            costs = sketch.costs(points) + terms(points) @ polynomial
            return np.asarray(costs + model.penalty.cost(surface.lift(points)))

        return heights

    def first_grid(self, progress: Progress) -> Grid:
        """On any thread: it leaves this job's own work alone."""
        side, rows = max(self._plan.sides[:2]), list[Array]()
        for points in np.split(self._points(side), side):
            progress(len(rows) / side)
            rows.append(self._plan.heights(points))
        return self._grid_of(np.concatenate(rows), side).smoothed()

    def work(self) -> None:
        heights, sides, count = self._plan
        side, done = sides[self._finished], sum(map(len, self._done))
        self._done.append(heights(self._points(side)[done : done + count]))
        if done + count >= side**2:
            grid, self._done = self._grid_of(np.concatenate(self._done), side), []
            self._finished += 1
            is_last = self._finished == len(sides)
            if is_last:
                grid = grid.smoothed()
            _ = grid.costs_in_box  # here, so that no frame waits for them
            self.grid, self._is_final = grid, is_last

    def _points(self, side: int) -> Array:
        if side not in self._meshes:
            self._meshes[side] = (self._valley or self.box).grid(side).reshape(-1, 2)
        return self._meshes[side]

    def _grid_of(self, heights: Array, side: int) -> Grid:
        return Grid(self.box, heights.clip(*usual_range(heights)).reshape(side, side), self._valley)


def _with_midpoints(values: Array) -> Array:
    """A row between each two, on the cubic through the four nearest."""
    before, after = (3 * (ends[0] - ends[1]) + ends[2] for ends in (values, values[::-1]))
    wider = np.vstack([before, values, after])
    finer = np.repeat(values, 2, axis=0)[:-1]
    finer[1::2] = (9 * (wider[1:-2] + wider[2:-1]) - wider[:-3] - wider[3:]) / 16
    return finer
