"""The button that moves a lesson on, and the score at its end."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.state import Controller, Frame
from gui.teaching.homework import Homework
from gui.teaching.lesson_player import LessonPlayer, Move
from gui.widgets import ActionButton, Button, label, named, reveal, row

MOVES: dict[Move, str] = {
    "check": "Check",
    "step": "Step ›",
    "run": "Run ›",
    "skip": "Skip ›",
    "next": "Next ›",
}


class ForwardButton(Button):
    """It says what it will do."""

    def __init__(self, controller: Controller, lessons: LessonPlayer) -> None:
        super().__init__(MOVES["next"], "forward", self._press)
        self._controller, self._lessons = controller, lessons
        self.setObjectName("forward")
        controller.changed.connect(self._show_frame)

    def _show_frame(self, frame: Frame) -> None:
        if frame.work.current_scene:
            # A choice is checked as it is picked, so until then there is nothing to do here.
            awaits_choice = frame.is_asking and frame.asks("choice")
            self.setText(MOVES["next" if awaits_choice else self._lessons.move])
            self.setEnabled(not awaits_choice)

    def _press(self) -> None:
        """Unlike the clicker, Check never gives the answer away."""
        if self._lessons.move == "check" and not self._lessons.homework.has_answer_to_check:
            self._controller.notices.tell("Give an answer first.", "Or click “Show the answer”.")
        else:
            self._lessons.forward()


class ScoreLine(QWidget):
    def __init__(self, homework: Homework, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._score = named("score", label(wraps=True))
        self._score.setStyleSheet("font-weight: 600")
        links = (ActionButton(actions[name], "link") for name in ("export_answers", "start_afresh"))
        layout = row(self._score, *links, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()
        homework.scored.connect(self._show_score)

    def _show_score(self, text: str) -> None:
        self._score.setText(text)
        reveal(self, text)
