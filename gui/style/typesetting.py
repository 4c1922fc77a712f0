"""Marked-up mathematics, set as text and strokes about a baseline. Lengths are in pixels."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from engine.worked_step.markup import Mark, Term, pieces, unlit
from gui.style.lettering import Lettering, lettering
from gui.style.theme import Theme

# In font sizes.
ABOVE, BELOW = 0.8, 0.22  # the reach of ordinary text from its baseline
AXIS = 0.32  # the height of a minus sign, and so of a fraction's bar
SPACE = 0.26
FRACTION, SCRIPT, SIGMA = 0.88, 0.72, 1.3
_SPECIAL = re.compile("(Σ)|([⁰¹²³⁴-⁹⁽⁾ⁱⁿ]+)|([₀-₉]+)")


@dataclass(eq=False)
class Formula:
    """It grows to the right as parts are added. Its origin is the left end of its baseline."""

    width: float = 0
    above: float = 0
    below: float = 0
    texts: list[tuple[Lettering, float, float]] = field(default_factory=list)
    strokes: list[QLineF] = field(default_factory=list)
    terms: list[tuple[Term, QRectF]] = field(default_factory=list)
    source: tuple[str, int, bool] = ("", 0, False)  # its text, its size, and whether it is bold

    @property
    def rect(self) -> QRectF:
        return QRectF(0, -self.above, self.width, self.above + self.below)

    def put(self, part: "Formula", x: float, y: float = 0) -> None:
        self.width = max(self.width, x + part.width)
        self.above, self.below = max(self.above, part.above - y), max(self.below, part.below + y)
        self.texts += [(text, left + x, top + y) for text, left, top in part.texts]
        self.strokes += [stroke.translated(x, y) for stroke in part.strokes]
        self.terms += [(term, rect.translated(x, y)) for term, rect in part.terms]

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        """With the painter's pen."""
        for text, left, top in self.texts:
            text.paint(painter, x + left, y + top)
        for stroke in self.strokes:
            painter.drawLine(stroke.translated(x, y))


@lru_cache(maxsize=2048)
def typeset(text: str, size: int, bold: bool = False) -> Formula:
    """The result is shared, so it must not be changed."""
    whole = _set(unlit(text), size, bold)  # text is quicker to set in one piece than term by term
    whole.source = text, size, bold
    return whole


def terms_in(formula: Formula) -> list[tuple[Term, QRectF]]:
    """Where each term stands, the innermost first."""
    return _part(*formula.source).terms


def _set(text: str, size: int, bold: bool = False) -> Formula:
    whole = Formula()
    for piece in pieces(text):
        if isinstance(piece, Mark):
            whole.put(_marked(piece, size, bold), whole.width)
        else:
            _add_text(whole, piece, size, bold)
    return whole


_part = lru_cache(maxsize=2048)(_set)


def _add_text(whole: Formula, text: str, size: int, bold: bool) -> None:
    start = 0
    for special in _SPECIAL.finditer(text):
        _add_words(whole, text[start : special.start()], size, bold)
        start, letters = special.end(), unicodedata.normalize("NFKC", special[0])
        if special[1]:
            sigma = Formula()
            _add_words(sigma, letters, round(SIGMA * size), bold)
            sigma.below = 0
            whole.put(sigma, whole.width, round(0.14 * size))
        else:
            script = Mark("sup" if special[2] else "sub", [letters])
            whole.put(_marked(script, size, bold), whole.width)
    _add_words(whole, text[start:], size, bold)


def _add_words(whole: Formula, text: str, size: int, bold: bool) -> None:
    """Qt gives no width to spaces at the end of a text, so they are measured here."""
    if words := text.rstrip(" "):
        font, ascent = _font(size, bold)
        shaped = lettering(words, font)
        whole.texts.append((shaped, whole.width, -ascent))
        whole.width += shaped.width
        whole.above, whole.below = max(whole.above, ABOVE * size), max(whole.below, BELOW * size)
    whole.width += SPACE * size * (len(text) - len(words))


@lru_cache(maxsize=128)
def _font(size: int, bold: bool) -> tuple[QFont, float]:
    font = QFont(Theme().font(bold=bold))
    font.setPixelSize(max(1, size))
    return font, QFontMetricsF(font).ascent()


def _marked(mark: Mark, size: int, bold: bool) -> Formula:
    whole = Formula()
    match mark:
        case Mark("over", parts):
            top, bottom = (_part(part, round(FRACTION * size), bold) for part in parts)
            width, margin = max(top.width, bottom.width) + 0.2 * size, 0.06 * size
            bar = 0.5 - round(AXIS * size + 0.5)  # in the middle of a pixel, to be sharp
            whole.put(top, margin + (width - top.width) / 2, round(bar - 0.7 - top.below))
            whole.put(bottom, margin + (width - bottom.width) / 2, round(bar + 2 + bottom.above))
            whole.strokes.append(QLineF(margin, bar, margin + width, bar))
            whole.width = width + 2 * margin
        case Mark("root", [inside]):
            body, hook = _part(inside, size, bold), 0.55 * size
            roof, foot = 0.5 - round(body.above + 0.16 * size), 0.1 * size
            whole.put(body, hook + 0.1 * size)
            corners = [(0, -0.25 * size), (0.22 * hook, -0.33 * size), (0.55 * hook, foot)]
            corners += [(hook, roof), (whole.width, roof)]
            whole.strokes += [QLineF(*a, *b) for a, b in pairwise(corners)]
            whole.above = 1 - roof
        case Mark("brackets", [inside, power]):
            body = _part(inside, size, bold)
            roof, foot, bulge = 1 - body.above, body.below - 1, 0.25 * size
            whole.put(body, bulge + 0.1 * size)
            whole.width += 2 * bulge
            for edge, way in ((bulge, -bulge), (whole.width - 1.5 * bulge, bulge)):
                shares = [step / 8 for step in range(9)]
                arc = [(edge + 3.2 * way * t * (1 - t), roof + t * (foot - roof)) for t in shares]
                whole.strokes += [QLineF(*a, *b) for a, b in pairwise(arc)]
            whole.put(_part(power, size, bold), whole.width - bulge / 2, round(roof + size))
        case Mark("sup" | "sub" as kind, [script]):
            drop = -0.36 if kind == "sup" else 0.2
            whole.put(_part(script, round(SCRIPT * size), bold), 0.03 * size, round(drop * size))
        case Mark("under", [text, words]):
            body, caption = _part(text, size, bold), _part(words, round(SCRIPT * size))
            width = max(body.width, caption.width)
            whole.put(body, (width - body.width) / 2)
            whole.put(caption, (width - caption.width) / 2, round(body.below + caption.above + 2))
        case Mark("term", [text, kind, number]):
            whole.put(_part(text, size, bold), 0)
            whole.terms.append((Term(kind, int(number)), whole.rect))
    return whole
