"""Plays a lesson with two keys, and lets a teacher write one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

import resources
from engine.document import load
from engine.saved.contents import Scene
from engine.text import formula
from gui.background.progress_task import wait_for
from gui.dialogs.messages import answer_to, ask_either
from gui.files.recovery import Draft
from gui.state import Controller, Moment, Origin, Work
from gui.state.command import Listing
from gui.system.key_names import own_keys
from gui.teaching.course_menu import course_listing
from gui.teaching.homework import Homework
from gui.teaching.lesson_editor import LessonEditor

Move = Literal["check", "step", "run", "skip", "next"]


class LessonPlayer:
    def __init__(self, parent: QWidget, controller: Controller, keep: Callable[[Draft], None]):
        self._parent, self._controller, self._keep_draft = parent, controller, keep
        self.homework = Homework(parent, controller)

    def course(self) -> Listing:
        return course_listing(self.open, self.homework)

    def open_first(self) -> None:
        self.open(next(iter(resources.lessons())))

    def open(self, title: str, scene: int = 0) -> None:
        """One of the course's lessons."""
        wait_for(formula.warm_up)
        document = wait_for(partial(load, resources.lessons()[title]))
        work = Work(document.stage.experiment, Origin(title, lesson=title), scenes=document.scenes)
        self._show(work.marked_saved(), scene % len(work.scenes))

    @property
    def move(self) -> Move:
        """What comes next in the scene."""
        frame, stop = self._controller.frame, self._next_stop
        if frame.is_asking:
            return "check"
        if frame.playing:
            return "skip"
        if stop is None:
            return "next"
        return "step" if stop == frame.step + 1 else "run"

    @property
    def _next_stop(self) -> float | None:
        controller, scene = self._controller, self._controller.work.current_scene
        if scene is None or controller.playhead.is_at_end:
            return None
        return next((stop for stop in scene.stop_steps if stop > controller.frame.step), None)

    def forward(self) -> None:
        """Check or reveal, then play to each stop, then move on. Outside a lesson: one step."""
        playhead = self._controller.playhead
        if self._controller.work.current_scene is None:
            playhead.step()
        elif self.homework.has_answer_to_check:
            self.homework.check()
        elif self.move == "check":
            self.homework.reveal()
        elif self.move == "skip":
            playhead.go_to(playhead.goal)
        elif (stop := self._next_stop) is not None:
            playhead.play(stop)
        else:
            self._turn(1)

    def backward(self) -> None:
        controller, scene = self._controller, self._controller.work.current_scene
        frame = controller.frame
        if scene is None:
            controller.playhead.back()
            return
        first = scene.stage.step if scene.stage else 0
        if frame.step > first:
            passed = (stop for stop in scene.stop_steps if stop < frame.step)
            controller.playhead.go_to(max([first, *passed]))
        elif frame.quiz and frame.quiz.is_revealed and not frame.quiz.record.is_settled:
            controller.view.ask(replace(frame.quiz, is_revealed=False, mark=None))
        elif controller.work.practice:
            self._turn(0)
        else:
            self._turn(-1)

    def leave(self) -> None:
        """Keep what is on the screen, with all of its controls back."""
        controller = self._controller
        display = controller.view.display.with_all_controls()
        work = replace(controller.work, scene=None)
        controller.load("Leave the scene", Moment(work, controller.frame.step, display))

    def set_writing(self, is_writing: bool) -> None:
        work = self._controller.work
        if is_writing and work.practice and work.scene is not None:
            self._show(replace(work, is_writing=True), work.scene)
            return
        text = "Write the lesson" if is_writing else "Play the lesson"
        if work.scenes and is_writing != work.is_writing:
            self._controller.load(text, Moment(replace(work, is_writing=is_writing)))

    def keep_what_if(self) -> None:
        controller = self._controller
        kept = replace(controller.work, is_writing=True).written(controller.view.display)
        controller.load("Keep the what-if", Moment(replace(kept, is_writing=False)))

    def drop_what_if(self) -> None:
        work = self._controller.work
        assert work.scene is not None
        self._controller.load("Drop the what-if", work.at_scene(work.scene, practice=work.practice))

    def decide_what_if(self) -> bool:
        """Before a save, so that the file and the screen agree. False if the user cancels."""
        scene = self._controller.work.current_scene
        if not (scene and self._controller.work.has_what_if) or self._controller.work.practice:
            return True
        question = f"You have tried a what-if on the scene “{scene.title}”. Keep it in the scene?"
        keeps = ask_either(self._parent, question, "Keep in the Scene", "Drop the What-If")
        if keeps:
            self.keep_what_if()
        elif keeps is not None:
            self.drop_what_if()
        return keeps is not None

    def add_scene(self) -> None:
        work = self._controller.work
        place = len(work.scenes) if work.scene is None else work.scene + 1
        scene = Scene(f"Scene {place + 1}", stage=self._controller.stage)
        self._edit((*work.scenes[:place], scene, *work.scenes[place:]), place)

    def edit(self) -> None:
        self._edit(self._controller.work.scenes, self._controller.work.scene or 0)

    def _edit(self, scenes: tuple[Scene, ...], place: int) -> None:
        controller = self._controller
        controller.playhead.go_to(controller.frame.step)
        wait_for(formula.warm_up)
        editor = LessonEditor(self._parent, scenes, place, controller.stage, controller.view.theme)
        editor.drafted.connect(self._keep_draft)
        is_accepted = answer_to(editor)
        self._keep_draft(None)
        if not is_accepted:
            return
        is_writing = bool(editor.scenes) and not controller.view.theme.is_presenting
        scenes = tuple(editor.scenes)
        work = replace(controller.work.with_scenes(scenes), is_writing=is_writing)
        if scenes:
            self._show(work, editor.place, parks=controller.work.scene is None)
        else:
            display = controller.view.display.with_all_controls()
            controller.load("Edit the lesson", Moment(work, controller.frame.step, display))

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
            self._controller.notices.tell("That was the last scene.", own_keys("PageUp goes back."))

    def scenes(self) -> Listing:
        work = self._controller.work
        titles = enumerate(scene.title for scene in work.scenes)
        return {f"{at + 1}. {title}": partial(self._show, work, at) for at, title in titles}

    def _show(self, work: Work, place: int, parks: bool = True) -> None:
        self._parent.setFocus()  # or a control that the scene hides would pass it to a button
        self._controller.load(f"Scene {place + 1}", work.at_scene(place, parks), keeps=True)
