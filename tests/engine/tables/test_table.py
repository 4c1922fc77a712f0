"""Choosing columns."""

from pathlib import Path

import pytest

from engine.dataset import Dataset, Variable
from engine.errors import InputError
from engine.tables import Table, read_file, read_text, select

EXAMPLES = Path(__file__).parents[3] / "resources" / "examples"


@pytest.fixture
def table():
    return read_text("No,Kind, Body  Mass ,Day,a<b\n1,cat,4.50,2024-01-01,7\n2,dog,9,2024-01-02,8")[
        0
    ]


def test_columns_and_cells(table):
    assert [c.kind for c in table.columns] == ["number", "text", "number", "date", "number"]
    assert table.body.cells(0) == ["1", "cat", "4.50", "2024-01-01", "7"]
    assert table.body.columns([1])[0][0] == ["cat", "dog"]
    assert (len(table), table.default_columns(), table.is_obvious) == (2, (2, 4), False)


def test_find(table):
    assert [table.find(name) for name in (" body mass", "A<B", "2")] == [2, 4, 1]
    with pytest.raises(InputError, match="“Kind”, “Body Mass”"):
        table.find("6")


def test_two_columns_of_one_name_need_a_number():
    table = read_text("x,X,y,y\n5,6,7,8")[0]
    assert table.find("X") == 1
    with pytest.raises(InputError, match="Columns 3 and 4"):
        table.find("y")


def test_several_features(table):
    data = select(table, [3, 2], 4).data
    assert data.variables == (Variable("Day", True), Variable("Body Mass"), Variable("a<b"))
    assert data.rows().tolist() == [[19723, 4.5, 7], [19724, 9, 8]]


def test_text_cannot_be_a_regression_s_y(table):
    with pytest.raises(InputError, match="“Kind” does not hold numbers"):
        select(table, [4], 1)


@pytest.mark.parametrize("text", ["x,y\n1,2\n2,5", "No,y\n1,2\n2,5", ",x,y\n0,4,2\n1,7,5"])
def test_two_columns_are_obvious(text):
    assert read_text(text)[0].is_obvious


def test_a_dataset_makes_a_table():
    data = Dataset.of([(1.5, 0.1), (2, 3)], [Variable("when", True), Variable("y")])
    table = Table.of(data)
    assert [*map(table.body.cells, (0, 1))] == [["1970-01-02 12:00", "0.1"], ["1970-01-03", "3"]]
    assert select(table, [0], 1).data.rows().tolist() == data.rows().tolist()
    assert len(select(Table.of(Dataset()), [0], 1).data) == 0


@pytest.mark.parametrize(("name", "count"), [("penguins", 342), ("iris", 150), ("galton", 928)])
def test_built_in_data_is_complete(name, count):
    [table] = read_file(EXAMPLES / f"{name}.csv")
    *x, y = table.candidates
    assert len(select(table, x, y).data) == len(table) == count


def test_an_accent_is_the_same_label_however_it_is_stored():
    [table] = read_text("size,kind\n1,caf\u00e9\n2,tea\n3,cafe\u0301\n4,tea\n")
    assert table.coded(1).labels == ("café", "tea")
    assert table.coded(1).values.tolist() == [0, 1, 0, 1]
