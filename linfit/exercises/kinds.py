"""Three kinds of exercise, each able to judge an answer and to recognise the usual mistakes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from html import escape
from inspect import getclosurevars, isfunction, signature
from io import StringIO
from typing import Any, Literal

import numpy as np

from ..inputs import Array


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["Not attempted yet", "Not mended yet", "Correct", "Not yet"]
    message: str

    def __repr__(self) -> str:
        return f"{self.status}. {self.message}"

    def _repr_html_(self) -> str:
        colour = {"Correct": "#009E73", "Not yet": "#D55E00"}.get(self.status, "#888888")
        return (
            f'<div style="border-left:5px solid {colour};padding:4px 10px" class="mathjax_ignore">'
            f"<b>{self.status}.</b> {escape(self.message, quote=False)}</div>"
        )


BLANK = Verdict("Not attempted yet", "Replace the three dots, and run the cell again.")


def _is_blank(answer: Any) -> bool:
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return any(part is ... for part in parts)


def _floats(answer: Any) -> Array | None:
    """The numbers in an answer, however they are wrapped."""
    try:
        return np.array(answer, dtype=float).squeeze()
    except (TypeError, ValueError, OverflowError):
        return None


def _same(answer: Any, target: Any, tolerance: float | None = None) -> bool:
    got, wanted = _floats(answer), np.array(target, dtype=float).squeeze()
    if got is None or got.shape != wanted.shape:
        return False
    if tolerance is None:
        return np.allclose(got, wanted, rtol=1e-6, atol=1e-9)
    return np.allclose(got, wanted, rtol=0, atol=tolerance)


def _show(value: Any) -> str:
    array = _floats(value)
    if array is None:
        return repr(value)[:80]
    if array.ndim == 0:
        return f"{array:z.6g}" if abs(array) < 1e6 else f"{array:.12g}"
    return f"[{', '.join(map(_show, array[:8]))}{', …' * (len(array) > 8)}]"


@dataclass(frozen=True)
class Value:
    """Work out a number, or a few. `mistakes` maps an explanation to the value that needs it."""

    right: Any
    tolerance: float
    why: str
    mistakes: dict[str, Any]

    def judge(self, answer: Any) -> Verdict:
        if answer is None or _is_blank(answer):
            return BLANK
        if _same(answer, self.right, self.tolerance):
            return Verdict("Correct", self.why)
        named = [why for why, v in self.mistakes.items() if _same(answer, v, self.tolerance)]
        return Verdict("Not yet", f"Got {_show(answer)}. {(named or [self._nudge(answer)])[0]}")

    def _nudge(self, answer: Any) -> str:
        """Which way the answer is off. To print the right one would spoil a second attempt."""
        got, right = _floats(answer), np.array(self.right, dtype=float)
        if got is None or got.shape != right.shape or np.isnan(got).any():
            return f"Expected {right.size} number{'s' * (right.size > 1)}."
        if np.allclose(got, right, rtol=0.01, atol=0):
            return "That is close. Check the arithmetic, and keep more digits."
        sides = np.where(got < right, "too low", "too high")
        sides = np.where(np.abs(got - right) <= self.tolerance, "right", sides)
        if right.ndim == 0:
            return f"That is {sides}. The hint below may help."
        return f"The first is {sides[0]}, and the second is {sides[1]}. The hint below may help."


@dataclass(frozen=True)
class Choice:
    """Pick a letter. `mistakes` maps each wrong letter to what is wrong with it."""

    right: str
    why: str
    mistakes: dict[str, str]

    def judge(self, answer: Any) -> Verdict:
        if answer is None or _is_blank(answer):
            return BLANK
        letter = str(answer).strip(" ().").lower()
        if letter == self.right:
            return Verdict("Correct", self.why)
        letters = ", ".join(f'"{option}"' for option in sorted([self.right, *self.mistakes]))
        return Verdict("Not yet", self.mistakes.get(letter, f"Answer with one of {letters}."))


def _call(function: Callable[..., Any], case: Sequence[Any], wrap: Any = np.array) -> Any:
    """Call a function on its own copy of a case's arguments."""
    arguments = [wrap([float(v) for v in a]) if isinstance(a, list) else a for a in case]
    with redirect_stdout(StringIO()), np.errstate(all="ignore"):
        result = function(*arguments)
        return list(result) if isinstance(result, Iterator) else result


@dataclass(frozen=True)
class Function:
    """Write a function, or mend one. `bug` acts like the broken code in the lesson."""

    right: Callable[..., Any]
    cases: Sequence[Sequence[Any]]
    why: str
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    bug: Callable[..., Any] | None = None
    also_right: Sequence[Callable[..., Any]] = ()
    lists: bool = False

    def judge(self, answer: Any) -> Verdict:
        if _is_blank(answer):
            return BLANK
        if not callable(answer):
            return Verdict("Not yet", "Give check the function's name, with no brackets after it.")
        if self.lists:
            return self._judge(answer, list)
        verdict = self._judge(answer, np.array)  # If that fails, it may be written for lists.
        if verdict.status == "Not yet" and self._judge(answer, list).status == "Correct":
            return Verdict("Correct", self.why)
        return verdict

    def _judge(self, answer: Callable[..., Any], wrap: Any) -> Verdict:
        try:
            results = [_call(answer, case, wrap) for case in self.cases]
        except Exception as error:
            message = f"Your function raised {type(error).__name__}: {error}."
            if wrap is list and isinstance(error, TypeError):
                message += " It is given a list, so do the arithmetic one entry at a time."
            return Verdict("Not yet", message)
        if any(map(_is_blank, results)):
            return BLANK
        if any(result is None for result in results):
            return Verdict("Not yet", "Your function gives back nothing. End it with return.")

        def agrees(function: Callable[..., Any]) -> list[bool]:
            return [_same(got, _call(function, case)) for got, case in zip(results, self.cases)]

        if all(passed := agrees(self.right)) or any(all(agrees(f)) for f in self.also_right):
            return Verdict("Correct", self.why)
        case, got = self.cases[passed.index(False)], results[passed.index(False)]
        wanted = _call(self.right, case)
        names = signature(answer if isfunction(answer) else self.right).parameters
        given = ", ".join(f"{name} = {_show(value)}" for name, value in zip(names, case))
        report = f"With {given}: expected {_show(wanted)}, got {_show(got)}."
        if self.bug and all(agrees(self.bug)):
            return Verdict("Not mended yet", report)
        named = [why for why, mistake in self.mistakes.items() if all(agrees(mistake))]
        return Verdict("Not yet", f"{report} {(named or [_clue(answer, got, wanted)])[0]}")


def _clue(answer: Callable[..., Any], got: Any, wanted: Any) -> str:
    """What can be said about a mistake that we do not recognise."""
    outside = getclosurevars(answer).globals if isfunction(answer) else {}
    for name, value in outside.items():
        if isinstance(value, np.ndarray | list | float):
            return f"Your function uses {name} from the notebook. Use only its own arguments."
    if (numbers := _floats(got)) is not None and numbers.size != np.size(wanted):
        return f"That is {numbers.size} number(s) where {np.size(wanted)} should be."
    return "The hint below may help."


Exercise = Value | Choice | Function
