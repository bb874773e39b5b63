"""One experiment in one call: a figure, the checks, and results with their uncertainties.

A call of `report` passes through these files in order:

    points.py         the table's columns and error bars, as numbers
    models.py         the named curves, and where to start each
    search.py         derivatives, and the parameters with the least χ² (lesson 13)
    fitting.py        weights from the fitted curve, and the uncertainties (lessons 11 to 13)
    checks.py         what is refused, and what is only reported (lesson 10)
    results.py        an uncertainty carried through a formula (lesson 12)
    reading_back.py   an unknown, from a calibration (lesson 12)
    reports.py        the Report and its figure, with its sentences in wording.py
"""

from .models import MODELS, polynomial
from .reports import Report, report
from .results import Result

__all__ = ["MODELS", "Report", "Result", "polynomial", "report"]
