"""The links and the maps of a network's diagram. They are given in pixels."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from engine.arrays import Array, Indices
from gui.drawing.canvas import Canvas
from gui.drawing.shapes import polygon
from gui.style.lettering import fitting, lettering
from gui.style.theme import Theme
from gui.tasks.network.layout import Layout

NEGATIVE, POSITIVE = "group 0", "group 1"
SHADES = 127  # on each side of 0
FAINT = 0.4  # pixels: a thinner link is drawn paler
FULL_WEIGHT = 3.0  # a link is at its widest from this size on


@lru_cache(maxsize=32)
def palette(theme: Theme, low: str, high: str) -> Indices:
    """Pixels from `low` through the card's own colour to `high`."""
    shares = np.linspace(-0.72, 0.72, 2 * SHADES + 1).tolist()
    colours = [theme.blend("card", high if share > 0 else low, abs(share)) for share in shares]
    return np.array([colour.rgb() for colour in colours], dtype=np.uint32)


@dataclass(frozen=True, eq=False)
class Links:
    name: str
    layout: Layout
    weights: Array

    def paint(self, canvas: Canvas) -> None:
        """Wide pens are far too slow for hundreds of curves, so each is a bundle of hairlines."""
        layout, theme = self.layout, canvas.theme
        widest = theme.scale * float(np.interp(len(self.weights), (30, 150, 400), (7, 4, 2.5)))
        widths = widest * np.minimum(abs(self.weights) / FULL_WEIGHT, 1)
        fineness = 1 if canvas.is_vector else canvas.painter.device().devicePixelRatioF()
        gap = (0.45 if len(self.weights) < 100 else 0.8) / fineness  # between the hairlines
        strands = np.maximum(round(fineness), np.round(widths / gap)).astype(np.int64)
        owners = np.repeat(np.arange(len(strands)), strands)
        places = np.arange(len(owners)) - (strands.cumsum() - (strands + 1) / 2)[owners]
        points = layout.curves[owners] + gap * places[:, None, None] * layout.normals[owners]
        ends = np.stack([points[:, :-1], points[:, 1:]], axis=2)
        is_faint = (widths < FAINT)[owners]
        for faint, share in ((True, 0.25), (False, 0.72)):
            for colour, sign in ((NEGATIVE, -1), (POSITIVE, 1)):
                chosen = (is_faint == faint) & (np.copysign(1, self.weights)[owners] == sign)
                pen = QPen(theme.blend("card", colour, share), 1 if canvas.is_vector else 0)
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                canvas.lines(ends[chosen].reshape(-1, 2, 2), pen)


@dataclass(frozen=True, eq=False)
class Maps:
    """A column of units, each showing its value all over the plane."""

    name: str
    centres: Array
    side: float
    values: Array  # from −1 to 1, indexed [unit, row from the top, column]
    colours: list[tuple[str, str]]  # of each unit's low values and its high ones

    def paint(self, canvas: Canvas) -> None:
        painter, (_, rows, columns) = canvas.painter, self.values.shape
        shades = (np.nan_to_num(self.values).clip(-1, 1) * SHADES + SHADES + 0.5).astype(np.int64)
        squares = [square(centre, self.side) for centre in self.centres]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for place, unit, colours in zip(squares, shades, self.colours, strict=True):
            pixels = palette(canvas.theme, *colours)[unit]
            image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32).copy()
            painter.drawImage(place, image)
        painter.setPen(QPen(canvas.theme.colour("outline"), 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRects(squares)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def square(centre: Array, side: float) -> QRectF:
    left, top = (centre - side // 2).tolist()
    return QRectF(left, top, side, side)


@dataclass(frozen=True, eq=False)
class Highlight:
    """One parameter: the units that it joins, its link if it has one, and a tag."""

    name: str
    squares: list[QRectF]
    curve: Array | None
    text: str
    colour: str

    def paint(self, canvas: Canvas) -> None:
        painter, theme = canvas.painter, canvas.theme
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(canvas.pen(theme.colour(self.colour), 2))
        if self.curve is not None:
            painter.drawPolyline(polygon(self.curve))
        painter.drawRects(self.squares)
        text = lettering(self.text, theme.font("small", bold=True))
        plate = QRectF(0, 0, text.width + 12, text.height + 2)
        if self.curve is None:
            plate.moveCenter(QPointF(self.squares[0].center().x(), self.squares[0].top()))
        else:
            plate.moveCenter(QPointF(*self.curve[len(self.curve) // 2]))
        plate.moveTop(min(max(plate.top(), 0), canvas.view.height - plate.height()))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(self.colour))
        painter.drawRoundedRect(plate, 8, 8)
        painter.setPen(theme.colour("card"))
        text.paint(painter, plate.left() + 6, plate.top() + 1)


@dataclass(frozen=True, eq=False)
class Note:
    """Words within a given width."""

    name: str
    text: str
    anchor: Array
    room: float
    align: float = 0.5  # the share of the words that lies left of the anchor
    colour: str = "text"
    size: str = "body"

    def paint(self, canvas: Canvas) -> None:
        text = fitting(self.text, canvas.theme.font(self.size), self.room)
        across, down = self.anchor.tolist()
        canvas.painter.setPen(canvas.theme.colour(self.colour))
        text.paint(canvas.painter, across - self.align * text.width, down - text.height / 2)
