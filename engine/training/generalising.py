"""Seen against unseen: when the figures show overfitting or underfitting, and over a whole run."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..text.numbers import percent, show
from .model import SEEN_COST, UNSEEN_COST, Model, Remark

Figures = dict[str, float]

WIDE_GAP = 3  # times the seen cost; less is often just the luck of a small sample
ACCURACY_GAP = 0.1
MUCH_BETTER = 0.6  # of the cost
ROWS_A_PARAMETER = 20  # with more than these, a model has no room to learn the noise
TINY_SHARE = 1e-3  # of the cost at the start: such an error is not worth a word

# The steps of a run that are compared: every early one, then 6% apart.
_LADDER = np.array(sorted({0, *map(int, np.geomspace(1, 1e15, 600).tolist())}))


def overfits(model: Model, figures: Figures) -> bool:
    seen, unseen, m = figures[SEEN_COST], figures[UNSEEN_COST], len(model.data)
    # A line has no room to spare unless it has next to no points.
    has_room = m <= max(ROWS_A_PARAMETER * (model.size - 2), model.size + 1)
    if not (has_room and math.isfinite(unseen)):
        return False
    if "unseen_accuracy" in figures:
        gap = figures["seen_accuracy"] - figures["unseen_accuracy"]
        return gap > ACCURACY_GAP - 1e-9 and unseen > WIDE_GAP / 2 * seen
    return unseen > WIDE_GAP * seen and unseen > TINY_SHARE * model.typical_cost


def is_outdone(figures: Figures, richer: Figures) -> bool:
    """Whether a model with more freedom does much better, on the seen rows and the unseen."""
    return all(richer[name] < MUCH_BETTER * figures[name] for name in (SEEN_COST, UNSEEN_COST))


def verdict(model: Model, theta: Array, is_over: bool) -> Remark | None:
    """A high cost alone may be noise, so underfitting is named only where it is proved."""
    figures = model.figures(theta)
    if UNSEEN_COST not in figures:
        return None
    seen, unseen = show(figures[SEEN_COST]), show(figures[UNSEEN_COST])
    if is_over and any(is_outdone(figures, richer) for richer in model.richer_figures):
        detail = (
            f"J is {seen} on seen points and {unseen} on unseen ones; more freedom lowers both."
        )
        headline = "Underfitting: it is too simple."
        if caveat := model.caveat(theta):
            return replace(caveat, state="underfitting", headline=headline)
        return Remark("underfitting", headline, detail, "warning")
    if not overfits(model, figures):
        return None
    detail = f"J is {seen} on seen points, but {unseen} on unseen ones."
    if "unseen_accuracy" in figures:
        seen, unseen = percent(figures["seen_accuracy"]), percent(figures["unseen_accuracy"])
        detail = f"It gets {seen} of seen points right, but {unseen} of unseen ones."
    return Remark("overfitting", "Overfitting: it has learned the noise.", detail, "warning")


class Comparison(NamedTuple):
    """The two costs at some steps of a run."""

    steps: Indices
    seen: Array
    unseen: Array

    @property
    def best_place(self) -> int | None:
        """Where the unseen cost is lowest, if it has clearly risen since."""
        place = int(np.nan_to_num(self.unseen, nan=np.inf).argmin())
        has_risen = self.unseen[-1] > 1.05 * self.unseen[place]
        return place if has_risen and self.seen[-1] <= self.seen[place] else None


def compared_steps(first: int, last: int) -> Indices:
    return _LADDER[_LADDER.searchsorted(first) : _LADDER.searchsorted(last, side="right")]
