"""The table of ratings, whose blanks fill in as descent runs."""

import math
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Self

from PySide6.QtCore import QMarginsF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent

from engine.arrays import Array
from engine.geometry.box import Box
from engine.tasks.recommender.ratings import Cell
from engine.text.numbers import counted, show
from gui.drawing.labels import Caption
from gui.drawing.pointer import KEY_DIRECTIONS, Grip, PointerPlot
from gui.drawing.shapes import Shape
from gui.state import Frame
from gui.system.guard import guarded
from gui.tasks.recommender.cells import Plate, tint
from gui.tasks.recommender.reading import Reading, fixed
from gui.tasks.recommender.sheet import BAR, HEADER, Sheet


@guarded
class RatingsPlot(PointerPlot):
    selected = Signal(object)
    typing_began = Signal(object, str)  # in a cell or a name, with the first letter if any
    removed = Signal(object)
    scrolled = Signal()
    object_name, accessible_name = "ratings", "Ratings"
    zooms = has_axes = False
    removes = True
    heading_rows = 1

    def __init__(self, frame: Frame) -> None:
        self.reading, self._first, self._wheeled = Reading(frame), Cell(0, 0), 0.0
        self._sheet: Sheet | None = None
        super().__init__(frame)

    @property
    def sheet(self) -> Sheet:
        view = self.view
        wanted = Sheet(self.reading.data, view.width, view.height, self.frame.theme, self._first)
        if self._sheet is None or wanted != self._sheet:  # or else its layout is known already
            self._sheet = wanted
        return self._sheet

    def show_frame(self, frame: Frame) -> None:
        before, self.reading = self.reading, Reading(frame)
        if frame.loads != self.frame.loads:
            self._first = Cell(0, 0)
        if frame.display.cell and self.reading.cell != before.cell:
            self._first = self.sheet.corner_showing(self.reading.cell)
        super().show_frame(frame)

    def take_view(self, other: Self) -> None:
        super().take_view(other)
        self._first = other._first

    def default_box(self) -> Box:
        return Box(0, 1, 0, 1)

    def scroll_to(self, first: Cell) -> None:
        self._first = first
        self._first = self.sheet.corner
        self.scrolled.emit()
        self.redraw()

    def describe(self) -> str:
        reading = self.reading
        place = reading.data.find(reading.cell)
        rating = "blank" if place is None else show(reading.data.records["value"][place])
        size = counted(len(reading.data), "rating")
        return f"{size}. Selected: {reading.person} and {reading.item}, {rating}."

    def backdrop_key(self) -> Hashable:
        return self.sheet

    def backdrop(self) -> Iterator[Shape]:
        sheet, theme = self.sheet, self.frame.theme
        data, model = self.reading.data, self.reading.model
        yield Plate("mean", sheet.mean_rect(HEADER), "mean", "muted", "small")
        for person in sheet.people:
            is_you, rect = person == data.you, sheet.rect(Cell(HEADER, person))
            yield Plate(
                "person", rect, data.people[person], "model" if is_you else "text", bold=is_you
            )
        for item in sheet.items:
            yield Plate("film", sheet.rect(Cell(item, HEADER)), data.items[item], side="left")
            if model.can_learn:
                mean = fixed(model.data.means[item], 2)
                yield Plate("mean", sheet.mean_rect(item), mean, "muted", "small")
        size = "title" if sheet.pitch[1] > 32 * theme.scale else "body"
        for _, place, rect in sheet.cells:
            if place is not None and not data.marks[place]:
                rating = float(data.records["value"][place])
                fill = tint(theme, rating, data.span)
                yield Plate("rating", rect, show(rating), size=size, bold=True, fill=fill)
        for bar in sheet.bars():
            yield Plate("bar", bar, fill=theme.colour("outline"))

    def marks(self) -> Iterator[Shape]:
        reading, sheet, theme = self.reading, self.sheet, self.frame.theme
        data, model, theta = reading.data, reading.model, self.frame.theta
        pick = model.top_pick(theta, reading.advised) if reading.shows_results else None
        predictions = model.predictions(theta, list(sheet.items), sheet.people).ravel().tolist()
        for (cell, place, rect), predicted in zip(sheet.cells, predictions, strict=True):
            if place is not None and not data.marks[place]:
                continue
            text, edge = "", theme.colour("middling")
            if reading.shows_results:
                text, edge = fixed(predicted, 1), tint(theme, round(predicted, 1), data.span, 1.3)
            if place is not None:
                text = f"{text} ({show(data.records['value'][place])})".strip()
                dashed = Qt.PenStyle.DashLine
                yield Plate(
                    "held out", rect, text, size="small", edge=theme.colour("residual"), line=dashed
                )
            elif cell == (pick, reading.advised):
                yield Plate("prediction", rect, f"★ {text}", "model", edge=edge)
            else:
                yield Plate("prediction", rect, text, "muted", edge=edge)
        if sheet.shows(reading.cell):
            ring = sheet.rect(reading.cell) + QMarginsF(2, 2, 2, 2)
            yield Plate("selected", ring, bold=True, edge=theme.colour("text"))
        if reading.shows_results:
            yield from self._captions(pick)

    def _captions(self, pick: int | None) -> Iterator[Caption]:
        reading, theta = self.reading, self.frame.theta
        model, words = reading.model, f"{reading.whose} top pick: nothing left to rate"
        if pick is not None:
            words = f"{reading.whose} top pick: {reading.data.items[pick]}"
        yield Caption("top pick", words, "model", "title", True)
        error = fixed(model.typical_error(theta, self.frame.cost), 2)
        words = f"Typical error {error} on {counted(len(reading.data), 'rating')}"
        if model.unseen_count:
            unseen = fixed(model.unseen_error(theta), 2)
            words = f"Typical error {error} seen, {unseen} unseen"
        yield Caption("error", words)

    def grip(self, pixel: Array) -> Grip:
        sheet = self.sheet
        is_on_bar = pixel > self.view.size - self.reach(1.5 * BAR)
        if is_on_bar.any() and sheet.bars():
            return Grip(drag=partial(self._slide, is_down=bool(is_on_bar[0])), at_once=True)
        if (cell := sheet.cell_at(*pixel)) is None:
            return Grip()
        if HEADER in cell:
            return Grip(click=partial(self.typing_began.emit, cell, ""))
        return Grip(click=partial(self.selected.emit, cell))

    def _slide(self, pixel: Array, is_down: bool) -> None:
        sheet = self.sheet
        item, person = sheet.corner
        area = QRectF(0, 0, sheet.width, sheet.height).adjusted(sheet.left, sheet.top, 0, 0)
        if is_down:
            share = (pixel[1] - area.top()) / max(1, area.height())
            item = round(share * len(sheet.data.items) - len(sheet.items) / 2)
        else:
            share = (pixel[0] - area.left()) / max(1, area.width())
            person = round(share * len(sheet.data.people) - len(sheet.people) / 2)
        self.scroll_to(Cell(item, person))

    def right_click(self, pixel: Array) -> None:
        if cell := self.sheet.cell_at(*pixel):
            self.removed.emit(cell)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """With Shift, or where all the films show, it goes sideways."""
        sheet, turn = self.sheet, event.angleDelta()
        is_sideways = abs(turn.x()) > abs(turn.y()) or len(sheet.items) == len(sheet.data.items)
        rest, cells = math.modf(self._wheeled - (turn.x() + turn.y()) / 60)
        self._wheeled, (item, person) = rest, sheet.corner
        if is_sideways or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.scroll_to(Cell(item, person + int(cells)))
        else:
            self.scroll_to(Cell(item + int(cells), person))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cell = Qt.Key(event.key()), self.reading.cell
        if key in KEY_DIRECTIONS:
            right, up = KEY_DIRECTIONS[key]
            self.selected.emit(self.sheet.beside(cell, right, -up))
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(cell)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.typing_began.emit(cell, "")
        elif event.text().isdigit() or event.text() == "-":
            self.typing_began.emit(cell, event.text())
        else:
            event.ignore()
