"""The cost as a shaded surface that turns under the pointer, painted with no OpenGL."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen

from engine.arrays import Array
from engine.box import Box
from engine.framing import bowl_frame
from engine.relief import HEIGHT, Camera, Relief, facing
from engine.sampling import Grid
from gui.frame import Frame
from gui.guard import guarded
from gui.plots.canvas import Canvas
from gui.plots.labels import Beacon, Label, Notice
from gui.plots.markers import Dots, Marker
from gui.plots.parameter_plot import NOTHING_YET, ParameterPlot
from gui.plots.pointer import KEY_DIRECTIONS, Grip
from gui.plots.shapes import Curve, Segments, Shape
from gui.plots.ticks import Scale

DEGREES_A_PIXEL = 0.4
LIGHT = np.array([-0.45, 0.55, 0.7])  # right, up and towards the viewer


@dataclass(frozen=True, eq=False)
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
        faces = faces[np.argsort(space[faces, :2].mean(axis=1) @ self.camera.towards[:2])]
        quads = space[faces]
        normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
        normals *= np.sign(normals[:, 2:]) / (
            np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        )
        seen = normals @ self.camera.rotation.T
        light = 0.8 + 0.2 * (seen @ LIGHT) * np.sign(seen[:, 2]) - 0.14 * (seen[:, 2] < 0)
        ends = theme.blend("valley", "ridge", 0.25), theme.blend("ridge", "contour", 0.35)
        low, high = (np.array([end.red(), end.green(), end.blue()]) for end in ends)
        share = np.sqrt(quads[..., 2].mean(axis=1, keepdims=True).clip(0) / HEIGHT)
        colours = ((low + share * (high - low)) * light[:, None]).clip(0, 255).astype(int)
        points = [QPointF(*p) for p in canvas.view.to_pixels(self.camera.project(space)).tolist()]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.smooth)
        painter.setPen(QPen(theme.blend("ridge", "contour", 0.7), 1))
        for (a, b, c, d), colour in zip(faces.tolist(), colours.tolist(), strict=True):
            painter.setBrush(QColor(*colour))
            painter.drawConvexPolygon([points[a], points[b], points[c], points[d]])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@guarded
class Bowl(ParameterPlot):
    turned = Signal(tuple)
    zooms = False

    def __init__(self, frame: Frame) -> None:
        super().__init__("bowl", "Cost surface", frame)
        for axis in self.axes:
            self.hideAxis(axis.orientation)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self._facing = 0.0
        self._relief: tuple[Hashable, Relief] | None = None

    @property
    def camera(self) -> Camera:
        turn, tilt = self.frame.display.turn
        return Camera(self._facing + turn, tilt)

    def fit(self) -> None:
        start = self.frame.run.model.start[self.surface.axes]
        self._facing = facing(bowl_frame(self.frame.run, self.surface), start)
        super().fit()

    @property
    def relief(self) -> Relief | None:
        run = self.frame.run
        box = bowl_frame(run, self.surface) if self.can_learn else None
        if box is None or (ground := self.ground(box)) is None:
            return None
        grid = ground if isinstance(ground, Grid) else None
        key: Hashable = self.surface.key, box, grid, run.model.start.tobytes()
        if self._relief is None or self._relief[0] != key:
            rim = 1.3 * float(ground.heights(run.model.start[self.surface.axes]))
            self._relief = key, Relief(ground, grid.box if grid else box, rim)
        return self._relief[1]

    @property
    def pointed(self) -> None:
        return None

    def default_box(self) -> Box:
        half = max(1.42, 1.85 / self.aspect)
        return Box.around((0, -0.12), (half * self.aspect, half))

    def backdrop_key(self) -> Hashable:
        return self.relief, self.camera, self._is_smooth

    def backdrop(self) -> Iterator[Shape]:
        if (relief := self.relief) is None:
            yield Notice("empty", "" if self.can_learn else NOTHING_YET)
            return
        camera, box = self.camera, relief.box
        x, y = np.where(camera.towards[:2] < 0, -1, 1)  # the floor's corner nearest the viewer
        floor = np.array([(x, y, 0), (-x, y, 0), (-x, -y, 0), (x, -y, 0), (x, y, 0)])
        post = floor[1 + 2 * (camera.project(floor[3])[0] < camera.project(floor[1])[0])]
        yield Curve("floor", camera.project(floor), "outline", 1)
        yield Curve("post", camera.project(np.array([post, post + (0, 0, HEIGHT)])), "outline", 1)
        yield Mesh("surface", relief.mesh, camera, self._is_smooth)
        yield from self._edge(
            self.title_of(0, letters=10), box.left, box.right, (-1, y, 0), (1, y, 0), (0, y, 0)
        )
        yield from self._edge(
            self.title_of(1, letters=10), box.bottom, box.top, (x, -1, 0), (x, 1, 0), (x, 0, 0)
        )
        yield from self._edge("J", 0, relief.top, post, post + (0, 0, HEIGHT), -camera.rotation[0])

    def marks(self) -> Iterator[Shape]:
        if (relief := self.relief) is None:
            return
        seen, path = partial(_seen, relief, self.camera), partial(_path, relief, self.camera)
        frame, points = self.frame, self.points_of(self.frame.path)
        for ghost, trail in self.ghost_paths():
            yield path("ghost", trail, ghost.colour, 2)
            yield Dots("ghost now", seen(trail[-1:]), Marker(ghost.colour, 6))
            yield Label("ghost tag", seen(trail[-1:]), ghost.tag, ghost.colour, True)
        if frame.future:
            yield path("forecast", self.points_of(frame.future), "model", 1)
        yield path("path", points, "model", 3.2)
        yield Dots("start", seen(points[:1]), Marker("model", 7, fill="hollow"))
        yield Dots("now", seen(points[-1:]), Marker("model", 9 if frame.step else 5))
        yield Label("start label", seen(points[:1]), "start")
        for name, minimum in self.landmarks:
            yield Dots("minimum", seen(minimum[None]), Marker("best", 9, "x"))
            yield Label("minimum label", seen(minimum[None]), name, "best", True, gap=16)
        if not relief.covers(relief.lift(points[-1])):
            text = self.reading(frame.theta, frame.cost)
            yield Beacon("beacon", np.array([0, 2 * self.view.box.top]), text, upright=True)

    def grip(self, pixel: Array) -> Grip:
        before = self.frame.display.turn
        return Grip(
            drag=lambda to: self._turn(before, (to - pixel) * DEGREES_A_PIXEL), at_once=True
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := KEY_DIRECTIONS.get(Qt.Key(event.key())):
            self._turn(self.frame.display.turn, np.array(direction) * (10, -10))
        else:
            event.ignore()

    @property
    def _is_smooth(self) -> bool:
        """Smooth edges cost most of a frame, so they wait until the surface holds still."""
        is_sliding = self.frame.playing and self.frame.run.model.size > 2
        return not (self.frame.in_gesture or is_sliding)

    def _turn(self, before: tuple[float, float], degrees: Array) -> None:
        across, down = degrees.tolist()
        self.turned.emit(((before[0] - across) % 360, min(89.0, max(5.0, before[1] + down))))

    def _edge(
        self, title: str, low: float, high: float, *directions: Array | tuple[float, ...]
    ) -> Iterator[Shape]:
        """Ticks and a title along the edge from a first point to a last, set off outwards."""
        first, last, outwards = (np.array(direction, dtype=float) for direction in directions)
        project, middle = self.camera.project, ((0, 0),)
        away = project(first + outwards) - project(first)
        side = (tuple(np.round(away / (np.hypot(*away) or 1) * (1, -1), 2).tolist()),)
        ticks = Scale().ticks(low, high, 5)
        for value, text in ticks:
            spot = project(first + (value - low) / (high - low) * (last - first))
            yield Label("tick", spot, text, "muted", False, side, "small", gap=7)
        clear = (34 + 7 * max(len(text) for _, text in ticks)) * self.frame.theme.scale
        steps = np.array([[1], [1.3], [0.7]]) * clear * self.view.pixel * side[0] * (1, -1)
        yield Label("axis title", project((first + last) / 2) + steps, title, "text", False, middle)


def _seen(relief: Relief, camera: Camera, points: Array) -> Array:
    space = relief.lift(points)
    return camera.project(space[relief.is_visible(space, camera)])


def _path(
    relief: Relief, camera: Camera, name: str, points: Array, colour: str, width: float
) -> Segments:
    space = relief.drape(points)
    flat, seen = camera.project(space), relief.is_visible(space, camera)
    ends = np.stack([flat[:-1], flat[1:]], axis=1)[seen[:-1] & seen[1:]]
    return Segments(name, ends, colour, width)
