"""Minimise a sum of squares: by the line formula (lesson 3), or by QR (lesson 9).

Throughout, w holds a weight for each point (lesson 11), or is None if all points count alike.
"""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import numpy as np

from .inputs import Array


def line(x: Array, y: Array, w: Array | None = None) -> "Line":
    """The least-squares line."""
    x_mean, y_mean = mean(x, w), mean(y, w)
    dx, dy = x - x_mean, y - y_mean
    sxx, sxy = dot(dx, dx, w), dot(dx, dy, w)
    slope = sxy / sxx if sxx else 0.0  # If x is constant, no slope is better than another.
    intercept = y_mean - slope * x_mean
    e = dy - slope * dx
    return Line(intercept, slope, dot(e, e, w), sxx, x_mean, y_mean, count(x, w))


def mean(values: Array, w: Array | None = None) -> float:
    if w is None:
        return float(np.add.reduce(values)) / len(values)  # Σx / n
    return float(w.dot(values) / w.sum())  # Σwx / Σw


def dot(u: Array, v: Array, w: Array | None = None) -> float:
    """The sum of the products of matching entries: Σuv, or Σwuv."""
    return float(u.dot(v) if w is None else (w * u).dot(v))


def count(values: Array, w: Array | None = None) -> float:
    """n, or Σw: in the sums, a point of weight 2 counts twice. Degrees of freedom use n."""
    return len(values) if w is None else float(w.sum())


class Line(NamedTuple):
    intercept: float
    slope: float
    sse: float
    sxx: float
    x_mean: float
    y_mean: float
    n: float


# Any model: y ≈ Xb, with a column of the design matrix X for each coefficient (lesson 8)


class Solution(NamedTuple):
    """All that a solver hands over. Every statistic of a fit follows from it."""

    b: Array  # a coefficient for each column of X
    r_inverse: Array  # R⁻¹, where X = QR. The covariance of b is σ²R⁻¹R⁻ᵀ.
    sse: float
    sst: float


def qr(matrix: Array, y: Array, w: Array | None = None, intercept: bool = True) -> Solution:
    """b = R⁻¹Qᵀy. `intercept` says whether SST is measured from ȳ or from 0."""
    dy = y - mean(y, w) if intercept else y
    if w is not None:  # Σwe² = Σ(√w·e)², so multiply each row by √w and fit as usual.
        matrix, y = np.sqrt(w)[:, None] * matrix, np.sqrt(w) * y
    short_matrix, short_y = _shortened(matrix, y)
    q, r = np.linalg.qr(short_matrix)
    r_inverse = _invert(r)
    b = r_inverse @ (q.T @ short_y)
    # Fitting what is left over wins back a digit or so. If Q was shortened, Qᵀe is R⁻ᵀXᵀe.
    e = y - matrix @ b
    b += r_inverse @ (q.T @ e if len(q) == len(e) else r_inverse.T @ (matrix.T @ e))
    e = y - matrix @ b
    return Solution(b, r_inverse, dot(e, e), dot(dy, dy, w))


def _invert(r: Array) -> Array:
    """A redundant column can put an exact 0 on R's diagonal. Made tiny instead, it shows up as
    a huge column of R⁻¹, just as it does when rounding has hidden the 0."""
    np.fill_diagonal(r, np.where(r.diagonal() == 0, 1e-30 * np.abs(r).max(), r.diagonal()))
    return np.linalg.inv(r).astype(float)


def as_solution(best: Line, scale: float) -> Solution:
    """What qr would give for the two columns 1 and x / scale, with no matrices to work through."""
    root_sxx = sqrt(best.sxx)
    b = np.array((best.intercept, best.slope * scale))
    r_inverse = np.array(((1 / sqrt(best.n), -best.x_mean / root_sxx), (0.0, scale / root_sxx)))
    ssr = (best.slope * root_sxx) ** 2
    return Solution(b, r_inverse, best.sse, ssr + best.sse)


def exact(columns: list[list[Fraction]], y: list[Fraction]) -> list[Fraction]:
    """Solve the normal equations XᵀXb = Xᵀy by elimination, with no rounding at all."""
    rows = [[Fraction(sum(a * b for a, b in zip(u, v))) for v in [*columns, y]] for u in columns]
    for j in range(len(rows)):
        pivot = rows[j] = [value / rows[j][j] for value in rows[j]]
        for i, row in enumerate(rows):
            if i != j:
                rows[i] = [a - row[j] * b for a, b in zip(row, pivot)]
    return [row[-1] for row in rows]


# The same answers, with care for speed and memory

BLOCK = 10_000  # the most points that a line takes at once
IN_CACHE = 250_000  # QR slows down on a table of more numbers than this


def line_from(x_origin: float, y_origin: float, x: Array, y: Array, w: Array | None = None) -> Line:
    """line(x − x_origin, y − y_origin, w). Long data is quicker to take in blocks."""
    if len(x) <= 2000:
        return line(_minus(x, x_origin), _minus(y, y_origin), w)
    size = min(len(x) // 4 + 1, BLOCK)  # A block's working arrays are then small beside x.
    parts = []
    for start in range(0, len(x), size):
        rows = slice(start, start + size)
        weights = None if w is None else w[rows]
        parts.append(line(_minus(x[rows], x_origin), _minus(y[rows], y_origin), weights))
    return _join(parts)


def _minus(values: Array, origin: float) -> Array:
    return values - origin if origin else values


def _join(parts: list[Line]) -> Line:
    """The line of all the blocks together.

    Two points on a block's own line, one on each side of its mean, can stand in for the block:
    they have the same n, means, Sxx and Sxy. Only the block's SSE is left to add.
    """
    _, slope, sse, sxx, x_mean, y_mean, n = np.array(parts).T
    step = np.sqrt(sxx / n)
    x = np.concatenate([x_mean - step, x_mean + step])
    y = np.concatenate([y_mean - slope * step, y_mean + slope * step])
    whole = line(x, y, np.concatenate([n, n]) / 2)
    return whole._replace(sse=whole.sse + float(sse.sum()))


def _shortened(matrix: Array, y: Array) -> tuple[Array, Array]:
    if matrix.size <= IN_CACHE:
        return matrix, y
    table = condensed(np.column_stack([matrix, y]))
    return table[:, :-1], table[:, -1]


def condensed(table: Array) -> Array:
    """Fewer rows with the same XᵀX, and so the same fit: each block is replaced by its own R."""
    size = max(IN_CACHE // table.shape[1], 10 * table.shape[1])
    while len(table) > size:
        blocks = [table[start : start + size] for start in range(0, len(table), size)]
        table = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return table


def lines(x: Array, ys: Array) -> tuple[Array, Array, Array]:
    """The intercept, the slope and the slope's standard error for every column of ys at once."""
    y_means = ys.mean(axis=0)
    dx, dys = x - mean(x), ys - y_means
    slopes = np.einsum("i,ij->j", dx, dys) / dot(dx, dx)
    e = dys - np.outer(dx, slopes)
    s = np.sqrt(np.einsum("ij,ij->j", e, e) / (len(x) - 2 or np.nan))
    return y_means - slopes * mean(x), slopes, s / sqrt(dot(dx, dx))
