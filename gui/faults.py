"""An unexpected error is logged and shown, and the user's work survives it."""

import logging
import sys
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtWidgets import QMessageBox

from gui import places
from gui.dialogs.messages import complain
from gui.window import Window


def catch_faults() -> None:
    with suppress(OSError):  # without a place for the log, faults are still shown
        places.log_file().parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(places.log_file(), "a", 500_000, 1, "utf-8", delay=True)
        logging.basicConfig(handlers=[log], format="%(asctime)s %(levelname)s %(message)s")
    sys.excepthook = report


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    details = "".join(traceback.format_exception(kind, error, trace))
    logging.error("%s", details)
    with suppress(OSError):  # the terminal may have gone
        sys.stderr.write(details)
    for each in Window.open_windows:
        each.controller.playback.pause()
        each.recovery.write_now()
    window = Window.open_windows[-1] if Window.open_windows else None
    # A fault in painting comes back with every frame; one box is enough.
    if window and not any(box.isVisible() for box in window.findChildren(QMessageBox)):
        text = f"Something went wrong: {error}\n\nYour points are still here. The details are in"
        complain(window, f"{text} {places.log_file()}", details)
