"""The sums of k-means, of PCA and of anomaly detection."""

import math

import numpy as np

from ..arrays import Array
from ..figures import counted, show
from ..models.anomaly import Anomaly
from ..models.kmeans import KMeans
from ..models.pca import Pca
from ..notation import subscript
from .base import Arithmetic
from .descent import DescentArithmetic
from .lines import DIGITS, Line, mean_of, worked


class KMeansArithmetic(Arithmetic):
    @property
    def model(self) -> KMeans:
        assert isinstance(self.run.model, KMeans)
        return self.run.model

    @property
    def title(self) -> str:
        return f"{super().title}: {'move' if self.step % 2 else 'assign'}"

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        sizes, sums, _ = self.model.clusters(self.theta)
        lines = [Line("J", "(1/m) Σ ‖x⁽ⁱ⁾ − nearest μ‖²", *mean_of(self.cost, self.examples))]
        for k, (size, total) in enumerate(zip(sizes.astype(int).tolist(), sums, strict=True)):
            name, place = (
                f"μ{subscript(k + 1)}",
                ", ".join(show(v, DIGITS) for v in self.theta[2 * k : 2 * k + 2]),
            )
            if not size:
                lines.append(Line(name, f"at ({place}) has no points, and stays"))
            elif self.step % 2 == 0:
                lines.append(Line(name, f"at ({place}) is the nearest to {counted(size, 'point')}"))
            else:
                (x, mean_x), (y, mean_y) = (mean_of(part / size, size) for part in total)
                mean = f"({x}, {y})", f"({mean_x}, {mean_y})"
                lines.append(Line(name, "mean of its points", *mean, is_update=True))
        return lines

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        return ["nearest", "distance²"]

    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        owners, distances = self.model.nearest(self.theta, self.model.scaled(row)[:, None])
        return [f"μ{subscript(owners[0] + 1)}", show(distances[0], DIGITS + bool(shown))]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        return [show(self.cost * self.examples, DIGITS)]


class PcaArithmetic(DescentArithmetic):
    @property
    def model(self) -> Pca:
        assert isinstance(self.run.model, Pca)
        return self.run.model

    def cost_line(self) -> Line:
        return Line("J", "(1/2m) Σ e²", *mean_of(self.cost, 2 * self.examples))

    def derivative_line(self, j: int) -> Line:
        return Line("∂J/∂φ", f"{self.share} Σ −t e", *mean_of(self.gradient[0], self.count))

    @property
    def note(self) -> str:
        return super().note or "t is a point's place along the line, e its error across it"

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        return ["t", "e", *["e²", "−t e"] * bool(shown)]

    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        t, e = (float(each[0]) for each in self.model.coordinates(self.theta, row[None]))
        return [show(value, 6) for value in (t, e, e * e, -t * e)] if shown else [show(t), show(e)]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        squares = 2 * self.count * self.cost
        if self.batch is not None:
            _, errors = self.model.coordinates(self.theta, self.experiment.data.take(self.batch))
            squares = float(errors @ errors)
        return [show(squares, DIGITS), show(self.gradient[0] * self.count, DIGITS)]

    @property
    def summary(self) -> str:
        return f"Keeps {self.model.share(self.theta):.1%} of the variance"


class AnomalyArithmetic(Arithmetic):
    @property
    def model(self) -> Anomaly:
        assert isinstance(self.run.model, Anomaly)
        return self.run.model

    @property
    def title(self) -> str:
        return "The fit"

    @property
    def note(self) -> str:
        return "For each feature, p(x) = exp(−(x − μ)² / 2σ²) / √(2πσ²)"

    def worked_lines(self, shown: tuple[int, ...], selected: int | None) -> list[Line]:
        formulas = "x₁", "x₂", "(x₁ − μ₁)²", "(x₂ − μ₂)²"
        lines = [
            Line(name, f"(1/m) Σ {formula}", *mean_of(value, self.examples))
            for name, formula, value in zip(self.names, formulas, self.theta, strict=True)
        ]
        if selected is None or selected >= self.examples:
            return [*lines, Line("p(x)", "select a point to work out its density")]
        rows = self.experiment.data.row(selected)[None]
        product = worked("{} × {}", lambda a, b: a * b, *self.model.densities(rows)[0].tolist())
        verdict = "< {}: an anomaly" if self.model.is_flagged(rows)[0] else "≥ {}: normal"
        return [
            *lines,
            Line("p(x)", "p(x₁) p(x₂)", *product, is_update=True),
            Line("so", "p(x) " + verdict.format(f"ε = {show(self.model.epsilon)}")),
        ]

    def headers(self, shown: tuple[int, ...] = ()) -> list[str]:
        return ["(x₁ − μ₁)²", "(x₂ − μ₂)²"] if shown else ["p(x)", "flagged"]

    def cells(self, row: Array, shown: tuple[int, ...] = ()) -> list[str]:
        model = self.model
        if shown:
            return [show(square, 6) for square in np.square(model.scaled(row) - model.mean)]
        if not model.can_learn:
            return ["", ""]
        density = math.prod(model.densities(row[None])[0].tolist())
        return [show(density, 3), "yes" if model.is_flagged(row[None])[0] else ""]

    def sums(self, shown: tuple[int, ...]) -> list[str]:
        return [show(variance * self.examples, DIGITS) for variance in self.theta[2:]]

    @property
    def summary(self) -> str:
        return f"{len(self.model.flagged):,} flagged"
