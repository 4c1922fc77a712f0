"""Where a printed run leaves the true one, and which mistake would print just those numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

import numpy as np

from ..arrays import Array, quietly
from ..errors import require
from ..experiment import Experiment
from ..progress import Progress
from ..tasks import model_of
from ..tasks.weighted_sum import WeightedSum
from ..text.notation import Notation
from ..training.optimisers import METHODS
from .mistakes import Gradient, Mistake, mistakes_of, right_gradient
from .readings import Reading, readings_of

OVERFLOWN = 1e150
ROWS_OF_PROOF = 8  # a mistake has to explain so many rows from the first that differs
LATEST_NAMED = 2000  # steps: each mistake would have to be run as far as a later difference
DOUBLE_NOISE, SINGLE_NOISE = 1e-10, 2e-5  # what the order of a sum may change, as a share


@dataclass(frozen=True, eq=False)
class Comparison:
    model: WeightedSum
    reading: Reading
    theirs: Array  # θ for each row, in the model's coordinates
    true: Array
    row: int | None  # the first that differs
    mistake: Mistake | None
    hidden: Mistake | None  # one that would match as well, for want of digits

    @property
    def matches(self) -> bool:
        return self.row is None

    @property
    def steps_taken(self) -> int:
        return int(self.reading.steps[-1] - self.reading.steps[0])

    @property
    def first_difference(self) -> int | None:
        return None if self.row is None else int(self.reading.steps[self.row])


@quietly
def compare(experiment: Experiment, text: str, progress: Progress = lambda _: None) -> Comparison:
    model = model_of(experiment)
    is_known = isinstance(model, WeightedSum) and model.sums == 1
    require(is_known, "A run can be checked for regression, or for two classes.")
    assert isinstance(model, WeightedSum)
    require(model.can_learn, "First open the data that the program used.")
    require(not experiment.is_stochastic, "Batches are random, so use all the examples a step.")
    readings = [each for found in readings_of(text, model.basis) for each in _placed(found, model)]
    require(readings, "One row is too few: print the start and the steps that follow it.")
    trials = []
    for reading in readings:
        trials.append(_Trial(model, reading, progress))
        if trials[-1].matches:
            return trials[-1].comparison(None)
    for trial in trials:
        if mistake := trial.mistake():
            return trial.comparison(mistake)
    # An unprinted start is a guess, which only rows that follow from it bear out.
    printed = [trial for trial in trials if trial.reading.lines[0] or trial.right_rows > 1]
    return max(printed or trials, key=lambda trial: trial.right_rows).comparison(None)


def _placed(reading: Reading, model: WeightedSum) -> Iterator[Reading]:
    """Many programs print only after each update, and some count that first one as 0."""
    options = [(reading, model.units.to_data(model.start))]
    if model.units.is_scaled:
        scaled = replace(reading, is_scaled=True).noting("The values were read as w′ and b′.")
        options.append((scaled, model.start))
    for each, start in options:
        first = int(each.steps[0])
        if (each.values[0] == start).all():
            slack = np.vstack([np.zeros_like(start), each.slack[1:]])
            steps = each.steps - 1 if first == 1 else each.steps
            each = replace(each, steps=steps, slack=slack)
        else:
            where = model.units.listed(model.start, Notation(), range(model.size), 6)
            for delay in (0, 1) if first else (1,):
                yield each.after(start, delay).noting(f"The start is not printed: it is {where}.")
        if len(each.steps) > 1 and (abs(each.values[0]) < OVERFLOWN).all():
            yield each


class _Trial:
    """One reading, held against the right gradient and against wrong ones."""

    def __init__(self, model: WeightedSum, reading: Reading, progress: Progress) -> None:
        self.model, self.reading, self._progress = model, reading, progress
        is_single = (reading.values.astype(np.float32) == reading.values).all()
        self._noise = SINGLE_NOISE if is_single else DOUBLE_NOISE
        self.right_rows = self._rows_explained(right_gradient(model), len(reading.steps))
        self.matches = self.right_rows == len(reading.steps)

    def mistake(self) -> Mistake | None:
        steps = self.reading.steps
        if not self.matches and steps[self.right_rows] - steps[0] > LATEST_NAMED:
            return None
        rows = min(len(steps), self.right_rows + ROWS_OF_PROOF)
        mistakes = mistakes_of(self.model, [] if self.matches else self._other_rates())
        return next((m for m in mistakes if self._rows_explained(m.gradient, rows) == rows), None)

    def comparison(self, mistake: Mistake | None) -> Comparison:
        theirs = self._trained(self.reading.values)
        true = np.array(list(self._descend(right_gradient(self.model), theirs[0])))
        row, hidden = (None, self._hidden()) if self.matches else (self.right_rows, None)
        return Comparison(self.model, self.reading, theirs, true, row, mistake, hidden)

    def _hidden(self) -> Mistake | None:
        is_coarse = (self.reading.slack[1:] > 1e-6 * abs(self.reading.values[1:])).any()
        return self.mistake() if is_coarse else None

    def _other_rates(self) -> list[float]:
        """The α that the first step's length suggests, and those with a slipped decimal point."""
        start, after = self._trained(self.reading.values[:2])
        slopes, alpha = self.model.gradient(start), self.model.experiment.alpha
        rate = (start - after) @ slopes / (slopes @ slopes) / np.diff(self.reading.steps)[0]
        rates = [*(float(f"{rate:.{digits}g}") for digits in (1, 2, 3)), 10 * alpha, alpha / 10]
        return [each for each in dict.fromkeys(rates) if 0 < each < np.inf and each != alpha]

    def _rows_explained(self, gradient: Gradient, most: int) -> int:
        return sum(takewhile(bool, islice(self._agreement(gradient), most)))

    def _agreement(self, gradient: Gradient) -> Iterator[bool]:
        """For each row. A rounded start could have been a little off, so such runs go along."""
        values, slack = self.reading.values, self.reading.slack
        starts = [values[0], *(values[0] + nudge for nudge in np.diag(slack[0]) if nudge.any())]
        runs = [self._descend(gradient, self._trained(start)) for start in starts]
        size = abs(values[0])
        for printed, rounding, *thetas in zip(values, slack, *runs, strict=True):
            found = self._as_printed(np.array(thetas))
            size = np.maximum(size, abs(found[0]))
            allowed = rounding + abs(found[1:] - found[0]).sum(axis=0) + self._noise * size.max()
            if (abs(found[0]) < OVERFLOWN).all():
                yield bool((abs(printed - found[0]) <= allowed).all())
            else:
                yield not (abs(printed) < OVERFLOWN / 10).all()

    def _descend(self, gradient: Gradient, start: Array) -> Iterator[Array]:
        """θ at each printed step."""
        experiment, steps = self.model.experiment, self.reading.steps - self.reading.steps[0]
        method, slopes, taken = METHODS[experiment.method], np.zeros_like(start), 0
        state = (start, *(np.zeros_like(start) for _ in method.memory))
        for step in steps.tolist():
            while taken < step:
                taken, slopes = taken + 1, gradient(state[0], slopes)
                state = method.update(state, slopes, experiment.alpha, taken)[: len(state)]
                if taken % 100 == 0:
                    self._progress(taken / steps[-1])
            yield state[0]

    def _trained(self, values: Array) -> Array:
        return values if self.reading.is_scaled else self.model.units.from_data(values)

    def _as_printed(self, thetas: Array) -> Array:
        return thetas if self.reading.is_scaled else self.model.units.to_data(thetas)
