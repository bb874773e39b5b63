"""Read a column of dates. Nothing that a date leaves out is taken from today's."""

import re

import numpy as np
import pandas as pd

from ..inputs import Array
from ..support.languages import deferred, tr
from .column import Column
from .kinds import MONTHS, WEEKDAY_AFTER, WEEKDAY_BEFORE
from .options import Answer

YEAR, MONTH = r"(19|20)\d\d", "(0[1-9]|1[0-2])"
AS_NUMBER = re.compile(rf"{YEAR}{MONTH}([0-2]\d|3[01])?|{MONTH}\.{YEAR}")
SEASON = re.compile(r"\d{4}[-/]?\d\d")
SHORT_DATE = re.compile(r"\d\d?[-/.] ?\d\d?(?!\d)")  # Its first number could be anything.
DAY_AND_TIME = rf"^{WEEKDAY_BEFORE}(.*?){WEEKDAY_AFTER}(?:,?[ T](\d\d?:.*))?$"
NO_DATE = deferred("That is not a date. Correct it in the file.")


def are_dates(cells: pd.Series) -> bool:
    """20240103 is one. So are 202312 beside 202401, and 12.2023 beside 01.2024."""
    if not all(map(AS_NUMBER.fullmatch, cells)):
        return False
    years = {cell[:4] for cell in cells if len(cell) == 6}
    return len(years) > 1 or any(len(cell) == 8 or cell[0] == "0" for cell in cells)


def are_seasons(cells: pd.Series) -> bool:
    """2009-10 and 2010-11 each name two years."""
    return all(SEASON.fullmatch(c) and (int(c[:4]) + 1) % 100 == int(c[-2:]) for c in cells)


def _fields(date: str, order: str, months: bool) -> dict[str, float]:
    """Year, month and day. `order` settles 1/3/24, and `months` makes Mar-24 a month of 2024."""
    numbers = re.findall(r"^\d{4}|\d\d" if date.isdecimal() else r"\d+", date)
    named = [MONTHS[w] for w in re.findall(r"[^\W\d]+", date.lower()) if w in MONTHS]
    if len(numbers[0]) == 4 or (named and months):
        order = "yd" if named else "ymd"
    elif len(numbers[-1]) == 4 and len(numbers) + len(named) == 2:
        order = "y" if named else "my"
    elif named:
        order = "dy"
    elif len(numbers) == 2:
        order = "md" if re.search("[月월]", date) else order.replace("y", "")
    found = dict(zip(order, map(float, numbers)))
    year, month = found.get("y", np.nan), named[0] if named else found.get("m", 0)
    century = 2000 if year < 50 else 1900 if year < 100 else 0
    return {"year": century + year, "month": month, "day": found.get("d", 1)}


def _unwrapped(months: Array) -> Array:
    """Months go on past December, if they then form a series or lie within half a year."""
    running = pd.Series(np.unwrap(months, period=12))
    is_series = running.is_monotonic_increasing or running.is_monotonic_decreasing
    goes_on = (np.diff(months) < 0).any() and (is_series or np.ptp(running) < 6)
    return running.to_numpy() if goes_on else months


def _reading(days: pd.Series, order: str, months: bool, year: int | None) -> pd.Series:
    """These days, read in one order. One that does not exist is missing."""
    places, different = pd.factorize(days)
    fields = pd.DataFrame([_fields(date, order, months) for date in different]).iloc[places]
    if year and fields["year"].isna().all():
        within = (fields["month"] + fields["day"] / 31).to_numpy()
        fields["year"] = year + np.round((_unwrapped(within) - within) / 12)
    return pd.to_datetime(fields.set_axis(days.index), errors="coerce").dt.as_unit("us")


def in_either_year(column: Column) -> list[Answer]:
    """The answers that make dates of cells with a day and a month."""
    common = column.answer(2023, tr("If it is a date in 2023, or another year of 365 days"))
    return [common, column.answer(2024, tr("If it is a date in 2024, or another leap year"))]


def _days(column: Column, days: pd.Series) -> pd.Series:
    """Dates are read in each possible order, and only a single outcome is accepted."""
    months = "months" in column.ways
    year = next((way for way in column.ways if isinstance(way, int)), None)
    if not year and all(np.isnan(_fields(date, "dmy", months)["year"]) for date in days):
        answers = in_either_year(column)
        if days.str.fullmatch(r"\D*\d\d\D*").all():
            answers.append(column.answer("months", tr("If its number is the year")))
        column.ask(column.cells, tr("That date has no year. Give its year."), *answers)
    every = {
        "dmy": (tr("If the day is first"), {"day_first": True}),
        "mdy": (tr("If the month is first"), {"day_first": False}),
        "ymd": column.answer("year first", tr("If the year is first")),
    }
    orders = {None: list(every), True: ["dmy"], False: ["mdy"]}[column.options.day_first]
    if "year first" in column.ways or not any(map(SHORT_DATE.match, days.unique())):
        orders = ["ymd"]
    readings = pd.DataFrame({order: _reading(days, order, months, year) for order in orders})
    best, whole = readings[readings.count().idxmax()], readings.dropna(axis=1)
    column.refuse(column.cells[best.isna()], tr(NO_DATE))
    unclear = column.cells[whole.ne(best, axis=0).any(axis=1)]
    reason = tr("The order of day, month and year is unclear.")
    column.ask(unclear, reason, *(every[order] for order in whole))
    short = ~days.str.contains(r"\d{4}")
    if np.ptp(best.dt.year) > 30 and not (short.all() and best.is_monotonic_increasing):
        reason = tr("The century is unclear. Write the years with four digits in the file.")
        column.ask(column.cells[short], reason)
    return best


def month_numbers(cells: pd.Series) -> pd.Series | None:
    """If these are names of months and no more, their numbers. January after December is 13."""
    numbers = cells.str.lower().str.rstrip(".").map(MONTHS)
    if numbers.hasnans:
        return None
    running = pd.Series(_unwrapped(numbers.to_numpy(float)), cells.index, name=cells.name)
    return running - (running.min() - 1) // 12 * 12


def dates(column: Column) -> pd.Series:
    cells = column.cells
    if are_seasons(cells):
        use = [] if cells.iloc[0].isdecimal() else [column.answer("numbers", tr("To use that"))]
        column.ask(cells, tr("That is a season. A fit needs its first year alone."), *use)
    written, clock = cells.str.extract(DAY_AND_TIME).T.to_numpy()
    days = _days(column, pd.Series(written, cells.index))
    places, times = pd.factorize(pd.Series(clock, dtype=object).fillna("0:00"))
    text = "1970-01-01 " + times.str.replace("(GMT|UTC)(?=[-+])", "", regex=True)
    stamps = pd.to_datetime(text, format="mixed", errors="coerce", utc=True).tz_localize(None)
    found = days + (stamps - pd.Timestamp("1970-01-01")).as_unit("us")[places].to_numpy()
    column.refuse(cells[found.isna()], tr(NO_DATE))
    return found.rename(column.name)
