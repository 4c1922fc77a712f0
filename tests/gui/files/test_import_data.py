"""A user's own data: the ways in, the column picker, the table and predictions."""

import time

import numpy as np
import pytest
from numpy.testing import assert_allclose
from openpyxl import Workbook
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QTableWidget,
)

from gui.background.progress_task import run_with_progress
from gui.background.worker import Cancelled
from tests import oracle
from tests.engine.samples import number
from tests.gui.driver import CANCEL, DISCARD, LEFT, PLAIN, answering, press

ROWS = [[1, 2.5], [2, 3.5], [4, 9]]
TEXT = "size;price\n1;2,5\n2;3,5\n4;9\n"
WIDE = "a,b,c\n1,5,2\n2,3,4\n3,8,5\n4,1,9\n"


@pytest.fixture
def file_of(tmp_path):
    def file_of(text, name="my, data.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file_of


def pick(x, y):
    def answer(picker):
        ticks = picker.findChild(QListWidget, "x")
        for item in map(ticks.item, range(ticks.count())):
            if (item.text() in x) != (item.checkState() == Qt.CheckState.Checked):
                ticks.setCurrentItem(item)
                QTest.keyClick(ticks, Qt.Key.Key_Space)
        picker.findChild(QComboBox, "y").setCurrentText(y)
        press("OK")(picker)

    return answer


def test_open_paste_drop_and_recent_give_the_same_data(user, file_of):
    path, dropped = file_of(TEXT), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    QApplication.clipboard().setText(TEXT)

    def drop():
        for kind in (QDragEnterEvent, QDropEvent):
            place = user.within(user.data, 0.5, 0.5)
            event = kind(QPointF(place), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN)
            QApplication.sendEvent(user.window.windowHandle(), event)

    for way in (
        lambda: user.open(path),
        lambda: user.choose("Open Recent", str(path)),
        drop,
        lambda: user.keys("Ctrl+V"),
    ):
        user.example("study")
        way()
        user.wait(lambda: user.points == ROWS)
        assert user.data.view.box.contains(user.drawn(user.data, "points")).all()
        assert [scale.title.split()[0] for scale in user.data.scales()] == ["size", "price"]


@pytest.mark.parametrize("name", ["words.csv", "broken.descent", "broken.xlsx"])
def test_a_bad_file_leaves_the_work_untouched(user, file_of, name):
    user.click(user.within(user.data, 0.2, 0.7))
    work = user.controller.work
    user.open(file_of("nothing of use", name))
    assert user.complaint() and user.controller.work == work and user.window.isWindowModified()


def test_an_ambiguous_file_is_asked_about(user, file_of):
    def answer(picker):
        assert "1,234" in picker.findChild(QLabel, "outcome").text()
        assert not next(
            b for b in picker.findChildren(QAbstractButton) if "OK" in b.text()
        ).isEnabled()
        press("1234")(picker)
        press("OK")(picker)

    user.open(file_of("x\ty\n1,234\t1\n950\t2\n"), answer)
    assert user.points == [[1234, 1], [950, 2]]


def click_in_grid(picker, line, heading):
    grid = picker.findChild(QTableWidget, "file")
    row = [grid.verticalHeaderItem(i).text() for i in range(grid.rowCount())].index(str(line))
    cell = grid.item(row, ["Header", "Use"].index(heading))
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualItemRect(cell).center())


def test_a_click_changes_the_header_and_the_rows_that_are_left_out(user, file_of):
    def answer(picker):
        for line, heading in [(1, "Header"), (3, "Use"), (5, "Use")]:
            click_in_grid(picker, line, heading)
        press("OK")(picker)

    user.open(file_of("size,price,\nwide,dear,\nTotal,9,14\na,1,3\nb,2,4\nc,6,7\n"), answer)
    assert user.points == [[9, 14], [1, 3], [6, 7]]
    assert user.controller.work.selection.table.reading.header_lines == (1,)


def test_a_doubtful_header_is_asked_about(user, file_of):
    def answer(picker):
        press("is an example")(picker)
        press("OK")(picker)

    user.open(file_of("2000,2005\n1500,1400\n2500,2700\n"), answer)
    assert user.points == [[2000, 2005], [1500, 1400], [2500, 2700]]


@pytest.mark.parametrize(("header", "page"), [("рост,вес", "cp1251"), ("身長、,体重", "cp932")])
def test_the_encoding_is_named_and_can_be_changed(user, tmp_path, header, page):
    def answer(picker):
        assert "Windows-1252" in picker.findChild(QLabel, "notes").text()
        chooser = picker.findChild(QComboBox, "encoding")
        chooser.setCurrentIndex(chooser.findData(page))
        press("OK")(picker)

    (path := tmp_path / "old.csv").write_bytes(f"{header}\n1,2\n3,5\n".encode(page))
    user.open(path, answer)
    assert [variable.name for variable in user.experiment.data.variables] == header.split(",")


def test_text_can_be_ticked_as_a_feature(user, file_of):
    user.open(file_of("age,pet,cost\n9,no,1\n7,yes,4\n8,No,2\n"))
    with answering(pick(["age", "pet"], "cost")):
        user.click("columns")
    assert user.points == [[9, 0, 1], [7, 1, 4], [8, 0, 2]]


def test_text_can_be_the_only_feature(user, file_of):
    user.open(file_of("pet,cost\nno,1\nyes,4\nno,2\n"), pick(["pet"], "cost"))
    assert user.points == [[0, 1], [1, 4], [0, 2]]


def test_a_workbook_s_sheet_is_picked(user, tmp_path):
    book = Workbook()
    for sheet, rows in ((book.active, [[0, 0], [1, 1]]), (book.create_sheet("Mine"), ROWS)):
        for row in (["x", "y"], *rows):
            sheet.append(row)
    book.save(path := tmp_path / "book.xlsx")

    def answer(picker):
        picker.findChild(QComboBox, "sheet").setCurrentText("Mine")
        press("OK")(picker)

    user.open(path, answer)
    assert user.points == ROWS


def test_a_long_read_shows_its_progress_and_can_be_cancelled(user):
    def endless(progress):
        while True:
            progress(0.5)
            time.sleep(0.001)

    def cancel():
        if (dialog := QApplication.activeModalWidget()) and dialog.value() == 50:
            press("Cancel")(dialog)

    timer = QTimer(interval=5, timeout=cancel)
    timer.start()
    with pytest.raises(Cancelled):
        run_with_progress("Reading…", endless)
    timer.stop()
    assert QApplication.activeModalWidget() is None


def test_columns_change_without_reopening_and_several_make_a_matrix(user, file_of):
    user.open(path := file_of(WIDE), pick("b", "a"))
    assert user.points == [[5, 1], [3, 2], [8, 3], [1, 4]]
    path.unlink()
    with answering(pick("ab", "c")):
        user.click("columns")
    user.keys("Ctrl+T", "End")
    best = oracle.least_squares(user.points)
    expected = [(row[-1], oracle.predict(row, best)) for row in user.points]
    assert_allclose(user.drawn(user.data, "points"), expected, atol=0.02)
    assert "X is 4 × 2" in user.texts() and any("A slice" in text for text in user.texts())
    user.choose("against", "y against b")
    assert user.drawn(user.data, "points").tolist() == [row[1:] for row in user.points]
    assert not user.window.isWindowModified()


def test_clicked_points_are_still_unsaved_once_their_columns_are_swapped(user):
    user.click(user.within(user.data, 0.2, 0.7))
    rows, (x, y) = user.points, user.experiment.data.variables
    with answering(pick([y.name], x.name)):
        user.do("columns")
    assert user.points == [row[::-1] for row in rows] and user.window.isWindowModified()


def test_held_out_points_come_through_the_column_picker(user):
    user.click(user.within(user.data, 0.2, 0.7))
    rows, (x, y) = user.points, user.experiment.data.variables
    user.do("hold_out_30")
    with answering(pick([y.name], x.name)):
        user.do("columns")
    assert user.experiment.data.whole.rows().tolist() == [row[::-1] for row in rows]


def test_choosing_columns_never_drops_edits_unasked(user, file_of, tmp_path):
    user.open(file_of(WIDE), pick("a", "c"))
    user.click(user.within(user.data, 0.2, 0.7))
    user.save_as(tmp_path / "mine.descent", press("Keep"))
    rows = user.points
    with answering(pick("a", "c"), pick("b", "c"), CANCEL):
        user.do("columns")
        user.do("columns")
    assert user.points == rows and len(rows) == 5
    with answering(pick("b", "c"), DISCARD):
        user.do("columns")
    assert user.points == [[5, 2], [3, 4], [8, 5], [1, 9]]


def test_edited_classes_keep_their_names_through_the_column_picker(user):
    user.example("fruit")
    user.click(user.within(user.data, 0.1, 0.8))
    rows, (_, second, kind) = user.points, user.experiment.data.variables
    with answering(pick([second.name], kind.name)):
        user.do("columns")
    assert user.experiment.data.variables == (second, kind)
    assert user.points == [row[1:] for row in rows]


@pytest.mark.parametrize("task", ["Regression", "Clustering"])
def test_columns_can_be_chosen_once_classes_have_gone_to_another_task(user, file_of, task):
    user.choose("Task", "Classification")
    user.open(file_of("a,b,z,k\n1,5,2,0\n2,3,4,1\n3,8,5,0\n"), pick("ab", "k"))
    user.choose("Task", task)
    with answering(pick("z", "k")):
        user.do("columns")
    assert user.points == [[2, 0], [4, 1], [5, 0]]


def test_a_line_that_has_left_the_plot_gives_a_reading_that_checks_by_hand(user):
    user.enter("w", 1000)
    user.enter("b", 500)
    [beacon] = user.data.shapes("line beacon")
    x, height = map(number, beacon.text.removeprefix("f(").split(") = "))
    assert height == pytest.approx(1000 * x + 500, abs=0.5)


def test_skipped_rows_are_counted_and_shown(user, file_of):
    user.open(file_of("x,y\n1,2\n2,NA\n3,5\n4,6\n"))
    assert user.find("skipped").text() == "1 row skipped"
    user.click("skipped")
    assert user.window.findChild(QPlainTextEdit).toPlainText().startswith("Line 3: y is missing")


def test_dates_are_dates_on_the_axis_in_the_table_and_in_a_prediction(user, file_of):
    user.open(file_of("day,sales\n2024-01-01,10\n2024-03-01,70\n2024-05-01,131\n"))
    user.keys("Ctrl+T", "End")
    assert any("2024" in text for _, text in user.data.axes[0].marks)
    assert user.cells()[1][0] == "2024-03-01"
    user.enter("predict_at", "2024-01-31")
    asked, answer = user.data.shapes("prediction label")[0].text.split(" = ")
    assert asked == "f(2024-01-31)" and number(answer) == pytest.approx(40, abs=0.2)


def test_pointing_at_the_line_reads_a_prediction(user):
    user.keys("End")
    w, b = oracle.best_line(user.points)
    user.hover(user.at(user.data, (1.5, 1.5 * w + b)))
    assert_allclose(user.drawn(user.data, "prediction"), [(1.5, 1.5 * w + b)], atol=0.03)


def test_the_table_and_the_plot_share_their_selection(user):
    user.keys("Ctrl+T", "End")
    table, rows = user.find("examples_table"), user.points
    user.click(user.at(user.data, rows[4]))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [4]
    user.click_cell(1, 0)
    assert user.drawn(user.data, "selection").tolist() == [rows[1]]
    (w, b), (x, y) = oracle.best_line(rows), rows[1]
    assert_allclose([*map(number, user.cells()[1])], [x, y, w * x + b, w * x + b - y], atol=0.01)
    explained = np.corrcoef(np.transpose(rows))[0, 1] ** 2
    assert number(user.find("summary").text().split()[2]) == pytest.approx(explained, 1e-3)
    user.hover(user.at(user.data, rows[4]))  # a pointer that rests elsewhere must not decide
    user.keys("Del")
    assert user.points == rows[:1] + rows[2:]
    user.click_cell(1, 0)
    assert user.drawn(user.data, "selection").tolist() == [rows[2]]


def test_the_keyboard_alone_adds_and_moves_points(user):
    user.click("clear")
    user.keys("Ctrl+T")
    user.click_cell(0, 0)
    for text in ("1", "2", ".5", "-40"):
        user.write(text)
        user.keys("Tab")
    assert user.points == [[1, 2], [0.5, -40]]
    assert user.data.view.box.contains(user.drawn(user.data, "points")).all()
    user.keys("Up", "Right")
    user.write("oops")
    user.keys("Return")
    user.wait(lambda: "not a number" in user.status)
    user.write("7,5")
    user.keys("Return")
    user.wait(lambda: user.points == [[1, 2], [0.5, 7.5]])


def test_snap_puts_points_on_the_grid(user):
    user.keys("G")
    user.click(place := user.within(user.data, 0.23, 0.71))
    user.drag(user.at(user.data, user.points[0]), place + QPoint(133, 171))
    for row in (user.points[0], user.points[-1]):
        assert all(
            value in dict(axis.marks) for value, axis in zip(row, user.data.axes, strict=True)
        )


def test_a_polynomial_is_drawn_as_its_curve(user):
    user.example("curve")
    user.choose("degree", "2")
    user.keys("End")
    *weights, b = oracle.least_squares(oracle.with_powers(user.points, 2))
    x, y = user.drawn(user.data, "line").T
    assert_allclose(y, np.polyval([*weights[::-1], b], x), atol=0.05)
    user.example("four-features")
    assert "many exact fits" in user.status


def test_a_dense_cloud_is_an_image_and_every_row_counts(user, tmp_path):
    rows = np.random.default_rng(0).normal(size=(20_000, 2)).cumsum(axis=1)
    np.savetxt(path := tmp_path / "dense.csv", rows, delimiter=",")
    user.open(path)
    assert not len(user.drawn(user.data, "points"))
    assert user.data.shapes("density")
    user.drag(user.at(user.data, rows[-1]), user.within(user.data, 0.05, 0.7))
    moved = user.experiment.data.rows()
    assert (moved != rows).any(axis=1).sum() == 1
    assert_allclose(user.drawn(user.cost, "minimum")[0], np.polyfit(*moved.T, 1))


def test_markup_in_names_stays_plain_text(user, file_of):
    names = ["a<b>c", "<img src=x>&amp;", "R&D"]
    path = file_of(",".join(names) + WIDE.removeprefix("a,b,c"), "R&D.csv")
    user.open(path, pick(names[:2], names[2]))
    user.keys("Ctrl+T")
    user.choose("against", "y against <img")
    assert user.find("against").text() == "y against <img src=x>&amp;"
    assert user.window.windowHandle().title().startswith("R&D.csv")
    titles = [axis.title.split()[:-1] for axis in user.data.axes]
    assert titles == [name.split() for name in names[1:]]
    model, page = user.find("examples_table").model(), QTextDocument()
    for column, name in enumerate(names):
        page.setHtml(
            model.headerData(column, Qt.Orientation.Horizontal, Qt.ItemDataRole.ToolTipRole)
        )
        assert page.toPlainText() == model.headerData(column, Qt.Orientation.Horizontal) == name
    user.enter("alpha", "<b>1")
    page.setHtml(user.find("status").text())
    assert "“<b>1”" in page.toPlainText()
    for label in user.window.findChildren(QLabel):
        assert label.textFormat() == Qt.TextFormat.PlainText or "<img" not in label.text()
    with answering(DISCARD):
        user.click_cell(0, 0)
        user.write("3")
        assert user.window.close()
