"""What has happened in a notebook's other cells, when that is why an exercise goes wrong."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..regression import Fit
from ..support.languages import listing, sentences, tr
from . import cells
from .code import names_from_elsewhere, names_needed
from .functions import Exercise
from .verdict import Status, Verdict, not_yet

# Where a cell sets names. Python's own parser would find none in a cell with a syntax error.
SETS = re.compile(r"(?<=^def )\s*\w+|^\w[\w, ]*(?==)", re.MULTILINE)


def _fingerprint(value: Any) -> int | None:
    """The same for equal numbers, arrays or fits, and None for any other kind of value."""
    if isinstance(value, Fit):
        value = value.coefficients
    if isinstance(value, int | float | np.ndarray):
        return hash(np.asarray(value).tobytes())
    return None


def _owed(source: str, variables: dict[str, Any]) -> dict[str, Any]:
    """What an unsolved exercise's cell sets: its answer, and any name that it did not reach."""
    names = re.findall(r"\w+", " ".join(SETS.findall(source)))
    checked = re.findall(r"\w+", cells.CHECK.split(source)[-1])
    return {name: variables.get(name) for name in names if name in checked or name not in variables}


class History:
    """It is told of each exercise that is run, with its cell's source and the variables."""

    def __init__(self, exercises: Mapping[str, Exercise]) -> None:
        self._exercises = exercises
        self._first: dict[str, dict[str, int | None]] = {}  # the variables that each one found
        self._unsolved: dict[str, dict[str, Any]] = {}  # those that it left wrong, or never made

    def stopped(
        self, error: BaseException, exercise: str, source: str, variables: dict[str, Any]
    ) -> Verdict:
        """The verdict on a cell that stopped before it reached check."""
        self._unsolved[exercise] = _owed(source, variables)
        cause = self._waiting(exercise, source, variables)
        return cells.on_error(self._exercises.get(exercise), source, error, cause)

    def checked(
        self, verdict: Verdict, exercise: str, answer: Any, source: str, variables: dict[str, Any]
    ) -> Verdict:
        """The verdict. If it is "Not yet", it names any other cell that may be the cause."""
        self._unsolved[exercise] = {} if verdict.is_right else _owed(source, variables)
        if exercise not in self._first or verdict.is_right:
            self._first[exercise] = {name: _fingerprint(v) for name, v in variables.items()}
        if verdict.outcome is not Status.WRONG:
            return verdict
        if waiting := self._waiting(exercise, source, variables):
            return not_yet(waiting)
        if callable(answer):  # A function is judged on its own arguments.
            return verdict
        changes = self._changes(exercise, source, variables)
        return replace(verdict, message=sentences(verdict.message, changes))

    def _waiting(self, exercise: str, source: str, variables: dict[str, Any]) -> str:
        """What to say of the first unsolved exercise that this one needs, if there is one."""
        needed = names_needed(source, variables)
        for other, owed in self._unsolved.items():
            for name, value in owed.items():
                if other != exercise and name in needed and variables.get(name) is value:
                    return tr(
                        "This needs {name}, from an exercise that is not solved yet. Finish that "
                        "exercise first, and then run this cell again.",
                        name=name,
                    )
        return ""

    def _changes(self, exercise: str, source: str, variables: dict[str, Any]) -> str:
        """A right calculation goes wrong if another cell has reused one of its names."""
        first = self._first[exercise]
        changed = [
            name
            for name in names_from_elsewhere(source)
            if first.get(name) not in (None, _fingerprint(variables.get(name)))
        ]
        if not changed:
            return ""
        return tr(
            "Since this exercise was first run, another cell has changed {names}. If that cell is "
            "further down, click here and choose Run → Run All Above Selected Cell. Then run this "
            "one again.",
            names=listing(changed),
        )
