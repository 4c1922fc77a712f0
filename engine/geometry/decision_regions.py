"""The parts of a box in which each of several scores is the highest."""

import numpy as np

from ..arrays import Array, quietly
from .box import Box

_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


def probe_points(box: Box) -> Array:
    """Scores at these three points tell all about linear scores within the box."""
    return np.asarray(box.centre + box.half * np.array([(0, 0), (1, 0), (0, 1)]))


@quietly
def linear_nearness(centres: Array, points: Array) -> Array:
    """−‖point − centre‖², less the term that all centres share; a row for each centre."""
    centres, points = centres - centres[0], points - centres[0]
    return np.asarray(2 * centres @ points.T - np.square(centres).sum(axis=1, keepdims=True))


@quietly
def regions(box: Box, probed: Array) -> list[Array]:
    """A closed outline for each row of scores at `probe_points`; a tie goes to the first."""
    planes = np.column_stack([probed[:, 1:] - probed[:, :1], probed[:, 0]])
    outlines = []
    for index, plane in enumerate(planes):
        corners = 1.05 * _SQUARE  # past the box, which hides its edges
        for other, lead in enumerate(plane - planes):
            if other != index and (lead.any() or other < index):
                corners = _where_positive(corners, corners @ lead[:2] + lead[2])
        outlines.append(box.centre + box.half * np.vstack([corners, corners[:1]]))
    return outlines


@quietly
def borders(box: Box, scores: Array) -> list[Array]:
    """The curves where the lead changes hands, from each score on a grid; one is held against 0."""
    import contourpy

    leads = [scores[0]]
    if len(scores) > 1:
        leads = [own - np.delete(scores, k, axis=0).max(axis=0) for k, own in enumerate(scores)]
    x, y = np.linspace(box.low, box.high, scores.shape[-1]).T
    tracers = (contourpy.contour_generator(x, y, lead, line_type="Separate") for lead in leads)
    return [np.asarray(line) for tracer in tracers for line in tracer.lines(0)]


@quietly
def crossings(x: Array, scores: Array) -> Array:
    """Where a score over one feature changes its sign.

    >>> crossings(np.array([0.0, 1, 2]), np.array([-1.0, 3, -3]))
    array([0.25, 1.5 ])
    """
    at = np.flatnonzero((scores[:-1] < 0) != (scores[1:] < 0))
    return np.asarray(x[at] + (x[at + 1] - x[at]) * (scores[at] / (scores[at] - scores[at + 1])))


def _where_positive(corners: Array, values: Array) -> Array:
    if (values > 0).all():
        return corners
    kept = []
    for index in range(len(corners)):
        a, before, b, now = corners[index - 1], values[index - 1], corners[index], values[index]
        if (before > 0) != (now > 0):
            kept.append(a + (b - a) * before / (before - now))
        if now > 0:
            kept.append(b)
    return np.reshape(kept, (-1, 2))
