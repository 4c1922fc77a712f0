"""How the monkey answers each dialog."""

import itertools
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QProgressDialog,
    QTableWidget,
    QWidget,
)

from gui.files.column_picker import ColumnPicker
from gui.teaching.lesson_editor import LessonEditor
from tests.endurance import samples
from tests.endurance.reach import form_of
from tests.gui.driver import CANCEL, DISCARD, answering, name_file

PATIENCE_MS = 4000  # then a job with a progress bar is cancelled
WORDS = ["", "1", "2", "1 2 end", "this | that", "5%", "<b>J is {cost}", *samples.FORMULAS]
Choice = QMessageBox.StandardButton


class Dialogs:
    def __init__(self, monkey):
        self._monkey, self._random, self._pick = monkey, monkey.random, monkey.pick
        self._numbers, self._named = itertools.count(), []

    @contextmanager
    def answered(self):
        patience = QTimer(interval=PATIENCE_MS)
        patience.timeout.connect(_cancel_the_job)
        patience.start()
        with answering(otherwise=self._answer):
            yield
        patience.stop()
        for path in filter(Path.exists, self._named):
            assert path.stat().st_size
            self._monkey.reached[form_of(path)] += 1
            if path.suffix != ".descent":
                path.unlink()
        self._named.clear()

    def new_path(self, ending):
        return self._monkey.folder / f"{next(self._numbers)}-file{ending}"

    def agree(self, box):
        offered = filter(box.button, (Choice.Discard, Choice.Yes, Choice.YesToAll, Choice.No))
        if (kind := self._random.choice([*offered])) not in (Choice.Yes, Choice.YesToAll):
            self._monkey.keeping.was_given_up = True
        box.button(kind).click()

    def _answer(self, dialog):
        if self._random.random() < 0.2:
            with answering(otherwise=DISCARD):  # the editor asks first
                (CANCEL if isinstance(dialog, QMessageBox) else type(dialog).reject)(dialog)
        elif isinstance(dialog, QMessageBox):
            self.agree(dialog)
        elif isinstance(dialog, QFileDialog):
            self._name_a_file(dialog)
        elif isinstance(dialog, LessonEditor):
            self._write(dialog)
        elif isinstance(dialog, ColumnPicker):
            self._choose_columns(dialog)
        else:
            dialog.accept()

    def _name_a_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            dialog.reject()
            return
        name = Path(dialog.findChild(QLineEdit, "fileNameEdit").text()[-20:])
        ending = self._pick([".png", ".svg", ".pdf"]) if name.suffix == ".png" else name.suffix
        self._named.append(self.new_path(f"-{name.stem}{ending}"))
        name_file(self._named[-1])(dialog)

    def _write(self, editor):
        self._monkey.reached["lesson editor"] += 1
        if self._random.random() < 0.5:
            self._monkey.keeping.was_given_up = True  # words are replaced, and scenes removed
            editor.findChild(QPlainTextEdit, "notes").setPlainText(self._pick(WORDS))
            self._meddle(editor, 6)
        editor.accept()

    def _choose_columns(self, picker):
        self._monkey.reached["column picker"] += 1
        self._meddle(picker, self._random.choice([0, 0, 1, 3]))
        picker.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).click()

    def _meddle(self, dialog, count):
        kinds = QLineEdit | QPlainTextEdit | QComboBox | QListWidget | QTableWidget
        for _ in range(count):
            controls = [
                each
                for each in dialog.findChildren(QWidget)
                if each.isVisible() and each.isEnabled() and each.objectName() != "choose_picture"
                if isinstance(each, kinds | QAbstractButton)
                if not isinstance(each.parent(), QDialogButtonBox)
            ]
            self._use(self._pick(controls))

    def _use(self, control):
        any_of = self._random.randrange
        match control:
            case QLineEdit():
                control.setText(self._pick(WORDS))
            case QPlainTextEdit():
                control.setPlainText(self._pick(WORDS))
            case QComboBox() if control.count():
                control.setCurrentIndex(any_of(control.count()))
            case QListWidget() if control.count():
                control.setCurrentItem(item := control.item(any_of(control.count())))
                if item.data(Qt.ItemDataRole.CheckStateRole) is not None:
                    item.setCheckState(self._pick([Qt.CheckState.Checked, Qt.CheckState.Unchecked]))
            case QTableWidget() if control.rowCount() and not control.isColumnHidden(0):
                control.cellClicked.emit(any_of(control.rowCount()), any_of(2))
            case QAbstractButton():
                control.click()


def _cancel_the_job():
    if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
        dialog.cancel()
