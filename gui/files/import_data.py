"""Other data takes the screen: an example, a file, pasted text, or another task's points."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication, QWidget

import resources
from engine.data.held_out import with_share_held_out
from engine.data.made_up import SAMPLERS
from engine.dataset import Dataset
from engine.defaults import settle
from engine.edits import with_data
from engine.errors import require
from engine.experiment import Experiment, Start
from engine.other_tasks import OtherTasks
from engine.saved.snapshot import Display, Stage
from engine.tables import Hints, Selection, Source, Table, read_text
from engine.tables.split import with_marked_rows_held_out
from engine.tasks import task_for, task_named
from engine.text.numbers import counted
from gui.background.progress_task import wait_for
from gui.dialogs.messages import ask_either, confirm_discard, show_text
from gui.files.table_source import first_choice, pick_columns, read_source, skipped_text
from gui.state import Controller, Moment, Origin, Work
from gui.state.command import Listing
from gui.tasks import VIEWS

DROP = "Other columns start afresh, without any pins or edits to the data. Drop yours?"


def _examples_of(model: str) -> list[str]:
    family, examples = task_named(model).family, resources.examples()
    return [key for key in examples if task_named(examples[key].model).family == family]


def _as_marked(selection: Selection, model: str) -> Selection:
    if not task_named(model).data.holds_out:
        return selection
    return wait_for(partial(with_marked_rows_held_out, selection))


def _experiment_on(selection: Selection, model: str, method: str = "plain") -> Experiment:
    return wait_for(partial(settle, Experiment(selection.data, model, method=method)))


def _sample(key: str, seed: int, hold_out: float) -> Dataset:
    return with_share_held_out(SAMPLERS[key](seed), hold_out, seed)


class Importing:
    def __init__(self, parent: QWidget, controller: Controller, may_discard: Callable[[], bool]):
        self._parent, self._controller, self._may_discard = parent, controller, may_discard

    def examples(self) -> Listing:
        keys = _examples_of(self._controller.experiment.model)
        return {resources.examples()[key].name: partial(self.load_example, key) for key in keys}

    def load_example(self, key: str, undoable: bool = True) -> None:
        stage = self._example(key)
        self._load(Work(stage.experiment).showing(stage).marked_saved(), stage.display, undoable)

    def new_sample(self) -> None:
        work = self._controller.work
        old, seed = work.experiment, work.experiment.seed + 1
        share = old.data.unseen_count / max(1, len(old.data) + old.data.unseen_count)
        data = task_named(old.model).data.shared(_sample(str(work.example), seed, share))
        experiment = settle(replace(with_data(old, data or old.data), seed=seed))
        # The other models of this task keep their settings.
        family = task_named(old.model).family
        kept = tuple(s for s in work.waiting if task_named(s.experiment.model).family == family)
        fresh = Work(experiment, pins=work.pins, example=work.example)
        fresh = replace(fresh, other_tasks=OtherTasks(kept, old.data)).marked_saved()
        self._load(fresh, self._controller.view.display)

    def switch_task(self, model: str) -> None:
        controller, work = self._controller, self._controller.work
        if task_named(work.experiment.model).family == model:
            model = work.experiment.model
        else:
            model = work.other_tasks.latest_of(model)
        is_waiting = any(stage.experiment.model == model for stage in work.other_tasks.stages)
        if model == work.experiment.model and not is_waiting:
            return
        left = None if work.left_scene is None else work.scenes[work.left_scene].stage
        if work.left_scene is not None and left and left.experiment.model == model:
            controller.load("Switch task", work.at_scene(work.left_scene), keeps=True)
            return
        shown = work.stage(controller.frame.step, controller.view.display.with_all_controls())
        others = work.other_tasks
        lends_edits = work.current_scene and work.has_made(shown, work.scene_stages)
        if work.current_scene:  # it lends its points, but stays in its lesson
            shown, others = replace(shown, pins=()), replace(others, first_visit=shown.experiment)
            work = replace(work, scene=None, left_scene=work.scene)
        keys = _examples_of(model)  # the first stands in; a task with none opens empty
        first = partial(self._example, keys[0]) if keys else partial(Stage, Experiment(model=model))
        stage, others = wait_for(partial(others.switch, shown, model, first))
        if lends_edits:  # only the new task has them now, so this is no mere look at it
            others = replace(others, first_visit=None)
        display = self._display if stage.display == Display() else stage.display
        switched = replace(work.showing(stage), other_tasks=others)
        controller.load("Switch task", Moment(switched, stage.step, display), keeps=True)
        if stage.is_example and len(shown.experiment.data) and not shown.is_example:
            noun = task_named(shown.experiment.model).data.noun
            detail = f"This task cannot use your {noun}. Switch back, and nothing is lost."
            controller.notices.tell("Here is an example.", detail)

    def paste(self) -> None:
        self.read_text(QApplication.clipboard().text())

    def read_text(self, text: str) -> None:
        require(text.strip(), "There is no text to paste. Copy two columns of a spreadsheet first.")
        self.open_table(text)

    def choose_columns(self) -> None:
        work, needs = self._controller.work, task_named(self._model).data
        data, current, is_edited = work.experiment.data, work.selection, work.stage().is_edited
        # Edited points are chosen from as they are, unless their table has other columns to offer.
        is_points = isinstance(data, Dataset)
        if current is None or (is_points and is_edited and not current.has_spare_columns):
            source = Source([wait_for(partial(Table.of, data))])
            work, current, is_edited = replace(work, example=None), None, False
        elif work.source and any(t.body is current.table.body for t in work.source.tables):
            source = work.source
        else:
            source = Source([current.table])
        if is_points and data.variables[-1].labels and not needs.takes_labels:
            current = None  # its labels only ride along
        if not (picked := pick_columns(self._parent, source, needs, current)):
            return
        source, selection = picked
        if current and selection.is_like(current):
            return
        has_pins = any(not pin.is_automatic for pin in work.pins)
        if not (is_edited or has_pins) or confirm_discard(self._parent, DROP):
            selection = _as_marked(selection, self._model)
            experiment = _experiment_on(selection, self._model, work.experiment.method)
            chosen = replace(work, experiment=experiment, source=source, selection=selection)
            display = self._display
            if work.current_scene:  # it keeps its choice of views
                display = replace(display, hidden=self._controller.view.display.hidden)
            self._controller.load("Choose columns", Moment(replace(chosen, pins=()), 0, display))

    def show_skipped(self) -> None:
        if selection := self._controller.work.selection:
            show_text(self._parent, "Skipped rows", skipped_text(selection))

    def _example(self, key: str) -> Stage:
        example = resources.examples()[key]
        settings, selection = dict(example.settings), None
        needs = task_named(example.model).data
        if needs.has_own_format:
            selection = needs.read(example.path, Hints())
            settings["data"] = selection.data
        elif example.file:
            table = read_text(example.path.read_text(encoding="utf-8"), name=example.path.stem)[0]
            named = tuple(table.find(name) for name in [*example.x, example.y] if name)
            selection = _as_marked(
                needs.select(table, named or needs.default_columns(table)), example.model
            )
            settings["data"] = selection.data
        elif key in SAMPLERS:
            settings["data"] = _sample(key, settings.get("seed", 0), example.hold_out)
        if "start" in settings:
            settings["start"] = Start(tuple(settings["start"]))
        shown = example.display.items()
        chosen: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in shown}
        display = replace(self._display, **chosen)
        return Stage(settle(Experiment(**settings)), (), 0, display, selection, key)

    def open_table(self, content: Path | str) -> bool:
        """A file, or pasted text."""
        if not (chosen := self._read(content)):
            return False
        model, source, selection = chosen
        experiment = _experiment_on(selection, model)
        name = content.name if isinstance(content, Path) else "Pasted data"
        work = Work(experiment, Origin(name), source=source, selection=selection)
        work.origin.saved = work if source.is_file else None
        if not (self._controller.work.is_own_lesson or self._may_discard()):
            return False
        self._load(work, self._display)
        if count := self._controller.frame.unseen_count:
            detail = "A column of the table marks them. Edit > Hold Out gives them back."
            self._controller.notices.tell(f"{counted(count, 'row')} held out.", detail)
        return True

    def _read(self, content: Path | str) -> tuple[str, Source, Selection] | None:
        """With the task that it is for. None if the user cancels."""
        if (needs := task_named(self._model).data).has_own_format:
            selection = wait_for(partial(needs.read, content, Hints()))
            source = Source([selection.table], is_file=isinstance(content, Path))
            return self._model, source, selection
        source = read_source(content)
        model = self._model_for(source.tables[0])
        if not (model and (picked := first_choice(self._parent, source, task_named(model).data))):
            return None
        source, selection = picked
        return model, source, _as_marked(selection, model)

    def _load(self, work: Work, display: Display, undoable: bool = True) -> None:
        """Data that is fetched within a lesson of the user's own is for its next scene."""
        controller, text = self._controller, f"Load {work.name}"
        if (lesson := controller.work).is_own_lesson:
            joined = replace(work, origin=lesson.origin, other_tasks=OtherTasks(lesson.waiting))
            joined = replace(joined, scenes=lesson.scenes, is_writing=lesson.is_writing)
            controller.load(text, Moment(joined, 0, display), keeps=True)
        else:
            controller.load(text, Moment(work, 0, display), undoable)

    def _model_for(self, table: Table) -> str | None:
        """A table that is plainly another task's is offered to that. None if the user cancels."""
        task = wait_for(partial(task_for, table))
        if task is None or task.name == self._model or task.name not in VIEWS:
            return self._model
        noun = task.data.noun
        text = f"This looks like a table of {noun}. Open it in the task “{VIEWS[task.name].label}”?"
        answer = ask_either(self._parent, text, f"Open as {noun.title()}", "Stay in This Task")
        if answer is None:
            return None
        return task.name if answer else self._model

    @property
    def _model(self) -> str:
        """That new data is for."""
        model = self._controller.experiment.model
        return model if task_named(model).data.reads_tables else Experiment.model

    @property
    def _display(self) -> Display:
        """The overlays stay; whatever belonged to the old data, example or scene goes."""
        work = self._controller.work
        display = Display() if work.current_scene else self._controller.view.display
        if example := work.shown_example:
            display = replace(display, **{name: getattr(Display, name) for name in example.display})
        display = replace(display, axes=Display.axes, against=None, brush=0, predict_at=None)
        display = replace(display, fixed_frame=None, diagram=True)
        return replace(display, cell=None).with_all_controls()
