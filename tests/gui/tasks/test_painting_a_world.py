"""A grid world, as a student uses it."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from engine.dataset import Dataset
from engine.tasks.gridworld.world import World, read_world
from tests.gui.driver import DISCARD, RIGHT, answering, name_file


@pytest.fixture
def student(user):
    user.choose("Task", "Reinforcement")
    user.settle()
    return user


def cell(user, name):
    return user.at(user.data, (ord(name[0]) - ord("A") + 0.5, int(name[1:]) - 0.5))


def texts(plot, name):
    """Each text, by its place."""
    shapes = plot.shapes(name)
    return {(*p.round(2),): t for s in shapes for p, t in zip(s.points, s.texts, strict=True)}


def test_a_world_is_painted_from_empty_and_learnt(student):
    user = student
    user.click("clear")
    assert user.experiment.data == World() and "No exit yet" in user.status
    user.enter("exit_reward", 8)
    user.click(cell(user, "D3"))
    user.click("brush_wall")
    user.drag(cell(user, "B1"), cell(user, "B3"))
    assert "No exit can be reached" in user.status
    user.keys("Ctrl+Z")
    assert len(user.experiment.data) == 1
    user.keys("Ctrl+Y")
    user.click(cell(user, "B3"), RIGHT)
    user.click(cell(user, "A1"))
    assert "move it first" in user.status
    user.click("brush_start")
    user.click(cell(user, "A2"))
    assert user.experiment.data == read_world(".,.,.,8\nstart,wall,.,.\n.,wall,.,.")
    user.enter("slip", 0)
    user.enter("gamma", 0.5)
    user.play_out()
    assert "Converged" in user.status
    exact = texts(user.cost, "numbers")
    assert [exact[x + 0.5, 2.83] for x in range(3)] == ["1.00", "2.00", "4.00"]
    assert texts(user.data, "numbers")[2.81, 2.5] == "4.00"  # the move from C3 to the right
    assert set(user.drawn(user.curve, "best")[:, 1]) == {0.5}
    user.do("exact_answer")
    assert not user.cost.shapes("numbers") and not user.curve.shapes("best")


def test_the_picture_and_the_lines_are_of_the_same_move(student):
    user = student
    user.example("six-states")
    assert set(texts(user.data, "numbers").values()) == {"100"}
    user.keys("Right")
    user.settle()
    [corners] = (shape.points for shape in user.data.shapes("updated"))
    assert corners[0] == pytest.approx((3.5, 0.5))
    [(place, text)] = [each for each in texts(user.data, "numbers").items() if each[1] != "100"]
    assert text == "95.0" and user.find("arithmetic").lines[2].result == "95"
    assert np.hypot(*(corners[:3].mean(axis=0) - place)) < 0.05
    user.hover(cell(user, "D1"))
    assert "95" in user.data.shapes("reading")[0].text


def test_the_curve_goes_back_to_an_episode_and_a_pin_stays_beside_it(student):
    user = student
    user.play_out()
    user.keys("P")
    user.enter("explore", 0.5)
    user.play_out()
    user.click(user.within(user.curve, 0.2, 0.5))
    user.settle()
    now = user.drawn(user.curve, "now")[0]
    rewards = user.controller.frame.run.model.journal.rewards_by(user.step)
    assert now == pytest.approx((len(rewards), rewards[-10:].mean()))
    assert user.data.shapes("agent at exit") and user.curve.shapes("ghost")


def test_what_is_past_a_limit_is_refused(student):
    user, before = student, student.experiment
    refusals = [("world_width", 34, "limit is 100"), ("gamma", 1.1, "from 0 to 1")]
    for field, text, cause in [
        *refusals,
        ("alpha", 2, "at most 1"),
        ("world_height", 0, "one row"),
    ]:
        user.enter(field, text)
        assert cause in user.status and user.experiment == before
    user.enter("gamma", 1)
    user.enter("step_reward", 0.1)
    assert "No finite values" in user.status and not user.non_numbers()


def test_a_world_is_pasted_kept_exported_and_presented(student, tmp_path):
    user, world = student, read_world("start,.,wall\n-2,.,3.5")
    QApplication.clipboard().setText("start\t\twall\n-2\t\t3,5\n")
    user.keys("Ctrl+V")
    user.controller.playhead.go_to(300)
    user.settle()
    numbers = texts(user.data, "numbers")
    user.choose("Task", "Clustering")
    user.choose("Task", "Reinforcement")
    with answering(name_file(tmp_path / "world.csv")):
        user.do("export_data")
    user.save_as(path := tmp_path / "world.descent")
    user.example("houses")
    user.open(path)
    user.settle()
    assert user.experiment.data == world and texts(user.data, "numbers") == numbers
    with answering(name_file(tmp_path / "world.svg")):
        user.do("save_view")
    picture = (tmp_path / "world.svg").read_text("utf-8")
    assert all(text in picture for text in [*numbers.values(), "Exact answer", "+3.5"])
    user.do("present")
    assert texts(user.data, "numbers") == numbers
    user.do("present")
    user.click("clear")
    with answering(otherwise=DISCARD):
        user.window.open(tmp_path / "world.csv")
    assert user.experiment.data == world


def test_a_world_runs_with_each_example_left_unfolded(user):
    user.example("four-by-three")
    cells = len(user.experiment.data)
    user.do("task_linear")
    user.window.editing.restart("As many points", data=Dataset.of([(n, n) for n in range(cells)]))
    user.controller.view.show(each_example=True)
    user.do("task_gridworld")
    user.controller.view.show(each_example=True)
    user.do("run")
    user.wait(lambda: user.step > 0)
    assert not user.find("terms").isVisible()
