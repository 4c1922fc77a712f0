"""How long a classifier's contours take on a million rows, until they are smooth and final."""

import os
import statistics
import time

import numpy as np

from tests.benchmarks.stand import Stand
from tests.benchmarks.wide import classes, tagged

MILLION = 10**6
TURNS = 3


def seconds(stand, act):
    """On the clock and on the processors. The run goes on meanwhile."""
    began, working = time.perf_counter(), time.process_time()
    act()
    stand.catch_up()
    plot = stand.window.board.cost.contours
    stand.wait(0.02)  # for the picture that asks for them
    while plot.sampling.wants_work or plot.ground is not plot.sampling.grid:
        stand.wait(0.02)
    return time.perf_counter() - began, time.process_time() - working


def main():
    stand = Stand()
    print("| contours of a million rows | new data, s | CPU s | a moved point, s | CPU s |")
    print("|---|--:|--:|--:|--:|")
    for name, make, model in [
        ("logistic", lambda: classes(MILLION, 2), "logistic"),
        ("softmax", lambda: classes(MILLION, 3), "logistic"),
        ("multilabel", lambda: tagged(MILLION), "multilabel"),
    ]:
        turns = []
        for data in (make() for _ in range(TURNS)):
            loading = seconds(stand, lambda data=data, model=model: stand.put(data, model=model))
            moving = seconds(stand, lambda: stand.editing.move_point(0, np.zeros(3)))
            turns.append(loading + moving)
        medians = (f"{statistics.median(each):.2f}" for each in zip(*turns, strict=True))
        print("|", " | ".join([name, *medians]), "|", flush=True)


if __name__ == "__main__":
    main()
    os._exit(0)
