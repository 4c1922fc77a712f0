"""The sums of anomaly detection."""

import math

from ...arrays import Array
from ...text.notation import inputs
from ...text.numbers import show
from ...worked_step.lines import DIGITS, Line, mean_of, remark, worked
from ...worked_step.markup import Term, over
from ...worked_step.quantity import Quantity
from ..cloud import CloudArithmetic
from .model import Anomaly


class AnomalyArithmetic(CloudArithmetic):
    model: Anomaly

    @property
    def title(self) -> str:
        return "The fit"

    @property
    def note(self) -> str:
        x, mean, deviation = (symbol + self.prime for symbol in "xμσ")
        bell = f"exp(−({x} − {mean})² / 2{deviation}²) / √(2π{deviation}²)"
        if self.model.is_tilted:
            return f"p({x}) = {bell}; given {x}₁, {x}₂ has the mean and variance above"
        return f"For each feature, p({x}) = {bell}"

    @property
    def _density(self) -> str:
        return f"p(x{self.prime})"

    @property
    def _squares(self) -> list[str]:
        pairs = zip(inputs(self.model.basis), self.names[:2], strict=True)
        first, second = (f"({x} − {mean})" for x, mean in pairs)
        return [f"{first}²", f"{second}²", first + second][: self.model.size - 2]

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        symbols = inputs(self.model.basis)
        lines = []
        for j, summand in enumerate(symbols + self._squares):
            kind, column = ("mean", "variance", "covariance")[j // 2], j % 2
            parts = f"{over(1, 'm')} Σ {summand}", *mean_of(self.theta[j], self.examples)
            term = Term(kind, column)
            lines.append(Line(self.names[j], *parts, kind, term, is_twin=column == 1))
        if self.units.is_scaled:
            values = self.in_data_units(tuple(range(self.model.size)))
            lines.append(remark("so", f"{values} in the data’s units"))
        if selected is None or selected >= self.examples:
            return [*lines, remark("density", f"Select a point to work out its {self._density}.")]
        rows = self.experiment.data.row(selected)[None]
        densities = self.model.densities(rows)[0].tolist()
        if self.model.is_tilted:
            lines += self._given_first(symbols, rows[0])
            symbols = [symbols[0], f"{symbols[1]} | {symbols[0]}"]
        first, second = map(Quantity, [f"p({x})" for x in symbols], densities)
        verdict = "< {}: an anomaly" if self.model.is_flagged(rows)[0] else "≥ {}: normal"
        limit = f"ε{self.prime} = {show(self.model.epsilon)}"
        return [
            *lines,
            worked("density", self._density, first * second, is_update=True),
            remark("so", f"{self._density} {verdict.format(limit)}"),
        ]

    def _given_first(self, symbols: list[str], row: Array) -> list[Line]:
        """The Gaussian of x₂ among the examples with this x₁."""
        parameters = map(Quantity, self.names, self.theta.tolist())
        mean_1, mean_2, variance_1, variance_2, both = parameters
        x_1 = Quantity(symbols[0], float(self.model.scaled(row)[0]))
        mean = mean_2 + both / variance_1 * (x_1 - mean_1)
        variance = variance_2 - both / variance_1 * both
        return [
            worked(f"given {symbols[0]}", f"μ{self.prime}", mean),
            worked(f"given {symbols[0]}", f"σ{self.prime}²", variance),
        ]

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        return self.scaled_headers(shown) + self._squares if shown else [self._density, "flagged"]

    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        model = self.model
        if shown:
            first, second = (model.scaled(row) - model.mean).tolist()
            squares = [first * first, second * second, first * second][: model.size - 2]
            return self.scaled_cells(row, shown) + [show(square, 6) for square in squares]
        if not model.can_learn:
            return ["", ""]
        density = math.prod(model.densities(row[None])[0].tolist())
        return [show(density, 3), "yes" if model.is_flagged(row[None])[0] else ""]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        return [show(variance * self.examples, DIGITS) for variance in self.theta[2:]]

    @property
    def summary(self) -> str:
        return f"{len(self.model.flagged):,} flagged"
