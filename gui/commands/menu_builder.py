"""Turns the table of commands into Qt's actions and menus, and keeps them up to date."""

import logging
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.errors import InputError
from engine.tasks import task_named
from gui.background.worker import Cancelled
from gui.commands.layout_keys import LayoutKeys
from gui.dialogs.messages import complain
from gui.state import Frame
from gui.state.command import Command, Listing, Submenu
from gui.system.key_names import own_keys
from gui.widgets import finish_typing, literal

NATIVE = QKeySequence.SequenceFormat.NativeText


class Menus:
    def __init__(self, window: QMainWindow, table: list[Submenu]) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._commands: list[Command] = []
        self._seen: object = None
        LayoutKeys(window)
        for submenu in table:
            window.menuBar().addMenu(self._menu(submenu))

    def _menu(self, submenu: Submenu) -> QMenu:
        menu = self.menus[submenu.title] = QMenu(submenu.title, self._window)
        if callable(submenu.entries):
            menu.aboutToShow.connect(partial(self._refill, menu, submenu.entries))
            return menu
        for entry in submenu.entries:
            if isinstance(entry, Command):
                action = self._action(entry)
                action.setData(submenu.title)  # its heading in the list of keys
                if entry.is_in_menu:
                    menu.addAction(action)
            elif entry:
                menu.addMenu(self._menu(entry))
            else:
                menu.addSeparator()
        return menu

    def _refill(self, menu: QMenu, entries: Callable[[], Listing]) -> None:
        menu.clear()
        for text, run in entries().items():
            if run:
                menu.addAction(literal(text), partial(self.attempt, run))
            else:
                menu.addSeparator()
                heading, font = menu.addAction(literal(text)), menu.font()
                font.setBold(True)
                heading.setFont(font)
                heading.setEnabled(False)
        if menu.isEmpty():
            menu.addAction("None").setEnabled(False)

    def attempt(self, run: Callable[[], object]) -> None:
        """Bad input ends in a message, and the work stays as it was."""
        finish_typing()
        try:
            run()
        except Cancelled:
            logging.info("cancelled")
        except InputError as error:
            complain(self._window, str(error))

    def show_frame(self, frame: Frame, layout: object) -> None:
        """Most frames are steps or drags, which change no command."""
        seen = frame.setting, frame.curve_axes, layout
        if seen == self._seen:
            return
        self._seen, noun = seen, task_named(frame.experiment.model).data.noun
        for command in self._commands:
            action = self.actions[command.name]
            if "{" in command.text:
                _name(action, command, frame.notation.bias, noun)
            action.setChecked(bool(command.checked and command.checked(frame)))
            action.setVisible(command.is_offered(frame))
            action.setEnabled(not command.enabled or bool(command.enabled(frame)))

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.checked is not None)
        action.setObjectName(command.name)
        keys = [key for each in command.keys for key in _sequences(each)]
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        _name(action, command, "b", "points")
        action.triggered.connect(lambda: self._trigger(command))
        # On the window too, so that its keys still work while the menu bar is hidden.
        self._window.addAction(action)
        self.actions[command.name] = action
        self._commands.append(command)
        return action

    def _trigger(self, command: Command) -> None:
        if command.checked:  # the next frame, not the click, decides the tick
            self.actions[command.name].toggle()
        self.attempt(command.run)


def _name(action: QAction, command: Command, bias: str, noun: str) -> None:
    """Some words follow the notation and the task."""
    text = command.text.replace("{b}", bias).replace("{Data}", noun.title())
    tip, keys = text.replace("&", "").rstrip("…"), action.shortcuts()
    action.setText(text)
    action.setIconText(command.short or tip.capitalize())
    action.setToolTip(f"{tip}  ({own_keys(keys[0].toString(NATIVE))})" if keys else tip)


def _sequences(key: str | QKeySequence.StandardKey) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
