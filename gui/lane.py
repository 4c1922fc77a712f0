"""One run on the screen, and the newer one that the worker is computing to replace it."""

import time

from engine.stepper import MAX_STEPS
from engine.trajectory import Trajectory
from gui.worker import SLICE_SECONDS

LOOKAHEAD = 5000


class Lane:
    """A job for the worker. Each trajectory holds its own steps, so stale ones cannot mix in."""

    def __init__(self, run: Trajectory) -> None:
        self.wanted = self.shown = run
        self._horizon = 0.0
        self._block = 1

    def want(self, run: Trajectory) -> None:
        if _kind(run) != _kind(self.wanted):
            self.shown, self._block = run, 1  # the old picture and the old pace no longer apply
        self.wanted = run

    def step_for(self, playhead: float, flat_out: bool = False, stops: bool = False) -> int:
        """Show the newest run that has reached the playhead; return the step to show of it."""
        run = self.wanted
        if run.is_ready and (run.ending or run.computed >= playhead):
            self.shown = run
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
        return not self.wanted.is_complete and self.wanted.computed < self._horizon

    def work(self) -> None:
        run, began = self.wanted, time.perf_counter()
        run.extend(self._block)
        fitting = self._block * SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
        self._block = max(1, min(int(fitting), 4 * self._block + 12, 1024))


def _kind(run: Trajectory) -> tuple[object, ...]:
    experiment = run.experiment
    return experiment.model, experiment.batch_size, experiment.data.variables, run.model.size
