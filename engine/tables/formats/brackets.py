"""Values in brackets, as JSON, Python, R, MATLAB and a blackboard write them."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ...errors import InputError, require
from ...progress import pause
from ..values.cells import is_value, quoted
from ..values.numerals import Stored

NAME = r"[^\W\d][\w.$]*+"
NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_SPACED = rf"{NUMBER}(?: +{NUMBER})++"
_BARE_LIST = re.compile(
    rf"(?m)^ *({NAME}(?: [\w()%/]++)*+) *[=:] *({NUMBER}(?:, *{NUMBER})++|{_SPACED}) *$"
)
_MATRIX = re.compile(rf"\[\s*+({_SPACED}(?: *\n *{_SPACED})++)\s*\]")
_PAIR_WITH_COMMAS = re.compile(r"\( *([-−\w.,]++) *[;|] *([-−\w.,]++) *\)")
_PAIR = re.compile(r"\( *[-−\d.\"][^()\n]{0,40},[^()\n]{0,40}[\d\"] *\)")
_LABELLED_PAIRS = re.compile(rf"(?![-\d ]+\()(?:[^,;\t()\[{{]*+{_PAIR.pattern}[,;]?)++\W*")
DEEPEST = 50
_STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_TOKEN = re.compile(
    r"(?P<comment>(?:#|//|(?<!\S)%).*)"
    rf"|(?P<name>{NAME}|{_STRING}) *(?:=|<-|:=?)"
    rf"|(?P<open>(?:\.?{NAME})?[(\[{{])|(?P<close>[)\]}}])|(?P<row_end>;)"
    rf"|(?P<cell>{_STRING}|[^\s,;()\[\]{{}}]+)"
)
# Any other call, such as range(1, 6), computes its values rather than lists them.
_LISTING = re.compile(
    r"(?i)|c|(?:\w+\.)?(?:(?:as)?array|list|tuple|dict|tensor|matrix|series|(?:data)?frame|tibble"
    r"|(?:float|u?int)\d*|str_|decimal)"
)
_CERTAIN_START = re.compile(rf"\s*(?:[\[{{]\s*[(\[{{\"]|{NAME} *(?:=|<-) *[\w.]*[(\[{{])")
_LIST_ASSIGNED = re.compile(rf"(?m)^ *{NAME} *(?:=|<-) *[\w.]*[(\[]")
_PLAIN_ROW = re.compile(r"[^=(\[{\n]*\d *[,;\t ] *-?\d[^=(\[{\n]*(?:\n|$)")


def spelt_out(text: str) -> str:
    """Lists and points as people type them, with the brackets that a program would have.

    >>> spelt_out("x = 1, 2, 3")
    '"x" = [1, 2, 3]'
    >>> spelt_out("A(1,5; 2) B(3; 4) C(5; 6)")
    '("1,5", "2") ("3", "4") ("5", "6")'
    """
    text = _MATRIX.sub(_with_row_ends, _PAIR_WITH_COMMAS.sub(r'("\1", "\2")', text))
    lists = [re.findall(NUMBER, values) for _, values in _BARE_LIST.findall(text)]
    if lists and len(lists) <= len(lists[0]):  # or else they are rows with a name
        text = _BARE_LIST.sub(r'"\1" = [\2]', text)
    return _without_labels(text)


def _without_labels(text: str) -> str:
    """Points that are lettered, numbered or part of a sentence."""
    lines = [line for line in text.split("\n") if re.search(r"\d", line)]
    if not all(map(_LABELLED_PAIRS.fullmatch, lines)):
        return text
    pairs = _PAIR.findall(text)
    has_labels = any(re.search(r"\w", _PAIR.sub("", line)) for line in lines)
    are_twos = all(pair.count(",") == 1 or pair.count('"') == 4 for pair in pairs)
    return " ".join(pairs) if has_labels and len(pairs) > 2 and are_twos else text


def _with_row_ends(matrix: re.Match[str]) -> str:
    """MATLAB starts a row on each line, whereas NumPy only wraps a long list."""
    lines = matrix[1].split("\n")
    is_table = len({len(line.split()) for line in lines}) == 1 and len(lines[0]) < 60
    return f"[{';'.join(lines)}]" if is_table else matrix[0]


class _Computed(str):
    """A call. It holds its place in a list, so that the later values stay in theirs."""


@dataclass
class _Group:
    """What has been read since a bracket opened."""

    call: str = ""
    name: str | None = None  # of the value that comes next
    named: dict[str, Any] = field(default_factory=dict)
    rows: list[list[Any]] = field(default_factory=lambda: [[]])

    def add(self, value: Any) -> None:
        if self.name is not None:
            self.named[self.name], self.name = value, None
        elif value is not None:
            self.rows[-1].append(value)

    def value(self) -> Any:
        rows = [row for row in self.rows if row]
        if self.call.startswith("."):  # a method, such as .reshape(-1, 1)
            return None
        if self.call == "zip" and rows and all(isinstance(each, list) for each in rows[0]):
            return {f"Column {number}": each for number, each in enumerate(rows[0], 1)}
        if not _LISTING.fullmatch(self.call):
            return _Computed(f"{self.call}(…)")
        if not rows:
            return self.named or []
        if len(rows) > 1:
            return rows
        is_wrapper = self.call not in ("", "c") and len(rows[0]) == 1  # as in np.array([1, 2])
        return rows[0][0] if is_wrapper else rows[0]


def parse_brackets(text: str) -> Any:
    """Nested lists and dictionaries of cells, or None where the text is no such thing."""
    if not re.search(r"[(\[{=:]", text[:2000]):
        return None
    try:
        return json.loads(text, parse_float=Stored, parse_int=Stored, parse_constant=str)
    except (ValueError, RecursionError):
        pass
    if len(text) < 1_000_000:  # so it may have been typed
        text = spelt_out(text)
    return _parse_code(text)


def _parse_code(text: str) -> Any:
    outside = _Group()
    groups, words = [outside], list[str]()
    for count, token in enumerate(_TOKEN.finditer(text)):
        if count % 5000 == 4999:
            pause()
        group, kind = groups[-1], token.lastgroup
        if kind == "name":
            group.name = _cell(token["name"])
        elif kind == "open":
            groups.append(_Group(call=token[0][:-1]))
        elif kind == "close" and group is not outside:
            groups.pop()
            groups[-1].add(group.value())
        elif kind == "row_end" and group is not outside:
            group.rows.append([])
        elif kind == "cell" and (group is not outside or group.name):
            group.add(_cell(token[0]))
        elif kind == "cell":
            if len(words) > 1000 or _is_in_plain_table(text, token):
                return None
            words.append(token[0])
        if len(groups) > DEEPEST:
            break
    if len(groups) > 1:
        require(not _CERTAIN_START.match(text), "A bracket is opened and never closed.")
        return None
    lists = {name: each for name, each in outside.named.items() if isinstance(each, list | dict)}
    unnamed = [each for each in outside.rows[0] if not isinstance(each, _Computed)]
    calls = [v for v in (*outside.rows[0], *outside.named.values()) if isinstance(v, _Computed)]
    if calls and not (lists or unnamed or words):
        raise InputError(f"{quoted(calls[0])} computes its values. Paste what it prints instead.")
    if words and unnamed and len(words) == len(unnamed[0]) and isinstance(unnamed[0], list):
        unnamed.insert(0, words)  # a header, as in x, y above (1, 2)
    if len(lists) > 2 and all(len(each) == 2 for each in lists.values()):
        return list(lists.values())  # named points
    return lists or unnamed or None


def _is_in_plain_table(text: str, token: re.Match[str]) -> bool:
    """A number outside any bracket shows that, unless it is part of a program with lists."""
    if not is_value(_cell(token[0])):
        return False
    line = text.rfind("\n", 0, token.start()) + 1
    return not _LIST_ASSIGNED.search(text[:2000]) or bool(_PLAIN_ROW.match(text[line : line + 200]))


def _cell(token: str) -> str:
    if re.fullmatch(_STRING, token):
        return token[1:-1]
    number = token.replace("−", "-").removesuffix("L")  # R writes whole numbers as 5L
    return Stored(number) if re.fullmatch(NUMBER, number) else token
