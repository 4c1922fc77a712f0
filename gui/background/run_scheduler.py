"""The runs on the screen, and the worker that computes them."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase

from PySide6.QtCore import QObject, QTimer, Signal

from engine.dataset import variables_of
from engine.defaults import settle
from engine.edits import with_data
from engine.errors import InputError
from engine.experiment import Experiment
from engine.geometry.cost_grid import Sampling
from engine.saved.snapshot import Pin
from engine.tasks import model_of
from engine.training.optimisers import METHODS
from engine.trajectory import Trajectory
from gui.background.progress_task import wait_for
from gui.background.run_slot import RunSlot
from gui.background.shown_run import ShownRun
from gui.background.sweep_slot import SweepSlot
from gui.background.worker import Worker

QUICK_VALUES = 60_000  # more than these are gone through in the background
NEWS_MS = 30  # news waits this long for a frame that is coming anyway
IN_TURN = "one after the other"


@dataclass(frozen=True)
class Ghost(ShownRun):
    """Another run on the same plots."""

    tag: str  # short enough to stand beside a line
    label: str
    run: Trajectory
    step: int
    colour: str
    pin: int | None = None  # its place among the pins
    is_rival: bool = False  # it races the main run, by another method
    reached: int = 0


class RunScheduler(QObject):
    progressed = Signal()  # in a way that changes the picture
    failed = Signal(object)

    def __init__(self, parent: QObject, run: Trajectory) -> None:
        super().__init__(parent)
        self.main, self.worker = RunSlot(run), Worker()
        self.sweeps = SweepSlot()
        self._others: dict[Hashable, RunSlot] = {}
        self._pins: tuple[Pin, ...] = ()
        self._ghosts: dict[Ghost, Ghost] = {}
        self._sampling: Sampling | None = None
        self._playhead, self._is_flat_out, self._turn = 0.0, False, 0
        self._is_hurried = False
        self.reached = 0  # the furthest step that has been shown
        self._told: list[object] = []  # what the last frame knew
        self._news = QTimer(self, singleShot=True, interval=NEWS_MS)
        self._news.timeout.connect(self.progressed)
        self.worker.progressed.connect(self._catch_up)
        self.worker.failed.connect(self.failed)

    def close(self) -> None:
        self._news.stop()
        self.worker.stop()

    def want(
        self, experiment: Experiment, pins: tuple[Pin, ...], settles: bool, afresh: bool
    ) -> Experiment:
        """Make it the main run, or raise InputError. `afresh`, no old picture stands in for it."""
        self.worker.give_way()
        wanted, data = self.main.wanted, experiment.data
        terms = experiment.settings.terms_per_feature
        rereads = afresh or terms != wanted.experiment.settings.terms_per_feature
        is_long = rereads and len(data) * max(2, len(variables_of(data))) * terms > QUICK_VALUES

        def prepare() -> Trajectory:
            settled = settle(experiment) if settles else experiment
            if afresh and is_long:  # so that the pins find their pass over the data done
                for pin in pins:
                    with suppress(InputError):
                        model_of(with_data(pin.experiment, settled.data))
            if settled == wanted.experiment and (wanted.has_begun or not afresh):
                return wanted
            return Trajectory(settled, lazy=not afresh)

        self.main.want(wait_for(prepare) if is_long else prepare())
        return self.main.wanted.experiment

    def start_afresh(self) -> None:
        """No old picture stands in for these runs."""
        self.main, self._others = RunSlot(self.main.wanted), {}

    def compare(self, pins: tuple[Pin, ...], in_turn: bool, hurried: bool) -> None:
        """Run these beside the main run. In a hurry, they take turns to follow the data."""
        current = self.main.wanted.experiment
        wanted: dict[Hashable, Pin] = {pin: pin for pin in pins}
        if in_turn and current.is_plain_batch:
            wanted[IN_TURN] = Pin(IN_TURN, replace(current, simultaneous=False))
        old, self._others, self._pins = self._others, {}, pins
        self._turn, self._is_hurried = self._turn + 1, hurried
        for place, (key, pin) in enumerate(wanted.items()):
            with suppress(InputError):  # its settings may not run on the data as it is now
                experiment, slot = with_data(pin.experiment, current.data), old.get(key)
                is_due = not hurried or place == self._turn % len(wanted)
                if slot is None:
                    slot = RunSlot(Trajectory(experiment, lazy=True))
                elif is_due and slot.wanted.experiment != experiment:
                    slot.want(Trajectory(experiment, lazy=True))
                self._others[key] = slot

    @property
    def rivals(self) -> list[Trajectory]:
        """The runs that race the main one. The playhead goes on until the last has ended."""
        slots = (self._others.get(pin) for pin in self._pins if self._is_rival(pin))
        return [slot.shown for slot in slots if slot and slot.shown.has_begun]

    def _is_rival(self, pin: Pin) -> bool:
        """It runs from step 0, and its method is enough to name it."""
        methods = [each.experiment.method for each in self._pins if each.step == 0]
        methods.append(self.main.wanted.experiment.method)
        return pin.step == 0 and methods.count(pin.experiment.method) == 1

    def sample(self, sampling: Sampling) -> None:
        """Fill in a cost grid, in place of any that was under way."""
        self._sampling = sampling
        self._assign()

    def show_at(self, playhead: float, flat_out: bool) -> tuple[Trajectory, int, tuple[Ghost, ...]]:
        """What a frame shows now; the worker then goes on to what it will need."""
        self._playhead, self._is_flat_out = playhead, flat_out
        shown = self._shown()
        self._told = self._knowledge(*shown)
        self._news.stop()
        self.worker.give_way()
        self._assign()
        return shown

    def _shown(self) -> tuple[Trajectory, int, tuple[Ghost, ...]]:
        step, ghosts = self.main.step_for(self._playhead, self._is_flat_out, bool(self.rivals)), []
        for place, pin in enumerate(self._pins):
            if slot := self._others.get(pin):
                is_rival, colour = self._is_rival(pin), f"series {place}"
                if is_rival:
                    tag, playhead = METHODS[pin.experiment.method].label, self._playhead
                else:
                    tag, playhead = ascii_uppercase[place], max(pin.step, step)
                at, run = slot.step_for(playhead, stops=True), slot.shown
                seen = min(self.reached, run.last_step) if is_rival else 0
                ghosts.append(Ghost(tag, pin.label, run, at, colour, place, is_rival, seen))
        if slot := self._others.get(IN_TURN):
            reached = slot.step_for(step, stops=True)
            ghosts.append(Ghost(IN_TURN, IN_TURN, slot.shown, reached, "residual"))
        known = self._ghosts  # one that has not changed has its path worked out already
        begun = (known.get(ghost, ghost) for ghost in ghosts if ghost.run.has_begun)
        self._ghosts = {ghost: ghost for ghost in begun}
        return self.main.shown, step, tuple(self._ghosts)

    def _knowledge(self, run: Trajectory, step: int, ghosts: tuple[Ghost, ...]) -> list[object]:
        """All that the worker's progress can change in a frame."""
        runs = [(run, step), *((ghost.run, ghost.step) for ghost in ghosts)]
        facts = ((each, at, each.ending, each.is_ready) for each, at in runs)
        sweep = self.sweeps.shown
        swept = sweep and (sweep, len(sweep.trials), sweep.wants_work)
        return [run.is_by_formula(step), swept, self._sampling and self._sampling.grid, *facts]

    def _assign(self) -> None:
        slots = [self.main, *self._others.values()]
        # A run that the next frame replaces is not worth looping through, if a formula answers.
        needed = [slot for slot in slots if not (self._is_hurried and slot.wanted.forecast)]
        self.worker.assign([*needed, *filter(None, [self._sampling, self.sweeps.wanted])])

    def _catch_up(self) -> None:
        self.worker.acknowledge()
        if self._knowledge(*self._shown()) != self._told and not self._news.isActive():
            self._news.start()
        self._assign()
