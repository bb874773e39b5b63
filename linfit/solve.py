"""Three ways to minimise a sum of squares: the line formula, QR, and exact fractions."""

from fractions import Fraction

import numpy as np

from .inputs import Array


def line(x: Array, y: Array) -> tuple[float, float, float]:
    """The intercept, slope and R² of the least-squares line, as in lessons 2 to 5."""
    n = len(x)
    x_mean, y_mean = float(x.sum()) / n, float(y.sum()) / n
    sx = sy = sxx = sxy = syy = 0.0
    block = min(max(n // 5, 1000), 10_000)  # Summing a block at a time is faster and saves memory.
    for start in range(0, n, block):
        dx, dy = x[start : start + block] - x_mean, y[start : start + block] - y_mean
        sx, sy = sx + float(dx.sum()), sy + float(dy.sum())
        sxx, sxy, syy = sxx + float(dx.dot(dx)), sxy + float(dx.dot(dy)), syy + float(dy.dot(dy))
    # On paper sx = sy = 0. In floats they measure the rounding of the means, so we can undo it.
    sxx, sxy, syy = sxx - sx * sx / n, sxy - sx * sy / n, syy - sy * sy / n
    slope = sxy / sxx
    intercept = (y_mean - slope * x_mean) + (sy - slope * sx) / n
    return intercept, slope, min(slope * sxy / syy, 1.0)


def qr(matrix: Array) -> tuple[Array, Array]:
    """Q and R⁻¹, where matrix = QR. The least-squares weights are then R⁻¹Qᵀy (lesson 9)."""
    q, r = np.linalg.qr(matrix)
    # A redundant column can put an exact 0 on R's diagonal. Made tiny instead, it shows up as
    # a huge column of R⁻¹, just as it does when rounding has hidden the 0.
    np.fill_diagonal(r, np.where(r.diagonal() == 0, 1e-30, r.diagonal()))
    return q, np.linalg.inv(r)


def exact(columns: list[list[Fraction]], y: list[Fraction]) -> list[Fraction]:
    """Solve the normal equations XᵀXb = Xᵀy by elimination, with no rounding at all."""
    rows = [[Fraction(sum(a * b for a, b in zip(u, v))) for v in [*columns, y]] for u in columns]
    for j in range(len(rows)):
        pivot = rows[j] = [value / rows[j][j] for value in rows[j]]
        for i, row in enumerate(rows):
            if i != j:
                rows[i] = [a - row[j] * b for a, b in zip(row, pivot)]
    return [row[-1] for row in rows]
