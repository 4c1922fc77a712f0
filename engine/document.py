"""The saved `.descent` file: versioned JSON that holds values only, so opening it runs no code."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np

from .dataset import BLOCK_ROWS, Dataset, Variable
from .errors import InputError, require
from .lesson import Scene
from .progress import paced, pause
from .saving import replacing
from .stage import Stage
from .trajectory import Trajectory

SUFFIX = ".descent"
FORMAT = "gradient-descent-explorer"
VERSION = 1
MAX_BYTES = 6 * 2**30  # above the largest data set that can be saved


@dataclass(frozen=True)
class Document:
    stage: Stage = field(default_factory=Stage)
    scenes: tuple[Scene, ...] = ()
    title: str = ""
    scene: int | None = None  # the one that `stage` belongs to

    def __post_init__(self) -> None:
        require(self.scene in (None, *range(len(self.scenes))), f"There is no scene {self.scene}")


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Data(msgspec.Struct, omit_defaults=True):
    variables: tuple[Variable, ...]
    rows: list[list[float]] = []
    # Large data: blocks of rows as little-endian doubles, which JSON holds as base64.
    packed: list[msgspec.Raw] = []


class _File(_Header, kw_only=True):
    datasets: list[_Data]
    document: msgspec.Raw  # names each data set by its place in `datasets`


def save(document: Document, path: Path) -> None:
    places: dict[Dataset, int] = {}
    body = msgspec.json.encode(
        document, enc_hook=lambda data: places.setdefault(data, len(places)), order="deterministic"
    )
    # Piece by piece: encoding millions of rows in one call would hold up every other thread.
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(msgspec.json.encode(_Header(FORMAT, VERSION))[:-1] + b',"datasets":[')
        for place, data in enumerate(places):
            file.writelines([b","] * bool(place))
            file.writelines(_encoded(data))
        file.write(b'],"document":' + body + b"}")


def load(path: Path) -> Document:
    try:
        require(path.stat().st_size <= MAX_BYTES, f"it is larger than {MAX_BYTES >> 30} GB.")
        text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # an editor may have added a BOM
        return _decode(text)
    except OSError as error:
        raise InputError(f"“{path.name}” cannot be opened: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"“{path.name}” cannot be opened: {error}") from error
    except (msgspec.DecodeError, ValueError, LookupError, RecursionError) as error:
        raise InputError(f"“{path.name}” is damaged: {error}.") from error


def _decode(text: bytes) -> Document:
    header = msgspec.json.decode(text, type=_Header)
    require(header.format == FORMAT, "it is not a Gradient Descent Explorer file.")
    require(header.version <= VERSION, "a newer version of the app saved it; update to open it.")
    pause()
    file = msgspec.json.decode(text, type=_File)
    datasets = dict(enumerate(map(_unpack, file.datasets)))

    def dataset(_: type, place: object) -> Dataset:
        if not isinstance(place, int) or place not in datasets:
            raise ValueError(f"There is no data set {place}")
        return datasets[place]

    document = msgspec.json.decode(file.document, type=Document, dec_hook=dataset)
    for stage in filter(None, (document.stage, *(scene.stage for scene in document.scenes))):
        # Settings that are each valid may still not fit together or fit the data. A pin need not:
        # the data may have been edited since.
        Trajectory(stage.experiment, lazy=True)
    return document


def _encoded(data: Dataset) -> Iterator[bytes]:
    """A `_Data` as JSON."""
    if len(data) <= BLOCK_ROWS:
        yield msgspec.json.encode(_Data(data.variables, rows=data.rows().tolist()))
        return
    yield msgspec.json.encode(_Data(data.variables))[:-1] + b',"packed":['
    for place, block in enumerate(data.blocks):
        yield b"," * bool(place) + msgspec.json.encode(block.rows.astype("<f8").tobytes())
    yield b"]}"


def _unpack(data: _Data) -> Dataset:
    require(len(data.variables) >= 2, "a data set needs two columns or more.")
    if not data.packed:
        whole = all(len(row) == len(data.variables) for row in data.rows)
        require(whole, f"each example needs {len(data.variables)} values.")
        return Dataset.of(data.rows, data.variables)
    blocks = [msgspec.json.decode(block, type=bytes) for block in paced(data.packed)]
    rows = np.frombuffer(b"".join(blocks), "<f8").reshape(-1, len(data.variables))
    return Dataset.of(rows, data.variables)
