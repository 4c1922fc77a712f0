"""No text is clipped or lies on other text, in any task or lesson, at any usual size."""

import pytest
from PySide6.QtWidgets import QApplication

import resources
from gui.tasks import VARIANTS, VIEWS
from gui.widgets import label
from tests.gui.legibility import faults, inks_of

SIZES = [(640, 720), (1024, 768), (1366, 768), (1920, 1080)]
at_each_size = pytest.mark.parametrize("size", SIZES, ids=str)


def look(user):
    user.settle()
    for _ in range(3):
        QApplication.processEvents()
    return faults(user.window)


def test_the_check_sees_plots_and_finds_both_kinds_of_fault(user):
    written = {ink.text for ink in inks_of(user.cost)}
    assert {"minimum", *(text for _, text in user.cost.axes[0].marks[1:-1])} <= written
    for text, width in (("Too long for its room", 40), ("On top", 100)):
        stray = label(text)
        stray.setParent(user.window.top_bar)
        stray.setGeometry(680, 10, width, 30)
        stray.show()
    assert look(user) == [
        "TopBar/QLabel clips “Too long for its room”",
        "TopBar/QLabel “Too long for its room” lies on TopBar/QLabel “On top”",
    ]


@at_each_size
@pytest.mark.parametrize("task", VIEWS | VARIANTS)
def test_each_task_with_each_panel(user, task, size):
    user.resize(*size)
    found = {}
    for key in [key for key, example in resources.examples().items() if example.model == task]:
        user.example(key)
        user.controller.playhead.go_to(3)
        for panel in (None, "table", "method_panel"):
            user.controller.view.show(table=panel == "table", method_panel=panel == "method_panel")
            found |= dict.fromkeys(look(user), (key, panel))
    assert not found, "\n".join(f"{fault} {where}" for fault, where in found.items())


@pytest.mark.parametrize(
    ("size", "is_presenting"),
    [(size, False) for size in SIZES] + [(size, True) for size in SIZES[1:]],  # a projector's
    ids=str,
)
def test_each_view_of_the_cost(user, size, is_presenting):
    user.resize(*size)
    user.window.appearance.is_presenting = is_presenting
    user.window.appearance.apply()
    found = {}
    for key in ("study", "houses", "overfit", "fruit", "tilted", "hills"):
        user.example(key)
        user.controller.playhead.go_to(3)
        for view in ("contour", "bowl", "slice"):
            user.controller.view.show(cost_view=view, study=None)
            found |= dict.fromkeys(look(user), (key, view))
    assert not found, "\n".join(f"{fault} {where}" for fault, where in found.items())


@at_each_size
def test_a_long_status_and_a_race(user, size):
    user.resize(*size)
    user.enter("alpha", 5)
    user.do("end")
    found = look(user)
    assert user.find("remedy").isVisible()
    user.do("race")
    user.do("end")
    assert not found + look(user)


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_each_scene_s_words(user, size):
    user.resize(*size)
    found = {}
    for title in resources.lessons():
        user.window.lessons.open(title)
        for scene in range(len(user.controller.work.scenes)):
            user.window.lessons.open(title, scene)
            for _ in range(2 if user.controller.frame.is_asking else 1):
                for _ in range(3):
                    QApplication.processEvents()
                found |= dict.fromkeys(faults(user.window.scene_bar), (title, scene))
                user.window.lessons.homework.reveal()
    assert not found, "\n".join(f"{fault} {where}" for fault, where in found.items())
