"""What the step panel and the table ask of any model."""

from ..arrays import Array, Indices
from ..text.notation import Notation
from ..text.numbers import show
from ..training.run import Run
from .lines import DIGITS, Line, remark


class Arithmetic:
    """The sums that lead from one step to the next. `shown` lists the parameters to work out."""

    cell: tuple[int, int] | None = None  # the selected row and column, where the data is a grid
    converts_units = False  # whether its lines say what scaled parameters amount to

    def __init__(self, run: Run, step: int, notation: Notation) -> None:
        self.run, self.step, self.notation = run, step, notation
        self.experiment, self.examples = run.experiment, len(run.experiment.data)
        self.model, self.units = run.model, run.model.units
        self.names = self.units.trained_names(notation)
        self.state = run.state(step)
        self.theta = self.state[: run.model.size]
        self.cost = run.cost_at(step)

    @property
    def batch(self) -> Indices | None:
        """The examples that this step uses, unless it uses them all."""
        return None

    @property
    def title(self) -> str:
        if self.step >= 10_000:
            return f"Step {self.step:,}"
        return f"Step {self.step:,} → {self.step + 1:,}"

    @property
    def note(self) -> str:
        return ""

    def about(self, shown: tuple[int, ...]) -> str:
        """What the parameters are, where their symbols hardly say."""
        return ""

    def in_data_units(self, shown: tuple[int, ...]) -> str:
        """What the scaled parameters amount to; nothing where none are scaled."""
        if not self.units.is_scaled:
            return ""
        return self.units.listed(self.theta, self.notation, shown, DIGITS)

    def lines(self, shown: tuple[int, ...], selected: int | None = None) -> list[Line]:
        if not self.run.model.can_learn:
            return [remark("", "The arithmetic appears here once there is something to learn.")]
        return self.worked_lines(shown, selected)

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        raise NotImplementedError

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        """The table's columns after the data's own; with `shown`, the terms of the sums."""
        return []

    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        return []

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        """The last cells of the row of sums."""
        return []

    @property
    def shape(self) -> str:
        return ""

    @property
    def weights(self) -> str:
        return ""

    @property
    def summary(self) -> str:
        return f"J = {show(self.cost, DIGITS)}"
