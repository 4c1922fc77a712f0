"""Fuzzes the parsers in child processes, under a cap on memory and on each case's time."""

import faulthandler
import gc
import os
import resource
import signal
import subprocess
import sys
import tempfile
import traceback
import warnings
from collections import Counter
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gui.app import prepare
from gui.window import Window
from tests.endurance.faults import raising_faults
from tests.endurance.fuzzer import PARSERS, Fuzzer
from tests.endurance.monkey import user_of

MEMORY = 4 * 2**30
CPU_SECONDS, SECONDS = 10, 200  # for one case; the clock catches what waits for ever
OUTCOMES = "opened", "refused", "fault", "killed"


def fuzz(count=1000, first=0, only=PARSERS):
    """Whether all went well."""
    tallies = {parser: _tally(parser, first, first + count) for parser in only}
    print("| parser |", " | ".join(OUTCOMES), "|\n|---|" + "--:|" * len(OUTCOMES))
    for parser, tally in tallies.items():
        print(f"| {parser} |", " | ".join(f"{tally[outcome]:,}" for outcome in OUTCOMES), "|")
    return not any(tally["fault"] or tally["killed"] for tally in tallies.values())


def _tally(parser, first, end):
    outcomes = []
    while (number := first + len(outcomes)) < end:
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", __name__, parser, str(number), str(end), home]
            own = {"QT_QPA_PLATFORM": "offscreen", "GD_EXPLORER_HOME": home}
            child = subprocess.run(command, env=os.environ | own, stdout=subprocess.PIPE, text=True)
        outcomes += child.stdout.split()
        if child.returncode:
            outcomes.append("killed")
        if outcomes[-1] in ("fault", "killed"):
            replay = f"endurance fuzz --only {parser} --first {first + len(outcomes) - 1} --count 1"
            print(f"{outcomes[-1]}: python -m tests.benchmarks {replay}\n", flush=True)
    return Counter(outcomes)


def _run_cases(parser, numbers, folder):
    """Prints each outcome. It stops at a fault, which may have left the window in any state."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    faulthandler.enable()
    for alarm in (signal.SIGPROF, signal.SIGALRM):
        faulthandler.register(alarm, chain=True)
    warnings.simplefilter("error", RuntimeWarning)
    prepare(QApplication([]))
    gc.disable()  # as in the app, which collects on a timer
    window = Window()
    window.resize(1280, 800)
    window.show()
    gc.freeze()
    fuzzer = Fuzzer(user_of(window), folder)
    for number in numbers:
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        signal.alarm(SECONDS)
        try:
            with raising_faults():
                outcome = fuzzer.outcome(parser, number)
        except Exception:
            print(f"{traceback.format_exc()}Input: {fuzzer.input!r:.600}", file=sys.stderr)
            print("fault", flush=True)
            return
        print(outcome, flush=True)
        if number % 20 == 0:
            gc.collect()


if __name__ == "__main__":
    name, start, stop, scratch = sys.argv[1:]
    _run_cases(name, range(int(start), int(stop)), Path(scratch))
    os._exit(0)
