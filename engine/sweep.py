"""The best fit's seen and unseen cost as one choice varies: the degree, λ, or the examples."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from . import edits
from .data.held_out import with_seen_count
from .dataset import Dataset
from .defaults import settle
from .errors import InputError
from .experiment import Experiment
from .saved.snapshot import Varied
from .tasks import task_named
from .training.generalising import Figures, is_outdone, overfits
from .trajectory import Trajectory

PENALTIES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
MOST_DEGREES = 10
COUNTS = 15  # of examples that are tried
MOST_ROWS = 200_000


class Trial(NamedTuple):
    value: float
    figures: Figures
    overfits: bool
    is_exact: bool  # or else it has no minimum, and this is where its run ends


def degrees_for(experiment: Experiment) -> list[int]:
    if "degree" not in task_named(experiment.model).setting_names:
        return [1]
    settings: Any = experiment.settings
    tried = {degree: replace(settings, degree=degree) for degree in range(1, MOST_DEGREES + 1)}
    return [degree for degree, each in tried.items() if not each.objection(experiment.data)]


def variables_for(experiment: Experiment) -> list[Varied]:
    has_degrees = len(degrees_for(experiment)) > 1
    has_penalty = "penalty" in task_named(experiment.model).setting_names
    offered: dict[Varied, bool] = {"degree": has_degrees, "penalty": has_penalty, "examples": True}
    return [name for name, is_offered in offered.items() if is_offered]


def varied_in(experiment: Experiment, wanted: Varied) -> Varied:
    offered = variables_for(experiment)
    return wanted if wanted in offered else offered[0]


def value_of(experiment: Experiment, varied: Varied) -> float:
    return float(len(experiment.data) if varied == "examples" else getattr(experiment, varied))


def with_value(experiment: Experiment, varied: Varied, value: float) -> Experiment:
    """What a trial runs, and what picking it gives."""
    if varied == "degree":
        return edits.with_shape(experiment, int(value), experiment.intercept)
    if varied == "penalty":
        return edits.with_penalty(experiment, value)
    data = with_seen_count(experiment.data, int(value), experiment.seed)
    return edits.with_data(experiment, data)


def question_of(experiment: Experiment, varied: Varied) -> tuple[Experiment, Varied]:
    """It is equal for experiments that have the same sweep."""
    if varied != "examples":
        with suppress(InputError):  # its start may be too far off to convert
            experiment = with_value(experiment, varied, 1 if varied == "degree" else 0)
    alpha = Experiment.alpha if experiment.auto_alpha else experiment.alpha
    scaling = "none" if experiment.auto_scaling else experiment.scaling
    return replace(experiment, alpha=alpha, scaling=scaling), varied


class Sweep:
    """A job for the worker: `trials` grows as it goes."""

    is_overtaken = False

    def __init__(self, experiment: Experiment, varied: Varied) -> None:
        self.experiment, self.varied = experiment, varied
        self.values = _values(experiment, varied)
        self.trials: tuple[Trial, ...] = ()
        self._tried = 0
        self._run: Trajectory | None = None  # one that has no minimum to go by

    @property
    def wants_work(self) -> bool:
        return self._tried < len(self.values)

    def work(self) -> None:
        value = self.values[self._tried]
        with suppress(InputError):  # such as a degree that is too high for unscaled data
            run = self._run or Trajectory(settle(with_value(self.experiment, self.varied, value)))
            if not run.is_complete and run.model.minimum is None:
                self._run = run
                run.extend(1 if run.model.is_heavy else 16)
                return
            if run.has_unseen:
                figures = run.model.figures(run.destination)
                is_exact = run.model.minimum is not None
                self.trials += (Trial(value, figures, overfits(run.model, figures), is_exact),)
        self._run, self._tried = None, self._tried + 1

    def verdict_on(self, trial: Trial) -> str:
        """“too simple”, “overfits” or nothing."""
        # A higher degree gives more freedom, as does a lower λ.
        way = {"degree": 1, "penalty": -1, "examples": 0}[self.varied]
        richer = (each for each in self.trials if way * (each.value - trial.value) > 0)
        if any(is_outdone(trial.figures, each.figures) for each in richer):
            return "too simple"
        return "overfits" if trial.overfits else ""


def _values(experiment: Experiment, varied: Varied) -> list[float]:
    data: Dataset = experiment.data
    total = len(data) + data.unseen_count
    if not (data.unseen and len(data)) or total > MOST_ROWS:
        return []
    if varied == "degree":
        return [*degrees_for(experiment)]
    if varied == "penalty":
        return [*PENALTIES]
    most = total - max(1, total // 5)
    spaced = np.geomspace if most > 2 * COUNTS else np.linspace
    return sorted({*spaced(min(2, most), most, COUNTS).round().tolist(), len(data)})
