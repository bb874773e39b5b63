"""Any model, y ≈ Xb: its design matrix X (lesson 8), and how QR solves it (lesson 9).

Each numeric predictor is centred and scaled to run from about -1 to 1 *before* its powers are
taken. The solver finds coefficients b for those columns, and `to_data_units` turns them into
coefficients of the columns as the learner gave them.
"""

from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from .inputs import Array
from .solve import dot, mean
from .support.columns import Column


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


def terms(columns: list[Column], degree: int, intercept: bool, w: Array | None) -> list[Term]:
    """One term for each coefficient, intercept first."""
    found = [INTERCEPT] if intercept else []
    has_baseline = intercept
    for j, column in enumerate(columns):
        if column.levels is None:
            centre = mean(column.values, w) if intercept else 0.0
            scale = column.scale(centre, degree)
            for k in range(1, degree + 1):
                name = column.name if k == 1 else f"{column.name}^{k}"
                found.append(Term(name, j, k, centre, scale))
        else:
            levels = column.levels_present()
            for level in levels[1:] if has_baseline else levels:
                found.append(Term(f"{column.name}[{level}]", j, level=level))
            has_baseline = True
    return found


def matrix(terms: list[Term], columns: list[Column]) -> Array:
    return np.array([term.values(columns) for term in terms]).T


class QR(NamedTuple):
    b: Array  # a coefficient for each column of X
    r_inverse: Array  # R⁻¹, where X = QR. The covariance of b is σ²R⁻¹R⁻ᵀ.
    sse: float


def qr(matrix: Array, y: Array, w: Array | None = None) -> QR:
    """b = R⁻¹Qᵀy."""
    if w is not None:  # Σwe² = Σ(√w·e)², so multiply each row by √w and fit as usual.
        matrix, y = np.sqrt(w)[:, None] * matrix, np.sqrt(w) * y
    q, r = np.linalg.qr(matrix)
    r_inverse = _invert(r)
    b = r_inverse @ (q.T @ y)
    b += r_inverse @ (q.T @ (y - matrix @ b))  # Fitting what is left over wins back a digit or so.
    e = y - matrix @ b
    return QR(b, r_inverse, dot(e, e))


def _invert(r: Array) -> Array:
    """A redundant column can put an exact 0 on R's diagonal. Made tiny instead, it shows up as
    a huge column of R⁻¹, just as it does when rounding has hidden the 0."""
    np.fill_diagonal(r, np.where(r.diagonal() == 0, 1e-30 * np.abs(r).max(), r.diagonal()))
    return np.linalg.inv(r).astype(float)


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


def exact(terms: list[Term], columns: list[Column], y: Array) -> list[Fraction]:
    """Solve the normal equations XᵀXb = Xᵀy by elimination, with no rounding at all."""
    xs = [
        [Fraction(v) ** term.power for v in columns[term.source].values]
        if term.level is None
        else [Fraction(v) for v in term.values(columns)]
        for term in terms
    ]
    ys = [Fraction(v) for v in y]
    rows = [[Fraction(sum(a * b for a, b in zip(u, v))) for v in [*xs, ys]] for u in xs]
    for j in range(len(rows)):
        pivot = rows[j] = [value / rows[j][j] for value in rows[j]]
        for i, row in enumerate(rows):
            if i != j:
                rows[i] = [a - row[j] * b for a, b in zip(row, pivot)]
    return [row[-1] for row in rows]
