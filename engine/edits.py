"""What the user's gestures do to an experiment."""

from dataclasses import replace

import numpy as np

from .data.features import STANDARDISING, Scaling
from .dataset import Dataset
from .defaults import good_alpha
from .experiment import Experiment, Start
from .saved.snapshot import Pin
from .tasks import model_of, task_named
from .tasks.weighted_sum import WeightedSum
from .text.numbers import round_down, show
from .training.model import Model
from .training.objective import Objective
from .training.optimisers import METHODS
from .training.setup import Data


def with_alpha(experiment: Experiment, alpha: float) -> Experiment:
    """A rate means nothing without its scaling, so setting one fixes the other as it stands."""
    return replace(experiment, alpha=alpha, auto_alpha=False, auto_scaling=False)


def with_scaling(experiment: Experiment, scaling: Scaling | None) -> Experiment:
    """None hands the choice back to the app."""
    return replace(experiment, scaling=scaling or experiment.scaling, auto_scaling=scaling is None)


def with_penalty(experiment: Experiment, strength: float | None) -> Experiment:
    """None takes it away. Bringing it in standardises, once: the user may then scale otherwise."""
    if strength is None:
        return experiment.changed(penalty=0.0, shows_penalty=False)
    is_ready = experiment.auto_scaling or experiment.scaling in STANDARDISING
    if not (is_ready or experiment.settings.has_penalty):
        experiment = replace(experiment, auto_scaling=True, auto_alpha=True)
    return experiment.changed(penalty=float(strength), shows_penalty=True)


def with_shape(experiment: Experiment, degree: int, intercept: bool) -> Experiment:
    """Other parameters; the start keeps those that it still has."""
    start = experiment.start
    if start is not None:
        # Far from x = 0, raw powers cancel each other, so dropping one would throw the curve off.
        is_line = degree == experiment.degree == 1
        model = model_of(replace(experiment, scaling="none" if is_line else "standardise"))
        assert isinstance(model, WeightedSum)
        basis = replace(model.basis, degree=degree, intercept=intercept)
        if intercept == experiment.intercept or model.basis.is_raw:
            old, new = model.by_sum(model.start), np.zeros((model.sums, basis.size))
            shared = min(basis.weight_count, model.basis.weight_count)
            new[:, :shared] = old[:, :shared]
            if intercept and experiment.intercept:
                new[:, -1] = old[:, -1]
            start = Start(tuple(new.ravel().tolist()), None if basis.is_raw else basis)
        else:
            start = None
    return experiment.changed(degree=degree, intercept=intercept, start=start)


def with_data(experiment: Experiment, data: Data) -> Experiment:
    """A class that comes or goes changes the parameters, and the start no longer fits."""
    edited = replace(experiment, data=data, start=None)
    fits = experiment.start and len(experiment.start.values) == model_of(edited).size
    return replace(edited, start=experiment.start) if fits else edited


def cleared(experiment: Experiment) -> Experiment:
    """An empty canvas, with the settings that still apply to it."""
    kind, old = task_named(experiment.model).data, experiment.data
    data = kind.cleared(old)
    if isinstance(old, Dataset) and not kind.reads_tables:
        return replace(experiment, data=data) if len(old) else experiment
    is_alike = isinstance(old, Dataset) and len(data.variables) == len(old.variables)
    keeps_start = is_alike and not old.variables[-1].labels and experiment.degree == 1
    return replace(experiment, data=data, start=experiment.start if keeps_start else None)


def label_of(model: Model, with_method: bool = False) -> str:
    """A few words that tell this run from others on the same data."""
    experiment, parts = model.experiment, []
    if isinstance(model, Objective):
        if with_method or experiment.method != "plain":
            parts.append(METHODS[experiment.method].label)
        parts.append(f"α = {show(experiment.alpha, 3)}")
        if experiment.is_stochastic:
            parts.append(f"batch {experiment.batch_size}")
    own = task_named(experiment.model).label(model)
    # Where the model's shape is what is compared, it leads.
    leads = (model.unseen or experiment.settings.has_penalty) and experiment.auto_alpha
    return ", ".join(own + parts if leads and not with_method else parts + own)


def three_rates(experiment: Experiment) -> tuple[Experiment, tuple[Pin, ...]]:
    """A good rate, with one too small and one too large pinned beside it."""
    plain = replace(experiment, method="plain", batch_size=None)
    model = model_of(plain)
    good = good_alpha(model)
    assert isinstance(model, Objective)
    steepest = float(model.curvatures.max(initial=0)) / model.overstatement or 1.0
    rates = {"Too small": round_down(good / 30), "Too large": float(f"{2.4 / steepest:.2g}")}
    pins = (Pin(f"{name}, α = {show(a)}", with_alpha(plain, a)) for name, a in rates.items())
    return replace(plain, auto_alpha=True), tuple(pins)


def race(experiment: Experiment) -> tuple[Experiment, tuple[Pin, ...]]:
    """Every other method from the same start, each at its own default rate."""
    rivals = (replace(experiment, method=name) for name in METHODS if name != experiment.method)
    tuned = (with_alpha(rival, good_alpha(model_of(rival))) for rival in rivals)
    return experiment, tuple(
        Pin(label_of(model_of(rival), with_method=True), rival) for rival in tuned
    )
