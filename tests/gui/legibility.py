"""Finds text that is cut off or lies on other text, by recording all that the widgets paint."""

from dataclasses import dataclass
from itertools import combinations

from PySide6.QtCore import QMarginsF, QPoint, QRectF
from PySide6.QtGui import QFontMetricsF, QImage, QPaintDevice, QPaintEngine, QPainter, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QHeaderView,
    QLabel,
    QScrollArea,
    QWidget,
)

from gui.drawing.plot import Plot
from gui.panels.runs_table import RunsTable

SLACK = QMarginsF(1, 1, 1, 1)  # for smoothed edges


@dataclass
class Ink:
    text: str
    rect: QRectF
    is_cut: bool


class _Engine(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.inks = []

    def drawTextItem(self, place, item):
        painter = self.painter()
        if item.text().strip():
            rect = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(place)
            # For very small type, that rectangle is wider than what is painted.
            rect.setRight(min(rect.right(), place.x() + item.width() + 1))
            is_cut = painter.hasClipping() and not (painter.clipBoundingRect() + SLACK).contains(
                rect
            )
            self.inks.append(Ink(item.text(), painter.transform().mapRect(rect), is_cut))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        pass

    def begin(self, *_):
        return True

    end = begin
    updateState = drawPixmap = drawImage = drawPath = drawPolygon = drawTiledPixmap = _ignore
    drawLines = drawRects = drawPoints = drawEllipse = _ignore


class _Recorder(QPaintDevice):
    def __init__(self, size):
        super().__init__()
        self.engine, self._like = _Engine(), QImage(size, QImage.Format.Format_Mono)

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._like.metric(metric)


def inks_of(widget):
    """The text that the widget itself paints, in its own pixels."""
    recorder = _Recorder(widget.size())
    if is_plot := isinstance(widget, Plot):
        widget.is_exporting = True  # or it would paint cached pixels
    with QPainter(recorder) as painter:
        QWidget.render(widget, painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
    if is_plot:
        widget.is_exporting = False
    return recorder.engine.inks


def faults(window):
    found, pages = [], {}
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        owner = widget.parentWidget()
        if widget.size().isEmpty() or widget.isWindow():
            continue
        inks, (page, room) = inks_of(widget), _page_and_room(widget)
        name = f"{type(owner).__name__}/{type(widget).__name__}"
        if isinstance(widget, QLabel) and widget.heightForWidth(widget.width()) > widget.height():
            found.append(f"{name} is too low for “{widget.text()[-60:]}”")
        for ink in inks:
            is_outside = ink.is_cut or not (room + SLACK).contains(ink.rect)
            if _is_shortened(ink.text, widget) or (
                is_outside and not isinstance(owner, QAbstractItemView)
            ):
                found.append(f"{name} clips “{ink.text}”")
            if not isinstance(owner, QAbstractItemView) or isinstance(owner, QHeaderView):
                placed = ink.rect.intersected(room).translated(widget.mapTo(page, QPoint()))
                pages.setdefault(page, []).append((f"{name} “{ink.text}”", placed - SLACK))
    for inks in pages.values():
        pairs = combinations([ink for ink in inks if ink[1].isValid()], 2)
        found += [
            f"{a} lies on {b}" for (a, first), (b, second) in pairs if first.intersects(second)
        ]
    return found


def _is_shortened(text, widget):
    """Dots also stand in prose, in a sum, for a result to come, and for a dialog that will open."""
    if isinstance(widget, QLabel) or (isinstance(widget.parent(), RunsTable) and text == "…"):
        return False
    if isinstance(widget, QAbstractButton) and text == widget.text():
        return False
    return "…" in text.replace(" …", "").replace("Columns…", "")


def _page_and_room(widget):
    """The window or the scrolling page that holds the widget, and how much of it that shows."""
    room, holder = QRectF(widget.rect()), widget
    while parent := holder.parentWidget():
        bounds = QRectF(parent.rect()).translated(-widget.mapTo(parent, QPoint()))
        if isinstance(parent.parentWidget(), QScrollArea):
            room.setRight(min(room.right(), bounds.right()))
            break
        room, holder = room.intersected(bounds), parent
    return holder, room
