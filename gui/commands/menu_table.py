"""One table of commands, which feeds the menus, the buttons, the shortcuts and the help sheet."""

import sys
from dataclasses import replace
from functools import partial
from typing import Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from engine import edits
from engine.data.made_up import SAMPLERS
from engine.saved.snapshot import Display
from engine.tasks import task_named
from gui.commands.unseen_commands import hold_out_menu, penalty_command
from gui.dialogs import applications, help_sheets
from gui.exports import export_menu
from gui.exports.answer_sheet import export_answers
from gui.files.import_data import Importing
from gui.files.open_save import Files
from gui.panels.main_layout import MainLayout
from gui.panels.status import Status
from gui.state import Controller, Editing, Frame
from gui.state.command import Command, Menu, Submenu, switch, toggle
from gui.state.parts import CARDS, STUDIES, Part
from gui.style.appearance import Appearance
from gui.style.theme import THEME_NAMES
from gui.tasks import VARIANTS, VIEWS
from gui.teaching.code_check import check_code
from gui.teaching.lesson_player import LessonPlayer
from gui.teaching.presenting import Presenting

Key = QKeySequence.StandardKey
unlisted = partial(Command, is_in_menu=False)
of_points = partial(Command, part=Part.POINTS)
of_data = partial(of_points, or_part=Part.OWN_DATA)


class Targets(Protocol):
    """What the commands act on. The panels are made later, since their buttons are commands."""

    controller: Controller
    editing: Editing
    importing: Importing
    files: Files
    lessons: LessonPlayer
    appearance: Appearance
    presenting: Presenting
    board: MainLayout
    status: Status

    def window(self) -> QWidget: ...
    def commands(self) -> dict[str, QAction]: ...
    def open_another(self) -> object: ...
    def quit(self) -> None: ...


def menu_bar(app: Targets) -> list[Submenu]:
    return [
        Submenu("&File", _file(app)),
        Submenu("&Edit", _edit(app)),
        Submenu("&Run", _run(app)),
        Submenu("&View", _view(app)),
        Submenu("&Teach", _teach(app)),
        Submenu("&Help", _help(app)),
    ]


def _own(app: Targets, menu: str) -> list[Command]:
    """The commands that tasks bring to a menu. Several tasks may bring the same one."""
    commands: dict[str, Command] = {}
    tasks: dict[str, set[str]] = {}
    for model, view in (VIEWS | VARIANTS).items():
        for command in view.commands(app.controller, app.editing).get(menu, []):
            commands[command.name] = command
            tasks.setdefault(command.name, set()).add(model)
    return [replace(command, tasks=frozenset(tasks[name])) for name, command in commands.items()]


def _file(app: Targets) -> Menu:
    files, importing, controller = app.files, app.importing, app.controller
    columns = partial(of_data, enabled=_has_columns)
    skips = partial(Command, enabled=lambda f: f.work.selection and f.work.selection.skipped)
    return [
        Command("new_window", "New &Window", app.open_another, (Key.New,)),
        Command("open", "&Open…", files.choose_and_open, (Key.Open,)),
        Submenu("Open Recent", lambda: {str(p): partial(files.open, p) for p in files.recent}),
        Submenu("Unsaved Work", files.set_aside),
        Submenu("Examples", importing.examples),
        None,
        Command("save", "&Save", files.save, (Key.Save,)),
        Command("save_as", "Save &As…", files.save_as, (Key.SaveAs, "Ctrl+Shift+S")),
        None,
        columns("columns", "Choose &Columns…", importing.choose_columns, short="Columns…"),
        skips("skipped", "S&kipped Rows…", importing.show_skipped),
        Submenu("Export", export_menu(app.window(), controller, lambda: app.board, app.commands)),
        None,
        Command("close", "Close Window", app.window().close, ("Ctrl+W",)),
        Command("quit", "&Quit", app.quit, (Key.Quit, "Ctrl+Q")),
    ]


def _has_columns(frame: Frame) -> bool:
    selection = frame.work.selection
    return bool(frame.variables or (selection and selection.columns))


def _edit(app: Targets) -> Menu:
    controller, importing = app.controller, app.importing
    redo_keys, remove_keys = (Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"), (Key.Delete, "Backspace")
    of_sample = partial(Command, enabled=lambda f: f.work.example in SAMPLERS)
    return [
        Command("undo", "&Undo", controller.undo, (Key.Undo,), enabled=lambda f: f.can_undo),
        Command("redo", "&Redo", controller.redo, redo_keys, enabled=lambda f: f.can_redo),
        None,
        Command("paste", "&Paste Table", importing.paste, (Key.Paste,)),
        of_points("remove", "Remove Poin&t", lambda: app.board.remove_point(), remove_keys),
        of_data("clear", "&Clear {Data}", app.editing.clear),
        of_sample("new_sample", "&New Sample", importing.new_sample, ("N",)),
        *_own(app, "edit"),
        Submenu(
            "&Hold Out", hold_out_menu(app.window(), controller, lambda: app.board.chosen_point)
        ),
        toggle(controller, "snap", "Snap to &Grid", "G", part=Part.POINTS),
    ]


def _run(app: Targets) -> Menu:
    controller, playhead, editing = app.controller, app.controller.playhead, app.editing
    auto_alpha = switch(controller, lambda f: f.experiment.auto_alpha, editing.set_auto_alpha)
    auto_scaling = switch(controller, lambda f: f.experiment.auto_scaling, editing.set_auto_scaling)
    hold_b = switch(controller, lambda f: not f.experiment.intercept, editing.hold_b)
    of_run, of_alpha = partial(Command, part=Part.RUN), partial(Command, part=Part.ALPHA)
    of_start, of_pins = partial(Command, part=Part.START), partial(Command, part=Part.COMPARE)
    advice = "Take the Status Line's Advice"
    rates, race = partial(editing.compare, edits.three_rates), partial(editing.compare, edits.race)
    check = partial(check_code, app.window(), controller)
    own_start = partial(of_start, enabled=lambda f: f.experiment.start)
    return [
        Command("run", "&Run or Pause", playhead.toggle_run, ("Space", "F5", "Shift+F5")),
        Command("step", "&Step", playhead.step, ("Right",)),
        Command("back", "&Back", playhead.back, ("Left",)),
        Command("reset", "R&eset", playhead.reset, ("Home",)),
        Command("end", "Go to the E&nd", partial(playhead.go_to, float("inf")), ("End",)),
        of_run("go_to", "&Go to Step…", lambda: app.board.ask_for_step(), ("Ctrl+G",)),
        unlisted("forward", "Forward in a Lesson, or One Step", app.lessons.forward, ("PgDown",)),
        unlisted("backward", "Back in a Lesson, or One Step", app.lessons.backward, ("PgUp",)),
        None,
        of_alpha("larger_alpha", "Larger α", partial(editing.scale_alpha, 1), ("]", "Ctrl+Up")),
        of_alpha(
            "smaller_alpha", "Smaller α", partial(editing.scale_alpha, -1), ("[", "Ctrl+Down")
        ),
        auto_alpha("auto_alpha", "Pick α &Automatically", part=Part.ALPHA),
        auto_scaling("auto_scaling", "Pick Scaling A&utomatically", part=Part.SCALING),
        hold_b("hold_b", "&Hold {b} at 0", part=Part.HOLD_B),
        penalty_command(controller),
        unlisted("remedy", advice, lambda: app.status.apply_remedy(), ("Ctrl+Return",)),
        None,
        of_start("continue", "&Continue from Here", editing.continue_from_here),
        own_start("default_start", "Default Start", partial(editing.set_start, None)),
        *_own(app, "run"),
        None,
        of_pins("pin", "&Pin This Run", editing.pin, ("P",)),
        Command("three_rates", "Too Small, Good, Too &Large", rates, part=Part.THREE_RATES),
        Command("race", "Race the &Methods", race, part=Part.METHOD),
        of_pins("unpin", "Unpin All", editing.unpin, enabled=lambda f: f.work.pins),
        None,
        Command("check_code", "Chec&k My Code…", check, part=Part.CODE_CHECK),
    ]


def _show(app: Targets) -> Menu:
    flag = partial(toggle, app.controller)
    contours = partial(flag, part=Part.CONTOURS)
    in_turn = partial(contours, enabled=lambda f: f.experiment.is_plain_batch and len(f.axes) > 1)
    return [
        flag("best_fit", "&Best Fit", "F", part=Part.BEST_FIT),
        flag("residuals", "&Residuals", "R", part=Part.RESIDUALS),
        *_own(app, "show"),
        None,
        flag("forecast", "&Forecast of the Path", "D", part=Part.FORECAST),
        contours("arrow", "Downhill &Arrow", "A"),
        contours("equal_aspect", "E&qual Scales for the Cost", "Q"),
        in_turn("sequential", "One-After-the-Other Update"),
        None,
        _log_axis(app, "log_cost", "&Log Scale for the Cost", "L"),
        _log_axis(app, "log_steps", "Log Scale for the S&teps", "Shift+L"),
        flag("whole_equations", "Long Equations in F&ull", part=Part.NOTATION),
        flag("each_example", "Each E&xample's Terms", "X", part=Part.TERMS),
        flag("theta", "θ₀, θ₁ and h for b, w and f", part=Part.NOTATION),
    ]


def _log_axis(app: Targets, axis: str, text: str, key: str) -> Command:
    """Ticked by the app too. Turning it back to the app's choice hands that choice back."""

    def is_on(frame: Frame) -> bool:
        return bool(getattr(frame.curve_axes, axis))

    def flip() -> None:
        frame = app.controller.frame
        automatic = is_on(replace(frame, display=Display()))
        app.controller.view.show(**{axis: not automatic if is_on(frame) == automatic else None})

    of_cost = partial(Command, enabled=lambda f: Part.J in f.parts, part=Part.CURVE)
    return of_cost(axis, text, flip, (key,), checked=is_on)


def _view(app: Targets) -> Menu:
    look, view = app.appearance, app.controller.view

    def task(number: int, model: str) -> Command:
        choose = partial(app.importing.switch_task, model)
        command = Command(f"task_{model}", VIEWS[model].label, choose, (f"Alt+{number}",))
        return replace(command, checked=lambda f: task_named(f.experiment.model).family == model)

    def panel(card: str, name: str, text: str, key: str, part: Part) -> Command:
        """One that was crowded out counts as closed, so that one click brings it back."""

        def is_open(frame: Frame) -> bool:
            return getattr(frame.display, name) and app.board.crowded_out(frame) != card

        def turn(opens: bool) -> None:
            if opens:
                app.board.latest_panel = card
            view.show(**{name: opens})
            if opens:
                app.board.enter_panel(card)

        return switch(app.controller, is_open, turn)(name, text, keys=(key,), part=part)

    def cost(name: str, text: str, key: str, part: Part) -> Command:
        choose = partial(view.show, cost_view=name, study=None, diagram=False)
        command = Command(f"view_{name}", f"Cost: {text}", choose, (key,), text, part=part)
        return replace(
            command, checked=lambda f: f.cost_view == name and not (f.study or f.shows_diagram)
        )

    def study(name: str, text: str, key: str) -> Command:
        choose, short = partial(view.show, study=name), name.capitalize()
        command = Command(f"view_{name}", text, choose, (key,), short, part=STUDIES[name])
        return replace(command, checked=lambda f: f.study == name)

    def filling(number: int, card: Part) -> Command:
        def fill(is_on: bool) -> None:
            view.show(filling=card if is_on else None)

        command = switch(app.controller, lambda f: f.display.filling == card, fill)
        return command(f"fill_{card}", CARDS[card], keys=(f"Ctrl+{number}",))

    def theme(name: str) -> Command:
        choose = partial(look.choose, name)
        return Command(name, name.title(), choose, checked=lambda f: f.theme.name == name)

    show_diagram = partial(view.show, diagram=True, study=None)
    diagram = Command("view_diagram", "The Network’s Diagram", show_diagram, short="Network")
    next_theme = Command("next_theme", "Next Theme", look.choose_next, ("T",))
    return [
        Submenu("Task", [task(number, model) for number, model in enumerate(VIEWS, 1)]),
        Submenu("Show", _show(app)),
        panel("table", "table", "&Table", "Ctrl+T", Part.POINTS),
        panel("method", "method_panel", "&Method", "Ctrl+E", Part.COMPARE),
        toggle(app.controller, "folded", "Fold the Lower &Row Away", "Ctrl+L"),
        None,
        cost("contour", "Contour", "C", Part.CONTOURS),
        cost("bowl", "Bowl", "O", Part.CONTOURS),
        cost("slice", "One Parameter", "J", Part.SLICE),
        replace(diagram, checked=lambda f: f.shows_diagram, part=Part.DIAGRAM),
        study("weights", "&Weights", "W"),
        study("unseen", "Seen a&nd Unseen Cost", "Shift+V"),
        Command(
            "fix_frame",
            "Fi&x the Cost’s Frame",
            lambda: app.board.cost.toggle_fixed_frame(),
            checked=lambda f: f.fixed_frame is not None,
            part=Part.COST,
        ),
        Submenu("Fill the Window With", [filling(n, card) for n, card in enumerate(CARDS, 1)]),
        Command("fit", "&Fit the Plots to the Data", lambda: app.board.fit_plots(), ("Z",)),
        None,
        Submenu("Theme", [*map(theme, THEME_NAMES), next_theme]),
        Command("larger", "&Larger Text", partial(look.resize_text, 1), (Key.ZoomIn, "Ctrl+=")),
        Command("smaller", "&Smaller Text", partial(look.resize_text, -1), (Key.ZoomOut,)),
        Command("usual_size", "&Usual Size", partial(look.resize_text, 0), ("Ctrl+0",)),
    ]


def _teach(app: Targets) -> Menu:
    def hand_in() -> None:
        export_answers(app.window(), app.controller.work, app.lessons.homework.answers)

    presenting, lessons, playhead = app.presenting, app.lessons, app.controller.playhead
    present = partial(Command, checked=lambda f: f.theme.is_presenting)
    on_stage = partial(unlisted, enabled=lambda f: f.theme.is_presenting)
    of_lesson = partial(Command, needs_lesson=True)
    what_if = partial(of_lesson, enabled=lambda f: f.work.has_what_if)
    keeps = partial(of_lesson, enabled=lambda f: f.work.has_what_if and not f.work.practice)
    in_scene = partial(of_lesson, enabled=lambda f: f.work.current_scene)
    write = switch(app.controller, lambda f: f.work.is_writing, lessons.set_writing)
    write = partial(write, needs_lesson=True, enabled=lambda f: not f.theme.is_presenting)
    answers = partial(of_lesson, enabled=lambda f: any(scene.question for scene in f.work.scenes))
    keep = "&Keep the What-If in the Scene"
    usual = Key.FullScreen if sys.platform == "darwin" else "F11"  # which shows a Mac's desktop
    return [
        present("present", "&Present", presenting.toggle, (usual, "Ctrl+Shift+F", "F11")),
        Submenu("Present On", presenting.screens),
        Command("blank", "&Blank the Screen", presenting.toggle_blank, ("B", ".")),
        on_stage("escape", "Run or Pause While Presenting", playhead.toggle_run, ("Esc",)),
        None,
        Submenu("Lessons", lessons.course),
        Submenu("Go to Scene", lessons.scenes),
        answers("export_answers", "Export &My Answers…", hand_in),
        Command("start_afresh", "&Forget My Answers…", lessons.homework.start_afresh),
        None,
        Command("add_scene", "&Add This as a Scene…", lessons.add_scene, ("Ctrl+Shift+A",)),
        of_lesson("edit_lesson", "&Edit the Lesson…", lessons.edit),
        write("write_lesson", "&Write the Lesson: Changes Belong to the Scene"),
        keeps("keep_what_if", keep, lessons.keep_what_if, short="Keep in the scene"),
        what_if("drop_what_if", "&Drop the What-If", lessons.drop_what_if, short="Drop"),
        in_scene("leave_scene", "&Leave the Scene", lessons.leave),
    ]


def _help(app: Targets) -> Menu:
    def glossary() -> None:
        help_sheets.show_glossary(parent, app.controller.experiment.model)

    parent, first_lesson = app.window(), app.lessons.open_first
    add, remove = partial(applications.add, parent), partial(applications.remove, parent)
    return [
        Command("first_lesson", "&Start Lesson 1", first_lesson, short="Start lesson 1  ›"),
        Command("glossary", "&Glossary of Symbols", glossary, ("Shift+F1",)),
        Command("keys", "&Keys", partial(help_sheets.show_keys, parent), ("F1",)),
        Command("log", "Where Is the &Log?", partial(help_sheets.show_log, parent)),
        None,
        Command("add_to_desktop", "Add to &My Applications", add),
        Command("remove_from_desktop", "&Remove from My Applications", remove),
        None,
        Command("about", "&About", partial(help_sheets.show_about, parent)),
    ]
