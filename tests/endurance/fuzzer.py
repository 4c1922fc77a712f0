"""Gives each parser damaged input. It must refuse with a message, or else run and draw."""

import json
import random
import re
from collections import defaultdict
from dataclasses import asdict, replace
from functools import cached_property

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QMessageBox, QWidget

import resources
from engine.checking.comparison import compare
from engine.document import load, save
from engine.errors import InputError
from engine.saved.contents import Question, Scene
from engine.saved.snapshot import Display
from engine.tables import read_file, read_text
from engine.tasks import TASKS
from engine.tasks.landscape.formula import FUNCTIONS
from engine.tasks.landscape.survey import survey
from gui.state.workspace import Origin, document_of
from gui.teaching.code_check import CodeCheck
from gui.teaching.preview import problems_of
from gui.teaching.typesetter import Typesetter
from gui.widgets import Field
from tests.endurance import samples
from tests.endurance.mutations import (
    CELLS,
    REALS,
    SIGNS,
    in_archive,
    in_bytes,
    in_json,
    in_rows,
    in_text,
    places_in,
    repeatedly,
    with_odd_views,
)
from tests.engine.tables.test_files import FORMS
from tests.gui.driver import answering

PARSERS = (
    "tables", "spreadsheets", "ratings", "worlds", "costs", "lesson_text", "printouts",
    "version_1", "version_2",
)  # fmt: skip
WITH_COLUMNS = "linear", "logistic", "multilabel", "kmeans", "pca", "anomaly"
VIEWS = "view_contour", "view_bowl", "view_slice", "view_weights", "table", "method_panel", "pin"
LONGEST_MESSAGE, LATEST_STEP = 500, 30
_PYTHON = re.compile(r"index out of|Traceback|object has no|could not be broadcast|cannot reshape")


class Fuzzer:
    def __init__(self, user, folder):
        self.user, self.window, self.controller = user, user.window, user.controller
        self.path = folder / "input"

    def outcome(self, parser, number):
        """Whether the case of this number was "opened" or "refused"."""
        self.chance, self.input = random.Random(f"{parser} {number}"), None
        try:
            with answering(otherwise=self._go_ahead):
                getattr(self, parser)()
        except InputError as error:
            message = str(error)
            assert 0 < len(message) <= LONGEST_MESSAGE and "\n" not in message, message[:999]
            assert not _PYTHON.search(message), message
            return "refused"
        finally:
            self._clear_up()
        return "opened"

    def tables(self):
        if self.chance.random() < 0.2:
            self._start("linear")
            self._open_table(repeatedly(self.chance, in_text, self.chance.choice(FORMS)))
        else:
            self._table(self._rows_for(*WITH_COLUMNS), samples.TEXT_FORMS)

    def spreadsheets(self):
        self._table(self._rows_for(*WITH_COLUMNS), samples.WORKBOOK_FORMS)

    def ratings(self):
        grid = self._rows_for("recommender")
        self._table(self.chance.choice([grid, samples.as_list(grid)]), samples.TABLE_FORMS)

    def worlds(self):
        cells = [*CELLS, *["wall", "start", ".", "1", "-1e9"] * 15]
        rows = repeatedly(self.chance, in_rows, self._rows_for("gridworld"), cells)
        self._open_table(self._in_a_form(rows, samples.GRID_FORMS, 0.3))

    def costs(self):
        chance = self.chance

        def term(depth):
            if depth == 0:
                return chance.choice([*"wwwbb012e", "0.5", "1e-200", "1e200", "1000", "pi"])
            if chance.random() < 0.35:
                return f"{chance.choice([*FUNCTIONS, '-'])}({term(depth - 1)})"
            return f"({term(depth - 1)}{chance.choice('++-*/^')}{term(chance.randrange(depth))})"

        self.input = text = term(chance.randint(1, 5))
        if chance.random() < 0.5:
            pieces = [*SIGNS, *FUNCTIONS, *"wb²√π"]
            self.input = text = repeatedly(chance, in_text, chance.choice(samples.COSTS), pieces)
        survey(text)
        self._start("landscape")
        self.user.find("formula").entered.emit(text)
        self._run_and_draw()

    def lesson_text(self):
        chance = self.chance
        pieces = SIGNS + re.findall(r"\\\w+(?:\{\w*\})?|\\.|\{\w+\}", "".join(samples.FORMULAS))
        text = chance.choice(chance.choice([samples.FORMULAS, samples.lesson_texts()]))
        self.input = text = repeatedly(chance, in_text, text, pieces)
        self._start(*TASKS)
        stage = replace(self.controller.stage, display=Display(theta=chance.random() < 0.3))
        parts = {
            "title": text,
            "table": (("a", text),),
            "question": Question("choice", text, text, (text, "b")),
        }
        part = chance.choice([*parts])
        scene = Scene(caption=text, stage=chance.choice([stage, None]), **{part: parts[part]})
        work = self.controller.work.with_scenes((scene,))
        self.controller.load("Show the scene", work.at_scene(0))
        self.window.lessons.homework.reveal()
        self._draw()
        if problems := problems_of(scene, Typesetter.of(scene, self.controller.frame)):
            raise InputError(problems[0])

    def printouts(self):
        self.input = text = repeatedly(self.chance, in_text, samples.printout(self.chance))
        self._start(*self.chance.choice([["linear"], ["linear", "logistic"]]))
        compare(self.user.experiment, text)
        self.user.do("check_code")
        dialog = self.window.findChild(CodeCheck)
        dialog.output.setPlainText(text)
        dialog.check()
        QApplication.processEvents()
        dialog.grab()

    def version_1(self):
        self._saved_file(1)

    def version_2(self):
        self._saved_file(2)

    def _start(self, *models):
        key = self.chance.choice(samples.examples_of(*models, with_file=False))
        self._start_with(key)
        return key

    def _start_with(self, key):
        """Nothing is left of the case before, so that each one can be replayed alone."""
        self.controller.work.marked_saved()
        self.controller.view.show(**vars(Display()))
        self.window.importing.load_example(key)

    def _rows_for(self, *models):
        self._start_with(key := self.chance.choice(samples.examples_of(*models)))
        rows = samples.rows_of(key)
        is_split = models == WITH_COLUMNS and self.chance.random() < 0.2
        return samples.marked_for_testing(rows) if is_split else rows

    def _table(self, rows, forms):
        if self.chance.random() < 0.4:
            self._open_table(self._in_a_form(rows, forms, 1))
        else:
            self._open_table(self._in_a_form(repeatedly(self.chance, in_rows, rows), forms, 0.2))

    def _in_a_form(self, rows, forms, share_damaged):
        chance = self.chance
        content = forms[chance.choice([*forms])](rows, self.path)
        if chance.random() >= share_damaged:
            return content
        if isinstance(content, str):
            return repeatedly(chance, in_text, content)
        if content.startswith(b"PK") and chance.random() < 0.85:
            return in_archive(chance, content)
        if content.isascii() and chance.random() < 0.7:
            return repeatedly(chance, in_text, content.decode()).encode()
        return repeatedly(chance, in_bytes, content)

    def _open_table(self, content):
        self.input = content
        if isinstance(content, bytes):
            self.path.write_bytes(content)
            content = self.path
        if self.user.experiment.model != "gridworld":  # a refusal is quicker without the window
            (read_text if isinstance(content, str) else read_file)(content)
        if not self.window.importing.open_table(content):
            raise InputError(self._refusal)
        self._run_and_draw()
        self._save_and_reopen()

    @cached_property
    def _grafts(self):
        """All the keys of the format, each with the values that the app's own files give it."""
        known = [json.loads(p.read_bytes()) for p in (*samples.FIXTURES, *self._lessons)]
        known += [{"experiment": asdict(task.settings())} for task in TASKS.values()]
        grafts = defaultdict(lambda: defaultdict(list))
        for node, key, name in (place for file in known for place in places_in(file)):
            if name and isinstance(node, dict):
                grafts[name][key].append(node[key])
        for key, value in vars(Display()).items():
            grafts["display"][key].append([] if key == "hidden" else json.loads(json.dumps(value)))
        return dict(grafts)

    @property
    def _lessons(self):
        return list(resources.lessons().values())

    def _whole_file(self, version):
        chance = self.chance
        if chance.random() < (0.3 if version == 1 else 0.05):
            return json.loads(samples.FIXTURES[version - 1].read_bytes())
        if chance.random() < 0.3:
            file = json.loads(chance.choice(self._lessons).read_bytes())
            scene = chance.choice(file["document"]["scenes"])
            file["document"] = {"stage": scene.get("stage"), "scenes": [scene], "scene": 0}
        else:
            self._start(*TASKS)
            self._maybe_do("pin", "hold_out_30")
            save(document_of(self.controller.moment, "Sample"), self.path)
            file = json.loads(self.path.read_bytes())
        return file | {"version": version}

    def _saved_file(self, version):
        chance, file = self.chance, self._whole_file(version)
        if chance.random() < 0.1:
            self.input = in_text(chance, json.dumps(file))
        elif chance.random() < 0.4 and (stage := file["document"].get("stage")):
            stage["display"] = with_odd_views(chance, stage.get("display", {}))
            self.input = json.dumps(file)
        else:
            self.input = json.dumps(repeatedly(chance, in_json, file, self._grafts))
        self.path.write_text(self.input, "utf-8")
        document = load(self.path)
        self.window.files.show(document, Origin("Damaged"))
        self._run_and_draw()
        self._save_and_reopen()
        for stage in document.other_tasks:
            self.window.importing.switch_task(TASKS[stage.experiment.model].family)
            self._run_and_draw()
        for show in list(self.window.lessons.scenes().values())[-3:]:
            show()
            self.window.lessons.homework.reveal()
            self._run_and_draw()

    def _run_and_draw(self):
        self.controller.playhead.go_to(min(self.controller.playhead.position, LATEST_STEP))
        self._draw()
        self._maybe_do(*self.chance.sample(VIEWS, 2))
        self._type_odd_numbers()
        self.controller.playhead.go_to(self.chance.choice([1, 2, LATEST_STEP]))
        self._draw()

    def _type_odd_numbers(self):
        for field in self.window.findChildren(Field):
            if field.isVisible() and self.chance.random() < 0.15:
                field.setText(str(self.chance.choice(REALS)))
                field.setModified(True)
                field.editingFinished.emit()

    def _maybe_do(self, *names):
        for action in map(self.window.commands().get, names):
            if action.isEnabled() and self.chance.random() < 0.6:
                action.trigger()

    def _draw(self):
        self.user.settle()
        if not re.search("nan|inf", str(self.input).replace(r"\x00", ""), re.IGNORECASE):
            assert not self.user.non_numbers()

    def _save_and_reopen(self):
        copy = self.path.with_suffix(".descent")
        try:
            save(document_of(self.controller.moment, "Copy"), copy)
            load(copy)
        except InputError as error:
            raise AssertionError("What was opened cannot be saved and opened again.") from error

    def _go_ahead(self, dialog):
        if isinstance(dialog, QMessageBox):
            kinds = QMessageBox.StandardButton
            (dialog.button(kinds.Discard) or dialog.button(kinds.Yes)).click()
            return
        dialog.grab()
        self._refusal = dialog.findChild(QWidget, "outcome").text()
        dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).click()
        if dialog.isVisible():
            dialog.reject()

    def _clear_up(self):
        for dialog in filter(QWidget.isVisible, self.window.findChildren(QDialog)):
            dialog.reject()
        self.controller.set_aside.clear()
        self.controller.history.clear()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
