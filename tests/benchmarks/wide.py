"""Every view, method and task through the window: the median and the slowest frame."""

import os
import statistics
import sys
import time
from functools import partial

from engine import edits
from engine.data.held_out import with_share_held_out
from engine.dataset import Dataset
from engine.experiment import Experiment
from engine.saved.snapshot import MAX_PINS
from engine.tasks.gridworld.world import World
from engine.tasks.recommender.ratings import Cell
from engine.training.optimisers import METHODS
from gui.state import Part
from gui.state.unseen_editing import UnseenEditing
from gui.tasks import view_of
from tests.benchmarks import timing
from tests.benchmarks.samples import classes, features, line, ratings, tagged
from tests.benchmarks.stand import Stand

FRAMES = 30


def keep_the_worker_busy(stand):
    """With a pinned run that takes its million steps."""
    stand.editing.configure("", method="momentum", alpha=1e-7, auto_alpha=False)
    stand.editing.pin()
    stand.editing.configure("", method="plain", auto_alpha=True)


def zig_zag(stand, data, **display):
    stand.load(data, display=display)
    keep_the_worker_busy(stand)
    stand.editing.set_alpha(0.985 * stand.controller.frame.run.stepper.alpha_limit)
    stand.controller.playhead.go_to(190)


def six_runs(stand, view):
    stand.load(line(50), display={"cost_view": view})
    stand.editing.compare(edits.race)
    for alpha in (0.01, 0.29):
        stand.editing.set_alpha(alpha)
        stand.editing.pin()
    stand.editing.use_good_rate()
    stand.controller.playhead.go_to(60)


def drag_in(stand, card):
    plot = stand.window.board.plots[card]
    return stand.dragging(plot, plot.view.box.centre, FRAMES)


def hover(stand, card):
    plot = stand.window.board.plots[card]
    return stand.hovering(plot, plot.view.box.centre, FRAMES)


def pan(stand):
    plot = stand.window.board.data.plot
    return stand.dragging(plot, plot.view.box.low + 0.02, FRAMES)


def slide_alpha(stand):
    alpha = stand.controller.experiment.alpha
    return stand.sliding(lambda turn: stand.editing.set_alpha(alpha * 0.98**turn), FRAMES)


def slide_penalty(stand):
    set_penalty = UnseenEditing(stand.controller).set
    return stand.times(lambda turn: set_penalty("penalty", 1.1**turn), FRAMES)


def rate(stand):
    def rate_one(turn):
        rating = None if turn % 2 else 1 + turn % 5
        stand.editing.edit_data("Rate", lambda data: data.rated(Cell(0, 0), rating))

    return stand.times(rate_one, FRAMES)


def paint(stand):
    def wall(turn):
        cell = "." if turn % 2 else "wall"
        stand.editing.edit_data("Paint", lambda world: world.painted(1, cell))

    return stand.times(wall, FRAMES)


def world(width, height):
    return World().resized(width, height).painted(width - 1, 1.0)


def six_pins(stand, data, step, display, settings):
    stand.load(data, step, display, **settings)
    alpha = stand.controller.experiment.alpha
    for number in range(1, MAX_PINS + 1):
        stand.editing.pin()
        if stand.controller.frame.has(Part.ALPHA):
            stand.editing.set_alpha(alpha * 0.9**number)
        else:
            stand.editing.new_start()
        stand.controller.playhead.go_to(step)
        stand.catch_up()
    assert len(stand.controller.work.pins) == MAX_PINS


def pinned_cases(stand):
    """Each task that has pins, in each of its views, with each gesture that it has."""
    split = partial(with_share_held_out, share=0.3, seed=0)
    tasks = {
        "line": (split(line(50)), 20, {"penalty": 0.1}),
        "degree 10": (split(line(50)), 20, {"degree": 10, "penalty": 0.1}),
        "logistic": (split(classes(200, 2)), 20, {"model": "logistic", "penalty": 0.1}),
        "softmax": (classes(200, 3), 20, {"model": "logistic"}),
        "curved boundary": (classes(200, 2), 20, {"model": "logistic", "degree": 3}),
        "network": (split(classes(200, 2)), 20, {"model": "network"}),
        "multilabel": (tagged(200), 20, {"model": "multilabel"}),
        "k-means": (classes(200, 3), 1, {"model": "kmeans", "clusters": 5}),
        "PCA": (line(200), 5, {"model": "pca"}),
        "landscape": (Dataset(), 20, {"model": "landscape"}),
        "recommender": (ratings(300, 18, 24), 20, {"model": "recommender"}),
        "grid world": (world(8, 5), 1500, {"model": "gridworld", "slip": 0.2}),
    }
    views = {
        Part.DIAGRAM: {"diagram": {"diagram": True}},
        Part.CONTOURS: {"contours": {}, "bowl": {"cost_view": "bowl"}},
        Part.SLICE: {"slice": {"cost_view": "slice"}},
        Part.PENALTY: {"weights": {"study": "weights"}},
        Part.UNSEEN: {"unseen": {"study": "unseen"}},
    }
    gestures = {
        Part.RUN: {"step": partial(stand.stepping, FRAMES)},
        Part.DATA: {"hover": partial(hover, stand, "data")},
        Part.POINTS: {"drag": partial(stand.dragging_a_point, FRAMES)},
        Part.ALPHA: {"α": partial(slide_alpha, stand)},
        Part.CURVE: {"scrub": partial(drag_in, stand, "curve")},
        Part.COST: {"cost plot": partial(drag_in, stand, "cost")},
    }
    edits_of = {"recommender": {"rate": rate}, "grid world": {"paint": paint}}
    for task, (data, step, settings) in tasks.items():
        parts = view_of(Experiment(data, **settings)).parts
        own = {
            name: act for part in gestures if part in parts for name, act in gestures[part].items()
        }
        own |= {name: partial(act, stand) for name, act in edits_of.get(task, {}).items()}
        shown = {
            name: view for part in views if part in parts for name, view in views[part].items()
        }
        for name, view in (shown or {"its view": {}}).items():
            set_up = partial(six_pins, stand, data, step, {"diagram": False} | view, settings)
            yield f"six pins, {task}, {name}", set_up, own


def cases(stand):
    """Each name, with how to set it up and which gestures to time."""
    load = stand.load
    overlays = (
        "best_fit",
        "earlier_lines",
        "squares",
        "handles",
        "forecast",
        "arrow",
        "sequential",
    )

    both = {"step": lambda: stand.stepping(FRAMES), "drag": lambda: stand.dragging_a_point(FRAMES)}
    start, turn = ({name: partial(drag_in, stand, "cost")} for name in ("start", "turn"))
    scrub, slide = partial(drag_in, stand, "curve"), partial(slide_penalty, stand)
    yield "zig-zag, 50 points, worker busy", lambda: zig_zag(stand, line(50)), both | start
    yield "every overlay", lambda: load(line(50), 20, dict.fromkeys(overlays, True)), both | start
    tables = {"table": True, "each_example": True}
    yield "both tables", lambda: load(line(50), 20, tables), both
    yield "J(w)", lambda: load(line(50), 5, {"cost_view": "slice"}), both | start
    yield "bowl", lambda: load(line(50), 20, {"cost_view": "bowl"}), both | turn
    yield "six runs", lambda: six_runs(stand, "contour"), both
    yield "six runs, bowl", lambda: six_runs(stand, "bowl"), both | turn
    for method in [*METHODS][1:]:
        yield method, lambda method=method: load(line(50), 20, method=method), both
    yield "stochastic", lambda: load(line(50), 20, batch_size=1), both
    yield "degree 10", lambda: load(line(50), 20, degree=10), both

    for name, data, settings in (
        ("degree 10, 50 points", lambda: line(50), {"degree": 10}),
        ("a line, 100,000 points", lambda: line(10**5), {}),
        ("logistic, 300 points", lambda: classes(300, 2), {"model": "logistic"}),
    ):
        for study in (None, "weights", "unseen"):

            def held_out(data=data, study=study, settings=settings):
                split = with_share_held_out(data(), 0.3, seed=0)
                load(split, 20, {"study": study}, penalty=0.1, **settings)

            yield f"held out, {name}, {study or 'contours'}", held_out, both | {"λ": slide}
    yield "50 features, 1,000 rows", lambda: load(features(1000, 50)), {"step": both["step"]}
    million = {"alpha": 1e-6, "auto_alpha": False}
    yield "a million steps", lambda: load(line(50), 10**6, **million), {"scrub": scrub}
    for count in (500, 2000, 10**5, 10**6, 10**7):
        yield (
            f"{count:,} points",
            lambda n=count: load(line(n), 20),
            both | {"pan": partial(pan, stand)},
        )
    for count in (1000, 10**5, 10**6):
        tasks = {
            "logistic": lambda n=count: load(classes(n, 2), 5, model="logistic"),
            "softmax": lambda n=count: load(classes(n, 3), 5, model="logistic"),
            "multilabel": lambda n=count: load(tagged(n), 5, model="multilabel"),
            "k-means": lambda n=count: load(classes(n, 3), model="kmeans", clusters=8),
            "PCA": lambda n=count: load(line(n), model="pca", alpha=0.02, auto_alpha=False),
        }
        for name, set_up in tasks.items():
            yield f"{name}, {count:,} points", set_up, both
        anomalies = {"drag": both["drag"]}
        yield (
            f"anomalies, {count:,} points",
            lambda n=count: load(line(n), model="anomaly"),
            anomalies,
        )

    rating = {"step": both["step"], "rate": partial(rate, stand)}
    for size in ((30, 7, 6), (300, 18, 24), (100_000, 1700, 950), (240_000, 10_000, 1500)):
        set_up = lambda size=size: load(ratings(*size), 20, model="recommender")  # noqa: E731
        yield f"recommender, {size[0]:,} ratings", set_up, rating
    valley = {"model": "landscape", "terrain": "valley"}
    yield "landscape", lambda: load(Dataset(), **valley), {"step": both["step"]} | start
    typed = {"model": "landscape", "formula": "(1-w)^2 + 100(b-w^2)^2"}
    yield "typed cost", lambda: load(Dataset(), **typed), {"step": both["step"]} | start
    moves = {"step": both["step"], "scrub": scrub, "paint": partial(paint, stand)}
    for size in ((4, 3), (8, 5), (10, 10)):
        set_up = partial(load, world(*size), 1500, model="gridworld", slip=0.2)
        yield f"grid world, {size[0]} by {size[1]}", set_up, moves
    for count, hidden in ((2000, (6, 4)), (2000, (12,) * 4), (50_000, (12,) * 4)):
        set_up = partial(load, classes(count, 2), 5, model="network", hidden=hidden)
        yield f"network of {sum(hidden)} units, {count:,} points", set_up, both
    yield from pinned_cases(stand)


def main(wanted):
    stand = Stand()
    print("| case | gesture: median (slowest) ms |\n|---|---|")
    for name, set_up, gestures in cases(stand):
        if wanted in name:
            set_up()
            timing.idle(stand.application, 0.3)
            frames = {gesture: run() for gesture, run in gestures.items()}
            cells = (f"{g} {statistics.median(t):.1f} ({max(t):.0f})" for g, t in frames.items())
            print(f"| {name} | {', '.join(cells)} |", flush=True)
    stand.load(line(50))
    began = time.process_time()
    stand.wait(3)
    print(f"| idle for 3 s | {1000 * (time.process_time() - began):.1f} ms of CPU |", flush=True)


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
    os._exit(0)
