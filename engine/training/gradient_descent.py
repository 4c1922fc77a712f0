"""Gradient descent: the one loop, and the verdict on the steps that it took."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from ..arrays import Array, Flags, Indices, quietly
from .objective import Objective
from .optimisers import METHODS
from .stepper import Ending, Stepper, step_limit

OVERSHOOTS_SHOWN = 6
FIRST_JITTER_CHECK = 256
SPIKE_STEPS = 1000  # a spike in Adam's cost is over within these
ENDLESS_STEPS = 2000  # shown of a run that has no minimum to reach
AT_THE_LIMIT = 1e-12  # a rate this close to the limit differs from it only by rounding


class Descent(Stepper):
    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.experiment = experiment = objective.experiment
        self.method = METHODS[self.experiment.method]
        self._is_textbook_gradient = experiment.simultaneous and not experiment.is_stochastic
        self._jitter_costs: dict[int, float | None] = {}  # the usual cost at each check
        examples = max(1, len(experiment.data))
        self.steps_per_epoch = -(-examples // (experiment.batch_size or examples))
        passes = 1 if self.experiment.simultaneous else objective.size
        kept = objective.size * (1 + len(self.method.memory))
        self.limit = min(objective.most_steps, step_limit(passes * objective.work, kept))
        steepest = float(objective.curvatures.max(initial=0))
        is_quadratic = objective.quadratic is not None and self._is_textbook_gradient
        if is_quadratic and self.method.stability and steepest:
            self.alpha_limit = self.method.stability / steepest
            excess = self.experiment.alpha / self.alpha_limit - 1
            self.is_unstable, self.is_at_limit = excess > AT_THE_LIMIT, abs(excess) <= AT_THE_LIMIT

    def first(self) -> Array:
        if self.experiment.is_stochastic:
            self.batch(0)
        memory = np.zeros(self.objective.size * len(self.method.memory))
        return np.concatenate([self.objective.start, memory])

    @quietly
    def advance(self, state: Array, step: int, count: int) -> Array:
        alpha: Any = np.array(self.experiment.alpha)  # quicker to multiply by than a Python number
        if self.experiment.is_plain_batch and (form := self.objective.quadratic):
            return form.descend(state, alpha, count)
        update, gradient = self.method.update, self.gradient
        current = tuple(state.reshape(-1, self.objective.size))
        parts: list[Array] = []
        for k in range(step, step + count):
            current = update(current, gradient(current[0], k), alpha, k + 1)[: len(current)]
            parts += current
        return np.concatenate(parts).reshape(count, -1)

    def gradient(self, theta: Array, step: int) -> Array:
        """The gradient that the update from `step` to the next one uses."""
        if self._is_textbook_gradient:
            return self.objective.gradient(theta)
        if self.experiment.is_stochastic:
            return self.objective.gradient(theta, self.batch(step))
        # One after the other: each derivative sees the parameters that have already moved.
        moved, gradient = theta.copy(), np.empty_like(theta)
        for j in range(len(theta)):
            gradient[j] = self.objective.gradient(moved)[j]
            moved[j] -= self.experiment.alpha * gradient[j]
        return gradient

    def batch(self, step: int) -> Indices:
        """The examples that the update from `step` uses."""
        examples = len(self.experiment.data)
        size = self.experiment.batch_size or examples
        epoch, turn = divmod(step, self.steps_per_epoch)
        return _shuffled(examples, self.experiment.seed, epoch)[turn * size : (turn + 1) * size]

    def costs(self, states: Array) -> Array:
        return self.objective.step_costs(states[:, : self.objective.size])

    @quietly
    def ran_away(self, steps: Array, costs: Array, first_cost: float) -> Flags:
        """Whether each cost shows a run that is moving away for good."""
        if self.method.stability is None or (self.alpha_limit and not self.is_unstable):
            return np.zeros(len(steps), dtype=bool)
        # Without theory to lean on, only a rise that no detour explains will do.
        rise = 1e4 if self.is_unstable else 1e12
        first_cost = max(abs(first_cost), self.objective.usual_cost)
        shown_enough = (steps >= OVERSHOOTS_SHOWN) | ~(costs < 1e60 * first_cost)
        return np.asarray(shown_enough & ~(abs(costs) <= rise * first_cost))

    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        thetas = states[:, : self.objective.size]
        steps = np.arange(since, len(states))
        # Two steps in a row: passing through the minimum is not stopping there.
        arrived = self.objective.arrived(thetas[max(0, since - 1) :])
        settled = arrived[1:] & arrived[:-1]
        if since == 0:
            settled = np.insert(settled, 0, arrived[0])
        gone = self.ran_away(steps.astype(float), costs[since:], costs[0])
        enough = min(ENDLESS_STEPS, self.limit // 5)
        is_endless = (steps >= enough) & self.objective.falls_for_ever
        endings = [
            *(self._at_rest(int(step), thetas[step]) for step in steps[settled][:1]),
            *(Ending(k, "unfinished", "no minimum") for k in steps[is_endless][:1].tolist()),
            *(Ending(int(step), "diverged") for step in steps[gone][:1]),
            *self._jitter_endings(thetas, costs, since),
            *self._spike_endings(costs, since),
            *filter(None, [self.objective.own_ending(costs, since)]),
        ]
        return min(endings, key=lambda ending: ending.step, default=None)

    def _jitter_endings(self, thetas: Array, costs: Array, since: int) -> Iterator[Ending]:
        """Jitter is looked for each time the steps double. The run ends at a usual cost."""
        check = FIRST_JITTER_CHECK
        while check < len(costs):
            if since < 2 * check:
                if check not in self._jitter_costs:
                    usual = _usual(costs[check // 2 : check])
                    self._jitter_costs[check] = usual if self._jitters(thetas[:check]) else None
                if (highest := self._jitter_costs[check]) is not None:
                    steps = np.arange(max(since, check), min(2 * check, len(costs)))
                    for step in steps[costs[steps] <= highest][:1].tolist():
                        yield Ending(step, "unfinished", "jitter")
            check *= 2

    def _spike_endings(self, costs: Array, since: int) -> Iterator[Ending]:
        """A run whose cost has spikes stops just short of the limit, so as not to stop on one."""
        margin = min(SPIKE_STEPS, self.limit // 10)
        first = self.limit - margin
        if self.method.stability is None and len(costs) > first:
            recent = costs[first - 4 * margin : first]
            usual, steps = _usual(recent), np.arange(max(since, first), len(costs))
            if (recent > 1.01 * np.minimum.accumulate(recent)).any():
                for step in steps[costs[steps] <= usual][:1].tolist():
                    yield Ending(step, "unfinished", "spikes")

    def _at_rest(self, step: int, theta: Array) -> Ending:
        is_stuck = self.objective.is_saddle(theta)
        return Ending(step, "unfinished", "saddle") if is_stuck else Ending(step, "converged")

    @quietly
    def _jitters(self, thetas: Array) -> bool:
        """Whether the later half of these steps circles the minimum without closing in."""
        minimum = self.objective.minimum_near(thetas[-1])
        if minimum is None or self.alpha_limit:
            return False
        errors = self.objective.effective(thetas[len(thetas) // 2 :] - minimum)
        earlier, later = (np.square(half).mean(axis=0) for half in np.split(errors, 2))
        around = abs(errors.mean(axis=0)) <= errors.std(axis=0)
        still = self.objective.arrived(errors.mean(axis=0) + minimum)
        stays = around.all() or still or self._hovers(errors)
        return bool(stays and 0.5 < later.sum() / earlier.sum() < 2)

    def _hovers(self, errors: Array) -> bool:
        """Lopsided steps can hold a run to one side of the minimum, where it drifts no more."""
        curvatures = self.objective.curvatures
        if not (curvatures.any() and np.ptp(errors, axis=0).any()):
            return False
        # Along a flat valley, a crawl takes this long to stand out from the noise.
        had_time = len(errors) > 10 * curvatures[0] / curvatures[-1]
        earlier, later = (half.mean(axis=0) for half in np.split(errors, 2))
        return bool(had_time and (abs(later - earlier) <= errors.std(axis=0) / 4).all())


def _usual(costs: Array) -> float:
    """The highest cost that is no spike among these."""
    middle = [(len(costs) - 1) // 2, len(costs) // 2]  # np.median's first call takes 10 ms
    return 1.001 * float(np.partition(costs, middle)[middle].mean())


@lru_cache(maxsize=4)
def _shuffled(count: int, seed: int, epoch: int) -> Indices:
    return np.random.default_rng([seed, epoch]).permutation(count)
