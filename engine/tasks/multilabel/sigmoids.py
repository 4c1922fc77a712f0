"""A two-class model for each tag. J is the sum of their costs, so each runs as it would alone."""

from functools import cached_property

import numpy as np

from ...arrays import Array, Indices
from ...data.tags import has_tags, tags_in
from ...dataset import COMBINATIONS, Dataset
from ...progress import long_property
from ...training.model import Remark
from ..classification import exact_minimum as exact
from ..classification import logistic_regression as book
from ..classification.by_label import Rivals
from ..classification.exact_minimum import Best, Separation
from .model import Tagger


class SigmoidForEachTag(Tagger):
    def combinations(self, data: Dataset) -> tuple[list[int], list[int]]:
        possible = [n for n in range(COMBINATIONS) if {*tags_in(n)} <= {*self.tags}]
        return possible, [1 << tag for tag in self.tags]

    @property
    def sums_compete(self) -> bool:
        return False

    def targets(self, rows: Array) -> Array:
        return has_tags(rows[:, -1], self.tags).astype(float)

    @cached_property
    def rivals(self) -> dict[int, Rivals]:
        return {n: Rivals.of_tags(has_tags([n], self.tags)[:, 0]) for n in self.classes}

    # To the two-class formulas, each tag of each example is one more example.

    def outputs(self, z: Array) -> Array:
        return book.outputs(z.reshape(1, -1)).reshape(z.shape)

    def summed_cost(self, z: Array, y: Array, m: int) -> Array:
        return book.cost(z.reshape(*z.shape[:-2], 1, -1), y.reshape(1, -1), m)

    def likeliest(self, z: Array) -> Indices:
        return np.asarray((1 << np.arange(self.sums)) @ (z >= 0))

    def chances(self, z: Array) -> Array:
        """A row for each combination: the product of the chances of its yeses and noes."""
        p, has = self.outputs(z), has_tags(self.classes, self.tags)
        return np.asarray(np.where(has.T[..., None], p, 1 - p).prod(axis=1))

    @long_property
    def typical_cost(self) -> float:
        return self.sums * float(np.log(2))

    @long_property
    def _alone(self) -> list["OneTag"]:
        return [OneTag(self, tag) for tag in self.tags]

    @property
    def knows_solution(self) -> bool:
        return all(map(exact.is_known, self._alone))

    @property
    def solution(self) -> Best | Separation | None:
        found = [exact.solution(tag) for tag in self._alone]
        bests = [best for best in found if isinstance(best, Best)]
        if len(bests) < len(found):
            return None
        return Best(np.vstack([best.weights for best in bests]), sum(best.cost for best in bests))

    def oddity(self) -> Remark | None:
        if oddity := super().oddity():
            return oddity
        for tag, name in zip(self._alone, self.tag_names, strict=True):
            if not tag.can_learn:
                detail = f"Add a point without “{name}”: until then, J has no finite minimum."
                return Remark("separable", f"Every point is tagged “{name}”.", detail)
            if isinstance(found := exact.solution(tag), Separation):
                which = "the" if found is Separation.COMPLETE else "some of the"
                headline = f"A {self.boundary} can tell {which} points with and without “{name}”."
                detail = f"Larger weights for “{name}” always cost less, so J has no minimum."
                return Remark("separable", headline, detail)
        return None


class OneTag:
    """One tag's part of the cost, as the search for a two-class minimum takes it."""

    sums = 1

    def __init__(self, model: Tagger, tag: int) -> None:
        self.experiment, self.data, self.penalty = model.experiment, model.data, model.penalty
        self.factor, self.basis, self.root = model.factor, model.basis, model.root
        self.part: int | None = tag
        self._tags = [tag]
        carriers = has_tags(range(COMBINATIONS), self._tags)[0] @ self.data.label_counts
        self.can_learn = bool(0 < carriers < len(self.data))

    def targets(self, rows: Array) -> Array:
        return has_tags(rows[:, -1], self._tags).astype(float)
