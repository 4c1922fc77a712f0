"""Plots and their shapes. pyqtgraph lends its symbols, and hands numpy's arrays to Qt."""

from gui.system.quick_imports import import_pyqtgraph

import_pyqtgraph()
