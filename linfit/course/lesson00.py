"""The warm-up: a short check, and an exercise for each primer."""

import numpy as np
from numpy.random import Generator

from ..authoring import Choice, Function, Question, Value, number
from ..checking import samples
from ..drawing import Axis, Mark, Panel, Scene, still
from ..support.languages import tr


def _bell_curve() -> Scene:
    z = np.linspace(-3.6, 3.6, 361)
    height = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    shown = []
    for reach, title in ((1, tr("68% of the area lies within 1")), (2, tr("95% lies within 2"))):
        panel = Panel(
            Axis(tr("standard deviations from the mean"), -3.6, 3.6, range(-3, 4)),
            Axis(tr("how common"), 0, 0.43, ticks=[]),
            title,
        )
        inside = abs(z) <= reach + 1e-9
        area = np.r_[-reach, z[inside], reach], np.r_[0, height[inside], 0]
        shown += [Mark(panel, "confidence band", *area), Mark(panel, "curve", z, height)]
    return still(shown, 250)


SKETCHES = {"bell curve": _bell_curve}

EXERCISES = {
    "warm-up sum": Value(
        19,
        0.01,
        "You can skip primer A.",
        {"The 1 is inside the bracket, so it is added three times.": 17},
        advice="Read primer A.",
    ),
    "warm-up array": Value(
        28,
        0.01,
        "You can skip primer B.",
        {
            "The power comes before the multiplication.": 56,
            "Each entry is squared before anything is added.": 72,
            "** is a power, and not a multiplication.": 24,
        },
        advice="Read primer B.",
    ),
    "warm-up derivative": Value(
        -12,
        0.01,
        "You can skip primer C.",
        {
            "The derivative of the inside, −2, is missing.": 6,
            "The derivative of the inside is −2, not −2b.": -24,
            "That is f(2) itself.": 9,
        },
        advice="Read primer C.",
    ),
    "warm-up standard deviation": Value(
        7,
        0.01,
        "If the next answer is right too, you can skip primer D.",
        {
            "That is the variance.": 49,
            "That divides by n.": (98 / 3) ** 0.5,
            "That is the mean.": 10,
            "Square the distances before you add them, and end with a square root.": 8,
        },
        advice="Read primer D.",
    ),
    "warm-up bell curve": Value(
        95.3,
        0.7,
        "That is the share within two standard deviations.",
        {"That is the share within one standard deviation.": 68, "Give a percentage.": 0.95},
        percent=True,
        slack=0.006,
        advice="Read primer D.",
    ),
    "warm-up notebook": Choice(
        "b",
        "You can skip primer E.",
        {
            "a": "The cell that makes x has not run today, and this one cannot make it.",
            "c": "The file is fine. It keeps text and outputs, but not variables.",
        },
        advice="Read primer E.",
    ),
    "primer sum of squares": Value(
        21,
        0.01,
        "The three terms are 4, 16 and 1.",
        {
            "Square each bracket before you add.": 49,
            "A negative number has a positive square: (−2)² is 4.": -21,
            "The 5 is subtracted in every term.": 9,
            "Subtract first, and then square.": 11,
        },
    ),
    "primer array": Function(
        lambda x, y: x @ y,
        (samples.X, samples.Y),
        samples.xy,
        "Multiply entry by entry, and then add.",
        {"Multiply first, and then add.": lambda x, y: x.sum() * y.sum()},
    ),
    "primer chain rule": Value(
        3,
        0.01,
        "Lesson 2 does just this, with letters in place of the numbers.",
        {
            "The second inside has the derivative −2, not −1.": 8 / 3,
            "That makes only the second term zero.": 3.5,
            "That is the lowest value of g. Give the b at which it happens.": 5,
        },
    ),
    "primer bell curve": Value(
        1010,
        0.3,
        "That is two standard deviations above the mean.",
        {
            "One standard deviation leaves about 16% above it.": 1005,
            "About 2.5% are lighter than that.": 990,
        },
        slack=0.0003,
    ),
    "primer notebook": Choice(
        "c",
        "speed and Speed are two different names.",
        {
            "a": "The kernel remembers speed until it stops. Compare the two spellings.",
            "b": "print(2 * 12) works. A NameError is always about a name.",
        },
    ),
}


def write_out_a_sum(rng: Generator) -> Question:
    x, a, b = rng.integers(1, 10, 3), rng.integers(2, 6), rng.integers(1, 8)
    terms = a * x + b
    return number(
        "The values of x are {x}. What is Σ({a}x + {b})?",
        np.sum(terms),
        "Write the bracket once for each x: {terms:added} = {answer}.",
        {"The {b} is inside the bracket, so it is added three times.": a * x.sum() + b},
        locals(),
    )


def array_arithmetic(rng: Generator) -> Question:
    x, a = rng.integers(1, 9, 3), rng.integers(1, 6)
    entries, squares = x - a, (x - a) ** 2
    return number(
        "Let x = np.array([{x}]). What is np.sum((x - {a}) ** 2)?",
        np.sum(squares),
        "x - {a} holds {entries}. Square each, and add: {squares:added} = {answer}.",
        {
            "Each entry is squared before anything is added.": np.sum(entries) ** 2,
            "** is a power, and not a multiplication.": 2 * np.sum(entries),
        },
        locals(),
    )


def chain_rule(rng: Generator) -> Question:
    y, x, b = rng.integers(3, 21), rng.integers(2, 7), rng.integers(1, 5)
    inside = y - x * b
    return number(
        "Let f(b) = ({y} − {x}b)². What is its derivative at b = {b}?",
        -2 * x * inside,
        "The inside is {inside}, and its derivative is −{x}. So the answer is 2 × {inside:factor} "
        "× (−{x}) = {answer}.",
        {
            "Multiply by the derivative of the inside as well.": 2 * inside,
            "The derivative of the inside is negative.": 2 * x * inside,
        },
        locals(),
    )


def standard_deviation(rng: Generator) -> Question:
    distances = rng.integers(-5, 6, 2)
    distances, mean = np.r_[distances, -distances.sum()], rng.integers(10, 21)
    values, squares, total = mean + distances, distances**2, distances @ distances
    return number(
        "What is the standard deviation of {values}? Divide by n − 1.",
        np.sqrt(total / 2),
        "The mean is {mean}, and the squared distances from it add up to {squares:added} = "
        "{total}. The variance is {total}/2, and its square root is {answer}.",
        {
            "That is the variance. Take its square root.": total / 2,
            "That divides by n.": np.sqrt(total / 3),
        },
        locals(),
    )
