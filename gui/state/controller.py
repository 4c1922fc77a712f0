"""Holds the work on the screen, and publishes a frame whenever anything about it changes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from engine.dataset import unseen_count_of
from engine.errors import InputError
from engine.experiment import Experiment
from engine.saved.snapshot import Display, Stage
from engine.sweep import varied_in
from engine.trajectory import Trajectory
from gui.background.run_scheduler import RunScheduler
from gui.state.frame import Frame, is_unsealed
from gui.state.history import Gesture, History
from gui.state.notices import Notices
from gui.state.parts import Part
from gui.state.playhead import Playhead
from gui.state.set_aside import SetAside
from gui.state.view_state import ViewState
from gui.state.workspace import Moment, Work


def _rows(experiment: Experiment, with_unseen: bool) -> int:
    return len(experiment.data) + (unseen_count_of(experiment.data) if with_unseen else 0)


class Controller(QObject):
    changed = Signal(Frame)
    work_changed = Signal()

    def __init__(self, parent: QObject, parts_of: Callable[[Experiment], frozenset[Part]]) -> None:
        super().__init__(parent)
        self._parts_of, self._is_publishing = parts_of, False
        self.work = Work(Experiment()).marked_saved()
        self.history, self.set_aside = History(self, self._restore), SetAside()
        self.notices = Notices(self)
        self.view = ViewState(self, self.notices)
        self.runs = RunScheduler(self, Trajectory(self.work.experiment))
        self.playhead = Playhead(self, self.runs)
        self.frame = self._compose()
        for signal in (self.view.changed, self.playhead.moved, self.runs.progressed):
            signal.connect(self._publish)
        self.view.display_changed.connect(self._follow_display)
        self.runs.failed.connect(self._fail)

    def close(self) -> None:
        self.playhead.pause()
        self.runs.close()

    @property
    def experiment(self) -> Experiment:
        return self.work.experiment

    @property
    def moment(self) -> Moment:
        return Moment(self.work, self.playhead.wanted_step, self.view.display)

    @property
    def stage(self) -> Stage:
        return self.work.stage(self.frame.clock, self.view.display)

    def edit(self, text: str, change: Callable[[], Work], rewind: bool = False) -> None:
        """Make a change, or say why it cannot be made."""
        before = self.work
        self.runs.worker.give_way()
        try:
            self._adopt(change(), settles=self.history.gesture is None)
        except InputError as error:
            self.notices.refuse(str(error))
            return
        if rewind:
            self.playhead.rewind()
        self.history.record_edit(text, before, self.work)
        self._publish()

    def begin_gesture(self, steering: bool = False) -> None:
        self.end_gesture()
        self.history.gesture = Gesture(self.work, steering)
        self.view.preview(None)

    def end_gesture(self) -> None:
        gesture, self.history.gesture = self.history.gesture, None
        if gesture is None:
            return
        if self.work != gesture.before:
            with suppress(InputError):  # then the values that it ran with will have to do
                self._adopt(self.work, settles=True)
            self.history.record_edit(gesture.text, gesture.before, self.work)
        self._want_ghosts()
        self._publish()

    def load(self, text: str, moment: Moment, undoable: bool = True, keeps: bool = False) -> None:
        """Put other work on the screen. With `keeps`, what the same work loses is set aside."""
        self.end_gesture()
        before, waiting = self.moment, set(self.set_aside)
        if keeps:
            self.set_aside.note_turn(before, moment.work)
        self._restore(moment)
        if undoable:
            self.history.record(text, before, moment)
        self._publish()
        for origin, aside in self.set_aside.items():
            if origin not in waiting:
                self.notices.tell(f"“{aside.work.name}” is set aside.", "See File > Unsaved Work.")

    def bring_back(self, moment: Moment) -> None:
        """One of the pieces of work that were set aside."""
        self.load(f"Show {moment.work.name}", moment)

    def note_saved(self) -> None:
        self.work_changed.emit()
        self._publish()

    def undo(self) -> None:
        self.end_gesture()
        self.history.undo()
        self._publish()

    def redo(self) -> None:
        self.end_gesture()
        self.history.redo()
        self._publish()

    def _restore(self, moment: Moment) -> None:
        left, afresh = self.moment, moment.playhead is not None
        self._adopt(moment.work, settles=False, afresh=afresh, display=moment.display)
        self.set_aside.note_move(left, moment.work)
        if moment.playhead is not None:
            self.view.start_afresh(moment)
            self.runs.start_afresh()
            self._want_ghosts()
            self.playhead.rewind()
            self.playhead.seek(moment.playhead)
        self.work_changed.emit()

    def _adopt(
        self, work: Work, settles: bool, afresh: bool = False, display: Display | None = None
    ) -> None:
        """Nothing changes unless the new work can be run."""
        experiment = self.runs.want(work.experiment, work.pins, settles, afresh)
        if any(_rows(experiment, each) != _rows(self.experiment, each) for each in (False, True)):
            self.view.selected = None
        self.view.pointed = None
        self.work = replace(work, experiment=experiment).written(display or self.view.display)
        self._want_ghosts()
        self.work_changed.emit()

    def _follow_display(self) -> None:
        if self.work.is_writing:
            self.work = self.work.written(self.view.display)
            self.work_changed.emit()
        self._want_ghosts()
        self._publish()

    def _want_ghosts(self) -> None:
        in_turn = self.view.display.sequential and Part.CONTOURS in self._parts_of(self.experiment)
        display, experiment = self.view.display, self.experiment
        sweeps = display.study == "unseen" and Part.UNSEEN in self._parts_of(experiment)
        varied = varied_in(experiment, display.varied) if sweeps else None
        self.runs.sweeps.want(experiment, varied, hurried=self.history.gesture is not None)
        self.runs.compare(self.work.pins, in_turn, hurried=self.history.gesture is not None)

    def _compose(self) -> Frame:
        view, gesture = self.view, self.history.gesture
        run, step, ghosts = self.playhead.look(view.display.speed, gesture is not None)
        # The run may trail an edit, so what was pointed at or selected may not be in it.
        has_pointed = view.pointed is not None and len(view.pointed) == run.model.size
        with_unseen = is_unsealed(view.display, view.quiz)
        rows = min(_rows(each, with_unseen) for each in (self.experiment, run.experiment))
        return Frame(
            self.experiment,
            run,
            step,
            self.playhead.reached,
            view.display,
            view.theme,
            ghosts,
            selected=view.selected if (view.selected or 0) < rows else None,
            preview=view.pointed if has_pointed else None,
            term=view.term,
            quiz=view.quiz,
            playing=self.playhead.is_playing,
            in_gesture=gesture is not None,
            steering=gesture is not None and gesture.is_steering,
            parts=self._parts_of(self.experiment),
            loads=view.loads,
            work=self.work,
            can_undo=self.history.canUndo(),
            can_redo=self.history.canRedo(),
            sweep=self.runs.sweeps.shown,
        )

    def _publish(self) -> None:
        """A view may answer a frame with a change. Then the newer frame must be the last sent."""
        self.frame = self._compose()
        if self._is_publishing:
            return
        self._is_publishing, sent = True, None
        try:
            while sent is not self.frame:
                sent = self.frame
                self.changed.emit(sent)
        finally:
            self._is_publishing = False

    def _fail(self, error: Exception) -> None:
        self.playhead.pause()
        raise error
