"""From a document to the bytes of its file."""

from collections.abc import Iterable, Iterator

import numpy as np
from msgspec import to_builtins
from msgspec.json import encode

from ..dataset import BLOCK_ROWS, Dataset
from ..experiment import Experiment
from ..tables import Table
from ..tables.kept import keep
from ..training.setup import Data
from . import schema
from .contents import Document, Scene
from .snapshot import Stage


def pieces_of(document: Document) -> Iterator[bytes]:
    """Piece by piece: encoding millions of rows in one call would hold up every other thread."""
    writer = _Writer()
    body = to_builtins(writer.document(document), order="deterministic")
    for _, experiment in schema.experiments_in(body):
        experiment.update(experiment.pop("settings", {}))
    yield encode(schema.Header(schema.FORMAT, schema.VERSION)).removesuffix(b"}")
    yield b',"datasets":'
    yield from _listed(map(_data_pieces, writer.datasets))
    yield b',"tables":'
    yield from _listed([encode(keep(t))] for t in writer.tables)
    yield b',"document":' + encode(body) + b"}"


def _listed(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    yield b"["
    for place, pieces in enumerate(items):
        if place:
            yield b","
        yield from pieces
    yield b"]"


def _data_pieces(data: Data) -> Iterator[bytes]:
    if not isinstance(data, Dataset):
        yield encode(data, order="deterministic")
        return
    marks, data = data.marks, data.whole
    if len(data) <= BLOCK_ROWS:
        held_out = np.flatnonzero(marks).tolist()
        yield encode(schema.SavedData(data.variables, data.rows().tolist(), held_out=held_out))
        return
    bits = np.packbits(marks).tobytes() if marks.any() else b""
    outline = schema.SavedData(data.variables, held_out_bits=bits)
    yield encode(outline).removesuffix(b"}") + b',"packed":'
    yield from _listed([encode(block.rows.astype("<f8").tobytes())] for block in data.blocks)
    yield b"}"


class _Writer:
    """Numbers the data sets and tables as it meets them."""

    def __init__(self) -> None:
        self.datasets: dict[Data, int] = {}
        self.tables: dict[Table, int] = {}

    def document(self, document: Document) -> schema.SavedDocument:
        stage, *others = map(self._stage, (document.stage, *document.other_tasks))
        scenes = tuple(map(self._scene, document.scenes))
        return schema.SavedDocument(stage, tuple(others), scenes, document.title, document.scene)

    def _scene(self, scene: Scene) -> schema.SavedScene:
        stage = self._stage(scene.stage) if scene.stage else None
        values = vars(scene).copy()
        values["stage"] = stage
        return schema.SavedScene(**values)

    def _stage(self, stage: Stage) -> schema.SavedStage:
        experiment = self._experiment(stage.experiment)
        pins = tuple(
            schema.SavedPin(pin.label, self._experiment(pin.experiment), pin.step, pin.is_automatic)
            for pin in stage.pins
        )
        return schema.SavedStage(
            experiment, pins, stage.step, stage.display, self._columns(stage), stage.example
        )

    def _columns(self, stage: Stage) -> schema.SavedColumns | None:
        selection = stage.selection
        if selection is None or not selection.has_spare_columns:
            return None
        table = self.tables.setdefault(selection.table, len(self.tables))
        return schema.SavedColumns(table, selection.columns, stage.is_edited)

    def _experiment(self, experiment: Experiment) -> schema.SavedExperiment:
        keys = schema.SavedExperiment.__struct_fields__
        values = {key: getattr(experiment, key) for key in keys}
        values["data"] = self.datasets.setdefault(experiment.data, len(self.datasets))
        own = experiment.settings
        values["settings"] = {k: v for k, v in vars(own).items() if v != getattr(type(own), k)}
        return schema.SavedExperiment(**values)
