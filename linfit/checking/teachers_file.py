"""Load a teacher's own file of exercises and questions. A mistake in it is named with its place."""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from traceback import extract_tb
from typing import Any

from numpy.random import Generator, default_rng

from ..inputs import DataError
from ..support.languages import ENGLISH, speaking
from . import vetting
from .functions import Exercise
from .questions import Kind, Question, ask

TRIALS = 50  # questions of each kind that are drawn when the file is loaded


class FileError(DataError):
    """A mistake in a teacher's file. Its message says where it is."""


@dataclass(frozen=True)
class TeachersFile:
    path: Path
    exercises: dict[str, Exercise]
    questions: list[Kind]


def _cause(error: BaseException, path: Path) -> str:
    """What went wrong, with the line of the file if it is known."""
    if isinstance(error, SyntaxError) and "utf-8" in error.msg.lower():
        return "Python cannot read its characters. Save it as UTF-8."
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"Python cannot read line {error.lineno}: {error.msg}"
    cause = str(error) if isinstance(error, DataError) else f"{type(error).__name__}: {error}"
    lines = [at.lineno for at in extract_tb(error.__traceback__) if at.filename == str(path)]
    return f"Line {lines[-1]} stops with an error. {cause}" if lines else cause


@contextmanager
def _blaming(place: str, path: Path) -> Iterator[None]:
    """The file runs in English, so that its words stay as they are, and so do ours about it."""
    try:
        with speaking(ENGLISH):
            yield
    except FileError:
        raise
    except (Exception, SystemExit) as error:  # The file can hold any code.
        raise FileError(f"{place}: {_cause(error, path)}") from None


def _watched(kind: Kind, path: Path) -> Kind:
    """The same kind, vetted at every draw: a fault may come with one number in a thousand."""
    place = f"{path.name}, question {kind.__name__}"

    @wraps(kind)
    def draw(rng: Generator) -> Question:
        with _blaming(place, path):
            return vetting.vet_question(kind(rng))

    rng = default_rng(0)
    with _blaming(path.name, path):
        trials = [ask(draw, rng) for _ in range(TRIALS)]
    with _blaming(place, path):
        vetting.vet_together(trials)
    return draw


def _tables(names: dict[str, Any]) -> tuple[dict[str, Any], list[Kind]]:
    exercises, kinds = names.get("EXERCISES", {}), names.get("QUESTIONS", [])
    if not isinstance(exercises, dict) or not all(isinstance(name, str) for name in exercises):
        raise DataError('Write EXERCISES as a dictionary, as in {"its name": Value(...)}.')
    if not isinstance(kinds, list | tuple) or not all(
        callable(kind) and getattr(kind, "__name__", "").isidentifier() for kind in kinds
    ):
        raise DataError(
            "Write QUESTIONS as a list of functions that were made with def, as in [hooke]. "
            "Put no quotes around a name, and no brackets after it."
        )
    called = [kind.__name__ for kind in kinds]
    if twice := [name for name in called if called.count(name) > 1]:
        raise DataError(f"QUESTIONS has {twice[0]} twice. Give each question a name of its own.")
    if not exercises and not kinds:
        raise DataError("It has no EXERCISES and no QUESTIONS. Write those names in capitals.")
    return exercises, list(kinds)


def load(path: Path) -> TeachersFile:
    """Run the file as it is now, and try out all that it holds."""
    if not path.is_file():
        raise FileError(f"There is no file {path.name} in {path.resolve().parent}.")
    with _blaming(path.name, path):
        exercises, kinds = _tables(runpy.run_path(str(path)))
    for name, exercise in exercises.items():
        with _blaming(f'{path.name}, exercise "{name}"', path):
            vetting.vet_exercise(exercise)
    return TeachersFile(path, exercises, [_watched(kind, path) for kind in kinds])
