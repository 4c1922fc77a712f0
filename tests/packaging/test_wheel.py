"""pip installs the wheel, or the repository by its URL, into a new environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from tests.packaging.trying import fitted, opens_in_a_window

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def environment(request, wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=sys.platform != "win32")
    source = wheel if request.param == "wheel" else f"git+{ROOT.as_uri()}"
    pip = [sys.executable, "-m", "pip", "--python", folder]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", source], check=True, cwd=folder)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)  # Qt is large


def command(environment, name):
    return shutil.which(name, path=sysconfig.get_path("scripts", "venv", {"base": environment}))


def test_the_wheel_holds_every_source_and_resource_and_nothing_else(wheel):
    expected = {
        f"gd_explorer/{path.relative_to(ROOT).as_posix()}"
        for pattern in ("main.py", "engine/**/*", "gui/**/*", "resources/**/*")
        for path in ROOT.glob(pattern)
        if path.is_file() and path.suffix != ".pyc"
    }
    with zipfile.ZipFile(wheel) as contents:
        assert {name for name in contents.namelist() if ".dist-info/" not in name} == expected


def test_no_common_name_lands_in_site_packages(environment):
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    names = {path.stem for path in packages.iterdir()}
    assert "gd_explorer" in names
    assert not names & {"gui", "engine", "resources", "tests", "main"}


def test_fit_reads_a_workbook(environment, workbook):
    assert fitted(command(environment, "gd-explorer"), workbook) == pytest.approx([2, 1], abs=1e-3)


@pytest.mark.parametrize("name", ["gd-explorer", "gd-explorer-gui"])
def test_the_launchers_open_a_window(environment, name, workbook):
    assert opens_in_a_window(command(environment, name), workbook)


def test_the_library_example_runs(environment, tmp_path):
    page = (ROOT / "docs/library.md").read_text("utf-8")
    code, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    python = command(environment, "python")
    assert subprocess.check_output([python, "-c", code], cwd=tmp_path, text=True) == output
