"""Anomaly detection."""

from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from engine.tasks import arithmetic_of
from engine.text.notation import Notation
from tests.engine.samples import calculate, ended, number, outcome, task


@pytest.mark.parametrize("count", [50, 9000])
def test_anomalies_are_the_points_of_low_density(rng, count):
    run, facts, _ = outcome(task(rng, "anomaly", count, epsilon=0.05))
    rows = run.experiment.data.rows()
    first, second = (NormalDist(side.mean(), side.std()) for side in rows.T)
    low = [n for n, (a, b) in enumerate(rows.tolist(), 1) if first.pdf(a) * second.pdf(b) < 0.05]
    assert facts["anomalies"] == low != []
    assert facts["mean"] + facts["variance"] == approx([*rows.mean(axis=0), *rows.var(axis=0)])
    assert [first.pdf(a) * second.pdf(b) for a, b in run.model.ellipse(0.05)] == approx([0.05] * 97)


def test_a_feature_that_never_varies_is_named():
    _, facts, remark = ended("anomaly", [(1, 0.1), (2, 0.1), (4, 0.1)])
    assert remark.headline == "“y” never varies." and facts["anomalies"] == []


@pytest.mark.parametrize("count", [50, 9000])
def test_the_tilted_gaussian_is_the_one_with_the_full_covariance(rng, count):
    run, facts, remark = outcome(task(rng, "anomaly", count, epsilon=0.05, tilted=True))
    rows = run.experiment.data.rows()
    covariance = np.cov(rows.T, bias=True)

    def density(points):
        away = points - rows.mean(axis=0)
        squares = (away @ np.linalg.inv(covariance) * away).sum(axis=1)
        return np.exp(-squares / 2) / (2 * np.pi * np.sqrt(np.linalg.det(covariance)))

    assert facts["anomalies"] == (1 + np.flatnonzero(density(rows) < 0.05)).tolist() != []
    assert facts["covariance"] == approx(covariance[0, 1]) and remark.remedy is None
    assert density(run.model.ellipse(0.05)) == approx(0.05)
    lines = [line for line in arithmetic_of(run, 0, Notation()).lines((0, 1), 3) if line.numbers]
    for line in lines:
        assert calculate(line.numbers) == approx(number(line.result), rel=1e-3)
    assert number(lines[-1].result) == approx(density(rows)[3], rel=1e-3)


@pytest.mark.parametrize("scaling", ["none", "standardise"])
def test_correlated_features_are_named_and_tilting_finds_the_odd_one(rng, scaling):
    heights = rng.normal(171, 10, 200)
    people = [*zip(heights, heights - 100 + rng.normal(0, 5, 200), strict=True), (158, 85)]
    _, upright, remark = ended("anomaly", people, scaling=scaling)
    assert remark.remedy == "tilted" and 201 not in upright["anomalies"]
    assert 201 in ended("anomaly", people, scaling=scaling, tilted=True)[1]["anomalies"]
    assert ended("anomaly", rng.normal(size=(200, 2)))[2].remedy is None


def test_points_on_a_line_have_no_tilted_gaussian():
    line = [(x, 0.1 * x + 3) for x in range(20)]
    assert ended("anomaly", line)[2].remedy is None
    assert ended("anomaly", line, tilted=True)[2].headline == "The points lie on one line."
