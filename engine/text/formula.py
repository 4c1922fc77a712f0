"""A LaTeX formula as outlines and as words, typeset by ziamath."""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from ..errors import InputError, abridged, require

EM = 24  # the size of the type in a formula's own units
MAX_LENGTH = 1000
MAX_EFFORT = 1500

# Beside the symbols. With no macros, lengths or links, a formula cannot run away or reach out.
_COMMANDS = frozenset(
    """frac dfrac tfrac binom sqrt sum prod int lim max min argmax argmin log ln exp sin cos tan
    tanh det left right middle big Big bigg Bigg bigl bigr Bigl Bigr text textbf textit mathrm
    mathbf mathit mathbb mathcal mathsf boldsymbol operatorname hat bar vec tilde dot widehat
    overline underline underbrace overbrace underset overset quad qquad begin end limits
    displaystyle textstyle dots ldots cdots lt gt not""".split()  # noqa: SIM905
)
_ENVIRONMENTS = "aligned", "cases", "matrix", "bmatrix", "pmatrix"
_TYPED = {"−": "-", "′": "'", "×": r"\times ", "·": r"\cdot ", "<": r"\lt ", "≈": r"\approx "}
_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉₋ⱼᵢ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ʲⁱ"
_LEVELLED = str.maketrans(_LOWERED + _RAISED, "0123456789-ji" * 2)


@dataclass(frozen=True)
class Formula:
    svg: bytes
    width: float
    height: float
    depth: float  # below the baseline
    words: str
    effort: int


@lru_cache(maxsize=512)
def typeset(latex: str, stands_alone: bool) -> Formula | str:
    """Or the reason why not, which is remembered too: finding it may take as long."""
    try:
        return _typeset(latex, stands_alone)
    except InputError as error:
        return str(error)


def warm_up() -> None:
    """The first formula takes a tenth of a second, which is better spent in the background."""
    typeset("x", False)


def _typeset(latex: str, stands_alone: bool) -> Formula:
    from ziamath.config import config  # ziamath would slow the app's start
    from ziamath.tex import tex2mml
    from ziamath.zmath import Math

    config.svg2 = False  # Qt reads no other
    _check(latex)
    try:
        tree = fromstring(tex2mml(_in_commands(latex), inline=not stands_alone))
        effort = _effort(tree)
        require(effort <= MAX_EFFORT, "It is nested too deeply. Split it into smaller formulas.")
        require("\\" not in "".join(tree.itertext()), r"Put commands and < outside \text{…}.")
        words = " ".join(_words(tree).split())
        drawn = Math(tree, size=EM, margin=1)
        svg, (width, height) = drawn.svg().encode(), drawn.getsize()
    except InputError:
        raise
    except Exception as error:  # the libraries have no common class for bad input
        raise InputError("A part of it is missing or out of place.") from error
    require(width > 0 and height > 0, "It shows nothing.")
    return Formula(svg, width + 2, height + 2, 1 - drawn.getyofst(), words, effort)


def _check(latex: str) -> None:
    from latex2mathml.symbols_parser import convert_symbol

    require(len(latex) <= MAX_LENGTH, f"It is longer than {MAX_LENGTH:,} characters.")
    for name in re.findall(r"\\([a-zA-Z]+)", latex.replace("\\\\", " ")):
        require(name != "val", r"\val needs the name of a figure, as in \val{cost}.")
        is_known = name in _COMMANDS or (convert_symbol(f"\\{name}") and name != "rule")
        require(is_known, f"The command \\{abridged(name)} is not known.")
    for name in re.findall(r"\\begin\s*\{?([^}]*)", latex):
        require(name in _ENVIRONMENTS, f"\\begin takes one of: {', '.join(_ENVIRONMENTS)}.")
    require(not re.search(r"\\\\\s*\[", latex), r"A new row, \\, takes no [length].")
    bare = re.sub(r"\\.", "", latex)
    require(bare.count("{") == bare.count("}"), "Its braces do not match.")
    require("%" not in bare, r"Write \% for per cent.")


def _in_commands(latex: str) -> str:
    """Typed signs would be set as letters, with no room around them."""
    latex = re.sub(f"[{_LOWERED}]+", lambda run: f"_{{{run[0].translate(_LEVELLED)}}}", latex)
    latex = re.sub(f"[{_RAISED}]+", lambda run: f"^{{{run[0].translate(_LEVELLED)}}}", latex)
    latex = re.sub(r":=", r"\\coloneq ", latex)
    return latex.translate(str.maketrans(_TYPED))


def _tag(node: Element) -> str:
    return node.tag.rpartition("}")[2]


def _effort(node: Element) -> int:
    """ziamath lays each row out twice, so the time doubles with every level."""
    times = 2 if _tag(node) in ("mrow", "mtd", "msqrt", "mroot") else 1
    return 1 + len(node.text or "") // 4 + times * sum(map(_effort, node))


_PHRASES = {
    "mfrac": "fraction {} over {}, end fraction,",
    "msub": "{} sub {}",
    "msup": "{} to the {}",
    "msubsup": "{} sub {} to the {}",
    "munder": "{} under {}",
    "mover": "{} {}",
    "munderover": "{} from {} to {} of",
    "mroot": "root {1} of {0}, end root,",
}
_SPOKEN = {"∑": "sum", "∏": "product", "∂": "partial", "′": "prime", "\u0302": "hat", "ˆ": "hat"}
_SPOKEN |= {"¯": "bar", "−": "minus", "≔": "becomes"}


def _words(node: Element) -> str:
    """In the order of reading aloud."""
    tag, parts = _tag(node), [_words(child) for child in node]
    if tag == "msup" and parts[1] in ("2", "prime"):
        return f"{parts[0]} {'squared' if parts[1] == '2' else 'prime'}"
    if tag == "msubsup" and parts[0] in ("sum", "product"):
        tag = "munderover"
    if tag in _PHRASES:
        return _PHRASES[tag].format(*parts)
    if tag == "msqrt":
        return f"square root of {' '.join(parts)}, end root,"
    text = node.text or ""
    return ("; " if tag == "mtable" else " ").join(parts) or _SPOKEN.get(text, text)
