"""Figures of a run by name, for a scene's caption and for the answer to its question."""

import re
from collections.abc import Callable

import numpy as np

from ..arrays import Array, quietly
from ..text.numbers import show, show_share
from ..text.units import Units
from ..training.objective import Objective
from ..trajectory import Trajectory
from .snapshot import Display

SCALED = "scaled_"  # before a parameter's name, for the value that the steps work with
COUNTS = ("m", "steps", "unseen_m", "stop_step", "flagged")
PERCENTAGES = (
    "accuracy",
    "best_accuracy",
    "seen_accuracy",
    "unseen_accuracy",
    "share",
    "best_share",
)


class Quantities:
    @quietly
    def __init__(self, run: Trajectory, step: int, display: Display, as_trained: bool = False):
        """With `as_trained`, parameters and slopes stay scaled, rather than in the data's units."""
        self.run, self.step, self.display = run, step, display
        self.units = Units(run.model.names) if as_trained else run.model.units
        self.theta, self.next_theta = run.at(step), run.at(run.clamp(step + 1))
        minimum = run.known_minimum
        self.minimum = np.full(run.model.size, np.nan) if minimum is None else minimum
        thetas = self.theta, self.next_theta, self.minimum
        self.now, self.next, self.best = map(self.units.to_data, thetas)

    @property
    def gradient(self) -> Array:
        model = self.run.model
        if not isinstance(model, Objective):
            return self.theta * np.nan
        gradient = model.without_rounding(model.gradient(self.theta), self.theta)
        return self.units.slopes(self.theta, gradient)

    def landing(self, axes: list[int], typed: Array) -> Array:
        """Where a guess in the data's units lies on these axes, if the rest of it is right."""
        values = self.next.copy()
        values[axes] = typed
        return self.units.from_data(values)[axes]

    def fact(self, name: str, theta: Array) -> float | None:
        """One of the model's own, as a percentage; a list gives its length."""
        is_known = self.run.model.can_learn and np.isfinite(theta).all()
        facts = self.run.model.facts(theta) if is_known else {}
        if "exact_match" in facts:  # with tags, an example is right if all of them are
            facts["accuracy"] = facts["exact_match"]
        fact = facts.get(name)
        return len(fact) if isinstance(fact, list) else fact and 100 * fact

    def figure(self, name: str, theta: Array, times: float = 1) -> float | None:
        is_known = self.run.has_unseen and np.isfinite(theta).all()
        figure = self.run.model.figures(theta).get(name) if is_known else None
        return figure and times * figure

    def own(self, name: str, theta: Array) -> float | None:
        model = self.run.model
        is_known = model.can_learn and np.isfinite(theta).all()
        return model.lesson_figures(theta, self.display.cell).get(name) if is_known else None

    def prediction(self, theta: Array) -> float | None:
        x = self.display.predict_at
        return None if x is None else self.run.model.prediction_at(theta, x)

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
        if name in PERCENTAGES:
            return show_share(value / 100, 100)
        if name in COUNTS:
            return f"{value:,.0f}"
        is_trace = abs(value) < 1e-14 and not self._is_converted(name)
        return show(0 if is_trace else value)

    def _is_converted(self, name: str) -> bool:
        """Such a figure may be truly tiny, as the weight of a high power is."""
        return name in _PARAMETERS and self.units.is_scaled

    def answer(self, name: str) -> str:
        """A scaled figure comes with its prime, and with the one in the data's units."""
        plain = name.removeprefix(SCALED)
        if name == plain or not self._is_converted(plain):
            return self.text(name)
        symbol = _PARAMETERS[plain][0]
        return f"{symbol}′ = {self.text(name)} ({symbol} = {self.text(plain)})"

    def fill(self, text: str) -> str:
        """Replace each {name} by its figure. Other braces stay as they are."""
        return re.sub(rf"\{{({'|'.join(QUANTITIES)})\}}", lambda found: self.text(found[1]), text)


def _steps(of: Quantities) -> int | None:
    if of.run.forecast and of.run.forecast.arrival is not None:
        return of.run.forecast.arrival
    return of.run.ending.step if of.run.ending else None


def _stop_step(of: Quantities) -> int | None:
    if not (of.run.has_unseen and of.run.ending):
        return None
    compared = of.run.comparison(of.run.last_step)
    return int(compared.steps[-1 if compared.best_place is None else compared.best_place])


def _penalty(of: Quantities) -> float:
    return of.run.model.penalty.strength if isinstance(of.run.model, Objective) else 0.0


Figure = Callable[[Quantities], float | None]


def _as_trained(figure: Figure) -> Figure:
    return lambda of: figure(Quantities(of.run, of.step, of.display, as_trained=True))


# What scaling changes: a symbol, words with a place for it, and the figure.
_PARAMETERS: dict[str, tuple[str, str, Figure]] = {
    "w": ("w", "{}", lambda of: of.now[0]),
    "b": ("b", "{}", lambda of: of.bias(of.now)),
    "dw": ("∂J/∂w", "{}", lambda of: of.gradient[0]),
    "db": ("∂J/∂b", "{}", lambda of: of.bias(of.gradient)),
    "next_w": ("w", "{} after one step", lambda of: of.next[0]),
    "next_b": ("b", "{} after one step", lambda of: of.bias(of.next)),
    "change_w": ("Δw", "the change {} in one step", lambda of: (of.next - of.now)[0]),
    "best_w": ("w", "{} at the minimum", lambda of: of.best[0]),
    "best_b": ("b", "{} at the minimum", lambda of: of.bias(of.best)),
}

QUANTITIES: dict[str, tuple[str, Figure]] = {
    "cost": ("the cost J", lambda of: of.run.cost_at(of.step)),
    **{name: (words.format(symbol), get) for name, (symbol, words, get) in _PARAMETERS.items()},
    "next_cost": ("J after one step", lambda of: float(of.run.model.cost(of.next_theta))),
    "best_cost": ("J at the minimum", lambda of: of.run.known_least_cost),
    "prediction": ("the prediction at the chosen x", lambda of: of.prediction(of.theta)),
    "best_prediction": ("the best fit's prediction there", lambda of: of.prediction(of.minimum)),
    "accuracy": ("the accuracy in per cent", lambda of: of.fact("accuracy", of.theta)),
    "best_accuracy": (
        "the accuracy at the end",
        lambda of: of.fact("accuracy", of.run.destination),
    ),
    "share": ("the variance kept, in per cent", lambda of: of.fact("variance_share", of.theta)),
    "best_share": (
        "the most variance kept, in per cent",
        lambda of: of.fact("variance_share", of.minimum),
    ),
    "flagged": ("the number of anomalies", lambda of: of.fact("anomalies", of.theta)),
    "epsilon": ("the threshold ε", lambda of: of.own("epsilon", of.theta)),
    "peak_density": ("the density at the mean", lambda of: of.own("peak_density", of.theta)),
    "rating": ("the selected cell’s predicted rating", lambda of: of.own("rating", of.theta)),
    "typical_error": (
        "the typical error of a rating",
        lambda of: of.own("typical_error", of.theta),
    ),
    "unseen_error": (
        "the typical error of a held-out rating",
        lambda of: of.own("unseen_error", of.theta),
    ),
    "start_value": ("the exact value of the start", lambda of: of.own("start_value", of.theta)),
    "next_q": ("the next move’s Q, once updated", lambda of: of.own("q", of.next_theta)),
    "final_cost": (
        "J at the end",
        lambda of: of.run.cost_at(of.run.last_step) if of.run.ending else None,
    ),
    "alpha": ("α", lambda of: of.run.experiment.alpha),
    "limit": ("the largest α that is stable", lambda of: of.run.stepper.alpha_limit),
    "steps": ("the number of steps to the end", _steps),
    "m": ("the number of examples", lambda of: len(of.run.experiment.data)),
    "unseen_m": ("the number of held-out examples", lambda of: of.run.model.unseen_count),
    "seen_cost": ("J on the seen examples", lambda of: of.figure("seen_cost", of.theta)),
    "unseen_cost": ("J on the unseen examples", lambda of: of.figure("unseen_cost", of.theta)),
    "best_unseen_cost": (
        "the unseen J at the end",
        lambda of: of.figure("unseen_cost", of.run.destination),
    ),
    "seen_accuracy": (
        "the seen accuracy in per cent",
        lambda of: of.figure("seen_accuracy", of.theta, 100),
    ),
    "unseen_accuracy": (
        "the unseen accuracy in per cent",
        lambda of: of.figure("unseen_accuracy", of.theta, 100),
    ),
    "stop_step": ("the best step to stop at", _stop_step),
    "penalty": ("λ", _penalty),
    **{
        SCALED + name: (words.format(symbol + "′") + ", scaled", _as_trained(figure))
        for name, (symbol, words, figure) in _PARAMETERS.items()
    },
}
