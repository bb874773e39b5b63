"""One module for each lesson.

It names its EXERCISES and its SKETCHES. Its questions and explorers are its public functions that
are annotated to return a Question or an Explorer, in the order in which they are written.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from inspect import isfunction
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from ..checking.functions import Exercise
from ..checking.questions import Kind, Question
from ..drawing import Explorer, Scene
from ..inputs import DataError

UNMIXED = (0, 9)  # the warm-up and the optional lesson


@cache
def modules() -> dict[int, ModuleType]:
    """The module of each lesson, by the lesson's number. Importing them needs only NumPy."""
    names = sorted(found.name for found in iter_modules(__path__))
    return {
        int(name.removeprefix("lesson")): import_module(f".{name}", __name__)
        for name in names
        if name.startswith("lesson")
    }


def _gathered(table: str) -> dict[str, Any]:
    """Every lesson's entries by name, those of earlier editions included."""
    from . import retired

    tables = [getattr(module, table, {}) for module in [retired, *modules().values()]]
    return {name: entry for found in tables for name, entry in found.items()}


def exercises() -> dict[str, Exercise]:
    return _gathered("EXERCISES")


def sketches() -> dict[str, Callable[[], Scene]]:
    return _gathered("SKETCHES")


def _returning(kind: type, module: ModuleType) -> list[Any]:
    public = [f for name, f in vars(module).items() if isfunction(f) and not name.startswith("_")]
    own = [f for f in public if f.__module__ == module.__name__]
    return [f for f in own if f.__annotations__.get("return") is kind]


def explorers() -> dict[str, Callable[..., Explorer]]:
    return {f.__name__: f for module in modules().values() for f in _returning(Explorer, module)}


def all_questions() -> dict[int, list[Kind]]:
    return {k: kinds for k, module in modules().items() if (kinds := _returning(Question, module))}


def mixed_questions(taught: Sequence[int]) -> dict[int, list[Kind]]:
    """For a class that has only these lessons. Optional ones count if it has no others."""
    with_questions = [k for k in taught if k in all_questions()]
    return questions([k for k in with_questions if k not in UNMIXED] or with_questions)


def questions(lessons: Sequence[int] = ()) -> dict[int, list[Kind]]:
    """The kinds of question of these lessons. The default is every lesson on the main path."""
    found = all_questions()
    for lesson in lessons:
        if lesson not in found:
            raise DataError(
                "There are no questions for lesson {lesson!r}. Give whole numbers from "
                "{first} to {last}, without quotes.",
                lesson=lesson,
                first=min(found),
                last=max(found),
            )
    chosen = lessons or [k for k in found if k not in UNMIXED]
    return {k: kinds for k, kinds in found.items() if k in chosen}
