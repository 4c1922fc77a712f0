"""A task that is only a record and a line in the registry runs, explains itself and is saved."""

import json
from dataclasses import replace

import pytest
from pytest import approx

from engine.cli.fit import fit
from engine.dataset import Dataset
from engine.defaults import settle
from engine.document import Document, load, save
from engine.edits import cleared, label_of
from engine.errors import InputError
from engine.experiment import Experiment
from engine.geometry.cost_surface import surface_of
from engine.saved.snapshot import Stage
from engine.tasks import TASKS, arithmetic_of, model_of
from engine.text.notation import Notation
from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from tests.toy_task import TOY, TOY_WITH_OWN_DATA, Places

POINTS = ((1.0, 2.0), (3.0, 10.0), (14.0, 12.0))  # their mean is (6, 8)


@pytest.fixture(params=[(TOY, Dataset.of), (TOY_WITH_OWN_DATA, Places)], ids=["points", "own data"])
def toy(request, monkeypatch):
    task, data = request.param
    monkeypatch.setitem(TASKS, task.name, task)
    return settle(Experiment(data(POINTS), task.name, pull=1.0))


def test_it_converges_by_the_size_of_its_gradient(toy):
    run = Trajectory(toy).finish()
    assert run.model.minimum is None and diagnose(run, run.last_step).state == "converged"
    assert run.at(run.last_step) == approx([3, 4], rel=1e-5)
    assert run.figures_at(1) == {"distance": approx(1)}
    assert label_of(model_of(toy)) == "α = 0.1, pull 1" and len(cleared(toy).data) == 0
    lines = arithmetic_of(run, 0, Notation()).lines((0, 1))
    assert [line.result for line in lines if line.is_update] == ["0.6", "0.8"]


def test_its_settings_decide_which_surface_is_kept(toy):
    runs = [Trajectory(each) for each in (toy, replace(toy, alpha=0.2), replace(toy, pull=2.0))]
    same, other_rate, other_pull = (surface_of(run, (0, 1), run.at(0)).key for run in runs)
    assert same == other_rate != other_pull


def test_it_runs_in_fit(toy, tmp_path):
    table = tmp_path / "points.csv"
    table.write_text("a,b\n" + "".join(f"{a},{b}\n" for a, b in POINTS))
    arguments = [str(table), "--model", toy.model, "--pull", "1"]
    report = json.loads(fit([*arguments, "--json"]))
    assert (report["status"], report["x"], report["m"]) == ("converged", ["a", "b"], 3)
    assert [*report["theta"], report["distance"]] == approx([3, 4, 5], rel=1e-5)
    assert "theta = (0.6, 0.8), distance = 1," in fit([*arguments, "--steps", "1"])
    with pytest.raises(InputError, match="linear takes no pull"):
        fit([str(table), "--pull", "1"])


def test_it_is_saved_with_flat_keys_and_refuses_unknown_ones(toy, tmp_path):
    path = tmp_path / "toy.descent"
    save(Document(Stage(toy)), path)
    opened, text = load(path).stage.experiment, path.read_text("utf-8")
    assert replace(opened, data=toy.data) == toy
    assert opened.data.rows().tolist() == [*map(list, POINTS)]
    assert json.loads(text)["document"]["stage"]["experiment"]["pull"] == 1
    for right, wrong, cause in [
        ('"pull"', '"push"', "unknown key.*experiment.push"),
        ('"pull":1.0', '"pull":-1', "The pull must be 0 or more"),
        ('"datasets":[{', '"datasets":[{"extra":1,', r"unknown key.*datasets\[0\].extra"),
    ]:
        path.write_text(text.replace(right, wrong), "utf-8")
        with pytest.raises(InputError, match=cause):
            load(path)
