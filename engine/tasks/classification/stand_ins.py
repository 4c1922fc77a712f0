"""A few thousand weighted examples that bend a slice of the cost as all of them do.

All that is curved in a loss is log(1 + Σ eᶻ), for the scores z that the slice moves. Examples whose
scores are alike all over the slice form a cell. Two stand in for it: one of them, and its mirror
image in their mean. So the mean is exact and the spread is fair.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np

from ...arrays import Array, Indices, distinct, quietly
from ...progress import paced
from ...training.objective import Bend, Sketch
from ..weighted_sum import WeightedSum
from .by_label import groups_of, scores_of
from .logistic_regression import softplus

FEW_ENOUGH = 6000  # examples, which need no stand-ins
LARGEST = 1e100  # of a weight or a feature's square, so that no score overflows
SAMPLE = 10_000
SAMPLE_CELLS = 1600  # all examples fill about twice as many
NEAR_0 = 2.0  # of a score
SCORES_AT_ONCE = 15_000


@quietly
def bend_of(model: WeightedSum, centre: Array, axes: list[int]) -> Bend:
    """The root mean square of the scores that move, each taken above its rivals' mean."""
    sums, features = np.divmod(axes, model.basis.size)
    moved, rivals = _moved_and_rivals(model, sums)
    weights, root = model.by_sum(centre), model.error_root
    leads = weights[moved] - weights[rivals].sum(axis=0) / max(1, len(rivals))
    slopes = [root[:, features] * (sums == each) for each in moved]
    return Bend((leads @ root.T).ravel(), np.vstack(slopes))


@quietly
def sketch_of(model: WeightedSum, focus: Array, axes: list[int], reach: Array) -> Sketch | None:
    """An example's traits are what each axis adds within `reach`, and its scores at `focus`."""
    sums, features = np.divmod(axes, model.basis.size)
    moved, rivals = _moved_and_rivals(model, sums)
    is_safe = max(*abs(focus), *reach, model.example_curvature) < LARGEST
    if len(model.data) <= FEW_ENOUGH or not is_safe or (model.sums_compete and not rivals):
        return None
    along = np.eye(model.basis.size)[features] * reach[:, None]
    weights = np.vstack([along, model.by_sum(focus)[moved + rivals]])

    def traits_of(x: Array) -> Array:
        traits, others = np.split(scores_of(weights, x), [2 + len(moved)])
        if rivals:  # those that do not move count as one
            traits[2:] -= reduce(lambda total, z: total + softplus(z - total), others)
        return traits

    traits, shares = _stand_ins(model, traits_of)

    def losses(offsets: Array) -> Array:
        total = np.zeros(1)
        for each, score in zip(moved, traits[2:], strict=True):
            z = (offsets * (sums == each)) @ traits[:2] + score
            total = total + softplus(z - total if rivals else z)
        return total

    @quietly
    def costs(points: Array) -> Array:
        offsets = (points - focus[axes]) / reach
        parts = np.array_split(offsets, 1 + len(offsets) * len(shares) // SCORES_AT_ONCE)
        return np.concatenate([losses(part) @ shares for part in paced(parts)])

    return Sketch(costs, len(moved) * len(shares))


def _moved_and_rivals(model: WeightedSum, sums: Indices) -> tuple[list[int], list[int]]:
    moved = sorted({*sums.tolist()})
    return moved, [each for each in range(model.sums) if model.sums_compete and each not in moved]


def _stand_ins(model: WeightedSum, traits_of: Callable[[Array], Array]) -> tuple[Array, Array]:
    """Their traits, with a column for each, and their shares of the examples."""
    sample = traits_of(model.basis.design(model.data.sample(SAMPLE)).T)
    cell_of = _cells_for(sample)
    names = [cell_of(traits_of(x)) for _, x in groups_of(model.data, model.basis)]
    cells = distinct(np.concatenate([distinct(each) for each in paced(names)]))
    counts, best_lots = np.zeros((2, len(cells)))
    totals, members = np.zeros((2, len(sample), len(cells)))
    random = np.random.default_rng(0)
    for (_, x), name in zip(groups_of(model.data, model.basis), names, strict=True):
        traits, places, lots = traits_of(x), cells.searchsorted(name), random.random(len(name))
        counts += np.bincount(places, minlength=len(cells))
        totals += [np.bincount(places, trait, len(cells)) for trait in traits]
        np.maximum.at(best_lots, places, lots)
        winners = np.flatnonzero(lots == best_lots[places])
        members[:, places[winners]] = traits[:, winners]
    mirrored = 2 * totals / counts - members
    return np.hstack([members, mirrored]), np.tile(counts / counts.sum(), 2) / 2


def _cells_for(sample: Array) -> Callable[[Array], Array]:
    """What gives each example the number of its cell. Far out, where few are, cells are larger."""
    low, middle, high = np.sort(sample)[:, np.arange(1, 4) * sample.shape[1] // 4].T[..., None]
    spread = np.full_like(middle, max(1.0, (high - low).max()))
    # Near the focus, only examples whose scores are near 0 bend the cost.
    middle[2:], spread[2:] = 0, spread[2:].clip(max=NEAR_0)
    # Sums of whole multiples of these are exact, and next to never the same for two cells.
    codes = np.random.default_rng(0).integers(1 << 32, size=len(sample)).astype(float)

    def cell_of(traits: Array) -> Array:
        return np.asarray(codes @ np.rint(np.arcsinh((traits - middle) / spread) * fineness))

    fineness = 256.0
    while len(distinct(cell_of(sample))) > SAMPLE_CELLS:
        fineness /= 1.3
    return cell_of
