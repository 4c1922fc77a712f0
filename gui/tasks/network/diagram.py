"""The network itself: each unit shows its map, and each link its weight."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from engine.arrays import Array, quietly
from engine.geometry.box import Box
from engine.geometry.view_limits import EMPTY_CANVAS, data_frame
from engine.tasks.classification.logistic_regression import outputs
from engine.tasks.network.model import Network
from engine.tasks.network.wiring import Link
from engine.text.notation import inputs
from engine.text.numbers import counted, show
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip, PointerPlot
from gui.drawing.shapes import Shape
from gui.state import Part
from gui.system.guard import guarded
from gui.tasks.network.layout import Layout, layout_of
from gui.tasks.network.picture import followed_row
from gui.tasks.network.shapes import NEGATIVE, POSITIVE, Highlight, Links, Maps, Note, square
from gui.tasks.picture import group_marker

MAP_SIDE = 32
ENLARGED = 110  # pixels
LEAST_LABELLED = 14  # pixels between units that have room for a name
_KEY_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


@guarded
class Diagram(PointerPlot):
    parameter_chosen = Signal(int)
    object_name, accessible_name = "network_plot", "Network"
    zooms = has_axes = False

    @property
    def model(self) -> Network | None:
        """The run may still be another task's, for a moment."""
        model = self.frame.run.model
        return model if isinstance(model, Network) else None

    def layout_for(self, model: Network) -> Layout:
        return layout_of(model.wiring, self.view.width, self.view.height, self.frame.theme.scale)

    def default_box(self) -> Box:
        return Box(0, 1, 0, 1)

    def backdrop(self) -> list[Shape]:
        return []

    def marks(self) -> Iterator[Shape]:
        if not (model := self.model):
            return
        layout, frame = self.layout_for(model), self.frame
        yield Links("links", layout, frame.theta[layout.weights])
        maps = self._maps(model)
        for column, values in enumerate(maps):
            colours = self._colours(model, column)
            yield Maps("maps", layout.centres[column], layout.sides[column], values, colours)
        yield from self._names(model, layout)
        if model.can_learn:
            yield from self._example(model, layout)
        yield self._highlight("chosen", layout, frame.axes[0], "text")
        if (pointed := self._parameter_at(self.pointer)) not in (None, frame.axes[0]):
            yield self._highlight("pointed", layout, pointed, "muted")
        if pointed is not None and model.wiring.links[pointed].source is None:
            yield from self._enlarged(model, maps, model.wiring.links[pointed])

    def _enlarged(self, model: Network, maps: list[Array], bias: Link) -> Iterator[Shape]:
        """The map of a small unit under the pointer, beside it."""
        layout, column, unit = self.layout_for(model), bias.layer + 1, bias.unit
        side = min(ENLARGED * self.frame.theme.scale, self.view.height - 2)
        if layout.sides[column] < side / 2:
            beside = layout.centres[column][unit] - (side / 2 + 48 * self.frame.theme.scale, 0)
            centre = beside.clip(side / 2, self.view.size - side / 2 - 1).round()
            colours = [self._colours(model, column)[unit]]
            yield Maps("enlarged", centre[None], side, maps[column][unit][None], colours)

    def _plane(self, model: Network) -> Box:
        """The part of it that each map shows: all of the data's."""
        data = model.data
        return data_frame(data.low[:2], data.high[:2]) if len(data) else EMPTY_CANVAS

    @quietly
    def _maps(self, model: Network) -> list[Array]:
        """For each column, its units' values from −1 to 1. Further features are at their means."""
        plane = self._plane(model)
        points = Box.around(plane.centre, plane.half * (1 - 1 / MAP_SIDE)).grid(MAP_SIDE)[::-1]
        rows = np.tile(model.data.mean, (MAP_SIDE**2, 1))
        rows[:, :2] = points.reshape(-1, 2)
        (x, *hidden), z = model.forward(self.frame.theta, rows)
        chances = 2 * outputs(z) - 1 if model.sums == 1 else outputs(z)
        columns = [_within_one(x), *(self._spread(model, a) for a in hidden), chances]
        return [values.reshape(-1, MAP_SIDE, MAP_SIDE) for values in columns]

    def _spread(self, model: Network, a: Array) -> Array:
        if model.settings.activation == "relu":
            return _within_one(a)
        return 2 * a - 1 if model.settings.activation == "sigmoid" else a

    def _colours(self, model: Network, column: int) -> list[tuple[str, str]]:
        if column <= len(model.settings.hidden):
            return [(NEGATIVE, POSITIVE)] * model.wiring.widths[column]
        classes = [group_marker(place).colour for place in model.classes]
        return [(classes[0], each) for each in classes[-model.sums :]]

    def _names(self, model: Network, layout: Layout) -> Iterator[Shape]:
        for column, names, way in ((0, inputs(model.basis), -1), (-1, model.labels, 1)):
            side, centres = layout.sides[column], layout.centres[column]
            if len(names) == len(centres) and side >= LEAST_LABELLED:
                room = (layout.column_width - side) / 2 - 4
                for name, centre in zip(names, centres, strict=True):
                    anchor = centre + np.array([way * (side / 2 + 4), 0])
                    yield Note("name", name, anchor, room, align=(1 - way) / 2)

    def _example(self, model: Network, layout: Layout) -> Iterator[Shape]:
        """Where the example of the chain rule lies on the output's map, and what comes out."""
        frame, plane, row = self.frame, self._plane(model), followed_row(self.frame)
        offset = (
            (row[:2] - plane.centre) / plane.half * (0.5, -0.5 * (model.data.feature_count > 1))
        )
        spots = self.view.to_plane(layout.centres[-1] + layout.sides[-1] * offset)
        yield Dots("example", spots, Marker("text", 4, fill=None))
        if model.sums == 1 and frame.shows(Part.RESULTS):
            chance = model.probabilities(frame.theta, row[None])[1, 0]
            line, room = np.array([0, 18 * frame.theme.scale]), layout.column_width
            below = layout.centres[-1][0] + (0, layout.sides[-1] / 2) + 0.75 * line
            yield Note("output", f"f = {show(chance)}", below, room)
            words = "ringed example" if room > 100 * frame.theme.scale else "ringed"
            yield Note("output", words, below + line, room, colour="muted", size="small")

    def _highlight(self, name: str, layout: Layout, j: int, colour: str) -> Highlight:
        layer, unit, source = layout.wiring.links[j]
        squares = [square(layout.centres[layer + 1][unit], layout.sides[layer + 1])]
        value = show(self.frame.theta[j], 3)
        if source is None:
            return Highlight(name, squares, None, f"b = {value}", colour)
        squares.append(square(layout.centres[layer][source], layout.sides[layer]))
        curve = layout.curves[layout.weights.index(j)]
        return Highlight(name, squares, curve, f"w = {value}", colour)

    def _parameter_at(self, pixel: Array | None) -> int | None:
        model = self.model
        return None if pixel is None or not model else self.layout_for(model).parameter_at(pixel)

    def describe(self) -> str:
        if not (model := self.model):
            return ""
        size, chosen = counted(model.size, "parameter"), model.role_of(self.frame.axes[0])
        return f"Layers {model.wiring}, with {size}. Chosen: {chosen}. Up and Down choose another."

    def grip(self, pixel: Array) -> Grip:
        j = next((j for j in map(self._parameter_at, self.covered(pixel)) if j is not None), None)
        return Grip() if j is None else Grip(click=lambda: self.parameter_chosen.emit(j))

    def hovered(self) -> None:
        is_on = self._parameter_at(self.pointer) is not None
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if is_on else shapes.ArrowCursor)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _KEY_MOVES.get(Qt.Key(event.key())):
            self.parameter_chosen.emit((self.frame.axes[0] + move) % self.frame.run.model.size)
        else:
            event.ignore()


def _within_one(values: Array) -> Array:
    return np.asarray(values / abs(values).max(axis=1, keepdims=True))
