"""Where to sample a cost whose valley may be narrower than the cells of an even grid."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array, quietly
from ..training.objective import Bend
from .box import Box

BEND_SCORES = 6  # a loss is as good as straight beyond this score
NARROWEST = 0.003  # of a half side: it resolves the lowest contour of any convex cost
WIDEST = 100
SQUARE = Box(-1, 1, -1, 1)


@dataclass(frozen=True, eq=False)
class Valley:
    """A grid that covers a box, runs along the valley, and is finest where the cost bends.

    Its own coordinates, and the offsets within the box, both go from −1 to 1.
    """

    box: Box
    slant: Array  # the matrix from its own coordinates to offsets
    middle: Array  # of the bend, in its own coordinates
    widths: Array

    @classmethod
    @quietly
    def of(cls, box: Box, bend: Bend) -> "Valley":
        slopes = bend.slopes * box.half
        steep = int(np.square(slopes).sum(axis=0).argmax())
        across, along = slopes[:, steep], slopes[:, 1 - steep]
        lean = float(np.nan_to_num(across @ along / (across @ across)).clip(-1, 1))
        slant = np.eye(2)
        slant[steep, steep], slant[steep, 1 - steep] = 1 + abs(lean), -lean
        slopes = slopes @ slant  # now at right angles, so each has a middle of its own
        squares = np.square(slopes).sum(axis=0)
        middle = np.nan_to_num(-bend.scores @ slopes / squares)
        in_view = middle.clip(-1, 1)
        widths = np.hypot(BEND_SCORES / np.sqrt(squares), middle - in_view)
        return cls(box, slant, in_view, np.nan_to_num(widths).clip(NARROWEST, WIDEST))

    def from_own(self, own: Array) -> Array:
        return np.asarray(self.box.centre + own @ self.slant.T * self.box.half)

    def to_own(self, points: Array) -> Array:
        return np.asarray((points - self.box.centre) / self.box.half @ np.linalg.inv(self.slant).T)

    def grid(self, count: int) -> Array:
        """As `Box.grid`."""
        return self.from_own(self.middle + self.widths * np.sinh(self._evened.grid(count)))

    def shares(self, points: Array) -> Array:
        """As `Box.shares`."""
        return self._evened.shares(self._even(self.to_own(points)))

    def _even(self, own: Array) -> Array:
        """To coordinates in which the grid is evenly spaced."""
        return np.asarray(np.arcsinh((own - self.middle) / self.widths))

    @cached_property
    def _evened(self) -> Box:
        low, high = self._even(SQUARE.low), self._even(SQUARE.high)
        return Box.around((low + high) / 2, (high - low) / 2)
