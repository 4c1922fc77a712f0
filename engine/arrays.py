"""Names for the array types that the engine passes around."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A diverging run overflows by design; callers look at the values rather than at warnings.
quietly = np.errstate(all="ignore")
