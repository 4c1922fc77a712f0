"""The wrong model for tags, to compare with: they share one probability, so just one can win."""

from functools import cached_property

import numpy as np

from ...arrays import Array
from ...data.tags import has_tags, tags_in
from ...dataset import Dataset
from ...text.numbers import counted, percent
from ...training.model import Remark
from ..classification.by_label import Rivals
from .model import Tagger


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
        return {}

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
