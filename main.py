"""Gradient Descent Explorer: see how a machine learns.

usage: gd-explorer [FILE]      open the window, on a table or a .descent file
       gd-explorer fit FILE    run with no display; `fit --help` lists the options
"""

import io
import os
import sys
from pathlib import Path


def main() -> int:
    # Installed, this folder is the package gd_explorer; its parts import each other by short name.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # The matrices are tiny: BLAS threads would only spin beside the window's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    from engine.errors import InputError

    try:
        return _run(sys.argv[1:])
    except InputError as error:
        print("gd-explorer:", *str(error).splitlines(), file=sys.stderr)
        return 2


def _run(arguments: list[str]) -> int:
    from engine.errors import InputError

    match arguments:
        case ["fit", *options]:
            from engine.fit import fit

            print(fit(options))
        case ["-h" | "--help"]:
            print(__doc__)
        case [] | [_] if not "".join(arguments).startswith("-"):
            from gui.display_check import check_display

            check_display()
            from gui.app import run

            return run(Path(arguments[0]) if arguments else None)
        case _:
            raise InputError(f"“{' '.join(arguments)}” is not one file to open; try --help.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
