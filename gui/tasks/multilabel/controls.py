"""Under the plot: the tags of new points, and the switch to softmax."""

import html
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.data.tags import offered_tags
from engine.dataset import COMBINATIONS, MAX_TAGS
from gui.state import Frame
from gui.system.guard import guarded
from gui.tasks.classification.buttons import marker_icon
from gui.tasks.multilabel.markers import combination_name, tag_marker
from gui.tasks.view import Controls
from gui.widgets import ActionButton, Button, Card, label, literal, named, reveal, row

ROOMY_CARD = 540  # pixels. In a narrower one, the figures above the plot are the only key.
THIRD_TAG = 1 << (MAX_TAGS - 1)


@guarded
class TagButtons(Controls):
    """A button for each combination. With three tags, only the single ones have room for words."""

    is_key = True

    def build(self) -> None:
        show = self.controller.view.show
        order = sorted(range(COMBINATIONS), key=lambda n: n.bit_count() or COMBINATIONS)
        self._buttons = {
            n: named(f"tags_{n}", Button("", "class", partial(show, brush=n))) for n in order
        }
        self._new = named("new_tag", Button("+ Tag", "link", partial(show, brush=THIRD_TAG)))
        softmax = ActionButton(self.commands["softmax"])
        self._frame: Frame | None = None
        self._prompt, buttons = label("Add:", "hint"), self._buttons.values()
        self.setLayout(row(self._prompt, *buttons, self._new, softmax, spacing=3))

    @property
    def _card_width(self) -> int:
        holder: QWidget = self
        while not isinstance(holder, Card) and (parent := holder.parentWidget()):
            holder = parent
        return holder.width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._frame:
            self.show_frame(self._frame)

    def show_frame(self, frame: Frame) -> None:
        labels, brush = frame.data.variables[-1].labels, min(frame.display.brush, COMBINATIONS - 1)
        tags = offered_tags(frame.data, brush)
        reveal(self._new, len(tags) < MAX_TAGS and not frame.is_bare)
        is_roomy = self._card_width >= ROOMY_CARD * frame.theme.chrome
        reveal(self._prompt, is_roomy or len(tags) < MAX_TAGS)
        for number, button in self._buttons.items():
            name = combination_name(labels, number, tags)
            has_words = is_roomy and (len(tags) < MAX_TAGS or number.bit_count() == 1)
            reveal(button, number < 1 << len(tags))
            button.setText(literal(name[:12]) if has_words else "")
            button.setAccessibleName(name)
            button.setToolTip(f"<qt>{html.escape(name)}</qt>")
            button.setCheckable(True)
            button.setChecked(number == brush)
            if not self._frame or frame.theme != self._frame.theme:
                button.setIconSize(QSize(16, 16) * frame.theme.chrome)
                button.setIcon(marker_icon(tag_marker(number, 21), frame.theme))
        self._frame = frame
