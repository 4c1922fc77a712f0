"""With automatic settings a run ends near the least cost, or says how far off it is and why."""

import re
import runpy
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from engine import edits
from engine.cli.fit import fit
from engine.cli.report import outcome_of
from engine.dataset import Dataset, Variable
from engine.defaults import settle
from engine.experiment import Experiment, Start
from engine.exports.script import write_script
from engine.exports.worksheet import Worksheet
from engine.tasks import model_of
from engine.text.notation import Notation, features
from engine.training.diagnosis import diagnose
from engine.training.optimisers import METHODS
from engine.training.stepper import MAX_STEPS
from engine.trajectory import Trajectory
from tests import oracle
from tests.engine.samples import HOUSES, WORKED, cloud, experiment, run_of

BAROMETER = [(day, 1013.4 + 0.17 * day + 0.4 * (-1) ** (day // 2)) for day in range(1, 31)]


def ordinary(seed):
    """Rows with offsets, skew, mixed units and correlated features, each in some of the draws."""
    rng = np.random.default_rng(seed)
    count, width = rng.integers(20, 60), rng.choice([1, 2, 3])
    x = rng.normal(size=(count, width))
    x[:, 1:] = x[:, :1] + rng.choice([0.4, 2]) * x[:, 1:]
    if seed % 2:
        x = np.exp(0.6 * x / x.std(axis=0))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    y = x @ rng.normal(size=width) + rng.choice([0.3, 1]) * rng.normal(size=count)
    x = (x + rng.choice([0, 3, 100], width)) * 10.0 ** rng.integers(-2, 4, width)
    return np.column_stack([x, (y + rng.choice([0, 30])) * 10.0 ** rng.integers(-1, 4)]).tolist()


def incomes():
    rng = np.random.default_rng(3)
    x = rng.lognormal(10.8, 0.55, 80).round()
    return np.column_stack([x, (60 * np.sqrt(x) + rng.normal(0, 900, 80)).round()]).tolist()


def excess(points, outcome):
    """The share by which the run's last J exceeds the least."""
    theta = outcome.run.model.in_data_units(outcome.theta)
    return oracle.cost(points, *theta) / oracle.cost(points, *oracle.least_squares(points)) - 1


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("batch_size", "allowed"), [(None, 0.02), (8, 0.1)])
def test_every_method_ends_near_the_least_cost(seed, method, batch_size, allowed):
    points = ordinary(seed)
    outcome = outcome_of(experiment(points, method=method, batch_size=batch_size))
    assert excess(points, outcome) < allowed


@pytest.mark.parametrize("method", METHODS)
def test_a_large_offset_in_y_does_not_drown_the_slope(method):
    assert excess(BAROMETER, outcome_of(experiment(BAROMETER, method=method))) < 0.02


@pytest.mark.parametrize("alpha", [1.0, 20.0])
def test_a_run_that_jitters_far_off_says_how_far(alpha):
    outcome = outcome_of(experiment(BAROMETER, method="rmsprop", alpha=alpha, scaling="powers"))
    said = diagnose(outcome.run, outcome.ending.step)
    assert said.headline == "Jittering, short of the minimum." and "smaller α" in said.detail
    number = float(re.match(r"J is ([\d.]+)", said.detail)[1])
    expected = 1 + excess(BAROMETER, outcome) if "times" in said.detail else outcome.cost
    assert number == approx(expected, rel=0.01)


def test_a_crawl_that_was_asked_for_stays_one_and_says_how_far_off_it_is():
    outcome = outcome_of(experiment(HOUSES, scaling="none"))
    assert (outcome.ending.step, outcome.ending.status) == (MAX_STEPS, "unfinished")
    percent = re.match(r"J is (\d+)% above its least", diagnose(outcome.run, MAX_STEPS).detail)[1]
    assert int(percent) == approx(100 * excess(HOUSES, outcome), abs=0.5)


def test_adam_does_not_stop_on_a_spike_that_meets_the_limit():
    settings = {"method": "adam", "alpha": 1000.0, "scaling": "powers", "degree": 8}
    whole = run_of(incomes(), 12_000, **settings).finish()
    peak = max(range(10_000, 12_000), key=whole.cost_at)
    usual = np.median([whole.cost_at(step) for step in range(6000, peak)])
    run = run_of(incomes(), **settings)
    run.stepper.limit = peak
    assert run.finish().cost_at(run.last_step) < 1.01 * usual < whole.cost_at(peak) / 1.02
    assert run.last_step > peak - 1001


def test_a_jittering_run_ends_at_a_usual_cost():
    for seed in range(10):
        run = run_of(ordinary(0), method="adam", batch_size=2, seed=seed).finish()
        earlier = run.path(run.last_step - 200, run.last_step).costs
        assert run.ending.reason == "jitter" and earlier[-1] < 1.01 * np.median(earlier)


@pytest.mark.parametrize("intercept", [True, False])
def test_powers_are_standardised_after_x_is(intercept):
    points = np.array(incomes())

    def standardised(x):
        x = x - x.mean(axis=0) if intercept else x
        return x / np.sqrt(np.mean(x**2, axis=0))

    columns = standardised(standardised(points[:, :1]) ** np.arange(1, 5))
    run = run_of(points, 20, degree=4, intercept=intercept).finish()
    rows = np.column_stack([columns, points[:, 1]]).tolist()
    path = oracle.descend(rows, run.experiment.alpha, 20, (0,) * run.model.size)
    assert run.experiment.scaling == "powers"
    assert run.path(0, 20).thetas == approx(np.array(path), rel=1e-8)
    raw = run.model.in_data_units(run.at(20))
    assert oracle.cost(oracle.with_powers(points.tolist(), 4), *raw) == approx(run.cost_at(20))
    assert features(run.model.basis) == ["x₁′", "x₂′", "x₃′", "x₄′"]


@pytest.mark.parametrize("points", [[], [(2, 3)], [(1, 1), (3, 2)], [(2, 1), (2, 5)], WORKED])
def test_powers_that_never_vary_do_no_harm(points):
    run = run_of(points, degree=4).finish()
    assert run.ending.status == ("converged" if points else "unfinished")


@pytest.mark.parametrize("scaling", ["none", "standardise"])
def test_a_start_is_the_same_curve_in_any_scaling(rng, scaling):
    curve = experiment(cloud(rng), degree=3, start=Start((1, -2, 0.5, 3)))
    model = model_of(curve)
    moved = replace(curve, start=model.start_at(model.start))
    other = model_of(edits.with_shape(edits.with_scaling(moved, scaling), 4, intercept=True))
    assert other.in_data_units(other.start) == approx([1, -2, 0.5, 0, 3], abs=1e-9)


def test_the_worksheet_gives_the_rule_of_each_power():
    sheet = Worksheet(experiment([(0, 1), (1, 2), (2, 4)], degree=2), Notation(), "")
    assert "x₂′ = (x′² − 0.7) / 0.5" in "".join(sheet._features())


@pytest.mark.parametrize("degree", [7, 9])
def test_an_automatic_run_goes_on_by_formula(degree, tmp_path):
    points = incomes()
    outcome = outcome_of(experiment(points, degree=degree))
    powers = oracle.with_powers(points, degree)
    assert outcome.ending.status == "converged" and outcome.ending.step > MAX_STEPS
    assert outcome.cost == approx(oracle.cost(powers, *oracle.least_squares(powers)))
    np.savetxt(tmp_path / "a.csv", points, delimiter=",")
    assert "went on by formula" in fit([str(tmp_path / "a.csv"), "--degree", str(degree)])


def test_the_loops_limit_does_not_end_a_run_that_goes_on(monkeypatch):
    for module in ("stepper", "closed_form", "run"):
        monkeypatch.setattr(f"engine.training.{module}.MAX_STEPS", 1000)
    run = run_of(incomes(), degree=5)
    foreseen = run.ending
    assert run.finish().ending == foreseen and run.computed == 1000 < foreseen.step
    assert run_of(incomes(), 5000, degree=5).finish().last_step == 5000


def people(model, **settings):
    rng = np.random.default_rng(0)
    rows = np.repeat([(22, 31_000), (45, 42_000), (70, 31_000)], 20, axis=0)
    data = Dataset.of(rng.normal(rows, (2, 2000)), [Variable("age"), Variable("income")])
    return Trajectory(settle(Experiment(data, model, **settings))).finish()


def test_kmeans_standardises_lopsided_features_and_says_so():
    run = people("kmeans")
    facts = run.model.facts(run.at(run.last_step))
    assert facts["sizes"] == [20, 20, 20]
    assert sorted(age for age, _ in facts["centroids"]) == approx([22, 45, 70], abs=2)
    assert all("Standardised" in diagnose(run, step).detail for step in (0, run.last_step))


@pytest.mark.parametrize(("model", "settings"), [("pca", {}), ("kmeans", {"scaling": "none"})])
def test_units_that_decide_the_answer_are_named(model, settings):
    run = people(model, **settings)
    assert run.experiment.scaling == "none"
    for said in (diagnose(run, 0), diagnose(run, run.last_step)):
        assert "units of “income”" in said.headline + said.detail and said.remedy == "standardise"
    scaled = people(model, scaling="standardise")
    assert diagnose(scaled, scaled.last_step).remedy is None


@pytest.mark.parametrize("method", ["rmsprop", "adam", "adagrad"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"degree": 3}, {"intercept": False}, {"batch_size": 3}, {"batch_size": 1, "degree": 2}],
    ids=str,
)
@pytest.mark.parametrize("points", [HOUSES, cloud(np.random.default_rng(5), 300)], ids=len)
def test_the_script_follows_methods_that_magnify_rounding(method, settings, points, tmp_path):
    scaling = "powers" if "degree" in settings else "standardise"
    run = run_of(points, 1500, method=method, alpha=2.0, scaling=scaling, **settings).finish()
    write_script(tmp_path / "a.py", run.experiment, 1500, lambda share: None)
    ended = runpy.run_path(str(tmp_path / "a.py"))
    theta = [*ended["w"], ended["b"]][: run.model.size]
    assert theta == approx(run.model.in_data_units(run.at(1500)), rel=1e-8)


def test_such_a_script_still_learns_from_edited_data(tmp_path):
    script = tmp_path / "a.py"
    write_script(script, experiment(WORKED, method="adam", alpha=0.1), 600, lambda share: None)
    script.write_text(script.read_text("utf-8").replace("[3.0, 3.0]", "[3.0, 9.0]"), "utf-8")
    ended = runpy.run_path(str(script))
    best = oracle.best_line([(1, 1), (2, 2), (3, 9)])
    assert [*ended["w"], ended["b"]] == approx(best, rel=1e-4)


def test_a_polynomial_that_needs_trillions_of_steps_is_still_seen_to_arrive(rng):
    """So far out, one step changes less than rounding does, which must not lose the search."""
    for _ in range(200):
        points = np.column_stack([rng.uniform(0, 10, 8), rng.normal(size=8)])
        run = Trajectory(settle(Experiment(Dataset.of(points), degree=8)))
        if run.model.arrived(run.at(10**14)):
            assert run.ending.status == "converged"
