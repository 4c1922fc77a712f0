"""The landscapes that come with the app. Every point where their slope is 0 is known."""

from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from ...arrays import Array, Flags, quietly
from ...errors import require
from ...geometry.box import Box
from ...text.numbers import counted, show
from ...training.model import Remark
from ...training.objective import FLOOR, TOLERANCE
from ...training.setup import Setup
from .model import Landscape
from .terrain import Terrain


@dataclass(frozen=True)
class Chart:
    terrain: Terrain
    window: Box
    start: tuple[float, float]
    steepest: float  # the largest curvature that a run in the window meets

    @cached_property
    @quietly
    def rests(self) -> tuple[Array, Flags]:
        """Every point where the slope is 0, by Newton's method; and which of them are minima."""
        gradient, hessian = self.terrain.gradient, self.terrain.hessian
        points = Box.around(self.window.centre, 4 * self.window.half).grid(33).reshape(-1, 2)
        for _ in range(25):
            points = points - np.linalg.solve(hessian(points), gradient(points)[..., None])[..., 0]
        points = points[abs(gradient(points)).max(axis=1) < 1e-11]
        points = points[np.unique(points.round(6) + 0.0, axis=0, return_index=True)[1]]
        return points.round(14) + 0.0, np.linalg.eigvalsh(hessian(points))[:, 0] > 0


_HILLS = Terrain("2 + cos(2w) + cos(2b) + 0.1((w-1)^2 + (b-0.5)^2)")
TERRAINS = {
    "hills": Chart(_HILLS, Box(-3.4, 3.4, -3.2, 3.2), (-0.3, -2.8), 4.2),
    "saddle": Chart(Terrain("(w^2-1)^2 + b^2"), Box(-1.6, 1.6, -1.4, 1.4), (0.01, 1.25), 20.0),
    "valley": Chart(Terrain("(1-w)^2 + 5(b-w^2)^2"), Box(-1.6, 1.6, -0.8, 2.2), (-1.2, 1.9), 45.0),
}


class ChartedLandscape(Landscape):
    def __init__(self, experiment: Setup, name: str) -> None:
        require(name in TERRAINS, f"There is no landscape “{name}”.")
        self._chart = chart = TERRAINS[name]
        points, is_minimum = chart.rests
        minima = points[is_minimum]
        minima = minima[np.argsort(chart.terrain.cost(minima), kind="stable")]
        super().__init__(experiment, chart.terrain, np.array(chart.start), minima, chart.steepest)
        self.window = astuple(chart.window)

    def least_cost_near(self, theta: Array) -> float:
        return float(self.cost(np.asarray(self.minimum_near(theta))))

    @quietly
    def arrived(self, thetas: Array) -> Flags:
        rests, is_minimum = self._chart.rests
        # A run only stops on a saddle that it heads for exactly; any other slides off.
        bounds = np.where(is_minimum[:, None], np.maximum(TOLERANCE * abs(rests), FLOOR), 1e-13)
        return np.asarray((abs(thetas[..., None, :] - rests) <= bounds).all(axis=-1).any(axis=-1))

    def is_saddle(self, theta: Array) -> bool:
        return bool(abs(self.minima - theta).max(axis=1).min() > 1e-3)

    def is_global(self, thetas: Array) -> Flags:
        return np.asarray(self.cost(thetas) <= self.least_cost + 1e-9)

    def landmarks(self) -> list[tuple[str, Array]]:
        if len(self.minima) == 1:
            return super().landmarks()
        names = np.where(self.is_global(self.minima), "global minimum", "local minimum")
        return list(zip(names.tolist(), self.minima, strict=True))

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        if not is_over:
            return None
        steps = counted(step, "step")
        if self.is_global(theta):
            detail = "No point of this landscape lies lower."
            return Remark("converged", f"At a global minimum after {steps}.", detail, "good")
        detail = f"Every way leads up, yet the global minimum has J = {show(self.least_cost)}."
        return Remark("local minimum", f"In a local minimum after {steps}.", detail, "warning")
