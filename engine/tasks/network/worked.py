"""The chain rule for one weight of a network: at one example, and then over all of them."""

import operator
from copy import copy
from functools import reduce

import numpy as np

from ...arrays import Array, quietly
from ...text.numbers import counted, percent, show
from ...worked_step.descent import DescentArithmetic
from ...worked_step.lines import DIGITS, Line, mean_of, remark
from ...worked_step.markup import ERRORS, lit, over, partial, sup
from ...worked_step.quantity import Quantity
from ..classification.logistic_regression import losses, outputs
from . import neural_network as book
from .model import Network

MOST_PATHS = 3  # terms of a sum that are written out


class NetworkArithmetic(DescentArithmetic):
    model: Network

    def followed(self, selected: int | None) -> int:
        """The example that the chain rule is shown for. A held-out one has no part in a step."""
        if selected is not None and selected < self.examples:
            return selected
        return 0 if self.batch is None else int(self.batch[0])

    def about(self, shown: tuple[int, ...]) -> str:
        j = shown[0]
        return f"Here {self._letter(j)} is {self.names[j]}: {self.model.role_of(j)}."

    def _letter(self, j: int) -> str:
        return "b" if self.model.wiring.links[j].source is None else "w"

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        row = self.model.data.row(self.followed(selected))
        j, brief = shown[0], copy(self)
        brief.names = [*self.names[:j], self._letter(j), *self.names[j + 1 :]]
        # J itself stands in the header. Adam's four workings may stand in pairs.
        _, slope, *rest = DescentArithmetic.worked_lines(brief, (j,), selected)
        method = self.descent.method
        for second in range(1, len(method.memory) + len(method.workings), 2):
            rest[second] = rest[second]._replace(is_twin=True)
        return [*brief._chain(j, row), slope, *rest]

    def cost_line(self) -> Line:
        formula = f"{over(1, 'm')} {lit(ERRORS, 'Σ L')}"
        return self.cost_as(formula, *mean_of(self.cost, self.examples, ERRORS))

    def derivative_line(self, j: int) -> Line:
        return self.slope_as_mean(j, partial("L", self.names[j]))

    @quietly
    def _both_ways(self, rows: Array) -> tuple[list[Array], list[Array], Array]:
        """Each layer's inputs and its δ, and each example's loss."""
        model = self.model
        (a, z), y = model.forward(self.theta, rows), model.targets(rows)
        deltas = book.backward(model.wiring.layers(self.theta), a, outputs(z) - y, model.activation)
        return a, deltas, losses(z, y)

    def _chain(self, j: int, row: Array) -> list[Line]:
        model, name = self.model, self.names[j]
        layer, unit, source = model.wiring.links[j]
        a, deltas, _ = self._both_ways(row[None])
        if not all(np.isfinite(values).all() for values in (*a, *deltas)):
            return [remark("chain rule", "Its numbers are too large to compute.")]
        z_here, a_here = _at("z", layer), _at("a", layer)
        lines: list[Line] = []
        if layer == len(deltas) - 1:
            factors = [_factor("L", z_here, deltas[layer][unit, 0], "output error")]
        else:
            lines, factors = self._paths(layer, unit, deltas[layer + 1][:, 0])
            slope = model.activation.slope(a[layer + 1])[unit, 0]
            factors.append(_factor(a_here, z_here, slope, f"{model.activation.label} slope"))
        if source is None:
            factors.append(_factor(z_here, name, 1, "a bias’s input"))
        else:
            factors.append(_factor(z_here, name, a[layer][source, 0], "link’s input"))
        product = reduce(operator.mul, factors)
        numbers, result = product.in_numbers()
        formula = " × ".join(factor.symbol for factor in factors)
        return [
            *lines,
            Line(partial("L", name), formula, label="chain rule"),
            Line(partial("L", name), "", numbers, result, "ringed example"),
        ]

    def _paths(self, layer: int, unit: int, errors: Array) -> tuple[list[Line], list[Quantity]]:
        """∂L/∂a for a hidden unit. It has a path through each unit of the next layer."""
        layers = self.model.wiring.layers(self.theta)
        a_here, z_next = _at("a", layer), _at("z", layer + 1)
        weights = layers[layer + 1][:, unit]
        if len(weights) == 1:
            whose = "output error" if layer + 2 == len(layers) else "next error"
            error = _factor("L", z_next, errors[0], whose)
            return [], [error, _factor(z_next, a_here, weights[0], "next weight")]
        largest = np.argsort(-abs(errors * weights), kind="stable")
        written = largest if len(largest) <= MOST_PATHS else largest[: MOST_PATHS - 1]
        terms = [
            Quantity("δ", float(errors[k]), caption=f"unit {k + 1}’s error")
            * Quantity("w", float(weights[k]), caption="weight")
            for k in sorted(written)
        ]
        if len(rest := largest[len(written) :]):
            terms.append(
                Quantity("rest", float(errors[rest] @ weights[rest]), caption=f"{len(rest)} more")
            )
        total, label = reduce(operator.add, terms), counted(len(weights), "path")
        formula = f"Σ {partial('L', z_next)} × {partial(z_next, a_here)}"
        line = Line(partial("L", a_here), formula, *total.in_numbers(), label, needs_formula=False)
        return [line], [_factor("L", a_here, total.value, "sum of paths")]

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        if not shown:
            return ["ŷ", "p(true)"]
        return ["p(true)", "loss L", *(f"∂L/∂{self.names[j]}" for j in shown)]

    @quietly
    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        a, deltas, (loss,) = self._both_ways(row[None])
        if not shown:
            labels = self.model.data.variables[-1].labels
            return [labels[self.model.predict(self.theta, row[None])[0]], show(np.exp(-loss))]
        terms = book.gradient(a, deltas, 1)[list(shown)]
        return [show(value, DIGITS + 1) for value in (np.exp(-loss), loss, *terms)]

    @quietly
    def sums(self, shown: tuple[int, ...]) -> list[str]:
        model = self.model
        loss = model.measure(self.theta, model.data)["cost"] * self.count
        if self.batch is not None:
            loss = self._both_ways(model.data.take(self.batch))[2].sum()
        slopes = (self.gradient - model.penalty.gradient(self.theta))[list(shown)]
        return [show(total, DIGITS) for total in (loss, *slopes * self.count)]

    @property
    def summary(self) -> str:
        return f"Accuracy {percent(self.model.accuracy(self.theta))}" if self.examples else ""


def _at(symbol: str, layer: int) -> str:
    return symbol + sup(f"[{layer + 1}]")


def _factor(of: str, along: str, value: float, caption: str) -> Quantity:
    return Quantity(partial(of, along), float(value), caption=caption)
