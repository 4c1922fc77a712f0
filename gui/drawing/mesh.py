"""Shaded surfaces, painted with no OpenGL."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QLinearGradient

from engine.arrays import Array
from engine.geometry.bowl import CIRCLE
from engine.geometry.surface_3d import HEIGHT, Camera
from gui.drawing.canvas import Canvas
from gui.drawing.shapes import polygon, segments_of

LIGHT = np.array([-0.45, 0.55, 0.7])  # right, up and towards the viewer


@dataclass(eq=False, slots=True)
class Mesh:
    """Four-sided faces, painted from the farthest to the nearest."""

    name: str
    nodes: Array
    camera: Camera
    smooth: bool

    def paint(self, canvas: Canvas) -> None:
        nodes, painter, theme = self.nodes, canvas.painter, canvas.theme
        index = np.arange(nodes[..., 0].size).reshape(nodes.shape[:2])
        corners = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
        faces = np.stack(corners, axis=-1).reshape(-1, 4)
        space = nodes.reshape(-1, 3)
        faces = faces[np.isfinite(space[faces, 2]).all(axis=1)]
        faces = faces[np.argsort(space[faces, :2].mean(axis=1) @ self.camera.towards[:2])]
        quads = space[faces]
        normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
        lengths = np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        normals *= np.sign(normals[:, 2:]) / lengths  # of length 1, and pointing up
        seen = normals @ self.camera.rotation.T
        light = 0.8 + 0.2 * (seen @ LIGHT) * np.sign(seen[:, 2]) - 0.14 * (seen[:, 2] < 0)
        ends = theme.blend("valley", "ridge", 0.25), theme.blend("ridge", "contour", 0.35)
        low, high = (np.array([end.red(), end.green(), end.blue()]) for end in ends)
        share = np.sqrt(quads[..., 2].mean(axis=1, keepdims=True).clip(0) / HEIGHT)
        colours = ((low + share * (high - low)) * light[:, None]).clip(0, 255).astype(int)
        points = [QPointF(*p) for p in canvas.view.to_pixels(self.camera.project(space)).tolist()]
        canvas.smooth_edges(self.smooth)
        painter.setPen(Qt.PenStyle.NoPen)
        for (a, b, c, d), colour in zip(faces.tolist(), colours.tolist(), strict=True):
            painter.setBrush(QColor(*colour))
            if self.smooth:  # or the background would show between smooth edges
                painter.setPen(QColor(*colour))
            painter.drawConvexPolygon([points[a], points[b], points[c], points[d]])
        canvas.smooth_edges()


@dataclass(eq=False, slots=True)
class Shell:
    """A bowl. It is convex, so two shaded outlines paint it: its outside, and its opening."""

    name: str
    wall: Array  # rings in space from the lowest to the rim, indexed [ring, spoke, coordinate]
    rings: Array  # those to draw
    camera: Camera

    def paint(self, canvas: Canvas) -> None:
        theme, painter = canvas.theme, canvas.painter
        wall = canvas.view.to_pixels(self.camera.project(self.wall))
        rim, points = wall[-1], wall.reshape(-1, 2)
        outline = points[(points @ CIRCLE.T).argmax(axis=0)]
        pale, middle = theme.blend("valley", "ridge", 0.25), theme.colour("ridge")
        deep, deepest = (theme.blend("ridge", "contour", share) for share in (0.35, 0.9))
        painter.setPen(Qt.PenStyle.NoPen)
        for edge, shades in (
            (outline, {0: deepest, 0.3: deep, 0.55: middle, 0.8: deep, 1: deepest}),
            (rim, {0: middle, 0.2: pale, 0.65: middle, 0.85: deep, 1: deepest}),
        ):
            shading = QLinearGradient(edge[:, 0].min(), 0, edge[:, 0].max(), 0)
            shading.setStops([*shades.items()])
            painter.setBrush(shading)
            painter.drawPolygon(polygon(edge))
        if len(self.rings):
            inside, outside = self._ring_parts(canvas, rim)
            canvas.lines(inside, canvas.pen(theme.colour("contour", 0.6), 1))
            canvas.lines(outside, canvas.pen(theme.colour("valley", 0.65), 1))
        ends = segments_of(rim)
        canvas.lines(ends, canvas.pen(theme.colour("contour"), 1.8))

    def _ring_parts(self, canvas: Canvas, rim: Array) -> tuple[Array, Array]:
        """The segments that are seen through the opening, and those on the near side."""
        wall = self.wall
        normals = np.cross(np.gradient(wall, axis=0), np.gradient(wall, axis=1))
        faces_us = (normals @ self.camera.towards) * np.sign(normals[..., 2]) < 0
        nearest = abs(self.rings[:, :1, 2] - wall[:, 0, 2]).argmin(axis=1)
        is_outside = faces_us[nearest, :-1]
        rings = canvas.view.to_pixels(self.camera.project(self.rings))
        ends = np.stack([rings[:, :-1], rings[:, 1:]], axis=2)
        in_opening = (ends.mean(axis=2) @ CIRCLE.T <= (rim @ CIRCLE.T).max(axis=0)).all(axis=-1)
        return ends[in_opening & ~is_outside], ends[is_outside]
