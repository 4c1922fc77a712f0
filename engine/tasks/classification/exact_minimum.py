"""The exact minimum of a classifier's cost, to hold gradient descent against."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations_with_replacement
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

import numpy as np

from ...arrays import Array, quietly
from ...data.features import Basis
from ...data.qr_summary import RANK_TOLERANCE, Factor, factor_of
from ...dataset import Block, Dataset, Variable
from ...progress import paced
from ...training.penalty import Penalty
from ...training.setup import Setup
from . import logistic_regression as book

MOST_STEPS = 100
MANY = 100_000  # examples
STRIDE = 31  # a prime, so as not to fall in step with the order of the rows

Piece = tuple[Array, Array]  # some examples' features and targets, with a column an example
FAR = 1000  # times a feature's usual distance from its median
TOO_FAR = 1e11  # beside such a value, floats keep only a few digits of the others


class Best(NamedTuple):
    weights: Array  # a row for each target
    cost: float


class Separation(Enum):
    """Why a cost falls for ever."""

    COMPLETE = auto()  # some weights get every example right
    PARTIAL = auto()  # some examples can be set apart, while the rest overlap


class _Step(NamedTuple):
    start: Best
    change: Array  # to take off the weights
    gain: float  # what that promises to take off the cost, twice over
    probability_change: float  # the most that the step before it changed a probability


@dataclass(frozen=True)
class Newton:
    """Newton's method on the cost."""

    pieces: list[Piece]
    count: int  # of the examples
    shrink: Array | None = None  # the penalty's Hessian, for the weights of one sum

    @quietly
    def minimum(self) -> Best | Separation:
        """Or why there is none. The features must be of about the same size."""
        flat_steps, count = 0, self.count
        for (weights, cost), change, gain, probability_change in self._steps():
            if cost * count < 0.99 * np.log(2):  # one wrong example would cost more: all are right
                return Separation.COMPLETE
            length = abs(change).max()
            # Each step doubles the digits, so the next would be lost in rounding.
            if length < 1e-8 + 1e-11 * abs(weights).max() or (gain < 1e-24 and length < 1e-6):
                return Best(weights - change, cost)
            # At a true minimum the steps collapse. Down an endless slope they keep their length.
            is_flat = gain < 1e-11 and length > 1e-3 and probability_change < 1e-9
            flat_steps = flat_steps + 1 if is_flat else 0
            if flat_steps == 3:
                return Separation.PARTIAL
        return Separation.PARTIAL

    @quietly
    def lowest(self) -> Best:
        """For a cost that is known to have a minimum."""
        reach = np.max([abs(x).max(axis=1) for x, _ in self.pieces], axis=0)
        for step in self._steps():
            if (abs(step.change) * reach < 1e-9 * (1 + abs(step.start.weights) * reach)).all():
                break
        return step.start

    def _steps(self) -> Iterator[_Step]:
        (size, sums), count = map(len, self.pieces[0]), self.count
        free = max(1, sums - 1)  # softmax does not notice what is added to all sums alike
        if self.shrink is not None:
            free = sums
        (weights, cost), chances = self._start(), [y for _, y in self.pieces]
        for _ in range(MOST_STEPS):
            gradient, hessian, shift = np.zeros(free * size), np.zeros((free * size,) * 2), 0.0
            for place, (x, y) in enumerate(paced(self.pieces)):
                p = 1 - (1 - book.outputs(weights @ x))  # so that it saturates at 0 as at 1
                gradient += book.gradient(p[:free], y[:free], x, count)
                hessian += _hessian(x, p[:free]) / count
                shift, chances[place] = max(shift, abs(p - chances[place]).max()), p
            if self.shrink is not None:
                gradient += (weights @ self.shrink).ravel()
                hessian += np.kron(np.eye(sums), self.shrink)
                if sums > 1:  # nothing pulls all sums alike, so any curvature will do there
                    hessian += np.kron(np.ones((sums, sums)), np.eye(size))
            change = np.zeros_like(weights)
            change[:free] = _solved(hessian, gradient).reshape(free, size)
            yield _Step(Best(weights, cost), change, float(gradient @ change[:free].ravel()), shift)
            for share in 0.5 ** np.arange(60):
                lower = self._cost(weights - share * change)
                if lower <= cost * (1 + 1e-14):
                    break
            else:
                return
            weights, cost = weights - share * change, lower

    def _start(self) -> Best:
        """The minimum for a sample of many examples is within a few steps of that for all."""
        size, sums = map(len, self.pieces[0])
        if self.count > MANY:
            few = [(x[:, ::STRIDE], y[:, ::STRIDE]) for x, y in self.pieces]
            runs = (zip(*few[at : at + STRIDE], strict=True) for at in range(0, len(few), STRIDE))
            pieces = [(np.hstack(x), np.hstack(y)) for x, y in runs]
            sample = Newton(pieces, sum(x.shape[1] for x, _ in few), self.shrink)
            best = sample.minimum() if self.shrink is None else sample.lowest()
            # A sample may miss an outlier, and then be worse than no start at all.
            if isinstance(best, Best) and (cost := self._cost(best.weights)) < 1.1 * best.cost:
                return Best(best.weights, cost)
        zeros = np.zeros((sums, size))
        return Best(zeros, self._cost(zeros))

    def _cost(self, weights: Array) -> float:
        cost = float(sum(book.cost(weights @ x, y, self.count) for x, y in paced(self.pieces)))
        if self.shrink is not None:
            cost += float(np.sum(weights @ self.shrink * weights)) / 2
        return cost


def _hessian(x: Array, p: Array) -> Array:
    size, sums = len(x), len(p)
    blocks = np.zeros((sums, size, sums, size))
    for i, j in combinations_with_replacement(range(sums), 2):
        blocks[i, :, j] = blocks[j, :, i] = (x * (p[i] * ((i == j) - p[j]))) @ x.T
    return blocks.reshape(sums * size, -1)


def _solved(hessian: Array, gradient: Array) -> Array:
    scale = np.sqrt(np.diag(hessian))
    scale[scale == 0] = 1
    balanced = hessian / scale / scale[:, None]
    return np.asarray(np.linalg.lstsq(balanced, gradient / scale, rcond=1e-16)[0] / scale)


class Problem(Protocol):
    """What is needed of a classifier."""

    experiment: Setup
    data: Dataset
    factor: Factor
    basis: Basis
    root: Array
    sums: int
    can_learn: bool
    part: int | None  # which, where a cost falls into parts that are solved apart

    @property
    def penalty(self) -> Penalty: ...

    def targets(self, rows: Array) -> Array: ...


_known: WeakKeyDictionary[Dataset, dict[object, Best | Separation | None]] = WeakKeyDictionary()


def _key(model: Problem) -> object:
    """With a penalty, the scaling changes the answer."""
    return model.experiment.settings, model.part, model.basis if model.penalty else None


def is_known(model: Problem) -> bool:
    return _key(model) in _known.get(model.data, ())


def solution(model: Problem) -> Best | Separation | None:
    """In standardised coordinates, which all runs on the data share; with a penalty, in its own."""
    if not is_known(model):
        best = _solve(model) if model.can_learn else None
        _known.setdefault(model.data, {})[_key(model)] = best
    return _known[model.data][_key(model)]


def drowned_feature(model: Problem) -> Variable | None:
    """One whose outlier keeps the minimum from being found, if it has one."""
    reaches = _bulk(model.data, model.factor.basis)[1]
    return model.data.variables[reaches.argmax()] if reaches.max() > TOO_FAR else None


def _solve(model: Problem) -> Best | Separation | None:
    data, factor = model.data, model.factor
    if model.penalty:
        return _penalised_minimum(model)
    if not len(factor.matrix):  # no weight changes anything
        return Best(np.zeros((model.sums, factor.basis.size)), float(np.log(max(2, model.sums))))
    bulk, reaches = _bulk(data, factor.basis)
    if reaches.max() < FAR:
        return _whitened_minimum(model, data, factor)
    if reaches.max() > TOO_FAR:
        return None
    # Beside far outliers, rounding would hide whether the cost falls for ever.
    tame = _tamed(data, bulk)
    found = _whitened_minimum(model, tame, factor_of(tame, 1, intercept=False))
    if isinstance(found, Separation):
        return found
    columns = _independent_columns(factor)  # unmixed, an outlier swamps only its own feature
    best = _newton(model, data, bulk, columns).lowest()
    return Best(bulk.convert(best.weights @ columns, factor.basis), best.cost)


def _penalised_minimum(model: Problem) -> Best:
    """There always is one, however well the classes separate."""
    whitening = np.linalg.inv(np.linalg.qr(model.root, mode="r")).T.astype(float)
    weights = whitening[:, : model.basis.weight_count]
    newton = _newton(model, model.data, model.basis, whitening)
    best = replace(newton, shrink=model.penalty.rate * weights @ weights.T).lowest()
    return Best(best.weights @ whitening, best.cost)


def _whitened_minimum(model: Problem, data: Dataset, factor: Factor) -> Best | Separation:
    """In coordinates where the features are uncorrelated, Newton's matrix is well behaved."""
    whitening = np.linalg.pinv(factor.matrix).T.astype(float)
    best = _newton(model, data, factor.basis, whitening).minimum()
    return best if isinstance(best, Separation) else Best(best.weights @ whitening, best.cost)


def _newton(model: Problem, data: Dataset, basis: Basis, mixing: Array) -> Newton:
    pieces = [(mixing @ basis.design(b.rows).T, model.targets(b.rows)) for b in paced(data.blocks)]
    return Newton(pieces, len(data))


@quietly
def _bulk(data: Dataset, standard: Basis) -> tuple[Basis, Array]:
    """Coordinates that outliers have no say in, and how far each feature reaches in them."""
    sample = data.sample(1000)[:, :-1]
    middle = np.sort(sample, axis=0)[len(sample) // 2] * standard.intercept
    gaps = (np.sort(column[column > 0]) for column in abs(sample - middle).T)
    usual = [
        gap[len(gap) // 4] if len(gap) else s for gap, s in zip(gaps, standard.scale, strict=True)
    ]
    reach = np.maximum(data.high[:-1] - middle, middle - data.low[:-1])
    return replace(standard, shift=tuple(middle.tolist()), scale=tuple(usual)), reach / usual


def _tamed(data: Dataset, bulk: Basis) -> Dataset:
    """Each example's features, the intercept's 1 too, at a length of 1 or less.

    That moves no example to the other side of any boundary.
    """

    def tame(block: Block) -> Block:
        design = bulk.design(block.rows)
        lengths = np.maximum(1, np.linalg.norm(design, axis=1, keepdims=True))
        return Block(np.column_stack([design / lengths, block.rows[:, -1]]))

    return Dataset((Variable(""),) * (bulk.size + 1), tuple(map(tame, paced(data.blocks))))


def _independent_columns(factor: Factor) -> Array:
    """A matrix that picks the features which the others do not add up to, the intercept first."""
    size, kept = factor.basis.size, list[int]()
    for j in reversed(range(size)):
        if np.linalg.matrix_rank(factor.matrix[:, [*kept, j]], RANK_TOLERANCE) > len(kept):
            kept.append(j)
    return np.eye(size)[kept]
