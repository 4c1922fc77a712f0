"""The shapes of the ratings table, which are placed in pixels."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gui.drawing.canvas import Canvas
from gui.style.lettering import fitting
from gui.style.theme import Theme


@lru_cache(maxsize=512)
def tint(theme: Theme, rating: float, span: tuple[float, float], strength: float = 1) -> QColor:
    """From amber for the lowest rating, through grey, to blue for the highest."""
    low, high = span
    liking = min(max(-1.0, (2 * rating - low - high) / ((high - low) or 1)), 1.0)
    most = 0.62 if theme.name == "light" else 0.42  # so that the number stays readable
    share = min(1.0, strength * most * abs(liking))
    return theme.blend("middling", "point" if liking > 0 else "zig-zag", share)


@dataclass(frozen=True, eq=False)
class Plate:
    """Any of a fill, an edge and one line of text."""

    name: str
    rect: QRectF
    text: str = ""
    colour: str = "text"
    size: str = "body"
    bold: bool = False
    fill: QColor | None = None
    edge: QColor | None = None
    line: Qt.PenStyle = Qt.PenStyle.SolidLine
    side: Literal["left", "middle"] = "middle"

    def paint(self, canvas: Canvas) -> None:
        painter, theme, rect = canvas.painter, canvas.theme, self.rect
        if self.fill or self.edge:
            pen = QPen(canvas.pen(self.edge or QColor(), 2 if self.bold else 1.4))
            pen.setStyle(self.line if self.edge else Qt.PenStyle.NoPen)
            painter.setPen(pen)
            painter.setBrush(self.fill or Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect, 4 * theme.scale, 4 * theme.scale)
        if self.text:
            text = fitting(self.text, theme.font(self.size, self.bold), round(rect.width()) - 4)
            left = rect.left() if self.side == "left" else rect.center().x() - text.width / 2
            painter.setPen(theme.colour(self.colour))
            text.paint(painter, left, rect.center().y() - text.height / 2)
