"""What only learners' copies of earlier editions use. An exercise keeps its question for good.

The questions' code is in tests/edition_*.json. Where a wrong method could pass, a comment says how.
"""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from .. import solve
from ..authoring import Choice, Exercise, Function, Value
from ..checking import samples
from ..drawing import marks
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..regression import fit
from ..simulate import draws
from .lesson06 import STANDARD_ERROR


def _normal_plots() -> Scene:
    n = 40
    typical = np.array([NormalDist().inv_cdf((k + 0.5) / n) for k in range(n)])
    axes = Axis("typical normal draw", -2.6, 2.6), Axis("sorted value (simulated)", -5, 5)
    panels, shown = [], []
    for title, kind, seed in (("Normal errors", "normal", 4), ("Heavy tails", "heavy-tailed", 37)):
        ordered = np.sort(draws(kind, n, seed))
        middle = solve.line(typical[8:-8], ordered[8:-8])
        panels.append(panel := Panel(*axes, title))
        shown.append(marks.line(panel, "other", middle.intercept, middle.slope))
        shown.append(Mark(panel, "data", typical, ordered))
    return Scene(Board(panels, {"other": "line through the middle points"}, 280), shown)


SKETCHES = {"normal plots": _normal_plots}

EXERCISES: dict[str, Exercise] = {
    # Last set in edition 1
    # ---------------------
    "standardise": Function(
        lambda values: (values - values.mean()) / values.std(ddof=1),
        ([2, 4, 9],),
        samples.one_list,
        "The results have mean 0 and standard deviation 1.",
        {
            "You divided by n where n − 1 belongs, as np.std does.": lambda x: (
                (x - x.mean()) / x.std()
            ),
            "Divide by the standard deviation, not by the variance.": lambda x: (
                (x - x.mean()) / x.var(ddof=1)
            ),
            "Subtract the mean first.": lambda x: x / x.std(ddof=1),
        },
        lists=True,
    ),
    "errors from truth": Function(
        lambda alpha, beta, x, y: y - alpha - beta * x,
        (1, 1.5, samples.X, samples.Y),
        samples.line_and_xy,
        "Only a simulation lets you do this, because only there do you know α and β.",
        {
            "The sign is wrong: an error is y minus the true line.": lambda a, b, x, y: (
                a + b * x - y
            ),
            "Those are the residuals. Errors are measured from the true line.": lambda a, b, x, y: (
                fit(x, y).residuals
            ),
            "Subtract the whole of α + βx.": lambda a, b, x, y: y - a + b * x,
        },
    ),
    "mend the standard error": replace(
        STANDARD_ERROR, bug=lambda x, y: fit(x, y).standard_errors[1] * np.sqrt(1 - 2 / len(x))
    ),
    "r squared is no test": Choice(
        "c",
        "The same R² can be very strong evidence or none at all, depending on n.",
        {
            "a": "1 − R² is not a probability. The 0.95 and the 0.05 only look related.",
            "b": "Moving the threshold does not help. Look at what else is in the formula for t.",
            "d": "A test of the slope cannot see shape. Lesson 5's parabola would pass it.",
        },
    ),
    "which band": Choice(
        "a",
        "One house has its own error, on top of our doubt about the line.",
        {
            "b": "That is for the mean price of all such houses. One house differs from it.",
            "c": "That is in thousands of dollars per m². It is not a price.",
        },
    ),
    "adjusted r squared": Function(
        lambda sse, sst, n, k: 1 - (sse / (n - k)) / (sst / (n - 1)),
        (20, 100, 11, 3),
        lambda rng, n: (rng.integers(1, 40), rng.integers(40, 99), n + 6, rng.integers(2, 6)),
        "It can even be negative, when the predictors do worse than chance would.",
        {
            "That is plain R². Divide SSE by n − k, and SST by n − 1.": lambda sse, sst, n, k: (
                1 - sse / sst
            ),
            "k already counts the intercept.": lambda sse, sst, n, k: (
                1 - (sse / (n - k - 1)) / (sst / (n - 1))
            ),
            "You used n where n − 1 belongs.": lambda sse, sst, n, k: (
                1 - (sse / (n - k)) / (sst / n)
            ),
        },
    ),
    # Last set in edition 2
    # ---------------------
    # At b = 1, the inside −2b equals its derivative.
    "warm-up chain rule": Value(
        -20,
        0.01,
        "You can skip primer C.",
        {"The derivative of the inside, −2, is missing.": 10, "That is f(1) itself.": 25},
        advice="Read primer C.",
    ),
    # The distances, added without squaring, give 3 too. So does half the range.
    "warm-up spread": Value(
        3,
        0.01,
        "If the next answer is right too, you can skip primer D.",
        {"That is the variance.": 9, "That divides by n.": 6**0.5, "That is the mean.": 4},
        advice="Read primer D.",
    ),
    # Σx − 2 is 6 too, and so is the sum with ^ for the power.
    "primer sum": Value(
        6,
        0.01,
        "The three terms are 1, 1 and 4.",
        {
            "Square each bracket before you add, and remember that (−1)² is 1.": 4,
            "The 2 is subtracted in every term.": 36,
            "Subtract first, and then square.": 20,
        },
    ),
    # The given residuals, with their signs changed, are the answer.
    "lost residuals": Value(
        (3, -1),
        0.005,
        "Any two residuals follow from the others.",
        advice="Work out Σe and Σxe with your numbers. Both Σe and Σxe must be 0.",
    ),
    # The slope from the first point to the last is −1.5 too.
    "by hand": Value(
        (8.5, -1.5),
        0.005,
        "The means are 3 and 4, Sxx = 20 and Sxy = −30.",
        {
            "The intercept is ȳ minus slope × x̄, and this slope is negative.": (-0.5, -1.5),
            "Keep the signs of the products: Sxy is negative.": (-0.5, 1.5),
            "The slope is Sxy/Sxx, not Sxx/Sxy.": (6, -2 / 3),
        },
    ),
    # Sxx/SSE is 0.75 too.
    "r squared by pencil": Value(
        0.75,
        0.002,
        "SSR = 2² × 600 = 2400, so SST = 3200.",
        {
            "You divided SSE by the variance of y. The divisor is SST.": -3.75,
            "You divided SSE by SSR. The divisor is SST = SSR + SSE.": 2 / 3,
            "You divided SSE by Sxx. The divisor is SST = SSR + SSE.": -1 / 3,
            "The slope is squared in SSR.": 0.6,
            "That is the share left over. Subtract it from 1.": 0.25,
            "Give a fraction, not a percentage.": 75,
        },
    ),
    # To three decimals, 2 for t* gives the same interval as n for n − 2.
    "interval by pencil": Value(
        (2.4886, 2.5892),
        0.0006,
        "s = 0.6173, the standard error is 0.02394, and the margin is 0.0503.",
        {
            "That uses 1.96. With 18 degrees of freedom t* is 2.101.": (2.4919, 2.5858),
            "That is one standard error each way. Multiply it by t*.": (2.5149, 2.5628),
            "That uses 2. With 18 degrees of freedom t* is 2.101.": (2.490985, 2.586737),
            "Divide SSE by n − 2, not by n.": (2.491148, 2.586574),
            "Divide SSE by n − 2, not by n − 1.": (2.4899, 2.5878),
        },
    ),
    # With 10, 11 or 12 degrees of freedom, p rounds to 0.10.
    "test a slope": Value(
        (1.8, 0.1021),
        (0.01, 0.0025),
        "It is not significant: with a true slope of 0, one sample in ten would do this.",
        {
            "That is one tail. Count both.": (1.8, 0.051),
            "That is twice the area below t. The tail is the area above it.": (1.8, 1.898),
            "That uses the normal distribution. With so few points, use t.": (1.8, 0.0719),
            "A line through 12 points leaves 10 degrees of freedom, not 11.": (1.8, 0.09932),
        },
    ),
    # The formula's standard error is within the spread of honest runs.
    "bootstrap the slope": Value(
        0.137,
        0.026,  # 1,000 resamples give 0.112 to 0.162, in all but 1 run in 2,500
        "The formula gave 0.15, so the two methods roughly agree.",
        {
            "Every resample was the same. Draw new rows inside the loop.": 0,
            "That is the formula's standard error. Resample, and do not round the result.": 0.15246,
            "That is the mean of the slopes. Find their standard deviation.": 0.98,
            "Take the same rows of x and of y, so that each house keeps its price.": 0.365,
        },
        slack=0.09,
        uncertainty=True,
    ),
    # With two points, the factor 2/n is 1.
    "one step": Value(
        (0.8, 1.3),
        0.005,
        "The residuals are 3 and 5, so the gradient is (−8, −13).",
        {
            "The sign is wrong: step against the gradient.": (-0.8, -1.3),
            "That uses the gradient of S. Divide it by n.": (1.6, 2.6),
            "The 2 from the square is missing.": (0.4, 0.65),
            "Work out both derivatives before moving either coefficient.": (0.8, 1.06),
            "That is the gradient. Now take the step.": (-8, -13),
        },
    ),
    # Twice the relative uncertainty is 0.1 too, and so is the derivative to one figure.
    "propagate a root": Value(
        0.1,
        0.002,
        "A square root halves a percentage uncertainty: 5% became 2.5%.",
        {
            "Do not put the uncertainty through the formula. Multiply it by the derivative.": (
                0.8**0.5
            ),
            "The derivative of a square root has a 2 below the line.": 0.2,
            "That is the derivative. Multiply it by the slope's uncertainty.": 0.125,
        },
        uncertainty=True,
    ),
    # The gap as a percentage is 3 too.
    "against theory": Value(
        3,
        0.01,
        "That is beyond t*, which is about 2. The gap is small, but it is too large for chance.",
        {
            "That tests a slope of 0. Measure the gap from the theory's 2.": 103,
            "That is the gap as a share of the slope. Count it in standard errors.": 0.03,
            "Take measured minus expected.": -3,
            "Put brackets around the gap before you divide.": 2.06 - 2 / 0.02,
        },
    ),
    # The two variances add up to 0.17, which is the answer to two figures.
    "use the covariance": Value(
        0.1732,
        0.004,
        "The negative covariance cancels most of the two variances.",
        {
            "That leaves out the covariance.": 0.33**0.5,
            "That is the variance. Take its square root.": 0.03,
            "The covariance's term has a factor of 2.": 0.18**0.5,
            "The covariance is negative.": 0.63**0.5,
        },
        uncertainty=True,
    ),
    # To one figure, 1.96 for t* gives the right uncertainty.
    "measure a concentration": Value(
        (7.81, 0.12),
        1e-6,
        "Report 7.81 ± 0.12 mg/L.",
        {
            "Those are right, but they are not rounded.": (7.8125, 0.1163),
            "That is half of the 95% interval. Divide it by t* = 2.447.": (7.8125, 0.2845),
            "That is for one reading. The unknown was read three times.": (7.8125, 0.1817),
            "With 6 degrees of freedom, divide by t* = 2.447, not by 1.96.": (7.8125, 0.1451),
        },
        advice="Round both numbers by this lesson's rules.",
        slack=0.01,
        uncertainty=True,
    ),
    "mend the prediction": Function(
        lambda intercept, slope, x: np.exp(intercept) * x**slope,
        (0.7, 0.5, 4.0),
        lambda rng, n: (*rng.uniform(-2, 2, 2).round(2), n + 0.5),
        "Take the logarithm on the way in, and undo it on the way out.",
        {
            "That is ln y. Undo the logarithm with np.exp.": lambda a, b, x: a + b * np.log(x),
            "np.log is the natural logarithm, so undo it with np.exp.": lambda a, b, x: (
                10 ** (a + b * np.log(x))
            ),
            "The intercept is ln c, so the law's c is np.exp(intercept).": lambda a, b, x: a * x**b,
        },
        bug=lambda a, b, x: np.exp(a + b * x),
    ),
    "weighted mean": Value(
        11,
        0.01,
        "The first measurement has four times the weight.",
        {
            "That is the plain mean. Give each value its weight.": 12.5,
            "The weights are 1/σ², not 1/σ.": 35 / 3,
            "The larger error bar must get the smaller weight.": 14,
            "Divide by the sum of the weights.": 13.75,
            "Divide by the sum of the weights, not by 2.": 6.875,
        },
    ),
    # The slope from the first point to the last is 1.5 too.
    "solve the normal equations": Value(
        (2 / 3, 1.5),
        0.005,
        "The equations are 3α + 3β = 6.5 and 3α + 5β = 9.5.",
        {
            "Σx² means square and then add: it is 5, not 9.": (5 / 3, 0.5),
            "The first equation begins with nα, which is 3α here.": (-1, 2.5),
        },
    ),
    # The mean, given twice, is near enough to the standard deviation.
    "simulate the ends": Value(
        (1.5, 1.58),
        (0.2, 0.15),  # four times what chance does to 1,000 samples
        "The mean is the true 1.5, and the standard deviation is well below 2.2. Points at the "
        "two ends fix a line best.",
        {
            "That is for evenly spaced x. Simulate and fit with ends in place of x.": (1.5, 2.155),
            "That is for σ = 6, the sigma of the first sample. Use σ = 5.": (1.5, 1.897),
            "Those are for the slope. Collect the intercepts.": (2.5, 0.118),
            "You fit with ends, but y is still made from x. Use ends for both.": (12.75, 1.58),
            "You make y from ends, but still fit with x. Use ends for both.": (-8.68, 2.155),
            "Every sample was the same. Draw new noise inside the loop.": (np.nan, 0),
        },
        slack=0.07,
    ),
    # With x so large, 1/mean(x²) agrees to four figures.
    "limit for the houses": Value(
        4.8424e-5,
        1e-7,
        "That is over 150 times smaller than for the worked example, only because x is larger.",
        {
            "That uses the gentle curvature. The steep one sets the limit.": 11.844,
            "That is the steep curvature. The limit is 2 divided by it.": 41302,
            "That is the worked example's limit. Use area in place of x.": 0.008049,
        },
    ),
    # The ratio of two counts, 645/850, rounds to 0.76 too.
    "steady decay": Value(
        0.763,
        0.004,
        "About a quarter of the counts go in every minute. Lesson 12 turns that into a half-life.",
        {
            "That is the factor for one second. Sixty seconds apply it sixty times.": 0.9955,
            "That is the change in ln y. Undo the logarithm with np.exp.": -0.2707,
            "That is the slope. Turn it into a factor for 60 seconds.": -0.00451,
            "np.exp undoes np.log, and not np.log10.": 0.889,
            "That is the share lost. Give the share that is left.": 0.237,
            "That compares only two counts, and each has its noise. Fit them all.": 645 / 850,
            "Sixty factors multiply. Raise one to the power 60.": 59.73,
        },
    ),
    # Last set in edition 3
    # ---------------------
    "widen the range": Value(
        (0.9959, 2.402),
        (0.0005, 0.005),
        "R² went from 0.30 to almost 1, and the misses are exactly as large as before.",
        {
            "That is the narrow fit's R². Fit the wide data.": (0.298, 2.402),
            "Take the square root of SSE/n.": (0.9959, 5.77),
            "That divides by n − 2. The RMSE divides by n.": (0.9959, 2.426),
        },
        also_right=[(1, 2.402)],  # R² to two decimals
    ),
}
