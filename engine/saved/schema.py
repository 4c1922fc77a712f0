"""The keys of a `.descent` file, in the current version of its format.

These classes are apart from the live ones, so that changing the app does not change the format.
Data sets and tables stand once in a file; a stage names them by their place, from 0.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw, Struct, inspect

from ..data.features import Scaling
from ..dataset import Variable
from ..training.setup import Start
from .contents import Question, Stop
from .picture import Picture
from .snapshot import Display

FORMAT = "gradient-descent-explorer"
VERSION = 2

Json = dict[str, Any]
_RECORDS = inspect.StructType, inspect.DataclassType


class Header(Struct):
    format: str = ""
    version: int = 0


class SavedData(Struct, omit_defaults=True):
    variables: tuple[Variable, ...]
    rows: list[list[float]] = []
    packed: list[Raw] = []  # for large data: blocks of rows as little-endian doubles in base64
    held_out: list[int] = []  # the places of those rows, from 0
    held_out_bits: bytes = b""  # in its place for large data: a bit for each row


class SavedExperiment(Struct, omit_defaults=True):
    """α and the scaling are picked on opening only where they are left out."""

    data: int | None = None
    model: str = "linear"
    scaling: Scaling | None = None
    auto_scaling: bool | None = None
    alpha: float | None = None
    auto_alpha: bool | None = None
    start: Start | None = None
    method: str = "plain"
    batch_size: int | None = None
    simultaneous: bool = True
    seed: int = 0
    settings: dict[str, Any] = {}  # the task's own: in the file, these stand beside the keys above


class SavedPin(Struct, omit_defaults=True):
    label: str
    experiment: SavedExperiment
    step: int = 0
    is_automatic: bool = False


class SavedColumns(Struct, omit_defaults=True):
    """Where a stage's data was chosen from."""

    table: int
    chosen: tuple[int, ...]
    is_edited: bool = False


class SavedStage(Struct, omit_defaults=True):
    experiment: SavedExperiment | None = None
    pins: tuple[SavedPin, ...] = ()
    step: int = 0
    display: Display = Display()
    columns: SavedColumns | None = None
    example: str | None = None


class SavedScene(Struct, omit_defaults=True):
    title: str = ""
    caption: str = ""
    stage: SavedStage | None = None
    table: tuple[tuple[str, ...], ...] = ()
    question: Question | None = None
    stops: tuple[Stop, ...] = ()
    picture: Picture | None = None  # its data in base64
    notes: str = ""
    is_verbatim: bool = False


class SavedDocument(Struct, omit_defaults=True):
    stage: SavedStage | None = None
    other_tasks: tuple[SavedStage, ...] = ()
    scenes: tuple[SavedScene, ...] = ()
    title: str = ""
    scene: int | None = None


class SavedFile(Header, kw_only=True):
    datasets: list[Raw] = []  # each a SavedData, or the data of a task's own kind
    tables: list[Raw] = []  # each a KeptTable
    document: Raw  # a SavedDocument


def experiments_in(node: object, where: str = "document") -> Iterator[tuple[str, Json]]:
    """Each experiment of a document, with the way to it."""
    if isinstance(node, dict):
        for key, child in node.items():
            if key == "experiment" and isinstance(child, dict):
                yield f"{where}.{key}", child
            else:
                yield from experiments_in(child, f"{where}.{key}")
    elif isinstance(node, list | tuple):
        for place, child in enumerate(node):
            yield from experiments_in(child, f"{where}[{place}]")


def unknown_keys(node: object, expected: inspect.Type, where: str = "") -> Iterator[str]:
    """Each key that the schema does not have, with the way to it."""
    if isinstance(expected, inspect.UnionType):
        for option in expected.types:
            yield from unknown_keys(node, option, where)
    elif isinstance(expected, inspect.VarTupleType | inspect.ListType) and isinstance(node, list):
        if not isinstance(expected.item_type, inspect.CollectionType):  # rows of cells have no keys
            for place, item in enumerate(node):
                yield from unknown_keys(item, expected.item_type, f"{where}[{place}]")
    elif isinstance(expected, _RECORDS) and isinstance(node, dict):
        known = {field.name: field.type for field in expected.fields}
        for key, value in node.items():
            way = f"{where}.{key}".removeprefix(".")
            if key in known:
                yield from unknown_keys(value, known[key], way)
            else:
                yield way
