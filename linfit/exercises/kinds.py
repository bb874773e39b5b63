"""Three kinds of exercise, each able to judge an answer and to recognise the usual mistakes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from html import escape
from io import StringIO
from typing import Any, Literal

import numpy as np

from ..inputs import Array


@dataclass(frozen=True, repr=False)
class Verdict:
    status: Literal["Not attempted yet", "Correct", "Not yet"]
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
        advice = named[0] if named else "The hint below may help."
        return Verdict("Not yet", f"Expected {_show(self.right)}, got {_show(answer)}. {advice}")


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
    """Write a function, or mend one. `bug` behaves like the broken code that the lesson hands out."""

    right: Callable[..., Any]
    cases: Sequence[Sequence[Any]]
    why: str
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    bug: Callable[..., Any] | None = None

    def judge(self, answer: Any) -> Verdict:
        if _is_blank(answer):
            return BLANK
        if not callable(answer):
            return Verdict("Not yet", "Give check the function's name, with no brackets after it.")
        # An answer may be written for arrays or for lists. It need work for only one of them.
        on_arrays = self._judge(answer, np.array)
        if on_arrays.status == "Not yet" and self._judge(answer, list).status == "Correct":
            return Verdict("Correct", self.why)
        return on_arrays

    def _judge(self, answer: Callable[..., Any], wrap: Any) -> Verdict:
        try:
            results = [_call(answer, case, wrap) for case in self.cases]
        except Exception as error:
            return Verdict("Not yet", f"Your function raised {type(error).__name__}: {error}")
        if any(map(_is_blank, results)):
            return BLANK
        if any(result is None for result in results):
            return Verdict("Not yet", "Your function gives back nothing. End it with return.")

        def agrees(function: Callable[..., Any]) -> list[bool]:
            return [_same(got, _call(function, case)) for got, case in zip(results, self.cases)]

        if all(passed := agrees(self.right)):
            return Verdict("Correct", self.why)
        case, got = self.cases[passed.index(False)], results[passed.index(False)]
        expected = f"For ({', '.join(map(_show, case))}), expected {_show(_call(self.right, case))}"
        if self.bug and all(agrees(self.bug)):
            return Verdict("Not attempted yet", f"The bug is still there. {expected}.")
        named = [why for why, mistake in self.mistakes.items() if all(agrees(mistake))]
        advice = named[0] if named else "Use only the function's own arguments, and see the hint."
        return Verdict("Not yet", f"{expected}, got {_show(got)}. {advice}")


Exercise = Value | Choice | Function
