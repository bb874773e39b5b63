"""Numbers with text beside them: in a label such as Week 2, or with a note, as in 8 (approx)."""

import re

import pandas as pd

from ..support.languages import deferred, tr
from .column import Column
from .dates import in_either_year, month_numbers
from .kinds import CURRENCY, PLAIN, POINT, RAISED, UNIT

FRACTIONS = "¼-¾⅐-⅞"
TEXT = rf"[^\d{FRACTIONS}]*?"
NUMBER = rf"(?:(?<!\w)-)?(?:(?<![\w.,])[.,])?\d+(?:[.,{POINT}]\d+|[ ']\d{{3}}(?!\d))*"
# No other digit, power or sign may be left behind, as it would be in 1h30, 10² or -$5.
ONLY_NUMBER = rf"^(?!.*-{CURRENCY})({TEXT})({NUMBER})(?![⁻{RAISED}])({TEXT})$"
NOTE = re.compile(rf"^[~≈] ?|(?<=\S) ?([*?!†‡]+|\((?!{UNIT}\))[^\d()]+\))$")
REWRITE = deferred(
    "That was read as a label. To fit it, write the column in the file as numbers "
    "(2.5, 1.5e-3 or 2.51 ± 0.03), as times (8:30) or as dates (2024-03-01)."
)


def around_the_number(cells: pd.Series) -> pd.DataFrame:
    """Each cell in three parts, which are missing unless the cell holds exactly one number."""
    parts = cells.str.translate(PLAIN).str.extract(ONLY_NUMBER)
    return parts.set_axis(["before", "number", "after"], axis=1)


def without_notes(cells: pd.Series) -> pd.Series:
    """3*, ~3 and 3 (approx) are 3."""
    return cells.str.translate(PLAIN).str.replace(NOTE, "", regex=True)


def check_labels(column: Column) -> None:
    """Say how labels such as Week 1, Week 2 or 3/1, 3/2 can become something to fit."""
    top = column.cells.head(100).str.translate(PLAIN)
    if len(top) < 2 or column.ways:
        return
    cells, reason = column.cells, tr("That was read as a label.")
    if top.str.fullmatch(r"\d+/\d+").all():
        days = in_either_year(column) if top.str.fullmatch(r"[0-3]?\d/[0-3]?\d").all() else []
        column.ask(cells, reason, column.answer("ratios", tr("If it is a fraction")), *days)
    if month_numbers(top) is not None:
        column.ask(cells, reason, column.answer("months", tr("To number the months")))
    parts = around_the_number(top.str.lower())
    if (parts["before"] + "#" + parts["after"]).value_counts().max() == len(top):
        column.ask(cells, reason, column.answer("numbers", tr("To use the number in each label")))
    if top.str.contains(r"\d").all():
        column.ask(cells, tr(REWRITE))
