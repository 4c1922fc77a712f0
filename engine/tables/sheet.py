"""Rows of cells, in chunks: what text files and spreadsheets have in common."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Indices
from ..errors import InputError, check_limit
from .values.cells import Reason, citing, is_missing, is_value, is_word

HEAD_ROWS = 1000
SPACES = " "  # the separator of text whose columns are aligned
T = TypeVar("T")
MAX_BYTES = 1_000_000_000
MAX_COLUMNS = 16_384
MAX_SHEET_CELLS = 50_000_000  # a sheet is unpacked as a full rectangle, at 32 bytes a cell


class Row(NamedTuple):
    line: int
    cells: list[str]

    def at(self, columns: Sequence[int]) -> list[str]:
        return [self.cells[j] for j in columns if j < len(self.cells)]

    @property
    def is_comment(self) -> bool:
        """A row name may start with a comment's mark too, as #1 and #python do."""
        first = self.cells[0].strip() if self.cells else ""
        if not first.startswith(("#", "//", "%")) or first[1:2].isdigit() or is_missing(first):
            return False
        return not (re.fullmatch(r"#\w[^\s:=]*", first) and any(map(is_value, self.cells[1:])))

    def is_named_comment(self, width: int) -> bool:
        """A comment that has the shape of an example, such as "% of pupils,12,15"."""
        has_shape = len(self.cells) == width and any(map(is_value, self.cells[1:]))
        return has_shape and self.is_comment and is_word(self.cells[0].lstrip("#%/ "))

    @property
    def is_blank(self) -> bool:
        """Empty, a ruled line, or Markdown's fence."""
        text = "".join(self.cells).strip()
        if text.startswith("```"):
            return True
        return not text or (text[0] in "-=_+:" and bool(re.fullmatch(r"[-=_+: ]{5,}", text)))

    @property
    def reach(self) -> int:
        """The number of cells up to the last one that holds something."""
        return max((j + 1 for j, cell in enumerate(self.cells) if cell.strip()), default=0)


@dataclass(frozen=True)
class Grid:
    """Consecutive rows of one width. `faults` says why some of them cannot be trusted."""

    lines: Indices
    cells: NDArray[np.object_]
    faults: dict[int, Reason] = field(default_factory=dict)
    has_words: bool = True  # False saves looking for labels

    @classmethod
    def of(cls, rows: Iterable[Row], width: int, gaps_shift: bool = False) -> "Grid":
        """With `gaps_shift`, a missing cell moves the later ones into the wrong columns."""
        kept = [row for row in rows if not row.is_blank]
        kept = [row for row in kept if not row.is_comment or row.is_named_comment(width)]
        faults = {}
        for index, row in enumerate(kept):
            count = len(row.cells)
            if row.is_comment:
                faults[index] = citing("The row starts like a comment", row.cells)
            elif count != width:
                if row.reach > width or (gaps_shift and count < width):
                    faults[index] = citing(f"The row does not have {width} cells", row.cells)
                kept[index] = Row(row.line, (row.cells + [""] * width)[:width])
        cells = np.array([row.cells for row in kept], dtype=object).reshape(len(kept), width)
        return cls(np.array([row.line for row in kept], dtype=np.int64), cells, faults)


# Cell text takes far more memory than the file does, so it is made anew when it is needed.
Chunk = Callable[[], Grid]


@dataclass
class Sheet:
    name: str
    rows: Sequence[Row]  # text that is split chunk by chunk has only its first ones here
    _: KW_ONLY
    separator: str = ""  # empty in a spreadsheet
    header: int | None = None  # its line, in a format that says so
    hidden_lines: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    units: Mapping[int, str] = field(default_factory=dict)  # by column, where the cells show none

    @property
    def head(self) -> Sequence[Row]:
        return self.rows[:HEAD_ROWS]

    def chunks(self, first_line: int, width: int) -> Sequence[Chunk]:
        body = [row for row in self.rows if row.line >= first_line]
        check_padding(len(body) * width, sum(len(row.cells) for row in body))
        size = max(100, 20_000 // width)
        return [partial(Grid.of, body[at : at + size], width) for at in range(0, len(body), size)]

    def numbers_in(
        self, chunk: Chunk, whole: Sequence[int], labels: Sequence[str]
    ) -> tuple[Indices, Array] | None:
        """Its lines and its columns, if it is plain numbers that can be read with no cells made.

        With `labels`, the last column must hold those, and is given as places among them.
        """
        return None


def sample_of(items: Sequence[T], most: int) -> Sequence[T]:
    """About `most` of them, evenly spaced."""
    return items[:: max(1, len(items) // most)]


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda width: (counts[width], width), default=0)


def check_padding(cells: int, written: int) -> None:
    """Short rows are padded, so below a very wide header a small file could fill the memory."""
    if cells > 2 * written:
        check_limit(cells, MAX_SHEET_CELLS, "cells, most of them empty")


def check_size(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} {size / 1e9:,.2f} GB; the limit is {MAX_BYTES / 1e9:g} GB.")
