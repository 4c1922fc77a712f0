"""Figures of a run by name, for a scene's caption and for the answer to its question."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Array, quietly
from .figures import show
from .models.linear import Linear
from .models.objective import Objective
from .stage import Display
from .trajectory import Trajectory


@dataclass(frozen=True)
class Quantities:
    run: Trajectory
    step: int
    display: Display

    @property
    def now(self) -> Array:
        return self.run.at(self.step)

    @property
    def next(self) -> Array:
        return self.run.at(self.run.clamp(self.step + 1))

    @property
    def best(self) -> Array:
        minimum = self.run.known_minimum
        return np.full(self.run.model.size, np.nan) if minimum is None else minimum

    @property
    def gradient(self) -> Array:
        model = self.run.model
        return model.gradient(self.now) if isinstance(model, Objective) else self.now * np.nan

    def fact(self, name: str, theta: Array) -> float | None:
        """One of the model's own, as a percentage; a list gives its length."""
        fact = self.run.model.facts(theta).get(name) if self.run.model.can_learn else None
        return len(fact) if isinstance(fact, list) else fact and 100 * fact

    def prediction(self, theta: Array) -> float | None:
        model, x = self.run.model, self.display.predict_at
        if x is None or not isinstance(model, Linear) or model.data.feature_count > 1:
            return None
        return float(model.predict(theta, np.array([[x]]))[0])

    def bias(self, theta: Array) -> float:
        return float(theta[-1]) if self.run.experiment.intercept else 0.0

    @quietly
    def value(self, name: str) -> float | None:
        """None where this run has no such figure."""
        value = QUANTITIES[name][1](self) if name in QUANTITIES else None
        return None if value is None or not np.isfinite(value) else float(value)

    def text(self, name: str) -> str:
        value = self.value(name)
        if value is None:
            return "—"
        return (
            f"{value:,.0f}" if name in ("m", "steps") else show(0 if abs(value) < 1e-14 else value)
        )

    def fill(self, text: str) -> str:
        """Replace each {name} by its figure. Other braces stay as they are."""
        return re.sub(rf"\{{({'|'.join(QUANTITIES)})\}}", lambda found: self.text(found[1]), text)


def _steps(of: Quantities) -> int | None:
    if of.run.forecast and of.run.forecast.arrival is not None:
        return of.run.forecast.arrival
    return of.run.ending.step if of.run.ending else None


QUANTITIES: dict[str, tuple[str, Callable[[Quantities], float | None]]] = {
    "cost": ("the cost J", lambda of: of.run.cost_at(of.step)),
    "w": ("w", lambda of: of.now[0]),
    "b": ("b", lambda of: of.bias(of.now)),
    "dw": ("∂J/∂w", lambda of: of.gradient[0]),
    "db": ("∂J/∂b", lambda of: of.bias(of.gradient)),
    "next_w": ("w after one step", lambda of: of.next[0]),
    "next_b": ("b after one step", lambda of: of.bias(of.next)),
    "next_cost": ("J after one step", lambda of: float(of.run.model.cost(of.next))),
    "change_w": ("the change of w in one step", lambda of: (of.next - of.now)[0]),
    "best_w": ("w at the minimum", lambda of: of.best[0]),
    "best_b": ("b at the minimum", lambda of: of.bias(of.best)),
    "best_cost": ("J at the minimum", lambda of: of.run.known_least_cost),
    "prediction": ("the prediction at the chosen x", lambda of: of.prediction(of.now)),
    "best_prediction": ("the best fit's prediction there", lambda of: of.prediction(of.best)),
    "accuracy": ("the accuracy in per cent", lambda of: of.fact("accuracy", of.now)),
    "best_accuracy": (
        "the accuracy at the end",
        lambda of: of.fact("accuracy", of.run.destination),
    ),
    "best_share": (
        "the most variance kept, in per cent",
        lambda of: of.fact("variance_share", of.best),
    ),
    "flagged": ("the number of anomalies", lambda of: of.fact("anomalies", of.now)),
    "final_cost": (
        "J at the end",
        lambda of: of.run.cost_at(of.run.last_step) if of.run.ending else None,
    ),
    "alpha": ("α", lambda of: of.run.experiment.alpha),
    "limit": ("the largest α that is stable", lambda of: of.run.stepper.alpha_limit),
    "steps": ("the number of steps to the end", _steps),
    "m": ("the number of examples", lambda of: len(of.run.experiment.data)),
}
