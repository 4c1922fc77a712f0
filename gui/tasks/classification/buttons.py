"""The key to the classes, under the data plot."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from engine.dataset import MAX_CLASSES
from engine.tasks.classification.classes import classes_of
from gui.drawing.markers import Marker
from gui.state import Frame
from gui.style.theme import Theme
from gui.tasks.picture import group_marker
from gui.tasks.view import Controls
from gui.widgets import Button, Wrap, label, literal, named, reveal, row


class ClassButtons(Controls):
    """They pick the class of new points. One more button starts a new class."""

    is_key = True

    def build(self) -> None:
        show = self.controller.view.show
        self._buttons = [
            named(f"class_{n}", Button("", "class", partial(show, brush=n)))
            for n in range(MAX_CLASSES)
        ]
        self._spare: list[int] = []
        self._new = named("new_class", Button("+ New class", "link", self._start_class))
        self._drawn: Theme | None = None
        first = row(label("Add:", "hint"), *self._buttons[:3], spacing=3)
        self.setLayout(row(Wrap(first, row(*self._buttons[3:], self._new, spacing=3))))

    def _start_class(self) -> None:
        self.controller.view.show(brush=self._spare[0])

    def show_frame(self, frame: Frame) -> None:
        labels, counts = frame.data.variables[-1].labels, frame.data.label_counts.tolist()
        brush = min(frame.display.brush, len(labels) - 1)
        listed = {brush, *classes_of(frame.data)}
        self._spare = [number for number in range(len(labels)) if number not in listed]
        reveal(self._new, self._spare and counts[brush] and not frame.is_bare)
        for number, button in enumerate(self._buttons):
            reveal(button, number in listed)
            button.setText(literal(labels[number][:12]) if number < len(labels) else "")
            button.setCheckable(True)
            button.setChecked(number == brush)
            if frame.theme != self._drawn:
                button.setIconSize(QSize(16, 16) * frame.theme.chrome)
                button.setIcon(marker_icon(group_marker(number, 23), frame.theme))
        self._drawn = frame.theme


def marker_icon(marker: Marker, theme: Theme) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        marker.paint(painter, Theme(theme.name), 32, 32)
    return QIcon(picture)
