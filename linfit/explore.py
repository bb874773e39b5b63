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


_lesson = course.modules()
beat_the_line = _in_a_notebook(_lesson[1].beat_the_line)
two_slices = _in_a_notebook(_lesson[2].two_slices)
move_the_points = _in_a_notebook(_lesson[3].move_the_points)
noise_and_slope = _in_a_notebook(_lesson[4].noise_and_slope)
many_samples = _in_a_notebook(_lesson[4].many_samples)
two_sets_of_squares = _in_a_notebook(_lesson[5].two_sets_of_squares)
hundred_intervals = _in_a_notebook(_lesson[6].hundred_intervals)
walk_downhill = _in_a_notebook(_lesson[7].walk_downhill)
choose_the_degree = _in_a_notebook(_lesson[8].choose_the_degree)
shift_the_data = _in_a_notebook(_lesson[9].shift_the_data)
one_error_bar = _in_a_notebook(_lesson[11].one_error_bar)
read_back = _in_a_notebook(_lesson[12].read_back)
noise_in_x = _in_a_notebook(_lesson[12].noise_in_x)
step_to_a_curve = _in_a_notebook(_lesson[13].step_to_a_curve)

__all__ = [*course.explorers(), "your_own_data"]
