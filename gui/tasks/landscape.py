"""Landscapes have no data, only a cost, which the user may type."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from engine.errors import InputError
from engine.tasks.landscape.model import Landscape
from engine.tasks.landscape.parser import FormulaError
from engine.tasks.landscape.survey import survey
from gui.background.progress_task import wait_for
from gui.state import Frame
from gui.state.parts import WITH_DESCENT, Part
from gui.system.guard import guarded
from gui.tasks.picture import Picture
from gui.tasks.view import Controls, TaskView
from gui.widgets import Field, label, reveal, row


@guarded
class CostField(Field):
    """A mistake stays in it, selected, to be put right."""

    def __init__(self) -> None:
        super().__init__("formula", "The cost J")
        self.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setToolTip("Type your own cost of w and b, or of w alone, and press Enter")
        self.read = self._checked
        self._mistake = 0, 0  # its place and its length

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if self.isModified() and not self.hasFocus():  # Enter was refused
            self.setFocus()
            self.setSelection(*self._mistake)

    def _checked(self, text: str) -> str:
        try:
            wait_for(partial(survey, text))
        except InputError as error:
            self.setText(text)
            self.setModified(True)
            self._mistake = (
                (error.place, error.length) if isinstance(error, FormulaError) else (0, 0)
            )
            raise
        return text.strip()

    def _select_untouched(self) -> None:
        """A click places the cursor: a cost is more often amended than replaced."""


class TypedCost(Controls):
    def build(self) -> None:
        self._field = CostField()
        self._field.entered.connect(self._use)
        self._field.refused.connect(self.controller.notices.refuse)
        for signal in (self._field.refused, self._field.textChanged):
            signal.connect(self._show_hint)
        self._hint = label("", "hint")
        self.setLayout(row(label("J ="), self._field, self._hint))

    def _use(self, text: str) -> None:
        """The trails of earlier runs belong to the cost before."""
        work = self.controller.work
        pins = tuple(pin for pin in work.pins if not pin.is_automatic)
        experiment = work.experiment.changed(formula=text, start=None)
        typed = replace(work, experiment=experiment, pins=pins, example=None)
        self.controller.edit("Type the cost", lambda: typed, rewind=True)

    def show_frame(self, frame: Frame) -> None:
        assert isinstance(frame.run.model, Landscape)
        self._field.show_value(frame.run.model.terrain.text)
        self._show_hint()

    def _show_hint(self) -> None:
        is_pending = self._field.isModified()
        self._hint.setText("not in use yet" if is_pending else "type your own")
        reveal(self._hint, is_pending or not self.controller.frame.theme.is_presenting)


PARTS = WITH_DESCENT | {Part.CONTOURS, Part.SLICE, Part.TRAILS}
VIEW = TaskView("Landscapes", Picture, PARTS, cost_controls=TypedCost)
