"""All that squared error needs to know of the data, as one small triangular matrix."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Array
from ..dataset import Block, Dataset
from .features import Basis, Scaling, substitution

RANK_TOLERANCE = 1e-11

_block_triangles: WeakKeyDictionary[Block, dict[int, Array]] = WeakKeyDictionary()
_factors: WeakKeyDictionary[Dataset, dict[tuple[int, bool], "Factor"]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Factor:
    """J(c) = ½ ‖matrix · (c − best)‖² + least_cost, for parameters c in a standardised basis."""

    basis: Basis
    matrix: Array  # one row for each direction in which the cost changes
    best: Array
    least_cost: float
    flat_directions: Array  # columns along which it does not


def factor_of(data: Dataset, degree: int, intercept: bool) -> Factor:
    known = _factors.setdefault(data, {})
    if (degree, intercept) not in known:
        known[degree, intercept] = _solve(data, Basis.of(data, "standardise", degree, intercept))
    return known[degree, intercept]


def basis_of(data: Dataset, scaling: Scaling, degree: int, intercept: bool) -> Basis:
    """The factor holds the mean and the spread of each power, so the rows are not read again."""
    if scaling != "powers" or degree == 1 or not len(data):
        return Basis.of(data, scaling, degree, intercept)
    factor = factor_of(data, degree, intercept)
    powers = factor.matrix[:, : factor.basis.weight_count]
    ones = factor.matrix[:, -1] if intercept else np.zeros(len(powers))
    mean = ones @ powers
    spread = np.linalg.norm(powers - np.outer(ones, mean), axis=0)
    # Where a hand calculation gives 0, rounding leaves a trace.
    trace = RANK_TOLERANCE * np.linalg.norm(powers, axis=0)
    mean, spread = np.where(abs(mean) > trace, mean, 0.0), np.where(spread > trace, spread, 1.0)
    count = data.feature_count
    mean[:count], spread[:count] = 0, 1  # x itself is standardised already
    return replace(
        factor.basis, power_shift=tuple(mean.tolist()), power_scale=tuple(spread.tolist())
    )


def _solve(data: Dataset, basis: Basis) -> Factor:
    size = basis.size
    if not len(data):
        return Factor(basis, np.zeros((0, size)), np.zeros(size), 0.0, np.eye(size))
    y_origin = data.mean[-1] if basis.intercept else 0.0
    triangle = _merged_triangle(data, basis, y_origin) / np.sqrt(len(data))
    matrix, target = triangle[:size, :size], triangle[:size, size]

    lengths = np.linalg.norm(matrix, axis=0)
    lengths[lengths == 0] = 1
    left, singular, right = np.linalg.svd(matrix / lengths)
    rank = int(np.sum(singular > RANK_TOLERANCE * singular[0]))
    reachable, unreachable = np.split(left.T @ target, [rank])
    if rank == size:
        best = np.linalg.solve(matrix, target)
    else:
        best = right[:rank].T @ (reachable / singular[:rank]) / lengths
        matrix = left[:, :rank].T @ matrix
    rounding = 4 * np.finfo(float).eps * np.linalg.norm(triangle[:, size])
    best[abs(best) * lengths < rounding] = 0
    best[-1] += y_origin
    least_cost = float(triangle[size, size] ** 2 + unreachable @ unreachable) / 2
    return Factor(basis, matrix, best, least_cost, (right[rank:] / lengths).T)


def _merged_triangle(data: Dataset, basis: Basis, y_origin: float) -> Array:
    """R of the QR factors of [A, y − y_origin], from each block's R in its own coordinates."""
    triangles = np.array([_block_triangle(block, basis.degree) for block in data.blocks])
    means, deviations = data.per_block("mean"), np.sqrt(data.per_block("variance"))
    offset, ratio = (means[:, :-1] - basis.shift) / basis.scale, deviations[:, :-1] / basis.scale
    features = triangles[..., :-1] @ substitution(offset, ratio, basis.degree)[..., : basis.size]
    target = triangles[..., -1:] + triangles[..., -2:-1] * (means[:, -1] - y_origin)[:, None, None]
    return _triangle(np.concatenate([features, target], axis=-1).reshape(-1, basis.size + 1))


def _block_triangle(block: Block, degree: int) -> Array:
    known = _block_triangles.setdefault(block, {})
    if degree not in known:
        spread = np.sqrt(block.variance[:-1])
        basis = Basis(tuple(block.mean[:-1]), tuple(np.where(spread > 0, spread, 1.0)), degree)
        columns = [basis.design(block.rows).T, block.rows[:, -1] - block.mean[-1]]
        known[degree] = _triangle(np.vstack(columns).T)
    return known[degree]


def _triangle(matrix: Array) -> Array:
    """R of the QR factors, square even where there are fewer rows than columns."""
    square = np.zeros((matrix.shape[1],) * 2)
    square[: len(matrix)] = np.linalg.qr(matrix, mode="r")
    return square
