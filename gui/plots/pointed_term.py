"""What the plots light up while a term of the arithmetic is pointed at."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from engine.arrays import Array
from engine.text.numbers import show
from engine.worked_step.descent import DescentArithmetic
from engine.worked_step.markup import COST, MODEL, SQUARES, Term
from gui.drawing.canvas import Viewport
from gui.drawing.labels import ABOVE, BELOW, Label
from gui.drawing.markers import Dots, Marker
from gui.drawing.shapes import DASHED, DOTTED, Arrow, Curve, Segments, Shape, Tiles
from gui.state import Frame, Part
from gui.tasks.picture import LIT, LIT_COLOUR, Picture

MOST_LIT = 300  # examples
SLOPE_PIXELS = 80


def lit_on_data(picture: Picture, view: Viewport, rows: Array) -> Iterable[Shape]:
    term, rows = _term(picture.frame), rows[:MOST_LIT]
    if term is None or not picture.frame.shows(Part.MODEL):
        return ()
    own = picture.lit(term, view, rows)
    return _restyled(picture, term, view, rows) if own is None else own


def lit_on_cost(
    frame: Frame, view: Viewport, place: Callable[[Array], Array], axes: list[int]
) -> Iterator[Shape]:
    """`place` says where the plot draws rows of values for the parameters on its `axes`."""
    term, sums = _term(frame), frame.arithmetic
    if term is None or term.kind not in ("cost", "parameter", "slope", "step"):
        return
    here = place(frame.theta[None, axes])[0]
    if not (view.box.contains(here) and isinstance(sums, DescentArithmetic)):
        return
    yield Dots(LIT, here, Marker(LIT_COLOUR, 16, fill=None))
    if term.number not in axes:
        return
    j, moved = term.number, frame.theta.copy()
    if term.kind == "slope" and np.isfinite(slope := sums.gradient[j]):
        moved[j] -= np.sign(slope) * 1e-6 * max(abs(moved[j]), abs(sums.next_theta[j]))
        downhill = view.stride(place(moved[None, axes])[0] - here, SLOPE_PIXELS * frame.theme.scale)
        if downhill.any():
            line = np.array([here - downhill, here + downhill])
            yield Curve(LIT, line, LIT_COLOUR, 10, opacity=0.25)
            yield Arrow(LIT, here, here + downhill, LIT_COLOUR, 3)
            words = f"downhill along {sums.names[j]}"
            onwards = tuple((np.sign(downhill) * (1, -1)).tolist())  # so that it covers no arrow
            yield Label(LIT, here + downhill, words, LIT_COLOUR, True, (onwards, BELOW, ABOVE))
    elif term.kind == "step":
        moved[j] = sums.next_theta[j]
        corner, there = place(np.array([moved, sums.next_theta])[:, axes])
        if np.isfinite([corner, there]).all():
            yield Curve(LIT, np.array([corner, there]), LIT_COLOUR, 2, DOTTED)
            yield Arrow(LIT, here, corner, LIT_COLOUR, 3)
            yield Dots(LIT, there, Marker(LIT_COLOUR, 7, fill="hollow"))
            yield Label(LIT, there, f"new {sums.names[j]} = {show(moved[j])}", LIT_COLOUR, True)


def _term(frame: Frame) -> Term | None:
    """An open question keeps its answer. What is pointed at may have gone with an edit."""
    term = frame.term
    is_there = term and frame.run.model.can_learn and term.number < frame.run.model.size
    return term if is_there and frame.shows(Part.RESULTS) else None


def _restyled(picture: Picture, term: Term, view: Viewport, rows: Array) -> Iterator[Shape]:
    """The picture's own shapes for a term, even those that are turned off."""
    frame, sums = picture.frame, picture.frame.arithmetic
    is_squared = term in (SQUARES, COST)
    wanted = replace(frame, display=replace(frame.display, residuals=True, squares=is_squared))
    if term.kind == "step" and isinstance(sums, DescentArithmetic):
        wanted, names = replace(frame, preview=sums.next_theta), {"preview"}
    elif term == MODEL or term.kind == "parameter":
        names = {"line"}
    else:
        names = {"residuals", "squares"}
    other = type(picture)(wanted)
    other.follow(picture)
    for shape in other.under(view, rows):
        if shape.name not in names:
            continue
        if isinstance(shape, Curve) and shape.name == "preview":
            yield replace(shape, name=LIT, colour=LIT_COLOUR, width=3, dash=DASHED)
        elif isinstance(shape, Curve | Segments):
            width = 11 if len(rows) < 40 or isinstance(shape, Curve) else 4
            yield replace(shape, name=LIT, colour=LIT_COLOUR, width=width, opacity=0.25)
        elif isinstance(shape, Tiles):
            yield replace(shape, name=LIT)
        elif isinstance(shape, Dots):
            yield replace(shape, name=LIT, marker=replace(shape.marker, colour=LIT_COLOUR))
