"""What an analysis is made of, and the steps that several analyses share.

Every text is a template, as in checking/questions.py, and so is each of a step's calculations.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ...checking.numbers import as_reported
from ...checking.questions import Text, pick
from ...checking.samples import slope
from ...inputs import Array
from ...support.languages import tr

N = 8  # points


@dataclass(frozen=True)
class Step:
    topic: str
    text: Text
    right: float
    solution: str
    mistakes: dict[str, Any]
    follows: Sequence[str] = ()  # see Item.follows
    rounded: float | None = None  # as for a report, which is right too
    is_working: bool = False
    lessons: tuple[int, ...] = ()  # that teach it, if they are not those of its analysis
    fields: Mapping[str, Any] = field(default_factory=dict)  # besides those of its analysis


class Point(NamedTuple):
    """One thing that the conclusion must do."""

    asked: str
    earns: str  # for the rubric
    model: str  # a sentence that would earn it


@dataclass(frozen=True)
class Analysis:
    story: str
    labels: dict[str, str]  # of the data's columns, whose values are among the fields
    steps: list[Step]
    conclusion: list[Point]
    fields: Mapping[str, Any]


def reported(value: float, uncertainty: float) -> float:
    """As lesson 12 rounds: to the place of the uncertainty's second figure."""
    return float(as_reported([value, uncertainty])[0][0])


def _mean(name: str, values: Array, w: Array | None) -> Step:
    if w is None:
        text, terms, count = "What is the mean of {name}?", values, N
        mistakes = {"That is the sum. Divide it by the number of points.": values.sum()}
    else:
        text = "The weights add up to {count}. What is the weighted mean of {name}?"
        terms, count = w * values, w.sum()
        mistakes = {"That is the plain mean. Multiply each value by its weight.": values.mean()}
    solution, right = "It is ({terms:added}) / {count} = {answer}.", terms.sum() / count
    return Step(
        f"mean_of_{name}", text, right, solution, mistakes, is_working=True, fields=locals()
    )


def centred_sum(pair: str, u: Array, v: Array, w: Array | None) -> Step:
    """Σ(u − ū)(v − v̄), with weights if there are any. `pair` names u and v, as in "xy"."""
    p, q, weights = pair[0], pair[1], np.ones(N) if w is None else w
    terms = weights * (u - np.average(u, weights=w)) * (v - np.average(v, weights=w))
    formula = {"xx": "Sxx = Σ(x − x̄)²", "xy": "Sxy = Σ(x − x̄)(y − ȳ)", "yy": "Σ(y − ȳ)²"}[pair]
    formula, weight = (formula, "1") if w is None else (formula.replace("Σ", "Σw"), "w")
    return Step(
        f"S{pair}",
        "What is {formula}?",
        terms.sum(),
        "It is {terms:added} = {answer}.",
        {"Subtract the mean from each value first.": weights @ (u * v)},
        [
            f"sum({weight} * ({p} - $mean_of_{p}) * ({q} - $mean_of_{q}))",
            f"sum({weight} * {p} * {q}) - {weights.sum()} * $mean_of_{p} * $mean_of_{q}",
        ],
        is_working=True,
        fields=locals(),
    )


def working(x: Array, y: Array, w: Array | None = None) -> list[Step]:
    """What several later steps depend on. A slip can be carried only if the paper shows it."""
    means = [_mean("x", x, w), _mean("y", y, w)]
    return [*means, centred_sum("xx", x, x, w), centred_sum("xy", x, y, w)]


def find_the_line(
    x: Array, y: Array, w: Array | None = None, errors: Sequence[float] = (0, 0)
) -> list[Step]:
    """The working, the slope and the intercept, which may be rounded to match any `errors`."""
    steps = working(x, y, w)
    x_mean, y_mean, sxx, sxy = (step.right for step in steps)
    b, a = sxy / sxx, y_mean - sxy / sxx * x_mean
    if w is None:
        text = "What is the least-squares slope of y on x?"
        mistakes = {
            "That is the slope of x on y. Divide Sxy by Sxx.": slope(y, x),
            "Subtract the means from x and y before you multiply.": x @ y / (x @ x),
        }
    else:
        text = "Fit a line by weighted least squares. What is its slope?"
        mistakes = {"That is the plain fit. Give each point the weight 1 / σ².": slope(x, y)}
    return [
        *steps,
        Step(
            "slope",
            text,
            b,
            "The slope is Sxy / Sxx = {sxy} / {sxx} = {answer}.",
            mistakes,
            ["$Sxy / $Sxx"],
            reported(b, errors[1]) if errors[1] else None,
            fields=locals(),
        ),
        Step(
            "intercept",
            "What is the intercept of your line?",
            a,
            "The line passes through the means, so its intercept is {y_mean} − {b:factor} × "
            "{x_mean} = {answer}.",
            {
                "Subtract the slope times the mean of x. Do not add it.": y_mean + b * x_mean,
                "That is the line's height at the mean of x, and not at x = 0.": y_mean,
            },
            ["$mean_of_y - $slope * $mean_of_x"],
            reported(a, errors[0]) if errors[0] else None,
            fields=locals(),
        ),
    ]


def descend_once(x: Array, y: Array) -> Step:
    rate, gradient = 0.001, -2 * float(x @ y) / N
    return Step(
        "one_step_of_descent",
        "Gradient descent on the line ŷ = α + βx starts at α = β = 0, with the rate {rate}. The "
        "loss is the mean squared error, and x is not standardised. What is β after one step?",
        -rate * gradient,
        "At the start each residual is y, so ∂L/∂β = −2 Σxy / n = {gradient}. Then β = 0 − {rate} "
        "× {gradient:factor} = {answer}.",
        {
            "Subtract the rate times the derivative. Do not add it.": rate * gradient,
            "The loss is a mean, so divide by n.": -rate * gradient * N,
            "The derivative of a square has a factor 2.": -rate * gradient / 2,
        },
        ["2 * {rate} * ($Sxy / {n} + $mean_of_x * $mean_of_y)"],
        lessons=(7,),
        fields=locals(),
    )


def compare_with_a_label(
    rng: Generator, label: str, value: float, uncertainty: float, t_star: float
) -> tuple[float, Step, Point]:
    """A stated value that the measurement clearly agrees with, or clearly does not.

    `label` is a sentence with the field {stated}. The steps before this one have the topics
    measurement and uncertainty.
    """
    gap = rng.uniform(*pick(rng, [(0.8, 1.6), (3.5, 5)])) * pick(rng, [-1, 1])
    stated = round(value + gap * uncertainty, 1)
    t = (value - stated) / uncertainty
    step = Step(
        "compare_with_the_label",
        [label, "What is t = (measured − expected) / uncertainty?"],
        t,
        "It is ({value} − {stated}) / {uncertainty} = {answer}.",
        {"Subtract the label's value from yours, in that order.": -t},
        ["($measurement - {stated}) / $uncertainty"],
        (reported(value, uncertainty) - stated) / reported(uncertainty, uncertainty),
        lessons=(12,),
        fields=locals(),
    )
    agrees = "The gap is {gap:.1f} standard errors, so the result is consistent with the label."
    differs = (
        "The gap is {gap:.1f} standard errors, so the label is wrong, or the experiment has a "
        "systematic error."
    )
    verdict = Point(
        "Say whether your result is consistent with the label.",
        "Compares the gap with the uncertainty, and does not claim a proof.",
        tr(agrees if abs(t) < t_star else differs, gap=abs(t)),
    )
    return stated, step, verdict
