"""Lesson 5: the squares around the mean beside the squares around the line."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, choice, number, pick
from ..checking import samples
from ..datasets import load_dataset
from ..drawing import Axis, Board, Explorer, Mark, Panel, Scene, marks, still
from ..drawing.editing import NO_LINE, point_editor, sheet_for, varies
from ..drawing.scales import written
from ..inputs import Array
from ..regression import fit
from ..support.languages import tr, tr_as
from . import faults

START = [(1, 2.5), (1.5, 1.5), (2.5, 4), (3, 2.5), (4, 3.5), (4.5, 5.5), (5, 4.5)]


def two_sets_of_squares(x: Any = None, y: Any = None) -> Explorer:
    """SST and SSE as areas. Drag a point and watch R².

    Give x and y to start from your own points: up to 200, in any units.
    """
    sheet = sheet_for(x, y, START)
    left = Panel(sheet.x_axis, sheet.y_axis, tr("Around the mean: SST"))
    right = Panel(sheet.x_axis, sheet.y_axis, tr("Around the line: SSE"))
    legend = {
        "data": tr("data"),
        "mean": tr("mean of y"),
        "fitted": tr("fitted line"),
        "highlight": tr("selected"),
    }
    board = Board([left, right], legend, 350)

    def describe(x: Array, y: Array) -> Scene:
        shown = [
            marks.squares(left, "mean square", x, y, y.mean()),
            marks.line(left, "mean", y.mean(), 0),
        ]
        if not varies(x):
            return Scene(board, shown, [tr(NO_LINE)])
        model = fit(x, y)
        shown.append(marks.squares(right, "residual square", x, y, model.fitted))
        shown.append(marks.line(right, "fitted", model.intercept, model.slope))
        sst, sse = [written(total, sheet.y.step**2) for total in (model.sst, model.sse)]
        sums = f"SST = {sst}      SSE = {sse}      "
        if not varies(y):
            return Scene(board, shown, [sums, tr("y does not vary, so R² = 1 − 0/0 is undefined.")])
        share = tr(
            "The line removes {share:.0%} of the grey area. The orange area is left.",
            share=model.r_squared,
        )
        return Scene(board, shown, [f"{sums}R² = 1 − SSE/SST = {model.r_squared:z.3f}", share])

    return point_editor(tr("two sets of squares"), sheet, [left, right], describe)


def _anscombe() -> Scene:
    shown = []
    for name, rows in load_dataset("anscombe").groupby("set"):
        model = fit(rows["x"], rows["y"])
        title = (
            f"{name}:  ŷ = {model.intercept:.2f} + {model.slope:.2f}x,  R² = {model.r_squared:.2f}"
        )
        panel = Panel(Axis("x", 3, 20), Axis("y", 2, 14), title)
        shown.append(marks.line(panel, "fitted", model.intercept, model.slope))
        shown.append(Mark(panel, "data", rows["x"], rows["y"]))
    return still(shown, 440)


def _residual_plots(titles: dict[str, str], height: int) -> Scene:
    rng = np.random.default_rng(5)
    plots = [faults.residual_plot(rng, fault, title) for fault, title in titles.items()]
    return still([mark for plot in plots for mark in plot.marks], height)


def _four_residual_plots() -> Scene:
    titles = {
        "none": tr("Healthy: an even band"),
        "curvature": tr("A bend: the line is the wrong shape"),
        "unequal spread": tr("A fan: the spread changes with x"),
        "outlier": tr("An outlier: check that point"),
    }
    return _residual_plots(titles, 440)


def _dependent_residuals() -> Scene:
    return _residual_plots(
        {"none": tr("Independent errors"), "dependence": tr("Dependent errors")}, 240
    )


SKETCHES = {
    "anscombe": _anscombe,
    "four residual plots": _four_residual_plots,
    "dependent residuals": _dependent_residuals,
}

EXERCISES = {
    "mend r squared": Function(
        lambda x, y: 1 - samples.sse(x, y) / samples.sxy(y, y),
        (samples.X, samples.Y),
        samples.xy,
        "SSE is a sum, so it is compared with a sum, SST. The variance is SST/(n − 1).",
        {
            "That is still a variance. The divisor is the whole sum, SST.": lambda x, y: (
                1 - samples.sse(x, y) / y.var()
            ),
            "You used n where n − 1 belongs: this variance is SST/(n − 1).": lambda x, y: (
                1 - samples.sse(x, y) / (len(y) * y.var(ddof=1))
            ),
            "SST is measured around the mean of y, not around 0.": lambda x, y: (
                1 - samples.sse(x, y) / (y @ y)
            ),
            "That is the share left over. Subtract it from 1.": lambda x, y: (
                samples.sse(x, y) / samples.sxy(y, y)
            ),
        },
        bug=lambda x, y: 1 - samples.sse(x, y) / y.var(ddof=1),
    ),
    "r squared from the sums": Value(
        0.8,
        0.002,
        "SSR = 3² × 400 = 3600, so SST = 4500.",
        {
            "You divided SSE by the variance of y. The divisor is SST.": -2.8,
            "You divided SSE by SSR. The divisor is SST = SSR + SSE.": 0.75,
            "You divided SSE by Sxx. The divisor is SST = SSR + SSE.": -1.25,
            "The slope is squared in SSR.": 4 / 7,
            "That is the share left over. Subtract it from 1.": 0.2,
            "Give a fraction, not a percentage.": 80,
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
    "design for an r squared": Value(
        (16, 0.15),
        (0.3, 0.003),
        "The signal must be 3σ. You can reach that with a wider range, or with a better ruler.",
        {
            "The first is the standard deviation of x. The range is that divided by 0.3.": (
                4.8,
                np.nan,
            ),
            "The squared signal is 9 times σ², so the signal is only 3 times σ.": (48, np.nan),
            "The signal is in the denominator too. It is 9 parts of 10, and the noise is 1.": (
                5.06,
                np.nan,
            ),
            "The second takes 6 as the standard deviation of x, but 6 is the range.": (16, 0.5),
            "The second is σ². Take its square root.": (16, 0.0225),
        },
        also_right=[(16.63, 0.1443)],  # with 1/√12 in place of 0.3
    ),
    "read the residuals": Choice(
        "d",
        "Positive, negative, positive: the data bends upward, and the line cuts across the bend.",
        {
            "a": "R² cannot see shape. Noise would not sort the residuals by x like this.",
            "b": "Least-squares residuals have no tilt left in them. No other slope does better.",
            "c": "An outlier stands apart from its neighbours. These follow a smooth pattern.",
        },
    ),
    "residuals of ames": Choice(
        "b",
        "The band is a fan. One RMSE would be too large for small houses and too small for large.",
        {
            "a": "Compare the band's height at the two ends again.",
            "c": "That is the plot of the data. Least-squares residuals never have a tilt.",
            "d": "Compare the band's height at 80 m² with its height at 180 m².",
        },
    ),
}


def r_squared_by_hand(rng: Generator) -> Question:
    x, y = samples.pencil_points(rng)
    model = fit(x, y)
    sse, sst = round(model.sse, 9), round(model.sst, 9)
    mean = y.mean()
    terms = (y - mean) ** 2
    return number(
        "Four points have y = {y}. Their least-squares line has SSE = {sse}. What is R²?",
        1 - sse / sst,
        "The mean of y is {mean}, so SST = {terms:added} = {sst}. R² = 1 − {sse}/{sst} = {answer}.",
        {
            "That is the share left over. Subtract it from 1.": sse / sst,
            "Divide SSE by SST, not by the variance of y.": 1 - 3 * sse / sst,
            "SST is measured around the mean of y, not around 0.": 1 - sse / (y @ y),
        },
        locals(),
    )


def r_squared_from_the_slope(rng: Generator) -> Question:
    b, sxx = pick(rng, [-3, -2, 0.5, 2, 3]), 20 * rng.integers(1, 11)
    sse, ssr = 10 * rng.integers(1, 21), b**2 * sxx
    sst = ssr + sse
    return number(
        "A fit has a slope of {b}, Sxx = {sxx} and SSE = {sse}. What is R²?",
        ssr / sst,
        "SSR = {b:factor}² × {sxx} = {ssr}, so SST = SSR + SSE = {sst}. R² = {ssr}/{sst} = "
        "{answer}.",
        {
            "That is the share left over. Subtract it from 1.": sse / sst,
            "Divide SSE by SST, which is SSR + SSE.": 1 - sse / ssr,
            "The slope is squared in SSR.": abs(b) * sxx / (abs(b) * sxx + sse),
        },
        locals(),
    )


def say_it_correctly(rng: Generator) -> Question:
    pairs = [
        (tr("rainfall"), tr("harvest")),
        (tr_as("of a person", "height"), tr_as("of a person", "mass")),
        (tr("engine size"), tr("fuel use")),
        (tr("area"), tr("rent")),
    ]
    x, y = pick(rng, pairs)
    share = rng.integers(20, 98)
    r_squared, rest = share / 100, 100 - share
    caused = "About {share}% of the {y} is caused by the {x}, and the rest by chance."
    probable = "There is a probability of {share}% that a straight line is the right model."
    return choice(
        rng,
        "In a simulated study, a fit of {y} on {x} has R² = {r_squared:.2f}. What follows?",
        "The line removes {share}% of the squared misses of the mean {y}.",
        "R² = 1 − SSE/SST, so SSE is {rest}% of SST. It compares two sums of squares, and says "
        "nothing about shape or cause.",
        {
            "The line passes through about {share}% of the points.": "R² counts no points.",
            caused: "The arithmetic is the same if there is a confounder, or no cause at all.",
            probable: "R² is not a probability, and it cannot see a bend.",
        },
        locals(),
    )


def what_changes_r_squared(rng: Generator) -> Question:
    k = rng.integers(2, 11)
    effects = {
        "higher": "R² is higher, and the RMSE is about the same.",
        "lower": "R² is lower, and the RMSE is larger.",
        "scaled": "R² is the same, and the RMSE is larger.",
        "same": "R² and the RMSE are both about the same.",
    }
    changes = {
        "higher": "You repeat the experiment, and measure over {k} times the range of x.",
        "lower": "You repeat the experiment, and use a meter with {k} times the noise.",
        "scaled": "You repeat the experiment, and give y in a unit {k}0 times smaller.",
        "same": "You repeat the experiment, and take {k} times as many points.",
    }
    reasons = {
        "higher": "SSR grows, and SSE does not.",
        "lower": "SSE grows, and SSR does not.",
        "scaled": "SSE and SST grow alike.",
        "same": "SSE, SST and n all grow alike.",
    }
    effect, r_squared = pick(rng, effects), rng.integers(40, 80) / 100
    before = "A straight line with noise gave R² = {r_squared:.2f} on 100 points."
    return choice(
        rng,
        [before, changes[effect], "All else stays the same. What do you expect?"],
        effects[effect],
        [reasons[effect], "R² is SSR/SST, and the RMSE is √(SSE/n)."],
        {
            option: "Ask what the change does to SSE, and what it does to SSR."
            for name, option in effects.items()
            if name != effect
        },
        locals(),
    )


def name_the_fault(rng: Generator) -> Question:
    options = {
        "none": "Nothing is visibly wrong.",
        "curvature": "The data bends.",
        "unequal spread": "The spread is unequal.",
        "outlier": "There is an outlier.",
        "dependence": "The errors are dependent.",
    }
    otherwise = tr("If that were so, you would see this:")
    return faults.question(rng, "What do they show?", options, otherwise)


def r_squared_of_data(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng, noise=3)
    model = fit(x, y)
    return number(
        "Fit a line to these simulated points. What fraction of the squared misses around the mean "
        "does it remove? {data}",
        model.r_squared,
        "That fraction is R². linfit.fit(x, y) has SSE = {model.sse} and SST = {model.sst}, so R² "
        "= 1 − SSE/SST = {answer}.",
        {
            "That is the share left over. Subtract it from 1.": 1 - model.r_squared,
            "That is the correlation r. Square it.": np.corrcoef(x, y)[0, 1],
            "Divide SSE by SST, not by the variance of y.": 1 - model.sse / y.var(ddof=1),
        },
        locals(),
        tolerance=0.0051,
    )


def size_of_a_miss(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    model = fit(x, y)
    return number(
        "Fit a line to these simulated points. What is its RMSE? {data}",
        np.sqrt(model.sse / 6),
        "linfit.fit(x, y).sse is {model.sse}. The RMSE is √(SSE/n) = √({model.sse}/6) = {answer}.",
        {
            "Take the square root of SSE/n.": model.sse / 6,
            "That divides by n − 2. The RMSE divides by n.": model.residual_sd,
            "Divide by n before you take the square root.": np.sqrt(model.sse) / 6,
            "That averages the absolute values. Average the squares, and take the root.": (
                abs(model.residuals).mean()
            ),
        },
        locals(),
    )


def predict_r_squared(rng: Generator) -> Question:
    b, spread, sigma = pick(rng, [-3, -2, 0.5, 1.5, 2]), rng.integers(2, 7), rng.integers(2, 10)
    signal = abs(b) * spread
    right = signal**2 / (signal**2 + sigma**2)
    return number(
        "A true line has a slope of {b}, and its errors have σ = {sigma}. You measure many points, "
        "whose x have a standard deviation of {spread}. About what R² do you expect?",
        right,
        "The signal is |{b}| × {spread} = {signal}. So R² ≈ "
        "{signal}² / ({signal}² + {sigma}²) = {answer}.",
        {
            "That is the share left over. Subtract it from 1.": 1 - right,
            "Variances add, so square the signal and the noise.": signal / (signal + sigma),
            "Divide by the whole variance, which has the signal in it too.": (signal / sigma) ** 2,
            "The signal is the slope times the standard deviation of x.": b**2 / (b**2 + sigma**2),
        },
        locals(),
        tolerance=0.0051,
    )
