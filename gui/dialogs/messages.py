"""Message boxes. Their text is always plain, as it may quote a user's file."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPlainTextEdit, QWidget

from gui.system.places import TITLE
from gui.widgets import column

Choice = QMessageBox.StandardButton
Icon = QMessageBox.Icon


def message_box(parent: QWidget | None, icon: Icon, text: str, buttons: Choice) -> QMessageBox:
    box = QMessageBox(icon, TITLE, "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    return box


def complain(parent: QWidget | None, text: str, details: str = "") -> None:
    box = message_box(parent, Icon.Warning, text, Choice.Ok)
    box.setDetailedText(details)
    pop_up(box)


def inform(parent: QWidget, text: str) -> None:
    pop_up(message_box(parent, Icon.Information, text, Choice.Ok))


def question(parent: QWidget, text: str, default: Choice, others: Choice) -> QMessageBox:
    box = message_box(parent, Icon.Question, text, default | others | Choice.Cancel)
    box.setDefaultButton(default)
    return box


def ask_to_save(parent: QWidget, name: str, others: Sequence[str] = ()) -> Choice:
    text = f"“{name}” has changes that are not saved. Save them?"
    box = question(parent, text, Choice.Save, Choice.Discard)
    if others:
        box.addButton(Choice.NoToAll).setText(f"Discard All {len(others) + 1}")
        names = ", ".join(f"“{other}”" for other in others[:5])
        if len(others) > 5:
            names += ", …"
        box.setInformativeText(f"Earlier changes are not saved either, to {names}.")
    return Choice(answer_to(box))


def confirm_discard(parent: QWidget, text: str) -> bool:
    return answer_to(question(parent, text, Choice.Cancel, Choice.Discard)) == Choice.Discard


def ask_either(parent: QWidget, text: str, yes: str, no: str) -> bool | None:
    """None if the user cancels."""
    box = question(parent, text, Choice.Yes, Choice.No)
    box.button(Choice.Yes).setText(yes)
    box.button(Choice.No).setText(no)
    answer = answer_to(box)
    return None if answer == Choice.Cancel else answer == Choice.Yes


def ask_what_to_forget(parent: QWidget, has_lesson: bool) -> Choice:
    """Yes for this lesson's answers, and YesToAll for every lesson's."""
    text = "Forget the answers that are kept on this computer? They cannot be brought back."
    box = question(parent, text, Choice.Cancel, Choice.YesToAll)
    box.button(Choice.YesToAll).setText("Forget Every Lesson’s")
    if has_lesson:
        box.addButton(Choice.Yes).setText("Forget This Lesson’s")
    return Choice(answer_to(box))


def show_text(parent: QWidget, title: str, text: str) -> None:
    show_page(parent, title, QPlainTextEdit(plainText=text, readOnly=True))


def show_page(parent: QWidget, title: str, page: QWidget) -> None:
    dialog = QDialog(parent)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, dialog)
    dialog.setWindowTitle(title)
    buttons.rejected.connect(dialog.reject)
    layout = column(page, buttons, spacing=6)
    layout.unsetContentsMargins()
    dialog.setLayout(layout)
    dialog.resize(parent.size() * 0.7)
    pop_up(dialog)


def answer_to(dialog: QDialog) -> int:
    answer = dialog.exec()
    dialog.deleteLater()
    return answer


def ok_or_cancel(dialog: QDialog) -> QDialogButtonBox:
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, dialog)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def pop_up(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
