"""The lessons' explorers. Each function returns a new widget with a state of its own.

They are written in `linfit.course`, and found there: each lesson lists its plain EXPLORERS, and
any WIDGETS that can only live in a notebook.
"""

from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from typing import Any

from IPython.display import display

from . import course
from .drawing import stills
from .drawing.explorer import Explorer
from .drawing.notebook import ExplorerWidget
from .inputs import DataError


def _in_a_notebook(make: Callable[..., Explorer]) -> Callable[..., ExplorerWidget]:
    @wraps(make)
    def show(*arguments: Any, **options: Any) -> ExplorerWidget:
        return ExplorerWidget(make(*arguments, **options))

    return show


def sketch(name: str) -> None:
    """Show one of the lessons' still pictures."""
    sketches = course.sketches()
    if name not in sketches:
        raise DataError(f"There is no sketch {name!r}. Choose from {', '.join(sketches)}.")
    picture = b64encode(stills.png(sketches[name]())).decode()
    display({"image/png": picture, "text/plain": f"Picture: {name}"}, raw=True)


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
