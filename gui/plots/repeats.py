"""Points that lie on top of each other are drawn as one heavier dot."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.arrays import Array, Indices
from gui.drawing.markers import Dots, Marker

LARGEST = 3.5  # times a single point's radius


def weighted_dots(points: Array, groups: Indices, markers: Sequence[Marker]) -> list[Dots]:
    """The heavy ones come first, so that they hide no light one."""
    dots = [
        Dots("points", places, _grown(marker, growth))
        for group, marker in enumerate(markers)
        for growth, places in _by_growth(points[groups == group].tobytes())
    ]
    return dots if len(dots) == len(markers) else sorted(dots, key=lambda d: -d.marker.radius)


@lru_cache(maxsize=64)
def _grown(marker: Marker, growth: float) -> Marker:
    return replace(marker, radius=marker.radius * growth)


@lru_cache(maxsize=16)
def _by_growth(coordinates: bytes) -> list[tuple[float, Array]]:
    """A dot's area is its count, unless the largest would then swamp its neighbours."""
    points = np.frombuffer(coordinates).reshape(-1, 2)
    places, counts = np.unique(points.view(complex), return_counts=True)
    if len(places) == len(points):
        return [(1.0, points)]
    power = min(0.5, np.log(LARGEST) / np.log(counts.max()))
    growths = np.ceil(counts**power * 5 - 1e-9) / 5  # few sizes, as each is drawn in one go
    distinct = places.view(float).reshape(-1, 2)
    return [(growth, distinct[growths == growth]) for growth in np.unique(growths).tolist()]
