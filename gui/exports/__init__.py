"""What a class takes away: pictures, films, tables, a script and a worksheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.command import Menu
from gui.controller import Controller
from gui.panels.board import Board


def export_menu(parent: QWidget, controller: Controller, board: Callable[[], Board]) -> Menu:
    return []
