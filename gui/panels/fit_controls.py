"""Under the data plot, once they are in use: the degree, the penalty and what is held out."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from engine.saved.snapshot import Varied
from engine.sweep import degrees_for
from engine.text.numbers import show
from gui.state import Controller, Frame, Part
from gui.state.unseen_editing import UnseenEditing
from gui.widgets import (
    STRETCH,
    ActionButton,
    Field,
    MenuButton,
    Wrap,
    group,
    label,
    named,
    reveal,
    row,
)
from gui.widgets.slider import NotchSlider

PENALTIES = [0, *(float(f"{d}e{power}") for power in range(-3, 3) for d in (1, 2, 3, 5)), 1000]
HOLD_OUT = ["hold_out_20", "hold_out_30", "hold_out_40", "hold_out_50", "hold_out_0"]
HOLD_OUT += ["hold_out_marked", "draw_again", "hold_out_point", "sealed"]


def hold_out_button(name: str, actions: dict[str, QAction], parent: QWidget) -> MenuButton:
    menu = QMenu(parent)
    menu.addActions([actions[command] for command in HOLD_OUT])
    button = named(name, MenuButton("Hold out", menu))
    button.setProperty("role", "small")
    return button


class FitControls(QWidget):
    def __init__(self, controller: Controller, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._controller, self._editing = controller, UnseenEditing(controller)
        self._degree, self._number = self._slider("degree", "Degree"), label()
        self._degree.setMinimumWidth(110)  # room for ten notches beside the penalty's slider
        self._penalty = self._slider("penalty", "Penalty λ")
        self._strength = Field("penalty", "Penalty λ", 5)
        self._strength.entered.connect(partial(self._editing.set, "penalty"))
        self._strength.refused.connect(controller.notices.refuse)
        self._degrees = group(row(label("degree"), self._degree, self._number, spacing=3))
        self._penalties = group(row(label("penalty λ"), self._penalty, self._strength, spacing=3))
        self._show_penalty = ActionButton(actions["shows_penalty"], "link", "+ Penalty λ")
        self._hold_out = hold_out_button("hold_out", actions, self)
        rest = row(self._penalties, self._show_penalty, self._hold_out, spacing=10)
        first = row(self._degrees, STRETCH)  # the stretch stands in where there is no degree
        first.setStretchFactor(self._degrees, 100)
        self.setLayout(row(Wrap(first, rest, stretching=1)))

    def show_frame(self, frame: Frame) -> None:
        reveal(self, frame.shows_fit_controls)
        if not frame.shows_fit_controls:
            return
        experiment, held = frame.experiment, frame.unseen_count
        has_penalty = frame.has(Part.PENALTY) and experiment.settings.has_penalty
        degrees = degrees_for(experiment)
        reveal(self._degrees, len(degrees) > 1)
        self._degree.offer(degrees, experiment.degree, frame.theme)
        self._number.setText(str(experiment.degree).ljust(2, "\u2007") + "\u2007")
        reveal(self._penalties, has_penalty)
        self._penalty.offer(PENALTIES, experiment.settings.shrinkage, frame.theme)
        self._strength.show_value(show(experiment.settings.shrinkage))
        is_editing = not frame.theme.is_presenting
        reveal(self._show_penalty, frame.has(Part.PENALTY) and not has_penalty and is_editing)
        reveal(self._hold_out, frame.has(Part.UNSEEN) and is_editing)
        share = held / max(1, len(frame.data) + held)
        self._hold_out.set_label(f"Hold out {share:.0%}" if held else "Hold out")

    def _slider(self, varied: Varied, title: str) -> NotchSlider:
        slider = NotchSlider(f"{varied}_slider", title)
        slider.chosen.connect(partial(self._editing.set, varied))
        slider.sliderPressed.connect(self._controller.begin_gesture)
        slider.sliderReleased.connect(self._controller.end_gesture)
        return slider
