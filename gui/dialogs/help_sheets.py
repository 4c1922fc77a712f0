"""The list of keys, the glossary, the log's place, and About."""

import html
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

import resources
from engine import VERSION
from engine.text.glossary import entries
from gui.dialogs.messages import inform, show_page, show_text
from gui.system import places
from gui.system.key_names import own_keys

OTHER_KEYS = {
    "Move between the controls": "Tab, Shift+Tab",
    "Zoom the plot that has the focus": "+, −, the wheel, or a pinch",
    "Pan it, or turn the bowl": "Shift+arrows, or Shift+drag",
    "Add or move a point": "type in the table",
    "Remove a point by touch": "hold it, then lift",
    "Pick a question's choice": "1 to 6",
    "Answer any other question": "just type",
}


def show_keys(parent: QWidget) -> None:
    """In two columns, under the titles of their menus. Those that run the descent come first."""
    topics: dict[str, dict[str, str]] = {"&Run": {}}
    for action in parent.actions():
        if action.shortcuts():
            topics.setdefault(action.data(), {})[action.text()] = _usual_keys(action)
    topics["Plots and Questions"] = OTHER_KEYS
    columns: tuple[list[str], list[str]] = [], []
    for title, keys in topics.items():
        shorter = min(columns, key=len)
        shorter.append(f"<tr><td colspan=2><h3><br>{_plain(title)}</h3></td></tr>")
        for text, key in keys.items():
            shorter.append(
                f"<tr><td>{_plain(text)}</td><td><b>{_plain(own_keys(key))}</b></td></tr>"
            )
    cells = (f"<td width=50%><table cellpadding=3>{''.join(rows)}</table></td>" for rows in columns)
    page = QTextBrowser()
    page.setHtml(f"<table width=100%><tr>{''.join(cells)}</tr></table>")
    show_page(parent, "Keys", page)


def show_glossary(parent: QWidget, task: str) -> None:
    rows = (
        f"<tr><td><b>{html.escape(entry.symbol)}</b></td><td>{html.escape(entry.meaning)}</td></tr>"
        for entry in entries(task)
    )
    page = QTextBrowser()
    page.setHtml(f"<table cellpadding=4>{''.join(rows)}</table>")
    show_page(parent, "Glossary of Symbols", page)


def show_log(parent: QWidget) -> None:
    inform(parent, f"The log is here:\n\n{places.log_file()}")


def show_about(parent: QWidget) -> None:
    about = (
        f"{places.TITLE} {VERSION}\nSee how a machine learns, one step at a time.\n\n"
        "Built with Python, Qt for Python (LGPL), pyqtgraph and NumPy. It never uses the network."
    )
    if (licences := resources.FOLDER.with_name("licences")).is_dir():  # only a bundle has them
        about += f"\nThe licences of all that it contains are in {licences}"
    notices = (path.read_text("utf-8") for path in resources.notices())
    show_text(parent, f"About {places.TITLE}", "\n\n———\n\n".join([about, *notices]))


def _plain(text: str) -> str:
    """As HTML, without the mark of a menu's letter."""
    return html.escape(text.replace("&", ""))


def _usual_keys(action: QAction) -> str:
    """Qt also binds keys that few keyboards have, such as F14 and Save."""
    keys = [each for each in action.shortcuts() if each[0].key() <= Qt.Key.Key_F12]  # type: ignore[index]
    if sys.platform == "darwin":
        keys = [each for each in keys if each != QKeySequence("F11")]  # it shows the desktop
    return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys[:3])
