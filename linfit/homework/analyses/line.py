"""A straight line: scoring one that is given, or fitting one, with what lessons 3 to 10 add."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from ...checking.questions import equation, pick
from ...checking.samples import sxy
from ...inputs import Array
from ...regression import fit
from ...support.distributions import t_multiplier
from ...support.languages import deferred, tr
from ...support.uncertainty import plus_or_minus
from .parts import Analysis, N, Point, Step, centred_sum, descend_once, find_the_line

FITTING = {2, 3, 4, 5, 6, 7, 9, 10}  # the lessons in which a student fits a plain line
Worked = tuple[list[Step], dict[str, Any]]  # with their fields, among which b is the slope


@dataclass(frozen=True)
class Subject:
    story: str
    x_label: str
    y_label: str
    meaning: str  # of the slope
    intercepts: tuple[float, float]
    slopes: tuple[float, float]


SUBJECTS = [
    Subject(
        "A gardener gave each of 8 seedlings a different amount of fertiliser, and measured their "
        "heights after a month.",
        deferred("fertiliser (g)"),
        deferred("height (cm)"),
        "On average, a seedling with 1 g more fertiliser is {amount} cm taller.",
        (6, 14),
        (0.7, 1.9),
    ),
    Subject(
        "A courier noted the distance and the time of each of 8 deliveries.",
        deferred("distance (km)"),
        deferred("time (minutes)"),
        "On average, a delivery that is 1 km longer takes {amount} minutes more.",
        (8, 18),
        (1.6, 3.4),
    ),
    Subject(
        "A workshop noted the age of each of 8 batteries, and how many hours it lasted.",
        deferred("age (months)"),
        deferred("running time (hours)"),
        "On average, a battery that is 1 month older lasts {amount} hours less.",
        (32, 48),
        (-1.3, -0.6),
    ),
]


COMPARISON = Point(
    "Say how well the line describes the points, and give a number to support that.",
    "Judges the fit by a suitable number, such as a sum of squares or a residual.",
    "The line's sum of squares is {sse}, against {sst} for a flat line at the mean, and its "
    "largest miss is {miss:.1f}.",
)
SHARE_REMOVED = Point(
    "Plot the residuals, and say what they and R² show.",
    "Reads R² as a share of the squared misses, and describes the residuals.",
    "The line removes {share:.0%} of the squared misses around the mean, and the residuals show "
    "no clear curve or outlier.",
)
SURENESS = Point(
    "Say how sure you are of the slope.",
    "Gives the standard error or the interval, and says which it is.",
    "The slope is {result} (one standard error).",
)


def _points(rng: Generator, subject: Subject) -> tuple[Array, Array]:
    """Whole x with a whole mean, and y with one decimal, with no curve or outlier by chance."""
    x = np.zeros(N, int)
    while x.sum() % N or np.ptp(x) < 10:
        x = np.sort(rng.permutation(16)[:N] + 1)
    bend = fit(x, x**2).residuals
    while True:
        slope = rng.uniform(*subject.slopes)
        y = (rng.uniform(*subject.intercepts) + slope * (x + rng.normal(0, 2, N))).round(1)
        y[0] = round(y[0] - round(10 * y.sum()) % N / 10, 1)  # The mean has one decimal too.
        line = fit(x, y)
        e = line.residuals
        plain = (e @ bend) ** 2 < 0.2 * line.sse * (bend @ bend) and max(e**2) < 0.45 * line.sse
        second, farthest = np.sort(abs(e))[-2:]
        plain = plain and second < 0.95 * farthest  # One residual is clearly the largest.
        if plain and 0.7 < line.r_squared < 0.92 and line.intercept > 3 and y.min() > 1:
            return x, y


def _predict(text: str, a: float, b: float, new_x: int) -> Step:
    solution = "It is {a} + {b:factor} × {new_x} = {answer}."
    return Step("predict", text, a + b * new_x, solution, {"Add the intercept.": b * new_x})


def _scoring(rng: Generator, x: Array, y: Array, new_x: int) -> Worked:
    """For a student who cannot yet find the best line."""
    best = fit(x, y)
    a, b = round(best.intercept + rng.uniform(-1, 1)), round(best.slope, 1)
    e, line, mean = y - a - b * x, equation(a, b), y.mean()
    terms, sse, sst, miss = e**2, float(e @ e), sxy(y, y), abs(e).max()
    steps = [
        Step(
            "score_the_line",
            "Someone suggests the line {line}. What is its sum of squares S on your data?",
            sse,
            "It is Σe² = {terms:added} = {answer}.",
            {"Square each residual before you add.": abs(e).sum()},
        ),
        Step(
            "score_the_flat_line",
            "What is the sum of squares S of the flat line at the mean of y?",
            sst,
            "The mean is {mean}, and S = Σ(y − ȳ)² = {sst}.",
            {"Subtract the mean from each y before you square.": y @ y},
        ),
        _predict("What y does the line {line} predict at x = {new_x}?", a, b, new_x),
    ]
    return steps, locals()


def _heights(x: object) -> list[str]:
    """The height of the student's own line: from its intercept, or from the means."""
    return [f"$intercept + $slope * {x}", f"$mean_of_y + $slope * ({x} - $mean_of_x)"]


def _fitting(x: Array, y: Array, new_x: int, lessons: list[int]) -> Worked:
    line = fit(x, y)
    a, b, s, sse, share = line.intercept, line.slope, line.residual_sd, line.sse, line.r_squared
    Sxx, Sxy, sst, residuals = sxy(x, x), sxy(x, y), sxy(y, y), line.residuals.round(2)
    se, degrees, shift = s / np.sqrt(Sxx), N - 2, 1000
    t = round(t_multiplier(degrees), 3)
    low, high, away, result = b - t * se, b + t * se, np.sign(b) * se, plus_or_minus(b, se)
    row = abs(line.residuals).argmax()
    at, seen, e = x[row], y[row], line.residuals[row]
    fitted, miss = seen - e, abs(e)
    predict = _predict("What y does your least-squares line predict at x = {new_x}?", a, b, new_x)
    steps = [
        *find_the_line(x, y, errors=(0, se if 6 in lessons else 0)),
        replace(predict, follows=_heights(new_x), lessons=(2, 3, 4)),
        replace(centred_sum("yy", y, y, None), lessons=(3, 5, 6)),
        Step(
            "correlation",
            "What is the correlation r?",
            Sxy / np.sqrt(Sxx * sst),
            "It is {Sxy} / √({Sxx} × {sst}) = {answer}.",
            {"That is r², and not r.": share},
            ["$Sxy / sqrt($Sxx * $Syy)", "$slope * sqrt($Sxx / $Syy)"],
            lessons=(3,),
        ),
        Step(
            "sum_of_squared_residuals",
            "What is SSE, the sum of the squared residuals from your line?",
            sse,
            "SSE = SST − Sxy² / Sxx = {sst} − {Sxy:factor}² / {Sxx} = {answer}. The residuals are "
            "{residuals}.",
            {
                "That is SST, which measures from the mean and not from the line.": sst,
                "That is SSR, the part that the line removes.": sst - sse,
            },
            [
                "sum((y - $intercept - $slope * x)^2)",
                "$Syy - $Sxy^2 / $Sxx",
                "$Syy - $slope^2 * $Sxx",
                "$Syy - $slope * $Sxy",
            ],
            lessons=(5, 6),
        ),
        Step(
            "r_squared",
            "What is R²?",
            share,
            "It is 1 − SSE / SST = 1 − {sse} / {sst} = {answer}.",
            {
                "That is the share that is left. Subtract it from 1.": 1 - share,
                "That is the size of r. Square it.": np.sqrt(share),
            },
            [
                "1 - $sum_of_squared_residuals / $Syy",
                "$correlation^2",
                "$slope^2 * $Sxx / $Syy",
                "$Sxy^2 / $Sxx / $Syy",
            ],
            lessons=(5,),
        ),
        Step(
            "standard_error",
            "What is the standard error of your slope?",
            se,
            "s = √(SSE / (n − 2)) = {s}, and SE = s / √Sxx = {se}.",
            {
                "Divide SSE by n − 2, and not by n.": se * np.sqrt(degrees / N),
                "Divide SSE by n − 2, and not by n − 1.": se * np.sqrt(degrees / (N - 1)),
                "That is s. Divide it by √Sxx.": s,
            },
            ["sqrt($sum_of_squared_residuals / {degrees} / $Sxx)"],
            lessons=(6,),
        ),
        Step(
            "confidence_interval",
            "For {degrees} degrees of freedom, t* = {t}. What is the end of the slope's 95% "
            "confidence interval that is farther from 0?",
            b + t * away,
            "The interval is {b} ± {t} × {se}, from {low} to {high}.",
            {
                "That is the end that is nearer to 0.": b - t * away,
                "Multiply the standard error by t*.": b + away,
                "With so few points, use t* and not 1.96.": b + 1.96 * away,
            },
            ["$slope * (1 + {t} * $standard_error / sqrt($slope^2))"],
            lessons=(6,),
        ),
        descend_once(x, y),
        Step(
            "intercept_far_from_the_data",
            "Suppose that {shift} is added to every x. What is the intercept then?",
            a - shift * b,
            "The centred sums stay the same, and so does the slope. The mean of x grows by "
            "{shift}, so the intercept is {a} − {shift} × {b:factor} = {answer}.",
            {"The slope stays the same, but the intercept does not.": a},
            _heights(-shift),
            lessons=(9,),
        ),
        Step(
            "largest_residual",
            "Plot the residuals. Which of them is farthest from 0? Give its value, with its sign.",
            e,
            "It is at x = {at}, where e = {seen} − {fitted} = {answer}.",
            {"A residual is y − ŷ, in that order.": -e},
            [f"farthest(y - ({height}))" for height in _heights("x")],
            lessons=(10,),
        ),
    ]
    return steps, locals()


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    subject = pick(rng, SUBJECTS)
    x, y = _points(rng, subject)
    new_x = pick(rng, sorted(set(range(x[0], x[-1])) - {*x, x.mean()}))
    can_fit = FITTING.intersection(lessons)
    steps, fields = _fitting(x, y, new_x, lessons) if can_fit else _scoring(rng, x, y, new_x)
    conclusion = [
        Point(
            "Say what the slope means, with its units.",
            "Gives the slope's meaning, with units, as an average.",
            tr(subject.meaning, amount=f"{abs(fields['b']):.3g}"),
        ),
        SHARE_REMOVED if 5 in lessons else COMPARISON,
        *([SURENESS] if 6 in lessons else []),
        Point(
            "Say for which x you would trust the line.",
            "Limits the claim to the range of the data.",
            tr("The data supports the line only for x from {low} to {high}.", low=x[0], high=x[-1]),
        ),
    ]
    labels = {"x": tr(subject.x_label), "y": tr(subject.y_label)}
    return Analysis(subject.story, labels, steps, conclusion, fields)
