"""The exercises of lessons 6 to 10: right answers, test cases and known mistakes."""

from itertools import permutations

import numpy as np

from ..inputs import Array
from .core import DATA, GUESSES, sse, sxy
from .kinds import Choice, Exercise, Function, Value

CLOCKS = [([1e9 + 0.5, 1e9 + 1.5, 1e9 + 4],), ([2, 4, 9],)]


def _step(a: float, b: float, x: Array, y: Array, rate: float) -> tuple[float, float]:
    e = y - a - b * x
    return a + 2 * rate * e.mean(), b + 2 * rate * (x * e).mean()


EXERCISES: dict[str, Exercise] = {
    # Lesson 6
    "mend the standard error": Function(
        lambda x, y: np.sqrt(sse(x, y) / (len(x) - 2) / sxy(x, x)),
        DATA,
        "The line used up two degrees of freedom.",
        {
            "n − 1 is right for a mean. A line uses up two.": lambda x, y: np.sqrt(
                sse(x, y) / (len(x) - 1) / sxy(x, x)
            ),
            "Take the square root of Sxx as well.": lambda x, y: (
                np.sqrt(sse(x, y) / (len(x) - 2)) / sxy(x, x)
            ),
        },
        bug=lambda x, y: np.sqrt(sse(x, y) / len(x) / sxy(x, x)),
    ),
    "interval by pencil": Value(
        (2.4886, 2.5892),
        0.0006,
        "s = 0.6173, the standard error is 0.02394, and the margin is 0.0503.",
        {
            "That uses 1.96. With 18 degrees of freedom t* is 2.101.": (2.4919, 2.5858),
            "That is one standard error each way. Multiply it by t*.": (2.5149, 2.5628),
            "Divide SSE by n − 2, not by n.": (2.4911, 2.5866),
            "Divide SSE by n − 2, not by n − 1.": (2.4899, 2.5878),
            "Give the lower end first.": (2.5892, 2.4886),
        },
    ),
    "r squared is no test": Choice(
        "c",
        "The same R² can be overwhelming evidence or none at all, depending on n.",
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
            "b": "That is for the mean price of all such houses. One house scatters around it.",
            "c": "That is in thousands of dollars per m². It is not a price.",
        },
    ),
    # Lesson 7
    "one step": Value(
        (0.8, 1.3),
        0.005,
        "The residuals are 3 and 5, so the gradient is (−8, −13).",
        {
            "The sign is flipped: step against the gradient.": (-0.8, -1.3),
            "That is the gradient of S. Divide it by n.": (1.6, 2.6),
            "The 2 from the square is missing.": (0.4, 0.65),
            "Work out both derivatives before moving either coefficient.": (0.8, 1.06),
            "That is the gradient. Now take the step.": (-8, -13),
        },
    ),
    "mend the step": Function(
        _step,
        [(*guess, 0.01) for guess in GUESSES],
        "The gradient points uphill, so both coefficients move against it.",
        {
            "Now both coefficients climb. It was the other sign.": lambda a, b, x, y, rate: _step(
                a, b, x, y, -rate
            ),
        },
        bug=lambda a, b, x, y, rate: (_step(a, b, x, y, rate)[0], _step(a, b, x, y, -rate)[1]),
    ),
    "read the losses": Choice(
        "a",
        "At a stable rate this loss falls at every step. So this rate is not stable.",
        {
            "b": "A rate that is too small is slow, but it never makes the loss rise.",
            "c": "This loss is one bowl, with no other dips. Lesson 2 proved it.",
            "d": "The data is the same at every step, so its noise cannot make the loss rise.",
        },
    ),
    "undo standardising": Function(
        lambda a, b, x: (a - b * x.mean() / x.std(), b / x.std()),
        [(4, 1.5, DATA[0][0]), (2.5, -3, DATA[1][0])],
        "It is the same line, written in the units of x.",
        {
            "The intercept moves too: a is the height at the mean of x.": lambda a, b, x: (
                a,
                b / x.std(),
            ),
            "Use the new slope, b / d, in the intercept.": lambda a, b, x: (
                a - b * x.mean(),
                b / x.std(),
            ),
            "z was made with x.std(), which divides by n, not n − 1.": lambda a, b, x: (
                a - b * x.mean() / x.std(ddof=1),
                b / x.std(ddof=1),
            ),
            "Divide b by the spread of x. Do not multiply.": lambda a, b, x: (
                a - b * x.std() * x.mean(),
                b * x.std(),
            ),
        },
    ),
    # Lesson 8
    "price a ride": Value(
        25.57,
        0.15,
        "The intercept, plus ten kilometres, plus the premium.",
        {
            "That is the economy fare. Add the premium's coefficient.": 18.22,
            "The intercept applies to every ride.": 22.22,
            "That is the true tariff. Use the fitted coefficients.": 26,
            "That uses the line on distance alone.": 20.32,
            "The premium is paid once, not on each kilometre.": 91.75,
        },
    ),
    "two slopes": Choice(
        "c",
        "A coefficient's meaning depends on what else is in the model.",
        {
            "a": "For a penguin of unknown species, the falling line really is the better guide.",
            "b": "Within each species the picture shows a rising trend.",
            "d": "With so many birds, both trends are far too clear to be chance.",
        },
    ),
    "mend the design": Function(
        lambda x: np.column_stack([x**0, x, x**2]),
        [([2, 3, 5],), ([-1, 0, 4, 10],)],
        "The column of ones carries the intercept.",
        {
            "The first column holds ones, not zeros.": lambda x: np.column_stack([0 * x, x, x**2]),
        },
        bug=lambda x: np.column_stack([x, x**2]),
        also_right=[
            lambda x, powers=order: x[:, None] ** powers for order in permutations(range(3))
        ],
    ),
    "adjusted r squared": Function(
        lambda sse, sst, n, k: 1 - (sse / (n - k)) / (sst / (n - 1)),
        [(20, 100, 11, 3), (9, 10, 6, 4)],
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
    # Lesson 9
    "digits left": Value(
        4,
        1,
        "The two large numbers agree in their first 12 digits, which leaves about 4 of the 16.",
        {
            "You took off 6 digits. The numbers subtracted are squares, so twice as many go.": 10,
            "That is the logarithm. Double it, and take the result from 16.": 6,
            "That is how many are lost. How many are left?": 12,
        },
    ),
    "mend the variance": Function(
        lambda x: x.var(ddof=1),
        CLOCKS,
        "Centre first, and the large numbers are gone before anything is squared.",
        {"You used n where n − 1 belongs.": lambda x: x.var()},
        bug=lambda x: (np.sum(x**2) - len(x) * np.mean(x) ** 2) / (len(x) - 1),
    ),
    "what went wrong": Choice(
        "d",
        "Forming XᵀX squares the condition number, from 1e9 to 1e18, and 16 digits cannot pay.",
        {
            "a": "Fractions would solve the same equations exactly. The algebra is sound.",
            "b": "More rows of the same kind leave the columns as nearly parallel as before.",
            "c": "QR got seven digits from the very same data, so the data is not the cause.",
        },
    ),
    # Lesson 10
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
    "mend the prediction": Function(
        lambda a, b, x: np.exp(a) * x**b,
        [(0.7, 0.5, 4.0), (-1, 2, 3.0)],
        "Take the logarithm on the way in, and undo it on the way out.",
        {
            "That is ln y. Undo the logarithm with np.exp.": lambda a, b, x: a + b * np.log(x),
            "np.log is the natural logarithm, so undo it with np.exp.": lambda a, b, x: (
                10 ** (a + b * np.log(x))
            ),
        },
        bug=lambda a, b, x: np.exp(a + b * x),
    ),
    "what to do with an outlier": Choice(
        "a",
        "A reader can then see what the choice changed.",
        {
            "b": "One slip can move the whole line. Hiding that from the reader helps nobody.",
            "c": "Silently dropping what does not fit can make any theory look right.",
            "d": "That invents a measurement, and makes the fit look surer than it is.",
        },
    ),
}
