"""Judge a paper's answers by the key alone. One slip costs one mark, however far it is carried."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from string import Template
from typing import Any

import numpy as np

from ..checking.kinds import Value
from ..checking.numbers import last_figure, nth_figure, show
from ..support.languages import DataError, deferred, tr
from ..support.typed import OPERATORS
from .answers import Answer
from .papers import UNCERTAINTIES, Item, Paper

UNREADABLE = deferred("The answer could not be read.")
CARRIED = deferred("This follows rightly from your own earlier answers, so it earns the mark.")
# What a calculation may call. It is tried on many answers at once: a row for each try, and a
# column for each point of the data.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": np.sqrt,
    "sum": partial(np.sum, axis=-1, keepdims=True),
    "farthest": lambda e: np.take_along_axis(e, abs(e).argmax(-1, keepdims=True), -1),
}


@dataclass(frozen=True)
class Judged:
    given: str
    is_right: bool
    feedback: str  # for the student
    mistake: str = ""  # for the teacher, if it is one with a name
    is_carried: bool = False  # It is right only given the student's other answers.


def _rounding(value: float, figures: int) -> float:
    """How far an answer may be from the number that the student had before rounding it."""
    return min(last_figure(value), nth_figure(value, figures)) / 2


def _is_the_keys(value: float, item: Item) -> bool:
    return abs(value - float(item.right)) <= nth_figure(value, 3) / 2


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    """Arithmetic on arrays, and nothing else, since a key may come from someone else."""
    match node:
        case ast.Constant(int() | float() as number):
            return np.float64(number)
        case ast.Name(name) if name in names:
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            operate = np.power if isinstance(op, ast.Pow) else OPERATORS[type(op)]
            return operate(_value(left, names), _value(right, names))
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_value(argument, names))
    raise DataError(f"The key is damaged: it cannot work out {ast.unparse(node)}.")


class Carrying:
    """What follows from one student's answers to the analysis."""

    def __init__(self, paper: Paper, found: dict[int, Answer]) -> None:
        self.data = {column.name: np.array(column.values) for column in paper.study.columns}
        steps = paper.numbered[paper.study.first - 1 :]
        self.steps = {item.topic: item for _, item in steps}
        self.given: dict[str, float] = {}
        for number, item in steps:
            if number in found and isinstance(value := found[number].value, float):
                # One wrong number for all the working would give the slope and r with no work.
                is_filler = item.is_working and value in self.given.values()
                if item.accepts(value) or not is_filler:
                    self.given[item.topic] = value

    def _spans(self, topic: str, may_be_rounded: bool) -> list[set[float]]:
        """What the student may have gone on with. Each is a range, given by its ends and middle."""
        item, value = self.steps[topic], self.given.get(topic)
        # They may have left their working out, or have used Python in its place.
        spans = [{float(item.right)}] if item.is_working else []
        if not value:  # An answer of 0 would give the later ones with no work.
            return spans
        if not may_be_rounded or item.is_working and _is_the_keys(value, item):
            return [*spans, {value}]
        figures = [2, 3] if item.also_right else [3]  # A report may keep fewer.
        return [
            *spans,
            {value + side * _rounding(value, n) for n in figures for side in (-1, 0, 1)},
        ]

    def leads_to(self, item: Item, value: float, calculation: str) -> bool:
        used, topics = Template(calculation).get_identifiers(), list(self.steps)
        if not self.steps.keys() >= set(used):
            return False
        # The key's answers, unrounded, lead to the key's answer, which has been tried already.
        before = {*topics[: topics.index(item.topic)], *used} & self.given.keys()
        has_a_slip = not all(_is_the_keys(self.given[t], self.steps[t]) for t in before)
        rounding = _rounding(value, 2) if value and item.topic in UNCERTAINTIES else 0
        allowed = max(0.01 * abs(value), rounding)
        formula = ast.parse(calculation.replace("^", "**").replace("$", ""), mode="eval").body
        for spans in product(*(self._spans(topic, has_a_slip) for topic in used)):
            tries = np.array(list(product(*spans))).T[..., None]
            with np.errstate(all="ignore"):  # such as the root of a negative number
                results = _value(formula, self.data | dict(zip(used, tries)))
            results = results[np.isfinite(results)]
            if results.size and results.min() - allowed <= value <= results.max() + allowed:
                return True
        return False


def judge(item: Item, answer: Answer | None, carrying: Carrying) -> Judged:
    if answer is None:
        return Judged("", False, tr("No answer was given."))
    if (value := answer.value) is None:
        return Judged(answer.typed[:200], False, tr(UNREADABLE), UNREADABLE)
    given = value if isinstance(value, str) else show(value)
    if item.accepts(value):
        return Judged(given, True, tr("Correct."))
    if isinstance(value, str):
        why = dict(item.mistakes).get(value, "")
        return Judged(given, False, why, why)
    if any(carrying.leads_to(item, value, calculation) for calculation in item.follows):
        return Judged(given, True, tr(CARRIED), is_carried=True)
    by_place = {str(k): wrong for k, (wrong, _) in enumerate(item.mistakes)}  # Words may repeat.
    verdict = Value(item.right, item.tolerance, "", by_place, slack=item.slack).judge(value)
    why = item.mistakes[int(verdict.mistake)][1] if verdict.mistake else ""
    return Judged(given, False, why or verdict.message, why)


def judge_paper(paper: Paper, found: dict[int, Answer]) -> list[Judged]:
    carrying = Carrying(paper, found)
    return [judge(item, found.get(number), carrying) for number, item in paper.numbered]
