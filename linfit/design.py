"""The design matrix of lesson 8: one column for each coefficient.

Each numeric predictor is centred and scaled to run from about -1 to 1 *before* its powers are
taken (lesson 9). The solver finds coefficients b for those columns, and `to_data_units` turns
them into coefficients of the columns as the learner gave them.
"""

import sys
from math import comb, log2, log10
from typing import Any, NamedTuple

import numpy as np

from . import inputs, solve
from .inputs import Array, Column, DataError

MAX_DEGREE = 20
MAX_LEVELS = 100


class Term(NamedTuple):
    """A power of a numeric predictor, or the indicator of one level of a category."""

    name: str
    source: int  # which predictor
    power: int = 0  # the intercept is any predictor to the power 0
    centre: float = 0.0
    scale: float = 1.0
    level: str | None = None

    def values(self, columns: list[Column]) -> Array:
        column = columns[self.source]
        if self.level is None:
            return ((column.values - self.centre) / self.scale) ** self.power
        matches = [level == self.level for level in column.levels or ()]
        return np.array(matches, dtype=float)[column.values.astype(int)]


INTERCEPT = Term("intercept", 0)


def levels_present(column: Column) -> list[str]:
    assert column.levels is not None
    return [column.levels[int(code)] for code in np.unique(column.values)]


def check_model(columns: list[Column], degree: int, intercept: bool) -> None:
    """Refuse a degree that makes no sense, and a predictor that says nothing."""
    if not isinstance(degree, (int, np.integer)) or not 1 <= degree <= MAX_DEGREE:
        raise DataError(f"degree must be a whole number from 1 to {MAX_DEGREE}, not {degree!r}.")
    if intercept not in (True, False):
        raise DataError("intercept is True or False. To fix it at c, fit y − c with False.")
    for column in columns:
        if not column.varies and (intercept or not column.values.any()):
            raise DataError(
                f"{column.name} is constant: every row has the same value, so no slope for it is "
                "better than another. Use a predictor that varies."
            )


def is_line(columns: list[Column], degree: int) -> bool:
    return degree == 1 and len(columns) == 1 and columns[0].levels is None


def _origin(column: Column) -> float:
    """The point of the column's range that is nearest to 0. Subtracting it loses no digits, and
    it brings values such as 1,700,000,060 near enough to 0 for their mean to keep its own."""
    return column.low if column.low > 0 else column.high if column.high < 0 else 0.0


def _scale(column: Column, centre: float, degree: int) -> float:
    """About how far the column reaches from its centre. A power of two divides with no rounding."""
    reach = max(column.high - centre, centre - column.low)
    if degree * abs(log10(reach)) > 120:
        raise DataError(f"The powers of {column.name} overflow. Change its units.")
    return 2.0 ** round(log2(reach))


def measure_y(response: Column, intercept: bool) -> tuple[float, Array]:
    """An origin to measure y from, and y. Values that differ only by rounding are made equal."""
    if not intercept:
        return 0.0, response.values
    if not response.varies:
        return float(response.values[0]), np.full_like(response.values, response.values[0])
    return _origin(response), response.values


def line_terms(column: Column) -> list[Term]:
    """The terms of a straight line. Its formula does the centring, so x need only be near 0."""
    x_origin = _origin(column)
    return [INTERCEPT, Term(column.name, 0, 1, x_origin, _scale(column, x_origin, 1))]


def terms(columns: list[Column], degree: int, intercept: bool, w: Array | None) -> list[Term]:
    """The terms of any model, intercept first."""
    found = [INTERCEPT] if intercept else []
    has_baseline = intercept
    for j, column in enumerate(columns):
        if column.levels is None:
            centre = solve.mean(column.values, w) if intercept else 0.0
            scale = _scale(column, centre, degree)
            for k in range(1, degree + 1):
                name = column.name if k == 1 else f"{column.name}^{k}"
                found.append(Term(name, j, k, centre, scale))
        else:
            levels = levels_present(column)
            if len(levels) > MAX_LEVELS:
                raise DataError(
                    f"{column.name} has {len(levels):,} levels, and the limit is {MAX_LEVELS}. "
                    "Leave it out if it only names the rows; otherwise group its levels."
                )
            for level in levels[1:] if has_baseline else levels:
                found.append(Term(f"{column.name}[{level}]", j, level=level))
            has_baseline = True
    if len(found) > (n := len(columns[0].values)):
        raise DataError(
            f"{n} rows cannot determine {len(found)} coefficients "
            f"({', '.join(term.name for term in found)}). Use more rows or a smaller model."
        )
    return found


def matrix(terms: list[Term], columns: list[Column]) -> Array:
    return np.array([term.values(columns) for term in terms]).T


def to_data_units(terms: list[Term]) -> Array:
    """The matrix T with coefficients = T @ b: the binomial expansion of ((x − c)/s)ᵏ."""
    convert = np.eye(len(terms))
    for j, term in enumerate(terms):
        k, shift = term.power, -term.centre / term.scale
        for i in range(1, k + 1):
            convert[j - k + i, j] = comb(k, i) * shift ** (k - i) / term.scale**i
        if k and shift:
            convert[0, j] = shift**k
    return convert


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
    if inputs.is_pandas(x, "Series") and _is_one_row(x, names, by_name):
        x, by_name = x.to_frame().T, True
    elif labels and len(known) == 1 and np.ndim(x) <= 1:
        x = sys.modules["pandas"].Series(x).to_frame(names[0])
    if (by_name or labels) and inputs.is_pandas(x, "DataFrame"):
        table = x.set_axis([str(name) for name in x.columns], axis=1)
        if absent := [name for name in names if name not in table]:
            raise DataError(
                f"x lacks the column {', '.join(absent)}, which the fit needs. Label the values "
                f"with the fit's own names: {', '.join(names)}."
            )
        x = table[names].astype(labels)
    elif labels:
        raise DataError("This fit has a category, so x must be a DataFrame with named columns.")
    elif len(known) > 1:
        x = np.atleast_2d(inputs.numbers(x, "x"))
    columns = inputs.predictors(x)
    if len(columns) != len(known):
        raise DataError(f"The fit has {len(known)} predictor(s), but x has {len(columns)} columns.")
    inputs.missing_rows(columns, "Leave those rows out before predicting.")
    for new, old in zip(columns, known):
        if old.levels is None and new.levels is not None:
            raise DataError(f"{old.name} was fitted as numbers, but here it holds text.")
        if old.levels is not None:
            seen = levels_present(old)
            if unseen := [level for level in levels_present(new) if level not in seen]:
                raise DataError(
                    f"The fit never saw {unseen[0]!r} in {old.name}. It knows {', '.join(seen)}."
                )
    return columns
