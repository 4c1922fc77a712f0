"""The outcome of a run with no window: for answer keys and scripts."""

import math
from dataclasses import dataclass
from typing import Any

from .arrays import Array
from .diagnosis import diagnose
from .errors import InputError
from .experiment import Experiment
from .figures import counted, show
from .forecast import FARTHEST_STEP
from .models.linear import Linear
from .notation import Notation, formula
from .stepper import MAX_STEPS, Ending
from .trajectory import Trajectory

LOOPED_STEPS = 20_000  # a longer run is answered by the formula, where there is one


@dataclass(frozen=True)
class Outcome:
    run: Trajectory
    ending: Ending

    @property
    def theta(self) -> Array:
        return self.run.at(self.ending.step)

    @property
    def cost(self) -> float:
        return self.run.cost_at(self.ending.step)


def outcome_of(experiment: Experiment, steps: int | None = None) -> Outcome:
    """Run to the end, or for exactly `steps` steps while the numbers stay finite."""
    run = Trajectory(experiment, steps)
    limit = FARTHEST_STEP if run.forecast else MAX_STEPS
    if steps is not None and not 0 <= steps <= limit:
        raise InputError(f"The number of steps must be from 0 to {limit:,} for this method.")
    if run.forecast:
        ending = run.forecast.ending
        if steps is not None:
            ending = run.ending_at(min(steps, run.forecast.last_finite))
        if ending.step > LOOPED_STEPS:
            return Outcome(run, ending)
    return Outcome(run, run.finish().ending or run.ending_at(run.computed))


def as_json(outcome: Outcome, skipped: int) -> dict[str, Any]:
    run, experiment, model = outcome.run, outcome.run.experiment, outcome.run.model
    assert isinstance(model, Linear)
    *x, y = (variable.name for variable in experiment.data.variables)
    best = _parameters(model, model.minimum) | {"cost": model.least_cost, "unique": model.is_unique}
    return {
        "m": len(experiment.data),
        "skipped": skipped,
        "x": x,
        "y": y,
        "alpha": experiment.alpha,
        "alpha_limit": _finite(run.stepper.alpha_limit),
        "scaling": experiment.scaling,
        "steps": outcome.ending.step,
        "status": outcome.ending.status,
        **_parameters(model, outcome.theta),
        "cost": outcome.cost,
        "best": best,
    }


def as_text(outcome: Outcome, skipped: int) -> str:
    run, experiment, model = outcome.run, outcome.run.experiment, outcome.run.model
    assert isinstance(model, Linear)
    data, limit, ending = experiment.data, run.stepper.alpha_limit, outcome.ending
    *x, y = (
        variable.name + " (days since 1970-01-01)" * variable.is_date for variable in data.variables
    )
    names = Notation().parameters(model.basis.raw)

    def fit(theta: Array, cost: float) -> str:
        values = zip(names, model.in_data_units(theta).tolist(), strict=True)
        return ", ".join([*(f"{n} = {show(v, 10)}" for n, v in values), f"J = {show(cost, 10)}"])

    lines = {
        "data": f"{counted(len(data), 'example')}, {skipped:,} skipped; x: {', '.join(x)}; y: {y}",
        "scaling": experiment.scaling + " (auto)" * experiment.auto_scaling,
        "alpha": show(experiment.alpha, 10)
        + " (auto)" * experiment.auto_alpha
        + (f"; diverges above {show(limit)}" if limit else ""),
        "status": f"{ending.status} after {counted(ending.step, 'step')}"
        + " (computed by formula)" * (ending.step > run.computed),
        "why": _why(outcome),
        "result": fit(outcome.theta, outcome.cost),
        "model": f"f(x) = {formula(model.basis, outcome.theta, data, Notation())}",
        "best fit": fit(model.minimum, model.least_cost) + " (one of many)" * (not model.is_unique),
    }
    return "\n".join(f"{label:<9} {text}" for label, text in lines.items())


def _why(outcome: Outcome) -> str:
    if outcome.ending.reason == "limit" and outcome.ending.step < MAX_STEPS:
        return "It took the steps that were asked for, and is not at the minimum yet."
    return diagnose(outcome.run, outcome.ending.step).detail


def _parameters(model: Linear, theta: Array) -> dict[str, Any]:
    values = [_finite(value) for value in model.in_data_units(theta).tolist()]
    count = model.basis.weight_count
    return {"w": values[:count], "b": values[count] if model.basis.intercept else 0.0}


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
