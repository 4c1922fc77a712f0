"""The further settings: the model's shape, the update rule, and runs to compare."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QScrollArea, QWidget

from engine.text.numbers import parse_count
from engine.training.optimisers import METHODS
from gui.panels.fit_controls import hold_out_button
from gui.panels.task_controls import TaskControls
from gui.state import Controller, Editing, Frame, Part
from gui.widgets import (
    STRETCH,
    ActionButton,
    Card,
    Chooser,
    Field,
    column,
    group,
    label,
    reveal,
    row,
)

BATCH_SIZES = (2, 4, 8, 16, 32, 64, 256, 1024)


class MethodPanel(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self._controller = controller
        self._own = TaskControls(lambda view: view.settings, controller, editing, actions)
        self._method = Chooser("method")
        self._batch = Chooser("batch_size")
        self._method.chosen.connect(lambda name: editing.configure("Set method", method=name))
        self._batch.chosen.connect(lambda size: editing.configure("Set batch", batch_size=size))
        self._seed = self._count("seed", "Seed", lambda n: editing.configure("Set seed", seed=n))
        self.step = self._count("go_to", "Go to step", controller.playhead.go_to)

        def setting(name: str, control: QWidget) -> QWidget:
            return group(row(label(name), STRETCH, control))

        def buttons(title: str, *names: str) -> QWidget:
            self._buttons |= {actions[name]: ActionButton(actions[name], "small") for name in names}
            return group(column(label(title, "hint"), *(self._buttons[actions[n]] for n in names)))

        self._buttons: dict[QAction, ActionButton] = {}
        self._parts = {
            Part.UNSEEN: setting("Unseen data", hold_out_button("method_hold_out", actions, self)),
            Part.PENALTY: setting("Large weights", ActionButton(actions["shows_penalty"], "small")),
            Part.METHOD: setting("Update", self._method),
            Part.BATCHES: setting("Batch", self._batch),
            Part.SEED: setting("Seed", self._seed),
            Part.RUN: setting("Go to step", self.step),
            Part.COMPARE: buttons("Compare", "pin", "three_rates", "race", "unpin"),
            Part.START: buttons("Start", "continue", "default_start"),
        }
        page = QScrollArea(widgetResizable=True)
        page.setFrameShape(page.Shape.NoFrame)
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = group(column(self._own, *self._parts.values(), STRETCH, spacing=10))
        content.setProperty("role", "bar")
        page.setWidget(content)
        self.hold(column(label("Method", "title"), page, spacing=10))

    def show_frame(self, frame: Frame) -> None:
        experiment = frame.experiment
        # Where there can be batches, they are all that the seed decides.
        has_seed = experiment.is_stochastic or not frame.shows(Part.BATCHES)
        for part, controls in self._parts.items():
            reveal(controls, frame.shows(part) and (has_seed or part != Part.SEED))
        for action, button in self._buttons.items():
            reveal(button, action.isVisible())
        self._own.show_frame(frame)
        self._method.offer({name: m.label for name, m in METHODS.items()}, experiment.method)
        sizes = [size for size in BATCH_SIZES if size < len(frame.data)]
        batches: dict[object, str] = {None: "all examples", 1: "1: stochastic"}
        self._batch.offer(batches | {n: f"{n}: mini-batch" for n in sizes}, experiment.batch_size)
        self._seed.show_value(str(experiment.seed))
        self.step.show_value(f"{frame.step:,}")

    def _count(self, name: str, title: str, entered: Callable[[int], None]) -> Field:
        field = Field(name, title, 11)
        field.read = parse_count
        field.entered.connect(entered)
        field.refused.connect(self._controller.notices.refuse)
        return field
