"""Read a column of dates, times of day or durations."""

import re

import pandas as pd

from .kinds import CLOCK, MONTH
from .options import Question, at

DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b"
COMPACT = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")


def are_compact_dates(cells: pd.Series) -> bool:
    """Is every cell like 20240103?"""
    return len(cells) > 1 and all(map(COMPACT.fullmatch, cells))


def _clock(cells: pd.Series) -> pd.Series:
    parts = cells.str.extract(CLOCK)
    first, second, third = [parts[k].astype(float) for k in range(3)]
    fraction, half = parts[3].str.replace(",", ".").astype(float), parts[4].str.lower()
    hours = first.where(half.isna(), first % 12 + 12 * (half == "pm"))
    seconds = 3600 * hours + 60 * second + third.fillna(0)
    if third.isna().all() and fraction.notna().any():  # a stopwatch: 1:23.4
        return pd.to_timedelta(60 * first + second + fraction.fillna(0), "s")
    steps = seconds.diff().dropna()
    if seconds.max() < 86_400 and (steps % 86_400 < 6 * 3600).all():  # a log that passes midnight
        seconds += 86_400 * (seconds.diff() < 0).cumsum()
    if third.isna().all() and half.isna().all():  # 1:30 is 1.5 hours or 1.5 minutes: 1.5 either way
        return (seconds / 3600).rename(f"{cells.name} (hours or minutes)")
    if (short := third.isna() & half.isna()).any():
        raise Question(f"{at(cells, short)}, which could be hours or minutes. Write it as h:mm:ss.")
    return pd.to_timedelta(seconds + fraction.fillna(0), "s")


def _parse(cells: pd.Series, order: str) -> pd.Series:
    """The dates, given the places of year, month and day in one such as 01/03/24."""

    def year_first(match: re.Match[str]) -> str:
        year, month, day = [match[int(place)] for place in order]
        if len(year) <= 2:
            year = str(int(year) + (2000 if int(year) < 69 else 1900))
        return f"{year}-{month}-{day}"

    text = cells.str.replace(DAY_AND_MONTH, year_first, regex=True).replace(
        {"[年月]": "-", "日|(?:GMT|UTC)(?=[-+])": ""}, regex=True
    )
    text = text.str.replace(rf"(?i)^(\d\d?)[- ]({MONTH})[- ]", r"\2 \1, ", regex=True)
    iso = text.str.match(r"\d{4}")
    dates = pd.to_datetime(text, format="ISO8601", errors="coerce", utc=True)
    loose = dates.isna() & (~iso | text.str.match(r"\d{4}\D(?:0?\d|1[0-2])\D\d\d?,? "))
    if loose.any():
        dates = dates.where(
            ~loose, pd.to_datetime(text[loose], format="mixed", errors="coerce", utc=True)
        )
    return dates.dt.tz_localize(None)


def read(cells: pd.Series, day_first: bool | None) -> pd.Series:
    """Dates are read day first and month first, and only a single outcome is accepted."""
    if all(map(CLOCK.fullmatch, cells)):
        column = _clock(cells)
        return column.rename(column.name if isinstance(column.name, str) else cells.name)
    if all(re.fullmatch(r"\d{4}-\d\d", c) and (int(c[:4]) + 1) % 100 == int(c[5:]) for c in cells):
        raise Question(f"{at(cells, cells != '')}, which is a season. Write its first year alone.")
    orders = {None: ["321", "312"], True: ["321"], False: ["312"]}[day_first]
    readings = sorted((_parse(cells, order) for order in orders), key=lambda d: d.isna().sum())
    if (unread := readings[0].isna() | cells.map(CLOCK.fullmatch).notna()).any():
        raise Question(
            f"{at(cells, unread)}, which is not a date like the rest. Write dates as in 2024-03-01."
        )
    if day_first is None and cells.str.match(r"\d\d?\D\d\d?\D\d\d\b").all():
        readings.append(_parse(cells, "123"))
    for other in readings[1:]:
        if other.notna().all() and (differ := other != readings[0]).any():
            raise Question(
                f"{at(cells, differ)}, where the order of day, month and year is unclear.",
                {
                    f"If the {first} comes first": {"day_first": first == "day"}
                    for first, order in (("day", "321"), ("month", "312"))
                    if _parse(cells, order).notna().all()
                },
            )
    return readings[0].rename(cells.name)
