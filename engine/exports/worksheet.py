"""The words and numbers of a worksheet and of its answer key, as blocks of simple HTML."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..dataset import Variable
from ..errors import require
from ..experiment import Experiment
from ..tasks.regression.model import Linear
from ..tasks.regression.worked import RegressionArithmetic
from ..text.cell_values import shortened
from ..text.notation import Notation, features, formula, inputs
from ..text.numbers import counted, show
from ..text.units import Units, scaling_rules
from ..training.model import UNSEEN_COST
from ..training.optimisers import METHODS
from ..worked_step.lines import Line
from ..worked_step.markup import over
from .by_hand import STEPS, HandRun
from .runs import regression_for

MOST_EXAMPLES = 12
MOST_WEIGHTS = 4
DIGITS = 8  # what is given is short, and is never cut off
LONGEST_NAME = 40
MOST_LINES_UNBROKEN = 16  # a step with more might not fit on one page with its table

STYLE = """
h1 { font-size: 21px; font-weight: 600; margin: 0; }
h2 { font-size: 15px; font-weight: 600; margin: 0 0 3px 0; }
p { margin: 4px 0; }
table.grid { border-collapse: collapse; }
table.grid td, table.grid th { border: 1px solid #9aa3b1; padding: 2px 5px; white-space: pre; }
th { background: #eef1f5; font-weight: 600; }
table.grid td.gap { padding: 4px; }
"""


class Block(NamedTuple):
    """What stays together on a page. The class gets only the formulas of its lines."""

    html: str
    lines: Sequence[Line] = ()


class Worksheet:
    def __init__(self, experiment: Experiment, notation: Notation, title: str) -> None:
        weights = regression_for("worksheet", experiment).basis.weight_count
        examples = len(experiment.data)
        require(examples, "Add some points first.")
        require(
            examples <= MOST_EXAMPLES and weights <= MOST_WEIGHTS,
            f"This is too much to work by hand: {counted(examples, 'example')} and "
            f"{counted(weights, 'weight')}. A worksheet takes up to {MOST_EXAMPLES} examples "
            f"and {MOST_WEIGHTS} weights.",
        )
        has_few_unseen = experiment.data.unseen_count <= MOST_EXAMPLES
        require(has_few_unseen, f"A worksheet takes up to {MOST_EXAMPLES} held-out examples.")
        require(experiment.simultaneous, "A worksheet needs the simultaneous update.")
        self.run = HandRun(experiment)
        assert isinstance(self.run.model, Linear)
        self._model = self.run.model
        self._notation, self._title = notation, title
        self._every = tuple(range(self._model.size))
        self._rows = self._model.data.rows()

    def heading(self, is_key: bool) -> str:
        kind = "Answer key" if is_key else "Gradient descent by hand"
        name = "" if is_key else f"<td align=right valign=bottom>Name: {'_' * 26}</td>"
        title = escape(shortened(self._title, LONGEST_NAME))
        return f"<table width=100%><tr><td><h1>{kind}</h1>{title}</td>{name}</tr></table>"

    def data(self) -> str:
        basis = self._model.basis
        symbols = headers = [*inputs(basis.raw), "y"]
        cells = [[show(value, 12) for value in row] for row in self._rows]
        if basis.weight_count == 1 and not basis.is_raw:
            headers = [*symbols, *features(basis)]
            cells = [row + more for row, more in zip(cells, self._design, strict=True)]
        meanings = (
            f"{symbol}: {_meaning(variable)}"
            for symbol, variable in zip(symbols, self._model.data.variables, strict=True)
            if variable.name != symbol
        )
        return (
            _grid(headers, enumerate(cells, 1), is_even=False)
            + f"<p>{escape('; '.join(meanings))}</p>"
        )

    def blocks(self, is_key: bool) -> Iterator[Block]:
        """What follows the plot."""
        yield Block(self._task())
        yield from map(Block, self._features())
        for step in range(STEPS):
            yield from self._step(RegressionArithmetic(self.run, step, self._notation), is_key)
        if lines := self._way_back():
            words = "Put the rule for x′ into the model, and collect the terms."
            yield Block(f"<h2>Back to the data’s units</h2><p>{words}</p>", lines)
        yield Block(self._outcome(is_key))
        if unseen := self._model.unseen:
            yield Block(self._trial(unseen.rows(), is_key))

    def _way_back(self) -> list[Line]:
        """Each parameter in the data's units from the scaled ones, after the last step."""
        basis, theta = self._model.basis, self.run.at(STEPS)
        if basis.is_raw:
            return []
        names, primed = self._notation.parameters(basis.raw), self._model.names(self._notation)
        real, lines = self._model.in_data_units(theta), []
        for j, name in enumerate(names):
            if basis.degree > 1:
                factors = basis.change_to(basis.raw)[j]
                formula, numbers = _sum_of(factors, primed, theta)
            elif j < basis.weight_count:
                scale = show(basis.scale[j], DIGITS)
                formula, numbers = over(primed[j], scale), over(show(theta[j], DIGITS), scale)
            else:
                factors = np.array([1, *-np.array(basis.shift)])
                values = np.array([theta[-1], *real[:-1]])
                formula, numbers = _sum_of(factors, [primed[-1], *names[:-1]], values)
            lines.append(Line(name, formula, numbers, show(real[j], 5)))
        return lines

    def _trial(self, rows: Array, is_key: bool) -> str:
        """The held-out examples, for the model as the last step leaves it."""
        model, theta = self._model, self.run.at(STEPS)
        given = [[show(value, 12) for value in row] for row in rows]
        predictions = model.predict(theta, rows)
        errors = predictions - rows[:, -1]
        answers = np.column_stack([predictions, errors, errors**2])
        worked = [[show(value, 5) if is_key else "" for value in row] for row in answers]
        cells = [known + found for known, found in zip(given, worked, strict=True)]
        function = f"{self._notation.function}(x)"
        headers = [*inputs(model.basis.raw), "y", function, "error", "error²"]
        words = f"What is J on these after {STEPS} steps, with no penalty?"
        if is_key:
            cost = show(self.run.figures_at(STEPS)[UNSEEN_COST], 5)
            words = f"Unseen J = {show(float(errors @ errors), 6)} / {2 * len(rows)} = {cost}."
        return f"<h2>Unseen examples</h2>{_grid(headers, enumerate(cells, 1))}<p>{words}</p>"

    @property
    def _design(self) -> list[list[str]]:
        basis = self._model.basis
        rows = basis.design(self._rows)[:, : basis.weight_count]
        return [[show(value, DIGITS) for value in row] for row in rows]

    def _task(self) -> str:
        model, experiment = self._model, self.run.experiment
        names, factors = model.names(self._notation), [*features(model.basis), ""]
        terms = " + ".join(f"{n} {x}".strip() for n, x in zip(names, factors, strict=False))
        memory = METHODS[experiment.method].memory
        strength = show(experiment.settings.shrinkage, DIGITS)
        sentences = [
            f"The model is {self._notation.function}(x) = {terms}, with m = {len(self._rows)}.",
            f"Start at {self._parameters(0)} and take {STEPS} steps with "
            f"α\u00a0=\u00a0{show(experiment.alpha, DIGITS)}.",
            f"After each step, round the parameters to {self.run.digits} significant digits.",
            f"The error is {self._notation.function}(x) − y.",
            f"The penalty is λ\u00a0=\u00a0{strength}." if experiment.settings.has_penalty else "",
            f"Each {' and '.join(memory)} starts at 0." if memory else "",
            "Steps count from k = 1." if experiment.method == "adam" else "",
            "ε = 1e-8." if "s" in memory else "",
            "Each step uses only the B examples listed for it." if experiment.is_stochastic else "",
        ]
        return f"<p>{escape(' '.join(filter(None, sentences)))}</p>"

    def _features(self) -> Iterator[str]:
        basis = self._model.basis
        if not basis.is_raw:
            yield f"<p>The steps use scaled values: {scaling_rules(basis, DIGITS)}.</p>"
        if basis.degree > 1 or (basis.weight_count > 1 and not basis.is_raw):
            yield _grid(features(basis), enumerate(self._design, 1))

    def _step(self, working: RegressionArithmetic, is_key: bool) -> Iterator[Block]:
        basis = self._model.basis
        headers = working.headers(self._every)[-3 - basis.weight_count :]
        indices = np.arange(len(self._rows)) if working.batch is None else working.batch
        answers = [working.cells(self._rows[i], self._every)[-len(headers) :] for i in indices]
        answers.append(["", *working.sums(self._every)])
        cells = answers if is_key else [[""] * len(headers)] * len(answers)
        table = _grid(headers, zip([*(indices + 1), "Σ"], cells, strict=True))
        lines = [line for line in working.lines(self._every) if line.result]
        # J is over all examples, which a batch's table does not hold.
        lines = lines if working.batch is None else lines[1:]
        opening = f"<h2>{working.title}</h2>{table}"
        if len(lines) <= MOST_LINES_UNBROKEN:
            yield Block(opening, lines)
        else:
            yield Block(opening)
            for first in range(0, len(lines), MOST_LINES_UNBROKEN):
                yield Block("", lines[first : first + MOST_LINES_UNBROKEN])
        if is_key:
            yield Block(f"<p>Rounded: {self._parameters(working.step + 1)}.</p>")

    def _outcome(self, is_key: bool) -> str:
        model, function = self._model, f"{self._notation.function}(x)"
        if not is_key:
            question = "Is J falling? What does that say about α?"
            if len(model.basis.shift) > 1:
                return f"<p>{question}</p>"
            return f"<p>Draw the model on the plot after each step. {question}</p>"
        costs = " → ".join(show(self.run.cost_at(k), 5) for k in range(STEPS + 1))
        best = formula(model.basis, model.minimum, model.data, self._notation)
        return (
            f"<p>J goes {costs}.<br>"
            f"{'The' if model.is_unique else 'A'} best fit is {function} = {best}, "
            f"with J = {show(model.least_cost, 5)}.<br>"
            "The numbers are rounded for working by hand, so the app’s own run may differ.</p>"
        )

    def _parameters(self, step: int) -> str:
        theta, units = self.run.at(step), self._model.units
        trained = Units(self._model.names).listed(theta, self._notation, self._every, DIGITS)
        if not units.is_scaled:
            return trained
        real = units.listed(theta, self._notation, self._every, 5)
        return f"{trained} (in the data’s units, {real})"


def _grid(
    headers: Sequence[str], rows: Iterable[tuple[object, list[str]]], is_even: bool = True
) -> str:
    def row(name: object, cells: list[str]) -> str:
        filled = (f"<td align=right{'' if cell else ' class=gap'}>{cell}</td>" for cell in cells)
        return f"<tr><td align=center>{name}</td>{''.join(filled)}</tr>"

    share = f" width={94 // len(headers)}%" if is_even else ""
    head = "".join(f"<th align=right{share}>{text}</th>" for text in headers)
    body = "".join(row(*each) for each in rows)
    return f"<table class=grid width=100%><tr><th>i</th>{head}</tr>{body}</table>"


def _sum_of(factors: Array, names: Sequence[str], values: Array) -> tuple[str, str]:
    """As in “b′ − 1500 w”, and the same with numbers."""
    formula = numbers = ""
    for factor, name, value in zip(factors, names, values, strict=True):
        if factor:
            sign = " − " if factor < 0 else " + "
            size, number = show(abs(factor), DIGITS), show(value, DIGITS)
            number = f"({number})" if value < 0 else number
            formula += sign + (name if size == "1" else f"{size} {name}")
            numbers += sign + (number if size == "1" else f"{size} × {number}")
    return formula.removeprefix(" + ").strip(), numbers.removeprefix(" + ").strip()


def _meaning(variable: Variable) -> str:
    name = shortened(variable.name, LONGEST_NAME)
    return f"{name}, in days since 1970" if variable.is_date else name
