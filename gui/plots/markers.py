"""Points, in shapes that tell them apart without their colour."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QTransform

from engine.arrays import Array
from gui.plots.canvas import BLEED, Canvas
from gui.theme import Theme

FEW = 2  # up to here, points are drawn one by one at their exact place


@dataclass(frozen=True)
class Marker:
    colour: str
    radius: float = 7.0
    symbol: str = "o"  # one of pyqtgraph's
    fill: str | None = (
        "solid"  # "solid", "edged", "hollow", or None for a ring around something else
    )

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
    return sprite


@dataclass(frozen=True, eq=False)
class Dots:
    name: str
    points: Array
    marker: Marker

    def paint(self, canvas: Canvas) -> None:
        pixels = canvas.view.to_pixels(self.points.reshape(-1, 2))
        if canvas.is_vector or len(pixels) <= FEW:
            for x, y in pixels.tolist():
                if (
                    -BLEED < x < canvas.view.width + BLEED
                    and -BLEED < y < canvas.view.height + BLEED
                ):
                    self.marker.paint(canvas.painter, canvas.theme, x, y)
            return
        pixels = pixels.clip(-1e4, 1e5)
        ratio = canvas.painter.device().devicePixelRatioF()
        sprite = _sprite(self.marker, canvas.theme, ratio)
        fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        fragments.resize(len(pixels))
        fields = fragments.ndarray()
        fields[:, :2] = np.round(pixels * ratio) / ratio
        fields[:, 2:] = 0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1
        canvas.painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]
