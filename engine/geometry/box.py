"""A rectangle of a plane, and round numbers along its sides."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Flags

FINEST = 1e-12  # of the distance from 0: floats hold no finer detail
WIDEST = 1e305


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    @staticmethod
    def around(centre: ArrayLike, half: ArrayLike) -> "Box":
        sides: list[float] = []
        middles, reaches = np.asarray(centre).tolist(), np.asarray(half).tolist()
        for middle, reach in zip(middles, reaches, strict=True):
            middle = 0.0 if math.isnan(middle) else min(max(middle, -WIDEST), WIDEST)
            reach = min(max(1 / WIDEST, abs(middle) * FINEST, reach), WIDEST)
            sides += middle - reach, middle + reach
        return Box(*sides)

    @cached_property
    def low(self) -> Array:
        return np.array([self.left, self.bottom])

    @cached_property
    def high(self) -> Array:
        return np.array([self.right, self.top])

    @cached_property
    def centre(self) -> Array:
        return (self.low + self.high) / 2

    @cached_property
    def half(self) -> Array:
        return (self.high - self.low) / 2

    def drawable(self) -> "Box":
        """Far from 0, rounding may have closed the gap between two sides."""
        is_open = -math.inf < self.left < self.right < math.inf
        is_open &= -math.inf < self.bottom < self.top < math.inf
        with np.errstate(all="ignore"):
            return self if is_open else Box.around(self.centre, self.half)

    @property
    def outline(self) -> Array:
        """Its corners from the bottom left, anticlockwise, and back to the first."""
        across = self.left, self.right, self.right, self.left, self.left
        up = self.bottom, self.bottom, self.top, self.top, self.bottom
        return np.array([across, up]).T

    def contains(self, points: Array) -> Flags:
        return np.asarray(((points >= self.low) & (points <= self.high)).all(axis=-1))

    def grid(self, count: int) -> Array:
        """count × count points from corner to corner, indexed [row from the bottom, column]."""
        sides = np.linspace(self.low, self.high, count).T
        return np.stack(np.meshgrid(*sides), axis=-1)

    def shares(self, points: Array) -> Array:
        """How far across and up the grid each point lies, from 0 to 1."""
        return (points - self.low) * (0.5 / self.half)


def round_step(least: float, rungs: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The smallest of the rungs times a power of ten that is at least `least`."""
    mantissa, _, power = f"{least:.9e}".partition("e")
    return float(f"{min(n for n in rungs if n >= float(mantissa))}e{power}")


def multiples(low: float, high: float, step: float) -> list[float]:
    turns = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{turn * step:.15g}") for turn in turns]
