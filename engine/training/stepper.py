"""All that the trajectory, the worker and the playhead know of a learning algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from ..arrays import Array
from ..text.numbers import round_down

MAX_STEPS = 1_000_000
FARTHEST_STEP = 10**15  # that a formula reaches: floats still count exactly here
MOST_WORK = 2e10  # operations in one run: some tens of seconds
MOST_KEPT = 6e7  # numbers in one run's history: about half a gigabyte
LEAST_LIMIT = 20

Status = Literal["converged", "diverged", "unfinished"]
Reason = Literal["limit", "jitter", "spikes", "no minimum", "saddle", "nothing to learn"]


def step_limit(work: int, kept: int) -> int:
    """The most steps of a loop that does `work` operations and keeps `kept` numbers for each.

    >>> step_limit(1300, 3), step_limit(13_000_000, 3), step_limit(1300, 765)
    (1000000, 1000, 50000)
    """
    affordable = min(MAX_STEPS, MOST_WORK / max(1, work), MOST_KEPT / kept)
    return max(LEAST_LIMIT, int(round_down(affordable)))


@dataclass(frozen=True)
class Ending:
    step: int
    status: Status
    reason: Reason | None = None  # why it is unfinished


class Stepper(ABC):
    """A state is one row of numbers: the parameters, then whatever else the algorithm carries."""

    # What theory says of its learning rate, where it has one.
    alpha_limit: float | None = None  # above this it diverges
    is_unstable = is_at_limit = False

    limit = MAX_STEPS  # of the loop: counted and never timed, so a run ends alike on any machine
    steps_per_round = 1  # a run that is cut off has the verdict of its last whole round

    @abstractmethod
    def first(self) -> Array:
        """The state at step 0, after any pass over the data that showing it will need."""

    @abstractmethod
    def advance(self, state: Array, step: int, count: int) -> Array:
        """The `count` states that follow `state`, which is that of `step`."""

    @abstractmethod
    def costs(self, states: Array) -> Array: ...

    @abstractmethod
    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        """The first ending at or after step `since`, given every step so far."""
