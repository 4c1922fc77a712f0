"""What a spreadsheet hides or merges, which the library that reads its cells does not tell."""

import html
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO

from ...errors import InputError, check_limit
from ...progress import Progress
from ..sheet import MAX_COLUMNS, MAX_SHEET_CELLS, check_size
from .foreign import refuse_foreign_archive

_XLSX_CELL = re.compile(rb'c (?:[^<>]*? )??r="([A-Z]{1,9})(\d{1,18})"[^<>/]*>')
_XLSX_TAG = re.compile(rb'<(?:\w+:)?(row|col) ([^<>]*hidden="(?:1|true)"[^<>]*)')
_XLSX_LINK = re.compile(rb"<(?:\w+:)?sheet ([^<>]*)")
_ODS_TAG = re.compile(rb"<table:(table|table-(?:row|column|cell)|covered-table-cell)([ />][^<>]*)")
_SHEET, _ROW, _COLUMNS, _START = 0x85, 0x208, 0x7D, 0x809  # kinds of record
_SMALLEST_STREAM, _SMALL_SECTOR, _ENTRY = 4096, 64, 128  # bytes
_NAMES = tuple(f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book"))


@dataclass
class Looks:
    """Lines count from 1, and columns from 0."""

    hidden_lines: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[tuple[int, int, int]] = field(default_factory=list)  # column, first line, last


def scan_archive(data: bytes, progress: Progress) -> list[Looks]:
    """Each sheet's looks. It refuses what would exhaust memory, where the library would abort."""
    ods, xlsx = _OdsScan(), defaultdict[str, _XlsxScan](_XlsxScan)
    links, targets = list[str](), dict[str, str]()  # from each sheet to the member that holds it
    for name, xml, share in _unpack(data):
        scan = ods if name == "content.xml" else xlsx[name.rpartition("/")[2]]
        scan.feed(xml)
        check_limit(scan.width * scan.height, MAX_SHEET_CELLS, "cells in the span of one sheet")
        check_size(ods.repeated, "The spreadsheet unpacks to")
        if name == "xl/workbook.xml":
            links += [_attributes(tag).get("id", "") for tag in _XLSX_LINK.findall(xml)]
        elif name == "xl/_rels/workbook.xml.rels":
            for link in map(_attributes, xml.split(b"<")):
                targets[link.get("Id", "")] = link.get("Target", "").rpartition("/")[2]
        progress(share)
    return ods.sheets or [xlsx[targets.get(link, "")].looks for link in links]


def _unpack(data: bytes) -> Iterator[tuple[str, bytes, float]]:
    """Each XML member's name, a piece of it that holds whole tags, and the share done."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        refuse_foreign_archive(archive.namelist())
        members = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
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


class _XlsxScan:
    def __init__(self) -> None:
        self.looks, self.width, self.height = Looks(), 0, 0

    def feed(self, xml: bytes) -> None:
        if cells := _XLSX_CELL.findall(xml):
            columns, rows = zip(*cells, strict=True)
            self.width = max(self.width, *map(_column_number, set(columns)))
            self.height = max(self.height, *map(int, rows))
        for tag, text in _XLSX_TAG.findall(xml) if b"hidden" in xml else ():
            given = _attributes(text)
            if tag == b"row":
                line = _count(given, "r", 0)
                self.looks.hidden_lines.append(range(line, line + 1))
            else:
                last = min(_count(given, "max", 0), MAX_COLUMNS)
                self.looks.hidden_columns.append(range(_count(given, "min", 1) - 1, last))


class _OdsScan:
    """One tag can stand for many rows or columns, so places are counted along the way."""

    def __init__(self) -> None:
        self.sheets: list[Looks] = []
        self.width = self.height = self._line = self._next_line = self._column = 0
        self._copies = 1  # of the cell that is being read
        self.repeated = 0  # the bytes that the copies would take, if they were written out

    def feed(self, xml: bytes) -> None:
        end = 0
        for found in _ODS_TAG.finditer(xml):
            self.repeated += (self._copies - 1) * (found.start() - end)
            (tag, text), end, self._copies = found.groups(), found.start(), 1
            given = _attributes(text) if re.search(rb"number-|visibility", text) else {}
            is_hidden = given.get("visibility", "visible") != "visible"
            if tag == b"table":
                self.sheets.append(Looks())
                self._next_line, self._column = 1, 0
            elif self.sheets and tag == b"table-row":
                self._line, self._column = self._next_line, 0
                self._next_line += _count(given, "number-rows-repeated", 1)
                if is_hidden:
                    self.sheets[-1].hidden_lines.append(range(self._line, self._next_line))
            elif self.sheets:
                start = self._column
                self._column += _count(given, "number-columns-repeated", 1)
                if b"value-type" in text:
                    self.width = max(self.width, self._column)
                    self.height = max(self.height, self._next_line - 1)
                    self._copies = max(1, (self._column - start) * (self._next_line - self._line))
                if is_hidden:
                    self.sheets[-1].hidden_columns.append(range(start, self._column))
                if (span := _count(given, "number-rows-spanned", 1)) > 1:
                    self.sheets[-1].merges.append((start, self._line, self._line + span - 1))
        self.repeated += (self._copies - 1) * (len(xml) - end)


def _attributes(tag: bytes) -> dict[str, str]:
    """By their names without a prefix. Of a name given twice the first counts, as in calamine."""
    pairs = re.findall(r'(?<![\w-])([\w-]+)="([^"]*)"', tag.decode(errors="replace"))
    return {name: html.unescape(value) for name, value in reversed(pairs)}


def _count(attributes: dict[str, str], name: str, default: int) -> int:
    text = attributes.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else default


def xls_looks(data: bytes) -> list[Looks]:
    """The records of an xls file lie in a chain of sectors, as on a small disk."""
    by_start: dict[int, Looks] = {}
    looks, stream, start = Looks(), _workbook(data), 0
    while start + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, start)
        content = stream[start + 4 : start + 4 + size]
        if kind == _SHEET:
            by_start[int.from_bytes(content[:4], "little")] = Looks()
        elif kind == _START:
            looks = by_start.get(start, looks)  # a chart starts inside its sheet
        elif kind == _ROW and len(content) > 12 and content[12] & 0x20:
            line = 1 + int.from_bytes(content[:2], "little")
            looks.hidden_lines.append(range(line, line + 1))
        elif kind == _COLUMNS and len(content) > 8 and content[8] & 1:
            first, last = struct.unpack_from("<HH", content)
            looks.hidden_columns.append(range(first, last + 1))
        start += 4 + size
    return list(by_start.values())


def _workbook(data: bytes) -> bytes:
    sectors = _cut(data, 4096 if data[30] == 12 else 512)[1:]
    directory, _, _, small_links, _, more = struct.unpack_from("<6I", data, 48)
    index = _numbers(data[76:512])  # of the sectors that say which sector follows which
    while more < len(sectors) and len(index) < len(sectors):
        *places, more = _numbers(sectors[more]) or [len(sectors)]
        index += places
    links = _numbers(b"".join(sectors[place] for place in index if place < len(sectors)))
    entries = _cut(_chain(sectors, links, directory), _ENTRY)
    for entry in entries:
        if entry.startswith(_NAMES):
            start, size = struct.unpack_from("<II", entry, 116)
            if size < _SMALLEST_STREAM:  # it lies in smaller sectors, inside the first entry
                [first] = struct.unpack_from("<I", entries[0], 116)
                small = _cut(_chain(sectors, links, first), _SMALL_SECTOR)
                return _chain(small, _numbers(_chain(sectors, links, small_links)), start)[:size]
            return _chain(sectors, links, start)[:size]
    return b""


def _chain(sectors: Sequence[bytes], links: Sequence[int], place: int) -> bytes:
    found: dict[int, bytes] = {}
    while place < min(len(sectors), len(links)) and place not in found:
        found[place], place = sectors[place], links[place]
    return b"".join(found.values())


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data), size)]


def _numbers(data: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{len(data) // 4}I", data))
