"""Many points, sorted into tiles of the plane. A tile far from any border is assigned as one."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...arrays import Array, Flags, quietly
from ...data.latest import Latest
from ...dataset import BLOCK_ROWS, Dataset
from ...progress import paced, pause

SIDE = 96  # tiles


class Tiles:
    """Only those that hold points. Arrays have a row for each tile, or for each point."""

    def __init__(self, data: Dataset) -> None:
        places = _places(data)
        sizes = np.bincount(places)
        self.sizes = sizes[sizes > 0]
        self._starts = np.cumsum(self.sizes) - self.sizes
        order = np.argsort(places, kind="stable")
        self._columns = np.empty((2, len(data)))
        summaries = []
        for j, column in enumerate(self._columns):
            pause()
            np.concatenate([b.rows[:, j] for b in data.blocks]).take(order, out=column, mode="clip")
            summaries.append(self._summary(column))
        low, high, self.means, self.variances = np.transpose(summaries, (1, 2, 0))
        sides = zip(low.T, high.T, strict=True)
        self.corners: list[Array] = [np.array(ends).T for ends in product(*sides)]

    def _summary(self, column: Array) -> tuple[Array, ...]:
        low, high = (end.reduceat(column, self._starts) for end in (np.minimum, np.maximum))
        mean = (np.add.reduceat(column, self._starts) / self.sizes).clip(low, high)
        gaps = np.repeat(mean, self.sizes)
        gaps -= column
        squares = np.add.reduceat(np.square(gaps, out=gaps), self._starts)
        return low, high, mean, squares / self.sizes

    def points_in(self, chosen: Flags) -> list[Array]:
        """In blocks."""
        sizes = self.sizes[chosen]
        jumps = self._starts[chosen] - (np.cumsum(sizes) - sizes)
        points = self._columns.take(np.repeat(jumps, sizes) + np.arange(sizes.sum()), axis=1).T
        return [points[at : at + BLOCK_ROWS] for at in range(0, len(points), BLOCK_ROWS)]


_latest = Latest[Tiles]()


def tiles_of(data: Dataset) -> Tiles:
    return _latest.get(data, lambda: Tiles(data))


@quietly
def _places(data: Dataset) -> NDArray[np.uint16]:
    """Each point's tile. The outer tiles take in whatever lies far out."""
    low, high = np.sort(data.sample(2000)[:, :2], axis=0)[[2, -3]]
    width = np.where(high - low > 1e-300, high - low, 1) / SIDE
    spots = (((b.rows[:, :2] - low) / width).clip(0, SIDE - 1) for b in paced(data.blocks))
    cells = (each.astype(np.uint16) for each in spots)
    return np.concatenate([each[:, 0] * SIDE + each[:, 1] for each in cells])
