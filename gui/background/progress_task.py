"""A job that the user waits for, such as reading a file, behind a progress dialog."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QDeadlineTimer, QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog

from engine.progress import Progress
from gui.background.worker import Cancelled, OneOff, Worker

T = TypeVar("T")
UNNOTICED_SECONDS = 0.016
PATIENCE_MS = 300
TURN_SECONDS = 0.0002  # painting waits this long for Python, dozens of times a frame
ANY_EVENT = QEventLoop.ProcessEventsFlag.AllEvents
NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


@contextmanager
def showing_progress(text: str, cancellable: bool = True) -> Iterator[QProgressDialog]:
    window = QApplication.activeWindow()
    while window and window.parentWidget():  # a dialog that was active may be about to go
        window = window.parentWidget()
    dialog = QProgressDialog(text, "Cancel", 0, 100, window)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setWindowTitle(QApplication.applicationDisplayName())
    dialog.setAutoClose(False)
    dialog.setMinimumDuration(PATIENCE_MS)
    if not cancellable:
        dialog.setCancelButton(None)
    dialog.show()
    try:
        yield dialog
    finally:
        had_keys = dialog.isActiveWindow()
        dialog.reset()
        dialog.hide()
        if had_keys and window:  # not every desktop hands them back
            (QApplication.activeModalWidget() or window).activateWindow()
        dialog.deleteLater()


@contextmanager
def reporting_progress(text: str) -> Iterator[Progress]:
    """For work that only the window's own thread can do: each report lets it handle events."""
    with showing_progress(text) as dialog:

        def report(share: float) -> None:
            dialog.setValue(round(99 * share))
            QApplication.processEvents()
            if dialog.wasCanceled():
                raise Cancelled

        yield report


def run_with_progress(text: str, function: Callable[[Progress], T], cancellable: bool = True) -> T:
    """The function's result or its error. Meanwhile the window is drawn, but takes no input."""
    job, worker = OneOff(function), Worker()
    worker.assign([job])
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(TURN_SECONDS)
    try:
        # A dialog for a moment's wait would only flicker.
        patience = QDeadlineTimer(PATIENCE_MS)
        while not job.done.wait(UNNOTICED_SECONDS) and not patience.hasExpired():
            worker.give_way()
            QApplication.processEvents(NO_INPUT)
        if job.wants_work:
            worker.give_way()
            with showing_progress(text, cancellable) as dialog:
                while not job.done.wait(UNNOTICED_SECONDS):
                    worker.give_way()
                    dialog.setValue(min(99, round(100 * job.share)))
                    # Escape hides the dialog, and with it what keeps input from the window.
                    QApplication.processEvents(ANY_EVENT if dialog.isVisible() else NO_INPUT)
                    job.is_overtaken = cancellable and dialog.wasCanceled()
    finally:
        sys.setswitchinterval(usual_turn)
        worker.stop()
    return job.result()


def wait_for(function: Callable[[], T]) -> T:
    """For work on data that may be large."""
    return run_with_progress("Going through the data…", lambda _: function(), cancellable=False)
