"""A real window with its real worker thread, with no display and none of the user's files."""

import gc
import os
import threading

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from PySide6.QtCore import QEvent, QTimer

from gui.app import prepare
from gui.window import Window
from tests.gui.driver import User, answering


@pytest.fixture(scope="session")
def application(qapp):
    prepare(qapp)
    gc.freeze()  # or the collection after each window would go through every module again
    return qapp


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Settings, log and recovery files go to a scratch folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GD_EXPLORER_HOME", str(folder))
    return folder


@pytest.fixture
def window(application, qtbot):
    gc.disable()  # as in the app: a collection in the worker would destroy widgets there
    threads = set(threading.enumerate())
    window = Window()
    window.resize(1280, 800)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.appearance.apply()
    application.processEvents()
    yield window
    for each in [window, *Window.open_windows]:
        each.shut_down()
        assert not each.controller.runs.worker.isRunning()
        assert not [t for t in each.findChildren(QTimer) if t.isActive() and not t.isSingleShot()]
        each.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert {t for t in threading.enumerate() if not t.daemon} <= threads
    gc.collect()
    gc.enable()


@pytest.fixture
def user(window, qtbot):
    with answering():  # a dialog that nobody expects fails the test rather than hanging it
        yield User(window, qtbot)
