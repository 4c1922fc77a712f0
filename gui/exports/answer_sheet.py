"""A student's answers to a lesson as a PDF, to hand in. It holds no answer but theirs."""

import html
from datetime import date
from pathlib import Path

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPageSize, QTextDocument
from PySide6.QtWidgets import QInputDialog, QWidget

from engine.marking.record import Outcome, Record, Try
from engine.marking.store import LessonAnswers
from engine.saved.contents import Question, Scene
from engine.saved.placeholders import Quantities
from engine.saved.snapshot import Stage
from engine.trajectory import Trajectory
from gui.background.progress_task import run_with_progress
from gui.dialogs.messages import answer_to
from gui.exports.stills import buffer_for, pdf_writer
from gui.files.open_save import choose_where
from gui.state import Work
from gui.style.lettering import searchable
from gui.style.theme import Theme
from gui.teaching.typesetter import Typesetter

PAPER = Theme("light")
MARGIN, SIZE = 56, 13  # in pixels
OUTCOMES: dict[Outcome, tuple[str, str]] = {
    "first try": ("✓ Right at the first try", "best"),
    "later try": ("✓ Right at a later try", "best"),
    "after the answer": ("No point: right after seeing the answer", "warning"),
    "wrong": ("✗ Wrong", "bad"),
    "unmarked": ("Not marked", "text"),
    "unanswered": ("Not answered", "text"),
}


def export_answers(parent: QWidget, work: Work, answers: LessonAnswers) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle("Export My Answers")
    dialog.setLabelText("Your name, for the top of the sheet:")
    if not answer_to(dialog):
        return
    student = dialog.textValue()
    if path := choose_where(parent, "Save My Answers", "answers.pdf", "PDF document (*.pdf)"):
        _save(path, _sheet(work, answers, student))


def _sheet(work: Work, answers: LessonAnswers, student: str) -> str:
    asked = {number: scene for number, scene in enumerate(work.scenes, 1) if scene.question}
    figures = run_with_progress("Saving the answers…", lambda _: [*map(_figures, asked.values())])
    rows = [
        _row(number, scene, answers.record(scene), each)
        for (number, scene), each in zip(asked.items(), figures, strict=True)
    ]
    headers = "".join(f"<th align=left>{text}</th>" for text in ("Question", "Tries", "Result"))
    return (
        f"<h2>Answers: {html.escape(work.name)}</h2>"
        f"<p>Name: {html.escape(student.strip()) or '_' * 30}<br>Date: {date.today()}</p>"
        f"<p><b>{answers.score(work.scenes)}</b></p>"
        f"<table width='100%' cellspacing=0 cellpadding=6><thead><tr>{headers}</tr></thead>"
        f"{''.join(rows)}</table>"
    )


def _figures(scene: Scene) -> Quantities:
    stage = scene.stage or Stage()
    run = Trajectory(stage.experiment)
    run.finish()
    return Quantities(run, run.clamp(stage.step), stage.display)


def _row(number: int, scene: Scene, record: Record, figures: Quantities) -> str:
    assert scene.question
    setter = Typesetter(figures, PAPER, SIZE, room=200, density=4, is_verbatim=scene.is_verbatim)
    title = f"<div><b>Scene {number}: {html.escape(scene.title)}</b></div>"
    tries = "".join(setter.rich(_in_words(each, scene.question)) for each in record.tries)
    cells = {
        45: title + setter.rich(scene.question.prompt),
        35: tries,
        20: setter.rich(*OUTCOMES[record.outcome]),
    }
    rule = f"style='border-top: 1px solid {PAPER.hex('border')}'"
    return (
        f"<tr>{''.join(f'<td width={share}% {rule}>{c}</td>' for share, c in cells.items())}</tr>"
    )


def _in_words(attempt: Try, question: Question) -> str:
    if attempt.mark is None:
        return ", ".join(f"{value:.4g}" for value in attempt.values)
    choices: dict[float, str] = dict(enumerate(question.choices))
    given = choices.get(attempt.values[0]) if question.kind == "choice" else None
    return f"{'✓' if attempt.is_right else '✗'} {given or attempt.mark.given}"


def _save(path: Path, sheet: str) -> None:
    text, font = QTextDocument(), searchable(PAPER.font())
    font.setPixelSize(SIZE)
    text.setDefaultFont(font)
    text.setUseDesignMetrics(True)
    text.setHtml(sheet)
    text.setDocumentMargin(MARGIN)
    with buffer_for(path) as buffer:
        writer = pdf_writer(buffer, QPageSize(QPageSize.PageSizeId.A4))
        text.setPageSize(QSizeF(writer.width(), writer.height()))
        text.print_(writer)
