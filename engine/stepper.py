"""All that the trajectory, the worker and the playhead know of a learning algorithm."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from .arrays import Array

MAX_STEPS = 1_000_000

Status = Literal["converged", "diverged", "unfinished"]
Reason = Literal["limit", "jitter", "no minimum", "saddle", "nothing to learn"]


@dataclass(frozen=True)
class Ending:
    step: int
    status: Status
    reason: Reason | None = None  # why it is unfinished


class Stepper(ABC):
    """A state is one row of numbers: the parameters, then whatever else the algorithm carries."""

    # What theory says of its learning rate, where it has one.
    alpha_limit: float | None = None  # above this it diverges
    is_unstable = is_at_limit = overshoots = False

    @abstractmethod
    def first(self) -> Array:
        """The state at step 0."""

    @abstractmethod
    def advance(self, state: Array, step: int, count: int) -> Array:
        """The `count` states that follow `state`, which is that of `step`."""

    @abstractmethod
    def costs(self, states: Array) -> Array: ...

    @abstractmethod
    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        """The first ending at or after step `since`, given every step so far."""

    def last_judged(self, step: int) -> int:
        """The step whose verdict holds for a run that is cut off at `step`."""
        return step
