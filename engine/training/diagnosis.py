"""How a run is going at a step, and why, in plain words."""

from dataclasses import replace

import numpy as np

from ..arrays import quietly
from ..text.numbers import counted, roughly, show
from . import generalising
from .model import Remark, Remedy
from .optimisers import METHODS
from .run import Run
from .stepper import MAX_STEPS, Ending

CRAWL_STEPS = 20_000
LOOP_STEPS = roughly(MAX_STEPS)
NEAR, NEAR_WITH_BATCHES = 0.02, 0.1  # the share by which J may exceed the least at a good end
BOOK_RULE = 1e-3  # the book stops when a step moves the parameters by less than this share

_AS_HIGH = "At exactly the limit, each step lands as high as it left."
_BOUNCING = Remark("zig-zagging", "Bouncing for ever.", _AS_HIGH, "warning", "good rate")


def diagnose(run: Run, step: int, with_unseen: bool = True) -> Remark:
    model = run.model
    if not (model.can_learn or len(model.data)):
        return model.when_empty
    oddity = model.oddity() if run.is_ready else None
    if oddity and not model.can_learn:
        return oddity
    ending, is_over = run.ending, run.has_converged_by(step)
    closing = model.closing_remark(run.at(step), ending) if ending and step >= ending.step else None
    if closing and closing.state == "stuck":  # that explains its unseen figures too
        return closing
    can_compare = with_unseen and _has_learnt(run, step)
    if can_compare and (verdict := generalising.verdict(model, run.at(step), is_over)):
        return verdict
    if closing:
        return closing
    own = model.remark(run.at(step), step, is_over)
    if own and (is_over or step < run.stepper.limit):
        return own
    if ending and step >= ending.step:
        goes_on = step > ending.step and ending.status == "unfinished"
        return _ended(run, run.ending_at(step) if goes_on else ending, oddity)
    if step == 0:
        advice = "Press Run to watch gradient descent lower the cost."
        return oddity or Remark("ready", "Ready.", advice)
    if oddity and oddity.state == "separable":
        return replace(oddity, headline="Descending for ever.")
    return _under_way(run, step)


def _has_learnt(run: Run, step: int) -> bool:
    """Until then, a gap between seen and unseen rows says nothing about the model."""
    if not (step and run.is_ready and run.has_unseen) or run.stepper.is_unstable:
        return False
    return run.has_converged_by(step) or run.cost_at(step) < run.model.typical_cost / 2


def _ended(run: Run, ending: Ending, oddity: Remark | None) -> Remark:
    steps = counted(ending.step, "step")
    if ending.status == "converged":
        detail = "The slope of J is 0 at the minimum, so the steps have stopped."
        if ending.step > MAX_STEPS:
            detail = f"The valley is so long that it went on by formula after {LOOP_STEPS} steps."
        if oddity:
            detail = f"{oddity.headline} {oddity.detail}"
        headline = f"Converged after {steps}." if ending.step else "Already at the minimum."
        return Remark("converged", headline, detail, "good")
    if ending.reason == "no minimum" and oddity:
        return replace(oddity, headline=f"Stopped after {steps}.", tone="warning")
    if ending.reason == "saddle":
        detail = "The slope of J is 0, but this is no minimum: start a little to one side."
        return Remark("stuck", f"Stuck on a ridge after {steps}.", detail, "warning")
    if ending.status == "diverged" and not METHODS[run.experiment.method].stability:
        detail = "Its numbers grew too large to compute: standardise the data, or lower α."
        return Remark("diverged", f"Stopped after {steps}.", detail, "bad", _faster(run))
    if ending.status == "diverged":
        return Remark("diverged", f"Diverged after {steps}.", _too_large(run), "bad", "good rate")
    if ending.reason == "jitter":
        return _jittering(run, ending.step)
    headline = f"Still not there after {steps}."
    if run.forecast is None:
        detail = _with_gap(run, ending.step, _why_cut_off(run))
        return Remark("unfinished", headline, detail, "warning", _faster(run))
    if run.stepper.is_at_limit and run.forecast.overshoots(ending.step):
        return _BOUNCING
    remedy = "jump to the end" if run.forecast.arrival else _faster(run)
    detail = f"{_steps_to_go(run, ending.step).capitalize()}. {_why_slow(run, ending.step)}"
    return Remark("unfinished", headline, _with_gap(run, ending.step, detail), "warning", remedy)


def _jittering(run: Run, step: int) -> Remark:
    near = NEAR_WITH_BATCHES if run.experiment.is_stochastic else NEAR
    least = _least_cost(run, step)
    # Beside a least cost of 0 any other is infinitely larger, so the start gives the scale.
    is_near = least is None or run.cost_at(step) <= ((1 + near) * least or 1e-3 * run.cost_at(0))
    headline = "Jittering around the minimum." if is_near else "Jittering, short of the minimum."
    if not run.experiment.is_stochastic and METHODS[run.experiment.method].stability:
        why = "Each step jumps across the valley; a smaller α stays closer."
    elif not run.experiment.is_stochastic:
        why = "Its steps do not shrink with the slope; a smaller α stays closer."
    elif is_near or run.experiment.method != "rmsprop":
        why = "Each batch pulls its own way; a smaller α stays closer."
    else:
        why = "RMSProp plays down batches with large errors; try larger batches or a smaller α."
    if caveat := run.model.caveat(run.at(step)):
        return replace(caveat, state="jittering", headline=f"{headline} {caveat.headline}")
    return Remark("jittering", headline, _with_gap(run, step, why), "warning")


def _least_cost(run: Run, step: int) -> float | None:
    return None if run.known_minimum is None else run.model.least_cost_near(run.at(step))


def _with_gap(run: Run, step: int, why: str) -> str:
    """How far off the run is, and then why."""
    cost, least = run.cost_at(step), _least_cost(run, step)
    if least is None:
        return why
    if cost > 1000 * least:
        return f"J is {show(cost, 3)}, and its least is {show(least, 3)}. {why}"
    if cost >= 2 * least > 0:
        return f"J is {show(cost / least, 3)} times its least. {why}"
    if cost > 1.0001 * least:
        return f"J is {show(100 * (cost / least - 1), 2)}% above its least. {why}"
    return f"J is within 0.01% of its least. {why}"


def _why_cut_off(run: Run) -> str:
    limit = run.stepper.limit
    if limit < MAX_STEPS:
        return f"For a job of this size the loop stops at {roughly(limit)} steps."
    if run.model.condition > run.model.crawling_condition:
        return f"The valley is long and nearly flat, and the loop stops at {LOOP_STEPS} steps."
    return f"At this α it needs more than the loop’s {LOOP_STEPS} steps."


def _under_way(run: Run, step: int) -> Remark:
    forecast = run.forecast
    if run.stepper.is_unstable:
        return Remark("diverging", "Diverging.", _too_large(run), "bad", "good rate")
    if forecast and forecast.overshoots(step - 1):
        if run.stepper.is_at_limit:
            return _BOUNCING
        detail = "Each step overshoots the valley, by less every time."
        return Remark("zig-zagging", "Zig-zagging, and still going down.", detail)
    if run.ends_by_formula:
        detail = f"The loop would crawl, so after {LOOP_STEPS} steps it goes on by formula."
        return Remark("descending", f"In a long valley: {_steps_to_go(run, step)}.", detail)
    is_long = forecast and (forecast.arrival is None or forecast.arrival > CRAWL_STEPS)
    if is_long and run.cost_at(step) > 0.99 * run.cost_at(step - 1):
        headline = f"Crawling: {_steps_to_go(run, step)}."
        return Remark("crawling", headline, _why_slow(run, step), "warning", _faster(run))
    if run.experiment.is_stochastic:
        detail = "Each step sees only some of the examples, so the path wobbles."
        return Remark("descending", "Descending, noisily.", detail)
    if run.cost_at(step) > run.cost_at(step - 1) * (1 + 1e-12):
        has_speed = "v" in METHODS[run.experiment.method].memory
        cause = "The speed it has built up" if has_speed else "A long step"
        return Remark("overshooting", "Overshooting.", f"{cause} carried it past the valley.")
    detail = "Each step goes downhill; they shrink as the slope flattens."
    if not run.experiment.is_plain_batch:
        detail = "The last step lowered the cost."
    return Remark("descending", "Descending.", detail)


def _too_large(run: Run) -> str:
    limit = run.stepper.alpha_limit
    above = f"above the limit of {show(limit, 3)}" if limit else "too large"
    return f"α is {above}, so each step overshoots by more than the last."


def _steps_to_go(run: Run, step: int) -> str:
    arrival = run.forecast.arrival if run.forecast else None
    if arrival is None or arrival == step:
        return "over 1,000 trillion steps to go"
    return f"about {roughly(arrival - step)} steps to go"


def _is_rate_slow(run: Run) -> bool:
    return run.forecast is not None and run.experiment.alpha < run.forecast.zones.slow


@quietly
def _why_slow(run: Run, step: int) -> str:
    if _is_rate_slow(run):
        return "α is so small that each step barely moves."
    theta, minimum = run.at(step), run.model.minimum
    moved = np.linalg.norm(theta - run.at(step - 1))
    far = minimum is not None and (abs(theta - minimum) > 0.1 * abs(minimum)).any()
    if far and moved < BOOK_RULE * np.linalg.norm(theta):
        return "The textbook would stop at such tiny steps, but the minimum is still far away."
    return "The valley is long and nearly flat, and α cannot be much larger."


def _faster(run: Run) -> Remedy | None:
    if _is_rate_slow(run):
        return "good rate"
    is_scaled = run.experiment.scaling in ("powers", run.experiment.settings.full_scaling)
    return "standardise" if run.model.picks_scaling and not is_scaled else None
