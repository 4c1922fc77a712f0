"""The few kinds of control that the panels are built from."""

from gui.widgets.buttons import ActionButton, Button, Chooser, MenuButton
from gui.widgets.field import Field
from gui.widgets.keys import claims_keys, finish_typing
from gui.widgets.layout import STRETCH, Card, column, group, named, reveal, row, solid
from gui.widgets.text import Text, label, literal
from gui.widgets.wrap import Wrap

__all__ = [
    "STRETCH",
    "ActionButton",
    "Button",
    "Card",
    "Chooser",
    "Field",
    "MenuButton",
    "Text",
    "Wrap",
    "claims_keys",
    "column",
    "finish_typing",
    "group",
    "label",
    "literal",
    "named",
    "reveal",
    "row",
    "solid",
]
