"""The first steps of a run that diverges, as arrows between numbered circles."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from engine.arrays import Array, quietly
from gui.drawing.canvas import Canvas
from gui.drawing.labels import paint_badge
from gui.drawing.shapes import paint_arrowhead, segments_of

RADIUS = 11
_ALONG = np.linspace(0, 1, 25)[:, None]
_ASIDE = np.array([(0, 0), (0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1, -1), (1, 1)])


@dataclass(eq=False, slots=True)
class Hops:
    name: str
    points: Array  # the start, and where each hop lands
    colour: str
    step: int  # this one's circle is filled
    bend: float  # of an arc, as a share of its length

    @quietly
    def paint(self, canvas: Canvas) -> None:
        pixels = canvas.view.to_pixels(self.points, 1e12)
        hops, in_view = range(1, len(pixels)), canvas.view.box.contains(self.points)
        for hop in hops:
            if in_view[hop - 1] or in_view[hop]:  # or it would be a stripe across the plot
                self._paint_arc(canvas, pixels[hop - 1], pixels[hop], hop / hops[-1])
        circles: list[QRectF] = []
        for hop in reversed(hops):
            if in_view[hop]:
                self._paint_number(canvas, pixels[hop], hop, circles)
        canvas.taken += circles

    def _paint_arc(self, canvas: Canvas, tail: Array, tip: Array, lateness: float) -> None:
        scale, chord = canvas.theme.scale, tip - tail
        length, gap = float(np.hypot(*chord)), (RADIUS + 2) * scale
        if length < 2.5 * gap:
            return
        aside = self.bend * min(length, canvas.view.width) * chord[::-1] * (-1, 1) / length
        control = (tail + tip) / 2 + aside
        heading = (tip - control) / np.hypot(*(tip - control))
        head, tip = (9 + 4 * lateness) * scale * heading, tip - gap * heading
        arc = (1 - _ALONG) ** 2 * tail + 2 * _ALONG * (1 - _ALONG) * control
        arc += _ALONG**2 * (tip - 0.8 * head)
        colour = canvas.theme.blend("card", self.colour, 0.5 + 0.5 * lateness)
        ends = canvas.clip(segments_of(arc))
        canvas.lines(ends, canvas.pen(colour, 1.6 + 1.4 * lateness))
        paint_arrowhead(canvas, tip, head, colour)

    def _paint_number(self, canvas: Canvas, pixel: Array, hop: int, circles: list[QRectF]) -> None:
        """On its point. Where a later hop stands there, it steps aside."""
        radius = RADIUS * canvas.theme.scale
        for x, y in (pixel + 2.1 * radius * _ASIDE).tolist():
            circle = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
            core = circle.adjusted(radius / 2, radius / 2, -radius / 2, -radius / 2)
            if not any(map(core.intersects, circles)):
                break
        circles.append(circle)
        paint_badge(canvas, circle, str(hop), self.colour, filled=hop == self.step)
