"""The few kinds of control that the panels are built from. All of their text is plain."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from engine.errors import InputError
from engine.figures import parse
from gui.frame import Frame
from gui.guard import guarded
from gui.lettering import fitting

STRETCH = None
W = TypeVar("W", bound=QWidget)


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


def claims_keys(event: QEvent, *keys: Qt.Key) -> bool:
    """Keep these keys from the window's shortcuts, for the control that has the focus."""
    is_claimed = isinstance(event, QKeyEvent) and event.key() in keys
    if is_claimed and event.type() == QEvent.Type.ShortcutOverride:
        event.accept()
        return True
    return False


def finish_typing() -> None:
    """Buttons and shortcuts take no focus, but what was typed before them must count."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit):
        # Left nowhere, the focus would go to the first button, which takes Space.
        field.window().setFocus()


def fill(layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QBoxLayout:
    return fill(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 4) -> QBoxLayout:
    return fill(QVBoxLayout(), parts, spacing)


def named(name: str, widget: W) -> W:
    """With the name by which tests and accessibility tools find it."""
    widget.setObjectName(name)
    return widget


def group(layout: QLayout) -> QWidget:
    """So that several controls can be hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def label(text: str = "", role: str = "", wraps: bool = False) -> QLabel:
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    widget.setText(text)
    widget.setProperty("role", role)
    return widget


def reveal(widget: QWidget, visible: object) -> None:
    """As setVisible, but free when nothing changes, as it is called for every frame."""
    if vars(widget).get("is_revealed") is not bool(visible):
        vars(widget)["is_revealed"] = bool(visible)
        if not visible or widget.isHidden():
            widget.setVisible(bool(visible))


class Card(QFrame):
    def __init__(self, role: str = "card") -> None:
        super().__init__()
        self.setProperty("role", role)
        # The window shares out the room; what a card holds must not push its neighbours about.
        if role == "card":
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_frame(self, frame: Frame) -> None:
        raise NotImplementedError

    def hold(self, layout: QLayout) -> None:
        layout.setContentsMargins(14, 8, 12, 8)
        self.setLayout(layout)


@guarded
class Text(QWidget):
    """One line that may change every frame: it takes the room left over and never asks for more."""

    def __init__(self, role: str = "hint", at_right: bool = False) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # spares the card a repaint
        self._text, self._is_at_right = "", at_right

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.width()
        text = fitting(self._text, self.font(), room)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            left = room - text.width if self._is_at_right else 0
            text.paint(painter, left, (self.height() - text.height) / 2)


class Button(QPushButton):
    """A click leaves the focus where it is, so that Space still runs."""

    def __init__(self, text: str = "", role: str = "", pressed: Callable[[], object] | None = None):
        super().__init__(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if pressed:
            self.clicked.connect(lambda: pressed())

    @classmethod
    def of(cls, action: QAction, role: str = "", text: str | None = None) -> "Button":
        button = cls("", role, action.trigger)
        button.setObjectName(action.objectName())
        button.setCheckable(action.isCheckable() and role != "link")

        def follow() -> None:
            button.setText(text or action.iconText())
            button.setToolTip(action.toolTip())
            button.setChecked(action.isChecked())
            button.setEnabled(action.isEnabled())

        action.changed.connect(follow)
        button.clicked.connect(follow)
        follow()
        return button

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, Qt.Key.Key_Space) or super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        super().mousePressEvent(event)


class MenuButton(Button):
    def __init__(self, text: str, menu: QMenu | None = None, role: str = "") -> None:
        super().__init__("", role)
        self.setMenu(menu or QMenu(self))
        self.setProperty("drops", True)
        self.set_label(text)

    def set_label(self, text: str) -> None:
        short = text if len(text) <= 34 else f"{text[:32]}…"
        self.setText(literal(short))


class Chooser(MenuButton):
    """Picks one of a list, which may change."""

    chosen = Signal(object)

    def __init__(self, name: str, prefix: str = "", role: str = "small") -> None:
        super().__init__("", role=role)
        self.setObjectName(name)
        self._prefix = prefix
        self._offered: tuple[Mapping[Any, str], object] = {}, None

    def offer(self, choices: Mapping[Any, str], current: object) -> None:
        if self._offered == (choices, current):
            return
        self._offered = choices, current
        self.menu().clear()
        for value, text in choices.items():
            action = self.menu().addAction(literal(text))
            action.setCheckable(True)
            action.setChecked(value == current)
            action.triggered.connect(lambda _=False, value=value: self._choose(value))
        self.set_label(self._prefix + choices.get(current, str(current)))

    def _choose(self, value: object) -> None:
        choices, current = self._offered
        for action, each in zip(self.menu().actions(), choices, strict=True):
            action.setChecked(each == current)
        self.chosen.emit(value)


@guarded
class Field(QLineEdit):
    """Shows a live value, and takes a typed one on Enter or on leaving."""

    entered = Signal(object)
    refused = Signal(str)

    def __init__(self, name: str, title: str, letters: int = 8) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.read: Callable[[str], object] = parse
        self._letters, self._live = letters, ""
        self.editingFinished.connect(self._commit)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0" * (self._letters + 1))
        return QSize(width, super().sizeHint().height())

    def show_value(self, text: str) -> None:
        if text != self._live:
            self._live = text
            if not (self.hasFocus() and (self.isModified() or self.hasSelectedText())):
                self._revert()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        QTimer.singleShot(0, self, self._select_untouched)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.isModified():
            self._revert()

    def event(self, event: QEvent) -> bool:
        """Esc takes back what was typed; otherwise it is the clicker's."""
        is_typing = self.isModified() and claims_keys(event, Qt.Key.Key_Escape)
        return is_typing or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._revert()
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            finish_typing()

    def _select_untouched(self) -> None:
        if self.hasFocus() and not self.isModified():
            self.selectAll()

    def _commit(self) -> None:
        typed, was_typed = self.text(), self.isModified()
        self._revert()
        if was_typed:
            try:
                self.entered.emit(self.read(typed))
            except InputError as error:
                self.refused.emit(str(error))

    def _revert(self) -> None:
        self.setText(self._live)
        self.setCursorPosition(0)
