"""`fit` beside pandas and scikit-learn: whole processes take turns, and must agree to six digits.

Any words pick the cases whose names have them all.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

MAIN = Path(__file__).parents[2] / "main.py"
SCRIPT = Path(__file__).with_name("scikit_script.py")
TURNS = 5
SIZES = 100, 1_000_000
FEW, ALL = "%.6g", "%.17g"  # the digits of a measurement, and of a program's dump
WORDS = ["%.6g", "%.6g", "kind %d"]


def features(random, rows, count):
    """They differ in origin and in spread, and are somewhat correlated."""
    x = random.normal(size=(rows, count)) + 0.5 * random.normal(size=(rows, 1))
    return x * random.uniform(0.5, 20, count) + random.uniform(-10, 50, count)


def scores(random, x):
    z = (x - x.mean(axis=0)) / x.std(axis=0) @ random.normal(size=x.shape[1])
    return z / z.std()


def line(random, rows, count):
    x = features(random, rows, count)
    return np.column_stack([x, 3 + scores(random, x) + random.normal(size=rows)])


def classes(random, rows, count, sharpness):
    """The best line gets about 73% right at a sharpness of 1.5, and 91% at 6."""
    x = features(random, rows, count)
    return np.column_stack([x, 0.5 + sharpness * scores(random, x) > random.logistic(size=rows)])


def blobs(random, rows, count, gap):
    angles = 2 * np.pi * random.integers(count, size=rows) / count
    return gap * np.column_stack([np.cos(angles), np.sin(angles)]) + random.normal(size=(rows, 2))


overlapping, sharp = partial(classes, sharpness=1.5), partial(classes, sharpness=6)
# The model, the name of the data, what makes it, its features or clusters, and its digits.
CASES = [
    ("linear", "2 features, 6 digits", line, 2, FEW),
    ("linear", "2 features, 17 digits", line, 2, ALL),
    ("linear", "10 features, 6 digits", line, 10, FEW),
    ("logistic", "2 features, overlapping, 6 digits", overlapping, 2, FEW),
    ("logistic", "2 features, overlapping, 17 digits", overlapping, 2, ALL),
    ("logistic", "2 features, overlapping, labels in words", overlapping, 2, WORDS),
    ("logistic", "10 features, overlapping, 6 digits", overlapping, 10, FEW),
    ("logistic", "2 features, nearly separable, 6 digits", sharp, 2, FEW),
    ("kmeans", "3 clusters, apart, 17 digits", partial(blobs, gap=4), 3, ALL),
    ("kmeans", "5 clusters, overlapping, 6 digits", partial(blobs, gap=2), 5, FEW),
]


def run(command):
    """What it printed, and its seconds on the clock and on the processors."""
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        printed = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    return json.loads(printed), (time.perf_counter() - began, usage.ru_utime + usage.ru_stime)


def answer_in(report):
    if "centroids" in report:
        return np.ravel(report["centroids"])
    # A descent that is cut off, or not taken, has the exact minimum beside it.
    found = report if report["status"] == "converged" else report["best"]
    return [*found["w"], found["b"]]


def race(name, rows, theirs, ours):
    turns = [(run(theirs), run(ours)) for _ in range(1 + TURNS)][1:]  # the first warms the caches
    (answer, _), (report, _) = turns[0]
    np.testing.assert_allclose(answer_in(report), answer, rtol=2e-6, atol=1e-8)
    cells = [name, f"{rows:,}", f"{report['steps']:,}"]
    for kind in (0, 1):
        a, b = (statistics.median(turn[side][1][kind] for turn in turns) for side in (0, 1))
        cells += [f"{a:.2f}", f"{b:.2f}", f"{a / b:.1f}×"]
    print("|", " | ".join(cells), "|", flush=True)


def race_on(path, table, model, name, count, peer):
    theirs = [peer, SCRIPT, model, path]
    ours = [sys.executable, MAIN, "fit", path, "--json", "--model", model]
    if model == "kmeans":
        start = table[:count]
        theirs.append(json.dumps(start.tolist()))
        ours.append("--start=" + ",".join(map(repr, start.ravel().tolist())))
    else:
        ours += [f"--x={number}" for number in range(1, count + 1)]
    race(name, len(table), theirs, ours)
    if model == "logistic":  # scikit-learn takes no steps of gradient descent either
        race("… with `--steps 0`", len(table), theirs, [*ours, "--steps=0"])


def main(peer, *words):
    print("| case | rows | steps | scikit-learn, s | `fit` | ratio | CPU s | `fit` | ratio |")
    print("|---|" + "--:|" * 8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for seed, (model, shape, make, count, digits) in enumerate(CASES):
            name = f"{model}, {shape}"
            is_first = all(case[0] != model for case in CASES[:seed])
            for rows in SIZES if is_first else SIZES[1:]:
                if all(word in name for word in words):
                    table = make(np.random.default_rng(seed), rows, count)
                    header = ",".join("abcdefghijk"[: table.shape[1]])
                    np.savetxt(path, table, digits, ",", header=header, comments="")
                    race_on(path, table, model, name, count, peer)
