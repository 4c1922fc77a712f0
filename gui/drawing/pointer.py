"""A plot that takes clicks, drags, touches and keys. A click that slips is still a click."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QTouchEvent,
    QWheelEvent,
)

from engine.arrays import Array
from engine.geometry.box import Box
from gui.drawing.canvas import Viewport
from gui.drawing.fingers import Fingers
from gui.drawing.plot import Plot
from gui.state import Frame
from gui.style.theme import FINGER
from gui.style.touch import is_from_finger
from gui.system.guard import guarded

SLIP = 10  # pixels that a click may slip

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_PINCH = Qt.NativeGestureType.ZoomNativeGesture  # on a trackpad
KEY_DIRECTIONS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0)}
KEY_DIRECTIONS |= {Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_KEY_ZOOMS = {Qt.Key.Key_Plus: 1.25, Qt.Key.Key_Equal: 1.25, Qt.Key.Key_Minus: 0.8}


@dataclass
class Grip:
    """What a press does. `drag` gets the pointer's pixel; without one, dragging pans."""

    click: Callable[[], None] | None = None
    drag: Callable[[Array], None] | None = None
    at_once: bool = False  # the press itself already drags
    steering: bool = False


@guarded
class PointerPlot(Plot):
    gesture_began = Signal(bool)  # whether it steers α or the start
    gesture_ended = Signal()
    fold_clicked = Signal()  # on a long equation above the plot
    removes = False  # whether a right-click, or a finger that is held, does anything

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.pointer: Array | None = None  # the pixel that it hovers over
        self._grip: Grip | None = None
        self._button = Qt.MouseButton.NoButton
        self._pressed, self._pressed_view = np.zeros(2), self.view
        self._is_dragging = self._is_finger = self._is_held = False
        self._fingers = fingers = Fingers(self)
        fingers.pressed.connect(self._touch)
        fingers.moved.connect(lambda place: self._move(place - self.origin))
        fingers.held.connect(self._hold)
        fingers.lifted.connect(self._release)
        fingers.interrupted.connect(self._let_go)
        fingers.pinched.connect(self._pinch)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def grip(self, pixel: Array) -> Grip:
        """For a press of the left button."""
        return Grip()

    def right_click(self, pixel: Array) -> None:
        pass

    def hovered(self) -> None:
        pass

    def reach(self, pixels: float) -> float:
        """How near a press must be to take hold of something. A finger is less exact."""
        return max(pixels, FINGER / 2 if self._is_finger else 0) * self.frame.theme.scale

    def covered(self, pixel: Array) -> list[Array]:
        """Where to look for a thin line: at a press, and under the rest of a finger."""
        shifts = (0, -FINGER / 4, FINGER / 4) if self._is_finger else (0,)
        return [pixel + np.array([0, shift * self.frame.theme.scale]) for shift in shifts]

    def is_inside(self, pixel: Array) -> bool:
        return self.view.holds(tuple(pixel.tolist()))

    def is_on_fold(self, pixel: Array) -> bool:
        return bool(pixel[1] < 0 <= pixel[0]) and self.heading.has_link

    def place(self, pixel: Array) -> Array:
        """The tidy point of the plane under a pixel, held within the view."""
        return self.view.tidy(self.view.to_plane(pixel.clip(0, self.view.size)))

    def show_frame(self, frame: Frame) -> None:
        # An undo or a load in mid-drag ends the gesture, and what was gripped may be gone.
        is_editing = self._is_dragging and self._grip and self._grip.drag
        is_pressed = self._grip and not self._is_dragging
        is_other = (frame.data, frame.loads) != (self.frame.data, self.frame.loads)
        if (is_editing and not frame.in_gesture) or (is_pressed and is_other):
            self._grip, self._is_dragging = None, False
        super().show_frame(frame)

    def paint_shapes(self, painter: QPainter) -> None:
        super().paint_shapes(painter)
        if self._is_held and self._grip:
            radius = FINGER * self.frame.theme.scale
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.frame.theme.colour("bad"), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*self._pressed), radius, radius)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent) and is_from_finger(event):
            event.accept()
            self._fingers.read(event)
            return True
        if isinstance(event, QMouseEvent) and is_from_finger(event):
            return True  # Windows sends each touch again as the mouse
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            place = self.mapFromGlobal(event.globalPosition())  # Qt gives the window's
            self._zoom_at(place.toTuple() - self.origin, 1 + event.value())
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._grip and event.buttons() & self._button and event.button() != self._button:
            return
        self._is_finger, pixel = False, self._pixel(event)
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self._press(pixel, event.button(), is_shifted)
        if self._grip and self._grip.at_once:
            self._drag(self._grip, pixel)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            self._is_finger = False
            # Hidden in mid-drag, it is stale.
            self.pointer = self._pixel(event) if self.isVisible() else None
            self.hovered()
        elif not self._is_finger:
            self._move(self._pixel(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._release()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.hovered()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()  # a dialog that opens in mid-drag takes the release too
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pointer = None
        self._let_go()
        super().hideEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A trackpad goes on scrolling after the fingers have left it, and never goes straight."""
        turn = event.angleDelta()
        if event.phase() != Qt.ScrollPhase.ScrollMomentum and abs(turn.y()) > abs(turn.x()):
            self._zoom_at(self._pixel(event), 1.2 ** (turn.y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, box = Qt.Key(event.key()), self.view.box
        if self.zooms and key in _KEY_ZOOMS:
            self.zoom(_KEY_ZOOMS[key])
        elif self.zooms and key in KEY_DIRECTIONS:
            self.move_to(Box.around(box.centre + 0.2 * box.half * KEY_DIRECTIONS[key], box.half))
        else:
            event.ignore()

    def _pixel(self, event: QMouseEvent | QWheelEvent) -> Array:
        return np.subtract([event.position().x(), event.position().y()], self.origin, dtype=float)

    def _zoom_at(self, pixel: Array, factor: float) -> None:
        if self.zooms and self._grip is None and factor != 1:
            self.zoom(factor, self.view.to_plane(pixel.clip(0, self.view.size)))

    def _pinch(self, before: Array, now: Array, factor: float) -> None:
        """What is between the fingers stays between them."""
        if self.zooms:
            self._pan(self.view, before - self.origin, now - self.origin)
            self._zoom_at(now - self.origin, factor)

    def _pan(self, view: Viewport, before: Array, now: Array) -> None:
        shift = view.to_plane(before) - view.to_plane(now)
        self.move_to(Box.around(view.box.centre + shift, view.box.half))

    def _touch(self, place: Array) -> None:
        """Nothing happens yet, since this may be the first finger of a pinch."""
        self._is_finger = True
        self._press(place - self.origin, _LEFT)

    def _hold(self) -> None:
        """A ring says that lifting the finger now removes. Moving it still drags."""
        if self.removes and self._grip and not self._is_dragging:
            self._is_held = True
            self.redraw()

    def _press(self, pixel: Array, button: Qt.MouseButton, is_shifted: bool = False) -> None:
        self._let_go()
        self.setFocus()
        if self.is_on_fold(pixel) and button == _LEFT:
            self.fold_clicked.emit()
        if not self.is_inside(pixel):
            return
        self._button, self._pressed, self._pressed_view = button, pixel, self.view
        self.pointer = None
        if button == _LEFT and not is_shifted:
            self._grip = self.grip(pixel)
        elif button == _RIGHT:
            self._grip = Grip(click=lambda: self.right_click(pixel))
        else:
            self._grip = Grip()

    def _move(self, pixel: Array) -> None:
        if self._grip and (self._is_dragging or np.hypot(*(pixel - self._pressed)) > SLIP):
            self._drag(self._grip, pixel)

    def _release(self) -> None:
        grip, is_click, is_held = self._grip, not self._is_dragging, self._is_held
        if grip and grip.at_once and is_click and not is_held:  # a finger's tap
            self._drag(grip, self._pressed)
        self._let_go()
        if grip and is_held:
            self.right_click(self._pressed)
        elif grip and grip.click and is_click:
            grip.click()

    def _drag(self, grip: Grip, pixel: Array) -> None:
        if grip.drag and not self._is_dragging:
            self.gesture_began.emit(grip.steering)
        self._is_dragging, self._is_held = True, False
        if grip.drag:
            grip.drag(pixel)
        elif self.zooms:
            self._pan(self._pressed_view, self._pressed, pixel)

    def _let_go(self) -> None:
        was_editing = self._is_dragging and self._grip and self._grip.drag
        self._grip, self._is_dragging = None, False
        if self._is_held:
            self._is_held = False
            self.redraw()
        if was_editing:
            self.gesture_ended.emit()
