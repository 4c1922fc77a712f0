"""k-means."""

import numpy as np
import pytest
from pytest import approx
from sklearn.cluster import KMeans

from engine.experiment import Start
from tests.engine.samples import ended, outcome, task


@pytest.mark.parametrize(("count", "k"), [(30, 1), (60, 4), (9000, 2)])
def test_kmeans_agrees_with_scikit_learn(rng, count, k):
    run, facts, _ = outcome(task(rng, "kmeans", count, clusters=k))
    peer = KMeans(k, init=run.at(0).reshape(k, 2), tol=0).fit(run.experiment.data.rows())
    assert np.array(facts["centroids"]) == approx(peer.cluster_centers_)
    assert run.cost_at(run.last_step) == approx(peer.inertia_ / count)
    assert (np.diff(run.path(0, run.last_step).costs) <= 0).all()


def test_a_tie_goes_to_the_first_centroid_and_an_empty_cluster_stays():
    _, facts, remark = ended("kmeans", [(1, 1), (1, 3)], clusters=2, start=Start((0, 2, 2, 2)))
    assert facts == {"centroids": [[1, 2], [2, 2]], "sizes": [2, 0]}
    assert "Cluster 2 is empty" in remark.detail


def test_fewer_distinct_points_than_clusters():
    run, facts, remark = ended("kmeans", [(0.1, 0.7)] * 3 + [(0.3, 0.1)] * 3, clusters=5)
    assert facts["sizes"] == [3, 3, 0, 0, 0] and run.last_step == 2
    assert "2 distinct points" in remark.detail


@pytest.mark.parametrize(
    ("steps", "first", "status"),
    [(1, 0, "unfinished"), (2, 0, "unfinished"), (4, 1, "unfinished"), (7, 1, "converged")],
)
def test_kmeans_assigns_on_odd_steps_and_moves_on_even_ones(steps, first, status):
    points = [(0, 0), (2, 0), (9, 0), (11, 0)]
    run, facts, _ = ended("kmeans", points, steps, clusters=2, start=Start((0, 0, 1, 0)))
    assert (run.last_step, facts["centroids"][0][0], run.ending.status) == (steps, first, status)
