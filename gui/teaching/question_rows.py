"""The rows of a scene's form that hold its question."""

from typing import get_args

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit

from engine.errors import require
from engine.saved.contents import Question, QuestionKind
from engine.saved.lesson_text import cells
from engine.saved.placeholders import QUANTITIES
from engine.text.numbers import parse, parse_count, show
from gui.widgets import named

KINDS = ("Draw the line", "Mark the next step", "Pick a choice", "Give a number")


class QuestionRows(QObject):
    edited = Signal()

    def __init__(self, rows: QFormLayout) -> None:
        super().__init__(rows)
        self._rows = rows
        self._kind, self._quantity = named("kind", QComboBox()), named("quantity", QComboBox())
        self._kind.addItem("None")
        for text, kind in zip(KINDS, get_args(QuestionKind), strict=True):
            self._kind.addItem(text, kind)
        for name, (text, _) in QUANTITIES.items():
            self._quantity.addItem(text, name)
        self._prompt, self._explanation = named("prompt", QLineEdit()), QLineEdit()
        self._choices = named("choices", QLineEdit(placeholderText="with | between them"))
        self._correct = named("correct", QLineEdit(placeholderText="one or more, as in 1 3"))
        self._hints = named(
            "choice_hints", QLineEdit(placeholderText="one for each choice, with |")
        )
        self._hint = named("hint", QLineEdit(placeholderText="for a wrong answer"))
        self._tolerance = named(
            "tolerance", QLineEdit(placeholderText="the usual tolerance, or a %")
        )
        self._lines = self._prompt, self._choices, self._explanation, self._hints, self._hint
        for text, field in {
            "Question": self._kind,
            "Ask": self._prompt,
            "Choices": self._choices,
            "Right": self._correct,
            "Hints": self._hints,
            "Answer": self._quantity,
            "Within": self._tolerance,
            "Hint": self._hint,
            "Explain": self._explanation,
        }.items():
            self._rows.addRow(text, field)
        self._kind.currentIndexChanged.connect(self._show_question_rows)
        for changed in (
            *(line.textChanged for line in self._lines),
            *(box.currentIndexChanged for box in (self._kind, self._quantity)),
            self._correct.textChanged,
            self._tolerance.textChanged,
        ):
            changed.connect(self.edited)

    def show_question(self, asked: Question | None) -> None:
        question = asked or Question("number", "")
        self._kind.setCurrentIndex(self._kind.findData(question.kind) if asked else 0)
        self._prompt.setText(question.prompt)
        self._choices.setText(" | ".join(question.choices))
        right = question.correct, *question.also_right
        self._correct.setText(" ".join(str(place + 1) for place in right))
        self._hints.setText(" | ".join(question.choice_hints))
        self._hint.setText(question.hint)
        share = question.tolerance
        self._tolerance.setText("" if share is None else f"{show(100 * share, 10)}%")
        self._quantity.setCurrentIndex(max(0, self._quantity.findData(question.quantity)))
        self._explanation.setText(question.explanation)
        self._show_question_rows()

    def question(self) -> Question | None:
        kind = self._kind.currentData()
        if kind is None:
            return None
        require(self._prompt.text().strip(), "Write the question under “Ask”.")
        texts = self._prompt.text(), self._explanation.text()
        quantity, hint = self._quantity.currentData(), self._hint.text()
        if kind != "choice":
            percentage = self._tolerance.text().strip().removesuffix("%")
            share = parse(percentage) / 100 if percentage else None
            return Question(kind, *texts, quantity=quantity, hint=hint, tolerance=share)
        right = [parse_count(word) - 1 for word in self._correct.text().replace(",", " ").split()]
        require(right, "Under “Right”, give the number of each right choice.")
        choices, hints = cells(self._choices.text()), cells(self._hints.text())
        return Question(kind, *texts, choices, right[0], quantity, tuple(right[1:]), hints, hint)

    def typed(self) -> list[str]:
        """All of its words, even where they make no question yet."""
        return [line.text() for line in self._lines]

    def _show_question_rows(self) -> None:
        kind = self._kind.currentData()
        for field in (self._prompt, self._hint, self._explanation):
            self._rows.setRowVisible(field, kind is not None)
        for field in (self._choices, self._correct, self._hints):
            self._rows.setRowVisible(field, kind == "choice")
        self._rows.setRowVisible(self._tolerance, kind not in (None, "choice"))
        self._rows.setRowVisible(self._quantity, kind == "number")
