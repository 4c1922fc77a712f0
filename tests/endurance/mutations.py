"""Seeded damage: to bytes and letters, and to the structure of tables, archives and JSON."""

import copy
import json
import re

from engine.saved.snapshot import Display
from gui.state.parts import Part
from tests.endurance.samples import members_of, zipped

WHOLES = [0, 1, -1, 2, 3, 7, -9, 51, 1000, 65_536, 10**6, 2**31, 2**32 - 1, 2**63, 10**30, 10**400]
REALS = [0.0, -0.0, 0.5, 1.0, -1.0, 1e-9, 1e9, 1e-150, 1e150, -1e150, 5e-324, 1.7e308, -1.7e308]
WORDS = [
    "", " ", "nan", "-inf", "1e999", "1e-999", "1,234", "1.234,5", "5%", "$3", "7 kg", "2k", "(5)",
    "٣", "²", "½", "2024-02-29", "31/12/9999", "0001-01-01T00:00+23:59", "Mar-24", "2024 Q1",
    "Total", "test", "?", "#DIV/0!", "<b>&amp;", "=1+1", "{0}", "%s", "\\", '"', "\0", "\u202e",
    "\n", "😀", "9" * 5000, "x" * 5000, "0." + "0" * 400 + "1",
]  # fmt: skip
CELLS = [*WORDS, *map(str, WHOLES + REALS)]
SIGNS = [*"()[]{},;:=|'\"#\t\n\r -+*/^_&.e\\"]
MANY = [2, 3, 40, 3000]
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def repeatedly(chance, change, value, *more):
    for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
        value = change(chance, value, *more)
    return value


def in_bytes(chance, data):
    at = chance.randrange(len(data) + 1)
    if chance.random() < 0.1:
        return data[:at]
    new = chance.choice([chance.randbytes(1), chance.randbytes(4), b"\0\0", b"\xff\xff\xff\x7f"])
    return data[:at] + new + data[at + len(new) :]


def in_text(chance, text, pieces=SIGNS):
    start = chance.randrange(len(text) + 1)
    end = start + chance.choice([0, 1, 1, 3, 20])
    part, numbers = text[start:end], list(_NUMBER.finditer(text))
    match chance.randrange(7):
        case 0:
            new = ""
        case 1:
            new = part * chance.choice(MANY)
        case 2:
            opening, closing = chance.choice(["()", "[]", "{}"])
            depth = chance.choice([1, *MANY])
            new = opening * depth + part + closing * depth
        case 3 if numbers:
            (start, end), new = chance.choice(numbers).span(), str(chance.choice(WHOLES + REALS))
        case 4:
            new = chance.choice(CELLS)
        case _:
            new, end = chance.choice(pieces), chance.choice([start, end])
    return text[:start] + new + text[end:]


def in_rows(chance, rows, cells=CELLS):
    rows = [list(row) or [""] for row in rows] or [[""]]
    i = chance.randrange(len(rows))
    j, cell = chance.randrange(len(rows[i])), chance.choice(cells)
    match chance.randrange(9):
        case 0:
            return rows[: i + 1]
        case 1:
            return rows[:i] + [rows[i]] * min(chance.choice(MANY), 9000 // len(rows[i])) + rows[i:]
        case 2:
            copies = min(chance.choice([0, 2, 60]), 9000 // len(rows))
            return [row[:j] + row[j : j + 1] * copies + row[j + 1 :] for row in rows]
        case 3:
            return [list(column) for column in zip(*rows, strict=False)] or rows
        case 4:
            return rows[:1] + [[*row[:j], cell[:400], *row[j + 1 :]] for row in rows[1:]]
        case 5:
            power = chance.choice(["e-320", "e-160", "e-12", "e12", "e147", "e300"])
            return [[c + power if n == j else c for n, c in enumerate(row)] for row in rows]
        case 6:
            del rows[i][j]
        case _:
            rows[i][j] = cell
    return rows


def in_archive(chance, archive):
    """Its members change and their checksums stay right, so that the damage reaches the reader."""
    members = members_of(archive)
    sheets = [name for name in members if re.search("sheet|content", name)]
    name = chance.choice(chance.choice([sheets or [*members], [*members]]))
    xml = members[name].decode(errors="replace")
    values = list(re.finditer(r'(?<==")[^"/]*(?=")|(?<=>)[^<>]+(?=<)', xml))
    tags = list(re.finditer(r"<[\w:]+(?=[ >])", xml))
    match chance.randrange(10):
        case 0:
            xml = ""
        case 1:  # a bomb, by the size that it claims or by what it holds
            members[name] += b" " * chance.choice([0, 30_000_000])
            return zipped(members, chance.choice([None, 10, 2**31 - 1]))
        case 2 if tags:
            at, depth = chance.choice(tags).start(), chance.choice([2, 100_000])
            xml = xml[:at] + "<a>" * depth + "</a>" * depth + xml[at:]
        case 3 | 4 if tags:
            counts = "number-rows-repeated", "number-columns-repeated", "number-rows-spanned"
            key = chance.choice([*(f"table:{count}" for count in counts), "r", "hidden", "s"])
            at = chance.choice(tags).end()
            xml = f'{xml[:at]} {key}="{chance.choice(WHOLES)}"{xml[at:]}'
        case 5 | 6 | 7 if values:
            start, end = chance.choice(values).span()
            far = ["XFD1048576", "A4294967295", "ZZZZZZZ1", "A1:XFD1048576", "B9:A1", "A0"]
            xml = xml[:start] + chance.choice(chance.choice([far, CELLS])) + xml[end:]
        case _:
            xml = in_text(chance, xml)
    return zipped(members | {name: xml.encode()})


def places_in(node, name=""):
    """Each container of a JSON value with each of its keys, and the name that it stands under."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(min(len(node), 3)):
            yield node, key, name
            yield from places_in(node[key], key if isinstance(node, dict) else name)


def in_json(chance, file, grafts):
    """`grafts` has, for each name and key, the values that other files have there."""
    file = copy.deepcopy(file)
    places = [place for place in places_in(file) if place[2] != "display" or chance.random() < 0.2]
    node, key, name = chance.choice(places)
    if isinstance(node, dict) and name in grafts and chance.random() < 0.6:
        key = chance.choice([*grafts[name]])
        node[key] = copy.deepcopy(chance.choice(grafts[name][key]))
        if chance.random() < 0.4:
            return file
    if chance.random() < 0.08:
        del node[key]
    elif chance.random() < 0.1:
        deep = json.loads("[" * 200 + "]" * 200)
        node[key] = chance.choice([None, True, 1, 0.5, "a", [], {}, [[1]], deep])
    else:
        node[key] = _of_its_type(chance, node[key])
    return file


def with_odd_views(chance, display):
    """Each value is of the right type, but may not suit the task, the data or the others."""

    def whole():
        return chance.choice(chance.choice([WHOLES, range(-2, 5)]))

    def real():
        return chance.choice(REALS)

    frame = {"view": chance.choice(["contour", "bowl", "slice"]), "axes": [0, 1]}
    frame["sides"] = [*sorted(chance.sample(REALS, 2)), *sorted(chance.sample(REALS, 2))]
    odd = {
        "axes": [whole(), whole()], "cell": [whole(), whole()], "turn": [real(), real()],
        "brush": whole(), "against": whole(), "curve_degree": whole(), "predict_at": real(),
        "fixed_frame": frame, "filling": chance.choice([*Part, "", "other"]),
        "hidden": chance.sample([*Part], chance.randrange(len(Part))),
        "study": chance.choice(["weights", "unseen"]),
        "varied": chance.choice(["penalty", "examples"]),
    }  # fmt: skip
    switches = [key for key, value in vars(Display()).items() if isinstance(value, bool)]
    chosen = {key: chance.random() < 0.7 for key in chance.sample(switches, 8)}
    chosen["cost_view"] = frame["view"]
    return display | chosen | dict(chance.sample([*odd.items()], 4))


def _of_its_type(chance, value):
    match value:
        case bool():
            return not value
        case int():
            return chance.choice(WHOLES)
        case float():
            return chance.choice(REALS)
        case str():
            return chance.choice([chance.choice(WORDS), in_text(chance, value)])
        case [first, *rest]:
            copies = chance.choice(MANY if len(str(first)) < 200 else [2, 7])
            changed = [_of_its_type(chance, first), *rest]
            return chance.choice([[], rest, [first], value[::-1], [first] * copies, changed])
        case dict() if value:
            key = chance.choice([*value])
            return value | {key: _of_its_type(chance, value[key])}
    return chance.choice(WHOLES + REALS)
