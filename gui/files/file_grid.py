"""The top of a file as a grid, where a click makes a row the header or leaves it out."""

import html
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from engine.tables import Selection, Table
from engine.tables.sheet import HEAD_ROWS
from gui.system.guard import guarded

TOP_ROWS, FOOT_ROWS, MOST_COLUMNS, WIDEST = 50, 12, 100, 220
MEASURED_ROWS = 10  # for the widths of the columns
HEADER, USE, FIRST_CELL = range(3)  # the grid's columns
TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
GREYED = QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text


class _Line(NamedTuple):
    number: int
    cells: list[str]
    row: int | None = None  # in the table; None above it


@guarded
class FileGrid(QTableWidget):
    header_clicked = Signal(int)  # with the line
    use_clicked = Signal(int, bool)  # with the line, and whether it is now wanted

    def __init__(self) -> None:
        super().__init__()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().setMaximumSectionSize(WIDEST)
        self.horizontalHeader().setResizeContentsPrecision(MEASURED_ROWS)
        self._lines: list[_Line] = []
        self.cellClicked.connect(self._toggle)

    def show_table(self, table: Table, selection: Selection | None, can_change: bool) -> None:
        self._lines = _lines(table)
        shown = range(min(len(table.columns), MOST_COLUMNS))
        self.setRowCount(len(self._lines))
        self.setColumnCount(FIRST_CELL + len(shown))
        self.setHorizontalHeaderLabels(["Header", "Use", *(table.columns[j].name for j in shown)])
        self.setVerticalHeaderLabels([f"{line.number:,}" for line in self._lines])
        for place, line in enumerate(self._lines):
            is_header = line.number in table.reading.header_lines
            why = "" if line.row is None else _why_left_out(table, selection, line.row)
            is_used = line.row is not None and not why
            texts = ["", "", *(line.cells[j] if j < len(line.cells) else "" for j in shown)]
            items = [self._item(text, is_header, is_used) for text in texts]
            if line.number <= HEAD_ROWS or is_header:
                items[HEADER].setCheckState(TICKS[is_header])
            if line.row is not None and (is_used or line.row in table.set_aside):
                items[USE].setCheckState(TICKS[is_used])
            elif why:
                items[USE].setText("skipped")
            for column, item in enumerate(items):
                if why:
                    item.setToolTip(f"<p>{html.escape(why)}</p>")
                self.setItem(place, column, item)
        for column in (HEADER, USE):
            self.setColumnHidden(column, not can_change)
        self.resizeColumnsToContents()

    def scroll_to_table(self) -> None:
        """Past a long run of comments, but with the last of them in sight."""
        above = sum(line.row is None for line in self._lines)
        self.verticalScrollBar().setValue(max(0, above - 6))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _item(self, text: str, is_header: bool, is_used: bool) -> QTableWidgetItem:
        item = QTableWidgetItem(text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        if is_header:
            font = self.font()
            font.setBold(True)
            item.setFont(font)
            item.setBackground(self.palette().window())
        elif not is_used:
            item.setForeground(self.palette().brush(*GREYED))
        return item

    def _toggle(self, place: int, column: int) -> None:
        item = self.item(place, column)
        if item is None or item.data(Qt.ItemDataRole.CheckStateRole) is None:
            return
        if column == HEADER:
            self.header_clicked.emit(self._lines[place].number)
        else:
            is_wanted = item.checkState() != Qt.CheckState.Checked
            self.use_clicked.emit(self._lines[place].number, is_wanted)


def _lines(table: Table) -> list[_Line]:
    """The foot is shown too, since totals lie there."""
    count = len(table)
    rows = sorted({*range(min(TOP_ROWS, count)), *range(max(0, count - FOOT_ROWS), count)})
    above = [_Line(row.line, row.cells) for row in table.reading.above]
    return above + [_Line(table.body.line(row), table.body.cells(row), row) for row in rows]


def _why_left_out(table: Table, selection: Selection | None, row: int) -> str:
    return selection.why_skipped(row) if selection else str(table.set_aside.get(row, ""))
