"""Many random actions, damaged input, exits in the middle of a run, and a long lecture."""

import argparse
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, qInstallMessageHandler

import resources
from engine.saved.snapshot import Display
from tests.benchmarks.fuzz import fuzz
from tests.benchmarks.stand import Stand
from tests.endurance import reach
from tests.endurance.faults import raising_faults
from tests.endurance.fuzzer import PARSERS
from tests.endurance.monkey import Monkey, user_of

ACTIONS_A_SEED = 2000
RANDOM_INPUT = "tests/gui/test_random_input.py"


def actions(count=100_000, first=0, processes=2):
    def run(done):
        seed, length = first + done // ACTIONS_A_SEED, min(ACTIONS_A_SEED, count - done)
        data = "heavy" if seed % 4 == 3 else "light"
        given = {"MONKEY_SEED": str(seed), "MONKEY_ACTIONS": str(length)}
        command = ["-m", "pytest", RANDOM_INPUT, "-k", data, "-q", "--tb=short"]
        # pytest would take a long run for a hang.
        command += ["-o", f"faulthandler_timeout={300 + length // 4}"]
        replay = [*(f"{name}={value}" for name, value in given.items()), "python", *command]
        return _child(f"seed {seed}", command, given | {"QT_QPA_PLATFORM": "offscreen"}, replay)

    with ThreadPoolExecutor(processes) as pool:
        return _summed_up(list(pool.map(run, range(0, count, ACTIONS_A_SEED))))


def exits(count=200, first=0, processes=1):
    def run(seed):
        replay = f"python -m tests.benchmarks endurance exits --first {seed} --count 1".split()
        command = ["-m", "tests.benchmarks.exit_in_mid_run", str(seed)]
        return _child(f"exit {seed}", command, {}, replay, timeout=120)

    with ThreadPoolExecutor(processes) as pool:
        return _summed_up(list(pool.map(run, range(first, first + count))))


def _child(name, command, given, replay, timeout=None):
    """What it reached, and how to replay it if it failed."""
    with tempfile.TemporaryDirectory() as home:
        tally = Path(home, "tally.json")
        tally.write_text("{}")
        own = os.environ | given | {"MONKEY_TALLY": str(tally), "GD_EXPLORER_HOME": home}
        piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        try:
            child = subprocess.run([sys.executable, *command], env=own, timeout=timeout, **piped)
            status, output = child.returncode, child.stdout
        except subprocess.TimeoutExpired:
            status, output = "hung", ""
        reached = Counter(json.loads(tally.read_text()))
    has_failed = status or "Traceback" in output
    if has_failed:
        print(*[line for line in output.splitlines() if "(IGNORED)" not in line][:300], sep="\n")
    print(f"{name}: status {status}, {reached['actions']:,} actions", flush=True)
    return reached, f"{name} failed: {' '.join(replay)}" if has_failed else None


def _summed_up(results):
    reached = sum((each for each, _ in results), Counter())
    failures = [failure for _, failure in results if failure]
    reach.report(reached)
    print(f"{reached['actions']:,} actions in {len(results)} processes; {len(failures)} failed")
    print(*failures, sep="\n")
    return not failures


def soak(count=20, first=0):
    """`count` minutes. Each is measured on the first screen, with the undo history emptied."""
    qInstallMessageHandler(_print_unless_expected)
    stand, faults = Stand(), 0
    window, controller = stand.window, stand.controller
    print("| minute | actions | MB | threads | timers | Qt objects |\n" + "|--:" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        monkey, began = Monkey(user_of(window), Path(folder), first), time.monotonic()
        for minute in range(1, count + 1):
            while time.monotonic() - began < 60 * minute:
                try:
                    with raising_faults():
                        for action in [None] * 10 + [monkey.run]:
                            monkey.act(action)
                        stand.wait(0.2)
                except Exception:
                    faults += 1
                    print(traceback.format_exc(), monkey.history(), flush=True)
            _start_afresh(stand, monkey)
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            threads = len([*Path("/proc/self/task").iterdir()])
            counts = [len(window.findChildren(kind)) for kind in (QTimer, QObject)]
            row = minute, monkey.reached["actions"], pages // 256, threads, *counts
            print("|", " | ".join(map(str, row)), "|", flush=True)
    window.shut_down()
    stand.wait(1)
    reach.report(monkey.reached)
    active = sum(
        timer.isActive() and not timer.isSingleShot() for timer in window.findChildren(QTimer)
    )
    is_working = controller.runs.worker.isRunning()
    print(f"{faults} faults; closed: {active} repeating timers; worker running: {is_working}")
    return not (faults or active or is_working)


def _print_unless_expected(kind, context, message):
    if "occurs outside target window" not in message:
        print("Qt:", message)


def _start_afresh(stand, monkey):
    """Unsaved work and the undo history are kept on purpose, so they are no leak."""
    window, controller = stand.window, stand.controller
    if window.presenting.screen:
        window.presenting.toggle()
    window.lessons.open_first()  # or an example would join the user's own lesson
    window.importing.load_example(next(iter(resources.examples())))
    controller.view.show(**vars(Display()))
    controller.set_aside.clear()
    controller.history.clear()
    monkey.keeping.forget()
    stand.wait(1)
    gc.collect()


def main():
    jobs = {job.__name__: job for job in (actions, fuzz, exits, soak)}
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--count", type=int, help="of actions, cases a parser, exits or minutes")
    parser.add_argument("--first", type=int, help="the first seed")
    parser.add_argument("--processes", type=int, help="for actions and exits")
    parser.add_argument("--only", nargs="+", choices=PARSERS, help="for fuzz")
    options = vars(parser.parse_args())
    went_well = jobs[options.pop("job")](**options)
    sys.stdout.flush()
    os._exit(0 if went_well else 1)


if __name__ == "__main__":
    main()
