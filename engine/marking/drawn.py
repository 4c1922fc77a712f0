"""Marks a line that was drawn on the data, and a step that was marked on the contours."""

import numpy as np
from numpy.linalg import norm

from ..arrays import Array, quietly
from ..dataset import Dataset
from ..saved.contents import Question
from ..saved.placeholders import Quantities
from ..tasks.classification.model import Classifier
from ..tasks.pca.model import Pca
from ..tasks.regression.model import Linear
from ..text.numbers import show
from .mark import Mark

STEP_TOLERANCE = 0.25  # of the step's length
LINE_TOLERANCE = 0.15  # of y's spread, or of a right angle
BOUNDARY_TOLERANCE = 0.05  # of the points
ALIGNED = 0.97  # the cosine between two directions that look the same
MOST_ROWS = 5000


@quietly
def mark_landing(
    question: Question, guess: Array, figures: Quantities, axes: list[int]
) -> Mark | None:
    start, step = figures.theta[axes], (figures.next_theta - figures.theta)[axes]
    if len(axes) != len(guess) or not np.isfinite(step).all():
        return None
    theta, move = figures.next_theta.copy(), guess - start
    theta[axes] = guess
    given = "; ".join(show(value, 3) for value in figures.units.to_data(theta)[axes])
    to_minimum = figures.minimum[axes] - start
    # A step of nothing cannot be hit exactly.
    length = norm(step) or 0.1 * max(float(norm(start)), 1)
    if norm(move - step) <= _share(question, STEP_TOLERANCE) * length:
        return Mark(given, True)
    if not step.any():
        hint = "Look at the slope here first."
    elif _cosine(move, step) < 0:
        hint = "That is uphill. The step goes against the gradient."
    elif _cosine(move, to_minimum) > max(ALIGNED, _cosine(move, step) + 0.01):
        hint = "Did you aim at the minimum? A step knows only the slope where it stands."
    elif _cosine(move, step) > ALIGNED and norm(move) > length:
        hint = "The direction is right, but the step is shorter. Did you multiply by α?"
    elif _cosine(move, step) > ALIGNED:
        hint = "The direction is right, but the step is longer."
    else:
        hint = "Check the direction: work out each parameter's change by itself."
    return Mark(given, False, hint)


@quietly
def mark_line(question: Question, ends: Array, figures: Quantities) -> Mark | None:
    """None where the picture has no one right line."""
    model, (first, second) = figures.run.model, ends
    data, along = model.data, second - first
    if not (isinstance(data, Dataset) and len(data)):
        return None
    if not along[0]:
        slope, given = np.inf, f"x = {show(first[0], 3)}"
    else:
        slope = along[1] / along[0]
        given = f"slope {show(slope, 3)}, intercept {show(first[1] - slope * first[0], 3)}"
    if isinstance(model, Linear) and model.basis.weight_count == 1:
        hint = _against_best_fit(question, first, slope, figures)
    elif isinstance(model, Pca) and model.is_unique:
        hint = _against_axis(question, along, model)
    elif isinstance(model, Classifier) and model.sums == 1 and model.is_straight:
        hint = _against_classes(question, first, along, model, figures.value("best_accuracy"))
    else:
        return None
    return None if hint is None else Mark(given, not hint, hint)


# Each of these gives what is wrong with the line: nothing if it is right, None if it cannot tell.


def _against_best_fit(
    question: Question, through: Array, slope: float, figures: Quantities
) -> str | None:
    w, b, data = figures.value("best_w"), figures.value("best_b"), figures.run.experiment.data
    if w is None or b is None:
        return None
    middle = data.mean[0]
    lift = through[1] + slope * (middle - through[0]) - (w * middle + b)
    tilt = (slope - w) * data.deviation[0]
    spread = data.deviation[-1] or data.root_mean_square[-1] or 1
    # This is the root mean square of the gap between the two lines, over the examples.
    if np.hypot(lift, tilt) <= _share(question, LINE_TOLERANCE) * spread:
        return ""
    if abs(lift) > abs(tilt):
        return "Your line lies too high." if lift > 0 else "Your line lies too low."
    if slope * w < 0:
        return "Your line slopes the wrong way."
    return "Your line is too steep." if abs(slope) > abs(w) else "Your line is too flat."


def _against_axis(question: Question, along: Array, model: Pca) -> str:
    axis = np.array([np.cos(model.best_angle), np.sin(model.best_angle)])
    allowed = _share(question, LINE_TOLERANCE) * np.pi / 2
    if abs(_cosine(along / model.scale, axis)) >= np.cos(allowed):
        return ""
    return "The points spread more along another direction."


def _against_classes(
    question: Question, through: Array, along: Array, model: Classifier, best: float | None
) -> str | None:
    """`best` is the accuracy that the run ends with, in per cent."""
    if best is None or model.data.feature_count != 2:
        return None
    rows = model.data.sample(MOST_ROWS)
    is_left = (rows[:, :2] - through) @ (-along[1], along[0]) > 0
    agreeing = float(np.mean(is_left == model.targets(rows)[0]))
    right = max(agreeing, 1 - agreeing)  # a drawn line does not say which side is which
    if right >= best / 100 - _share(question, BOUNDARY_TOLERANCE):
        return ""
    return f"Your line leaves {1 - right:.0%} of the points on the wrong side. Fewer will do."


def _share(question: Question, usual: float) -> float:
    """A typed answer that is exact is right even where the author allows nothing."""
    return usual if question.tolerance is None else max(question.tolerance, 1e-6)


def _cosine(first: Array, second: Array) -> float:
    return float(first @ second / (norm(first) * norm(second)))
