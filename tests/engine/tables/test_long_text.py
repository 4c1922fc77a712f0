"""Far down a long file, where plain numbers are read in bulk, each cell is read as at the top."""

import numpy as np
import pytest

from engine.tables import Hints, read_text, select
from engine.tables.reader import PIECE

ROWS, ODD_ROW = 20_000, 15_000


def read(odd_line, separator=",", **hints):
    lines = [f"{row % 97},{row / 16}" for row in range(ROWS)]
    lines[ODD_ROW] = odd_line
    text = "\n".join(["count,size", *lines]).replace(",", separator)
    return select(read_text(text, hints=Hints(**hints))[0], [0], 1)


@pytest.mark.parametrize("digits", ["%.17g", "%.4f", "%.18e", "%.25f"])
@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
def test_every_digit_counts(rng, digits, separator):
    numbers = rng.normal(size=(6000, 2)) * 10.0 ** rng.integers(-9, 22, (6000, 2))
    cells = [[digits % number for number in row] for row in numbers]
    table = read_text("\n".join(map(separator.join, cells)))[0]
    assert select(table, [0], 1).data.rows().tolist() == [[*map(float, row)] for row in cells]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("+3,.5", [3, 0.5]),
        ("007,5.", [7, 5]),
        ("2.5,1e2", [2.5, 100]),
        ("123456789012345678901234567890,-1", [1.2345678901234568e29, -1]),
    ],
)
def test_other_spellings(line, row, separator):
    selection = read(line, separator)
    assert selection.skipped == 0 and selection.data.row(ODD_ROW).tolist() == row


@pytest.mark.parametrize(
    "line", ["3,", "3", "3,4,5", "3,1e999", "9" * 400 + ",1", "3,1-2", "3,null", "3,true", "3,4 5"]
)
def test_a_bad_line_is_skipped_by_its_number(line):
    selection = read(line)
    assert [line for line, _ in selection.skipped_rows(5)] == [ODD_ROW + 2]
    assert np.array_equal(selection.data.rows()[:, 1], np.delete(np.arange(ROWS), ODD_ROW) / 16)


def test_a_long_line_does_not_make_up_for_a_short_one():
    assert [line for line, _ in read("1,2,3\n4").skipped_rows(5)] == [ODD_ROW + 2, ODD_ROW + 3]


def test_a_point_among_whole_numbers_is_weighed_as_anywhere():
    lines = [f"{row % 97};{row % 89}" for row in range(30_000)] + ["1.234;5"]
    table = read_text("\n".join(lines))[0]
    assert "could be 1.234 or 1234" in str(table.columns[0].doubt)


def test_a_row_that_the_user_leaves_out():
    selection = read("1,2", left_out=frozenset([ODD_ROW]))
    assert selection.skipped_rows(5) == [(ODD_ROW, "You left the row out")]


def test_a_line_end_that_straddles_two_pieces_is_one_line_end():
    text = "ab,cd\r\n" + "1,2\r\n" * 220_000
    assert text[PIECE - 1 : PIECE + 1] == "\r\n"
    [table] = read_text(text)
    assert len(table) == 220_000 and table.body.line(219_999) == 220_001


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("3,wild cat", "wild cat"),
        ("3,eel", "eel"),
        ("3,cat ", "cat"),
        ('3,"cat"', "cat"),
        ("3,0", "0"),
        ("3,", None),
        ("3,NA", None),
        ("3,4,cat", None),
        ("cat", None),
        ("dog,cat", None),
        ("3,Subtotal", None),
    ],
)
def test_labels_in_words(line, label, separator):
    rows = [(row / 16, ["cat", "wild cat", "Dog"][row % 7 % 3]) for row in range(ROWS)]
    lines = [f"{size},{kind}" for size, kind in rows]
    for odd in (ODD_ROW, ODD_ROW // 2):  # by the second time, it has met the word
        lines[odd], rows[odd] = line, (3, label)
    text = "\n".join(["size,kind", *lines]).replace(",", separator)
    data = select(read_text(text)[0], [0], 1, as_classes=True).data
    found = [(size, data.variables[1].labels[int(place)]) for size, place in data.rows().tolist()]
    assert found == [row for row in rows if row[1]]
