"""A figure of the views under their titles, with no controls. It draws on widgets of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from engine.errors import require
from engine.text.numbers import show
from gui.background.progress_task import run_with_progress
from gui.drawing.plot import Plot
from gui.panels.main_layout import MainLayout
from gui.panels.runs_table import RunsTable, note_on_runs
from gui.panels.worked_step_view import WorkedStepView
from gui.plots.parameter_plot import ParameterPlot
from gui.state import Frame, Part
from gui.style.lettering import searchable
from gui.tasks.view import TaskCard
from gui.teaching.page import Page

ROWS = ("data", "cost"), ("steps", "curve")


@dataclass(frozen=True)
class Panel:
    title: str
    widgets: list[QWidget]  # side by side
    note: str = ""

    @property
    def width(self) -> int:
        return sum(widget.width() for widget in self.widgets)


class Poster:
    """It takes the sizes and the zoom of the views on the screen. Close it after use."""

    keeps_its_size = False  # in a film, where notes come and go

    def __init__(
        self, screen: MainLayout, frame: Frame, views: Sequence[str], scene: Page | None = None
    ) -> None:
        """A scene's words stand above the views, or alone if it has none."""
        self._scene, self._is_side_by_side = scene, screen.is_side_by_side
        self._views = [name for name in views if screen.cards[name].isVisible()]
        require(self._views or scene, "There is no such plot on the screen to make a picture of.")
        self.theme = frame.theme
        self._line, self._gap = round(28 * self.theme.scale), round(16 * self.theme.scale)
        self._plots = {name: plot.copy() for name, plot in screen.plots.items() if name in views}
        cards = screen.cards.items()
        self._own_titles = {name: card.title for name, card in cards if isinstance(card, TaskCard)}
        self._runs, self._steps = RunsTable(), WorkedStepView()
        self._runs.setPalette(self.theme.palette())
        self._steps.resize(screen.steps.sheet.size())
        self.show_frame(frame)

    def close(self) -> None:
        for widget in list[QWidget]([*self._plots.values(), self._runs, self._steps]):
            widget.deleteLater()

    def show_frame(self, frame: Frame) -> None:
        display = replace(frame.display, handles=False)
        self._frame = replace(
            frame, display=display, selected=None, preview=None, term=None, playing=False
        )
        rows = [[self._panel(name) for name in row if name in self._views] for row in ROWS]
        self.size = heading = self._scene.size if self._scene else QSize(0, 0)
        self._placed = self._place(list(filter(None, rows)), heading) if self._views else []
        if self._placed:
            right = max(left + panel.width for panel, left, _ in self._placed) + self._gap
            bottom = max(top + self._height_of([panel]) for panel, _, top in self._placed)
            self.size = QSize(max(right, heading.width()), bottom + self._gap // 2 + self._line)

    def _place(self, rows: list[list[Panel]], heading: QSize) -> list[tuple[Panel, int, int]]:
        """Each panel with its left and its top, arranged as on the screen."""
        placed, top = [], heading.height() + self._gap // 2
        width = max(heading.width(), max(map(self._width_of, rows)) + 2 * self._gap)
        if self._is_side_by_side and len(rows) == 2 and len(rows[0]) == 1:
            [alone], others = rows
            placed.append((alone, self._gap, top))
            for panel in others:
                placed.append((panel, alone.width + 3 * self._gap, top))
                top += self._height_of([panel])
            return placed
        for row in rows:
            left = (width - self._width_of(row)) // 2
            for panel in row:
                placed.append((panel, left, top))
                left += panel.width + 2 * self._gap
            top += self._height_of(row)
        return placed

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.size.width(), self.size.height(), self.theme.colour("card"))
        if self._scene:
            self._scene.paint(painter)
        if not self._placed:
            return
        for panel, left, top in self._placed:
            self._paint_panel(painter, panel, left, top)
        width, top = self.size.width() - 2 * self._gap, self.size.height() - self._line
        top -= self._gap // 2
        self._write(painter, self._reading(), QRectF(self._gap, top, width, self._line), "body")

    def _panel(self, name: str) -> Panel:
        frame = self._frame
        if name in self._own_titles:
            self._plots[name].show_frame(frame)
            return Panel(self._own_titles[name], [self._plots[name]])
        if name == "steps":
            sums, has_results = frame.arithmetic, frame.shows(Part.RESULTS)
            self._steps.show_lines(sums.lines(frame.axes, None), self.theme, has_results)
            return Panel(sums.title, [self._steps], f"{sums.about(frame.axes)} {sums.note}".strip())
        plot = self._plots[name]
        plot.show_frame(frame)
        if isinstance(plot, ParameterPlot):
            return self._cost_panel(plot)
        if name == "data":
            return Panel("Data", [plot])
        if not frame.ghosts:
            return Panel("Learning curve", [plot])
        self._runs.resize(plot.size())
        # On the projector, the table has no crosses to click.
        self._runs.show_frame(replace(frame, theme=replace(self.theme, is_presenting=True)))
        return Panel("Learning curve", [plot, self._runs], note_on_runs(frame))

    def _cost_panel(self, plot: ParameterPlot) -> Panel:
        if (sampling := plot.sampling) and sampling.grid is None:  # no later frame will bring it
            grid = run_with_progress("Drawing the contours…", sampling.first_grid)
            sampling.grid = sampling.grid or grid
            plot.prepare()
        frame, model = self._frame, self._frame.run.model
        notes = [model.conversion(frame.notation), plot.slice_note, plot.stretch_note]
        title = f"Cost J({model.arguments(frame.notation)})"
        return Panel(title, [plot], ";   ".join(filter(None, notes)))

    def _reading(self) -> str:
        frame = self._frame
        parts = {
            f"Step {frame.clock:,}": frame.shows(Part.RUN),
            f"α = {show(frame.run.experiment.alpha)}": frame.shows(Part.ALPHA),
            f"J = {show(frame.cost)}": frame.shows(Part.J) and frame.shows(Part.RESULTS),
        }
        return "   ·   ".join(text for text, is_shown in parts.items() if is_shown)

    def _width_of(self, row: list[Panel]) -> int:
        return sum(panel.width for panel in row) + 2 * self._gap * (len(row) - 1)

    def _height_of(self, row: list[Panel]) -> int:
        notes = (self._line if panel.note or self.keeps_its_size else 0 for panel in row)
        heights = (p.widgets[0].height() + note for p, note in zip(row, notes, strict=True))
        return self._line + max(heights) + self._gap // 2

    def _paint_panel(self, painter: QPainter, panel: Panel, left: int, top: int) -> None:
        heading = QRectF(left, top, panel.width, self._line)
        self._write(painter, panel.title, heading, "title")
        below = heading.translated(0, self._line + panel.widgets[0].height())
        self._write(painter, panel.note, below, "small")
        for widget in panel.widgets:
            if isinstance(widget, Plot):
                widget.export(painter, left, top + self._line)
            else:
                corner = QPoint(left, top + self._line)
                widget.render(painter, corner, QRegion(), QWidget.RenderFlag.DrawChildren)
            left += widget.width()

    def _write(self, painter: QPainter, text: str, area: QRectF, size: str) -> None:
        font = searchable(self.theme.font(size, bold=size == "title"))
        needed = QFontMetricsF(font).horizontalAdvance(text)
        if needed > area.width():
            font = QFont(font)
            font.setPixelSize(max(1, int(0.95 * font.pixelSize() * area.width() / needed)))
        painter.setFont(font)
        painter.setPen(self.theme.colour("muted" if size == "small" else "text"))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
