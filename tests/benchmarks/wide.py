"""Every view, method and task through the window: the median and the slowest frame."""

import os
import statistics
import sys
import time
from functools import partial

from engine import edits
from engine.data.held_out import with_share_held_out
from engine.dataset import Dataset
from engine.tasks.gridworld.world import World
from engine.tasks.recommender.ratings import Cell
from engine.training.optimisers import METHODS
from gui.state.unseen_editing import UnseenEditing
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


def cases(stand):
    """Each name, with how to set it up and which gestures to time."""
    load, board = stand.load, stand.window.board
    overlays = (
        "best_fit",
        "earlier_lines",
        "squares",
        "handles",
        "forecast",
        "arrow",
        "sequential",
    )

    def in_the_cost_plot():
        return stand.dragging(board.cost.plot, board.cost.plot.view.box.centre, FRAMES)

    def scrub():
        return stand.dragging(board.curve.plot, board.curve.plot.view.box.centre, FRAMES)

    def drag_in(card):
        plot = board.cards[card].plot
        return stand.dragging(plot, plot.view.box.centre, FRAMES)

    def paint():
        def wall(turn):
            cell = "." if turn % 2 else "wall"
            stand.editing.edit_data("Paint", lambda world: world.painted(1, cell))

        return stand.times(wall, FRAMES)

    def pan():
        return stand.dragging(board.data.plot, board.data.plot.view.box.low + 0.02, FRAMES)

    both = {"step": lambda: stand.stepping(FRAMES), "drag": lambda: stand.dragging_a_point(FRAMES)}
    start, turn = {"start": in_the_cost_plot}, {"turn": in_the_cost_plot}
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

    def slide():
        set_penalty = UnseenEditing(stand.controller).set
        return stand.times(lambda turn: set_penalty("penalty", 1.1**turn), FRAMES)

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
        yield f"{count:,} points", lambda n=count: load(line(n), 20), both | {"pan": pan}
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

    def rate():
        def rate_one(turn):
            stand.editing.edit_data("Rate", lambda data: data.rated(Cell(0, 0), 1 + turn % 5))

        return stand.times(rate_one, FRAMES)

    for size in ((30, 7, 6), (300, 18, 24), (100_000, 1700, 950), (240_000, 10_000, 1500)):
        set_up = lambda size=size: load(ratings(*size), 20, model="recommender")  # noqa: E731
        yield f"recommender, {size[0]:,} ratings", set_up, {"step": both["step"], "rate": rate}
    valley = {"model": "landscape", "terrain": "valley"}
    yield "landscape", lambda: load(Dataset(), **valley), {"step": both["step"]} | start
    typed = {"model": "landscape", "formula": "(1-w)^2 + 100(b-w^2)^2"}
    yield "typed cost", lambda: load(Dataset(), **typed), {"step": both["step"]} | start
    moves = {"step": both["step"], "scrub": lambda: drag_in("curve"), "paint": paint}
    for size in ((4, 3), (8, 5), (10, 10)):
        world = World().resized(*size).painted(size[0] - 1, 1.0)
        set_up = partial(load, world, 1500, model="gridworld", slip=0.2)
        yield f"grid world, {size[0]} by {size[1]}", set_up, moves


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
