"""Lesson 10's explorer: a form that writes a call of read_table and lab.report, and runs it.

controls.py   what the learner can set
program.py    the code that those settings stand for
previews.py   the file's rows, and the table that they became
widget.py     the form in a notebook, with upload.js and form.css
"""

from os import PathLike
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .widget import Form


def your_own_data(path: str | PathLike[str] = "", **reading: Any) -> "Form":
    """Upload or name a file, and fit two of its columns. With no file, it shows the cars data.

    The options of read_table, other than `columns`, can be given for the first file.
    """
    from .widget import Form  # Other lessons need not wait for pandas and SciPy to load.

    return Form(str(path), reading)
