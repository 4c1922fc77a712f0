"""A scene's question: its prompt, the class's guess, and the answer with its explanation."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.errors import require
from engine.marking.answers import Guess
from engine.marking.practice import has_fresh_numbers
from engine.saved.contents import MAX_CHOICES
from engine.text.numbers import parse, show
from gui.state import Controller
from gui.state.frame import Frame, Quiz
from gui.teaching.homework import asked_figures
from gui.teaching.lesson_player import LessonPlayer
from gui.teaching.prose import Prose, ProseButton, Typesetter
from gui.teaching.slide import numeral
from gui.widgets import (
    STRETCH,
    Button,
    Field,
    column,
    group,
    label,
    named,
    reveal,
    row,
)

ENTRIES = {
    "number": "Our guess:",
    "line": "Drag a line across the plot, or type w; b",
    "landing": "Click on the contours, or type w; b in the data’s units",
}
CHANGED = "The scene has been changed, so its explanation is hidden. Undo brings it back."


class QuestionView(QWidget):
    def __init__(self, controller: Controller, lessons: LessonPlayer) -> None:
        super().__init__()
        self._controller, self._homework = controller, lessons.homework
        self._prompt, self._answer = Prose("asked"), Prose("answer")
        self._choices = [
            ProseButton("choice", partial(self._choose, n)) for n in range(MAX_CHOICES)
        ]
        for number, button in enumerate(self._choices):
            button.setCheckable(True)
            button.setObjectName(f"choice_{number + 1}")
        self._choice_row = row(*self._choices, STRETCH)
        self._ask, self._field = label(), Field("guess", "Our guess", 10)
        self._field.takes_number_row = True
        self._field.read = self._read_guess
        self._field.entered.connect(self._homework.guess)
        # Queued, as the field takes in what was typed only after this signal.
        self._field.returnPressed.connect(self._homework.check, Qt.ConnectionType.QueuedConnection)
        self._field.refused.connect(controller.notices.refuse)
        self._entry = group(row(self._ask, self._field))
        self._verdict = Prose("verdict")
        self._give_up = named(
            "show_answer", Button("Show the answer", "link", self._homework.give_up)
        )
        self._fresh = named(
            "fresh_numbers", Button("Fresh numbers", "link", self._homework.practise)
        )
        # The verdict shares this row, so the plots keep still while a student tries again.
        self._marking = row(
            self._entry, self._verdict, STRETCH, self._give_up, self._fresh, spacing=12
        )
        self._marking.setStretchFactor(self._verdict, 100)
        self._keys = [QShortcut(key, self) for key in "0123456789-"]
        for shortcut in self._keys:
            shortcut.activated.connect(partial(self._type, shortcut.key().toString()))
        self._layout = column(self._prompt, self._choice_row, self._marking, self._answer)
        self.setLayout(self._layout)

    def show_frame(self, frame: Frame, setter: Typesetter) -> None:
        """Called when the scene, the quiz, the run or the text's size is new."""
        quiz, scene = frame.quiz, frame.work.current_scene
        stage, is_changed = scene.stage if scene else None, frame.work.is_scene_changed
        self._setter = setter = replace(setter, figures=asked_figures(frame))
        is_alone = not frame.theme.is_presenting
        may_practise = is_alone and scene and has_fresh_numbers(scene) and not frame.work.is_writing
        reveal(self._give_up, is_alone and frame.is_asking)
        reveal(self._fresh, may_practise and not frame.is_asking)
        self._verdict.show_rich(setter.rich(*_verdict(frame), is_bold=True))
        reveal(self, quiz)
        self._layout.setSpacing(setter.size // (5 if stage else 2))
        self._prompt.show_rich(setter.rich(quiz.question.prompt if quiz else "", "accent", True))
        self._show_answer(quiz, is_changed)
        self._show_inputs(quiz, is_changed)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Choices that do not fit side by side stand one above the other."""
        scene, way = self._controller.work.current_scene, QBoxLayout.Direction
        choices = sum(each.sizeHint().width() + 6 for each in self._choices if not each.isHidden())
        is_list = choices > self.width() or (scene and scene.stage is None)
        self._choice_row.setDirection(way.TopToBottom if is_list else way.LeftToRight)

    def _show_answer(self, quiz: Quiz | None, is_changed: bool) -> None:
        if not (quiz and quiz.is_revealed):
            self._answer.show_rich()
            return
        setter, question = self._setter, quiz.question
        is_prepared = question.explanation or question.kind == "choice"
        self._answer.show_rich(
            setter.rich(CHANGED if is_changed and is_prepared else question.explanation),
        )

    def _show_inputs(self, quiz: Quiz | None, is_changed: bool) -> None:
        kind = quiz.question.kind if quiz else None
        choices = quiz.question.choices if quiz and kind == "choice" else ()
        for number, button in enumerate(self._choices):
            reveal(button, number < len(choices))
            if quiz and number < len(choices):
                is_shown = quiz.is_revealed and not is_changed
                is_right = is_shown and number in quiz.question.right_choices
                was_tried = any(each.guess == number for each in quiz.record.tries)
                is_guess = quiz.guess == number
                is_marked = not is_changed and (was_tried or (is_guess and quiz.mark))
                mark = "✓" if is_right else "✗" if is_marked else ""
                button.setChecked(is_right if mark else is_guess)
                text = f"{mark or numeral(number)}  {choices[number]}"
                colour = "on accent" if button.isChecked() else "text"
                button.show_rich(self._setter.rich(text, colour))
        is_open = quiz is not None and kind in ENTRIES and not quiz.is_revealed
        reveal(self._entry, is_open)
        for shortcut in self._keys:
            shortcut.setEnabled(quiz is not None and not quiz.is_revealed)
        self._keys[-1].setEnabled(is_open)  # on AZERTY, the minus is also the sixth choice's key
        is_alone = not self._controller.frame.theme.is_presenting
        entry = "Your answer:" if is_alone and kind == "number" else ENTRIES.get(kind or "", "")
        self._ask.setText(self._setter.in_notation(entry))
        self._field.show_value(
            show(quiz.guess, 6) if quiz and isinstance(quiz.guess, float) else ""
        )

    def _type(self, key: str) -> None:
        """A guess can be typed at once, with no click into its field."""
        if self._entry.isVisible():
            self._field.setFocus()
            self._field.clear()
            self._field.insert(key)
        elif key.isdigit() and key != "0":
            self._choose(int(key) - 1)

    def _choose(self, number: int) -> None:
        quiz = self._controller.frame.quiz
        if quiz and quiz.question.kind == "choice" and number < len(quiz.question.choices):
            self._homework.guess(number)
            self._homework.check()
        self.show_frame(self._controller.frame, self._setter)

    def _read_guess(self, text: str) -> Guess:
        frame = self._controller.frame
        if frame.asks("number"):
            return parse(text)
        parts = text.split(";") if ";" in text else text.split()
        require(len(parts) == 2, "Type two numbers with ; between them, as in 0.5; 2.")
        first, second = (parse(part.strip().rstrip(",")) for part in parts)
        if frame.asks("landing"):
            figures = asked_figures(frame)
            require(len(frame.axes) == 2, "This scene has no contours to mark a step on.")
            return figures.landing(list(frame.axes), np.array([first, second]))
        return np.array([(x, first * x + second) for x in frame.data.mean[0] + np.array([-1, 0])])


def _verdict(frame: Frame) -> tuple[str, str]:
    """Its words and their colour."""
    quiz = frame.quiz
    if quiz is None:
        return "", "text"
    mark = quiz.mark if quiz.marked_on in (None, frame.experiment) else None
    answer = _answer(quiz, frame) if quiz.is_revealed else ""
    if mark is None:
        return answer, "text"
    if mark.is_right and quiz.record.outcome == "after the answer" and not frame.work.practice:
        return f"✓ Right, but you had seen the answer, so it earns no point. {answer}", "best"
    if mark.is_right:
        return f"✓ Right. {answer}", "best"
    if quiz.is_revealed:
        return f"✗ Wrong. {answer}", "bad"
    return " ".join(filter(None, ("✗ Wrong.", mark.hint, "Try again."))), "bad"


def _answer(quiz: Quiz, frame: Frame) -> str:
    if quiz.question.kind != "number":
        return ""
    answer = f"Answer: {asked_figures(frame).answer(quiz.question.quantity)}"
    if not isinstance(quiz.guess, float):
        return answer
    whose = "our guess" if frame.theme.is_presenting else "yours"
    return f"{answer}; {whose}: {show(quiz.guess, 6)}"
