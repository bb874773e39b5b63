"""An enzyme's curve: a start from a straightened fit, the best curve, and its uncertainty."""

import numpy as np
from numpy.random import Generator

from ...course.lesson13 import gauss_newton, rate
from ...inputs import Array
from ...regression import fit
from ...support.languages import tr
from ...support.uncertainty import plus_or_minus
from .parts import Analysis, N, Point, Step, reported

STORY = (
    "A biochemist measured an enzyme's rate y at 8 concentrations x. Every rate is equally "
    "precise, and theory says that y = Vx / (K + x). This analysis needs Python."
)
ONLY_A_START = "That is the straightened fit, which is only a start."
# The derivatives by V and by K, but for a factor, and the residuals of the student's own curve.
BY_V, BY_K = "(x / ($half_way + x))", "(x / ($half_way + x)^2)"
V_ALONE = f"sum({BY_V}^2) - sum({BY_V} * {BY_K})^2 / sum({BY_K}^2)"  # its Sxx, with K free
MISSES = f"(y - $measurement * {BY_V})"


def simulate(rng: Generator, V: float) -> tuple[Array, Array]:
    x = np.array([1.0, 2, 3, 5, 8, 12, 20, 30])
    return x, (rate(x, V, rng.uniform(3, 6)) + rng.normal(0, 2, N)).round(1)


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    K_start = 0.0
    while not 1 < K_start < 12:  # The student's loop must converge from this start.
        x, y = simulate(rng, rng.uniform(60, 95))
        straight = fit(1 / x, 1 / y)
        V_start, K_start = 1 / straight.intercept, straight.slope / straight.intercept
    V, K = gauss_newton(x, y, V_start, K_start)
    derivatives = np.c_[x / (K + x), -V * x / (K + x) ** 2]
    errors = fit(derivatives, y - rate(x, V, K), intercept=False).standard_errors
    at = int(rng.integers(13, 20))
    V_result, K_result = plus_or_minus(V, errors[0]), plus_or_minus(K, errors[1])
    steps = [
        Step(
            "start",
            "Fit a line to 1/y against 1/x. What start does it give for K?",
            K_start,
            "It is the slope over the intercept: {straight.slope} / {straight.intercept} = "
            "{answer}.",
            {"The slope is K/V. Divide it by the intercept.": straight.slope},
        ),
        Step(
            "measurement",
            "Now fit the curve itself, by least squares. What is V?",
            V,
            "From that start, the Gauss–Newton loop or curve_fit converges to V = {V}.",
            {ONLY_A_START: V_start},
            [f"sum({BY_V} * y) / sum({BY_V}^2)"],  # where a loop with a wrong K comes to rest
            reported(V, errors[0]),
        ),
        Step(
            "half_way",
            "What is K, from the same fit?",
            K,
            "The same loop gives K = {K}.",
            {ONLY_A_START: K_start},
            rounded=reported(K, errors[1]),
        ),
        Step(
            "uncertainty",
            "What is the uncertainty of V?",
            errors[0],
            "It is the last step's first standard error, or the root of the first entry of "
            "curve_fit's covariance: {answer}.",
            {
                "That is the variance. Take its square root.": errors[0] ** 2,
                "That is the uncertainty of K.": errors[1],
            },
            [f"sqrt(sum({MISSES}^2) / {N - 2} / ({V_ALONE}))"],
        ),
        Step(
            "predict",
            "What rate does your curve give at x = {at}?",
            V * at / (K + at),
            "It is {V} × {at} / ({K} + {at}) = {answer}.",
            {"That is the limit. Put x into the curve.": V},
            ["$measurement * {at} / ($half_way + {at})"],
        ),
    ]
    conclusion = [
        Point(
            "Give V and K with their uncertainties, properly rounded.",
            "Rounds each uncertainty to two figures and its value to match, with units.",
            "V is {V_result} µmol/min, and K is {K_result} mmol/L (one standard error).",
        ),
        Point(
            "Say what each of them means.",
            "Reads V as the limit of the rate, and K as the concentration that gives half of it.",
            "The rate approaches V at high concentrations, and is half of V at K.",
        ),
        Point(
            "Say why you did not report the straightened fit.",
            "Sees that 1/y magnifies the noise of the small rates.",
            "Taking 1/y lets the smallest rates decide the line, so it served only as a start.",
        ),
    ]
    labels = {"x": tr("concentration (mmol/L)"), "y": tr("rate (µmol/min)")}
    return Analysis(STORY, labels, steps, conclusion, locals())
