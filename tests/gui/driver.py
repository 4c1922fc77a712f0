"""A user of the window. Input enters where the desktop's would, so focus and shortcuts are real."""

import re
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QLineEdit,
    QMessageBox,
    QTableView,
    QWidget,
)

from engine.worked_step.markup import plain
from gui.widgets import Chooser, Text

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 60_000  # only a failing test waits for long

_answerers = []  # the innermost has the word


class User:
    def __init__(self, window, qtbot):
        self.window, self._qtbot = window, qtbot
        self.controller, self.board = window.controller, window.board

    # Looking.

    def find(self, name):
        found = self.window.findChildren(QWidget, name)
        return next((widget for widget in found if widget.isVisible()), found[0])

    @property
    def data(self):
        return self.board.cards["data"].plot

    @property
    def cost(self):
        """The contours, unless the task has a card of its own in their place."""
        card = self.board.cards["cost"]
        return card.contours if card is self.board.cost else card.plot

    @property
    def curve(self):
        return self.board.cards["curve"].plot

    @property
    def experiment(self):
        return self.controller.experiment

    @property
    def points(self):
        return self.experiment.data.rows().tolist()

    @property
    def step(self):
        return self.controller.frame.step

    @property
    def status(self):
        return re.sub("<[^>]*>", " ", self.find("status").text()).strip()

    def drawn(self, plot, name):
        shapes = plot.shapes(name)
        return np.concatenate([np.empty((0, 2)), *(s.points.reshape(-1, 2) for s in shapes)])

    def cells(self, name="examples_table"):
        model = self.find(name).model()
        columns, rows = range(model.columnCount()), range(min(model.rowCount(), 30))
        return [[model.index(row, column).data() for column in columns] for row in rows]

    def texts(self):
        """Every word on the screen."""
        texts = [self.window.windowTitle()]
        for widget in filter(QWidget.isVisible, self.window.findChildren(QWidget)):
            texts.append(widget.accessibleDescription())
            if isinstance(widget, QLabel | QAbstractButton | QLineEdit | Chooser | Text):
                texts.append(widget.text())
            elif isinstance(widget, QTableView) and widget.objectName():
                texts += [cell for row in self.cells(widget.objectName()) for cell in row]
        for plot in filter(QWidget.isVisible, self.board.plots.values()):
            texts += [getattr(shape, "text", "") for shape in (*plot.backdrop(), *plot.marks())]
            texts += [text for axis in plot.axes for _, text in axis.marks]
        lines = self.find("arithmetic").lines
        return texts + [plain(f"{line.formula} {line.numbers} {line.result}") for line in lines]

    def non_numbers(self):
        """Apart from what the user typed and is quoted back."""
        typed = {each.text() for each in self.window.findChildren(QLineEdit) if each.isModified()}
        texts = (text for text in self.texts() if text not in typed)
        return [text for text in texts if re.search(r"(?i)(?<!“)\b(nan|inf)\b", text)]

    def complaint(self):
        """The text of the message that is open, which is then dismissed."""
        [box] = filter(QWidget.isVisible, self.window.findChildren(QMessageBox))
        text = box.text()
        press("OK")(box)
        return text

    # Waiting.

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        """Until the picture is of the current experiment, at the step that was asked for."""
        controller = self.controller

        def is_current():
            run, position = controller.frame.run, controller.playhead.position
            has_arrived = run.ending or run.computed >= position
            is_shown = run.experiment == self.experiment and self.step == run.clamp(position)
            return has_arrived and run.is_ready and is_shown

        self.wait(is_current)
        QApplication.processEvents()

    # The pointer. A place is a pixel of the window.

    def at(self, plot, point):
        QApplication.processEvents()
        pixel = plot.view.to_pixels(np.asarray(point, dtype=float)) + plot.origin
        return plot.mapTo(self.window, QPoint(*pixel.clip(-1e4, 1e4).round().astype(int)))

    def within(self, plot, across, up):
        """The place at these shares of a plot's width and height."""
        QApplication.processEvents()
        box = plot.view.box
        return self.at(plot, box.low + 2 * box.half * (across, up))

    def hover(self, place):
        QTest.mouseMove(self.window.windowHandle(), place)

    def hold(self, place, button=LEFT):
        self.hover(place)
        QTest.mousePress(self.window.windowHandle(), button, PLAIN, place)

    def release(self, place, button=LEFT):
        QTest.mouseRelease(self.window.windowHandle(), button, PLAIN, place)

    def drag(self, first, *others, button=LEFT):
        self.hold(first, button)
        for place in others:
            self.hover(place)
        self.release((first, *others)[-1], button)

    def click(self, target, button=LEFT):
        """A place, or the widget of this name."""
        if isinstance(target, str):
            QApplication.processEvents()
            widget = self.find(target)
            assert widget.isVisible() and widget.isEnabled(), target
            target = widget.mapTo(self.window, widget.rect().center())
        self.drag(target, button=button)

    def click_cell(self, row, column):
        QApplication.processEvents()
        table = self.find("examples_table")
        middle = table.visualRect(table.model().index(row, column)).center()
        self.click(table.viewport().mapTo(self.window, middle))

    def wheel(self, place, notches):
        QTest.wheelEvent(self.window.windowHandle(), place, QPoint(0, 120 * notches))

    # The keyboard and the menus.

    def keys(self, *names):
        for name in names:
            chord = QKeySequence(name)[0]
            QTest.keyClick(self._active(), chord.key(), chord.keyboardModifiers())

    def write(self, text):
        for letter in text:
            QTest.keyClick(self._active(), letter)

    def enter(self, field, text):
        self.click(field)
        self.keys("Ctrl+A")
        self.write(str(text))
        self.keys("Return")

    def do(self, command):
        action = self.window.commands()[command]
        assert action.isEnabled(), command
        action.trigger()
        QApplication.processEvents()

    def choose(self, name, text):
        """From the menu of this title, or of the button or the chooser of this name."""
        control = self.window.menus.menus.get(name) or self.find(name)
        if isinstance(control, Chooser):
            self._choose_from_list(control, text)
            return
        menu = control.menu() if isinstance(control, QAbstractButton) else control
        menu.popup(self.window.pos())
        action = next(action for action in menu.actions() if action.text().startswith(text))
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        QApplication.processEvents()

    def _choose_from_list(self, chooser, text):
        row = next(n for n in range(chooser.count()) if chooser.itemText(n).startswith(text))
        chooser.showPopup()
        view, index = chooser.view(), chooser.model().index(row, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(index).center())
        QApplication.processEvents()

    def resize(self, width, height):
        self.window.resize(width, height)
        self.window.appearance.apply()
        self.settle()

    def example(self, key):
        self.window.importing.load_example(key)
        self.settle()

    def go_to(self, step):
        self.controller.playhead.go_to(step)
        self.settle()

    def play_out(self):
        self.choose("speed", "fastest")
        self.click("run")
        self.wait(lambda: not self.controller.frame.playing)
        self.settle()

    def save_as(self, path, *answers):
        with answering(name_file(path), *answers):
            self.do("save_as")

    def open(self, path, *answers):
        with answering(name_file(path), *answers):
            self.keys("Ctrl+O")

    def _active(self):
        if not self.window.isActiveWindow():  # no window manager does this after a dialog
            self.window.activateWindow()
            self.wait(self.window.isActiveWindow)
        return self.window.windowHandle()


@contextmanager
def answering(*answers, otherwise=None):
    """Each dialog that opens gets the next answer. None may be left over, and none be missing."""
    waiting, unexpected, timer = list(answers), [], QTimer(interval=2)

    def refuse(dialog):
        unexpected.append(dialog.windowTitle())
        dialog.reject()

    def answer():
        dialog = QApplication.activeModalWidget()
        if _answerers[-1] is timer and dialog and _awaits_answer(dialog):
            try:
                (waiting.pop(0) if waiting else otherwise or refuse)(dialog)
            except BaseException:
                dialog.reject()
                raise

    timer.timeout.connect(answer)
    timer.start()
    _answerers.append(timer)
    try:
        yield
    finally:
        _answerers.pop().stop()
    assert not (waiting or unexpected)


def _awaits_answer(dialog):
    """Messages hold nothing up, and progress passes by itself."""
    is_message = dialog.testAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return not (is_message or dialog.inherits("QProgressDialog"))


def press(*words):
    """Clicks the dialog's button whose text has one of the words."""

    def answer(dialog):
        buttons = filter(QWidget.isVisible, dialog.findChildren(QAbstractButton))
        button = next(b for b in buttons if any(w in b.text().replace("&", "") for w in words))
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT)

    return answer


def name_file(path):
    def answer(dialog):
        for files in dialog.findChildren(QAbstractItemView):
            files.clearSelection()  # as typing does
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def _standard(name):
    return lambda box: QTest.mouseClick(box.button(QMessageBox.StandardButton[name]), LEFT)


SAVE, DISCARD, CANCEL = map(_standard, ("Save", "Discard", "Cancel"))
