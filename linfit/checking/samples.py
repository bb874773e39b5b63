"""Seeded data for judging functions and setting questions, and the sums in their answers."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..inputs import Array

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]  # small enough to follow by hand


def xy(rng: Generator, n: int) -> tuple[Array, Array]:
    """Points in no order, around a line that may rise or fall."""
    x = rng.uniform(-5, 12, n).round(1)
    return x, (rng.uniform(-6, 6) + rng.uniform(-3, 3) * x + rng.normal(0, 3, n)).round(1)


def line_and_xy(rng: Generator, n: int) -> tuple[float, float, Array, Array]:
    return round(rng.uniform(-5, 5), 1), round(rng.uniform(-3, 3), 2), *xy(rng, n)


def one_list(rng: Generator, n: int) -> tuple[Array]:
    return (xy(rng, n)[1],)


def pencil_points(rng: Generator) -> tuple[Any, Any]:
    """Four points with whole coordinates, whole means, and a slope with at most two decimals."""
    while True:
        x, y = np.sort(rng.choice(9, 4, replace=False)), rng.integers(0, 13, 4)
        if x.sum() % 4 == y.sum() % 4 == 0 and sxy(x, y) and 100 * sxy(x, y) % sxy(x, x) == 0:
            return x, y


def sxy(x: Any, y: Any) -> float:
    return float((x - x.mean()) @ (y - y.mean()))


def slope(x: Array, y: Array) -> float:
    return sxy(x, y) / sxy(x, x)


def sse(x: Array, y: Array) -> float:
    return sxy(y, y) - sxy(x, y) ** 2 / sxy(x, x)
