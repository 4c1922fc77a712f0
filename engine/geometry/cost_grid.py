"""A surface that is not a quadratic: its cost on a grid, coarse first, and contours from that."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, quietly
from ..progress import Progress, long_property
from ..training.objective import Sketch
from .box import Box, multiples, round_step
from .cost_surface import Contour, Surface, levels, usual_range

SIDES = (11, 31, 91, 181)
DIRECT_SIDE = 141  # where the cost needs no data
SLICE_VALUES = 60_000  # examples × points worked out in one go
MOST_VALUES = 400_000_000  # a finer grid than this allows is not worth its wait
SKETCH_VALUES = 30_000_000  # a tenth of a second
FIRST_SKETCH_SIDE = 21
EXACT_SIDE = 5  # of the grid of exact costs that a sketch is held to


@dataclass(frozen=True, eq=False)
class Grid:
    box: Box
    values: Array  # indexed [row from the bottom, column]; NaN where the cost is undefined

    @quietly
    def heights(self, points: Array) -> Array:
        last = np.array(self.values.shape[::-1]) - 1
        places = np.fmin(np.fmax((points - self.box.low) * (last / 2 / self.box.half), 0), last)
        cells = np.minimum(places.astype(np.int64), last - 1)
        i, j = cells[..., 0], cells[..., 1]
        x, y = places[..., 0] - i, places[..., 1] - j
        lower, upper = ((1 - x) * self.values[r, i] + x * self.values[r, i + 1] for r in (j, j + 1))
        return np.asarray((1 - y) * lower + y * upper)

    def contours(self, box: Box) -> list[Contour]:
        known = self.values[~np.isnan(self.values)]
        low, high = float(known.min(initial=np.inf)), float(known.max(initial=-np.inf))
        if not high - low > 1e-12 * abs(high):
            return []
        # Rolling ground reads best in even steps; a steep bowl needs more of them near its floor.
        if np.median(known) - low > 0.3 * (high - low):
            even = multiples(low, high, round_step((high - low) / 14))
            found = [(level, (level - low) / (high - low)) for level in even if level > low]
        else:
            found = levels(low, (high - low) / 400, high - low)
        traced = zip(found, self._outlines_below([level for level, _ in found]), strict=True)
        return [Contour(*level, outlines) for level, outlines in traced if outlines]

    @quietly
    def smoothed(self) -> "Grid":
        """With values filled in, until its contours show no corners."""
        values = self.values
        while len(values) < DIRECT_SIDE:
            values = _with_midpoints(_with_midpoints(values.T).T)
        return Grid(self.box, values)

    def undefined(self) -> list[Array]:
        """Closed outlines of the ground where the cost has no value."""
        is_known = ~np.isnan(self.values)
        if is_known.all():
            return []
        return Grid(self.box, is_known.astype(float))._outlines_below([0.99])[0]

    def _outlines_below(self, heights: list[float]) -> list[list[Array]]:
        import contourpy

        x, y = np.linspace(self.box.low, self.box.high, len(self.values)).T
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
        self.grid: Grid | None = None
        self._is_final = not surface.needs_data
        self._finished = 0  # of the plan's grids
        self._done: list[Array] = []
        if self._is_final:
            self.grid = self._grid_of(surface.heights(self._points(DIRECT_SIDE)), DIRECT_SIDE)

    @property
    def wants_work(self) -> bool:
        """A heavy model's minimum comes first, as the slice will move there."""
        model = self.surface.model
        return not self._is_final and (model.is_solved or not model.is_heavy)

    @long_property
    def _plan(self) -> _Plan:
        surface, box, model = self.surface, self.box, self.surface.model
        if sketch := model.sketch(surface.lift(box.centre), surface.axes, box.half):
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
        surface, box, model = self.surface, self.box, self.surface.model
        along = np.cos(np.pi * (np.arange(EXACT_SIDE) + 0.5) / EXACT_SIDE)  # Chebyshev's points
        offsets = np.stack(np.meshgrid(along, along, indexing="ij"), axis=-1).reshape(-1, 2)
        exact = [model.error_cost(at) for at in surface.lift(box.centre + offsets * box.half)]
        errors = np.reshape(exact - sketch.costs(offsets), (EXACT_SIDE, EXACT_SIDE))
        to_powers = np.linalg.inv(np.vander(along))
        polynomial = to_powers @ errors @ to_powers.T

        @quietly
        def heights(points: Array) -> Array:
            offsets = (points - box.centre) / box.half
            across, up = (np.vander(each, EXACT_SIDE) for each in offsets.T)
            costs = sketch.costs(offsets) + (across @ polynomial * up).sum(axis=1)
            return np.asarray(costs + model.penalty.cost(surface.lift(points)))

        return heights

    def first_grid(self, progress: Progress) -> Grid:
        """On any thread: it leaves this job's own work alone."""
        side, rows = self._plan.sides[0], list[Array]()
        for points in self.box.grid(side):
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
            self.grid, self._is_final = grid.smoothed() if is_last else grid, is_last

    def _points(self, side: int) -> Array:
        return self.box.grid(side).reshape(-1, 2)

    def _grid_of(self, heights: Array, side: int) -> Grid:
        return Grid(self.box, heights.clip(*usual_range(heights)).reshape(side, side))


def _with_midpoints(values: Array) -> Array:
    """A row between each two, on the cubic through the four nearest."""
    before, after = (3 * (ends[0] - ends[1]) + ends[2] for ends in (values, values[::-1]))
    wider = np.vstack([before, values, after])
    finer = np.repeat(values, 2, axis=0)[:-1]
    finer[1::2] = (9 * (wider[1:-2] + wider[2:-1]) - wider[:-3] - wider[3:]) / 16
    return finer
