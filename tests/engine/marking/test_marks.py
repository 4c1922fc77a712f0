import re
from dataclasses import replace

import numpy as np
import pytest

from engine.dataset import SPARE_LABELS, Dataset, Variable
from engine.errors import InputError
from engine.experiment import Experiment, Start
from engine.marking.answers import mark
from engine.marking.practice import PROMPTS, has_fresh_numbers, with_fresh_numbers
from engine.saved.contents import Question, Scene
from engine.saved.placeholders import Quantities
from engine.saved.snapshot import Display, Stage
from engine.trajectory import Trajectory
from tests import oracle

POINTS = [(1, 2), (2, 4), (4, 5)]
# The errors are −0.5, −2 and −2.
LINE = Experiment(Dataset.of(POINTS), alpha=0.1, start=Start((0.5, 1)))


def marked(question, guess, experiment=LINE):
    figures = Quantities(Trajectory(experiment).finish(), 0, Display(predict_at=3))
    return mark(question, guess, figures, [0, 1])


def number(name, **more):
    return Question("number", "?", quantity=name, **more)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("cost", [8.25 / 6, 1.38, 1.37, 1.4], [1, 1.3, 1.42, -1.375]),
        ("dw", [-12.5 / 3, -4.17, -4.2], [-4, 4.17]),
        ("m", [3], [3.01, 2]),
    ],
)
def test_a_number_may_be_rounded_but_not_guessed(name, right, wrong):
    assert all(marked(number(name), guess).is_right for guess in right)
    assert not any(marked(number(name), guess).is_right for guess in wrong)


@pytest.mark.parametrize(
    ("name", "guess", "words"),
    [
        ("cost", 8.25 / 3, "divide by m?"),
        ("cost", 8.25, "sum of the squares"),
        ("cost", 4.5 / 6, "Square each one"),
        ("cost", 1.33, "close"),
        ("cost", 77, "The author's"),
        ("dw", 4.17, "sign"),
        ("dw", -12.5, "divide it by m"),
        ("dw", -1.5, "by its x"),
        ("next_w", 0.5 - 1.25 / 3, "add α"),
        ("next_w", 0.5 + 12.5 / 3, "leave out α"),
        ("next_b", 1.053, "old values"),
        ("change_w", 0.917, "new value"),
        ("prediction", 1.5, "intercept"),
        ("next_cost", 1.375, "before the step"),
    ],
)
def test_the_hint_names_the_slip(name, guess, words):
    result = marked(number(name, hint="The author's"), guess)
    assert not result.is_right and words in result.hint


def test_a_tiny_step_is_not_got_right_by_standing_still():
    slow = replace(LINE, alpha=0.001)
    assert marked(number("next_w"), 0.504, slow).is_right
    assert "old value" in marked(number("next_w"), 0.5, slow).hint


def test_zero_and_an_authors_tolerance():
    exact = Experiment(Dataset.of([(0.1, 0.3), (0.7, 2.1)]), intercept=False, start=Start((3,)))
    assert marked(number("cost"), 0, exact).is_right
    assert not marked(number("cost"), 0.01, exact).is_right
    assert marked(number("cost", tolerance=0.3), 1).is_right
    assert not marked(number("cost", tolerance=0), 1.38).is_right
    assert marked(number("flagged"), 1) is None


def test_every_defensible_choice_is_right():
    question = Question("choice", "?", "", ("a", "b", "c", "d"), 1, also_right=(2,))
    question = replace(question, choice_hints=("Not a.",), hint="Look again.")
    marks = [marked(question, place) for place in range(4)]
    assert [each.is_right for each in marks] == [False, True, True, False]
    assert [each.hint for each in marks] == ["Not a.", "", "", "Look again."]
    for bad in ({"also_right": (4,)}, {"choice_hints": ("",) * 5}, {"tolerance": float("nan")}):
        with pytest.raises(InputError):
            replace(question, **bad)


@pytest.mark.parametrize(
    ("tilt", "lift", "hint"),
    [(0, 0, ""), (0.08, 0.08, ""), (0.5, 0, "steep"), (-0.5, 0, "flat"), (0, -1, "low")],
)
def test_a_line_is_held_against_the_best(tilt, lift, hint):
    w, b = map(float, oracle.best_line(POINTS))
    ends = np.array([(x, w * x + b + tilt * (x - 7 / 3) + lift) for x in (0, 1)])
    result = marked(Question("line", "?"), ends)
    assert result.is_right == (not hint) and hint in result.hint


def test_lines_on_other_pictures():
    rows = [(0, 0, 0), (1, 1.2, 0), (2, 1.9, 1), (3, 3, 1)]
    variables = Variable("a"), Variable("b"), Variable("c", labels=("no", "yes"))
    classes = Experiment(Dataset.of(rows, variables), "logistic")
    cloud = Experiment(Dataset.of([row[:2] for row in rows]), "pca")
    along, across = np.array([(0, 0), (1.0, 1)]), np.array([(1.5, 0), (1.5, 1)])
    verdicts = [
        marked(Question("line", "?"), ends, experiment).is_right
        for experiment in (classes, cloud)
        for ends in (along, across)
    ]
    assert verdicts == [False, True, True, False]
    assert not marked(Question("line", "?"), across).is_right


@pytest.mark.parametrize("places", [(0, 1), (1, 3)])
def test_a_boundary_is_marked_beside_the_spare_labels_that_every_table_gets(places):
    rows = [(0, 0, places[0]), (1, 1.2, places[0]), (2, 1.9, places[1]), (3, 3, places[1])]
    data = Dataset.of(rows, (Variable("a"), Variable("b"), Variable("c", labels=SPARE_LABELS)))
    along, across = np.array([(0, 0), (1.0, 1)]), np.array([(1.5, 0), (1.5, 1)])
    question, line = Question("line", "?"), Experiment(data, "logistic")
    assert marked(question, across, line).is_right and not marked(question, along, line).is_right
    assert marked(question, across, line.changed(degree=2)) is None


@pytest.mark.parametrize("scaling", ["none", "centre", "standardise"])
def test_a_drawn_axis_is_held_against_that_of_the_scaled_points(scaling):
    rows = np.array([(-3, -0.1), (-1, 1), (1, -1), (3, 0.3)])
    spreads = rows.std(axis=0) if scaling == "standardise" else 1
    axis = np.linalg.eigh(np.cov((rows / spreads).T))[1][:, -1] * spreads
    experiment = Experiment(Dataset.of(rows), "pca", scaling=scaling)
    assert marked(Question("line", "?", tolerance=0.01), [(0, 0), axis], experiment).is_right


@pytest.mark.parametrize(
    ("times", "hint"), [(1, ""), (1.2, ""), (-1, "uphill"), (10, "shorter"), (0.5, "longer")]
)
def test_a_marked_step(times, hint):
    result = marked(Question("landing", "?"), (0.5, 1) + times * np.array([1.25 / 3, 0.15]))
    assert result.is_right == (not hint) and hint in result.hint


@pytest.mark.parametrize("has_b", [True, False])
@pytest.mark.parametrize("name", PROMPTS)
def test_fresh_numbers_can_be_answered_from_their_words_and_their_working_adds_up(name, has_b):
    stage = Stage(Experiment(Dataset.of(POINTS), intercept=has_b))
    scene, random = Scene("7/3", "7/3", stage, question=number(name)), np.random.default_rng(0)
    assert has_fresh_numbers(scene) == (has_b or not name.endswith("b"))
    for _ in range(5 if has_fresh_numbers(scene) else 0):
        fresh = with_fresh_numbers(scene, random)
        figures = Quantities(Trajectory(fresh.stage.experiment).finish(), 0, fresh.stage.display)
        caption, working = map(figures.fill, (fresh.caption, fresh.question.explanation))
        answer = _from_words(caption, has_b)[name]
        assert mark(fresh.question, round(float(answer), 9), figures, []).is_right
        sums = re.findall(r"[=s] ([−(\d][−+×/()\d. ]*) = (−?[\d.]*\d)", working)
        assert sums
        for left, right in sums:
            value = eval(left.replace("−", "-").replace("×", "*"))
            assert value == pytest.approx(float(right.replace("−", "-")), rel=2e-3, abs=2e-3)


def _from_words(caption, has_b):
    points = [(int(x), int(y)) for x, y in re.findall(r"\((\d+), (\d+)\)", caption)]
    given = {name: float(value) for name, value in re.findall(r"(\w) = ([\d.]*\d)", caption)}
    w, b, alpha, at = (given.get(name, 0) for name in "wbαx")
    x, y = np.array(points).T
    dw, db = np.mean((w * x + b - y) * x), np.mean(w * x + b - y) * has_b
    best = oracle.best_line(points) if has_b else (x @ y / (x @ x), 0)
    return {
        "cost": oracle.cost(points, w, b),
        "dw": dw,
        "db": db,
        "next_w": w - alpha * dw,
        "next_b": b - alpha * db,
        "change_w": -alpha * dw,
        "next_cost": oracle.cost(points, w - alpha * dw, b - alpha * db),
        "prediction": w * at + b,
        "best_w": best[0],
        "best_b": best[1],
        "best_cost": oracle.cost(points, *best),
    }
