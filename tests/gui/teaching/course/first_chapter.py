"""The checks of the lessons from “Learning from data” to “Exercises”."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
from pytest import approx

from engine.trajectory import Trajectory
from tests import oracle
from tests.engine.samples import FOUR_HOUSES, HOUSES
from tests.gui.teaching.course.by_hand import ByHand
from tests.gui.teaching.course.claims import Right, about, added, listed, number

DOUBLED = [(1, 2), (2, 4), (3, 6)]
FOUR_SLOPES = [1, 1.5, 2, 2.5]


def fraction(value):
    return str(Fraction(value).limit_denominator(1000)).replace("-", "−")


def arrives(shown):
    best = oracle.best_line(shown.points) if shown.experiment.intercept else ByHand(shown).best[:1]
    end = shown.run.model.units.to_data(shown.run.at(shown.run.last_step))
    return shown.run.ending.status == "converged" and end == approx(np.array(best, float), rel=0.01)


def distances(shown, first, last):
    """From the best line to each of these steps."""
    return np.linalg.norm(shown.path(last)[first:] - ByHand(shown).best, axis=1)


@about("Learning from data", "Experience, task, performance")
def mitchell(shown):
    yield "(1997)"


@about("Learning from data", "Watch it learn")
def the_cost_falls(shown):
    assert (np.diff(ByHand(shown).costs(shown.steps[-1])) < 0).all()


@about("The families of learning", "Supervised: regression")
@about("From parabola to bowl to contours", "Two views of one thing")
@about("Batch and stochastic", "Batch descent")
def the_line_settles(shown):
    assert arrives(shown) and shown.steps[-1] == shown.run.last_step


@about("The families of learning", "Supervised: binary classification")
def two_classes(shown):
    assert len({row[-1] for row in shown.points}) == 2
    assert shown.figure("best_accuracy") > 80 > shown.figure("accuracy")


@about("The families of learning", "Multiclass classification")
def three_classes(shown):
    assert len({row[-1] for row in shown.points}) == 3 and shown.figure("best_accuracy") > 80


@about("The families of learning", "Multilabel classification")
def tags(shown):
    labels = shown.experiment.data.variables[-1].labels
    found = {labels[int(row[-1])] for row in shown.points}
    assert found == {"no tag", "beach", "sunset", "beach + sunset"}


@about("The families of learning", "Unsupervised: anomaly detection")
def anomalies(shown):
    rows = np.array(shown.points)
    z = (rows - rows.mean(0)) / rows.std(0)
    density = (np.exp(-(z**2) / 2) / (np.sqrt(2 * np.pi) * rows.std(0))).prod(axis=1)
    assert shown.figure("flagged") == (density < shown.experiment.settings.epsilon).sum() > 1


@about("The families of learning", "Unsupervised: dimensionality reduction")
def least_is_lost(shown):
    variances = np.linalg.eigvalsh(np.cov(np.transpose(shown.points)))
    kept = shown.run.model.facts(shown.run.at(shown.steps[-1]))["variance_share"]
    assert kept == approx(variances.max() / variances.sum(), rel=1e-4)


@about("The families of learning", "Recommenders", "Reinforcement learning")
def it_learns(shown):
    assert shown.run.ending.status == "converged" and shown.steps[-1] == shown.run.last_step > 0


@about("A line as a model", "The training set")
def house_table(shown):
    yield from (f"{i} | {x} | {y}" for i, (x, y) in enumerate(HOUSES, 1))
    (size, price), last_price = HOUSES[3 - 1], HOUSES[3][1]
    yield from ("$1000s", "row 3", f"y = {price}", str(size), str(price), str(last_price))
    yield Right({str(price): True})


@about("From parabola to bowl to contours", "The other side")
def symmetry(shown):
    costs = {number(w): oracle.cost(shown.points, w, 0) for w in (-0.5, 1.5, 2)}
    yield from costs
    yield Right({w: cost == approx(shown.figure("cost")) for w, cost in costs.items()})


@about("From parabola to bowl to contours", "The bowl from above")
def the_bottom(shown):
    assert shown.figure("cost") > shown.figure("best_cost")
    yield Right({"Inside the smallest contour": arrives(shown)})


@about("Gradient descent by hand", "Both at once")
def not_at_the_minimum(shown):
    hand = ByHand(shown)
    step, best = hand.path(1)[1], hand.best
    assert step @ best < 0.9 * np.linalg.norm(step) * np.linalg.norm(best)


@about("Gradient descent by hand", "Why together?")
def in_turn(shown):
    path = np.array(oracle.descend_in_turn(shown.points, shown.experiment.alpha, 500))
    assert path[1] != approx(shown.run.at(1), rel=0.1) and path[-1] == approx(ByHand(shown).best)


@about("The learning rate", "Which way?")
def the_sign(shown):
    change = shown.figure("change_w")
    yield Right({"It makes w larger": change > 0, "It makes w smaller": change < 0})


@about("The learning rate", "A first try")
def too_small(shown):
    hand, steps = ByHand(shown), int(shown.figure("steps"))
    assert steps == shown.steps[-1] > 300 and (np.diff(hand.costs(steps)) < 0).all()
    overshoots = hand.path(steps)[:, 0].max() > hand.best[0]
    yield Right(
        {"It creeps to the minimum": arrives(shown), "It jumps over the minimum": overshoots}
    )


@about("The learning rate", "A better rate")
def few_steps(shown):
    assert arrives(shown) and shown.steps[-1] < 30


@about("The learning rate", "Overshooting")
def overshooting(shown):
    hand = ByHand(shown)
    sides = np.sign(hand.path(20)[:, 0] - hand.best[0])
    assert (sides[1:] == -sides[:-1]).all() and (np.diff(hand.costs(20)) < 0).all()
    assert arrives(shown)


@about("The learning rate", "A little more")
def too_large(shown):
    assert shown.run.ending.status == "diverged" and shown.figure("limit") == approx(3 / 7)
    yield Right({"It grows": (np.diff(ByHand(shown).costs(20)) > 0).all()})


@about("The learning rate", "Side by side")
def three_rates(shown):
    small, large = (run.cost_at(shown.steps[-1]) for run in shown.pinned)
    assert 10 * shown.run.cost_at(shown.steps[-1]) < small < shown.figure("cost") < large


@about("Near the minimum", "A fixed α")
def shrinking_steps(shown):
    moves = np.diff(ByHand(shown).path(30)[:, 0])
    yield listed(number(move, 3) for move in moves[:3])
    yield Right({"shrink": (np.diff(moves) < 0).all()})


@about("Where descent ends", "Three starts")
def one_minimum(shown):
    ends = np.array([run.at(run.last_step) for run in (shown.run, *shown.pinned)])
    assert {run.experiment.alpha for run in shown.pinned} == {shown.experiment.alpha}
    yield Right({"In one place": len(ends) == 3 and np.allclose(ends, ByHand(shown).best, 1e-3)})


@about("Where descent ends", "Convexity")
def convexity(shown):
    lines = [np.array(line) for line in product((-1, 0.3, 2), (-50, 80))]
    for p, q, t in product(lines, lines, (0.2, 0.5)):
        chord = t * oracle.cost(HOUSES, *p) + (1 - t) * oracle.cost(HOUSES, *q)
        assert oracle.cost(HOUSES, *(t * p + (1 - t) * q)) <= chord * (1 + 1e-12)
    yield "(1 - t)"


@about("Where descent ends", "Other ground")
def local_minima(shown):
    runs = shown.run, *shown.pinned
    assert all(run.cost_at(run.last_step) > run.model.cost(np.array([1.5, 1.5])) for run in runs)
    one, other = (run.at(run.last_step) for run in runs)
    yield Right({"In two places": np.linalg.norm(one - other) > 1})


@about("Scaling", "The houses in square feet")
def the_crawl(shown):
    assert shown.points == [list(house) for house in HOUSES]
    assert shown.experiment.alpha < shown.figure("limit")
    moves = abs(np.diff(ByHand(shown).path(100)[:, 1]))
    assert moves.argmax() == 0
    far_b = oracle.descend(HOUSES, shown.experiment.alpha, 10_000)[-1][1]
    assert abs(far_b) < 0.01 * abs(shown.figure("best_b"))
    yield Right({"Over a million": shown.figure("steps") > 1e6})


@about("Scaling", "Why it crawls")
def the_trench(shown):
    hand = ByHand(shown)
    assert hand.path(3)[-1, 0] == approx(hand.x @ hand.y / (hand.x @ hand.x), rel=0.05)
    _, _, bottom, top = shown.scene.stage.display.fixed_frame.sides
    moves = np.diff([shown.run.at(step)[1] for step in shown.steps[2:]])
    assert shown.steps[3] >= 1000 and (abs(moves) > 0.1 * (top - bottom)).all()


@about("Scaling", "Standardise x")
def the_same_line(shown):
    assert shown.figure("steps") == shown.steps[-1] < 100
    best = np.array(oracle.best_line(HOUSES), float)
    assert [shown.figure("best_w"), shown.figure("best_b")] == approx(best)
    yield Right({"No": arrives(shown)})


@about("Batch and stochastic", "Stochastic descent")
def wandering(shown):
    assert shown.experiment.batch_size == 1 and shown.run.ending.reason == "jitter"
    late = distances(shown, 300, shown.steps[-1])
    is_near = late.max() < 0.5 * distances(shown, 0, 0)[0]
    yield Right({"Wandering near the minimum": is_near and late.std() > 0.01})


@about("Batch and stochastic", "Mini-batches")
def less_noise(shown):
    single = Trajectory(replace(shown.experiment, batch_size=1)).finish()
    noise = [np.std([run.at(step)[0] for step in range(300, 400)]) for run in (shown.run, single)]
    assert noise[0] < noise[1] / 2
    yield f"here {shown.experiment.batch_size}"


@about("Several features as a matrix", "More than size")
def feature_table(shown):
    yield from (" | ".join(map(str, row)) for row in FOUR_HOUSES)
    yield "$1000s"


@about("Several features as a matrix", "The matrix X and the vector y")
def the_matrix(shown):
    yield r" \\ ".join(" & ".join(map(str, row[:-1])) for row in FOUR_HOUSES)
    yield r" \\ ".join(str(row[-1]) for row in FOUR_HOUSES)
    age, swapped, target = FOUR_HOUSES[1][3], FOUR_HOUSES[3][1], FOUR_HOUSES[1][-1]
    yield from (f"{age} years", str(age), str(swapped), str(target))
    yield Right({str(age): True})


@about("Several features as a matrix", "The same descent")
def four_features(shown):
    assert shown.points == [list(row) for row in FOUR_HOUSES]
    assert shown.run.cost_at(shown.steps[-1]) < 0.01


@about("Several features as a matrix", "A fifth house")
def many_fits(shown):
    assert shown.figure("cost") < 0.01
    design = np.array([(*row[:-1], 1) for row in shown.points])
    yield Right({"We cannot tell from this": np.linalg.matrix_rank(design) < design.shape[1]})


@about("Exercises", "Four costs")
def four_costs(shown):
    costs = np.array([oracle.cost(DOUBLED, w, 0) for w in FOUR_SLOPES])
    offsets, squares = np.subtract(FOUR_SLOPES, 2), [x * x for x, _ in DOUBLED]
    assert costs == approx(offsets**2 * sum(squares) / 6)
    yield from (listed(map(str, DOUBLED)), "b held at 0", f"w = {listed(FOUR_SLOPES)}", "(w − 2)")
    yield from (f"({added(squares)}) / 6", listed(map(fraction, offsets**2)))
    slips = 2 * costs, costs * -np.sign(offsets), abs(offsets) * costs[0]
    yield from (listed(map(fraction, values)) for values in (costs, *slips))
    yield Right({listed(map(fraction, costs)): True})


@about("Exercises", "Four costs, one parabola")
def four_lines(shown):
    runs = shown.run, *shown.pinned
    slopes = [run.at(0)[0] for run in runs]
    assert slopes == FOUR_SLOPES and shown.points == [list(point) for point in DOUBLED]
    yield f"{listed(fraction(run.cost_at(0)) for run in runs)} at w = {listed(slopes)}"


@about("Exercises", "One update")
def one_update(shown):
    assert [shown.figure("dw"), shown.figure("change_w")] == approx([-3, 0.3])


@about("Exercises", "Another learning rate")
def explosion(shown):
    costs = ByHand(shown).costs(3)
    yield Right({"It explodes": (costs[1:] > 1000 * costs[:-1]).all()})


@about("Exercises", "Through the origin")
def no_perfect_fit(shown):
    hand = ByHand(shown)
    x, y, w = hand.x, hand.y, hand.best[0]
    errors = w * x - y
    yield f"({added(x * y)}) / ({added(x * x)}) = {fraction(w)}"
    yield f"errors are {listed(map(fraction, errors))}"
    squares = errors @ errors
    yield f"({number(49 * squares)}/49) / {2 * len(x)} = {fraction(squares / (2 * len(x)))}"
