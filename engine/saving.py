"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to write; it takes the place of `path` only once it is complete."""
    target = path.resolve()  # write through a link rather than over it
    scratch = target.with_name(f".{os.getpid()}-{os.urandom(4).hex()}{target.suffix}")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"“{path.name}” was not saved: it is read-only.")
        scratch.touch()
        try:
            yield scratch
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"“{path.name}” was not saved: {error.strerror or error}.") from error
