"""One ring that shows where the keys go, whatever kind of control has the focus."""

from PySide6.QtCore import QMargins, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from gui.system.guard import guarded
from gui.widgets.layout import Card

RIM = QMargins(3, 3, 3, 3)


@guarded
class FocusRing(QWidget):
    """A plot or a table that was clicked into gets only a thin line, around its card."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("focus_ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._is_quiet = True
        self._followed: object = None
        self.hide()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._note_change)

    def follow(self) -> None:
        """Call it whenever the layout may have changed."""
        window = self.window()
        target = window.focusWidget() or window
        place = target.mapTo(window, QPoint())
        followed = target, place, target.size(), target.isVisible(), window.size()
        if followed == self._followed:
            return
        self._followed, area = followed, self._area()
        if area.isEmpty():
            self.hide()
        elif self.isHidden() or area + RIM != self.geometry():
            self.setGeometry(area + RIM)
            # With no middle, it costs nothing when what it surrounds is painted.
            self.setMask(QRegion(self.rect()) - QRegion(self.rect() - RIM * 2))
            self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, inset = (1, 3.5) if self._is_quiet else (2, 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().accent(), width))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 8, 8
            )

    def _note_change(self, old: QWidget | None, new: QWidget | None) -> None:
        if old and new:  # otherwise the whole window has gained or lost the focus
            is_large = isinstance(new, QAbstractScrollArea) or new.property("role") == "plot"
            self._is_quiet = is_large and bool(QApplication.mouseButtons())
            self.update()
        self._followed = None
        self.follow()

    def _area(self) -> QRect:
        window = self.window()
        target = window.focusWidget()
        if target in (None, window) or not target.isVisible():
            return QRect()
        lineage = [target]
        while (parent := lineage[-1].parentWidget()) and parent is not window:
            lineage.append(parent)
        if self._is_quiet:
            lineage = lineage[next((n for n, w in enumerate(lineage) if isinstance(w, Card)), 0) :]
        area = window.rect()
        for widget in lineage:  # some may be scrolled partly out of sight
            area &= QRect(widget.mapTo(window, QPoint()), widget.size())
        return area
