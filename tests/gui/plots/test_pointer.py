"""Clicks and drags on the three plots, and what is drawn after them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engine.dataset import Dataset
from tests import oracle
from tests.engine.samples import number
from tests.gui.driver import RIGHT, answering, press


def assert_textbook_picture(user, start=(0, 0)):
    user.settle()
    path = oracle.descend(user.points, user.experiment.alpha, user.step, start)
    assert_allclose(user.drawn(user.cost, "path"), path, atol=1e-9)
    x, y = user.drawn(user.data, "line").T
    assert_allclose(y, path[-1][0] * x + path[-1][1], atol=1e-9)
    assert_allclose(user.drawn(user.cost, "minimum")[0], oracle.best_line(user.points))
    assert user.drawn(user.data, "points").tolist() == user.points


def test_the_axes_come_to_rest_at_every_size(user):
    user.example("fruit")
    user.click(user.within(user.data, 0.1, 0.8))
    data = user.experiment.data
    one_feature = Dataset.of(data.rows()[:, 1:], data.variables[1:])
    user.window.editing.restart("One feature", data=one_feature)
    user.controller.view.show(axes=(0, -1))
    user.settle()
    for height in range(740, 860, 4):
        user.window.resize(1280, height)
        views = []
        for _ in range(8):
            QApplication.processEvents()
            views.append(user.cost.view)
        assert len(set(views[4:])) == 1


def test_the_first_screen_is_ready_and_gives_nothing_away(user):
    assert user.status.startswith("Ready")
    assert (user.find("w").text(), user.find("b").text()) == ("0", "0")
    assert not user.data.shapes("best fit") and not user.cost.shapes("forecast")
    assert not user.window.isWindowModified() and not user.find("undo").isEnabled()
    assert_textbook_picture(user)


def test_steps_draw_the_textbook_loop_in_real_pixels(user):
    user.click("step")
    user.keys("Right", "PgDown", "Right", "Right", "Left", "PgUp")
    assert user.step == 3
    assert_textbook_picture(user)
    path = oracle.descend(user.points, user.experiment.alpha, 3)
    (w, b), rows = path[-1], user.points
    [residuals] = user.data.shapes("residuals")
    assert_allclose(residuals.ends, [[(x, y), (x, w * x + b)] for x, y in rows])
    costs = [(k, oracle.cost(rows, *theta)) for k, theta in enumerate(path)]
    assert_allclose(user.drawn(user.curve, "curve"), costs)
    screen, ink = user.window.grab().toImage(), user.controller.view.theme.colour("model")
    x = rows[-1][0] + 0.1
    assert screen.pixelColor(user.at(user.data, (x, w * x + b))) == ink
    assert screen.pixelColor(user.at(user.data, (x, w * x + b + 0.3))) != ink
    assert screen.pixelColor(user.at(user.cost, path[-1])) == ink


@pytest.mark.parametrize("notches", [0, 40, -30])
def test_contours_have_the_cost_on_their_label_at_any_zoom(user, notches):
    user.wheel(user.at(user.cost, oracle.best_line(user.points)), notches)
    contours = [shape for shape in user.cost.backdrop() if shape.name.startswith("contour ")]
    labels = user.cost.shapes("level")
    assert len(contours) == len(labels) >= 3
    for contour, label in zip(contours, labels, strict=True):
        points = np.concatenate([*contour.outlines, label.points])
        for point in points[user.cost.view.box.contains(points)][::12]:
            assert oracle.cost(user.points, *point) == pytest.approx(number(label.text), 1e-9)


def test_clicks_on_an_empty_canvas_run_to_the_best_line(user):
    user.click("clear")
    assert user.status.startswith("No points")
    box = user.data.view.box
    for k in range(10):
        place = user.within(user.data, 0.1 + 0.08 * k, 0.2 + 0.05 * k + 0.06 * (k % 3))
        user.drag(place, place + QPoint(k % 8, -(k % 5)))  # most of them slip
        assert (user.at(user.data, user.points[k]) - place).manhattanLength() <= 2
    assert user.data.view.box == box
    user.play_out()
    assert user.status.startswith("Converged")
    (w, b), (x, y) = oracle.best_line(user.points), user.drawn(user.data, "line").T
    assert_allclose(y, w * x + b, atol=1e-2)


def test_each_gesture_is_one_undo_entry_and_the_view_stays(user):
    box, states = user.data.view.box, [user.experiment]
    spot, corner = user.within(user.data, 0.2, 0.7), user.within(user.data, 1.2, 0.05)
    slider = user.find("alpha_slider")
    knob = slider.mapTo(user.window, slider.rect().center())
    for gesture in (
        lambda: user.click(spot),
        lambda: user.drag(spot, spot + QPoint(30, 30), corner),
        lambda: user.click(user.at(user.data, user.points[0]), RIGHT),
        lambda: (user.hover(user.at(user.data, user.points[1])), user.keys("Del")),
        lambda: user.drag(*(user.within(user.cost, 0.3, up) for up in (0.4, 0.6, 0.8))),
        lambda: user.drag(knob, knob - QPoint(20, 0), knob - QPoint(40, 0)),
    ):
        gesture()
        assert user.experiment != states[-1] and user.data.view.box == box
        states.append(user.experiment)
    for state in states[-2::-1]:
        user.keys("Ctrl+Z")
        assert user.experiment == state
    assert not user.find("undo").isEnabled()
    for state in states[1:]:
        user.click("redo")
        assert user.experiment == state


def test_zoom_and_pan_add_no_point_and_fit_returns(user):
    box, rows, spot = user.data.view.box, user.points, user.within(user.data, 0.2, 0.7)
    user.wheel(spot, 2)
    assert_allclose(user.data.view.box.half, box.half / 1.2**2)
    left = user.data.view.box.left
    user.drag(spot, spot + QPoint(60, 0))
    assert user.data.view.box.left == pytest.approx(left - 60 * user.data.view.pixel[0])
    user.click(user.within(user.data, 0.5, -0.04))  # on the axis
    user.keys("Z")
    assert (user.data.view.box, user.points) == (box, rows)


def test_the_picture_follows_a_drag_live(user):
    user.keys("Right", "Right")
    user.hold(user.at(user.data, user.points[2]))
    for up in (0.7, 0.1):
        user.hover(place := user.within(user.data, 0.3, up))
        assert (user.at(user.data, user.points[2]) - place).manhattanLength() <= 2
        assert_textbook_picture(user)
    user.release(place)
    assert user.step == 2


def test_the_contours_set_the_start_and_read_the_cost(user):
    user.keys("Right")
    user.hover(place := user.within(user.cost, 0.7, 0.7))
    [reading] = user.cost.shapes("reading")
    w, b, cost = (number(part.split("= ")[1]) for part in reading.text.split(","))
    assert cost == pytest.approx(oracle.cost(user.points, w, b), 1e-3)
    x, y = user.drawn(user.data, "preview").T
    assert_allclose(y, w * x + b)
    user.click(place)
    assert user.step == 0
    user.keys("Right")
    assert_textbook_picture(user, (w, b))


@pytest.mark.parametrize("key", ["Ctrl+Z", "Del", "Ctrl+2"])
def test_a_key_in_mid_drag_ends_the_gesture(user, key):
    user.click(user.within(user.data, 0.2, 0.7))
    user.hold(user.at(user.data, user.points[-1]))
    user.hover(user.within(user.data, 0.5, 0.1))
    user.keys(key)
    rows = user.points
    assert not user.cost.frame.in_gesture
    user.hover(place := user.within(user.data, 0.2, 0.2))
    user.release(place)
    assert user.points == rows


def test_a_drag_whose_release_went_to_a_dialog_is_over(user):
    user.hold(user.at(user.data, user.points[0]))
    user.hover(place := user.within(user.data, 0.5, 0.1))
    rows = user.points
    with answering(lambda dialog: (user.release(place), press("Cancel")(dialog))):
        user.keys("Ctrl+S")
    assert not user.controller.frame.in_gesture
    user.hover(place + QPoint(40, -40))
    assert user.points == rows
