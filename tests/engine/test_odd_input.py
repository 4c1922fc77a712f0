"""Input that is far from the usual gets a result or a short message."""

import json

import pytest

from engine.document import load
from engine.errors import InputError
from engine.saved.lesson_text import slips
from engine.tables import read_file, read_text
from engine.tables.table import Body
from engine.text.numbers import parse
from tests.endurance.samples import FIXTURES, WORKBOOK_FORMS, members_of, zipped


def test_lists_within_lists_take_no_longer_with_each_level():
    deep = "[" * 45 + "[]" + "]" * 45
    [table] = read_text(f"[{deep}, [[1, 2], [3, 5], [4, 9]]]")
    assert [column.values.tolist() for column in table.columns] == [[1, 3, 4], [2, 5, 9]]


def test_no_format_gives_more_columns_than_a_saved_file_can_hold():
    names = "".join(f"@attribute c{j} real\n" for j in range(16_385))
    with pytest.raises(InputError, match="16,385 columns; the limit is 16,384"):
        read_text(f"@relation wide\n{names}@data\n" + ("1," * 16_384 + "2\n") * 2)


def test_a_wide_table_with_a_gap_is_not_fetched_again_for_each_column(monkeypatch):
    fetched, fetch = [], Body.cells
    monkeypatch.setattr(Body, "cells", lambda *given: fetched.append(1) or fetch(*given))
    full, gap = "1," * 499 + "2\n", "?," * 499 + "?\n"
    [table] = read_text(full * 2 + gap + full * 2)
    assert len(table) == 5 and len(fetched) < 50


def test_short_rows_below_a_very_wide_header_are_refused_but_empty_lines_are_not():
    header = ",".join(f"c{j}" for j in range(2000))
    with pytest.raises(InputError, match="cells, most of them empty"):
        read_text(f"{header}\n" + "1,2\n" * 50_000)
    assert len(read_text(f"{header}\n" + ("1," * 1999 + "2\n") * 3 + "\n" * 50_000)[0]) == 3


@pytest.mark.parametrize(
    ("form", "old", "new", "cause"),
    [
        ("xlsx", b'r="A2"', b'r="A' + b"9" * 5000 + b'"', "damaged"),
        ("xlsx", b'r="A2"', b'r="' + b"Z" * 5000 + b'2"', "damaged"),
        ("ods", b"<table:table-row", b'<table:table-row table:number-rows-repeated="99999"', "GB"),
    ],
    ids=["a far row", "a far column", "a long cell that is repeated"],
)
def test_a_small_spreadsheet_that_stands_for_a_huge_one_is_refused(tmp_path, form, old, new, cause):
    path = tmp_path / "book"
    members = members_of(WORKBOOK_FORMS[form]([["x" * 999] * 20, ["1"] * 20], path))
    path.write_bytes(zipped({name: data.replace(old, new) for name, data in members.items()}))
    with pytest.raises(InputError, match=cause):
        read_file(path)


def test_a_message_is_one_short_line_whatever_it_quotes():
    with pytest.raises(InputError, match=r"^“a b.{95,99}….{95,99}z” is not a number"):
        parse("a\nb" + "x" * 5000 + "z")
    assert len(next(slips("{" + "x" * 5000 + "}"))) < 300


@pytest.mark.parametrize(
    ("display", "cause"),
    [
        ({"turn": [0, -1]}, "tilt must be from 0 to 90"),
        ({"turn": [0, 1e150]}, "tilt must be from 0 to 90"),
        ({"speed": "x" * 5000}, r"^.{,300}display\.speed"),
    ],
)
def test_a_view_that_cannot_be_drawn_is_refused(tmp_path, display, cause):
    file = json.loads(FIXTURES[1].read_bytes())
    file["document"]["stage"]["display"] |= display
    (tmp_path / "odd").write_text(json.dumps(file))
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "odd")
