"""A program's output as steps and parameters. Output that leaves a doubt has several readings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from ..arrays import Array, Indices, quietly
from ..data.features import Basis
from ..errors import InputError, require
from ..text.notation import Notation
from .printout import Entry, bare, labelled, tabled, tidied

MOST_STEPS = 100_000


@dataclass(frozen=True, eq=False)
class Reading:
    """Its first row is the start."""

    steps: Indices
    lines: Indices  # of the output
    values: Array  # the weights, then b
    slack: Array  # half a unit in the last digit that each shows
    costs: Array  # NaN where none was printed
    cost_slack: Array
    is_scaled: bool = False  # the values are w′ and b′
    notes: tuple[str, ...] = ()

    def noting(self, note: str) -> "Reading":
        return replace(self, notes=(*self.notes, note))

    def after(self, start: Array, delay: int) -> "Reading":
        """With a start that was not printed, and so many more steps than each row says."""
        return replace(
            self,
            steps=np.insert(self.steps + delay, 0, 0),
            lines=np.insert(self.lines, 0, 0),
            values=np.vstack([start, self.values]),
            slack=np.vstack([np.zeros_like(start), self.slack]),
            costs=np.insert(self.costs, 0, np.nan),
            cost_slack=np.insert(self.cost_slack, 0, 0),
        )


def readings_of(text: str, basis: Basis) -> list[Reading]:
    """The likeliest first."""
    text = tidied(text)
    for read in (tabled, labelled):
        entries = [each for entry in read(text) for each in _unrolled(entry, basis)]
        if entries := [entry for entry in entries if _parameters(entry, basis)]:
            found = _reading(entries, basis)
            is_vector = "theta" in entries[0].values and basis.intercept
            return [found, _rolled(found, 1, "θ was read with b last.")] if is_vector else [found]
    # Numbers that are named as the step or as J cannot be parameters.
    entries = labelled(text)
    taken = len({"step", "J"} & set(entries[len(entries) // 2].values))
    rows = [row for row in bare(text) if len(row[1]) >= basis.size + taken]
    if found_bare := list(_bare_readings(rows, basis)):
        return found_bare
    names = Notation().parameters(basis.raw)
    example = ", ".join(f"{name} = 0.5" for name in names)
    raise InputError(
        f"No values of {', '.join(names)} were found. Print a line for each step, "
        f"such as “step 3: {example}”, or a table with those columns."
    )


def _parameters(entry: Entry, basis: Basis) -> list[str]:
    """The weights and then b, or nothing if some are missing. θ has b first."""
    values = entry.values
    numbered = [values[key][0] for key in sorted(filter(str.isdigit, values), key=int)]
    bias = values.get("b", [])[:1] if basis.intercept else []
    if "w" in values:
        found = values["w"] + bias
    elif "b" in values:
        found = numbered + bias
    else:
        vector = values.get("theta", numbered)
        found = vector[1:] + vector[:1] if basis.intercept else vector
    return found if len(found) == basis.size else []


def _unrolled(entry: Entry, basis: Basis) -> list[Entry]:
    """A list of every w, then one of every b, is many steps."""
    count, rest = divmod(len(entry.values.get("w", [])), basis.weight_count)
    if rest or count < 2 or (basis.intercept and len(entry.values.get("b", [])) != count):
        return [entry]
    lists = {role: np.array(v) for role, v in entry.values.items() if len(v) % count == 0}
    rows = {role: values.reshape(count, -1).tolist() for role, values in lists.items()}
    return [Entry(entry.line, {role: rows[role][k] for role in rows}) for k in range(count)]


def _bare_readings(rows: list[tuple[int, list[str]]], basis: Basis) -> Iterator[Reading]:
    """Unnamed columns: perhaps the step, then the parameters, with J after or before them."""
    if len(rows) < 2:
        return
    first = np.array([float(numbers[0]) for _, numbers in rows])
    spare = len(rows[0][1]) - basis.size
    counts_up = (first == first.round()).all() and (first[1:] > first[:-1]).all()
    step = ["step"] if spare > 0 and counts_up else []
    parameters = ["w"] * basis.weight_count + (["b"] if basis.intercept else [])
    layouts = {0: [parameters], 1: [[*parameters, "J"], ["J", *parameters]]}
    for layout in layouts.get(spare - len(step), []):
        entries = [Entry(line) for line, _ in rows]
        for entry, (_, numbers) in zip(entries, rows, strict=True):
            for role, number in zip(step + layout, numbers, strict=True):
                entry.values.setdefault(role, []).append(number)
        found = _reading(entries, basis)
        if layout[0] == "J":
            found = found.noting("J was read before the parameters.")
        yield found
        if basis.intercept:
            yield _rolled(found, -1, "The columns were read with b first.")


def _rolled(reading: Reading, places: int, note: str) -> Reading:
    values, slack = (np.roll(each, places, axis=1) for each in (reading.values, reading.slack))
    return replace(reading, values=values, slack=slack).noting(note)


@quietly
def _reading(entries: list[Entry], basis: Basis) -> Reading:
    numbered = [entry for entry in entries if "step" in entry.values]
    steps = np.array([float(entry.values["step"][0]) for entry in numbered])
    # An unnumbered line may come first, as in “Start: w = 0, b = 0”.
    if numbered and _parameters(entries[0], basis) != _parameters(numbered[0], basis):
        steps = np.insert(steps + (steps[0] == 0), 0, 0)
        numbered.insert(0, entries[0])
    if numbered:
        entries = numbered
    else:
        steps = np.arange(len(entries), dtype=float)
    is_wrong = ~(np.diff(steps, prepend=-1) > 0) | (steps != steps.round())
    line = entries[int(is_wrong.argmax())].line
    require(not is_wrong.any(), f"Line {line}: the steps must count upwards. Give one run only.")
    require(steps[-1] <= MOST_STEPS, f"Up to {MOST_STEPS:,} steps can be checked. Give the first.")
    written = [[*_parameters(entry, basis), entry.values.get("J", ["nan"])[0]] for entry in entries]
    values = np.array([[float(number) for number in row] for row in written])
    slack = np.array([[_slack(number) for number in row] for row in written])
    slack[0] = [_start_slack(column) for column in zip(*written[:10], strict=True)]
    lines = np.array([entry.line for entry in entries])
    parameters, costs = (values[:, :-1], slack[:, :-1]), (values[:, -1], slack[:, -1])
    return Reading(steps.astype(np.int64), lines, *parameters, *costs)


def _slack(number: str) -> float:
    place = Decimal(number).as_tuple().exponent
    return float(f"0.5e{place}") if isinstance(place, int) else 0.0


def _start_slack(column: tuple[str, ...]) -> float:
    """A start of 0.5 above values such as 0.62625 has only lost its zeros."""
    numbers = [Decimal(number) for number in column]
    digits = max(len(number.as_tuple().digits) for number in numbers)
    by_digits = float(f"0.5e{numbers[0].adjusted() + 1 - digits}") if numbers[0] else 0.0
    return min(_slack(column[0]), max(by_digits, min(map(_slack, column))))
