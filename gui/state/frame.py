"""Everything that the views draw, as one value."""

from dataclasses import dataclass, field
from functools import cached_property

from engine.arrays import Array
from engine.dataset import Dataset, Variable, unseen_count_of, variables_of
from engine.experiment import Experiment
from engine.marking.answers import Guess
from engine.marking.mark import Mark
from engine.marking.record import Record
from engine.saved.contents import Question, QuestionKind
from engine.saved.snapshot import CostView, Display, FixedFrame, Varied
from engine.sweep import Sweep, varied_in
from engine.tasks import arithmetic_of
from engine.text.notation import Notation
from engine.training.generalising import Comparison
from engine.trajectory import Path, Trajectory
from engine.worked_step.base import Arithmetic
from engine.worked_step.markup import Term
from gui.background.run_scheduler import Ghost
from gui.background.shown_run import ShownRun
from gui.state.curve_axes import CurveAxes, curve_axes
from gui.state.parts import ANSWERS, NOT_ON_A_SLIDE, STUDIES, Part
from gui.state.workspace import Work
from gui.style.theme import Theme


@dataclass(frozen=True, eq=False)
class Quiz:
    question: Question
    guess: Guess | None = None
    is_revealed: bool = False
    mark: Mark | None = None  # of the guess, once that is checked
    marked_on: Experiment | None = None  # a what-if may have another answer
    record: Record = field(default_factory=Record)


def is_unsealed(display: Display, quiz: Quiz | None) -> bool:
    """The answer to a scene's question breaks the seal."""
    return not display.sealed or bool(quiz and quiz.is_revealed)


@dataclass(frozen=True, eq=False)
class Frame(ShownRun):
    experiment: Experiment  # as just edited
    run: Trajectory  # the last complete picture, which may trail the experiment for a moment
    step: int = 0
    reached: int = 0
    display: Display = Display()
    theme: Theme = Theme()
    ghosts: tuple[Ghost, ...] = ()
    selected: int | None = None
    preview: Array | None = None  # the parameters under the pointer
    term: Term | None = None  # of the arithmetic, under the pointer
    quiz: Quiz | None = None
    playing: bool = False
    in_gesture: bool = False
    steering: bool = False  # α or the start is being moved
    parts: frozenset[Part] = frozenset(Part)  # that the task has
    loads: int = 0  # rises when other work is put on the screen, so that plots frame it afresh
    work: Work = field(default_factory=lambda: Work(Experiment()))
    can_undo: bool = False
    can_redo: bool = False
    sweep: Sweep | None = None  # while the unseen view is open

    @property
    def data(self) -> Dataset:
        data: Dataset = self.experiment.data
        return data

    @property
    def variables(self) -> tuple[Variable, ...]:
        return variables_of(self.experiment.data)

    @cached_property
    def curve_axes(self) -> CurveAxes:
        return curve_axes([self.seen, *(ghost.seen for ghost in self.ghosts)], self.display)

    @property
    def unseen_count(self) -> int:
        return unseen_count_of(self.data)

    @property
    def shows_unseen(self) -> bool:
        return is_unsealed(self.display, self.quiz)

    @cached_property
    def comparison(self) -> Comparison | None:
        """The seen and the unseen cost as far as the run has been shown, if they may be."""
        is_shown = self.shows_unseen and self.run.has_unseen
        return self.run.comparison(max(self.step, self.reached)) if is_shown else None

    @property
    def study(self) -> str | None:
        study = self.display.study
        return study if study and STUDIES[study] in self.parts else None

    @cached_property
    def varied(self) -> Varied:
        return varied_in(self.experiment, self.display.varied)

    @property
    def shows_fit_controls(self) -> bool:
        """Only once rows are held out or there is a penalty, so the first screen stays simple."""
        has_penalty = self.has(Part.PENALTY) and self.experiment.settings.has_penalty
        return has_penalty or (self.has(Part.UNSEEN) and self.unseen_count > 0)

    @property
    def shows_diagram(self) -> bool:
        return self.display.diagram and self.has(Part.DIAGRAM) and not self.study

    def offers_study(self, name: str) -> bool:
        """Whether it has a tab: only once there is something to see in it."""
        if name == "diagram":
            return self.has(Part.DIAGRAM)
        if name not in STUDIES:
            return Part.CONTOURS in self.parts
        is_in_use = self.unseen_count if name == "unseen" else self.experiment.settings.has_penalty
        return self.has(STUDIES[name]) and bool(is_in_use or name == self.study)

    @property
    def is_race(self) -> bool:
        return any(ghost.is_rival for ghost in self.ghosts)

    @property
    def clock(self) -> int:
        """The step, or in a race that of the run that has gone furthest."""
        return max([self.step, *(ghost.step for ghost in self.ghosts if ghost.is_rival)])

    @cached_property
    def future(self) -> Path | None:
        """The steps still to come, where they are to be shown."""
        if not (self.display.forecast or self.steering) or not self.shows(Part.FORECAST):
            return None
        return self.run.path(self.step, max(self.step, self.run.last_step))

    @property
    def cost(self) -> float:
        return float(self.path.costs[-1])

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return arithmetic_of(self.run, self.step, self.notation, self.display.cell)

    @property
    def notation(self) -> Notation:
        return Notation(self.display.theta and Part.NOTATION in self.parts)

    @cached_property
    def axes(self) -> tuple[int, ...]:
        """The one or two parameters that the cost plot and the step panel show."""
        size = self.run.model.size
        if size <= 2:
            return tuple(range(size))
        first, second = (axis % size for axis in self.display.axes)
        return first, (second if second != first else (first + 1) % size)

    @property
    def cost_view(self) -> CostView:
        if len(self.axes) == 1:
            return "slice"
        view = self.display.cost_view
        return "contour" if view == "slice" and Part.SLICE not in self.parts else view

    @property
    def fixed_frame(self) -> FixedFrame | None:
        """The display's, if it was made for the cost as it is shown now."""
        fixed, shown = self.display.fixed_frame, (self.cost_view, self.axes)
        if fixed and (fixed.view, fixed.axes) == shown:
            return fixed if fixed.scaling == self.run.experiment.scaling else None
        return None

    @cached_property
    def setting(self) -> object:
        """What a step or a drag leaves as it is. Controls that show no more can sit those out."""
        work, model, moving = self.work, self.run.model, ("data", "alpha", "start")
        choices = [value for name, value in vars(self.experiment).items() if name not in moving]
        data = len(self.experiment.data), self.unseen_count, self.variables
        run = self.experiment.start is None, type(model), model.size, model.can_learn
        history = self.loads, self.can_undo, self.can_redo
        source = work.example, work.selection, work.pins
        lesson = self.quiz, work.scene, work.is_writing, work.has_what_if
        return choices, data, run, history, source, lesson, self.display, self.theme

    @property
    def is_at_end(self) -> bool:
        return self.run.ending is not None and self.step >= self.run.ending.step

    @property
    def is_asking(self) -> bool:
        return self.quiz is not None and not self.quiz.is_revealed

    @property
    def is_bare(self) -> bool:
        """On the projector and in a scene, the controls that only set things up are left out."""
        return self.theme.is_presenting or self.work.current_scene is not None

    @cached_property
    def _hidden(self) -> frozenset[str]:
        scene = self.work.current_scene
        return NOT_ON_A_SLIDE if scene and scene.stage is None else self.display.hidden

    def has(self, part: Part) -> bool:
        """A task may lack a part, and a scene may hide it."""
        return part in self.parts and part not in self._hidden

    def shows(self, part: Part) -> bool:
        """An open question also hides whatever would answer it."""
        return self.has(part) and not (self.is_asking and part in ANSWERS)

    def asks(self, kind: QuestionKind) -> bool:
        return self.quiz is not None and self.quiz.question.kind == kind
