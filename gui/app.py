"""Starts Qt and the first window."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent, QFontDatabase, QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine import VERSION
from gui.faults import catch_faults, report_failed_start
from gui.files.open_save import tidy_last_folder
from gui.recovery_offer import offer_recovery
from gui.style.theme import Theme
from gui.system import places
from gui.system.display_check import explaining_abort
from gui.window import Window

RETRY_MS = 200


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent):
            open_when_free(Path(event.file()))
            return True
        return super().event(event)


def open_when_free(path: Path) -> None:
    """A dialog that is open is about the work on the screen, so that must stay until it closes."""
    if Window.open_windows and not QApplication.activeModalWidget():
        Window.open_windows[-1].open(path)
    else:
        QTimer.singleShot(RETRY_MS, partial(open_when_free, path))


def prepare(application: QApplication) -> None:
    application.setApplicationName(places.NAME)
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName(places.NAME)
    application.setStyle("Fusion")
    # A search of the desktop's icon folders would hold up the first dialog, so Qt uses its own.
    QIcon.setThemeSearchPaths([":/icons"])
    application.setWindowIcon(QIcon(str(resources.ICON)))
    for font in resources.fonts():
        QFontDatabase.addApplicationFont(str(font))
    application.setFont(Theme().font())


def run(path: Path | None) -> int:
    # pyqtgraph would take PyQt if it came before PySide6, which is imported above.
    from pyqtgraph.util.garbage_collector import GarbageCollector

    with explaining_abort():
        # macOS sends the command line again as files to open, unless Qt has been given it.
        application = Application([places.NAME, *sys.argv])
    prepare(application)
    catch_faults()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Collecting in the worker would destroy the window's objects there.
    collector = GarbageCollector(interval=2.0)
    try:
        window = Window()
    except Exception as error:
        report_failed_start(error)
    window.show()
    gc.freeze()

    def greet() -> None:
        if path:
            window.open(path)
        offer_recovery(window)
        tidy_last_folder()

    QTimer.singleShot(0, window, greet)
    status = application.exec()
    for each in Window.open_windows[:]:  # left open when the desktop ends the program
        each.recovery.write_now()
        each.recovery.stop()
        each.controller.close()
    collector.timer.stop()
    return status
