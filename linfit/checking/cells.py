"""An exercise's cell as a whole: its code can explain a wrong answer, or an error before check."""

import re
from collections.abc import Mapping
from traceback import extract_tb
from typing import Any

from ..support.languages import DataError, tr
from . import code, errors
from .functions import Exercise
from .kinds import Value
from .verdict import Status, Verdict, not_yet

CHECK = re.compile(r"""^check\(\s*["'](.+?)["']""", re.MULTILINE)


def judge(exercises: Mapping[str, Exercise], name: str, answer: Any, source: str = "") -> Verdict:
    if name not in exercises:
        return not_yet(
            tr("No exercise is called {name!r}. Put the original name back.", name=name),
            tr("If this notebook has a cell with use(...), run that cell first."),
        )
    verdict = exercises[name].judge(answer)
    by_chance = verdict.is_right and code.has_caret(source)
    in_doubt = verdict.outcome is Status.WRONG or answer is None or by_chance
    if in_doubt and (slip := code.slip_in_source(source)):
        return not_yet(slip)
    return verdict


def _line_of(error: BaseException, source: str) -> str:
    """The cell's own line that was running."""
    numbers = [
        frame.lineno for frame in extract_tb(error.__traceback__) if frame.name == "<module>"
    ]
    return dict(enumerate(source.splitlines(), 1)).get(numbers[0] or 0, "") if numbers else ""


def on_error(
    exercise: Exercise | None, source: str, error: BaseException, cause: str = ""
) -> Verdict:
    """The verdict on a cell that stopped before it reached check. Give the cause if it is known."""
    cause = cause or code.slip_in_source(source) or errors.explain(error, source)
    if not cause and isinstance(error, DataError) and isinstance(exercise, Value):
        cause = tr(exercise.if_refused)
    if not cause and _line_of(error, source).startswith("print("):
        cause = tr("The error is in the print line. Delete that line, and run the cell again.")
    return not_yet(
        tr("The cell stopped with an error, so your answer was not checked."),
        cause or tr("The last line of the error says what went wrong."),
    )
