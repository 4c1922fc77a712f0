"""Lines of arithmetic with their equals signs aligned, at the largest size that fits."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.arithmetic import Line
from gui.theme import Theme

LEADING = 1.42
SMALLEST = 0.92  # of the usual size; below it, formulas give way to their numbers, or lines scroll


@lru_cache(maxsize=512)
def _width(text: str, theme: Theme, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(bold=bold)).horizontalAdvance(text)


class Sheet(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("arithmetic")
        self.setAccessibleName("The arithmetic of this step")
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page = _Page()
        self.setWidget(self.page)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def show_lines(self, lines: list[Line], theme: Theme, with_results: bool) -> None:
        if not with_results:
            lines = [replace(line, numbers="", result="?") for line in lines if line.result]
        page = self.page
        if (lines, theme) == (page.lines, page.theme):
            return
        if [line.formula for line in lines if line.result] != page.formulas or theme != page.theme:
            page.room = 0.0
            page.setMinimumHeight(round(len(lines) * theme.font().pixelSize() * SMALLEST * 1.3))
        page.lines, page.theme = lines, theme
        page.update()


class _Page(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.lines: list[Line] = []
        self.theme = Theme()
        self.room = 0.0  # the widest that the lines have been, so that the size does not flicker

    @property
    def formulas(self) -> list[str]:
        return [line.formula for line in self.lines if line.result]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.theme.colour("card"))
            if self.lines:
                self._paint_lines(painter)

    def _paint_lines(self, painter: QPainter) -> None:
        theme, size = self.theme, self.theme.font().pixelSize()
        indent = max(_width(line.name, theme) for line in self.lines) + size / 2
        middles = [self._middle(line, brief=False) for line in self.lines]
        self.room = max(self.room, indent + self._span(middles))
        if self.room * SMALLEST > self.width():
            middles = [self._middle(line, brief=True) for line in self.lines]
            needed = indent + self._span(middles)
        else:
            needed = self.room
        zoom = min(1.2, self.width() / needed, self.height() / (len(self.lines) * size * 1.3))
        plain, bold = (theme.font(bold=b, scale=theme.scale * zoom - 0.03) for b in (False, True))
        zoom = plain.pixelSize() / size
        pitch = min(self.height() / len(self.lines), 1.15 * LEADING * plain.pixelSize())
        results = indent + max(
            (_width(m, theme) for m, line in zip(middles, self.lines, strict=True) if line.result),
            default=0,
        )
        # Results stand in one column that moves only by whole steps.
        results = (
            -(-results // size) * size
            if results + size + self._results < self.width() / zoom
            else results
        )

        def write(x: float, y: float, text: str, font: QFont, colour: str) -> None:
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            painter.drawText(QPointF(x * zoom, y), text)

        for place, (line, middle) in enumerate(zip(self.lines, middles, strict=True)):
            y = (place + 0.5) * pitch + 0.36 * plain.pixelSize()
            write(0, y, line.name, plain, "text")
            write(indent, y, middle, plain, "text")
            if line.result:
                write(results, y, " = ", plain, "text")
                style = (bold, "model") if line.is_update else (plain, "text")
                write(results + _width(" = ", theme), y, line.result, *style)

    @property
    def _results(self) -> float:
        return max(_width(f" = {line.result} ", self.theme, True) for line in self.lines)

    def _span(self, middles: list[str]) -> float:
        widths = [_width(middle, self.theme) for middle in middles]
        return max(
            width + self._results * bool(line.result)
            for width, line in zip(widths, self.lines, strict=True)
        )

    @staticmethod
    def _middle(line: Line, brief: bool) -> str:
        if not line.result:
            return line.formula
        parts = [part for part in (line.formula, line.numbers) if part]
        # With little room, a sum keeps its formula and an update its numbers.
        kept = (parts[:1] if "Σ" in line.formula else parts[-1:]) if brief else parts
        return " ".join(f"= {part}" for part in kept)
