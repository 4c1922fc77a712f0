"""docs/testing.md is true: its example passes, and its names are those of the window."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/testing.md").read_text("utf-8")


def test_the_example_passes(tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (example := tmp_path / "test_window.py").write_text(code, "utf-8")
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", str(example)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=200)
    assert result.returncode == 0 and b"2 passed" in result.stdout, result.stdout + result.stderr


@pytest.mark.parametrize(("heading", "kind"), [("widget", QWidget), ("action", QAction)])
def test_each_name_finds_one_object(window, heading, kind):
    [table] = [block for block in PAGE.split("\n\n") if block.startswith(f"| {heading} |")]
    names = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.splitlines()))
    counts = {name: len(window.findChildren(kind, name)) for name in names}
    assert counts == dict.fromkeys([*names, "run", "step"], 1)
