"""Makes the manual's pictures: python -m uv run -m docs.screenshot"""

import gc
import math
import os
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from engine.exports.gif import palette_of, reduced, write_gif
from gui.app import prepare
from gui.exports.film import EXACT_COLOURS
from gui.window import Window

FOLDER = Path(__file__).with_name("pictures")
SIZE = 1440, 810
FILM_STEPS = [*range(7), 10, 16, 24, 34, 48, 65, 90, 130, 200, math.inf]


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def go_to(window: Window, step: float) -> None:
    controller = window.controller
    controller.playhead.go_to(step)
    while controller.frame.step < step and not controller.frame.is_at_end:
        wait(20)


def contours(window: Window) -> None:
    window.editing.set_parameter(0, -0.4)
    window.editing.set_parameter(1, -1)
    window.editing.set_alpha(0.42)
    window.controller.view.show(best_fit=True, forecast=True)
    go_to(window, 6)


def bowl(window: Window) -> None:
    window.controller.view.show(best_fit=True, forecast=True, cost_view="bowl")
    go_to(window, 3)


def diverging(window: Window) -> None:
    window.editing.set_alpha(0.56)
    go_to(window, 6)


def example(key: str, step: float, window: Window) -> None:
    window.importing.load_example(key)
    go_to(window, step)


def lesson(window: Window) -> None:
    window.lessons.open("The learning rate", 4)
    window.lessons.homework.guess(2)
    window.lessons.homework.check()
    go_to(window, 4)


VIEWS: dict[str, Callable[[Window], None]] = {
    "contours": contours,
    "bowl": bowl,
    "diverging": diverging,
    "held-out": partial(example, "overfit", math.inf),
    "classification": partial(example, "two-clouds", 20),
    "network": partial(example, "ring", 300),
    "recommender": partial(example, "film-night", 40),
    "grid-world": partial(example, "four-by-three", 6000),
    "lesson": lesson,
}


def picture_of(window: Window) -> Image.Image:
    image = window.grab().toImage()
    return Image.frombytes("RGB", SIZE, bytes(image.constBits()), "raw", "BGRX")


def in_few_colours(window: Window, pictures: list[Image.Image]) -> list[Image.Image]:
    theme = window.controller.frame.theme
    exact = [tuple(bytes.fromhex(theme.hex(role)[1:])) for role in EXACT_COLOURS]
    palette = palette_of([pictures[0], pictures[-1]], exact)
    return [reduced(picture, palette) for picture in pictures]


def save_view(name: str, window: Window) -> None:
    VIEWS[name](window)
    wait(3000)  # the worker still has contours and forecasts to bring
    [picture] = in_few_colours(window, [picture_of(window)])
    picture.save(FOLDER / f"{name}.png", optimize=True)


def save_film(window: Window) -> None:
    """The first screen, and what Run does to it."""
    pictures = []
    for step in FILM_STEPS:
        go_to(window, step)
        wait(300)
        pictures.append(picture_of(window))
    milliseconds = [1200, *[500] * 4, *[220] * (len(pictures) - 6), 2500]
    write_gif(FOLDER / "run.gif", in_few_colours(window, pictures), milliseconds, lambda _: None)


def main() -> None:
    prepare(QApplication([]))
    gc.disable()  # as in the app: a collection in the worker would destroy widgets there
    for save in (save_film, *(partial(save_view, name) for name in VIEWS)):
        window = Window()
        window.resize(*SIZE)
        window.show()
        window.appearance.apply()
        wait(300)
        save(window)
        window.shut_down()
        window.hide()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", GD_EXPLORER_HOME=home)
        main()
