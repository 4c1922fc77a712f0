"""The coordinates of a model: how x becomes features, and how parameters convert."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from typing import Literal, get_args

import numpy as np

from ..arrays import Array, Indices, quietly
from ..dataset import Dataset

Scaling = Literal["none", "centre", "standardise", "powers"]
SCALINGS: tuple[Scaling, ...] = get_args(Scaling)
STANDARDISING: tuple[Scaling, ...] = ("standardise", "powers")  # alike but for a polynomial
Term = tuple[int, ...]  # the columns that it is the product of


@dataclass(frozen=True)
class Basis:
    """Features are the `terms` of (x − shift) / scale. Parameters are (w₁, …, wₙ, b).

    Each power may then be shifted and scaled in its turn.
    """

    shift: tuple[float, ...]
    scale: tuple[float, ...]
    degree: int = 1
    intercept: bool = True
    power_shift: tuple[float, ...] = ()
    power_scale: tuple[float, ...] = ()

    @classmethod
    def of(
        cls, data: Dataset, scaling: Scaling, degree: int, intercept: bool, count: int = 0
    ) -> "Basis":
        """For the first `count` columns; by default, all but the target. It scales no power."""
        count = count or data.feature_count
        shift, scale = np.zeros(count), np.ones(count)
        # Centring would move the origin that b = 0 holds the line to.
        if scaling != "none" and intercept:
            shift = data.mean[:count]
        if scaling in STANDARDISING:
            spread = (data.deviation if intercept else data.root_mean_square)[:count]
            scale = np.where(spread > 0, spread, 1.0)
        return cls(tuple(shift.tolist()), tuple(scale.tolist()), degree, intercept)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return terms(len(self.shift), self.degree)

    @cached_property
    def weight_count(self) -> int:
        return len(self.terms)

    @cached_property
    def size(self) -> int:
        return self.weight_count + self.intercept

    @cached_property
    def raw(self) -> "Basis":
        """The same model in the data's own units."""
        count = len(self.shift)
        return Basis((0.0,) * count, (1.0,) * count, self.degree, self.intercept)

    @cached_property
    def is_raw(self) -> bool:
        return not any(self.shift) and set(self.scale) <= {1.0} and not self.scales_powers

    @property
    def scales_powers(self) -> bool:
        return bool(self.power_scale)

    @property
    def is_sound(self) -> bool:
        """Whether its numbers fit together, which a file cannot be trusted with."""
        return (
            len(self.shift) == len(self.scale)
            and len(self.power_shift) == len(self.power_scale) in (0, self.weight_count)
            and all(scale > 0 for scale in self.scale + self.power_scale)
        )

    @quietly
    def design(self, x: Array) -> Array:
        """The matrix A: a row of features for each row of `x`, then a 1 for the intercept."""
        count = len(self.shift)
        matrix = np.empty((len(x), self.size), order="F")
        np.subtract(x[:, :count], self.shift, out=matrix[:, :count])
        matrix[:, :count] /= self.scale
        matrix[:, self.weight_count :] = 1
        for place, term in enumerate(self.terms[count:], count):
            matrix[:, place] = matrix[:, self.terms.index(term[:-1])] * matrix[:, term[-1]]
        if self.scales_powers:
            matrix[:, : self.weight_count] -= self.power_shift
            matrix[:, : self.weight_count] /= self.power_scale
        return matrix

    @quietly
    def predict(self, theta: Array, x: Array) -> Array:
        return self.design(x) @ theta

    @quietly
    def change_to(self, other: "Basis") -> Array:
        """The matrix that turns parameters in this basis into the same model's in `other`."""
        offset = np.subtract(other.shift, self.shift) / self.scale
        matrix = substitution(offset, np.divide(other.scale, self.scale), self.degree)
        if self.scales_powers:
            scale = np.array(self.power_scale)
            matrix = matrix @ substitution(-np.array(self.power_shift) / scale, 1 / scale, 1)
        if other.scales_powers:
            shift, scale = np.array(other.power_shift), np.array(other.power_scale)
            matrix = substitution(shift, scale, 1) @ matrix
        return matrix[: other.size, : self.size]

    @quietly
    def convert(self, theta: Array, other: "Basis") -> Array:
        if other == self:
            return theta
        change = self.change_to(other).T
        converted = theta @ change
        rounding = 4 * np.finfo(float).eps * (abs(theta) @ abs(change))
        return np.where(abs(converted) < rounding, 0.0, converted)


@cache
def terms(count: int, degree: int) -> tuple[Term, ...]:
    """Every product of up to `degree` columns: x₁, x₂, x₁², x₁x₂, x₂², and so on.

    >>> terms(2, 2)
    ((0,), (1,), (0, 0), (0, 1), (1, 1))
    """
    columns, lengths = range(count), range(1, degree + 1)
    return tuple(term for n in lengths for term in combinations_with_replacement(columns, n))


def substitution(offset: Array, ratio: Array, degree: int) -> Array:
    """Parameters for u from parameters for z = offset + ratio·u. Leading axes broadcast."""
    count = offset.shape[-1]
    weights = len(terms(count, degree))
    matrix = np.zeros((*offset.shape[:-1], weights + 1, weights + 1))
    matrix[..., weights, weights] = 1
    rows, columns, ways, factors = _expansion(count, degree)
    numbers = np.concatenate([offset, ratio, np.ones_like(offset[..., :1])], axis=-1)
    matrix[..., rows, columns] = ways * numbers[..., factors].prod(axis=-1)
    return matrix


@cache
def _expansion(count: int, degree: int) -> tuple[Indices, ...]:
    """Multiplying out a term of z takes the offset or the ratio·u from each of its factors.

    For each outcome: the term of u, the term of z, the number of ways to it, and the places of
    its factors among the offsets, the ratios and a 1.
    """
    places = {term: place for place, term in enumerate((*terms(count, degree), ()))}
    outcomes = []
    for term in terms(count, degree):
        choices = (kept for n in range(len(term) + 1) for kept in combinations(term, n))
        for kept, ways in Counter(choices).items():
            offsets = (Counter(term) - Counter(kept)).elements()
            ones = [2 * count] * (degree - len(term))
            factors = [*offsets, *(count + column for column in kept), *ones]
            outcomes.append((places[kept], places[term], ways, factors))
    return tuple(map(np.array, zip(*outcomes, strict=True)))
