"""Our window at 1920×1080, and the gestures that the benchmarks time."""

import gc
import math
from dataclasses import replace

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.defaults import settle
from engine.experiment import Experiment
from engine.saved.snapshot import Display
from gui.app import prepare
from gui.state.workspace import Moment, Work
from gui.window import Window
from tests.benchmarks import timing

LEFT = Qt.MouseButton.LeftButton


class Stand:
    def __init__(self):
        self.application = QApplication([])
        prepare(self.application)
        gc.disable()  # as in the app, which collects on a timer
        self.window = Window()
        self.controller, self.editing = self.window.controller, self.window.editing
        self.window.resize(self.window.screen().size())
        self.window.show()
        timing.idle(self.application, 0.5)

    def load(self, data, step=0, display=None, **settings):
        self.put(data, step, display, **settings)
        self.catch_up()
        timing.idle(self.application, 0.3)

    def put(self, data, step=0, display=None, **settings):
        work = Work(settle(Experiment(data, **settings)))
        work.origin.saved = work
        self.controller.load("Load", Moment(work, step, replace(Display(), **display or {})))
        self.controller.set_aside.clear()  # or its recovery copy would be written during the next

    def catch_up(self):
        """Until the worker has brought the picture up to the latest edit and step."""
        controller = self.controller
        while True:
            frame = controller.frame
            run, position = frame.run, controller.playhead.position
            is_current = run.experiment == controller.experiment and run.is_ready
            if is_current and (frame.playing or frame.step >= position or run.ending):
                return
            self.wait(0.002)

    def wait(self, seconds):
        """In a real event loop, which sleeps when there is nothing to do."""
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()

    def times(self, act, repeats=100):
        return timing.frame_times(self.application, act, repeats)

    def stepping(self, repeats=100):
        return self.times(lambda turn: self.window.commands()["step"].trigger(), repeats)

    def dragging(self, plot, point, repeats=100):
        """In circles, with the mouse events that a hand would cause."""
        QTest.mousePress(plot, LEFT, pos=(start := _pixel(plot, point)))
        times = self.hovering(plot, point, repeats)
        QTest.mouseRelease(plot, LEFT, pos=start)
        return times

    def hovering(self, plot, point, repeats=100):
        start = _pixel(plot, point)

        def move(turn):
            offset = QPoint(round(60 * math.cos(turn / 6)), round(60 * math.sin(turn / 6)))
            QTest.mouseMove(plot, start + offset)

        return self.times(move, repeats)

    def sliding(self, act, repeats=100):
        """As one gesture, like a slider that is held."""
        self.controller.begin_gesture()
        times = self.times(act, repeats)
        self.controller.end_gesture()
        return times

    def dragging_a_point(self, repeats=100):
        plot = self.window.board.data.plot
        first = self.controller.experiment.data.row(0)[None]
        return self.dragging(plot, plot.picture.project(first)[0], repeats)


def _pixel(plot, point):
    return QPoint(*(plot.view.to_pixels(point) + plot.origin).round().astype(int).tolist())
