"""Gradient descent on the mean squared error of a straight line (lesson 7)."""

from dataclasses import dataclass
from math import hypot, inf, isfinite
from typing import Any

import numpy as np

from . import design, inputs
from .display import number
from .inputs import Array, DataError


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
        if self.diverged:
            return "Gradient descent diverged: the loss grew. Use a smaller learning rate."
        line = f"intercept {number(self.intercept, 6)}, slope {number(self.slope, 6)}"
        if self.converged:
            return f"Gradient descent converged: {line}."
        return f"Gradient descent stopped before it had converged, at {line}."


def gradient_descent(
    x: Any,
    y: Any,
    *,
    learning_rate: float | None = None,
    max_steps: int = 10_000,
    standardize: bool = True,
) -> Descent:
    """Step against the gradient until it vanishes. The default rate is always a stable one."""
    columns, response, _ = inputs.observations(x, y)
    design.check_model(columns, 1, True)
    if len(columns) > 1 or columns[0].levels is not None:
        raise DataError("gradient_descent fits a straight line, so x must be one numeric column.")
    if learning_rate is not None and not 0 < learning_rate < inf:
        raise DataError(f"learning_rate must be a positive number, not {learning_rate!r}.")
    if not isinstance(max_steps, int | np.integer) or max_steps < 0:
        raise DataError(f"max_steps must be a whole number, 0 or more, not {max_steps!r}.")

    x, y, n = columns[0].values, response.values, len(response.values)
    x_centre, x_scale, y_centre = (x.mean(), x.std(), y.mean()) if standardize else (0, 1, 0)
    z, target = (x - x_centre) / x_scale, y - y_centre
    # The Hessian's diagonal adds up to at least its greatest curvature, so this cannot overshoot.
    rate = learning_rate or 1 / (2 + 2 * float(z @ z) / n)
    z_mean, z_sd = float(z.mean()), float(z.std())
    y_size = float(y.std()) if response.varies else response.size or 1.0

    a, b = -float(y_centre), 0.0
    path, losses, tilt = [], [], inf
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(max_steps + 1):
            e = target - a - b * z
            loss, by_a, by_b = (
                float(e.dot(e)) / n,
                -2 * float(e.sum()) / n,
                -2 * float(z.dot(e)) / n,
            )
            if not isfinite(loss):
                break
            path.append((a, b))
            losses.append(loss)
            # Arrival is judged by the gradient in standard units. The length of a step would
            # not do: with a tiny rate, every step is short.
            before, tilt = tilt, hypot(by_a, (by_b - z_mean * by_a) / z_sd) / y_size
            if tilt < 1e-16 or before <= tilt < 1e-10 or loss > 1e6 * losses[0]:
                break
            a, b = a - rate * by_a, b - rate * by_b

    heights, slopes = np.array(path).T / [[1], [x_scale]]
    converged = tilt < 1e-9
    # At a stable rate the loss falls at every step, so any rise beyond rounding is divergence.
    diverged = not converged and not loss <= min(losses) + 1e-12 * losses[0]
    in_data_units = np.column_stack([y_centre + heights - slopes * x_centre, slopes])
    return Descent(in_data_units, np.array(losses), converged, diverged)
