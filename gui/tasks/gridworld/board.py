"""What the two pictures of a world share: its cells, walls, exits and names."""

import math
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from engine.arrays import Array, Flags
from engine.geometry.box import Box
from engine.tasks.gridworld.model import QLearning
from engine.tasks.gridworld.world import World, column_name
from engine.text.numbers import MINUS, show
from gui.drawing.labels import ABOVE, AROUND, BELOW, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import PointerPlot
from gui.drawing.shapes import Area, Curve, Segments, Shape
from gui.state import Frame
from gui.tasks.gridworld.shapes import Patches, Texts

GLYPHS = "↑→↓←"
WAYS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)], dtype=float)
CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1), (-1, 1)]) / 2  # clockwise, and closed
MARGIN = 22  # pixels for the names of the rows and columns
WIDEST_CELL = 2.2  # times its height
SMALLEST_TEXT = 9  # pixels


def learner_of(frame: Frame) -> QLearning:
    assert isinstance(frame.run.model, QLearning)
    return frame.run.model


def brief(value: float) -> str:
    """As many digits as a cell has room for.

    >>> brief(0.5677), brief(-12.34), brief(0), brief(0.00123), brief(123456)
    ('0.57', '−12.3', '0', '0.001', '1e5')
    """
    if value == 0:
        return "0"
    if not 0.0005 <= abs(value) < 9999.5:
        digit, _, power = f"{value:.0e}".partition("e")
        return f"{digit.replace('-', MINUS)}e{int(power)}"
    places = sum(abs(value) < bound for bound in (0.005, 9.995, 99.95))
    return f"{value:.{places}f}".replace("-", MINUS)


class Board(PointerPlot):
    """A cell is 1 by 1, and the world's bottom left corner is at 0."""

    zooms = has_axes = False
    heading_rows = 1

    @property
    def learner(self) -> QLearning:
        return learner_of(self.frame)

    @property
    def world(self) -> World:
        return self.learner.data

    def subject(self) -> Hashable:
        return self.world.width, self.world.height, self.frame.theme.scale

    def default_box(self) -> Box:
        counts = np.array([self.world.width, self.world.height])
        margin = MARGIN * self.frame.theme.scale
        across, up = np.maximum(self.view.size - margin - 2, 1) / counts
        cell = np.array([min(across, WIDEST_CELL * up), min(up, across)])
        return Box.around(counts / 2 - (margin / 2) / cell, self.view.size / 2 / cell)

    def constrained(self, box: Box) -> Box:
        return self.default_box()

    def centres(self, cells: Sequence[int]) -> Array:
        rows, columns = np.divmod(np.array(cells, dtype=float), self.world.width)
        return np.column_stack([columns + 0.5, self.world.height - rows - 0.5])

    def cell_at(self, pixel: Array) -> int | None:
        x, y = map(math.floor, self.view.to_plane(pixel).tolist())
        width, height = self.world.width, self.world.height
        return (height - 1 - y) * width + x if 0 <= x < width and 0 <= y < height else None

    @property
    def pointed_cell(self) -> int | None:
        return None if self.pointer is None or self.is_exporting else self.cell_at(self.pointer)

    def hovered(self) -> None:
        self.redraw()

    def text_size(self, across: float, up: float, most: float = 15) -> float:
        """The pixels of text that may be as high as these shares of a cell's sides."""
        return min(float(((across, up) / self.view.pixel).min()), most * self.frame.theme.scale)

    def shares(self, values: Array) -> Array:
        """Of the best value, or of the worst. Both pictures have the same scale."""
        known = np.nan_to_num(self.learner.rules.exact.values)
        return values / np.where(values > 0, max(known.max(), 0) or 1, max(-known.min(), 0) or 1)

    def backdrop_key(self) -> Hashable:
        return self.learner.rules

    def backdrop(self) -> Iterator[Shape]:
        world, exits = self.world, self.centres([*self.world.exits])
        walls = self.centres([at for at, cell in enumerate(world.cells) if cell == "wall"])
        yield Area("walls", [*(walls[:, None] + CORNERS)], self.frame.theme.colour("wall"))
        rewards = np.array([*world.exits.values()], dtype=float)
        yield Patches("exits", exits[:, None] + CORNERS[:4], self.shares(rewards))
        inset = CORNERS * (1 - 2 * self.text_size(0.07, 0.07, 7) * self.view.pixel)
        yield from (Curve("exit rim", centre + inset, "card", 1.5) for centre in exits)
        texts = [f"+{show(reward)}" if reward > 0 else show(reward) for reward in rewards]
        letters = max(map(len, texts), default=1)
        size, small = self.text_size(1.1 / letters, 0.42, 30), self.text_size(0.2, 0.17, 13)
        is_named = small >= SMALLEST_TEXT
        yield Texts("rewards", exits + (0, 0.08 if is_named else 0), texts, size, bold=True)
        if is_named:
            yield Texts("exit names", exits - (0, 0.22), ["exit"] * len(exits), small)
        yield from self._names()

    def _names(self) -> Iterator[Shape]:
        left, below = -MARGIN / 2 * self.frame.theme.scale * self.view.pixel
        columns, rows = range(self.world.width), range(self.world.height)
        places = [(x + 0.5, below) for x in columns] + [(left, y + 0.5) for y in rows]
        names = [*map(column_name, columns), *(str(y + 1) for y in rows)]
        yield Texts("names", np.array(places), names, self.text_size(0.7, 0.9, 13), "muted")

    def lines(self) -> Iterator[Shape]:
        """Between the cells, and the start's mark."""
        width, height = self.world.width, self.world.height
        ends = [((x, 0), (x, height)) for x in range(width + 1)]
        ends += [((0, y), (width, y)) for y in range(height + 1)]
        yield Segments("lines", np.array(ends, dtype=float), "outline", 0)
        start, size = self.centres([self.world.start]), self.text_size(0.1, 0.2, 13)
        is_short = size < SMALLEST_TEXT + 1
        size = self.text_size(0.3, 0.4, 13) if is_short else size
        corner = start + CORNERS[0] + size * self.view.pixel * (0.6 if is_short else 1.7, -0.7)
        yield Texts("start", corner, ["S" if is_short else "start"], size, bold=True)

    def disc(self, name: str, cells: Sequence[int], colour: str, growth: float = 1) -> Dots:
        radius = round(growth * self.arrow_size * 0.72 / self.frame.theme.scale, 1)
        return Dots(name, self.centres(cells), Marker(colour, radius))

    @property
    def q_size(self) -> float:
        return self.text_size(0.12, 0.21)

    @property
    def arrow_size(self) -> float:
        share = 0.21 if self.q_size >= SMALLEST_TEXT else 0.42
        return self.text_size(share, share, 22)

    def arrows(self, name: str, cells: Sequence[int], best: Flags, colour: str) -> Segments:
        """One for each best move; none where all four are as good."""
        best = best[cells]
        counts = best.sum(axis=1)
        owners, actions = np.nonzero(best & (counts < len(WAYS))[:, None])
        is_alone = (counts == 1)[owners, None]
        ways = WAYS[actions]
        tips, barb = np.where(is_alone, 0.46, 0.58) * ways, np.where(is_alone, 0.3, 0.2)
        tails = np.where(is_alone, -tips, 0)
        barbs = [tips - barb * (ways + side * ways[:, ::-1]) for side in (1, -1)]
        ends = np.stack([np.stack([end, tips], axis=1) for end in (tails, *barbs)])
        ends = ends * self.arrow_size * self.view.pixel + self.centres(cells)[owners, None]
        width = self.arrow_size / 10 / self.frame.theme.scale
        return Segments(name, ends.reshape(-1, 2, 2), colour, width)

    def reading(self, at: int, text: str) -> Label:
        """Beside the cell that the pointer is on."""
        edges = self.centres([at]) + [(0, 0.5), (0, -0.5)]
        plate, sides = self.frame.theme.colour("card"), (ABOVE, BELOW, *AROUND)
        return Label("reading", edges, text, "text", True, sides, "small", plate, gap=4)
