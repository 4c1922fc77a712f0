"""Lines of arithmetic, typeset to fill their room. A term lights up under the pointer."""

import math
from collections.abc import Iterable, Iterator
from functools import reduce

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHideEvent,
    QMouseEvent,
    QPaintEngine,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.worked_step.lines import Line
from engine.worked_step.markup import Term, plain
from gui.panels.step_layout import Layout, Placed, best_layout, height_wanted
from gui.style.theme import Theme
from gui.style.typesetting import terms_in
from gui.system.guard import guarded


@guarded
class WorkedStepView(QWidget):
    pointed = Signal(object)  # a Term, or None

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("arithmetic")
        self.setAccessibleName("The arithmetic of this step")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.lines: list[Line] = []
        self.theme = Theme()
        self.term: Term | None = None
        self._outline: object = None  # what the lines are, apart from their numbers
        self._layout: tuple[object, Layout] | None = None
        self._other_layout = self._layout  # k-means has two kinds of step, which take turns
        self._backdrop: tuple[object, QPixmap] | None = None
        self._describe = QTimer(self, singleShot=True, interval=400)
        self._describe.timeout.connect(self._describe_lines)

    def show_lines(self, lines: list[Line], theme: Theme, with_results: bool) -> None:
        if not with_results:
            lines = [line._replace(numbers="", result="?") for line in lines if line.result]
        if (lines, theme) == (self.lines, self.theme):
            return
        self.lines, self.theme = lines, theme
        outline = theme, with_results, [(line.name, line.is_update) for line in lines]
        if outline != self._outline:
            self._outline = outline
            self._layout, self._other_layout = self._other_layout, self._layout
            self._describe_lines()
            self.updateGeometry()
        elif not self._describe.isActive():
            self._describe.start()
        self.update()

    def light(self, term: Term | None) -> None:
        if term != self.term:
            self.term = term
            self.update()

    def sizeHint(self) -> QSize:
        """The height at which the lines have the usual size, in the present width."""
        usual = self.theme.font().pixelSize()
        height = height_wanted(self.lines, self.width(), usual) if self.lines else 0
        return QSize(40 * usual, math.ceil(height) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    @property
    def layout_now(self) -> Layout:
        """The last frame's while it still suits, so that the text does not flicker."""
        width, height = self.width() - 2, self.height() - 2
        key = self._outline, width, height
        if self._layout and self._layout[0] == key:
            layout = self._layout[1].measure(self.lines)
            if not layout.fits(width, height):  # longer numbers must not make its labels vanish
                layout = Layout(layout.form, max(1, layout.size - 1)).measure(self.lines)
            if layout.fits(width, height):
                self._layout = key, layout
                return layout
        self._layout = key, best_layout(self.lines, width, height, self.theme.font().pixelSize())
        return self._layout[1]

    def placed(self) -> list[tuple[Line, list[Placed]]]:
        return self.layout_now.place(self.width() - 2, self.height() - 2) if self.lines else []

    def areas(self) -> Iterator[tuple[Term, QRectF]]:
        """Where each term stands. A line's own term is its name and its result."""
        for line, parts in self.placed():
            _, name, formula, _, result = parts
            for part in parts:
                for term, rect in terms_in(part.formula):
                    yield term, rect.translated(part.x, part.y)
            if line.term:
                yield line.term, name.rect
                yield line.term, (result if line.result else formula).rect

    def _line_at(self, place: QPointF) -> Line | None:
        for line, parts in self.placed():
            rects = [part.rect for part in parts if part.formula.width]
            if reduce(QRectF.united, rects).adjusted(-2, -2, 2, 2).contains(place):
                return line
        return None

    def words_at(self, place: QPoint) -> str:
        """The whole line there, for a tooltip: a small card leaves parts of it out."""
        line = self._line_at(QPointF(place))
        return plain(line.written) if line else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._term_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        parts = [part for _, parts in self.placed() for part in parts if part.formula.width]
        with QPainter(self) as painter:
            if self.isVisible() and painter.paintEngine().type() == QPaintEngine.Type.Raster:
                painter.drawPixmap(0, 0, self._cached([p for p in parts if not p.is_live]))
                self._paint(painter, [part for part in parts if part.is_live])
            else:  # for an export, which keeps its text as text
                painter.fillRect(self.rect(), self.theme.colour("card"))
                self._paint(painter, parts)
            if self.term:
                self._paint_lit(painter, parts)

    def _paint(self, painter: QPainter, parts: Iterable[Placed], colour: str = "") -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        size, last = self._layout[1].size if self._layout else 0, None
        for part in parts:
            if part.colour != last:
                last = part.colour
                painter.setPen(QPen(self.theme.colour(colour or last), max(1, size / 17)))
            part.formula.paint(painter, part.x, part.y)

    def _paint_lit(self, painter: QPainter, parts: list[Placed]) -> None:
        for term, rect in self.areas():
            if term == self.term:
                plate = rect.adjusted(-3, -1, 3, 1)
                painter.setClipRect(plate)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self.theme.blend("card", "residual", 0.16))
                painter.drawRoundedRect(plate, 4, 4)
                self._paint(painter, (p for p in parts if p.rect.intersects(plate)), "residual")

    def _cached(self, parts: list[Placed]) -> QPixmap:
        """The formulas are most of the work, and stay the same from step to step."""
        ratio = self.devicePixelRatioF()
        key = parts, self.theme, self.size(), ratio
        if self._backdrop is None or self._backdrop[0] != key:
            pixmap = QPixmap(self.size() * ratio + QSize(1, 1))
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(self.theme.colour("card"))
            with QPainter(pixmap) as painter:
                self._paint(painter, parts)
            self._backdrop = key, pixmap
        return self._backdrop[1]

    def _term_at(self, place: QPointF) -> Term | None:
        """Anywhere else on a line, it is the line's own."""
        for term, rect in self.areas():
            if rect.adjusted(-2, -2, 2, 2).contains(place):
                return term
        line = self._line_at(place)
        return line.term if line else None

    def _point_at(self, term: Term | None) -> None:
        if term != self.term:
            self.pointed.emit(term)

    def _describe_lines(self) -> None:
        self.setAccessibleDescription("\n".join(line.spoken for line in self.lines))
