"""A run as far as it is on the screen: the main one of a frame, or another beside it."""

from functools import cached_property

from engine.arrays import Array
from engine.trajectory import Path, Trajectory


class ShownRun:
    run: Trajectory
    step: int
    reached: int  # the furthest step that has been shown

    @cached_property
    def path(self) -> Path:
        return self.run.path(0, self.step)

    @cached_property
    def seen(self) -> Path:
        """As far as the run has been shown."""
        return self.path if self.reached <= self.step else self.run.path(0, self.reached)

    @property
    def theta(self) -> Array:
        return self.path.last
