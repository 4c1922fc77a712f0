"""A plain symbol is in the data's units, and a scaled value has a prime."""

import csv
import re

import numpy as np
import pytest

from engine.data.features import SCALINGS
from engine.experiment import Start
from engine.exports.spreadsheets import write_steps
from engine.saved.placeholders import Quantities
from engine.saved.snapshot import Display
from engine.tasks import arithmetic_of
from engine.text.notation import Notation
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain
from tests.engine.samples import labelled, scaled

HOUSES = np.array([(2104, 460), (1416, 232), (1534, 315), (852, 178)], dtype=float)
PEOPLE = np.array([(20, 21e3), (24, 25e3), (25, 20e3), (60, 80e3), (64, 70e3), (59, 75e3)])


def figures(experiment, step=0):
    return Quantities(Trajectory(experiment, step + 1).finish(), step, Display())


def last_row(experiment, path):
    write_steps(path, experiment, 0, Notation(), lambda share: None)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {name: float(cell) for name, cell in list(csv.DictReader(file))[-1].items()}


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("degree", [1, 2])
def test_placeholders_are_in_the_datas_units_whatever_the_scaling(scaling, degree):
    x, y = HOUSES.T / [[1000], [1]]
    start = (30.0, 5.0, 7.0)[-1 - degree :]
    of = figures(scaled(np.c_[x, y], degree=degree, scaling=scaling, start=Start(start)))
    errors = np.polyval([*start[-2::-1], start[-1]], x) - y
    best = np.polyfit(x, y, degree)
    expected = {"w": start[0], "b": start[-1], "best_w": best[-2], "best_b": best[-1]}
    expected |= {"dw": np.mean(errors * x), "db": errors.mean()}
    assert {name: of.value(name) for name in expected} == pytest.approx(expected)
    assert of.value("change_w") == pytest.approx(of.value("next_w") - start[0])


@pytest.mark.parametrize("name", ["w", "b"])
def test_the_scaled_placeholders_add_up(name):
    value = figures(scaled(HOUSES), 2).value
    moved = value(f"scaled_{name}") - value("alpha") * value(f"scaled_d{name}")
    assert value(f"scaled_next_{name}") == pytest.approx(moved)


def test_the_slope_along_a_real_angle_agrees_with_a_small_step():
    of = figures(scaled(PEOPLE / (1, 1000), "pca", alpha=1e-6))
    rise = of.value("next_cost") - of.value("cost")
    assert of.value("dw") == pytest.approx(rise / of.value("change_w"), rel=1e-4)


def test_the_step_table_of_k_means_has_the_centroids_in_the_datas_units(tmp_path):
    experiment = scaled(PEOPLE, "kmeans", clusters=2, start=Start((20, 2e4, 60, 8e4)))
    row, young = last_row(experiment, tmp_path / "steps.csv"), PEOPLE[:3].mean(axis=0)
    assert [row["μ₁.x₁"], row["μ₁.x₂"]] == pytest.approx(young)
    primed = (young - PEOPLE.mean(axis=0)) / PEOPLE.std(axis=0)
    assert [row["μ₁.x₁′"], row["μ₁.x₂′"]] == pytest.approx(primed)
    run = Trajectory(experiment).finish()
    assign, move = (arithmetic_of(run, step, Notation()).lines(())[1] for step in (0, 1))
    assert assign.formula.startswith("(20, 20000), or μ₁′ = (−1.1")
    assert (plain(move.numbers), move.result) == ("(69/3, 66000/3)", "(23, 22000)")


@pytest.mark.parametrize(("classes", "suffix"), [(2, ""), (3, "[3]")])
def test_the_step_table_of_a_classifier_has_its_weights_in_the_datas_units(
    tmp_path, classes, suffix
):
    x = 100 + 5 * np.arange(12.0)
    data = labelled(x[:, None], np.arange(12) % classes)
    row = last_row(scaled(data, "logistic", alpha=1.0), tmp_path / "steps.csv")
    w = row[f"w′{suffix}"] / x.std()
    assert row[f"w{suffix}"] == pytest.approx(w)
    assert row[f"b{suffix}"] == pytest.approx(row[f"b′{suffix}"] - w * x.mean())


def test_a_scaled_gaussian_has_primes_and_its_real_mean_beside_them():
    lines = arithmetic_of(Trajectory(scaled(PEOPLE, "anomaly")), 0, Notation()).lines(())
    assert [line.name for line in lines[:4]] == ["μ₁′", "μ₂′", "σ₁′²", "σ₂′²"]
    real = [float(text) for text in re.findall(r"=\s([\d.e]+)", lines[4].formula)]
    assert real == pytest.approx([*PEOPLE.mean(axis=0), *PEOPLE.var(axis=0)], rel=1e-4)


@pytest.mark.parametrize("model", ["linear", "pca"])
def test_a_nearly_perfect_fit_does_not_read_as_perfect(model):
    run = Trajectory(scaled([(1, 1), (2, 2.001), (3, 3)], model)).finish()
    assert re.search(r"(0\.|99\.)9999", arithmetic_of(run, run.last_step, Notation()).summary)
    if model == "pca":
        assert Quantities(run, 0, Display()).text("best_share").startswith("99.9999")
