"""One-off inputs: how long each takes, and the longest that the window goes without answering.

Each group yields names with their inputs. What comes between them is not timed.
"""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import openpyxl
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QPlainTextEdit

import resources
from engine.dataset import Dataset
from engine.tasks.gridworld.world import World
from engine.tasks.recommender.ratings import Cell
from gui.files.column_picker import ColumnPicker
from gui.state.unseen_editing import UnseenEditing
from gui.tasks.landscape import CostField
from gui.teaching.lesson_editor import LessonEditor
from tests.benchmarks import timing
from tests.benchmarks.samples import classes, features, line, ratings, tagged
from tests.benchmarks.stand import Stand

MILLION = 10**6


class PulsedStand(Stand):
    """It beats while the window answers, and agrees to whatever a dialog proposes."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.beats, self._target = folder, [], None
        self._timer = QTimer(interval=2)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def command(self, name):
        return self.window.commands()[name].trigger

    def saving(self, command, name):
        self._target = self.folder / name
        return self.command(command)

    def opening(self, name):
        return partial(self.window.open, self.folder / name)

    def measure(self, act):
        """The seconds that it takes, and those of the longest pause."""
        self.wait(0.8)
        self.beats = [began := time.perf_counter()]
        act()
        self.catch_up()
        took = time.perf_counter() - began
        self.wait(1.2)  # for what follows: painting, the worker, the recovery copy
        return took, np.diff(self.beats).max()

    def _beat(self):
        self.beats.append(time.perf_counter())
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            dialog.selectFile(str(self._target))
        if isinstance(dialog, QFileDialog | ColumnPicker | QInputDialog):
            dialog.accept()


def looks(stand):
    yield "load an example", partial(stand.window.importing.load_example, "study")
    for task in ("logistic", "recommender", "gridworld", "landscape", "linear"):
        yield f"switch to {task}", stand.command(f"task_{task}")
    yield "next theme", stand.command("next_theme")
    yield "larger text", stand.command("larger")
    stand.command("usual_size")()
    yield "present", stand.command("present")
    yield "stop presenting", stand.command("present")
    yield "a new window", stand.command("new_window")
    stand.window.open_windows[-1].close()


def exports(stand):
    stand.window.importing.load_example("study")
    yield "export .png", stand.saving("save_view", "view.png")
    yield "export .svg", stand.saving("save_view", "view.svg")
    yield "copy the view", stand.command("copy_view")
    yield "export a worksheet", stand.saving("export_worksheet", "sheet.pdf")
    yield "export its key", stand.saving("export_key", "key.pdf")
    yield "export .gif", stand.saving("export_gif", "run.gif")
    stand.load(line(2000))
    yield "export 2,000 points as .pdf", stand.saving("save_view", "points.pdf")
    stand.load(line(50), MILLION, alpha=1e-6, auto_alpha=False)
    yield "export a million steps", stand.saving("export_steps", "steps.csv")


def lessons(stand):
    player, controller = stand.window.lessons, stand.controller

    def page_through():
        for title in resources.lessons():
            player.open(title)
            while controller.work.scene < len(controller.work.scenes) - 1:
                stand.wait(0.05)
                player.forward()

    def type_a_formula():
        QTest.keyClicks(editor.findChild(QPlainTextEdit, "caption"), r"\(\frac{a}{b^2}\)", delay=5)

    yield "open a lesson", partial(player.open, "Scaling")
    yield "the first formula", partial(player.open, "The cost", 3)
    yield "page through the course", page_through
    yield "list the course", player.course
    player.open("Gradient descent by hand")
    scenes = controller.work.scenes
    place = next(n for n, s in enumerate(scenes) if s.question and s.question.kind == "number")
    player.homework.answers.forget()
    player.open("Gradient descent by hand", place)
    player.homework.guess(1.0)
    yield "check an answer", player.homework.check
    yield "fresh numbers", player.homework.practise
    yield "present a scene", stand.command("present")
    stand.command("present")()
    yield "export the answers", stand.saving("export_answers", "answers.pdf")
    yield "export the lesson", stand.saving("export_lesson_answers", "lesson.pdf")
    arguments = stand.window, scenes * 10, 0, controller.stage, controller.view.theme
    yield f"edit a lesson of {10 * len(scenes)} scenes", lambda: LessonEditor(*arguments).open()
    editor = QApplication.activeModalWidget()
    yield "… type a formula", type_a_formula
    editor.accept()


def checking(stand):
    stand.load(line(500), alpha=0.001, auto_alpha=False, auto_scaling=False)
    run = stand.controller.frame.run
    steps = (
        f"Iteration {k}: w = {run.at(k)[0]:.6f}, b = {run.at(k)[1]:.6f}" for k in range(20_000)
    )
    (stand.folder / "output.txt").write_text("\n".join(steps))

    def open_output():
        dialog.open_file(stand.folder / "output.txt")
        while not dialog.plots:
            stand.wait(0.01)

    yield "open Check My Code", stand.command("check_code")
    dialog = QApplication.activeModalWidget()
    yield "… check 20,000 printed steps", open_output
    dialog.reject()


def unseen(stand):
    editing, show = UnseenEditing(stand.controller), stand.controller.view.show
    for name, data, model in (
        ("150,000 points", line(150_000), "linear"),
        ("20,000 points in two classes", classes(20_000, 2), "logistic"),
        ("a million points", line(MILLION), "linear"),
    ):
        stand.load(data, model=model)
        yield f"hold out 30% of {name}", stand.command("hold_out_30")
        yield "… sweep the degree", stand.command("view_unseen")
        yield "… degree 5", partial(editing.set, "degree", 5)
        yield "… sweep λ", partial(show, varied="penalty")
        yield "… set λ", partial(editing.set, "penalty", 3)
        yield "… sweep the examples", partial(show, varied="examples")
        yield "… draw other points", stand.command("draw_again")


def tasks(stand):
    editing = stand.editing
    stand.load(classes(50_000, 3), model="logistic")
    yield "a network on 50,000 points", partial(editing.use_model, "Network", "network")
    yield "… four full layers", partial(editing.restart, "Grow", hidden=(12,) * 4)
    yield "… run", stand.command("run")
    yield "… hold out 30%", stand.command("hold_out_30")
    stand.load(tagged(MILLION), model="multilabel")
    yield "multilabel on a million points: run", stand.command("run")
    yield "… hold out 30%", stand.command("hold_out_30")
    stand.load(Dataset(), model="landscape")
    field = stand.window.findChild(CostField)
    field.selectAll()
    field.insert("+".join(f"exp(w/{k}+b)/(2+sin(w*b)^2)" for k in range(1, 8)))
    yield "enter a long cost", partial(QTest.keyClick, field, Qt.Key.Key_Return)
    yield "… show the bowl", stand.command("view_bowl")
    stand.load(World().resized(10, 10).painted(9, 1.0), model="gridworld", slip=0.2)
    yield "a world of 10 by 10: go to the end", stand.command("end")
    yield "… set γ", partial(editing.configure, "Set γ", gamma=0.99)


def recommender(stand):
    stand.window.importing.switch_task("recommender")
    rows = ratings(240_000, 10_000, 1500).records.tolist()
    lines = (f"{person},{item},{value}\n" for item, person, value, _ in rows)
    (stand.folder / "ratings.csv").write_text("userId,movieId,rating\n" + "".join(lines))
    rate = partial(stand.editing.edit_data, "Rate", lambda data: data.rated(Cell(0, 0), 2))
    yield "open 240,000 ratings", stand.opening("ratings.csv")
    yield "… rate a film", rate
    yield "… ten factors", partial(stand.editing.restart, "Set factors", factors=10)
    yield "… run", stand.command("run")
    stand.command("reset")()
    yield "… swap films and people", stand.command("swap_sides")
    yield "… save", stand.saving("save_as", "ratings.descent")
    yield "… reopen", stand.opening("ratings.descent")
    yield "… export the data", stand.saving("export_data", "rated.csv")


def columns(stand):
    stand.load(line(50))
    random = np.random.default_rng(4)
    np.savetxt(stand.folder / "wide.csv", random.normal(size=(1000, 200)), "%.4f", ",")
    yield "open a CSV of 200 columns", stand.opening("wide.csv")
    yield "… choose the columns", stand.command("columns")
    stand.window.importing.switch_task("recommender")
    stars = random.choice(["1", "3", "5", *["?"] * 7], (1000, 500))
    rows = [f"Film {number},{','.join(row)}" for number, row in enumerate(stars)]
    header = ",".join(["film", *(f"Person {number}" for number in range(500))])
    (stand.folder / "grid.csv").write_text("\n".join([header, *rows]))
    yield "open a grid of 1,000 films by 500 people", stand.opening("grid.csv")
    yield "… choose the columns", stand.command("columns")


def _write_points(path, millions, line_end="\n"):
    np.savetxt(path, timing.points(MILLION), "%.5f", ",", line_end)
    path.write_bytes(path.read_bytes() * millions)


def million(stand):
    editing = stand.editing
    stand.load(line(50))
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in timing.points(100_000).round(4).tolist():
        sheet.append(row)
    book.save(stand.folder / "book.xlsx")
    yield "open an xlsx, 100,000 rows", stand.opening("book.xlsx")
    _write_points(stand.folder / "big.csv", 1)
    yield "open a CSV, a million rows", stand.opening("big.csv")
    yield "… choose the columns", stand.command("columns")
    yield "… show the table", stand.command("table")
    yield "… add a point", partial(editing.add_point, np.ones(2))
    yield "… degree 10", partial(editing.set_degree, 10)
    yield "… undo", stand.command("undo")
    yield "… stochastic", partial(editing.configure, "", batch_size=1)
    stand.command("undo")()
    yield "… save", stand.saving("save_as", "big.descent")
    yield "… reopen", stand.opening("big.descent")
    yield "… export the data", stand.saving("export_data", "data.csv")
    for task in ("pca", "anomaly", "kmeans"):
        yield f"… switch to {task}", stand.command(f"task_{task}")
    yield "… a step of k-means", stand.command("step")
    yield "… move a point", partial(editing.move_point, 0, np.zeros(2))
    stand.load(features(200_000, 50))
    yield "a step, 50 features and 200,000 rows", stand.command("step")


def kinds(stand):
    stand.load(classes(50, 3), model="logistic")
    with (stand.folder / "kinds.csv").open("w") as file:
        for a, b, kind in classes(MILLION, 3).rows().tolist():
            file.write(f"{a:.4f},{b:.4f},{'ABC'[int(kind)]}\n")
    yield "open a CSV, a million rows in three classes", stand.opening("kinds.csv")
    yield "… export .png", stand.saving("save_view", "kinds.png")
    yield "… a step of softmax", stand.command("step")
    yield "… set α", partial(stand.editing.set_alpha, 0.3)
    yield "… move a point", partial(stand.editing.move_point, 0, np.zeros(3))
    yield "… race the methods", stand.command("race")


def huge(stand):
    stand.load(line(50))
    _write_points(stand.folder / "huge.csv", 10, "\r\n")
    yield "open ten million rows from Windows", stand.opening("huge.csv")
    _write_points(stand.folder / "huge.csv", 10)
    yield "open a CSV, ten million rows", stand.opening("huge.csv")
    yield "… export .png", stand.saving("save_view", "huge.png")
    yield "… hold out 30%", stand.command("hold_out_30")
    yield "… remove a point", partial(stand.editing.remove_point, 5)
    yield "… save", stand.saving("save_as", "huge.descent")
    yield "… reopen", stand.opening("huge.descent")


GROUPS = looks, exports, lessons, checking, unseen, tasks, recommender
GROUPS += columns, million, kinds, huge


def main(wanted):
    print("| input | takes, ms | longest pause, ms |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        stand = PulsedStand(Path(folder))
        for group in GROUPS:
            if group.__name__ in wanted or not wanted:
                for name, act in group(stand):
                    took, longest = stand.measure(act)
                    print(f"| {name} | {1000 * took:,.0f} | {1000 * longest:,.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
    os._exit(0)
