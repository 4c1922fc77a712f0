"""Q-learning and the exact answer, against textbook loops that share no code with them."""

import json
import random

import numpy as np
import pytest
from pytest import approx

from engine.cli.fit import fit
from engine.document import Document, load, save
from engine.errors import InputError
from engine.experiment import Experiment
from engine.saved.snapshot import Stage
from engine.tasks import arithmetic_of
from engine.tasks.gridworld.world import World, read_world
from engine.text.notation import Notation
from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain
from tests.engine.samples import NOT_A_NUMBER, calculate, number

FOUR_BY_THREE = ".,.,.,1\n.,wall,.,-1\nstart,.,.,.\n"
WAYS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def run_in(text, steps=None, **settings):
    return Trajectory(Experiment(read_world(text), "gridworld", **settings), steps)


def value_iteration(rows, gamma, slip, reward):
    cells = {(i, j): c for i, row in enumerate(rows) for j, c in enumerate(row) if c != "wall"}
    values = {at: 0.0 if isinstance(cell, str) else cell for at, cell in cells.items()}

    def after(at, way):
        return values.get((at[0] + WAYS[way % 4][0], at[1] + WAYS[way % 4][1]), values[at])

    def q(at, a):
        sideways = after(at, a + 1) + after(at, a - 1)
        return reward + gamma * ((1 - slip) * after(at, a) + slip / 2 * sideways)

    while True:
        new = {at: max(q(at, a) for a in range(4)) for at, c in cells.items() if isinstance(c, str)}
        if all(abs(new[at] - values[at]) < 1e-12 for at in new):
            return values
        values |= new


@pytest.mark.parametrize("seed", range(30))
def test_the_exact_answer_is_that_of_value_iteration(seed):
    draw = random.Random(seed)
    gamma, slip = draw.choice([0, 0.5, 0.95, 1, 1]), draw.choice([0, 0.2, 1])
    reward = draw.choice([0, -0.04, -2] if gamma == 1 else [0, -0.04, 0.3])
    kinds = [".", ".", ".", "1", "-3", *(["wall"] if gamma < 1 or not reward else [])]
    cells = ["start", "-1", *draw.choices(kinds, k=10)]
    text = "\n".join(",".join(cells[at : at + 4]) for at in (0, 4, 8))
    model = run_in(text, gamma=gamma, slip=slip, step_reward=reward).model
    found = model.grid_of(model.rules.exact.values)
    for (i, j), value in value_iteration(model.data.rows, gamma, slip, reward).items():
        assert found[i][j] == approx(value, abs=1e-7)


def test_a_tiny_cost_of_moving_still_makes_a_bad_exit_the_best_way():
    assert run_in("start,.,-1", gamma=1, step_reward=-1e-7).model.best_worth == approx(-1 - 2e-7)


def test_every_step_is_the_textbook_update_and_can_be_gone_back_to():
    settings = {"gamma": 0.9, "slip": 0.3, "step_reward": -0.1, "alpha": 0.3, "explore": 0.4}
    run = run_in(FOUR_BY_THREE, 3000, **settings).finish()
    model, q, at, paid, rewards, tables = run.model, np.ones((12, 4)), 8, [], [], {}
    moves = [model.move_of(run.at(step)) for step in range(1, 3001)]
    for step, move in enumerate(moves, 1):
        assert move.cell == at and (move.explored or q[at, move.action] == q[at].max())
        targets = []
        for turn in (1, 3) if move.slipped else (0,):
            i, j = np.add(divmod(at, 4), WAYS[(move.action + turn) % 4])
            targets.append(4 * i + j if 0 <= i < 3 and 0 <= j < 4 and (i, j) != (1, 1) else at)
        assert move.landed in targets
        prize = {3: 1, 7: -1}.get(move.landed)
        ahead = prize or q[move.landed].max()
        q[at, move.action] += 0.3 * (-0.1 + 0.9 * ahead - q[at, move.action])
        at, paid, tables[step] = move.landed, [*paid, -0.1], q.copy()
        if prize:
            rewards.append(sum(0.9**k * each for k, each in enumerate([*paid, prize])))
            at, paid = 8, []
    for step in (3000, 1, 124, 125, 126, 2999, 777):
        assert model.q_after(step) == approx(tables[step])
    assert model.journal.rewards_by(3000) == approx(rewards)
    assert np.mean([(m.explored, m.slipped) for m in moves], 0) == approx((0.4, 0.3), abs=0.03)


def test_a_run_does_not_depend_on_how_it_is_cut_up_and_keeps_no_q_for_each_step():
    text = "\n".join([",".join(["start", *"." * 8, "1"]), *[",".join("." * 10)] * 9])
    whole, pieces = run_in(text, 900).finish(), run_in(text, 900)
    while not pieces.is_complete:
        pieces.extend(7)
    assert np.array_equal(whole.model.q_after(900), pieces.model.q_after(900))
    assert len(whole.state(900)) < 10


def test_the_lines_can_be_redone_from_their_text():
    run = run_in(FOUR_BY_THREE, 300, slip=0.2, step_reward=-0.04).finish()
    for step in range(1, 300, 7):
        lines, move = arithmetic_of(run, step, Notation()).lines((0, 1)), run.at(step).astype(int)
        for line in lines[:3]:
            assert calculate(plain(line.numbers)) == approx(number(line.result), 1e-3, 1e-12)
        assert number(lines[2].result) == approx(run.model.q_after(step)[move[1], move[2]], 1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_high_hopes_find_a_far_prize(seed):
    run = run_in("1,start,.,.,.,.,.,10", seed=seed).finish()
    assert run.ending.status == "converged" and run.last_step % 1000 == 0
    assert run.model.q_after(run.last_step)[1].argmax() == 1


@pytest.mark.parametrize(
    ("text", "settings", "state"),
    [
        ("start,.", {}, "no exit"),
        ("start,wall", {}, "no exit"),
        ("start,wall,1", {}, "no way out"),
        ("start,.,1", {"gamma": 1, "step_reward": 0.1}, "no finite values"),
        ("start,1,wall,.", {"gamma": 1, "step_reward": -1}, "converged"),
        ("start,.,.,0.3", {"gamma": 1, "step_reward": -0.1}, "converged"),
        ("start,.,0", {}, "converged"),
        ("start,.,-1", {}, "converged"),
        ("1,start,.,.,.,.,.,10", {"explore": 0, "optimistic": False}, "unfinished"),
    ],
)
def test_odd_worlds_are_named(text, settings, state):
    run = run_in(text, **settings).finish()
    remark = diagnose(run, run.last_step)
    assert remark.state == state and not NOT_A_NUMBER.search(str(remark))


def test_editing_keeps_one_start_and_the_cells_names():
    world = read_world(FOUR_BY_THREE)
    assert world.painted(0, "start").cells.count("start") == 1
    wider = world.resized(5, 4)
    assert {wider.name_of(at): r for at, r in wider.exits.items()} == {"D3": 1, "D2": -1}
    assert wider.resized(4, 3) == world and world.cleared() == World()
    assert world.painted(2, "start").resized(2, 1).rows == (("start", "."),)
    for edit in (lambda: world.painted(8, "wall"), lambda: world.resized(10**12, 3)):
        with pytest.raises(InputError):
            edit()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (".,1", "has none"),
        ("start,start", "has 2"),
        ("start,1\n.", "equally long"),
        ("start,1\n.,lava", "Row 2 has “lava”"),
        ("start,1e10", "between"),
        ("start" + ",." * 100, "the limit is 100"),
    ],
)
def test_a_bad_world_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_world(text)


def test_any_text_gives_a_world_or_a_clear_message():
    draw, read = random.Random(0), 0
    scraps = [*',,;\t\n\n\r" .\0\ufeff−é/', "start", "wall", "1", "-2.5", "1e999", "nan", "1,234"]
    for _ in range(3000):
        text = list(draw.choice([FOUR_BY_THREE, "start;0,5", ""]))
        for _ in range(draw.randint(1, 4)):
            at = draw.randint(0, len(text))
            text[at : at + draw.randint(0, 2)] = [draw.choice(scraps)]
        try:
            run = run_in("".join(text), 20).finish()
        except InputError as error:
            assert str(error).endswith(".") and "\n" not in str(error)
        else:
            read += 1
            assert not NOT_A_NUMBER.search(str(diagnose(run, run.last_step)))
    assert read > 100


def test_it_is_saved_and_a_damaged_world_is_refused(tmp_path):
    experiment, path = run_in(FOUR_BY_THREE, slip=0.2).experiment, tmp_path / "world.descent"
    save(Document(Stage(experiment)), path)
    assert load(path).stage.experiment == experiment
    path.write_text(path.read_text().replace('"wall"', '"start"'))
    with pytest.raises(InputError, match="one start"):
        load(path)


def test_fit_gives_the_learnt_and_the_exact_values(tmp_path):
    (path := tmp_path / "row.csv").write_text("100,.,.,start,.,40\n" + "wall," * 5 + "wall")
    arguments = [str(path), "--model", "gridworld", "--gamma", "0.5", "--steps", "30000"]
    report, exact = json.loads(fit([*arguments, "--json"])), [100, 50, 25, 12.5, 20, 40]
    assert report["best"]["values"] == [approx(exact), [None] * 6]
    assert report["values"][0] == approx(exact, rel=0.01) and report["status"] == "converged"
    assert "12.5" in fit(arguments).partition("exact V")[2]
    with pytest.raises(InputError, match="at most 1"):
        fit([*arguments, "--alpha", "2"])


@pytest.mark.parametrize(("alpha", "advice"), [(0.1, "lower α"), (0.01, "larger α")])
def test_a_slippery_world_that_does_not_settle_is_told_the_cause(alpha, advice):
    world = World().resized(10, 10).painted(9, 1.0)
    run = Trajectory(Experiment(world, model="gridworld", slip=0.2, alpha=alpha)).finish()
    assert run.ending.status == "unfinished"
    assert advice in diagnose(run, run.last_step).detail
