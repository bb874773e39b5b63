"""Gradient descent on the mean squared error of a straight line (lesson 7)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import solve
from .inputs import Array
from .support import stopping


def steps(alpha: float, beta: float, x: Array, y: Array, rate: float) -> Iterator[stopping.Step]:
    """Step against the gradient of the loss, S/n, without end. Report each place on the way."""
    n = len(x)
    while True:
        s, by_alpha, by_beta = solve.score(alpha, beta, x, y)
        loss, by_alpha, by_beta = s / n, by_alpha / n, by_beta / n
        yield alpha, beta, loss, by_alpha, by_beta
        alpha, beta = alpha - rate * by_alpha, beta - rate * by_beta


def gradient_descent(
    x: Any,
    y: Any,
    *,
    learning_rate: float | None = None,
    max_steps: int = 10_000,
    standardize: bool = True,
) -> "Descent":
    """Take steps until the gradient vanishes. The default rate is always a stable one."""
    x, y, y_size = stopping.checked_start(x, y, learning_rate, max_steps)
    x_centre, x_scale, y_centre = (x.mean(), x.std(), y.mean()) if standardize else (0, 1, 0)
    z = (x - x_centre) / x_scale
    # The Hessian's diagonal adds up to at least its greatest curvature, so this cannot overshoot.
    rate = learning_rate or 1 / (2 + 2 * solve.dot(z, z) / len(z))

    walk = steps(-float(y_centre), 0.0, z, y - y_centre, rate)  # from the line ŷ = 0
    path, losses, converged, diverged = stopping.follow(walk, max_steps, z, y_size)

    slopes = path[:, 1] / x_scale  # Go back to the data's own units.
    intercepts = y_centre + path[:, 0] - slopes * x_centre
    return Descent(np.column_stack([intercepts, slopes]), losses, converged, diverged)


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """A walk downhill from intercept 0 and slope 0, in the data's own units."""

    path: Array  # a row (intercept, slope) for the start and for each step
    losses: Array  # the mean squared error at each row of the path
    converged: bool
    diverged: bool

    @property
    def intercept(self) -> float:
        return float(self.path[-1, 0])

    @property
    def slope(self) -> float:
        return float(self.path[-1, 1])

    def __repr__(self) -> str:
        return stopping.in_words(self.intercept, self.slope, self.converged, self.diverged)
