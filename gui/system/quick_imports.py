"""Imports of Qt and pyqtgraph without the work in them that only slows the launch."""

import builtins
import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def import_qt() -> None:
    """PySide would read the source of every later module, for a feature that we do not use."""
    usual = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = usual


def import_pyqtgraph() -> None:
    """It would copy all of Qt's classes, and so have PySide build them: 16 MB, and 60 ms.

    Its copies of Qt's modules are made here instead, and fetch a class when it is asked for.
    """
    if "pyqtgraph" in sys.modules:
        return
    listings = {}
    for name in ("QtCore", "QtGui", "QtWidgets"):
        real, copy = import_module(f"PySide6.{name}"), ModuleType(f"pyqtgraph.Qt.{name}")
        vars(copy)["__getattr__"] = partial(getattr, real)
        sys.modules[copy.__name__] = copy
        listings[real] = real.__dir__
        vars(real)["__dir__"] = list  # nothing to copy
    import_module("pyqtgraph")
    for real, listing in listings.items():
        vars(real)["__dir__"] = listing
