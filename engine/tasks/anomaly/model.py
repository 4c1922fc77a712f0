"""Anomaly detection: a Gaussian for each feature, and a flag where their product is below ε.

The tilted Gaussian is such a product too: p(x₁) times p(x₂ given x₁).
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Array, Flags, Indices, quietly
from ...dataset import Dataset
from ...errors import require
from ...progress import long_property, paced
from ...tables import Selection
from ...text.notation import Notation
from ...text.numbers import counted, round_down, show, show_share
from ...text.units import Units
from ...training.model import Remark
from ...training.setup import Settings, Setup
from ...training.stepper import Ending, Stepper
from ..cloud import Cloud, ShiftedUnits

USUAL_SHARE = 0.02  # the default ε, as a share of the highest density
STRONG = 0.5  # a correlation from which the status offers the tilted Gaussian
FLAT = 1e-10  # with 1 − ρ² below this, the points lie on a line


@dataclass(frozen=True)
class AnomalySettings(Settings):
    is_ignored_elsewhere = True
    epsilon: float | None = None  # the threshold; None picks one from the data
    tilted: bool = False  # whether the Gaussian follows the features' correlation

    def __post_init__(self) -> None:
        fits = self.epsilon is None or self.epsilon > 0
        require(fits, "The threshold ε must be a number above 0.")


class Anomaly(Cloud, Stepper):
    """The fit is direct, so its one step is the start: μ₁, μ₂, σ₁², σ₂², and σ₁₂ if tilted."""

    reads_every_row = True

    @quietly
    def __init__(self, experiment: Setup) -> None:
        super().__init__(experiment)
        assert isinstance(experiment.settings, AnomalySettings)
        self.mean = self.scaled(self.data.mean)
        self.deviation = self.data.deviation[:2] / self.scale
        self.is_tilted = experiment.settings.tilted
        self.correlation = _correlation(self.data)
        self._is_on_a_line = 1 - self.correlation**2 < FLAT
        self.can_learn = bool(self.deviation.all()) and not (self.is_tilted and self._is_on_a_line)
        self._lean = self.correlation if self.is_tilted and self.can_learn else 0.0
        self._narrowing = math.sqrt(1 - self._lean**2)  # of x₂'s spread, once x₁ is known
        self._spreads = self.deviation * (1, self._narrowing)
        self.log_peak = -math.log(2 * math.pi) - float(np.log(self._spreads).sum())
        peak = math.exp(min(self.log_peak, 700)) if self.can_learn else 1
        self.epsilon = experiment.settings.epsilon or round_down(USUAL_SHARE * peak)

    @property
    def units(self) -> Units:
        shift = np.append(self.shift, (0, 0, 0))[: self.size]
        scale = np.array([*self.scale, *np.square(self.scale), self.scale.prod()])[: self.size]
        return super().units if self.basis.is_raw else ShiftedUnits(self, shift, scale)

    def default_start(self) -> Array:
        covariance = [self.correlation * self.deviation.prod()] if self.is_tilted else []
        return np.concatenate([self.mean, np.square(self.deviation), covariance])

    @property
    def threshold_name(self) -> str:
        """A density depends on the units, so the threshold of scaled features carries a prime."""
        return "ε" if self.basis.is_raw else "ε′"

    @quietly
    def standard_scores(self, rows: Array) -> Array:
        """Where it is tilted, x₂ is measured from what x₁ leads one to expect."""
        scores: Array = (self.scaled(rows) - self.mean) / self.deviation
        if self._lean:
            scores[..., 1] = (scores[..., 1] - self._lean * scores[..., 0]) / self._narrowing
        return scores

    @quietly
    def densities(self, rows: Array) -> Array:
        """A column for each feature."""
        bells = np.exp(-np.square(self.standard_scores(rows)) / 2)
        return np.asarray(bells / (math.sqrt(2 * math.pi) * self._spreads))

    def radius(self, density: float) -> float:
        """In standard deviations: where p(x) falls to `density`."""
        return math.sqrt(2 * max(0.0, self.log_peak - math.log(density)))

    def ellipse(self, density: float) -> Array:
        """That contour, in the data's units."""
        angles = np.linspace(0, 2 * np.pi, 97)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        circle[:, 1] = self._lean * circle[:, 0] + self._narrowing * circle[:, 1]
        return self.unscaled(self.mean + self.radius(density) * self.deviation * circle)

    @quietly
    def is_flagged(self, rows: Array) -> Flags:
        if not self.can_learn:
            return np.zeros(len(rows), dtype=bool)
        across, up = self.standard_scores(rows).T
        return np.asarray(self.log_peak - (across**2 + up**2) / 2 < math.log(self.epsilon))

    @long_property
    def flagged(self) -> Indices:
        flags = [self.is_flagged(block.rows) for block in paced(self.data.blocks)]
        return np.flatnonzero(np.concatenate([np.zeros(0, dtype=bool), *flags]))

    def cost(self, thetas: Array) -> Array:
        return np.zeros(thetas.shape[:-1])

    def first(self) -> Array:
        _ = self.flagged  # the one pass over the data, so that the views find it done
        return self.start

    def advance(self, state: Array, step: int, count: int) -> Array:
        return np.tile(state, (count, 1))

    def costs(self, states: Array) -> Array:
        return self.cost(states)

    def verdict(self, states: Array, costs: Array, since: int) -> Ending:
        return Ending(0, "converged")

    def names(self, notation: Notation) -> list[str]:
        return ["μ₁", "μ₂", "σ₁²", "σ₂²", "σ₁₂"][: self.size]

    def lesson_figures(self, theta: Array, cell: tuple[int, int] | None) -> dict[str, float]:
        return {"epsilon": self.epsilon, "peak_density": float(np.exp(self.log_peak))}

    def facts(self, theta: Array) -> dict[str, Any]:
        covariance = self.correlation * float(self.data.deviation[:2].prod())
        return {
            "cost": None,
            "mean": self.data.mean[:2].tolist(),
            "variance": np.square(self.data.deviation[:2]).tolist(),
            **({"covariance": covariance} if self.is_tilted else {}),
            "epsilon": self.epsilon,
            "anomalies": (self.flagged + 1).tolist(),
        }

    def report(self, selection: Selection) -> dict[str, Any]:
        """The rows are counted as the file counts them, skipped ones included."""
        rows = np.delete(np.arange(1, len(selection.table) + 1), selection.left_out)
        return {"anomalies": rows[self.flagged].tolist()}

    def oddity(self) -> Remark | None:
        if self.can_learn:
            return None
        if self.deviation.all():
            detail = "A tilted Gaussian would have no width: add a point off the line."
            return Remark("on a line", "The points lie on one line.", detail, "warning")
        name = self.data.variables[int(self.deviation.argmin())].name
        detail = "Its variance is 0, so no Gaussian fits it; it needs two different values."
        return Remark("constant feature", f"“{name}” never varies.", detail, "warning")

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark:
        headline = f"{len(self.flagged):,} of {counted(len(self.data), 'point')} flagged."
        if self._needs_tilting:
            rho = show_share(abs(self.correlation), math.copysign(1, self.correlation), 2)
            detail = f"The features are correlated (ρ = {rho}), which an upright Gaussian misses."
            return Remark("converged", headline, detail, "warning", "tilted")
        x, epsilon = "x" if self.basis.is_raw else "x′", self.threshold_name
        detail = f"A point is an anomaly where p({x}) is below {epsilon} = {show(self.epsilon)}."
        return Remark("converged", headline, detail)

    @property
    def _needs_tilting(self) -> bool:
        """A few points are often correlated by chance."""
        is_strong = abs(self.correlation) >= max(STRONG, 3 / math.sqrt(len(self.data)))
        return is_strong and not (self.is_tilted or self._is_on_a_line)


def _correlation(data: Dataset) -> float:
    """From what each block knows of itself, so that an edit rereads one block alone."""
    if not data.deviation[:2].all():
        return 0.0
    within = np.array([block.covariance for block in data.blocks])
    between = (data.per_block("mean") - data.mean)[:, :2].prod(axis=1)
    shares = np.array([len(block) / len(data) for block in data.blocks])
    return float(np.clip(shares @ (within + between) / data.deviation[:2].prod(), -1, 1))
