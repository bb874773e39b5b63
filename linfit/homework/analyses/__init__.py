"""The whole analysis: a student's own simulated data, few enough points for a calculator.

Each analysis is a module with a function `analyse(rng, lessons)`, which returns an Analysis.
A plain sentence in one needs no `tr`: it is translated, and filled in, as it is put on a paper.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from string import Template
from typing import Any

import numpy as np
from numpy.random import Generator

from ...checking.questions import fill, number
from ...drawing.marks import Axis, Mark, Panel, gaps
from ...drawing.scenes import Board, Scene
from ...inputs import DataError
from ...support.languages import tr, tr_as
from ..papers import UNCERTAINTIES, Column, Item, Study
from ..svg import svg
from . import calibration, curve, line, predictors, weighted
from .parts import Analysis, N, Step, reported

# A homework gets the first analysis that is for one of its lessons. Keys hold these names.
ANALYSES: dict[str, tuple[set[int], Callable[[Generator, list[int]], Analysis]]] = {
    "curve": ({13}, curve.analyse),
    "weighted": ({11}, weighted.analyse),
    "calibration": ({12}, calibration.analyse),
    "predictors": ({8}, predictors.analyse),
    "line": (line.FITTING, line.analyse),
    "given line": ({1}, line.analyse),
}


def analysis_for(lessons: list[int]) -> str:
    for name, (its_lessons, _) in ANALYSES.items():
        if its_lessons.intersection(lessons):
            return name
    raise DataError("These lessons have no data to analyse. Add another, as in --lessons 0-1.")


def _item(step: Step, lesson: int, shared: Mapping[str, Any]) -> Item | None:
    """None if a mistake could be taken for the answer."""
    fields = {**shared, **step.fields, "n": N}
    tolerance = 0.01 * abs(step.right)  # Three figures are within 0.5%, and may be carried.
    question = number(
        step.text, step.right, step.solution, step.mistakes, fields, tolerance=tolerance
    )
    rounded = reported(step.right, step.right) if step.topic in UNCERTAINTIES else step.rounded
    also_right = [] if rounded is None else [float(rounded)]
    blurs = any(abs(a - b) <= tolerance for a in also_right for b in step.mistakes.values())
    if blurs or question.confusion:
        return None
    return replace(
        Item.of(question, lesson, step.topic),
        also_right=also_right,
        follows=[calculation.format_map(fields) for calculation in step.follows],
        is_working=step.is_working,
    )


def _picture(labels: dict[str, str], data: Mapping[str, Any]) -> Scene:
    """y against x, with the error bars or the rain if the data has them."""
    x, y, sigma = data["x"], data["y"], data.get("sigma", 0)
    wet = data.get("wet", np.zeros(N, bool))
    legend = {"data": tr_as("weather", "dry"), "other dots": tr_as("weather", "rain")}
    panel = Panel(Axis.around(labels["x"], x), Axis.around(labels["y"], [y - sigma, y + sigma]))
    bars = [gaps(panel, "error bar", x, y - sigma, y + sigma)] if "sigma" in data else []
    marks = [Mark(panel, "data", x[~wet], y[~wet]), Mark(panel, "other dots", x[wet], y[wet])]
    return Scene(Board([panel], height=230, legend=legend if wet.any() else {}), bars + marks)


def _like(earlier: list[Item], items: list[Item]) -> list[Item]:
    """The steps that the class was asked. An earlier release had no working, or no carrying."""
    topics, carries = [item.topic for item in earlier], any(item.follows for item in earlier)
    unasked = {item.topic: f"({item.right:.9g})" for item in items if item.topic not in topics}
    kept = []
    for item in items:
        if item.topic in topics:
            follows = [Template(c).safe_substitute(unasked) for c in item.follows if carries]
            kept.append(replace(item, follows=[c for c in follows if "$" in c]))
    return kept


def draw_analysis(
    rng: Generator, name: str, lessons: list[int], first: int, like: list[Item] | None = None
) -> tuple[Study, list[Item]]:
    """It asks only for the steps that these lessons teach. `first` is its first question.

    A late student's is `like` the class's.
    """
    its_lessons, analyse = ANALYSES[name]
    while True:
        analysis = analyse(rng, lessons)
        fields = analysis.fields
        drawn = [
            _item(step, min(taught), fields)
            for step in analysis.steps
            if (taught := set(step.lessons or its_lessons).intersection(lessons))
        ]
        if len(items := list(filter(None, drawn))) == len(drawn):
            break
    asked, rubric, model = map(list, zip(*analysis.conclusion))
    story = [
        "This data is simulated, and it is yours alone.",
        analysis.story,
        "Keep at least five digits in your working, and round only your answers.",
    ]
    study = Study(
        first=first,
        analysis=name,
        lessons=lessons,
        story=fill(story, fields),
        columns=[Column(k, label, fields[k].tolist()) for k, label in analysis.labels.items()],
        picture=svg(_picture(analysis.labels, fields)),
        task=fill(["Write a few sentences for someone who has not seen the data.", *asked], fields),
        rubric=list(map(tr, rubric)),
        model=fill(model, fields),
        worth=len(rubric),
    )
    return study, _like(like, items) if like else items
