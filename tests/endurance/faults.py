"""Faults in slots and in painting, which Qt would only print."""

import sys
import traceback
from contextlib import contextmanager


@contextmanager
def raising_faults():
    faults, usual = [], sys.excepthook

    def note(_, error, __):
        if not faults:
            traceback.print_exception(error)  # at once, as Qt may not outlive a fault in painting
        faults.append(error)

    sys.excepthook = note
    try:
        yield
    finally:
        sys.excepthook = usual
        if faults:
            raise faults[0]
