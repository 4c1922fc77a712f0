"""Asks where each export goes, and hands it what is on the screen."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget

from engine.dataset import Dataset
from engine.exports.script import write_script
from engine.exports.spreadsheets import write_data, write_rows, write_steps
from engine.exports.worksheet import Worksheet
from engine.tasks import task_named
from gui.background.progress_task import run_with_progress
from gui.background.worker import Cancelled
from gui.exports.handout import save_handout
from gui.exports.lesson_pdf import save_lesson
from gui.exports.poster import Poster
from gui.exports.stills import image_of, save_still
from gui.files import open_save as files
from gui.panels.main_layout import MainLayout
from gui.state import Controller, Frame
from gui.state.parts import CARDS
from gui.teaching.page import Page

PICTURES = "PNG picture (*.png);;PDF drawing (*.pdf);;SVG drawing (*.svg)"
TABLES = "CSV table (*.csv)"


class Exporter:
    def __init__(self, parent: QWidget, controller: Controller, board: Callable[[], MainLayout]):
        self._parent, self._controller, self._board = parent, controller, board

    def copy_picture(self, views: Sequence[str]) -> None:
        with closing(self._poster(self._controller.frame, views)) as poster:
            QApplication.clipboard().setImage(image_of(poster))
        self._controller.notices.tell("The picture is copied.", "Paste it into a slide or a page.")

    def save_picture(self, views: Sequence[str]) -> None:
        name = views[0] if len(views) == 1 else "view"
        with closing(self._poster(self._paused(), views)) as poster:
            save_still(self._ask("Save a Picture", f"{name}.png", PICTURES), poster)

    def save_film(self) -> None:
        from gui.exports.film import save_film  # Pillow would slow the app's start

        frame = self._paused()
        path = self._ask("Save the Run as a GIF", "run.gif", "Looping GIF (*.gif)")
        with closing(self._poster(frame, list(CARDS))) as poster:
            save_film(path, poster, frame, self._controller.work.pins)

    def save_data(self) -> None:
        experiment = self._paused().experiment
        data, kind = experiment.data, task_named(experiment.model).data
        path = self._ask("Save the Data", "data.csv", TABLES)
        if isinstance(data, Dataset):
            run_with_progress("Saving the data…", partial(write_data, path, data))
        else:
            run_with_progress("Saving the data…", partial(write_rows, path, kind.csv_rows(data)))

    def save_steps(self) -> None:
        frame = self._paused()
        path = self._ask("Save the Step Table", "steps.csv", TABLES)
        job = partial(write_steps, path, frame.experiment, frame.step, frame.notation)
        run_with_progress("Saving the steps…", job)

    def save_script(self) -> None:
        frame = self._paused()
        path = self._ask("Save a Script", "descent.py", "Python script (*.py)")
        job = partial(write_script, path, frame.experiment, frame.step)
        run_with_progress("Saving the script…", job)

    def save_worksheet(self) -> None:
        self._save_handout("Save a Worksheet", "worksheet.pdf", is_key=False)

    def save_answer_key(self) -> None:
        self._save_handout("Save the Worksheet’s Key", "answer-key.pdf", is_key=True)

    def _save_handout(self, title: str, ending: str, is_key: bool) -> None:
        frame = self._paused()
        sheet = Worksheet(frame.experiment, frame.notation, self._controller.work.name)
        save_handout(self._ask(title, ending, "PDF document (*.pdf)"), sheet, frame.display, is_key)

    def save_lesson(self, actions: Callable[[], dict[str, QAction]], with_answers: bool) -> None:
        frame, name = self._paused(), "answers.pdf" if with_answers else "lesson.pdf"
        path = self._ask("Save the Lesson as a PDF", name, "PDF document (*.pdf)")
        save_lesson(path, frame, actions(), with_answers)

    def _poster(self, frame: Frame, views: Sequence[str]) -> Poster:
        """The whole view of a scene has its words too; a single plot stays bare."""
        scene, page = frame.work.current_scene, None
        if scene and len(views) > 1:
            is_answered = frame.quiz is not None and frame.quiz.is_revealed
            with_answer = is_answered and not frame.work.has_what_if
            page = Page(scene, frame, self._parent.width(), with_answer)
        return Poster(self._board(), frame, views, page)

    def _paused(self) -> Frame:
        """A run that played on behind the dialog would leave the moment that the user chose."""
        self._controller.end_gesture()
        if self._controller.frame.playing:
            self._controller.playhead.toggle_run()
        return self._controller.frame

    def _ask(self, title: str, ending: str, kinds: str) -> Path:
        name = re.sub(r"\.\w{3,4}$", "", self._controller.work.name)
        words = re.findall(r"\w+", name[:80].lower().replace("'", ""))
        if path := files.choose_where(self._parent, title, "-".join([*words, ending]), kinds):
            return path
        raise Cancelled
