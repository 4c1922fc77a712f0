"""The examples and the model: click to add, drag to move, right-click to remove."""

from collections.abc import Hashable, Iterator
from typing import Self

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from engine.arrays import Array
from engine.geometry.box import Box
from engine.geometry.view_limits import with_equal_units
from gui.drawing.labels import Caption, Label, Notice
from gui.drawing.markers import Dots, Marker
from gui.drawing.pointer import Grip, PointerPlot
from gui.drawing.shapes import DASHED, Curve, Raster, Shape
from gui.drawing.ticks import Scale
from gui.plots.density import Density
from gui.plots.pointed_term import lit_on_data
from gui.plots.repeats import weighted_dots
from gui.plots.unseen_marks import figure_captions, unseen_points
from gui.state import Frame, Part
from gui.tasks import view_of
from gui.tasks.picture import MOST_DOTS

REACH = 13  # pixels within which a press takes hold of a point
MOST_RINGS = 300


class DataPlot(PointerPlot):
    point_added = Signal(object)
    point_moved = Signal(int, object)
    point_removed = Signal(int)
    point_toggled = Signal(int)  # between seen and held out
    point_selected = Signal(object)
    handle_moved = Signal(object)
    guessed = Signal(object)
    object_name, accessible_name = "data_plot", "Data plot"
    heading_rows = 1
    removes = True

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self.picture = view_of(frame.experiment).picture(frame)
        self._density = Density()
        self._fitted = frame.data  # as it was when the view was last fitted to it
        self._cloud: Raster | None = None  # stands in for points that are too many to draw
        self._true_shape: float | None = None
        self._hops: tuple[float, float] | None = None  # the heights that it zoomed out to hold
        self._fill_in = QTimer(self, singleShot=True, interval=12)
        self._fill_in.timeout.connect(self.prepare)
        self._fill_in.timeout.connect(self.redraw)

    def show_frame(self, frame: Frame) -> None:
        previous, self.picture = self.picture, view_of(frame.experiment).picture(frame)
        self.picture.follow(previous)
        super().show_frame(frame)

    def refits_on_resize(self) -> bool:
        return self._true_shape is not None or self._fitted is self.frame.data

    def constrained(self, box: Box) -> Box:
        shape, box = self._true_shape, self.picture.constrained(box)
        return box if shape is None else with_equal_units(box, self.aspect * shape)

    def scales(self) -> tuple[Scale, Scale]:
        return self.picture.scales()

    def default_box(self) -> Box:
        self._true_shape = self.picture.true_shape()
        box, self._fitted = self.picture.default_box(), self.frame.data
        self._hops = self.picture.hop_heights
        if self._hops:
            low, high = min(box.bottom, self._hops[0]), max(box.top, self._hops[1])
            box = Box.around((box.centre[0], (low + high) / 2), (box.half[0], 0.56 * (high - low)))
        return self.constrained(box)

    def subject(self) -> Hashable:
        picture, scaling = self.picture, self.frame.experiment.scaling
        titles = picture.scales() if not picture.is_editable else None
        distances = scaling if picture.keeps_distances else None
        return self.frame.loads, self.frame.data.variables, titles, distances

    def needs_reframing(self) -> bool:
        """Only for a run that diverges, or a point that came from elsewhere, such as the table."""
        if self.picture.hop_heights != self._hops:
            return True
        if not len(self.frame.data):
            return False
        box = self.view.box
        return not (abs(self.picture.extent() - box.centre) <= 1.01 * box.half).all()

    def describe(self) -> str:
        return f"{len(self.frame.data):,} points. {self.picture.describe()}"

    @property
    def is_dense(self) -> bool:
        return len(self.frame.data) > MOST_DOTS

    def take_view(self, other: Self) -> None:
        super().take_view(other)
        self.picture = other.picture

    def prepare(self) -> None:
        self._cloud, density = None, self._density
        if self.is_dense:
            self._cloud = density.image(self.picture, self.view, self.is_moved, self.is_exporting)
            if density.is_unfinished:
                self._fill_in.start()

    def backdrop_key(self) -> Hashable:
        return self.picture.ground_key, self._cloud

    def backdrop(self) -> Iterator[Shape]:
        yield from super().backdrop()
        yield from self.picture.ground(self.view)
        if self._cloud:
            yield self._cloud

    def marks(self) -> Iterator[Shape]:
        frame, picture, view, data = self.frame, self.picture, self.view, self.frame.data
        indices = [] if frame.selected is None else [frame.selected]
        chosen = np.array([data.row(index) for index in indices]).reshape(-1, len(data.variables))
        rows = chosen[np.less(indices, len(data))] if self.is_dense else data.rows()
        yield from lit_on_data(picture, view, rows)
        yield from picture.under(view, rows)
        yield from figure_captions(frame)
        yield from picture.captions()
        yield from unseen_points(picture, view)
        points, groups = picture.project(rows), picture.groups(rows)
        markers = picture.markers()
        dots = weighted_dots(points, groups, markers)
        yield from dots
        if any(each.marker not in markers for each in dots):
            yield Caption("repeats", "larger dots are repeats", "muted", "small")
        if frame.run.experiment.is_stochastic and frame.run.experiment.data is data:
            batch = picture.project(data.take(frame.run.batch(frame.step)[:MOST_RINGS]))
            yield Dots("batch", batch, Marker("model", picture.radius + 4, fill=None))
        if len(chosen):
            ring = Marker("text", picture.radius + 5, fill=None)
            yield Dots("selection", picture.project(chosen), ring)
        yield from picture.over(view, rows)
        for handle in picture.handles(view):
            yield Dots("handle", handle.point, handle.marker)
        yield from self._guess()
        if self.pointer is not None:
            yield from picture.pointed_at(view, self.pointer)
        if not len(data) and picture.is_editable:
            yield Notice("empty", "Click anywhere to add points")

    def grip(self, pixel: Array) -> Grip:
        frame, picture = self.frame, self.picture
        if frame.asks("line") and frame.is_asking:
            first = self.place(pixel)
            return Grip(drag=lambda to: self.guessed.emit(np.array([first, self.place(to)])))
        if near := [h for h in picture.handles(self.view) if self._is_near(h.point, pixel)]:
            moved, emit = near[0].moved, self.handle_moved.emit
            return Grip(drag=lambda to: emit(moved(self.place(to))), steering=True)
        index = self._point_at(pixel)
        if index is None:
            steers = (picture.grab(self.view, each) for each in self.covered(pixel))
            steer = next(filter(None, steers), None)
            if steer is None:
                return Grip(click=lambda: self._add(pixel))
            return Grip(
                click=lambda: self._add(pixel),
                drag=lambda to: self.handle_moved.emit(steer(self.place(to))),
                steering=True,
            )
        is_control_held = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        if is_control_held and frame.has(Part.UNSEEN):
            return Grip(click=lambda: self.point_toggled.emit(index))
        row = frame.data.row(index)
        offset = self.view.to_pixels(picture.project(row[None])[0]) - pixel

        def drag(to: Array) -> None:
            if self.frame.selected != index:
                self.point_selected.emit(index)
            self.point_moved.emit(index, picture.row_at(self._snapped(to + offset), row))

        return Grip(lambda: self.point_selected.emit(index), drag if picture.is_editable else None)

    @property
    def pointed_point(self) -> int | None:
        return None if self.pointer is None else self._point_at(self.pointer)

    def right_click(self, pixel: Array) -> None:
        if (index := self._point_at(pixel)) is not None:
            self.point_removed.emit(index)

    def hovered(self) -> None:
        pixel, shape = self.pointer, Qt.CursorShape.ArrowCursor
        if pixel is not None and self.is_inside(pixel) and self.picture.is_editable:
            on_handle = any(self._is_near(h.point, pixel) for h in self.picture.handles(self.view))
            grips = on_handle or (not self.is_dense and self._point_at(pixel) is not None)
            shape = Qt.CursorShape.OpenHandCursor if grips else Qt.CursorShape.CrossCursor
            if not grips and self.picture.grab(self.view, pixel):
                shape = Qt.CursorShape.SizeVerCursor
        elif pixel is not None and self.is_on_fold(pixel):
            shape = Qt.CursorShape.PointingHandCursor
        self.setCursor(shape)
        self.redraw()

    def _guess(self) -> Iterator[Shape]:
        quiz, box = self.frame.quiz, self.view.box
        if quiz and quiz.question.kind == "line" and isinstance(quiz.guess, np.ndarray):
            first, second = quiz.guess
            spans = abs((second - first) / box.half).max() or 1
            line = first + np.array([[-3], [3]]) * (second - first) / spans
            yield Curve("guess", line, "text", 3, DASHED)
            yield Label("guess label", quiz.guess[::-1], "our guess", bold=True)

    def _add(self, pixel: Array) -> None:
        if self.picture.is_editable:
            self.point_added.emit(self.picture.row_at(self._snapped(pixel), None))
        else:
            self.point_selected.emit(None)

    def _snapped(self, pixel: Array) -> Array:
        point = self.place(pixel)
        if self.frame.display.snap:
            for at, axis in enumerate(self.axes):
                lines = [value for value, _ in axis.marks] or [point[at]]
                point[at] = lines[int(abs(np.subtract(lines, point[at])).argmin())]
        return point

    def _is_near(self, point: Array, pixel: Array) -> bool:
        distance = float(np.hypot(*(self.view.to_pixels(point) - pixel)))
        return distance < self.reach(REACH)

    def _point_at(self, pixel: Array) -> int | None:
        view, reach = self.view, self.reach(REACH)
        nearest, least, first, x = None, reach, 0, view.to_plane(pixel)[0]
        data = self.frame.data
        unseen = data.unseen.blocks if data.unseen and self.frame.shows_unseen else ()
        for block in data.blocks + unseen:
            points = self.picture.project(block.rows)
            near = np.flatnonzero(abs(points[:, 0] - x) < reach * view.pixel[0])
            distances = np.hypot(*(view.to_pixels(points[near]) - pixel).T)
            if len(near) and distances.min() < least:
                nearest, least = first + int(near[distances.argmin()]), distances.min()
            if least < (3 if self.is_dense else 1):  # so near that no other can be meant
                break
            first += len(block)
        return nearest
