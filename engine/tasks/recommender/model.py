"""Collaborative filtering: a few numbers u for each person and v for each film.

A prediction is the film's mean rating + u·v. J = ½ Σ error² + (λ/2)(Σu² + Σv²), with no 1/m.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ...arrays import Array, Indices, quietly
from ...errors import require
from ...progress import long_property, pause
from ...text.notation import Notation, subscript
from ...text.numbers import counted
from ...training.model import SEEN_COST, UNSEEN_COST, Remark
from ...training.objective import Objective
from ...training.penalty import MAX_PENALTY, OUT_OF_RANGE, Penalty
from ...training.setup import Settings, Setup
from .ratings import Entries, Ratings

MAX_FACTORS = 10
START_SPREAD = 0.1
KEPT_NUMBERS = 50_000  # of the latest gradients


@dataclass(frozen=True)
class RecommenderSettings(Settings):
    penalty: float = 1.0
    factors: int = 2

    def __post_init__(self) -> None:
        require(1 <= self.factors <= MAX_FACTORS, f"There can be 1 to {MAX_FACTORS} factors.")
        require(0 <= self.penalty <= MAX_PENALTY, OUT_OF_RANGE)


class Recommender(Objective):
    """θ holds each person's u, and then each film's v."""

    data: Ratings
    reads_every_row = True
    rate_factor, overstatement = 2.5, 3.0
    when_empty = Remark("no points", "No ratings yet.", "Click a cell and type one, such as 4.")

    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        assert isinstance(experiment.settings, RecommenderSettings)
        require(experiment.scaling == "none", "recommender takes no scaling.")
        self.factors, self.strength = experiment.settings.factors, experiment.settings.penalty
        self.size = (len(self.data.people) + len(self.data.items)) * self.factors
        # The loop asks for the gradients of a stretch of steps, then their costs and the verdict.
        self._pass_at = lru_cache(maxsize=4 + KEPT_NUMBERS // (self.size + 100))(self._pass)

    def split(self, thetas: Array) -> tuple[Array, Array]:
        """A row of u for each person, and a row of v for each film."""
        rows, people = thetas.reshape(*thetas.shape[:-1], -1, self.factors), len(self.data.people)
        return rows[..., :people, :], rows[..., people:, :]

    def default_start(self) -> Array:
        """Small and random, as all zeros would never move. Adding a row changes no other's."""
        counts, seed = (len(self.data.people), len(self.data.items)), self.experiment.seed
        sides = (
            np.random.default_rng([seed, side]).normal(0, START_SPREAD, count * self.factors)
            for side, count in enumerate(counts)
        )
        return np.concatenate([*sides])

    @quietly
    def predictions(
        self, theta: Array, items: Any = slice(None), people: Any = slice(None)
    ) -> Array:
        """A row for each of these films."""
        u, v = self.split(theta)
        return np.asarray(self.data.means[items, None] + v[items] @ u[people].T)

    @quietly
    def errors(self, theta: Array, entries: Entries) -> Array:
        """Each prediction less its rating."""
        errors = self.data.means.take(entries.items) - entries.values
        for u, v in zip(*(side.T for side in self.split(theta)), strict=True):
            pause()
            errors += u.take(entries.people) * v.take(entries.items)
        return np.asarray(errors)

    @long_property
    def penalty(self) -> Penalty:
        return Penalty(self.strength, 1, self.is_weight)  # J has no 1/m

    def cost(self, thetas: Array) -> Array:
        halves = [self._pass_at(theta.tobytes())[0] for theta in thetas.reshape(-1, self.size)]
        return np.asarray(np.reshape(halves, thetas.shape[:-1]) + self.penalty.cost(thetas))

    def gradient(self, theta: Array, batch: Indices | None = None) -> Array:
        return self._pass_at(theta.tobytes())[1]

    @quietly
    def _pass(self, packed: bytes) -> tuple[float, Array]:
        """½ Σ error², and the gradient of J."""
        theta, (items, people, _) = np.frombuffer(packed), self.data.seen
        errors, gradient = self.errors(theta, self.data.seen), self.penalty.gradient(theta)
        (u, v), (along_u, along_v) = self.split(theta), self.split(gradient)
        for k in range(self.factors):
            pause()
            along_u[:, k] += np.bincount(people, errors * v[:, k].take(items), len(u))
            along_v[:, k] += np.bincount(items, errors * u[:, k].take(people), len(v))
        return float(np.square(errors).sum()) / 2, gradient

    @long_property
    def curvatures(self) -> Array:
        """An estimate of the steepest: that of the busiest person plus that of the busiest film.

        A person's is Σv² over their films. At a minimum Σu² = Σv², and u·v is about as large as
        a rating's distance from its film's mean.
        """
        if not self.can_learn:
            return np.zeros(0)
        by_item, by_person = (
            math.sqrt((counts * (scatter + counts * START_SPREAD**2)).max())
            for counts, scatter in zip(self.data.counts, self.data.scatter, strict=True)
        )
        films, people = map(np.count_nonzero, self.data.counts)
        balance = math.sqrt(people / films)
        return np.array([by_person * balance + by_item / balance + self.strength])

    @property
    def work(self) -> int:
        return 16 * self.factors * (len(self.data) + 12_500)

    def is_saddle(self, theta: Array) -> bool:
        return not self.start.any()

    def typical_error(self, theta: Array, cost: float) -> float:
        """The root of the mean squared error, from J, so that it takes no pass over the data."""
        return math.sqrt(2 * max(0.0, cost - float(self.penalty.cost(theta))) / len(self.data))

    def top_pick(self, theta: Array, person: int) -> int | None:
        """Of the films that this person has not rated, the one that is predicted highest."""
        unrated = np.flatnonzero(self.data.unrated_by(person))
        if not len(unrated):
            return None
        return int(unrated[self.predictions(theta, people=[person])[unrated].argmax()])

    @quietly
    def figures(self, theta: Array) -> dict[str, float]:
        """J is a sum, so the unseen cost is scaled to as many ratings as are seen."""
        if not (self.can_learn and self.unseen_count):
            return {}
        error = self.unseen_error(theta)
        seen, unseen = self._pass_at(theta.tobytes())[0], len(self.data) * error * error / 2
        return {SEEN_COST: seen, UNSEEN_COST: unseen, "unseen_typical_error": error}

    @quietly
    def unseen_error(self, theta: Array) -> float:
        return math.sqrt(np.square(self.errors(theta, self.data.held_out)).mean())

    def names(self, notation: Notation) -> list[str]:
        return self._names

    @long_property
    def _names(self) -> list[str]:
        sides = ("u", self.data.people), ("v", self.data.items)
        marks = [subscript(k + 1) for k in range(self.factors)]
        return [f"{side}{k} of {name}" for side, names in sides for name in names for k in marks]

    def arguments(self, notation: Notation) -> str:
        return "u, v"

    def lesson_figures(self, theta: Array, cell: tuple[int, int] | None) -> dict[str, float]:
        figures = {"typical_error": self.typical_error(theta, float(self.cost(theta)))}
        if self.unseen_count:
            figures["unseen_error"] = self.unseen_error(theta)
        if cell and 0 <= cell[0] < len(self.data.items) and 0 <= cell[1] < len(self.data.people):
            figures["rating"] = self.predictions(theta, [cell[0]], [cell[1]]).item()
        return figures

    def facts(self, theta: Array) -> dict[str, Any]:
        return {"typical_error": self.typical_error(theta, float(self.cost(theta)))}

    def oddity(self) -> Remark | None:
        if self.can_learn and self.data.counts[0].max() < 2:
            detail = "A film’s mean is then its one rating, so there is no taste to learn."
            return Remark("lone ratings", "No film has two ratings yet.", detail, "warning")
        return None

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        if not (is_over and step) or self.oddity():
            return None
        detail = "The blanks are filled in from the tastes that fit the known ratings."
        if abs(theta).max() < 1e-3:
            detail = "Every u and v shrank to 0, so each prediction is just its film’s mean."
        return Remark("converged", f"Converged after {counted(step, 'step')}.", detail, "good")
