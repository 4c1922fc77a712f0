"""The data plot, with what it shows and where that came from."""

from PySide6.QtGui import QAction

from engine.data.made_up import SAMPLERS
from engine.text.numbers import counted
from gui.panels.fit_controls import FitControls
from gui.panels.scaling_control import ScalingControl
from gui.panels.task_controls import TaskControls
from gui.plots.data_plot import DataPlot
from gui.state import Controller, Editing, Frame, Part
from gui.state.unseen_editing import UnseenEditing
from gui.widgets import STRETCH, ActionButton, Button, Card, Text, Wrap, column, label, reveal, row


class DataCard(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self.plot = plot = DataPlot(controller.frame)
        plot.point_added.connect(editing.add_point)
        plot.point_moved.connect(editing.move_point)
        plot.point_removed.connect(editing.remove_point)
        self._unseen = UnseenEditing(controller)
        plot.point_toggled.connect(self._unseen.toggle)
        plot.handle_moved.connect(editing.move_handle)
        plot.point_selected.connect(controller.view.select)
        plot.fold_clicked.connect(actions["whole_equations"].trigger)

        self._hint, self._note = Text(), Text()
        self._fit = Button("Fit view", "link", plot.fit)
        plot.reframed.connect(lambda: reveal(self._fit, plot.is_moved))
        self._links = {
            name: ActionButton(actions[name], "link")
            for name in ("new_sample", "skipped", "columns")
        }
        self._task, self._scaling = (
            TaskControls(lambda view: view.controls, controller, editing, actions),
            ScalingControl("data_scaling", editing, actions),
        )
        source = row(self._note, *self._links.values(), self._scaling)
        self.footer = Wrap(source, row(STRETCH, self._task))
        self._switch = TaskControls(lambda view: view.switch, controller, editing, actions)
        self.header = row(label("Data", "title"), self._hint, self._fit, self._switch, spacing=12)
        self._fitting = FitControls(controller, actions)
        self.hold(column(self.header, plot, self._fitting, self.footer))
        self._setting: object = None

    def show_frame(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        self._task.show_frame(frame)
        self._switch.show_frame(frame)
        if self._setting != (frame.setting, self.plot.picture.hint):
            self._setting = frame.setting, self.plot.picture.hint
            self._show_setting(frame)

    def _show_setting(self, frame: Frame) -> None:
        work, data = frame.work, frame.data
        size = f"m = {len(data):,}" if frame.shows(Part.POINTS) else ""
        if size and frame.unseen_count:
            size += f", and {frame.unseen_count:,} held out"
        self._fitting.show_frame(frame)
        hints = [size, "" if frame.theme.is_presenting else self.plot.picture.hint]
        self._hint.setText("   ·   ".join(filter(None, hints)))
        self._note.setText(work.shown_example.note if work.shown_example else "")
        selection = work.selection
        skipped = selection.skipped if selection else 0
        self._links["skipped"].setText(f"{counted(skipped, 'row')} skipped")
        reveal(self._links["skipped"], skipped)
        reveal(self._links["new_sample"], work.example in SAMPLERS)
        reveal(
            self._links["columns"],
            selection and (selection.has_spare_columns or len(selection.columns) > 2),
        )
        reveal(self._switch, not frame.theme.is_presenting and frame.shows(Part.MODEL))
        self._scaling.show_frame(frame)
        reveal(self._scaling, frame.shows(Part.SCALING) and Part.COST not in frame.parts)
        reveal(self.footer, not frame.is_bare or self._task.is_key)
