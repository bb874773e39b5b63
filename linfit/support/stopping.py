"""Whether gradient descent can start, when it should stop, and what it then says."""

from collections.abc import Iterator
from math import hypot, inf, isfinite
from typing import Any

import numpy as np

from ..inputs import Array, DataError
from .data import check_model, checked
from .display import as_figures
from .languages import tr

Step = tuple[float, float, float, float, float]  # α, β, the loss, and its two derivatives


def checked_start(
    x: Any, y: Any, learning_rate: float | None, max_steps: int
) -> tuple[Array, Array, float]:
    """x and y as arrays, and a size of y by which to judge the gradient."""
    data = checked(x, y)
    check_model(data.columns, 1, True)
    if not data.has_one_x:
        raise DataError("gradient_descent fits a straight line, so x must be one numeric column.")
    if learning_rate is not None and not 0 < learning_rate < inf:
        raise DataError(
            "learning_rate must be a positive number, not {learning_rate!r}.",
            learning_rate=learning_rate,
        )
    if not isinstance(max_steps, int | np.integer) or max_steps < 0:
        raise DataError(
            "max_steps must be a whole number, 0 or more, not {max_steps!r}.",
            max_steps=max_steps,
        )
    response = data.response
    y_size = float(response.values.std()) if response.varies else response.size or 1.0
    return data.columns[0].values, response.values, y_size


def follow(
    walk: Iterator[Step], max_steps: int, z: Array, y_size: float
) -> tuple[Array, Array, bool, bool]:
    """The path and its losses, whether it converged, and whether it diverged."""
    z_mean, z_sd = float(z.mean()), float(z.std())
    path, losses, tilt = [], [], inf
    with np.errstate(over="ignore", invalid="ignore"):
        for _, (a, b, loss, by_a, by_b) in zip(range(max_steps + 1), walk):
            if not isfinite(loss):
                break
            path.append((a, b))
            losses.append(loss)
            # Arrival is judged by the gradient in standard units. The length of a step would
            # not do: with a tiny rate, every step is short.
            before, tilt = tilt, hypot(by_a, (by_b - z_mean * by_a) / z_sd) / y_size
            if tilt < 1e-16 or before <= tilt < 1e-10 or loss > 1e6 * losses[0]:
                break
    converged = tilt < 1e-9
    # At a stable rate the loss falls at every step, so any rise beyond rounding is divergence.
    diverged = not converged and not loss <= min(losses) + 1e-12 * losses[0]
    return np.array(path), np.array(losses), converged, diverged


def in_words(intercept: float, slope: float, converged: bool, diverged: bool) -> str:
    if diverged:
        return tr("Gradient descent diverged: the loss grew. Use a smaller learning rate.")
    line = {"intercept": as_figures(intercept, 6), "slope": as_figures(slope, 6)}
    if converged:
        return tr("Gradient descent converged: intercept {intercept}, slope {slope}.", **line)
    return tr(
        "Gradient descent stopped before it had converged, at intercept {intercept}, slope "
        "{slope}.",
        **line,
    )
