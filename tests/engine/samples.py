"""Data and shorthands that the engine's tests share."""

import numpy as np

from engine.dataset import Dataset
from engine.defaults import settle
from engine.experiment import Experiment
from engine.trajectory import Trajectory

WORKED = [(1, 1), (2, 2), (3, 3)]
HOUSES = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]
FOUR_HOUSES = [
    (2104, 5, 1, 45, 460),
    (1416, 3, 2, 40, 232),
    (1534, 3, 2, 30, 315),
    (852, 2, 1, 36, 172),
]


def cloud(rng, count=12, features=1, offset=0.0):
    """Noisy rows around a plane, with each feature spread evenly over about 0…4."""
    x = np.array([rng.permutation(np.linspace(0, 4, count)) for _ in range(features)]).T
    x += rng.uniform(0, 0.2, x.shape)
    y = x @ rng.uniform(1, 2, features) + 3 + rng.uniform(-1, 1, count)
    return np.column_stack([x + offset, y]).tolist()


def experiment(points, **settings):
    """What is not set is automatic, except that a given α applies to the scaling as it stands."""
    manual = "alpha" in settings
    automatic = {"auto_alpha": not manual, "auto_scaling": not manual and "scaling" not in settings}
    return settle(Experiment(Dataset.of(points), **automatic, **settings))


def run_of(points, steps=None, **settings):
    return Trajectory(experiment(points, **settings), steps)


def number(text):
    return float(text.replace("−", "-"))
