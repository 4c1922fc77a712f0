"""What undo restores, where it came from, and whether it has been saved."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import resources
from engine.dataset import Dataset
from engine.document import Document
from engine.experiment import Experiment
from engine.other_tasks import OtherTasks
from engine.saved.contents import Scene
from engine.saved.snapshot import Display, Pin, Stage
from engine.tables import Selection, Source, Table


@dataclass(eq=False)
class Origin:
    """One piece of work through all of its edits."""

    name: str = ""  # without one, it goes by its example's
    lesson: str | None = None  # of the course
    path: Path | None = None  # where Save writes
    stamp: int | None = None  # when that file was last changed, as far as this work knows
    saved: "Work | None" = None  # as it was opened or last saved
    discarded: "Work | None" = None  # as it was when the user chose not to save it
    keeps_unused: dict[Table, bool] = field(default_factory=dict)  # columns, in that file


@dataclass(frozen=True)
class Work:
    experiment: Experiment
    origin: Origin = field(default_factory=Origin)
    pins: tuple[Pin, ...] = ()
    selection: Selection | None = None
    example: str | None = None
    source: Source | None = None  # the file or the pasted text that was read last
    other_tasks: OtherTasks = OtherTasks()
    scenes: tuple[Scene, ...] = ()
    scene: int | None = None
    left_scene: int | None = None  # for another task, so that switching back returns to it
    practice: Scene | None = None  # with fresh numbers, in the scene's place; it is never saved
    is_writing: bool = False  # so edits belong to the scene; otherwise they are what-ifs

    def stage(self, step: int = 0, display: Display = Display()) -> Stage:  # noqa: B008
        return Stage(self.experiment, self.pins, step, display, self.selection, self.example)

    def showing(self, stage: Stage) -> "Work":
        shown = replace(self, experiment=stage.experiment, pins=stage.pins)
        return replace(shown, selection=stage.selection, example=stage.example)

    def marked_saved(self) -> "Work":
        """Only what changes from here on can be unsaved."""
        self.origin.saved = self
        return self

    def written(self, display: Display) -> "Work":
        """While a lesson is being written, the scene is what the screen shows."""
        scene = self.current_scene
        if not (self.is_writing and scene and scene.stage) or self.practice:
            return self
        changed = replace(scene, stage=self.stage(scene.stage.step, display))
        scenes = (changed if at == self.scene else old for at, old in enumerate(self.scenes))
        return replace(self, scenes=tuple(scenes))

    def with_scenes(self, scenes: tuple[Scene, ...]) -> "Work":
        """The screen belongs to none of them yet."""
        return replace(self, scenes=scenes, scene=None, left_scene=None, practice=None)

    def at_scene(self, place: int, parks: bool = True, practice: Scene | None = None) -> "Moment":
        """What the user made outside the scenes waits under its task, and so stays in the file."""
        waiting = {stage.experiment.model: stage for stage in self.waiting}
        if parks and self.scene is None and self.has_made(self.stage(), self.scene_stages):
            waiting[self.experiment.model] = self.stage()
        stage = (practice or self.scenes[place]).stage or Stage()
        others = OtherTasks((*waiting.values(),))
        shown = replace(self.showing(stage), scene=place, left_scene=None, other_tasks=others)
        return Moment(replace(shown, practice=practice), stage.step, stage.display)

    @property
    def waiting(self) -> tuple[Stage, ...]:
        return self.other_tasks.up_to_date(self.stage())

    @property
    def name(self) -> str:
        example = self.shown_example
        return self.origin.name or (example.name if example else "Untitled")

    @property
    def shown_example(self) -> resources.Example | None:
        return resources.examples().get(self.example or "")

    @property
    def current_scene(self) -> Scene | None:
        return None if self.scene is None else self.practice or self.scenes[self.scene]

    @property
    def is_scene_changed(self) -> bool:
        """Whether its prepared answer may no longer hold."""
        stage = self.current_scene.stage if self.current_scene else None
        return stage is not None and stage.experiment != self.experiment

    @property
    def has_what_if(self) -> bool:
        scene = self.current_scene
        if scene is None or scene.stage is None:
            return False
        return (self.experiment, self.pins) != (scene.stage.experiment, scene.stage.pins)

    @property
    def is_unsaved(self) -> bool:
        """Trying settings on an example or the course is not work to keep; on a file it is."""
        saved = self.origin.saved
        if self == self.origin.discarded:
            return False
        if saved is None or self.scenes != saved.scenes:
            return True
        if self.origin.path is None:
            return any(self.has_made(s, [*saved.stages, *self.scene_stages]) for s in self.stages)
        return not self._contents <= saved._contents

    def has_made(self, stage: Stage, known: list[Stage]) -> bool:
        """Whether the stage has points or pins of the user's that are in none of those known."""
        data = stage.experiment.data
        is_known = any(data == each.experiment.data for each in known)
        # Data of a task's own kind may hold work, such as names, before it has any examples.
        is_blank = not (data or data.unseen) if isinstance(data, Dataset) else data == type(data)()
        if not (is_blank or is_known or self._can_be_read_again(stage)):
            return True
        texts = {each.experiment.settings.own_text for each in known}
        if stage.experiment.settings.own_text not in {"", *texts}:
            return True
        pins = {pin for each in known for pin in each.pins}
        return any(pin not in pins and not pin.is_automatic for pin in stage.pins)

    @property
    def is_own_lesson(self) -> bool:
        saved = self.origin.saved
        is_as_shipped = self.origin.lesson and saved and saved.scenes == self.scenes
        return bool(self.scenes) and not is_as_shipped

    @property
    def stages(self) -> list[Stage]:
        """Of the task on the screen, and of those that wait."""
        return [self.stage(), *self.other_tasks.stages]

    @property
    def scene_stages(self) -> list[Stage]:
        return [scene.stage for scene in (*self.scenes, self.practice) if scene and scene.stage]

    @property
    def _contents(self) -> set[tuple[Experiment, tuple[Pin, ...]]]:
        """A scene as it stands, or a mere look at another task, adds nothing."""
        if self.current_scene:
            adds = self.has_what_if
        else:
            adds = bool(self.pins) or self.experiment != self.other_tasks.first_visit
        stages = self.stages if adds else self.other_tasks.stages
        return {(stage.experiment, stage.pins) for stage in stages}

    def _can_be_read_again(self, stage: Stage) -> bool:
        if stage.selection is None or stage.is_edited:
            return False
        return stage.is_example or self.is_in_a_file(stage.selection.table)

    def is_in_a_file(self, table: Table) -> bool:
        source = self.source
        return bool(source and source.is_file and any(t.body is table.body for t in source.tables))


@dataclass(frozen=True)
class Moment:
    """Work, with the view of it where that is to be restored too."""

    work: Work
    playhead: float | None = None
    display: Display | None = None


def document_of(moment: Moment, title: str) -> Document:
    if moment.work.practice and moment.work.scene is not None:
        moment = moment.work.at_scene(moment.work.scene)
    work = moment.work
    stage = work.stage(int(moment.playhead or 0), moment.display or Display())
    return Document(stage, work.scenes, title, work.scene, work.waiting)


def moment_of(document: Document, origin: Origin) -> Moment:
    stage = document.stage
    others = OtherTasks(document.other_tasks, stage.experiment.data)
    work = Work(stage.experiment, origin, other_tasks=others)
    work = replace(work, scenes=document.scenes, scene=document.scene)
    return Moment(work.showing(stage), stage.step, stage.display)
