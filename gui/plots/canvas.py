"""Painting in pixels. Wide pens under a scaling transform are slow, so numpy does the mapping."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from engine.arrays import Array, quietly
from engine.box import Box
from gui.theme import Theme

BLEED = 20  # lines are cut this far outside the view, so that no cut end shows


@dataclass(frozen=True)
class Viewport:
    """A box of the plane, shown on so many pixels."""

    box: Box
    width: float
    height: float

    @property
    def size(self) -> Array:
        return np.array([self.width, self.height])

    @cached_property
    def pixel(self) -> Array:
        """The size of one pixel, in the plane's units."""
        return 2 * self.box.half / self.size

    @quietly
    def to_pixels(self, points: Array) -> Array:
        pixels = (points - (self.box.left, self.box.top)) / (self.pixel * (1, -1))
        return np.asarray(np.fmin(np.fmax(pixels, -1e150), 1e150))

    def to_plane(self, pixels: Array) -> Array:
        return np.asarray((self.box.left, self.box.top) + pixels * self.pixel * (1, -1))

    def tidy(self, point: Array) -> Array:
        """The point with no more digits than a pixel can tell."""
        places = (-np.floor(np.log10(self.pixel))).astype(int).tolist()
        return np.array([round(v, n) for v, n in zip(point.tolist(), places, strict=True)])


@dataclass(frozen=True)
class Words:
    """Text on a plate that keeps it readable over lines."""

    rect: QRectF
    text: str
    font: QFont
    colour: str
    plate: QColor


@dataclass
class Canvas:
    painter: QPainter
    view: Viewport
    theme: Theme
    is_vector: bool = False
    taken: list[QRectF] = field(default_factory=list)  # by text, which must not overlap
    raised: list[Words] = field(default_factory=list)  # to be written last

    def pen(self, colour: QColor, width: float) -> QPen:
        pen = QPen(colour, width * self.theme.scale)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        return pen

    @quietly
    def clip(self, ends: Array) -> Array:
        """The parts within the view of pixel segments, indexed [segment, end, coordinate]."""
        bounds = self.view.size + BLEED
        if ((ends >= -BLEED) & (ends <= bounds)).all():
            return ends
        # Between two ends that are both this far off, floats cannot say where the line passes.
        ends = ends[abs(ends).min(axis=2).min(axis=1) < 1e13]
        for axis, other in ((1, 0), (0, 1)):
            along = ends[..., axis]
            ends = ends[(along.max(axis=1) > -BLEED) & (along.min(axis=1) < bounds[axis])]
            nearer = ends[np.arange(len(ends)), abs(ends[..., axis]).argmin(axis=1)][:, None]
            span = (ends[:, 1] - ends[:, 0])[:, None]
            held = ends[..., axis].clip(-BLEED, bounds[axis])
            slid = (
                nearer[..., other] + (held - nearer[..., axis]) * span[..., other] / span[..., axis]
            )
            ends[..., other] = np.where(held == ends[..., axis], ends[..., other], slid)
            ends[..., axis] = held
        return np.asarray(ends)

    def lines(self, ends: Array, pen: QPen) -> None:
        if len(ends):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends.reshape(-1, 4)
            self.painter.setPen(pen)
            self.painter.drawLines(*lines.drawargs())

    def measure(self, text: str, font: QFont) -> QRectF:
        metrics = QFontMetricsF(font)
        return QRectF(0, 0, metrics.horizontalAdvance(text), metrics.height())

    def is_free(self, rect: QRectF) -> bool:
        inside = QRectF(0, 0, self.view.width, self.view.height).contains(rect)
        return inside and not any(rect.intersects(other) for other in self.taken)

    def write(self, words: Words, raised: bool = False) -> None:
        padded = words.rect + QMarginsF(3, 0, 3, 0)
        self.taken.append(padded)
        if raised:
            self.raised.append(words)
            return
        painter, baseline = self.painter, QPointF(0, QFontMetricsF(words.font).ascent())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(words.plate)
        painter.drawRoundedRect(padded, 4, 4)
        painter.setFont(words.font)
        painter.setPen(self.theme.colour(words.colour))
        painter.drawText(words.rect.topLeft() + baseline, words.text)
