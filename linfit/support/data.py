"""The checked data of a fit, and the new x at which it is asked to predict."""

import sys
from typing import Any, NamedTuple

import numpy as np

from ..inputs import Array, DataError
from . import weighting
from .columns import Column, Rows, complete, is_pandas, missing_rows, numbers, paired, predictors
from .languages import listing, tr

MAX_DEGREE = 20
MAX_LEVELS = 100


class Data(NamedTuple):
    """A copy of the complete rows of what was passed."""

    columns: list[Column]  # of x
    response: Column  # y
    error_bars: Column | None  # sigma or weights, whichever was given
    weights: Array | None  # as they were given, or 1/σ²
    left_out: Rows  # positions of the rows that drop_missing dropped
    has_names: bool

    @property
    def has_one_x(self) -> bool:
        return len(self.columns) == 1 and self.columns[0].levels is None


def checked(
    x: Any, y: Any, drop_missing: bool = False, sigma: Any = None, weights: Any = None
) -> Data:
    columns, response = paired(x, y)
    bars, w = weighting.of_fit(x, y, len(response.values), sigma, weights), None
    if bars is None:
        (*columns, response), left_out = complete([*columns, response], drop_missing)
    else:
        (*columns, response, bars), left_out = complete([*columns, response, bars], drop_missing)
        w = weighting.as_weights(bars, left_out)
        weighting.refuse_rounding(bars.name, w, response.values, left_out)
    has_names = hasattr(x, "iloc") and getattr(x, "name", "") is not None
    return Data(columns, response, bars, w, left_out, has_names)


def check_model(columns: list[Column], degree: int, intercept: bool) -> None:
    """Refuse a degree that makes no sense, and a predictor that is constant or names the rows."""
    if not isinstance(degree, (int, np.integer)) or not 1 <= degree <= MAX_DEGREE:
        raise DataError(
            "degree must be a whole number from 1 to {limit}, not {degree!r}.",
            limit=MAX_DEGREE,
            degree=degree,
        )
    if intercept not in (True, False):
        raise DataError("intercept is True or False. To fix it at c, fit y − c with False.")
    for column in columns:
        if not column.varies and (intercept or not column.values.any()):
            raise DataError(
                "{name} is constant: every row has the same value, so no slope for it is "
                "better than another. Use a predictor that varies.",
                name=column.name,
            )
        if column.levels is not None and (count := len(column.levels_present())) > MAX_LEVELS:
            raise DataError(
                "{name} has {count:,} levels, and the limit is {limit}. Leave it out if it "
                "only names the rows; otherwise group its levels.",
                name=column.name,
                count=count,
                limit=MAX_LEVELS,
            )


def _is_one_row(series: Any, names: list[str], by_name: bool) -> bool:
    """Is this Series one labelled row of a table, rather than a plain run of values?"""
    index = series.index
    if len(names) > 1:  # Labels of 0, 1, 2… are those of a Series that was given none.
        unlabelled = index.tolist() == list(range(len(index)))
        return not unlabelled or set(names) <= set(map(str, index))
    if index.dtype.kind not in "OU" or not any(isinstance(label, str) for label in index):
        return False
    return str(series.name) != names[0] and (by_name or names[0] in index)


def new_columns(x: Any, known: list[Column], by_name: bool) -> list[Column]:
    """Read the x of a prediction, and line its columns up with those of the fit."""
    names = [column.name for column in known]
    labels = {column.name: "category" for column in known if column.levels is not None}
    if is_pandas(x, "Series") and _is_one_row(x, names, by_name):
        x, by_name = x.to_frame().T, True
    elif labels and len(known) == 1 and np.ndim(x) <= 1:
        x = sys.modules["pandas"].Series(x).to_frame(names[0])
    if (by_name or labels) and is_pandas(x, "DataFrame"):
        table = x.set_axis([str(name) for name in x.columns], axis=1)
        if absent := [name for name in names if name not in table]:
            raise DataError(
                "x lacks the column {absent}, which the fit needs. Label the values with the "
                "fit's own names: {names}.",
                absent=listing(absent),
                names=listing(names),
            )
        x = table[names].astype(labels)
    elif labels:
        raise DataError("This fit has a category, so x must be a DataFrame with named columns.")
    elif len(known) > 1:
        x = np.atleast_2d(numbers(x, "x"))
    columns = predictors(x)
    if len(columns) != len(known):
        raise DataError(
            "The fit has {needed} predictor(s), but x has {given} columns.",
            needed=len(known),
            given=len(columns),
        )
    missing_rows(columns, tr("Leave those rows out before predicting."))
    for new, old in zip(columns, known):
        if old.levels is None and new.levels is not None:
            raise DataError("{name} was fitted as numbers, but here it holds text.", name=old.name)
        if old.levels is not None:
            seen = old.levels_present()
            if unseen := [level for level in new.levels_present() if level not in seen]:
                raise DataError(
                    "The fit never saw {level!r} in {name}. It knows {levels}.",
                    level=unseen[0],
                    name=old.name,
                    levels=listing(seen),
                )
    return columns


def like(x: Any, values: Array) -> Any:
    """A number if x was a number, and otherwise the array."""
    return float(values[0]) if np.isscalar(x) else values
