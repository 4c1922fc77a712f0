"""Many examples, sorted by label, so that a pass over them takes a quarter of the time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from ...arrays import Array, Flags, quietly
from ...data.features import Basis
from ...data.latest import MOST_KEPT, Latest
from ...dataset import Dataset
from ...progress import paced

# A label, and the features of examples with it, without the intercept's 1: a column an example.
Group = tuple[int, Array]

COLUMNS_AT_ONCE = 96  # of a block's length: threads gain nothing on shorter calls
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


@dataclass(frozen=True)
class Rivals:
    """The wrong answers for the examples of one label.

    Where a rival's score leads by t, the loss is log(1 + Σ eᵗ), and its error is eᵗ / (1 + Σ eᵗ).
    """

    to_leads: Array  # a row for each rival and a column for each weighted sum
    lose_ties: Flags
    are_apart: bool = False  # so each has a loss and a count of its own, as tags have

    @classmethod
    def of_class(cls, own: int, sums: int) -> "Rivals":
        # With one sum, the first class has the score 0, and the second one wins a tie.
        classes = np.eye(max(2, sums))[:, -sums:]
        others = np.delete(np.arange(len(classes)), own)
        return cls(classes[others] - classes[own], others < own if sums == 1 else others > own)

    @classmethod
    def of_tags(cls, has: Flags) -> "Rivals":
        return cls(np.diag(1.0 - 2 * has), has, are_apart=True)

    @quietly
    def sums(self, weights: Array, x: Array) -> tuple[float, Array, list[Any]]:
        """The sum of the losses, its gradient, and how many are right. eᵗ may overflow."""
        leads = scores_of(self.to_leads @ weights, x)
        are_behind = leads < self.lose_ties[:, None] * _JUST_ABOVE_0
        powers = np.exp(leads, out=leads)
        totals = 1 + powers if self.are_apart or len(powers) == 1 else powers.sum(0, initial=1)
        errors = np.divide(powers, totals, out=powers)
        slopes = np.column_stack([errors @ x.T, errors.sum(axis=1)])[:, : weights.shape[1]]
        are_right = [reduce(np.logical_and, are_behind), *(are_behind if self.are_apart else ())]
        right = [np.count_nonzero(each) for each in are_right]
        return _summed_logs(totals.ravel()), (self.to_leads.T @ slopes).ravel(), right


def _summed_logs(values: Array) -> float:
    """Products are quicker than logarithms."""
    rest = len(values) % 16
    products = values[rest:].reshape(16, -1).prod(axis=0)
    return float(np.log(products).sum() + np.log(values[:rest].prod()))
