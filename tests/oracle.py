"""The textbook, in plain Python and independent of the engine, for tests to hold it against.

A row is (x₁, …, xₙ, y), and θ is (w₁, …, wₙ, b). Without b in θ, the line goes through the origin.
"""

import math
from fractions import Fraction


def predict(row, theta):
    return sum(t * x for t, x in zip(theta, (*row[:-1], 1), strict=False))


def cost(points, *theta):
    """J, worked out exactly and rounded once."""
    theta = [Fraction(t) for t in theta]
    errors = [predict(row, theta) - row[-1] for row in exactly(points)]
    return float(sum(error**2 for error in errors) / (2 * len(errors)))


def gradient(points, *theta):
    errors = [predict(row, theta) - row[-1] for row in points]
    columns = [*list(zip(*points, strict=True))[:-1], [1] * len(points)][: len(theta)]
    return tuple(_dot(errors, column) / len(points) for column in columns)


def descend(points, alpha, steps, start=(0, 0), method="plain", batches=None):
    """θ at each step from 0 to `steps`. `batches` lists the examples that each step uses."""
    path = [tuple(start)]
    v, s = [0.0] * len(start), [0.0] * len(start)
    for k in range(1, steps + 1):
        examples = points if batches is None else [points[i] for i in batches[k - 1]]
        theta = list(path[-1])
        for j, g in enumerate(gradient(examples, *theta)):
            direction, v[j], s[j] = _direction(method, g, v[j], s[j], k)
            theta[j] -= alpha * direction
        path.append(tuple(theta))
    return path


def _direction(method, g, v, s, k):
    match method:
        case "plain":
            return g, v, s
        case "momentum":
            v = 0.9 * v + g
            return v, v, s
        case "adagrad":
            s += g * g
            return g / (math.sqrt(s) + 1e-8), v, s
        case "rmsprop":
            s = 0.9 * s + 0.1 * g * g
            return g / (math.sqrt(s) + 1e-8), v, s
        case "adam":
            v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g * g
            return v / (1 - 0.9**k) / (math.sqrt(s / (1 - 0.999**k)) + 1e-8), v, s
    raise ValueError(method)


def descend_in_turn(points, alpha, steps, start=(0, 0)):
    """As `descend`, but each derivative sees the parameters that have already moved."""
    path = [tuple(start)]
    for _ in range(steps):
        theta = list(path[-1])
        for j in range(len(theta)):
            theta[j] -= alpha * gradient(points, *theta)[j]
        path.append(tuple(theta))
    return path


def best_line(points):
    """(w, b) of the least-squares line."""
    return least_squares(points)


def least_squares(points, intercept=True):
    """The one best θ, from the normal equations in fractions."""
    *columns, y = zip(*exactly(points), strict=True)
    columns += [[Fraction(1)] * len(y)] * intercept
    system = [[_dot(column, other) for other in (*columns, y)] for column in columns]
    for j in range(len(system)):
        pivot = [value / system[j][j] for value in system[j]]
        system = [[a - row[j] * p for a, p in zip(row, pivot, strict=True)] for row in system]
        system[j] = pivot
    return tuple(float(row[-1]) for row in system)


def with_powers(points, degree):
    """Rows of (x, x², …, y), exactly."""
    return [(*(x**power for power in range(1, degree + 1)), y) for x, y in exactly(points)]


def exactly(points):
    return [tuple(map(Fraction, row)) for row in points]


def _dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))
