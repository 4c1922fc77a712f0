"""The tasks, lesson modes and file forms that a long random run is meant to reach."""

from engine.tasks import TASKS
from tests.endurance.samples import FIXTURES, TABLE_FORMS

STATES = {
    "typed cost": lambda frame: frame.experiment.settings.own_text,
    "held-out data": lambda frame: frame.unseen_count,
    "penalty": lambda frame: frame.experiment.settings.shrinkage,
    "pins": lambda frame: frame.work.pins,
    "running": lambda frame: frame.playing,
    "playing a lesson": lambda frame: frame.work.current_scene and not frame.work.is_writing,
    "writing a lesson": lambda frame: frame.work.is_writing,
    "what-if": lambda frame: frame.work.has_what_if,
    "question": lambda frame: frame.is_asking,
    "marked answer": lambda frame: frame.quiz and frame.quiz.mark,
    "fresh numbers": lambda frame: frame.work.practice,
    "presenting": lambda frame: frame.theme.is_presenting,
}
_OPENED = *TABLE_FORMS, *(path.stem for path in FIXTURES), "ratings", "world"
_WRITTEN = (
    "descent", "png", "svg", "view.pdf", "gif", "data.csv", "steps.csv", "py", "worksheet.pdf",
    "key.pdf", "lesson.pdf", "answers.pdf",
)  # fmt: skip
GOALS = [*TASKS, *STATES, "speaker's notes", "lesson editor", "column picker", "checked run"]
GOALS += [f"opened {form}" for form in _OPENED] + [f"wrote {form}" for form in _WRITTEN]


def states_of(window):
    frame = window.controller.frame
    yield frame.experiment.model
    yield from (name for name, holds in STATES.items() if holds(frame))
    if window.speaker_notes.isVisible():
        yield "speaker's notes"


def form_of(written):
    return next((f"wrote {form}" for form in _WRITTEN if written.name.endswith(form)), "wrote more")


def report(reached):
    print("reached:", ", ".join(f"{goal} {reached[goal]:,}" for goal in GOALS if reached[goal]))
    print("not reached:", ", ".join(goal for goal in GOALS if not reached[goal]) or "nothing")
