"""Principal components."""

import numpy as np
import pytest
from pytest import approx
from sklearn.decomposition import PCA

from engine.experiment import Start
from engine.tasks.pca.model import FIRST_ANGLE
from tests.engine.samples import ended, task


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_pca_agrees_with_scikit_learn(rng, mirror, offset):
    points = task(rng, "pca").data.rows() * (1, mirror)
    peer = PCA(1).fit(points)
    _, facts, _ = ended("pca", points + offset)
    assert facts["component"] == approx(peer.components_[0] * np.sign(peer.components_[0, 0]), 1e-5)
    assert facts["variance_share"] == approx(peer.explained_variance_ratio_[0])


@pytest.mark.parametrize("angle", [0, np.pi / 2, 1, FIRST_ANGLE, FIRST_ANGLE + np.pi / 2])
def test_points_on_any_line_keep_all_their_variance(angle):
    along = np.array([np.cos(angle), np.sin(angle)]).round(15)
    run, facts, remark = ended("pca", np.outer([-1, 0, 3], along))
    assert remark.state == "converged" and run.last_step > 2
    assert facts == {"component": approx(along, abs=1e-6), "variance_share": approx(1)}


def test_pca_names_a_start_on_the_ridge_and_clouds_with_no_direction():
    assert ended("pca", [(0, -1), (0, 1)], start=Start((0,)))[2].state == "stuck"
    assert ended("pca", [(0.1, 0.1)] * 3)[2].detail.startswith("All points are in one place")
    run, facts, remark = ended("pca", [(0.1, 0.1), (0.1, 0.7), (0.7, 0.1), (0.7, 0.7)])
    assert not run.model.is_unique and "Every angle" in remark.detail
    assert facts["variance_share"] == approx(0.5)
