"""The whole analysis: a student's own simulated data, few enough points for a calculator.

Each analysis is a module with a function `analyse(rng, lessons)`, which returns an Analysis.
A plain sentence in one needs no `tr`: it is translated, and filled in, as it is put on a paper.
"""

from collections.abc import Callable
from dataclasses import replace
from string import Template
from typing import Any

from numpy.random import Generator

from ...checking.questions import fill, number
from ...inputs import DataError
from ...support.languages import tr
from ..papers import UNCERTAINTIES, Item, Study
from ..svg import svg
from . import calibration, curve, given_line, line, predictors, weighted
from .parts import Analysis, N, Step, reported

# A homework gets the first analysis that is for one of its lessons. Keys hold these names.
ANALYSES: dict[str, tuple[set[int], Callable[[Generator, list[int]], Analysis]]] = {
    "curve": ({13}, curve.analyse),
    "weighted": ({11}, weighted.analyse),
    "calibration": ({12}, calibration.analyse),
    "predictors": ({8}, predictors.analyse),
    "line": (set(line.FITTING), line.analyse),
    "given line": ({1}, given_line.analyse),
}


def analysis_for(lessons: list[int]) -> str:
    for name, (its_lessons, _) in ANALYSES.items():
        if its_lessons.intersection(lessons):
            return name
    raise DataError("These lessons have no data to analyse. Add another, as in --lessons 0-1.")


def _item(step: Step, lessons: list[int], fields: dict[str, Any]) -> Item | None:
    """None if a mistake could be taken for the answer."""
    tolerance = 0.01 * abs(step.right)  # Three figures are within 0.5%, and may be carried.
    question = number(
        step.text, step.right, step.solution, step.mistakes, fields, tolerance=tolerance
    )
    rounded = reported(step.right, step.right) if step.topic in UNCERTAINTIES else step.rounded
    also_right = [] if rounded is None else [float(rounded)]
    blurs = any(abs(a - b) <= tolerance for a in also_right for b in step.mistakes.values())
    if blurs or not question.is_clear:
        return None
    return replace(
        Item.of(question, min(set(step.lessons).intersection(lessons)), step.topic),
        also_right=also_right,
        follows=[calculation.format_map(fields) for calculation in step.follows],
        is_working=step.is_working,
    )


def _like(earlier: list[Item], items: list[Item]) -> list[Item]:
    """The steps that the class was asked. An earlier release had no working, or no carrying."""
    topics, carries = [item.topic for item in earlier], any(item.follows for item in earlier)
    unasked = {item.topic: f"({item.right:.9g})" for item in items if item.topic not in topics}

    def adapted(item: Item) -> Item:
        follows = [Template(c).safe_substitute(unasked) for c in item.follows if carries]
        return replace(item, follows=[c for c in follows if "$" in c])

    return [adapted(item) for item in items if item.topic in topics]


def draw_analysis(
    rng: Generator, name: str, lessons: list[int], first: int, like: list[Item] | None = None
) -> tuple[Study, list[Item]]:
    """It asks only for the steps that these lessons teach. `first` is its first question.

    A late student's is `like` the class's.
    """
    _, analyse = ANALYSES[name]
    while True:
        analysis = analyse(rng, lessons)
        fields = {**analysis.fields, "n": N}
        steps = [step for step in analysis.steps if set(step.lessons).intersection(lessons)]
        drawn = (_item(step, lessons, {**fields, **step.fields}) for step in steps)
        if len(items := list(filter(None, drawn))) == len(steps):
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
        columns=analysis.columns,
        picture=svg(analysis.picture),
        task=fill(["Write a few sentences for someone who has not seen the data.", *asked], fields),
        rubric=list(map(tr, rubric)),
        model=fill(model, fields),
        worth=len(rubric),
    )
    return study, _like(like, items) if like else items
