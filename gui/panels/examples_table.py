"""The examples with what the model makes of each. It is also the keyboard's way to edit them."""

import html
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from engine.errors import InputError
from engine.values import parse_value, show_value
from gui.controller import Controller
from gui.editing import Editing
from gui.frame import Frame
from gui.guard import guarded
from gui.lettering import fitting
from gui.theme import Theme
from gui.widgets import claims_keys

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
BUSY_REFRESH_MS = 120  # nobody reads a table faster while it changes


@guarded
class ExamplesModel(QAbstractTableModel):
    """With `terms`, it holds the examples of this step and the terms of its sums, then the sums."""

    def __init__(self, controller: Controller, editing: Editing, terms: bool) -> None:
        super().__init__(controller)
        self._controller, self._editing, self.terms = controller, editing, terms
        self._draft: dict[int, float] = {}  # the cells typed so far into the new row
        self.headers: list[str] = []
        self.count, self._loads = 0, -1
        self.show_frame(controller.frame)

    def show_frame(self, frame: Frame) -> None:
        self._frame, self._arithmetic = frame, frame.arithmetic
        self._data = frame.run.experiment.data
        self._shown = frame.axes if self.terms else ()
        self._batch = self._arithmetic.batch if self.terms else None
        self._texts: dict[int, list[str]] = {}
        headers = [v.name for v in self._data.variables] + self._arithmetic.headers(self._shown)
        count = len(self._data if self._batch is None else self._batch)
        if (headers, frame.loads) != (self.headers, self._loads):
            self.beginResetModel()
            self._loads = frame.loads
            self.headers, self.count, self._draft = headers, count, {}
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(ROOT, self.count + self.terms, count - 1 + self.terms)
            self.count = count
            self.endInsertRows()
        elif count < self.count:
            self.beginRemoveRows(ROOT, count + self.terms, self.count - 1 + self.terms)
            self.count = count
            self.endRemoveRows()

    def has_rows_of(self, frame: Frame) -> bool:
        return frame.loads == self._loads and len(frame.run.experiment.data) == len(self._data)

    def example_at(self, row: int) -> int | None:
        """None for the row of sums, which comes first, and for the new row, which comes last."""
        place = row - self.terms
        if not 0 <= place < self.count:
            return None
        return place if self._batch is None else int(self._batch[place])

    def row_of(self, example: int) -> int | None:
        return example + self.terms if self._batch is None else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.count + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != Role.DisplayRole:
                return None
            example = self.example_at(section)
            return ("Σ" if self.terms else "new") if example is None else str(example + 1)
        if role == Role.ToolTipRole:
            return f"<qt>{html.escape(self.headers[section])}</qt>"
        if role == Role.TextAlignmentRole:
            return RIGHT
        return self.headers[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        return self.text_at(index) if role in (Role.DisplayRole, Role.EditRole) else None

    def text_at(self, index: Index) -> str:
        if index.row() not in self._texts:
            self._texts[index.row()] = self._row(index.row())
        return self._texts[index.row()][index.column()]

    @property
    def theme(self) -> Theme:
        return self._frame.theme

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        is_editable = not self.terms and index.column() < len(self._data.variables)
        return flags | Qt.ItemFlag.ItemIsEditable if is_editable else flags

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        example, variables = self.example_at(index.row()), self._data.variables
        if value == self.data(index) or (example or -1) >= len(self._controller.experiment.data):
            return False
        try:
            number = parse_value(variables[index.column()], value)
        except InputError as error:
            self._controller.refused.emit(str(error))
            return False
        if example is not None:
            row = self._controller.experiment.data.row(example)
            row[index.column()] = number
            self._editing.move_point(example, row)
            return True
        self._draft[index.column()] = number
        self._texts.clear()
        if len(self._draft) == len(variables):
            draft, self._draft = self._draft, {}
            self._editing.add_point(np.array([draft[j] for j in sorted(draft)]))
        return True

    def _row(self, row: int) -> list[str]:
        example, variables = self.example_at(row), self._data.variables
        if example is not None:
            values = self._data.row(example)
            own = [
                show_value(v, value) for v, value in zip(variables, values.tolist(), strict=True)
            ]
            worked = self._arithmetic.cells(values, self._shown)
        elif self.terms:
            own, worked = [], self._arithmetic.sums(self._shown) if self.count else []
        else:
            draft = self._draft
            own = [show_value(v, draft[j]) if j in draft else "" for j, v in enumerate(variables)]
            worked = []
        worked = worked if self._frame.shows("results") else ["?"] * len(worked)
        return own + [""] * (len(self.headers) - len(own) - len(worked)) + worked


def _is_typing(event: QKeyEvent) -> bool:
    chords = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return (event.text().isalnum() or event.text() == ".") and not event.modifiers() & chords


@guarded
class _Cells(QStyledItemDelegate):
    """Qt's own asks the model seven questions a cell, which is slow when Python answers."""

    def __init__(self, table: "ExamplesTable") -> None:
        super().__init__(table)
        self._model = table.examples

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, rect, state = self._model, self._model.theme, option.rect, option.state
        is_selected = QStyle.StateFlag.State_Selected in state
        if is_selected:
            painter.fillRect(rect, theme.colour("hover"))
        painter.setPen(theme.colour("accent" if is_selected else "text"))
        if QStyle.StateFlag.State_HasFocus in state:
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        font = theme.font(bold=model.terms and index.row() == 0, scale=theme.chrome)
        text = fitting(model.text_at(index), font, rect.width() - 8)
        text.paint(painter, rect.right() - 4 - text.width, rect.center().y() + 1 - text.height / 2)


@guarded
class ExamplesTable(QTableView):
    def __init__(self, name: str, controller: Controller, editing: Editing, terms: bool) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName("The terms of each sum" if terms else "Table of examples")
        self._controller, self._is_following = controller, False
        self.examples = ExamplesModel(controller, editing, terms)
        self.setModel(self.examples)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setItemDelegate(_Cells(self))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setHighlightSections(False)
        self._refresh = QTimer(self, singleShot=True, interval=BUSY_REFRESH_MS)
        self._refresh.timeout.connect(self._catch_up)

    def show_frame(self, frame: Frame) -> None:
        is_busy = frame.playing or frame.in_gesture or frame.preview is not None
        if not is_busy or not self.examples.has_rows_of(frame):
            self._catch_up()
        elif not self._refresh.isActive():
            self._refresh.start()

    def event(self, event: QEvent) -> bool:
        keys = [Qt.Key.Key_Left, Qt.Key.Key_Right]
        if isinstance(event, QKeyEvent) and _is_typing(event) and not self.examples.terms:
            keys.append(Qt.Key(event.key()))  # “.5” and the class “B” start with shortcuts
        return claims_keys(event, *keys) or super().event(event)

    def moveCursor(self, move: QTableView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes from an example's last value to the next example, so that rows can be typed."""
        index = super().moveCursor(move, keys)
        if move == self.CursorAction.MoveNext and not index.flags() & Qt.ItemFlag.ItemIsEditable:
            return self.examples.index(min(index.row() + 1, self.examples.count), 0)
        return index

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_following and not selected.isEmpty():
            self._controller.select(self.examples.example_at(selected.first().top()))

    def _catch_up(self) -> None:
        frame, self._is_following = self._controller.frame, True
        self._refresh.stop()
        self.examples.show_frame(frame)
        line = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(round(1.4 * line))
        self.horizontalHeader().setMinimumSectionSize(round(3.3 * line))
        row = None if frame.selected is None else self.examples.row_of(frame.selected)
        if row is not None:
            column = max(0, self.currentIndex().column())
            if not self.selectionModel().isRowSelected(row):
                self.setCurrentIndex(self.examples.index(row, column))
        elif self.examples.example_at(self.currentIndex().row()) is not None:
            self.clearSelection()
        self.viewport().update()
        self.verticalHeader().viewport().update()
        self._is_following = False
