"""How a run is going at a step, and why, in plain words."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from .arrays import quietly
from .figures import counted, roughly, show
from .models.linear import Linear
from .stepper import MAX_STEPS, Ending
from .trajectory import Trajectory

Remedy = Literal["good rate", "standardise", "jump to the end"]
Tone = Literal["plain", "good", "warning", "bad"]

CRAWL_STEPS = 20_000
BOOK_RULE = 1e-3  # the book stops when a step moves the parameters by less than this share


@dataclass(frozen=True)
class Diagnosis:
    state: str
    headline: str
    detail: str
    tone: Tone = "plain"
    remedy: Remedy | None = None


def diagnose(run: Trajectory, step: int) -> Diagnosis:
    if not len(run.experiment.data):
        return Diagnosis("no points", "No points yet.", "Click on the data plot to add some.")
    ending = run.ending
    if ending and step >= ending.step:
        goes_on = step > ending.step and ending.status == "unfinished"
        return _ended(run, run.ending_at(step) if goes_on else ending)
    if step == 0:
        ready = Diagnosis("ready", "Ready.", "Press Run to watch it learn, or Step for one update.")
        return _odd_data(run) or ready
    return _under_way(run, step)


def _odd_data(run: Trajectory) -> Diagnosis | None:
    """Data whose answer would surprise without a word."""
    data, model = run.experiment.data, run.model
    if not isinstance(model, Linear):
        return None
    if not model.is_unique:
        if len(data) == 1:
            detail = "Many lines pass through it; add a second point to single one out."
            return Diagnosis("one point", "Only one point.", detail)
        if not data.deviation[:-1].any():
            detail = "Many lines fit equally well; add a point at another x."
            return Diagnosis("same x", "Every x is the same.", detail)
        kind = "exact" if model.least_cost == 0 else "equally good"
        detail = (
            "The data cannot pin down every parameter; descent takes the fit nearest its start."
        )
        return Diagnosis("many fits", f"There are many {kind} fits.", detail)
    if len(data) > 1 and not data.deviation[-1] and run.experiment.intercept:
        return Diagnosis(
            "same y", "Every y is the same.", "The best line is flat, with a cost of 0."
        )
    return None


def _ended(run: Trajectory, ending: Ending) -> Diagnosis:
    steps = counted(ending.step, "step")
    if ending.status == "converged":
        odd = _odd_data(run)
        detail = "The slope is 0 here: this is the minimum, and the steps have stopped."
        headline = f"Converged after {steps}." if ending.step else "Already at the minimum."
        return Diagnosis("converged", headline, odd.detail if odd else detail, "good")
    if ending.status == "diverged":
        return Diagnosis(
            "diverged", f"Diverged after {steps}.", _too_large(run), "bad", "good rate"
        )
    if ending.reason == "jitter":
        cause = (
            "Each batch pulls its own way"
            if run.experiment.is_stochastic
            else "Its steps do not shrink with the slope"
        )
        detail = f"{cause}, so it never settles; a smaller α stays closer."
        return Diagnosis("jittering", "Jittering around the minimum.", detail, "warning")
    headline = f"Still not there after {steps}."
    if run.forecast is None:
        detail = f"The loop stops at {roughly(MAX_STEPS)} steps, before the minimum."
        return Diagnosis("unfinished", headline, detail, "warning", _faster(run))
    if run.stepper.is_at_limit and run.forecast.overshoots(ending.step):
        return _bouncing()
    remedy = "jump to the end" if run.forecast.arrival else _faster(run)
    detail = f"{_steps_to_go(run, ending.step).capitalize()}. {_why_slow(run, ending.step)}"
    return Diagnosis("unfinished", headline, detail, "warning", remedy)


def _under_way(run: Trajectory, step: int) -> Diagnosis:
    forecast = run.forecast
    if run.stepper.is_unstable:
        return Diagnosis("diverging", "Diverging.", _too_large(run), "bad", "good rate")
    if forecast and forecast.overshoots(step - 1):
        if run.stepper.is_at_limit:
            return _bouncing()
        detail = "Each step overshoots the valley, by less every time."
        return Diagnosis("zig-zagging", "Zig-zagging, and still going down.", detail)
    if forecast and _is_crawling(run, step):
        headline = f"Crawling: {_steps_to_go(run, step)}."
        return Diagnosis("crawling", headline, _why_slow(run, step), "warning", _faster(run))
    if run.experiment.is_stochastic:
        detail = "Each step sees only some of the examples, so the path wobbles."
        return Diagnosis("descending", "Descending, noisily.", detail)
    if run.cost_at(step) > run.cost_at(step - 1) * (1 + 1e-12):
        cause = "The speed it has built up" if "v" in run.stepper.method.memory else "A long step"
        return Diagnosis("overshooting", "Overshooting.", f"{cause} carried it past the valley.")
    detail = "Each step goes downhill; they shrink as the slope flattens."
    if not run.experiment.is_plain_batch:
        detail = "The last step lowered the cost."
    return Diagnosis("descending", "Descending.", detail)


def _bouncing() -> Diagnosis:
    detail = "At exactly the limit, each step lands as high as it left."
    return Diagnosis("zig-zagging", "Bouncing for ever.", detail, "warning", "good rate")


def _too_large(run: Trajectory) -> str:
    limit = run.stepper.alpha_limit
    above = f"above the limit of {show(limit, 3)}" if limit else "too large"
    return f"α is {above}, so each step overshoots by more than the last."


def _steps_left(run: Trajectory, step: int) -> int | None:
    arrival = run.forecast.arrival if run.forecast else None
    return None if arrival is None else arrival - step


def _steps_to_go(run: Trajectory, step: int) -> str:
    left = _steps_left(run, step)
    return f"about {roughly(left)} steps to go" if left else "over 1,000 trillion steps to go"


def _is_crawling(run: Trajectory, step: int) -> bool:
    left = _steps_left(run, step)
    slow = left is None or left + step > CRAWL_STEPS
    return slow and run.cost_at(step) > 0.99 * run.cost_at(step - 1)


def _is_rate_slow(run: Trajectory) -> bool:
    return run.forecast is not None and run.experiment.alpha < run.forecast.zones.slow


@quietly
def _why_slow(run: Trajectory, step: int) -> str:
    if _is_rate_slow(run):
        return "α is so small that each step barely moves."
    theta, minimum = run.at(step), run.model.minimum
    moved = np.linalg.norm(theta - run.at(step - 1))
    far = minimum is not None and (abs(theta - minimum) > 0.1 * abs(minimum)).any()
    if far and moved < BOOK_RULE * np.linalg.norm(theta):
        return "The book’s rule of tiny steps would stop here, but the minimum is still far away."
    return "The valley is long and nearly flat, and α cannot be much larger."


def _faster(run: Trajectory) -> Remedy | None:
    if _is_rate_slow(run):
        return "good rate"
    return None if run.experiment.scaling == "standardise" else "standardise"
