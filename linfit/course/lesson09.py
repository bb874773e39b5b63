"""Lesson 9: shift the data away from zero, and count each formula's correct digits."""

from fractions import Fraction
from functools import cache
from math import fsum, log10, nan

import numpy as np

from ..drawing import marks
from ..drawing.controls import Ladder, TickBox
from ..drawing.explorer import Explorer
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import exact_coefficients
from ..simulate import draws

POWERS = range(13)
METHODS = {"guess": "raw sums", "other": "centre x only", "fitted": "centre both"}


def _slopes(x: Array, y: Array) -> list[float]:
    """One slope for each of METHODS. fsum rounds once, and alike on every processor."""
    n = len(x)
    x_mean, y_mean = fsum(x) / n, fsum(y) / n
    dx = x - x_mean
    raw_sxx = fsum(x * x) - n * x_mean * x_mean
    raw = (fsum(x * y) - n * x_mean * y_mean) / raw_sxx if raw_sxx else nan
    return [raw, fsum(dx * y) / fsum(dx * dx), fsum(dx * (y - y_mean)) / fsum(dx * dx)]


def _digits(slope: float, exact: Fraction) -> int:
    if np.isnan(slope):
        return 0
    return max(int(-log10(max(float(abs(Fraction(slope) / exact - 1)), 1e-16))), 0)


def _verdict(method: str, slope: float, digits: int) -> str:
    if np.isnan(slope):
        return f"{method}: Sxx came out as 0"
    if digits == 1:
        return f"{method}: 1 correct digit in the slope"
    return f"{method}: {digits} correct digits in the slope"


def shift_the_data() -> Explorer:
    """Three formulas that are equal on paper, refereed by exact fractions."""
    steps, noise = draws("off-centre", (2, 20), 9)
    x = np.arange(20) + steps
    y = 2.5 * x + 8 * (noise - 0.5)
    left = Panel(Axis("x minus its shift", -1, 21), Axis("y minus its shift", -10, 60))
    right = Panel(
        Axis("shift, as a power of ten", -0.3, 12.3),
        Axis("correct digits", -0.6, 15.6, range(0, 16, 3)),
        width=1.2,
    )
    board = Board([left, right], {"data": "data (simulated)"} | METHODS)

    @cache
    def trial(power: int, both: bool) -> tuple[list[float], list[int]]:
        far_x, far_y = x + 10**power, (y + 2.5 * 10**power if both else y)
        slopes, exact = _slopes(far_x, far_y), exact_coefficients(far_x, far_y)[1]
        return slopes, [min(_digits(slope, exact), 15) for slope in slopes]

    def draw(power: int, both: bool) -> Scene:
        slopes, digits = trial(power, both)
        history = np.array([trial(k, both)[1] for k in POWERS[: power + 1]])
        shown, readout = [Mark(left, "data", x, y)], []
        for i, (role, name) in reversed(list(enumerate(METHODS.items()))):
            shown.append(marks.line(left, role, y.mean() - slopes[i] * x.mean(), slopes[i]))
            shown.append(Mark(right, role, POWERS[: power + 1], history[:, i]))
            shown.append(Mark(right, f"{role} dots", power, digits[i]))
            readout.append(_verdict(name, slopes[i], digits[i]))
        return Scene(board, shown, readout)

    controls = {
        "power": Ladder("shift", 3, POWERS, [f"1e{power}" for power in POWERS]),
        "both": TickBox("shift y as well", True),
    }
    return Explorer("shift the data", draw, controls)


EXPLORERS = [shift_the_data]
