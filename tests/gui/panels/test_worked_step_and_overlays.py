"""The arithmetic, the slider's zones, the overlays and runs side by side."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint

from engine.dataset import Dataset
from engine.training.optimisers import METHODS
from engine.worked_step.markup import plain
from tests import oracle
from tests.engine.samples import calculate, is_rounded, number


@pytest.mark.parametrize("size", [1e-149, 1, 1e149])
def test_the_downhill_arrow_keeps_its_length_on_any_scale(user, size):
    data = Dataset.of([(size, 1.7e9), (2 * size, 1e9)])
    user.window.editing.restart("Other data", data=data, auto_scaling=False, intercept=True)
    user.keys("A")
    [arrow] = user.cost.shapes("downhill")
    tail, tip = user.cost.view.to_pixels(np.array([arrow.tail, arrow.tip]))
    assert np.hypot(*(tip - tail)) == pytest.approx(120 * user.controller.view.theme.scale)


@pytest.mark.parametrize("method", METHODS)
def test_a_calculator_gives_every_result_of_the_step_panel(user, method):
    user.keys("Ctrl+E")
    user.choose("method", METHODS[method].label)
    user.keys("Right", "Right")
    user.settle()
    *_, now, then = oracle.descend(user.points, user.experiment.alpha, 3, method=method)
    for names in (("w", "b"), ("θ₁", "θ₀")):
        lines = [line for line in user.find("arithmetic").lines if line.result]
        for line in lines:
            assert is_rounded(line.result, calculate(line.numbers))
        shown = {plain(line.name): line.result for line in lines}
        assert is_rounded(shown["J"], oracle.cost(user.points, *now))
        for name, slope, new in zip(names, oracle.gradient(user.points, *now), then, strict=True):
            assert is_rounded(shown[f"∂J/∂{name}"], slope) and is_rounded(shown[f"tmp_{name}"], new)
        if "w" in names:
            user.do("theta")
    user.wait(lambda: not any(re.search(r"\b[wb]\b|\bf\(", text) for text in user.texts()))


def test_each_example_s_terms_add_up(user):
    user.keys("Right")
    user.click("each_example")
    w, b = oracle.descend(user.points, user.experiment.alpha, 1)[-1]
    sums, *rows = user.cells("terms")
    errors = [(x, y, w * x + b - y) for x, y in user.points]
    terms = np.array([(x, y, y + e, e, e * e, e * x) for x, y, e in errors])
    assert_allclose([[*map(number, row)] for row in rows], terms, 1e-4)
    assert_allclose([*map(number, sums[-3:])], terms.sum(axis=0)[-3:], 1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_slider_s_zones_tell_what_real_runs_do(user, seed, tmp_path):
    rng = np.random.default_rng(seed)
    x = rng.normal(1, 1.5, 8)
    np.savetxt(path := tmp_path / "t.csv", np.c_[x, 2 * x + rng.normal(1, 1, 8)], delimiter=",")
    user.open(path)
    slider, left = user.find("alpha_slider"), 15
    assert [zone.name for zone in slider.zones] == ["slow", "smooth", "zig-zag", "diverges"]
    best, gaps = oracle.best_line(user.points), {}
    for zone in slider.zones:
        right = slider.x_of(zone.end)
        user.click(slider.mapTo(user.window, QPoint(int(left + right) // 2, slider.height() // 2)))
        left = right
        path = np.array(oracle.descend(user.points, user.experiment.alpha, 60))
        steps, distances = np.diff(path[:6], axis=0), np.hypot(*(path - best).T)
        turns_back = ((steps[1:] * steps[:-1]).sum(axis=1) < 0).any()
        assert turns_back == (zone.name in ("zig-zag", "diverges"))
        gaps[zone.name] = distances[-1] / distances[0]
    assert gaps["smooth"] < gaps["slow"] < 1 < gaps["diverges"] and gaps["zig-zag"] < 1
    user.keys("Ctrl+E")
    user.choose("method", "Adam")
    user.settle()
    assert [zone.name for zone in slider.zones] == [""]


def test_the_forecast_follows_while_the_start_is_moved(user):
    user.hold(place := user.within(user.cost, 0.7, 0.7))
    forecast = user.drawn(user.cost, "forecast")
    path = oracle.descend(user.points, user.experiment.alpha, 9, forecast[0])
    assert_allclose(forecast[:10], path)
    user.release(place)
    assert not user.cost.shapes("forecast")


def test_overlays_are_off_until_asked_for_and_then_true(user):
    user.keys("Right", "Right")
    rows, alpha = user.points, user.experiment.alpha
    w, b = oracle.descend(rows, alpha, 2)[-1]
    overlays = {"best_fit": "best fit", "squares": "squares", "earlier_lines": "earlier line"}
    overlays |= {"arrow": "downhill", "forecast": "forecast", "sequential": "ghost"}
    for command, name in overlays.items():
        assert not user.data.shapes(name) + user.cost.shapes(name)
        user.do(command)
        assert user.data.shapes(name) + user.cost.shapes(name)
    x, y = user.drawn(user.data, "best fit").T
    assert_allclose(y, np.polyval(oracle.best_line(rows), x))
    sides = abs(np.diff(user.data.view.to_pixels(user.data.shapes("squares")[0].corners), axis=1))
    assert_allclose(sides[..., 0], sides[..., 1])
    [arrow] = user.cost.shapes("downhill")
    shares = (arrow.tip - arrow.tail) / oracle.gradient(rows, w, b)
    assert shares[0] == pytest.approx(shares[1]) and shares[0] < 0
    user.wait(lambda: len(user.drawn(user.cost, "ghost")) == 3)
    assert_allclose(user.drawn(user.cost, "ghost"), oracle.descend_in_turn(rows, alpha, 2))
    user.keys("Q")
    assert user.cost.view.pixel[0] == pytest.approx(user.cost.view.pixel[1])


def test_dragging_the_line_moves_its_dot_over_the_contours(user):
    user.keys("Right", "H")
    fixed, handle = user.drawn(user.data, "handle")
    user.drag(user.at(user.data, handle), user.at(user.data, handle + (0, 1)))
    w, b = user.drawn(user.cost, "now")[0]
    assert user.step == 0
    assert_allclose(w * np.array([fixed[0], handle[0]]) + b, [fixed[1], handle[1] + 1], atol=0.03)


def test_holding_b_shows_the_parabola_and_its_tangent(user):
    user.click("hold_b")
    user.keys("Right")
    plot, rows = user.find("slice_plot"), user.points
    assert plot.isVisible()
    for w, cost in user.drawn(plot, "parabola")[::20]:
        assert cost == pytest.approx(oracle.cost(rows, w))
    [w] = oracle.descend(rows, user.experiment.alpha, 1, (0,))[-1]
    run, rise = np.diff(user.drawn(plot, "tangent"), axis=0)[0]
    assert rise / run == pytest.approx(oracle.gradient(rows, w)[0])
    x, y = user.drawn(user.data, "line").T
    assert_allclose(y, w * x)


def test_standardising_turns_the_valley_into_circles(user):
    user.choose("scaling", "standardise")
    contour = next(shape for shape in user.cost.backdrop() if shape.name.startswith("contour "))
    points = np.concatenate(contour.outlines)
    points = points[user.cost.view.box.contains(points)]
    radii = np.hypot(*(points - user.drawn(user.cost, "minimum")).T)
    assert_allclose(radii, radii[0])


def test_the_bowl_turns(user):
    user.click("view_bowl")
    bowl = user.board.cost.plot
    before = user.drawn(bowl, "start")
    user.drag(place := user.within(bowl, 0.5, 0.5), place + QPoint(40, 10))
    assert bowl.shapes("surface") and not np.allclose(user.drawn(bowl, "start"), before)
    assert user.experiment.start is None


def test_the_current_batch_is_ringed_and_makes_the_step(user):
    user.keys("Ctrl+E")
    user.choose("batch_size", "2:")
    batch = user.drawn(user.data, "batch").tolist()
    user.keys("Right")
    user.settle()
    assert len(batch) == 2 and any(text.startswith("Epoch 1, batch 2") for text in user.texts())
    assert_allclose(user.drawn(user.cost, "path"), oracle.descend(batch, user.experiment.alpha, 1))


def test_up_to_six_runs_are_pinned_and_one_goes_on_from_here(user):
    for alpha in range(1, 8):
        user.enter("alpha", alpha / 100)
        user.keys("P")
    assert "unpin one first" in user.status
    user.keys("Right", "Right")
    for plot in (user.data, user.curve, user.cost):
        assert len(plot.shapes("ghost")) == 6
    for alpha, ghost in enumerate(user.cost.shapes("ghost"), 1):
        assert_allclose(ghost.points, oracle.descend(user.points, alpha / 100, 2))
    here = user.drawn(user.cost, "now")
    user.do("continue")
    assert_allclose(user.drawn(user.cost, "path"), here)


def test_one_click_compares_rates_and_another_races_the_methods(user):
    user.keys("Ctrl+E")
    user.choose("speed", "fastest")
    user.click("three_rates")
    good, small, large = (row[2:] for row in user.find("runs").rows)
    assert int(small[0].replace(",", "")) > int(good[0]) and large[1] == "diverges"
    user.click("race")
    user.wait(lambda: all(row[3] != "…" for row in user.find("runs").rows))
    least = oracle.cost(user.points, *oracle.best_line(user.points))
    costs = [number(row[3].lstrip("≈ ")) for row in user.find("runs").rows]
    assert len(costs) == len(METHODS)
    assert_allclose(costs, least, rtol=0.5)


def test_the_table_of_runs_gains_and_loses_its_column_for_unseen_rows(user):
    user.do("race")
    table = user.find("runs")
    for command, titles in (("hold_out_30", ["seen J", "unseen J"]), ("hold_out_0", ["final J"])):
        user.do(command)
        user.settle()
        shown = [table.item(0, column).text() for column in range(table.columnCount())]
        assert shown == ["run", "steps", *titles, ""]
