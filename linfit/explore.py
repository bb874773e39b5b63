"""The lessons' explorers. Each function returns a new widget with a state of its own.

They are written in `linfit.course`, as plain data. Lesson 10's is a form: see `linfit.form`.
"""

from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from typing import Any

from IPython.display import display

from . import course
from .drawing import Explorer, stills
from .drawing.notebook import ExplorerWidget
from .form import your_own_data
from .inputs import DataError
from .support.languages import listing, tr


def _in_a_notebook(make: Callable[..., Explorer]) -> Callable[..., ExplorerWidget]:
    @wraps(make)
    def show(*arguments: Any, **options: Any) -> ExplorerWidget:
        return ExplorerWidget(make(*arguments, **options))

    return show


def sketch(name: str) -> None:
    """Show one of the lessons' still pictures."""
    sketches = course.sketches()
    if name not in sketches:
        raise DataError(
            "There is no sketch {name!r}. Choose from {choices}.",
            name=name,
            choices=listing(sketches),
        )
    picture = b64encode(stills.png(sketches[name]())).decode()
    display({"image/png": picture, "text/plain": tr("Picture: {name}", name=name)}, raw=True)


_explorers = {name: _in_a_notebook(make) for name, make in course.explorers().items()}
globals().update(_explorers)
__all__ = [*_explorers, "your_own_data"]
