"""The sums of the recommender, for one cell of the table."""

from functools import cached_property, reduce
from operator import add

import numpy as np

from ...arrays import Array, quietly
from ...text.cell_values import shortened
from ...text.notation import Notation, subscript
from ...text.numbers import counted
from ...training.run import Run
from ...worked_step.descent import DescentArithmetic
from ...worked_step.lines import Line, worked
from ...worked_step.markup import MODEL, partial, unmarked
from ...worked_step.quantity import Quantity
from .model import Recommender
from .ratings import Cell, Entries

MOST_TERMS = 4  # of a sum, that are written out
LONGEST_NAME = 18


class RecommenderArithmetic(DescentArithmetic):
    """It works out the first factor of the cell's person. All the others go the same way."""

    model: Recommender

    def __init__(self, run: Run, step: int, notation: Notation) -> None:
        super().__init__(run, step, notation)
        self.data, factors = self.model.data, range(self.model.factors)
        self._u, self._v = ([side + subscript(k + 1) for k in factors] for side in "uv")
        self.names = self._u * len(self.data.people) + self._v * len(self.data.items)

    @property
    def _cell(self) -> Cell:
        return self.data.cell_or_default(self.cell)

    @property
    def _place(self) -> int:
        """Of the person's u₁ in θ."""
        return self._cell.person * self.model.factors

    @property
    def note(self) -> str:
        person, item = self.data.people[self._cell.person], self.data.items[self._cell.item]
        return f"u: {person}   ·   v: {item}   ·   e = ŷ − y; every u and v moves in this way"

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        pull = self._pull
        ratings = counted(len(self._ratings.values), "rating")
        total = Line("Σ e v₁", "", *pull.in_numbers(), ratings)
        own = Quantity("u₁", float(self.theta[self._place]))
        slope = Quantity("Σ e v₁", pull.value) + Quantity("λ", self.model.strength) * own
        return [
            self._prediction_line(),
            total,
            worked("slope along u₁", partial("J", "u₁"), slope),
            *self._update(self._place, is_twin=False),
        ]

    def _prediction_line(self) -> Line:
        (item, person), (u, v) = self._cell, self.model.split(self.theta)
        tastes = map(Quantity, self._u, u[person].tolist())
        traits = map(Quantity, self._v, v[item].tolist())
        products = [a * b for a, b in zip(tastes, traits, strict=True)]
        if len(products) > MOST_TERMS - 1:
            rest = sum(product.value for product in products[2:])
            products[2:] = [Quantity("Σ", rest, caption=f"{len(products) - 2} more")]
        total = reduce(add, products, Quantity("μ", float(self.model.data.means[item])))
        return Line("ŷ", "μ + u·v", *total.in_numbers(), "prediction", MODEL)

    @cached_property
    def _ratings(self) -> Entries:
        """The person's."""
        seen = self.data.seen
        rows = np.flatnonzero(seen.people == self._cell.person)
        return Entries(seen.items[rows], seen.people[rows], seen.values[rows])

    @cached_property
    @quietly
    def _pull(self) -> Quantity:
        """Σ e v₁ over those ratings, the first few by name."""
        items, errors = self._ratings.items, self.model.errors(self.theta, self._ratings)
        traits = self.model.split(self.theta)[1][items, 0]
        named = len(items) if len(items) <= MOST_TERMS else MOST_TERMS - 1
        names = [_brief(self.data.items[item]) for item in items[:named].tolist()]
        terms = [
            Quantity("e", float(errors[n])) * Quantity("v₁", float(traits[n]), caption=name)
            for n, name in enumerate(names)
        ]
        if others := len(items) - named:
            rest = float(errors[named:] @ traits[named:])
            terms.append(Quantity("Σ", rest, caption=f"{others:,} more"))
        return reduce(add, terms) if terms else Quantity("", 0.0)

    @cached_property
    @quietly
    def gradient(self) -> Array:
        """Just the slope that is shown, which takes no pass over all the ratings."""
        gradient = np.zeros_like(self.theta)
        gradient[self._place] = self._pull.value + self.model.strength * self.theta[self._place]
        return gradient


def _brief(name: str) -> str:
    return unmarked(shortened(name, LONGEST_NAME))
