"""Read a column of dates. Nothing that a date leaves out is taken from today's."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..support.languages import tr
from .column import Column
from .kinds import WEEKDAY_AFTER, WEEKDAY_BEFORE
from .months import MONTHS
from .options import Doubt

YEAR, MONTH = r"(19|20)\d\d", "(0[1-9]|1[0-2])"
AS_NUMBER = re.compile(rf"{YEAR}{MONTH}([0-2]\d|3[01])?|{MONTH}\.{YEAR}")
SEASON = re.compile(r"\d{4}[-/]?\d\d")
SHORT_DATE = re.compile(r"\d\d?[-/.] ?\d\d?(?!\d)")  # Its first number could be anything.
DAY_AND_TIME = rf"^{WEEKDAY_BEFORE}(.*?){WEEKDAY_AFTER}(?:,?[ T](\d\d?:.*))?$"
ORDERS = {"day": "dmy", "month": "mdy", "year": "ymd"}
NO_YEAR = -1
LATEST = 2049  # Years of two digits end no later than this.


def are_dates(cells: pd.Series) -> bool:
    """20240103 is one. So are 202312 beside 202401, and 12.2023 beside 01.2024."""
    if not all(map(AS_NUMBER.fullmatch, cells)):
        return False
    years = {cell[:4] for cell in cells if len(cell) == 6}
    return len(years) > 1 or any(len(cell) == 8 or cell[0] == "0" for cell in cells)


def are_seasons(cells: pd.Series) -> bool:
    """2009-10 and 2010-11 each name two years."""
    return all(SEASON.fullmatch(c) and (int(c[:4]) + 1) % 100 == int(c[-2:]) for c in cells)


def _fields(date: str, order: str, months: bool) -> tuple[int, int, int]:
    """Year, month and day. `order` settles 1/3/24, and `months` makes Mar-24 a month of 2024."""
    numbers = re.findall(r"\d+", date)
    if date.isdecimal():
        numbers = list(filter(None, [date[:4], date[4:6], date[6:]]))
    named = [MONTHS[w] for w in re.findall(r"[^\W\d]+", date.lower()) if w in MONTHS]
    if len(numbers[0]) == 4 or (named and months):
        order = "ymd"
    elif len(numbers[-1]) == 4 and len(numbers) + len(named) == 2:
        order = "my"
    elif named:
        order = "dmy"
    elif re.search("[月월]", date):
        order = "md"
    elif len(numbers) == 2:
        order = order.replace("y", "")
    if named:
        order = order.replace("m", "")
    found = {"y": NO_YEAR, "m": named[0] if named else 0, "d": 1}
    found |= dict(zip(order, map(int, numbers)))
    return found["y"], found["m"], found["d"]


def _turns(values: NDArray[np.int64], period: int) -> NDArray[np.int64] | None:
    """How often each value has passed the end of its century or year, if that can be told."""
    steps = np.diff(values, prepend=values[0])
    for way in (1, -1):  # A series runs forwards or backwards in small steps.
        if (way * steps % period < 0.45 * period).all():
            return way * np.cumsum(way * steps < 0)
    ordered = np.sort(values)  # Otherwise, it begins after the longest stretch with no value.
    gaps = np.diff(ordered, prepend=ordered[-1] - period)
    turns = (values < ordered[gaps.argmax()]).astype(int)
    in_order = len(values) > 2 and ((steps >= 0).all() or (steps <= 0).all())
    return None if gaps.max() < 0.4 * period or (in_order and turns.any()) else turns


def _with_centuries(column: Column, years: NDArray[np.int64]) -> NDArray[np.int64]:
    short = years < 100
    if not short.all():
        return years + short * 100 * np.round((np.median(years[~short]) - years) / 100).astype(int)
    if (turns := _turns(years, 100)) is None:
        reason = tr(
            "The years could be in either century. Write them with four digits in the file."
        )
        raise column.question(column.cells, reason, [])
    years = years + 100 * turns
    return years + (LATEST - years.max()) // 100 * 100


def _all_fields(days: pd.Series, order: str, months: bool) -> NDArray[np.int64]:
    """The years, the months and the days, as three rows."""
    places, different = pd.factorize(days)
    return np.array([_fields(date, order, months) for date in different])[places].T


def _reading(column: Column, days: pd.Series, order: str, months: bool) -> pd.Series:
    """These days, read in one order. One that does not exist is missing."""
    year, month, day = _all_fields(days, order, months)
    possible = (month >= 1) & (month <= 12) & (day <= 31)
    if (year == NO_YEAR).all():
        first = next(way for way in column.ways if isinstance(way, int))
        turns = _turns(31 * month + day, 31 * 12)
        year = np.full(len(days), first) + (0 if turns is None else turns - turns[0])
    elif (possible := possible & (year != NO_YEAR)).any():
        year[possible] = _with_centuries(column, year[possible])
    starts = (12 * (year - 1970) + month - 1).astype("datetime64[M]")
    found = starts.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    exists = possible & (found.astype("datetime64[M]") == starts)
    return pd.Series(found.astype("datetime64[us]"), days.index).where(exists)


def _are_months(days: pd.Series) -> bool:
    """Jan-24, Feb-24 are months, and so is Jan-60. But Mar-01, Mar-02 could be days."""
    if not all(re.fullmatch(r"[^\W\d]+\.?[-/ ]\d\d", date) for date in days):
        return False
    year, month, _ = _all_fields(days, "", months=True)
    steps = np.abs(np.diff(12 * year + month))
    return bool(((year > 31) | (year == 0)).any() or np.ptp(year) == 0 or steps.max() < 12)


def _check_year(column: Column, days: pd.Series, months: bool) -> None:
    if any(isinstance(way, int) for way in column.ways):
        return
    if all(_fields(date, "dmy", months)[0] == NO_YEAR for date in days):
        answers = column.dates_in_either_year()
        if all(re.fullmatch(r"\D*\d\d\D*", date) for date in days):
            answers.append((tr("If its number is the year"), column.read_as("months")))
        raise column.question(column.cells, tr("That date has no year. Give its year."), answers)


def _days(column: Column, days: pd.Series) -> pd.Series:
    """Dates are read in each possible order, and only a single outcome is accepted."""
    months = "months" in column.ways or (not column.ways and _are_months(days))
    _check_year(column, days, months)
    firsts = {None: list(ORDERS), True: ["day"], False: ["month"]}[column.options.day_first]
    if "year first" in column.ways or not any(map(SHORT_DATE.match, days.unique())):
        firsts = ["year"]
    readings, trouble = pd.DataFrame(), None
    for first in firsts:
        try:
            readings[first] = _reading(column, days, ORDERS[first], months)
        except Doubt as question:  # The days of a month, read as years, have no century.
            trouble = trouble or question
    if trouble and readings.dropna(axis=1).empty:
        raise trouble
    best, whole = readings[readings.count().idxmax()], readings.dropna(axis=1)
    column.refuse(column.cells[best.isna()], tr("That is not a date. Correct it in the file."))
    if (unclear := whole.ne(best, axis=0).any(axis=1)).any():
        every = {
            "day": (tr("If the day is first"), {"day_first": True}),
            "month": (tr("If the month is first"), {"day_first": False}),
            "year": (tr("If the year is first"), column.read_as("year first")),
        }
        reason = tr("The order of day, month and year is unclear.")
        raise column.question(column.cells[unclear], reason, [every[first] for first in whole])
    return best


def month_numbers(cells: pd.Series) -> pd.Series | None:
    """If these are names of months and no more, their numbers. January after December is 13."""
    numbers = cells.str.lower().str.rstrip(".").map(MONTHS)
    if numbers.hasnans:
        return None
    turns = _turns(numbers.to_numpy(int), 12)
    return numbers.astype(float) + (0 if turns is None else 12 * (turns - turns.min()))


def dates(column: Column) -> pd.Series:
    cells = column.cells
    if are_seasons(cells):
        answers = (
            [] if cells.iloc[0].isdecimal() else [(tr("To use that"), column.read_as("numbers"))]
        )
        raise column.question(
            cells, tr("That is a season. A fit needs its first year alone."), answers
        )
    written, clock = cells.str.extract(DAY_AND_TIME).T.to_numpy()
    days = _days(column, pd.Series(written, cells.index))
    places, times = pd.factorize(pd.Series(clock, dtype=object).fillna("0:00"))
    text = "1970-01-01 " + times.str.replace("(GMT|UTC)(?=[-+])", "", regex=True)
    stamps = pd.to_datetime(text, format="mixed", errors="coerce", utc=True).tz_localize(None)
    found = days + (stamps - pd.Timestamp("1970-01-01")).as_unit("us")[places].to_numpy()
    column.refuse(cells[found.isna()], tr("That is not a date. Correct it in the file."))
    return found.rename(column.name)
