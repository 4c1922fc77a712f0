"""A line of arithmetic, written so that a calculator gives its result from the numbers shown."""

from typing import NamedTuple

from .markup import Term, spoken
from .quantity import FIGURES, Quantity

DIGITS = FIGURES + 1  # in the tables, whose sums the lines use


class Line(NamedTuple):
    """label   name = formula = numbers = result. Any may be empty, and any may hold markup."""

    name: str
    formula: str
    numbers: str = ""
    result: str = ""
    label: str = ""  # in plain words
    term: Term | None = None  # what the line as a whole stands for
    is_update: bool = False  # its result stands out
    is_twin: bool = False  # it may stand beside the line before, where the card is low
    needs_formula: bool = True  # or else its numbers will do, where room is short

    @property
    def written(self) -> str:
        whole = " = ".join(filter(None, (self.name, self.formula, self.numbers, self.result)))
        return f"{self.label}: {whole}" if self.label else whole

    @property
    def spoken(self) -> str:
        """
        >>> Line("J", "e²", "3²", "9", "cost").spoken
        'cost: J equals e squared equals 3 squared equals 9.'
        """
        return spoken(self.written).removesuffix(".") + "."


def remark(label: str, words: str) -> Line:
    return Line("", words, label=label)


def worked(
    label: str,
    name: str,
    quantity: Quantity,
    term: Term | None = None,
    *,
    digits: int = FIGURES,
    is_update: bool = False,
    is_twin: bool = False,
) -> Line:
    """The line that calculates a quantity. Later lines that use it call it by this name.

    >>> target = Quantity("R", 0.5) + Quantity("γ", 0.9) * Quantity("Q′", 0.85111)
    >>> line = worked("new estimate", "target", target)
    >>> line.formula, line.numbers, line.result
    ('R + γ Q′', '0.5 + 0.9 × 0.8511', '1.266')
    >>> worked("surprise", "error", target - Quantity("Q", 2)).formula
    'target − Q'
    """
    parts = quantity.in_symbols(), *quantity.in_numbers(digits)
    quantity.symbol, quantity.term = name, term
    return Line(name, *parts, label, term, is_update, is_twin, needs_formula=False)


def mean_of(mean: float, count: int, total: Term | None = None) -> tuple[str, str]:
    """The numbers and the result of a mean, as its sum over its count."""
    return (Quantity("Σ", float(mean) * count, total) / count).in_numbers()
