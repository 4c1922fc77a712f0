"""A view of the cost whose frame changes only for new data, on request, or to hold a run."""

from collections.abc import Hashable, Iterator
from typing import Self

import numpy as np

from engine.arrays import Array, quietly
from engine.geometry.box import Box
from engine.geometry.view_limits import holding
from engine.training.gradient_descent import OVERSHOOTS_SHOWN
from engine.trajectory import Trajectory
from gui.drawing.labels import Label
from gui.drawing.shapes import DOTTED, Curve, Shape
from gui.plots.parameter_plot import ParameterPlot
from gui.state import Frame

# In usual frames: hops this near are held from the first step on, and this far once they are taken.
NEAR, FAR = 8, 50


class FramedPlot(ParameterPlot):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.home = self.view.box  # the part of the plane that is shown while no run diverges
        self.region = self.home  # the part that is shown now
        self._home_data: Hashable = None  # None until it is known where the run is heading
        self._followed: object = None

    def show_frame(self, frame: Frame) -> None:
        super().show_frame(frame)
        if not (self.is_moved or frame.in_gesture):
            before = self.home, self.region
            self._follow_runs()
            if (self.home, self.region) != before:
                super().fit()

    def take_view(self, other: Self) -> None:
        super().take_view(other)
        self.home, self.region, self._home_data = other.home, other.region, other._home_data
        self.is_moved = other.is_moved  # so that a film zooms out as the screen does

    def fresh_region(self) -> Box:
        raise NotImplementedError

    def holding(self, region: Box, points: Array, share: float = 1.0) -> Box:
        """The region itself if this share of its view has all the points; else a wider one."""
        shown = self.constrained(region)
        if Box.around(shown.centre, share * shown.half).contains(points).all():
            return region
        return holding(region, points)

    def default_box(self) -> Box:
        return self.constrained(self.region)

    def fit(self) -> None:
        fixed = self.frame.fixed_frame
        if fixed:
            left, right, bottom, top = fixed.sides
            sides = np.array([(left, bottom), (right, top)]) / 2
            self.home = Box.around(sides[0] + sides[1], sides[1] - sides[0])
        else:
            self.home = self.fresh_region()
        self.region, self._followed = self.home, None
        self._home_data = self.frame.run.experiment.data if self._knows_destination else None
        self._follow_runs()
        super().fit()

    @property
    def shown_region(self) -> Box:
        return self.view.box if self.is_moved else self.region

    @property
    def is_zoomed_out(self) -> bool:
        return self.region != self.home and not self.is_moved

    @property
    def _knows_destination(self) -> bool:
        return self.frame.run.known_minimum is not None or self.frame.run.ending is not None

    @quietly
    def _follow_runs(self) -> None:
        frame, run = self.frame, self.frame.run
        if frame.fixed_frame or not (self.can_learn and self._knows_destination):
            return
        runs = [(run, frame.step), *((ghost.run, ghost.step) for ghost in frame.ghosts)]
        hopping = [(each, min(at, OVERSHOOTS_SHOWN)) for each, at in runs if at and each.diverges]
        followed = [each for each, _ in runs], hopping, run.known_minimum is None
        if followed == self._followed:
            return
        self._followed, ends = followed, self._ends()
        if self._home_data != run.experiment.data:
            fresh = self.fresh_region()
            is_resized = abs(np.log2(fresh.half / self.home.half)).max() > 1
            if self._home_data is None or is_resized or self.holding(self.home, ends) != self.home:
                self.home = fresh
            self._home_data = run.experiment.data
        self.home = self.holding(self.home, ends)
        hops = np.vstack([ends, *(self._hops_to_hold(*each) for each in hopping)])
        wanted = self.holding(self.home, hops, 0.92) if hopping else self.home
        still_serves = hopping and self.holding(self.region, hops, 0.92) == self.region
        if not still_serves or (self.region.half > 3 * wanted.half).any():
            self.region = wanted

    def _ends(self) -> Array:
        """Where the runs start, and where this one is heading."""
        run = self.frame.run
        ends = [self.points_of(self.frame.path)[0], *(t[0] for _, t in self.ghost_paths())]
        if not run.model.window and (run.known_minimum is not None or not run.diverges):
            ends.append(self.on_surface(run.destination[None, self.surface.axes])[0])
        return np.array(ends)

    def _hops_to_hold(self, run: Trajectory, step: int) -> Array:
        """Far ones are left out, because they would shrink the first hops to a dot."""
        hops = self.trail_of(run, run.path(0, min(run.last_step, OVERSHOOTS_SHOWN)))
        if hops is None:
            return np.empty((0, 2))
        distances = (abs(hops - self.home.centre) / self.hop_scale).max(axis=1)
        is_held = distances < NEAR
        if not (self.frame.ghosts or run.model.window):
            is_held[: step + 1] = distances[: step + 1] < max(FAR, 2 * distances[:2].max())
        return np.asarray(hops[is_held & np.isfinite(hops).all(axis=1)])

    @property
    def hop_scale(self) -> Array:
        return self.home.half

    def usual_frame(self) -> Iterator[Shape]:
        """After zooming out, an outline of what the plot showed before."""
        box = self.constrained(self.home)
        if self.is_zoomed_out and (box.half < 0.8 * self.view.box.half).any():
            corners = box.outline
            yield Curve("usual frame", corners, "outline", 1, DOTTED)
            sides = ((-1, -1), (1, 1))
            if (box.half > 0.2 * self.view.box.half).all():
                yield Label(
                    "usual", corners[1], "usual frame", "muted", False, sides, "small", gap=4
                )
