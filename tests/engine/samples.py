"""Data and shorthands that the engine's tests share."""

import math
import re

import numpy as np

from engine.data.tags import tag_column
from engine.dataset import SPARE_LABELS, Dataset, Variable
from engine.defaults import settle
from engine.experiment import Experiment
from engine.tasks import TASKS as REGISTRY
from engine.tasks import arithmetic_of
from engine.tasks.gridworld.world import read_world
from engine.tasks.landscape.charted import TERRAINS
from engine.tasks.recommender.ratings import Ratings
from engine.text.notation import Notation
from engine.training.diagnosis import diagnose
from engine.trajectory import Trajectory
from engine.worked_step.markup import plain

WORKED = [(1, 1), (2, 2), (3, 3)]
HOUSES = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]
FOUR_HOUSES = [
    (2104, 5, 1, 45, 460),
    (1416, 3, 2, 40, 232),
    (1534, 3, 2, 30, 315),
    (852, 2, 1, 36, 172),
]
# Those whose data is of a kind of their own, and not points.
OWN_DATA = [name for name, each in REGISTRY.items() if each.data.data_type is not Dataset]
# Every other registered task, and softmax beside logistic. A landscape goes by its terrain.
TASKS = [
    "linear",
    "softmax",
    *(name for name in REGISTRY if name not in ("linear", "landscape", *OWN_DATA)),
    "hills",
]
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b", re.IGNORECASE)
SPELLINGS = {"−": "-", "×": "*", "^": "**", "√": "sqrt"} | {
    raised: f"**{power}" for power, raised in enumerate("²³⁴⁵", 2)
}


def calculate(text, **values):
    """What a calculator makes of the text."""
    text = plain(text).translate(str.maketrans(SPELLINGS))
    return eval(re.sub(r"(?<=\d) (?=[x(])", "*", text), {"sqrt": math.sqrt}, values)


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


def is_rounded(text, value):
    """Whether the text is the value, rightly rounded to four figures or more."""
    mantissa, _, power = text.partition("e")
    last_place = 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))
    return abs(number(text) - value) <= min(0.501 * last_place, 5.01e-4 * abs(value))


def labelled(x, y):
    x = np.reshape(x, (len(y), -1))
    features = [Variable(f"x{j + 1}") for j in range(x.shape[1])]
    return Dataset.of(np.column_stack([x, y]), [*features, Variable("kind", labels=SPARE_LABELS)])


def ratings(rng, count=30, items=8, people=6):
    """So many whole ratings from 1 to 5, in cells drawn at random."""
    cells = np.divmod(rng.choice(items * people, count, replace=False), people)
    names = [f"film {n}" for n in range(items)], [f"person {n}" for n in range(people)]
    return Ratings.of(*names, *cells, rng.integers(1, 6, count))


def tagged(x, combinations):
    return Dataset.of(np.column_stack([x, combinations]), [*map(Variable, "ab"), tag_column()])


def task(rng, kind, count=30, size=1.0, **settings):
    """An experiment of any kind on a slanted cloud. Its classes overlap, whatever the seed."""
    if kind in TERRAINS:
        return settle(Experiment(model="landscape", terrain=kind, **settings))
    if kind == "gridworld":
        return settle(Experiment(read_world(".,wall,1\nstart,.,-1"), kind, slip=0.2, **settings))
    if kind == "recommender":
        return settle(Experiment(ratings(rng, count), kind, **settings))
    x = rng.normal(size=(count, 2)) @ [(1, 0.5), (0, 0.8)] + (1, -0.5)
    if kind not in ("logistic", "softmax", "network", "multilabel"):
        return settle(Experiment(Dataset.of(x * size), kind, **settings))
    classes = {"softmax": 3, "multilabel": 4}.get(kind, 2)
    y = np.arange(count) % classes
    x[:, 0] += y / 2
    x[: 3 * classes] = np.repeat([(0, 0), (2, 0), (1, -2)], classes, axis=0)[:count]
    model = "logistic" if kind == "softmax" else kind
    data = (tagged if kind == "multilabel" else labelled)(x * size, y)
    return settle(Experiment(data, model, **settings))


def texts_of(run, step):
    """All that the status, the step panel and the table say."""
    sums, shown = arithmetic_of(run, step, Notation()), tuple(range(min(2, run.model.size)))
    parts = [diagnose(run, step), sums.summary, sums.lines(shown, 0)]
    data = run.experiment.data
    if run.model.can_learn and isinstance(data, Dataset) and len(data):
        parts += [sums.cells(data.row(0)), sums.cells(data.row(0), shown), sums.sums(shown)]
    return str(parts)


def scaled(rows, model="linear", **settings):
    data = rows if isinstance(rows, Dataset) else Dataset.of(rows)
    return Experiment(data, model, **{"scaling": "standardise", "alpha": 0.3} | settings)


def outcome(experiment, steps=None):
    """The finished run, its facts and its status."""
    run = Trajectory(experiment, steps).finish()
    return run, run.model.facts(run.at(run.last_step)), diagnose(run, run.last_step)


def ended(model, points, steps=None, **settings):
    return outcome(settle(Experiment(Dataset.of(points), model, **settings)), steps)


def last_word(experiment):
    return outcome(experiment)[2]
