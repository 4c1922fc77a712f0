"""The three views of the cost, and the settings that decide its shape."""

from dataclasses import astuple

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from engine.saved.snapshot import FixedFrame
from gui.panels.scaling_control import ScalingControl
from gui.panels.task_controls import TaskControls
from gui.plots.contour_plot import ContourPlot
from gui.plots.framed_plot import FramedPlot
from gui.plots.slice_plot import SlicePlot
from gui.plots.surface_plot import SurfacePlot
from gui.state import Controller, Editing, Frame, Part
from gui.state.parts import STUDIES
from gui.tasks import view_of
from gui.tasks.view import Controls
from gui.widgets import (
    ActionButton,
    Button,
    Card,
    Chooser,
    Text,
    column,
    group,
    label,
    reveal,
    row,
)

FOOTER_WIDTH = 450  # with all of its controls
HINTS = {
    "contour": "click to choose the start",
    "bowl": "drag to turn",
    "slice": "click to choose the start",
}


class CostCard(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self._controller, frame = controller, controller.frame
        self.contours, bowl = ContourPlot(frame), SurfacePlot(frame)
        bowl.turned.connect(lambda turn: controller.view.show(turn=tuple(turn)))
        self.plots: dict[str, FramedPlot] = {
            "contour": self.contours,
            "bowl": bowl,
            "slice": SlicePlot(frame),
        }
        self._stack = QStackedWidget()
        self._fit = Button("Fit view", "link", lambda: self.plot.fit())
        for plot in self.plots.values():
            self._stack.addWidget(plot)
            plot.start_chosen.connect(editing.set_start)
            plot.job_wanted.connect(controller.runs.sample)
            plot.previewed.connect(controller.view.preview)
            plot.reframed.connect(lambda: reveal(self._fit, self.plot.is_moved))

        self._title, self._hint = label(role="title"), Text()
        tabs = "diagram", *self.plots, *STUDIES
        self._tabs = {name: ActionButton(actions[f"view_{name}"], "small") for name in tabs}
        self._slice = actions["view_slice"]
        self._tab_row = group(row(*self._tabs.values(), spacing=3))
        self._axes = Chooser("across", "Across: "), Chooser("up", "Up: ")
        for place, chooser in enumerate(self._axes):
            chooser.chosen.connect(lambda axis, place=place: self._choose_axis(place, axis))
        self._held, self._stretch = (label(role="hint", wraps=True) for _ in range(2))
        self._choosers = group(row(*self._axes))

        self._scale = ScalingControl("scaling", editing, actions)
        self._conversion = label(role="hint", wraps=True)
        self._hold = ActionButton(actions["hold_b"], "small")
        self.footer = group(row(self._scale, Text(), self._hold))
        self._notes = group(
            notes := row(column(self._held, self._conversion, spacing=0), self._choosers)
        )
        notes.setStretch(0, 1)
        header = row(self._title, self._hint, self._fit, self._tab_row, spacing=12)
        self._task = TaskControls(lambda view: view.cost_controls, controller, editing, actions)
        below = self._stretch, self._notes, self.footer, self._task
        self.hold(column(header, self._stack, *below, spacing=2))
        self._setting: object = None

    @property
    def plot(self) -> FramedPlot:
        return self.plots[self._controller.frame.cost_view]

    def show_frame(self, frame: Frame) -> None:
        self._stack.setCurrentWidget(self.plot)
        self.plot.show_frame(frame)
        self._task.show_frame(frame)
        self._hint.setText(self._hint_for(frame))
        plot, model = self.plot, frame.run.model
        notes = plot.stretch_note, plot.slice_note, model.conversion(frame.notation)
        setting = frame.setting, frame.arithmetic.names, notes, plot.is_moved
        if setting != self._setting:
            self._setting = setting
            self._show_setting(frame)

    def _show_setting(self, frame: Frame) -> None:
        model = frame.run.model
        is_editing = not frame.theme.is_presenting
        names = frame.arithmetic.names
        arguments = names[0] if model.size == 1 else model.arguments(frame.notation)
        self._title.setText(f"Cost J({arguments})")
        stretch = self.plot.stretch_note
        self._stretch.setText(f"{stretch}; see Equal scales (Q)" if is_editing else stretch)
        reveal(self._stretch, stretch and not self.plot.slice_note)
        self._slice.setIconText(f"J({names[frame.axes[0]]})")
        reveal(self._tabs["slice"], frame.shows(Part.SLICE))
        for name in ("diagram", *STUDIES):
            reveal(self._tabs[name], frame.offers_study(name))
        reveal(self._tab_row, is_editing and model.size > 1)
        reveal(self._fit, self.plot.is_moved)
        self._show_slice(frame)

        conversion = model.conversion(frame.notation)
        self._conversion.setText(conversion)
        reveal(self._choosers, model.size > 2 and is_editing)
        reveal(self._conversion, conversion)
        reveal(self._notes, conversion or self.plot.slice_note or (model.size > 2 and is_editing))
        self._show_scaling(frame)
        reveal(self._scale, frame.shows(Part.SCALING))
        reveal(self._hold, frame.shows(Part.HOLD_B))
        has_own = view_of(frame.experiment).cost_controls is not Controls
        reveal(self._task, has_own and (frame.work.is_writing or not frame.work.current_scene))
        reveal(self.footer, is_editing and (frame.shows(Part.SCALING) or frame.shows(Part.HOLD_B)))

    def toggle_fixed_frame(self) -> None:
        frame = self._controller.frame
        sides, scaling = astuple(self.plot.shown_region), frame.run.experiment.scaling
        fixed = FixedFrame(frame.cost_view, sides, frame.axes, scaling)
        self._controller.view.show(fixed_frame=None if frame.fixed_frame else fixed)

    def _hint_for(self, frame: Frame) -> str:
        if self.plot.stretch_note and self.plot.slice_note:  # two notes would leave no room
            return self.plot.stretch_note
        if self.plot.is_zoomed_out:
            return "zoomed out"
        if frame.theme.is_presenting:
            return ""
        return "fixed frame" if frame.fixed_frame else HINTS[frame.cost_view]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_scaling(self._controller.frame)

    def _show_scaling(self, frame: Frame) -> None:
        self._scale.show_frame(frame, is_tight=self.width() < FOOTER_WIDTH * frame.theme.chrome)

    def _show_slice(self, frame: Frame) -> None:
        shown = self.plot.surface.axes
        self._held.setText(self.plot.slice_note)
        reveal(self._held, self._held.text())
        if len(shown) == frame.run.model.size:
            return
        names = dict(enumerate(frame.arithmetic.names))
        for place, chooser in enumerate(self._axes):
            reveal(chooser, place < len(shown))
            chooser.offer(names, frame.axes[place])

    def _choose_axis(self, place: int, axis: int) -> None:
        axes = list(self._controller.frame.axes)
        if axis == axes[1 - place]:
            axes[1 - place] = axes[place]
        axes[place] = axis
        self._controller.view.show(axes=tuple(axes))
