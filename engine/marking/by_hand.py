"""A straight line's sums as a student works them out, in the data's units."""

from dataclasses import dataclass

from ..arrays import Array
from ..experiment import Experiment
from ..saved.placeholders import Quantities

MOST_ROWS = 1000  # nobody adds up more by hand


@dataclass(frozen=True, eq=False)
class Sums:
    x: Array
    y: Array
    w: float
    b: float

    @property
    def m(self) -> int:
        return len(self.x)

    @property
    def errors(self) -> Array:
        return self.w * self.x + self.b - self.y


def is_the_books_line(experiment: Experiment) -> bool:
    """Regression on one x, with no powers and no penalty."""
    if experiment.model != "linear" or experiment.settings.shrinkage:
        return False
    return bool(experiment.degree == experiment.data.feature_count == 1)


def sums_of(figures: Quantities, when: str = "") -> Sums | None:
    """Now, or with `when` as “next_” or “best_”. None unless the model is the book's line."""
    experiment = figures.run.experiment
    if not is_the_books_line(experiment):
        return None
    data, w, b = experiment.data, figures.value(when + "w"), figures.value(when + "b")
    if w is None or b is None or not 0 < len(data) <= MOST_ROWS:
        return None
    x, y = data.rows().T
    return Sums(x, y, w, b)
