"""All that one file holds. A lesson's figures come from the engine, never from the file."""

from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass, field, replace
from typing import Literal

from ..errors import require
from ..tables import Table
from ..training.stepper import FARTHEST_STEP
from .picture import Picture
from .snapshot import Stage

MAX_CHOICES = 6

QuestionKind = Literal["line", "landing", "choice", "number"]
Stop = int | Literal["end"]


@dataclass(frozen=True)
class Question:
    """The class draws its line, marks the next step, picks a choice or gives a number."""

    kind: QuestionKind
    prompt: str
    explanation: str = ""
    choices: tuple[str, ...] = ()
    correct: int = 0
    quantity: str = "cost"  # for a number: the name of the answer in `quantities`
    also_right: tuple[int, ...] = ()  # the places of other choices that can be defended
    choice_hints: tuple[str, ...] = ()  # what to say to each choice, if it is wrong
    hint: str = ""  # for a wrong answer that has no hint of its own
    tolerance: float | None = None  # a share of the answer; None leaves it to the app

    def __post_init__(self) -> None:
        fits = self.kind != "choice" or 0 <= self.correct < len(self.choices)
        require(fits, "A choice question needs choices, one of them the right one.")
        require(len(self.choices) <= MAX_CHOICES, f"A question has up to {MAX_CHOICES} choices.")
        are_choices = all(0 <= place < len(self.choices) for place in self.also_right)
        require(are_choices, "A right choice must be one of the choices.")
        require(len(self.choice_hints) <= len(self.choices), "There are more hints than choices.")
        require(0 <= (self.tolerance or 0) <= 1, "A tolerance must be from 0 to 100%.")

    @property
    def right_choices(self) -> list[int]:
        return sorted({self.correct, *self.also_right})


@dataclass(frozen=True)
class Scene:
    title: str = ""
    caption: str = ""
    stage: Stage | None = None  # None shows the text or the table alone
    table: tuple[tuple[str, ...], ...] = ()  # the first row is its header
    question: Question | None = None
    stops: tuple[Stop, ...] = ()  # after the reveal, each press of PageDown plays to the next
    picture: Picture | None = None
    notes: str = ""  # the speaker's
    is_verbatim: bool = False  # so nothing in its text is read as a formula or a list

    def __post_init__(self) -> None:
        fits = all(stop == "end" or 0 <= stop <= FARTHEST_STEP for stop in self.stops)
        require(fits, "A scene's stops must be step numbers or “end”.")
        needs_stage = self.stops or (self.question and self.question.kind != "choice")
        require(self.stage or not needs_stage, "Steps and this kind of question need the plots.")

    @property
    def stop_steps(self) -> list[float]:
        """In order. The end is infinitely far, as it is for the playhead."""
        return sorted(float("inf") if stop == "end" else stop for stop in self.stops)

    @property
    def texts(self) -> list[str]:
        """All that may hold figures and formulas."""
        asked = astuple(self.question) if self.question else ()
        return list(_strings((self.caption, self.table, asked, self.notes)))


def _strings(values: tuple[object, ...]) -> Iterator[str]:
    for value in values:
        if isinstance(value, tuple):
            yield from _strings(value)
        elif isinstance(value, str):
            yield value


@dataclass(frozen=True)
class Document:
    stage: Stage = field(default_factory=Stage)
    scenes: tuple[Scene, ...] = ()
    title: str = ""
    scene: int | None = None  # the one that `stage` belongs to
    other_tasks: tuple[Stage, ...] = ()  # each as the user left it
    passed_over: tuple[str, ...] = ()  # the unknown keys of a version 1 file

    def __post_init__(self) -> None:
        require(self.scene in (None, *range(len(self.scenes))), f"There is no scene {self.scene}")
        models = [stage.experiment.model for stage in self.other_tasks]
        require(len(set(models)) == len(models), "A task stands in it twice.")

    @property
    def stages(self) -> Iterator[Stage]:
        yield self.stage
        yield from self.other_tasks
        yield from (scene.stage for scene in self.scenes if scene.stage)

    def unused_columns(self) -> dict[Table, list[str]]:
        """For each of the user's own tables, the names of the columns that no stage has chosen."""
        chosen: dict[Table, set[int]] = {}
        for stage in self.stages:
            if stage.selection and not stage.example:
                chosen.setdefault(stage.selection.table, set()).update(stage.selection.columns)
        unused = {
            table: [c.name for j, c in enumerate(table.columns) if j not in used]
            for table, used in chosen.items()
        }
        return {table: names for table, names in unused.items() if names}

    def without_tables(self, is_left_out: Callable[[Table], bool]) -> "Document":
        """The chosen columns stay, as they are each stage's data."""

        def bare(stage: Stage) -> Stage:
            if stage.selection and is_left_out(stage.selection.table):
                return replace(stage, selection=None)
            return stage

        others = tuple(map(bare, self.other_tasks))
        scenes = tuple(replace(s, stage=s.stage and bare(s.stage)) for s in self.scenes)
        return replace(self, stage=bare(self.stage), other_tasks=others, scenes=scenes)
