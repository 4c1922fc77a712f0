"""The user's intents to change the experiment, each with its rule for the playhead."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from engine import edits
from engine.arrays import Array
from engine.data.features import Scaling
from engine.defaults import settle
from engine.errors import InputError, require
from engine.experiment import Experiment, Start
from engine.other_tasks import variant
from engine.saved.snapshot import MAX_PINS, Pin, require_room
from engine.tasks import model_of, task_named
from engine.text.numbers import round_down
from engine.training.setup import Data
from gui.state.controller import Controller
from gui.state.parts import Part
from gui.state.workspace import Moment, Work


class Editing:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def add_point(self, row: Array) -> None:
        self._change("Add point", lambda now: edits.with_data(now, now.data.added(row)))

    def move_point(self, index: int, row: Array) -> None:
        self._change("Move point", lambda now: edits.with_data(now, now.data.moved(index, row)))

    def remove_point(self, index: int) -> None:
        self._change("Remove point", lambda now: edits.with_data(now, now.data.removed(index)))

    def edit_data(self, text: str, change: Callable[[Any], Data]) -> None:
        """For data of a task's own kind. `change` may raise InputError."""
        self._change(text, lambda now: edits.with_data(now, change(now.data)))

    def clear(self) -> None:
        controller = self._controller
        work, experiment = controller.work, settle(edits.cleared(controller.experiment))
        if work.origin.path or work.scenes or work.other_tasks.stages:
            blank = replace(work, experiment=experiment, selection=None, example=None)
        else:
            blank = Work(experiment).marked_saved()
        controller.load(f"Clear {task_named(experiment.model).data.noun}", Moment(blank, 0))

    def use_model(
        self, text: str, model: str, change: Callable[[Experiment], Experiment] = lambda now: now
    ) -> None:
        """Another model of the same task, on the same points. The one that it replaces waits."""
        controller, work = self._controller, self._controller.work
        if model == work.experiment.model:
            self._change(text, change, rewind=True)
            return
        shown, others = controller.stage, work.other_tasks
        try:
            if scene := work.current_scene:  # a what-if, which leaves the user's own work alone
                is_own = scene.stage and scene.stage.experiment.model == model
                stage = variant(shown, model, scene.stage if is_own else None)
            else:
                stage, others = others.vary(shown, model)
            if (changed := change(stage.experiment)) != stage.experiment:
                stage = replace(stage, experiment=settle(changed), step=0)
        except InputError as error:
            controller.notices.refuse(str(error))
            return
        display = replace(controller.view.display, axes=stage.display.axes, diagram=True)
        display = replace(display, fixed_frame=stage.display.fixed_frame)
        switched = replace(work.showing(stage), other_tasks=others)
        controller.load(text, Moment(switched, stage.step, display), keeps=True)

    def set_start(self, start: Start | None) -> None:
        work, step = self._controller.work, self._controller.frame.step
        if self._controller.frame.has(Part.TRAILS) and step:
            work = replace(work, pins=_with_trail(work, step))
        restarted = partial(replace, work.experiment, start=start)
        self._controller.edit("Set start", lambda: replace(work, experiment=restarted()), True)

    def move_handle(self, settings: dict[str, Any]) -> None:
        self._change("Move the model", lambda now: replace(now, **settings), rewind=True)

    def restart(self, text: str, **settings: Any) -> None:
        """With settings that give the parameters another meaning."""
        self._change(text, lambda now: replace(now, start=None, **settings), rewind=True)

    def new_start(self) -> None:
        self.restart("New start", seed=self._controller.experiment.seed + 1)

    def set_parameter(self, index: int, value: float) -> None:
        frame = self._controller.frame
        theta = frame.theta.copy()
        theta[index] = value
        self.set_start(frame.run.model.start_at(theta))

    def continue_from_here(self) -> None:
        frame = self._controller.frame
        self.set_start(frame.run.model.start_at(frame.theta))

    def set_alpha(self, alpha: float) -> None:
        self._tune("Set α", lambda now: edits.with_alpha(now, alpha))

    def set_auto_alpha(self, auto: bool) -> None:
        if auto:
            self.configure("Automatic α", auto_alpha=True)
        else:
            self.set_alpha(self._controller.experiment.alpha)

    def scale_alpha(self, way: int) -> None:
        """To the next round rate up or down."""
        alpha = self._controller.experiment.alpha
        nudged = min(2.01 * alpha, 1e300) if way > 0 else max(0.99 * alpha, 1e-300)
        self.set_alpha(round_down(nudged))

    def use_good_rate(self) -> None:
        self._change("Automatic α", lambda now: replace(now, auto_alpha=True), rewind=True)

    def standardise(self) -> None:
        def scaled(now: Experiment) -> Experiment:
            return replace(edits.with_scaling(now, now.settings.full_scaling), auto_alpha=True)

        self._change("Standardise", scaled, rewind=True)

    def set_scaling(self, scaling: Scaling | None) -> None:
        self._tune("Set scaling", lambda now: edits.with_scaling(now, scaling))

    def set_auto_scaling(self, auto: bool) -> None:
        self.set_scaling(None if auto else self._controller.experiment.scaling)

    def hold_b(self, held: bool) -> None:
        self._tune("Hold b at 0", lambda now: edits.with_shape(now, now.degree, not held))

    def set_degree(self, degree: int) -> None:
        self._tune("Set degree", lambda now: edits.with_shape(now, degree, now.intercept))

    def configure(self, text: str, **settings: Any) -> None:
        self._tune(text, lambda now: replace(now, **settings))

    def pin(self) -> None:
        work, step = self._controller.work, self._controller.frame.step

        def pinned() -> Work:
            pins = _pinned(work, step)
            require_room(pins)
            return replace(work, pins=pins)

        self._controller.edit("Pin run", pinned)

    def unpin(self, place: int | None = None) -> None:
        work = self._controller.work
        kept = () if place is None else work.pins[:place] + work.pins[place + 1 :]
        self._controller.edit("Unpin", lambda: replace(work, pins=kept))

    def compare(self, rivals: Callable[[Experiment], tuple[Experiment, tuple[Pin, ...]]]) -> None:
        work = self._controller.work

        def compared() -> Work:
            experiment, added = rivals(work.experiment)
            own = tuple(pin for pin in work.pins if not pin.is_automatic)
            excess = len(own) + len(added) - MAX_PINS
            require(excess <= 0, f"The comparison needs {len(added)} pins: unpin {excess} first.")
            pins = own + tuple(replace(pin, is_automatic=True) for pin in added)
            return replace(work, experiment=experiment, pins=pins)

        self._controller.edit("Compare runs", compared, rewind=True)
        if self._controller.work is not work:  # or it was refused
            self._controller.playhead.play()

    def _tune(self, text: str, change: Callable[[Experiment], Experiment]) -> None:
        """In mid-run the playhead stays; after the end it goes back, to show the new descent."""
        playhead, in_gesture = self._controller.playhead, self._controller.frame.in_gesture
        is_over = playhead.position == float("inf") or (playhead.is_at_end and not in_gesture)
        self._change(text, change, rewind=is_over)

    def _change(
        self, text: str, change: Callable[[Experiment], Experiment], rewind: bool = False
    ) -> None:
        edit, work = self._controller.edit, self._controller.work
        edit(text, lambda: replace(work, experiment=change(work.experiment)), rewind)


def _pinned(work: Work, step: int) -> tuple[Pin, ...]:
    new = Pin(edits.label_of(model_of(work.experiment)), work.experiment, step)
    data = new.experiment.data
    return *(pin for pin in work.pins if replace(pin.experiment, data=data) != new.experiment), new


def _with_trail(work: Work, step: int) -> tuple[Pin, ...]:
    """The run is pinned for the user. Only an earlier run pinned that way makes room for it."""
    *pins, run = _pinned(work, step)
    if len(pins) < len(work.pins):  # it is pinned already
        return work.pins
    pins.append(replace(run, is_automatic=True))
    if len(pins) > MAX_PINS:
        pins.remove(next(pin for pin in pins if pin.is_automatic))
    return tuple(pins)
