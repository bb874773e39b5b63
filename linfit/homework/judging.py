"""Judge a paper's answers by the key alone. One slip costs one mark, however far it is carried."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from string import Template

from ..checking.kinds import Value
from ..checking.numbers import last_figure, nth_figure, show
from ..support.languages import deferred, tr
from ..support.typed import Unreadable, read_number
from .answers import Answer
from .papers import UNCERTAINTIES, Item, Paper

NO_ANSWER, UNREADABLE = deferred("No answer was given."), deferred("The answer could not be read.")
CARRIED = deferred("This follows rightly from your own earlier answers, so it earns the mark.")


@dataclass(frozen=True)
class Judged:
    given: str
    is_right: bool
    feedback: str  # for the student
    mistake: str = ""  # for the teacher, if it is one with a name
    note: str = ""  # on how the answer was read
    is_carried: bool = False  # It is right only given the student's earlier answers.


def _rounding(value: float, figures: int) -> float:
    """How far an answer may be from the number that the student had before rounding it."""
    return min(last_figure(value), nth_figure(value, figures)) / 2


@dataclass(frozen=True)
class Earlier:
    """A student's answer to an earlier step."""

    value: float
    item: Item

    @property
    def is_the_keys(self) -> bool:
        return abs(self.value - float(self.item.right)) <= nth_figure(self.value, 3) / 2

    def around(self, may_be_rounded: bool) -> set[float]:
        """Numbers that the student may have gone on with. A square is least between the ends."""
        figures = [2, 3] if self.item.also_right else [3]  # A report may keep fewer.
        doubts = [_rounding(self.value, n) for n in figures if may_be_rounded]
        return {self.value + side * doubt for doubt in [0, *doubts] for side in (-1, 1)}


def _follows(item: Item, value: float, calculation: str, earlier: dict[str, Earlier]) -> bool:
    formula = Template(calculation)
    topics = formula.get_identifiers()
    # An answer of 0 would give the later ones with no work.
    if not all(topic in earlier and earlier[topic].value for topic in topics):
        return False
    # The key's answers, unrounded, lead to the key's answer, which has been tried already.
    has_a_slip = not all(step.is_the_keys for step in earlier.values())
    with suppress(Unreadable):  # such as the root of a negative number
        results = [
            read_number(formula.substitute({t: f"({n:.7g})" for t, n in zip(topics, numbers)}))
            for numbers in product(*(earlier[topic].around(has_a_slip) for topic in topics))
        ]
        rounding = _rounding(value, 2) if value and item.topic in UNCERTAINTIES else 0
        allowed = max(0.01 * abs(value), rounding)
        return min(results) - allowed <= value <= max(results) + allowed
    return False


def _what_is_wrong(item: Item, value: float | str) -> tuple[str, str]:
    """What to tell the student, and the named mistake if it is one."""
    if isinstance(item.right, str):
        named = next((why for letter, why in item.mistakes if letter == value), "")
        return named, named
    # Two mistakes may have the same words, so each is judged under a label.
    labelled = {f"[mistake {k}]": pair for k, pair in enumerate(item.mistakes)}
    mistakes = {label: wrong for label, (wrong, _) in labelled.items()}
    answer = Value(item.right, item.tolerance, "", mistakes, item.percent, slack=item.slack)
    message = answer.judge(value).message
    named = next((why for label, (_, why) in labelled.items() if label in message), "")
    return named or message, named


def judge(item: Item, answer: Answer | None, earlier: dict[str, Earlier]) -> Judged:
    if answer is None:
        return Judged("", False, tr(NO_ANSWER), NO_ANSWER)
    value = answer.value
    if value is None:
        return Judged(answer.typed[:200], False, tr(UNREADABLE), UNREADABLE, answer.note)
    given = value if isinstance(value, str) else show(value)
    if item.accepts(value):
        return Judged(given, True, tr("Correct."), note=answer.note)
    if any(_follows(item, float(value), calculation, earlier) for calculation in item.follows):
        return Judged(given, True, tr(CARRIED), note=answer.note, is_carried=True)
    return Judged(given, False, *_what_is_wrong(item, value), answer.note)


def judge_paper(paper: Paper, found: dict[int, Answer]) -> list[Judged]:
    judged: list[Judged] = []
    earlier: dict[str, Earlier] = {}
    for number, item in paper.numbered:
        answer = found.get(number)
        judged.append(judge(item, answer, earlier))
        if number >= paper.study.first and answer and isinstance(answer.value, float):
            earlier[item.topic] = Earlier(answer.value, item)
    return judged
