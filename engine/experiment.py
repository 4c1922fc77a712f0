"""Everything that decides a run. A run is a pure function of this value."""

from dataclasses import dataclass, field

from .basis import SCALINGS, Basis, Scaling
from .dataset import MAX_MAGNITUDE, Dataset
from .errors import require
from .optimisers import METHODS

MAX_DEGREE = 10
MAX_CLUSTERS = 8


@dataclass(frozen=True)
class Start:
    """The first parameters. They are in the data's units unless a basis says otherwise."""

    values: tuple[float, ...]
    basis: Basis | None = None


@dataclass(frozen=True)
class Experiment:
    data: Dataset = field(default_factory=Dataset)
    model: str = "linear"
    degree: int = 1
    intercept: bool = True
    scaling: Scaling = "none"
    auto_scaling: bool = True
    alpha: float = 0.1
    auto_alpha: bool = True
    start: Start | None = None
    method: str = "plain"
    batch_size: int | None = None  # None is every example
    simultaneous: bool = True
    seed: int = 0
    clusters: int = 3
    epsilon: float | None = None  # the threshold for anomalies; None picks one from the data
    terrain: str = "hills"

    def __post_init__(self) -> None:
        rules = {
            "The learning rate α must be a number above 0.": 0 < self.alpha < float("inf"),
            f"The degree must be from 1 to {MAX_DEGREE}.": 1 <= self.degree <= MAX_DEGREE,
            "A polynomial takes one x column.": self.degree == 1 or self.data.feature_count == 1,
            f"The scaling must be one of {', '.join(SCALINGS)}.": self.scaling in SCALINGS,
            f"The method must be one of {', '.join(METHODS)}.": self.method in METHODS,
            "The batch size must be 1 or more.": self.batch_size is None or self.batch_size >= 1,
            f"The clusters must be from 1 to {MAX_CLUSTERS}.": 1 <= self.clusters <= MAX_CLUSTERS,
            "The threshold ε must be a number above 0.": self.epsilon is None or self.epsilon > 0,
            "The seed must be 0 or more.": self.seed >= 0,
            f"The start must be between ±{MAX_MAGNITUDE:g}.": self.start is None
            or all(abs(value) <= MAX_MAGNITUDE for value in self.start.values),
        }
        for message, holds in rules.items():
            require(holds, message)

    @property
    def is_stochastic(self) -> bool:
        return self.batch_size is not None and self.batch_size < len(self.data)

    @property
    def is_plain_batch(self) -> bool:
        """Whether this is the textbook's update."""
        return self.method == "plain" and self.simultaneous and not self.is_stochastic
