"""A learner's choices, and each chosen column as it is to be fitted."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...inputs import DataError
from ...support.columns import LARGEST
from ...support.languages import tr
from .source import file_rows


@dataclass(frozen=True)
class Choices:
    x: str
    y: str
    log_x: bool = False
    log_y: bool = False
    degree: int = 1
    origin: bool = False
    sigma: str = ""  # the column of uncertainties of y
    # The rest are text, as it was typed.
    leave_out: str = ""
    expected: str = ""
    readings: str = ""
    reading_sigma: str = ""


@dataclass(frozen=True)
class Variable:
    values: pd.Series  # as they are fitted
    plain: pd.Series  # before any logarithm
    seconds: int | None  # in one unit, if the column held dates or times
    notes: list[str]
    code: list[str]

    @property
    def name(self) -> str:
        return str(self.plain.name)


def _where(chosen: pd.Series) -> str:
    return file_rows(chosen.index[chosen].tolist())


def prepare(column: pd.Series, letter: str, log: bool) -> Variable:
    """A column as numbers, with notes on what was done and the code that does it."""
    name, seconds, notes = str(column.name), None, []
    code = [f"{letter} = table[{name!r}]"]
    if column.hasnans:
        notes.append(tr("{name} is missing in {rows}.", name=name, rows=_where(column.isna())))
    if column.dtype.kind == "M" and column.notna().any():
        first = f"{column.min():%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
        notes.append(
            tr(
                "The dates in {name} became days since the first one, {first}.",
                name=name,
                first=first,
            )
        )
        name, seconds = tr("days since {first}", first=first), 86_400
        column = (column - column.min()) / np.timedelta64(1, "D")
        days = f"({letter} - {letter}.min()) / np.timedelta64(1, 'D')"
        code.append(f"{letter} = ({days}).rename({name!r})")
    elif column.dtype.kind == "m":
        notes.append(tr("The times in {name} became seconds since 0:00:00.", name=name))
        column, name, seconds = column.dt.total_seconds(), f"{name} (s)", 1
        code.append(f"{letter} = {letter}.dt.total_seconds().rename({name!r})")
    elif column.dtype.kind != "f":
        raise DataError(
            "{name} holds no numbers. Choose a column of numbers, dates or times.", name=name
        )
    if (huge := column.abs() > LARGEST).any():
        raise DataError(
            "{name} is beyond {largest:g} in {rows}. Use larger units.",
            name=name,
            largest=LARGEST,
            rows=_where(huge),
        )
    values = plain = column.rename(name)
    if log:
        if (plain <= 0).any():
            notes.append(
                tr(
                    "{name} is 0 or less, and has no logarithm, in {rows}.",
                    name=name,
                    rows=_where(plain <= 0),
                )
            )
        values = np.log(plain.where(plain > 0)).rename(f"ln({name})")
        code.append(f"{letter} = np.log({letter}.where({letter} > 0)).rename({values.name!r})")
    return Variable(values, plain, seconds, notes, code)


def prepare_sigma(column: pd.Series, y: Variable, log_y: bool) -> Variable:
    """The uncertainties of y as it is fitted. That of ln y is σ/y."""
    if column.dtype.kind != "f":
        raise DataError(
            "{name} does not hold numbers, so it cannot give uncertainties.", name=column.name
        )
    given = prepare(column, "sigma", log=False)
    if (bad := (given.values <= 0) & y.values.notna()).any():
        raise DataError(
            "{name} is 0 or less in {rows}, but every measurement has some uncertainty. "
            "Correct the file, or type the row's number in the box called leave out.",
            name=column.name,
            rows=_where(bad),
        )
    if not log_y:
        return given
    code = [*given.code, f"sigma = sigma / np.exp(y)  # {tr('the uncertainty of a logarithm')}"]
    return Variable(given.values / np.exp(y.values), given.plain, None, given.notes, code)
