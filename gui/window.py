"""The window: it joins the controller to the panels, and holds no logic of its own."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QHelpEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow

import resources
from gui.commands.menu_builder import Menus
from gui.commands.menu_table import menu_bar
from gui.files.import_data import Importing
from gui.files.open_save import Files
from gui.files.recovery import Recovery
from gui.panels.main_layout import MainLayout
from gui.panels.run_bar import RunBar
from gui.panels.symbol_tips import show_tip
from gui.panels.top_bar import TopBar
from gui.state import Controller, Editing, Frame
from gui.style.appearance import Appearance
from gui.system import places
from gui.system.guard import guarded
from gui.tasks import view_of
from gui.teaching.lesson_player import LessonPlayer
from gui.teaching.presenting import Presenting
from gui.teaching.scene_bar import SceneBar
from gui.teaching.speaker_notes import SpeakerNotes
from gui.widgets import column, finish_typing, group, reveal
from gui.widgets.focus_ring import FocusRing

USUAL_SIZE = QSize(1600, 900)
LAYOUT_DEPTH = 10


@guarded
class Window(QMainWindow):
    open_windows: ClassVar[list["Window"]] = []

    def __init__(self) -> None:
        super().__init__()
        self._focus_ring = FocusRing(self)
        self.controller = controller = Controller(self, lambda each: view_of(each).parts)
        self.editing = Editing(controller)
        self.importing = Importing(self, controller, lambda: self.files.may_discard())
        self.recovery = Recovery(controller)
        self.lessons = LessonPlayer(self, controller, self.recovery.keep_draft)
        self.files = Files(self, controller, self.importing.open_table, self.lessons.decide_what_if)
        self.appearance = Appearance(self)
        self.appearance.changing.connect(controller.runs.worker.give_way)
        self.appearance.changed.connect(controller.view.restyle)
        self.presenting = Presenting(self, self.appearance)
        self.speaker_notes = SpeakerNotes(self, self.presenting)
        self.menus = Menus(self, menu_bar(self))

        self.setMinimumSize(640, 600)
        room = self.screen().availableGeometry().size() - QSize(0, 30)  # less a title bar
        self.resize(USUAL_SIZE.boundedTo(room))
        self.setAcceptDrops(True)
        self.appearance.apply()
        self.importing.load_example(next(iter(resources.examples())), undoable=False)

        commands = self.menus.actions
        self.top_bar = TopBar(commands, self.menus.menus)
        self.scene_bar = SceneBar(controller, self.lessons, commands)
        self.board = MainLayout(controller, self.editing, commands)
        self.run_bar = RunBar(controller, self.editing, commands)
        self.status = self.run_bar.status
        layout = column(self.top_bar, self.scene_bar, self.board, self.run_bar, spacing=0)
        layout.setStretchFactor(self.board, 1)
        self.setCentralWidget(group(layout))
        self._focus_ring.raise_()
        self._connect()
        self._show_work()
        self._show_frame(controller.frame)
        self.board.data.plot.setFocus()
        self.open_windows.append(self)

    def open(self, path: Path) -> None:
        self.menus.attempt(partial(self.files.open, path))

    def open_another(self) -> "Window":
        window = Window()
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.show()
        return window

    def quit(self) -> None:
        all(window.close() for window in self.open_windows[::-1])

    def commands(self) -> dict[str, QAction]:
        return self.menus.actions

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            # Qt lays out one level at a time, and would paint each stage on the way.
            for _ in range(LAYOUT_DEPTH):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._focus_ring.follow()
        elif event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            show_tip(self, event, self.controller.experiment.model)
            return True
        elif event.type() == QEvent.Type.WindowBlocked and self in self.open_windows:
            self.controller.end_gesture()  # the dialog will take the release
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.presenting.blind.setGeometry(self.rect())
        self.appearance.window_resized()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dropped = event.mimeData()
        if dropped.urls()[0].isLocalFile() if dropped.urls() else dropped.hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls, text = event.mimeData().urls(), event.mimeData().text()
        if urls:
            job = partial(self.files.open, Path(urls[0].toLocalFile()))
        else:
            job = partial(self.importing.read_text, text)
        # Later, or a dialog would hold up the program that the drag came from.
        QTimer.singleShot(0, self, partial(self.menus.attempt, job))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # so that even a fault in saving leaves the work open
        finish_typing()
        if self not in self.open_windows or self.files.may_close():
            self.shut_down()
            event.accept()

    def shut_down(self) -> None:
        """Stop the threads, with no question asked."""
        if self in self.open_windows:
            self.open_windows.remove(self)
            self.controller.close()
            self.recovery.close()

    def _connect(self) -> None:
        controller = self.controller
        controller.changed.connect(self._show_frame)
        controller.work_changed.connect(self._show_work)
        self.presenting.began.connect(partial(self.lessons.set_writing, False))
        self.presenting.began.connect(lambda: self.speaker_notes.show_frame(controller.frame))
        self.recovery.failed.connect(controller.notices.refuse)
        for plot in (self.board.data.plot, self.board.cost.contours):
            plot.guessed.connect(self.lessons.homework.guess)

    def _show_work(self) -> None:
        work = self.controller.work
        title = f"{work.name.replace('[*]', '[*][*]')}[*] – {places.TITLE}"
        if (title, work.is_unsaved) != (self.windowTitle(), self.isWindowModified()):
            self.setWindowTitle(title)
            self.setWindowModified(work.is_unsaved)

    def _show_frame(self, frame: Frame) -> None:
        scene = frame.work.current_scene
        has_plots = scene is None or scene.stage is not None
        self.menus.show_frame(frame, self.board.crowded_out(frame))
        self.presenting.notice(frame)
        self.speaker_notes.show_frame(frame)
        reveal(self.top_bar, not frame.theme.is_presenting)
        reveal(self.scene_bar, scene)
        reveal(self.board, has_plots)
        self.top_bar.show_frame(frame)
        self.scene_bar.show_frame(frame)
        self.run_bar.show_frame(frame)
        if has_plots:
            self.board.show_frame(frame)
