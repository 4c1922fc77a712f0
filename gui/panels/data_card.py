"""The data plot, with what it shows and where that came from."""

from PySide6.QtGui import QAction

from engine.figures import counted
from engine.values import parse_value, show_value
from gui.controller import Controller
from gui.editing import Editing
from gui.frame import Frame
from gui.plots.data_plot import DataPlot
from gui.widgets import Button, Card, Chooser, Field, Text, column, group, label, reveal, row


class DataCard(Card):
    def __init__(self, controller: Controller, editing: Editing, actions: dict[str, QAction]):
        super().__init__()
        self._controller = controller
        self.plot = plot = DataPlot(controller.frame)
        plot.point_added.connect(editing.add_point)
        plot.point_moved.connect(editing.move_point)
        plot.point_removed.connect(editing.remove_point)
        plot.point_selected.connect(controller.select)

        self._hint, self._note = Text(), Text()
        self._fit = Button("Fit view", "link", plot.fit)
        plot.reframed.connect(lambda: reveal(self._fit, plot.is_moved))
        self._links = {
            name: Button.of(actions[name], "link") for name in ("new_sample", "skipped", "columns")
        }
        self._against = Chooser("against")
        self._against.chosen.connect(lambda feature: controller.show(against=feature))
        self._x = Field("predict_at", "Predict at x", 9)
        self._x.entered.connect(lambda x: controller.show(predict_at=x))
        self._x.refused.connect(controller.refused)
        self._x.read = self._read_x
        self._predict = group(row(label("Predict at x =", "hint"), self._x))
        self.footer = group(row(self._note, *self._links.values(), self._against, self._predict))
        self.header = row(label("Data", "title"), self._hint, self._fit, spacing=12)
        self.hold(column(self.header, plot, self.footer))

    def show_frame(self, frame: Frame) -> None:
        self.plot.show_frame(frame)
        work, data, x = self._controller.work, frame.data, frame.display.predict_at
        size = f"m = {len(data):,}" if frame.shows("points") else ""
        hints = [size, "" if frame.theme.is_presenting else self.plot.picture.hint]
        self._hint.setText("   ·   ".join(filter(None, hints)))
        self._note.setText(work.origin.note)
        skipped = work.selection.skipped if work.selection else 0
        self._links["skipped"].setText(f"{counted(skipped, 'row')} skipped")
        reveal(self._links["skipped"], skipped)
        reveal(self._links["new_sample"], work.origin.example == "cloud")
        reveal(self._links["columns"], work.selection and len(work.selection.table.columns) > 2)
        reveal(self.footer, not frame.theme.is_presenting and not work.current_scene)
        reveal(self._predict, frame.shows("prediction") and data.feature_count == 1)
        self._x.show_value("" if x is None else show_value(data.variables[0], x))
        reveal(self._against, frame.shows("prediction") and data.feature_count > 1)
        if data.feature_count > 1:
            names = {j: f"y against {v.name}" for j, v in enumerate(data.variables[:-1])}
            self._against.offer({None: "Predicted against actual", **names}, frame.display.against)

    def _read_x(self, text: str) -> float | None:
        return parse_value(self._controller.frame.data.variables[0], text) if text.strip() else None
