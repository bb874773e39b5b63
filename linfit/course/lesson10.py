"""Lesson 10: the learner's own data. Its explorer reads files, and is linfit.form."""

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Question, Value, arrays, choice, number, pick
from ..regression import fit
from ..support.languages import tr
from . import faults

EXERCISES = {
    "read a power law": Value(
        2.83,
        0.04,
        "Doubling x multiplies y by 2 to the power of the slope.",
        {
            "The slope is a power, not a multiplier: work out 2 ** 1.5.": 3,
            "That is the slope itself. Raise 2 to that power.": 1.5,
            "That is 1.5 ** 2. The base is the 2.": 2.25,
            "That is for multiplying x by e, not by 2.": 4.48,
        },
    ),
    "what to do with an outlier": Choice(
        "a",
        "A reader can then see what the choice changed.",
        {
            "b": "One mistake can move the whole line. Hiding that from the reader helps nobody.",
            "c": "Silently dropping what does not fit can make any theory look right.",
            "d": "That invents a measurement, and makes the fit look surer than it is.",
        },
    ),
    "decay in five minutes": Value(
        0.2583,
        0.003,
        "About a quarter of the counts are left. Lesson 12 turns such a slope into a half-life.",
        {
            "That is the factor for one second. Apply it 300 times.": 0.9955,
            "That is the factor for one minute. Apply it five times.": 0.763,
            "That is the change in ln y. Undo the logarithm with np.exp.": -1.3535,
            "That is the slope. Turn it into a factor for 300 seconds.": -0.00451,
            "np.exp undoes np.log, and not np.log10.": 0.5555,
            "That is the share lost. Give the share that is left.": 0.7417,
            "That compares only two counts, and each has its noise. Fit them all.": 253 / 850,
            "The 300 factors multiply. Raise one to the power 300.": 298.65,
        },
    ),
    "two springs": Value(
        2.5439,
        0.045,
        "That is beyond t*, so the springs probably differ: B stretches more for each newton.",
        {
            "Standard errors do not add. Add their squares, and take the root.": 1.8288,
            "That uses only spring A's standard error. Both slopes are uncertain.": 3.0911,
            "That uses only spring B's standard error. Both slopes are uncertain.": 4.478,
            "Take the square root of the sum of the variances.": 42.803,
            "That is the gap. Count it in its standard errors.": 0.1512,
        },
        also_right=[-2.5439],
    ),
}


def read_a_power_law(rng: Generator) -> Question:
    power, k = pick(rng, [-2, -1.5, -0.5, 0.5, 0.75, 1.5, 2.5]), pick(rng, [2, 3, 4, 10])
    intercept = rng.integers(5, 30) / 10
    return number(
        "A fit gives ln y = {intercept:.1f} + {power:factor} ln x. When x is multiplied by {k}, "
        "by what factor is y multiplied?",
        float(k) ** power,
        "This is a power law with the power {power}. The factor is {k}^{power:factor} = {answer}.",
        {
            "The slope is a power, not a multiplier.": k * power,
            "That is the change in ln y. Undo the logarithm.": power * np.log(k),
        },
        locals(),
    )


def read_steady_growth(rng: Generator) -> Question:
    rate, days = pick(rng, [-0.2, -0.1, -0.05, 0.05, 0.1, 0.2]), rng.integers(5, 15)
    intercept = rng.integers(5, 60) / 10
    change = rate * days
    return number(
        "A fit gives ln y = {intercept:.1f} + {rate:factor}x, with x in days. By what factor is y "
        "multiplied in {days} days?",
        np.exp(change),
        "ln y changes by {days} × {rate:factor} = {change}. So y is multiplied by exp({change}) = "
        "{answer}.",
        {
            "That is the change in ln y. Undo the logarithm.": change,
            "That is the factor for one day.": np.exp(rate),
            "The daily changes multiply. They do not add.": 1 + change,
        },
        locals(),
    )


def choose_a_remedy(rng: Generator) -> Question:
    remedies = {
        "none": "Keep the line, and report its interval.",
        "curvature": "Straighten the data, or fit a curve.",
        "outlier": "Check one record, and fit both ways.",
        "unequal spread": "Use weights, so that the noisier points count for less.",
        "dependence": "Fit the means of blocks of rows.",
    }
    otherwise = tr("That is for a different picture:")
    return faults.question(rng, "What do you do next?", remedies, otherwise)


def write_a_conclusion(rng: Generator) -> Question:
    b, margin, fewest = rng.integers(20, 60) / 10, rng.integers(4, 15) / 10, rng.integers(1, 5)
    most = fewest + rng.integers(6, 12)
    low, high, far = b - margin, b + margin, 3 * most
    causal = (
        "From {fewest} to {most} hours, each extra hour will raise your mark by about {b:.1f} "
        "(95% interval {low:.1f} to {high:.1f})."
    )
    too_far = (
        "Up to {far} hours, each extra hour goes with about {b:.1f} more marks "
        "(95% interval {low:.1f} to {high:.1f})."
    )
    of_students = (
        "From {fewest} to {most} hours, 95% of the students gain between {low:.1f} and "
        "{high:.1f} marks an hour."
    )
    return choice(
        rng,
        "In a simulated survey, students reported from {fewest} to {most} hours of study a week. "
        "The slope of mark on hours is {b:.1f} (95% interval {low:.1f} to {high:.1f}), and the "
        "residuals show no pattern. Which conclusion can you defend?",
        "From {fewest} to {most} hours, each extra hour goes with about {b:.1f} more marks "
        "(95% interval {low:.1f} to {high:.1f}).",
        "A conclusion says what was found, how sure it is, and over what range. The hours were "
        "only observed, so it says “goes with”.",
        {
            causal: "The hours were observed, not set, so there may be a confounder.",
            too_far: "That goes far beyond the data.",
            of_students: "The interval is for the slope, not for students.",
        },
        locals(),
    )


def fit_a_power_law(rng: Generator) -> Question:
    x = np.array([1.0, 2, 4, 7, 12, 20])
    y = (rng.uniform(3, 9) * x ** rng.uniform(0.3, 1.8) * rng.lognormal(0, 0.08, 6)).round(1)
    ln_x, ln_y = np.log(x), np.log(y)
    right = fit(ln_x, ln_y).slope
    data = arrays(x=x, y=y)
    return number(
        "These simulated points follow a power law, with errors that are percentages. Straighten "
        "them, and fit a line. What is the power? {data}",
        right,
        "The power is the slope of ln y on ln x. linfit.fit(np.log(x), np.log(y)).slope is "
        "{answer}.",
        {
            "That is the slope of y on x. Take the logarithm of both.": fit(x, y).slope,
            "That is for steady growth. Take the logarithm of x too.": fit(x, ln_y).slope,
            "The slope is the power itself. It needs no np.exp.": np.exp(right),
            "That uses only the two end points. Fit all six.": (ln_y[-1] - ln_y[0]) / ln_x[-1],
        },
        locals(),
        tolerance=0.0051,
    )


def compare_two_slopes(rng: Generator) -> Question:
    x, slope = np.arange(1.0, 7), rng.uniform(1.5, 3)
    y_a = (3 + slope * x + rng.normal(0, 0.4, 6)).round(1)
    y_b = (3 + (slope + rng.uniform(0.1, 0.7)) * x + rng.normal(0, 0.4, 6)).round(1)
    a, b = fit(x, y_a), fit(x, y_b)
    gap, se_a, se_b = b.slope - a.slope, a.standard_errors[1], b.standard_errors[1]
    t = gap / np.hypot(se_a, se_b)
    data = arrays(x=x, y_a=y_a, y_b=y_b)
    return number(
        "Two simulated groups, A and B, were measured at the same x. Fit a line to each. What is t "
        "for the slope of B minus the slope of A? {data}",
        t,
        "The slopes are {a.slope} for A and {b.slope} for B. So t = {gap}/√({se_a}² + {se_b}²) = "
        "{t}. The slopes probably differ if t is farther from 0 than t*, which is 2.31 for 4 + 4 "
        "degrees of freedom.",
        {
            "Standard errors do not add. Add their squares, and take the root.": (
                gap / (se_a + se_b)
            ),
            "That uses only A's standard error. Both slopes are uncertain.": gap / se_a,
            "That uses only B's standard error. Both slopes are uncertain.": gap / se_b,
            "That is the gap. Count it in its standard errors.": gap,
        },
        locals(),
    )


def keep_or_drop_the_intercept(rng: Generator) -> Question:
    is_checked, x = pick(rng, [True, False]), np.arange(2.0, 8)
    zero = 0 if is_checked else rng.uniform(-0.6, 0.6)
    y = (zero + rng.uniform(1, 3) * x + rng.normal(0, 0.3, 6)).round(1)
    free, forced = fit(x, y).slope, fit(x, y, intercept=False).coefficients[0]
    if is_checked:
        right, other, call = forced, free, "linfit.fit(x, y, intercept=False)"
        zeros = "You have checked the zero of both instruments."
        why = "Theory demands the origin, and the zeros are checked, so force the line through it."
    else:
        right, other, call = free, forced, "linfit.fit(x, y)"
        zeros = "Nobody has checked the zero of the ruler."
        why = "A wrong zero would go into the slope, so keep the intercept."
    return number(
        [
            "In these simulated readings, a load x stretches a spring by y. Theory says that no "
            "load gives no stretch.",
            zeros,
            "Force the line through the origin if that is justified. What is the slope?",
            arrays(x=x, y=y),
        ],
        right,
        [why, "{call} has the slope {answer}."],
        {
            why: other,
            "That divides the mean of y by the mean of x. Fit by least squares.": y.sum() / x.sum(),
            "That uses only the two end points. Fit all six.": (y[-1] - y[0]) / 5,
        },
        locals(),
        tolerance=0.0051,
    )
