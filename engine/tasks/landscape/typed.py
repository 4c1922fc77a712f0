"""Descent on a cost that the user typed. Nothing is known of it beyond what a survey finds."""

import numpy as np

from ...arrays import Array, Flags
from ...errors import require
from ...text.numbers import counted, show
from ...training.model import Remark
from ...training.setup import Setup, Start
from ...training.stepper import Ending
from .model import Landscape
from .survey import MOST_MINIMA, survey

FAR = 1e6  # times the usual cost
WORK_OF_AN_OPERATION = 3000


class TypedLandscape(Landscape):
    def __init__(self, experiment: Setup, text: str) -> None:
        found = survey(text)
        super().__init__(experiment, found.terrain, found.start, found.minima, found.steepest)
        self.window = (-found.reach, found.reach) * 2
        self.usual_cost, self.reach = found.usual_cost or 1.0, found.reach / 2

    @property
    def work(self) -> int:
        return WORK_OF_AN_OPERATION * max(20, sum(slope.size for slope in self.terrain.slopes))

    def label(self) -> list[str]:
        return [*super().label(), f"J = {self.terrain.text}"]

    def read_start(self, start: Start) -> Array:
        theta = super().read_start(start)
        require(np.isfinite(self.cost(theta)), "J is undefined there: choose another start.")
        return theta

    def least_cost_near(self, theta: Array) -> None:
        return None

    def arrived(self, thetas: Array) -> Flags:
        """A run only stops on a saddle that it heads for exactly; any other slides off."""
        points = thetas.reshape(-1, self.size)
        rests = self.terrain.is_at_rest(points)
        if rests.any() and self.is_saddle(points[rests.argmax()]):
            rests &= (abs(self.terrain.way_down(points)) <= 1e-13).all(axis=1)
        return rests.reshape(thetas.shape[:-1])

    def is_saddle(self, theta: Array) -> bool:
        return not self.terrain.is_lowest_nearby(theta)

    def landmarks(self) -> list[tuple[str, Array]]:
        """Of a trough, or of more dips than the survey keeps, just one."""
        if len(self.minima) == MOST_MINIMA:
            return [("a minimum", self.minima[0])]
        if not len(self.minima):
            return []
        names = np.where(self._is_above_least(self.minima), "local minimum", "minimum")
        return list(zip(names.tolist(), self.minima, strict=True))

    def _is_above_least(self, thetas: Array) -> Flags:
        return np.asarray(self.least_cost < self.cost(thetas) - 1e-9 * self.usual_cost)

    def remark(self, theta: Array, step: int, is_over: bool) -> Remark | None:
        if not is_over:
            return None
        steps = counted(step, "step")
        if self.minimum is not None and self._is_above_least(theta):
            detail = f"No way leads down from here, yet J is {show(self.least_cost)} elsewhere."
            return Remark("local minimum", f"In a local minimum after {steps}.", detail, "warning")
        detail = "No way leads down from here. Farther off, there may be lower ground."
        return Remark("converged", f"At a minimum after {steps}.", detail, "good")

    def closing_remark(self, theta: Array, ending: Ending) -> Remark | None:
        if ending.status == "converged":
            return None
        cost, steps = float(self.cost(theta)), counted(ending.step, "step")
        headline = f"Stopped after {steps}."
        if ending.reason == "saddle":
            detail = "The slope of J is 0, but this is no dip: start somewhere else."
            return Remark("stuck", f"Stuck on level ground after {steps}.", detail, "warning")
        is_out_of_view = abs(theta).max() > 10 * self.reach and cost < self.cost(self.start)
        if cost < -FAR * self.usual_cost or (ending.reason == "limit" and is_out_of_view):
            detail = f"J has fallen to {show(cost, 3)}, with no minimum in sight this way."
            return Remark("no minimum", f"Still falling after {steps}.", detail, "warning")
        if ending.status != "diverged" or cost > FAR * self.usual_cost:
            return None
        if not np.isfinite(self.gradient(theta)).all():
            detail = "J has no slope at this point: start somewhere else."
            return Remark("undefined", headline, detail, "warning")
        detail = "The next step lands where J is undefined: try a smaller α or another start."
        return Remark("undefined", headline, detail, "warning")
