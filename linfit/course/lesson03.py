"""Lesson 3: move the points, and the line follows."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..authoring import Function, Question, Value, choice, num, number, pick, points, shuffled
from ..checking import samples
from ..datasets import load_dataset
from ..drawing import Axis, Board, Explorer, Mark, Panel, Scene, TickBox, marks, still
from ..drawing.editing import NO_LINE, point_editor, sheet_for, varies
from ..drawing.scales import written
from ..inputs import Array
from ..regression import fit
from ..support.languages import tr
from . import faults

START = [(1, 2), (3, 4.5), (4, 3.5), (5, 5), (6, 6.5), (7, 5.5), (9, 8)]


def move_the_points(x: Any = None, y: Any = None) -> Explorer:
    """Click a point to select it, and drag to move it. A click adds one; a Shift-click removes one.

    Give x and y to start from your own points: up to 200, in any units.
    """
    sheet = sheet_for(x, y, START)
    panel = Panel(sheet.x_axis, sheet.y_axis)
    legend = {
        "data": tr("data"),
        "fitted": tr("predicts y"),
        "residual": tr("residual"),
        "mean": tr("means"),
        "other": tr("predicts x"),
        "highlight": tr("selected"),
    }
    board = Board([panel], legend, 340)
    edges = np.array([panel.y.low, panel.y.high])
    x_step, y_step = sheet.x.step, sheet.y.step

    def describe(x: Array, y: Array, reverse: bool) -> Scene:
        dx, dy = x - x.mean(), y - y.mean()
        shown = [marks.line(panel, "mean", y.mean(), 0), marks.upright(panel, "mean", x.mean())]
        sums = tr(
            "n = {n}      mean of x = {x_mean}      mean of y = {y_mean}      "
            "Sxx = {sxx}      Sxy = {sxy}",
            n=len(x),
            x_mean=written(x.mean(), x_step / 10),
            y_mean=written(y.mean(), y_step / 10),
            sxx=written(dx @ dx, x_step**2),
            sxy=written(dx @ dy, x_step * y_step),
        )
        if not varies(x):
            return Scene(board, shown, [sums, tr(NO_LINE)])
        model = fit(x, y)
        shown.append(marks.gaps(panel, "residual", x, y, model.fitted))
        shown.append(marks.line(panel, "fitted", model.intercept, model.slope))
        correlation = tr("r = undefined, as y does not vary")
        if varies(y):
            correlation = f"r = {np.corrcoef(x, y)[0, 1]:z.3f}"
            if reverse:
                shown.append(Mark(panel, "other", fit(y, x).predict(edges), edges))
        result = tr(
            "slope = {slope}      intercept = {intercept}      SSE = {sse}      {correlation}",
            slope=written(model.slope, y_step / x_step / 1000),
            intercept=written(model.intercept, y_step / 100),
            sse=written(model.sse, y_step**2),
            correlation=correlation,
        )
        return Scene(board, shown, [sums, result])

    reverse = TickBox(tr("also predict x"))
    return point_editor(tr("move the points"), sheet, [panel], describe, reverse=reverse)


def _cloud(rng: Generator, r: float, n: int = 60) -> tuple[Array, Array]:
    """Points in standard units, whose correlation is exactly r."""
    x, y = rng.standard_normal((2, n))
    x, noise = (x - x.mean()) / x.std(), fit(x, y).residuals
    return x, r * x + np.sqrt(1 - r**2) * noise / noise.std()


def _correlations() -> Scene:
    rng, axes = np.random.default_rng(3), (Axis("x", -3.3, 3.3, []), Axis("y", -3.3, 3.3, []))
    panels = {r: Panel(*axes, tr("r = {r} (simulated)", r=num(r))) for r in (0, 0.5, 0.9, -0.7)}
    return still([Mark(panel, "data", *_cloud(rng, r)) for r, panel in panels.items()], 400)


def _galtons_two_lines() -> Scene:
    galton = load_dataset("galton")
    parent, child = galton["parent"].to_numpy(), galton["child"].to_numpy()
    title = tr("Galton rounded the heights, so the dots are moved apart a little")
    panel = Panel(Axis(tr("parent (inches)"), 62, 75), Axis(tr("child (inches)"), 60.5, 75), title)
    apart, ends = np.random.default_rng(0).uniform(-0.4, 0.4, (2, len(child))), np.array([60, 76])
    shown = [
        Mark(panel, "data", parent + apart[0], child + apart[1]),
        marks.line(panel, "fitted", *fit(parent, child).coefficients),
        Mark(panel, "other", fit(child, parent).predict(ends), ends),
    ]
    legend = {"fitted": tr("predicts child from parent"), "other": tr("predicts parent from child")}
    return still(shown, 350, legend)


SKETCHES = {"correlations": _correlations, "galton's two lines": _galtons_two_lines}


def _through_the_means(slope: float, x: Array, y: Array) -> tuple[float, float]:
    return y.mean() - slope * x.mean(), slope


EXERCISES = {
    "table by hand": Value(
        (8.9, -1.3),
        0.005,
        "The means are 3 and 5, Sxx = 20 and Sxy = −26.",
        {
            "The intercept is ȳ minus slope × x̄, and this slope is negative.": (1.1, -1.3),
            "Keep the signs of the products: Sxy is negative.": (1.1, 1.3),
            "The slope is Sxy/Sxx, not Sxx/Sxy.": (5 + 30 / 13, -10 / 13),
            "That slope joins the first point to the last. Use all four.": (np.nan, -7 / 6),
        },
    ),
    "centre": Function(
        lambda values: values - values.mean(),
        (samples.X,),
        samples.one_list,
        "The centred values add up to zero.",
        {
            "Subtract the mean from the value, not the value from the mean.": lambda v: (
                v.mean() - v
            ),
            "Keep the signs: a value below the mean becomes negative.": lambda v: abs(v - v.mean()),
            "Subtract the mean from each value.": lambda v: v,
        },
        lists=True,
    ),
    "dot product": Function(
        lambda u, v: u @ v,
        ([1, 2, 3], [4, 5, 6]),
        samples.xy,
        "With centred lists, this gives both Sxx and Sxy.",
        {
            "Multiply each pair first, and then add.": lambda u, v: u.sum() * v.sum(),
            "That is only the first product. Return after the loop, not inside it.": lambda u, v: (
                u[0] * v[0]
            ),
            "That is only the last product. Add each one to the total.": lambda u, v: u[-1] * v[-1],
            "The first pair is missing. Positions count from 0.": lambda u, v: u[1:] @ v[1:],
            "The last pair is missing. range(len(u)) already stops in time.": lambda u, v: (
                u[:-1] @ v[:-1]
            ),
        },
        lists=True,
    ),
    "least squares": Function(
        lambda x, y: _through_the_means(samples.slope(x, y), x, y),
        (samples.X, samples.Y),
        samples.xy,
        "You have written a least-squares solver.",
        {
            "Centre both lists before the dot products.": lambda x, y: _through_the_means(
                x @ y / (x @ x), x, y
            ),
            "The slope is Sxy/Sxx, not Sxx/Sxy.": lambda x, y: _through_the_means(
                1 / samples.slope(x, y), x, y
            ),
            "Divide by the dot product of the centred x with itself, not of y.": lambda x, y: (
                _through_the_means(samples.slope(y, x), x, y)
            ),
            "The intercept needs the means of the original lists. A centred list has mean 0.": (
                lambda x, y: (0, samples.slope(x, y))
            ),
            "The intercept is ȳ minus slope × x̄.": lambda x, y: (
                y.mean() + samples.slope(x, y) * x.mean(),
                samples.slope(x, y),
            ),
            "That is the slope. Return the intercept too, before it.": samples.slope,
        },
        lists=True,
    ),
    "galton's prediction": Value(
        70.474,
        0.03,
        "That is above the children's mean of 68.1 inches, but well below the parents' 72.",
        {
            "That predicts a parent from a child. The predictor comes first.": 69.582,
            "Add the intercept.": 46.533,
            "The intercept and the slope are swapped.": 1724.44,
        },
    ),
    "mend the slope": Function(
        lambda x, y: samples.slope(x, y),
        (samples.X, samples.Y),
        samples.xy,
        "np.cov divides by n − 1 and np.var by n. The two divisors must match.",
        {
            "Now the top divides by n and the bottom by n − 1.": lambda x, y: (
                samples.slope(x, y) * (len(x) - 1) / len(x)
            ),
            "A factor of 3/4 is right only for four points.": lambda x, y: (
                0.75 * samples.slope(x, y) * len(x) / (len(x) - 1)
            ),
            "Divide by the variance of x, not of y.": lambda x, y: samples.slope(y, x),
        },
        bug=lambda x, y: samples.slope(x, y) * len(x) / (len(x) - 1),
    ),
    "regression to the mean": Value(
        69,
        0.01,
        "Two standard deviations up, times r = 0.6, is 1.2 standard deviations up.",
        {
            "That repeats the first mark. Even r = 1 would predict only 75.": 80,
            "That is 2 standard deviations up. Multiply by r.": 75,
            "Turn back into marks with the second exam's standard deviation.": 72,
            "That is in standard deviations. Turn it into marks.": 1.2,
            "That is the distance above the mean. Add the mean.": 9,
        },
    ),
}


def follow_the_code(rng: Generator) -> Question:
    x, y = samples.pencil_points(rng)
    dx, dy = x - x.mean(), y - y.mean()
    products = dx * dy
    return number(
        "With the functions that you wrote, what is dot(centre([{x}]), centre([{y}]))?",
        dx @ dy,
        "The centred lists are [{dx}] and [{dy}]. Their products add up to {products:added} = "
        "{answer}. This is Sxy.",
        {
            "Centre both lists first.": x @ y,
            "That is the covariance. A dot product does not divide.": dx @ dy / 3,
        },
        locals(),
    )


def slope_by_hand(rng: Generator) -> Question:
    x, y = samples.pencil_points(rng)
    dx, dy = x - x.mean(), y - y.mean()
    given, products, squares = points(x, y), dx * dy, dx**2
    sxy, sxx = products.sum(), squares.sum()
    return number(
        "What is the least-squares slope for the points {given}?",
        sxy / sxx,
        "The centred x are {dx}, and the centred y are {dy}. Sxy = {products:added} = {sxy}, and "
        "Sxx = {squares:added} = {sxx}. The slope is Sxy/Sxx = {answer}.",
        {
            "The slope is Sxy/Sxx, not Sxx/Sxy.": 1 / (sxy / sxx),
            "Centre x and y before you multiply.": x @ y / (x @ x),
            "That joins the two end points. Use all four.": (y[3] - y[0]) / (x[3] - x[0]),
        },
        locals(),
    )


def estimate_the_correlation(rng: Generator) -> Question:
    values = [-0.95, -0.6, 0, 0.6, 0.95]
    r = pick(rng, values)
    x, y = _cloud(rng, r)
    x, y = 50 + 10 * x, 20 + pick(rng, [0.5, 2, 5]) * y
    panel = Panel(Axis.around("x", x, 0.5), Axis.around(tr("y (simulated)"), y))

    def why_not(guess: float) -> str:
        if guess * r < 0:
            return "The sign is wrong. A rising cloud has a positive r."
        if abs(guess) > abs(r):
            return "With that r, the points would lie closer to a sloping line."
        return "With that r, the points would follow a sloping line less closely."

    look = {
        0: "The cloud has no tilt.",
        0.6: "The cloud tilts, but is wide.",
        0.95: "The cloud is a narrow, sloping band.",
    }[abs(r)]
    return choice(
        rng,
        "What is the correlation r of these points?",
        num(r),
        [look, "Its correlation is {r}. The units of the axes do not matter."],
        {num(guess): why_not(guess) for guess in values if guess != r},
        locals(),
        order=[num(value) for value in values],
        picture=still([Mark(panel, "data", x, y)], 280),
    )


def regress_to_the_mean(rng: Generator) -> Question:
    mean_x, mean_y = 5 * rng.integers(10, 14, 2)
    s_x, s_y = shuffled(rng, [4, 5, 8, 10])[:2]
    r, z = pick(rng, [0.4, 0.5, 0.6, 0.8]), pick(rng, [-2, -1, 1, 2, 3])
    mark, second = mean_x + z * s_x, r * z
    return number(
        "Marks in a first test have mean {mean_x} and standard deviation {s_x}. Marks in a second "
        "have mean {mean_y} and standard deviation {s_y}. Their correlation is {r}. What second "
        "mark does the line predict for a first mark of {mark}?",
        mean_y + second * s_y,
        "In standard units the first mark is {z}. Times r, that is {second}. In marks: {mean_y} + "
        "{second:factor} × {s_y} = {answer}.",
        {
            "Multiply the standard units by r.": mean_y + z * s_y,
            "Turn back into marks with the second test's standard deviation.": mean_y + r * z * s_x,
            "That is the distance from the mean. Add the mean.": second * s_y,
        },
        locals(),
    )


def slope_from_the_correlation(rng: Generator) -> Question:
    s_x, s_y = shuffled(rng, [2, 4, 5, 10, 20])[:2]
    r = pick(rng, [-1, 1]) * rng.integers(2, 10) / 10
    var_x, var_y = s_x**2, s_y**2
    return number(
        "The variance of x is {var_x}, the variance of y is {var_y}, and their correlation is {r}. "
        "What is the slope of the line that predicts y from x?",
        r * s_y / s_x,
        "The standard deviations are {s_x} for x and {s_y} for y. The slope is {r} × {s_y}/{s_x} = "
        "{answer}.",
        {
            "r is the slope only in standard units.": r,
            "Use the standard deviations, not the variances.": r * var_y / var_x,
            "That line predicts x from y. The spread of y goes on top.": r * s_x / s_y,
        },
        locals(),
    )


def correlation_of_data(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng, noise=3)
    covariance, s_x, s_y = samples.sxy(x, y) / 5, x.std(ddof=1), y.std(ddof=1)
    r = covariance / (s_x * s_y)
    return number(
        "What is the correlation r of these simulated points? {data}",
        r,
        "With the divisor n − 1, the covariance is {covariance}, and the standard deviations are "
        "{s_x} and {s_y}. Divide the covariance by both: r = {r}.",
        {
            "That is the slope. Divide by both standard deviations.": covariance / s_x**2,
            "np.std divides by n unless you give ddof=1. The divisors must match.": r * 6 / 5,
            "The covariance divides by n − 1 too. The divisors must match.": r * 5 / 6,
            "Centre x and y before you multiply.": x @ y / np.sqrt((x @ x) * (y @ y)),
            "r is 1 only for points that lie exactly on a line.": 1,
        },
        locals(),
        tolerance=0.0051,
    )


def predict_x_from_y(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng, noise=3)
    forward, back, at = fit(x, y), fit(y, x), round(y.max()) - 1
    return number(
        "Use your solver on these simulated points. Another case has y = {at}. What is the "
        "least-squares prediction of its x? {data}",
        back.predict(at),
        "Now y is the predictor. solve(y, x) gives the intercept {back.intercept} and the slope "
        "{back.slope}. At {at}, that line gives {answer}.",
        {
            "That rearranges the line that predicts y. Swap the roles, and fit again.": (
                (at - forward.intercept) / forward.slope
            ),
            "That predicts y from x. The predictor comes first.": forward.predict(at),
            "Add the intercept.": back.slope * at,
        },
        locals(),
    )
