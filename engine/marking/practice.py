"""A number question again, with fresh numbers.

The author's words may hold the old numbers, so the new scene has words of its own throughout.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..dataset import Dataset
from ..experiment import Experiment, Start
from ..saved.contents import Question, Scene
from ..saved.placeholders import Quantities
from ..saved.snapshot import Stage
from ..text.numbers import show
from ..trajectory import Trajectory
from .by_hand import Sums, is_the_books_line, sums_of

TITLE = "Fresh numbers"
PROMPTS = {
    "cost": "What is J?",
    "dw": "What is ∂J/∂w?",
    "db": "What is ∂J/∂b?",
    "next_w": "What is w after one step?",
    "next_b": "What is b after one step?",
    "change_w": "By how much does w change in one step?",
    "next_cost": "What is J after one step?",
    "prediction": "What is ŷ?",
    "best_w": "At which w is J lowest?",
    "best_b": "At which b is J lowest?",
    "best_cost": "What is the lowest J?",
}


def has_fresh_numbers(scene: Scene) -> bool:
    question, stage = scene.question, scene.stage
    if not (question and stage and question.kind == "number" and question.quantity in PROMPTS):
        return False
    experiment = stage.experiment
    is_there = experiment.intercept or not question.quantity.endswith("b")
    return is_the_books_line(experiment) and is_there and experiment.is_plain_batch


def with_fresh_numbers(scene: Scene, random: "np.random.Generator") -> Scene:
    assert scene.question and scene.stage
    name, has_b = scene.question.quantity, scene.stage.experiment.intercept
    x = np.sort(random.choice(np.arange(1, 5), 3, replace=False))
    slope = random.integers(2, 4)
    y = slope * x + random.choice([-1, 0, 1, 2], 3, replace=False)
    # A line that is a little too flat stays within the plot.
    start = [float(slope - random.choice([0.5, 1, 1.5])), float(random.integers(1, 3))]
    experiment = Experiment(
        Dataset.of(np.column_stack([x, y])),
        intercept=has_b,
        alpha=float(random.choice([0.05, 0.1])),
        start=Start(tuple(start if has_b else start[:1])),
    )
    at = float(random.choice([1.5, 2.5, 3.5])) if name == "prediction" else None
    display = replace(scene.stage.display, predict_at=at, fixed_frame=None)
    figures = Quantities(Trajectory(experiment).finish(), 0, display)
    question = Question("number", PROMPTS[name], _working(name, figures), quantity=name)
    stage = Stage(experiment, display=display)
    return Scene(TITLE, _givens(name, experiment, at), stage, question=question)


def _givens(name: str, experiment: Experiment, at: float | None) -> str:
    examples = ", ".join(f"({_listed(row)})" for row in experiment.data.rows())
    sentences = [f"The examples are {examples}."]
    if not name.startswith("best_"):
        sentences.append("The line has w = {w} and b = {b}.")
    if not experiment.intercept:
        sentences.append("The intercept is held at 0.")
    if name.startswith(("next_", "change_")):
        sentences.append("The learning rate is α = {alpha}.")
    if at is not None:
        sentences.append(f"A new example has x = {show(at)}.")
    return " ".join(sentences)


def _working(name: str, figures: Quantities) -> str:
    now, stepped, best = (sums_of(figures, when) for when in ("", "next_", "best_"))
    assert now and stepped and best
    errors = f"The errors are {_listed(now.errors)}."
    dw = f"∂J/∂w = ({_added(now.errors * now.x)}) / {now.m} = {{dw}}"
    db = f"∂J/∂b = ({_added(now.errors)}) / {now.m} = {{db}}"
    at = figures.display.predict_at or 0
    lowest = _lowest(now, figures.run.experiment.intercept)
    return {
        "cost": _cost(now, "{cost}"),
        "dw": f"{errors} Multiply each by its x: {dw}.",
        "db": f"{errors} So {db}.",
        "next_w": f"{errors} So {dw}, and w = {{w}} − {{alpha}} × ({{dw}}) = {{next_w}}.",
        "next_b": f"{errors} So {db}, and b = {{b}} − {{alpha}} × ({{db}}) = {{next_b}}.",
        "change_w": f"{errors} So {dw}, and the change is −{{alpha}} × ({{dw}}) = {{change_w}}.",
        "next_cost": "The step gives w = {next_w} and b = {next_b}. "
        + _cost(stepped, "{next_cost}"),
        "prediction": f"ŷ = {{w}} × {show(at)} + {{b}} = {{prediction}}.",
        "best_w": lowest,
        "best_b": lowest,
        "best_cost": f"{lowest} {_cost(best, '{best_cost}')}",
    }[name]


def _cost(sums: Sums, result: str) -> str:
    squares = f"({_added(sums.errors**2)}) / {2 * sums.m}"
    return f"The errors are {_listed(sums.errors)}. Square them: J = {squares} = {result}."


def _lowest(sums: Sums, has_b: bool) -> str:
    x, y, m = sums.x, sums.y, sums.m
    xy, xx = float(x @ y), float(x @ x)
    if not has_b:
        return f"∂J/∂w is 0 at w = Σxy / Σx² = {show(xy)} / {show(xx)} = {{best_w}}."
    above = show(m * xy - x.sum() * y.sum())
    below = show(m * xx - x.sum() ** 2)
    return (
        f"Both slopes are 0 at w = (mΣxy − ΣxΣy) / (mΣx² − (Σx)²) = {above} / {below} = {{best_w}}"
        f" and b = (Σy − wΣx) / m = ({show(y.sum())} − ({{best_w}}) × {show(x.sum())}) / {m}"
        " = {best_b}."
    )


def _listed(values: Iterable[float]) -> str:
    return ", ".join(show(round(value, 9)) for value in values)


def _added(values: Iterable[float]) -> str:
    return _listed(values).replace(", −", " − ").replace(", ", " + ")
