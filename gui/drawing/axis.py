"""An axis with plain text and round ticks."""

import math

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from gui.drawing.ticks import Scale, Ticks
from gui.style.lettering import lettering
from gui.style.theme import Theme

TICK_GAP = 5  # pixels between the plotted area and a tick's text


class Axis:
    def __init__(self, is_upright: bool) -> None:
        self.is_upright = is_upright
        self.marks: Ticks = []
        self.title = ""
        self.breadth = 0  # the pixels that it needs beside the plotted area
        self.rect = QRect()  # where the plot has put it
        self._written: list[tuple[float, str]] = []  # by their distance from the low end, in pixels
        self._theme, self._title_font = Theme(), QFont()

    def lay_out(
        self, scale: Scale, ends: tuple[float, float], length: float, theme: Theme, may_narrow: bool
    ) -> None:
        font = theme.font()
        line = QFontMetricsF(font).height()
        self.marks = scale.ticks(*ends, length / (line * (1.7 if length < 12 * line else 2.6)))
        widest = max((lettering(text, font).width for _, text in self.marks), default=0)
        if not self.is_upright:
            self.marks = scale.ticks(*ends, length / max(widest + 1.5 * line, 4 * line))
        low, span = ends[0], ends[1] - ends[0]
        self._written = [((place - low) / span * length, text) for place, text in self.marks]
        if not self.is_upright:  # a number that the plot's edge would cut short is left out
            edge = length + 0.8 * line
            self._written = [
                (at, text)
                for at, text in self._written
                if at + lettering(text, font).width / 2 < edge
            ]
        self._theme = theme
        title_room = length + (line if self.is_upright else 2 * line)
        self.title, self._title_font = _fitted(scale.title, theme, title_room)
        # Room comes in steps, so that the plot does not shift whenever a tick gains a digit.
        if self.is_upright:
            room = round(line * (1.9 + max(2, math.ceil(widest / line))))
        else:
            room = round(line * (2.75 if self.title else 1.5))
        if "\n" in self.title:
            room += round(0.75 * line)
        self.breadth = room if may_narrow else max(room, self.breadth)

    def paint(self, painter: QPainter) -> None:
        theme, rect = self._theme, self.rect
        left, top, width, height = rect.left(), rect.top(), rect.width(), rect.height()
        gap = round(TICK_GAP * theme.scale)
        painter.setPen(theme.colour("muted"))
        for at, text in self._written:
            tick = lettering(text, theme.font())
            if self.is_upright:
                x, y = left + width - gap - tick.width, top + height - at - tick.height / 2
            else:
                x, y = left + at - tick.width / 2, top + gap
            tick.paint(painter, x, round(y))
        lines = [lettering(text, self._title_font) for text in self.title.splitlines()]
        painter.save()
        painter.setPen(theme.colour("text"))
        if self.is_upright and len(self.title) == 1:  # a lone symbol is hard to read on its side
            painter.translate(left + lines[0].height // 2, top + (height - lines[0].height) // 2)
        elif self.is_upright:
            painter.translate(left, top + height // 2)
            painter.rotate(-90)
        else:
            painter.translate(left + width // 2, top + height - sum(each.height for each in lines))
        for number, each in enumerate(lines):
            each.paint(painter, round(-each.width / 2), number * each.height)
        painter.restore()


def _fitted(title: str, theme: Theme, room: float) -> tuple[str, QFont]:
    """The title and its font. A long one shrinks, then takes two lines, and then is cut."""
    title = " ".join(title.splitlines())
    for font in (theme.font(), theme.font("small")):
        if lettering(title, font).width <= room:
            return title, font
    metrics, words = QFontMetricsF(font), title.split(" ")
    halves = [[" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words))]
    lines = min(halves, key=lambda two: max(map(metrics.horizontalAdvance, two)), default=[title])
    cut = (metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines)
    return "\n".join(cut), font
