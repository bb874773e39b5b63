"""Exercises whose answer is a function. It is run on many cases, beside the right one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from io import StringIO
from typing import Any

import numpy as np
from numpy.random import Generator

from ..support.languages import tr
from . import code, errors
from .kinds import Choice, Value
from .numbers import floats, is_blank, same, show
from .patterns import pattern
from .verdict import Status, Verdict, blank, correct, not_yet

SIZES = (3, 4, 5, 8, 13, 40)
Case = Sequence[Any]  # the arguments of one call


@dataclass(frozen=True)
class Run:
    """What came of one call."""

    result: Any
    printed: bool
    changed_input: bool


def _run(function: Callable[..., Any], case: Case, wrap: Callable[..., Any] = np.array) -> Run:
    """Call a function on its own copy of a case's arguments."""
    arguments = [wrap(np.array(a, dtype=float).tolist()) if np.ndim(a) else a for a in case]
    with redirect_stdout(StringIO()) as screen, np.errstate(all="ignore"):
        result = function(*arguments)
        result = list(result) if isinstance(result, Iterator) else result
    untouched = all(np.array_equal(before, after) for before, after in zip(case, arguments))
    return Run(result, bool(screen.getvalue()), not untouched)


@dataclass(frozen=True)
class Function:
    """Write a function, or fix one.

    `example` is a case small enough to follow by hand, and `generate(rng, n)` makes a case of n
    points. `bug` acts like the broken code in the lesson.
    """

    right: Callable[..., Any]
    example: Case
    generate: Callable[[Generator, int], Case]
    why: str
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    bug: Callable[..., Any] | None = None
    also_right: Sequence[Callable[..., Any]] = ()
    lists: bool = False  # Does the lesson pass plain lists?
    advice: str = ""  # for a wrong answer whose cause is not recognised

    @cached_property
    def cases(self) -> list[Case]:
        rng = np.random.default_rng(0)
        return [self.example, *(self.generate(rng, n) for n in SIZES for _ in range(2))]

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return blank()
        if not callable(answer):
            return not_yet(tr("Give check the function's name, with no brackets after it."))
        verdict = self._judge(answer)
        if verdict.is_right:
            return verdict
        if (stub := code.unfinished(answer)) is answer:
            return blank()
        if stub:
            return not_yet(
                tr(
                    "This function calls {function}. Finish that exercise first.",
                    function=stub.__name__,
                )
            )
        return verdict

    def results(self, function: Callable[..., Any]) -> list[Any]:
        return [_run(function, case).result for case in self.cases]

    def _judge(self, answer: Callable[..., Any]) -> Verdict:
        names, wrap = list(signature(self.right).parameters), list if self.lists else np.array
        slip = code.slip_in_arguments(answer, names) or code.slip_in_function(answer)
        try:
            runs = [_run(answer, case, wrap) for case in self.cases]
        except (Exception, SystemExit) as error:
            cause = slip or errors.explain(error)
            message = f"{type(error).__name__}: {error!s:.200}"
            return not_yet(cause, tr("Python's message is {message}", message=message))
        results = [run.result for run in runs]
        if any(result is None for result in results):
            if any(run.printed for run in runs):
                return not_yet(tr("print only shows a value. Give it back with return instead."))
            return not_yet(tr("Your function gives back nothing. End it with return."))
        if any(run.changed_input for run in runs):
            return not_yet(
                tr(
                    "Your function changes the data that it is given, which would spoil the next "
                    "calculation. Make a new list or array instead: d = x - m, and not x -= m."
                )
            )

        def agrees(function: Callable[..., Any]) -> bool:
            return all(map(same, results, self.results(function)))

        if any(map(agrees, [self.right, *self.also_right])):
            return correct(tr(self.why))
        wanted = self.results(self.right)
        first = list(map(same, results, wanted)).index(False)
        if floats(results[first]) is None:
            return not_yet(slip or tr("Return plain numbers. Got {got}.", got=show(results[first])))
        given = ", ".join(f"{name} = {show(v)}" for name, v in zip(names, self.cases[first]))
        report = tr(
            "With {arguments}: expected {expected}, got {got}.",
            arguments=given,
            expected=show(wanted[first]),
            got=show(results[first]),
        )
        if self.bug and agrees(self.bug):
            return Verdict(Status.UNFIXED, report)
        mistake = next((why for why, wrong in self.mistakes.items() if agrees(wrong)), "")
        sizes = [max(map(np.size, case)) for case in self.cases]
        cause = tr(mistake) or slip or pattern(results, wanted, sizes)
        return not_yet(
            report, cause or tr(self.advice) or _how_often(results, wanted), mistake=mistake
        )


def _how_often(results: list[Any], wanted: list[Any]) -> str:
    if any(map(same, results, wanted)):
        return tr("It is right for some data only. Look for a fixed number that should vary.")
    return tr("Work through that case by hand, and compare each step with your code.")


Exercise = Value | Choice | Function
