"""Where the ratings' rows and columns stand, in pixels. A large table shows a part of itself."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QMarginsF, QRectF

from engine.tasks.recommender.ratings import Cell, Ratings
from gui.style.lettering import lettering
from gui.style.theme import Theme

HEADER = -1  # the row of people's names, or the column of films' names
# Pixels, before the theme's scale.
HEADER_HEIGHT, MEAN_WIDTH, BAR = 24, 48, 8
LEAST_WIDTH, MOST_WIDTH, LEAST_HEIGHT, MOST_HEIGHT = 48, 110, 23, 48


@dataclass(frozen=True)
class Sheet:
    data: Ratings
    width: float
    height: float
    theme: Theme
    first: Cell  # at the top left, as far as the table allows

    @cached_property
    def items(self) -> range:
        """Those that show."""
        count = len(self.data.items)
        room = self._fitting(self.height - self.top, LEAST_HEIGHT, count)
        start = max(0, min(self.first.item, count - room))
        return range(start, start + room)

    @cached_property
    def people(self) -> list[int]:
        """Those that show. “You” always do, at the right."""
        you, others = self.data.you, self._others
        room = self._fitting(self.width - self.left, LEAST_WIDTH, len(self.data.people))
        room -= you is not None
        start = max(0, min(self.first.person, len(others) - room))
        return others[start : start + room] + ([] if you is None else [you])

    @property
    def corner(self) -> Cell:
        """`first`, as it came out."""
        person = self.people[0]
        return Cell(self.items.start, 0 if person == self.data.you else self._others.index(person))

    @property
    def top(self) -> float:
        return HEADER_HEIGHT * self.theme.scale

    @cached_property
    def left(self) -> float:
        font, scale = self.theme.font(), self.theme.scale
        names = max(lettering(name, font).width for name in self.data.items[:40])
        return min(max(names, 50 * scale) + 4 * scale, 0.3 * self.width) + MEAN_WIDTH * scale

    @cached_property
    def pitch(self) -> tuple[float, float]:
        """A cell's width and height."""
        bar, scale = BAR * self.theme.scale, self.theme.scale
        across = (self.width - self.left - bar) / len(self.people)
        down = (self.height - self.top - bar) / len(self.items)
        return max(1, min(across, MOST_WIDTH * scale)), max(1, min(down, MOST_HEIGHT * scale))

    def rect(self, cell: Cell) -> QRectF:
        """Of a cell or a name that shows."""
        (width, height), scale = self.pitch, self.theme.scale
        if cell.person == HEADER:
            x, width = 0.0, self.left - MEAN_WIDTH * scale + 4 * scale
        else:
            x = self.left + width * self.people.index(cell.person)
        if cell.item == HEADER:
            y, height = 0.0, self.top
        else:
            y = self.top + height * (cell.item - self.items.start)
        gap = min(3 * scale, self.pitch[1] / 12)
        rect = QRectF(x, y, width, height)
        return rect if HEADER in cell else rect - QMarginsF(gap, gap, gap, gap)

    @cached_property
    def cells(self) -> list[tuple[Cell, int | None, QRectF]]:
        """Each that shows, with the place of its rating and its rectangle."""
        cells = [Cell(item, person) for item in self.items for person in self.people]
        return list(zip(cells, self.data.find_all(cells), map(self.rect, cells), strict=True))

    def mean_rect(self, item: int) -> QRectF:
        rect = self.rect(Cell(item, HEADER))
        return QRectF(rect.right(), rect.top(), self.left - rect.right(), rect.height())

    def cell_at(self, x: float, y: float) -> Cell | None:
        column, row = int((x - self.left) // self.pitch[0]), int((y - self.top) // self.pitch[1])
        if column >= len(self.people) or row >= len(self.items) or max(row, column) < 0:
            return None
        item = HEADER if row < 0 else self.items[row]
        return Cell(item, HEADER if column < 0 else self.people[column])

    def shows(self, cell: Cell) -> bool:
        return cell.item in self.items and cell.person in self.people

    def corner_showing(self, cell: Cell) -> Cell:
        """After the least scrolling that brings a cell into view."""
        item, person = self.corner
        item = min(max(item, cell.item - len(self.items) + 1), cell.item)
        if cell.person not in self.people:
            place = self._others.index(cell.person)
            room = max(1, len(self.people) - (self.data.you is not None))
            person = min(max(person, place - room + 1), place)
        return Cell(item, person)

    def beside(self, cell: Cell, right: int, down: int) -> Cell:
        order = self._others + ([] if self.data.you is None else [self.data.you])
        place = min(max(0, order.index(cell.person) + right), len(order) - 1)
        return self.data.cell_or_default((cell.item + down, order[place]))

    def bars(self) -> list[QRectF]:
        """Thumbs that say which part shows, where that is not the whole."""
        thickness, bars = BAR / 2 * self.theme.scale, []
        if len(self.items) < (count := len(self.data.items)):
            y, length = _thumb(self.corner.item, len(self.items), count, self.height - self.top)
            bars.append(QRectF(self.width - thickness, self.top + y, thickness, length))
        if len(self.people) < (count := len(self.data.people)):
            x, length = _thumb(self.corner.person, len(self.people), count, self.width - self.left)
            bars.append(QRectF(self.left + x, self.height - thickness, length, thickness))
        return bars

    @cached_property
    def _others(self) -> list[int]:
        people = list(range(len(self.data.people)))
        if self.data.you is not None:
            del people[self.data.you]
        return people

    def _fitting(self, room: float, least: float, count: int) -> int:
        return max(1, min(count, int((room / self.theme.scale - BAR) // least)))


def _thumb(first: int, shown: int, count: int, room: float) -> tuple[float, float]:
    length = max(room * shown / count, min(24, room))
    return (room - length) * first / (count - shown), length
