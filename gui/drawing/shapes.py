"""What plots are made of: named shapes in the plane's own units, each able to paint itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from engine.arrays import Array
from engine.geometry.box import Box
from gui.drawing.canvas import Canvas

DASHED, DOTTED = (9.0, 5.0), (3.0, 4.0)
WIDE_INK = 15_000  # pixels of a path that get its full width; older parts get a hairline
FEW_POINTS = 48  # are quicker to draw than to thin out
MOST_DASHES = 1500
STRETCH = 64  # pixels of a nearly straight curve that may be drawn as one line


class Shape(Protocol):
    @property
    def name(self) -> str: ...

    def paint(self, canvas: Canvas) -> None: ...


def paint_all(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    canvas.smooth_edges()  # and shapes must leave them so
    for shape in shapes:
        shape.paint(canvas)


def polygon(pixels: Array) -> QPolygonF:
    shape: QPolygonF = create_qpolygonf(len(pixels))
    if len(pixels):
        ndarray_from_qpolygonf(shape)[:] = pixels
    return shape


def segments_of(points: Array) -> Array:
    """From each point to the next, indexed [segment, end, coordinate]."""
    return points.repeat(2, axis=0)[1:-1].reshape(-1, 2, points.shape[-1])


@dataclass(eq=False, slots=True)
class Curve:
    name: str
    points: Array
    colour: str
    width: float = 2.0
    dash: tuple[float, float] | None = None
    opacity: float = 1.0

    def paint(self, canvas: Canvas) -> None:
        pixels = canvas.view.to_pixels(self.points)
        if len(pixels) > FEW_POINTS:
            pixels = _thinned(pixels)
        colour = canvas.theme.colour(self.colour, self.opacity)
        is_joined = len(pixels) > 2 and self.opacity == 1 and not self.dash
        pen = canvas.pen(colour, self.width, closes_joints=is_joined)
        if len(pixels) == 2 and not self.dash:
            canvas.lines(canvas.clip(pixels[None]), pen)
            return
        # Only so many dashes are drawn, so those of a long curve must all be in view.
        is_long = bool(self.dash) and abs(pixels[1:] - pixels[:-1]).sum() > 2 * MOST_DASHES
        ends = canvas.clip(segments_of(pixels), exactly=is_long)
        lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)
        if self.dash:
            on, off = (part * canvas.theme.scale for part in self.dash)
            canvas.lines(_dashes(ends[lengths > 0], lengths[lengths > 0], on, off), pen)
            return
        old = len(ends) - int(lengths[::-1].cumsum().searchsorted(WIDE_INK * self.width / 3))
        if old:
            canvas.lines(ends[:old], QPen(colour, 1))
        canvas.lines(ends[old:], pen)


def _thinned(pixels: Array) -> Array:
    """Without points that stay within three pixels, and most of those on a straight stretch."""
    cells = np.floor(pixels / 3) @ (1, 1e6)
    pixels = pixels[np.concatenate([[True], cells[1:-1] != cells[:-2], [True]])]
    strides = pixels[1:] - pixels[:-1]
    headings = np.round(np.arctan2(strides[:, 1], strides[:, 0]) / 0.02)
    # Headings that are nearly equal drift apart over a long way, so only short stretches merge.
    stretches = np.minimum(np.hypot(*strides.T), STRETCH).cumsum() // STRETCH
    is_corner = (headings[1:] != headings[:-1]) | (stretches[1:] != stretches[:-1])
    return np.asarray(pixels[np.concatenate([[True], is_corner, [True]])])


def _dashes(ends: Array, lengths: Array, on: float, off: float) -> Array:
    """Dashes that run on across the joints, which Qt's would start afresh at."""
    travelled = lengths.cumsum()
    starts = np.arange(0, min(lengths.sum(), MOST_DASHES * (on + off)), on + off)
    owner = travelled[:-1].searchsorted(starts, side="right")
    heading = ((ends[:, 1] - ends[:, 0]) / lengths[:, None])[owner]
    reaches = np.minimum(starts[:, None] + (0, on), lengths.sum()) - travelled[owner, None]
    return np.asarray(ends[owner, 1:] + heading[:, None] * reaches[..., None])


@dataclass(eq=False, slots=True)
class Segments:
    name: str
    ends: Array  # indexed [segment, end, coordinate]
    colour: str
    width: float = 2.0  # 0 is a crisp hairline, which is far quicker
    opacity: float = 1.0

    def paint(self, canvas: Canvas) -> None:
        ends, width = canvas.clip(canvas.view.to_pixels(self.ends)), self.width
        is_upright = not canvas.is_vector and (ends[:, 0, 0] == ends[:, 1, 0]).all()
        if is_upright:  # on whole pixels it needs no smoothing, which is crisper and quicker
            pixels = canvas.theme.scale * canvas.ratio
            width = round(width * pixels) / pixels
        canvas.smooth_edges(width > 0 and not is_upright)
        canvas.lines(ends, canvas.pen(canvas.theme.colour(self.colour, self.opacity), width))
        canvas.smooth_edges()


@dataclass(eq=False, slots=True)
class Area:
    """What closed outlines enclose. They are expected to stay near the view."""

    name: str
    outlines: list[Array]
    fill: QColor
    edge: str | None = None

    def paint(self, canvas: Canvas) -> None:
        painter, path = canvas.painter, QPainterPath()
        outlines = [polygon(canvas.view.to_pixels(o, 1e5)) for o in self.outlines]
        for outline in outlines:
            path.addPolygon(outline)
        canvas.smooth_edges(False)
        painter.fillPath(path, self.fill)
        canvas.smooth_edges()
        if self.edge:
            self._paint_edge(canvas, outlines, canvas.theme.colour(self.edge))

    @staticmethod
    def _paint_edge(canvas: Canvas, outlines: list[QPolygonF], colour: QColor) -> None:
        """Hairlines are twenty times quicker than wider ones, so those are three side by side."""
        painter, ratio = canvas.painter, canvas.ratio
        painter.setPen(canvas.pen(colour, 1 if canvas.is_vector else 0))
        for outline in outlines:
            painter.drawPolyline(outline)
            if canvas.theme.scale * ratio >= 1.5 and not canvas.is_vector:
                painter.drawPolyline(outline.translated(0.7 / ratio, 0))
                painter.drawPolyline(outline.translated(0, 0.7 / ratio))


@dataclass(eq=False, slots=True)
class Tiles:
    """Upright rectangles, each given by two opposite corners."""

    name: str
    corners: Array
    colour: str
    opacity: float

    def paint(self, canvas: Canvas) -> None:
        pixels = np.sort(canvas.view.to_pixels(self.corners).clip(-9, canvas.view.size + 9), axis=1)
        painter = canvas.painter
        canvas.smooth_edges(False)
        painter.setPen(QPen(canvas.theme.colour(self.colour, 0.7), 1))
        painter.setBrush(canvas.theme.colour(self.colour, self.opacity))
        pixels[:, 1] -= pixels[:, 0]
        painter.drawRects([QRectF(*rect) for rect in pixels.reshape(-1, 4).tolist()])
        canvas.smooth_edges()


@dataclass(eq=False, slots=True)
class Arrow:
    name: str
    tail: Array
    tip: Array
    colour: str
    width: float = 2.5

    def paint(self, canvas: Canvas) -> None:
        tail, tip = canvas.view.to_pixels(np.array([self.tail, self.tip]))
        length = float(np.hypot(*(tip - tail)))
        if length < 1:
            return
        head = min(length, (5 + 3 * self.width) * canvas.theme.scale) * (tip - tail) / length
        colour = canvas.theme.colour(self.colour)
        shaft = np.array([[tail, tip - 0.8 * head]])
        canvas.lines(canvas.clip(shaft), canvas.pen(colour, self.width))
        paint_arrowhead(canvas, tip, head, colour)


def paint_arrowhead(canvas: Canvas, tip: Array, head: Array, colour: QColor) -> None:
    if abs(tip).max() < 1e5:
        side = 0.45 * head[::-1] * (1, -1)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(colour)
        canvas.painter.drawPolygon(polygon(np.array([tip, tip - head + side, tip - head - side])))


@dataclass(eq=False, slots=True)
class Raster:
    name: str
    image: QImage
    box: Box
    smooth: bool = False

    def paint(self, canvas: Canvas) -> None:
        corners = np.array([(self.box.left, self.box.top), (self.box.right, self.box.bottom)])
        first, second = canvas.view.to_pixels(corners, 1e6).tolist()
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.smooth)
        canvas.painter.drawImage(QRectF(QPointF(*first), QPointF(*second)), self.image)
        canvas.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
