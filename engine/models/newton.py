"""The exact minimum of a classifier's cost, to hold gradient descent against."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, quietly

MOST_STEPS = 100


@quietly
def newton_minimum(
    design: Array,
    y: Array,
    losses: Callable[[Array, Array], Array],
    outputs: Callable[[Array], Array],
) -> Array | None:
    """Weights with a row for each row of `y`, or None where the cost falls for ever."""
    (size, count), sums = design.shape, len(y)
    theta, flat_steps = np.zeros((sums, size)), 0
    cost = losses(theta @ design, y).mean()
    for _ in range(MOST_STEPS):
        p = outputs(theta @ design)
        gradient = ((p - y) @ design.T).ravel() / count
        blocks = [
            [(design * (p[i] * ((i == j) - p[j]))) @ design.T for j in range(sums)]
            for i in range(sums)
        ]
        # Softmax is flat along what is added to all sums alike; this keeps their total at 0.
        hessian = np.block(blocks) / count + (sums > 1) * np.tile(np.eye(size), (sums, sums))
        step = np.linalg.lstsq(hessian, gradient, rcond=1e-16)[0].reshape(theta.shape)
        gain, length = gradient @ step.ravel(), abs(step).max()
        if length < 1e-11 * (1 + abs(theta).max()) or (gain < 1e-24 and length < 1e-6):
            return np.asarray(theta - step)
        # At a true minimum the steps collapse; down an endless slope they keep their length.
        flat_steps = flat_steps + 1 if gain < 1e-11 and length > 1e-3 else 0
        if flat_steps == 3:
            return None
        for share in 0.5 ** np.arange(30):
            lower = losses((theta - share * step) @ design, y).mean()
            if lower <= cost * (1 + 1e-14):
                break
        theta, cost = theta - share * step, lower
        if cost * count < 0.99 * np.log(2):  # one wrong example would cost more: all are right
            return None
    return None
