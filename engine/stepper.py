"""All that the trajectory, the worker and the playhead know of a learning algorithm."""

from dataclasses import dataclass
from typing import Literal, Protocol

from .arrays import Array

MAX_STEPS = 1_000_000

Status = Literal["converged", "diverged", "unfinished"]
Reason = Literal["limit", "jitter", "no minimum", "nothing to learn"]


@dataclass(frozen=True)
class Ending:
    step: int
    status: Status
    reason: Reason | None = None  # why it is unfinished


class Stepper(Protocol):
    """A state is one row of numbers: the parameters, then whatever else the algorithm carries."""

    def first(self) -> Array:
        """The state at step 0."""

    def advance(self, state: Array, step: int, count: int) -> Array:
        """The `count` states that follow `state`, which is that of `step`."""

    def costs(self, states: Array) -> Array: ...

    def verdict(self, states: Array, costs: Array, since: int) -> Ending | None:
        """The first ending at or after step `since`, given every step so far."""
