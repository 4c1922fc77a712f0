"""An experiment's first steps, with numbers that are short enough to work by hand."""

import math
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..data.features import Basis
from ..dataset import Dataset
from ..errors import require
from ..experiment import Experiment, Start
from ..geometry.box import round_step
from ..tasks.regression.model import Linear
from ..text.numbers import digits_to_resolve, parse, show
from ..training.gradient_descent import Descent
from ..training.run import Run
from ..trajectory import Trajectory

STEPS = 2
FEW_DIGITS = 3
EASY_DIVISORS = 1, 2, 2.5, 4, 5, 10  # dividing by these gives decimals that end
TOO_LARGE = "The numbers grow too large: choose a smaller α."


class HandRun(Trajectory):
    """The data, α, the start and the scaling are rounded, and so is θ after each step."""

    def __init__(self, experiment: Experiment) -> None:
        start = Linear(experiment).start
        experiment = experiment.changed(
            data=_short_data(experiment.data),
            alpha=_rounded(experiment.alpha, 2),
            penalty=_rounded(experiment.penalty, 2),
            start=None,
        )
        basis = _RoundlyScaled(experiment).basis
        first = Start(tuple(_rounded(value, 2) for value in start), basis)
        model = _RoundlyScaled(replace(experiment, start=first))
        exact = Run(model, STEPS).finish()
        require(exact.computed == STEPS, TOO_LARGE)
        thetas = exact.path(0, STEPS).thetas
        # A parameter that moves only a little needs more digits to show it.
        moves = zip(thetas[1:].flat, abs(np.diff(thetas, axis=0)).flat, strict=True)
        self.digits = min(6, max(digits_to_resolve(to, by, FEW_DIGITS) for to, by in moves))
        Run.__init__(self, model, STEPS)
        self.stepper, self.forecast = _RoundingDescent(model, self.digits), None
        require(self.finish().computed == STEPS, TOO_LARGE)


class _RoundlyScaled(Linear):
    def scaled_basis(self, degree: int, intercept: bool) -> Basis:
        exact = super().scaled_basis(degree, intercept)
        spreads = self.data.deviation[:-1]
        basis = Basis(
            tuple(map(_round_shift, exact.shift, spreads)),
            tuple(map(_easy_divisor, exact.scale)),
            degree,
            intercept,
        )
        if not exact.scales_powers:
            return basis
        powers = basis.design(self.data.rows())[:, : basis.weight_count]
        means = powers.mean(axis=0) if intercept else np.zeros(basis.weight_count)
        spreads = np.sqrt(np.square(powers - means).mean(axis=0))
        shift, scale = map(_round_shift, means, spreads), map(_easy_divisor, spreads)
        return replace(basis, power_shift=tuple(shift), power_scale=tuple(scale))


class _RoundingDescent(Descent):
    def __init__(self, model: Linear, digits: int) -> None:
        super().__init__(model)
        self._digits = digits

    def advance(self, state: Array, step: int, count: int) -> Array:
        states, size = [], self.objective.size
        for k in range(step, step + count):
            state = super().advance(state, k, 1)[0]
            state[:size] = [_rounded(value, self._digits) for value in state[:size]]
            states.append(state)
        return np.array(states)


def _rounded(value: float, digits: int) -> float:
    return parse(show(value, digits)) if math.isfinite(value) else value


def _short_data(data: Dataset) -> Dataset:
    """Whole numbers and short decimals stay. Other columns keep about a tenth of their spread."""
    rows = data.whole.rows()
    for column in rows.T:
        if not all(v == round(v) or v == _rounded(v, FEW_DIGITS) for v in column.tolist()):
            unit = float(column.std() or abs(column[0])) / 5
            column[:] = [round(v, -math.floor(math.log10(unit))) for v in column.tolist()]
    return Dataset.of(rows, data.variables).holding_out(data.marks)


def _round_shift(shift: float, spread: float) -> float:
    return round(float(shift), -math.floor(math.log10(spread / 2))) if spread else float(shift)


def _easy_divisor(spread: float) -> float:
    """Never below the spread, so that the same α stays as safe."""
    return round_step(spread or 1, EASY_DIVISORS)
