"""A line through points with known error bars and, with lesson 12, a measurement from its slope.

The error bars are the instruments' own, and not estimates from a few repeats, so the ± covers.
"""

import numpy as np
from numpy.random import Generator

from ...inputs import Array
from ...regression import fit
from ...support.languages import tr
from ...support.uncertainty import plus_or_minus
from .parts import Analysis, N, Point, Step, compare_with_a_label, find_the_line, reported

STORY = (
    "A student hung 8 masses from a spring, and measured its length with three different "
    "instruments. Each length has the known standard deviation sigma, and the masses are exact."
)
G = 981  # cm/s², so that G / slope is in N/m


def simulate(rng: Generator, true_slope: float) -> tuple[Array, Array, Array]:
    """x, y and sigma, with a χ² that raises no doubt."""
    x = np.sort(rng.permutation(15)[:N] + 1) / 10
    sigma = rng.permutation([0.2, 0.2, 0.2, 0.5, 0.5, 1, 1, 1])
    while True:
        y = (rng.uniform(8, 15) + true_slope * x + rng.normal(0, sigma)).round(1)
        if 0.1 < fit(x, y, sigma=sigma).chi_squared_p_value < 0.9:
            return x, y, sigma


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    x, y, sigma = simulate(rng, rng.uniform(6, 12))
    line, w, g, degrees = fit(x, y, sigma=sigma), (1 / sigma**2).round(), G, N - 2
    b, se, chi_squared = line.slope, line.standard_errors[1], line.chi_squared
    sxx, terms, k, k_se = 1 / se**2, (w * line.residuals**2).round(3), G / b, G / b**2 * se
    result, stiffness = plus_or_minus(b, se), plus_or_minus(k, k_se)
    label = "The spring's label says {stated} N/m."
    stated, comparison, verdict = compare_with_a_label(rng, label, k, k_se, 1.96)
    steps = [
        *find_the_line(x, y, w, list(line.standard_errors)),
        Step(
            "standard_error",
            "What is the standard error of the slope, from the known error bars?",
            se,
            "It is 1 / √Sxx = 1 / √{sxx} = {answer}.",
            {
                "The error bars are known, so do not rescale by the residuals.": (
                    se * np.sqrt(chi_squared / degrees)
                ),
                "That is the variance. Take its square root.": se**2,
            },
            ["1 / sqrt($Sxx)"],
        ),
        Step(
            "chi_squared",
            "What is χ² for your line?",
            chi_squared,
            "It is Σ(e / σ)² = {terms:added} = {answer}.",
            {
                "Divide each residual by its σ before you square.": line.residuals @ line.residuals,
                "That is χ² divided by its degrees of freedom.": chi_squared / degrees,
            },
            ["sum(w * (y - $intercept - $slope * x)^2)"],
        ),
        Step(
            "measurement",
            "The spring's stiffness, in N/m, is k = {g} / slope. What is k?",
            k,
            "It is {g} / {b} = {answer}.",
            {
                "Divide {g} by the slope, and not the slope by {g}.": b / G,
                "That is the value on the label. Work out your own.": stated,
            },
            ["{g} / $slope"],
            reported(k, k_se),
            lessons=(12,),
        ),
        Step(
            "uncertainty",
            "What is the uncertainty of k, as one standard error?",
            k_se,
            "|dk/dβ| = {g} / β², so it is {g} / {b}² × {se} = {answer}.",
            {
                "That is the slope's uncertainty. Multiply it by |dk/dβ|.": se,
                "An uncertainty does not go through the formula. Use the derivative.": G / se,
            },
            ["{g} / $slope^2 * $standard_error", "$measurement * $standard_error / $slope"],
            lessons=(12,),
        ),
        comparison,
    ]
    measured = Point(
        "Give k with its uncertainty, properly rounded.",
        "Rounds the uncertainty to two figures and k to match, with units.",
        "Its stiffness is {stiffness} N/m.",
    )
    reason = Point(
        "Say why the points are weighted.",
        "Says that precise points should count for more.",
        "The points are weighted because a plain fit would waste the precise ones.",
    )
    conclusion = [
        Point(
            "Give the slope with its uncertainty and its units.",
            "Gives the slope with units, and says that the ± is one standard error.",
            "The spring lengthens by {result} cm for each kg (one standard error).",
        ),
        Point(
            "Say what χ² shows about the line and the error bars.",
            "Compares χ² with its degrees of freedom.",
            "χ² is {chi_squared:.1f} with {degrees} degrees of freedom, which gives no reason to "
            "doubt the line or the error bars.",
        ),
        *([measured, verdict] if 12 in lessons else [reason]),
    ]
    labels = {
        "x": tr("mass (kg)"),
        "y": tr("length (cm)"),
        "sigma": tr("standard deviation of y (cm)"),
        "w": tr("weight, 1 / σ²"),  # These are given, since a slip in one would spoil every sum.
    }
    return Analysis(STORY, labels, steps, conclusion, locals())
