"""Read a column of numbers, with whatever decimal mark, signs, unit and ± it has."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..diagnostics.codes import likely_codes
from ..support.languages import tr
from .column import Column
from .kinds import (
    ACCOUNTING,
    AMOUNT,
    CURRENCY,
    MARKS,
    POINT,
    RAISED,
    TIMES_TEN,
    as_shown,
    decimal_marks,
)

# Where these are spent, a point separates thousands.
MONEY = re.compile(r"[€₺₫]|R\$|\b(EUR|Euro|kr|zł|Kč|Ft|TL|Rp)\b")


@dataclass(frozen=True)
class Numbers:
    column: Column
    separator: str | None
    shown: Callable[[], set[str]]  # the decimal marks that some column of the table needs

    def _may_be_thousands(self, name: str, text: str) -> bool:
        """Is there a sign that 1.200 is not 1.2? Otherwise a point is a decimal point."""
        beside_hundreds = re.search(r"(?m)^-?[1-9]\d\d$", text)  # 987 and 1.045
        all_round = self.separator != "," and not re.search(r"\.\d\d[1-9]", text)
        return bool(self.separator == ";" or beside_hundreds or all_round or MONEY.search(name))

    def _decimal_mark(self, cells: pd.Series, text: str) -> str:
        tried = self.column.options.decimal or ".,"
        if not (marks := decimal_marks([text]) & set(tried)):
            misfits = [cells[~cells.str.fullmatch(MARKS[mark])] for mark in tried]
            reason = tr("Its decimal mark is not that of the rest. Correct it in the file.")
            self.column.refuse(min(misfits, key=len), reason)
        if len(marks) == 1 or not ("," in text or "." in text):
            return min(marks)
        marks = self.shown()
        if "," in text and self.separator == ";":
            marks = marks - {"."}
        elif "," not in text and not marks and not self._may_be_thousands(str(cells.name), text):
            marks = {"."}
        if len(marks) == 1:
            return min(marks)
        reason = tr("Its mark could be decimal, or could separate thousands.")
        answers = [
            (tr("If the decimal mark is {mark!r}", mark=mark), {"decimal": mark}) for mark in MARKS
        ]
        raise self.column.question(cells[cells.str.contains("[.,]")], reason, answers, urgent=True)

    def plain(self, cells: pd.Series) -> pd.Series:
        """Cells that each hold a number and nothing else."""
        text = "\n".join(cells.tolist())
        mark = self._decimal_mark(cells, text)
        text = re.sub(TIMES_TEN, "e", text).translate(str.maketrans(f"{RAISED}⁻", "0123456789-"))
        text = as_shown(re.sub(rf"[^-\deE\n{POINT}{mark}]", "", text)).replace(",", ".")
        numbers = np.array(list(map(float, text.split())))
        numbers[np.isin(numbers, self.column.options.numeric_codes)] = np.nan
        if "numbers" not in self.column.ways and (coded := likely_codes(numbers)).any():
            answers = [
                (tr("If it means missing"), self.column.as_missing(cells[coded].map(as_shown))),
                (tr("If it is a reading"), self.column.read_as("numbers")),
            ]
            reason = tr("It is far from the rest, and is likely to be a code for a missing value.")
            raise self.column.question(cells[coded], reason, answers)
        return pd.Series(numbers, cells.index, name=cells.name)

    def _signed(self) -> pd.Series:
        """The cells with a minus sign, in place of whatever else stands for one."""
        column, cells = self.column, self.column.cells
        if not re.search(r"[(▲△]|-(\s|$)", "\n".join(cells.tolist())):
            return cells
        marked, dashed = cells.str.fullmatch(ACCOUNTING), cells.str.match(r"-\s")
        unclear = (marked & ~cells.str.contains(CURRENCY)) | (dashed & (dashed.mean() > 1 / 2))
        if unclear.any() and "negative" not in column.ways:
            reason = tr(
                "That could be a negative number, or a number with a mark such as a list has."
            )
            answers = [
                (tr("If such numbers are negative"), column.read_as("negative")),
                (tr("If the mark is not a minus sign"), column.read_as("numbers")),
            ]
            raise column.question(cells[unclear], reason, answers, urgent=not marked.all())
        bare = cells[marked].str.replace(r"[()▲△-]", "", regex=True).str.strip()
        return cells.mask(marked, "-" + bare)

    def amounts(self) -> list[pd.Series]:
        """The values, and any uncertainties, under names that show the unit."""
        column, name = self.column, self.column.name
        parts = self._signed().str.extract(f"^{AMOUNT}$")
        column.refuse(column.cells[parts["value"].isna()], tr("That is not a number. Correct it."))
        units = (parts["currency"] + parts["unit"]).str.strip()[column.cells != "0"]
        unit, singular = units.mode()[0], units.str.replace(r"(?<=\w{3})s$", "", regex=True)
        odd = column.cells[units.index[singular != singular.mode()[0]]]
        column.refuse(odd, tr("Its unit is not that of the rest. Use one unit in the file."))
        suffix = f" ({unit})" if unit and not re.search(rf"\W{re.escape(unit)}\W*$", name) else ""
        if unit in ("$", "£", "¥", "₹", "₩") and column.options.decimal != ",":
            parts["value"] = parts["value"].str.replace(r",(?=\d{3}\b|\d\d,)", "", regex=True)
        found = {name: parts["sign"] + parts["value"], f"{name} uncertainty": parts["error"]}
        return [self.plain(c.dropna().rename(n + suffix)) for n, c in found.items() if c.count()]
