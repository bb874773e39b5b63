"""Lesson 9: shift the data away from zero, and count each formula's correct digits."""

from fractions import Fraction
from functools import cache
from math import fsum, log10, nan

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, choice, number, pick, shuffled
from ..checking import samples
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, TickBox, marks, still
from ..inputs import Array
from ..regression import exact_coefficients
from ..simulate import draws
from ..support.languages import deferred, tr, tr_n

POWERS = range(13)
METHODS = {
    "guess": deferred("raw sums"),
    "other": deferred("centre x only"),
    "fitted": deferred("centre both"),
}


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
        return tr("{method}: Sxx came out as 0", method=method)
    return tr_n(
        "{method}: {n} correct digit in the slope",
        "{method}: {n} correct digits in the slope",
        digits,
        method=method,
    )


def shift_the_data() -> Explorer:
    """Three formulas that are equal on paper, refereed by exact fractions."""
    steps, noise = draws("off-centre", (2, 20), 9)
    x = np.arange(20) + steps
    y = 2.5 * x + 8 * (noise - 0.5)
    left = Panel(Axis(tr("x minus its shift"), -1, 21), Axis(tr("y minus its shift"), -10, 60))
    right = Panel(
        Axis(tr("shift, as a power of ten"), -0.3, 12.3),
        Axis(tr("correct digits"), -0.6, 15.6, range(0, 16, 3)),
        width=1.2,
    )
    names = {role: tr(name) for role, name in METHODS.items()}
    board = Board([left, right], {"data": tr("data (simulated)")} | names)

    @cache
    def trial(power: int, both: bool) -> tuple[list[float], list[int]]:
        far_x, far_y = x + 10**power, (y + 2.5 * 10**power if both else y)
        slopes, exact = _slopes(far_x, far_y), exact_coefficients(far_x, far_y)[1]
        return slopes, [min(_digits(slope, exact), 15) for slope in slopes]

    def draw(power: int, both: bool) -> Scene:
        slopes, digits = trial(power, both)
        history = np.array([trial(k, both)[1] for k in POWERS[: power + 1]])
        shown, readout = [Mark(left, "data", x, y)], []
        for i, (role, name) in reversed(list(enumerate(names.items()))):
            shown.append(marks.line(left, role, y.mean() - slopes[i] * x.mean(), slopes[i]))
            shown.append(Mark(right, role, POWERS[: power + 1], history[:, i]))
            shown.append(Mark(right, f"{role} dots", power, digits[i]))
            readout.append(_verdict(name, slopes[i], digits[i]))
        return Scene(board, shown, readout)

    controls = {
        "power": Ladder(tr("shift"), 3, POWERS, [f"1e{power}" for power in POWERS]),
        "both": TickBox(tr("shift y as well"), True),
    }
    return Explorer(tr("shift the data"), draw, controls)


def _two_columns() -> Scene:
    panel = Panel(Axis("", -12, 14), Axis("", -0.8, 12), to_scale=True)
    shown = [
        Mark(panel, "mean", [3, 6, 2, -4], [4, 8, 11, 3]),
        Mark(panel, "curve", [3, 0, 2], [4, 0, 11]),
        Mark(panel, "residual", [0, -4], [0, 3]),
        Mark(panel, "fitted", [0.6, 0, -0.8], [0.8, 0, 0.6]),
        Mark(panel, "data", [0, 3, 2, 6, -4], [0, 4, 11, 8, 3]),
        Mark(panel, "label", 7.2, 3.7, "a = (3, 4)"),
        Mark(panel, "label", 1.8, 11.3, "v = (2, 11)"),
        Mark(panel, "label", 11.5, 8, "10 q₁ = (6, 8)"),
        Mark(panel, "label", -4.1, 3, tr("left over: (−4, 3)")),
        Mark(panel, "label", 2.1, 0.3, "q₁"),
        Mark(panel, "label", -0.7, 0, "q₂"),
    ]
    return still(shown, 320)


SKETCHES = {"two columns": _two_columns}

EXERCISES = {
    "digits left": Value(
        4,
        0.7,
        "The two large numbers agree in their first 12 digits, which leaves about 4 of the 16.",
        {
            "You took off 6 digits. The numbers subtracted are squares, so twice as many go.": 10,
            "That is the logarithm. Double it, and subtract the result from 16.": 6,
            "That is how many are lost. How many are left?": 12,
        },
    ),
    "mend the variance": Function(
        lambda x: x.var(ddof=1),
        ([1e9 + 0.5, 1e9 + 1.5, 1e9 + 4],),
        lambda rng, n: (pick(rng, [0, 1.7e9, 1.7e9]) + rng.uniform(0, 20, n).round(2),),
        "Centre first, and the large numbers are gone before anything is squared.",
        {
            "You used n where n − 1 belongs.": lambda x: x.var(),
            "That is the shortcut from the explorer. Centre both factors.": lambda x: (
                np.sum(x * (x - np.mean(x))) / (len(x) - 1)
            ),
            "Dividing by 2 is right only for three values.": lambda x: len(x) * x.var() / 2,
        },
        bug=lambda x: (np.sum(x**2) - len(x) * np.mean(x) ** 2) / (len(x) - 1),
        advice="Subtract the mean from every x before anything is multiplied.",
    ),
    "perpendicular part": Function(
        lambda a, v: v - (a @ v) / (a @ a) * a,
        ([3, 4], [2, 11]),
        samples.xy,
        "Its dot product with a is zero. With a column of ones as a, it centres v.",
        {
            "Divide a by its length first.": lambda a, v: v - (a @ v) * a,
            "That is the part along a. Subtract it from v.": lambda a, v: (a @ v) / (a @ a) * a,
            "Subtract a multiple of q, not of a.": lambda a, v: v - (a @ v) / np.sqrt(a @ a) * a,
            "Subtract that number times q, not the number alone.": lambda a, v: (
                v - (a @ v) / np.sqrt(a @ a)
            ),
            "q * v is an array of products. The dot product is q @ v.": lambda a, v: (
                v - a * v * a / (a @ a)
            ),
        },
    ),
    "what went wrong": Choice(
        "d",
        "Forming XᵀX squares the condition number, from 1e9 to 1e18, and a float has 16 digits.",
        {
            "a": "Fractions would solve the same equations exactly. The algebra is right.",
            "b": "More rows of the same kind leave the columns as nearly parallel as before.",
            "c": "QR got seven digits from the very same data, so the data is not the cause.",
        },
    ),
}


def count_what_is_left(rng: Generator) -> Question:
    sd, power = rng.integers(2, 100), rng.integers(2, 8)
    mean = sd * 10**power
    return number(
        "Some x have a mean of {mean:,} and a standard deviation of {sd}. Of a float's 16 digits, "
        "about how many are right in Sxx when it is found from raw sums?",
        16 - 2 * power,
        "The mean is 10^{power} times the standard deviation, so about 2 × {power} digits are "
        "lost. That leaves {answer}.",
        {
            "The numbers subtracted are squares, so twice as many digits go.": 16 - power,
            "That is how many are lost. How many are left?": 2 * power,
        },
        locals(),
        tolerance=0.7,
    )


def a_short_calculator(rng: Generator) -> Question:
    middle, step = rng.integers(101, 180), rng.integers(1, 5)
    x = np.array([middle - step, middle, middle + step])
    squares, of_mean = x @ x, 3 * middle**2
    kept = [(value + 5) // 10 * 10 for value in (squares, of_mean)]
    sxx = squares - of_mean
    return number(
        "For x = {x}, Σx² is {squares}, and n times the squared mean is {of_mean}. A calculator "
        "rounds each of these to four significant digits (halves go up), and then subtracts. What "
        "Sxx does it give?",
        kept[0] - kept[1],
        "It keeps {kept[0]} and {kept[1]}, whose difference is {answer}. Centring first would give "
        "the true {sxx}.",
        {"That is the true Sxx. Round both numbers before you subtract.": sxx},
        locals(),
    )


def choose_the_safe_formula(rng: Generator) -> Question:
    name = pick(rng, "txdyuv")
    cancels = "Both terms are huge and nearly equal, so their difference is mostly rounding."
    size = f"{rng.integers(11, 100) / 10}e{rng.integers(8, 11)}"
    return choice(
        rng,
        "The array {name} holds n values near {size}, a few units apart, and m is their "
        "mean. On paper these are all equal. Which keeps its digits?",
        f"np.sum(({name} - m) * ({name} - m))",
        "Subtract first, so that no huge number is ever multiplied.",
        {
            f"np.sum({name}**2) - n * m**2": cancels,
            f"np.sum({name} * ({name} - m))": "One factor is still huge, and it magnifies the "
            "rounding of m.",
            f"np.sum({name} * {name}) - m * np.sum({name})": cancels,
        },
        locals(),
    )


def digits_at_risk(rng: Generator) -> Question:
    power = rng.integers(2, 10)
    digits = 2 * power + rng.integers(1, 21)
    by_normal_equations = (
        "About how many of them can you rely on in coefficients found by the normal equations?"
    )
    by_qr = "About how many of them can you rely on in coefficients found by QR?"
    (asked, lost, matrix), (_, other, _) = shuffled(
        rng, [(by_normal_equations, 2 * power, "XᵀX"), (by_qr, power, "R")]
    )
    story = (
        "A design matrix has a condition number of 10^{power}, and the residuals are small. A "
        "program keeps {digits} digits."
    )
    return number(
        [story, asked],
        digits - lost,
        "That method solves equations with {matrix}, whose condition number is 10^{lost}. So about "
        "{digits} − {lost} = {answer} digits are left.",
        {
            "That is for the other method. Forming XᵀX squares κ, and QR does not.": digits - other,
            "That is how many are lost. How many are left?": lost,
        },
        locals(),
        tolerance=0.7,
    )


def make_it_perpendicular(rng: Generator) -> Question:
    a, v = np.array(pick(rng, [(3, 4), (4, 3), (6, 8), (8, 6)])), 5 * rng.integers(-4, 8, 2)
    length = np.sqrt(a @ a)
    q, amount = a / length, a @ v / length
    left = np.round(v - amount * q, 9)
    return number(
        "Two columns are a = ({a}) and v = ({v}). Subtract from v its part along a. What is the "
        "first entry of what is left?",
        left[0],
        "a has length {length}, so q = ({q}), and q · v = {amount}. What is left is "
        "v − {amount:factor}q = ({left}).",
        {
            "Divide a by its length first.": v[0] - (a @ v) * a[0],
            "That is the part along a. Subtract it from v.": amount * q[0],
        },
        locals(),
    )
