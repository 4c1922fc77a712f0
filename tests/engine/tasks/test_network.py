"""The network against scikit-learn, its chain rule, its stop, and why it says it is stuck."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.neural_network import MLPClassifier

from engine.data.held_out import with_share_held_out
from engine.data.made_up import SAMPLERS, ring
from engine.defaults import settle
from engine.errors import InputError
from engine.experiment import Experiment, Start
from engine.tasks import arithmetic_of, model_of
from engine.text.notation import Notation
from engine.training.diagnosis import diagnose
from engine.training.optimisers import METHODS
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain
from tests.engine.samples import calculate, labelled, last_word, number


def network(data, **settings):
    return settle(Experiment(data, "network", **settings))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("classes", "count"), [(2, 40), (5, 40), (3, 9000)])
@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
def test_its_penalised_steps_are_those_of_scikit_learn(rng, activation, classes, count):
    x, y = rng.normal(size=(count, 3)), np.arange(count) % classes
    settings = {"hidden": (5, 4, 3), "activation": activation, "alpha": 0.2, "penalty": 0.7}
    run = Trajectory(network(labelled(x, y), **settings), 5).finish()
    theirs = MLPClassifier(
        (5, 4, 3),
        activation.replace("sigmoid", "logistic"),
        solver="sgd",
        alpha=0.7,
        batch_size=count,
        learning_rate_init=0.2,
        momentum=0,
    ).partial_fit(x, y, classes=range(classes))
    first, last = (run.model.facts(run.at(step)) for step in (0, 5))
    theirs.coefs_ = [np.transpose(w) for w in first["w"]]
    theirs.intercepts_ = [np.array(b) for b in first["b"]]
    for step in range(5):
        assert theirs.partial_fit(x, y).loss_ == approx(run.cost_at(step))
    for mine, w in zip(last["w"], theirs.coefs_, strict=True):
        assert np.transpose(mine) == approx(w)
    assert last["accuracy"] == approx(theirs.score(x, y))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_chain_rule_of_every_parameter_is_the_slope_of_one_loss(rng, classes):
    x, y = rng.normal(size=(6, 2)), np.arange(6) % classes
    run = Trajectory(network(labelled(x, y), hidden=(2, 6, 1)))
    model, theta, sums = run.model, run.at(0), arithmetic_of(run, 0, Notation())
    for j, nudge in enumerate(1e-6 * np.eye(model.size)):
        up, down = (model.probabilities(theta + way * nudge, x)[y[4], 4] for way in (1, -1))
        lines = sums.lines((j,), selected=4)
        [chain] = [line for line in lines if line.label == "ringed example"]
        assert number(chain.result) == approx(np.log(down / up) / 2e-6, rel=1e-3, abs=1e-9)
        for line in filter(lambda line: line.numbers, lines):
            assert calculate(plain(line.numbers)) == approx(number(line.result), rel=1e-3)


def test_weights_in_the_data_s_units_predict_alike_and_start_the_same_run(rng):
    data = labelled(rng.normal(size=(20, 2)) * (3, 100) + (5, -40), np.arange(20) % 2)
    run = Trajectory(network(data), 3).finish()
    facts = run.model.facts(run.at(3))
    layers = [np.column_stack(pair) for pair in zip(facts["w"], facts["b"], strict=True)]
    start = Start(tuple(np.concatenate(layers, axis=None)))
    for scaling in ("none", "standardise"):
        again = Trajectory(network(data, start=start, scaling=scaling))
        assert again.cost_at(0) == approx(run.cost_at(3))


def test_a_held_out_row_changes_nothing_that_is_learnt():
    data = with_share_held_out(ring(0), 0.25, seed=0)
    moved = data.moved(len(data), (50, -70, 0))
    first, second = (Trajectory(network(each), 20).finish() for each in (data, moved))
    assert (first.at(20) == second.at(20)).all()
    assert first.figures_at(20)["unseen_cost"] != second.figures_at(20)["unseen_cost"]


@pytest.mark.parametrize(
    ("shape", "method"), [*(("ring", m) for m in METHODS), ("xor", "plain"), ("moons", "plain")]
)
def test_the_defaults_separate_the_examples_and_stop(shape, method):
    run = Trajectory(network(SAMPLERS[shape](0), method=method)).finish()
    assert run.model.accuracy(run.at(run.last_step)) > 0.98 and run.last_step <= 6000
    assert diagnose(run, run.last_step).tone == "good"


def test_the_end_does_not_depend_on_how_the_steps_are_fetched():
    experiment = network(ring(0), hidden=(1,), method="adam")
    slow = Trajectory(experiment)
    while not slow.is_complete:
        slow.extend(37)
    assert slow.ending == Trajectory(experiment).finish().ending


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hidden": (2,)}, "Too few units"),
        ({"hidden": (3,), "start": Start((0.0,) * 13)}, "Equal weights"),
        ({"hidden": (1,), "activation": "relu", "start": Start((1, 1, -9, 1, 0))}, "Dead units"),
        ({"hidden": (2,), "start": Start((1, 2, 40, 2, 1, -40, 1, -1, 0))}, "Saturated"),
        ({"alpha": 30}, "Jittering"),
    ],
)
def test_a_stuck_run_is_explained(settings, words):
    remark = last_word(network(ring(0), **settings))
    assert words in remark.headline and remark.remedy


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"hidden": ()}, "1 to 4 hidden layers"),
        ({"hidden": (2,) * 5}, "1 to 4 hidden layers"),
        ({"hidden": (13,)}, "1 to 12 units"),
        ({"activation": "swish"}, "tanh, relu, sigmoid"),
        ({"data": labelled(np.zeros(50_001), np.zeros(50_001))}, "up to 50,000 rows"),
    ],
)
def test_past_a_limit_it_is_refused(settings, words):
    with pytest.raises(InputError, match=words):
        replace(network(ring(0)), **settings)


@pytest.mark.parametrize("scaling", ["none", "standardise", "powers"])
def test_a_curve_has_the_terms_of_the_course_whatever_its_scaling(rng, scaling):
    x = rng.normal(size=(30, 2)) * (2, 0.5) + (1, -3)
    data = labelled(x, np.arange(30) % 2)
    model = model_of(Experiment(data, "logistic", degree=3, scaling=scaling))
    theta, (a, b) = rng.normal(size=10), x.T
    terms = [a, b, a * a, a * b, b * b, a**3, a * a * b, a * b * b, b**3]
    facts = model.facts(theta)
    assert model.scores(theta, x)[0] == approx(facts["w"] @ np.array(terms) + facts["b"])
