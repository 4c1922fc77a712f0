"""A comparison in words."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array, quietly
from ..text.notation import Notation
from ..text.numbers import counted, digits_to_tell
from ..text.units import named_values
from .comparison import Comparison

COST_ROWS = 20  # on which the printed J is judged
UNKNOWN = (
    "No usual mistake was found. Check the data, α and the scaling, "
    "and print each of the first steps with its number."
)


def headline(comparison: Comparison) -> str:
    if comparison.matches:
        return f"Your run matches the true one for {counted(comparison.steps_taken, 'step')}."
    return f"Your run first differs at step {comparison.first_difference:,}."


def explanation(comparison: Comparison, notation: Notation) -> list[str]:
    sentences = []
    if comparison.row is not None:
        sentences.append(comparison.mistake.words if comparison.mistake else UNKNOWN)
        sentences.append(_difference(comparison, comparison.row, notation))
    elif comparison.hidden:
        sentences.append("A usual mistake would print the same: print more digits or more steps.")
    return [*sentences, *_on_the_cost(comparison), *comparison.reading.notes]


@quietly
def _difference(comparison: Comparison, row: int, notation: Notation) -> str:
    reading, units = comparison.reading, comparison.model.units
    names = units.trained_names(notation) if reading.is_scaled else units.names(notation)
    true = comparison.true[row] if reading.is_scaled else units.to_data(comparison.true[row])
    theirs = reading.values[row]
    differs = ~(abs(theirs - true) <= reading.slack[row] + 1e-12 * abs(true))
    digits = max((digits_to_tell(a, b, 6) for a, b in np.c_[theirs, true][differs]), default=6)

    def listed(values: Array) -> str:
        return named_values(zip(names, values, strict=True), digits)

    return f"Line {reading.lines[row]:,} has {listed(theirs)}; the true step has {listed(true)}."


@quietly
def _on_the_cost(comparison: Comparison) -> Iterator[str]:
    """J may be that of the row's parameters or, printed before the update, of the step before."""
    reading, model = comparison.reading, comparison.model
    rows = np.flatnonzero(np.isfinite(reading.costs))[:COST_ROWS]
    if not comparison.matches or not len(rows):
        return
    printed, slack = reading.costs[rows], reading.cost_slack[rows]
    costs = model.cost(comparison.true[: rows[-1] + 1])
    is_next = np.diff(reading.steps, prepend=reading.steps[0])[rows] == 1
    now, before = costs[rows], np.where(is_next, costs[rows - 1], np.nan)
    doubt = 1e-3 + 4 * (reading.slack[0] / abs(reading.values[1] - reading.values[0]).max()).sum()

    def fits(factor: float, true: Array) -> bool:
        return not (abs(printed - factor * true) > slack + doubt * factor * true).any()

    m = len(model.data)
    slips = {
        2: "The J that you print is twice the cost: divide the sum by 2m, not m.",
        m: "The J that you print is m times the cost: divide the sum by m too.",
        2 * m: "The J that you print is the bare sum: divide it by 2m.",
    }
    if fits(1, now) or (is_next.any() and fits(1, before)):
        return
    for factor, words in slips.items():
        if fits(factor, now) or (is_next.any() and fits(factor, before)):
            yield words
            return
    if is_next.any():
        yield "The J that you print is not the cost of those parameters."
