"""A named column of values, and what it is for, which decides whether it is a default."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np

from ..arrays import Array, Flags, picked
from ..dataset import Variable
from .hints import Ambiguous

Kind = Literal["number", "date", "text"]
_ROWS_JUDGED = 10_000
_ID = r"(?:.* )?(?:id|zip(?: ?code)?|post(?:al)? ?code)|id .*|unnamed: 0|row ?names?"
_SERIAL = r".* (?:no\.?|nr\.?|num|number|code|key|#)|code|key|(?:user|customer|student|patient)id"
_NUMBERING = (
    r"(?:.* )?(?:index|idx)|s(?:erial|r|l)? ?no|#|n|n[or°º]|num(?:ber)?|row(?: n\w*)?"
    r"|obs(?:ervation)?|case|sample|item|1|"
)
_QUANTITY = r"[xt]|.*\b(?:time|hours?|years?|age|dose|level|size|experience)\b.*|.*[(\[].*"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: Array  # NaN where a cell holds no value; empty for text
    headings: tuple[str, ...] = ()  # what the file calls it, if anything
    doubt: Ambiguous | None = None
    labels: tuple[str, ...] = ()  # of text that is known as classes; `values` are then their places
    is_hidden: bool = False  # in its spreadsheet

    @property
    def variable(self) -> Variable:
        return Variable(self.name, self.kind == "date", self.labels)


class Role(IntEnum):
    """From the best default to the worst."""

    MEASURE = 0
    COUNTER = 1  # 1, 2, 3, … under a name that does not say so
    SPARSE = 2  # mostly empty, where another measure is not
    IDENTIFIER = 3
    HIDDEN = 4
    CONSTANT = 5


def roles_of(columns: Sequence[Column], counted: Flags) -> dict[int, Role]:
    """For each column that holds values, judged by the rows that count."""
    roles, filled = {}, {}
    for j, column in enumerate(columns):
        if column.kind != "text":
            values = picked(column.values, counted & np.isfinite(column.values))
            roles[j], filled[j] = _role(column, values), len(values)
    measures = [j for j in roles if roles[j] == Role.MEASURE]
    fullest = max((filled[j] for j in measures), default=0)
    return roles | {j: Role.SPARSE for j in measures if 2 * filled[j] < fullest}


def _role(column: Column, values: Array) -> Role:
    if column.is_hidden:
        return Role.HIDDEN
    if not len(values) or values.min() == values.max():
        return Role.CONSTANT
    heading = column.headings[0] if column.headings else ""
    words, first = _words(heading), values[:_ROWS_JUDGED]
    if column.kind != "number" or (first % 1).any():
        return Role.MEASURE
    if re.fullmatch(_ID, words):
        return Role.IDENTIFIER
    if re.fullmatch(_SERIAL, words) and len(np.unique(first)) == len(first):
        return Role.IDENTIFIER
    steps = np.diff(first)
    mostly_counts = (steps > 0).all() and 2 * (steps == 1).sum() > len(steps)
    if mostly_counts and first[0] < 100 and re.fullmatch(_NUMBERING, words):
        return Role.IDENTIFIER
    counts = len(first) > 3 and first[0] in (0, 1) and (steps == 1).all()
    is_quantity = re.fullmatch(_QUANTITY, words) and heading != "X"  # R calls row names X
    return Role.COUNTER if counts and not is_quantity else Role.MEASURE


def _words(heading: str) -> str:
    """
    >>> _words("PassengerId"), _words("Sr._No")
    ('passenger id', 'sr no')
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", heading)
    return " ".join(parted.casefold().split())
