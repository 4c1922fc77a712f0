"""Mathematics in ordinary strings, so that an f-string can put a formula together.

The functions here mark what plain text cannot say. Σ is set large, and letters such as ², ₁ and ⁽ⁱ⁾
as real sub- and superscripts, with no marks.

>>> cost = f"{over(1, '2m')} Σ {lit(SQUARES, 'e²')}"
>>> plain(cost), spoken(cost)
('1/(2m) Σ e²', '1 over 2m, the sum of e squared')
"""

import re
from collections.abc import Callable
from functools import lru_cache
from functools import partial as bind
from typing import NamedTuple

_OPEN, _NEXT, _CLOSE = "⟦", "¦", "⟧"
_MARKS = re.compile(f"([{_OPEN}{_NEXT}{_CLOSE}])")
_SIMPLE_TERM = re.compile(f"{_OPEN}term{_NEXT}([^{_OPEN}{_NEXT}]*){_NEXT}[^{_CLOSE}]*{_CLOSE}")


class Term(NamedTuple):
    """Something in the arithmetic that the pictures can show, and which one of its kind."""

    kind: str
    number: int = 0


ERRORS, SQUARES, COST, MODEL = Term("errors"), Term("squares"), Term("cost"), Term("model")


def over(top: object, bottom: object) -> str:
    return _marked("over", top, bottom)


def partial(of: str, along: str) -> str:
    """A derivative, such as ∂J/∂w."""
    return over(f"∂{of}", f"∂{along}")


def root(inside: str) -> str:
    return _marked("root", inside)


def bracketed(inside: str, power: str = "") -> str:
    """The brackets grow to hold a fraction."""
    is_tall = f"{_OPEN}over" in inside
    return _marked("brackets", inside, power) if is_tall else f"({inside}){power}"


def sub(text: object) -> str:
    return _marked("sub", text)


def sup(text: object) -> str:
    return _marked("sup", text)


def under(text: str, caption: str) -> str:
    """With small words below it."""
    return _marked("under", text, caption)


def lit(term: Term | None, text: str) -> str:
    """It lights up, with its part of the picture, when it is pointed at."""
    return text if term is None else _marked("term", text, *term)


def unlit(text: str) -> str:
    """Without the marks around those terms that hold no other marks.

    >>> unlit(f"2 × {lit(COST, '3')}")
    '2 × 3'
    """
    return "".join(_SIMPLE_TERM.split(text))


def unmarked(text: str) -> str:
    """A user's own words, which must not be read as marks."""
    return _MARKS.sub(" ", text)


def _marked(kind: str, *parts: object) -> str:
    return _OPEN + _NEXT.join([kind, *map(str, parts)]) + _CLOSE


class Mark(NamedTuple):
    kind: str
    parts: list[str]  # which may hold marks of their own


def pieces(text: str) -> list[str | Mark]:
    """The text, cut into plain stretches and its outermost marks."""
    if _OPEN not in text:
        return [text]
    found: list[str | Mark] = []
    depth, parts = 0, [""]
    for token in filter(None, _MARKS.split(text)):
        depth -= token == _CLOSE
        if depth == 0 and token == _OPEN:
            parts = [""]
        elif depth == 0:
            found.append(Mark(parts[0], parts[1:]) if token == _CLOSE else token)
        elif depth == 1 and token == _NEXT:
            parts.append("")
        else:
            parts[-1] += token
        depth += token == _OPEN
    return found


Style = dict[str, Callable[..., str]]  # how each kind of mark is written, given its parts


def rewritten(text: str, style: Style) -> str:
    """With the marks written out. Of a kind that the style lacks, only the first part is left."""

    def write(mark: Mark) -> str:
        parts = [rewritten(part, style) for part in mark.parts]
        return style[mark.kind](*parts) if mark.kind in style else parts[0]

    return "".join(piece if isinstance(piece, str) else write(piece) for piece in pieces(text))


def _whole(text: str) -> str:
    """In brackets, unless it is one number or one symbol."""
    return f"({text})" if re.search(r"[ /]|^\d+[a-df-z]", text) else text


PLAIN: Style = {
    "over": lambda top, bottom: f"{_whole(top)}/{_whole(bottom)}",
    "brackets": "({}){}".format,
    "root": "√({})".format,
    "sub": "_{}".format,
    "sup": lambda power: f"^{_whole(power)}",
}
_SPOKEN: Style = {
    "over": lambda *parts: "{} over {},".format(*(f"({p})" if " " in p else p for p in parts)),
    "brackets": "({}){}".format,
    "root": " the root of {},".format,
    "sub": " sub {} ".format,
    "sup": " to the power {}, ".format,
    "under": "{} ({})".format,
}
_WORDS = {"Σ": " the sum of ", "²": " squared ", "∂": " partial ", "′": " prime ", "−": " minus "}
_WORDS |= {"=": " equals "}
_WORDS |= {"×": " times ", "←": " becomes ", "\u0302": " hat ", "⁽": "", "ⁱ": " i ", "⁾": ""}


def plain(text: str) -> str:
    """On one line, as it would be typed into a calculator."""
    return rewritten(text, PLAIN)


@lru_cache(maxsize=512)
def flattened(text: str) -> str:
    """Still marked up, but with slashes for fractions, which need half the height."""
    kept: Style = {kind: bind(_marked, kind) for kind in ("root", "sub", "sup", "under", "term")}
    return rewritten(text, PLAIN | kept)


def spoken(text: str) -> str:
    """For a screen reader."""
    words = rewritten(text, _SPOKEN).translate(str.maketrans(_WORDS))
    return " ".join(words.split()).replace(" ,", ",").replace(" :", ":").rstrip(",")
