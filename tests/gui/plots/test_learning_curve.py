"""The learning curve's axes, and runs that are compared on it."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests import oracle


def kinds(user):
    return [scale.kind for scale in user.curve.scales()]


def race(user, method="plain"):
    user.window.editing.configure("Set method", method=method)
    user.do("race")
    assert user.controller.frame.clock <= 1
    user.keys("Home")
    runs = [user.controller.frame.run, *user.controller.runs.rivals]
    user.wait(lambda: all(run.ending for run in runs))
    return {run.experiment.method: run.ending.step for run in runs}


def test_a_few_steps_have_plain_axes_and_a_long_descent_is_no_l(user):
    user.go_to(9)
    assert kinds(user) == ["count", "number"]
    user.go_to(300)
    assert kinds(user) == ["log", "log"] and user.find("log_steps").isChecked()
    points = user.drawn(user.curve, "curve")
    costs = [oracle.cost(user.points, *theta) for theta in oracle.descend(user.points, 0.1, 300)]
    assert_allclose(10 ** points[1:], np.column_stack([range(301), costs])[1:])
    assert user.curve.view.box.contains(points).all()
    user.click(user.at(user.curve, (1, 0)))
    assert user.step == 10 and kinds(user) == ["log", "log"]


def test_the_choice_of_axes_can_be_taken_and_handed_back(user):
    user.go_to(300)
    user.keys("L", "Shift+L")
    assert kinds(user) == ["count", "number"]
    user.keys("L", "Shift+L", "Home")
    assert kinds(user) == ["count", "number"]
    user.go_to(300)
    assert kinds(user) == ["log", "log"]


def test_a_diverging_cost_stays_in_the_frame(user):
    user.enter("alpha", 0.55)
    for step in (6, math.inf):
        user.go_to(step)
        assert user.curve.view.box.contains(user.drawn(user.curve, "curve")).all()


@pytest.mark.parametrize("method", ["momentum", "adam"])
def test_every_method_of_a_race_runs_to_its_own_end(user, method):
    ends = race(user, method)
    assert len(ends) == 5 and max(ends.values()) > ends[method]
    user.choose("speed", "fastest")
    user.click("run")
    user.wait(lambda: not user.controller.frame.playing)
    frame = user.controller.frame
    assert {run.run.experiment.method: run.step for run in (frame, *frame.ghosts)} == ends
    user.keys("Left")
    assert user.controller.frame.clock == user.controller.stage.step == max(ends.values()) - 1


def test_a_run_that_has_a_formula_waits_at_its_end_for_slower_rivals(user):
    user.enter("alpha", 0.4)
    ends = race(user)
    user.controller.playhead.go_to(ends["plain"] + 5)
    assert (user.step, user.controller.frame.clock) == (ends["plain"], ends["plain"] + 5)


def test_a_race_names_its_methods_and_gives_results_only_as_they_finish(user):
    ends = race(user)
    tags = [ghost.tag for ghost in user.controller.frame.ghosts]
    assert tags == ["Momentum", "AdaGrad", "RMSProp", "Adam"]
    for step in (0, *sorted(ends.values())):
        user.controller.playhead.go_to(step)
        rows = user.find("runs").rows
        finished = {name.split(",")[0].lower() for _, name, _, cost in rows if cost != "…"}
        assert finished == {method for method, end in ends.items() if end <= step}


def test_one_after_the_other_says_that_it_is_not_gradient_descent(user):
    for is_on in (True, False):
        user.do("sequential")
        assert any("is not gradient descent" in text for text in user.texts()) == is_on


def test_a_cost_far_below_0_that_never_changes_is_in_view(user):
    user.do("task_landscape")
    user.enter("formula", "1/w + w")
    user.enter("w", "-1e150")
    user.keys("Right")
    user.settle()
    box = user.curve.view.box
    assert -1.001e150 < box.bottom < -1e150 < box.top < -0.999e150
