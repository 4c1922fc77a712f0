"""The current parameters and cost, and the arithmetic that leads to the next ones."""

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.text.numbers import fitted, show
from gui.panels.examples_table import ExamplesTable
from gui.panels.worked_step_view import WorkedStepView
from gui.state import Controller, Editing, Frame, Part
from gui.widgets import (
    STRETCH,
    ActionButton,
    Card,
    Text,
    Wrap,
    column,
    group,
    label,
    reveal,
    row,
    solid,
)
from gui.widgets.live_field import LiveField

HEADER_WIDTH = 660  # with the fields and J, which the first line also gives


class StepCard(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self._controller = controller
        self._title, self._cost = (
            Text("title", room_for="Step 10 → 11"),
            Text("cost", at_right=True),
        )
        self._cost.setObjectName("cost")
        self._names = label(), label()
        self._fields = LiveField("w", "First parameter", 9), LiveField("b", "Second parameter", 9)
        pairs = zip(self._names, self._fields, strict=True)
        self._entries = [solid(group(row(*pair))) for pair in pairs]
        for place, field in enumerate(self._fields):
            field.refused.connect(controller.notices.refuse)
            field.entered.connect(
                lambda value, at=place: editing.set_parameter(controller.frame.axes[at], value)
            )
        self.sheet, self._note = WorkedStepView(), Text()
        self.sheet.pointed.connect(controller.view.point_at)
        self._terms = ExamplesTable("terms", controller, editing, terms=True)
        self._unfold = ActionButton(actions["each_example"], "link")
        start = row(self._title, *self._entries, self._cost, spacing=10)
        header = Wrap(start, row(STRETCH, self._unfold))
        self._body = body = row(self.sheet, self._terms, spacing=20)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        self.hold(column(header, body, self._note, spacing=2))

    def show_frame(self, frame: Frame) -> None:
        sums, has_results = frame.arithmetic, frame.shows(Part.RESULTS)
        # With no learning curve to share the room with, the terms stay open, under the lines.
        is_editing, is_tall = not frame.theme.is_presenting, Part.CURVE not in frame.parts
        is_unfolded = frame.display.each_example or is_tall
        way = QBoxLayout.Direction
        self._body.setDirection(way.TopToBottom if is_tall else way.LeftToRight)
        self._title.setText(sums.title)
        cost = show(frame.cost) if has_results else "?"
        self._cost.setText(
            f"J = {cost}" if frame.run.model.can_learn and frame.shows(Part.J) else ""
        )
        has_fields = frame.shows(Part.PARAMETERS) and is_editing
        for place, entry in enumerate(self._entries):
            reveal(entry, place < len(frame.axes) and has_fields)
        self._make_room(frame)
        for name, field, axis in zip(self._names, self._fields, frame.axes, strict=False):
            name.setText(sums.names[axis])
            field.show_value(fitted(frame.theta[axis], 9))
        self.sheet.show_lines(sums.lines(frame.axes, frame.selected), frame.theme, has_results)
        self.sheet.light(frame.term)
        is_by_formula = frame.run.is_by_formula(frame.step)
        notes = ["This step was computed by formula." if is_by_formula else sums.note]
        notes.insert(0, sums.about(frame.axes))
        if has_fields and sums.units.is_scaled and not (sums.converts_units and has_results):
            notes.insert(0, f"Before this step, {sums.in_data_units(frame.axes)}.")
        self._note.setText("  ".join(notes).strip())
        self._unfold.setText("Hide each example" if is_unfolded else "Each example  ›")
        reveal(self._unfold, is_editing and frame.shows(Part.TERMS) and not is_tall)
        reveal(self._note, self._note.text())
        has_terms = is_unfolded and frame.shows(Part.TERMS)
        reveal(self._terms, has_terms)
        if has_terms:
            self._terms.show_frame(frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room(self._controller.frame)

    def _make_room(self, frame: Frame) -> None:
        is_tight = self.width() < HEADER_WIDTH * frame.theme.chrome
        reveal(self._cost, self._entries[0].isHidden() or not is_tight)
