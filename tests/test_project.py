"""setuptools silently leaves an unlisted package out of the wheel, and ships every root script."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join(["gd_explorer", *path.parent.relative_to(ROOT).parts])
        for folder in ("engine", "gui", "resources")
        for path in (ROOT / folder).rglob("*.py")
    }
    assert set(listed["packages"]) == {"gd_explorer", *found}


def test_main_is_the_only_script_at_the_top():
    assert [path.name for path in ROOT.glob("*.py")] == ["main.py"]
