"""Read each column of text as numbers, dates, times or labels, without guessing."""

import re

import numpy as np
import pandas as pd

from . import times
from .kinds import (
    BLANK,
    CODE,
    GROUPING,
    MEASUREMENT,
    NUMBER,
    NUMBERS,
    OTHER_MARK,
    QUANTITY,
    TIME,
    WORD,
)
from .layout import Layout, unique_name
from .options import Options, Question, at
from .workbooks import UNSAVED

PATTERNS = {mark: re.compile(pattern) for mark, pattern in NUMBERS.items()}


class UnclearNumbers(Question):
    """The file does not say what a whole column's numbers are."""


def _marks(cells: pd.Series, decimal: str | None) -> set[str]:
    """The decimal marks that suit every cell."""
    return {m for m in decimal or PATTERNS if all(map(PATTERNS[m].fullmatch, cells.tolist()))}


def _likely(cells: pd.Series, shown: set[str], separator: str | None) -> set[str]:
    """The decimal mark to assume for a column such as 1,234, given those `shown` by the others."""
    if cells.str.contains(",").any():
        return shown - {"."} if separator == ";" else shown
    hundreds = cells.str.fullmatch(r"-?[1-9]\d\d").any()  # 987 and 1.045 are unlikely neighbours
    return shown or (set() if separator == ";" or hundreds else {"."})


def _numbers(cells: pd.Series, marks: set[str], likely: set[str], options: Options) -> pd.Series:
    if not marks:
        misfits = min(
            (cells.map(PATTERNS[m].fullmatch).isna() for m in options.decimal or PATTERNS), key=sum
        )
        raise _odd_cells(cells, misfits, "whose decimal mark is not that of the rest", options)
    if len(marks) > 1 and (marked := cells.str.contains("[.,]")).any():
        if len(likely) != 1:
            raise UnclearNumbers(
                f"{at(cells, marked)}, whose mark could be decimal or could separate thousands.",
                {
                    "If decimals follow a point": {"decimal": "."},
                    "If decimals follow a comma": {"decimal": ","},
                },
            )
        marks = likely
    mark = min(marks)
    plain = str.maketrans(mark + "−", ".-", OTHER_MARK[mark] + GROUPING)
    words = "\n".join(cells.tolist()).translate(plain).split()
    numbers = pd.Series(list(map(float, words)), cells.index, float)
    codes = [
        float(code.replace(",", "."))
        for code in options.codes
        if re.fullmatch(r"-?\d+[.,]?\d*", code)
    ]
    return numbers.mask(np.isin(numbers, codes))


def _odd_cells(cells: pd.Series, odd: pd.Series, fault: str, options: Options) -> Question:
    """Cells that keep a column from being read. They can be corrected, or declared missing."""
    codes = list(dict.fromkeys(cells[odd]))
    answer = {"To count such cells as missing": {"missing": [*options.codes, *codes]}}
    if UNSAVED in codes:
        row = cells.index[cells == UNSAVED][0]
        return UnclearNumbers(
            f"Row {row} of the file has a formula with no saved value in the column {cells.name}. "
            "Open the workbook in a spreadsheet program and save it, which works out the values.",
            answer,
        )
    return Question(f"{at(cells, odd)}, {fault}.", answer if len(codes) <= 20 else {})


def _split(cells: pd.Series, options: Options) -> dict[str, pd.Series]:
    """A column of measurements as bare numbers, by name: its values and any uncertainties."""
    parts = cells.str.extract(f"^(?:{MEASUREMENT.pattern})$")
    units = (parts["currency"] + parts["unit"]).str.strip()
    unit = (
        units[parts["value"] != "0"].mode().iloc[0]
        if (parts["value"] != "0").any()
        else units.iloc[0]
    )
    if (odd := (units != unit) & ((parts["value"] != "0") | (units != ""))).any():
        raise _odd_cells(cells, odd, "whose unit is not that of the rest", options)
    if unit == "%" and (odd := parts["error"].notna() & parts["open"].isna()).any():
        raise Question(
            f"{at(cells, odd)}, where % may apply to the uncertainty alone. "
            "Write (5 ± 1)%, or use two columns."
        )
    stated = re.search(rf"(?<![^\W\d]){re.escape(unit)}(?![^\W\d])\W*$", str(cells.name))
    suffix = f" ({unit})" if unit and not (stated and stated.start()) else ""
    if unit in ("$", "£", "¥") and options.decimal != ",":  # In $1,200 the comma groups thousands.
        parts["value"] = parts["value"].str.replace(r",(?=\d{3}\b)", "", regex=True)
    columns = {f"{cells.name}{suffix}": parts["sign"] + parts["value"]}
    if parts["error"].notna().any():
        columns[f"{cells.name} uncertainty{suffix}"] = parts["error"].dropna()
    return {name: column.rename(cells.name) for name, column in columns.items()}


def _interpret(
    cells: pd.Series, kinds: pd.Series, options: Options
) -> tuple[dict[str, pd.Series], bool]:
    """What a column becomes, by name, and whether that is still to be read as numbers."""
    name, words = str(cells.name), kinds == WORD
    mistyped = (
        cells[words].head(1000).str.fullmatch(r"[-+(]?\d[\d.,]*\S?[\d.,)]*").sum()
        if (kinds == NUMBER).any()
        else 0
    )
    if 2 * (words.sum() - mistyped) > len(cells) or (
        len(cells) and kinds.max() <= WORD and UNSAVED not in cells.values
    ):
        return {name: cells}, False
    timed = 2 * (kinds == TIME).sum() > (kinds >= NUMBER).sum()
    if (odd := kinds != TIME if timed else kinds.isin([CODE, WORD, TIME])).any():
        raise _odd_cells(
            cells, odd, "which is not a date or time" if timed else "which is not a number", options
        )
    if timed or times.are_compact_dates(cells):
        column = times.read(cells, options.day_first)
        return {str(column.name): column}, False
    return _split(cells, options) if (kinds == QUANTITY).any() else {name: cells}, True


def convert(
    layout: Layout, options: Options, separator: str | None
) -> tuple[pd.DataFrame, dict[str, Question]]:
    """The converted table, and the question raised by each column that had to stay as text."""
    table: dict[str, pd.Series] = {}
    questions, marks = {}, {}
    for name, cells in layout.text.items():
        filled = layout.kinds[name] != BLANK
        try:
            columns, numeric = _interpret(cells[filled], layout.kinds[name][filled], options)
        except Question as question:
            columns, numeric, questions[name] = {name: cells[filled]}, False, question
        for new, column in columns.items():
            new = new if new == name else unique_name(new, {*table, *layout.text})
            table[new] = column
            if numeric:
                marks[new] = _marks(column, options.decimal)
    # 1,234 can be read two ways, but a 2,5 anywhere in the table settles it.
    shown = {min(found) for found in marks.values() if len(found) == 1}
    for name, found in marks.items():
        try:
            likely = (
                _likely(table[name].head(10_000), shown, separator) if len(found) > 1 else found
            )
            table[name] = _numbers(table[name], found, likely, options)
        except Question as question:
            questions[name] = question
    return pd.DataFrame(table, index=layout.text.index), questions
