"""Points that a class has collected, in any units, checked for use in an explorer."""

from typing import Any

from ..inputs import DataError
from ..regression import fit
from ..support.columns import Column, missing_rows, vector
from ..support.languages import tr
from .controls import Slider
from .scales import round_outwards, round_step

MOST_POINTS = 200


def given_columns(x: Any, y: Any) -> tuple[Column, Column]:
    """x and y under their own names, if a line can be fitted to them and there are few enough."""
    if x is None or y is None:
        raise DataError("Give both x and y, or give neither to use the lesson's own data.")
    columns = vector(x, "x"), vector(y, "y")
    for column in columns:
        if (n := len(column.values)) > MOST_POINTS:
            raise DataError(
                "This explorer takes at most {limit} points, and {name} has {n:,}. Choose "
                "some of the rows, or draw them all with plot.fit(linfit.fit(x, y)).",
                limit=MOST_POINTS,
                name=column.name,
                n=n,
            )
        missing_rows([column], tr("Fill the gaps, or leave those rows out of both x and y."))
    fit(x, y)  # which refuses unequal lengths, rows that do not match and a constant x
    return columns


def round_slider(label: str, value: float, low: float, high: float, step: float) -> Slider:
    """A slider with at least this range, and a round step of about this size."""
    step = round_step(step)
    return Slider(label, value, *round_outwards(low, high, 10 * step), step)
