"""The exercises of lessons 1 to 5: right answers, test cases and known mistakes."""

import numpy as np

from ..inputs import Array
from .kinds import Choice, Exercise, Function, Value

DATA = [([1, 2, 3, 4], [2, 3, 5, 6]), ([-2, 0, 1, 5, 9], [7, 4.5, 5, -1, -2.5])]
GUESSES = [(1, 1.5, *DATA[0]), (2.5, -0.5, *DATA[1])]


def sxy(x: Array, y: Array) -> float:
    return float((x - x.mean()) @ (y - y.mean()))


def sse(x: Array, y: Array) -> float:
    return sxy(y, y) - sxy(x, y) ** 2 / sxy(x, x)


EXERCISES: dict[str, Exercise] = {
    # Lesson 1
    "one residual": Value(
        63.3,
        0.01,
        "The house sold for 63.3 thousand dollars more than the line predicts.",
        {
            "The sign is flipped: a residual is observed minus predicted.": -63.3,
            "That is the predicted price. Now subtract it from the observed one.": 158.5,
            "That is the residual's square.": 63.3**2,
            "Keep to the table's units, thousands of dollars.": 63_300,
        },
    ),
    "mend the score": Function(
        lambda a, b, x, y: np.sum((y - a - b * x) ** 2),
        GUESSES,
        "The whole prediction is subtracted, slope and all.",
        {
            "Square each residual first, and then add.": lambda a, b, x, y: (
                np.sum(y - a - b * x) ** 2
            ),
            "The intercept needs subtracting too.": lambda a, b, x, y: np.sum((y + a - b * x) ** 2),
        },
        bug=lambda a, b, x, y: np.sum((y - a + b * x) ** 2),
    ),
    "absolute score": Function(
        lambda a, b, x, y: np.sum(np.abs(y - a - b * x)),
        GUESSES,
        "No residual can cancel another now.",
        {
            "Take each absolute value before adding, not after.": lambda a, b, x, y: abs(
                np.sum(y - a - b * x)
            ),
            "That is the plain sum, where signs cancel.": lambda a, b, x, y: np.sum(y - a - b * x),
            "That is the mean. Add them up.": lambda a, b, x, y: np.mean(np.abs(y - a - b * x)),
        },
    ),
    "read the slope": Choice(
        "c",
        "A slope compares different houses, on average, in units of y per unit of x.",
        {
            "a": "That would be price divided by area, which ignores the intercept.",
            "b": "Nobody built an extension here. The data only compares different houses.",
            "d": "A slope is not a percentage. Its units are thousands of dollars per m².",
        },
    ),
    # Lesson 2
    "partial in beta": Function(
        lambda a, b, x, y: -2 * np.sum(x * (y - a - b * x)),
        GUESSES,
        "Each residual counts in proportion to its x.",
        {
            "The sign is flipped: the inner derivative is −x.": lambda a, b, x, y: (
                2 * np.sum(x * (y - a - b * x))
            ),
            "That is ∂S/∂α. The chain rule brings out a factor x here.": lambda a, b, x, y: (
                -2 * np.sum(y - a - b * x)
            ),
            "The 2 from the square is missing.": lambda a, b, x, y: -np.sum(x * (y - a - b * x)),
        },
    ),
    "solve the normal equations": Value(
        (2 / 3, 1.5),
        0.005,
        "The equations are 3α + 3β = 6.5 and 3α + 5β = 9.5.",
        {
            "Give the intercept first, then the slope.": (1.5, 2 / 3),
            "Σx² means square and then add: it is 5, not 9.": (5 / 3, 0.5),
        },
    ),
    "flat is not lowest": Choice(
        "b",
        "Along a = b the function is 6a², which rises. Along a = −b it is −2a², which falls.",
        {
            "a": "Each slice along an axis curves up, it is true. Now work out f(1, −1).",
            "c": "Work out f(1, 1): it is higher than f(0, 0).",
        },
    ),
    "through the origin": Function(
        lambda x, y: x @ y / (x @ x),
        DATA,
        "With no intercept there is nothing to centre.",
        {
            "That is the slope with an intercept. Here nothing is centred.": lambda x, y: (
                sxy(x, y) / sxy(x, x)
            ),
            "That line passes through the means, but it does not minimise S.": lambda x, y: (
                y.sum() / x.sum()
            ),
            "Σx² means square and then add.": lambda x, y: x @ y / x.sum() ** 2,
        },
    ),
    # Lesson 3
    "standardise": Function(
        lambda x: (x - np.mean(x)) / np.std(x, ddof=1),
        [([2, 4, 9],), ([-1, 0, 5, 8, 3],)],
        "The results have mean 0 and standard deviation 1.",
        {
            "You divided by n where n − 1 belongs, as np.std does.": lambda x: (
                (x - np.mean(x)) / np.std(x)
            ),
            "Divide by the standard deviation, not by the variance.": lambda x: (
                (x - np.mean(x)) / np.var(x, ddof=1)
            ),
            "Subtract the mean first.": lambda x: x / np.std(x, ddof=1),
        },
        lists=True,
    ),
    "by hand": Value(
        (8.5, -1.5),
        0.005,
        "The means are 3 and 4, Sxx = 20 and Sxy = −30.",
        {
            "Give the intercept first, then the slope.": (-1.5, 8.5),
            "The intercept is ȳ minus slope × x̄, and this slope is negative.": (-0.5, -1.5),
            "Keep the signs of the products: Sxy is negative.": (-0.5, 1.5),
        },
    ),
    "mend the slope": Function(
        lambda x, y: sxy(x, y) / sxy(x, x),
        DATA,
        "np.cov divides by n − 1 and np.var by n. The two divisors must match.",
        {
            "Now the top divides by n and the bottom by n − 1.": lambda x, y: (
                sxy(x, y) / sxy(x, x) * (len(x) - 1) / len(x)
            ),
            "Divide by the variance of x, not of y.": lambda x, y: sxy(x, y) / sxy(y, y),
        },
        bug=lambda x, y: sxy(x, y) / sxy(x, x) * len(x) / (len(x) - 1),
    ),
    "regression to the mean": Value(
        69,
        0.01,
        "Two standard deviations up, times r = 0.6, is 1.2 standard deviations up.",
        {
            "That repeats the first score. Even r = 1 would predict only 75.": 80,
            "That is 2 standard deviations up. Multiply by r.": 75,
            "Turn back into marks with the second exam's standard deviation.": 72,
            "That is in standard deviations. Turn it into marks.": 1.2,
        },
    ),
    # Lesson 4
    "errors from truth": Function(
        lambda a, b, x, y: y - a - b * x,
        GUESSES,
        "Only a simulation lets you do this, because only there do you know α and β.",
        {
            "The sign is flipped: an error is y minus the true line.": lambda a, b, x, y: (
                a + b * x - y
            ),
            "Those are the residuals. Errors are measured from the true line.": lambda a, b, x, y: (
                y - np.polyval(np.polyfit(x, y, 1), x)
            ),
            "Subtract the whole of α + βx.": lambda a, b, x, y: y - a + b * x,
        },
    ),
    "halve the scatter": Value(
        200,
        10,
        "Scatter falls as the square root of n, so half the scatter costs four times the data.",
        {
            "Twice the data divides the scatter by only √2.": 100,
            "Fewer points scatter more.": 25,
        },
    ),
    "why the intercept is off": Choice(
        "c",
        "The noise 2.5u is never negative. Its mean is 1.25, so the estimate aims at 2.75.",
        {
            "a": "Chance would scatter the estimates on both sides of 1.5. Try other seeds.",
            "b": "More data shrinks chance effects. Raise n, and see whether this one goes.",
            "d": "With normal noise the same formula averages 1.5. Look at the noise instead.",
        },
    ),
    "mend the noise": Function(
        lambda x, u: 1.5 + 2.5 * x + 2.5 * (u - 0.5),
        [([0, 1, 2], [0.2, 0.9, 0.5]), ([3, 10], [0.75, 0.1])],
        "The noise now has mean 0, and it is as wide as before.",
        {
            "The mean of 2.5u is 1.25, not 0.5.": lambda x, u: 1.0 + 2.5 * x + 2.5 * u,
            "That is centred, but twice as wide.": lambda x, u: 1.5 + 2.5 * x + 2.5 * (2 * u - 1),
            "Subtract the mean of the distribution, 0.5, not of this sample.": lambda x, u: (
                1.5 + 2.5 * x + 2.5 * (u - u.mean())
            ),
        },
        bug=lambda x, u: 1.5 + 2.5 * x + 2.5 * u,
        also_right=[lambda x, u: 1.5 + 2.5 * x + 2.5 * (0.5 - u)],
    ),
    # Lesson 5
    "mend r squared": Function(
        lambda x, y: 1 - sse(x, y) / sxy(y, y),
        DATA,
        "SSE is a sum, so it is compared with a sum, SST. The variance is SST/(n − 1).",
        {
            "That is still a variance. The divisor is the whole sum, SST.": lambda x, y: (
                1 - sse(x, y) / y.var()
            ),
            "You used n where n − 1 belongs: this variance is SST/(n − 1).": lambda x, y: (
                1 - sse(x, y) / (len(y) * y.var(ddof=1))
            ),
            "SST is measured around the mean of y, not around 0.": lambda x, y: (
                1 - sse(x, y) / (y @ y)
            ),
            "That is the share left over. Take it from 1.": lambda x, y: sse(x, y) / sxy(y, y),
        },
        bug=lambda x, y: 1 - sse(x, y) / y.var(ddof=1),
    ),
    "r squared by pencil": Value(
        0.75,
        0.002,
        "SSR = 2² × 600 = 2400, so SST = 3200.",
        {
            "You divided SSE by the variance of y. The divisor is SST.": -3.75,
            "You divided SSE by SSR. The divisor is SST = SSR + SSE.": 2 / 3,
            "The slope is squared in SSR.": 0.6,
            "That is the share left over. Take it from 1.": 0.25,
            "Give a fraction, not a percentage.": 75,
        },
    ),
    "read r squared": Choice(
        "d",
        "R² compares two sums of squares, and says nothing more.",
        {
            "a": "R² counts no points. A line can have R² = 0.99 and touch none of them.",
            "b": "Typical misses are square roots: they shrink to √0.35, about 59%, of their size.",
            "c": "The arithmetic is the same whichever way the cause runs, or if there is none.",
        },
    ),
    "read the residuals": Choice(
        "d",
        "Positive, negative, positive: the data bends upward, and the line cuts across the bend.",
        {
            "a": "R² cannot see shape. Noise would not sort the residuals by x like this.",
            "b": "Least-squares residuals have no tilt left in them. No other slope does better.",
            "c": "One stray point gives one large residual, not a smooth pattern.",
        },
    ),
}
