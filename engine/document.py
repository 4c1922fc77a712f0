"""The saved `.descent` file: versioned JSON that holds values only, so opening it runs no code."""

from pathlib import Path

import msgspec

from .errors import InputError, abridged, require
from .saved.atomic_write import replacing
from .saved.contents import Document
from .saved.reading import Reader
from .saved.writing import pieces_of

__all__ = ["SUFFIX", "Document", "load", "save"]

SUFFIX = ".descent"
MAX_BYTES = 6 * 2**30  # above the largest data set that can be saved


def save(document: Document, path: Path) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(pieces_of(document))
        require(file.tell() <= MAX_BYTES, f"“{path.name}” would be over {MAX_BYTES >> 30} GB.")


def load(path: Path) -> Document:
    try:
        require(path.stat().st_size <= MAX_BYTES, f"it is larger than {MAX_BYTES >> 30} GB.")
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # an editor may have added a BOM
        return Reader(text).document()
    except OSError as error:
        raise InputError(f"“{path.name}” cannot be opened: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"“{path.name}” cannot be opened: {error}") from error
    except (msgspec.DecodeError, ValueError, LookupError, RecursionError) as error:
        raise InputError(f"“{path.name}” is damaged: {abridged(str(error))}.") from error
