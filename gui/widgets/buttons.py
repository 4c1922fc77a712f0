"""Buttons, and buttons that drop a menu."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QMouseEvent,
)
from PySide6.QtWidgets import (
    QMenu,
    QPushButton,
    QSizePolicy,
)

from gui.widgets.keys import claims_keys, finish_typing
from gui.widgets.text import literal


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
        self.menu().aboutToHide.connect(self._unhover)
        self.set_label(text)

    def _unhover(self) -> None:
        """The menu kept from the button that the pointer had left."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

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
