"""A lesson as a PDF, one scene a page."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, QThread
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import QWidget

from engine.saved.contents import Scene
from gui.background.progress_task import reporting_progress
from gui.exports.poster import Poster
from gui.exports.stills import buffer_for, page_of, pdf_writer
from gui.panels.main_layout import MainLayout
from gui.state import Editing, Frame
from gui.state.parts import CARDS, Part
from gui.style.theme import Theme
from gui.teaching.page import Page
from gui.teaching.rehearsal import Rehearsal

PAPER = Theme("light")
SIZE = QSize(1280, 720)
FOOTER = 30
LEAST_PLOTS_HEIGHT = 400
WAIT_MS = 5
LAYOUT_ROUNDS = 4


def save_lesson(path: Path, frame: Frame, actions: dict[str, QAction], with_answers: bool) -> None:
    work = frame.work
    with buffer_for(path) as buffer, ExitStack() as afterwards:
        progress = afterwards.enter_context(reporting_progress("Drawing the lesson…"))
        studio = afterwards.enter_context(closing(_Studio(actions)))
        writer = pdf_writer(buffer, page_of(SIZE))
        writer.setTitle(work.name)
        painter = afterwards.enter_context(QPainter(writer))
        for place, scene in enumerate(work.scenes):
            if place:
                writer.newPage()
            wait = partial(progress, place / len(work.scenes))
            wait()
            studio.rehearsal.stage_scene(work.scenes, place)
            if frame.display.theta:
                studio.rehearsal.view.show(theta=True)
            studio.play(scene, with_answers, wait)
            studio.paint(painter, scene, with_answers, wait)
            _paint_footer(painter, f"{work.name}  ·  {place + 1} / {len(work.scenes)}")


class _Studio:
    """The window's views once more, off the screen and in the colours of paper."""

    def __init__(self, actions: dict[str, QAction]) -> None:
        self._room = QWidget()
        self._room.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self._room.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self._room.setPalette(PAPER.palette())
        self._room.setStyleSheet(PAPER.style_sheet())
        self.rehearsal = Rehearsal(self._room, PAPER)
        self._board = MainLayout(self.rehearsal, Editing(self.rehearsal), actions)
        self._board.setParent(self._room)
        self._room.resize(SIZE)
        self._room.show()

    def close(self) -> None:
        self.rehearsal.close()
        self._room.hide()
        self._room.deleteLater()

    def play(self, scene: Scene, with_answers: bool, wait: Callable[[], None]) -> None:
        """To the scene's last stop, unless that would answer its question."""
        rehearsal = self.rehearsal
        rehearsal.view.show(table=False, method_panel=False)
        while not rehearsal.is_settled:
            wait()
            QThread.msleep(WAIT_MS)
        if scene.stage and (with_answers or scene.question is None):
            rehearsal.reveal()
            kind = scene.question.kind if scene.question else None
            if kind == "number" and rehearsal.frame.shows(Part.STEPS):
                return  # its arithmetic is the answer's working
            first = scene.stage.step + (1 if kind == "landing" else 0)
            rehearsal.playhead.go_to(max([first, *scene.stop_steps]))

    def paint(
        self, painter: QPainter, scene: Scene, with_answers: bool, wait: Callable[[], None]
    ) -> None:
        page = Page(scene, self.rehearsal.frame, SIZE.width(), with_answers)
        wait()
        views = []
        if scene.stage:
            height = max(LEAST_PLOTS_HEIGHT, SIZE.height() - page.size.height() - FOOTER)
            self._board.resize(SIZE.width(), height)
            for _ in range(LAYOUT_ROUNDS):
                self._board.show_frame(self.rehearsal.frame)
                wait()
            views = [name for name in CARDS if self._board.cards[name].isVisible()]
        with closing(Poster(self._board, self.rehearsal.frame, views, page)) as poster:
            wait()
            room = SIZE - QSize(0, FOOTER if scene.stage else 0)
            zoom = min(room.width() / poster.size.width(), room.height() / poster.size.height())
            painter.save()
            painter.translate((SIZE.width() - zoom * poster.size.width()) / 2, 0)
            painter.scale(zoom, zoom)
            poster.paint(painter)
            painter.restore()


def _paint_footer(painter: QPainter, text: str) -> None:
    painter.setFont(PAPER.font("small"))
    painter.setPen(PAPER.colour("muted"))
    area = QRectF(0, SIZE.height() - FOOTER, SIZE.width() - 20, FOOTER)
    painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
