"""The models, by the name that experiments and `fit` give them."""

from collections.abc import Callable

from ..errors import require
from ..experiment import Experiment
from .anomaly import Anomaly
from .classifier import classifier
from .kmeans import KMeans
from .landscape import Landscape
from .linear import Linear
from .model import Model
from .pca import Pca

MODELS: dict[str, Callable[[Experiment], Model]] = {
    "linear": Linear,
    "logistic": classifier,
    "kmeans": KMeans,
    "pca": Pca,
    "anomaly": Anomaly,
    "landscape": Landscape,
}


def model_of(experiment: Experiment) -> Model:
    require(experiment.model in MODELS, f"The model must be one of {', '.join(MODELS)}.")
    return MODELS[experiment.model](experiment)
