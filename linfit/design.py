"""The design matrix of lesson 8: one column for each coefficient.

Each numeric predictor is centred and scaled to run from about -1 to 1 *before* its powers are
taken (lesson 9). The solver finds weights for those columns, and `to_data_units` turns the
weights into coefficients of the columns as the learner gave them.
"""

from dataclasses import dataclass
from math import comb, log10
from typing import Any

import numpy as np

from . import inputs
from .inputs import Array, Column, DataError

MAX_DEGREE = 20
MAX_LEVELS = 100


@dataclass(frozen=True)
class Term:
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


def levels_present(column: Column) -> list[str]:
    assert column.levels is not None
    return [column.levels[int(code)] for code in np.unique(column.values)]


def check_model(columns: list[Column], degree: int, intercept: bool) -> None:
    """Refuse a degree that makes no sense, and a predictor that says nothing."""
    if not isinstance(degree, int | np.integer) or not 1 <= degree <= MAX_DEGREE:
        raise DataError(f"degree must be a whole number from 1 to {MAX_DEGREE}, not {degree!r}.")
    if intercept not in (True, False):
        raise DataError("intercept is True or False. To fix it at c, fit y − c with False.")
    for column in columns:
        if not column.varies and (intercept or not column.values.any()):
            raise DataError(
                f"{column.name} is constant: every row has the same value, so no slope for it is "
                "better than another. Use a predictor that varies."
            )


def terms(columns: list[Column], degree: int, intercept: bool) -> list[Term]:
    """The model's terms, intercept first."""
    found = [Term("intercept", 0)] if intercept else []
    has_baseline = intercept
    for j, column in enumerate(columns):
        if column.levels is None:
            centre = float(column.values.mean()) if intercept else 0.0
            reach = float(np.abs(column.values - centre).max())
            if degree * abs(log10(reach)) > 120:
                raise DataError(f"The powers of {column.name} overflow. Change its units.")
            scale = 2.0 ** round(np.log2(reach))  # Dividing by a power of two rounds nothing.
            for k in range(1, degree + 1):
                found.append(Term(column.name + f"^{k}" * (k > 1), j, k, centre, scale))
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
    """The matrix T with coefficients = T @ weights: the binomial expansion of ((x − c)/s)ᵏ."""
    convert = np.eye(len(terms))
    for j, term in enumerate(terms):
        k, shift = term.power, -term.centre / term.scale
        for i in range(1, k + 1):
            convert[j - k + i, j] = comb(k, i) * shift ** (k - i) / term.scale**i
        if k and shift:
            convert[0, j] = shift**k
    return convert


def refuse_redundant(terms: list[Term], columns: list[Column], r_inverse: Array) -> None:
    """Refuse a column that differs from a mix of the earlier ones by no more than rounding.

    Column j of R⁻¹ is the mix of columns 0 to j that isolates what is new in column j, blown up
    to length 1. If the same mix blows the columns' rounding errors up to that length, then
    rounding is all that was new.
    """
    given = [columns[t.source].precision * columns[t.source].size / t.scale for t in terms]
    rounding = 8 * inputs.EPSILON + 2 * np.array(given) * [t.power == 1 for t in terms]
    for j, term in enumerate(terms):
        mix = r_inverse[: j + 1, j]
        if not np.sqrt(len(columns[0].values)) * rounding[: j + 1] @ np.abs(mix) < 1:
            sizes = [columns[t.source].size ** t.power for t in terms[: j + 1]]
            shares = np.abs(to_data_units(terms[: j + 1]) @ mix) * sizes
            others = [t.name for t, share in zip(terms[:j], shares) if share > 1e-6 * shares[j]]
            raise DataError(
                f"{term.name} is redundant: to within rounding, it is a combination of "
                f"{', '.join(others) or 'the other columns'}, so their effects cannot be told "
                f"apart. {'Lower the degree' if term.power > 1 else 'Leave one of them out'}."
            )


def new_columns(x: Any, known: list[Column], by_name: bool) -> list[Column]:
    """Read the x of a prediction, and line its columns up with those of the fit."""
    names = [column.name for column in known]
    labels = {column.name: "category" for column in known if column.levels is not None}
    if inputs.is_pandas(x, "Series"):
        if x.index.dtype.kind == "O" and names[0] in x.index:  # one row of a table
            x = x.to_frame().T
        elif labels and len(known) == 1:
            x = x.to_frame(names[0])
    if (by_name or labels) and inputs.is_pandas(x, "DataFrame"):
        table = x.set_axis([str(name) for name in x.columns], axis=1)
        if absent := [name for name in names if name not in table]:
            raise DataError(f"x lacks the column {', '.join(absent)}, which the fit needs.")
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
