"""Gradient Descent Explorer: see how a machine learns.

usage: gd-explorer [FILE]      open the window, on a table or a .descent file
       gd-explorer fit FILE    run with no display; `fit --help` lists the options
       gd-explorer --version
"""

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


def _prepare_streams() -> None:
    """Started without a console, as on Windows, a program has none."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _run(arguments: list[str]) -> int:
    from engine import VERSION
    from engine.errors import InputError

    match arguments:
        case ["fit", *options]:
            from engine.fit import fit

            print(fit(options))
        case ["-h" | "--help"]:
            print(__doc__)
        case ["--version"]:
            print("gd-explorer", VERSION)
        case [] | [_] if not "".join(arguments).startswith("-"):
            from gui.display_check import check_display

            check_display()
            gc.disable()  # imports are quicker without it; the window collects on a timer
            from gui.app import run

            return run(Path(arguments[0]) if arguments else None)
        case _:
            raise InputError(f"“{' '.join(arguments)}” is not one file to open; try --help.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
