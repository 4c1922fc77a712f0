"""The recommender: its numbers, its tables and its edits."""

import json

import numpy as np
import pytest
from pytest import approx

import resources
from engine.cli.fit import fit
from engine.defaults import settle
from engine.errors import InputError
from engine.experiment import Experiment, Start
from engine.exports.spreadsheets import write_rows
from engine.saved.placeholders import Quantities
from engine.saved.snapshot import Display
from engine.tables import read_file, read_text
from engine.tables.split import example_marks, with_marked_rows_held_out
from engine.tasks import arithmetic_of, task_for
from engine.tasks.recommender import TASK
from engine.tasks.recommender.ratings import MAX_RATINGS, Cell, Ratings
from engine.text.notation import Notation
from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain
from tests.engine.samples import calculate, number, ratings, task

KIND = TASK.data
KNOWN = {
    ("Up", "Al"): 5,
    ("Up", "Bo"): 0,
    ("Jaws", "Bo"): 3.5,
    ("Jaws", "Cy"): 1,
    ("Heat", "Al"): 2,
}
ROWS = "Al,Up,5\nBo,Up,0\nBo,Jaws,3.5\nCy,Jaws,1\nAl,Heat,2\n"


def known(data):
    return {(data.items[i], data.people[p]): value for i, p, value, _ in data.records.tolist()}


def chosen(text):
    [table] = read_text(text)
    return KIND.select(table, KIND.default_columns(table))


def by_hand(data, u, v, alpha, penalty):
    """J and the next u and v, one rating at a time."""
    seen = [(i, p, y) for i, p, y, is_held_out in data.records.tolist() if not is_held_out]
    cost = penalty / 2 * ((u**2).sum() + (v**2).sum())
    next_u, next_v = u * (1 - alpha * penalty), v * (1 - alpha * penalty)
    for i, p, y in seen:
        error = np.mean([other for j, _, other in seen if j == i]) + u[p] @ v[i] - y
        cost += error**2 / 2
        next_u[p] -= alpha * error * v[i]
        next_v[i] -= alpha * error * u[p]
    return cost, next_u, next_v


@pytest.mark.parametrize(("factors", "penalty", "share"), [(1, 0, 0), (2, 1, 0), (3, 0.3, 0.3)])
def test_each_step_is_the_textbook_s(rng, factors, penalty, share):
    data = KIND.with_share_held_out(ratings(rng), share, seed=0)
    settings = {"alpha": 0.05, "factors": factors, "penalty": penalty}
    run = Trajectory(Experiment(data, "recommender", **settings), 30).finish()
    u, v = run.model.split(run.at(0))
    for step in range(30):
        cost, u, v = by_hand(data, u, v, 0.05, penalty)
        assert run.cost_at(step) == approx(cost)
    assert run.at(30) == approx(np.vstack([u, v]).ravel())


def test_held_out_ratings_are_scored_and_never_learnt(rng):
    data = KIND.with_share_held_out(ratings(rng), 0.3, seed=0)
    items, people, values = data.held_out
    other = data.rated(Cell(items[0], people[0]), 99)
    run, twin = (
        Trajectory(settle(Experiment(d, "recommender")), 50).finish() for d in (data, other)
    )
    assert (run.at(50) == twin.at(50)).all()
    errors = run.model.predictions(run.at(50))[items, people] - values
    assert run.figures_at(50)["unseen_typical_error"] == approx(np.sqrt(np.mean(errors**2)))


def test_a_full_table_ends_at_its_shrunken_singular_values(rng):
    run = Trajectory(task(rng, "recommender", count=48)).finish()
    table = run.experiment.data.seen.values.reshape(8, 6)
    means = table.mean(axis=1, keepdims=True)
    left, sizes, right = np.linalg.svd(table - means)
    expected = means + left[:, :2] * (sizes[:2] - 1) @ right[:2]
    assert run.model.predictions(run.at(run.last_step)) == approx(expected, abs=1e-4)
    assert run.ending.status == "converged"


@pytest.mark.parametrize(
    "shape", [(3, 2, 2), (40, 2, 30), (40, 30, 2), (60, 40, 40), (900, 30, 30)]
)
@pytest.mark.parametrize("size", [0, 1e-3, 1, 20, 1e5])
def test_the_automatic_rate_only_goes_down(rng, shape, size):
    data = ratings(rng, *shape)
    items, people, values = data.seen
    data = Ratings.of(data.items, data.people, items, people, values * size)
    run = Trajectory(settle(Experiment(data, "recommender")), 300).finish()
    costs = run.path(0, 300).costs
    assert (np.diff(costs) <= 1e-12 * costs[0]).all() and costs[-1] < costs[0]


@pytest.mark.parametrize(("method", "factors"), [("plain", 2), ("adam", 7)])
@pytest.mark.parametrize("cell", [None, (0, 0), (7, 3), (99, -1)])
def test_the_worked_cell_is_the_step_that_is_taken(rng, method, factors, cell):
    run = Trajectory(task(rng, "recommender", method=method, factors=factors), 9).finish()
    item, person = run.experiment.data.cell_or_default(cell)
    lines = arithmetic_of(run, 8, Notation(), cell).lines((0, 1))
    for line in lines:
        assert calculate(line.numbers) == approx(number(line.result), rel=1e-3)
    results = {plain(line.name): number(line.result) for line in lines}
    u, _ = run.model.split(run.at(9))
    assert results["tmp_u₁"] == approx(u[person, 0], rel=1e-3)
    assert results["ŷ"] == approx(run.model.predictions(run.at(8))[item, person], rel=1e-3)


def test_zeros_never_move_and_lone_ratings_are_named(rng):
    run = Trajectory(task(rng, "recommender", start=Start((0.0,) * 28))).finish()
    assert diagnose(run, 0).state == "stuck"
    lone = Trajectory(Experiment(Ratings().rated(Cell(0, 0), 4), "recommender")).finish()
    assert diagnose(lone, 0).headline == "No film has two ratings yet."


@pytest.mark.parametrize(
    "text",
    [
        "film,Al,Bo,Cy\nUp,5,0,?\nJaws,?,3.5,1\nHeat,2,?,?\n",
        "\tAl\tBo\tCy\tYou\nUp\t5\t0\t\t\nJaws\t\t3,5\t1\t\nHeat\t2\t\t\t\n",
        "film,genre,Al,Bo,Cy\nUp,fun,5,0,?\nJaws,fear,?,3.5,1\nHeat,crime,2,?,?\n",
        "Timestamp,Who are you?,Up,Jaws,Heat\n"
        "2024-01-02,Al,5,,2\n2024-01-02,Bo,0,3.5,\n2024-01-03,Cy,,1,\n",
        "|Movie|Al|Bo|Cy|\n|---|---|---|---|\n|Up|5|0|?|\n|Jaws|?|3.5|1|\n|Heat|2|?|?|\n",
        "person,film,stars\n" + ROWS,
        "who,what,how\n" + ROWS,
        "rating,title,user\n5,Up,Al\n0,Up,Bo\n3.5,Jaws,Bo\n1,Jaws,Cy\n2,Heat,Al\n",
    ],
)
def test_a_grid_a_survey_and_a_list_give_the_same_ratings(text):
    selection = chosen(text)
    assert known(selection.data) == KNOWN and not selection.skipped
    assert selection.data.items == ("Up", "Jaws", "Heat")
    assert selection.why_skipped(0) == ""


@pytest.mark.parametrize("header", ["", "userId\tmovieId\trating\ttimestamp\n"])
@pytest.mark.parametrize("separator", ["\t", "::"])
def test_movielens_s_layout(rng, header, separator):
    cells = rng.choice(50 * 80, 600, replace=False).tolist()
    expected = {(str(1 + cell // 50), str(1 + cell % 50)): 1 + cell % 5 for cell in cells}
    rows = (f"{p}\t{i}\t{y}\t{881250949 + int(i)}\n" for (i, p), y in expected.items())
    assert known(chosen((header + "".join(rows)).replace("\t", separator)).data) == expected


def test_nothing_is_dropped_without_a_word():
    selection = chosen("person,film,stars\nAl,Up,1\nCy,Up,?\n" + ROWS)
    assert known(selection.data) == KNOWN
    reasons = [(2, "A later row has the same person and film"), (3, "stars is missing: “?”")]
    assert selection.skipped_rows(9) == reasons
    with pytest.raises(InputError, match="“A” does not name the rows"):
        chosen("A,B,C\n5,?,3\n?,2,3\n1,2,?\n")
    with pytest.raises(InputError, match="Line 3 has “good”"):
        chosen("film,A,B\nUp,1,2\nJaws,good,3\nHeat,2,2\nCars,4,1\n")


def test_only_ratings_are_taken_for_ratings():
    for example in resources.examples().values():
        if example.file and example.model in ("recommender", "linear", "logistic", "anomaly"):
            found = task_for(read_file(example.path)[0])
            assert (found is TASK) == (example.model == "recommender")


def test_the_limit_is_exact():
    cells = np.divmod(np.arange(MAX_RATINGS), 500)
    names = [str(n) for n in range(501)]
    full = Ratings.of(names, names, *cells, np.ones(MAX_RATINGS))
    with pytest.raises(InputError, match="250,001 ratings; the limit is 250,000"):
        full.rated(Cell(500, 0), 3)


def test_edits_do_what_they_do_to_a_dictionary(rng, tmp_path):
    data = ratings(rng)
    expected = known(data)
    for turn in range(200):
        cell = Cell(*rng.integers((len(data.items), len(data.people))).tolist())
        key, value = (data.items[cell.item], data.people[cell.person]), turn % 6 or None
        if turn % 20 == 19:
            data = data.without_item(cell.item).without_person(cell.person)
            data = data.with_item().with_person()
            expected = {k: v for k, v in expected.items() if k[0] != key[0] and k[1] != key[1]}
        else:
            data = data.rated(cell, value)
            expected = {k: v for k, v in (expected | {key: value}).items() if v}
        assert known(data) == expected
    assert data.swapped().swapped() == data
    write_rows(path := tmp_path / "ratings.csv", KIND.csv_rows(data), lambda _: None)
    assert chosen(path.read_text("utf-8-sig")).data == data


def test_on_a_larger_table_it_beats_the_means_on_hidden_ratings():
    arguments = [str(resources.examples()["film-club"].path), "--model", "recommender", "--json"]
    learnt, means = (
        json.loads(fit([*arguments, "--hold-out", "0.2", "--penalty", penalty]))
        for penalty in ("1", "100")
    )
    assert learnt["unseen"]["m"] == round(0.2 * (learnt["m"] + learnt["unseen"]["m"]))
    assert learnt["unseen"]["cost"] < means["unseen"]["cost"] / 2
    assert learnt["unseen"]["cost"] == approx(
        learnt["m"] * learnt["unseen"]["typical_error"] ** 2 / 2
    )
    assert np.shape(learnt["predictions"]) == (len(learnt["items"]), len(learnt["people"]))


def test_a_lesson_quotes_its_penalty_and_its_held_out_ratings():
    data = Ratings().rated(Cell(0, 0), 5).rated(Cell(0, 1), 2).rated(Cell(1, 1), 3)
    run = Trajectory(Experiment(data.toggled(Cell(1, 1)), "recommender", penalty=2.5))
    assert Quantities(run, 0, Display()).fill("{penalty} {m} {unseen_m}") == "2.5 2 1"


def test_a_column_cannot_hold_out_the_rows_of_a_grid():
    [table] = read_text("film,Ann,Bob,set\nRain,5,4,train\nSun,1,2,test\nSnow,3,3,train\n")
    selection = TASK.data.select(table, (1, 2, 0))
    assert with_marked_rows_held_out(selection).data == selection.data
    with pytest.raises(InputError, match="a row of its own"):
        example_marks(selection, 3)
