"""Buttons and drop-down lists. A click leaves the focus where it is, so that Space still runs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from engine.text.cell_values import shortened
from gui.widgets.keys import claims_keys, finish_typing
from gui.widgets.text import literal


class _Clickable(QObject):
    """Gives a control its role in the style sheet, and takes the focus only by Tab."""

    def __init__(self, control: QWidget, role: str) -> None:
        super().__init__(control)
        control.setProperty("role", role)
        control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        control.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            finish_typing()
        return claims_keys(event, Qt.Key.Key_Space)


class Button(QPushButton):
    def __init__(self, text: str = "", role: str = "", pressed: Callable[[], object] | None = None):
        super().__init__(text)
        _Clickable(self, role)
        if pressed:
            self.clicked.connect(lambda: pressed())


class ActionButton(QToolButton):
    """Runs a command of the menus, under the command's short name or a text of its own."""

    def __init__(self, action: QAction, role: str = "", text: str = "") -> None:
        super().__init__()
        _Clickable(self, role)
        self._own_text = text
        self.setObjectName(action.objectName())
        self.setDefaultAction(action)
        self.setText(text or self.text())

    def actionEvent(self, event: QActionEvent) -> None:
        super().actionEvent(event)
        self.setText(self._own_text or self.text())


class MenuButton(Button):
    def __init__(self, text: str, menu: QMenu) -> None:
        super().__init__(text)
        self.setMenu(menu)
        self.setProperty("drops", True)
        self._others: list[str] = []
        # While its menu is open, a button is not told that the pointer has left it.
        menu.aboutToHide.connect(lambda: self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))

    def set_label(self, text: str, others: Iterable[str] = ()) -> None:
        """It keeps room for the others that it may come to show, so its neighbours stay put."""
        self._others = list(others)
        self.setText(literal(text))

    def sizeHint(self) -> QSize:
        own, *others = (
            self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, text).width()
            for text in (self.text(), *map(literal, self._others))
        )
        return super().sizeHint() + QSize(max([own, *others]) - own, 0)


class Chooser(QComboBox):
    """Picks one of a list, which may change. Closed, it is as wide as its prefix and choice."""

    chosen = Signal(object)

    def __init__(self, name: str, prefix: str = "", role: str = "small") -> None:
        super().__init__(maxVisibleItems=20)
        _Clickable(self, role)
        self.setObjectName(name)
        self.setItemDelegate(QStyledItemDelegate(self))  # one that follows the style sheet
        self._prefix = prefix
        self._choices: Mapping[Any, str] = {}
        self._current: object = None
        self.activated.connect(self._choose)

    def offer(self, choices: Mapping[Any, str], current: object) -> None:
        if (choices, current) != (self._choices, self._current):
            self._choices, self._current = choices, current
            self.clear()
            self.addItems(list(choices.values()))
            self._select_current()
            self.updateGeometry()

    def text(self) -> str:
        return shortened(self._prefix + self._choices.get(self._current, str(self._current)), 34)

    def sizeHint(self) -> QSize:
        text = self.fontMetrics().size(0, self.text()) + QSize(2, 0)  # a prime leans out
        padded = QStyle.ContentsType.CT_LineEdit  # a combo box's own rule adds room for an arrow
        return self.style().sizeFromContents(padded, self._option(), text, self)

    minimumSizeHint = sizeHint

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change its settings

    def paintEvent(self, event: QPaintEvent) -> None:
        option, side = self._option(), round(0.7 * self.fontMetrics().height())
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
            # A style sheet can take an arrow only from an image file, which has no theme.
            option.rect = self.rect().adjusted(self.width() - 7 * side // 4, 0, -3 * side // 4, 0)
            painter.drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorArrowDown, option)

    def _option(self) -> QStyleOptionComboBox:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.text()
        return option

    def _select_current(self) -> None:
        values = list(self._choices)
        self.setCurrentIndex(values.index(self._current) if self._current in values else -1)

    def _choose(self, index: int) -> None:
        self._select_current()  # the choice may be refused, so only the next offer changes it
        self.chosen.emit(list(self._choices)[index])
