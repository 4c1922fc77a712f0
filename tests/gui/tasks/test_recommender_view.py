"""The recommender and the tilted Gaussian, as a student uses them."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engine.tasks.recommender.ratings import Cell
from gui.tasks.recommender.sheet import HEADER
from tests.gui.driver import CANCEL, RIGHT, answering, name_file, press

GRID = (
    "film,A,B,C,D\nfilm 1,5,5,0,0\nfilm 2,5,?,?,0\nfilm 3,?,4,0,?\nfilm 4,0,0,5,4\nfilm 5,0,0,5,?\n"
)


def place_of(user, item, person):
    QApplication.processEvents()
    middle = user.data.sheet.rect(Cell(item, person)).translated(*user.data.origin).center()
    return user.data.mapTo(user.window, middle.toPoint())


def type_in(user, item, person, text):
    user.click(place_of(user, item, person))
    user.write(text)
    user.keys("Return")


def texts(plot, name):
    return [shape.text for shape in plot.shapes(name)]


def paste(user, text, *answers):
    QApplication.clipboard().setText(text)
    with answering(*answers):
        user.do("paste")
    user.settle()


def test_from_empty_to_a_top_pick_that_survives_saving_and_another_task(user, tmp_path):
    user.choose("Task", "Recommender")
    assert user.find("clear").text() == "Clear ratings"
    user.click("clear")
    assert "No ratings yet" in user.status
    assert not user.window.isWindowModified()
    type_in(user, 1, HEADER, "<b>Up</b>")
    assert user.window.isWindowModified()
    for item, row in enumerate(["515", "51", "151", "15"]):
        for person, rating in enumerate(row):
            type_in(user, item, person, rating)
    user.keys("P")
    user.enter("lambda", 0.5)
    user.play_out()
    assert "Converged" in user.status
    assert texts(user.data, "top pick") == ["Your top pick: <b>Up</b>"]
    liked, disliked = texts(user.data, "prediction")
    assert float(liked.removeprefix("★")) > 3.5 and float(disliked) < 2.5
    data = user.experiment.data
    user.choose("Task", "Regression")
    user.save_as(path := tmp_path / "films.descent")
    user.example("houses")
    user.open(path)
    user.choose("Task", "Recommender")
    user.settle()
    assert user.experiment.data == data and len(user.controller.frame.ghosts) == 1
    assert texts(user.data, "prediction") == [liked, disliked]


def test_a_rating_off_the_scale_counts_only_the_second_time(user):
    user.example("film-night")
    first = user.experiment.data
    for item, typed in [(0, "44"), (0, "8"), (1, "8")]:
        type_in(user, item, 0, typed)
        assert "to 5. If you mean" in user.status and user.experiment.data == first
    type_in(user, 1, 0, "8")
    type_in(user, 0, 0, "10")
    data = user.experiment.data
    assert [data.records["value"][data.find(Cell(item, 0))] for item in (0, 1)] == [10, 8]


def test_each_edit_is_one_undo_and_mistakes_change_nothing(user):
    user.example("film-night")
    first = user.experiment.data
    for typed, words in [("4x", "is not a number"), ("1e9", "must be between")]:
        type_in(user, 0, 0, typed)
        assert words in user.status
    type_in(user, HEADER, 0, "B")
    assert "in the table already" in user.status
    user.click(place_of(user, 0, 0))
    user.write("2")
    user.keys("Esc")
    assert user.experiment.data is first
    user.keys("Down", "Shift+Right", "Del")
    assert len(user.experiment.data) == 27 and user.experiment.data.find(Cell(1, 1)) is None
    user.write("2")
    user.click(place_of(user, 0, 0))  # which enters it too
    user.keys("Shift+H")
    assert texts(user.data, "held out")[0].endswith("(5)") and len(user.experiment.data) == 27
    user.click(place_of(user, 6, HEADER), RIGHT)
    user.click(place_of(user, HEADER, 4), RIGHT)
    user.click("add_film")
    user.click("add_person")
    assert texts(user.data, "person") == [*"ABCDE", "You"]
    assert texts(user.data, "film")[-1] == "Film 7"
    user.keys(*["Ctrl+Z"] * 7)
    assert user.experiment.data is first and not user.window.isWindowModified()


def test_the_map_shows_the_dot_product_of_what_is_clicked(user):
    user.example("film-night")
    user.play_out()
    model, theta = user.controller.frame.run.model, user.controller.frame.theta
    people, films = model.split(theta)
    user.click(user.at(user.cost, people[3]))
    user.click(user.at(user.cost, films[1]))
    [shadow] = user.cost.shapes("projection")
    assert shadow.ends[0, 1] @ people[3] == pytest.approx(people[3] @ films[1])
    expected = 8 / 3 + people[3] @ films[1]
    assert texts(user.cost, "sum")[0].startswith(f"D and Two Letters: {expected:.2f} = mean 2.67")
    assert user.cost.view.pixel[0] == pytest.approx(user.cost.view.pixel[1])
    assert any(text.startswith("u: D   ·   v: Two Letters") for text in user.texts())


def test_a_grid_is_offered_as_ratings_in_another_task(user, tmp_path):
    paste(user, GRID, CANCEL)
    assert user.experiment.model == "linear"
    paste(user, GRID, press("Open as Ratings"))
    data = user.experiment.data
    assert len(data) == 15 and user.window.isWindowModified()
    with answering(press("OK")):
        user.do("columns")
    with answering(name_file(path := tmp_path / "out.csv")):
        user.do("export_data")
    assert path.read_text("utf-8-sig").replace(".0", "") == GRID
    assert user.experiment.data is data
    user.do("copy_view")
    assert QApplication.clipboard().image().width() > 1000


def test_a_large_table_scrolls_and_is_edited_where_it_shows(user):
    rng = np.random.default_rng(0)
    user.choose("Task", "Recommender")
    people, films = np.divmod(rng.choice(400 * 900, 40_000, replace=False), 900)
    rows = (f"p{p},f{f},{1 + (p * f) % 5}" for p, f in zip(people, films, strict=True))
    paste(user, "\n".join(["user,movie,rating", *rows]))
    user.click("add_person")
    user.settle()
    user.wheel(place_of(user, 0, 0), -10)
    assert texts(user.data, "film")[0] == f"f{list(dict.fromkeys(films))[20]}"
    type_in(user, 21, 400, "5")
    user.keys("Right", "Right")
    user.settle()
    assert user.experiment.data.find(Cell(21, 400)) is not None and user.step == 2
    sheet = user.data.sheet
    bottom = QPoint(*(user.data.origin + user.data.view.size - (3, 14)).astype(int))
    user.click(user.data.mapTo(user.window, bottom))
    assert user.data.sheet.items[0] > 800 and user.data.sheet.people == sheet.people


def test_one_click_tilts_the_gaussian(user):
    user.example("height-weight")
    odd = user.points.index([155, 88])
    assert "correlated" in user.status and odd not in user.controller.frame.run.model.flagged
    user.click("remedy")
    assert odd in user.controller.frame.run.model.flagged and user.find("tilted").isChecked()
    assert np.corrcoef(user.drawn(user.data, "threshold").T)[0, 1] > 0.8
    user.click("tilted")
    assert "correlated" in user.status
