"""An unknown that is read back from a calibration, with its uncertainty.

The noise is the same for every reading, the unknown's included, so the ± covers.
"""

import numpy as np
from numpy.random import Generator

from ...checking.questions import pick
from ...checking.samples import sxy
from ...inputs import Array
from ...regression import fit
from ...support.distributions import t_multiplier
from ...support.languages import tr
from ...support.uncertainty import plus_or_minus
from .parts import Analysis, N, Point, Step, compare_with_a_label, find_the_line, reported

STORY = (
    "A chemist measured the signal from each of 8 standards, whose concentrations are exact. "
    "Every reading is equally precise."
)
READINGS = 3  # of the unknown
WAYS_TO_SSE = ["sum((y - $intercept - $slope * x)^2)"] + [
    f"{total} - {removed}"
    for total in ("sum((y - $mean_of_y)^2)", f"sum(y^2) - {N} * $mean_of_y^2")
    for removed in ("$Sxy^2 / $Sxx", "$slope^2 * $Sxx")
]


def simulate(rng: Generator, unknown: float) -> tuple[Array, Array, Array]:
    """The standards' x and y, and the unknown's readings."""
    x = np.r_[2, np.sort(rng.permutation(13)[: N - 2]) + 3, 16]
    true = rng.uniform(6, 12) + rng.uniform(2, 5) * np.r_[x, [unknown] * READINGS]
    signals = (true + rng.normal(0, 1.2, N + READINGS)).round(1)
    return x, signals[:N], signals[N:]


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    x, y, readings = simulate(rng, pick(rng, [4, 5, 13, 14]) + rng.uniform(-0.5, 0.5))
    line, y0 = fit(x, y), readings.mean()
    a, b, s, m = line.intercept, line.slope, line.residual_sd, READINGS
    x0, degrees = (y0 - a) / b, N - 2
    h = 1 / N + (x0 - x.mean()) ** 2 / sxy(x, x)
    se = s / b * np.sqrt(1 / m + h)
    result, label = plus_or_minus(x0, se), "The bottle's label says {stated} mg/L."
    stated, comparison, verdict = compare_with_a_label(rng, label, x0, se, t_multiplier(degrees))
    steps = [
        *find_the_line(x, y),
        Step(
            "residual_standard_deviation",
            "What is s = √(Σe² / (n − 2)), the standard deviation of one reading?",
            s,
            "It is √({line.sse} / {degrees}) = {answer}.",
            {"Divide by n − 2, and not by n.": s * np.sqrt(degrees / N)},
            [f"sqrt(({sse}) / {degrees})" for sse in WAYS_TO_SSE],
        ),
        Step(
            "measurement",
            "A bottle is read {m} times, and gives the signals {readings}. What is its "
            "concentration?",
            x0,
            "The mean reading is {y0}, so x = ({y0} − {a}) / {b} = {answer}.",
            {
                "Subtract the intercept before you divide by the slope.": y0 / b,
                "That is the value on the label. Work out your own.": stated,
            },
            ["({y0} - $intercept) / $slope", "$mean_of_x + ({y0} - $mean_of_y) / $slope"],
            reported(x0, se),
        ),
        Step(
            "uncertainty",
            "What is the uncertainty of that concentration, as one standard error?",
            se,
            "h = 1/n + (x − x̄)² / Sxx = {h}, so it is (s / |β̂|) √(1/m + h) = ({s} / {b}) × "
            "√(1/{m} + {h}) = {answer}.",
            {
                "There are {m} readings, so use 1/m, and not 1.": s / b * np.sqrt(1 + h),
                "The readings are noisy too. Add 1/m.": s / b * np.sqrt(h),
                "That is in units of the signal. Divide by the slope.": se * b,
            },
            [
                "$residual_standard_deviation / sqrt($slope^2)"
                " * sqrt(1 / {m} + 1 / {n} + ($measurement - $mean_of_x)^2 / $Sxx)"
            ],
        ),
        comparison,
    ]
    conclusion = [
        Point(
            "Give the concentration with its uncertainty, properly rounded.",
            "Rounds the uncertainty to two figures and the value to match, with units.",
            "The bottle holds {result} mg/L (one standard error).",
        ),
        verdict,
        Point(
            "Say whether many more readings of the bottle could bring the uncertainty near to 0.",
            "Sees that more readings cannot improve the line.",
            "More readings could not bring it near to 0, because the line's own uncertainty stays.",
        ),
    ]
    labels = {"x": tr("concentration (mg/L)"), "y": tr("signal")}
    return Analysis(STORY, labels, steps, conclusion, locals())
