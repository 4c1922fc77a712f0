"""What regression and classification share: w·x + b, in the coordinates that the scaling gives."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Array, Flags, quietly
from ..data.features import Basis, Scaling
from ..data.qr_summary import basis_of, factor_of
from ..dataset import Dataset
from ..errors import InputError, require
from ..progress import long_property
from ..text.notation import Notation, conversion, features
from ..text.numbers import parse_count
from ..text.units import Units
from ..training.model import Model
from ..training.objective import TOLERANCE, Objective
from ..training.penalty import PenaltySettings
from ..training.setup import Setup, Start
from .task import Option, penalty_label, scaling_label


@dataclass(frozen=True)
class SumSettings(PenaltySettings):
    intercept: bool = True


@dataclass(frozen=True)
class PolynomialSettings(SumSettings):
    degree: int = 1

    @property
    def terms_per_feature(self) -> int:
        return self.degree

    @property
    def full_scaling(self) -> Scaling:
        return "powers" if self.degree > 1 else "standardise"


QUICK_ROWS = 2000  # other models are tried on so many within a frame
DEGREE = Option("--degree", "degree", "of a polynomial; classes take two x", parse_count, "D")
NO_INTERCEPT = Option("--no-intercept", "intercept", "hold b at 0", lambda _: False)


class WeightedSum(Objective):
    data: Dataset
    sums = 1  # θ holds the weights and the intercept of each, one after the other
    steepest = 1.0  # the most that an example's loss curves in its sum
    floor: float  # the error that a standardised parameter may have where it is 0

    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        assert isinstance(experiment.settings, SumSettings)
        degree, intercept = experiment.settings.terms_per_feature, experiment.settings.intercept
        self.basis = self.scaled_basis(degree, intercept)
        self.factor = factor_of(self.data, degree, intercept)
        self.is_unique = not self.factor.flat_directions.size
        self.to_standard = self.basis.change_to(self.factor.basis)
        with np.errstate(all="ignore"):
            self.root = self.factor.matrix @ self.to_standard  # AᵀA / m = rootᵀ · root
            is_finite = np.isfinite(np.square(self.root).sum())
        require(is_finite, "These features are too large to use unscaled: standardise them.")
        self.error_root = self.root  # without the penalty
        if experiment.settings.penalty and len(self.data):
            # The penalty curves J as one more example for each weight would.
            size = np.sqrt(experiment.settings.penalty / len(self.data) / self.steepest)
            extra = size * np.eye(self.basis.weight_count, self.basis.size)
            self.root, self.is_unique = np.vstack([self.root, extra]), True

    @property
    def sums_compete(self) -> bool:
        """Whether they share one probability, as those of softmax do."""
        return self.sums > 1

    def scaled_basis(self, degree: int, intercept: bool) -> Basis:
        return basis_of(self.data, self.experiment.scaling, degree, intercept)

    @property
    def is_weight(self) -> Flags:
        return np.tile(np.arange(self.basis.size) < self.basis.weight_count, self.sums)

    @long_property
    def size(self) -> int:
        return self.sums * self.basis.size

    def by_sum(self, thetas: Array) -> Array:
        return thetas.reshape(*thetas.shape[:-1], self.sums, self.basis.size)

    def default_start(self) -> Array:
        return np.zeros(self.size)

    def read_start(self, start: Start) -> Array:
        basis = start.basis or self.basis.raw
        fits = basis.raw == self.basis.raw and basis.is_sound
        require(fits, "The start belongs to another model.")
        return self.converted(np.array(start.values), basis, self.basis)

    def start_at(self, theta: Array) -> Start:
        return Start(tuple(theta.tolist()), None if self.basis.is_raw else self.basis)

    def adopt(self, other: Model, thetas: Array) -> Array | None:
        if not isinstance(other, WeightedSum):
            return None
        is_alike = other.basis.raw == self.basis.raw and other.sums == self.sums
        return self.converted(thetas, other.basis, self.basis) if is_alike else None

    def in_data_units(self, theta: Array) -> Array:
        return self.converted(theta, self.basis, self.basis.raw)

    def converted(self, thetas: Array, source: Basis, target: Basis) -> Array:
        return source.convert(self.by_sum(thetas), target).reshape(thetas.shape)

    def names(self, notation: Notation) -> list[str]:
        return self.for_each_sum(notation.parameters(self.basis))

    def for_each_sum(self, names: list[str]) -> list[str]:
        if self.sums == 1:
            return names
        return [f"{name}[{number}]" for number in range(1, self.sums + 1) for name in names]

    @property
    def units(self) -> Units:
        return WeightUnits(self) if not self.basis.is_raw else super().units

    @long_property
    def richer_figures(self) -> list[dict[str, float]]:
        if len(self.data) + self.unseen_count > QUICK_ROWS:
            return []
        settings, found = self.experiment.settings, []
        changes: list[dict[str, Any]] = []
        if self.penalty:
            changes.append({"penalty": self.penalty.strength / 100})
        if isinstance(settings, PolynomialSettings):
            # A little penalty gives it a minimum, even where it separates the classes.
            changes.append({"degree": self.basis.degree + 2, "penalty": settings.shrinkage or 0.01})
        for change in changes:
            with suppress(InputError):  # there may be no such degree
                other = replace(settings, **change)
                scaling = self.experiment.scaling if self.penalty else other.full_scaling
                richer = replace(self.experiment, settings=other, scaling=scaling, start=None)
                model = type(self)(richer)
                if not model.is_slow and model.minimum is not None:
                    found.append(model.figures(model.minimum))
        return found

    def label(self) -> list[str]:
        words = [] if self.basis.intercept else ["b = 0"]
        words += penalty_label(self)
        if self.basis.degree > 1:
            return [f"degree {self.basis.degree}", *words]
        return words + scaling_label(self)

    def facts(self, theta: Array) -> dict[str, Any]:
        rows, count = self.by_sum(self.in_data_units(theta)), self.basis.weight_count
        w, b = rows[:, :count].tolist(), rows[:, count:].sum(axis=1).tolist()
        return {"w": w[0], "b": b[0]} if self.sums == 1 else {"w": w, "b": b}

    def arguments(self, notation: Notation) -> str:
        return notation.arguments(self.basis)

    def conversion(self, notation: Notation) -> str:
        return "" if self.basis.is_raw else conversion(self.basis, notation)

    def role_of(self, index: int) -> str:
        index %= self.basis.size
        if index == self.basis.weight_count:
            return "intercept"
        if self.basis.degree > 1:
            return f"weight of {features(self.basis)[index]}"
        name = self.data.variables[index].name
        return "slope" if self.data.feature_count == 1 else f"weight of {name}"

    @cached_property
    def modes(self) -> tuple[Array, Array, Array]:
        """The SVD of the root of H, which keeps small eigenvalues that H itself would lose."""
        # Longest column first: that order keeps their relative accuracy.
        order = np.argsort(-abs(self.root).max(axis=0, initial=0))
        left, singular, right = np.linalg.svd(self.root[:, order], full_matrices=False)
        return left, singular, right[:, np.argsort(order)]

    @long_property
    def curvatures(self) -> Array:
        return self.steepest * np.square(self.modes[1])

    @long_property
    @quietly
    def example_curvature(self) -> float:
        extremes = self.basis.design(np.array([self.data.low, self.data.high]))
        return self.steepest * float(np.square(extremes).max(axis=0).sum()) + self.penalty.rate

    @property
    def feature_sizes(self) -> Array:
        """The root mean square of what each parameter of a sum multiplies."""
        return np.asarray(np.linalg.norm(self.error_root, axis=0))

    @long_property
    @quietly
    def leeway(self) -> float:
        """For a least cost of 1, which is of the size of a classifier's."""
        return float(1 / self.feature_sizes.sum())

    @quietly
    def proportions(self, axes: list[int]) -> tuple[float, float]:
        columns = self.root[:, np.mod(axes, self.basis.size)]
        lengths = np.linalg.norm(columns, axis=0)
        if not lengths.all():
            return 1.0, 1.0
        across, up = (columns / lengths).T
        return float(lengths[1] / lengths[0]), 1 - float(across @ up) ** 2

    @cached_property
    @quietly
    def _flat(self) -> Array | None:
        """Projects a change of θ onto the directions that change no prediction, if any do."""
        if self.is_unique and not self.sums_compete:
            return None
        flat = np.zeros((self.basis.size, 0))
        if not self.is_unique:
            flat = self.factor.basis.change_to(self.basis) @ self.factor.flat_directions
            order = np.argsort(-abs(flat).max(axis=1))  # as in `modes`, to keep the small entries
            flat = np.linalg.qr(flat[order]).Q[np.argsort(order)]
        # Softmax does not notice what is added to all of its sums alike.
        alike = np.full((self.sums, self.sums), 1 / self.sums if self.sums_compete else 0)
        within = np.kron(np.eye(self.sums) - alike, flat @ flat.T)
        unpenalised = ~self.is_weight[: self.basis.size] | (not self.penalty)
        return np.asarray(within + np.kron(alike, np.diag(unpenalised)))

    @quietly
    def nearest_equivalent(self, standard: Array) -> Array:
        """Of all parameters that predict as `standard` does, those nearest to the start."""
        return self.nearest_to_start(self.converted(standard, self.factor.basis, self.basis))

    def nearest_to_start(self, theta: Array) -> Array:
        return theta if self._flat is None else theta + self._flat @ (self.start - theta)

    def effective(self, changes: Array) -> Array:
        return changes if self._flat is None else changes - changes @ self._flat

    @quietly
    def arrived(self, thetas: Array) -> Flags:
        if self.minimum is None:
            return np.zeros(thetas.shape[:-1], dtype=bool)
        errors = self.effective(thetas - self.minimum)  # any minimum that is just as good will do
        checks, bounds = self._tolerances
        return np.asarray((abs(self.by_sum(errors) @ checks) <= bounds).all(axis=(-2, -1)))

    @cached_property
    @quietly
    def _tolerances(self) -> tuple[Array, Array]:
        """A matrix and bounds that hold an error to six digits, standardised and in data units."""
        assert self.minimum is not None
        checks = np.vstack([self.to_standard, self.basis.change_to(self.basis.raw)]).T
        spreads = abs(self.factor.basis.change_to(self.basis.raw)).sum(axis=1)
        floors = self.floor * np.concatenate([np.ones(self.basis.size), spreads])
        bounds = np.maximum(TOLERANCE * abs(self.by_sum(self.minimum) @ checks), floors)
        readable = np.isfinite(bounds).all(axis=0)
        return checks[:, readable], bounds[:, readable]


class WeightUnits(Units):
    is_scaled = True

    def __init__(self, model: WeightedSum) -> None:
        super().__init__(lambda symbols: model.for_each_sum(symbols.parameters(model.basis.raw)))
        self.model = model

    def trained_names(self, notation: Notation) -> list[str]:
        return self.model.names(notation)

    def to_data(self, thetas: Array) -> Array:
        return self.model.in_data_units(thetas)

    def from_data(self, values: Array) -> Array:
        return self.model.converted(values, self.model.basis.raw, self.model.basis)

    @quietly
    def slopes(self, theta: Array, gradient: Array) -> Array:
        basis = self.model.basis
        return (self.model.by_sum(gradient) @ basis.raw.change_to(basis)).ravel()
