"""Text split into cells, at a separator or at the spaces that align its columns."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Indices
from ...dataset import MAX_ROWS
from ...errors import InputError, check_limit, require
from ..sheet import (
    HEAD_ROWS,
    MAX_COLUMNS,
    SPACES,
    Chunk,
    Grid,
    Row,
    Sheet,
    check_padding,
    sample_of,
    usual_width,
)
from ..values.cells import is_value
from ..values.plain import plain_columns, with_labels_numbered

CHUNK_CHARACTERS = 1 << 16  # a few milliseconds of work
_SEPARATORS = "\t;|,"  # the least likely to be there by chance comes first
_UNUSUAL_LINE = re.compile(r'\n(?![\w\n])[ \t"]*+(?:[#%/]|[-=_+:,;|" \t]*+\n)')
_FILLED_LINE = re.compile(r"(?<=[^\n])\n")
_DOUBLE_COLONS = re.compile(r"[^\s:,;]+(?:::[^\n\t:]+){2}")  # as MovieLens parts its cells
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ARFF_CELL = re.compile(rf"{_QUOTED}|%.*|[^,\s{{}}]+")
_ARFF_START = re.compile(r"(?i)(?:\s|%.*+)*+@relation\b")
_SPARSE = "The app does not read sparse ARFF. In Weka, save the data as CSV."


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int = 0  # tells aligned text whether single spaces part cells

    def split(self, record: str) -> list[str]:
        if self.separator == SPACES:
            words = re.findall(r'"[^"]*"(?!\S)|[^ \t]+', record)
            phrases = words if len(words) == self.width else _phrases(record)
            return [cell.strip('"') for cell in (phrases if len(phrases) == self.width else words)]
        if '"' not in record:
            return record.split(self.separator)
        return next(csv.reader([record], delimiter=self.separator, skipinitialspace=True))

    def rows(self, text: str, line: int) -> Iterator[Row]:
        for record in self._records(text):
            yield Row(line, self.split(record))
            line += 1 + record.count("\n")

    def grid(self, text: str, line: int, width: int) -> Grid:
        regular = self._regular_grid(text, line, width)
        return regular or Grid.of(self.rows(text, line), width, gaps_shift=self.separator == SPACES)

    def _regular_grid(self, text: str, line: int, width: int) -> Grid | None:
        """The fast way, for a chunk in which every line is an ordinary row or empty."""
        if text.isspace() or _UNUSUAL_LINE.search("\n" + text):
            return None
        if self.separator != SPACES and self.separator + ' "' in text:
            return None
        lines = text.split("\n")[:-1]
        delimiter = None if self.separator == SPACES else self.separator
        try:
            cells = np.loadtxt(
                lines, dtype=object, delimiter=delimiter, comments=None, quotechar='"', ndmin=2
            )
        except ValueError:
            return None
        filled = np.arange(len(cells))
        if len(cells) != len(lines):
            filled = np.flatnonzero(list(map(bool, lines)))
        if cells.shape != (len(filled), width):
            return None
        return Grid(line + filled, cells, has_words=text.lower() != text.upper())

    def _records(self, text: str) -> list[str]:
        """Lines, but a properly quoted cell may span several. A stray quote swallows none."""
        if '"' not in text or self.separator == SPACES:
            return text.split("\n")[:-1]
        edge = re.escape(self.separator) + r"\n"
        cell = rf'(?: *"(?:[^"]|"")*+"(?=[{edge}])|[^{edge}]*+)'
        return re.findall(rf"({cell}(?:{re.escape(self.separator)}{cell})*+)\n", text)


@dataclass(frozen=True)
class _Lines:
    """A chunk of the text."""

    dialect: Dialect
    text: str
    span: slice
    first_line: int
    width: int

    def __call__(self) -> Grid:
        return self.dialect.grid(self.text[self.span], self.first_line, self.width)


class TextSheet(Sheet):
    def __init__(self, name: str, text: str) -> None:
        if _DOUBLE_COLONS.match(text):
            text = text.replace("::", "\t")
        self._text = text if text.endswith("\n") else text + "\n"
        start = len(self._text) - len(self._text.lstrip("\n"))
        lines = self._text[start : self._chunk_end(start, 1 << 18)].split("\n")[:HEAD_ROWS]
        self._dialect = _dialect(lines)
        head = list(self._dialect.rows("\n".join(lines) + "\n", start + 1))
        super().__init__(name, head, separator=self._dialect.separator)

    def chunks(self, first_line: int, width: int) -> Sequence[Chunk]:
        start = 0
        for _ in range(first_line - 1):
            start = self._text.index("\n", start) + 1
        chunks, line = [], first_line
        while start < len(self._text):
            end = self._chunk_end(start, max(CHUNK_CHARACTERS, 1000 * width))
            chunks.append(_Lines(self._dialect, self._text, slice(start, end), line, width))
            line += _line_ends(self._text[start:end])
            start = end
        if line - first_line > MAX_ROWS + HEAD_ROWS:  # a near miss is counted as it is read
            check_limit(line - first_line, MAX_ROWS, "rows")
        if (line - first_line) * width > 2 * len(self._text):  # empty lines take no room
            check_padding(len(_FILLED_LINE.findall(self._text)) * width, len(self._text))
        return chunks

    def numbers_in(
        self, chunk: Chunk, whole: Sequence[int], labels: Sequence[str]
    ) -> tuple[Indices, Array] | None:
        assert isinstance(chunk, _Lines)
        lines = self._text[chunk.span]
        text = with_labels_numbered(lines, self.separator, labels) if labels else lines
        columns = plain_columns(text, self.separator, chunk.width, whole) if text else None
        if columns is None:
            return None
        return chunk.first_line + np.arange(columns.shape[1]), columns

    def _chunk_end(self, start: int, size: int) -> int:
        """The end of a line, outside quotes if that is near."""
        text = self._text
        first = end = text.find("\n", start + size) + 1 or len(text)
        if end - start > size + 1_000_000:
            raise InputError("A line is over a million characters long, so this is not a table.")
        if text.find('"', start, end) < 0:  # far quicker than counting
            return end
        quotes = text.count('"', start, end)
        for _ in range(100):
            if quotes % 2 == 0:
                return end
            previous, end = end, text.find("\n", end) + 1 or len(text)
            quotes += text.count('"', previous, end)
        return first


def _line_ends(text: str) -> int:
    """Five times as quick as `str.count`."""
    letters = np.frombuffer(text.encode(errors="replace"), np.uint8)
    return int(np.count_nonzero(letters == ord("\n")))


def _phrases(line: str) -> list[str]:
    return re.split(r"[ \t]{2,}|\t", line.strip())


def _dialect(lines: list[str]) -> Dialect:
    """The way of splitting that gives the most regular rows of values."""
    if declared := re.match(r'"?sep=(\S|\t)', lines[0], re.IGNORECASE):
        return Dialect(declared[1].replace('"', ","))
    lines = [line for line in lines if re.search(r"\d", line)]
    lines = [line for line in lines if not Row(0, [line]).is_comment] or lines
    sample = sample_of(lines, 30)
    dialects = [Dialect(mark) for mark in _SEPARATORS if any(mark in line for line in sample)]
    widths = (usual_width(map(split, sample)) for split in (_phrases, Dialect(SPACES).split))
    dialects += [Dialect(SPACES, width) for width in dict.fromkeys(widths)]
    scores = [_score(dialect, sample) for dialect in dialects]
    if not any(scores):
        return Dialect("\t")
    return next(d for d, score in zip(dialects, scores, strict=True) if score > 0.7 * max(scores))


def _score(dialect: Dialect, lines: Sequence[str]) -> int:
    rows = [dialect.split(line) for line in lines]
    check_limit(usual_width(rows), MAX_COLUMNS, "columns")
    if dialect.separator == SPACES:
        rows = [cells for cells in rows if len(cells) == dialect.width]
    score = 0
    for cells in (cells[:50] for cells in rows if len(cells) > 1):
        others = [cell.split() for cell in cells if not is_value(cell)]
        values = len(cells) - len(others)
        undivided = any(len(words) > 1 and all(map(is_value, words)) for words in others)
        score += 3 if values > 1 and not undivided else min(values, 2)
    return score


def read_arff(name: str, text: str) -> Sheet | None:
    """Weka's format: a line for each attribute, then the rows. None for any other text."""
    if not _ARFF_START.match(text):
        return None
    names, rows = list[str](), list[Row]()
    for number, line in enumerate(text.split("\n"), 1):
        if not (cells := _arff_cells(line)):
            continue
        if rows:
            require(not line.lstrip().startswith("{"), _SPARSE)
            rows.append(Row(number, cells[: len(names)]))
        elif cells[0].lower() == "@attribute" and len(cells) > 2:
            names.append(cells[1])
        elif cells[0].lower() == "@data":
            rows.append(Row(number, names))
    require(names and rows, "The ARFF file needs @attribute lines, and then a @data line.")
    return Sheet(name, rows, separator=",", header=rows[0].line)


def _arff_cells(line: str) -> list[str]:
    cells = (cell for cell in _ARFF_CELL.findall(line) if not cell.startswith("%"))
    return [re.sub(r"\\(.)", r"\1", cell[1:-1]) if cell[0] in "'\"" else cell for cell in cells]
