"""The helper behind the least-squares course: the referee for what the lessons build by hand.

To read the mathematics, take these files in order:

    solve.py        the line formula, and QR for any other model
    design.py       the columns of a model
    regression.py   fit(), and every statistic of a Fit
    descent.py      gradient descent
    diagnostics/    diagnose(), with a file for each of its tests

They are served by inputs.py and weighting.py (checking what was passed), rounding.py (what counts
as 0), display.py and simulate.py. Everything else is there for the lessons.
"""

from importlib import import_module
from typing import Any

from .datasets import example_file, load_dataset
from .descent import gradient_descent
from .diagnostics import diagnose
from .inputs import DataError
from .regression import Fit, exact_coefficients, fit
from .simulate import noisy_line, worked_example

__all__ = [
    "DataError",
    "Fit",
    "diagnose",
    "exact_coefficients",
    "example_file",
    "fit",
    "gradient_descent",
    "load_dataset",
    "noisy_line",
    "read_table",
    "worked_example",
]


def __getattr__(name: str) -> Any:
    """Load pandas, matplotlib and the widgets only for those who ask for them."""
    if name == "read_table":
        return import_module(".tables", __name__).read_table
    if name in ("exercises", "explore", "plot"):
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'linfit' has no attribute {name!r}")
