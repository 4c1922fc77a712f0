"""Examples that are drawn afresh from a seed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..dataset import SPARE_LABELS, Dataset, Variable


def noisy_cloud(seed: int) -> Dataset:
    """Made-up points around y = 0.8x + 1.5."""
    random, count = np.random.default_rng(seed), 50
    x = random.uniform(0.1, 4, count)
    return Dataset.of(np.column_stack([x, 0.8 * x + 1.5 + random.normal(0, 0.5, count)]).round(2))


def ring(seed: int) -> Dataset:
    random, y = np.random.default_rng(seed), np.arange(120) % 2
    radii = np.where(y, random.uniform(1.4, 2.2, len(y)), np.sqrt(random.uniform(0, 1.2, len(y))))
    return _two_classes(_polar(radii, random.uniform(0, 2 * np.pi, len(y))), y, "Blob", "Ring")


def xor(seed: int) -> Dataset:
    signs = np.tile([(1, 1), (1, -1), (-1, -1), (-1, 1)], (30, 1))
    x = signs * np.random.default_rng(seed).uniform(0.2, 2, signs.shape)
    return _two_classes(x, signs[:, 0] != signs[:, 1], "Same", "Mixed")


def moons(seed: int) -> Dataset:
    random, y = np.random.default_rng(seed), np.arange(120) % 2
    arcs = _polar(np.ones(len(y)), random.uniform(0, np.pi, len(y)))
    x = np.where(y[:, None], (1, 0.5) - arcs, arcs) + random.normal(0, 0.13, arcs.shape)
    return _two_classes(x, y, "Upper", "Lower")


def spirals(seed: int) -> Dataset:
    """Two arms of 250 points, half a turn apart, each going from radius 0 to 5 in 1.75 turns."""
    y = np.arange(500) % 2
    along = (np.arange(500) // 2 + np.random.default_rng(seed).uniform(size=500)) / 250
    return _two_classes(_polar(5 * along, 3.5 * np.pi * along + np.pi * y), y, "A", "B")


def _polar(radii: Array, angles: Array) -> Array:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _two_classes(x: Array, y: ArrayLike, *names: str) -> Dataset:
    labels = Variable("class", labels=(*names, *SPARE_LABELS[2:]))
    return Dataset.of(np.column_stack([x.round(3), y]), [Variable("x₁"), Variable("x₂"), labels])


# By the key of their example.
SAMPLERS: dict[str, Callable[[int], Dataset]] = {
    "cloud": noisy_cloud,
    "ring": ring,
    "xor": xor,
    "moons": moons,
    "spirals": spirals,
}
