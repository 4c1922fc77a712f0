"""Text as people save it gives the same numbers as a clean file."""

import json

import numpy as np
import pytest

from engine.errors import InputError
from engine.tables import Ambiguous, Hints, read_file, read_text, select

HOUSES = [[2104, 460.5], [1416, -232.25], [852, 1178]]
CLEAN = "size,price\n2104,460.5\n1416,-232.25\n852,1178\n"
RECORDS = [{"size": size, "price": price} for size, price in HOUSES]
BODY = CLEAN.partition("\n")[2]


def chosen(text, **hints):
    table = read_text(text, hints=Hints(**hints))[0]
    x, y = table.default_columns()
    return select(table, [x], y)


def column(cells, **hints):
    text = "x\ty\n" + "".join(f"{cell}\t{i}\n" for i, cell in enumerate(cells))
    return chosen(text, **hints).data.rows()[:, 0].tolist()


def names(selection):
    return [variable.name for variable in selection.data.variables]


SPELLINGS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator below the header": "size,price\n" + BODY.replace("\n", ",\n"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas between spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'size,price\n2104,"460,5"\n1416,"-232,25"\n852,1178',
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "thousands commas": 'size,price\n"2,104",$460.50\n"1,416",($232.25)\n852,"$1,178.00 "',
    "thousands points": "size;price\n2.104;460,50 €\n1.416;−232,25 €\n852;1.178,00 €",
    "thousands spaces": "size;price\n2 104;460,5\n1\u00a0416;232,25-\n852;1\u202f178",
    "title and notes": "Houses, sold\nYear,2024\n\n# a comment, 1, 2\n" + CLEAN + "\n# end",
    "title as wide as the table": "Houses in 2024,\n,\n" + CLEAN,
    "commented header": "# made by a script\n# size price\n" + BODY.replace(",", " "),
    "group row": "House,Sale\n" + CLEAN,
    "index": ",size,price\n0,2104,460.5\n1,1416,-232.25\n2,852,1178",
    "identifiers": "House ID,size,price\n71,2104,460.5\n12,1416,-232.25\n40,852,1178",
    "row names": '"size" "price"\n"a b" 2104 460.5\n"c" 1416 -232.25\n"d" 852 1178',
    "aligned phrases": "old town  size   price\nNew York  2104   460.5\n"
    "Rome      1416 -232.25\nLe Mans    852    1178",
    "metadata over labels": "Year,2024\ntown,size,price\na,2104,460.5\nb,1416,-232.25\nc,852,1178",
    "Markdown": "|size|price|\n|---|---|\n|2104|460.5|\n|1416|-232.25|\n|852|1178|",
    "fenced": f"```csv\n{CLEAN}\n```",
    "line break in a cell": 'n,size,price\n"a\nb",2104,460.5\nc,1416,-232.25\nd,852,1178',
    "lists": "import numpy as np\nsize = [2104, 1416, 852]  # ft\nalpha = 0.1\n"
    "price = np.array([460.5, -232.25,\n 1178], dtype=float)\nplt.plot(size, price)",
    "a column vector": "size = np.array([2104, 1416, 852]).reshape(-1, 1)\n"
    "price = [460.5; -232.25; 1178];",
    "lists without brackets": "size = 2104, 1416, 852\nprice = 460.5, -232.25, 1178",
    "R": "d <- data.frame(size = c(2104L, 1416L, 852L), price = c(460.5, -232.25, 1178))",
    "pairs": "size, price\n(2104, 460.5)\n(1416, −232.25)\n(852, 1178)",
    "pairs with decimal commas": "(size; price)\n(2104; 460,5)\n(1416; -232,25)\n(852; 1178)",
    "JSON columns": '{"size": [2104, 1416, 852], "price": [460.5, -232.25, 1178]}',
    "pandas' JSON": '{"size":{"0":2104,"1":1416,"2":852},"price":{"0":460.5,"1":-232.25,"2":1178}}',
    "wrapped JSON records": json.dumps({"page": 1, "rows": RECORDS}, indent=1),
    "JSON lines": "\n".join(map(json.dumps, RECORDS)),
    "ARFF": "% c\n@RELATION h\n@attribute 'size' real\n@attribute town {'a, b',c}\n@attribute price"
    " real\n@data\n2104,'a, b',460.5\n% c\n1416,c,-232.25\n852,c,1178",
    "Orange's types": "size\tprice\nc\tcontinuous\n\tclass\n" + BODY.replace(",", "\t"),
    "a survey's IDs": 'size,price\nHow big?,How dear?\n"{""Id"":""Q1""}","{""Id"":""Q2""}"\n'
    + BODY,
    "a year above the names": "2020,2020\n" + CLEAN,
    "row names with #": "tag,size,price\n#a,2104,460.5\n#b,1416,-232.25\n#c,852,1178",
    "sideways": "size,2104,1416,852\nprice,460.5,-232.25,1178",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_clean_result(text):
    selection = chosen(text)
    assert selection.data.rows().tolist() == HOUSES
    assert (names(selection), selection.skipped) == (["size", "price"], 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("header", ["Größe,Preis €", "€,°C", "é,m²"])
def test_encodings(tmp_path, encoding, header):
    path = tmp_path / "houses.csv"
    path.write_bytes(f"{header}\n{BODY}".encode(encoding))
    assert [column.name for column in read_file(path)[0].columns] == header.split(",")


def test_a_lone_unicode_minus_is_read_as_utf8(tmp_path):
    path = tmp_path / "towns.csv"
    path.write_text("town,size,price\nAlby,2104,460.5\nNew Bree,1416,−232.25\n", "utf-8")
    assert read_file(path)[0].columns[2].values.tolist() == [460.5, -232.25]


@pytest.mark.parametrize("above", ["", "My houses\n", "# 3 houses sold\n"])
def test_no_header(above):
    selection = chosen(above + BODY)
    assert selection.data.rows().tolist() == HOUSES
    assert names(selection) == ["Column 1", "Column 2"]


@pytest.mark.parametrize("units", ["ft²,$", "(ft²),[$]"])
def test_a_unit_row_joins_the_names(units):
    selection = chosen(f"size,price\n{units}\n{BODY}")
    assert (names(selection), selection.skipped) == (["size (ft²)", "price ($)"], 0)
    assert selection.table.find("PRICE") == 1


@pytest.mark.parametrize(
    ("header", "expected"), [("land,2019,2020", ["2019", "2020"]), (",0,1", ["0", "1"])]
)
def test_numbers_can_be_names(header, expected):
    selection = chosen(f"{header}\na,3.5,4\nb,5,7\n")
    assert (names(selection), len(selection.data)) == (expected, 2)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("x,y\n1,NA\n2,4\n3,7\n", 2, "“NA”"),
        ("x,y\n1,abc\n2,4\n3,7\n", 2, "“abc”"),
        ("x,y\nn/a,n/a\n2,4\n3,7\n", 2, "“n/a”"),
        ("x,y\n2,4\n\n1,\n3,7\n", 4, "y is empty"),
        ("x,y\n2,4\n3,7\n1,inf\n", 4, "“inf”"),
        ("x,y\n2,4\n1,1_0\n3,7\n", 3, "“1_0”"),
        ("x,y\n2,4\nx,y\n3,7\n", 3, "repeats the header"),
        ("x,y\n2,4\n1,200,5\n3,7\n", 3, "2 cells: “1 | 200 | 5”"),
        ("a x y\n1 2 4\n2   5\n3 3 7\n", 3, "3 cells"),
        ('x,y\n"1,5\n2,4\n3,7\n', 2, "y is empty"),
        ("x,y\n2,4 kg\n1,300 g\n3,7 kg\n", 3, "“300 g”"),
        ("x,y\n2,4%\n1,0.5\n3,7%\n", 3, "“0.5”"),
        ("n,x,y\na,2,4\nb,3,7\nTotal,5,11\n", 4, "Total"),
        ("n,x,y\na,2,4\nSubtotal,2,4\nb,3,7\n", 3, "Subtotal"),
        ("n,x,y\na,2,4\nb,3,7\n\nAverage:,2.5,5.5\n", 5, "Average"),
    ],
)
def test_a_skipped_row_has_its_line_and_reason(text, line, words):
    table = read_text(text)[0]
    selection = select(table, [table.find("x")], table.find("y"))
    assert selection.data.rows().tolist() == [[2, 4], [3, 7]]
    [(found, reason)] = selection.skipped_rows(10)
    assert found == line
    assert words in reason


def test_a_row_of_sums_needs_no_label():
    assert chosen(CLEAN + "4372,1406.25\n").data.rows().tolist() == HOUSES


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n",
        "grade,x,y\naverage,1,2\ngood,2,5\naverage,4,6\n",
        "firm,x,y\nTotal,1,2\nShell,2,5\nBP,4,6\n",
    ],
)
def test_data_that_resembles_a_total_is_kept(text):
    assert chosen(text).skipped == 0


def test_a_second_table_is_not_merged_into_the_first():
    selection = chosen(CLEAN + "\nage,height\n3,95\n5,110\n")
    assert selection.data.rows().tolist() == HOUSES
    assert "second table" in selection.skipped_rows(5)[-1][1]


def test_unquoted_commas_on_every_row_are_refused():
    with pytest.raises(InputError, match="Line 2 has 4 cells"):
        chosen("x,y\n1,5,2,25\n2,5,3,5\n")
    assert len(chosen("Houses, sold\n1,5,2\n2,5,3\n", header=0).data) == 2


def test_names_are_not_shifted_by_an_unnamed_last_column():
    assert names(chosen("x;y\n1;2;a\n2;5;b\n")) == ["x", "y"]


def test_aligned_names_keep_their_units():
    assert names(chosen("Size (m) Price [$]\n1 2\n3 4")) == ["Size (m)", "Price [$]"]


@pytest.mark.parametrize("text", ["x\n1,5\n2,5", "x,y\n1,2,5\n2,3,5", "x,1,2,3\ny,4,5,7"])
def test_a_layout_that_is_only_likely_is_shown_first(text):
    assert not read_text(text)[0].is_obvious


@pytest.mark.parametrize("written", ["Feb-70", "February 1970", "1970-02", "02/1970"])
def test_months(written):
    assert column([written, written]) == [31, 31]


def test_a_percent_sign_moves_to_the_name():
    selection = chosen("x,share\n1,12.5%\n2,7 %\n")
    assert selection.data.rows()[:, 1].tolist() == [12.5, 7]
    assert names(selection) == ["x", "share (%)"]


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-15",
        "2024/3/15",
        "15/03/2024",
        "3/15/24",
        "15.03.2024",
        "15-Mar-24",
        "March 15th, 2024",
        "Fri, 15 Mar 2024 00:00:00 GMT",
        "2024-03-15T01:30:00+01:30",
        "3/15/2024 12:00 AM",
    ],
)
def test_dates(written):
    assert column([written, written]) == [19797, 19797]


@pytest.mark.parametrize(
    ("cells", "readings"),
    [(["1,234", "950"], [1234, 1.234]), (["01/02/1970", "01/03/1970"], [31, 1])],
)
def test_ambiguity_is_a_question(cells, readings):
    with pytest.raises(Ambiguous, match=f"“x”, “{cells[0]}”") as caught:
        column(cells)
    assert [column(cells, **vars(hints))[0] for hints in caught.value.choices.values()] == readings


def test_a_late_row_settles_an_ambiguity():
    assert column(["1,234", "950"] * 20_000 + ["0,5"])[0] == 1.234
    assert column(["01/02/1970"] * 20_000 + ["13/02/1970"])[0] == 31


@pytest.mark.parametrize("decimal", ".,")
def test_numbers_are_correctly_rounded_across_chunks(decimal):
    random = np.random.default_rng(1)
    values = (random.normal(size=10_000) * 10.0 ** random.integers(-30, 30, 10_000)).tolist()
    assert column([repr(value).replace(".", decimal) for value in values]) == values


def test_line_numbers_hold_across_chunks():
    text = "note,x,y\n" + '"two\nlines",1.5,2\n\n' * 20_000 + "last,1,?\n"
    selection = chosen(text)
    assert len(selection.data) == 20_000
    assert selection.skipped_rows(5) == [(60_002, "y is missing: “?”")]


def test_sparse_arff_is_refused_by_name():
    with pytest.raises(ValueError, match="sparse ARFF"):
        read_text("@relation r\n@attribute a real\n@attribute b real\n@data\n{1 5}")


def test_a_question_names_its_option_only_for_fit():
    with pytest.raises(Ambiguous, match=r"first \(--dates day-first or month-first\)\.$") as caught:
        chosen("day,y\n01/02/2024,1\n03/04/2024,2")
    assert caught.value.text.endswith("the day or the month comes first.")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("list(zip([1, 2, 3], [4, 5.5, 7]))", [[1, 4], [2, 5.5], [3, 7]]),
        (">>> data = dict(zip((1, 2), (5, 9)))", [[1, 5], [2, 9]]),
        ("zip([1, 2], [3, 5], [6, 9])", [[1, 3, 6], [2, 5, 9]]),
        (
            "[(array([1., 2.]), np.int64(7)), (array([3., 5.]), np.int64(8))]",
            [[1, 2, 7], [3, 5, 8]],
        ),
        ("[(np.uint8(1), np.str_('no')), (Decimal('2.5'), np.str_('yes'))]", [[1, 0], [2.5, 1]]),
        ("x = [1, 2, 3]\ny = [2, pow(2, 2), 5]", [[1, 2], [3, 5]]),
        ("[(1, 2, 3), (2, sqrt(2), 4), (3, 4, 5)]", [[1, 2, 3], [3, 4, 5]]),
    ],
)
def test_zipped_and_computed_values_keep_their_places(text, rows):
    table = read_text(text)[0]
    assert select(table, range(len(table.columns)), None).data.rows().tolist() == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("np.column_stack(([1, 2, 3], [4, 5, 7]))", "column_stack.* computes its values"),
        ("data = list(zip(range(4), [2.5, 4, 6, 9]))", "zip.* computes its values"),
        ("list(zip([1, 2, 3], [4, 5]))", "differ in length"),
        ("x = [1, 2, 3]\ny = [2, pow(2, 2), 5, 7]", "differ in length"),
    ],
)
def test_values_that_only_a_program_could_tell_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)
