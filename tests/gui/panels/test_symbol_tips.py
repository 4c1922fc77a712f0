"""A newcomer is told what things are called, and what each symbol means."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QTextBrowser, QToolTip

from engine.text.glossary import explain
from gui.state import Part
from gui.tasks import VIEWS
from tests.gui.legibility import inks_of


def tip(widget, place=None):
    place = widget.rect().center() if place is None else place
    QApplication.sendEvent(
        widget, QHelpEvent(QEvent.Type.ToolTip, place, widget.mapToGlobal(place))
    )
    return QToolTip.text()


def test_the_first_screen_names_the_ideas_and_offers_lesson_1(user):
    words = " ".join(user.texts()).lower()
    assert all(name in words for name in ("learning rate", "cost", "gradient descent"))
    user.click("first_lesson")
    assert user.controller.work.name == "Learning from data" and user.controller.work.scene == 0
    assert not user.find("first_lesson").isVisible()


def test_labels_axes_sums_and_columns_explain_their_symbols(user):
    assert "α: the learning rate" in tip(user.find("alpha_name"))
    assert "w: a weight" in tip(user.cost, user.cost.axes[0].rect.center())
    sheet = user.find("arithmetic")
    name = sheet.placed()[0][1][1].rect.center().toPoint()
    assert all(line in tip(sheet, name) for line in ("J: the cost", "m: the number", "Σ: the sum"))
    user.keys("Ctrl+T")
    user.settle()
    titles = user.find("examples_table").horizontalHeader()
    assert "ŷ" in tip(titles.viewport(), QPoint(titles.sectionViewportPosition(2) + 5, 5))


def test_the_glossary_gives_the_task_s_own_meanings(user):
    user.choose("Task", "Anomaly")
    user.do("glossary")
    text = user.window.findChild(QTextBrowser).toPlainText()
    assert "the threshold" in text and "division by 0" not in text and "learning rate" in text


@pytest.mark.parametrize("task", VIEWS)
def test_each_symbol_of_a_step_is_in_the_glossary(user, task):
    user.do(f"task_{task}")
    if task in ("linear", "landscape"):
        user.window.editing.configure("Set method", method="adam")
    user.controller.view.select(0 if user.controller.frame.has(Part.POINTS) else None)
    user.resize(1920, 1080)
    text = " ".join(ink.text for ink in inks_of(user.find("arithmetic")))
    symbols = set(re.findall(r"[α-ωΑ-Ω∂∇‖←]|(?<![A-Za-z\d’'])[A-Zb-z](?![A-Za-z])", text))
    assert symbols and not [symbol for symbol in symbols if not explain(symbol, task)]
