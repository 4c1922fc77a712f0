"""A small table of the runs that are being compared: their steps and their final cost."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem

from engine.edits import label_of
from engine.text.numbers import roughly, show
from engine.training.model import SEEN_COST, UNSEEN_COST
from engine.trajectory import Trajectory
from gui.state import Frame, Part
from gui.style.lettering import fitting, lettering
from gui.style.theme import Theme
from gui.system.guard import guarded

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def note_on_runs(frame: Frame) -> str:
    if all(ghost.pin is not None for ghost in frame.ghosts):
        return ""
    return (
        "One after the other is not gradient descent, even where it wins: "
        "each slope is taken after other parameters have moved, so the step is not the gradient."
    )


def _outcome(run: Trajectory, is_racing: bool, compares: bool) -> tuple[str, str]:
    ending = run.ending
    if ending is None or is_racing:
        return "…", "…"
    steps = f"{ending.step:,}" if ending.step < 10**5 else roughly(ending.step)
    if ending.status == "diverged":
        return steps, "undefined" if run.meets_undefined_ground else "diverges"
    is_seen = compares and run.has_unseen
    cost = show(run.figures_at(ending.step)[SEEN_COST] if is_seen else run.cost_at(ending.step), 4)
    if ending.reason == "jitter":
        return "jitters", f"≈ {cost}"
    return (f"{steps}+" if ending.status == "unfinished" else steps), cost


def _unseen_cost(run: Trajectory, is_racing: bool) -> str:
    if run.ending is None or is_racing:
        return "…"
    if not run.has_unseen or run.ending.status == "diverged":
        return ""
    return show(run.figures_at(run.ending.step)[UNSEEN_COST], 4)


@guarded
class RunsTable(QTableWidget):
    unpinned = Signal(int)

    def __init__(self) -> None:
        super().__init__(0, 4)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setObjectName("runs")
        self.setAccessibleName("Runs compared")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(self.Shape.NoFrame)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
            header.setMinimumSectionSize(0)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.cellClicked.connect(self._unpin)
        self.rows: list[tuple[str, ...]] = []  # colour, name, and a figure for each title
        self._titles: tuple[str, ...] = ("steps", "final J")
        self._theme, self._pins = Theme(), list[int | None]([None])  # for each row, its pin
        self._shown: object = None
        self._layout: object = None
        self._cells: list[list[QTableWidgetItem]] = []

    def show_frame(self, frame: Frame) -> None:
        own = label_of(frame.run.model, with_method=frame.is_race)
        is_racing = frame.is_race and not frame.is_at_end
        runs = [("model", own if frame.is_race else f"Now: {own}", frame.run, is_racing)]
        for ghost in frame.ghosts:
            name = ghost.label if ghost.pin is None else f"{ghost.tag}: {ghost.label}"
            if ghost.is_rival:
                name = label_of(ghost.run.model, with_method=True)
            is_racing = ghost.is_rival and ghost.step < ghost.run.last_step
            runs.append((ghost.colour, name, ghost.run, is_racing))
        compares, has_results = (
            frame.run.has_unseen and frame.shows_unseen,
            frame.shows(Part.RESULTS),
        )
        shown = runs, [run.ending for _, _, run, _ in runs], frame.theme, has_results, compares
        if shown != self._shown:
            self._shown, self._theme = shown, frame.theme
            self._pins = [None, None, *(ghost.pin for ghost in frame.ghosts)]
            self._titles = ("steps", "seen J", "unseen J") if compares else ("steps", "final J")
            self.rows = []
            for colour, name, run, racing in runs:
                figures = [*_outcome(run, racing, compares)]
                if compares:
                    figures.append(_unseen_cost(run, racing))
                self.rows.append((colour, name, *(f if has_results else "?" for f in figures)))
            self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fill()

    def _unpin(self, row: int, column: int) -> None:
        if column == self.columnCount() - 1 and (pin := self._pins[row]) is not None:
            self.unpinned.emit(pin)

    def _fill(self) -> None:
        """The text shrinks until every run fits, so there is nothing to scroll."""
        theme, rows = self._theme, [("muted", "run", *self._titles), *self.rows]
        pitch = int(min(self.height() / len(rows), 24 * theme.scale)) or 1
        font = theme.font("small", scale=min(theme.scale, pitch / 16, self.width() / 270))
        columns = zip(*(row[2:] for row in rows), strict=True)
        widths = [max(lettering(text, font).width for text in column) + 10 for column in columns]
        widths.append(0 if theme.is_presenting else lettering("×", font).width + 10)
        layout = theme, self.size(), self._pins, [row[0] for row in rows], len(widths)
        if layout != self._layout:  # in a drag only some texts change, and only those are painted
            self._make_cells([row[0] for row in rows], 1 + len(widths), font)
            self._layout = layout  # only now: a new column may resize it, which fills it again
            self.verticalHeader().setDefaultSectionSize(pitch)
        for column, width in enumerate(widths, 1):
            self.setColumnWidth(column, round(width))
        for items, pin, (_, name, *figures) in zip(self._cells, self._pins, rows, strict=True):
            for item, text in zip(items, (name, *figures, "" if pin is None else "×"), strict=True):
                item.setText(text)
            items[0].setFont(fitting(name, font, self.width() - sum(widths) - 8).font)

    def _make_cells(self, colours: list[str], columns: int, font: QFont) -> None:
        self.setRowCount(len(colours))
        self.setColumnCount(columns)
        self._cells = [[QTableWidgetItem() for _ in range(columns)] for _ in colours]
        for row, colour in enumerate(colours):
            for column, item in enumerate(self._cells[row]):
                item.setForeground(self._theme.colour(colour))
                item.setFont(font)
                item.setTextAlignment(RIGHT if column else Qt.AlignmentFlag.AlignVCenter)
                self.setItem(row, column, item)
