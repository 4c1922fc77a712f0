"""Builds the double-click app for this system, and leaves its archive in dist/.

python -m uv run --isolated --no-dev --group bundle .packaging/build.py
"""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.__main__ import run as pyinstaller
from PyInstaller.depend.bindepend import get_python_library_path
from PyInstaller.exceptions import PythonLibraryNotFoundError

RECIPE = Path(__file__).resolve().parent
WORK, DIST = RECIPE.parent / "build" / "bundle", RECIPE.parent / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build() -> str:
    try:
        get_python_library_path()
    except PythonLibraryNotFoundError:
        sys.exit("This Python has no shared library to bundle. Add --managed-python after `run`.")
    shutil.rmtree(WORK, ignore_errors=True)
    output = WORK / "output"
    places = ["--workpath", str(WORK), "--distpath", str(output)]
    pyinstaller([*places, "--log-level", "WARN", str(RECIPE / "app.spec")])
    [app] = output.glob("*.app" if SYSTEM == "macos" else "*")
    name = f"gd-explorer-{version('gd-explorer')}-{SYSTEM}-{platform.machine().lower()}"
    # A zip file would lose permissions and links, which only Windows does without.
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return shutil.make_archive(str(DIST / name), kind, output, app.name)


if __name__ == "__main__":
    archive = Path(build())
    print(f"{archive} ({archive.stat().st_size / 1e6:.1f} MB)")
