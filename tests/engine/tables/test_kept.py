"""A table that a saved file keeps gives the same examples."""

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from engine.errors import InputError
from engine.tables import read_text
from engine.tables.kept import KeptTable, keep, restore
from engine.tables.sheet import Grid
from engine.tasks import task_named

TEXT = """Secret title

pupil,hours,secret mark,score,passed
Secret Ann,0.1,91,52,no
Secret Bob,2,92,absent,no
Secret,Cy,3,93,61,yes

Secret Di,4,94,70,yes
Secret Ed,5,95,78,
Total,11.1,465,200,Secret
"""


def saved():
    table = read_text(TEXT, name="Secret")[0]
    return table, msgspec.json.encode(keep(table))


@pytest.mark.parametrize(("model", "columns"), [("linear", (1, 3)), ("logistic", (3, 1, 4))])
def test_the_same_columns_give_the_same_examples(model, columns):
    table, encoded = saved()
    restored = restore(msgspec.json.decode(encoded, type=KeptTable))
    before, after = (task_named(model).data.select(each, columns) for each in (table, restored))
    assert np.array_equal(before.data.rows(), after.data.rows())
    assert before.data.variables == after.data.variables
    assert [line for line, _ in after.skipped_rows(9)] == [n for n, _ in before.skipped_rows(9)]
    assert after.skipped_rows(1) == [(5, "score is not a number: “absent”")]
    assert [c.kind for c in restored.columns] == [c.kind for c in table.columns]
    assert msgspec.json.encode(keep(restored)) == encoded


@pytest.mark.parametrize(
    "change",
    [{"values": b"123"}, {"labels": ("no",)}],
)
def test_a_damaged_column_is_refused(change):
    kept = keep(read_text(TEXT)[0])
    with pytest.raises(InputError, match="damaged"):
        restore(replace(kept, columns=(kept.columns[1], replace(kept.columns[4], **change))))


@pytest.mark.parametrize(
    "change", [{"columns": ()}, {"passed_lines": b"1234"}, {"set_aside": {"Why": b"1234"}}]
)
def test_damaged_rows_are_refused(change):
    with pytest.raises(InputError, match="damaged"):
        restore(replace(keep(read_text(TEXT)[0]), **change))


def test_a_wide_table_is_kept_without_splitting_its_text_for_each_column(monkeypatch):
    rows = [
        [f"{i}", f"{i * i}", *(["yes", "?"][(i + j) % 2] for j in range(300))] for i in range(200)
    ]
    [table] = read_text("\n".join(map(",".join, [[f"c{j}" for j in range(302)], *rows])))
    splits, split = [], Grid.__init__
    monkeypatch.setattr(Grid, "__init__", lambda *a, **k: splits.append(1) or split(*a, **k))
    kept = keep(table)
    assert kept.columns[301].labels == ("yes",)
    assert kept.columns[301].odd_cells == dict.fromkeys(range(0, 200, 2), "?")
    assert 0 < len(splits) < 30
