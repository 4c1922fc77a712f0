"""The numbers that the usual slips lead to, each with a hint that names the slip."""

from collections.abc import Iterator
from math import isclose

from ..saved.placeholders import PERCENTAGES, SCALED, Quantities
from .by_hand import Sums, sums_of

Slips = Iterator[tuple[float, str]]


def slips(name: str, truth: float, figures: Quantities) -> Slips:
    """The likeliest come first."""
    plain = name.removeprefix(SCALED)
    if name in ("cost", "next_cost", "best_cost"):
        if sums := sums_of(figures, name.removesuffix("cost")):
            yield from _of_cost(sums)
    elif plain in ("dw", "db"):
        yield from _of_slope(name, truth, figures)
    elif plain in ("next_w", "next_b", "change_w"):
        yield from _of_step(name, truth, figures)
    elif name in ("prediction", "best_prediction"):
        sums, x = sums_of(figures, name.removesuffix("prediction")), figures.display.predict_at
        if sums and x is not None:
            yield sums.w * x, "Did you leave out the intercept? It is added to slope × x."
            yield sums.b * x + sums.w, "Did you swap the slope and the intercept?"
    elif name == "best_w" and (sums := sums_of(figures)) and sums.x.sum():
        yield sums.y.sum() / sums.x.sum(), "Did you divide Σy by Σx? Set the slope of J to 0."
    elif name in PERCENTAGES:
        yield truth / 100, "Did you give a share? Give it in per cent."
        yield 100 - truth, "Did you count the rest? That is 100 less the answer."
    if name == "next_cost" and (cost := figures.value("cost")) is not None:
        yield cost, "That is J before the step. Take the step first."
    if (other := figures.value(plain if name != plain else SCALED + name)) is not None:
        yield other, "Did you mix up the scaled value, with its prime, and the one in the data?"
    yield -truth, "The size is right. Check the sign."


def _of_cost(sums: Sums) -> Slips:
    errors, m = sums.errors, sums.m
    squares = float(errors @ errors)
    yield squares / m, "Did you divide by m? J divides by 2m."
    yield squares, "That is the sum of the squares. Now divide it by 2m."
    yield squares / 2, "Did you divide by 2 alone? J divides by 2m."
    for total in (errors.sum(), abs(errors).sum()):
        yield total / (2 * m), "Did you add the errors as they are? Square each one first."
    yield errors.sum() ** 2 / (2 * m), "Did you square the sum? Square each error, then add."


def _of_slope(name: str, truth: float, figures: Quantities) -> Slips:
    m = len(figures.run.experiment.data)
    if figures.run.experiment.model != "linear":
        return
    yield -truth, "Check the sign: an error is the prediction less y, not y less the prediction."
    yield truth * m, "That is the sum. Now divide it by m."
    yield truth / 2, "Did you divide by 2m? The square's 2 cancels it, so the slope divides by m."
    yield truth * 2, "Did you keep the square's 2? It cancels against the 2 in 2m."
    sums = sums_of(figures)
    if sums and name == "dw":
        yield sums.errors.mean(), "That is the mean error. Multiply each error by its x first."
    if sums and name == "db":
        hint = "Did you multiply by x? The intercept's slope does not."
        yield (sums.errors * sums.x).mean(), hint


def _of_step(name: str, truth: float, figures: Quantities) -> Slips:
    prefix, symbol = SCALED if name.startswith(SCALED) else "", name[-1]
    old, slope = figures.value(prefix + symbol), figures.value(f"{prefix}d{symbol}")
    if old is None or slope is None:
        return
    experiment = figures.run.experiment
    move, is_change = -experiment.alpha * slope, "change" in name
    base = 0 if is_change else old
    if not isclose(base + move, truth, abs_tol=1e-12):  # the step follows another rule
        return
    yield base - move, "Did you add α × slope? The step subtracts it, whatever the slope's sign."
    yield base - slope, "Did you leave out α? The step is α × slope."
    if is_change:
        yield old + move, "That is the new value. The question is how much it changes."
    else:
        yield move, "That is the change. Now add it to the old value."
        yield old, "That is the old value. Subtract α × slope from it."
    yield base + move * len(experiment.data), "Did you use the sum for the slope? Divide it by m."
    yield base + move / 2, "Did you divide the slope's sum by 2m? It is divided by m."
    stepped = sums_of(figures, "next_")
    if name == "next_b" and stepped:
        errors = Sums(stepped.x, stepped.y, stepped.w, old).errors
        hint = "Did you use the new slope of the line? Both updates start from the old values."
        yield old - experiment.alpha * errors.mean(), hint
