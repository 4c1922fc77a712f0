import os

import numpy as np
import pytest


@pytest.fixture
def rng():
    """Seeded, but the tests hold for any seed: set TEST_SEED to try another."""
    return np.random.default_rng(int(os.environ.get("TEST_SEED", 0)))
