"""A model's parameters in two units: the data's, and the scaled ones that it is trained in.

A plain symbol always means the data's units. A scaled value carries a prime.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ..arrays import Array
from ..data.features import Basis
from .notation import Notation, features, inputs
from .numbers import digits_to_resolve, show


class Units:
    """For a model that is trained in the data's own units, where there is nothing to convert."""

    is_scaled = False

    def __init__(self, names: Callable[[Notation], list[str]]) -> None:
        self.names = names  # gives the symbols of the parameters in the data's units

    def trained_names(self, notation: Notation) -> list[str]:
        """The symbols of the values that a run holds."""
        names = self.names(notation)
        return [f"{name}′".replace("²′", "′²") for name in names] if self.is_scaled else names

    def to_data(self, thetas: Array) -> Array:
        return thetas

    def from_data(self, values: Array) -> Array:
        return values

    def slopes(self, theta: Array, gradient: Array) -> Array:
        """The slopes of J along the parameters in the data's units, from the trained ones'."""
        return gradient

    def listed(self, theta: Array, notation: Notation, shown: Iterable[int], digits: int) -> str:
        """As in “w = 0.2296, b = −42.78”."""
        names, values = self.names(notation), self.to_data(theta)
        return named_values(((names[j], values[j]) for j in shown), digits)


def named_values(pairs: Iterable[tuple[str, float]], digits: int) -> str:
    """A line never breaks between a name and its value."""
    return ", ".join(f"{name}\u00a0=\u00a0{show(value, digits)}" for name, value in pairs)


def scaling_rules(basis: Basis, digits: int) -> str:
    """As in “x′ = (x − 1476.5) / 444.79”, for each column and each scaled power."""
    steps = list(zip(inputs(basis), inputs(basis.raw), basis.shift, basis.scale, strict=True))
    if basis.scales_powers:
        powers = features(replace(basis, power_shift=(), power_scale=()))
        steps += zip(features(basis), powers, basis.power_shift, basis.power_scale, strict=True)
    rules = []
    for scaled, raw, shift, scale in steps:
        amount = show(abs(shift), digits_to_resolve(shift, scale / 10 ** (digits - 1), digits))
        sign = "+" if shift < 0 else "−"
        rule = f"{raw} {sign} {amount}" if shift else raw
        if scale != 1:
            top = f"({rule})" if shift else rule
            rule = f"{top} / {show(scale, digits)}"
        rules.append(f"{scaled} = {rule}")
    return ", ".join(rules)
