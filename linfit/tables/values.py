"""Read each column of text as numbers, dates or labels, without guessing."""

import re

import numpy as np
import pandas as pd

from ..inputs import DataError

MISSING = ["", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null", "#N/A"]
GROUPING = " \u00a0\u202f'’"
OTHER_MARK = {".": ",", ",": "."}
NUMBER = {  # for each decimal mark; the other mark may group thousands
    mark: re.compile(
        rf"[-+−]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other}{GROUPING}]\d{{3}})+)(?:[{mark}]\d{{{digits},}})?|[{mark}]\d+)"
        r"(?:[eE][-+−]?\d+)?"
    )
    for mark, other, digits in ((".", ",", 0), (",", ".", 1))  # "5." is a number; "5," is not
}
_UNIT = (
    r"(?:[kMGcdmµμun]?(?:m|g|s|l|L|N|J|W|V|A|Hz|Pa|Ω|mol|M)|h|min|sec|days?|years?|K|°?[CF]|°|deg"
    r"|rad|in|ft|lbs?|mph|ppm|bar|ohms?|USD|EUR|GBP|[%$€£¥])(?:\^?-?\d|[²³])?"
)
UNIT = rf"{_UNIT}(?:[/·* ]{_UNIT})*"
WITH_UNIT = re.compile(rf"[-+]?(?:[$€£¥] ?-?\d[\d.,]*|\d[\d.,]*(?:{UNIT}|\s(?:{UNIT}|[^\W\d]+)))")
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d{{4}}-\d\d"
    rf"|(?:\d\d?[- ])?{MONTH}[- ](?:\d\d?,? )?\d{{2,4}})"
    r"(?:[ T]\d\d?:.*)?"
)


class UnclearDates(DataError):
    """Such a column stays as text. It is refused only by a fit that tries to use it."""


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_value(cell: str) -> bool:
    """Is this a measurement of some sort, and not a word?"""
    return is_number(cell) or bool(WITH_UNIT.fullmatch(cell) or DATE.fullmatch(cell))


def _where(cells: pd.Series, bad: pd.Series) -> str:
    row = bad.idxmax()
    return f"Row {row} of the file has {cells[row][:40]!r} in the column {cells.name}"


def _dates(cells: pd.Series) -> pd.Series:
    """Read the dates as day first and as month first, and accept only a single outcome."""
    readings = []
    for order in (r"\3-\2-\1", r"\3-\1-\2"):
        text = cells.str.replace(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})", order, regex=True)
        form = "mixed" if text.str.contains(rf"(?i){MONTH}.*\d{{4}}").all() else "ISO8601"
        readings.append(pd.to_datetime(text, format=form, errors="coerce", utc=True))
    first, second = sorted(readings, key=lambda dates: dates.isna().sum())
    advice = "Write dates year first, as in 2024-03-01."
    if first.isna().any():
        raise UnclearDates(f"{_where(cells, first.isna())}, which is no clear date. {advice}")
    if second.notna().all() and (differ := first != second).any():
        raise UnclearDates(f"{_where(cells, differ)}, which could be day or month first. {advice}")
    return first.dt.tz_localize(None)


def _numbers(cells: pd.Series, marks: set[str], likely: set[str]) -> pd.Series:
    """`marks` are the decimal marks that suit every cell; `likely` those that the file suggests."""
    if not marks:
        if (words := ~cells.map(is_number)).any():
            unit = WITH_UNIT.fullmatch(cells[words.idxmax()])
            cure = "Keep units in the column's name" if unit else "Correct or empty that cell"
            raise DataError(f"{_where(cells, words)}, which is not a plain number. {cure}.")
        misfits = [cells.map(NUMBER[mark].fullmatch).isna() for mark in likely or NUMBER]
        raise DataError(
            f"{_where(cells, min(misfits, key=sum))}, whose decimal mark is not that of the rest. "
            "Use one decimal mark throughout."
        )
    if len(marks) > 1 and (marked := cells.str.contains("[.,]")).any():
        if len(likely) != 1:
            raise DataError(
                f"{_where(cells, marked)}, where the mark could be a decimal one or a thousands "
                'separator. Say which is the decimal mark, with decimal="." or decimal=",".'
            )
        marks = likely
    mark = min(marks)
    plain = str.maketrans(mark + "−", ".-", OTHER_MARK[mark] + GROUPING)
    return pd.Series(
        np.array([float(cell.translate(plain)) for cell in cells.tolist()]), cells.index
    )


def _likely(cells: pd.Series, shown: set[str], separator: str | None) -> set[str]:
    """The decimal mark to assume for a column such as 1,234, given those `shown` by the others."""
    if cells.str.contains(",").any():
        return shown - {"."} if separator == ";" else shown
    padded_unevenly = cells.str.fullmatch(r".*\..*0").any() and cells.str.fullmatch(r"\d{3}").any()
    return shown or (set() if separator == ";" or padded_unevenly else {"."})  # as in 950 and 1.200


def convert(
    text: pd.DataFrame, decimal: str | None, separator: str | None
) -> tuple[pd.DataFrame, dict[str, DataError]]:
    """The converted table, and what is wrong with each column that had to stay as text."""
    filled = {name: cells[~cells.isin(MISSING)] for name, cells in text.items()}
    marks = {
        name: {m for m in decimal or NUMBER if all(map(NUMBER[m].fullmatch, cells.tolist()))}
        for name, cells in filled.items()
    }
    # 1,234 can be read two ways, but a 2,5 anywhere in the table settles it.
    shown = {min(found) for found in marks.values() if len(found) == 1}
    table, problems = {}, {}
    for name, cells in filled.items():
        table[name] = cells
        sample = cells.iloc[:: 1 + len(cells) // 1000]
        likely = {decimal} if decimal else _likely(sample, shown, separator)
        try:
            if marks[name]:
                table[name] = _numbers(cells, marks[name], likely)
            elif 2 * sample.map(DATE.fullmatch).count() >= len(sample):
                table[name] = _dates(cells)
            elif 2 * sample.map(is_value).sum() >= len(sample) and (
                # 1A, 1B, 2C are labels. 1 A, 2 A, 3 A are currents.
                sample.map(is_number).any() or sample.str.strip("0123456789.,-").nunique() == 1
            ):
                table[name] = _numbers(cells, set(), likely)
        except DataError as error:
            problems[name] = error
    return pd.DataFrame(table, index=text.index), problems
