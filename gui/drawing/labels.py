"""Text on a plot. It is always plain, and it steps aside for other text."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.arrays import Array
from gui.background.run_scheduler import Ghost
from gui.drawing.canvas import Canvas, Words
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import paint_arrowhead, segments_of
from gui.drawing.ticks import Scale
from gui.style.lettering import lettering
from gui.style.theme import Theme

MANY_POINTS = 200  # on a curve are as close together as a tag needs
LEFT, RIGHT, ABOVE, BELOW = (-1, 0), (1, 0), (0, -1), (0, 1)
AROUND = (LEFT, RIGHT, ABOVE, BELOW, (1, -1), (-1, -1), (1, 1), (-1, 1))


@dataclass(eq=False, slots=True)
class Label:
    """Stands at the first of `points`, on the first of `sides`, where there is room."""

    name: str
    points: Array
    text: str
    colour: str = "text"
    bold: bool = False
    sides: tuple[tuple[float, ...], ...] = AROUND
    size: str = "body"
    plate: QColor | None = None
    gap: float = 13.0
    raised: bool = False  # placed with the backdrop, but painted over everything

    def paint(self, canvas: Canvas) -> None:
        view = canvas.view
        self.paint_at(canvas, filter(view.holds, view.spots(self.points)))

    def paint_at(self, canvas: Canvas, pixels: Iterable[tuple[float, float]]) -> bool:
        """Whether it found room."""
        font, gap = canvas.theme.font(self.size, self.bold), self.gap * canvas.theme.scale
        text = lettering(self.text, font)
        rect = QRectF(0, 0, text.width, text.height)
        reach_x, reach_y = text.width / 2 + gap, text.height / 2 + 0.7 * gap
        for x, y in pixels:
            for dx, dy in self.sides:
                rect.moveCenter(QPointF(x + dx * reach_x, y + dy * reach_y))
                if canvas.is_free(rect):
                    plate = self.plate or canvas.theme.colour("card", 0.85)
                    canvas.write(Words(rect, text, self.colour, plate), self.raised)
                    return True
        return False


def tag_near_end(ghost: Ghost, trail: Array) -> Label:
    """A pinned run's letter, as far along its trail as there is room."""
    return Label("ghost tag", trail[::-1][:: 1 + len(trail) // 30], ghost.tag, ghost.colour, True)


@dataclass(eq=False, slots=True)
class Beacon:
    """For a point that has left the frame: an arrow at the edge, with its value."""

    name: str
    point: Array
    text: str
    colour: str = "model"
    upright: bool = False  # point straight up or down, from above or below the point
    short_text: str = ""  # for where the whole text has no room

    def paint(self, canvas: Canvas) -> None:
        view, scale = canvas.view, canvas.theme.scale
        if view.holds(view.spots(self.point)[0]):
            return
        pixel, middle = view.to_pixels(self.point), view.size / 2
        inner = np.maximum(middle - 5 * scale, 1)
        if self.upright:
            tip = pixel.clip(middle - inner + (6 * scale, 0), middle + inner - (6 * scale, 0))
            heading = np.array([0.0, np.sign(pixel[1] - middle[1])])
        else:
            heading = (pixel - middle) / abs(pixel - middle).max()
            tip = middle + heading / (abs(heading) / inner).max()
            heading /= np.hypot(*heading)
        head = 20 * scale * heading
        paint_arrowhead(canvas, tip, head, canvas.theme.colour(self.colour))
        sides = AROUND if self.upright else AROUND[::-1]  # off the path that leads out
        spots = tip - np.array([[0.6], [1.2], [2.4], [3.6], [5.0]]) * head
        for text in filter(None, (self.text, self.short_text)):
            label = Label(self.name, self.point, text, self.colour, True, sides, gap=16)
            if label.paint_at(canvas, spots.tolist()):
                return


@dataclass(frozen=True)
class Caption:
    """Text above the plot. Several stand side by side, as far as there is room."""

    name: str
    text: str
    colour: str = "text"
    size: str = "body"
    bold: bool = False
    key: Marker | Literal["dashes"] | None = None  # how its subject is drawn

    def paint(self, canvas: Canvas) -> None:
        canvas.above.append(self)

    def paint_key(self, painter: QPainter, theme: Theme, left: float, middle: float) -> None:
        if isinstance(self.key, Marker):
            self.key.paint(painter, theme, left + 12 * theme.scale, middle)
        elif self.key:
            for x in (left, left + 12 * theme.scale):
                dash = QRectF(x, middle - theme.scale, 8 * theme.scale, 2.4 * theme.scale)
                painter.fillRect(dash, theme.colour(self.colour))


@dataclass(eq=False, slots=True)
class NumberLine:
    """Points with one number each, on an axis of their own above the plot."""

    HEIGHT: ClassVar = 40
    name: str
    title: str
    values: Array
    reach: float  # of the axis, either side of 0

    def paint(self, canvas: Canvas) -> None:
        canvas.above.append(self)

    def paint_above(self, canvas: Canvas, top: float) -> None:
        painter, theme, font = canvas.painter, canvas.theme, canvas.theme.font("small")
        title, y = lettering(self.title, font), top + 10 * theme.scale
        painter.setPen(theme.colour("text"))
        title.paint(painter, 0, y - title.height / 2)
        left, right = title.width + 20 * theme.scale, canvas.view.width - 16 * theme.scale
        middle, unit = (left + right) / 2, (right - left) / 2 / self.reach
        rule = QPen(theme.colour("outline"), 1.2 * theme.scale)
        painter.setPen(rule)
        painter.drawLine(QLineF(left, y, right, y))
        for value, text in Scale().ticks(
            -self.reach, self.reach, (right - left) / 60 / theme.scale
        ):
            x, number = middle + value * unit, lettering(text, font)
            painter.setPen(rule)
            painter.drawLine(QLineF(x, y, x, y + 8 * theme.scale))
            painter.setPen(theme.colour("muted"))
            number.paint(painter, x - number.width / 2, y + 9 * theme.scale)
        pixels = np.column_stack([middle + self.values * unit, np.full(len(self.values), y)])
        Dots(self.name, canvas.view.to_plane(pixels), Marker("model", 4.5)).paint(canvas)


def paint_badge(canvas: Canvas, rect: QRectF, text: str, colour: str, filled: bool) -> None:
    """A number in a circle, or a name in a pill."""
    theme, painter = canvas.theme, canvas.painter
    words, middle = lettering(text, theme.font("small", bold=True)), rect.center()
    painter.setPen(canvas.pen(theme.colour(colour), 1.5))
    painter.setBrush(theme.colour(colour if filled else "card"))
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)
    painter.setPen(theme.colour("card" if filled else colour))
    words.paint(painter, middle.x() - words.width / 2, middle.y() - words.height / 2)


@dataclass(eq=False, slots=True)
class LineTag:
    """A number or a name on a line, as near to where it leaves the view as there is room."""

    name: str
    line: Array
    text: str
    colour: str
    filled: bool = False
    clear_of: Array = field(default_factory=lambda: np.zeros((0, 2)))

    def paint(self, canvas: Canvas) -> None:
        text = lettering(self.text, canvas.theme.font("small", bold=True))
        height = 22 * canvas.theme.scale
        rect = QRectF(0, 0, max(height, text.width + height / 2), height)
        points, reach = canvas.view.to_pixels(self.clear_of), (rect.width() / 2 + 7, 0.8 * height)
        for x, y in self._spots(canvas):
            rect.moveCenter(QPointF(x, y))
            if canvas.is_free(rect) and not (abs(points - (x, y)) < reach).all(axis=1).any():
                canvas.taken.append(rect)
                paint_badge(canvas, rect, self.text, self.colour, self.filled)
                return

    def _spots(self, canvas: Canvas) -> Iterator[tuple[float, float]]:
        """Every few pixels along what shows of the line, from its end."""
        if len(self.line) > MANY_POINTS:
            yield from canvas.view.spots(self.line[::-2])
            return
        pixels = canvas.view.to_pixels(self.line[::-1])
        for (x, y), (to_x, to_y) in canvas.clip(segments_of(pixels)).tolist():
            count = 1 + int(math.hypot(to_x - x, to_y - y) / 6)
            for turn in range(count):
                yield x + (to_x - x) * turn / count, y + (to_y - y) * turn / count


@dataclass(eq=False, slots=True)
class Notice:
    """A few words in the middle of a plot that has nothing else to show."""

    name: str
    text: str

    def paint(self, canvas: Canvas) -> None:
        canvas.painter.setFont(canvas.theme.font("title"))
        canvas.painter.setPen(canvas.theme.colour("muted"))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        area = QRectF(20, 0, canvas.view.width - 40, canvas.view.height)
        canvas.painter.drawText(area, flags, self.text)
