"""The whole analysis: a student's own simulated data, few enough points for a calculator."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np
from numpy.random import Generator

from ..checking.questions import Question, added, equation, factor, num, number, pick
from ..checking.samples import sxy
from ..course.quantiles import t_multiplier
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import fit
from .papers import Item, Study
from .svg import svg

N = 8
Steps = Iterator[tuple[int, str, Question]]  # the lesson that teaches it, its topic, the question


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
        "fertiliser (g)",
        "height (cm)",
        "On average, a seedling with 1 g more fertiliser is {} cm taller.",
        (6, 14),
        (0.7, 1.9),
    ),
    Subject(
        "A courier noted the distance and the time of each of 8 deliveries.",
        "distance (km)",
        "time (minutes)",
        "On average, a delivery that is 1 km longer takes {} minutes more.",
        (8, 18),
        (1.6, 3.4),
    ),
    Subject(
        "A workshop noted the age of each of 8 batteries, and how many hours it lasted.",
        "age (months)",
        "running time (hours)",
        "On average, a battery that is 1 month older lasts {} hours less.",
        (32, 48),
        (-1.3, -0.6),
    ),
]


class Analysis:
    """One data set, and the steps of its analysis."""

    def __init__(self, rng: Generator, subject: Subject) -> None:
        self.subject = subject
        self.x, self.y = x, y = _points(rng, subject)
        self.fit = fit(x, y)
        self.sxx, self.sxy, self.sst = sxy(x, x), sxy(x, y), sxy(y, y)
        self.new_x = pick(rng, sorted(set(range(x[0], x[-1])) - {*x, x.mean()}))
        self.guess = round(self.fit.intercept + rng.uniform(-1, 1)), round(self.fit.slope, 1)
        self.se, self.t = self.fit.residual_sd / np.sqrt(self.sxx), round(t_multiplier(N - 2), 3)

    def of_a_given_line(self) -> Steps:
        """For a student who cannot yet find the best line."""
        x, y, (a, b) = self.x, self.y, self.guess
        e, line = y - a - b * x, equation(a, b)
        sloping = _number(
            f"Someone suggests the line {line}. What is its sum of squares S on your data?",
            e @ e,
            f"S = Σe² = {added(e**2)} = {num(e @ e)}.",
            {"Square each residual before you add.": abs(e).sum()},
        )
        flat = _number(
            "What is the sum of squares S of the flat line at the mean of y?",
            self.sst,
            f"The mean is {num(y.mean())}, and S = Σ(y − ȳ)² = {num(self.sst)}.",
            {"Subtract the mean from each y before you square.": y @ y},
        )
        yield 1, "score_the_line", sloping
        yield 1, "score_the_flat_line", flat
        yield 1, "predict", self._prediction(f"the line {line}", a, b)

    def of_the_best_line(self) -> Steps:
        a, b = self.fit.intercept, self.fit.slope
        yield 2, "slope", self._slope()
        yield 2, "intercept", self._intercept()
        yield 2, "predict", self._prediction("your least-squares line", a, b)
        yield 3, "correlation", self._correlation()
        yield 5, "sum_of_squared_residuals", self._sse()
        yield 5, "r_squared", self._r_squared()
        yield 6, "standard_error", self._standard_error()
        yield 6, "confidence_interval", self._interval()

    def _slope(self) -> Question:
        x, y = self.x, self.y
        return _number(
            "What is the least-squares slope of y on x?",
            self.fit.slope,
            f"The means are {num(x.mean())} and {num(y.mean())}. The slope is Sxy / Sxx = "
            f"{num(self.sxy)} / {num(self.sxx)} = {num(self.fit.slope)}.",
            {
                "That is the slope of x on y. Divide Sxy by Sxx.": self.sxy / self.sst,
                "Subtract the means from x and y before you multiply.": x @ y / (x @ x),
            },
        )

    def _intercept(self) -> Question:
        x_mean, y_mean, b = self.x.mean(), self.y.mean(), self.fit.slope
        return _number(
            "What is the least-squares intercept?",
            self.fit.intercept,
            f"The line passes through the means, so its intercept is {num(y_mean)} − "
            f"{factor(b)} × {num(x_mean)} = {num(self.fit.intercept)}.",
            {
                "Subtract the slope times the mean of x. Do not add it.": y_mean + b * x_mean,
                "That is the line's height at the mean of x, and not at x = 0.": y_mean,
            },
        )

    def _prediction(self, line: str, a: float, b: float) -> Question:
        return _number(
            f"What y does {line} predict at x = {self.new_x}?",
            a + b * self.new_x,
            f"ŷ = {num(a)} + {factor(b)} × {self.new_x} = {num(a + b * self.new_x)}.",
            {"Add the intercept.": b * self.new_x},
        )

    def _correlation(self) -> Question:
        r = self.sxy / np.sqrt(self.sxx * self.sst)
        return _number(
            "What is the correlation r?",
            r,
            f"Σ(y − ȳ)² = {num(self.sst)}, so r = {num(self.sxy)} / √({num(self.sxx)} × "
            f"{num(self.sst)}) = {num(r)}.",
            {"That is r², and not r.": r**2},
        )

    def _sse(self) -> Question:
        sse = self.fit.sse
        return _number(
            "What is SSE, the sum of the squared residuals from your line?",
            sse,
            f"SSE = SST − Sxy² / Sxx = {num(self.sst)} − {factor(self.sxy)}² / {num(self.sxx)} = "
            f"{num(sse)}. The residuals are {', '.join(map(num, self.fit.residuals.round(2)))}.",
            {
                "That is SST, which measures from the mean and not from the line.": self.sst,
                "That is SSR, the part that the line removes.": self.sst - sse,
            },
        )

    def _r_squared(self) -> Question:
        share = self.fit.r_squared
        return _number(
            "What is R²?",
            share,
            f"R² = 1 − SSE / SST = 1 − {num(self.fit.sse)} / {num(self.sst)} = {num(share)}.",
            {
                "That is the share that is left. Subtract it from 1.": 1 - share,
                "That is the size of r. Square it.": np.sqrt(share),
            },
        )

    def _standard_error(self) -> Question:
        s = self.fit.residual_sd
        return _number(
            "What is the standard error of your slope?",
            self.se,
            f"s = √(SSE / (n − 2)) = {num(s)}, and SE = s / √Sxx = {num(self.se)}.",
            {
                "Divide SSE by n − 2, and not by n.": self.se * np.sqrt((N - 2) / N),
                "Divide SSE by n − 2, and not by n − 1.": self.se * np.sqrt((N - 2) / (N - 1)),
                "That is s. Divide it by √Sxx.": s,
            },
        )

    def _interval(self) -> Question:
        b, se, t = self.fit.slope, self.se, self.t
        return _number(
            f"For {N - 2} degrees of freedom, t* = {t}. What is the end of the slope's 95% "
            "confidence interval that is farther from 0?",
            b + np.sign(b) * t * se,
            f"The interval is {num(b)} ± {t} × {num(se)}, from {num(b - t * se)} to "
            f"{num(b + t * se)}.",
            {
                "That is the end that is nearer to 0.": b - np.sign(b) * t * se,
                "Multiply the standard error by t*.": b + np.sign(b) * se,
                "With so few points, use t* and not 1.96.": b + np.sign(b) * 1.96 * se,
            },
        )

    def conclusion(self, reached: int) -> Iterator[tuple[str, str, str]]:
        """For each mark: what is asked, what earns it, and a sentence that would."""
        b = self.fit.slope if reached > 1 else self.guess[1]
        yield (
            "Say what the slope means, with its units.",
            "Gives the slope's meaning, with units, as an average.",
            self.subject.meaning.format(f"{abs(b):.3g}"),
        )
        if reached < 5:
            yield (
                "Say how well the line describes the points, and give a number to support that.",
                "Judges the fit by a suitable number, such as a sum of squares or a residual.",
                self._comparison(reached),
            )
        else:
            yield (
                "Plot the residuals, and say what they and R² show.",
                "Reads R² as a share of the squared misses, and describes the residuals.",
                f"The line removes {self.fit.r_squared:.0%} of the squared misses around the mean, "
                "and the residuals show no clear curve or outlier.",
            )
        if reached >= 6:
            yield (
                "Say how sure you are of the slope.",
                "Gives the standard error or the interval, and says which it is.",
                f"The slope is {num(round(b, 2))} ± {self.se:.2f} (one standard error).",
            )
        yield (
            "Say for which x you would trust the line.",
            "Limits the claim to the range of the data.",
            f"The data supports the line only for x from {self.x[0]} to {self.x[-1]}.",
        )

    def _comparison(self, reached: int) -> str:
        a, b = (self.fit.intercept, self.fit.slope) if reached > 1 else self.guess
        e = self.y - a - b * self.x
        return (
            f"The line's sum of squares is {num(e @ e)}, against {num(self.sst)} for a flat line "
            f"at the mean, and its largest miss is {abs(e).max():.1f}."
        )

    def picture(self) -> Scene:
        subject = self.subject
        panel = Panel(Axis.around(subject.x_label, self.x), Axis.around(subject.y_label, self.y))
        return Scene(Board([panel], height=230), [Mark(panel, "data", self.x, self.y)])


def _number(text: str, right: SupportsFloat, solution: str, mistakes: dict) -> Question:
    """Three figures are within 0.5%. The rest allows for rounding at an earlier step."""
    return number(text, right, solution, mistakes, tolerance=0.01 * abs(float(right)))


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
        if plain and 0.7 < line.r_squared < 0.92 and line.intercept > 3 and y.min() > 1:
            return x, y


def draw_analysis(rng: Generator, reached: int, first: int) -> tuple[Study, list[Item]]:
    """It asks only for what the course has taught by the lesson `reached`."""
    subject = pick(rng, SUBJECTS)
    while True:
        data = Analysis(rng, subject)
        every_step = data.of_the_best_line() if reached > 1 else data.of_a_given_line()
        steps = [step for step in every_step if step[0] <= reached]
        if all(question.is_clear for *_, question in steps):
            break
    asked, rubric, model = zip(*data.conclusion(reached))
    study = Study(
        first,
        f"This data is simulated, and it is yours alone. {subject.story} Keep at least five "
        "digits in your working, and round only your answers.",
        subject.x_label,
        subject.y_label,
        data.x.tolist(),
        data.y.tolist(),
        svg(data.picture()),
        " ".join(["Write a few sentences for someone who has not seen the data.", *asked]),
        list(rubric),
        " ".join(model),
    )
    return study, [Item.of(question, lesson, topic) for lesson, topic, question in steps]
