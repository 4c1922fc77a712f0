"""What holds still in the view of the cost in space: the surface, its floor and its axes."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Array
from engine.geometry.bowl import Bowl
from engine.geometry.surface_3d import DROP, HEIGHT, Camera, Relief, Terrain
from gui.drawing.canvas import Viewport
from gui.drawing.labels import ABOVE, AROUND, LEFT, RIGHT, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.mesh import Mesh, Shell
from gui.drawing.shapes import DOTTED, Area, Arrow, Curve, Segments, Shape, segments_of
from gui.drawing.ticks import Scale
from gui.style.theme import Theme


def on_floor(space: Array, camera: Camera) -> Array:
    """Where the floor under points of space is on the screen."""
    below = space.copy()
    below[..., 2] = -DROP
    return camera.project(below)


def minima(relief: Relief, camera: Camera, landmarks: list[tuple[str, Array]]) -> Iterator[Shape]:
    for name, point in landmarks:
        space = relief.lift(point[None])
        spot = camera.project(space[relief.is_visible(space, camera)])
        yield Dots("minimum", spot, Marker("best", 8, "x"), keeps_text_off=True)
        if isinstance(relief, Bowl):
            spot = on_floor(space, camera)
            yield Dots("minimum foot", spot, Marker("best", 7, "x"), keeps_text_off=True)
        yield Label("minimum label", spot, name, "best", True, (RIGHT, *AROUND))


def bowl_scenery(
    bowl: Bowl, camera: Camera, names: list[str], view: Viewport, theme: Theme
) -> Iterator[Shape]:
    rings = bowl.rings(np.array(bowl.levels))
    for ring in (bowl.wall[-1], *rings[::-1]):
        shade = theme.blend("valley", "ridge", 0.1 + 0.5 * ring[0, 2] / HEIGHT)
        yield Area("floor contour", [on_floor(ring, camera)], shade, "ridge")
    yield Shell("surface", bowl.wall, rings, camera)

    left = max(-1.3 * camera.zoom[0], view.box.left + 62 * theme.scale * view.pixel[0])

    def on_axis(height: float) -> Array:
        return np.array([left, camera.project(np.array([0, 0, height]))[1]])

    foot, rim, tip = on_axis(-DROP), on_axis(HEIGHT), on_axis(1.18 * HEIGHT)
    yield Arrow("cost axis", foot, tip, "outline", 1.2)
    yield Curve("rim level", np.array([rim, (-camera.zoom[0], rim[1])]), "outline", 1, DOTTED)
    yield Label("axis title", tip, "cost  J", sides=(ABOVE,), gap=4)
    for cost, text in Scale().ticks(bowl.low, bowl.top, 4):
        spot = on_axis(float(bowl.height_of(np.array(cost))))
        yield Curve("tick mark", np.array([spot, spot - (4 * view.pixel[0], 0)]), "outline", 1)
        yield Label("tick", spot, text, "muted", False, (LEFT,), "small", gap=8)
    # The two may point almost the same way, so one is longer.
    for name, way in zip(names, bowl.directions * [[0.28], [0.16]], strict=True):
        tip = foot + camera.rotation[:2, :2] @ way * camera.zoom
        yield Arrow("floor axis", foot, tip, "outline", 1.2)
        onwards = (1 if tip[0] > foot[0] else -1, 0)
        yield Label(
            "axis title", tip, name, sides=(onwards, (onwards[0], -1), ABOVE, *AROUND), gap=4
        )


def terrain_scenery(
    terrain: Terrain, camera: Camera, titles: list[str], view: Viewport, theme: Theme, smooth: bool
) -> Iterator[Shape]:
    def edge(title: str, low: float, high: float, *ways: object) -> Iterator[Shape]:
        """Ticks and a title along the edge from a first point to a last, set off outwards."""
        first, last, outwards = (np.array(way, dtype=float) for way in ways)
        away = camera.project(first + outwards) - camera.project(first)
        side = tuple(np.round(away / (np.hypot(*away) or 1) * (1, -1), 2).tolist())
        ticks = Scale().ticks(low, high, 4)
        for value, text in ticks:
            spot = camera.project(first + (value - low) / (high - low) * (last - first))
            yield Label("tick", spot, text, "muted", False, (side,), "small", gap=7)
        clear = (26 + 7 * max((len(text) for _, text in ticks), default=0)) * theme.scale
        steps = np.array([[1], [1.3], [0.7]]) * clear * view.pixel * side * (1, -1)
        past_ends = camera.project(first + np.array([[1.25], [-0.25]]) * (last - first))
        places = np.vstack([camera.project((first + last) / 2) + steps, past_ends])
        yield Label("axis title", places, title, "text", False, ((0, 0),))

    box, z = terrain.box, -DROP
    x, y = np.where(camera.towards[:2] < 0, -1, 1)  # the floor's corner nearest the viewer
    floor = np.array([(x, y, 0), (-x, y, 0), (-x, -y, 0), (x, -y, 0), (x, y, 0)], dtype=float)
    post = min(floor[1], floor[3], key=lambda corner: camera.project(corner)[0])  # leftmost
    top = post + (0, 0, HEIGHT)
    pairs = (segments_of(ring) for ring in terrain.rings)
    rings = np.concatenate([np.empty((0, 2, 3)), *pairs])
    yield Area("floor", [on_floor(floor, camera)], theme.blend("valley", "ridge", 0.3), "ridge")
    yield Segments("floor contour", on_floor(rings, camera), "contour", 1, 0.4)
    yield Curve("post", camera.project(np.array([post + (0, 0, z), top])), "outline", 1)
    yield Mesh("surface", terrain.mesh, camera, smooth)
    seen = terrain.is_visible(rings.mean(axis=1), camera)
    yield Segments("rings", camera.project(rings[seen]), "contour", 1, 0.8)
    yield from edge(titles[0], box.left, box.right, (-1, y, z), (1, y, z), (0, y, 0))
    yield from edge(titles[1], box.bottom, box.top, (x, -1, z), (x, 1, z), (x, 0, 0))
    yield from edge("J", terrain.low, terrain.top, post, top, -camera.rotation[0])
