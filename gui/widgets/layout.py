"""Rows, columns and cards."""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
W = TypeVar("W", bound=QWidget)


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


def solid(widget: W) -> W:
    """It has the cards' colour itself, so a change within it repaints nothing that is behind it."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)
    return widget


def reveal(widget: QWidget, visible: object) -> None:
    widget.setVisible(bool(visible))


class Card(QFrame):
    def __init__(self, role: str = "card") -> None:
        super().__init__()
        self.setProperty("role", role)
        # The window shares out the room; what a card holds must not push its neighbours about.
        if role == "card":
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def hold(self, layout: QLayout) -> None:
        layout.setContentsMargins(14, 8, 12, 8)
        self.setLayout(layout)
