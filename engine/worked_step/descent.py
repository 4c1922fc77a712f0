"""A step of gradient descent: the cost, the derivatives, and each method's update."""

import math
from collections.abc import Iterator
from functools import cached_property

from ..arrays import Array, Indices, quietly
from ..text.numbers import counted, digits_to_tell, show
from ..training.gradient_descent import Descent
from .base import Arithmetic
from .lines import Line, mean_of, remark, worked
from .markup import COST, Term, bracketed, over, partial, sub
from .quantity import FIGURES, Quantity, traced

# The symbol of each name in a rule, and its plain name.
_WORKINGS = {
    "v": ("v", "velocity"),
    "s": ("s", "squared slopes"),
    "v_hat": ("v̂", "corrected v"),
    "s_hat": ("ŝ", "corrected s"),
}


class DescentArithmetic(Arithmetic):
    converts_units = True
    shows_shrink = False  # whether a plain step has the penalty as a factor, and not in the slope

    def model_lines(self) -> list[Line]:
        """What has to be said before the cost."""
        return []

    def cost_line(self) -> Line:
        raise NotImplementedError

    def derivative_line(self, j: int) -> Line:
        raise NotImplementedError

    def cost_as(self, formula: str, numbers: str = "", result: str = "") -> Line:
        return Line("J", formula, numbers, result or show(self.cost), "cost", COST)

    def slope_as(self, j: int, formula: str, numbers: str = "", result: str = "") -> Line:
        name, result = self.names[j], result or show(self.gradient[j])
        label, term = f"slope along {name}", Term("slope", j)
        return Line(partial("J", name), formula, numbers, result, label, term)

    def slope_as_mean(self, j: int, summand: str) -> Line:
        share = over(1, "m" if self.batch is None else "B")
        formula, mean = f"{share} Σ {summand}", float(self.error_gradient[j])
        line = self.slope_as(j, formula, *mean_of(mean, self.count))
        if self._shrinks(j):
            return line._replace(name="g" + sub(self.names[j]))
        if not self._is_penalised(j):
            return line
        pull = self._strength / self.examples * Quantity("w", float(self.theta[j]))
        total = Quantity("Σ", mean * self.count) / self.count + pull
        total.value = float(self.gradient[j])
        return self.slope_as(
            j, f"{formula} + {over('λ', 'm')} {self.names[j]}", *total.in_numbers()
        )

    def cost_as_mean(self, formula: str, count: int, term: Term) -> Line:
        """A sum over `count`, and the penalty if there is one."""
        if not self.experiment.settings.has_penalty:
            return self.cost_as(formula, *mean_of(self.cost, count, term))
        squares = Quantity("Σ", float(self.descent.objective.penalty.squares(self.theta)))
        errors = Quantity("Σ", self.error_cost * count, term) / count
        total = errors + self._strength / (2 * self.examples) * squares
        weight = ("θ" if self.notation.theta else "w") + ("′" if self.units.is_scaled else "")
        return self.cost_as(f"{formula} + {over('λ', '2m')} Σ {weight}²", *total.in_numbers())

    @cached_property
    def error_cost(self) -> float:
        objective = self.descent.objective
        return float(objective.error_cost(self.theta)) if objective.penalty else self.cost

    @cached_property
    @quietly
    def error_gradient(self) -> Array:
        """The examples' share of the gradient."""
        penalty = self.descent.objective.penalty
        return self.gradient - penalty.gradient(self.theta) if penalty else self.gradient

    @property
    def _strength(self) -> Quantity:
        return Quantity("λ", self.experiment.settings.shrinkage)

    def _is_penalised(self, j: int) -> bool:
        return self.experiment.settings.has_penalty and self.descent.objective.penalty.is_weight[j]

    def _shrinks(self, j: int) -> bool:
        return self.shows_shrink and self.experiment.method == "plain" and self._is_penalised(j)

    @property
    def descent(self) -> Descent:
        assert isinstance(self.run.stepper, Descent)
        return self.run.stepper

    @property
    def batch(self) -> Indices | None:
        return self.descent.batch(self.step) if self.experiment.is_stochastic else None

    @property
    def count(self) -> int:
        return self.examples if self.batch is None else len(self.batch)

    @cached_property
    @quietly
    def gradient(self) -> Array:
        gradient = self.descent.gradient(self.theta, self.step)
        return self.descent.objective.without_rounding(gradient, self.theta)

    @property
    def note(self) -> str:
        if self.batch is None:
            return ""
        epoch, turn = divmod(self.step, per_epoch := self.descent.steps_per_epoch)
        return f"Epoch {epoch + 1:,}, batch {turn + 1:,} of {per_epoch:,}; B = {self.count:,}"

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        slopes = [self.derivative_line(j)._replace(is_twin=j != shown[0]) for j in shown]
        updates = [self._update(j, is_twin=j != shown[0]) for j in shown]
        lines = [
            *self.model_lines(),
            self.cost_line(),
            *slopes,
            *(line for lines in zip(*updates, strict=True) for line in lines),
            remark("then", self._assignment(shown)),
        ]
        if self.units.is_scaled:
            after = self.units.listed(self.next_theta, self.notation, shown, FIGURES)
            before = ", ".join(show(value) for value in self.units.to_data(self.theta)[[*shown]])
            lines.append(remark("so", f"{after} in the data’s units (before: {before})"))
        return lines

    def _update(self, j: int, is_twin: bool) -> Iterator[Line]:
        """The method's rule for one parameter, line by line."""
        method, name = self.descent.method, self.names[j]
        value, *remembered = self.state[j :: len(self.theta)].tolist()
        state = [Quantity(name, value, Term("parameter", j))]
        state += map(Quantity, [letter + sub(name) for letter in method.memory], remembered)
        g = Quantity(partial("J", name), float(self.gradient[j]), Term("slope", j))
        alpha, k = Quantity("α", self.experiment.alpha), Quantity("k", self.step + 1)
        results = traced(method, state, g, alpha, k)
        new = results.pop("theta")
        if self._shrinks(j):
            g = Quantity("g" + sub(name), float(self.error_gradient[j]), Term("slope", j))
            shrink = 1 - self.experiment.alpha * self.descent.objective.penalty.rate
            factor = Quantity(bracketed(f"1 − {over('αλ', 'm')}"), shrink)
            new = factor * state[0] - alpha * g
        for working, result in results.items():
            symbol, label = _WORKINGS[working]
            yield worked(label, symbol + sub(name), result, is_twin=is_twin)
        digits = min(9, digits_to_tell(value, new.value, FIGURES))
        label, term = f"new {name}", Term("step", j)
        yield worked(
            label, f"tmp_{name}", new, term, digits=digits, is_update=True, is_twin=is_twin
        )

    @cached_property
    @quietly
    def next_theta(self) -> Array:
        state, update = tuple(self.state.reshape(-1, len(self.theta))), self.descent.method.update
        return update(state, self.gradient, self.experiment.alpha, self.step + 1)[0]

    def _assignment(self, shown: tuple[int, ...]) -> str:
        assigned = " and ".join(f"{self.names[j]} ← tmp_{self.names[j]}" for j in shown)
        if others := len(self.theta) - len(shown):
            assigned = f"{assigned}, with {counted(others, 'other')}, together"
        elif len(shown) > 1:
            assigned = f"{assigned} together"
        after = self._next_cost
        return assigned if after is None else f"{assigned}; {_change(self.cost, after)}"

    @property
    def _next_cost(self) -> float | None:
        if self.step < self.run.computed:
            return self.run.cost_at(self.step + 1)
        if self.run.model.is_heavy:
            return None
        return float(self.run.model.cost(self.next_theta))


def _change(before: float, after: float) -> str:
    """A change too small to show in J is given by itself, or it could read the wrong way."""
    if math.isnan(after):
        return "J cannot be computed there"
    if not math.isfinite(after):
        return "J grows too large to compute"
    if math.isclose(before, after, rel_tol=1e-10):
        return f"J stays at {show(before)}"
    if show(before) == show(after):
        change = show(abs(after - before), 2)
        return f"J falls by {change}" if after < before else f"J rises by {change}"
    return f"J falls to {show(after)}" if after < before else f"J rises to {show(after)}"
