"""Seeded random input, as a user could give it, and the checks that must hold after any."""

import random
import shutil
from collections import Counter, deque
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

import resources
from engine.document import load, save
from engine.tasks import task_named
from engine.training.gradient_descent import OVERSHOOTS_SHOWN
from engine.trajectory import Trajectory
from gui.state.workspace import document_of
from gui.tasks import VIEWS
from gui.teaching.code_check import CodeCheck
from gui.widgets import ActionButton, Button, Chooser, Field
from tests.endurance import samples
from tests.endurance.dialogs import Dialogs
from tests.endurance.kept_work import EDITS_POINTS, Keeping, points_of
from tests.endurance.reach import states_of
from tests.gui.driver import CANCEL, LEFT, RIGHT, User, answering, name_file

LONGEST_CHECKED = 20_000  # steps of a fresh run
# These reach outside the test, or end it.
AVOIDED = {"quit", "close", "new_window", "add_to_desktop", "remove_from_desktop"}
KEYS = ["Ctrl+Z"] * 4 + ["Ctrl+Y", "Space", "Right", "Left", "Up", "Down", "End", "Home", "Del"]
KEYS += ["PgDown", "PgUp", "Tab", "Esc", "+", "-", "]", "[", "O", "C", "J", "P", "Alt+3", "Alt+1"]
ODD_TEXTS = ["0", "-1", "0,03", "1,000", "abc", "nan", "inf", "1e999", "B", "2024-02-29", "1e8"]
EXPORTS = ["save_view", "export_gif", "export_data", "export_steps", "export_script"]
EXPORTS += ["export_worksheet", "export_key", "export_answers"]
EXPORTS += ["export_lesson", "export_lesson_answers"]


def user_of(window):
    """Outside pytest."""
    qt_api.set_qt_api("pyside6")
    return User(window, QtBot(None))


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.window, self.folder = user, user.window, folder
        self.random, self.recent, self.reached = random.Random(seed), deque(maxlen=25), Counter()
        self.weights = {
            self.click: 10, self.drag: 10, self.interrupted_drag: 4, self.zoom: 5, self.key: 12,
            self.command: 20, self.button: 6, self.choose: 8, self.fill_in: 8, self.edit_cell: 4,
            self.slide: 3, self.run: 8, self.resize: 1, self.nearly_close: 0.5,
            self.task: 6, self.example: 4, self.network: 2, self.rate: 4, self.paint: 4,
            self.type_a_cost: 3, self.hold_out: 6, self.penalise: 2,
            self.table: 2, self.bring_a_file: 3, self.open_saved: 0.5, self.reopen: 1,
            self.export: 1,
            self.lesson: 2, self.teach: 4, self.answer: 3, self.check_code: 0.7,
            self.present: 4, self.present_with_notes: 0.2,
        }  # fmt: skip
        self.keeping = Keeping(user)
        self.dialogs = Dialogs(self)
        # There is one screen, so it stands in for the speaker's too.
        self.window.speaker_notes._free_screen = self.window.screen

    def act(self, action=None):
        action = action or self.random.choices([*self.weights], [*self.weights.values()])[0]
        self.recent.append([action.__name__, self.user.experiment.model])
        with self.dialogs.answered(), self.keeping.watch():
            action()
            QApplication.processEvents()
        self.reached.update(["actions", *states_of(self.window)])
        for dialog in filter(QWidget.isVisible, self.window.findChildren(QDialog)):
            dialog.reject()
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.window.presenting.blind.hide()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def history(self):
        controller = self.user.controller
        now = controller.experiment, str(points_of(controller.stage))[:900], controller.view.display
        return "\n".join(
            map(str, [f"After {self.reached['actions']} actions:", *self.recent, *now])
        )

    def pick(self, options):
        choice = self.random.choice(list(options))
        self.recent[-1].append(choice.objectName() if isinstance(choice, QWidget) else choice)
        return choice

    def visible(self, kind):
        """Those that a pointer can reach."""
        shown = filter(QWidget.isVisible, self.window.findChildren(kind))
        return [each for each in shown if self.window.childAt(self.mid(each)) is each]

    def do_if_enabled(self, name):
        if self.window.commands()[name].isEnabled():
            self.user.do(name)

    def mid(self, widget):
        return widget.mapTo(self.window, widget.rect().center())

    def value(self):
        if self.random.random() < 0.2:
            return self.pick(ODD_TEXTS)
        power = self.random.choice([0, 0, -1, -2, 1, -150, 150, self.random.randint(-150, 150)])
        return self.pick([f"{self.random.choice([1, 1, 3, -1, 0.7])}e{power}"])

    def places(self, count):
        """On one plot; the first is often on something that can be taken hold of."""
        plots = [plot for plot in self.user.board.plots.values() if plot.isVisible()]
        if not plots:
            return [QPoint(1, self.window.height() - 2)] * count
        plot = self.pick(plots)
        corner = plot.mapTo(self.window, QPoint())
        sizes = plot.width(), plot.height()
        places = [corner + QPoint(*map(self.random.randrange, sizes)) for _ in range(count)]
        grips = self.user.drawn(
            plot, self.random.choice(["points", "unseen points", "handle", "nothing"])
        )
        if len(grips := grips[plot.view.box.contains(grips)]):
            places[0] = self.user.at(plot, grips[self.random.randrange(len(grips))])
        return places

    def click(self):
        self.user.click(*self.places(1), self.pick([LEFT, LEFT, RIGHT]))

    def drag(self):
        self.user.drag(*self.places(3))

    def interrupted_drag(self):
        first, second, third = self.places(3)
        self.user.hold(first)
        self.user.hover(second)
        for act in (lambda: None, self.random.choice([self.key, self.command])):
            act()
            # The drag and what interrupts it are one entry in the history, with one name.
            if (gesture := self.user.controller.history.gesture) and gesture.text in EDITS_POINTS:
                self.keeping.was_given_up = True
        self.user.hover(third)
        self.user.release(third)

    def zoom(self):
        [place] = self.places(1)
        self.user.wheel(place, self.pick([1, -1, 5, -5, 60, -60, 900, -900]))
        self.user.hover(place)

    def key(self):
        self.user.keys(self.pick(KEYS))

    def command(self):
        commands = self.window.commands()
        self.user.do(
            self.pick(n for n, a in commands.items() if a.isEnabled() and n not in AVOIDED)
        )

    def button(self):
        buttons = self.visible(Button) + self.visible(ActionButton)
        if buttons := [button for button in buttons if not button.menu()]:
            self.user.click(self.mid(self.pick(buttons)))

    def choose(self):
        if self.random.random() < 0.3:
            self.user.controller.view.show(method_panel=True)
        if choosers := [c for c in self.window.findChildren(Chooser) if c.isVisible()]:
            chooser = self.pick(choosers)
            self.user.choose(
                chooser.objectName(), self.pick(map(chooser.itemText, range(chooser.count())))
            )

    def fill_in(self):
        if fields := self.visible(Field):
            self.user.enter(self.pick(fields).objectName(), self.value())

    def edit_cell(self):
        self.user.controller.view.show(table=True)
        table = self.user.find("examples_table")
        if table.isVisible():
            table.setFocus()
            model, any_of = table.model(), self.random.randrange
            table.setCurrentIndex(model.index(any_of(model.rowCount()), any_of(2)))
            for key in ("Tab", "Return"):
                self.user.write(self.value())
                self.user.keys(key)

    def rate(self):
        if self.user.experiment.model != "recommender":
            self.user.do("task_recommender")
            return
        self.user.click(*self.places(1))
        if self.window.focusWidget().objectName() in ("ratings", "cell"):
            self.user.write(self.pick([*"012345", "1e6", "-2.5", "3x"]))
            self.user.keys(self.pick(["Return", "Return", "Tab", "Esc", "Ctrl+Z"]))

    def paint(self):
        if self.user.experiment.model != "gridworld":
            self.user.do("task_gridworld")
        elif self.user.data.isVisible():
            self.user.controller.view.show(brush=self.pick(range(4)))
            shares = self.random.random
            self.user.drag(*(self.user.within(self.user.data, shares(), shares()) for _ in "12"))

    def type_a_cost(self):
        self.user.do("task_landscape")
        if any(field.objectName() == "formula" for field in self.visible(Field)):
            terms = ["w^2", "b^2", "-w^3", "ln(w)", "sqrt(b)", "1/w", "sin(3w b)", "e^b", "(", "x"]
            costs = ["+".join(self.random.sample(terms, 2)), self.random.choice(samples.COSTS[1:])]
            self.user.enter("formula", self.pick(costs))

    def slide(self, name=None):
        slider = self.user.find(name or self.pick(["alpha_slider", "degree_slider"]))
        if slider.isVisible():
            reach = slider.width() // 2 - 1
            shifts = (QPoint(self.random.randint(-reach, reach), 0) for _ in range(3))
            self.user.drag(*(self.mid(slider) + shift for shift in shifts))

    def hold_out(self):
        self.user.hover(*self.places(1))
        names = "hold_out_30", "hold_out_50", "hold_out_point", "shows_penalty", "view_unseen"
        for name in self.random.sample(names, 2):
            self.do_if_enabled(self.pick([name]))

    def penalise(self):
        if not self.user.experiment.settings.has_penalty:
            self.do_if_enabled("shows_penalty")
        self.slide("penalty_slider")

    def example(self):
        self.window.importing.load_example(self.pick(resources.examples()))

    def lesson(self):
        self.window.lessons.open(self.pick(resources.lessons()), self.pick(range(12)))

    def answer(self):
        """Rightly or wrongly, at one of the lesson's questions."""
        controller = self.user.controller
        scenes = zip(controller.work.scenes, self.window.lessons.scenes().values(), strict=True)
        if not controller.frame.is_asking and (asking := [go for s, go in scenes if s.question]):
            self.random.choice(asking)()
        if controller.frame.is_asking and self.window.scene_bar.isVisible():
            self.window.setFocus()
            self.user.write(self.pick(["1", "2", "3", "0.5", "-1; 2", "0 0", "1e150; 1e150"]))
            self.user.keys(self.pick(["Return", "Return", "PgDown"]))
        for name in ("show_answer", "fresh_numbers"):
            if self.user.find(name).isVisible() and self.random.random() < 0.6:
                self.user.click(self.pick([name]))

    def present(self):
        """It ends more readily than it begins, since it hides most of the controls."""
        if self.window.presenting.screen or self.random.random() < 0.05:
            self.user.do("present")

    def present_with_notes(self):
        def write_notes(editor):
            editor.findChild(QWidget, "notes").setPlainText(self.pick(samples.FORMULAS))
            editor.accept()

        with answering(write_notes):
            self.user.do("add_scene")
        if not self.window.presenting.screen:
            self.user.do("present")

    def check_code(self):
        self.user.do(self.pick(["task_linear", "task_linear", "task_logistic"]))
        self.do_if_enabled("check_code")
        for dialog in filter(QWidget.isVisible, self.window.findChildren(CodeCheck)):
            dialog.output.setPlainText(self.pick([samples.printout(self.random)]))
            dialog.check()
            self.reached["checked run"] += bool(dialog.plots)

    def task(self):
        self.user.do(f"task_{self.pick(VIEWS)}")

    def network(self):
        self.user.do("task_logistic")
        self.user.do(self.pick(["use_network", "use_network", "use_curve"]))

    def teach(self):
        names = ["add_scene", "edit_lesson", "write_lesson", "save", *["forward", "backward"] * 2]
        self.do_if_enabled(self.pick(names))

    def bring_a_file(self):
        """One of the task's examples, in any form."""
        family = task_named(self.user.experiment.model).family
        rows = samples.rows_of(self.pick(samples.examples_of(family) or ["film-night"]))
        if family == "recommender":
            rows = self.random.choice([rows, samples.as_list(rows)])
        elif family in ("linear", "logistic"):
            rows = self.random.choice([rows, samples.marked_for_testing(rows)])
        form = self.pick(samples.GRID_FORMS if family == "gridworld" else samples.TABLE_FORMS)
        content = samples.TABLE_FORMS[form](rows, path := self.folder / "brought")
        if isinstance(content, str):
            QApplication.clipboard().setText(content)
            with self.noting_a_load(form):
                self.user.do("paste")
        else:
            path.write_bytes(content)
            with self.noting_a_load(form):
                self.window.open(path)

    def open_saved(self):
        fixture = self.pick(samples.FIXTURES)
        with self.noting_a_load(fixture.stem):
            self.window.open(Path(shutil.copy(fixture, self.dialogs.new_path(".descent"))))

    @contextmanager
    def noting_a_load(self, form):
        before = self.user.controller.frame.loads
        yield
        if self.user.controller.frame.loads != before:
            noun = task_named(self.user.experiment.model).data.noun
            self.reached.update([f"opened {form}", f"opened {noun}"])

    def export(self):
        if offered := [name for name in EXPORTS if self.window.commands()[name].isEnabled()]:
            self.user.do(self.pick(offered))

    def table(self):
        rng = np.random.default_rng(self.random.randrange(2**32))
        rows = rng.normal(size=(self.pick([1, 2, 3, 9, 40, 2500]), self.pick([2, 2, 2, 3, 5])))
        for column in rows.T:
            column *= self.pick([1, 1, 1, 0, 1e-149, 1e149, 1e-9, 1e6])
            column += self.pick([0, 0, 0, 2000, 1.7e9])
        if self.user.experiment.model in ("logistic", "network"):
            rows[:, -1] = rng.integers(self.pick([1, 2, 2, 4]), size=len(rows))
        if self.user.experiment.model == "multilabel":
            rows = np.column_stack([rows, rng.integers(2, size=(len(rows), self.pick([1, 2, 3])))])
        np.savetxt(path := self.folder / "table.csv", rows, delimiter=",")
        self.window.open(path)

    def reopen(self):
        path = self.folder / "work.descent"
        path.unlink(missing_ok=True)
        with answering(name_file(path), otherwise=self.dialogs.agree):
            self.user.do("save_as")
        rows = points_of(self.user.controller.stage)
        self.window.open(path)
        assert points_of(self.user.controller.stage) == rows
        assert self.user.controller.work.origin.path == path

    def run(self):
        if not self.user.controller.frame.playing and self.window.commands()["run"].isEnabled():
            self.user.do("run")

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(
                *self.pick([(640, 600), (900, 600), (1280, 800), (1000, 900), (1500, 620)])
            )

    def nearly_close(self):
        if self.user.controller.work.is_unsaved:
            with answering(otherwise=CANCEL):
                assert not self.window.close()

    def check(self):
        """The picture is one true run of the experiment as it is now."""
        user, controller = self.user, self.user.controller
        assert not controller.frame.in_gesture
        assert not user.non_numbers()
        save(document_of(controller.moment, "Any moment"), path := self.folder / "check.descent")
        is_kept = points_of(load(path).stage) == points_of(controller.stage)
        assert is_kept or controller.work.practice  # fresh numbers are never saved
        controller.playhead.go_to(min(user.step, LONGEST_CHECKED))
        user.settle()
        frame, fresh = controller.frame, Trajectory(user.experiment)
        while fresh.computed < frame.step and not fresh.is_complete:
            fresh.extend(min(frame.step - fresh.computed, 512))
        expected = fresh.path(0, frame.step).thetas
        slack = 1e-6 * abs(expected).max()
        for plot in filter(QWidget.isVisible, user.board.plots.values()):
            assert plot.frame is frame
        np.testing.assert_allclose(frame.path.thetas, expected, atol=slack)
        contours = user.board.cost.contours
        if contours.isVisible() and fresh.model.can_learn:
            drawn = user.drawn(contours, "path")
            if frame.run.diverges:  # its first hops are drawn, and any that are forecast
                expected = expected[: OVERSHOOTS_SHOWN + 1]
                drawn = user.drawn(contours, "hops")[: len(expected)]
            np.testing.assert_allclose(drawn, expected[:, frame.axes], atol=slack)
