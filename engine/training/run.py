"""The steps of one run. One thread may extend it while others read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Self

import numpy as np

from ..arrays import Array, Indices
from ..dataset import Dataset
from ..errors import InputError, require
from ..progress import long_property
from .closed_form import Forecast
from .generalising import Comparison, compared_steps
from .gradient_descent import Descent
from .model import UNSEEN_COST, Model
from .objective import Objective
from .stepper import FARTHEST_STEP, MAX_STEPS, Ending, Stepper

PATH_STEPS = 600
QUICK_COMPARISON = 1000  # rows × parameters: with more, the loop compares as it goes
QUICK_STEPS = 20_000  # the loop takes these before anyone could read a notice


@dataclass(frozen=True, eq=False)
class Path:
    """The parameters may be thousands, so they are copied only when they are asked for."""

    steps: Indices
    costs: Array
    table: Array  # of parameters
    rows: Indices  # each step's, in that table

    @long_property
    def thetas(self) -> Array:
        return self.table[self.rows]

    @property
    def last(self) -> Array:
        return np.asarray(self.table[self.rows[-1]])

    def parameters(self, wanted: slice) -> Array:
        return self.table[self.rows, wanted]


class Run:
    """The loop is the truth; where it has not arrived, a formula answers if there is one."""

    def __init__(self, model: Model, steps: int | None = None, lazy: bool = False):
        """With `steps`, the run goes exactly that far while its numbers stay finite.

        With `lazy`, a step 0 that takes a long pass over the data is left for `begin`.
        """
        self.model, self.experiment = model, model.experiment
        assert isinstance(model, Stepper | Objective)
        self.stepper: Stepper = model if isinstance(model, Stepper) else Descent(model)
        self.forecast = Forecast.of(self.stepper)
        if steps is not None:
            _require_step(steps, FARTHEST_STEP if self.forecast else self.stepper.limit, "steps")
        self._steps = steps
        self._states = self._costs = np.zeros(0)
        self.computed = 0  # the last step that the loop has taken
        self._by_formula: dict[int, tuple[Array, float]] = {}
        self._compared: dict[int, list[float]] = {}  # by step: the seen and the unseen cost
        self._loop_ending: Ending | None = None
        if not self.model.can_learn:
            self._loop_ending = Ending(0, "unfinished", "nothing to learn")
        if not (lazy and self.model.may_begin_later):
            self.begin()

    def begin(self) -> None:
        states = self.stepper.first()[None]
        costs = self.stepper.costs(states)
        message = "The start is so far off that its cost is too large to compute."
        require(np.isfinite(costs), message)
        if self.model.is_heavy:  # so that the views find them worked out
            self.model.figures(states[0, : self.model.size])
        self._states, self._costs = states, costs

    @property
    def has_begun(self) -> bool:
        return len(self._costs) > 0

    @property
    def is_complete(self) -> bool:
        return self._loop_ending is not None

    @property
    def ending(self) -> Ending | None:
        """How the run ends, once that is known."""
        return self._loop_ending or (self.forecast.ending if self.forecast else None)

    @property
    def last_step(self) -> int:
        """The end of the run, or as far as it is known."""
        return ending.step if (ending := self.ending) else self.computed

    def clamp(self, playhead: float) -> int:
        """The step to show. The formula reaches past the end of a run that does not diverge."""
        if self.forecast and not self.stepper.is_unstable and playhead < np.inf:
            return int(min(playhead, self.forecast.last_finite))
        return int(min(playhead, self.last_step))

    def is_by_formula(self, step: int) -> bool:
        """Whether the loop is so far from this step that it is worth saying so."""
        return step > max(self.computed, QUICK_STEPS)

    @property
    def ends_by_formula(self) -> bool:
        return self.last_step > MAX_STEPS

    @property
    def diverges(self) -> bool:
        ending = self.ending
        is_cut_off = ending is not None and ending.status == "diverged"
        return self.stepper.is_unstable or (is_cut_off and not self.meets_undefined_ground)

    @property
    def meets_undefined_ground(self) -> bool:
        """It cannot go on, although J has not run away."""
        ending = self.ending
        if ending is None or ending.status != "diverged":
            return False
        remark = self.model.closing_remark(self.at(ending.step), ending)
        return remark is not None and remark.state == "undefined"

    def has_converged_by(self, step: int) -> bool:
        ending = self.ending
        return ending is not None and ending.status == "converged" and step >= ending.step

    @property
    def known_minimum(self) -> Array | None:
        return self.model.minimum if self.model.can_learn and self.is_ready else None

    @property
    def known_least_cost(self) -> float | None:
        return None if self.known_minimum is None else self.model.least_cost

    @property
    def is_ready(self) -> bool:
        """A slow model's minimum is found with the first steps; until then, leave it alone."""
        return self.has_begun and self.model.is_solved

    @property
    def destination(self) -> Array:
        """The minimum or, failing that, the end of the run as far as it is known."""
        minimum = self.known_minimum
        return self.at(self.ending.step if self.ending else 0) if minimum is None else minimum

    def extend(self, count: int) -> None:
        """Take up to `count` more steps of the loop."""
        _require_step(count, FARTHEST_STEP, "steps")
        if self.is_complete:
            return
        done = self.computed
        limit = self.stepper.limit if self._steps is None else min(self._steps, MAX_STEPS)
        count = min(count, limit - done)
        last = done
        if count:
            block = self.stepper.advance(self._states[done], done, count)
            costs = self.stepper.costs(block)
            finite = int((np.isfinite(costs) & np.isfinite(block).all(axis=1)).cumprod().sum())
            last = self._store(block[:finite], costs[:finite])
        if self._steps is None:
            ending = self._verdict(done + 1 if done else 0, last)
        elif self._steps > limit:
            ending = None
        else:
            judged = last - last % self.stepper.steps_per_round
            ending = self._verdict(judged, last) if last == limit else None
            ending = ending and replace(ending, step=last)
        if ending is None and last < done + count:
            ending = Ending(last, "diverged")
        if ending is None and last == limit:
            ending = self.ending_at(last)
        if self._compares_ahead:
            self._compare(compared_steps(done, last), lambda steps: self._states[steps])
        # Readers trust `computed`, so it moves only once the rows are in place.
        self.computed = ending.step if ending else last
        self._loop_ending = self._with_formula(ending)

    def _with_formula(self, ending: Ending | None) -> Ending | None:
        """A run that is meant to go past the loop's limit gets there by formula."""
        if not (self.forecast and ending and ending.step == MAX_STEPS):
            return ending
        if self._steps is None:
            return self.forecast.ending if self.ends_by_formula else ending
        return self.ending_at(min(self._steps, self.forecast.last_finite))

    def finish(self) -> Self:
        while not self.is_complete:
            # Steps past the end are wasted, which matters where each is a long pass.
            self.extend(1 if self.model.is_heavy else min(max(16, self.computed // 4), 4096))
        return self

    def ending_at(self, step: int) -> Ending:
        """The verdict on a run that is cut off at `step` before the loop has given one."""
        if self.forecast and self.forecast.arrival is not None and step >= self.forecast.arrival:
            return Ending(step, "converged")
        if self.stepper.is_unstable and step:
            return Ending(step, "diverged")
        return Ending(step, "unfinished", "limit")

    def state(self, step: int) -> Array:
        """θ at a step, followed by what the method remembers."""
        return self._read_one(step)[0].copy()

    def at(self, step: int) -> Array:
        return self.state(step)[: self.model.size]

    def cost_at(self, step: int) -> float:
        return self._read_one(step)[1]

    def figures_at(self, step: int) -> dict[str, float]:
        """What a step has to show beside J, such as its accuracy."""
        return self.model.figures(self.at(step))

    @long_property
    def has_unseen(self) -> bool:
        if isinstance(self.model.data, Dataset) and not self.model.unseen:
            return False
        return self.model.can_learn and UNSEEN_COST in self.figures_at(0)

    def comparison(self, last: int) -> Comparison:
        """The seen and the unseen cost up to a step, for a run that `has_unseen`."""
        self._require_known(last)
        steps = np.union1d(compared_steps(0, last), [last])
        self._compare(steps, lambda steps: self._read(steps)[0])
        return Comparison(steps, *np.array([self._compared[step] for step in steps.tolist()]).T)

    @long_property
    def _compares_ahead(self) -> bool:
        is_long = len(self.model.data) * self.model.size > QUICK_COMPARISON
        return is_long and self.forecast is None and self.has_unseen

    def _compare(self, steps: Indices, states_at: Callable[[Indices], Array]) -> None:
        if new := [step for step in steps.tolist() if step not in self._compared]:
            costs = self.model.compared_costs(states_at(np.array(new))[:, : self.model.size])
            self._compared.update(zip(new, costs.tolist(), strict=True))

    def batch(self, step: int) -> Indices:
        assert isinstance(self.stepper, Descent)
        return self.stepper.batch(step)

    def path(self, first: int, last: int) -> Path:
        """The steps from `first` to `last`, thinned to what pixels can show."""
        self._require_known(last)
        _require_step(first, last, "first step")
        steps = np.arange(first, min(last, first + PATH_STEPS) + 1)
        if last > steps[-1]:
            early = steps[: PATH_STEPS // 2]
            span = len(early), last - first - 1, PATH_STEPS // 8
            spread = np.concatenate([np.geomspace(*span), np.linspace(*span)])
            # An even step and an odd one each time, or a zig-zag would look like one of its sides.
            pairs = (first + spread.astype(np.int64)) // 2 * 2
            steps = np.unique(np.concatenate([early, pairs, pairs + 1, [last]]))
        if last <= self.computed:
            return Path(steps, self._costs[steps], self._states[:, : self.model.size], steps)
        states, costs = self._read(steps)
        return Path(steps, costs, states[:, : self.model.size], np.arange(len(steps)))

    def _require_known(self, step: int) -> None:
        _require_step(step, FARTHEST_STEP if self.forecast else self.computed, "step")

    def _read_one(self, step: int) -> tuple[Array, float]:
        """A frame asks for the same step many times, so the last one by formula is kept."""
        self._require_known(step)
        if step <= self.computed:
            return self._states[step], float(self._costs[step])
        known = self._by_formula
        if step not in known:
            states, costs = self._read(np.array([step]))
            known = self._by_formula = {step: (states[0], float(costs[0]))}
        return known[step]

    def _read(self, steps: Indices) -> tuple[Array, Array]:
        split = steps.searchsorted(self.computed, side="right")
        looped, beyond = steps[:split], steps[split:]
        states, costs = self._states[looped], self._costs[looped]
        if not len(beyond):
            return states, costs
        assert self.forecast
        far = self.forecast.at(beyond.astype(float))
        return np.vstack([states, far]), np.concatenate([costs, self.stepper.costs(far)])

    def _store(self, states: Array, costs: Array) -> int:
        first, end = self.computed + 1, self.computed + 1 + len(states)
        if end > len(self._costs):
            room = min(4 * end, MAX_STEPS + 1)
            self._states, self._costs = _grown(self._states, room), _grown(self._costs, room)
        self._states[first:end], self._costs[first:end] = states, costs
        return end - 1

    def _verdict(self, since: int, last: int) -> Ending | None:
        return self.stepper.verdict(self._states[: last + 1], self._costs[: last + 1], since)


def _require_step(step: int, last: int, what: str) -> None:
    if not (isinstance(step, Integral) and 0 <= step <= last):
        raise InputError(f"The {what} must be a whole number from 0 to {last:,} for this run.")


def _grown(array: Array, length: int) -> Array:
    larger = np.empty((length, *array.shape[1:]))
    larger[: len(array)] = array
    return larger
