"""What theory says of plain batch descent on a quadratic cost: θₖ = θ* + (I − αH)ᵏ (θ₀ − θ*)."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Flags, quietly
from .gradient_descent import Descent
from .objective import QuadraticForm
from .stepper import FARTHEST_STEP, MAX_STEPS, Ending, Stepper

_LADDER = np.concatenate([[0.0], 2.0 ** np.arange(50), [FARTHEST_STEP]])


class Zones(NamedTuple):
    """Rates up to `slow` are slow, then smooth up to `smooth`, then zig-zag up to `limit`."""

    slow: float
    smooth: float
    limit: float


class Forecast:
    @quietly
    def __init__(self, descent: Descent, form: QuadraticForm) -> None:
        self._descent, self._model = descent, descent.objective
        left, singular, self._directions = form.modes
        self._rates = descent.experiment.alpha * np.square(singular)
        if descent.is_at_limit:
            self._rates[0] = 2  # or rounding would grow over many steps
        self._offsets = left.T @ (form.root @ self._model.start - form.target) / singular
        self._offsets[~np.isfinite(self._offsets)] = 0
        smooth = 1 / float(self._model.curvatures[0])
        self.zones = Zones(smooth / 20, smooth, 2 * smooth)

    @classmethod
    def of(cls, stepper: Stepper) -> "Forecast | None":
        if isinstance(stepper, Descent) and (form := stepper.objective.quadratic):
            applies = stepper.experiment.is_plain_batch and stepper.alpha_limit
            return cls(stepper, form) if applies else None
        return None

    @quietly
    def at(self, steps: Array) -> Array:
        """θ at each step. It adds the way travelled to θ₀, which stays exact when θ* is far."""
        k, rates = steps[:, None], self._rates
        # (1 − rate)ᵏ − 1, in a form that keeps its digits for a tiny rate.
        travelled = np.where(rates < 1, np.expm1(k * np.log1p(-rates)), (1 - rates) ** k - 1)
        moves = np.where(self._offsets == 0, 0.0, travelled * self._offsets)
        return np.asarray(self._model.start + moves @ self._directions)

    @cached_property
    def arrival(self) -> int | None:
        """The step at which the run converges, if it does so by FARTHEST_STEP."""
        first = _first_step(lambda steps: self._model.arrived(self.at(steps)))
        if first is None or (first and self._descent.is_unstable):
            return None
        return first + 1 if first else 0

    @cached_property
    def last_finite(self) -> int:
        if not self._descent.is_unstable:
            return FARTHEST_STEP
        overflow = _first_step(lambda steps: ~np.isfinite(self._model.cost(self.at(steps))))
        return FARTHEST_STEP if overflow is None else max(0, overflow - 1)

    @cached_property
    def ending(self) -> Ending:
        """The ending that the loop will reach. A crawl that nobody asked for goes on past it."""
        limit = FARTHEST_STEP if self._descent.experiment.is_automatic else MAX_STEPS
        if self.arrival is not None and self.arrival <= limit:
            return Ending(self.arrival, "converged")
        if not self._descent.is_unstable:
            return Ending(limit, "unfinished", "limit")
        model = self._model
        first_cost = float(model.cost(model.start))
        gone = _first_step(lambda k: self._descent.ran_away(k, model.cost(self.at(k)), first_cost))
        return Ending(min(gone or MAX_STEPS, self.last_finite, MAX_STEPS), "diverged")

    @quietly
    def overshoots(self, step: int) -> bool:
        """Whether most of the move from `step` jumps across the valley."""
        moves = abs(self._rates * self._offsets * (1 - self._rates) ** float(step))
        return bool(moves[self._rates > 1 + 1e-9].sum() > 0.2 * moves.sum())


def _first_step(reached: Callable[[Array], Flags]) -> int | None:
    """Search for the step from which on something holds, 64 guesses at a time."""
    steps = _LADDER
    flags = reached(steps)
    if not flags.any():
        return None
    while (first := int(flags.argmax())) and steps[first] - steps[first - 1] > 1:
        steps = np.linspace(float(steps[first - 1]), float(steps[first]), 65).round()
        # The last is known to hold. Asked again beside other steps, it could round the other way.
        flags = np.append(reached(steps[:-1]), True)
    return int(steps[first])
