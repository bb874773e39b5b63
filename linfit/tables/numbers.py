"""Read a column of numbers, with whatever decimal mark, signs, unit and ± it has."""

import re

import numpy as np
import pandas as pd

from ..diagnostics.codes import likely_codes
from ..support.languages import tr
from .column import Column
from .kinds import ACCOUNTING, AMOUNT, MARKS, POINT, RAISED, TIMES_TEN, as_shown, decimal_marks

MONEY = re.compile(r"[€₺₫]|R\$|\b(EUR|Euro|kr|zł|Kč|Ft|TL|Rp)\b")  # of lands where 1.200 is 1200


def _may_be_thousands(separator: str | None, name: str, text: str) -> bool:
    """Is there a sign that 1.200 is not 1.2? Otherwise a point is a decimal point."""
    beside_hundreds = re.search(r"(?m)^-?[1-9]\d\d$", text)  # 987 and 1.045
    all_round = separator != "," and not re.search(r"\.\d\d[1-9]", text)
    return bool(separator == ";" or beside_hundreds or all_round or MONEY.search(name))


def _decimal_mark(column: Column, cells: pd.Series, text: str) -> str:
    """The one mark that suits these cells, or else that the table's other columns need."""
    tried = column.options.decimal or ".,"
    if not (marks := decimal_marks([text]) & set(tried)):
        misfits = [cells[~cells.str.fullmatch(MARKS[mark])] for mark in tried]
        reason = tr("Its decimal mark is not that of the rest. Correct it in the file.")
        column.refuse(min(misfits, key=len), reason)
    if len(marks) == 1 or not ("," in text or "." in text):
        return min(marks)
    marks = column.marks() - ({"."} if "," in text and column.separator == ";" else set())
    if not (marks or "," in text or _may_be_thousands(column.separator, str(cells.name), text)):
        return "."
    if len(marks) != 1:
        reason = tr("Its mark could be decimal, or could separate thousands.")
        answers = [(tr("If the decimal mark is {mark!r}", mark=m), {"decimal": m}) for m in MARKS]
        column.ask(cells[cells.str.contains("[.,]")], reason, *answers, urgent=True)
    return min(marks)


def numbers(column: Column, cells: pd.Series) -> pd.Series:
    """Cells that each hold a number and nothing else."""
    text = "\n".join(cells.tolist())
    mark = _decimal_mark(column, cells, text)
    text = re.sub(TIMES_TEN, "e", text).translate(str.maketrans(f"{RAISED}⁻", "0123456789-"))
    text = as_shown(re.sub(rf"[^-\deE\n{POINT}{mark}]", "", text)).replace(",", ".")
    found = np.array(list(map(float, text.split())))
    found[np.isin(found, column.options.numeric_codes)] = np.nan
    if "numbers" not in column.ways and (coded := likely_codes(found)).any():
        reason = tr("It is far from the rest, and is likely to be a code for a missing value.")
        keep = column.answer("numbers", tr("If it is a reading"))
        column.ask(cells[coded], reason, column.as_missing(cells[coded]), keep)
    return pd.Series(found, cells.index, name=cells.name)


def _signed(column: Column) -> pd.Series:
    """The cells with a minus sign, in place of whatever else stands for one."""
    cells = column.cells
    marked = cells.str.fullmatch(rf"{ACCOUNTING}|-\s.*")
    if "negative" not in column.ways:
        reason = tr("That could be a negative number, or a number with a mark such as a list has.")
        negative = column.answer("negative", tr("If such numbers are negative"))
        positive = column.answer("numbers", tr("If the mark is not a minus sign"))
        column.ask(cells[marked], reason, negative, positive, urgent=not marked.all())
    bare = cells[marked].str.replace(r"^-|-$|[()▲△]", "", regex=True).str.strip()
    return cells.mask(marked, "-" + bare)


def amounts(column: Column) -> list[pd.Series]:
    """The values, and any uncertainties, under names that show the unit."""
    name, parts = column.name, _signed(column).str.extract(f"^{AMOUNT}$")
    column.refuse(column.cells[parts["value"].isna()], tr("That is not a number. Correct it."))
    units = (parts["currency"] + parts["unit"]).str.strip()[column.cells != "0"]
    unit, singular = units.mode()[0], units.str.replace(r"(?<=\w{3})s$", "", regex=True)
    odd = column.cells[units.index[singular != singular.mode()[0]]]
    column.refuse(odd, tr("Its unit is not that of the rest. Use one unit in the file."))
    suffix = f" ({unit})" if unit and not re.search(rf"\W{re.escape(unit)}\W*$", name) else ""
    if unit in ("$", "£", "¥", "₹", "₩") and column.options.decimal != ",":
        parts["value"] = parts["value"].str.replace(r",(?=\d{3}\b|\d\d,)", "", regex=True)
    found = {name: parts["sign"] + parts["value"], f"{name} uncertainty": parts["error"]}
    return [numbers(column, c.dropna().rename(n + suffix)) for n, c in found.items() if c.count()]
