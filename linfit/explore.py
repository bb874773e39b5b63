"""The lessons' explorers. Each function returns a new widget with a state of its own.

They are written in `linfit.course`, and found there: each lesson lists its plain EXPLORERS, and
any WIDGETS that can only live in a notebook.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from . import course
from .drawing.explorer import Explorer
from .drawing.notebook import ExplorerWidget


def _in_a_notebook(make: Callable[..., Explorer]) -> Callable[..., ExplorerWidget]:
    @wraps(make)
    def show(*arguments: Any, **options: Any) -> ExplorerWidget:
        return ExplorerWidget(make(*arguments, **options))

    return show


_FOUND = {
    make.__name__: make
    for lesson in course.modules().values()
    for make in (
        *map(_in_a_notebook, getattr(lesson, "EXPLORERS", [])),
        *getattr(lesson, "WIDGETS", []),
    )
}
globals().update(_FOUND)
__all__ = list(_FOUND)
