"""What a model must offer for gradient descent to train it."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from ..arrays import Array, Flags, Indices, quietly
from ..basis import Basis
from ..errors import InputError
from ..experiment import Experiment, Start
from ..factor import factor_of
from ..notation import Notation, conversion, features

# Six digits: half a unit in the last of them, whatever the leading digit.
TOLERANCE = 5e-7
# A parameter that is 0 has no digits, so it may be off by this share of its natural size.
FLOOR = 1e-9


class Objective(ABC):
    """A cost over parameters θ. Methods that take `thetas` take one θ a row."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.data = experiment.data

    @property
    @abstractmethod
    def start(self) -> Array: ...

    @abstractmethod
    def cost(self, thetas: Array) -> Array: ...

    @abstractmethod
    def gradient(self, theta: Array) -> Array: ...

    @abstractmethod
    def batch_gradient(self, theta: Array, batch: Indices) -> Array:
        """The gradient of the cost of some examples only."""

    @property
    @abstractmethod
    def minimum(self) -> Array | None:
        """The best parameters nearest to the start, if any exist."""

    @abstractmethod
    def arrived(self, thetas: Array) -> Flags:
        """Whether each θ is at a minimum."""

    @property
    @abstractmethod
    def curvatures(self) -> Array:
        """The eigenvalues of H that are not 0, largest first; bounds on them where H varies."""

    @property
    def example_curvature(self) -> float:
        """A bound on the curvature of any one example's cost."""
        return float(self.curvatures.sum())

    @property
    def reach(self) -> float:
        """Roughly how far a parameter has to travel."""
        return 1.0

    @property
    def size(self) -> int:
        return len(self.start)

    @property
    def can_learn(self) -> bool:
        return len(self.data) > 0

    @property
    def is_unique(self) -> bool:
        return True

    def start_at(self, theta: Array) -> Start:
        return Start(tuple(theta.tolist()))

    @abstractmethod
    def names(self, notation: Notation) -> list[str]:
        """The symbol of each parameter."""

    def arguments(self, notation: Notation) -> str:
        """The parameters as J takes them."""
        return ", ".join(self.names(notation))

    def conversion(self, notation: Notation) -> str:
        """How scaled symbols turn back into the data's; nothing where none are scaled."""
        return ""

    def role_of(self, index: int) -> str:
        """A word for what a parameter does."""
        return ""

    def adopt(self, other: "Objective", thetas: Array) -> Array | None:
        """Another run's parameters in this one's coordinates, if they are of the same model."""
        return thetas if other.size == self.size else None


class WeightedSum(Objective):
    """A model that starts from w·x + b, in the coordinates that the scaling gives."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment)
        degree, intercept = experiment.degree, experiment.intercept
        self.basis = Basis.of(self.data, experiment.scaling, degree, intercept)
        self.factor = factor_of(self.data, degree, intercept)
        self.to_standard = self.basis.change_to(self.factor.basis)
        with np.errstate(all="ignore"):
            self.root = self.factor.matrix @ self.to_standard  # H = rootᵀ · root
            if not np.isfinite(np.square(self.root).sum()):
                raise InputError("These features are too large to use unscaled: standardise them.")

    @cached_property
    def start(self) -> Array:
        start = self.experiment.start
        if start is None:
            return np.zeros(self.basis.size)
        if len(start.values) != self.basis.size:
            raise InputError(f"The start needs {self.basis.size} values, not {len(start.values)}.")
        basis = start.basis or self.basis.raw
        if basis.raw != self.basis.raw or min(basis.scale) <= 0:
            raise InputError("The start belongs to another model.")
        return basis.convert(np.array(start.values), self.basis)

    def start_at(self, theta: Array) -> Start:
        return Start(tuple(theta.tolist()), None if self.basis.is_raw else self.basis)

    def names(self, notation: Notation) -> list[str]:
        return notation.parameters(self.basis)

    def arguments(self, notation: Notation) -> str:
        return notation.arguments(self.basis)

    def conversion(self, notation: Notation) -> str:
        return "" if self.basis.is_raw else conversion(self.basis, notation)

    def role_of(self, index: int) -> str:
        if index == self.basis.weight_count:
            return "intercept"
        if self.basis.degree > 1:
            return f"weight of {features(self.basis)[index]}"
        return "slope" if self.data.feature_count == 1 else self.data.variables[index].name

    def adopt(self, other: Objective, thetas: Array) -> Array | None:
        if not isinstance(other, WeightedSum) or other.basis.raw != self.basis.raw:
            return None
        return other.basis.convert(thetas, self.basis)

    def in_data_units(self, theta: Array) -> Array:
        return self.basis.convert(theta, self.basis.raw)

    @cached_property
    def modes(self) -> tuple[Array, Array, Array]:
        """The SVD of the root of H, which keeps small eigenvalues that H itself would lose."""
        # Longest column first: that order keeps their relative accuracy.
        order = np.argsort(-abs(self.root).max(axis=0, initial=0))
        left, singular, right = np.linalg.svd(self.root[:, order], full_matrices=False)
        return left, singular, right[:, np.argsort(order)]

    @property
    def curvatures(self) -> Array:
        return np.square(self.modes[1])

    @property
    @quietly
    def example_curvature(self) -> float:
        extremes = self.basis.design(np.array([self.data.low, self.data.high]))
        return float(np.square(extremes).max(axis=0).sum())

    @property
    def is_unique(self) -> bool:
        return not self.factor.flat_directions.size

    @quietly
    def nearest_equivalent(self, standard: Array) -> Array:
        """Of all parameters that predict as `standard` does, those nearest to the start."""
        theta = self.factor.basis.convert(standard, self.basis)
        if self.is_unique:
            return theta
        flat = np.linalg.qr(self.factor.basis.change_to(self.basis) @ self.factor.flat_directions).Q
        return np.asarray(theta + flat @ (flat.T @ (self.start - theta)))

    @quietly
    def tolerances(self, minimum: Array, floors: Array) -> tuple[Array, Array]:
        """A matrix and bounds that hold θ − minimum to six digits, standardised and in data units.

        `floors` are the errors that standardised parameters may have where they are 0.
        """
        checks = np.vstack([self.to_standard, self.basis.change_to(self.basis.raw)])
        raw_floors = abs(self.factor.basis.change_to(self.basis.raw)) @ floors
        bounds = np.maximum(TOLERANCE * abs(checks @ minimum), np.concatenate([floors, raw_floors]))
        readable = np.isfinite(bounds)
        return checks[readable].T, bounds[readable]
