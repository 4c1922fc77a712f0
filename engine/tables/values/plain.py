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
    try:
        numbers = json.decode(b"[%b]" % data[:-1].replace(mark, b",").replace(b"\n", b","))
        if any(isinstance(sum(numbers[j::width]), float) for j in whole):
            return None
        packed = struct.Struct(f"{count * width}d").pack(*numbers)  # quicker than `np.array`
    except (DecodeError, OverflowError, struct.error):
        return None
    return np.frombuffer(packed).reshape(count, width).T.copy()


def floats(cells: Sequence[str]) -> Array:
    """As `float` reads each one, and with its ValueError."""
    if len(cells) > _FEW_CELLS:
        columns = plain_columns("\n".join(cells) + "\n", ",", 1, whole=())
        if columns is not None and columns.size == len(cells):
            return columns.ravel()
    return np.fromiter(map(float, cells), float, len(cells))
