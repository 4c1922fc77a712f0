"""Plays a lesson with two keys, and lets a teacher write one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

import resources
from engine.document import load
from engine.lesson import Scene
from engine.stage import Display, Stage
from gui.controller import Controller
from gui.dialogs.lesson_editor import LessonEditor
from gui.frame import Guess
from gui.work import Moment, Origin, Work

NO_PLOTS = Stage(display=Display(hidden=frozenset({"run", "alpha", "status"})))


class Lessons:
    def __init__(self, parent: QWidget, controller: Controller):
        self._parent, self._controller = parent, controller

    def open(self, title: str, scene: int = 0) -> None:
        """One of the course's lessons."""
        document = load(resources.lessons()[title])
        work = Work(document.stage.experiment, Origin(title, lesson=title), scenes=document.scenes)
        work.origin.saved = work
        self._show(work, scene % len(work.scenes))

    def forward(self) -> None:
        """Reveal, then play to each stop, then move on. Outside a lesson: one step."""
        controller, scene = self._controller, self._controller.work.current_scene
        frame = controller.frame
        if scene is None:
            controller.step()
        elif frame.is_asking:
            self.reveal()
        elif frame.playing:
            controller.go_to(controller.playback.goal)
        elif (ahead := [s for s in _stops(scene) if s > frame.step]) and not controller.is_at_end:
            controller.play(ahead[0])
        else:
            self._turn(1)

    def backward(self) -> None:
        controller, scene = self._controller, self._controller.work.current_scene
        frame = controller.frame
        if scene is None:
            controller.back()
            return
        first = scene.stage.step if scene.stage else 0
        if frame.step > first:
            controller.go_to(max([first, *(s for s in _stops(scene) if s < frame.step)]))
        elif frame.quiz and frame.quiz.is_revealed:
            controller.ask(replace(frame.quiz, is_revealed=False))
        else:
            self._turn(-1)

    def guess(self, guess: Guess) -> None:
        quiz = self._controller.frame.quiz
        if quiz and not quiz.is_revealed:
            self._controller.ask(replace(quiz, guess=guess))

    def reveal(self) -> None:
        controller = self._controller
        self._parent.setFocus()  # takes in a guess that is still being typed
        if quiz := controller.frame.quiz:
            controller.ask(replace(quiz, is_revealed=True))
            if quiz.question.kind == "landing":
                controller.step()

    def leave(self) -> None:
        """Keep what is on the screen, with all of its controls back."""
        controller = self._controller
        display = replace(controller.display, hidden=frozenset(), filling=None)
        controller.load(
            "Leave the scene",
            Moment(replace(controller.work, scene=None), controller.frame.step, display),
        )

    def add_scene(self) -> None:
        work = self._controller.work
        place = len(work.scenes) if work.scene is None else work.scene + 1
        scene = Scene(f"Scene {place + 1}", stage=self._controller.stage)
        self._edit((*work.scenes[:place], scene, *work.scenes[place:]), place)

    def edit(self) -> None:
        self._edit(self._controller.work.scenes, self._controller.work.scene or 0)

    def _edit(self, scenes: tuple[Scene, ...], place: int) -> None:
        controller = self._controller
        controller.go_to(controller.frame.step)
        editor = LessonEditor(self._parent, scenes, place, controller.stage)
        if editor.exec():
            work = replace(controller.work, scenes=tuple(editor.scenes), scene=None)
            if editor.scenes:
                self._show(work, editor.place)
            else:
                controller.load("Edit the lesson", replace(controller.moment, work=work))
        editor.deleteLater()

    def _turn(self, way: int) -> None:
        work = self._controller.work
        assert work.scene is not None
        titles = list(resources.lessons())
        following = titles.index(work.origin.lesson) + way if work.origin.lesson in titles else -1
        if 0 <= work.scene + way < len(work.scenes):
            self._show(work, work.scene + way)
        elif 0 <= following < len(titles):
            self.open(titles[following], min(way, 0))
        elif way > 0:
            self._controller.noticed.emit("That was the last scene.", "PageUp goes back.")

    def scenes(self) -> dict[str, Callable[[], object]]:
        work = self._controller.work
        return {
            f"{n + 1}. {s.title}": partial(self._show, work, n) for n, s in enumerate(work.scenes)
        }

    def _show(self, work: Work, place: int) -> None:
        stage = work.scenes[place].stage or NO_PLOTS
        self._parent.setFocus()  # or a control that the scene hides would pass it to a button
        shown = replace(
            work, experiment=stage.experiment, pins=stage.pins, scene=place, selection=None
        )
        self._controller.load_into_lesson(
            f"Scene {place + 1}", Moment(shown, stage.step, stage.display)
        )


def _stops(scene: Scene) -> list[float]:
    return sorted(float("inf") if stop == "end" else stop for stop in scene.stops)
