"""Each kind of learning declares what it draws and which parts of the window do not apply."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.arithmetic import Working
from engine.errors import require
from engine.experiment import Experiment
from engine.notation import Notation
from engine.tables import Selection, Table
from engine.trajectory import Trajectory
from gui.frame import Frame
from gui.pictures.picture import Picture
from gui.pictures.regression import regression_picture


@dataclass(frozen=True)
class Task:
    label: str
    picture: Callable[[Frame], Picture]
    working: Callable[[Trajectory, int, Notation], Working]
    lacks: frozenset[str] = frozenset()
    x_prompt: str = "x: tick one or several"
    y_prompt: str = "y: the value to predict"
    takes_labels: bool = False
    model_for_files: str = "linear"

    def default_columns(self, table: Table) -> tuple[int, ...]:
        return table.default_columns()

    def select(self, table: Table, columns: tuple[int, ...]) -> Selection:
        require(len(columns) > 1, "Tick a column for x.")
        return table.select(columns[:-1], columns[-1])


TASKS = {"linear": Task("Regression", regression_picture, Working)}


def task_of(experiment: Experiment) -> Task:
    return TASKS[experiment.model]


def working_of(frame: Frame) -> Working:
    return task_of(frame.run.experiment).working(frame.run, frame.step, frame.notation)
