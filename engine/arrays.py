"""The array types that the engine passes around, and two habits of working with them."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A diverging run overflows by design; callers look at the values rather than at warnings.
quietly = np.errstate(all="ignore")

PIECE = 8192  # examples whose intermediate values still fit in the processor's cache


def pieces(count: int) -> list[slice]:
    """A pass over many examples is quicker piece by piece. There is always one piece."""
    return [slice(at, at + PIECE) for at in range(0, max(1, count), PIECE)]
