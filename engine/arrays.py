"""The array types that the engine passes around, and a few habits of working with them."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A diverging run overflows by design; callers look at the values rather than at warnings.
quietly = np.errstate(all="ignore")


def distinct(values: Array) -> Array:
    """In rising order. `np.unique` would take longer to load its masked arrays than to work."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def picked(values: Array, wanted: Flags) -> Array:
    """With no copy made where all are wanted, since fresh memory is slow."""
    return values if wanted.all() else values[wanted]


def first_highest(scores: Array) -> Indices:
    """`argmax` down each column, but quick for a few long rows."""
    count = len(scores)
    ranks = (scores == scores.max(axis=0)) * np.arange(count, 0, -1, dtype=np.uint8)[:, None]
    return np.asarray(count - np.maximum(ranks.max(axis=0), np.uint8(1)), dtype=np.int64)
