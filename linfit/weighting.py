"""Error bars (lesson 11): check them, and turn them into weights.

`sigma` is each y's known standard deviation, and gives the weight 1/σ². `weights` are only
proportional to 1/σ², so the size of the noise must still come from the residuals.
"""

from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, Column, DataError, name_rows

LARGEST = {"sigma": 1e50, "weights": 1e100, "weight": 1e100}  # and the reciprocals, at the least


def of_fit(x: Any, y: Any, n: int, sigma: Any, weights: Any) -> Column | None:
    """The column named "sigma" or "weights" that goes with x and y, if one was given."""
    if sigma is None and weights is None:
        return None
    if sigma is not None and weights is not None:
        raise DataError(
            "Give sigma or weights, not both. Use sigma if you know each y's standard deviation, "
            "and weights if you know only how precise the points are compared with each other."
        )
    name, values = ("weights", weights) if sigma is None else ("sigma", sigma)
    column = read(name, values, n)
    inputs.check_indexes(x, "x", values, name)
    inputs.check_indexes(y, "y", values, name)
    return column


def read(name: str, values: Any, n: int) -> Column:
    """One number for each of n rows. A single number stands for all of them."""
    column = inputs.vector(values, name)
    if len(column.values) == 1 and np.ndim(values) == 0:
        return Column(name, np.full(n, column.values[0]))
    if len(column.values) != n:
        raise DataError(
            f"{name} has length {len(column.values)}, but it needs length {n}: one value for each "
            "point. Or give a single number for all of them."
        )
    return Column(name, column.values)


def as_weights(column: Column, left_out: inputs.Rows | tuple[()] = ()) -> Array:
    """The weights that a column of sigma, or of weights, stands for."""
    values, largest = column.values, LARGEST[column.name]
    if len(values) and not 1 / largest <= column.low <= column.high <= largest:
        rows = np.delete(np.arange(len(values) + len(left_out)), list(left_out))
        if len(bad := rows[~(values > 0)]):
            raise DataError(
                f"{column.name} must be a number above 0, and it is not in {name_rows(bad)}. "
                "Every measurement has some uncertainty: correct the value, or leave the row out."
            )
        raise DataError(
            f"{column.name} must lie between {1 / largest:g} and {largest:g}. Change the units."
        )
    return inputs.locked(1 / values**2) if column.name == "sigma" else values


def of_new_points(fitted_with: Column | None, n: int, sigma: Any, weight: Any) -> Array:
    """The weights of n new points. They must be stated in the same way as the fit's own."""
    if fitted_with is None:
        if sigma is not None or weight is not None:
            raise DataError(
                "This fit has no sigma or weights, so it takes a new point to be as precise as "
                "the others. Leave out sigma and weight here, or give them to the fit as well."
            )
        return np.ones(n)
    if fitted_with.name == "sigma":
        if sigma is None or weight is not None:
            raise DataError(
                "This fit was made with sigma, and it cannot know how precise a new point is. "
                "Pass the new point's standard deviation as sigma=..., and no weight."
            )
        return as_weights(read("sigma", sigma, n))
    if weight is None or sigma is not None:
        raise DataError(
            "This fit was made with weights, and it cannot know how precise a new point is. "
            "Pass the new point's weight, on the same scale, as weight=..., and no sigma."
        )
    return as_weights(read("weight", weight, n))
