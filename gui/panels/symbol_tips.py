"""Explains the symbols under the pointer, wherever a control has no tooltip of its own."""

import html

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QLabel, QToolTip, QWidget

from engine.text.glossary import explain
from gui.drawing.plot import Plot
from gui.panels.worked_step_view import WorkedStepView
from gui.widgets import Chooser, Text


def show_tip(window: QWidget, event: QHelpEvent, task: str) -> None:
    widget = window.childAt(event.pos())
    if widget is None:
        return
    words = _words_at(widget, widget.mapFrom(window, event.pos()))
    lines = explain(words, task).splitlines()
    is_shortened = isinstance(widget, Text) and widget.lettering.text != words
    if is_shortened or (words and isinstance(widget, WorkedStepView)):
        lines.insert(0, words)
    tip = "".join(f"<div style='white-space: pre'>{html.escape(line)}</div>" for line in lines)
    QToolTip.showText(event.globalPos(), tip, widget)


def _words_at(widget: QWidget, place: QPoint) -> str:
    if isinstance(widget, Plot):
        return _plot_words(widget, place)
    owner = widget.parentWidget()  # of a viewport
    if isinstance(owner, QHeaderView):
        section = owner.logicalIndexAt(place)
        return str(owner.model().headerData(section, owner.orientation())) if section >= 0 else ""
    if isinstance(widget, WorkedStepView):
        return widget.words_at(place)
    if isinstance(widget, QLabel) and widget.textFormat() == Qt.TextFormat.RichText:
        return QTextDocumentFragment.fromHtml(widget.text()).toPlainText()
    return widget.text() if isinstance(widget, QLabel | QAbstractButton | Chooser | Text) else ""


def _plot_words(plot: Plot, place: QPoint) -> str:
    """An axis's title. Within the axes, a tooltip would cover what the pointer reads off."""
    for axis, scale in zip(plot.axes, plot.scales(), strict=True):
        if axis.rect.contains(place):
            return scale.title
    return ""
