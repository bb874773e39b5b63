"""A question with fresh numbers. Practice, homework and printed sheets all draw on these.

A kind of question is a function from a random generator to a Question. Its words are plain text,
so that they read the same in a notebook, on paper and in a spreadsheet.

A question that is to be translated cannot use f-strings. Its texts are templates, and it gives
one mapping of fields for them all, usually `locals()`. See `fill`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isnan
from string import Formatter, ascii_lowercase
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeVar

import numpy as np
from numpy.random import Generator

from ..inputs import DataError
from ..support.languages import sentences, tr
from .kinds import Choice, Value
from .numbers import as_reported, floats, nth_figure, show

if TYPE_CHECKING:
    from ..drawing.scenes import Scene

T = TypeVar("T")
Text = str | list[str]  # a template, or several that follow one another
Fields = Mapping[str, Any] | None  # With none, a text has no fields, and its braces are its own.
MOST_DRAWS = 1000
TOO_SMALL = (
    "Its answers, such as {answer}, are so small that 0 would always be marked right. Give a "
    "smaller tolerance=, or ask in other units."
)
ARRAYS = re.compile(r"(?:[a-zA-Z_]\w* = np\.array\(\[[^]]*\]\)(?:; )?)+$", re.ASCII)


@dataclass(frozen=True)
class Question:
    text: str
    answer: Value | Choice
    solution: str  # worked for these very numbers
    options: tuple[str, ...] = ()  # of a choice, in the order of their letters
    picture: "Scene | None" = None
    blurs: bool = False  # Does rounding for a report make a mistake look like the answer?

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return list(zip(ascii_lowercase, self.options))

    @property
    def confusion(self) -> str:
        """Why the answer and the named mistakes cannot all be told apart. Nothing, if they can."""
        if isinstance(self.answer, Choice):
            return "Two options are the same." if len(set(self.options)) < len(self.options) else ""
        if self.blurs:
            return "Rounded for a report, a mistake looks like the answer."
        mistakes, reach = self.answer.mistakes, 2 * self.answer.tolerance
        for why, value in mistakes.items():
            if isnan(value):
                return f'The mistake "{why}" gives nan.'
            if abs(value - self.answer.right) <= reach:
                if 0 < abs(self.answer.right) <= self.answer.tolerance:
                    return TOO_SMALL.format(answer=show(self.answer.right))
                return f'The mistake "{why}" gives the right answer, or nearly.'
        for one, other in combinations(mistakes, 2):
            if abs(mistakes[one] - mistakes[other]) <= reach:
                return f'The mistakes "{one}" and "{other}" give the same number, or nearly.'
        return ""


Kind = Callable[[Generator], Question]


def ask(kind: Kind, rng: Generator) -> Question:
    """A question of this kind, drawn again if a mistake would happen to give the right answer."""
    for _ in range(MOST_DRAWS):
        if not (question := kind(rng)).confusion:
            return question
    raise DataError(
        f"The question {kind.__name__} was drawn {MOST_DRAWS} times, and was never clear. "
        f"{question.confusion}"
    )


def vet_answer(right: Any) -> None:
    """Refuse a right answer that nobody could give."""
    numbers = floats(right)
    if numbers is None or not np.isfinite(numbers).all():
        raise DataError(f"The right answer must be a finite number, but it is {show(right)}.")


def number(
    text: Text,
    right: SupportsFloat,
    solution: Text,
    mistakes: dict[str, SupportsFloat],
    fields: Fields = None,
    *,
    tolerance: float | None = None,
    percent: bool = False,
    uncertainty: bool = False,
    picture: "Scene | None" = None,
) -> Question:
    """Unless a tolerance is given, three significant figures are always enough.

    An `uncertainty` may also be rounded as for a report, unless a mistake then looks the same.
    Besides the `fields`, the texts have {answer}.
    """
    vet_answer(right)
    right = float(right)
    fields = None if fields is None else {**fields, "answer": right}
    if tolerance is None:
        third_figure = nth_figure(right, 3) if abs(right) > 1e-9 else 0.001
        exact = abs(right - round(right, 3)) < 1e-9
        tolerance = 0.51 * third_figure if exact else 0.01 * abs(right)
    named = {_explanation(why, fields): float(value) for why, value in mistakes.items()}
    rounded = _unmistakable(right, named.values(), tolerance) if uncertainty else []
    answer = Value(right, tolerance, "", named, percent, also_right=rounded)
    blurs = uncertainty and len(rounded) < 2
    return Question(fill(text, fields), answer, fill(solution, fields), (), picture, blurs)


def _unmistakable(right: float, mistakes: Iterable[float], tolerance: float) -> list[float]:
    """The rounded forms of an uncertainty that no mistake gives, rounded or not."""
    wrong = [form for value in mistakes for form in [value, *map(float, as_reported(value))]]
    forms = map(float, as_reported(right))
    return [form for form in forms if all(abs(form - other) > tolerance for other in wrong)]


def choice(
    rng: Generator,
    text: Text,
    right: str,
    solution: Text,
    wrong: dict[str, str],
    fields: Fields = None,
    *,
    order: Sequence[str] | None = None,
    picture: "Scene | None" = None,
) -> Question:
    """`wrong` maps each wrong option to its explanation. With no `order`, they are shuffled."""
    options = tuple(order or shuffled(rng, [right, *wrong]))
    letter = dict(zip(options, ascii_lowercase))
    mistakes = {letter[option]: _explanation(why, fields) for option, why in wrong.items()}
    shown = tuple(fill(option, fields) for option in options)
    answer = Choice(letter[right], "", mistakes, options=shown)
    return Question(fill(text, fields), answer, fill(solution, fields), shown, picture)


class _Writer(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if write := {"added": added, "factor": factor}.get(format_spec):
            return write(value)
        if format_spec or isinstance(value, str):
            return format(value, format_spec)
        return listed(value) if np.ndim(value) else num(value)


def fill(text: Text, fields: Fields) -> str:
    """Translate a template, and write in its fields.

    A number is written by `num`, and several by `listed`, unless the field has a format:
    {b:factor}, {terms:added}, or one of Python's own, such as {p:.1%}.
    """
    if isinstance(text, list):
        return sentences(*(fill(part, fields) for part in text))
    return tr(text) if fields is None else _Writer().vformat(tr(text), (), fields)


def _explanation(why: str, fields: Fields) -> str:
    """One with no field stays English until it is shown, since it is also the mistake's name."""
    return fill(why, fields) if fields and "{" in why else why


def pick(rng: Generator, items: Iterable[T]) -> T:
    return shuffled(rng, items)[0]


def shuffled(rng: Generator, items: Iterable[T]) -> list[T]:
    listed = list(items)
    return [listed[i] for i in rng.permutation(len(listed))]


def num(value: Any) -> str:
    """A number for a question's text, with a real minus sign."""
    value = float(value)
    text = f"{value:z.6g}" if round(value, 3) == round(value, 9) else f"{value:z.4g}"
    return (f"{float(text):.0f}" if "e+" in text else text).replace("-", "−")


def factor(value: Any) -> str:
    """A number that follows a sign: in brackets if it is negative."""
    return f"({num(value)})" if value < 0 else num(value)


def listed(values: Iterable[Any]) -> str:
    return ", ".join(map(num, values))


def added(values: Iterable[Any]) -> str:
    """3 − 1 + 4"""
    return " + ".join(map(num, values)).replace("+ −", "− ")


def points(x: Iterable[Any], y: Iterable[Any]) -> str:
    return ", ".join(f"({num(a)}, {num(b)})" for a, b in zip(x, y))


def arrays(**columns: Iterable[Any]) -> str:
    """Data to fit, as one line of Python that can be copied into a cell."""
    written = {
        name: ", ".join(f"{value:g}" for value in values) for name, values in columns.items()
    }
    return "; ".join(f"{name} = np.array([{values}])" for name, values in written.items())


def laid_out(text: str) -> str:
    """A question as it is shown: the arrays that end it have a line of their own."""
    found = ARRAYS.search(text)
    return f"{text[: found.start()].rstrip()}\n{found[0]}" if found else text


def equation(intercept: Any, slope: Any) -> str:
    """ŷ = 3 − 2x"""
    size = "" if abs(slope) == 1 else num(abs(slope))
    return f"ŷ = {num(intercept)} {'−' if slope < 0 else '+'} {size}x"
