"""From a file or pasted text to its tables."""

import csv
import io
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..progress import Progress, paced, part
from .assembly import table_of
from .formats.delimited import TextSheet, read_arff
from .formats.encodings import decode
from .formats.foreign import refuse_foreign
from .formats.nested import read_nested
from .hints import Hints
from .sheet import MAX_BYTES, Sheet, check_size
from .table import Table
from .values.cells import quoted

PIECE = 1 << 20  # characters
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_HINTS = Hints()


@dataclass(frozen=True, eq=False)
class Source:
    """The sheets of a file or of pasted text, and how to read them again with an answer."""

    tables: list[Table]
    reread: Callable[[Hints], list[Table]] | None = None
    is_file: bool = False  # so what is picked from it need not be saved
    hints: Hints = _NO_HINTS  # the answers so far


def read_file(
    path: Path, progress: Progress | None = None, hints: Hints = _NO_HINTS
) -> list[Table]:
    """One table for each sheet that holds numbers. `progress` may raise to cancel."""
    data = _read_bytes(path)
    if not data.startswith(_WORKBOOK_SIGNATURES):
        refuse_foreign(data)
        text, code_page = decode(data, hints)
        del data
        tables = read_text(text, progress, hints, name=path.stem)
        return [replace(t, reading=replace(t.reading, code_page=code_page)) for t in tables]
    from .formats.workbook import read_workbook

    sheets = read_workbook(data, part(progress, 0, 0.7))
    return _tables(sheets, part(progress, 0.7, 0.3), hints)


def text_in(path: Path, hints: Hints = _NO_HINTS) -> str:
    """For a file that is text, but no table of columns."""
    data = _read_bytes(path)
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise InputError(f"{quoted(path.name)} is not text: save it as CSV first.")
    refuse_foreign(data)
    return decode(data, hints)[0]


def read_text(
    text: str, progress: Progress | None = None, hints: Hints = _NO_HINTS, name: str = "Pasted"
) -> list[Table]:
    check_size(len(text), "The text takes")
    if not text or text.isspace():
        raise InputError("There is nothing to read: it is empty.")
    if "\r" in text:
        text = _with_plain_line_ends(text)
    if "\ufeff" in text or "\0" in text:
        text = text.replace("\ufeff", "").replace("\0", "")
    text = text.removesuffix("\x1a")
    try:
        sheet = read_arff(name, text) or read_nested(name, text) or TextSheet(name, text)
        return _tables([sheet], part(progress, 0, 1), hints)
    except csv.Error as error:
        raise InputError(f"The text is not a table: {error}.") from error


def _with_plain_line_ends(text: str) -> str:
    """Piece by piece, as one call on a long text would hold up every other thread."""
    decode_piece = io.IncrementalNewlineDecoder(None, translate=True).decode
    pieces = [decode_piece(text[at : at + PIECE]) for at in paced(range(0, len(text), PIECE))]
    return "".join([*pieces, decode_piece("", final=True)])


def _read_bytes(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{name} is a folder, not a file.")
        check_size(status.st_size, f"{name} takes")
        with path.open("rb") as stream:
            # A pipe or a device has no size, and may have no end.
            data = stream.read(status.st_size or MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {str(error.strerror).lower()}.") from error
    check_size(len(data), f"{name} takes over")
    return data


def _tables(sheets: Sequence[Sheet], progress: Progress, hints: Hints) -> list[Table]:
    size = 1 / max(1, len(sheets))
    found = (table_of(s, part(progress, i * size, size), hints) for i, s in enumerate(sheets))
    tables = [table for table in found if table is not None]
    if not tables and hints.header:
        raise InputError(f"No column of numbers was found below line {hints.header:,}.")
    if not tables:
        raise InputError("No column of numbers was found.")
    progress(1)
    if len(tables) == 1:
        return tables
    # A cover sheet with a stray number should not come before the data.
    return sorted(tables, key=lambda table: len(table.candidates) < 2 or len(table) < 2)
