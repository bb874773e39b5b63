"""The helper behind the least-squares course: the referee for what the lessons build by hand.

To read the mathematics, take these files in order:

    solve.py        lessons 2 and 3: the score S, its derivatives, and the line that minimises it
    simulate.py     lesson 4: data whose true line is known
    regression.py   lessons 5 and 6: R², standard errors, p-values and intervals
    descent.py      lesson 7: gradient descent

Lessons 8 and 9 are in design.py, and lesson 10's tests of the residuals in diagnostics/. You need
not read support/, which checks the data, takes care of speed and rounding, and shows results.
Everything else is there for the notebooks.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from .datasets import example_file, load_dataset
from .descent import gradient_descent
from .diagnostics import diagnose
from .inputs import DataError
from .regression import Fit, exact_coefficients, fit
from .simulate import noisy_line, worked_example
from .support import languages

__all__ = [
    "DataError",
    "Fit",
    "diagnose",
    "exact_coefficients",
    "example_file",
    "fit",
    "gradient_descent",
    "language",
    "load_dataset",
    "noisy_line",
    "read_table",
    "worked_example",
]


def language(code: str) -> None:
    """Choose what linfit speaks from here on, such as "zh" for Chinese or "en" for English."""
    languages.language(code)
    if code != languages.ENGLISH and _has_matplotlib():
        import_module(".drawing.fonts", __name__).suit_the_language()


def _has_matplotlib() -> bool:
    try:
        return find_spec("matplotlib") is not None
    except ValueError:  # The site has only a stand-in, which comes from no file.
        return False


def __getattr__(name: str) -> Any:
    """Load pandas, matplotlib and the widgets only for those who ask for them."""
    if name == "read_table":
        return import_module(".tables", __name__).read_table
    if name in ("exercises", "explore", "lab", "plot"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'linfit' has no attribute {name!r}")
