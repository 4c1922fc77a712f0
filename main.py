"""Gradient Descent Explorer: see how a machine learns.

usage: gd-explorer [FILE]      open the window, on a table or a .descent file
       gd-explorer fit FILE    run with no display; `fit --help` lists the options
       gd-explorer --version
"""

import errno
import gc
import io
import os
import sys
from pathlib import Path


def main() -> int:
    # Installed, this folder is the package gd_explorer; its parts import each other by short name.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # The matrices are tiny: BLAS threads would only spin beside the window's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    from engine.errors import InputError

    try:
        return _run(sys.argv[1:])
    except InputError as error:
        print("gd-explorer:", *str(error).splitlines(), file=sys.stderr)
        return 2
    finally:
        _write("")  # `fit --help` leaves its text in the buffer


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started without a console, as on Windows
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its code page, which lacks most letters.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _write(text: str) -> None:
    """A reader such as `head` may leave before the end, which is no fault."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Python flushes once more on the way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports the second
            sys.exit(f"gd-explorer: The output cannot be written: {error.strerror}.")


def _run(arguments: list[str]) -> int:
    from engine import VERSION
    from engine.errors import InputError

    match arguments:
        case ["fit", *options]:
            gc.disable()  # imports are quicker without it, and leave nothing to collect
            from engine.cli.fit import fit
            from engine.progress import uses_two_cores
            from engine.text.numbers import MINUS

            gc.freeze()
            gc.enable()
            bytes(30_000_000)  # having freed this, glibc reuses memory rather than hands it back
            uses_two_cores.set(True)
            # A hyphen survives any code page that the reader assumes, and parses as a number.
            _write(fit(options).replace(MINUS, "-") + "\n")
        case ["-h" | "--help"]:
            _write(f"{__doc__}\n")
        case ["--version"]:
            _write(f"gd-explorer {VERSION}\n")
        case [] | [_] if not "".join(arguments).startswith("-"):
            from gui.system.display_check import check_display
            from gui.system.quick_imports import import_qt

            check_display()
            gc.disable()  # imports are quicker without it; the window collects on a timer
            import_qt()
            from gui.app import run

            return run(Path(arguments[0]) if arguments else None)
        case _:
            raise InputError(f"“{' '.join(arguments)}” is not one file to open; try --help.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
