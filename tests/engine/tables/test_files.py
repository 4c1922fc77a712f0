"""Spreadsheets, limits, and files that are not what they should be."""

import random
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from engine.errors import InputError
from engine.tables import limits, read_file, read_text, reader

SHEETS = {
    "Notes": [["Nothing but words"]],
    "Data": [[], ["Houses"], ["size", "price"], [1.234, 460], [2, "n/a"], [852, "178,5"]],
}


def write_xlsx(path, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                sheet.write(i, j, value)
    book.save(path)


def write_ods(path, sheets, repeat=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name, parent=book.spreadsheet)
        for values in rows:
            row = table.TableRow(parent=sheet, numberrowsrepeated=repeat)
            for value in values:
                is_text = isinstance(value, str)
                kind = (
                    {"valuetype": "string"} if is_text else {"valuetype": "float", "value": value}
                )
                cell = table.TableCell(parent=row, numbercolumnsrepeated=repeat, **kind)
                text.P(parent=cell, text=str(value))
    book.save(str(path))


WRITERS = [write_xlsx, write_xls, write_ods]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"  # the content decides the format


@pytest.mark.parametrize("write", WRITERS)
def test_spreadsheets(path, write):
    write(path, SHEETS)
    [found] = read_file(path)
    selection = found.select([found.find("size")], found.find("price"))
    assert found.name == "Data"
    assert selection.data.rows().tolist() == [[1.234, 460], [852, 178.5]]
    assert selection.skipped_rows(5) == [(5, "price is missing: “n/a”")]


def test_date_cells_and_a_cover_sheet(path):
    days = [["day", "y"], [date(1970, 1, 2), 5], [date(1970, 2, 1), 6]]
    write_xlsx(path, {"Cover": [["Version", 2]], "Days": days})
    first = read_file(path)[0]
    assert (first.name, first.columns[0].kind) == ("Days", "date")
    assert first.columns[0].values.tolist() == [1, 31]


def test_a_sheet_that_spans_too_far(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(path)
    with pytest.raises(InputError, match="span"):
        read_file(path)
    write_ods(path, {"Data": [[1]]}, repeat=1_000_000)
    with pytest.raises(InputError, match="span"):
        read_file(path)


def test_size_limits(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 20_000)
    with pytest.raises(InputError, match="unpacks to"):
        read_file(path)
    path.write_text("1,2\n" * 5000)
    with pytest.raises(InputError, match="the limit is"):
        read_file(path)


def test_row_limit(monkeypatch):
    with pytest.raises(InputError, match="11,000,000 rows"):
        read_text("1,2\n" * 11_000_000)
    monkeypatch.setattr(reader, "MAX_ROWS", 3)
    assert len(read_text("x,y\n" + "1,2\n" * 3)[0]) == 3
    with pytest.raises(InputError, match="4 rows"):
        read_text("x,y\n" + "1,2\n" * 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "No column of numbers"),
        (b"\x89PNG\r\n" + bytes(range(256)), "not a spreadsheet, nor text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        (b"1," * 1_000_000, "million characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_content_names_its_cause(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_file(path)


def test_unusable_paths_name_their_cause(path):
    with pytest.raises(InputError, match="Cannot read “data”"):
        read_file(path)
    with pytest.raises(InputError, match="folder"):
        read_file(path.parent)


@pytest.mark.parametrize("write", [write_xlsx, lambda path, _: path.write_text("1,2\n" * 50_000)])
def test_progress_rises_and_can_cancel(path, write):
    def cancel(share):
        raise InterruptedError

    write(path, SHEETS)
    shares = []
    read_file(path, shares.append)
    assert shares == sorted(shares)
    assert len(shares) > 3
    assert shares[-1] == 1
    with pytest.raises(InterruptedError):
        read_file(path, cancel)


def assert_result_or_message(path):
    try:
        for found in read_file(path):
            x, y = found.default_columns()
            selection = found.select([x], y)
            assert np.isfinite(selection.data.rows()).all()
            assert len(selection.data) + len(selection.skipped_rows(len(found))) == len(found)
            assert all(len(row) == len(found.columns) for row in found.preview(3))
    except InputError as error:
        assert len(str(error).splitlines()) == 1


def test_fuzzed_text(path):
    chance = random.Random(1)
    cells = ["1", "2.5", "1,234", "-7", "x", "", "NA", "1e999", "1e308", "5%", "$3", "Total", "#"]
    cells += ["01/02/2024", "2024-02-30", "2024-01-01T25:00", '"', '"a\nb"', "\0", "é", "²", "\f"]
    for _ in range(500):
        separator, width = chance.choice(",;\t |"), chance.randint(1, 5)
        pool = chance.sample(cells, 4) + cells[:2]
        widths = [
            max(0, width + chance.choice([0, 0, 0, -1, 1])) for _ in range(chance.randrange(9))
        ]
        lines = (separator.join(chance.choices(pool, k=count)) for count in widths)
        path.write_bytes("\n".join(lines).encode(chance.choice(["utf-8", "utf-16", "cp1252"])))
        assert_result_or_message(path)


@pytest.mark.parametrize("write", WRITERS)
def test_fuzzed_spreadsheets(path, write):
    chance = random.Random(1)
    write(path, SHEETS)
    whole = path.read_bytes()
    for _ in range(60):
        data = bytearray(whole[: chance.choice([None, None, chance.randrange(1, len(whole))])])
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data)
        assert_result_or_message(path)
