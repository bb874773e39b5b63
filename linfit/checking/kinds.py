"""Exercises whose answer is a number or a letter, and how each recognises the usual mistakes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs import Array
from ..support.languages import deferred, listing, sentences, tr
from ..support.typed import Unreadable, read_letter, read_number, read_words
from .numbers import as_reported, floats, is_blank, last_figure, last_place, same, show
from .verdict import Verdict, blank, correct, not_yet

COMMA = deferred(
    "Python reads a comma as the gap between two numbers. Write a decimal with a point, as in "
    "2.5, and a large number with no comma, as in 2500."
)
NO_ROOT = deferred("Look for the root or logarithm of a negative number.")
IN_TURN = [  # what is said of each of several numbers
    {
        "right": deferred("The first is right."),
        "sign": deferred("The first is of the wrong sign."),
        "low": deferred("The first is too low."),
        "high": deferred("The first is too high."),
    },
    {
        "right": deferred("The second is right."),
        "sign": deferred("The second is of the wrong sign."),
        "low": deferred("The second is too low."),
        "high": deferred("The second is too high."),
    },
    {
        "right": deferred("The third is right."),
        "sign": deferred("The third is of the wrong sign."),
        "low": deferred("The third is too low."),
        "high": deferred("The third is too high."),
    },
    {
        "right": deferred("The fourth is right."),
        "sign": deferred("The fourth is of the wrong sign."),
        "low": deferred("The fourth is too low."),
        "high": deferred("The fourth is too high."),
    },
]


def _rounds_to(
    value: Any, got: Array, most: float = 0.1, place: Callable[[float], float] = last_place
) -> Array:
    """For each number: could it be this value written with fewer digits, and changed little?"""
    places = np.reshape([place(number) for number in got.flat], got.shape)
    return np.abs(got - value) <= np.minimum(0.501 * places, most * np.abs(value) * (1 + 1e-9))


@dataclass(frozen=True)
class Value:
    """Work out a number, or a few.

    `mistakes` maps an explanation to the value that needs it. In a pair, nan stands for any number.
    """

    right: Any
    tolerance: Any  # one for all the numbers, or one for each
    why: str
    mistakes: dict[str, Any] = field(default_factory=dict)
    percent: bool = False  # Is the answer asked for as a percentage?
    advice: str = ""  # follows every wrong answer
    slack: float = 0  # the share by which chance or a rough rule can move a mistake's value
    also_right: Sequence[Any] = ()
    uncertainty: bool = False  # Is the last number one? Then it may be rounded as for a report.
    if_refused: str = ""  # the likely cause, if linfit refuses the numbers in the learner's cell

    def judge(self, answer: Any) -> Verdict:
        if answer is None or is_blank(answer):
            return blank()
        try:
            got = self._read(answer)
        except Unreadable as error:
            return not_yet(str(error), tr(self.advice))
        mistake = self._mistake(got)
        if self._reports(self.right, got) or (self._passes(got) and not mistake):
            return correct(tr(self.why))
        cause = tr(mistake) or self._nudge(got)
        return not_yet(tr("Got {got}.", got=show(got)), cause, tr(self.advice), mistake=mistake)

    @property
    def _dust(self) -> float:
        """What the computer's own rounding can leave, at the size of this answer."""
        return 1e-9 * min(1, float(np.max(np.abs(self.right) + self.tolerance)) or 1)

    def _passes(self, got: Any) -> bool:
        reach = np.multiply(self.tolerance, 1 + 1e-9)
        return any(same(got, right, reach, 0) for right in [self.right, *self.also_right])

    def _reports(self, numbers: Any, got: Array) -> bool:
        """Is the answer these numbers, rounded for a report?"""
        return self.uncertainty and any(same(got, form, 0) for form in as_reported(numbers))

    def _read(self, answer: Any) -> Array:
        """The answer as floats, in the shape of the right one."""
        count = np.size(self.right)
        parts = list(answer) if isinstance(answer, tuple | list) else [answer]
        parts = [read_number(p, self.percent) if isinstance(p, str) else p for p in parts]
        for part in parts if count > 1 else [answer, *parts]:
            if isinstance(part, tuple) and len(part) > 1 and isinstance(part[0], int):
                raise Unreadable(COMMA)
            if isinstance(part, complex):
                raise Unreadable(sentences(tr("That is not a real number."), tr(NO_ROOT)))
        if any(callable(part) for part in parts):
            raise Unreadable("That is a function. Call it, with brackets, to get its value.")
        found: list[float] = []
        for part in parts:
            if (numbers := floats(part)) is None:
                raise Unreadable("Got {got}, which is not made of plain numbers.", got=show(part))
            found += numbers.flat
        got = np.array(found)
        if got.size != count:
            raise Unreadable(
                "Numbers given: {given}. Numbers needed: {needed}.",
                given=got.size,
                needed=count,
            )
        if not np.isfinite(got).all():
            raise Unreadable(
                "Got {got}. Look for a division by zero, a missing value, or the root or "
                "logarithm of a negative number.",
                got=show(got),
            )
        return got.reshape(np.shape(self.right))

    def _mistake(self, got: Array) -> str:
        """The nearest mistake that really gives this answer, however wide the tolerance is."""
        fitting = [
            (float(np.nanmax(np.abs(got - value))), why)
            for why, value in self.mistakes.items()
            if self._gives(np.array(value, dtype=float), got) or self._reports(value, got)
        ]
        return min(fitting)[1] if fitting else ""

    def _gives(self, mistake: Array, got: Array) -> bool:
        size, gap = np.abs(mistake), np.abs(got - mistake)
        if (gap > 0.1 * size + self.tolerance).any():
            return False
        scale = np.maximum(1, size / np.maximum(np.abs(self.right), self._dust))
        reach = np.maximum(np.minimum(0.003 * size, 2 * scale * self.tolerance), self.slack * size)
        unaffected = np.isnan(mistake) | (mistake == self.right) & (gap <= self.tolerance)
        if not np.all((gap <= reach + self._dust) | unaffected | _rounds_to(mistake, got, 0.05)):
            return False
        right_rounded = _rounds_to(self.right, got).all()
        mistake_rounded = _rounds_to(mistake, got).all() and not right_rounded
        its_digits = same(got, mistake, self._dust) or mistake_rounded
        if self._passes(mistake):  # Only its very digits can tell it from a right answer.
            distinct = not same(mistake, self.right, 0, 0.01)
            return distinct and bool(its_digits or same(got, mistake, 0, 5e-4))
        return bool(its_digits) or not (self._passes(got) or right_rounded)

    def _nudge(self, got: Array) -> str:
        """Which way the answer is off. To print the right one would spoil a second attempt."""
        right = np.array(self.right, dtype=float)
        good = np.abs(got - right) <= self.tolerance
        if np.all(good | _rounds_to(right, got) | _rounds_to(right, got, 0.02, last_figure)):
            return tr("That is rounded too far. Keep more digits.")
        if right.size == 2 and self._passes(got[::-1]):
            return tr("The two numbers are right, but they are in the wrong order.")
        if self._passes(-got):
            return tr("The size is right, but the sign is not.")
        if right.ndim:
            opposite = np.abs(got + right) <= self.tolerance
            sides = np.select([good, opposite, got < right], ["right", "sign", "low"], "high")
            return sentences(*(tr(said[side]) for said, side in zip(IN_TURN, sides)))
        if not same(got, right, 0, 0.02):
            return tr("That is too low.") if got < right else tr("That is too high.")
        if got < right:
            return tr("That is a little too low. Check each step, and round only at the end.")
        return tr("That is a little too high. Check each step, and round only at the end.")


@dataclass(frozen=True)
class Choice:
    """Pick a letter. `mistakes` maps each wrong letter to what is wrong with it."""

    right: str
    why: str
    mistakes: dict[str, str]
    advice: str = ""
    options: Sequence[str] = ()  # their words, in the order of their letters

    @property
    def letters(self) -> list[str]:
        return sorted([self.right, *self.mistakes])

    def letter_in(self, text: str) -> str:
        """The option that a text picks, by its letter or by its words. Nothing, if none."""
        if (letter := read_letter(text)) in self.letters:
            return letter
        by_words = dict(zip(map(read_words, self.options), self.letters))
        return by_words.get(read_words(text), "")

    def judge(self, answer: Any) -> Verdict:
        if answer is None or is_blank(answer):
            return blank()
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            (answer,) = answer
        if not isinstance(answer, str):
            return not_yet(
                tr(
                    'Put one letter in quotes, as in "a". Without quotes, Python takes a letter '
                    "for the name of a variable."
                )
            )
        letter = self.letter_in(answer)
        if letter == self.right:
            return correct(tr(self.why))
        if letter not in self.mistakes:
            return not_yet(
                tr("Answer with just one of the letters {letters}.", letters=listing(self.letters))
            )
        mistake = self.mistakes[letter]
        return not_yet(tr(mistake), tr(self.advice), mistake=mistake)
