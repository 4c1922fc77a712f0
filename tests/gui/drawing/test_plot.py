import subprocess
import sys

import numpy as np
from PySide6.QtCore import QTimer

from engine.dataset import Dataset
from engine.geometry.box import Box
from gui.drawing.canvas import Viewport
from gui.drawing.labels import Label
from tests.gui.legibility import inks_of


def test_painting_asks_for_no_grid(user):
    user.example("pass")
    jobs, plot = [], user.cost
    plot.job_wanted.connect(jobs.append)
    plot.zoom(2)
    assert jobs == [plot.sampling]
    plot.grab()
    assert len(jobs) == 1
    user.wait(lambda: plot.ground is plot.sampling.grid)


def test_painting_a_dense_cloud_starts_no_timer(user):
    rows = np.random.default_rng(0).normal(size=(5000, 2))
    user.window.editing.configure("Fill", data=Dataset.of(rows))
    user.settle()
    plot = user.data
    plot.zoom(2)
    user.wait(lambda: plot.shapes("density")[0].box == plot.view.box)
    plot.zoom(2)
    [timer] = filter(QTimer.isActive, plot.findChildren(QTimer))
    timer.stop()
    plot.grab()
    assert not timer.isActive()


def test_raised_words_leave_nothing_behind(user, monkeypatch):
    plot, marks = user.data, []
    monkeypatch.setattr(plot, "marks", lambda: marks)
    blank = plot.grab().toImage()
    marks.append(Label("zone", plot.view.box.centre, "overfits", raised=True))
    assert plot.grab().toImage() != blank
    marks.clear()
    assert plot.grab().toImage() == blank


def test_a_box_whose_sides_have_met_is_opened(user, monkeypatch):
    monkeypatch.setattr(user.curve, "default_box", lambda: Box(0, 10, 1e150, 1e150))
    user.curve.fit()
    box = user.curve.view.box
    assert (box.left, box.right) == (0, 10) and box.bottom < 1e150 < box.top


def test_pyqtgraph_does_not_make_qt_build_classes_that_nobody_uses():
    code = (
        "import gui.app; from PySide6 import QtWidgets as real; from pyqtgraph.Qt import QtWidgets;"
        "print('QWizard' in vars(real), 'QWizard' in dir(real), QtWidgets.QWizard is real.QWizard)"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["False", "True", "True"]


def test_a_backdrop_looks_the_same_once_it_is_kept_as_pixels(user):
    for plot in (user.data, user.cost, user.curve):
        plot.zoom(0.9)
        images = [plot.grab().toImage() for _ in range(2)]
        first, kept = (np.array(image.constBits(), dtype=int) for image in images)
        assert first.std() > 5 and abs(first - kept).mean() < 0.05


def test_a_tick_is_written_at_its_value(user):
    plot = user.data
    inks = inks_of(plot)
    for place, axis in enumerate(plot.axes):
        written = {i.text: i.rect for i in inks if axis.rect.contains(i.rect.center().toPoint())}
        for value, text in axis.marks[1:-1]:
            pixel = plot.origin + plot.view.to_pixels(np.array([value, value]))
            assert abs(written[text].center().toTuple()[place] - pixel[place]) < 2.5


def test_few_points_and_many_land_on_the_same_pixels():
    random = np.random.default_rng(0)
    view, points = Viewport(Box(-3, 5, 1e3, 1e4), 800, 450), random.normal(0, 1e4, (20, 2))
    expected = (points - (-3, 1e4)) * (800 / 8, -450 / 9e3)
    assert np.allclose(view.spots(points), expected)
    assert np.allclose(view.to_pixels(points), expected)
