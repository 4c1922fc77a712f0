"""How both contenders are timed. It imports no Qt binding, as each brings its own."""

import json
import resource
import statistics
import time

import numpy as np

FRAME_SECONDS = 1 / 60


def points(count, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 4, count)
    return np.column_stack([x, 0.8 * x + 1.5 + random.normal(0, 0.5, count)])


def idle(application, seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        application.processEvents()
        time.sleep(0.002)


def frame_times(application, act, repeats):
    """Milliseconds from each input to its picture, plus the GUI thread's later work for it."""
    times = []
    for turn in range(repeats):
        began = time.perf_counter()
        act(turn)
        for _ in range(3):  # the input, the layout that it asks for, the paint
            application.processEvents()
        drawn, working = time.perf_counter() - began, time.thread_time()
        idle(application, max(0.004, FRAME_SECONDS - drawn))
        times.append(1000 * (drawn + time.thread_time() - working))
    return times


def frame_ms(application, act, repeats):
    return statistics.median(frame_times(application, act, repeats))


def steps_a_second(take_steps, seconds=1.0):
    """`take_steps` returns how many it took."""
    began, steps = time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        steps += take_steps()
    return steps / (time.perf_counter() - began)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report(**figures):
    print(json.dumps(figures), flush=True)
