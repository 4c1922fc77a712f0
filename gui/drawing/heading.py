"""The band above a plot. Equations and figures stand there, so that they never cover the data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from gui.drawing.canvas import Canvas, Viewport
from gui.drawing.labels import Caption, NumberLine
from gui.style.lettering import Lettering, fitting, lettering
from gui.style.theme import Theme

FIRST_ROW, OTHER_ROW, GAP, KEY = 30, 22, 18, 26  # pixels
SMALLER = {"large": "title", "title": "body", "body": "small", "small": "small"}
UNFOLD, FOLD = "show all", "fold"
ROOMY, TIGHT, STACKED = range(3)  # one row, one row of smaller text, or as many as it takes


@dataclass(frozen=True)
class Piece:
    """A caption, or one line of it, as it is set."""

    caption: Caption
    text: Lettering
    indent: float  # for the caption's key
    link: Lettering | None = None
    is_first: bool = True  # of the caption's lines

    @property
    def width(self) -> float:
        return self.indent + self.text.width + (GAP / 2 + self.link.width if self.link else 0)


class Heading:
    """It gives no room back while the captions keep their names, so the plot below holds still."""

    def __init__(self) -> None:
        self.rows: list[list[Piece]] = []
        self.height = 0
        self._number_line: NumberLine | None = None
        self._setting: object = None
        self._fit, self._row_count = ROOMY, 0

    @property
    def has_link(self) -> bool:
        return any(piece.link for row in self.rows for piece in row)

    def arrange(
        self, shapes: Sequence[object], room: float, theme: Theme, unfolded: bool, least_rows: int
    ) -> None:
        captions = [shape for shape in shapes if isinstance(shape, Caption)]
        self._number_line = next((s for s in shapes if isinstance(s, NumberLine)), None)
        setting = [caption.name for caption in captions], theme, unfolded, room // 40
        if captions and setting != self._setting:
            self._setting, self._fit, self._row_count = setting, ROOMY, 0
        self.rows = _rows(captions, room, theme, self._fit, unfolded)
        while self._fit < STACKED and not _is_one_whole_row(self.rows):
            self._fit += 1
            self.rows = _rows(captions, room, theme, self._fit, unfolded)
        self._row_count = max(self._row_count, len(self.rows), least_rows)
        height = FIRST_ROW + OTHER_ROW * (self._row_count - 1) if self._row_count else 0
        self.height = round(
            theme.scale * (height + (NumberLine.HEIGHT if self._number_line else 0))
        )

    def paint(self, painter: QPainter, view: Viewport, theme: Theme, is_export: bool) -> None:
        """The painter's origin is the band's top left corner."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number, row in enumerate(self.rows):
            middle = theme.scale * (FIRST_ROW / 2 + OTHER_ROW * number + (2 if number else 0))
            left, spare = 0.0, view.width - sum(piece.width for piece in row)
            for piece in row:
                _paint_piece(painter, theme, piece, left, middle, shows_link=not is_export)
                left += piece.width + spare / max(1, len(row) - 1)
        if self._number_line:
            top = self.height - NumberLine.HEIGHT * theme.scale
            self._number_line.paint_above(Canvas(painter, view, theme, is_export), top)


def _is_one_whole_row(rows: list[list[Piece]]) -> bool:
    return len(rows) <= 1 and all(p.text.text == p.caption.text for row in rows for p in row)


def _rows(
    captions: Sequence[Caption], room: float, theme: Theme, fit: int, unfolded: bool
) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for caption in captions:
        for piece in _pieces(caption, room, theme, fit, unfolded):
            taken = sum(each.width + GAP for each in rows[-1]) if rows else room
            if piece.is_first and taken + piece.width < room:
                rows[-1].append(piece)
            else:
                rows.append([piece])
    return rows


@lru_cache(maxsize=64)
def _pieces(caption: Caption, room: float, theme: Theme, fit: int, unfolded: bool) -> list[Piece]:
    """A long sum is folded, or breaks between terms. A sentence breaks between words."""
    font = theme.font(caption.size if fit == ROOMY else SMALLER[caption.size], caption.bold)
    indent = KEY * theme.scale if caption.key else 0
    room -= indent
    if (whole := lettering(caption.text, font)).width <= room:
        return [Piece(caption, whole, indent)]
    terms, link = re.split(r"(?= [+−] (?![^(]*\)))", caption.text), None
    if len(terms) < 4:
        lines = _wrapped(re.split("(?= )", caption.text), font, room)
    else:
        link = lettering(FOLD if unfolded else UNFOLD, theme.font("small"))
        room -= link.width + GAP / 2
        lines = _wrapped(terms, font, room) if unfolded else [_folded(terms, font, room)]
    return [
        Piece(caption, fitting(line, font, room), indent, link if n == len(lines) else None, n == 1)
        for n, line in enumerate(lines, 1)
    ]


def _wrapped(parts: list[str], font: QFont, room: float) -> list[str]:
    metrics, lines = QFontMetricsF(font), [parts[0]]
    for part in parts[1:]:
        if metrics.horizontalAdvance(lines[-1] + part) <= room:
            lines[-1] += part
        else:
            lines.append(part.lstrip())
    return lines


def _folded(terms: list[str], font: QFont, room: float) -> str:
    """The first terms and the last, as in a book."""
    end = f" + …{terms[-1]}"
    return _wrapped(terms[:-2], font, room - QFontMetricsF(font).horizontalAdvance(end))[0] + end


def _paint_piece(
    painter: QPainter, theme: Theme, piece: Piece, left: float, middle: float, shows_link: bool
) -> None:
    caption, text = piece.caption, piece.text
    if piece.is_first:
        caption.paint_key(painter, theme, left, middle)
    painter.setPen(theme.colour(caption.colour))
    text.paint(painter, left + piece.indent, middle - text.height / 2)
    if piece.link and shows_link:
        painter.setPen(theme.colour("accent"))
        link = piece.link
        link.paint(painter, left + piece.width - link.width, middle - link.height / 2)
