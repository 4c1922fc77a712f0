from dataclasses import replace

import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication, QWidget

from engine.document import Document, load, save
from engine.saved.contents import Question, Scene
from engine.saved.picture import Picture
from engine.text.numbers import show
from gui.teaching.preview import problems_of
from gui.teaching.typesetter import Typesetter
from tests import oracle
from tests.gui.driver import answering, name_file, press


@pytest.fixture
def play(user, tmp_path):
    def play(*scenes):
        save(Document(scenes=scenes), tmp_path / "mine.descent")
        user.window.open(tmp_path / "mine.descent")
        next(iter(user.window.lessons.scenes().values()))()
        user.settle()

    return play


@pytest.fixture
def staged(user):
    return Scene("Plots", stage=user.controller.stage)


def heard(user):
    return user.find("caption").accessibleName()


def pages(user, command, path):
    """Their text without spaces, which a PDF does not hold reliably."""
    with answering(name_file(path)):
        user.do(command)
    with pypdfium2.PdfDocument(path) as pdf:
        return ["".join(page.get_textpage().get_text_bounded().split()) for page in pdf]


def test_a_formula_has_live_figures_and_words_and_prices_stay(user, play, staged):
    cost = oracle.cost(user.points, 0, 0)
    play(replace(staged, caption=r"$1 or $2: \(\frac{1}{m} \val{cost}\)"))
    words, _, figure = heard(user).rpartition(" ")
    assert words == "$1 or $2: fraction 1 over m, end fraction,"
    assert float(figure) == pytest.approx(cost, abs=0.00051)
    assert user.find("caption").text().count("<img") == 1


def test_verbatim_text_and_tags_are_shown_as_typed(user, play):
    play(Scene(caption=r"\(x\) <img src='p.png'>", is_verbatim=True))
    assert heard(user) == r"\(x\) <img src='p.png'>"


def test_only_so_many_formulas_are_typeset(user, play):
    play(Scene(caption=r"\(x\) " * 500))
    assert user.find("caption").text().count("<img") == 100


def test_a_slide_fills_the_window_without_growing_it(user, play):
    size = user.window.size()
    play(Scene("Long", "\n".join(f"- Point {n}" for n in range(12))))
    caption = user.find("caption")
    assert user.window.size() == size
    assert size.height() / 2 < caption.heightForWidth(caption.width()) <= caption.height()


def test_a_damaged_picture_says_so_and_the_lesson_plays(user, play):
    play(Scene(caption="Still here", picture=Picture(b"\x89PNG")))
    assert "damaged" in user.find("scene_picture").accessibleName()
    assert heard(user) == "Still here"


def test_theta_holds_through_a_lesson_until_it_is_turned_off(user, play, staged):
    play(staged, Scene("Of b", r"w and \(b\)"), replace(staged, caption="w"))
    user.do("theta")
    user.do("forward")
    assert (user.find("scene_title").text(), heard(user)) == ("Of θ₀", "θ₁ and θ sub 0")
    user.do("forward")
    assert heard(user) == "θ₁" and user.controller.frame.notation.theta
    user.do("theta")
    user.do("backward")
    assert heard(user) == "w and b" and not user.controller.work.is_unsaved


def test_theta_leaves_the_letters_of_a_list(user, play):
    play(Scene(caption="a. rent, b. digit"))
    user.do("theta")
    assert heard(user) == "a. rent, b. digit"


def test_the_editor_points_out_slips_and_keeps_notes(user, play, staged, tmp_path):
    def write(editor):
        problems = editor.findChild(QWidget, "preview_problems")
        editor.findChild(QWidget, "caption").setPlainText(r"{cots} \(\fraq{1}{2}\)")
        user.wait(problems.isVisible)
        assert "“cost”?" in problems.text() and r"\fraq is not known" in problems.text()
        editor.findChild(QWidget, "caption").setPlainText("{cost}")
        editor.findChild(QWidget, "notes").setPlainText("Smile")
        user.wait(problems.isHidden)
        press("OK")(editor)

    play(staged)
    with answering(write):
        user.do("edit_lesson")
    user.do("save")
    assert load(tmp_path / "mine.descent").scenes[0].notes == "Smile"


def test_notes_never_show_on_the_screen_that_presents(user, play):
    play(Scene("One", notes="Secret"))
    user.do("present")
    assert len(QApplication.screens()) == 1 and user.window.speaker_notes.isHidden()


def test_a_lesson_s_pdf_has_a_page_a_scene_and_answers_only_when_asked(
    user, play, staged, tmp_path
):
    cost = show(oracle.cost(user.points, 0, 0))
    asked = replace(staged, question=Question("number", "What is J?", "Because."))
    play(Scene("Welcome", "Hello", notes="Secret"), asked)
    before = user.controller.moment
    first, second = pages(user, "export_lesson", tmp_path / "class.pdf")
    assert "Welcome" in first and "Hello" in first and "Secret" not in first
    assert "WhatisJ?" in second and "Because." not in second and cost not in second
    _, key = pages(user, "export_lesson_answers", tmp_path / "key.pdf")
    assert f"Answer:{cost}" in key and "Because." in key
    assert user.controller.moment == before


@pytest.mark.parametrize("has_plots", [True, False])
def test_a_scene_s_picture_has_its_title_and_caption(user, play, staged, tmp_path, has_plots):
    play(Scene("My title", "My caption", staged.stage if has_plots else None))
    [page] = pages(user, "save_view", tmp_path / "view.pdf")
    assert "Mytitle" in page and "Mycaption" in page


def test_a_file_that_opens_on_a_slide_offers_no_run(user, tmp_path):
    save(Document(scenes=(Scene("Words"),), scene=0), tmp_path / "mine.descent")
    user.window.open(tmp_path / "mine.descent")
    user.settle()
    assert not user.window.run_bar.findChild(QWidget, "run").isVisible()
    assert not user.window.status.sentence.isVisible()


def test_a_scene_far_too_long_shows_its_start_and_keeps_the_rest(user, play):
    caption = "".join(f"- item {n}\n" for n in range(1000))
    scene = Scene("Long", caption, table=tuple((f"row {n}", "x") for n in range(3000)))
    play(scene)
    words = " ".join(heard(user).split())
    assert "item 99 … row 0" in words and words.endswith("row 299 x …")
    assert user.controller.work.current_scene == scene
    problems = problems_of(scene, Typesetter.of(scene, user.controller.frame))
    assert len(problems) == 2 and all("Only the start" in problem for problem in problems)
