import csv
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox, QProgressDialog

from engine.dataset import Dataset, Variable
from engine.experiment import Experiment
from engine.text.numbers import show
from engine.trajectory import Trajectory
from gui.background.progress_task import showing_progress
from gui.exports.film import LAST_FRAME_MS, schedule
from gui.exports.poster import Poster
from gui.exports.stills import image_of
from gui.files import open_save as files
from gui.state.pacing import AUTO_SECONDS
from tests import oracle


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def export(window, folder, monkeypatch):
    def export(command, name):
        monkeypatch.setattr(files, "choose_where", lambda *_: folder / name)
        QApplication.processEvents()
        window.commands()[command].trigger()
        return folder / name

    return export


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def pages(path):
    """The text of each page without its spaces, the kinds of its objects, and how it looks."""
    with pdfium.PdfDocument(path) as document:
        return [
            (
                "".join(page.get_textpage().get_text_bounded().split()),
                {each.type for each in page.get_objects()},
                np.array(page.render(scale=2).to_pil().convert("RGB")),
            )
            for page in document
        ]


def complaint(window):
    return window.findChild(QMessageBox).text()


def put_data(window, data):
    controller = window.controller
    work = replace(controller.work, experiment=replace(controller.experiment, data=data))
    controller.edit("", lambda: work)


@pytest.mark.parametrize("what", ["view", "data_plot", "cost_plot", "curve_plot"])
def test_a_picture_fills_a_slide_and_is_copied_alike(window, export, what):
    saved = pixels(export(f"save_{what}", "picture.png"))
    assert saved.shape[0] == 1440 or saved.shape[1] == 2560
    assert (saved == (0xC4, 0x47, 0x08)).all(axis=2).any()
    window.commands()[f"copy_{what}"].trigger()
    assert QApplication.clipboard().image().size().toTuple() == saved.shape[1::-1]
    QApplication.clipboard().clear()


def test_a_pdf_is_lines_and_text_with_no_controls(window, export):
    window.controller.playhead.go_to(3)
    [(text, kinds, drawn)] = pages(export("save_view", "view.pdf"))
    assert kinds == {pdfium.raw.FPDF_PAGEOBJ_PATH, pdfium.raw.FPDF_PAGEOBJ_TEXT}
    assert all(words in text for words in ("Hoursofstudy", "minimum", "Learningcurve"))
    assert all(
        words in text for words in ("slopealongw", "tmp_w=w−α∂J∂w=1.136−0.1×(−1.198)=1.256", "2mΣ")
    )
    assert not any(words in text for words in ("click", "drag", "Scaling", "Pin"))
    assert "Step3·α=0.1" in text
    for axis in window.board.data.plot.axes:
        assert "".join(tick for _, tick in axis.marks[:3]) in text
    small = [
        np.asarray(Image.fromarray(picture).resize((80, 40)), dtype=int)
        for picture in (drawn, pixels(export("save_view", "view.png")))
    ]
    assert abs(small[0] - small[1]).mean() < 2


def test_an_svg_shows_the_users_zoom(window, export):
    plot = window.board.data.plot
    plot.zoom(8)
    box, drawing = plot.view.box, ElementTree.parse(export("save_data_plot", "data.svg"))
    texts = {each.text for each in drawing.iter("{http://www.w3.org/2000/svg}text")}
    assert {text for axis in plot.axes for _, text in axis.marks} <= texts
    assert plot.view.box == box


def test_hovering_and_selecting_leave_no_mark(window, export):
    plain, contours = pixels(export("save_view", "plain.png")), window.board.cost.contours
    contours.pointer = contours.view.size / 2
    contours.hovered()
    window.controller.view.select(2)
    assert (pixels(export("save_view", "hovered.png")) == plain).all()
    assert window.board.data.plot.shapes("selection")


def test_an_unknown_kind_of_picture_is_refused(window, export):
    assert not export("save_view", "view.docx").exists()
    assert ".png, .pdf or .svg" in complaint(window)


@pytest.mark.parametrize("alpha", [0.3, 0.01, 1e-8])
def test_a_film_is_paced_like_the_auto_speed(alpha):
    run = Trajectory(Experiment(Dataset.of([(1, 3)]), intercept=False, alpha=alpha))
    times = schedule([run], last := run.last_step)
    assert (min(times), max(times), times[last]) == (0, last, LAST_FRAME_MS)
    assert sum(times.values()) - LAST_FRAME_MS == pytest.approx(1000 * AUTO_SECONDS, rel=0.15)


def test_a_gif_loops_over_the_run_and_leaves_the_playhead(window, export):
    window.editing.set_alpha(2)
    window.editing.pin()
    window.controller.playhead.go_to(2)
    path, last = export("export_gif", "run.gif"), window.controller.frame.run.last_step
    reader = QImageReader(str(path))
    assert (reader.imageCount(), reader.loopCount()) == (last + 1, -1)
    frames = [reader.read() for _ in range(last + 1)]
    assert reader.nextImageDelay() == LAST_FRAME_MS
    assert {frame.pixelColor(0, 0).name() for frame in frames} == {"#ffffff"}
    assert window.controller.frame.step == window.board.data.plot.frame.step == 2


def test_a_gif_keeps_its_size_while_notes_come_and_go(window, export):
    window.importing.load_example("four-by-three")
    window.resize(1000, 900)
    window.controller.view.show(hidden=frozenset({"curve"}))  # which is taller than the step
    QApplication.processEvents()
    reader = QImageReader(str(export("export_gif", "run.gif")))
    sizes = {reader.read().size().toTuple() for _ in range(reader.imageCount())}
    assert reader.imageCount() > 5 and len(sizes) == 1


def test_a_cancelled_gif_leaves_nothing(window, export, folder):
    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog):
            dialog.cancel()

    timer = QTimer(interval=0)
    timer.timeout.connect(cancel)
    timer.start()
    export("export_gif", "run.gif")
    timer.stop()
    assert not list(folder.iterdir())
    assert window.board.data.plot.frame is window.controller.frame


def test_tables_and_script_agree_with_the_window(window, export):
    window.controller.playhead.go_to(4)
    frame = window.controller.frame
    data, steps = (
        list(csv.reader(export(command, "t.csv").read_text("utf-8-sig").splitlines()))[1:]
        for command in ("export_data", "export_steps")
    )
    assert (np.array(data, dtype=float) == frame.data.rows()).all()
    assert [float(cell) for cell in steps[4]] == pytest.approx([4, *frame.theta, frame.cost])
    output = subprocess.check_output([sys.executable, export("export_script", "a.py")], text=True)
    assert output.rstrip().endswith(f"b = {frame.theta[1]:.8g}  J = {frame.cost:.8g}")


@pytest.fixture(params=["en_GB", "en_US"])
def a4_or_letter(request):
    usual = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(usual)


def test_a_worksheet_keeps_its_answers_on_the_key_and_is_always_light(window, export, a4_or_letter):
    points = [(1, 3), (2, 5), (3, 7)]
    put_data(window, Dataset.of(points, [Variable("a<b>c"), Variable("y")]))
    window.editing.set_alpha(0.1)
    window.appearance.choose("dark")
    [(sheet, _, drawn)] = pages(export("export_worksheet", "sheet.pdf"))
    [(key, *_)] = pages(export("export_key", "key.pdf"))
    rounded = [round(value, 2) for value in oracle.descend(points, 0.1, 1)[1]]
    answers = [show(value) for theta in oracle.descend(points, 0.1, 1, rounded) for value in theta]
    assert "Answerkey" in key
    assert all(answer in key for answer in answers)
    assert not any(answer in sheet for answer in answers[2:])
    assert "x:a<b>c" in sheet
    assert drawn.mean() > 235


def test_a_worksheet_for_much_data_is_refused(window, export):
    window.importing.load_example("galton")
    assert not export("export_worksheet", "sheet.pdf").exists()
    assert "too much to work by hand" in complaint(window)


def test_the_app_starts_without_pillow():
    code = "import sys, gui.app; print('PIL' in sys.modules)"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"False"


@pytest.mark.parametrize("example", ["fruit", "blobs", "tilted", "engines", "hills"])
def test_every_task_exports_its_picture_and_its_data(window, export, example):
    window.importing.load_example(example)
    [(text, _, _)] = pages(export("save_view", "view.pdf"))
    assert "Data" in text or "Cost" in text
    data = window.controller.experiment.data
    if len(data):
        with export("export_data", "data.csv").open(encoding="utf-8-sig") as file:
            _, *rows = csv.reader(file)
        assert [float(row[0]) for row in rows] == data.rows()[:, 0].tolist()
        assert example != "fruit" or {row[-1] for row in rows} == {"apple", "lemon", "mandarin"}


def test_progress_outlives_the_dialog_that_was_active(window, qtbot):
    asked = QDialog(window)
    asked.show()
    asked.activateWindow()
    qtbot.waitUntil(asked.isActiveWindow)
    with showing_progress("Working…") as progress:
        assert progress.parentWidget() is window


@pytest.mark.parametrize(
    ("example", "view"),
    [("study", "contour"), ("study", "bowl"), ("study", "slice"), ("pass", "contour")],
)
def test_a_poster_has_the_screens_view_on_plots_of_its_own(user, example, view):
    user.example(example)
    user.do(f"view_{view}")
    user.data.zoom(2)
    user.settle()
    with closing(Poster(user.board, user.controller.frame, list(user.board.plots))) as poster:
        image_of(poster)
        for name, live in user.board.plots.items():
            copy = poster._plots[name]
            assert copy is not live and copy.view == live.view
            assert getattr(copy, "camera", None) == getattr(live, "camera", None)
        cost = poster._plots["cost"]
    assert view == "slice" or (cost.relief if view == "bowl" else cost.ground)
