"""One-off inputs: how long each takes, and the longest that the window goes without answering."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import openpyxl
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.benchmarks import timing
from tests.benchmarks.stand import Stand
from tests.benchmarks.wide import classes, features, line

MILLION = 10**6


class Pulse:
    """It beats while the window answers, and names the file in any save dialog."""

    def __init__(self):
        self.beats, self.target = [], None
        self._timer = QTimer(interval=2)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def _beat(self):
        self.beats.append(time.perf_counter())
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            dialog.selectFile(str(self.target))
            dialog.accept()


def inputs(stand, pulse, folder):
    """Each name with its input. What comes between them is not timed."""
    window, commands = stand.window, stand.window.commands()

    def export(command, name):
        pulse.target = folder / name
        commands[command].trigger()

    yield "next theme", commands["next_theme"].trigger
    yield "larger text", commands["larger"].trigger
    commands["usual_size"].trigger()
    yield "open a lesson", lambda: window.lessons.open("Scaling")
    yield "load an example", lambda: window.importing.load_example("study")
    for command, name in {
        "save_view": "v.png",
        "export_worksheet": "w.pdf",
        "export_gif": "r.gif",
    }.items():
        yield f"export {name[1:]}", lambda command=command, name=name: export(command, name)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in timing.points(100_000).round(4).tolist():
        sheet.append(row)
    book.save(folder / "book.xlsx")
    yield "open an xlsx, 100,000 rows", lambda: window.open(folder / "book.xlsx")
    np.savetxt(folder / "big.csv", timing.points(MILLION), "%.5f", ",")
    yield "open a CSV, a million rows", lambda: window.open(folder / "big.csv")
    yield "… show the table", commands["table"].trigger
    yield "… add a point", lambda: window.editing.add_point(np.ones(2))
    yield "… degree 10", lambda: window.editing.set_degree(10)
    yield "… undo", commands["undo"].trigger
    yield "… stochastic", lambda: window.editing.configure("", batch_size=1)
    commands["undo"].trigger()
    yield "… save", lambda: export("save_as", "big.descent")
    yield "… reopen", lambda: window.open(folder / "big.descent")
    yield "… export the data", lambda: export("export_data", "data.csv")
    for task in ("pca", "anomaly", "kmeans"):
        yield f"… switch to {task}", commands[f"task_{task}"].trigger
    yield "… a step of k-means", commands["step"].trigger
    stand.load(classes(MILLION, 3), model="logistic")
    yield "a step of softmax, a million rows", commands["step"].trigger
    stand.load(features(200_000, 50))
    yield "a step, 50 features and 200,000 rows", commands["step"].trigger
    stand.load(line(10 * MILLION))
    yield "remove a point of ten million", lambda: window.editing.remove_point(5)
    stand.load(line(50), MILLION, alpha=1e-6, auto_alpha=False)
    yield "export a million steps", lambda: export("export_steps", "steps.csv")


def main():
    stand, pulse = Stand(), Pulse()
    print("| input | takes, ms | longest pause, ms |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, act in inputs(stand, pulse, Path(folder)):
            stand.wait(1)
            pulse.beats = [began := time.perf_counter()]
            act()
            took = time.perf_counter() - began
            stand.wait(1.2)  # for what follows: painting, the worker, the recovery copy
            longest = np.diff(pulse.beats).max()
            print(f"| {name} | {1000 * took:,.0f} | {1000 * longest:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
    os._exit(0)
