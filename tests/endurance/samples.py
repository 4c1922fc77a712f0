"""The app's own examples and lessons, in each form that a user may bring them in."""

import csv
import json
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

import resources
from engine.document import load
from tests import oracle
from tests.engine.checking.test_comparison import TEXTS
from tests.engine.tables.test_files import write_ods, write_xls, write_xlsx

FIXTURES = sorted((Path(__file__).parents[1] / "engine" / "fixtures").glob("*.descent"))
MOST_ROWS = 30
COSTS = [
    "(1-w)^2 + 100(b-w²)^2", "w^4 - 3w^2 + w", "sin(3w) cos(2b) + (w^2 + b^2)/10", "w^2 - b^2",
    "J(w, b) = ln(1 + e^w) + sqrt(1 + b^2)", "abs(w) + abs(b)", "-exp(-w^2 - b^2)", "1/w + w",
]  # fmt: skip
FORMULAS = [
    r"\(J = \frac{1}{2m} \sum_{i=1}^m (f(x^{(i)}) - y^{(i)})^2 = \val{cost}\)",
    r"\[\begin{bmatrix} 1 & x₁ \\ 1 & x² \end{bmatrix} \left( \sqrt[3]{\hat y} \right)\]",
    r"\[\begin{aligned} w &:= \val{w} - \alpha \\ b &= \text{so } \underbrace{b}_0 \end{aligned}\]",
    "- {w} and {next_b}\n- {steps}, {accuracy}, {rating}, {start_value}, {unseen_cost}",
]


def examples_of(*models, with_file=True):
    found = resources.examples().items()
    return [key for key, e in found if e.model in models and (e.file or not with_file)]


def rows_of(key):
    """Thinned evenly, so that every class is among them."""
    head, *body = csv.reader(resources.examples()[key].path.read_text("utf-8").splitlines())
    return [head, *body[:: 1 + len(body) // MOST_ROWS]]


def marked_for_testing(rows):
    marks = ["split", *(("train", "train", "test") * len(rows))]
    return [[*row, mark] for row, mark in zip(rows, marks, strict=False)]


def as_list(grid):
    """A grid of ratings as MovieLens has them."""
    pairs = ((row[0], zip(grid[0][1:], row[1:], strict=False)) for row in grid[1:])
    rated = [[who, film, r] for film, ratings in pairs for who, r in ratings if r != "?"]
    return [["user", "item", "rating"], *rated]


def _text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def _value(cell):
    with suppress(ValueError):
        if abs(float(cell)) < float("inf"):
            return float(cell)
    return "".join(filter(str.isprintable, cell[:999]))


def _arff(rows):
    names = "".join(f"@attribute '{name}' numeric\n" for name in rows[0])
    return f"@relation sample\n{names}@data\n{_text(rows[1:])}"


def _lists(rows):
    columns = zip(*rows[1:], strict=False)
    return "".join(f"x{n} = [{', '.join(cells)}]\n" for n, cells in enumerate(columns))


def _records(rows):
    return json.dumps([dict(zip(rows[0], map(_value, row), strict=False)) for row in rows[1:]])


def _workbook(write):
    def written(rows, scratch):
        write(scratch, {"Data": [[*map(_value, row[:250])] for row in rows]})
        data = scratch.read_bytes()
        return zipped(members_of(data)) if data.startswith(b"PK") else data

    return written


def members_of(archive):
    """Without those that hold the time of day, so that a seed always gives the same bytes."""
    with zipfile.ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if "docProps" not in name}


def zipped(members, claimed_size=None):
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(member := zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
            member.file_size = claimed_size or member.file_size
    return packed.getvalue()


# Each gives a file's bytes, or text to paste.
GRID_FORMS = {
    "commas": lambda rows, _: _text(rows).encode(),
    "semicolons": lambda rows, _: _text(rows, ";").replace(".", ",").encode("cp1252", "replace"),
    "tabs in UTF-16": lambda rows, _: _text(rows, "\t").replace("\n", "\r\n").encode("utf-16"),
    "pasted text": lambda rows, _: _text(rows, "\t"),
}
TEXT_FORMS = GRID_FORMS | {
    "spaces": lambda rows, _: _text([[c.rjust(20) for c in row] for row in rows], " ").encode(),
    "Markdown": lambda rows, _: _text([["", *row, ""] for row in rows], "|"),
    "lists": lambda rows, _: _lists(rows),
    "JSON": lambda rows, _: _records(rows).encode(),
    "ARFF": lambda rows, _: _arff(rows).encode(),
}
WORKBOOK_FORMS = {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods}
WORKBOOK_FORMS = {name: _workbook(write) for name, write in WORKBOOK_FORMS.items()}
TABLE_FORMS = TEXT_FORMS | WORKBOOK_FORMS


def printout(chance, alpha=0.02, points=((1, 2), (2, 2.5), (3, 3.5), (5, 6))):
    return chance.choice(TEXTS)(oracle.descend(points, alpha, chance.choice([1, 3, 12])))


@cache
def lesson_texts():
    scenes = [scene for path in resources.lessons().values() for scene in load(path).scenes]
    return [text for scene in scenes for text in scene.texts if "\\" in text or "{" in text]
