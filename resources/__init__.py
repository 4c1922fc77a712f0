"""The data that ships with the app: examples, lessons, fonts, the icon and notices."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
ICON = FOLDER / "icon.svg"


@dataclass(frozen=True)
class Example:
    name: str
    note: str  # its credit, or that it is made up
    file: str | None = None  # without one, the data is drawn from the seed
    x: list[str] = field(default_factory=list)
    y: str | None = None
    hold_out: float = 0.0  # the share of its rows
    settings: dict[str, Any] = field(default_factory=dict)  # of its experiment
    display: dict[str, Any] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return FOLDER / "examples" / str(self.file)

    @property
    def model(self) -> str:
        return str(self.settings.get("model", "linear"))


@cache
def examples() -> dict[str, Example]:
    index = tomllib.loads((FOLDER / "examples" / "index.toml").read_text("utf-8"))
    return {key: Example(**fields) for key, fields in index.items()}


def lessons() -> dict[str, Path]:
    """The course, in order. A file is named by its place and its title."""
    paths = sorted((FOLDER / "lessons").glob("*.descent"))
    return {path.stem.partition(" ")[2]: path for path in paths}


# Each part of the course, by the number of its first lesson.
SECTIONS = {
    1: "Models and their cost",
    6: "Gradient descent",
    14: "Harder fits",
    17: "Classes and tags",
    20: "Learning without labels",
    23: "Ratings and rewards",
}


def section(number: int) -> str:
    """The heading that a lesson stands under in the menu. Lessons count from 1."""
    return SECTIONS[max(first for first in SECTIONS if first <= number)]


def fonts() -> list[Path]:
    # TrueType: Qt draws the OpenType files of the same typeface two to five times slower.
    return sorted((FOLDER / "fonts").glob("*.ttf"))


def notices() -> list[Path]:
    return sorted((FOLDER / "notices").glob("*.txt"))
