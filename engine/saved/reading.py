"""From the bytes of a file to its document."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec.json import decode

from ..dataset import Dataset
from ..defaults import settle
from ..errors import InputError, require
from ..experiment import Experiment
from ..progress import paced, pause
from ..tables import Selection
from ..tables.kept import KeptTable, restore
from ..tasks import owner_of_setting, task_named
from ..tasks.data_kinds import Columns, DataKind
from ..training.setup import Data
from ..trajectory import Trajectory
from . import schema
from .contents import Document, Scene
from .lesson_text import has_markup
from .snapshot import Pin, Stage

T = TypeVar("T")


class Reader:
    def __init__(self, text: bytes) -> None:
        header = decode(text, type=schema.Header)
        require(header.format == schema.FORMAT, "it is not a Gradient Descent Explorer file.")
        if header.version > schema.VERSION:
            raise InputError("a newer version of the app saved it; update to open it.")
        pause()
        self._version, self._unknown = header.version, list[str]()
        self._file = file = decode(text, type=schema.SavedFile)
        pause()
        self._check(dict.fromkeys(decode(text, type=dict[str, msgspec.Raw])), schema.SavedFile, "")
        self._datasets: dict[tuple[int, type], Data] = {}
        self._tables = [restore(decode(table, type=KeptTable)) for table in file.tables]

    def document(self) -> Document:
        body = decode(self._file.document, type=schema.Json)
        for where, experiment in schema.experiments_in(body):
            if self._version <= 1:  # α and the scaling were automatic unless the file said not
                experiment.setdefault("auto_alpha", True)
                experiment.setdefault("auto_scaling", True)
            self._gather_settings(experiment, where)
        self._check(body, schema.SavedDocument, "document")
        saved = msgspec.convert(body, schema.SavedDocument)
        stage = self._stage(saved.stage or schema.SavedStage())
        scenes = tuple(map(self._scene, saved.scenes))
        others = tuple(map(self._stage, saved.other_tasks))
        return Document(stage, scenes, saved.title, saved.scene, others, tuple(self._unknown))

    def _check(self, node: object, expected: Any, where: str) -> None:
        for key in schema.unknown_keys(node, msgspec.inspect.type_info(expected), where):
            self._pass_over(key)

    def _pass_over(self, key: str) -> None:
        require(self._version <= 1, f"it has the unknown key “{key}”.")
        self._unknown.append(key)

    def _gather_settings(self, experiment: schema.Json, where: str) -> None:
        """Every key that experiments do not share must be a setting of some task."""
        task, settings = task_named(str(experiment.get("model", Experiment.model))), {}
        shared = set(schema.SavedExperiment.__struct_fields__) - {"settings"}
        for key in [key for key in experiment if key not in shared]:
            value = experiment.pop(key)
            if owner := owner_of_setting(key, task):
                self._check({key: value}, owner, where)
                settings[key] = getattr(msgspec.convert({key: value}, owner), key)
            else:
                self._pass_over(f"{where}.{key}")
        experiment["settings"] = settings

    def _data(self, place: int, kind: DataKind) -> Data:
        if (place, kind.data_type) not in self._datasets:
            raw = _numbered(self._file.datasets, place, "data set")
            where = f"datasets[{place}]"
            if kind.data_type is Dataset:  # its rows may be millions, so they are decoded once
                pause()
                keys = decode(raw, type=dict[str, msgspec.Raw])
                outline = {k: decode(v) if k == "variables" else None for k, v in keys.items()}
                self._check(outline, schema.SavedData, where)
                data: Data = _dataset(raw)
            else:
                self._check(node := decode(raw), kind.data_type, where)
                data = msgspec.convert(node, kind.data_type)
            self._datasets[place, kind.data_type] = data
        return self._datasets[place, kind.data_type]

    def _scene(self, saved: schema.SavedScene) -> Scene:
        stage = self._stage(saved.stage) if saved.stage else None
        values = msgspec.structs.asdict(saved)
        values["stage"] = stage
        scene = Scene(**values)
        if self._version <= 1 and any(map(has_markup, scene.texts)):  # it had no formulas
            return replace(scene, is_verbatim=True)
        return scene

    def _stage(self, saved: schema.SavedStage) -> Stage:
        experiment = self._experiment(saved.experiment or schema.SavedExperiment())
        # Settings that are each valid may still not fit together or fit the data. A pin need not:
        # the data may have been edited since.
        Trajectory(experiment, lazy=True)
        pins = tuple(
            Pin(pin.label, self._experiment(pin.experiment), pin.step, pin.is_automatic)
            for pin in saved.pins
        )
        selection = self._selection(saved.columns, experiment) if saved.columns else None
        return Stage(experiment, pins, saved.step, saved.display, selection, saved.example)

    def _selection(self, saved: schema.SavedColumns, experiment: Experiment) -> Selection:
        table = _numbered(self._tables, saved.table, "table")
        is_in_table = all(0 <= place < len(table.columns) for place in saved.chosen)
        require(is_in_table, "a chosen column is not in its table.")
        kind, data = task_named(experiment.model).data, experiment.data
        if isinstance(data, Dataset) and not kind.has_several_targets:
            # The data may have come from another task, so its own shape says how it was chosen.
            is_labelled = bool(data.variables[-1].labels)
            kind = Columns(is_labelled or len(data.variables) > 2, takes_labels=is_labelled)
        selection = kind.select(table, saved.chosen)
        return selection if saved.is_edited else replace(selection, data=experiment.data)

    def _experiment(self, saved: schema.SavedExperiment) -> Experiment:
        values = msgspec.structs.asdict(saved)
        if saved.data is not None:
            values["data"] = self._data(saved.data, task_named(saved.model).data)
        # A rate means nothing without its scaling, so a stored rate fixes that too.
        picks_alpha = saved.alpha is None and saved.auto_alpha is not False
        picks_scaling = picks_alpha and saved.scaling is None and saved.auto_scaling is not False
        values |= {"auto_alpha": picks_alpha, "auto_scaling": picks_scaling}
        given = {key: v for key, v in values.items() if v is not None and key != "settings"}
        experiment = Experiment(**given, **saved.settings)
        return replace(
            settle(experiment),
            auto_alpha=picks_alpha or bool(saved.auto_alpha),
            auto_scaling=picks_scaling or bool(saved.auto_scaling),
        )


def _numbered(things: Sequence[T], place: int, what: str) -> T:
    require(0 <= place < len(things), f"there is no {what} {place}.")
    return things[place]


def _dataset(raw: msgspec.Raw) -> Dataset:
    pause()
    data = decode(raw, type=schema.SavedData)
    whole = _all_rows(data)
    size = (len(whole) + 7) // 8
    bits = np.frombuffer(data.held_out_bits or bytes(size), np.uint8)
    require(len(bits) == size, "the held-out marks do not fit their data set.")
    marks = np.unpackbits(bits, count=len(whole)).astype(bool)
    are_rows = min(data.held_out, default=0) >= 0 and max(data.held_out, default=-1) < len(whole)
    require(are_rows, "a held-out row is not in its data set.")
    marks[data.held_out] = True
    return whole.holding_out(marks)


def _all_rows(data: schema.SavedData) -> Dataset:
    require(len(data.variables) >= 2, "a data set needs two columns or more.")
    if not data.packed:
        whole = all(len(row) == len(data.variables) for row in data.rows)
        require(whole, f"each example needs {len(data.variables)} values.")
        return Dataset.of(data.rows, data.variables)
    blocks = [decode(block, type=bytes) for block in paced(data.packed)]
    rows = np.frombuffer(b"".join(blocks), "<f8").reshape(-1, len(data.variables))
    return Dataset.of(rows, data.variables)
