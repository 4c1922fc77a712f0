"""Something that the user can ask for, as data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence

from gui.state.controller import Controller
from gui.state.frame import Frame
from gui.state.parts import Part

Test = Callable[[Frame], object]
Listing = dict[str, Callable[[], object] | None]  # None is a heading


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    short: str = ""  # on a button, if the text in sentence case will not do
    checked: Test | None = None
    enabled: Test | None = None
    part: Part | None = None  # of the window, that it comes and goes with
    or_part: Part | None = None  # another that will do
    tasks: frozenset[str] | None = None  # if only these have it
    needs_lesson: bool = False
    is_in_menu: bool = True  # or it only has keys and buttons

    def is_offered(self, frame: Frame) -> bool:
        if self.needs_lesson and not frame.work.scenes:
            return False
        is_in_task = self.tasks is None or frame.experiment.model in self.tasks
        parts = [part for part in (self.part, self.or_part) if part]
        return is_in_task and (not parts or any(map(frame.has, parts)))


@dataclass(frozen=True)
class Submenu:
    title: str
    entries: "Menu | Callable[[], Listing]"  # a function fills it each time that it opens


Menu = list[Command | Submenu | None]  # None is a separator


def switch(controller: Controller, is_on: Test, turn: Callable[[bool], object]) -> partial[Command]:
    """Makes a command with a tick, which turns something on and off."""
    return partial(Command, run=lambda: turn(not is_on(controller.frame)), checked=is_on)


def toggle(controller: Controller, setting: str, text: str, *keys: str, **details: Any) -> Command:
    """Turns a setting of the display on and off."""

    def turn(is_on: bool) -> None:
        controller.view.show(**{setting: is_on})

    command = switch(controller, lambda frame: getattr(frame.display, setting), turn)
    return command(setting, text, keys=keys, **details)
