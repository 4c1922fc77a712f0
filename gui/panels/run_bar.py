"""The bar at the bottom: run controls, the learning rate and the status."""

from typing import get_args

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.saved.snapshot import Speed
from engine.text.numbers import show
from gui.panels.alpha_slider import AlphaSlider
from gui.panels.status import Status
from gui.state import Controller, Editing, Frame, Part
from gui.widgets import (
    STRETCH,
    ActionButton,
    Button,
    Card,
    Chooser,
    Field,
    group,
    label,
    named,
    reveal,
    row,
    solid,
)

SPEEDS = {s: f"{s}/s" if s.isdigit() else s for s in get_args(Speed)}


class RunBar(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__("bar")
        self._run = Button("", "primary", actions["run"].trigger)
        self._run.setObjectName("run")
        self._run.setToolTip(actions["run"].toolTip())
        self._speed = Chooser("speed", "Speed: ", role="")
        self._speed.chosen.connect(lambda speed: controller.view.show(speed=speed))
        self._steps = group(
            row(*(ActionButton(actions[name]) for name in ("reset", "back", "step")))
        )

        self._alpha, self._slider = Field("alpha", "Learning rate", 7), AlphaSlider()
        self._alpha.entered.connect(editing.set_alpha)
        self._alpha.refused.connect(controller.notices.refuse)
        self._slider.chosen.connect(editing.set_alpha)
        self._slider.sliderPressed.connect(lambda: controller.begin_gesture(steering=True))
        self._slider.sliderReleased.connect(controller.end_gesture)
        self._auto = ActionButton(actions["auto_alpha"], "badge", "auto")
        name = named("alpha_name", label("learning rate α"))
        self._rate = solid(group(row(name, self._alpha, self._auto, self._slider)))

        self.status = Status(controller, editing, actions)
        self._leave = ActionButton(actions["present"], "link", "Leave")
        self._lesson = ActionButton(actions["first_lesson"], "link")
        back = ActionButton(actions["backward"], text="‹  Back")
        forward = ActionButton(actions["forward"], text="Next  ›")
        self._clicker = group(row(named("touch_back", back), named("touch_next", forward)))
        transport = row(self._steps, self._run, self._speed, STRETCH, spacing=8)
        self._controls = row(transport, self._rate)
        self._bar = row(self._controls, row(self.status, self._lesson))
        outer = row(self._bar, self._clicker, self._leave)
        outer.setStretch(0, 1)
        self.hold(outer)
        self._frame, self._arranged = controller.frame, object()
        self._first_load, self._usual_height = controller.frame.loads, 0

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self._frame)

    def _arrange(self, frame: Frame) -> None:
        """The status has a row of its own where it would be squeezed beside the controls."""
        chrome, has_rate, has_status = (
            frame.theme.chrome,
            frame.shows(Part.ALPHA),
            frame.shows(Part.STATUS),
        )
        needed = (1280 if frame.theme.is_presenting else 1440) * chrome
        is_stacked = has_rate and has_status and self.width() < needed
        is_narrow = has_rate and self.width() < 960 * chrome and not frame.theme.is_presenting
        arranged = chrome, has_rate, has_status, is_stacked, is_narrow
        if arranged != self._arranged:
            self._arranged, way = arranged, QBoxLayout.Direction
            height = 100 if is_stacked else 58 if has_rate or has_status else 38
            self._usual_height = round((height + (38 if is_narrow else 0)) * chrome) + 16
            self._controls.setDirection(way.TopToBottom if is_narrow else way.LeftToRight)
            self._controls.setSpacing(0 if is_narrow else 14)
            self._controls.setStretch(1, 0 if is_narrow else 1)
            self._run.setFixedWidth(round(104 * chrome))
            self._bar.setDirection(way.TopToBottom if is_stacked else way.LeftToRight)
            self._bar.setSpacing(0 if is_stacked else 14)
            controls, status = (11, 7) if frame.theme.is_presenting else (13, 6)
            self._bar.setStretch(0, 0 if is_stacked or not has_rate else controls)
            self._bar.setStretch(1, status)
        # It grows for a long status, but must not move the plots in a drag, or to and fro.
        is_busy = frame.in_gesture or frame.playing
        self.setMinimumHeight(self.height() if is_busy else self._usual_height)
        self.setMaximumHeight(self.height() if frame.in_gesture else self.window().height())

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        self._arrange(frame)
        self._run.setText("Pause" if frame.playing else "▶  Run")
        self._speed.offer(SPEEDS, frame.display.speed)
        self._alpha.show_value(show(frame.experiment.alpha, 6))
        self._slider.show_frame(frame)
        self.status.show_frame(frame)
        runs = frame.shows(Part.RUN)
        reveal(self._run, runs)
        reveal(self._steps, runs and not frame.theme.is_presenting)
        reveal(self._speed, runs and not frame.theme.is_presenting)
        reveal(self._rate, frame.shows(Part.ALPHA))
        is_untouched = frame.loads == self._first_load and not (frame.can_undo or frame.reached)
        reveal(self._lesson, is_untouched and not frame.theme.is_presenting)
        needs_clicker = frame.theme.is_touched or frame.work.current_scene
        reveal(self._clicker, frame.theme.is_presenting and needs_clicker)
        reveal(self._leave, frame.theme.is_presenting)
