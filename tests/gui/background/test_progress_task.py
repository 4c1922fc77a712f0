import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.background.progress_task import PATIENCE_MS, wait_for


def test_the_keys_come_back_to_the_window_after_a_wait_behind_a_dialog(user):
    wait_for(lambda: time.sleep(2 * PATIENCE_MS / 1000))
    user.settle()
    QTest.keyClick(user.window.windowHandle(), Qt.Key.Key_PageDown)
    assert user.step == 1
