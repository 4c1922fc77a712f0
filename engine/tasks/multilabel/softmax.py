"""The wrong model for tags, to compare with: they share one probability, so just one can win."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Array, first_highest, quietly
from ...data.tags import has_tags, tags_in
from ...dataset import Dataset
from ...text.numbers import counted, percent
from ...training.model import Remark
from ..classification.by_label import Rivals, scores_of
from .model import Tagger


@dataclass(frozen=True, kw_only=True)
class _SharedRivals(Rivals):
    """Those of an example's first tag. Its other tags change the loss by a sum of scores."""

    surplus: Array  # for each class: its target if only the first tag counted, less the true one
    right: Array  # a row for each class: what `count_right` gives where that one wins

    @quietly
    def sums(self, weights: Array, x: Array) -> tuple[float, Array, list[Any]]:
        cost, gradient, _ = super().sums(weights, x)
        totals = np.append(x.sum(axis=1), x.shape[1])[: weights.shape[1]]
        slopes = np.outer(self.surplus, totals).ravel()
        wins = np.bincount(first_highest(scores_of(weights, x)), minlength=len(weights))
        cost += float(slopes @ weights.ravel())
        return cost, gradient + slopes, list(wins @ self.right)


class SoftmaxOverTags(Tagger):
    """A class for each tag, and one for the examples with none, if there are any."""

    def combinations(self, data: Dataset) -> tuple[list[int], list[int]]:
        classes = [1 << tag for tag in self.tags]
        if data.label_counts[0] or len(classes) == 1:
            classes.insert(0, 0)
        return classes, classes

    def targets(self, rows: Array) -> Array:
        """An example is shared evenly among its tags: with two, it is half of each."""
        is_of = np.vstack([rows[:, -1] == 0, has_tags(rows[:, -1], self.tags)])[-self.sums :]
        return np.asarray(is_of / is_of.sum(axis=0).clip(min=1))

    @cached_property
    def rivals(self) -> dict[int, Rivals]:
        labels = np.flatnonzero(self.data.label_counts).tolist()
        return {label: self._rivals_for(self.targets(np.array([[label]]))) for label in labels}

    def _rivals_for(self, y: Array) -> Rivals:
        first, classes = int(y.argmax()), np.eye(self.sums)
        alone = Rivals.of_class(first, self.sums)
        right = np.array([self.count_right(winner[:, None], y) for winner in classes])
        surplus = classes[first] - y[:, 0]
        return _SharedRivals(alone.to_leads, alone.lose_ties, surplus=surplus, right=right)

    def has_strangers(self, data: Dataset) -> bool:
        found = np.flatnonzero(data.label_counts).tolist()
        needed = {1 << tag for n in found for tag in tags_in(n)} | ({0} & {*found})
        return not needed <= {*self.classes}

    def label(self) -> list[str]:
        return ["softmax", *super().label()]

    @property
    def several_count(self) -> int:
        """How many examples have more than one tag."""
        return int(np.delete(self.data.label_counts, [0, *self.classes]).sum())

    def caveat(self, theta: Array) -> Remark | None:
        if not self.several_count:
            return None
        detail = (
            f"Its probabilities add up to 1, so it is wrong about "
            f"{counted(self.several_count, 'point')} with several tags: it can get at most "
            f"{percent(1 - self.several_count / len(self.data))} wholly right."
        )
        return Remark("one tag", "Softmax gives a point one tag at most.", detail, "warning")

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        if not (is_over and (caveat := self.caveat(theta))):
            return None
        return Remark("converged", "Converged, but to one tag a point.", caveat.detail, "warning")
