"""The user's intents that decide how well a model carries over: held-out rows, degree and λ."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from engine import edits
from engine.data.held_out import toggled
from engine.dataset import Dataset, unseen_count_of
from engine.defaults import settle
from engine.errors import require
from engine.experiment import Experiment
from engine.saved.snapshot import Varied
from engine.sweep import with_value
from engine.tables.split import example_marks
from engine.tasks import model_of, task_named
from gui.background.progress_task import wait_for
from gui.state.controller import Controller
from gui.state.workspace import Work

QUICK_ROWS = 50_000  # more than these are sorted out in the background
_UNDO_TEXTS = {"degree": "Set degree", "penalty": "Set λ", "examples": "Hold out points"}


class UnseenEditing:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def hold_out_share(self, share: float) -> None:
        now = self._controller.experiment
        kind = task_named(now.model).data
        self._split(lambda data: kind.with_share_held_out(data, share, now.seed))

    def draw_again(self) -> None:
        """The same share, by the next seed."""
        controller, data = self._controller, self._controller.experiment.data
        controller.begin_gesture()
        reseeded = replace(controller.experiment, seed=controller.experiment.seed + 1)
        controller.edit("Hold out points", lambda: replace(controller.work, experiment=reseeded))
        self.hold_out_share(data.unseen_count / (len(data) + data.unseen_count))
        controller.end_gesture()

    def hold_out_marked(self, column: int) -> None:
        selection = self._controller.work.selection

        def marked(data: Dataset) -> Dataset:
            assert selection
            is_same = np.array_equal(data.whole.rows(), selection.data.whole.rows())
            require(is_same, "The points have been edited, so they no longer match that column.")
            return data.holding_out(example_marks(selection, column))

        self._split(marked)

    def toggle(self, index: int) -> None:
        self._split(lambda data: toggled(data, index), by_hand=True)

    def show_penalty(self, is_shown: bool) -> None:
        strength = 0 if is_shown else None
        self._edit("Penalty λ", lambda now: edits.with_penalty(now, strength))

    def set(self, varied: Varied, value: float) -> None:
        """Even in a drag, an automatic α follows: the old one could diverge."""
        self._controller.runs.reached = 0  # the old run's length says nothing of the new one's
        self._edit(_UNDO_TEXTS[varied], lambda now: settle(with_value(now, varied, value)))

    def pick(self, varied: Varied, value: float) -> None:
        """One of a sweep's best fits, so the run goes to its end."""
        self.set(varied, value)
        self._controller.playhead.go_to(math.inf)

    def _edit(self, text: str, change: Callable[[Experiment], Experiment]) -> None:
        work = self._controller.work
        self._controller.edit(text, lambda: self._changed(work, change))

    def _split(self, change: Callable[[Any], Any], by_hand: bool = False) -> None:
        work = self._controller.work

        def split() -> Work:
            new = self._changed(work, lambda now: edits.with_data(now, change(now.data)))
            if by_hand or work.selection is None or work.stage().is_edited:
                return new
            # It is a setting rather than an edit: the points are still those of their table.
            return replace(new, selection=replace(work.selection, data=new.experiment.data))

        self._controller.edit("Hold out point" if by_hand else "Hold out points", split)
        self._controller.view.select(None)

    @staticmethod
    def _changed(work: Work, change: Callable[[Experiment], Experiment]) -> Work:
        now = work.experiment

        def prepared() -> Experiment:
            model_of(changed := change(now))  # its pass over the new rows is then done
            return changed

        is_long = len(now.data) + unseen_count_of(now.data) > QUICK_ROWS
        return replace(work, experiment=wait_for(prepared) if is_long else change(now))
