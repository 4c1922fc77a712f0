"""What a single cell is: a value, a gap, a word, or one of a column's few labels."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Flags, Indices
from ...text.cell_values import shortened
from .dates import parse_date
from .numerals import parse_either

_ERROR = r"#(?:n/a|nv|div/0!|value!|ref!|num!|name\?|null!|spill!|calc!|#+)"
SPREADSHEET_ERROR = re.compile(_ERROR, re.IGNORECASE)  # what a formula that fails shows
_MISSING = re.compile(
    r"[-–—?*.:_/\s]*|<?n[./]?a\.?>?|n\.?d\.?|nan|nat|null|none|nil|missing|unknown|no data|\\n"
    rf"|[-+]?inf(?:inity)?|{_ERROR}",
    re.IGNORECASE,
)


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell.strip()))


def is_value(cell: str) -> bool:
    """A number or a date, in any convention."""
    if not re.search(r"\d", cell):
        return False
    return bool(parse_either(cell)) or any(isfinite(parse_date(cell, f)) for f in (True, False))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not is_value(cell)


def tidy(text: str) -> str:
    return " ".join(text.split())


class Reason(NamedTuple):
    """Why a row is no example."""

    why: str
    quote: str = ""  # from the row

    def __str__(self) -> str:
        return f"{self.why}: {self.quote}" if self.quote else self.why


def citing(why: str, cells: Iterable[str]) -> Reason:
    return Reason(why, quoted(" | ".join(filter(None, cells))))


def quoted(text: str) -> str:
    """Fit for a one-line message."""
    return f"“{shortened(tidy(text), 60)}”"


def label_of(cell: str) -> str:
    """Empty for a gap. Among words, None is one more answer, as in None, Mild, Severe."""
    is_gap = is_missing(cell) and cell.strip().casefold() not in ("none", "nil")
    return "" if is_gap else unicodedata.normalize("NFC", tidy(cell))  # é has two spellings


def code_labels(cells: list[str], rows: Indices, counted: Flags) -> tuple[tuple[str, ...], Array]:
    """The sorted labels of the counted rows, and each row's place in them or NaN.

    `rows` has each one's place among `cells`, which all differ.
    """
    counts = np.bincount(rows[counted], minlength=len(cells))
    spelt = [label_of(cell) if count else "" for cell, count in zip(cells, counts, strict=True)]
    usual = _usual_spellings([spelt[i] for i in np.argsort(-counts, kind="stable") if spelt[i]])
    labels = sorted({*usual.values()}, key=lambda label: (label.casefold(), label))
    places = {label: float(place) for place, label in enumerate(labels)}
    values = np.array([places[usual[label]] if label else np.nan for label in spelt])[rows]
    values[~counted] = np.nan
    return tuple(labels), values


def _usual_spellings(commonest_first: Sequence[str]) -> dict[str, str]:
    """Yes and yes are one label, unless case is all that tells labels apart, as in AA, Aa, aa."""
    usual = {label.casefold(): label for label in reversed(commonest_first)}
    if len(usual) == 1:
        return {label: label for label in commonest_first}
    return {label: usual[label.casefold()] for label in commonest_first}
