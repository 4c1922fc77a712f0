"""The bundle as a teacher uses it: on a screen, with an empty environment and no Python."""

import subprocess
import sys

import pytest
from PIL import Image

import resources
from engine.document import Document, load, save
from engine.trajectory import Trajectory
from tests.packaging.screen import virtual_screen
from tests.packaging.trying import PATIENCE, running, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Xvfb and xdotool")

TITLE = "Gradient Descent Explorer"
FIRST_EXAMPLE = next(iter(resources.examples().values())).name
CLICKS = [(0.13, 0.42), (0.22, 0.30), (0.31, 0.34), (0.40, 0.22)]  # inside the data plot


@pytest.fixture
def screen(tmp_path):
    with virtual_screen(tmp_path) as screen:
        yield screen


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "home").mkdir()
    return folder


@pytest.fixture
def app(bundle, program, screen, home):
    """The running program. It must log no fault, and write nothing into its own folder."""

    def contents():
        return {path: path.stat().st_mtime_ns for path in bundle.rglob("*")}

    before = contents()
    with running([program], cwd=home, env={"DISPLAY": screen.display, "HOME": str(home)}) as app:
        until(lambda: screen.title() or app.poll() is not None, "the app to start")
        assert app.poll() is None, "The app ended at its start."
        screen.wait_for(FIRST_EXAMPLE)
        yield app
    assert not [log.read_text("utf-8") for log in home.rglob("log.txt")]
    assert contents() == before


def quit_status(app, screen):
    def has_quit():
        screen.press("ctrl+q")  # again, if a progress dialog took it
        return app.poll() is not None

    until(has_quit, "the app to quit")
    return app.returncode


def export(screen, keys, dialog, path):
    window = screen.title()
    screen.press(keys)
    screen.choose_file(dialog, path)
    until(path.exists, path.name)
    screen.wait_for(window)
    return path


def test_clicked_points_run_to_convergence(app, screen, home):
    screen.pick("alt+e", "c")  # Edit > Clear Points
    for place in CLICKS:
        screen.click(*place)
    screen.press("ctrl+s")
    screen.choose_file("Save", path := home / "clicked.descent")
    screen.wait_for("clicked")
    experiment = load(path).stage.experiment
    assert len(experiment.data) == len(CLICKS)
    run = Trajectory(experiment).finish()
    assert run.ending.status == "converged"

    def has_arrived():
        screen.press("ctrl+s")  # the file says which step is on the screen
        return load(path).stage.step == run.last_step

    screen.press("space")
    until(has_arrived, "the run to converge")
    assert quit_status(app, screen) == 0
    assert (home / ".config/gd-explorer/settings.ini").exists()


def test_a_workbook_opens_and_its_run_exports(app, screen, home, workbook):
    screen.press("ctrl+o")
    screen.choose_file("Open", workbook)
    screen.wait_for(workbook.name)
    film = export(screen, "ctrl+shift+g", "Save the Run as a GIF", home / "run.gif")
    with Image.open(film) as gif:
        assert gif.n_frames > 5
    for suffix, mark in {"png": b"PNG", "pdf": b"%PDF", "svg": b"<svg"}.items():
        picture = export(screen, "ctrl+shift+e", "Save a Picture", home / f"view.{suffix}")
        assert mark in picture.read_bytes()[:500]
    assert quit_status(app, screen) == 0


def test_a_lesson_opens(app, screen):
    screen.pick("alt+t", "Down Down Down Right", "Return")  # Teach > Lessons > the first
    screen.wait_for(next(iter(resources.lessons())))
    assert quit_status(app, screen) == 0


def test_about_opens(app, screen):
    screen.pick("alt+h", "a")
    screen.wait_for(f"About {TITLE}")
    screen.press("Escape")
    screen.wait_for(FIRST_EXAMPLE)
    assert quit_status(app, screen) == 0


def test_once_added_to_the_desktop_it_opens_a_descent_file(app, screen, home):
    def choose(key):
        screen.pick("alt+h", key)
        screen.wait_for(TITLE)
        screen.press("Return")
        screen.wait_for(FIRST_EXAMPLE)

    def desktop(*command):
        # A file, since the window that it opens would hold a pipe open.
        with (home / "output").open("w") as output:
            environment = screen.environment | {"HOME": str(home)}
            subprocess.run(command, env=environment, stdout=output, check=True, timeout=PATIENCE)
        return (home / "output").read_text("utf-8")

    save(Document(), path := home / "leçon un.descent")
    entry = home / ".local/share/applications/gd-explorer.desktop"
    choose("m")
    assert desktop("desktop-file-validate", entry) == ""
    desktop("gio", "open", path)  # what a file manager does on a double click
    screen.wait_for("leçon un")
    screen.press("ctrl+q")
    screen.wait_for(FIRST_EXAMPLE)
    choose("r")
    assert not entry.exists()
    assert "x-gd-explorer" not in desktop("gio", "info", path)
    assert quit_status(app, screen) == 0
