"""Saving and opening `.descent` files."""

import json
import os
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from engine.data.features import Basis
from engine.dataset import BLOCK_ROWS, Dataset, Variable
from engine.document import Document, load, save
from engine.edits import with_data
from engine.errors import InputError
from engine.experiment import Experiment, Start
from engine.saved.contents import Question, Scene
from engine.saved.snapshot import Display, Pin, Stage
from engine.tasks import TASKS as REGISTRY
from engine.trajectory import Trajectory
from tests.engine.samples import NOT_A_NUMBER, OWN_DATA, TASKS, task, texts_of

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.descent"
VERSION_2 = VERSION_1.with_name("version-2.descent")

DATA = Dataset.of(
    [(0.1, 1 / 3), (2, -4e-7), (3.5, 6), (5, 9)], [Variable("day", True), Variable("<b>€</b>")]
)
EXPERIMENT = Experiment(
    DATA,
    degree=2,
    intercept=False,
    scaling="standardise",
    auto_scaling=False,
    alpha=0.1 + 0.2,
    auto_alpha=False,
    start=Start((1 / 7, -2.0), Basis((0.0,), (3.0,), 2, False)),
    method="adam",
    batch_size=2,
    simultaneous=False,
    seed=7,
)
DISPLAY = Display(
    residuals=False,
    best_fit=True,
    log_cost=False,
    theta=True,
    speed="30",
    cost_view="bowl",
    axes=(1, 0),
    against=0,
    predict_at=2.5,
    turn=(10.0, 20.0),
    hidden=frozenset({"alpha", "cost_plot"}),
)
DOCUMENT = Document(
    Stage(
        EXPERIMENT, (Pin("slow", Experiment(DATA, alpha=0.001, auto_alpha=True), 40),), 12, DISPLAY
    ),
    (
        Scene("Welcome", "Two columns.", table=(("x", "y"), ("1", "2"))),
        Scene("Kinds", question=Question("choice", "Which?", "So.", ("this", "that"), 1)),
        Scene(
            "Run",
            stage=Stage(Experiment(Dataset.of([(1, 3)])), display=Display(log_cost=False)),
            stops=(1, "end"),
        ),
    ),
    "A lesson",
)


def values(thing):
    """Everything in it, in a form that compares by value."""
    if isinstance(thing, Dataset):
        return thing.variables, thing.rows().tobytes()
    if is_dataclass(thing):
        return {field.name: values(getattr(thing, field.name)) for field in fields(thing)}
    return [*map(values, thing)] if isinstance(thing, tuple) else thing


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.descent"


def test_every_setting_comes_back_exactly(path):
    switches = {f.name: not f.default for f in fields(Display) if isinstance(f.default, bool)}
    flipped = Document(replace(DOCUMENT.stage, display=replace(DISPLAY, **switches)))
    for document in (Document(), DOCUMENT, flipped):
        save(document, path)
        assert values(load(path)) == values(document)


def test_large_data_comes_back_exactly_and_is_stored_once(path, rng):
    rows = rng.normal(size=(2 * BLOCK_ROWS + 5, 3))
    experiment = Experiment(Dataset.of(rows).removed(3))
    document = Document(Stage(experiment, (Pin("same data", experiment),)))
    save(document, path)
    assert values(load(path)) == values(document) and path.stat().st_size < 1.5 * rows.nbytes


def test_large_data_keeps_its_held_out_rows(path, rng):
    rows, marks = rng.normal(size=(BLOCK_ROWS + 5, 2)), rng.random(BLOCK_ROWS + 5) < 0.3
    save(Document(Stage(Experiment(Dataset.of(rows).holding_out(marks)))), path)
    data = load(path).stage.experiment.data
    assert np.array_equal(data.rows(), rows[~marks])
    assert np.array_equal(data.unseen.rows(), rows[marks])


def document_of(rng, kind):
    experiment = task(rng, kind, 9, epsilon=0.01, clusters=2)
    if "start" in REGISTRY[experiment.model].choices:
        run = Trajectory(experiment, 2).finish()
        experiment = replace(experiment, start=run.model.start_at(run.at(2)))
    return Document(Stage(experiment, (Pin("before", replace(experiment, start=None)),)))


@pytest.mark.parametrize("kind", [*TASKS, *OWN_DATA])
def test_every_task_comes_back_exactly(path, rng, kind):
    document = document_of(rng, kind)
    save(document, path)
    assert values(load(path)) == values(document)


def test_a_pin_that_the_data_has_outgrown_comes_back(path):
    variables = [Variable("x"), Variable("class", labels=tuple("ABC"))]
    two = Experiment(Dataset.of([(0, 0), (1, 1)], variables), "logistic", start=Start((1.0, 2.0)))
    document = Document(Stage(with_data(two, two.data.added((2, 2))), (Pin("two", two),)))
    save(document, path)
    assert values(load(path)) == values(document)


def test_no_edit_makes_data_that_could_not_be_opened(monkeypatch):
    data = Dataset.of([(1e-200, 1), (1, 2)])
    for edit in (lambda: data.removed(1), lambda: data.moved(1, (0, 2))):
        with pytest.raises(InputError, match="only values below"):
            edit()
    monkeypatch.setattr("engine.dataset.MAX_ROWS", 2)
    with pytest.raises(InputError, match="more than 2 rows"):
        data.added((3, 4))


def test_version_1_still_opens():
    assert values(load(VERSION_1)) == values(DOCUMENT)


def test_version_2_keeps_the_names_of_its_keys(path):
    """The file has every key that the app writes, but for those of a kept table."""
    opened = load(VERSION_2)
    assert values(replace(opened, other_tasks=(), scene=None)) == values(DOCUMENT)
    clustering, anomaly, landscape = (stage.experiment for stage in opened.other_tasks)
    assert (clustering.clusters, anomaly.epsilon, landscape.terrain) == (2, 0.01, "valley")
    save(opened, path)
    assert json.loads(path.read_bytes()) == json.loads(VERSION_2.read_bytes())


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save(DOCUMENT, path)
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]


def test_a_missing_folder_or_file_is_named(path):
    with pytest.raises(InputError, match="not saved"):
        save(DOCUMENT, path / "work.descent")
    with pytest.raises(InputError, match="cannot be opened"):
        load(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (VERSION_1.read_bytes()[:400], "damaged"),
        (b'{"format":' + b"[" * 5000, "damaged"),
        (b'{"name": "other"}', "not a Gradient Descent Explorer file"),
        (b'{"format": "gradient-descent-explorer", "version": 999}', "newer"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_names_its_cause(path, text, cause):
    path.write_bytes(text)
    with pytest.raises(InputError, match=cause):
        load(path)


@pytest.mark.parametrize(
    "basis",
    [
        {"shift": [], "scale": []},
        {"shift": [0, 0], "scale": [1, 1], "degree": 1},
        {"scale": [1, 1]},
        {"scale": [0]},
        {"degree": 1},
        {"degree": 10**6},
        {"intercept": True},
    ],
    ids=str,
)
def test_a_start_that_does_not_fit_its_model_is_refused(path, basis):
    file = json.loads(VERSION_1.read_bytes())
    file["document"]["stage"]["experiment"]["start"]["basis"] |= basis
    path.write_text(json.dumps(file))
    with pytest.raises(InputError, match="start"):
        load(path)


def places(node):
    """Every (container, key) of a JSON value."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@pytest.mark.parametrize("kind", [None, *TASKS[1:], *OWN_DATA])
def test_any_damage_gives_a_document_that_runs_or_a_message(path, rng, kind):
    save(document_of(rng, kind) if kind else DOCUMENT, path)
    whole = path.read_bytes()
    odd = [None, True, 0, -1, 1, 3, 10**30, 1e-320, 1e150, -1e308, "", "end", [], [0], [[1]], {}]
    odd += [*REGISTRY, ["A"], ["A", "B"]]
    outcomes = set()
    for _ in range(150 if kind else 600):
        file = json.loads(whole)
        spots = list(places(file))
        for spot in rng.integers(len(spots), size=rng.integers(1, 3)):
            container, key = spots[spot]
            container[key] = odd[rng.integers(len(odd))]
        path.write_text(json.dumps(file))
        try:
            stage = load(path).stage
        except InputError as error:
            outcomes.add("refused")
            assert path.name in str(error)
            continue
        run = Trajectory(stage.experiment, 3).finish()
        outcomes.add("opened")
        assert not NOT_A_NUMBER.search(texts_of(run, run.last_step))
    assert outcomes == {"opened", "refused"}


def hand_written(path, version, **settings):
    rows = [[2104, 460], [1416, 232], [1534, 315], [852, 178]]
    data = {"variables": [{"name": "size"}, {"name": "price"}], "rows": rows}
    document = {"stage": {"experiment": {"data": 0, **settings}}}
    file = {"format": "gradient-descent-explorer", "version": version, "datasets": [data]}
    path.write_text(json.dumps(file | {"document": document}))
    return path


@pytest.mark.parametrize("version", [1, 2])
def test_a_rate_that_is_left_out_is_picked(path, version):
    experiment = load(hand_written(path, version)).stage.experiment
    assert experiment.auto_alpha and Trajectory(experiment).finish().ending.status == "converged"


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("flags", [{}, {"auto_alpha": True, "auto_scaling": True}])
def test_a_stored_rate_and_scaling_are_never_picked_again(path, version, flags):
    for scaling in ({}, {"scaling": "none"}, {"scaling": "centre"}):
        loaded = load(hand_written(path, version, alpha=7e-7, **scaling, **flags)).stage.experiment
        assert (loaded.alpha, loaded.scaling) == (7e-7, scaling.get("scaling", "none"))
        assert loaded.auto_alpha == (version == 1 or bool(flags))


def test_an_unknown_key_anywhere_is_named(path):
    save(DOCUMENT, path)
    for version, whole in ((2, path.read_bytes()), (1, VERSION_1.read_bytes())):
        count = sum(isinstance(node[key], dict) for node, key in places([json.loads(whole)]))
        for place in range(count):
            file = json.loads(whole)
            objects = [node[key] for node, key in places([file]) if isinstance(node[key], dict)]
            objects[place]["rowz"] = []
            path.write_text(json.dumps(file))
            if version == 1:
                opened = load(path)
                assert [key[-4:] for key in opened.passed_over] == ["rowz"]
                assert values(replace(opened, passed_over=())) == values(DOCUMENT)
            else:
                with pytest.raises(InputError, match=r"unknown key .*rowz"):
                    load(path)
