"""How the cards share the room, and what gives way where there is not enough."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtTest import QTest

import resources
from gui.panels.step_card import StepCard
from gui.state.parts import CARDS


def area(user, widget):
    return QRect(widget.mapTo(user.window, QPoint()), widget.size())


def divider_below(user, card):
    return area(user, card).bottomLeft() + QPoint(100, 5)


def test_the_raw_link_gives_way_to_the_scaling_button(user):
    user.example("houses")
    link, button = user.find("scaling_raw"), user.find("scaling")
    assert link.isVisible()
    user.window.resize(900, 600)
    user.keys("Ctrl+E")
    user.wait(lambda: not link.isVisible() and button.width() >= button.sizeHint().width())
    user.keys("Ctrl+E")
    user.wait(link.isVisible)


def test_two_panels_take_turns_and_only_the_open_one_is_lit(user):
    panels = {"table": user.board.table, "method_panel": user.board.method}
    for clicked in ("table", "method_panel", "table", "method_panel"):
        user.click(clicked)
        for name, panel in panels.items():
            assert panel.isVisible() == user.find(name).isChecked() == (name == clicked)


def test_a_divider_stays_where_it_is_dragged_until_a_double_click(user):
    data, usual = user.board.data, user.board.data.size()
    for grip in (area(user, data).topRight() + QPoint(5, 100), divider_below(user, data)):
        user.drag(grip, grip - QPoint(20, 20), grip - QPoint(80, 80))
    user.example("houses")
    user.keys("Right")
    assert data.size() == usual - QSize(80, 80)
    grip = area(user, data).topRight() + QPoint(5, 100)
    QTest.mouseDClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=grip)
    assert data.width() == usual.width()


@pytest.mark.parametrize("by_key", [True, False])
def test_the_lower_row_folds_away_and_comes_back(user, by_key):
    board, usual = user.board, user.board.data.size()
    if by_key:
        user.keys("Ctrl+L")
    else:
        grip = divider_below(user, board.data)
        user.drag(grip, grip + QPoint(0, 20), QPoint(grip.x(), user.window.height() - 5))
    user.settle()
    assert not board.steps.isVisible() and list(board.plots) == ["data", "cost"]
    assert board.data.height() > 0.85 * board.height() and board.data.width() == usual.width()
    user.click("folded")
    user.wait(lambda: board.steps.isVisible() and board.data.size() == usual)


def test_a_narrow_window_stacks_the_cards_and_scrolls(user):
    user.resize(640, 720)
    areas = [area(user, user.board.cards[name]) for name in CARDS]
    assert user.window.width() == 640 and all(each.width() > 580 for each in areas)
    assert all(above.bottom() < below.top() for above, below in pairwise(areas))
    bar = user.board.verticalScrollBar()
    bar.setValue(bar.maximum())
    assert area(user, user.board).contains(area(user, user.board.curve))
    user.resize(1280, 800)
    assert user.board.data.height() == user.board.cost.height() and not bar.maximum()


@pytest.mark.parametrize("size", [(640, 720), (1366, 1000)])
def test_the_step_gets_the_height_that_it_asks_for(user, monkeypatch, size):
    monkeypatch.setattr(StepCard, "sizeHint", lambda _: QSize(100, 340))
    user.resize(*size)
    assert user.board.steps.height() == pytest.approx(340, abs=1)


def test_a_long_step_leaves_the_plots_more_height_than_it_takes(user, monkeypatch):
    monkeypatch.setattr(StepCard, "sizeHint", lambda _: QSize(100, 900))
    user.resize(1366, 900)
    assert user.board.data.height() > 1.3 * user.board.steps.height()


def test_no_button_moves_with_the_example_s_name(user):
    places = set()
    for key, example in resources.examples().items():
        if example.model == "linear":
            user.example(key)
            places.add(area(user, user.find("undo")).x())
    user.do("clear")
    assert places == {area(user, user.find("undo")).x()}


def test_opening_the_table_lets_the_user_type_in_it(user):
    user.keys("Ctrl+T")
    user.write("7")
    user.keys("Return")
    assert user.points[0][0] == 7


def test_a_ring_follows_the_focus_to_every_control(user):
    user.keys("Ctrl+E")
    ring, visited = user.find("focus_ring"), []
    while len(set(visited)) == len(visited):
        user.keys("Tab")
        user.settle()
        visited.append(focused := user.window.focusWidget())
        assert ring.isVisible() and ring.geometry().contains(area(user, focused)), focused
        edge = QPoint(ring.geometry().center().x(), ring.y() + 1)
        assert (
            user.window.grab().toImage().pixelColor(edge) == user.window.palette().accent().color()
        )
    assert {user.data, user.find("run"), user.find("alpha_slider")} <= set(visited)


@pytest.mark.parametrize("task", ["Regression", "Classification", "Multilabel"])
def test_an_empty_canvas_keeps_its_size_while_it_is_filled(user, task):
    user.resize(1280, 720)
    user.choose("Task", task)
    user.settle()
    usual = user.board.steps.height()
    user.click("clear")
    user.settle()
    empty = user.data.size()
    assert user.board.steps.height() < 0.36 * user.board.height()
    for across, up in ((0.2, 0.3), (0.7, 0.6), (0.4, 0.8), (0.8, 0.2)):
        user.click(user.within(user.data, across, up))
        if task != "Regression":
            user.keys("K")
        user.settle()
        assert user.data.size() == empty
    user.keys("Right")
    user.wait(lambda: user.board.steps.height() > 0.9 * usual)


@pytest.mark.parametrize("task", ["logistic", "multilabel"])
def test_the_data_plot_keeps_a_third_of_a_low_window(user, task):
    user.resize(1280, 720)
    user.do(f"task_{task}")
    user.settle()
    assert user.data.height() >= 720 / 3
