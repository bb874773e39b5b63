"""Partial derivatives, and the search for the parameters with the least χ² (lesson 13)."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import least_squares

from ..inputs import Array

Function = Callable[[Array], Array]  # of the parameters


def derivatives(f: Function, p: Array) -> Array:
    """A column ∂f/∂p for each parameter, by central differences.

    A step must be long enough to show through rounding, and so short that f is nearly straight.
    The parameter's size is only a first guess at that: a centre may be 0, or far beyond its width.
    """
    middle, columns = f(p), []
    rounding = 1e-8 * np.abs(middle).max()
    for j, unit in enumerate(np.eye(len(p))):
        step, shortened = 1e-5 * abs(p[j]) or 1e-8, False
        for _ in range(30):
            up, down = f(p + step * unit), f(p - step * unit)
            column, change = (up - down) / (2 * step), np.abs(up - down).max()
            if change <= rounding and not shortened:
                step *= 100
            elif change <= rounding or np.abs(up + down - 2 * middle).max() < 1e-4 * change:
                break
            else:
                step, shortened = step / 10, True
        columns.append(column)
    return np.column_stack(columns)


def descend(misses: Function, start: Array, heights: Array, steps: int) -> Array:
    """The nearest minimum, by Gauss–Newton steps that are shortened if they would raise χ².

    `heights` are the y / σ. Their size, and not that of the misses, sets the rounding.
    """

    def finite(values: Array, instead: float) -> Array:
        return np.where(np.abs(values) < 1e150, values, instead)

    return least_squares(
        lambda p: finite(misses(p), 1e150),
        start,
        lambda p: finite(derivatives(lambda p: misses(p) - heights, p), 0),
        method="lm",
        x_scale="jac",
        ftol=1e-11,
        xtol=1e-15,
        max_nfev=steps,
    ).x
