"""One step, written out so that every number can be checked on a calculator."""

from ..notation import Notation
from ..trajectory import Trajectory
from .base import Arithmetic
from .classification import ClassifierArithmetic
from .landscape import LandscapeArithmetic
from .lines import DIGITS, Line, worked
from .regression import RegressionArithmetic
from .unsupervised import AnomalyArithmetic, KMeansArithmetic, PcaArithmetic

__all__ = ["DIGITS", "Arithmetic", "Line", "RegressionArithmetic", "arithmetic_of", "worked"]

_BY_MODEL: dict[str, type[Arithmetic]] = {
    "linear": RegressionArithmetic,
    "logistic": ClassifierArithmetic,
    "kmeans": KMeansArithmetic,
    "pca": PcaArithmetic,
    "anomaly": AnomalyArithmetic,
    "landscape": LandscapeArithmetic,
}


def arithmetic_of(run: Trajectory, step: int, notation: Notation) -> Arithmetic:
    return _BY_MODEL[run.experiment.model](run, step, notation)
