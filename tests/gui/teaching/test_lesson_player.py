import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from engine.dataset import Dataset
from engine.document import Document, load, save
from engine.experiment import Experiment, Start
from engine.saved.contents import Question, Scene
from engine.saved.snapshot import Display, Stage
from tests import oracle
from tests.gui.driver import DISCARD, answering
from tests.gui.teaching.test_course import COURSE, words
from tests.gui.teaching.test_presenting import press

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
WORKED = Experiment(Dataset.of(np.array([[1.0, 1], [2, 2], [3, 3]])), intercept=False)
HOUSES = Dataset.of(np.array([[2.104, 460], [1.416, 232], [1.534, 315], [0.852, 178]]))


def on(experiment, *hidden, **changes):
    return Stage(replace(experiment, **changes), display=Display(hidden=frozenset(hidden)))


def choice(explanation, correct):
    return Question("choice", "Which?", explanation, ("First", "Second", "Third"), correct)


SCENES = (
    Scene("Large", stage=on(WORKED, alpha=0.38), stops=(1, "end")),
    Scene("Too large", stage=on(WORKED, alpha=0.45), question=choice("", 2), stops=(1, 2, "end")),
    Scene("Too small", stage=on(WORKED, alpha=0.005), question=choice("Every step helps.", 1)),
    Scene("Which family?", question=choice("", 2)),
    Scene(
        "The same table as points",
        stage=on(Experiment(HOUSES), "model", "cost", "curve", "steps"),
        question=Question("line", "Which line?"),
    ),
    Scene(
        "Both at once",
        stage=on(Experiment(HOUSES), "curve", "steps", alpha=0.2),
        question=Question("landing", "Where?"),
        stops=(2,),
    ),
    Scene("Square them", stage=on(WORKED, start=Start((0.5,))), question=Question("number", "J?")),
    Scene("The slope", stage=on(WORKED), question=Question("number", "Slope?", quantity="dw")),
)


@pytest.fixture
def go_to(window, tmp_path):
    def go_to(title):
        save(Document(scenes=SCENES), tmp_path / "small.descent")
        window.open(tmp_path / "small.descent")
        next(show for name, show in window.lessons.scenes().items() if name.endswith(title))()
        QApplication.processEvents()

    return go_to


def pixel(plot, point):
    return QPoint(*np.round(plot.view.to_pixels(np.array(point)) + plot.origin).astype(int))


def test_a_clicker_alone_walks_the_whole_course(window, qtbot):
    controller, seen = window.controller, []
    window.lessons.open(next(iter(COURSE)))
    for _ in range(2000):
        scene = controller.work.current_scene
        if not seen or seen[-1] != scene:
            seen.append(scene)
            assert not re.search(r"[{}—]|\bnan\b", words(window)), scene.title
        press(window, Key.Key_PageDown)
        if controller.frame.playing:  # a second press skips to the stop
            press(window, Key.Key_PageDown)
            goal = controller.playhead.position
            qtbot.waitUntil(
                lambda goal=goal: controller.playhead.is_at_end or controller.frame.step >= goal
            )
        if controller.frame.quiz and controller.frame.quiz.is_revealed:
            qtbot.waitUntil(lambda: "—" not in words(window))
        if "last scene" in window.status.sentence.text():
            break
    assert [scene.title for scene in seen] == [s.title for each in COURSE.values() for s in each]
    assert not controller.work.is_unsaved


def test_page_up_retraces_the_stops_the_reveal_and_the_scenes(window, go_to):
    go_to("Too large")
    controller, trail = window.controller, []
    for _ in range(3):
        press(window, Key.Key_PageDown)
    assert controller.frame.step == 2
    for _ in range(4):
        press(window, Key.Key_PageUp)
        frame = controller.frame
        trail.append((controller.work.current_scene.title, frame.step, frame.is_asking))
    assert trail == [
        ("Too large", 1, False),
        ("Too large", 0, False),
        ("Too large", 0, True),
        ("Large", 0, False),
    ]


def test_a_question_hides_its_answer_then_shows_it_beside_the_drawn_line(window, go_to, qtbot):
    go_to("The same table as points")
    plot, data = window.board.data.plot, window.controller.experiment.data
    press(window, Key.Key_F)
    assert not plot.shapes("best fit")
    press(window, Key.Key_F)
    qtbot.mousePress(plot, LEFT, pos=pixel(plot, (0.5, 100)))
    QTest.mouseMove(plot, pixel(plot, (2, 400)))
    qtbot.mouseRelease(plot, LEFT, pos=pixel(plot, (2, 400)))
    press(window, Key.Key_PageDown)
    (guess,), (best,) = plot.shapes("guess"), plot.shapes("best fit")
    assert np.polyfit(*guess.points.T, 1)[0] == pytest.approx(200, rel=0.03)
    assert np.polyfit(*best.points.T, 1) == pytest.approx([229.6196013, -42.7833413])
    assert window.controller.experiment.data is data


def test_marking_where_the_step_lands(window, go_to, qtbot):
    go_to("Both at once")
    plot = window.board.cost.contours
    assert not plot.shapes("minimum")
    qtbot.mouseClick(plot, LEFT, pos=pixel(plot, (150, 20)))
    assert window.controller.experiment.start is None
    press(window, Key.Key_PageDown)
    assert "✗ Wrong" in words(window) and not plot.shapes("minimum")
    press(window, Key.Key_PageDown)
    points = window.controller.experiment.data.rows().tolist()
    assert plot.shapes("guess")[0].points == pytest.approx([150, 20], abs=3)
    assert plot.shapes("now")[0].points == pytest.approx(oracle.descend(points, 0.2, 1)[1])
    assert plot.shapes("minimum")


def test_a_typed_number_stands_beside_an_answer_that_follows_the_data(window, go_to):
    go_to("Square them")
    assert "0.5833" not in words(window)
    for key in (Key.Key_2, Key.Key_Return, Key.Key_PageDown):
        press(window, key)
    assert "Answer: 0.5833; yours: 2" in words(window)
    window.editing.add_point(np.array([2.0, 1.0]))
    assert "Answer: 0.4375" in words(window)  # 3.5 / 8
    window.controller.undo()
    assert "Answer: 0.5833" in words(window)


def test_a_changed_scene_withholds_its_prepared_answer(window, go_to):
    go_to("Too small")
    press(window, Key.Key_PageDown)
    right = window.findChild(QWidget, "choice_2")
    window.editing.set_alpha(0.5)
    assert "✓" not in right.text() and "Every step helps" not in words(window)
    window.controller.undo()
    assert "✓" in right.text() and "Every step helps" in words(window)


def test_a_guess_may_be_a_fraction_and_a_bad_one_is_refused_at_once(window, go_to):
    go_to("Square them")
    for text, is_refused in (("3x", True), ("3.5/6", False)):
        for letter in text:
            QTest.keyClick(window.windowHandle(), letter)
        press(window, Key.Key_Return)
        assert window.status.sentence.isVisible() or not is_refused
    assert window.controller.frame.quiz.guess == 3.5 / 6


def test_a_choice_is_picked_by_its_number(window, go_to):
    go_to("Which family?")
    press(window, Key.Key_1)
    press(window, Key.Key_PageDown)
    marks = [window.findChild(QWidget, f"choice_{n}").text().split()[0] for n in (1, 2, 3)]
    assert marks == ["✗", "[2]", "✓"]


def in_the_editor(window, command, fill):
    def edit(editor):
        fill(lambda name: editor.findChild(QWidget, name))
        editor.accept()

    with answering(edit, otherwise=DISCARD):
        window.commands()[command].trigger()


def test_a_teacher_writes_reorders_and_saves_a_lesson(window, tmp_path):
    def first(find):
        find("title").setText("<b>Mine</b>")
        find("caption").setPlainText("a<b & J = {cost}")
        find("stops").setText("2, end")
        find("show curve").click()
        find("kind").setCurrentText("Give a number")
        find("prompt").setText("How steep?")

    def second(find):
        find("Add text").click()
        find("title").setText("Welcome")
        find("scene_table").setPlainText("x | y\n1")
        find("Move up").click()

    window.controller.playhead.go_to(1)
    in_the_editor(window, "add_scene", first)
    points = window.controller.experiment.data.rows().tolist()
    cost = oracle.cost(points, *oracle.descend(points, 0.1, 1)[1])
    assert f"a<b & J = {cost:.4g}" in words(window)
    assert window.board.curve.isHidden() and window.controller.work.is_unsaved
    in_the_editor(window, "edit_lesson", second)
    window.controller.work.origin.path = path = tmp_path / "mine.descent"
    window.files.save()
    welcome, mine = load(path).scenes
    assert (welcome.title, welcome.table, welcome.stage) == (
        "Welcome",
        (("x", "y"), ("1", "")),
        None,
    )
    assert (mine.title, mine.stops, mine.stage.step) == ("<b>Mine</b>", (2, "end"), 1)
    assert mine.question.prompt == "How steep?" and mine.stage.display.hidden == {"curve"}


def test_removing_the_last_scene_gives_back_what_it_hid(window):
    in_the_editor(window, "add_scene", lambda find: find("show curve").click())
    assert window.board.curve.isHidden()
    in_the_editor(window, "edit_lesson", lambda find: find("Remove").click())
    assert not window.controller.work.scenes and window.board.curve.isVisible()


def test_a_lesson_can_be_built_on_several_examples_and_tasks(window):
    for example in ("study", "houses", "blobs"):
        window.importing.load_example(example)
        in_the_editor(window, "add_scene", lambda find: None)
    scenes = window.controller.work.scenes
    assert [len(scene.stage.experiment.data) for scene in scenes] == [10, 4, 60]
    assert not window.controller.set_aside


def test_leaving_a_shipped_scene_is_no_change(window):
    window.lessons.open("The learning rate", -2)
    assert window.controller.work.pins
    window.lessons.leave()
    assert not window.controller.work.is_unsaved


def test_a_guess_is_typed_with_no_click_and_does_not_blank_the_screen(window, go_to):
    go_to("The slope")
    for key in (Key.Key_Minus, Key.Key_4, Key.Key_Period, Key.Key_7, Key.Key_PageDown):
        press(window, key)
    assert "yours: −4.7" in words(window)


def test_a_lesson_that_was_begun_on_another_task_comes_along(window):
    window.commands()["task_logistic"].trigger()
    in_the_editor(window, "add_scene", lambda find: None)
    window.commands()["task_linear"].trigger()
    assert len(window.controller.work.scenes) == 1
