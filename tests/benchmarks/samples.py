"""Made-up data of any size, for each task."""

import numpy as np

from engine.data.tags import tag_column
from engine.dataset import Dataset, Variable
from engine.tasks.recommender.ratings import Ratings
from tests.benchmarks import timing


def classes(count, kinds):
    random = np.random.default_rng(1)
    labels = random.integers(kinds, size=count)
    places = np.column_stack([np.cos(2.1 * labels), np.sin(2.1 * labels)])
    rows = np.column_stack([places + random.normal(0, 0.6, (count, 2)), labels])
    return Dataset.of(rows, [Variable("a"), Variable("b"), Variable("c", labels=tuple("ABC"))])


def tagged(count):
    random = np.random.default_rng(1)
    x = random.normal(size=(count, 2))
    has = x @ [(1, 0, 1), (0, 1, 1)] + random.normal(0, 0.6, (count, 3)) > (0, 0, 1)
    rows = np.column_stack([x, has @ (1, 2, 4)])
    return Dataset.of(rows, [Variable("a"), Variable("b"), tag_column()])


def line(count):
    return Dataset.of(timing.points(count))


def features(count, width):
    x = np.random.default_rng(2).normal(size=(count, width))
    return Dataset.of(np.column_stack([x, x @ np.arange(width) + np.sin(9 * x[:, 0])]))


def ratings(count, films, people):
    """From two made-up factors. As in real tables, a few films and people have most ratings."""
    random = np.random.default_rng(3)
    drawn = (random.random((2, 4 * count)) ** 2 * [[films], [people]]).astype(int)
    item, person = random.permutation(np.unique(drawn.T, axis=0))[:count].T
    match = (random.normal(size=(films, 2))[item] * random.normal(size=(people, 2))[person]).sum(1)
    names = [f"Film {n}" for n in range(films)], [f"Person {n}" for n in range(people)]
    return Ratings.of(*names, item, person, np.round(3 + 0.7 * match).clip(1, 5))
