r"""The text of a lesson, as its author types it.

A formula stands in \( \), or on a line of its own in \[ \]. In prose a figure is {name}; in a
formula, where braces belong to LaTeX, it is \val{name}.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..errors import abridged
from .placeholders import QUANTITIES, Quantities

BULLET = re.compile(r"^[-•] +", re.MULTILINE)
_OPENING = re.compile(r"\\[(\[]")
_FORMULA = re.compile(r"(\\\((?:(?!\\\().)*?\\\)|\\\[(?:(?!\\\[).)*?\\\])", re.DOTALL)
_FIGURE = re.compile(r"\\val\s*\{(\w*)\}")


class Piece(NamedTuple):
    text: str
    is_formula: bool = False
    stands_alone: bool = False


def has_markup(text: str) -> bool:
    return bool(_OPENING.search(text) or BULLET.search(text))


def pieces(text: str) -> Iterator[Piece]:
    """Prose and formulas in turn, the formulas without their delimiters."""
    for place, part in enumerate(_FORMULA.split(text)):
        yield Piece(part[2:-2], True, part[1] == "[") if place % 2 else Piece(part)


def cells(line: str) -> tuple[str, ...]:
    """Split at each | or tab that is not in a formula."""
    found = [""]
    for place, part in enumerate(_FORMULA.split(line)):
        first, *others = [part] if place % 2 else re.split(r"[|\t]", part)
        found[-1] += first
        found += others
    return tuple(cell.strip() for cell in found) if line.strip() else ()


def figure_after(text: str, name: str) -> str:
    """How to write the figure at the end of this text, which may be within a formula."""
    *_, last = pieces(text)
    return rf"\val{{{name}}}" if _OPENING.search(last.text) else f"{{{name}}}"


def with_figures(formula: str, figures: Quantities) -> str:
    def latex(found: re.Match[str]) -> str:
        if found[1] not in QUANTITIES:
            return found[0]
        text = re.sub(r"e([-+−]?\d+)", r"\\times 10^{\1}", figures.text(found[1]))
        text = text.replace(",", "{,}").replace("%", r"\%").replace("—", r"\text{—}")
        return "{" + text + "}"

    return _FIGURE.sub(latex, formula)


def slips(text: str) -> Iterator[str]:
    """What looks like a figure or a formula, but would be shown as it was typed."""
    for piece in pieces(text):
        if piece.is_formula:
            names = _FIGURE.findall(piece.text)
        else:
            names = re.findall(r"\{(\w+)\}", piece.text)
            if opening := _OPENING.search(piece.text):
                yield f"The formula that starts with {opening[0]} is never closed."
                continue
            if _FIGURE.search(piece.text):
                yield r"Outside a formula, write a figure without \val, as in {cost}."
        for name in names:
            if name not in QUANTITIES:
                meant = get_close_matches(name.lower(), QUANTITIES, 1)
                advice = f" Did you mean “{meant[0]}”?" if meant else ""
                yield f"There is no figure called “{abridged(name)}”.{advice}"
