"""Error bars (lesson 11): check them, and turn them into weights.

`sigma` is each y's known standard deviation, and gives the weight 1/σ². `weights` are only
proportional to 1/σ², so the size of the noise must still come from the residuals.
"""

import re
from typing import Any

import numpy as np

from ..inputs import Array, DataError
from .columns import (
    EPSILON,
    NO_ROWS,
    Column,
    Rows,
    check_indexes,
    locked,
    missing_rows,
    name_rows,
    positions,
    vector,
)
from .languages import tr

LARGEST = {"sigma": 1e50, "weights": 1e100, "weight": 1e100}  # and the reciprocals, at the least
PERCENT = re.compile(r"(?<![\d\s])\s*[%％]")  # as a unit, and not as in "95% interval"


def in_percent(values: Any) -> bool:
    """Is this a pandas column whose name gives % as its unit? read_table names a column so."""
    names = getattr(values, "columns", [getattr(values, "name", "")])
    return any(PERCENT.search(str(name)) for name in names)


def refuse_percent(sigma: Any, y: Any) -> None:
    if in_percent(sigma) and not in_percent(y):
        raise DataError(
            "The name of sigma says that it is in %, but the name of y does not. If it is a "
            "percentage of each y, pass sigma.to_numpy() / 100 * abs(y). If it is in the units "
            "of y already, pass sigma.to_numpy()."
        )


def of_fit(x: Any, y: Any, n: int, sigma: Any, weights: Any) -> Column | None:
    """The column named "sigma" or "weights" that goes with x and y, if one was given."""
    if sigma is None and weights is None:
        return None
    if sigma is not None and weights is not None:
        raise DataError(
            "Give sigma or weights, not both. Use sigma if you know each y's standard "
            "deviation, and weights if you know only how precise the points are compared with "
            "each other."
        )
    name, values = ("weights", weights) if sigma is None else ("sigma", sigma)
    column = read(name, values, n)
    refuse_percent(sigma, y)
    check_indexes(x, "x", values, name)
    check_indexes(y, "y", values, name)
    return column


def read(name: str, values: Any, n: int) -> Column:
    """One number for each of n rows. A single number stands for all of them."""
    column = vector(values, name)
    if len(column.values) == 1 and np.ndim(values) == 0:
        return Column(name, np.full(n, column.values[0]))
    if len(column.values) != n:
        raise DataError(
            "{name} has length {given}, but it needs length {n}: one value for each point. Or "
            "give a single number for all of them.",
            name=name,
            given=len(column.values),
            n=n,
        )
    return Column(name, column.values)


def as_weights(column: Column, left_out: Rows = NO_ROWS) -> Array:
    """The weights that a column of sigma, or of weights, stands for."""
    values, largest = column.values, LARGEST[column.name]
    if len(values) and not 1 / largest <= column.low <= column.high <= largest:
        if len(bad := positions(~(values > 0), left_out)):
            raise DataError(
                "{name} must be a number above 0, and it is not in {rows}. Every measurement "
                "has some uncertainty: correct the value, or leave the row out.",
                name=column.name,
                rows=name_rows(bad),
            )
        raise DataError(
            "{name} must lie between {smallest:g} and {largest:g}. Change the units.",
            name=column.name,
            smallest=1 / largest,
            largest=largest,
        )
    return locked(1 / values**2) if column.name == "sigma" else values


def refuse_rounding(name: str, w: Array, y: Array, left_out: Rows = NO_ROWS) -> None:
    """Refuse a σ that is 0 but for rounding, such as the 6e-16 that std gives for equal readings.

    It is one that y's own last digit would hide, or that is next to nothing beside both its y and
    the other σ. The second test also serves where y has had a background taken off.
    """
    sigma, size = 1 / np.sqrt(w), np.abs(y)
    bad = sigma < 1e-12 * np.minimum(sigma.max(), np.where(size > 0, size, np.inf))
    if name == "sigma":  # Weights have no scale of their own.
        bad |= sigma <= 2 * EPSILON * size
    if bad.any():
        raise DataError(
            "{name} makes the uncertainty 0, but for rounding, in {rows}. That happens when "
            "it is the spread of readings that are all equal, and such a point would count as "
            "exact. Use the instrument's resolution there, or fit all the readings themselves.",
            name=name,
            rows=name_rows(positions(bad, left_out)),
        )


def of_new_points(
    fitted_with: Column | None, points_name: str, points: Any, n: int, sigma: Any, weight: Any
) -> Array:
    """The weights of n new points. They must be stated in the same way as the fit's own."""
    if fitted_with is None:
        if sigma is not None or weight is not None:
            raise DataError(
                "This fit has no sigma or weights, so it takes a new point to be as precise "
                "as the others. Leave out sigma and weight here, or give them to the fit as "
                "well."
            )
        return np.ones(n)
    if fitted_with.name == "sigma":
        if sigma is None or weight is not None:
            raise DataError(
                "This fit was made with sigma, and it cannot know how precise a new point is. "
                "Pass the new point's standard deviation as sigma=..., and no weight."
            )
    elif weight is None or sigma is not None:
        raise DataError(
            "This fit was made with weights, and it cannot know how precise a new point is. "
            "Pass the new point's weight, on the same scale, as weight=..., and no sigma."
        )
    name, values = ("weight", weight) if sigma is None else ("sigma", sigma)
    column = read(name, values, n)
    if hasattr(points, "iloc") and len(points) == n:  # and so not one row, labelled by its columns
        check_indexes(points, points_name, values, name)
    return as_weights(column)


def of_readings(
    fitted_with: Column | None, readings: Any, sigma: Any, weight: Any
) -> tuple[Array, Array]:
    """One or several measurements of the same thing, and their weights."""
    column = vector(readings, "readings")
    missing_rows([column], tr("Leave those readings out."))
    if not len(y := column.values):
        raise DataError("There are no readings. Give one y, or a list of several.")
    w = of_new_points(fitted_with, "readings", readings, len(y), sigma, weight)
    if fitted_with:
        refuse_rounding("weight" if sigma is None else "sigma", w, y)
    return y, w
