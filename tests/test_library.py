"""The example in docs/library.md prints what the page says, and imports no Qt."""

import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/library.md"


def test_the_example_prints_what_the_page_says_without_qt(tmp_path):
    code, output = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    without_qt = "import sys; sys.modules.update(PySide6=None, pyqtgraph=None)\n"
    command = [sys.executable, "-c", without_qt + code]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=60) == output
