"""One experiment in one call: a figure, the checks, and results with their uncertainties.

A call of `report` passes through these files in order:

    points.py         the table's columns and error bars, as numbers
    models.py         the named curves, and the values to try in each
    search.py         starts, derivatives, and the descent to the least χ² (lesson 13)
    curves.py         how close a curve comes, and its uncertainties (lessons 11 to 13)
    fitting.py        the best curve, with weights from the curve itself
    refusals.py       the fits that have failed
    findings.py       the faults that are only reported (lesson 10)
    results.py        an uncertainty carried through a formula (lesson 12)
    reading_back.py   an unknown, from a calibration (lesson 12)
    reports.py        the Report and its figure, with its sentences in wording.py
"""

from .models import MODELS, polynomial
from .reports import Report, report
from .results import Result

__all__ = ["MODELS", "Report", "Result", "polynomial", "report"]
