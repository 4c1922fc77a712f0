"""By fingers alone, and by a trackpad."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gui.drawing.pointer import PointerPlot
from gui.tasks import VIEWS

Phase = Qt.ScrollPhase


class Hand:
    def __init__(self, user, screen):
        self._user, self._screen = user, screen

    def _do(self, what, places):
        handle = self._user.window.windowHandle()
        touch = QTest.touchEvent(handle, self._screen, False)
        for finger, (act, place) in enumerate(zip(what.split(), places, strict=True)):
            getattr(touch, act)(finger, place, handle)
        touch.commit()
        QApplication.processEvents()

    def tap(self, target):
        if isinstance(target, str):
            QApplication.processEvents()
            button = self._user.find(target)
            assert button.isVisible(), target
            target = button.mapTo(self._user.window, button.rect().center())
        self._do("press", [target])
        self._do("release", [target])

    def hold(self, plot, place, then=None):
        self._do("press", [place])
        self._user.wait(lambda: plot._is_held)
        if then:
            self._do("move", [then])
        self._do("release", [then or place])

    def pinch(self, middle, factor):
        near, far = QPoint(20, 0), QPoint(20 * factor, 0)
        self._do("press", [middle - near])
        self._do("move press", [middle - near, middle + near])
        self._do("move move", [middle - far, middle + far])
        self._do("move release", [middle - far, middle + far])
        self._do("move", [middle])
        self._do("release", [middle])


@pytest.fixture(scope="session")
def touch_screen(application):
    return QTest.createTouchDevice()


@pytest.fixture
def hand(user, touch_screen):
    """It has touched the window once, so the controls have grown."""
    hand = Hand(user, touch_screen)
    hand.tap(QPoint(1, user.window.height() - 2))
    user.wait(lambda: user.controller.frame.theme.is_touched)
    user.settle()
    return hand


def present(user):
    user.do("present")
    user.wait(user.window.isActiveWindow)
    user.settle()


def test_a_mouse_gets_no_more_buttons(user):
    user.click(user.within(user.data, 0.1, 0.9))
    present(user)
    assert not user.find("touch_next").isVisible()


def test_a_mouse_can_move_a_presented_lesson_on(user):
    user.do("first_lesson")
    present(user)
    user.click("touch_next")
    assert user.controller.work.scene == 1


def test_a_lesson_goes_on_and_back_and_is_left(user, hand):
    user.do("first_lesson")
    hand.tap("forward")
    assert user.controller.work.scene == 1
    hand.tap("backward")
    present(user)
    hand.tap("touch_next")
    assert user.controller.work.scene == 1
    hand.tap("touch_back")
    assert user.controller.work.scene == 0
    hand.tap("present")
    assert not user.window.isFullScreen()


def test_a_tap_adds_one_point_and_a_hold_beside_it_removes_it(user, hand):
    before, place = user.points, user.within(user.data, 0.1, 0.9)
    hand.tap(place)
    assert len(user.points) == len(before) + 1
    hand.hold(user.data, user.at(user.data, user.points[-1]) + QPoint(15, 0))
    assert user.points == before


def test_a_finger_that_rests_before_it_drags_removes_nothing(user, hand):
    before, place = user.points, user.at(user.data, user.points[3])
    hand.hold(user.data, place, then=place - QPoint(0, 40))
    assert len(user.points) == len(before) and user.points[3][1] > before[3][1]


def test_a_tap_sets_the_start(user, hand):
    hand.tap(user.within(user.cost, 0.5, 0.5))
    assert user.experiment.start is not None and not user.controller.frame.in_gesture


@pytest.mark.parametrize("task", VIEWS)
def test_in_every_task_a_pinch_only_zooms_and_buttons_fit_a_finger(user, hand, task):
    user.do(f"task_{task}")
    user.settle()
    buttons = filter(QAbstractButton.isVisible, user.window.findChildren(QAbstractButton))
    assert not [b.text() for b in buttons if b.text() and (b.height() < 40 or b.width() < 32)]
    before = user.experiment
    for plot in filter(PointerPlot.isVisible, user.window.findChildren(PointerPlot)):
        middle, half = user.within(plot, 0.5, 0.5), plot.view.box.half
        hand.pinch(middle, 2)
        assert user.experiment == before
        if plot.zooms:
            assert plot.view.box.half[0] == pytest.approx(half[0] / 2, rel=0.1)


@pytest.mark.parametrize("task", [task for task in VIEWS if task != "landscape"])
def test_in_every_task_a_hold_removes(user, hand, task):
    user.do(f"task_{task}")
    user.settle()
    plot, before = user.data, user.experiment
    if task == "gridworld":
        hand.tap(place := user.within(plot, 0.5, 0.5))  # a wall
        before = user.experiment
    elif task == "recommender":
        rating = plot.shapes("rating")[0].rect.center() + QPointF(*plot.origin)
        place = plot.mapTo(user.window, rating.toPoint())
    else:
        place = user.at(plot, plot.picture.project(before.data.rows()[:1])[0])
    hand.hold(plot, place)
    if task == "gridworld":
        assert user.experiment != before
    else:
        assert len(user.experiment.data) == len(before.data) - 1


def scroll(user, across, up, phase):
    place, turn = user.within(user.data, 0.5, 0.5), QPoint(across, up)
    QTest.wheelEvent(user.window.windowHandle(), place, turn, turn, Qt.KeyboardModifier(0), phase)


def test_momentum_and_sideways_scrolling_leave_the_view_to_fit_itself(user):
    box = user.data.view.box
    scroll(user, 0, 0, Phase.ScrollBegin)
    scroll(user, 90, 4, Phase.ScrollUpdate)
    scroll(user, 0, 2000, Phase.ScrollMomentum)
    scroll(user, 0, 0, Phase.ScrollEnd)
    assert user.data.view.box == box and not user.data.is_moved
    scroll(user, 4, 120, Phase.ScrollUpdate)
    assert user.data.view.box.half == pytest.approx(box.half / 1.2)


def test_a_trackpad_s_pinch_zooms_about_the_pointer(user):
    point, half = user.points[2], user.data.view.box.half
    place = QPointF(user.at(user.data, point))
    pad, zoom = QPointingDevice.primaryPointingDevice(), Qt.NativeGestureType.ZoomNativeGesture
    on_screen = user.window.mapToGlobal(place)
    pinch = QNativeGestureEvent(zoom, pad, 2, place, place, on_screen, 0.25, QPointF())
    QApplication.sendEvent(user.window.windowHandle(), pinch)
    assert user.data.view.box.half == pytest.approx(half / 1.25)
    assert np.hypot(*(user.at(user.data, point) - place.toPoint()).toTuple()) <= 1.5
