"""Scoring a line that someone suggests, for a student who cannot yet find the best one."""

from numpy.random import Generator

from ...checking.questions import equation
from ...checking.samples import sxy
from ...regression import fit
from .line import COMPARISON, Sample
from .parts import Analysis, Step


def analyse(rng: Generator, lessons: list[int]) -> Analysis:
    sample = Sample(rng)
    x, y, new_x, best = sample.x, sample.y, sample.new_x, fit(sample.x, sample.y)
    a, b = round(best.intercept + rng.uniform(-1, 1)), round(best.slope, 1)
    e, line, mean = y - a - b * x, equation(a, b), y.mean()
    terms, sse, sst, miss = e**2, float(e @ e), sxy(y, y), abs(e).max()
    steps = [
        Step(
            (1,),
            "score_the_line",
            "Someone suggests the line {line}. What is its sum of squares S on your data?",
            sse,
            "It is Σe² = {terms:added} = {answer}.",
            {"Square each residual before you add.": abs(e).sum()},
        ),
        Step(
            (1,),
            "score_the_flat_line",
            "What is the sum of squares S of the flat line at the mean of y?",
            sst,
            "The mean is {mean}, and S = Σ(y − ȳ)² = {sst}.",
            {"Subtract the mean from each y before you square.": y @ y},
        ),
        Step(
            (1,),
            "predict",
            "What y does the line {line} predict at x = {new_x}?",
            a + b * new_x,
            "It is {a} + {b:factor} × {new_x} = {answer}.",
            {"Add the intercept.": b * new_x},
        ),
    ]
    return sample.analysis(steps, [COMPARISON], locals())
