"""What the seen and the unseen figures say: the status, the sweeps, the step and the exports."""

import csv
import json
import re
import subprocess
import sys

import numpy as np
import pytest

import resources
from engine import edits
from engine.cli.fit import fit
from engine.data.held_out import with_share_held_out
from engine.dataset import Dataset
from engine.defaults import settle
from engine.experiment import Experiment, Start
from engine.exports.script import write_script
from engine.exports.spreadsheets import write_data, write_steps
from engine.exports.worksheet import Worksheet
from engine.saved.placeholders import Quantities
from engine.saved.snapshot import Display
from engine.sweep import Sweep, question_of, with_value
from engine.tables import read_file, select
from engine.tables.split import with_marked_rows_held_out
from engine.tasks import arithmetic_of
from engine.text.notation import Notation
from engine.text.numbers import show
from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain
from tests.engine.samples import calculate, number
from tests.engine.training.test_unseen import classes, wavy

TABLE = read_file(resources.FOLDER / "examples" / "overfit.csv")[0]
DATA = with_marked_rows_held_out(select(TABLE, [0], 1)).data


def run_on(data=DATA, **settings):
    return Trajectory(settle(Experiment(data, **settings)))


def polyfit_costs(data, degree):
    curve = np.polynomial.Polynomial.fit(*data.rows().T, degree)
    return [np.mean((curve(x) - y) ** 2) / 2 for x, y in (data.rows().T, data.unseen.rows().T)]


def swept(experiment, varied):
    sweep = Sweep(*question_of(settle(experiment), varied))
    while sweep.wants_work:
        sweep.work()
    return sweep


def unreported(_):
    pass


@pytest.mark.parametrize(
    ("settings", "state"),
    [
        ({"degree": 1}, "underfitting"),
        ({"degree": 3}, "converged"),
        ({"degree": 10}, "overfitting"),
        ({"degree": 10, "penalty": 0.1}, "converged"),
        ({"degree": 10, "penalty": 100.0}, "underfitting"),
    ],
)
def test_the_status_names_what_the_figures_show(settings, state):
    run = run_on(**settings)
    assert diagnose(run, run.last_step).state == state
    assert diagnose(run, run.last_step, with_unseen=False).state == "converged"
    assert diagnose(run, 0).state == "ready"


def test_a_line_through_noise_is_seldom_blamed():
    states = []
    for seed in range(40):
        x = np.random.default_rng(seed).normal(size=(50, 2))
        run = run_on(with_share_held_out(Dataset.of(x @ [(1, 0.5), (0, 1)]), 0.3, seed))
        states.append(diagnose(run, run.last_step).state)
    assert set(states) == {"converged"}


def test_the_sweep_of_degrees_is_numpys():
    sweep = swept(Experiment(DATA, degree=4), "degree")
    assert [trial.value for trial in sweep.trials] == list(range(1, 11))
    for trial in sweep.trials:
        found = trial.figures["seen_cost"], trial.figures["unseen_cost"]
        assert found == pytest.approx(polyfit_costs(DATA, trial.value), rel=1e-5)
    verdicts = [sweep.verdict_on(trial) for trial in sweep.trials]
    assert verdicts == ["too simple"] * 2 + [""] * 5 + ["overfits"] * 3


@pytest.mark.parametrize("varied", ["penalty", "examples"])
@pytest.mark.parametrize(
    "experiment",
    [
        Experiment(DATA, degree=3),
        Experiment(DATA, alpha=0.01),
        Experiment(with_share_held_out(classes(2, 24), 0.3, 0), "logistic", penalty=1.0),
    ],
)
def test_picking_a_trial_gives_its_figures(experiment, varied):
    trials = swept(experiment, varied).trials
    assert len(trials) > 10
    for trial in trials[4::3]:
        model = Trajectory(settle(with_value(experiment, varied, trial.value))).model
        assert model.figures(model.minimum) == pytest.approx(trial.figures)


def test_the_sweep_of_examples_holds_still_when_one_is_picked():
    experiment = Experiment(with_share_held_out(wavy(), 0.4, 0))
    before = swept(experiment, "examples").trials
    assert swept(with_value(experiment, "examples", 5), "examples").trials == before


def test_the_best_step_to_stop_at_is_near_the_true_one():
    run = run_on(degree=10)
    compared = run.comparison(run.last_step)
    x, y = DATA.unseen.rows().T
    steps = np.unique(np.geomspace(1, run.last_step, 3000).astype(np.int64))
    costs = [np.mean((run.model.predict(run.at(k), x[:, None]) - y) ** 2) / 2 for k in steps]
    assert compared.unseen[compared.best_place] == pytest.approx(min(costs), rel=1e-3)
    assert compared.unseen[-1] == pytest.approx(polyfit_costs(DATA, 10)[1], rel=1e-4)


def test_showing_the_penalty_standardises_once():
    shown = settle(edits.with_penalty(Experiment(DATA, alpha=0.01), 0))
    assert shown.scaling == "standardise"
    nudged = settle(edits.with_penalty(shown, 1e-9))
    assert (nudged.scaling, nudged.alpha) == (shown.scaling, shown.alpha)
    assert settle(edits.with_penalty(edits.with_scaling(shown, "none"), 2)).scaling == "none"


@pytest.mark.parametrize("method", ["plain", "momentum"])
@pytest.mark.parametrize("batch_size", [None, 4])
@pytest.mark.parametrize(("data", "model"), [(DATA, "linear"), (classes(2), "logistic")])
def test_a_calculator_follows_the_penalised_step(data, model, method, batch_size):
    settings = {"method": method, "batch_size": batch_size, "penalty": 3.0}
    run = Trajectory(settle(Experiment(data, model, **settings)), 4).finish()
    lines = [
        line
        for line in arithmetic_of(run, 3, Notation()).lines((0, run.model.size - 1))
        if line.numbers
    ]
    for line in lines:
        assert calculate(plain(line.numbers)) == pytest.approx(number(line.result), rel=6e-4)
    results = {plain(line.name): number(line.result) for line in lines}
    assert results["J"] == pytest.approx(run.cost_at(3), rel=6e-4)
    updates = [number(line.result) for line in lines if line.is_update]
    assert updates == pytest.approx(run.at(4)[[0, -1]], rel=6e-4)
    if method == "plain":
        factor = next(plain(line.numbers) for line in lines if line.is_update).split(" × ")[0]
        assert number(factor) == pytest.approx(1 - run.experiment.alpha * 3 / len(data), 1e-4)


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (DATA, {"degree": 4}),
        (DATA, {"method": "adam"}),
        (DATA, {"method": "rmsprop", "batch_size": 5, "intercept": False}),
        (with_share_held_out(wavy(300), 0.5, 0), {}),
    ],
)
def test_the_script_prints_the_apps_figures(tmp_path, data, settings):
    experiment = settle(Experiment(data, penalty=2.0, **settings))
    write_script(tmp_path / "a.py", experiment, 30, unreported)
    printed = subprocess.check_output([sys.executable, tmp_path / "a.py"], text=True)
    run = Trajectory(experiment, 30).finish()
    found = [float(text) for text in re.findall(r"J = (\S+)", printed)[-3:]]
    assert found == pytest.approx([run.cost_at(30), *run.figures_at(30).values()], rel=1e-6)


@pytest.mark.parametrize(
    ("data", "model"), [(DATA, "linear"), (with_share_held_out(classes(3), 0.3, 0), "logistic")]
)
def test_the_saved_data_reads_back_with_its_split(tmp_path, data, model):
    write_data(path := tmp_path / "a.csv", data, unreported)
    report = json.loads(fit([str(path), "--model", model, "--split", "split", "--json"]))
    run = run_on(data, model=model).finish()
    assert report["unseen"]["m"] == data.unseen_count
    assert report["unseen"]["cost"] == pytest.approx(run.figures_at(run.last_step)["unseen_cost"])
    assert json.loads(fit([str(path), "--model", model, "--json"]))["y"] == report["y"]


def test_the_steps_the_worksheet_and_captions_have_the_unseen_cost(tmp_path):
    experiment = settle(Experiment(DATA, penalty=2.0))
    run = Trajectory(experiment).finish()
    w, b = run.model.in_data_units(run.at(2))
    x, y = DATA.unseen.rows().T
    cost = np.mean((w * x + b - y) ** 2) / 2
    write_steps(tmp_path / "a.csv", experiment, 0, Notation(), unreported)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert float(rows[2]["unseen J"]) == pytest.approx(cost)
    sheet = Worksheet(experiment, Notation(), "")
    w, b = sheet.run.model.in_data_units(sheet.run.at(2))
    x, y = sheet.run.model.unseen.rows().T
    by_hand = show(np.mean((w * x + b - y) ** 2) / 2, 5)
    key, questions = ("".join(block.html for block in sheet.blocks(k)) for k in (True, False))
    assert by_hand in key
    assert "λ\u00a0=\u00a02" in questions
    assert by_hand not in questions
    caption = Quantities(run, 2, Display()).fill("{unseen_m} {penalty} {unseen_cost}")
    assert caption == f"8 2 {show(cost)}"


def test_a_sweep_can_be_asked_of_a_start_that_no_other_degree_can_take():
    far_off = Experiment(DATA, degree=3, scaling="none", start=Start((1e150,) * 4))
    assert question_of(far_off, "degree")[1] == "degree"
