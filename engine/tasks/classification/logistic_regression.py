"""The cost and the gradient of logistic regression, and of softmax for more than two classes.

The scores z = w·x + b have a row for each weighted sum and a column for each example, as have the
targets y, which are 1 for the true class. Two classes need one sum; more need one each.
"""

import numpy as np

from ...arrays import Array, quietly


@quietly
def outputs(z: Array) -> Array:
    """The probability that each sum stands for: 1 / (1 + e⁻ᶻ) for one, eᶻ / Σ eᶻ for several."""
    if len(z) == 1:
        return np.asarray(1 / (1 + np.exp(-z)))
    powers = np.exp(z - z.max(axis=0))
    return np.asarray(powers / powers.sum(axis=0))


def softplus(z: Array) -> Array:
    """log(1 + eᶻ), in a form that stays finite for any z."""
    return np.asarray(np.log1p(np.exp(-abs(z))) + np.maximum(z, 0))


def losses(z: Array, y: Array) -> Array:
    """−log p(true class) for each example, in forms that stay finite and exact for any z."""
    if len(y) == 1:  # log(1 + e⁻ᶻ) where y is 1, and log(1 + eᶻ) where it is 0
        return softplus((1 - 2 * y) * z)[..., 0, :]
    z = z - z.max(axis=-2, keepdims=True)
    return np.asarray(np.log(np.exp(z).sum(axis=-2)) - (y * z).sum(axis=-2))


def cost(z: Array, y: Array, m: int) -> Array:
    """J = (1 / m) Σ loss"""
    return np.asarray(losses(z, y).sum(axis=-1) / m)


def gradient(p: Array, y: Array, x: Array, m: int) -> Array:
    """∂J/∂θⱼ = (1 / m) Σ (p − y) xⱼ, where p = outputs(z) and x has a row for each feature"""
    return ((p - y) @ x.T).ravel() / m
