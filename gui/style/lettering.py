"""Text that is shaped once and then reused: shaping costs far more than drawing."""

from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPaintEngine, QPainter, QStaticText, QTransform

_RASTER, _PDF = QPaintEngine.Type.Raster, QPaintEngine.Type.Pdf
_UNCHANGED, _PLAIN = QTransform(), QStaticText()
_PLAIN.setTextFormat(Qt.TextFormat.PlainText)


def searchable(font: QFont) -> QFont:
    """A PDF cannot say which digits the ones of equal width are, so it gets ordinary ones."""
    font = QFont(font)
    font.unsetFeature(QFont.Tag("tnum"))
    return font


class Lettering:
    def __init__(self, text: str, font: QFont) -> None:
        self.text, self.font = text, font
        self._shaped = QStaticText(_PLAIN)
        self._shaped.setText(text)
        self._shaped.prepare(_UNCHANGED, font)
        size = self._shaped.size()
        self.width, self.height = size.width(), size.height()

    def paint(self, painter: QPainter, left: float, top: float) -> None:
        engine = painter.paintEngine().type()
        painter.setFont(self._searchable_font() if engine is _PDF else self.font)
        if engine is _RASTER:
            painter.drawStaticText(QPointF(left, top), self._shaped)
        else:  # a PDF or an SVG gets text that can be selected
            painter.drawText(QPointF(left, top + QFontMetricsF(self.font).ascent()), self.text)

    def _searchable_font(self) -> QFont:
        """Spaced to take the same room."""
        font = searchable(self.font)
        lost = self.width - QFontMetricsF(font).horizontalAdvance(self.text)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, lost / max(1, len(self.text)))
        return font


@lru_cache(maxsize=1024)
def lettering(text: str, font: QFont) -> Lettering:
    return Lettering(text, font)


@lru_cache(maxsize=1024)
def fitting(text: str, font: QFont, room: float) -> Lettering:
    """The text within this width. It shrinks a little before anything is cut off."""
    whole, size = lettering(text, font), font.pixelSize()
    if whole.width <= room:
        return whole
    smaller = QFont(font)
    smallest = min(size, max(10, size * 2 // 3))
    smaller.setPixelSize(max(int(size * (room - 6) / whole.width), smallest))
    elided = QFontMetricsF(smaller).elidedText(text, Qt.TextElideMode.ElideRight, room)
    return lettering(elided, smaller)
