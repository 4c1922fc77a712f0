"""One step, written out so that a calculator gives each result from the numbers shown."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array, Indices, quietly
from .figures import counted, digits_to_resolve, digits_to_tell, show
from .models.linear import Linear
from .notation import Notation, features
from .optimisers import EPSILON
from .trajectory import Trajectory

DIGITS = 5


@dataclass(frozen=True)
class Line:
    """name = formula = numbers = result"""

    name: str
    formula: str
    numbers: str = ""
    result: str = ""
    is_update: bool = False


def worked(
    template: str, calculate: Callable[..., float], *operands: float, digits: int = DIGITS
) -> tuple[str, str]:
    """The template with as many digits filled in as its result needs, and that result.

    >>> worked("{} − {}", lambda a, b: a - b, 1.23456789, 1.2)
    ('1.234568 − 1.2', '0.034568')
    """
    if not all(map(math.isfinite, operands)):
        return "", show(math.inf)
    exact = show(calculate(*operands), digits)
    for precision in range(digits, 16):
        shown = [show(operand, precision) for operand in operands]
        result = show(calculate(*(float(text.replace("−", "-")) for text in shown)), digits)
        if result == exact:
            break
    # A sign straight after an operator reads better in brackets.
    leads = template.startswith("{} ")
    wrapped = [f"({t})" if t[0] == "−" and (i or not leads) else t for i, t in enumerate(shown)]
    return template.format(*wrapped), result


class Working:
    """The arithmetic that leads from one step of a regression to the next."""

    cost_formula = "(1/2m) Σ {error}²"
    cost_divisor = 2

    def __init__(self, run: Trajectory, step: int, notation: Notation) -> None:
        assert isinstance(run.model, Linear)
        self.run, self.step, self.notation = run, step, notation
        self.model, self.experiment = run.model, run.experiment
        self.names = notation.parameters(self.model.basis)
        self.state = run.state(step)
        self.theta = self.state[: self.model.size]
        self.cost = run.cost_at(step)

    @cached_property
    def batch(self) -> Indices | None:
        """The examples that this step uses, unless it uses them all."""
        return self.run.stepper.batch(self.step) if self.experiment.is_stochastic else None

    @property
    def count(self) -> int:
        return len(self.experiment.data if self.batch is None else self.batch)

    @cached_property
    @quietly
    def gradient(self) -> Array:
        gradient = self.run.stepper.gradient(self.theta, self.step)
        return self.model.without_rounding(gradient, self.theta)

    @property
    def title(self) -> str:
        return f"Step {self.step:,}" + f" → {self.step + 1:,}" * (self.step < 10_000)

    @property
    def note(self) -> str:
        if self.batch is None:
            return ""
        epoch, turn = divmod(self.step, per_epoch := self.run.stepper.steps_per_epoch)
        return f"Epoch {epoch + 1:,}, batch {turn + 1:,} of {per_epoch:,}; B = {self.count:,}"

    def lines(self, shown: tuple[int, ...]) -> list[Line]:
        """The cost, then the derivative and the update of each parameter in `shown`."""
        examples = len(self.experiment.data)
        if not examples:
            return [Line("", "The arithmetic of each step appears here.")]
        divisor = self.cost_divisor * examples
        cost = worked(f"{{}} / {divisor}", lambda total: total / divisor, self.cost * divisor)
        updates = [list(self._update(j)) for j in shown]
        return [
            Line("J", self.cost_formula.format(error=self._error), *cost),
            *map(self._derivative, shown),
            *(line for lines in zip(*updates, strict=True) for line in lines),
            Line("then", self._assignment(shown)),
        ]

    @property
    def _error(self) -> str:
        return f"({self.notation.function}(x⁽ⁱ⁾) − y⁽ⁱ⁾)"

    def _derivative(self, j: int) -> Line:
        count, factors = self.count, [*features(self.model.basis), ""]
        factor = factors[j] and f" {factors[j]}" + "⁽ⁱ⁾" * (self.experiment.degree == 1)
        share = "(1/m)" if self.batch is None else "(1/B)"
        numbers = worked(f"{{}} / {count}", lambda total: total / count, self.gradient[j] * count)
        return Line(f"∂J/∂{self.names[j]}", f"{share} Σ {self._error}{factor}", *numbers)

    def _update(self, j: int) -> Iterator[Line]:
        name, alpha, k = self.names[j], self.experiment.alpha, self.step + 1
        g, slope = float(self.gradient[j]), f"∂J/∂{name}"
        old, *memory = self.state[j :: self.model.size].tolist()
        new, *updated = self._next_state[j :: self.model.size].tolist()
        v, s = f"v_{name}", f"s_{name}"
        digits = min(12, digits_to_tell(old, new, DIGITS))

        def moved(formula: str, numbers: str, by: Callable[..., float], *operands: float) -> Line:
            filled = worked(
                "{} − {} × " + numbers,
                lambda theta, rate, *rest: theta - rate * by(*rest),
                *(old, alpha, *operands),
                digits=digits,
            )
            return Line(f"tmp_{name}", f"{name} − α {formula}", *filled, is_update=True)

        def averaged(symbol: str, before: float, keep: float, add: float, power: int) -> Line:
            kept, added = (f"{share:g} × " * (share != 1) for share in (keep, add))
            term = slope if power == 1 else f"({slope})²"
            filled = worked(
                f"{kept}{{}} + {added}{{}}" + "²" * (power == 2),
                lambda last, g: keep * last + add * g * g ** (power - 1),
                *(before, g),
            )
            return Line(symbol, f"{kept}{symbol} + {added}{term}".replace("× ", ""), *filled)

        def corrected(symbol: str, source: str, value: float, decay: float) -> Line:
            filled = worked(f"{{}} / (1 − {decay}^{k})", lambda x: x / (1 - decay**k), value)
            return Line(symbol, f"{source} / (1 − {decay}ᵏ)", *filled)

        def normalised(top: str, bottom: str, *operands: float) -> Line:
            formula, numbers = f"{top} / (√{bottom} + ε)", "{} / (√{} + 1e-8)"
            return moved(formula, numbers, lambda a, b: a / (math.sqrt(b) + EPSILON), *operands)

        match self.experiment.method:
            case "plain":
                yield moved(slope, "{}", float, g)
            case "momentum":
                yield averaged(v, memory[0], 0.9, 1, 1)
                yield moved(v, "{}", float, updated[0])
            case "adagrad" | "rmsprop" as method:
                keep, add = (1, 1) if method == "adagrad" else (0.9, 0.1)
                yield averaged(s, memory[0], keep, add, 2)
                yield normalised(slope, s, g, updated[0])
            case "adam":
                yield averaged(v, memory[0], 0.9, 0.1, 1)
                yield averaged(s, memory[1], 0.999, 0.001, 2)
                yield corrected(f"v̂_{name}", v, updated[0], 0.9)
                yield corrected(f"ŝ_{name}", s, updated[1], 0.999)
                hats = updated[0] / (1 - 0.9**k), updated[1] / (1 - 0.999**k)
                yield normalised(f"v̂_{name}", f"ŝ_{name}", *hats)

    @cached_property
    @quietly
    def _next_state(self) -> Array:
        parts = tuple(self.state.reshape(-1, self.model.size))
        update = self.run.stepper.method.update
        return np.concatenate(update(parts, self.gradient, self.experiment.alpha, self.step + 1))

    def _assignment(self, shown: tuple[int, ...]) -> str:
        assigned = " and ".join(f"{self.names[j]} ← tmp_{self.names[j]}" for j in shown)
        if others := self.model.size - len(shown):
            assigned += f", with {counted(others, 'other')},"
        before, after = self.cost, float(self.model.cost(self._next_state[: self.model.size]))
        digits = min(12, digits_to_tell(before, after))
        if show(before, digits) == show(after, digits):
            change = f"stays at {show(before)}"
        else:
            change = f"{'falls' if after < before else 'rises'} to {show(after, digits)}"
            change = change if math.isfinite(after) else "grows too large to compute"
        return f"{assigned}{' together' * (self.model.size > 1)}; J {change}"

    # The table of examples.

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        """The columns after the data's own. With parameters `shown`, also the terms of the sums."""
        if not shown:
            return ["ŷ", "error"]
        factors = [features(self.model.basis)[j] for j in self._weights(shown)]
        scaled = [factor for factor in factors if "′" in factor or self.experiment.degree > 1]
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
            return [
                show(prediction, digits_to_resolve(prediction, abs(error) / 10, 4)),
                show(error),
            ]
        weights = self._weights(shown)
        sums = [total for total in self._totals(shown) if total]
        terms = [error, error * error, *(error * design[j] for j in weights)]
        # Terms cancel near the minimum, so they need the places that their sums show.
        unit = min(map(abs, sums), default=abs(error)) / 10**DIGITS / math.sqrt(self.count)
        digits = min(
            13, max(digits_to_resolve(term, unit, DIGITS) for term in terms[:1] + terms[2:])
        )
        finest = min(15, digits_to_resolve(prediction, abs(error) / 10 ** (digits - 1), DIGITS))
        scaled = design[weights][: len(self.headers(shown)) - len(terms) - 1]
        cells = [show(value, digits) for value in (*scaled, *terms)]
        return [*cells[: len(scaled)], show(prediction, finest), *cells[len(scaled) :]]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        """The last cells of the row of sums."""
        error, *products = (show(total, DIGITS) for total in self._totals(shown))
        return [error, show(2 * self.count * self._batch_cost, DIGITS), *products]

    @property
    def shape(self) -> str:
        examples, count = len(self.experiment.data), self.experiment.data.feature_count
        return f"X is {examples:,} × {count}" if count > 1 else ""

    @property
    def weights(self) -> str:
        """With several, each in the data's units."""
        basis = self.model.basis
        if basis.weight_count == 1:
            return ""
        pairs = zip(
            self.notation.parameters(basis.raw), self.model.in_data_units(self.theta), strict=True
        )
        return ",  ".join(f"{name}\u00a0=\u00a0{show(value, DIGITS)}" for name, value in pairs)

    @property
    def summary(self) -> str:
        explained = self.model.r_squared(self.theta) if len(self.experiment.data) else None
        if explained is None:
            return "R² needs y to vary"
        best = self.model.r_squared(self.model.minimum) or 0.0
        return f"R² = {show(round(explained, 12))}   (best fit {show(round(best, 12))})"

    def _weights(self, shown: tuple[int, ...]) -> list[int]:
        return [j for j in shown if j < self.model.basis.weight_count]

    def _totals(self, shown: tuple[int, ...]) -> list[float]:
        """Σ error, then Σ error × x for each weight."""
        basis, gradient = self.model.basis, self.gradient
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
        rows = self.experiment.data.take(self.batch)
        return self.model.predict(self.theta, rows) - rows[:, -1]

    @property
    @quietly
    def _batch_cost(self) -> float:
        return self.cost if self.batch is None else float(np.square(self._batch_errors).mean() / 2)
