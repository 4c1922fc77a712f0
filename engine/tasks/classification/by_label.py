"""Many examples, sorted by label, so that a pass over them takes a quarter of the time."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...arrays import Array
from ...data.features import Basis
from ...data.latest import MOST_KEPT, Latest
from ...dataset import Dataset
from ...progress import paced

# A label, and the features of examples with it, without the intercept's 1: a column an example.
Group = tuple[int, Array]

COLUMNS_AT_ONCE = 24  # of a block's length: so many fit in the processor's cache
_JUST_ABOVE_0 = np.nextafter(0, 1)
_latest = Latest[list[Group]]()


def groups_of(data: Dataset, basis: Basis) -> Iterable[Group]:
    if len(data) * basis.size > MOST_KEPT:
        return _sorted_out(data, basis)
    return paced(_latest.get(data, lambda: list(_sorted_out(data, basis)), basis))


def _sorted_out(data: Dataset, basis: Basis) -> Iterator[Group]:
    count = max(1, COLUMNS_AT_ONCE // basis.size)
    for at in paced(range(0, len(data.blocks), count)):
        columns = np.hstack([block.rows.T for block in data.blocks[at : at + count]])
        for label in np.flatnonzero(data.label_counts).tolist():
            if len(places := np.flatnonzero(columns[-1] == label)):
                design = basis.design(columns[:-1].take(places, axis=1).T)
                yield label, design.T[: basis.weight_count].copy()


def scores_of(weights: Array, x: Array) -> Array:
    """A weight beyond the rows of x is the intercept."""
    scores = weights[:, : len(x)] @ x
    scores += weights[:, len(x) :].sum(axis=1, keepdims=True)
    return scores


class Rivals:
    """The other classes, as the examples of one class see them.

    Where a rival's score leads by t, the loss is log(1 + Σ eᵗ), and its error is eᵗ / (1 + Σ eᵗ).
    """

    def __init__(self, weights: Array, own: int) -> None:
        classes = np.eye(max(2, len(weights)))
        others = np.delete(np.arange(len(classes)), own)
        # With two classes, the first one's score is 0, and the second one wins a tie.
        self._leads = (classes[others] - classes[own])[:, -len(weights) :]
        self._weights = self._leads @ weights
        loses_ties = others < own if len(weights) == 1 else others > own
        self._winning_lead = np.where(loses_ties, _JUST_ABOVE_0, 0)[:, None]

    def sums(self, x: Array) -> tuple[float, Array, int]:
        """The sum of the losses, its gradient, and how many are right. eᵗ may overflow."""
        leads = scores_of(self._weights, x)
        are_behind = leads < self._winning_lead
        powers = np.exp(leads, out=leads)
        if len(powers) == 1:
            totals, are_right = 1 + powers[0], are_behind
        else:
            totals, are_right = powers.sum(axis=0, initial=1), np.asarray(are_behind.all(axis=0))
        errors = np.divide(powers, totals, out=powers)
        slopes = np.column_stack([errors @ x.T, errors.sum(axis=1)])[:, : self._weights.shape[1]]
        right = int(np.count_nonzero(are_right))
        return _summed_logs(totals), (self._leads.T @ slopes).ravel(), right


def _summed_logs(values: Array) -> float:
    """Products are quicker than logarithms."""
    rest = len(values) % 16
    products = values[rest:].reshape(16, -1).prod(axis=0)
    return float(np.log(products).sum() + np.log(values[:rest].prod()))
