"""The penalty on large weights: J = mean loss + (λ / 2m) Σ w². Biases carry none."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Flags, quietly
from .setup import Settings

MAX_PENALTY = 1e6
OUT_OF_RANGE = f"The penalty λ must be from 0 to {MAX_PENALTY:,.0f}."


@dataclass(frozen=True)
class PenaltySettings(Settings):
    penalty: float = 0.0  # λ
    shows_penalty: bool = False  # even at λ = 0, so that nothing jumps as λ leaves 0

    @property
    def shrinkage(self) -> float:
        return self.penalty

    @property
    def has_penalty(self) -> bool:
        return self.shows_penalty or self.penalty > 0

    def without_penalty(self) -> Settings:
        return replace(self, penalty=0.0, shows_penalty=False)

    def objection(self, data: object) -> str | None:
        return None if 0 <= self.penalty <= MAX_PENALTY else OUT_OF_RANGE


class Penalty:
    """It is false where λ is 0.

    >>> penalty = Penalty(2.0, m=4, is_weight=np.array([True, False]))
    >>> float(penalty.cost(np.array([3.0, 7.0]))), penalty.gradient(np.array([3.0, 7.0]))
    (2.25, array([1.5, 0. ]))
    """

    def __init__(self, strength: float, m: int, is_weight: Flags) -> None:
        self.strength, self.is_weight = strength, is_weight
        self.rate = strength / m if m else 0.0  # λ / m, which is also the curvature that it adds
        self._rates = self.rate * is_weight

    def __bool__(self) -> bool:
        return self.rate > 0

    @quietly
    def squares(self, thetas: Array) -> Array:
        """Σ w²"""
        return np.asarray(np.square(thetas[..., self.is_weight]).sum(axis=-1))

    @quietly
    def cost(self, thetas: Array) -> Array:
        return self.rate / 2 * self.squares(thetas) if self else np.zeros(thetas.shape[:-1])

    def gradient(self, theta: Array) -> Array:
        return np.asarray(self._rates * theta)
