"""A field whose value changes in every frame."""

from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QStyle, QStyleOptionFrame

from gui.style.lettering import fitting
from gui.system.guard import guarded
from gui.widgets.field import Field


@guarded
class LiveField(Field):
    """Qt is slow to paint a rounded border, so that is kept while nobody types."""

    _blank: tuple[object, QPixmap] | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            super().paintEvent(event)
            return
        text = fitting(self.text(), self.font(), self.width())
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._empty_field())
            left, top = (self.width() - text.width) / 2, (self.height() - text.height) / 2
            text.paint(painter, round(left), round(top))

    def _empty_field(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        key = self.size(), ratio, self.palette().cacheKey()
        if self._blank is None or self._blank[0] != key:
            pixmap, look = QPixmap(self.size() * ratio), QStyleOptionFrame()
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(self.palette().base().color())
            self.initStyleOption(look)
            with QPainter(pixmap) as painter:
                panel = QStyle.PrimitiveElement.PE_PanelLineEdit
                self.style().drawPrimitive(panel, look, painter, self)
            self._blank = key, pixmap
        return self._blank[1]
