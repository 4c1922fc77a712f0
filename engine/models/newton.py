"""The exact minimum of a classifier's cost, to hold gradient descent against."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np

from ..arrays import Array, pieces, quietly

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
    parts = [(design[:, piece], y[:, piece]) for piece in pieces(count)]

    def cost_of(weights: Array) -> float:
        return float(sum(losses(weights @ x, truth).sum() for x, truth in parts) / count)

    cost, before = cost_of(theta), y
    for _ in range(MOST_STEPS):
        p = np.hstack([outputs(theta @ x) for x, _ in parts])
        gradient = ((p - y) @ design.T).ravel() / count
        # Softmax is flat along what is added to all sums alike; this keeps their total at 0.
        hessian = _hessian(design, p) + (sums > 1) * np.tile(np.eye(size), (sums, sums))
        step = np.linalg.lstsq(hessian, gradient, rcond=1e-16)[0].reshape(theta.shape)
        gain, length = gradient @ step.ravel(), abs(step).max()
        if length < 1e-11 * (1 + abs(theta).max()) or (gain < 1e-24 and length < 1e-6):
            return np.asarray(theta - step)
        # At a true minimum the steps collapse. Down an endless slope they keep their length and
        # change no probability; those that only push a far outlier farther still change some.
        is_flat = gain < 1e-11 and length > 1e-3 and abs(p - before).max() < 1e-9
        flat_steps, before = flat_steps + 1 if is_flat else 0, p
        if flat_steps == 3:
            return None
        for share in 0.5 ** np.arange(30):
            lower = cost_of(theta - share * step)
            if lower <= cost * (1 + 1e-14):
                break
        theta, cost = theta - share * step, lower
        if cost * count < 0.99 * np.log(2):  # one wrong example would cost more: all are right
            return None
    return None


def _hessian(design: Array, p: Array) -> Array:
    (size, count), sums = design.shape, len(p)
    blocks = np.zeros((sums, size, sums, size))
    for piece in pieces(count):
        x, q = design[:, piece], p[:, piece]
        for i, j in combinations_with_replacement(range(sums), 2):
            root = x * np.sqrt(q[i] * abs((i == j) - q[j]))
            blocks[i, :, j] += (1 if i == j else -1) * (root @ root.T)
            blocks[j, :, i] = blocks[i, :, j]
    return np.asarray(blocks.reshape(sums * size, -1) / count)
