"""What the bundle holds, and that it starts, on any system."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.packaging.trying import fitted, opens_in_a_window

ROOT = Path(__file__).parents[2]
GPL_ONLY = r"lib(readline|history|gdbm)|Qt6?(VirtualKeyboard|Charts|Graphs|Quick3D|Lottie)"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about the Linux build")


def test_fit_reads_a_workbook(program, workbook):
    assert fitted(program, workbook) == pytest.approx([2, 1], abs=1e-3)


def test_fit_reads_text_in_a_windows_encoding(program, tmp_path):
    table = tmp_path / "élèves.csv"
    table.write_text("durée;résultat\n0,5;2\n1,5;4\n2,5;6\n", "cp1252")
    assert fitted(program, table) == pytest.approx([2, 1], abs=1e-3)


def test_it_opens_a_window(program, workbook):
    assert opens_in_a_window(program, workbook)


def test_it_holds_every_resource(bundle):
    def data(folder):
        paths = folder.glob("*/*")
        return {path.relative_to(folder) for path in paths if path.suffix != ".pyc"}

    assert data(next(bundle.rglob("icon.svg")).parent) == data(ROOT / "resources")


def test_every_dependency_has_its_licence_text(bundle):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]}
    folders = {path.parent.name for path in bundle.rglob("licences/*/*")}
    found = {name.rpartition("-")[0].lower().replace("_", "-") for name in folders}
    assert found >= wanted | {"python", "pyinstaller", "shiboken6"}
    assert "LaTeX Project Public License" in next(bundle.rglob("LPPL-1.3c.txt")).read_text("utf-8")
    assert "LESSER GENERAL" in next(bundle.rglob("PySide6*/LGPL-3.0.txt")).read_text("utf-8")


def test_it_holds_no_gpl_only_library(bundle):
    assert not [path.name for path in bundle.rglob("*") if re.match(GPL_ONLY, path.name)]


@linux_only
def test_it_holds_no_library_for_the_web(bundle):
    assert not [p.name for p in bundle.rglob("*") if re.match("lib(Qt6Network|ssl)", p.name)]


@linux_only
def test_the_download_is_at_most_70_mb(archive):
    assert archive.stat().st_size <= 70e6


@linux_only
def test_it_holds_no_links_so_that_it_fits_a_usb_stick(bundle):
    assert not [path for path in bundle.rglob("*") if path.is_symlink()]


@linux_only
def test_it_brings_the_x11_libraries_that_a_desktop_may_lack(bundle):
    inside = bundle / "_internal"
    plugin = next(bundle.rglob("libqxcb.so"))
    environment = os.environ | {"LD_LIBRARY_PATH": str(inside)}
    linked = subprocess.check_output(["ldd", plugin], env=environment, text=True)
    assert "not found" not in linked
    for name in ("xcb-cursor", "xcb-icccm", "xcb-keysyms", "xcb-shape", "xkbcommon-x11"):
        assert f"=> {inside}/lib{name}.so" in linked
