"""The short cuts for many rows give what the plain formulas give."""

from contextvars import copy_context

import numpy as np
import pytest
from pytest import approx
from scipy.special import log_softmax
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression

from engine.dataset import Dataset
from engine.experiment import Experiment, Start
from engine.geometry.box import Box
from engine.geometry.cost_grid import Sampling
from engine.geometry.cost_surface import Surface
from engine.geometry.view_limits import cost_frame
from engine.progress import uses_two_cores
from engine.tasks import model_of
from engine.trajectory import Trajectory
from tests.engine.samples import labelled, tagged, task

MANY = 120_000


def classified(rng, count, features, classes, sharpness=1.0):
    x = rng.standard_t(5, size=(count, features))
    x = x[x[:, 0].argsort()]  # files often are sorted
    scores = sharpness * x @ rng.normal(size=(features, classes))
    return x, (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)


def by_the_book(x, y, theta):
    """J, its gradient and the accuracy."""
    design = np.column_stack([x, np.ones(len(x))])
    z = design @ theta.reshape(-1, design.shape[1]).T
    sums = z.shape[1]
    likeliest = z[:, 0] >= 0 if sums == 1 else z.argmax(axis=1)
    logs = log_softmax(np.column_stack([np.zeros(len(z)), z]) if sums == 1 else z, axis=1)
    errors = (np.exp(logs) - np.eye(logs.shape[1])[y])[:, -sums:]
    cost = -logs[np.arange(len(y)), y].mean()
    return cost, (errors.T @ design).ravel() / len(y), np.mean(likeliest == y)


def finished(sampling):
    while sampling.wants_work:
        sampling.work()
    return sampling.grid


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("size", [0, 1, 1e4], ids=["all tied", "usual", "overflowing"])
def test_a_classifiers_pass(rng, classes, size):
    x, y = classified(rng, 40_000, 3, classes)
    model = model_of(Experiment(labelled(x, y), "logistic"))
    theta = size * rng.normal(size=model.size)
    cost, gradient, accuracy = by_the_book(x, y, theta)
    assert model.error_cost(theta) == approx(cost, rel=1e-12)
    assert model.gradient(theta) == approx(gradient, abs=1e-13)
    assert model.accuracy(theta) == accuracy


@pytest.mark.parametrize("size", [0, 1])
def test_a_taggers_pass(rng, size):
    x, has = rng.normal(size=(40_000, 2)), rng.random((3, 40_000)) < 0.3
    model = model_of(Experiment(tagged(x, [1, 2, 4] @ has), "multilabel"))
    theta = size * rng.normal(size=(3, 3))
    alone = [by_the_book(x, y.astype(int), weights) for y, weights in zip(has, theta, strict=True)]
    costs, gradients, accuracies = zip(*alone, strict=True)
    assert model.error_cost(theta.ravel()) == approx(sum(costs), rel=1e-12)
    assert model.gradient(theta.ravel()) == approx(np.ravel(gradients), abs=1e-13)
    assert model.tag_accuracies(theta.ravel()) == list(accuracies)
    is_right = (theta[:, :2] @ x.T + theta[:, 2:] >= 0) == has
    assert model.accuracy(theta.ravel()) == is_right.all(axis=0).mean()


@pytest.mark.parametrize("size", [0, 1, 1e4], ids=["all tied", "usual", "overflowing"])
@pytest.mark.parametrize("fewest_tags", [0, 1])
def test_a_pass_of_softmax_over_tags(rng, size, fewest_tags):
    x, labels = rng.normal(size=(40_000, 2)), rng.integers(fewest_tags, 8, 40_000)
    model = model_of(Experiment(tagged(x, labels), "multilabel", softmax=True))
    theta, design = size * rng.normal(size=(4 - fewest_tags, 3)), np.insert(x, 2, 1, axis=1)
    has = labels[:, None] & [1, 2, 4] > 0
    is_of = np.column_stack([labels == 0, has])[:, fewest_tags:]
    y, logs = is_of / is_of.sum(axis=1, keepdims=True), log_softmax(design @ theta.T, axis=1)
    assert model.error_cost(theta.ravel()) == approx(-(y * logs).sum() / len(x), rel=1e-12)
    gradient = (np.exp(logs) - y).T @ design / len(x)
    assert model.gradient(theta.ravel()) == approx(gradient.ravel(), abs=1e-13)
    is_right = (logs.argmax(axis=1)[:, None] + fewest_tags == [1, 2, 3]) == has
    assert model.tag_accuracies(theta.ravel()) == is_right.mean(axis=0).tolist()
    assert model.accuracy(theta.ravel()) == is_right.all(axis=1).mean()


def test_two_cores_take_the_same_steps_to_the_last_bit(rng):
    experiment = Experiment(labelled(*classified(rng, MANY, 30, 5)), "logistic")
    context = copy_context()
    context.run(uses_two_cores.set, True)
    shared = context.run(lambda: Trajectory(experiment, 3).finish())
    alone = Trajectory(experiment, 3).finish()
    assert shared.at(3).tolist() == alone.at(3).tolist() and shared.cost_at(3) == alone.cost_at(3)


def test_a_tiny_cost_keeps_its_digits():
    y = np.arange(40_000) % 2
    model = model_of(Experiment(labelled(2.0 * y - 1, y), "logistic"))
    assert model.error_cost(np.array([50.0, 0])) == approx(np.exp(-50), rel=1e-12, abs=0)


@pytest.mark.filterwarnings("ignore:.*C.* was deprecated:FutureWarning")
@pytest.mark.parametrize(("classes", "penalty"), [(2, 0), (2, 500), (3, 0)])
def test_the_minimum_from_a_samples_start(rng, classes, penalty):
    x, y = classified(rng, MANY, 2, classes)
    model = model_of(Experiment(labelled(x, y), "logistic", penalty=penalty))
    peer = LogisticRegression(C=1 / penalty if penalty else np.inf, solver="newton-cg", tol=1e-11)
    weights = np.array(model.facts(model.minimum)["w"]).ravel()
    assert weights == approx(peer.fit(x, y).coef_.ravel(), abs=1e-7)


def test_a_sample_that_overlaps_does_not_hide_a_rare_feature_that_separates(rng):
    x, y = classified(rng, MANY, 2, 2)
    x[:, 1] = 0
    x[1:4, 1], y[1:4] = 1, 1
    assert model_of(Experiment(labelled(x, y), "logistic")).minimum is None


@pytest.mark.parametrize("kind", ["spread", "far from 0", "whole numbers", "an outlier"])
def test_kmeans_by_tiles(rng, kind):
    x = {
        "spread": rng.uniform(size=(MANY, 2)),
        "far from 0": rng.normal(size=(MANY, 2)) + 1e6,
        "whole numbers": rng.poisson(9, size=(MANY, 2)).astype(float),
        "an outlier": np.vstack([rng.normal(size=(MANY, 2)), [(300, -200)]]),
    }[kind]
    start = x[:4] + rng.normal(size=(4, 2)) / 100
    experiment = Experiment(Dataset.of(x), "kmeans", clusters=4, start=Start(tuple(start.ravel())))
    run = Trajectory(experiment, 20).finish()
    peer, facts = KMeans(4, init=start, tol=0, max_iter=10).fit(x), run.model.facts(run.at(20))
    assert np.array(facts["centroids"]) == approx(peer.cluster_centers_, abs=1e-7)
    assert facts["sizes"] == np.bincount(peer.labels_).tolist()
    assert run.cost_at(20) == approx(peer.inertia_ / len(x), rel=1e-8)


@pytest.mark.parametrize(
    ("features", "classes", "sharpness", "axes"),
    [(1, 2, 1, (0, 1)), (2, 2, 6, (0, 1)), (2, 3, 2, (0, 1)), (2, 3, 1, (0, 5)), (6, 4, 1, (1, 2))],
)
def test_contours_are_fine_and_true(rng, features, classes, sharpness, axes):
    x, y = classified(rng, 40_000, features, classes, sharpness)
    model = model_of(Experiment(labelled(x, y), "logistic"))
    surface, best = Surface(model, axes, model.minimum, ""), model.minimum[list(axes)]
    box = Box.around(best / 2, [1 + abs(best).max()] * 2)
    grid = finished(Sampling(surface, box))
    points = np.vstack([best, rng.uniform(box.low, box.high, (15, 2))])
    costs = [by_the_book(x, y, theta)[0] for theta in surface.lift(points)]
    lowest_contour = np.ptp(grid.values) / 400  # above the floor
    assert len(grid.values) > 140
    assert grid.heights(points) == approx(costs, abs=lowest_contour / 2)


@pytest.mark.parametrize("count", [300, 40_000])
@pytest.mark.parametrize(
    ("features", "classes", "origin", "axes"),
    [(1, 2, 20, (0, 1)), (1, 2, 2000, (0, 1)), (2, 2, 100, (0, 2)), (2, 3, 100, (3, 4))],
)
def test_contours_are_true_in_a_narrow_valley(rng, count, features, classes, origin, axes):
    """Unscaled features far from 0, such as years, make one narrower than an even grid's cells."""
    x, y = classified(rng, count, features, classes, sharpness=2)
    check_contours(rng, x + origin, y, axes, share=0.02)


@pytest.mark.parametrize(("classes", "axes"), [(2, (0, 1)), (3, (0, 1)), (3, (0, 4))])
def test_contours_are_true_where_classes_hardly_overlap(rng, classes, axes):
    check_contours(rng, *classified(rng, 40_000, 2, classes, sharpness=20), axes, share=0.1)


def check_contours(rng, x, y, axes, share):
    """On each, J is off by no more than this share of the contour's height above the minimum."""
    run = Trajectory(Experiment(labelled(x, y), "logistic", scaling="none"), 0)
    surface = Surface(run.model, axes, run.model.minimum, "")
    box = cost_frame(run, surface)
    grid, floor = finished(Sampling(surface, box)), by_the_book(x, y, run.model.minimum)[0]
    contours = grid.contours(box)
    assert len(contours) > 5
    lowest_rise = contours[0].level - floor
    assert grid.heights(run.model.minimum[list(axes)]) == approx(floor, abs=share * lowest_rise)
    for contour in contours:
        (outline,) = contour.outlines  # a convex cost has no islands
        along = np.vstack([outline, (outline[1:] + outline[:-1]) / 2])
        points = rng.permutation(along[box.contains(along)])[:6]
        costs = [by_the_book(x, y, theta)[0] for theta in surface.lift(points)]
        assert costs == approx([contour.level] * len(costs), abs=share * (contour.level - floor))


@pytest.mark.parametrize("half", [1e-7, 1, 1e6, 1e200])
@pytest.mark.parametrize(("kind", "penalty"), [("softmax", 3000), ("multilabel", 0)])
def test_contours_at_any_zoom(rng, kind, penalty, half):
    model = model_of(task(rng, kind, 6500, penalty=penalty if half < 1e100 else 0))
    surface, box = Surface(model, (0, 1), model.minimum, ""), Box.around((1, 1), (half, half))
    grid = Sampling(surface, box).first_grid(lambda share: None)
    points = grid.box.grid(3)
    assert grid.heights(points) == approx(surface.heights(points), abs=np.ptp(grid.values) / 200)
