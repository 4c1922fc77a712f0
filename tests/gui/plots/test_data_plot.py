"""What the data plot shows, and what stands above it."""

import math
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from tests import oracle
from tests.gui.driver import answering, press


def heading(plot):
    plot.grab()
    QApplication.processEvents()
    return [piece.text.text for row in plot.heading.rows for piece in row]


def paste_classes(user, rows):
    user.example("pass")
    QApplication.clipboard().setText("x,kind\n" + "\n".join(f"{x},{kind}" for x, kind in rows))
    with answering(otherwise=press("Use", "OK", "Open", "Import", "Discard")):
        user.keys("Ctrl+V")
    user.settle()
    assert len(user.points) == len(rows)


@pytest.mark.parametrize("key", ["study", "curve", "pass", "fruit", "blobs", "tilted", "engines"])
def test_figures_stand_above_the_plot_and_fit_there(user, key):
    user.example(key)
    user.controller.view.show(best_fit=True, regression=True)
    user.go_to(3)
    plot = user.data
    assert heading(plot) and plot.heading.height <= plot.origin[1]
    assert all(sum(piece.width for piece in row) <= plot.view.width for row in plot.heading.rows)


def test_an_export_has_the_equation_above_its_plot(user):
    copy = user.data.copy()
    image = QImage(copy.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        copy.export(painter, 0, 0)
    band = (image.pixelColor(x, y).name() for x in range(300) for y in range(int(copy.origin[1])))
    assert user.controller.frame.theme.hex("model") in band
    copy.deleteLater()


def test_a_long_polynomial_unfolds_on_a_click(user):
    user.example("curve")
    user.window.editing.set_degree(10)
    user.controller.view.show(best_fit=False)
    user.go_to(math.inf)
    [folded], low = heading(user.data), user.data.origin[1]
    assert "…" in folded and folded.startswith("f(x) = ")
    user.click(user.within(user.data, 0.5, 1) - QPoint(0, 15))
    assert " ".join(heading(user.data)) == user.data.picture.describe()
    assert user.data.origin[1] > low
    user.do("whole_equations")
    assert heading(user.data) == [folded] and user.data.origin[1] == low


def test_the_axes_hold_still_through_a_run(user):
    heading(user.data)
    view = user.data.view
    for step in (1, 7, 300, 0):
        user.go_to(step)
        assert heading(user.data) and user.data.view == view


@pytest.mark.parametrize("is_pinned", [False, True])
def test_the_first_hops_of_a_diverging_run_are_numbered_and_in_view(user, is_pinned):
    calm = user.data.view.box
    user.enter("alpha", 0.55)
    path, boxes = oracle.descend(user.points, 0.55, 6), set()
    if is_pinned:
        user.do("pin")
        user.enter("alpha", 0.1)
    for step in (1, 4, 9):
        user.go_to(step)
        tags, box = user.data.shapes("hop number"), user.data.view.box
        assert [tag.text for tag in tags] == list("123456")[:step]
        for tag, (w, b) in zip(tags, path[1:], strict=False):
            assert_allclose(tag.line[:, 1], w * tag.line[:, 0] + b)
            assert box.bottom < tag.line[:, 1].min() and tag.line[:, 1].max() < box.top
        boxes.add(tuple(np.round([box.left, box.right, box.bottom, box.top], 9)))
    assert len(boxes) == 1
    user.keys("Home")
    assert user.data.view.box == calm and not user.data.shapes("hop")


def test_a_dot_is_heavier_the_more_points_it_stands_for(user):
    user.example("galton")
    counts = Counter(map(tuple, user.points))
    radii = {tuple(p): d.marker.radius for d in user.data.shapes("points") for p in d.points}
    assert radii.keys() == counts.keys()
    ordered = [radii[point] for point in sorted(counts, key=counts.get)]
    assert ordered == sorted(ordered) and ordered[-1] > 3 * ordered[0]


def test_squares_show_their_areas(user):
    user.example("worked")
    user.keys("S")
    assert [label.text for label in user.data.shapes("area")] == ["1", "4", "9"]


def test_the_one_dimension_of_pca_has_an_axis_of_its_own(user):
    user.example("tilted")
    user.go_to(math.inf)
    [line], centred = user.data.shapes("projected"), user.points - np.mean(user.points, axis=0)
    places = centred @ np.linalg.svd(centred)[2][0]
    assert_allclose(np.sort(abs(line.values)), np.sort(abs(places)), atol=1e-4)


def test_a_probability_axis_runs_from_0_to_1_however_it_is_zoomed(user):
    user.example("pass")
    for notches in (0, -5, 9):
        user.wheel(user.within(user.data, 0.3, 0.8), notches)
        marks = user.data.axes[1].marks
        assert (marks[0][1], marks[-1][1]) == ("0", "1")


def test_dense_classes_lie_clear_of_the_sigmoid(user):
    paste_classes(user, [(n / 100, "ab"[n > 1200]) for n in range(2400)])
    rows = user.experiment.data.rows()
    spread = user.data.picture.spread(rows)
    assert user.data.view.box.contains(spread).all()
    low, high = (spread[rows[:, 1] == kind, 1] for kind in (0, 1))
    assert low.max() < 0 and high.min() > 1 and np.ptp(low) > 15 * user.data.view.pixel[1]


def test_the_key_lists_the_classes_that_exist_and_a_new_one_has_a_name_of_its_own(user):
    def key():
        buttons = (user.find(f"class_{n}") for n in range(5))
        return [button.text() for button in buttons if button.isVisible()]

    paste_classes(user, [(1, "a"), (2, "b"), (3, "a"), (4, "b")])
    assert key() == ["a", "b"]
    user.click("new_class")
    assert key() == ["a", "b", "C"]


def test_a_scaled_threshold_carries_its_prime(user):
    user.example("engines")
    assert "Threshold ε =" in user.texts()
    user.window.editing.set_scaling("standardise")
    user.settle()
    assert "Threshold ε′ =" in user.texts() and user.data.shapes("ε")[0].text.startswith("ε′ = ")


@pytest.mark.parametrize("x", [0.2, 1.5, 2.8])
def test_the_line_follows_a_drag_without_handles(user, x):
    before = user.points
    user.drag(user.at(user.data, (x, 0)), user.at(user.data, (x, 0.6)), user.at(user.data, (x, 1)))
    w, b = user.controller.frame.theta
    assert w * x + b == pytest.approx(1, abs=0.05) and user.points == before
    assert np.sign(w) == np.sign(x - 1.5)  # the middle lifts it, and an end tilts it
    user.do("undo")
    assert user.experiment.start is None


def test_a_click_on_the_line_adds_a_point_even_if_it_slips(user):
    count, spot = len(user.points), user.at(user.data, (1.5, 0))
    user.drag(spot, spot + QPoint(4, -6))
    assert len(user.points) == count + 1 and user.experiment.start is None
