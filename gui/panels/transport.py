"""The bar at the bottom: run controls, the learning rate and the status."""

from typing import get_args

from PySide6.QtGui import QAction

from engine.figures import show
from engine.stage import Speed
from gui.controller import Controller
from gui.editing import Editing
from gui.frame import Frame
from gui.panels.alpha_slider import AlphaSlider
from gui.panels.status import Status
from gui.widgets import Button, Card, Chooser, Field, group, label, reveal, row

SPEEDS = {s: f"{s}/s" if s.isdigit() else s for s in get_args(Speed)}


class Transport(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__("bar")
        self._run = Button("", "primary", actions["run"].trigger)
        self._run.setObjectName("run")
        self._run.setToolTip(actions["run"].toolTip())
        self._speed = Chooser("speed", "Speed: ", role="")
        self._speed.chosen.connect(lambda speed: controller.show(speed=speed))
        self._steps = group(row(*(Button.of(actions[name]) for name in ("reset", "back", "step"))))

        self._alpha, self._slider = Field("alpha", "Learning rate", 7), AlphaSlider()
        self._alpha.entered.connect(editing.set_alpha)
        self._alpha.refused.connect(controller.refused)
        self._slider.chosen.connect(editing.set_alpha)
        self._slider.sliderPressed.connect(lambda: controller.begin_gesture(steering=True))
        self._slider.sliderReleased.connect(controller.end_gesture)
        self._auto = Button.of(actions["auto_alpha"], "badge", "auto")
        self._rate = group(row(label(" α", "symbol"), self._alpha, self._auto, self._slider))

        self.status = Status(controller, editing)
        self._leave = Button.of(actions["present"], "link", "Leave")
        parts = self._steps, self._run, self._speed, self._rate, self.status, self._leave
        bar = row(*parts, spacing=8)
        bar.setStretchFactor(self._rate, 6)
        bar.setStretchFactor(self.status, 5)
        self.hold(bar)
        self._chrome = 0.0

    def show_frame(self, frame: Frame) -> None:
        if frame.theme.chrome != self._chrome:
            self._chrome = frame.theme.chrome
            self.setFixedHeight(round(58 * self._chrome) + 16)
            self._run.setFixedWidth(round(104 * self._chrome))
        self._run.setText("Pause" if frame.playing else "▶  Run")
        self._speed.offer(SPEEDS, frame.display.speed)
        self._alpha.show_value(show(frame.experiment.alpha, 6))
        self._slider.show_frame(frame)
        self.status.show_frame(frame)
        runs = frame.shows("run")
        reveal(self._run, runs)
        reveal(self._steps, runs and not frame.theme.is_presenting)
        reveal(self._speed, runs and not frame.theme.is_presenting)
        reveal(self._rate, frame.shows("alpha"))
        reveal(self._leave, frame.theme.is_presenting)
        reveal(
            self.status.sentence, frame.shows("status") or self.status.diagnosis.state in _ALWAYS
        )


_ALWAYS = ("refused", "notice")
