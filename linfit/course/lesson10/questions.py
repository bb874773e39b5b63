"""Lesson 10's practice questions."""

import numpy as np
from numpy.random import Generator

from ...checking.questions import (
    Question,
    choice,
    factor,
    num,
    number,
    pick,
)
from .. import faults


def read_a_power_law(rng: Generator) -> Question:
    power, k = pick(rng, [-2, -1.5, -0.5, 0.5, 0.75, 1.5, 2.5]), pick(rng, [2, 3, 4, 10])
    return number(
        f"A fit gives ln y = {rng.integers(5, 30) / 10} + {factor(power)} ln x. "
        f"When x is multiplied by {k}, by what factor is y multiplied?",
        float(k) ** power,
        f"This is a power law with the power {num(power)}. "
        f"The factor is {k}^{factor(power)} = {num(float(k) ** power)}.",
        {
            "The slope is a power, not a multiplier.": k * power,
            "That is the change in ln y. Undo the logarithm.": power * np.log(k),
        },
    )


def read_steady_growth(rng: Generator) -> Question:
    rate, days = pick(rng, [-0.2, -0.1, -0.05, 0.05, 0.1, 0.2]), rng.integers(5, 15)
    return number(
        f"A fit gives ln y = {rng.integers(5, 60) / 10} + {factor(rate)}x, with x in days. "
        f"By what factor is y multiplied in {days} days?",
        np.exp(rate * days),
        f"ln y changes by {days} × {factor(rate)} = {num(rate * days)}. "
        f"So y is multiplied by exp({num(rate * days)}) = {num(np.exp(rate * days))}.",
        {
            "That is the change in ln y. Undo the logarithm.": rate * days,
            "That is the factor for one day.": np.exp(rate),
            "The daily changes multiply. They do not add.": 1 + rate * days,
        },
    )


def act_on_a_diagnosis(rng: Generator) -> Question:
    remedies = {
        "none": "Keep the line, and report its interval.",
        "curvature": "Try a logarithm, or fit a curve.",
        "outlier": "Check one record, and fit both ways.",
        "unequal spread": "Use weights, or try the logarithm of y.",
    }
    otherwise = "That is for a different picture:"
    return faults.question(rng, "What do you do next?", remedies, otherwise)


def write_a_conclusion(rng: Generator) -> Question:
    b, margin, low = rng.integers(20, 60) / 10, rng.integers(4, 15) / 10, rng.integers(1, 5)
    high = low + rng.integers(6, 12)
    interval = f"(95% interval {b - margin:.1f} to {b + margin:.1f})"
    return choice(
        rng,
        f"In a simulated survey, students reported from {low} to {high} hours of study a week. "
        f"The slope of mark on hours is {b} {interval}, and the residuals show no pattern. "
        "Which conclusion can you defend?",
        f"From {low} to {high} hours, each extra hour goes with about {b} more marks {interval}.",
        "A conclusion says what was found, how sure it is, and over what range. The hours were "
        "only observed, so it says “goes with”.",
        {
            f"From {low} to {high} hours, each extra hour will raise your mark by about {b} "
            f"{interval}.": "The hours were observed, not set, so there may be a confounder.",
            f"Up to {3 * high} hours, each extra hour goes with about {b} more marks {interval}.": (
                "That goes far beyond the data."
            ),
            f"From {low} to {high} hours, 95% of the students gain between {b - margin:.1f} and "
            f"{b + margin:.1f} marks an hour.": "The interval is for the slope, not for students.",
        },
    )


QUESTIONS = [read_a_power_law, read_steady_growth, act_on_a_diagnosis, write_a_conclusion]
