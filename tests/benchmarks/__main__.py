"""Times the app under Xvfb at 1920×1080 and prints a table. Needs Linux and Xvfb.

python -m tests.benchmarks              side by side with Orange, which it installs for itself
python -m tests.benchmarks wide [NAME]  every view, method and task
python -m tests.benchmarks pauses [GROUP...]  one-off inputs, files and exports
python -m tests.benchmarks spirals      the network on two spirals
python -m tests.benchmarks contours     a classifier's contours on a million rows
python -m tests.benchmarks fit [WORD...]  `fit` beside pandas and scikit-learn, installed likewise
python -m tests.benchmarks endurance actions|fuzz|exits|soak [--help]
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks import fit

ROOT = Path(__file__).parents[2]
PEERS = Path.home() / ".cache" / "gd-explorer-benchmark"
# The job, its figure, the number of points, and how many times better we mean to be.
ROWS = [
    ("data change → new picture, ms", "change", 50, 12),
    ("data change → new picture, ms", "change", 100_000, 20),
    ("data change → new picture, ms", "change", 1_000_000, 100),
    ("step → new picture, ms", "step", 50, 2),
    ("step → new picture, ms", "step", 1_000_000, 3),
    ("batch steps a second", "rate", 50, 4),
    ("batch steps a second", "rate", 1_000_000, 300),
    ("launch → first picture, ms", "launch", 10, 2.5),
    ("peak memory, MB", "memory", 50, 2),
    ("peak memory, MB", "memory", 1_000_000, 20),
]


@contextmanager
def screen():
    """The environment for a display of our own, with scratch settings."""
    scale = int(os.environ.get("QT_SCALE_FACTOR", 1))
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{1920 * scale}x{1080 * scale}x24"]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with (
        subprocess.Popen([*command, "-noreset"], **quiet) as server,
        tempfile.TemporaryDirectory() as home,
    ):
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        try:
            yield os.environ | display | {"HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        finally:
            server.terminate()


def python_with(name, *packages):
    """That of a peer's own environment."""
    python = PEERS / name / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / name], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
    return python


def measure(program, environment):
    def run(job):
        began = time.perf_counter()
        command = [*program, str(job)]
        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as child:
            figures = json.loads(child.stdout.readline())
            return figures | {"launch": 1000 * (time.perf_counter() - began)}

    launches = [run("launch")["launch"] for _ in range(6)][1:]  # the first warms the caches
    figures = {count: run(count) for count in (50, 100_000, 1_000_000)}
    return figures | {10: {"launch": statistics.median(launches)}}


def side_by_side(environment, ours):
    orange = python_with("orange", "Orange3", "Orange3-Educational", "PyQt6")
    theirs = measure([orange, Path(__file__).with_name("orange_widget.py")], environment)
    mine = measure([sys.executable, "-m", "tests.benchmarks.ours"], ours)
    print("| job | points | Orange | this app | ratio | goal |\n|---|--:|--:|--:|--:|--:|")
    for job, figure, count, goal in ROWS:
        a, b = theirs[count][figure], mine[count][figure]
        ratio = b / a if figure == "rate" else a / b
        values = " | ".join(f"{value:,.{int(value < 100)}f}" for value in (a, b))
        verdict = f"{goal}×" + ", missed" * (ratio < goal)
        print(f"| {job} | {count:,} | {values} | {ratio:.1f}× | {verdict} |")


def main():
    for folder in ("engine", "gui", "resources"):
        compileall.compile_dir(ROOT / folder, quiet=1)
    if sys.argv[1:2] == ["fit"]:
        fit.main(python_with("scikit-learn", "pandas", "scikit-learn"), *sys.argv[2:])
        return
    with screen() as environment:
        ours = environment | {"OPENBLAS_NUM_THREADS": "1"}  # as main.py sets it
        if sys.argv[1:2] in (["wide"], ["pauses"], ["spirals"], ["contours"], ["endurance"]):
            command = [sys.executable, "-m", f"tests.benchmarks.{sys.argv[1]}", *sys.argv[2:]]
            sys.exit(subprocess.run(command, cwd=ROOT, env=ours).returncode)
        else:
            side_by_side(environment, ours)


main()
