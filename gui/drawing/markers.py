"""Points, in shapes that tell them apart without their colour."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QTransform

from engine.arrays import Array
from gui.drawing.canvas import Canvas
from gui.style.theme import Theme

FEW = 8  # more than these are handed to Qt in one call
_FRAGMENTS = PrimitiveArray(QPainter.PixmapFragment, 10)


@dataclass(frozen=True)
class Marker:
    colour: str
    radius: float = 7.0
    symbol: str = "o"  # one of pyqtgraph's
    fill: Literal["solid", "edged", "hollow"] | None = "solid"  # None is a see-through ring

    def paint(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        size = 2 * self.radius * theme.scale
        colour, card = theme.colour(self.colour), theme.colour("card")
        if self.fill == "solid":
            painter.setPen(QPen(card, min(1.4, self.radius / 5) * theme.scale))
            painter.setBrush(colour)
        elif self.fill == "edged":
            painter.setPen(QPen(theme.colour("text"), 2 * theme.scale))
            painter.setBrush(colour)
        else:
            painter.setPen(QPen(colour, 2 * theme.scale))
            painter.setBrush(card if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(QTransform(size, 0, 0, size, x, y).map(Symbols[self.symbol]))


@lru_cache(maxsize=64)
def _sprite(marker: Marker, theme: Theme, ratio: float) -> QPixmap:
    half = math.ceil((1.3 * marker.radius + 2) * theme.scale * ratio)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        marker.paint(painter, theme, half / ratio, half / ratio)
    sprite.setDevicePixelRatio(ratio)
    return sprite


@dataclass(eq=False, slots=True)
class Dots:
    name: str
    points: Array
    marker: Marker
    keeps_text_off: bool = False

    def paint(self, canvas: Canvas) -> None:
        view, count = canvas.view, self.points.size // 2
        if not count:
            return
        if self.keeps_text_off:
            r = self.marker.radius * canvas.theme.scale
            pixels = view.to_pixels(self.points.reshape(-1, 2))
            canvas.taken += [QRectF(x - r, y - r, 2 * r, 2 * r) for x, y in pixels.tolist()]
        if canvas.is_vector:
            points = self.points.reshape(-1, 2)
            for x, y in view.spots(points[view.box.contains(points)]):
                self.marker.paint(canvas.painter, canvas.theme, x, y)
            return
        ratio = canvas.ratio
        sprite = _sprite(self.marker, canvas.theme, ratio)
        if count <= FEW:
            half = sprite.width() / ratio / 2
            for x, y in view.spots(self.points):
                if abs(x) + abs(y) < 1e5:
                    canvas.painter.drawPixmap(QPointF(x - half, y - half), sprite)
            return
        pixels = view.to_pixels(self.points.reshape(-1, 2), 1e5)
        _FRAGMENTS.resize(count)
        fields = _FRAGMENTS.ndarray()
        fields[:, :2] = np.rint(pixels * ratio) / ratio
        fields[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
        canvas.painter.drawPixmapFragments(*_FRAGMENTS.drawargs(), sprite)  # type: ignore[call-arg]
