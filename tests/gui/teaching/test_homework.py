from dataclasses import replace

import pypdfium2 as pdfium
import pytest
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

import resources
from engine.dataset import Dataset
from engine.document import Document, save
from engine.experiment import Experiment, Start
from engine.saved.contents import Question, Scene
from engine.saved.snapshot import Stage
from gui.teaching.prose import spoken
from gui.teaching.question_rows import QuestionRows
from gui.window import Window
from tests.gui.driver import User, answering, name_file, press

STAGE = Stage(Experiment(Dataset.of([(1, 2), (2, 4), (4, 5)]), alpha=0.1, start=Start((0.5, 1))))
CHOICE = Question("choice", "Which?", "", ("<a>", "b", "c"), 1, "cost", (2,), ("Not that.",))
SCENES = (
    Scene("Cost", "w is {w}.", STAGE, question=Question("number", "J?", "So."), stops=(1, "end")),
    Scene("Pick", question=CHOICE),
    Scene("Land", stage=STAGE, question=Question("landing", "Where?")),
    Scene("Draw", stage=STAGE, question=Question("line", "Which line?")),
)


@pytest.fixture
def lesson(tmp_path):
    save(Document(STAGE, SCENES, scene=0), tmp_path / "week 1.descent")
    return tmp_path / "week 1.descent"


@pytest.fixture
def student(user, lesson):
    user.open(lesson)
    user.settle()
    return user


def said(user, name="verdict"):
    return spoken(user.find(name).text())


def go_to(user, place):
    user.choose("Go to Scene", f"{place + 1}.")
    user.settle()


def do_it_all(user):
    user.enter("guess", "2.75")
    user.enter("guess", "1.38")
    go_to(user, 1)
    user.click("choice_3")
    go_to(user, 2)
    user.enter("guess", "0.9; 1.15")
    go_to(user, 3)
    user.enter("guess", "3; 0")
    user.click("show_answer")


def test_a_wrong_number_gets_a_hint_and_the_button_says_what_it_will_do(student):
    student.click("forward")
    assert student.window.controller.frame.is_asking
    student.write("2.75")
    student.click("forward")
    assert said(student) == "✗ Wrong. Did you divide by m? J divides by 2m. Try again."
    student.write("1.38")
    labels = []
    for _ in range(3):
        labels.append(student.find("forward").text())
        student.click("forward")
        assert said(student).startswith("✓ Right") and said(student, "caption") == "w is 0.5."
    assert labels == ["Check", "Step ›", "Run ›"]
    student.controller.view.show(speed="fastest")
    student.wait(lambda: not student.controller.frame.playing)
    assert student.find("forward").text() == "Next ›"


def test_the_button_waits_for_the_right_choice(student):
    go_to(student, 1)
    forward = student.find("forward")
    assert (forward.text(), forward.isEnabled()) == ("Next ›", False)
    student.click("choice_3")
    assert forward.isEnabled()


def test_a_choice_is_marked_when_it_is_picked(student):
    go_to(student, 1)
    student.click("choice_1")
    assert said(student) == "✗ Wrong. Not that. Try again."
    assert [student.find(f"choice_{n}").text().split()[0] for n in (1, 2, 3)] == ["✗", "[2]", "[3]"]
    student.click("choice_3")
    assert [student.find(f"choice_{n}").text()[0] for n in (1, 2, 3)] == ["✗", "✓", "✓"]


def test_a_presentation_waits_for_the_reveal_and_keeps_nothing(student):
    student.enter("guess", "1.38")
    student.do("present")
    assert student.window.controller.frame.is_asking and not said(student)
    student.enter("guess", "2.75")
    assert not said(student)
    student.keys("PgDown")
    assert said(student) == "✗ Wrong. Answer: 1.375; our guess: 2.75"
    student.do("present")
    assert said(student).startswith("✓ Right")


def test_answers_outlive_the_window_and_a_damaged_one_takes_no_other(student, lesson, home, qtbot):
    do_it_all(student)
    assert student.find("score").text() == "Score: 3 of 4 right, 2 at the first try."
    (damaged,) = (path for path in home.rglob("*.json") if b"choice 3" in path.read_bytes())
    damaged.write_bytes(b'{"tries": [\xff')
    again = User(Window(), qtbot)
    try:
        again.window.show()
        again.open(lesson)
        assert said(again) == "✓ Right. Answer: 1.375; yours: 1.38"
        go_to(again, 2)
        assert said(again) == "✓ Right." and again.step == 1
        go_to(again, 3)
        assert again.find("score").text().endswith("1 at the first try. Not answered: 1.")
    finally:
        again.window.shut_down()
        again.window.hide()


def test_a_store_that_cannot_be_written_still_scores(student, home):
    home.mkdir(exist_ok=True)
    (home / "answers").write_text("in the way")
    do_it_all(student)
    assert student.find("score").text().startswith("Score: 3 of 4")


@pytest.mark.parametrize("button", ["This Lesson", "Every Lesson"])
def test_the_next_student_starts_afresh(student, button):
    do_it_all(student)
    with answering(press(button)):
        student.do("start_afresh")
    assert student.window.controller.frame.is_asking and not said(student)
    go_to(student, 3)
    assert student.find("score").text().endswith("Not answered: 4.")


def test_a_seen_answer_a_what_if_and_fresh_numbers_earn_nothing(student):
    controller = student.window.controller
    student.window.editing.set_alpha(0.05)
    student.enter("guess", "1.38")
    assert said(student).startswith("✓ Right")
    student.do("drop_what_if")
    student.click("show_answer")
    student.click("fresh_numbers")
    student.settle()
    assert "The examples are" in said(student, "caption") and not controller.work.is_unsaved
    student.enter("guess", str(controller.frame.cost))
    assert said(student).startswith("✓ Right.") and controller.work.scenes[0].title == "Cost"
    student.keys("PgUp")
    student.settle()
    student.enter("guess", "1.38")
    assert "earns no point" in said(student)
    go_to(student, 3)
    assert student.find("score").text().startswith("Score: 0 of 4")


def test_the_sheet_has_every_try_and_no_answer_that_was_not_given(student, tmp_path):
    def sign(dialog):
        dialog.findChild(QLineEdit).setText("Ada <b>")
        dialog.accept()

    do_it_all(student)
    with answering(sign, name_file(tmp_path / "sheet.pdf")):
        student.do("export_answers")
    with pdfium.PdfDocument(tmp_path / "sheet.pdf") as pdf:
        text = " ".join(pdf[0].get_textpage().get_text_range().split())
    for words in ("week 1", "Ada <b>", "3 of 4 right", "2.75", "1.38", "later try", "slope 3"):
        assert words in text
    assert "1.375" not in text


def test_the_menu_has_sections_and_shows_progress(user):
    lessons, title = user.window.lessons, list(resources.lessons())[3]
    lessons.open(title)
    scenes = user.window.controller.work.scenes
    asked = [place for place, scene in enumerate(scenes) if scene.question]
    lessons.open(title, next(at for at in asked if scenes[at].question.kind == "number"))
    user.settle()
    user.enter("guess", "123")
    listing = lessons.course()
    assert [text for text, run in listing.items() if not run] == [*resources.SECTIONS.values()]
    assert [text for text in listing if "\t" in text] == [f"4. {title}\t1 of {len(asked)} answered"]


@pytest.mark.parametrize(
    "question", [replace(CHOICE, hint="Look."), Question("line", "?", hint="Up.", tolerance=0.05)]
)
def test_the_form_keeps_what_marking_needs(qtbot, question):
    qtbot.addWidget(form := QWidget())
    rows = QuestionRows(QFormLayout(form))
    rows.show_question(question)
    assert rows.question() == question
