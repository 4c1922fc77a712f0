"""Spreadsheets (xlsx, xls, ods) as sheets of cells."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from ..errors import InputError, check_limit
from ..progress import Progress
from .grid import Row, RowSheet
from .limits import MAX_SHEET_CELLS, check_size
from .numerals import Stored

_XLSX_CELL = re.compile(rb'c (?:[^<>]*? )??r="([A-Z]+)(\d+)"[^<>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ />][^<>]*)")


def read_workbook(data: bytes, progress: Progress) -> list[RowSheet]:
    """The visible sheets, in order."""
    with _as_input_error():
        if data.startswith(b"PK"):
            _check_archive(data, lambda share: progress(share / 2))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = []
        for number, name in enumerate(names):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = []
            for line, cells in enumerate(sheet.iter_rows() if sheet.end else (), 1):
                if cells.count("") < len(cells):
                    rows.append(Row(line, list(map(_text, cells))))
                if sheet.end and line % 1000 == 1:
                    progress((1 + (number + line / (sheet.end[0] + 1)) / len(names)) / 2)
            sheets.append(RowSheet(name, rows))
        return sheets


def _text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return Stored.of(cell)
    return str(cell).replace("\0", "")


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError("The spreadsheet has a password; save a copy without one.") from error
    except BaseException as error:
        # A panic in the reader's Rust code has no class that can be imported.
        damage = (CalamineError, zipfile.BadZipFile, zlib.error)
        if isinstance(error, damage) or type(error).__name__ == "PanicException":
            raise InputError("The file is damaged, or is not a spreadsheet.") from error
        raise


def _check_archive(data: bytes, progress: Progress) -> None:
    """Refuse what would exhaust memory: the reader aborts the process when that happens."""
    width = height = 0
    current, ods = "", _OdsSpan()
    for name, xml, share in _unpack(data):
        if name != current:
            current, width, height = name, 0, 0
        if name == "content.xml":
            width, height = ods.feed(xml)
        elif cells := _XLSX_CELL.findall(xml):
            columns, rows = zip(*cells, strict=True)
            width = max(width, *map(_column_number, set(columns)))
            height = max(height, *map(int, rows))
        check_limit(width * height, MAX_SHEET_CELLS, "cells in the span of one sheet")
        progress(share)


def _unpack(data: bytes) -> Iterator[tuple[str, bytes, float]]:
    """Each XML member's name, a piece of it that holds whole tags, and the share done."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        members = [member for member in archive.infolist() if member.filename.endswith(".xml")]
        total, done = sum(member.file_size for member in archive.infolist()), 0
        check_size(total, "The spreadsheet unpacks to")
        for member in members:
            with archive.open(member) as stream:
                rest = b""
                while piece := stream.read(1 << 18):
                    done += len(piece)
                    tags, end, rest = (rest[-10_000:] + piece).rpartition(b">")
                    yield member.filename, tags + end, done / total
    except InputError:
        raise
    except (OSError, EOFError, ValueError, RuntimeError) as error:
        raise zipfile.BadZipFile from error


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


class _OdsSpan:
    """How far the filled cells reach, in a format where one tag can stand for millions."""

    def __init__(self) -> None:
        self._row = self._column = self._width = self._height = 0

    def feed(self, xml: bytes) -> tuple[int, int]:
        for tag, attributes in _ODS_TAG.findall(xml):
            repeat = re.search(rb'-repeated="(\d{1,18})', attributes)
            count = int(repeat[1]) if repeat else 1
            if tag == b"table":
                self._row = 0
            elif tag == b"table-row":
                self._row, self._column = self._row + count, 0
            else:
                self._column += count
                if b"value-type" in attributes:
                    self._width = max(self._width, self._column)
                    self._height = max(self._height, self._row)
        return self._width, self._height
