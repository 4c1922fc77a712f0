"""Ways to try a shipped program from the outside."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE = 90  # seconds; only a failure waits this long


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def fitted(program, table):
    """w and b, as the `fit` command finds them."""
    command = [program, "fit", table, "--json"]
    result = json.loads(subprocess.check_output(command, cwd=table.parent, timeout=PATIENCE))
    return [*result["w"], result["b"]]


def is_recent(table, settings):
    """A window lists a file in its settings once it has read and shown it."""
    return settings.exists() and table.name in settings.read_text("utf-8")


def opens_in_a_window(program, table):
    home = table.parent / "home"
    environment = os.environ | {"GD_EXPLORER_HOME": str(home)}
    if sys.platform == "linux":
        environment["QT_QPA_PLATFORM"] = "offscreen"
    settings, log = home / "settings.ini", home / "log.txt"
    with running([program, table], cwd=table.parent, env=environment) as app:
        until(lambda: is_recent(table, settings) or app.poll() is not None, "the table to open")
        assert not log.exists(), log.read_text("utf-8")
        return app.poll() is None
