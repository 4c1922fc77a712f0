"""What the three views of the cost share: its surface, and runs in that surface's coordinates."""

from collections.abc import Hashable, Iterator

import numpy as np
from PySide6.QtCore import Signal

from engine.arrays import Array
from engine.figures import show
from engine.surface import Surface, surface_of
from engine.trajectory import Path
from gui.frame import Frame, Ghost
from gui.plots.pointer import PointerPlot


class ParameterPlot(PointerPlot):
    start_chosen = Signal(object)
    previewed = Signal(object)

    def __init__(self, name: str, title: str, frame: Frame) -> None:
        super().__init__(name, title, frame)
        self.surface = self.surface_for(frame)

    def surface_for(self, frame: Frame) -> Surface:
        return surface_of(frame.run, frame.axes, frame.theta)

    def show_frame(self, frame: Frame) -> None:
        self.surface = self.surface_for(frame)
        super().show_frame(frame)

    def subject(self) -> Hashable:
        experiment = self.frame.run.experiment
        shape = experiment.model, experiment.scaling, experiment.degree, experiment.intercept
        return self.frame.loads, shape, self.frame.axes

    def describe(self) -> str:
        return f"Step {self.frame.step:,}: {self.reading(self.frame.theta, self.frame.cost)}"

    def reading(self, theta: Array, cost: float) -> str:
        values = (f"{self.frame.names[j]} = {show(theta[j])}" for j in self.surface.axes)
        return ",  ".join([*values, f"J = {show(cost)}"])

    def title_of(self, place: int) -> str:
        axis = self.surface.axes[place]
        return f"{self.frame.run.model.role_of(axis)}  {self.frame.names[axis]}".strip()

    @property
    def minimum(self) -> Array | None:
        minimum = self.frame.run.known_minimum
        return (
            minimum[self.surface.axes]
            if minimum is not None and self.frame.shows("minimum")
            else None
        )

    def points_of(self, path: Path) -> Array:
        return path.thetas[:, self.surface.axes]

    def ghost_paths(self) -> Iterator[tuple[Ghost, Array]]:
        """Pinned runs that have the same parameters, converted from their own scaling."""
        for ghost in self.frame.ghosts:
            thetas = self.frame.run.model.adopt(ghost.run.model, ghost.path.thetas)
            if thetas is not None:
                yield ghost, thetas[:, self.surface.axes]

    def theta_at(self, point: Array, base: Array) -> Array:
        theta = base.copy()
        theta[self.surface.axes] = point[: len(self.surface.axes)]
        return theta

    def choose_start(self, pixel: Array) -> None:
        model = self.frame.run.model
        self.start_chosen.emit(model.start_at(self.theta_at(self.place(pixel), model.start)))

    @property
    def pointed(self) -> Array | None:
        """All of θ under the pointer."""
        if self.pointer is None or not self.is_inside(self.pointer) or not self.can_learn:
            return None
        return self.surface.lift(self.place(self.pointer)[: len(self.surface.axes)])

    @property
    def can_learn(self) -> bool:
        return self.frame.run.model.can_learn

    def hovered(self) -> None:
        if self.frame.preview is not None or self.pointed is not None:
            self.previewed.emit(None if self.frame.is_asking else self.pointed)

    def spaced(self, points: Array, pixels: float = 9) -> Array:
        """The steps that stand far enough from the next one to get a dot."""
        strides = np.hypot(*np.diff(self.view.to_pixels(points), axis=0).T)
        return np.asarray(points[:-1][strides > pixels * self.frame.theme.scale][:80])
