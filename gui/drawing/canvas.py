"""Painting in pixels. Wide pens under a scaling transform are slow, so numpy does the mapping."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.arrays import Array, quietly
from engine.geometry.box import Box
from gui.style.lettering import Lettering
from gui.style.theme import Theme

BLEED = 20  # lines are cut this far outside the view, so that no cut end shows
PADDING = QMarginsF(3, 0, 3, 0)  # of a plate around its text
_LINES = PrimitiveArray(QLineF, 4)


@dataclass(frozen=True)
class Viewport:
    """A box of the plane, shown on so many pixels."""

    box: Box
    width: float
    height: float

    @cached_property
    def size(self) -> Array:
        return np.array([self.width, self.height])

    @cached_property
    def pixel(self) -> Array:
        """The size of one pixel, in the plane's units."""
        return 2 * self.box.half / self.size

    @quietly
    def to_pixels(self, points: Array, farthest: float = 1e150) -> Array:
        corner, pixel = self._mapping
        return np.asarray(np.fmin(np.fmax((points - corner) / pixel, -farthest), farthest))

    def spots(self, points: Array) -> list[tuple[float, float]]:
        """The same for a few points, where numpy is the slower. They may be infinite."""
        box, (wide, high) = self.box, self.pixel.tolist()
        places = points.reshape(-1, 2).tolist()
        return [((x - box.left) / wide, (box.top - y) / high) for x, y in places]

    def holds(self, pixel: tuple[float, float]) -> bool:
        return 0 <= pixel[0] <= self.width and 0 <= pixel[1] <= self.height

    def to_plane(self, pixels: Array) -> Array:
        corner, pixel = self._mapping
        return corner + pixels * pixel

    @cached_property
    def _mapping(self) -> tuple[Array, Array]:
        return np.array([self.box.left, self.box.top]), self.pixel * (1, -1)

    @quietly
    def stride(self, direction: Array, pixels: float) -> Array:
        """A move in the plane that is so many pixels long; 0 where there is no direction."""
        on_screen = direction / abs(direction).max() / (self.pixel / self.pixel.min())
        move = on_screen / np.hypot(*on_screen) * pixels * self.pixel
        return move if np.isfinite(move).all() else np.zeros(2)

    def tidy(self, point: Array) -> Array:
        """The point with no more digits than a pixel can tell."""
        places = (-np.floor(np.log10(self.pixel))).astype(int).tolist()
        return np.array([round(v, n) for v, n in zip(point.tolist(), places, strict=True)])


@dataclass(slots=True)
class Words:
    """Text on a plate that keeps it readable over lines."""

    rect: QRectF
    text: Lettering
    colour: str
    plate: QColor


@lru_cache(maxsize=256)
def _pen(rgba: int, width: float, closes_joints: bool) -> QPen:
    cap = Qt.PenCapStyle.SquareCap if closes_joints else Qt.PenCapStyle.FlatCap
    return QPen(QColor.fromRgba(rgba), width, Qt.PenStyle.SolidLine, cap)


@dataclass
class Canvas:
    painter: QPainter
    view: Viewport
    theme: Theme
    is_vector: bool = False
    is_hurried: bool = False  # in a drag
    taken: list[QRectF] = field(default_factory=list)  # by text, which must not overlap
    raised: list[Words] = field(default_factory=list)  # to be written last
    above: list[object] = field(default_factory=list)  # shapes for the band above the plot

    @cached_property
    def ratio(self) -> float:
        """How many of the screen's pixels make one of the plot's."""
        return self.painter.device().devicePixelRatioF()

    def smooth_edges(self, is_wanted: bool = True) -> None:
        """They are slow, and a dense screen can do without them while something is dragged."""
        is_smooth = is_wanted and not (self.is_hurried and self.ratio >= 2)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_smooth)

    def pen(self, colour: QColor, width: float, closes_joints: bool = False) -> QPen:
        """It is shared, so it must not be changed."""
        return _pen(colour.rgba(), width * self.theme.scale, closes_joints)

    @quietly
    def clip(self, ends: Array, exactly: bool = False) -> Array:
        """The parts within the view of pixel segments, indexed [segment, end, coordinate]."""
        bounds = self.view.size + BLEED
        if not exactly and len(ends) < 100 and abs(ends).max(initial=0) < 4 * max(bounds):
            return ends  # near enough for Qt to cut, which is quicker
        if not len(ends) or (ends.min() >= -BLEED and (ends <= bounds).all()):
            return ends
        # Between two ends that are both this far off, floats cannot say where the line passes.
        ends = ends[abs(ends).min(axis=2).min(axis=1) < 1e13]
        for axis, other in ((1, 0), (0, 1)):
            along = ends[..., axis]
            ends = ends[(along.max(axis=1) > -BLEED) & (along.min(axis=1) < bounds[axis])]
            nearer = ends[np.arange(len(ends)), abs(ends[..., axis]).argmin(axis=1)][:, None]
            span = (ends[:, 1] - ends[:, 0])[:, None]
            held = ends[..., axis].clip(-BLEED, bounds[axis])
            cut_off = held - nearer[..., axis]
            slid = nearer[..., other] + cut_off * span[..., other] / span[..., axis]
            ends[..., other] = np.where(held == ends[..., axis], ends[..., other], slid)
            ends[..., axis] = held
        return np.asarray(ends)

    def lines(self, ends: Array, pen: QPen) -> None:
        self.painter.setPen(pen)
        if len(ends) <= 3:
            for line in ends.reshape(-1, 4).tolist():
                self.painter.drawLine(QLineF(*line))
        else:
            _LINES.resize(len(ends))
            _LINES.ndarray()[:] = ends.reshape(-1, 4)
            self.painter.drawLines(*_LINES.drawargs())

    def is_free(self, rect: QRectF) -> bool:
        # The text that was placed last is the likeliest to be in the way.
        return self._room.contains(rect) and not any(map(rect.intersects, reversed(self.taken)))

    @cached_property
    def _room(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height) - PADDING

    def write(self, words: Words, raised: bool = False) -> None:
        padded = words.rect + PADDING
        self.taken.append(padded)
        if raised:
            self.raised.append(words)
            return
        self.painter.fillRect(padded, words.plate)
        self.painter.setPen(self.theme.colour(words.colour))
        words.text.paint(self.painter, words.rect.left(), words.rect.top())
