"""One run on the screen, and the newer one that the worker is computing to replace it."""

import time

from engine.dataset import variables_of
from engine.training.stepper import MAX_STEPS
from engine.trajectory import Trajectory
from gui.background.worker import SLICE_SECONDS

LOOKAHEAD = 5000


class RunSlot:
    """A job for the worker. Each trajectory holds its own steps, so stale ones cannot mix in."""

    def __init__(self, run: Trajectory) -> None:
        self.wanted = self.shown = run
        self._under_way = run  # what the worker is to work on
        self._worked: Trajectory | None = None  # what it is in the middle of
        self._tried: Trajectory | None = None  # the last whose step 0 it is done with
        self._horizon = 0.0  # the step that the loop should reach
        self._block = 1  # steps that fit in one slice of time

    def want(self, run: Trajectory) -> None:
        if _kind(run) != _kind(self.wanted):
            self._block = 1
        self.wanted = run

    def step_for(self, playhead: float, flat_out: bool = False, stops: bool = False) -> int:
        """Show the newest run that has reached the playhead; return the step to show of it."""
        run = self.wanted
        for each in (self._under_way, run):
            has_arrived = each.is_ready and (each.ending or each.computed >= playhead)
            is_old_picture_void = _kind(each) != _kind(self.shown) or not self.shown.has_begun
            if has_arrived or (each.has_begun and is_old_picture_void):
                self.shown = each
        # A step 0 is seen through even if edits overtake it, or a drag would never show one.
        if self._under_way.has_begun or run.has_begun or self._tried is self._under_way:
            self._under_way = run
        step = self.shown.clamp(playhead)
        if stops and (ending := self.shown.ending) and ending.status == "converged":
            step = min(step, ending.step)
        # With a formula the loop need only keep up; without one, only the loop finds the end.
        if flat_out or run.forecast is None:
            self._horizon = MAX_STEPS
        else:
            self._horizon = step + LOOKAHEAD if step <= MAX_STEPS else 0
        return step

    @property
    def wants_work(self) -> bool:
        run = self._under_way
        goes_on = run is self.wanted and not run.is_complete and run.computed < self._horizon
        return goes_on or not run.has_begun

    @property
    def is_overtaken(self) -> bool:
        return self._worked is not self._under_way

    def work(self) -> None:
        run = self._worked = self._under_way
        if not run.has_begun:
            try:
                run.begin()
            finally:
                self._tried = run
            return
        began = time.perf_counter()
        run.extend(self._block)
        fitting = self._block * SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
        self._block = max(1, min(int(fitting), 4 * self._block + 12, 1024))


def _kind(run: Trajectory) -> tuple[object, ...]:
    """A run can stand in for a newer one on the screen only if they are alike in these."""
    experiment = run.experiment
    return experiment.model, experiment.batch_size, variables_of(experiment.data), run.model.size
