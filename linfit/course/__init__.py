"""One module for each lesson, holding its EXPLORERS, its EXERCISES and its QUESTIONS."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


@cache
def modules() -> dict[int, ModuleType]:
    """The module of each lesson, by the lesson's number. Importing them needs only NumPy."""
    names = sorted(found.name for found in iter_modules(__path__))
    return {
        int(name.removeprefix("lesson")): import_module(f".{name}", __name__)
        for name in names
        if name.startswith("lesson")
    }
