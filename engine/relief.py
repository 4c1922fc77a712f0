"""A cost surface in space, as seen from a direction."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array, Flags, quietly
from .box import Box
from .surface import Ground

HEIGHT = 0.92  # of the surface, where the floor runs from −1 to 1
SIGHT_SAMPLES = np.geomspace(0.04, 3.2, 28)
MOST_DRAPED_POINTS = 500


class Relief:
    """The surface over a box, in space where x and y run from −1 to 1 and z from 0 to HEIGHT."""

    def __init__(self, surface: Ground, box: Box, rim: float) -> None:
        self.surface = surface
        mesh, self.rim = surface.mesh(box, rim)
        low, high = mesh.min(axis=(0, 1)), mesh.max(axis=(0, 1))
        self.box = Box.around((low + high) / 2, (high - low) / 2)
        self.top = float(np.nan_to_num(surface.heights(mesh)).max()) or 1.0
        self.mesh = self.lift(mesh)

    @quietly
    def lift(self, points: Array) -> Array:
        heights = self.surface.heights(points)[..., None] * (HEIGHT / self.top)
        return np.concatenate([(points - self.box.centre) / self.box.half, heights], axis=-1)

    def covers(self, space: Array) -> Flags:
        """Whether points that were lifted lie on the part of the surface that is drawn."""
        inside = (abs(space[..., :2]) <= 1.001).all(axis=-1)
        return np.asarray(inside & (space[..., 2] <= 1.001 * HEIGHT * self.rim / self.top))

    @quietly
    def drape(self, points: Array) -> Array:
        """A path laid on the surface: a long step bends with the ground below it."""
        floor = (points - self.box.centre) / self.box.half
        strides = np.fmin(np.hypot(*np.diff(floor, axis=0).T), 8)
        stride = max(0.03, strides.sum() / MOST_DRAPED_POINTS)
        travelled = np.concatenate([[0], np.cumsum(strides)])
        corners = travelled[:-1][strides > stride / 2]
        stops = np.unique(
            np.concatenate([np.arange(0, travelled[-1], stride), corners, travelled[-1:]])
        )
        return self.lift(np.column_stack([np.interp(stops, travelled, side) for side in points.T]))

    @quietly
    def is_visible(self, space: Array, camera: "Camera") -> Flags:
        """A point is hidden if its line of sight passes through the surface."""
        sight = space[:, None] + SIGHT_SAMPLES[:, None] * camera.towards
        ground = self.lift(sight[..., :2] * self.box.half + self.box.centre)
        is_below = self.covers(ground) & (ground[..., 2] > sight[..., 2] + 0.004)
        return np.asarray(self.covers(space) & ~is_below.any(axis=1))


def facing(box: Box, point: Array) -> float:
    """The azimuth from which the slope under `point` is on the far side, in full view."""
    x, y = (point - box.centre) / box.half
    return float(np.degrees(np.arctan2(-x, y)))


@dataclass(frozen=True)
class Camera:
    azimuth: float
    elevation: float

    @cached_property
    def rotation(self) -> Array:
        """Rows: right on the screen, up on the screen, and towards the viewer."""
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([np.cos(turn), np.sin(turn), 0])
        towards = np.array(
            [np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt)]
        )
        return np.array([right, np.cross(towards, right), towards])

    @property
    def towards(self) -> Array:
        towards: Array = self.rotation[2]
        return towards

    @quietly
    def project(self, space: Array) -> Array:
        return (space - (0, 0, HEIGHT / 2)) @ self.rotation[:2].T
