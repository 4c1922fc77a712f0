"""Regression's sums, and the table of examples that they add up."""

import math
from functools import cached_property

import numpy as np

from ...arrays import Array, quietly
from ...text.notation import features
from ...text.numbers import digits_to_resolve, show, show_share
from ...worked_step.descent import DescentArithmetic
from ...worked_step.lines import DIGITS, Line
from ...worked_step.markup import ERRORS, SQUARES, lit, over
from .model import Linear


class RegressionArithmetic(DescentArithmetic):
    model: Linear
    shows_shrink = True

    def cost_line(self) -> Line:
        formula = f"{over(1, '2m')} {lit(SQUARES, f'Σ {self._error}²')}"
        return self.cost_as_mean(formula, 2 * self.examples, SQUARES)

    def derivative_line(self, j: int) -> Line:
        basis, summand = self.model.basis, lit(ERRORS, self._error)
        if j < basis.weight_count:
            factor = features(basis)[j]
            summand += f" {factor}⁽ⁱ⁾" if basis.degree == 1 else f" {factor}"
        return self.slope_as_mean(j, summand)

    @property
    def _error(self) -> str:
        return f"({self.notation.function}(x⁽ⁱ⁾) − y⁽ⁱ⁾)"

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        if not shown:
            return ["ŷ", "error"]
        factors = [features(self.model.basis)[j] for j in self._weights(shown)]
        scaled = [factor for factor in factors if "′" in factor or self.model.basis.degree > 1]
        products = [f"error × {factor}" for factor in factors]
        return [*scaled, f"{self.notation.function}(x)", "error", "error²", *products]

    @quietly
    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        design = self.model.basis.design(row[None])[0]
        prediction = float(design @ self.theta)
        error = prediction - float(row[-1])
        if abs(error) < 1e-15 * float(abs(design) @ abs(self.theta)):
            error = 0.0
        if not shown:
            unit = max(abs(error) / 10, float(self.model.data.deviation[-1]) / 1000)
            return [show(prediction, digits_to_resolve(prediction, unit, 4)), show(error)]
        weights = self._weights(shown)
        terms = [error, *(error * design[j] for j in weights)]
        # Terms cancel near the minimum, so they need the places that their sums show.
        units = (abs(total) / 10**DIGITS / math.sqrt(self.count) for total in self._totals(shown))
        digits = min(13, max(map(digits_to_resolve, terms, units, [DIGITS + 1] * len(terms))))
        finest = min(15, digits_to_resolve(prediction, abs(error) / 10 ** (digits - 1), DIGITS))
        scaled = design[weights][: len(self.headers(shown)) - len(terms) - 2]
        first, *products = (show(term, digits) for term in terms)
        square = show(error * error, DIGITS + 1)
        given = [show(x, digits) for x in scaled]
        return [*given, show(prediction, finest), first, square, *products]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        error, *products = (show(total, DIGITS) for total in self._totals(shown))
        return [error, show(2 * self.count * self._batch_cost, DIGITS), *products]

    @property
    def shape(self) -> str:
        count = self.model.data.feature_count
        return f"X is {self.examples:,} × {count}" if count > 1 else ""

    @property
    def weights(self) -> str:
        """With several, each in the data's units."""
        if self.model.basis.weight_count == 1:
            return ""
        return self.units.listed(self.theta, self.notation, range(self.model.size), DIGITS)

    @property
    def summary(self) -> str:
        explained = self.model.r_squared(self.theta) if self.examples else None
        if explained is None:
            return "R² needs y to vary"
        best = self.model.r_squared(self.model.minimum) or 0.0
        return f"R² = {show_share(explained)}   (best fit {show_share(best)})"

    def _weights(self, shown: tuple[int, ...]) -> list[int]:
        return [j for j in shown if j < self.model.basis.weight_count]

    def _totals(self, shown: tuple[int, ...]) -> list[float]:
        """Σ error, then Σ error × x for each weight."""
        basis, gradient = self.model.basis, self.error_gradient
        if basis.intercept:
            mean_error = gradient[-1]
        elif self.batch is None:
            mean_error = self.model.mean_error(self.theta)
        else:
            mean_error = self._batch_errors.mean()
        return [float(self.count * mean) for mean in (mean_error, *gradient[self._weights(shown)])]

    @cached_property
    def _batch_errors(self) -> Array:
        assert self.batch is not None
        rows = self.model.data.take(self.batch)
        return self.model.predict(self.theta, rows) - rows[:, -1]

    @property
    @quietly
    def _batch_cost(self) -> float:
        if self.batch is None:
            return self.error_cost
        return float(np.square(self._batch_errors).mean() / 2)
