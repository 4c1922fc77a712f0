"""What the status line says of a classifier."""

from dataclasses import replace

import numpy as np
import pytest

from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from tests.engine.samples import labelled, last_word, scaled


@pytest.mark.parametrize("classes", [2, 3])
def test_a_rare_feature_of_one_class_does_not_make_the_classes_separable(rng, classes):
    y = np.arange(200) % classes
    x = np.column_stack([rng.normal(size=200) + y / 2, (y == 1) & (np.arange(200) < 10)])
    remark = diagnose(Trajectory(scaled(labelled(x, y), "logistic")), 0)
    assert remark.headline == "A line can separate only some of the points."
    assert "no finite minimum" in remark.detail


@pytest.mark.parametrize("far", [0, 1e6])
@pytest.mark.parametrize(("classes", "subject"), [(2, "A line"), (3, "Lines")])
def test_classes_that_are_apart_are_called_separable(rng, classes, subject, far):
    y = np.arange(60) % classes
    x = rng.uniform(size=(60, 2)) + 1.01 * y[:, None] * (1, 0)
    x[0, 0] -= far
    remark = diagnose(Trajectory(scaled(labelled(x, y), "logistic")), 0)
    assert remark.headline == f"{subject} can separate the classes."


def test_only_a_classifier_that_beats_guessing_ends_in_green(rng):
    y = np.arange(100) % 2
    for _ in range(10):
        angles = rng.uniform(0, 2 * np.pi, 100)
        ring = (1 + 2 * y[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
        experiment = scaled(labelled(ring, y), "logistic", alpha=2.0)
        remark = last_word(experiment)
        assert remark.tone == "warning" and "A line cannot separate" in remark.detail
        clouds = rng.normal(size=(100, 2)) + 1.2 * y[:, None]
        assert last_word(replace(experiment, data=labelled(clouds, y))).tone == "good"


def test_a_run_that_jitters_on_a_ring_is_near_guessing_too(rng):
    y, angles = np.arange(100) % 2, rng.uniform(0, 2 * np.pi, 100)
    ring = (1 + 2 * y[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
    remark = last_word(scaled(labelled(ring, y), "logistic", batch_size=10, alpha=0.1))
    assert remark.state == "jittering" and "near guessing" in remark.headline
    assert "A line cannot separate" in remark.detail
