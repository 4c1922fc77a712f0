"""What all plots share: axes, a cached backdrop, and shapes on top of it."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.arrays import Array
from engine.geometry.box import Box
from gui.drawing.axis import Axis
from gui.drawing.canvas import Canvas, Viewport
from gui.drawing.heading import Heading
from gui.drawing.shapes import Segments, Shape, paint_all
from gui.drawing.ticks import Scale
from gui.state import Frame
from gui.system.guard import guarded

MARGIN = 7  # pixels, for the outermost ticks' text


@guarded
class Plot(QWidget):
    """A subclass says what to draw for `self.frame`, and which box to show by default."""

    reframed = Signal()
    object_name = accessible_name = ""
    zooms = has_axes = True
    heading_rows = 0  # that are kept free above the plot, even with nothing to say

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.axes = Axis(is_upright=False), Axis(is_upright=True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setObjectName(self.object_name)
        self.setAccessibleName(self.accessible_name)
        self.setMinimumSize(120, 70)
        self.setProperty("role", "plot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.frame = frame
        self.view = Viewport(Box(0, 1, 0, 1), 1, 1)
        self.is_moved = False  # by the user, who then keeps the view
        self._subject: Hashable = None
        self._laid_out: Hashable = None
        self._backdrop_key: Hashable = None
        self._backdrop: tuple[QPixmap, Canvas] | None = None
        self.is_exporting = False
        self.area = QRect(0, 0, 1, 1)  # within the axes, in the widget's pixels
        self.heading, self._headroom = Heading(), 0
        self._regrow = QTimer(self, singleShot=True, interval=0)
        self._regrow.timeout.connect(self._share_room)

    # For subclasses.

    def scales(self) -> tuple[Scale, Scale]:
        return Scale(), Scale()

    def default_box(self) -> Box:
        raise NotImplementedError

    def subject(self) -> Hashable:
        """What the plot is of. When this changes, the view is fitted afresh."""
        return self.frame.loads

    def needs_reframing(self) -> bool:
        return False

    def refits_on_resize(self) -> bool:
        return True

    def constrained(self, box: Box) -> Box:
        return box

    def prepare(self) -> None:
        """The frame or the view has changed. Work starts here, and never while painting."""

    def backdrop_key(self) -> Hashable:
        """Changes whenever `backdrop` would, apart from the view and the theme."""
        return None

    def backdrop(self) -> Iterable[Shape]:
        box = self.view.box
        across = [((x, box.bottom), (x, box.top)) for x, _ in self.axes[0].marks]
        up = [((box.left, y), (box.right, y)) for y, _ in self.axes[1].marks]
        yield Segments("grid", np.array(across + up).reshape(-1, 2, 2), "grid", width=0)

    def marks(self) -> Iterable[Shape]:
        return ()

    def describe(self) -> str:
        """The plot in words, for a screen reader."""
        return ""

    # For the window and tests.

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        subject = self.subject()
        if subject != self._subject:
            self._subject = subject
            self.fit()
            self.fit_heading()
        elif not (self.is_moved or frame.in_gesture) and self.needs_reframing():
            self.fit()
        else:
            self._show_box(self.view.box)

    def fit(self) -> None:
        self.is_moved = False
        self._show_box(self.default_box())
        self.reframed.emit()

    def fit_heading(self) -> None:
        """Make room for the captions now. Otherwise the next paint finds out what they need."""
        self._arrange_heading(list(self.marks()))
        self._share_room()

    def move_to(self, box: Box) -> None:
        self.is_moved = True
        self._show_box(self.constrained(box))
        self.reframed.emit()

    def zoom(self, factor: float, about: Array | None = None) -> None:
        box, factor = self.view.box, min(max(factor, 0.01), 100)
        fixed = box.centre if about is None else about
        self.move_to(Box.around(fixed + (box.centre - fixed) / factor, box.half / factor))

    def shapes(self, name: str) -> list[Shape]:
        return [shape for shape in (*self.backdrop(), *self.marks()) if shape.name == name]

    @property
    def origin(self) -> Array:
        """The top left corner of the plotted area, in the widget's pixels."""
        return np.array([self.area.left(), self.area.top()], dtype=float)

    @property
    def aspect(self) -> float:
        return self.view.width / self.view.height

    def redraw(self) -> None:
        """All but the axes."""
        self.update(self._inside)

    @property
    def _inside(self) -> QRect:
        """The plotted area and the heading above it."""
        return self.area.adjusted(0, -self.area.top(), 0, 0) if self._headroom else self.area

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, with_axes=not self._inside.contains(event.rect()))

    def _paint(self, painter: QPainter, with_axes: bool) -> None:
        theme, area = self.frame.theme, self.area
        if with_axes:
            painter.fillRect(self.rect(), theme.colour("card"))
            for axis in self.axes if self.has_axes else ():
                axis.paint(painter)
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        painter.translate(area.topLeft())
        self.paint_shapes(painter)
        painter.restore()
        if self._headroom:
            band = QRect(0, 0, area.width(), self._headroom)
            painter.translate(area.left(), 0)
            painter.setClipRect(band, Qt.ClipOperation.IntersectClip)
            painter.fillRect(band, theme.colour("card"))
            self.heading.paint(painter, self.view, theme, self.is_exporting)

    def _arrange_heading(self, shapes: list[Any]) -> None:
        theme, unfolded = self.frame.theme, self.frame.display.whole_equations
        self.heading.arrange(shapes, self.view.width, theme, unfolded, self.heading_rows)

    def copy(self) -> Self:
        """For an export: of the same size, and with the same view."""
        copy = type(self)(self.frame)
        copy.take_view(self)
        copy.set_up_export(self.size())
        return copy

    def take_view(self, other: Self) -> None:
        """Show the same part of the plane as another plot, and stay there if the user can zoom."""
        self.view, self._subject, self.is_moved = other.view, other._subject, self.zooms

    def set_up_export(self, size: QSize) -> None:
        """Lay the plot out off the screen, to paint lines and text rather than cached pixels."""
        self.is_exporting = True
        self.resize(size)
        self._share_room()

    def export(self, painter: QPainter, left: float, top: float) -> None:
        self.fit_heading()
        painter.save()
        painter.translate(left, top)
        self._paint(painter, with_axes=True)
        painter.restore()

    def paint_shapes(self, painter: QPainter) -> None:
        canvas = Canvas(
            painter, self.view, self.frame.theme, self.is_exporting, self.frame.in_gesture
        )
        self._paint_backdrop(canvas)
        paint_all(canvas, self.marks())
        for words in canvas.raised:
            canvas.write(words)
        self._arrange_heading(canvas.above)
        if self.heading.height != self._headroom and not self.frame.in_gesture:
            self._regrow.start()

    def _paint_backdrop(self, canvas: Canvas) -> None:
        """It is kept as pixels once it has been wanted twice. In a drag, it never is."""
        key = self.backdrop_key(), self._laid_out, canvas.ratio
        if key != self._backdrop_key or self.is_exporting:
            self._backdrop_key, self._backdrop = key, None
            canvas.painter.fillRect(QRect(QPoint(), self.area.size()), canvas.theme.colour("card"))
            paint_all(canvas, self.backdrop())
            return
        self._backdrop = self._backdrop or self._backdrop_pixels(canvas.ratio)
        pixmap, cached = self._backdrop
        canvas.painter.drawPixmap(0, 0, pixmap)
        canvas.taken, canvas.raised = [*cached.taken], [*cached.raised]

    def _backdrop_pixels(self, ratio: float) -> tuple[QPixmap, Canvas]:
        pixmap = QPixmap(*np.ceil(self.view.size * ratio).astype(int).tolist())
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(self.frame.theme.colour("card"))
        with QPainter(pixmap) as painter:
            canvas = Canvas(painter, self.view, self.frame.theme)
            paint_all(canvas, self.backdrop())
        return pixmap, canvas

    def _show_box(self, box: Box, may_narrow: bool = True) -> None:
        if box != self.view.box:
            self.view = Viewport(box.drawable(), self.view.width, self.view.height)
        setting = self.view, self.frame.theme, self.scales()
        if setting != self._laid_out:
            self._laid_out = setting
            if self.has_axes:
                self._lay_out_axes(may_narrow)
            self.update()
            if self._share_room():
                return
        self.prepare()
        self.redraw()

    def _lay_out_axes(self, may_narrow: bool) -> None:
        view, box, theme, (across, up) = self.view, self.view.box, self.frame.theme, self.scales()
        if self.height() < 120 * theme.scale:  # the ticks need the title's room
            across = replace(across, title="")
        self.axes[0].lay_out(across, (box.left, box.right), view.width, theme, may_narrow=True)
        self.axes[1].lay_out(up, (box.bottom, box.top), view.height, theme, may_narrow)

    def _share_room(self) -> bool:
        """Between the heading, the axes and the plotted area. Whether that area has a new size."""
        margin, (bottom, left) = round(MARGIN * self.frame.theme.scale), self.axes
        self._headroom = min(self.heading.height, 2 * self.height() // 3)
        top = max(margin, self._headroom + margin // 2)
        width = max(1, self.width() - left.breadth - 2 * margin)
        height = max(1, self.height() - top - bottom.breadth)
        before, self.area = self.area, QRect(left.breadth, top, width, height)
        left.rect = QRect(0, top, left.breadth, height)
        bottom.rect = QRect(left.breadth, top + height, width, bottom.breadth)
        if self.area != before:
            self.update()
        if (width, height) == (self.view.width, self.view.height):
            return False
        self.view = Viewport(self.view.box, width, height)
        if self._subject is not None:
            # A narrower axis would give another box, whose ticks may widen it again, for ever.
            self._show_box(self._box_for_new_size(), may_narrow=False)
        return True

    def _box_for_new_size(self) -> Box:
        if self.is_exporting:  # an export keeps the box that it was given
            return self.view.box
        keeps = self.is_moved or self.frame.in_gesture or not self.refits_on_resize()
        return self.constrained(self.view.box) if keeps else self.default_box()
