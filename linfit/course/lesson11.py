"""Lesson 11: points of unequal precision, weights and χ²."""

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, arrays, choice, number, pick, shuffled
from ..checking import samples
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, marks
from ..drawing.fits import band
from ..inputs import Array
from ..regression import fit
from ..support.languages import tr

X = np.arange(1.0, 9)
Y = np.array([2.9, 2.1, 4.8, 3.9, 7.0, 6.2, 8.6, 15.0])


def one_error_bar() -> Explorer:
    """Change the last point's error bar, or all of them, and watch the line, its band and χ²."""
    across = Axis("x", 0.4, 8.6, range(1, 9))
    left = Panel(across, Axis(tr("y (invented)"), -2, 19), width=1.6)
    right = Panel(across, Axis(tr("residual in error bars, e/σ"), -7, 7, range(-6, 7, 2)))
    legend = {
        "data": tr("data"),
        "fitted": tr("weighted line"),
        "confidence band": tr("its 95% band"),
    }
    board = Board([left, right], legend | {"other": tr("plain line")})
    plain, grid = fit(X, Y), np.linspace(across.low, across.high, 120)

    def draw(last: float, scale: float) -> Scene:
        sigma = scale * np.r_[np.ones(len(X) - 1), last]
        model = fit(X, Y, sigma=sigma)
        misses = model.residuals / sigma
        shown = [
            band(left, "confidence band", grid, *model.confidence_band(grid)),
            Mark(left, "fitted", grid, model.predict(grid)),
            marks.line(left, "other", plain.intercept, plain.slope),
            marks.gaps(left, "error bar", X, Y - sigma, Y + sigma),
            Mark(left, "data", X, Y),
            marks.line(right, "fitted", 0, 0),
            marks.gaps(right, "residual", X, 0, misses),
            Mark(right, "residual dots", X, misses),
        ]
        share = sigma[-1] ** -2 / np.sum(sigma**-2)
        readout = [
            tr(
                "Weighted slope = {slope:.3f} ± {se:.3f}.  Plain slope = {plain:.3f}.",
                slope=model.slope,
                se=model.standard_errors[1],
                plain=plain.slope,
            ),
            tr(
                "χ² = {chi_squared:.1f}, with {degrees} degrees of freedom.  "
                "The last point has {share:.1%} of the weight.",
                chi_squared=model.chi_squared,
                degrees=model.degrees_of_freedom,
                share=share,
            ),
        ]
        return Scene(board, shown, readout)

    scales = [0.5, 1, 2, 4]
    controls = {
        "last": Ladder(tr("last bar"), 1, [0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10]),
        "scale": Ladder(tr("all bars"), 1, scales, [f"×{scale}" for scale in scales]),
    }
    return Explorer(tr("one error bar"), draw, controls, lines=2)


THREE = ([0, 1, 5], [1.6, 2.5, 10.6], [0.5, 0.5, 1])


def _error_bars(rng: Generator, n: int) -> Array:
    return rng.uniform(0.2, 3, n).round(1)


def _plain_means(x: Array, y: Array, sigma: Array) -> tuple[float, float]:
    weighted_dx = (x - x.mean()) / sigma**2
    slope = weighted_dx @ (y - y.mean()) / (weighted_dx @ (x - x.mean()))
    return y.mean() - slope * x.mean(), slope


EXERCISES = {
    "chi squared": Function(
        lambda alpha, beta, x, y, sigma: np.sum(((y - alpha - beta * x) / sigma) ** 2),
        (1, 2, *THREE),
        lambda rng, n: (*samples.line_and_xy(rng, n), _error_bars(rng, n)),
        "The whole of e/σ is squared, so χ² has no units.",
        {
            "Divide by σ. A rough point must count for less.": lambda a, b, x, y, sigma: np.sum(
                ((y - a - b * x) * sigma) ** 2
            ),
            "Square each term before you add.": lambda a, b, x, y, sigma: (
                np.sum((y - a - b * x) / sigma) ** 2
            ),
        },
        bug=lambda a, b, x, y, sigma: np.sum((y - a - b * x) ** 2 / sigma),
    ),
    "combine two lengths": Value(
        (202, 2.6833),
        (0.02, 0.02),
        "The result is nearer to the better measurement, and more precise than either.",
        {
            "That is the plain mean. Give each value its weight.": (205, 3.3541),
            "The weights are 1/σ², not 1/σ.": (203.333, 1.4142),
            "The larger error bar must get the smaller weight.": (208, 0.14907),
            "The second is the variance. Take its square root.": (202, 7.2),
            "Do not average the error bars. Use 1/√Σw.": (202, 4.5),
        },
        uncertainty=True,
    ),
    "weighted line": Function(
        lambda x, y, sigma: fit(x, y, sigma=sigma).coefficients,
        THREE,
        lambda rng, n: (*samples.xy(rng, n), _error_bars(rng, n)),
        "With equal error bars, this is lesson 3's solver again.",
        {
            "The weights are 1/σ², not 1/σ.": lambda x, y, sigma: (
                fit(x, y, weights=1 / sigma).coefficients
            ),
            "The weights are 1/σ², not σ².": lambda x, y, sigma: (
                fit(x, y, weights=sigma**2).coefficients
            ),
            "That is the plain fit. Put the weights in every sum.": lambda x, y, sigma: (
                fit(x, y).coefficients
            ),
            "The means must be weighted too.": _plain_means,
        },
    ),
    "read chi squared": Choice(
        "a",
        "χ² is 9 times its expected 10, and it is proportional to 1/σ².",
        {
            "b": "χ² is 9 times too large, but σ is squared in it.",
            "c": "Large error bars make the misses look small, and so make χ² small.",
            "d": "χ² measures the misses, not the trend. It should be near n − 2.",
        },
    ),
    "sigma or weights": Choice(
        "c",
        "The variance is proportional to 1/m, so the weight is proportional to m.",
        {
            "a": "That gives the right line, but it claims that one reading has σ = 1.",
            "b": "That is proportional to 1/σ. Weights are proportional to 1/σ².",
            "d": "A mean of more readings is more precise, so it must count for more.",
        },
    ),
    "measure a resistance": Value(
        (47.587, 0.6066),
        (0.02, 0.008),
        "Report 47.59 ± 0.61 ohms. χ² is 11.9 with 10 degrees of freedom, which is ordinary.",
        {
            "That is the plain fit. Pass the uncertainties as sigma.": (45.741, 2.7054),
            "Those are relative weights. These uncertainties are known, so use sigma.": (
                47.587,
                0.662,
            ),
            "The weights are 1/σ², not 1/σ. Pass the uncertainties as sigma.": (46.921, 1.4567),
            "That line has no intercept. Fit one, as the question asks.": (47.063, 0.277),
            "That is the intercept's standard error. The slope's is the second.": (47.587, 0.0154),
        },
        uncertainty=True,
    ),
}


TWO_LENGTHS = (
    "Two measurements of one length are {y[0]} ± {sigma[0]} mm and {y[1]} ± {sigma[1]} mm."
)


def _two_that_agree(rng: Generator) -> tuple[Array, Array]:
    """Two measurements, and their uncertainties."""
    sigma = rng.integers(1, 6) * np.array(shuffled(rng, pick(rng, [(1, 2), (1, 3), (3, 4)])), float)
    y = rng.integers(40, 90) + np.array([0, round(rng.uniform(0.7, 1.6) * np.hypot(*sigma))])
    return y, sigma


def weighted_mean(rng: Generator) -> Question:
    y, sigma = _two_that_agree(rng)
    share, rest = sigma**-2 / np.sum(sigma**-2)
    return number(
        [TWO_LENGTHS, "What is their weighted mean?"],
        np.average(y, weights=sigma**-2),
        "The weights are 1/{sigma[0]}² and 1/{sigma[1]}², so the first has {share:.0%} of the "
        "total. The mean is {share} × {y[0]} + {rest} × {y[1]} = {answer}.",
        {
            "That is the plain mean.": y.mean(),
            "The weights are 1/σ², not 1/σ.": np.average(y, weights=1 / sigma),
            "The larger error bar must get the smaller weight.": np.average(y, weights=sigma**2),
        },
        locals(),
    )


def uncertainty_of_a_mean(rng: Generator) -> Question:
    y, sigma = _two_that_agree(rng)
    right = np.sum(sigma**-2) ** -0.5
    return number(
        [TWO_LENGTHS, "What is the uncertainty of their weighted mean?"],
        right,
        "It is 1/√Σw = 1/√(1/{sigma[0]}² + 1/{sigma[1]}²) = {answer}.",
        {
            "That is the variance. Take its square root.": right**2,
            "Do not average the error bars. Two measurements are better than one.": sigma.mean(),
            "That is the uncertainty of their sum.": np.hypot(*sigma),
        },
        locals(),
        uncertainty=True,
    )


def find_an_error_bar(rng: Generator) -> Question:
    if rng.random() < 0.5:
        count, seconds = rng.integers(6, 40) ** 2, pick(rng, [2, 5, 10, 20])
        root = count**0.5
        return number(
            "A detector counts {count} random events in {seconds} s. What is the uncertainty of "
            "the rate, in counts per second?",
            root / seconds,
            "The count has the uncertainty √{count} = {root}. Dividing by {seconds} gives "
            "{answer}.",
            {
                "The root belongs to the count itself, and not to a rate.": (
                    (count / seconds) ** 0.5
                ),
                "That is the count's uncertainty. Divide it by the time.": root,
            },
            locals(),
            uncertainty=True,
        )
    step = pick(rng, [0.1, 0.2, 0.5, 1, 2, 5])
    reading = step * rng.integers(50, 400)
    return number(
        "A balance moves in steps of {step} g. Every repeat of one weighing shows {reading} g. "
        "What is the uncertainty of that reading?",
        step / 12**0.5,
        "The true value is anywhere within one step, so σ = {step}/√12 = {answer}.",
        {
            "Equal repeats do not mean no error. The display still rounds.": 0,
            "That is the largest possible error. A standard deviation is smaller.": step / 2,
            "That is the whole step. A standard deviation is smaller.": step,
        },
        locals(),
        uncertainty=True,
    )


def chi_squared_by_hand(rng: Generator) -> Question:
    sigma = np.array(shuffled(rng, [0.2, 0.5, 2, 3, 4])[:3])
    misses = rng.integers(-3, 4, 3)
    e = np.round(misses * sigma, 9)
    squares = misses**2
    return number(
        "A line misses three points by {e}. Their error bars are {sigma}. What is its χ²?",
        misses @ misses,
        "Counted in error bars, the misses are {misses}. χ² = {squares:added} = {answer}.",
        {
            "Divide each squared miss by σ², not by σ.": np.sum(e**2 / sigma),
            "That is the plain sum of squares. Divide each miss by its σ first.": e @ e,
        },
        locals(),
    )


def judge_the_error_bars(rng: Generator) -> Question:
    n = rng.integers(20, 41)
    ratios = {
        "The error bars and the model look reasonable.": rng.uniform(0.85, 1.15),
        "The error bars are too small, or the model is wrong.": rng.uniform(4, 9),
        "The error bars are too large for the spread of the points.": rng.uniform(0.05, 0.15),
    }
    right = pick(rng, ratios)
    degrees, reduced = n - 2, ratios[right]
    chi_squared = reduced * degrees
    return choice(
        rng,
        "A line through {n} points with error bars has χ² = {chi_squared:.1f}. What follows?",
        right,
        "The reduced χ² is {chi_squared:.1f}/{degrees} = {reduced:.2f}, and should be near 1. "
        "Small error bars make χ² large, and large ones make it small.",
        {
            **{
                option: "Compare χ² with n − 2 = {degrees}." for option in ratios if option != right
            },
            "Nothing, because χ² depends on the units of y.": "Each e/σ has no units.",
        },
        locals(),
    )


def known_or_relative(rng: Generator) -> Question:
    n, root, s = rng.integers(6, 15), pick(rng, [2, 4, 5, 10, 20]), pick(rng, [0.6, 0.7, 1.4, 1.5])
    sxx, degrees, squares = root**2, n - 2, (n - 2) * s**2
    facts = "A weighted line through {n} points has Sxx = {sxx} and Σwe² = {squares}."
    known = "Known σ give 1/√Sxx = 1/{root} = {answer}."
    relative = "With relative weights, s = √({squares}/{degrees}) = {s}, and s/√Sxx = {answer}."
    (given, right, solution), (_, other, _) = shuffled(
        rng,
        [
            ("Each weight is 1/σ², and you take the σ as known.", 1 / root, known),
            ("The weights are only proportional to 1/σ².", s / root, relative),
        ],
    )
    return number(
        [facts, given, "What is the slope's uncertainty?"],
        right,
        solution,
        {
            "Relative weights need s from the residuals, and known σ do not.": other,
            "Take the square root of Sxx.": right / root,
        },
        locals(),
        uncertainty=True,
    )


def fit_with_error_bars(rng: Generator) -> Question:
    x, sigma = np.arange(1.0, 7), np.array(shuffled(rng, [0.1, 0.1, 0.2, 0.5, 1, 1]))
    y = (rng.uniform(4, 9) + rng.uniform(1, 4) * x + rng.normal(0, sigma)).round(1)
    model = fit(x, y, sigma=sigma)
    data = arrays(x=x, y=y, sigma=sigma)
    return number(
        "These simulated points have known uncertainties. Fit a line. What is its slope? {data}",
        model.slope,
        "linfit.fit(x, y, sigma=sigma).slope is {answer}.",
        {
            "That is the plain fit. Pass the uncertainties as sigma.": fit(x, y).slope,
            "The weights are 1/σ², not 1/σ.": fit(x, y, weights=1 / sigma).slope,
        },
        locals(),
        tolerance=0.0051,
    )


def fit_three_trials(rng: Generator) -> Question:
    x = np.repeat([1.0, 2, 3, 4], 3)
    y = (rng.uniform(4, 9) + rng.uniform(1, 4) * x + rng.normal(0, 0.6, len(x))).round(2)
    right, trials = fit(x, y).standard_errors[1], y.reshape(-1, 3)
    bars = trials.std(axis=1, ddof=1).clip(0.01) / 3**0.5
    data = arrays(x=x, y=y)
    return number(
        "Each x here has three fresh, simulated trials, all equally precise. Fit a line. What is "
        "the standard error of its slope? {data}",
        right,
        "Fit every reading, with no sigma. linfit.fit(x, y).standard_errors[1] is {answer}.",
        {
            "Three trials make a bad error bar. Fit every reading, with no sigma.": (
                fit(x[::3], trials.mean(axis=1), sigma=bars).standard_errors[1]
            ),
            "These trials are fresh, so fit every reading, and not only the means.": (
                fit(x[::3], trials.mean(axis=1)).standard_errors[1]
            ),
            "That is the intercept's. The slope's is the second.": fit(x, y).standard_errors[0],
        },
        locals(),
        uncertainty=True,
    )
