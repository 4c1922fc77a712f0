"""The models, by the name that experiments and `fit` give them."""

from ..errors import InputError
from ..experiment import Experiment
from .linear import Linear
from .objective import Objective

MODELS: dict[str, type[Objective]] = {"linear": Linear}


def model_of(experiment: Experiment) -> Objective:
    if experiment.model not in MODELS:
        raise InputError(f"The model must be one of {', '.join(MODELS)}.")
    return MODELS[experiment.model](experiment)
