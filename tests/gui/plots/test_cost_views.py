"""The three views of the cost: frames that hold still, the bowl, and hops that can be counted."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.errors import InputError
from engine.geometry.surface_3d import HEIGHT
from engine.saved.snapshot import FixedFrame
from tests import oracle

VIEWS = ["contour", "bowl", "slice"]
TOO_LARGE = 0.55  # for the first example, whose limit is 0.496


def view_of(user, view):
    user.controller.view.show(cost_view=view)
    user.settle()
    return user.board.cost.plot


def set_alpha(user, alpha):
    user.window.editing.set_alpha(alpha)
    user.settle()


def start_at(user, *theta):
    user.window.editing.set_start(user.controller.frame.run.model.start_at(np.array(theta)))
    user.settle()


def frame_of(plot):
    return plot.view.box, plot.region


@pytest.mark.parametrize("view", VIEWS)
def test_the_frame_holds_still_for_another_start_or_rate(user, view):
    plot = view_of(user, view)
    before, best = frame_of(plot), np.array(oracle.best_line(user.points))
    for alpha in (0.001, 0.3, 0.49):
        set_alpha(user, alpha)
        user.go_to(5)
        assert frame_of(plot) == before
    for share in (0.5, 1.15, 1.01):
        start_at(user, *(share * best))
        assert frame_of(plot) == before


def test_a_click_nearer_the_minimum_lands_lower_on_the_same_parabola(user):
    user.click("hold_b")
    plot = view_of(user, "slice")
    box, depths = plot.view.box, []
    for w in (0.5, 1.5, 1.8):
        user.click(user.at(plot, (w, box.centre[1])))
        user.settle()
        depths.append(plot.view.to_pixels(user.drawn(plot, "start"))[0, 1])
        assert plot.view.box == box
    assert depths == sorted(set(depths))


@pytest.mark.parametrize("view", VIEWS)
def test_a_start_outside_the_frame_is_brought_into_view(user, view):
    plot = view_of(user, view)
    start_at(user, -20.0, 30.0)
    assert plot.view.box.contains(user.drawn(plot, "start")).all()


@pytest.mark.parametrize("view", VIEWS)
def test_a_fixed_frame_outlasts_the_run_and_is_saved_with_a_scene(user, view, tmp_path):
    plot = view_of(user, view)
    plot.zoom(2)
    user.do("fix_frame")
    fixed = plot.region
    start_at(user, -20.0, 30.0)
    set_alpha(user, TOO_LARGE)
    user.go_to(6)
    assert plot.region == fixed
    user.save_as(tmp_path / "fixed.descent")
    user.example("houses")
    assert user.controller.frame.fixed_frame is None and plot.region != fixed
    user.open(tmp_path / "fixed.descent")
    assert plot.region == fixed
    user.do("fix_frame")
    assert plot.region != fixed


def test_a_fixed_frame_is_passed_over_while_the_axes_mean_something_else(user):
    user.do("fix_frame")
    user.choose("scaling", "standardise")
    assert user.controller.frame.fixed_frame is None
    user.keys("Ctrl+Z")
    assert user.controller.frame.fixed_frame is not None


@pytest.mark.parametrize("sides", [(1, 1, 0, 1), (0, 1, 2, 1), (0, np.inf, 0, 1), (np.nan,) * 4])
def test_a_fixed_frame_must_be_a_box(sides):
    with pytest.raises(InputError, match="left < right"):
        FixedFrame("contour", sides)


@pytest.mark.parametrize("view", VIEWS)
def test_the_first_hops_are_numbered_in_one_wider_frame(user, view):
    plot = view_of(user, view)
    usual, frames = frame_of(plot), set()
    set_alpha(user, TOO_LARGE)
    assert frame_of(plot) == usual
    for step in (1, 4, 6, 20):
        user.go_to(step)
        hops = user.drawn(plot, "hops")
        assert len(hops) == min(step, 6) + 1 and plot.view.box.contains(hops).all()
        assert plot.is_zoomed_out and not plot.shapes("path")
        frames.add(plot.region)
    assert len(frames) == 1
    steps = oracle.descend(user.points, TOO_LARGE, 6)
    if view == "contour":
        assert_allclose(hops, steps)
    if view == "slice":
        assert_allclose(hops, [(w, oracle.cost(user.points, w, b)) for w, b in steps])
    set_alpha(user, 0.1)
    assert plot.region == usual[1]


@pytest.mark.parametrize("view", VIEWS)
def test_a_pinned_run_keeps_its_numbered_hops(user, view):
    plot = view_of(user, view)
    set_alpha(user, TOO_LARGE)
    user.go_to(20)
    user.do("pin")
    set_alpha(user, 0.1)
    user.wait(lambda: len(user.drawn(plot, "ghost")) == 7)
    assert plot.view.box.contains(user.drawn(plot, "ghost")).all()


def test_a_wild_run_shows_its_first_hop_rather_than_its_last(user):
    set_alpha(user, 100)
    user.go_to(6)
    assert user.cost.view.box.contains(user.drawn(user.cost, "hops")).tolist() == [1, 1] + [0] * 5


def test_downhill_is_at_right_angles_to_the_contour_or_the_card_says_why_not(user):
    user.do("arrow")
    [arrow] = user.cost.shapes("downhill")
    along_w, along_b = oracle.gradient(user.points, 0, 0)
    contour = np.array([(0, 0), (-along_b, along_w)])
    first, last, tail, tip = user.cost.view.to_pixels(np.array([*contour, arrow.tail, arrow.tip]))
    assert (last - first) @ (tip - tail) == pytest.approx(0, abs=1e-6)
    assert not user.cost.stretch_note
    user.example("houses")
    user.choose("scaling", "none")
    assert user.cost.stretch_note.startswith("Stretched")
    user.keys("Q")
    assert not user.cost.stretch_note


@pytest.mark.parametrize("view", VIEWS)
def test_a_slice_of_a_polynomial_is_lowest_at_the_minimum_that_it_marks(user, view):
    user.example("curve")
    user.window.editing.set_degree(4)
    plot = view_of(user, view)
    user.go_to(3)
    x, y = np.transpose(user.points)
    least = np.mean((np.polyval(np.polyfit(x, y, 4), x) - y) ** 2) / 2
    assert plot.shapes("minimum")
    assert plot.surface.heights(plot.minimum) == pytest.approx(least)


def test_with_b_free_the_dot_is_at_its_own_cost_on_the_dashed_parabola(user):
    plot = view_of(user, "slice")
    user.go_to(2)
    w, b = oracle.descend(user.points, user.experiment.alpha, 2)[-1]
    assert_allclose(user.drawn(plot, "now")[0], (w, oracle.cost(user.points, w, b)))
    for name, held in (("own parabola", b), ("parabola", oracle.best_line(user.points)[1])):
        for across, cost in user.drawn(plot, name)[::40]:
            assert cost == pytest.approx(oracle.cost(user.points, across, held))


@pytest.mark.parametrize("example", ["study", "curve", "two-clouds"])
def test_dragging_alpha_keeps_the_landscape_and_shows_the_path_to_its_end(user, example):
    user.example(example)
    user.go_to(3)
    plot, alpha = user.cost, user.experiment.alpha
    before = plot.view.box, plot.surface.key
    user.controller.begin_gesture(steering=True)
    for share in (0.5, 1.5):
        set_alpha(user, share * alpha)
        user.wait(
            lambda: (
                plot.frame.run.ending and plot.frame.future.steps[-1] == plot.frame.run.ending.step
            )
        )
        run = plot.frame.run
        assert (plot.view.box, plot.surface.key) == before
        assert_allclose(user.drawn(plot, "forecast")[-1], run.at(run.last_step)[plot.surface.axes])
    user.controller.end_gesture()
    assert plot.view.box == before[0]


@pytest.mark.parametrize("example", ["study", "houses", "pass", "fruit"])
def test_the_bowl_has_a_level_rim_and_rings_of_equal_cost(user, example):
    user.example(example)
    plot = view_of(user, "bowl")
    bowl, [shell] = plot.relief, plot.shapes("surface")
    assert_allclose(shell.wall[-1, :, 2], HEIGHT)
    assert len(shell.rings) >= 3
    # Back from the floor to the parameters, through three points whose places are known.
    known = plot.minimum + plot.region.half * [(0, 0), (1, 0), (0, 1)]
    back = np.linalg.solve(np.insert(bowl.on_floor(known), 2, 1, axis=1), known)
    for ring, level in zip(shell.rings, bowl.levels, strict=True):
        costs = plot.surface.heights(np.insert(ring[:, :2], 2, 1, axis=1) @ back)
        assert_allclose(costs, level, atol=0.01 * (bowl.top - bowl.low))
    picture = shell.camera.project(shell.wall.reshape(-1, 3))
    assert plot.view.box.contains(picture).all()
    assert np.ptp(picture[:, 0]) > plot.view.box.half[0]


def test_the_drop_line_joins_the_dot_to_its_parameters(user):
    plot = view_of(user, "bowl")
    user.go_to(3)
    top, foot = user.drawn(plot, "drop line")
    assert_allclose(top, user.drawn(plot, "now")[0])
    assert top[0] == pytest.approx(foot[0]) and top[1] > foot[1]
    w, b = oracle.descend(user.points, user.experiment.alpha, 3)[-1]
    assert plot.shapes("foot label")[0].text == f"({w:.4g}, {b:.4g})"
    assert plot.shapes("cost label")[0].text == f"J = {oracle.cost(user.points, w, b):.4g}"
    assert len(user.drawn(plot, "steps")) == 3


@pytest.mark.parametrize("example", ["study", "houses"])
def test_equal_scales_show_the_floor_in_its_true_shape(user, example):
    user.example(example)
    user.choose("scaling", "none")
    plot = view_of(user, "bowl")
    assert "stretched" in plot.stretch_note
    user.keys("Q")
    origin, *ends = plot.relief.on_floor(np.array([(0.0, 0), (1, 0), (0, 1)]))
    ways = ends - origin
    assert_allclose(ways / ways[0, 0], np.eye(2), atol=1e-9)
    assert not plot.stretch_note
