"""Rows that hold numbers but are not examples: totals, and a second table further down."""

import re
from collections.abc import Sequence
from functools import reduce

import numpy as np

from ...arrays import Array, picked, quietly
from ..column import Column
from ..sheet import Grid
from ..table import Body
from ..values.cells import Reason, citing, is_word

_TOTAL = (
    r"(?i)\W*(?:(?:grand|overall) )?(?:totals?|totale|totaal|sum|summe|somme|suma|gesamt\w*"
    r"|insgesamt|mean|average|avg|mittelwert|moyenne|overall|all|razem|ogółem|celkem|toplam"
    r"|合计|合計|总计|総数|합계|итого|всего)\W*(?:\(.*\))?|total\b.*"
)
_STATISTIC = (
    r"(?i)\W*(?:median|min|max|minimum|maximum|count|sd|std|st(?:andard|d)?\.? ?dev(?:iation)?)"
    r"\W*(?:\(.*\))?"
)
_FOOT_ROWS = 12


def subtotals(grid: Grid) -> dict[int, Reason]:
    """By position in the grid."""
    found = {}
    for labels in grid.cells.T[:2].tolist() if grid.has_words else ():
        if "total" in "".join(labels).lower():
            for i, label in enumerate(labels):
                if re.match(r"(?i)\s*(?:sub|grand)[- ]?total", label):
                    found[i] = citing("The row is a total", grid.cells[i])
    return found


def totals(body: Body, columns: Sequence[Column]) -> dict[int, Reason]:
    """Summary rows at the foot, known by their label or by their sums."""
    values = [column.values for column in columns if column.kind == "number"]
    found = {}
    for row in range(len(body) - 1, max(0, len(body) - _FOOT_ROWS), -1):
        if _is_labelled_summary(body, values, row) or _is_sum_of_earlier(values, row):
            found[row] = citing("The row sums up the others", body.cells(row))
        elif any(np.isfinite(column[row]) for column in values):
            break
    return found


@quietly
def total_on_top(body: Body, columns: Sequence[Column], left_out: Sequence[int]) -> Reason | None:
    """Offices put the whole before its parts, under "Total" or under the country's name."""
    is_called_so = is_called_total(body)
    has_label = any(map(is_word, body.cells(0)))
    numbers = [c.values for c in columns if c.kind == "number" and np.isfinite(c.values[0])]
    if not is_called_so and all((values[1:100] > values[0]).any() for values in numbers):
        return None
    is_part = np.ones(len(body), dtype=bool)
    is_part[list(left_out)] = False
    pairs = [(v[0], picked(v[1:], is_part[1:] & np.isfinite(v[1:]))) for v in numbers]
    pairs = [(top, parts) for top, parts in pairs if len(parts) > 1 and parts.min() < parts.max()]
    if is_called_so:
        is_mean = all(np.isclose(top, parts.mean(), 0.1, 0) for top, parts in pairs)
        is_total = bool(pairs) and (is_mean or any(top > parts.max() for top, parts in pairs))
    else:
        # One sum can be chance, where the parts are few or the first row has no name.
        sums = [parts for top, parts in pairs if _adds_up(parts, top)]
        is_total = _differ_in_shares(sums) or (has_label and any(len(p) > 4 for p in sums))
        is_total = is_total and (has_label or len(sums) == len(pairs))
    return citing("The row sums up the others", body.cells(0)) if is_total else None


def is_called_total(body: Body) -> bool:
    """Whether the first row has such a label, and the rows below it do not."""
    later = [body.cells(row) for row in range(1, min(len(body), 100))]
    for j, cell in enumerate(body.cells(0)):
        is_whole = re.fullmatch(_TOTAL, cell) or re.fullmatch(r"(?i)all .*|world", cell)
        if is_whole and all(cells[j] != cell for cells in later):
            return True
    return False


def _differ_in_shares(columns: Sequence[Array]) -> bool:
    """On a line through the origin, a point that adds up the others may be one more example."""
    shares = [column / column.sum() for column in columns]
    return any(len(s) != len(shares[0]) or not np.allclose(s, shares[0]) for s in shares[1:])


def _adds_up(parts: Array, whole: float) -> bool:
    """Allowing for rounded parts. A series that halves each time nearly adds up too."""
    is_close = np.isclose(parts.sum(), whole, rtol=1e-3, atol=0)
    return bool(len(parts) > 2 and whole > 0 and is_close and 2 * parts[0] != whole)


def second_table(body: Body, columns: Sequence[Column]) -> tuple[int, Reason] | None:
    """The row at which, after a gap, other names head other numbers; and the reason to stop."""
    used = [j for j, column in enumerate(columns) if column.kind != "text"]
    empty = reduce(np.logical_and, (np.isnan(columns[j].values) for j in used))
    for row in np.flatnonzero(empty[:-1] & ~empty[1:])[:20].tolist():
        cells = body.cells(row)
        names = [cells[j] for j in used]
        is_new = any(name not in columns[j].headings for j, name in zip(used, names, strict=True))
        back = min(row, 2)
        after_gap = body.line(row) - body.line(row - back) > back
        if after_gap and is_new and len({*filter(is_word, names)}) > 1:
            return row, citing("The row belongs to a second table", names)
    return None


def _is_labelled_summary(body: Body, values: Sequence[Array], row: int) -> bool:
    """A label that the rows above also use, such as a grade of "average", is data."""
    earlier = [body.cells(i) for i in range(max(0, row - 100), row)]
    label = next(((j, cell) for j, cell in enumerate(body.cells(row)) if is_word(cell)), None)
    if not label or not (re.fullmatch(_TOTAL, label[1]) or re.fullmatch(_STATISTIC, label[1])):
        return False
    if label[1] in ("Max", "Min"):  # a pupil's name, unless it repeats values from above
        return all(column[row] in column[:row] for column in values if np.isfinite(column[row]))
    return all(cells[label[0]] != label[1] for cells in earlier)


@quietly
def _is_sum_of_earlier(values: Sequence[Array], row: int) -> bool:
    filled = [column for column in values if np.isfinite(column[row])]
    if row < 3 or len(filled) < 2:
        return False
    sums = ((c[:row].sum(where=~np.isnan(c[:row])), c[row]) for c in filled)
    adds_up = all(whole and np.isclose(total, whole, rtol=1e-9, atol=0) for total, whole in sums)
    return adds_up and _differ_in_shares([np.nan_to_num(column[:row]) for column in filled])
