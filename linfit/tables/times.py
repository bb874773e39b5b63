"""Read a column of times of day or durations, or of the ratios that look like them."""

import pandas as pd

from ..support.languages import deferred, tr
from .column import Column
from .kinds import RATIO

HOUR, DAY = pd.Timedelta(hours=1), pd.Timedelta(days=1)
NO_TIME = deferred("That is not a time. Correct it in the file.")


def ratios(column: Column) -> pd.Series:
    """1:10 and 1/10 are 0.1."""
    parts = column.cells.str.extract(r"^(\d+)[:/](0*[1-9]\d*)(?::00)?$").astype(float)
    column.refuse(column.cells[parts[0].isna()], tr("That is not a ratio. Correct it in the file."))
    return (parts[0] / parts[1]).rename(column.name)


def _check_not_ratios(column: Column) -> None:
    """A spreadsheet stores a typed 1:10 as 01:10:00."""
    if not column.ways and column.cells.str.fullmatch(rf"{RATIO}|0?1:(?!00)\d\d:00").all():
        answers = [column.answer("ratios", tr("If it is a ratio, so that 1:10 is 0.1"))]
        if column.cells.str.fullmatch(r"\d+(:[0-5]\d)+").all():
            answers.append(column.answer("times", tr("If it is a time")))
        column.ask(column.cells, tr("That could be a ratio."), *answers, urgent=True)


def _running(column: Column, times: pd.Series, has_am_or_pm: bool) -> pd.Series:
    """A log goes on past midnight, or past 12:59 on a clock of twelve hours."""
    falls, rises, steps = times < times.shift(), times > times.shift(), times.diff().dropna()
    if "times" in column.ways or times.max() >= DAY or not falls.any():
        return times
    if (-steps % DAY <= DAY / 4).all():  # The newest is first.
        return times + DAY * (rises.sum() - rises.cumsum())
    twelve = times.between(HOUR, 13 * HOUR, "left").all() and not has_am_or_pm
    dial = DAY / 2 if twelve else DAY
    if "running times" in column.ways or (steps % dial <= dial / 4).all():
        return times + dial * falls.cumsum()
    mostly_rises = rises.sum() > falls.sum() and times.max() - times.min() >= DAY / 4
    if mostly_rises or (steps[falls] <= -DAY / 4).all():
        meaning = tr("If 1:00 follows 12:59") if twelve else tr("If the times pass midnight")
        running = column.answer("running times", meaning)
        alone = column.answer("times", tr("If each time stands alone"))
        column.ask(column.cells[falls], tr("That is earlier than the time above."), running, alone)
    return times


def times(column: Column) -> pd.Series:
    _check_not_ratios(column)
    cells = column.cells
    text = cells.replace({r"^(\d+:\d\d[.,])": r"0:\1", r",(?=\d)": "."}, regex=True)
    if "hhmm" in column.ways:
        text = text.str.replace(r"^(\d\d?)\.?([0-5]\d)$", r"\1:\2", regex=True)
        column.refuse(cells[~text.str.contains(":")], tr(NO_TIME))
    bare, halves = text.str.fullmatch(r"\d+:\d\d"), text.str.contains("[mM]")
    reason = tr("That could be hours or minutes. Write every time as h:mm:ss in the file.")
    column.refuse(cells[bare & ~bare.all()], reason)
    found = pd.to_timedelta(text.mask(bare, text + ":00").mask(halves), errors="coerce")
    if halves.any():
        hours = text[halves & ~text.str.match(r"\d+\.")]  # 1.54 pm could be a length.
        clock = pd.to_datetime("1970-01-01 " + hours, format="mixed", errors="coerce")
        found = found.fillna(clock - pd.Timestamp(0))
    column.refuse(cells[found.isna()], tr(NO_TIME))
    found = _running(column, found, halves.any())
    # 1:30 is 1.5 hours or 1.5 minutes: 1.5 either way.
    return (found / HOUR).rename(f"{column.name} (hours or minutes)") if bare.all() else found
