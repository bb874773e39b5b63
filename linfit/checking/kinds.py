"""Exercises whose answer is a number or a letter, and how each recognises the usual mistakes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs import Array
from .numbers import floats, is_blank, last_place, same, show
from .typed import Unreadable, read_number
from .verdict import BLANK, Verdict, correct, not_yet

ORDINALS = ("first", "second", "third", "fourth")
COMMA = (
    "Python reads a comma as the gap between two numbers. Write a decimal with a point, as in "
    "2.5, and a large number with no comma, as in 2500."
)


def _rounds_to(value: Any, got: Array) -> bool:
    """Could `got` be this value, written with fewer digits?"""
    places = np.vectorize(last_place)(got)
    return same(got, value, 0.501 * places, 0) and same(got, value, 1e-9, 0.1)


@dataclass(frozen=True)
class Value:
    """Work out a number, or a few. `mistakes` maps an explanation to the value that needs it."""

    right: Any
    tolerance: float
    why: str
    mistakes: dict[str, Any] = field(default_factory=dict)
    percent: bool = False  # Is the answer asked for as a percentage?
    advice: str = ""  # follows every wrong answer

    def judge(self, answer: Any) -> Verdict:
        if answer is None or is_blank(answer):
            return BLANK
        try:
            got = self._read(answer)
        except Unreadable as error:
            return not_yet(str(error), self.advice)
        if same(got, self.right, self.tolerance * (1 + 1e-9), 0):
            return correct(self.why)
        return not_yet(f"Got {show(got)}.", self._mistake(got) or self._nudge(got), self.advice)

    def _read(self, answer: Any) -> Array:
        """The answer as floats, in the shape of the right one."""
        count = np.size(self.right)
        parts = list(answer) if isinstance(answer, tuple | list) else [answer]
        parts = [read_number(p, self.percent) if isinstance(p, str) else p for p in parts]
        if any(isinstance(part, tuple) for part in [answer, *parts][count > 1 :]):
            raise Unreadable(COMMA)
        if any(callable(part) for part in parts):
            raise Unreadable("That is a function. Call it, with brackets, to get its value.")
        got = floats(parts)
        if got is None:
            raise Unreadable(f"Got {show(answer)}, which is not made of plain numbers.")
        if got.size != count:
            raise Unreadable(f"Numbers given: {got.size}. Numbers needed: {count}.")
        if not np.isfinite(got).all():
            raise Unreadable(
                f"Got {show(got)}. Look for a division by zero, a missing value, or the root or "
                "logarithm of a negative number."
            )
        return got.reshape(np.shape(self.right))

    def _mistake(self, got: Array) -> str:
        """The nearest mistake that really gives this answer, however wide the tolerance is."""
        fitting = [
            (float(np.max(np.abs(got - value))), why)
            for why, value in self.mistakes.items()
            if _rounds_to(value, got)
            or (same(got, value, 0, 0.003) and same(got, value, self.tolerance, 0))
        ]
        return min(fitting)[1] if fitting else ""

    def _nudge(self, got: Array) -> str:
        """Which way the answer is off. To print the right one would spoil a second attempt."""
        right = np.array(self.right, dtype=float)
        if _rounds_to(right, got):
            return "That is rounded too far. Keep more digits."
        if right.size == 2 and same(got[::-1], right, self.tolerance, 0):
            return "The two numbers are right, but they are in the wrong order."
        if same(-got, right, self.tolerance, 0):
            return "The size is right, but the sign is not."
        sides = np.where(got < right, "too low", "too high")
        sides = np.where(np.abs(got - right) <= self.tolerance, "right", sides)
        if right.ndim:
            return " ".join(f"The {nth} is {side}." for nth, side in zip(ORDINALS, sides))
        if same(got, right, 0, 0.02):
            return f"That is a little {sides}. Check each step, and round only at the end."
        return f"That is {sides}."


@dataclass(frozen=True)
class Choice:
    """Pick a letter. `mistakes` maps each wrong letter to what is wrong with it."""

    right: str
    why: str
    mistakes: dict[str, str]
    advice: str = ""

    @property
    def letters(self) -> list[str]:
        return sorted([self.right, *self.mistakes])

    def judge(self, answer: Any) -> Verdict:
        if answer is None or is_blank(answer):
            return BLANK
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            (answer,) = answer
        if not isinstance(answer, str):
            return not_yet(
                'Put one letter in quotes, as in "a". Without quotes, Python takes a letter for '
                "the name of a variable."
            )
        letter = answer.strip(" ().:\"'").lower()
        if letter == self.right:
            return correct(self.why)
        if letter not in self.mistakes:
            return not_yet(f"Answer with just one of the letters {', '.join(self.letters)}.")
        return not_yet(self.mistakes[letter], self.advice)
