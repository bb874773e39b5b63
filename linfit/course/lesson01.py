"""Lesson 1: move a line by hand, and watch its squares."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from .. import datasets
from ..authoring import (
    Choice,
    Function,
    Question,
    Value,
    choice,
    equation,
    listed,
    number,
    pick,
    points,
    shuffled,
)
from ..checking import samples
from ..drawing import Axis, Board, Explorer, Mark, Panel, Scene, Slider, TickBox, marks, still
from ..drawing.explorer import Gesture, Settings
from ..drawing.fits import map_of_s
from ..drawing.given import given_columns, round_slider
from ..drawing.scales import round_outwards, round_step, written
from ..inputs import Array
from ..regression import fit
from ..support.languages import deferred, tr
from . import faults

INTERCEPT, SLOPE = deferred("intercept α"), deferred("slope β")


@dataclass(frozen=True)
class Game:
    """The data for beat_the_line, with limits, steps and words that suit it."""

    x: Array
    y: Array
    panel: Panel
    intercept: Slider
    slope: Slider
    grips: tuple[float, float]  # the two x at which the line can be held
    score_step: float  # the least change of S that is shown
    names: tuple[str, str, str]  # for x, for y, and for one point
    origin: float = 0  # the x at which the intercept is measured


def houses() -> tuple[Array, Array]:
    """The area and the price of twelve houses."""
    area, price = np.loadtxt(datasets.FOLDER / "houses.csv", delimiter=",", skiprows=1).T
    return area, price


def _house_game() -> Game:
    across, up = Axis(tr("area (m²)"), 55, 240), Axis(tr("price (thousand dollars)"), 60, 320)
    sliders = Slider(tr(INTERCEPT), 120, -100, 200, 0.5), Slider(tr(SLOPE), 0.3, 0, 2, 0.005)
    names = tr("area"), tr("price"), tr("sale")
    return Game(*houses(), Panel(across, up, width=1.25), *sliders, (70, 225), 1, names)


def _class_game(x: Any, y: Any) -> Game:
    x, y = given_columns(x, y)
    across, up = Axis.around(x.name, x.values, 0.2), Axis.around(y.name, y.values, 0.35)
    origin, x_name = 0.0, across.label
    # So far from x = 0, one step of the slope would throw the line out of the picture.
    if abs(across.middle) > 5 * across.span:
        origin = round_outwards(x.low, x.high, round_step(across.span / 4))[0]
        x_name = f"({x_name} {'−' if origin > 0 else '+'} {abs(origin):.15g})"
    best = fit(x.values - origin, y.values)

    # The ranges are lopsided, so that the middle of the map does not give the answer away.
    steep, centre = up.span / across.span, x.values.mean() - origin
    slopes = best.slope - 0.9 * steep, best.slope + 0.6 * steep
    slope_step = up.span / 500 / max(abs(centre), across.span)
    slope = round_slider(tr(SLOPE), best.slope - 0.4 * steep, *slopes, slope_step)
    ends = y.values.mean() - np.array([slope.low, slope.high]) * centre
    intercepts = ends.min() - 0.3 * up.span, ends.max() + 0.45 * up.span
    start = y.values.mean() - slope.value * centre + 0.1 * up.span
    intercept = round_slider(tr(INTERCEPT), start, *intercepts, up.span / 1000)
    intercept, slope = [replace(s, value=s.position(s.value)) for s in (intercept, slope)]

    panel, grips = Panel(across, up, width=1.25), (across.at(0.07), across.at(0.93))
    score_step = round_step(max(best.sse / 10_000, intercept.step**2 / 10))
    names = x_name, up.label, tr("data")
    return Game(x.values, y.values, panel, intercept, slope, grips, score_step, names, origin)


def _turned(game: Game, now: Settings, grip: int, height: float) -> Settings:
    """Take one grip towards a height, as far as the sliders allow. The other stays where it is."""
    held, pivot = game.grips[grip] - game.origin, game.grips[1 - grip] - game.origin
    fixed = now["intercept"] + now["slope"] * pivot
    slope = game.slope.position((height - fixed) / (held - pivot))
    wanted = fixed - slope * pivot
    intercept = game.intercept.accept(wanted)
    if intercept != wanted and pivot:
        slope = (fixed - intercept) / pivot
    return {"intercept": intercept, "slope": slope}


def beat_the_line(x: Any = None, y: Any = None) -> Explorer:
    """A line across twelve house sales, and the same line as one dot on the map of S.

    Give x and y to use your own points instead: up to 200, in any units.
    """
    game = _house_game() if x is None and y is None else _class_game(x, y)
    x, y, left, origin = game.x, game.y, game.panel, game.origin
    x_name, y_name, point_name = game.names
    best = fit(x - origin, y)
    right = Panel(
        Axis(tr(INTERCEPT), game.intercept.low, game.intercept.high),
        Axis(tr(SLOPE), game.slope.low, game.slope.high),
        tr("Map of S: paler is lower"),
    )
    legend = {
        "data": point_name,
        "guess": tr("your line"),
        "residual square": tr("squared residual"),
        "fitted": tr("best line"),
    }
    board = Board([left, right], legend, 350, map_of_s(right, best))

    def equation(intercept: float, slope: float) -> str:
        a, b = written(intercept, game.intercept.step), written(abs(slope), game.slope.step)
        return f"{y_name} = {a} {'−' if slope < 0 else '+'} {b} × {x_name}"

    def score_of(score: float) -> str:
        return written(score, game.score_step)

    def draw(intercept: float, slope: float, reveal: bool) -> Scene:
        guess = intercept + slope * (x - origin)
        score = ((y - guess) ** 2).sum()
        # A grip stays in the picture even when its end of the line has left it.
        heights = intercept + slope * (np.array(game.grips) - origin)
        heights = heights.clip(left.y.at(0.02), left.y.at(0.98))
        shown = [
            marks.squares(left, "residual square", x, y, guess),
            marks.gaps(left, "residual", x, y, guess),
        ]
        yours = {"line": equation(intercept, slope), "score": score_of(score)}
        readout = [tr("Your line: {line}.   S = {score}", **yours)]
        if reveal:
            shown.append(marks.line(left, "fitted", best.predict(-origin), best.slope))
            shown.append(Mark(right, "fitted dots", best.intercept, best.slope))
            ours = {"line": equation(best.intercept, best.slope), "score": score_of(best.sse)}
            if score - best.sse < game.score_step:
                readout.append(tr("Best line: {line}.   S = {score}. A tie.", **ours))
            else:
                gap = score_of(score - best.sse)
                readout.append(
                    tr("Best line: {line}.   S = {score}, {gap} below yours.", **ours, gap=gap)
                )
        shown += [
            marks.line(left, "guess", intercept - slope * origin, slope),
            Mark(left, "data", x, y),
            Mark(left, "guess dots", game.grips, heights),
            Mark(right, "guess dots", intercept, slope),
        ]
        handles = [(left, *grip) for grip in zip(game.grips, heights)]
        return Scene(board, shown, readout, [*handles, (right, intercept, slope)])

    def respond(now: Settings, gesture: Gesture) -> Settings:
        dragged = gesture.kind == "drag"
        if gesture.panel is right and (dragged or gesture.handle is None):
            intercept, slope = game.intercept.position(gesture.x), game.slope.position(gesture.y)
            return {"intercept": intercept, "slope": slope}
        if dragged and gesture.handle is not None:
            return _turned(game, now, gesture.handle, gesture.y)
        return {}

    controls = {
        "intercept": game.intercept,
        "slope": game.slope,
        "reveal": TickBox(tr("show the best line")),
    }
    return Explorer(tr("beat the line"), draw, controls, gesture=respond, lines=2)


def _two_scores() -> Scene:
    heights = np.linspace(0, 8, 81)
    misses = np.array([1, 2, 6, 7]) - heights[:, None]
    across = Axis(tr("chosen height"), 0, 8)
    left = Panel(across, Axis(tr("sum of absolute values"), 8, 17))
    right = Panel(across, Axis(tr("sum of squares"), 20, 92))
    shown = [
        Mark(left, "curve", heights, abs(misses).sum(axis=1)),
        Mark(right, "curve", heights, (misses**2).sum(axis=1)),
    ]
    return still(shown, 280)


SKETCHES = {"two scores": _two_scores}

GUESS = (1, 1.5, samples.X, samples.Y)
EXERCISES = {
    "one residual": Value(
        63.3,
        0.01,
        "The house sold for 63.3 thousand dollars more than the line predicts.",
        {
            "The sign is wrong: a residual is observed minus predicted.": -63.3,
            "That is the predicted price. Now subtract it from the observed one.": 158.5,
            "Subtract the whole prediction. It needs brackets around it.": 180.3,
            "That is the residual's square.": 63.3**2,
            "Keep to the table's units, thousands of dollars.": 63_300,
        },
    ),
    "mend the score": Function(
        lambda alpha, beta, x, y: np.sum((y - alpha - beta * x) ** 2),
        GUESS,
        samples.line_and_xy,
        "The whole prediction is subtracted, the slope's part too.",
        {
            "Square each residual first, and then add.": lambda a, b, x, y: (
                np.sum(y - a - b * x) ** 2
            ),
            "The intercept must be subtracted too.": lambda a, b, x, y: np.sum(
                (y + a - b * x) ** 2
            ),
            "Multiply out your bracket: the slope's part is still added.": lambda a, b, x, y: (
                np.sum((y + a + b * x) ** 2)
            ),
        },
        bug=lambda a, b, x, y: np.sum((y - a + b * x) ** 2),
    ),
    "read the slope": Choice(
        "c",
        "A slope compares different houses, on average, in units of y per unit of x.",
        {
            "a": "That would be price divided by area, which ignores the intercept.",
            "b": "Nobody made a house larger here. The data only compares different houses.",
            "d": "A slope is not a percentage. Its units are thousands of dollars per m².",
        },
    ),
    "score the agent": Value(
        7966.27,
        1,
        "That is worse than 4,863, as every other line must be.",
        {
            "That is the score of the best line. Score the agent's line instead.": 4863.15,
            "The prices are in thousands of dollars, so the slope must be too.": 4.1792e11,
            "In the agent's rule, the intercept is 0.": 30038.6,
        },
    ),
    "absolute score": Function(
        lambda alpha, beta, x, y: np.sum(np.abs(y - alpha - beta * x)),
        GUESS,
        samples.line_and_xy,
        "No residual can cancel another now.",
        {
            "Take each absolute value before adding, not after.": lambda a, b, x, y: abs(
                np.sum(y - a - b * x)
            ),
            "That is the plain sum, where signs cancel.": lambda a, b, x, y: np.sum(y - a - b * x),
            "That is the mean. Add them up.": lambda a, b, x, y: np.mean(np.abs(y - a - b * x)),
            "Do not square the residuals here.": lambda a, b, x, y: np.sum((y - a - b * x) ** 2),
            "Subtract the whole prediction.": lambda a, b, x, y: np.sum(np.abs(y - a + b * x)),
        },
    ),
}


def one_residual(rng: Generator) -> Question:
    a, b, x = rng.integers(2, 20), pick(rng, [-3, -2, -0.5, 0.5, 1.5, 2, 3]), rng.integers(2, 11)
    y_hat = a + b * x
    y = round(y_hat) + rng.integers(-8, 9)
    line, terms = equation(a, b), [a, b * x]
    return number(
        "What is the residual of the point ({x}, {y}) from the line {line}?",
        y - y_hat,
        "The line predicts {terms:added} = {y_hat}. Observed minus predicted is {y} − "
        "{y_hat:factor} = {answer}.",
        {
            "A residual is observed minus predicted, not the other way round.": y_hat - y,
            "That is the prediction. Subtract it from the observed y.": y_hat,
            "Subtract the whole prediction, the slope's part too.": y - a + b * x,
        },
        locals(),
    )


def score_a_line(rng: Generator) -> Question:
    a, b = rng.integers(1, 8), pick(rng, [-2, -1, 1, 2, 3])
    x, e = np.sort(rng.choice(6, 3, replace=False)), rng.integers(-4, 5, 3)
    predicted, squares = a + b * x, e**2
    line, given = equation(a, b), points(x, predicted + e)
    return number(
        "What is the sum of squares S of the line {line} on the points {given}?",
        e @ e,
        "The line predicts {predicted}, so the residuals are {e}. S = {squares:added} = {answer}.",
        {
            "Square each residual before you add.": e.sum() ** 2,
            "That adds the absolute values. Square them instead.": abs(e).sum(),
        },
        locals(),
    )


def pick_the_best_line(rng: Generator) -> Question:
    x = np.linspace(1, 9, 12)
    y = 10 + pick(rng, [-1, 1]) * rng.uniform(0.7, 1.1) * (x - 5) + rng.normal(0, 0.8, 12)
    b, middle, shift = samples.slope(x, y), y.mean(), pick(rng, [-2, 2])
    unbalanced = (
        "That line lies above most points, so its residuals do not balance."
        if shift > 0
        else "That line lies below most points, so its residuals do not balance."
    )
    candidates = [
        (middle, b, ""),
        (middle + shift, b, unbalanced),
        (middle, pick(rng, [0.3, 1.7]) * b, "That line is tilted: it misses both ends by a lot."),
    ]
    shown, wrong, scores = [], {}, []
    for k, (height, tilt, why) in enumerate(shuffled(rng, candidates), 1):
        title = tr("Line {number}", number=k)
        panel = Panel(Axis("x", 0, 10), Axis("y", 0, 20), title)
        shown += [marks.line(panel, "guess", height - 5 * tilt, tilt), Mark(panel, "data", x, y)]
        wrong[title] = why
        scores.append(np.sum((y - height - tilt * (x - 5)) ** 2).round(1))
    right = next(name for name, why in wrong.items() if not why)
    return choice(
        rng,
        "The three panels show the same simulated points. Which line has the least sum of squares?",
        right,
        "In order, the lines score {scores}. The best line runs through the middle of the points, "
        "and leaves no trend in its misses.",
        {name: why for name, why in wrong.items() if why},
        locals(),
        order=list(wrong),
        picture=still(shown, 230),
    )


def why_squares(rng: Generator) -> Question:
    """Any of the three can win. The lowest plain or absolute sum is not a safe guide."""
    k = rng.integers(2, 7)
    lines = [
        rng.permutation([k, k, k + rng.integers(-1, 2), -k]),
        rng.permutation([0, 0, 0, pick(rng, [-1, 1])]) * (2 * k + rng.integers(-1, 4)),
        rng.permutation([1, -1, -1, 1]) * (k + rng.integers(-1, 3)),
    ]
    whys = [
        "Its misses are even, but that is not enough. Square each one, and add.",
        "It touches three points, but a large miss counts heavily once it is squared.",
        "Its plain sum is 0, but squares do not cancel.",
    ]
    scores = [e @ e for e in lines]
    if scores.count(min(scores)) > 1:
        return why_squares(rng)
    wrong = {tr("Residuals {residuals}", residuals=listed(e)): why for e, why in zip(lines, whys)}
    right = list(wrong)[np.argmin(scores)]
    scored = [
        tr("Residuals {residuals} score {score}.", residuals=listed(e), score=score)
        for e, score in zip(lines, scores)
    ]
    return choice(
        rng,
        "Three lines miss the same four points by the amounts below. Which of them has the least "
        "sum of squares?",
        right,
        scored,
        {option: why for option, why in wrong.items() if option != right},
    )


def slope_in_context(rng: Generator) -> Question:
    surveys = [
        (tr("trees"), tr("age"), tr("year"), tr("height in cm")),
        (tr("cats"), tr("mass"), "kg", tr("heart mass in g")),
        (tr("flats"), tr("area"), "m²", tr("rent in euros")),
    ]
    lines = [
        (rng.integers(40, 90), rng.integers(12, 35)),
        (rng.integers(1, 3), rng.integers(3, 6)),
        (rng.integers(90, 300), rng.integers(8, 20)),
    ]
    (cases, cause, unit, effect), (a, b) = pick(rng, zip(surveys, lines))
    line = equation(a, b)
    return choice(
        rng,
        "In a simulated survey of {cases}, y is the {effect}, and x is the {cause} ({unit}). The "
        "fitted line is {line}. What does the slope say?",
        "When two {cases} differ by 1 in x, they differ by {b} in y, on average.",
        "The slope is {b}, the number that multiplies x. It compares different {cases}, on "
        "average, in units of y per unit of x.",
        {
            "When two {cases} differ by 1 in x, they differ by {a} in y, on average.": (
                "That number is the intercept, the line's height at x = 0."
            ),
            "When two {cases} differ by 1 in x, they always differ by exactly {b} in y.": (
                "Points miss the line, so a slope holds only on average."
            ),
            "For any of these {cases}, y divided by x is {b}, on average.": (
                "That ignores the intercept."
            ),
        },
        locals(),
    )


def predict_from_a_fit(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    best, at = fit(x, y), rng.integers(x[0], x[-1]) + 0.5
    line = equation(best.intercept, best.slope)
    return number(
        "Find the least-squares line of these simulated points. What does it predict at x = {at}? "
        "{data}",
        best.intercept + best.slope * at,
        "linfit.fit(x, y) is the line {line}. Its .predict({at}) is {answer}.",
        {
            "Add the intercept.": best.slope * at,
            "The predictor comes first: linfit.fit(x, y).": fit(y, x).predict(at),
            "That joins the two nearest points. Fit a line to all six.": np.interp(at, x, y),
            "That joins the two end points. Fit a line to all six.": (
                np.interp(at, x[[0, -1]], y[[0, -1]])
            ),
        },
        locals(),
        tolerance=0.051,
    )


def beat_a_guess(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    best = fit(x, y)
    a, b = max(round(best.intercept), 1), round(best.slope) + 0.5
    e = y - a - b * x
    line, score = equation(a, b), e @ e
    return number(
        "Someone draws the line {line} through these simulated points. By how much is its score S "
        "above the lowest possible score? {data}",
        score - best.sse,
        "sum_of_squares gives {score} for that line, and {best.sse} for the line of "
        "linfit.fit(x, y). The difference is {answer}.",
        {
            "That is the drawn line's score. The best line does not score 0.": score,
            "That is the lowest score. Subtract it from the drawn line's.": best.sse,
            "Square each residual before you add.": e.sum() ** 2,
        },
        locals(),
    )
