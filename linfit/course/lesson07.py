"""Lesson 7: gradient descent's path on the contour map, beside the line that it moves."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, arrays, choice, number, pick, points
from ..checking import samples
from ..descent import Descent, gradient_descent
from ..drawing import Axis, Board, Explorer, Ladder, Mark, Panel, Scene, TickBox, marks, still
from ..drawing.fits import map_of_s
from ..inputs import Array
from ..regression import fit
from ..simulate import worked_example
from ..support.languages import sentences, tr
from . import faults

RATES = [0.0001, 0.0003, 0.001, 0.002, 0.004, 0.007, 0.008, 0.0081, 0.01, 0.1, 0.25, 0.5, 0.9, 1.05]
EARLY = 20
STEPS = [*range(21), *range(25, 100, 5), *range(100, 500, 25), *range(500, 2001, 100)]


def walk_downhill() -> Explorer:
    """Choose a learning rate, then scrub through the steps or play them."""
    x, y = worked_example()
    best = fit(x, y)
    legend = {"data": tr("data (simulated)"), "guess": tr("descent's line"), "path": tr("its path")}
    slopes = Axis(tr("slope β"), -0.5, 5.8)
    left = Panel(Axis("x", -0.5, 19.5), Axis("y", -10, 80), width=0.9)
    right = Panel(Axis(tr("intercept α"), -1, 5), slopes, tr("Map of the loss"), width=1.2)
    history = Panel(Axis(tr("step"), 0, EARLY), slopes, tr("The first steps"), width=0.9)
    legend["fitted"] = tr("closed form")
    board = Board([left, right, history], legend, 340, map_of_s(right, best))

    @lru_cache(64)
    def walk(rate: float, standardise: bool, steps: int) -> Descent:
        return gradient_descent(x, y, learning_rate=rate, standardize=standardise, max_steps=steps)

    def draw(rate: float, step: int, standardise: bool) -> Scene:
        descent = walk(rate, standardise, 100 if step <= 100 else STEPS[-1])
        last = min(step, len(descent.path) - 1)
        (intercept, slope), loss = descent.path[last], descent.losses[last]
        early = descent.path[: min(last, EARLY) + 1]
        shown = [
            Mark(left, "data", x, y),
            marks.line(left, "fitted", best.intercept, best.slope),
            marks.line(left, "guess", intercept, slope),
            Mark(right, "fitted dots", best.intercept, best.slope),
            Mark(right, "path", *descent.path[: last + 1].T),
            Mark(right, "path dots", *early.T),
            Mark(right, "guess dots", intercept, slope),
            marks.line(history, "fitted", best.slope, 0),
            Mark(history, "path", range(len(early)), early[:, 1]),
            Mark(history, "path dots", range(len(early)), early[:, 1]),
        ]
        distance = np.hypot(intercept - best.intercept, slope - best.slope)
        verdict = tr("Distance from the closed form: {distance:,.4f}", distance=distance)
        if descent.diverged and last:
            verdict = tr("Diverging: each step overshoots by more than the one before.")
            if last < step:
                verdict = sentences(verdict, tr("The walk was stopped here."))
            step = last
        readout = [
            tr(
                "Step {step}:  α = {intercept:z.4f},  β = {slope:z.4f},  loss = {loss:,.4f}",
                step=step,
                intercept=intercept,
                slope=slope,
                loss=loss,
            ),
            tr(
                "Closed form:  α̂ = {intercept:.4f},  β̂ = {slope:.4f},  loss = {loss:.4f}",
                intercept=best.intercept,
                slope=best.slope,
                loss=best.sse / best.n,
            ),
            verdict,
        ]
        return Scene(board, shown, readout)

    controls = {
        "rate": Ladder(tr("rate η"), 0.002, RATES),
        "step": Ladder(tr("step"), 10, STEPS, playable=True),
        "standardise": TickBox(tr("standardise")),
    }
    return Explorer(tr("walk downhill"), draw, controls)


def _axes_of_an_ellipse() -> Scene:
    panel = Panel(Axis("", -5, 5), Axis("", -2.1, 2.1), to_scale=True)
    along, across = np.array([0.94, -0.34]), np.array([0.34, 0.94])
    angles = np.r_[np.linspace(0, 2 * np.pi, 121), np.nan]
    ring = 4 * np.outer(along, np.cos(angles)) + 1.2 * np.outer(across, np.sin(angles))
    shown = [
        *(Mark(panel, "contour", *(size * ring)) for size in (1 / 3, 2 / 3, 1)),
        Mark(panel, "other", *np.outer(along, [-4, 4])),
        Mark(panel, "miss", *np.outer(across, [-1.2, 1.2])),
        Mark(panel, "fitted dots", 0, 0),
    ]
    legend = {"other": tr("along: a gentle curvature"), "miss": tr("across: a steep curvature")}
    return still(shown, 270, legend | {"fitted dots": tr("the best line")})


SKETCHES = {"axes of an ellipse": _axes_of_an_ellipse}


def _step(alpha: float, beta: float, x: Array, y: Array, rate: float) -> tuple[float, float]:
    e = y - alpha - beta * x
    return alpha + 2 * rate * e.mean(), beta + 2 * rate * (x * e).mean()


def _step_in_turn(
    alpha: float, beta: float, x: Array, y: Array, rate: float
) -> tuple[float, float]:
    """The mistake of moving the intercept before the slope's derivative is worked out."""
    alpha = _step(alpha, beta, x, y, rate)[0]
    return alpha, _step(alpha, beta, x, y, rate)[1]


def _descend(
    x: Array, y: Array, rate: float, steps: int, step: Callable[..., tuple[float, float]] = _step
) -> tuple[float, float]:
    alpha = beta = 0.0
    for _ in range(steps):
        alpha, beta = step(alpha, beta, x, y, rate)
    return alpha, beta


IN_TURN = (
    "The slope is updated from the new intercept. "
    "Work out both derivatives before moving either coefficient."
)
EXERCISES = {
    "one step on three points": Value(
        (0.8, 1.8),
        0.005,
        "The residuals are 2, 5 and 5, so the gradient is (−8, −18).",
        {
            "The sign is wrong: step against the gradient.": (-0.8, -1.8),
            "That uses the gradient of S. Divide it by n.": (2.4, 5.4),
            "The 2 from the square is missing.": (0.4, 0.9),
            "The factor 2/n in front of each sum is missing.": (1.2, 2.7),
            IN_TURN: (0.8, 1.48),
            "That is the gradient. Now take the step.": (-8, -18),
        },
    ),
    "mend the step": Function(
        _step,
        (1, 1.5, samples.X, samples.Y, 0.01),
        lambda rng, n: (*samples.line_and_xy(rng, n), rng.integers(1, 20) / 1000),
        "The gradient points uphill, so both coefficients move against it.",
        {
            "Now both coefficients climb. It was the other sign.": lambda a, b, x, y, rate: _step(
                a, b, x, y, -rate
            ),
            IN_TURN: _step_in_turn,
        },
        bug=lambda a, b, x, y, rate: (_step(a, b, x, y, rate)[0], _step(a, b, x, y, -rate)[1]),
    ),
    "descent loop": Function(
        lambda x, y, rate, steps: _descend(x, y, rate, steps),
        (samples.X, samples.Y, 0.01, 2),
        lambda rng, n: (*samples.xy(rng, n), rng.integers(1, 6) / 1000, int(rng.integers(3, 30))),
        "That is gradient descent. Far larger models are trained by the same loop.",
        {
            "That is only one step. Each step must start from the last one's result, and the "
            "return comes after the loop.": lambda x, y, rate, steps: _descend(x, y, rate, 1),
            "That is one step too few.": lambda x, y, rate, steps: _descend(x, y, rate, steps - 1),
            "That is one step too many.": lambda x, y, rate, steps: _descend(x, y, rate, steps + 1),
            "The coefficients never change. Keep the results of each step.": lambda *_: (0, 0),
            IN_TURN: partial(_descend, step=_step_in_turn),
        },
        advice="If you call one_step, check that its exercise says Correct.",
    ),
    "limit in larger units": Value(
        0.3326,
        0.001,
        "With areas in m², it is about 7,000 times smaller. The limit depends on the units of x.",
        {
            "That uses the gentle curvature. The steep one sets the limit.": 17.246,
            "That is the steep curvature. The limit is 2 divided by it.": 6.0140,
            "The curvatures are the Hessian's eigenvalues, not its entries.": 0.4843,
            "That is for areas in m². Keep the division by 100.": 4.8424e-5,
            "That is the worked example's limit. Use area in place of x.": 0.008049,
        },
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
        (4, 1.5, samples.X),
        lambda rng, n: samples.line_and_xy(rng, n)[:3],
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
            "Divide b by d. Do not multiply.": lambda a, b, x: (
                a - b * x.std() * x.mean(),
                b * x.std(),
            ),
        },
    ),
}


def take_one_step(rng: Generator) -> Question:
    x, y = np.sort(rng.choice(np.arange(1, 5), 2, replace=False)), rng.integers(1, 13, 2)
    b, rate = rng.integers(1, 4), pick(rng, [0.01, 0.02, 0.05])
    e = y - b * x
    given, terms, derivative = points(x, y), x * e, -(x @ e)
    move = -rate * derivative
    return number(
        "The points are {given}. From α = 0 and β = {b}, take one step of gradient descent on "
        "the loss L = S/n, with the rate {rate}. What is the new β?",
        b + move,
        "The residuals are {e}. ∂L/∂β = −(2/2) × ({terms:added}) = {derivative}. The new β is {b} "
        "− {rate} × {derivative:factor} = {answer}.",
        {
            "Subtract the rate times the derivative. One minus sign is lost.": b - move,
            "That uses the derivative of S. Divide it by n.": b + 2 * move,
            "That uses ∂L/∂α. For β, multiply each residual by its x.": b + rate * e.sum(),
        },
        locals(),
    )


def largest_rate(rng: Generator) -> Question:
    gentle, steep = rng.integers(1, 30) / 10, pick(rng, [8, 10, 16, 20, 25, 40, 50, 80, 200])
    curvatures = rng.permutation([gentle, steep])
    return number(
        "The two curvatures of a loss are {curvatures}. Gradient descent converges for every rate "
        "below what limit?",
        2 / steep,
        "The rate must be below 2/λ for both. The steeper one decides: 2/{steep} = {answer}.",
        {
            "The steeper direction diverges first, so use the larger curvature.": 2 / gentle,
            "At 1/λ the steep direction arrives in one step. The limit is higher.": 1 / steep,
        },
        locals(),
    )


def distance_left(rng: Generator) -> Question:
    curvature, start = pick(rng, [2, 4, 5, 10]), 8 * rng.integers(1, 6)
    shrink, steps = pick(rng, [-2, -1.5, -0.5, 0.25, 0.5]), rng.integers(2, 4)
    rate = (1 - shrink) / curvature
    return number(
        "A bowl with one unknown w has its bottom at 0, and a curvature of {curvature}. You start "
        "at w = {start}, with the rate {rate}. What is w after {steps} steps?",
        start * shrink**steps,
        "Each step multiplies w by 1 − {rate} × {curvature} = {shrink}. So w = {start} × "
        "{shrink:factor}^{steps} = {answer}.",
        {
            "That is after only one step.": start * shrink,
            "The steps are not equal. Each multiplies w by the same factor.": (
                start * (1 - steps * (1 - shrink))
            ),
        },
        locals(),
    )


def read_a_loss_curve(rng: Generator) -> Question:
    steps, start = np.arange(21), 10 * rng.integers(4, 10)
    cases = {
        "Keep the rate.": (rng.uniform(0.4, 0.7), "The loss falls quickly to its lowest value."),
        "Raise the rate.": (rng.uniform(0.985, 0.993), "The loss falls, but very slowly."),
        "Lower the rate.": (rng.uniform(1.02, 1.04), "The loss rises, so the walk diverges."),
    }
    right = pick(rng, cases)
    losses = 5 + start * cases[right][0] ** (2 * steps)
    panel = Panel(Axis(tr("step"), 0, 20), Axis(tr("loss"), 0, 1.1 * losses.max()))
    shown = [Mark(panel, "guess", steps, losses), marks.line(panel, "fitted", 5, 0)]
    return choice(
        rng,
        "Correct code for gradient descent gave this simulated curve. What should you do?",
        right,
        [cases[right][1], "It goes from {losses[0]:.0f} to {losses[20]:.0f} in 20 steps."],
        {
            option: tr(
                "That would be right for a different curve: {description}", description=tr(why)
            )
            for option, (_, why) in cases.items()
            if option != right
        },
        locals(),
        picture=still(shown, 240, {"guess": tr("descent"), "fitted": tr("lowest possible")}),
    )


def back_to_data_units(rng: Generator) -> Question:
    mean, d, slope = 10 * rng.integers(1, 6), pick(rng, [2, 4, 5, 10]), rng.integers(2, 6)
    a, b = 10 * rng.integers(3, 30), slope * d
    return number(
        "To speed up descent, you fitted on z = (x − {mean})/{d}, and got ŷ = {a} + {b}z. What is "
        "the intercept of the same line in terms of x?",
        a - slope * mean,
        "The slope in x is {b}/{d} = {slope}. The intercept is {a} − {slope} × {mean} = {answer}.",
        {
            "That is the height at z = 0, which is x = {mean}.": a,
            "Divide the slope by {d} before you use it.": a - b * mean,
            "That is the slope in x. Now find the intercept.": slope,
        },
        locals(),
    )


def descend_on_data(rng: Generator) -> Question:
    x, y, data = faults.clean_points(rng)
    rate, steps = pick(rng, [0.005, 0.006, 0.008]), int(rng.integers(20, 61))
    right, slope = _descend(x, y, rate, steps)
    best = fit(x, y).intercept
    return number(
        "From α = β = 0, take {steps} steps of gradient descent on the loss L = S/n, with the rate "
        "{rate}. Use these simulated points as they are, without standardising. What is α then? "
        "{data}",
        right,
        "descend(x, y, {rate}, {steps}) gives α = {answer}. The closed form has {best}: the walk "
        "along the valley is slow.",
        {
            "That is the closed form. The walk has not arrived yet.": best,
            "That is β. The intercept comes first.": slope,
            "That is one step too few.": _descend(x, y, rate, steps - 1)[0],
            "The 2 from the square is missing.": _descend(x, y, rate / 2, steps)[0],
            IN_TURN: _descend(x, y, rate, steps, _step_in_turn)[0],
        },
        locals(),
        tolerance=0.0051,
    )


def limit_from_data(rng: Generator) -> Question:
    x = np.sort(rng.choice(np.arange(-9, 20), 5, replace=False)) / 10
    b, c = 2 * x.mean(), 2 * np.mean(x**2)
    gentle, steep = np.linalg.eigvalsh([[2, b], [b, c]])
    data = arrays(x=x)
    return number(
        "You fit a line to points at these x, by gradient descent on the loss L = S/n. It "
        "converges for every rate below what limit? {data}",
        2 / steep,
        "The Hessian has the rows (2, {b}) and ({b}, {c}). np.linalg.eigvalsh gives {gentle} and "
        "{steep}. The limit is 2/{steep} = {answer}.",
        {
            "The steeper direction diverges first, so use the larger curvature.": 2 / gentle,
            "That is the steep curvature. The limit is 2 divided by it.": steep,
            "The curvatures are the Hessian's eigenvalues, not its entries.": 2 / c,
            "That holds for a standardised x. Here, find the Hessian's larger eigenvalue.": 1,
        },
        locals(),
    )
