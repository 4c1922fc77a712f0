"""Numbers as programs write them, read in bulk.

They are written as in JSON, whose parser is several times as quick as `float`, and as exact.
"""

import struct
from collections.abc import Sequence

import numpy as np

from ...arrays import Array

_IN_A_NUMBER = b"0123456789+-.eE"
_FEW_CELLS = 50  # not worth the parser's setting up


def plain_columns(text: str, separator: str, width: int, whole: Sequence[int]) -> Array | None:
    """The columns of lines that hold just `width` numbers each, or else None.

    The columns `whole` must have no decimal point, since nothing has shown what it means there.

    >>> plain_columns("1;2.5\\n3;4e2\\n", ";", 2, whole=[0]).tolist()
    [[1.0, 3.0], [2.5, 400.0]]
    """
    from msgspec import DecodeError, json

    data, mark = text.encode(errors="replace"), separator.encode(errors="replace")
    between = data.translate(None, _IN_A_NUMBER + b" ".replace(mark, b""))
    count = len(between) // width
    if between != (mark * (width - 1) + b"\n") * count:
        return None
    if separator != ",":
        data = data.replace(mark, b",")
    try:
        numbers = json.decode(b"[%b]" % data[:-1].replace(b"\n", b","), type=tuple)
        if any(isinstance(sum(numbers[j::width]), float) for j in whole):
            return None
        packed = struct.Struct(f"{count * width}d").pack(*numbers)  # quicker than `np.array`
    except (DecodeError, OverflowError, struct.error):
        return None
    return np.frombuffer(packed).reshape(count, width).T.copy()


def with_labels_numbered(text: str, separator: str, labels: Sequence[str]) -> str | None:
    """Lines that each end in one of the labels, with its place there instead, or else None.

    >>> with_labels_numbered("5,dog\\n6,cat\\n", ",", ["cat", "dog"]).split()
    ['5,1', '6,0']
    """
    for place, label in enumerate(labels):
        if separator not in label and '"' not in label and "\n" not in label:
            # No text that is read holds a NUL, so it can mark the lines that are done.
            text = text.replace(f"{separator}{label}\n", f"{separator}{place}\0")
    return None if "\n" in text else text.replace("\0", "\n")


def floats(cells: Sequence[str]) -> Array:
    """As `float` reads each one, and with its ValueError."""
    if len(cells) > _FEW_CELLS:
        columns = plain_columns("\n".join(cells) + "\n", ",", 1, whole=())
        if columns is not None and columns.size == len(cells):
            return columns.ravel()
    return np.fromiter(map(float, cells), float, len(cells))
