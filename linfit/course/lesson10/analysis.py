"""Lesson 10's analysis, without its widgets: choices in; a fit, words and code out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ... import display
from ...diagnostics import FEWEST_SPARE_ROWS, Finding, diagnose
from ...display import number
from ...inputs import DataError, name_rows
from ...regression import Fit, fit


@dataclass(frozen=True)
class Choices:
    x: str
    y: str
    log_x: bool = False
    log_y: bool = False
    degree: int = 1
    origin: bool = False
    leave_out: str = ""  # row numbers, as typed


@dataclass(frozen=True)
class Analysis:
    fit: Fit
    findings: list[Finding]
    words: list[str]
    code: list[str]  # what follows `table = ...` in a program that gives the same fit


def _prepare(column: pd.Series, letter: str, log: bool) -> tuple[pd.Series, list[str], list[str]]:
    """A column as it is to be fitted, with notes on what was done and the code that does it."""
    name, notes = str(column.name), []
    code = [f"{letter} = table[{name!r}]"]
    if len(gaps := np.flatnonzero(column.isna())):
        notes.append(f"{name} is missing in {name_rows(gaps)}.")
    if column.dtype.kind == "M":
        first = f"{column.min():%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
        notes.append(f"The dates in {name} became days since the first one, {first}.")
        column, name = (column - column.min()) / np.timedelta64(1, "D"), f"days since {first}"
        code.append(f"{letter} = ({letter} - {letter}.min()) / np.timedelta64(1, 'D')")
    elif column.dtype.kind not in "fiub":
        raise DataError(f"{name} holds text. Choose a column of numbers or dates.")
    if log:
        if len(bad := np.flatnonzero(column <= 0)):
            notes.append(f"{name} is 0 or less, and has no logarithm, in {name_rows(bad)}.")
        column, name = np.log(column.where(column > 0)), f"ln({name})"
        code.append(f"{letter} = np.log({letter}.where({letter} > 0))")
    if name != column.name:
        code[-1] = f"{letter} = ({code[-1].partition(' = ')[2]}).rename({name!r})"
    return column.rename(name), notes, code


def _slope_in_words(model: Fit, choices: Choices, x: str, y: str) -> str:
    if not model.is_line:
        return "A curve has no single slope, so read its changes off the picture."
    span = model.columns[0].high - model.columns[0].low or 2
    step = np.log(2) if choices.log_x else min(10 ** np.floor(np.log10(span / 2)), 1)
    cause = (
        f"doubling of {x}"
        if choices.log_x
        else f"extra {'unit' if step == 1 else f'{step:g}'} of {x}"
    )
    low, high = model.coefficient_intervals()[-1]
    certain = model.is_exact or not model.degrees_of_freedom
    digits = (
        3 if certain else int(np.clip(2 + np.log10(abs(model.slope) / (high - low) + 1), 3, 15))
    )

    def change(slope: float) -> str:
        with np.errstate(over="ignore"):
            amount = 100 * np.expm1(slope * step) if choices.log_y else slope * step
        return f"{'+' * bool(amount > 0)}{number(amount, digits)}{'%' * choices.log_y}"

    estimate = change(0 if model.is_rounding[-1] else model.slope)
    sentence = f"Each {cause} goes with a change of {estimate} in {y}"
    if certain:
        return f"{sentence}."
    doubt = " The interval includes 0, so there may be no trend." * bool(low <= 0 <= high)
    return f"{sentence} (95% interval {change(low)} to {change(high)}).{doubt}"


def _r_squared_in_words(model: Fit) -> str:
    name = model.response.name
    if np.isnan(model.r_squared):
        return f"{name} does not vary, so R² is undefined."
    share = "over 99.9%" if model.r_squared > 0.999 else f"{model.r_squared:.1%}"
    around = "its mean" if model.has_intercept else "zero"
    return (
        f"{display.r_squared(model)}: the fit accounts for {share} of the squared "
        f"variation of {name} around {around}. Residual SD: {number(model.residual_sd, 3)}."
    )


def analyse(table: pd.DataFrame, choices: Choices) -> Analysis:
    if choices.x == choices.y:
        raise DataError("x and y are the same column. Choose two different ones.")
    x, x_notes, x_code = _prepare(table[choices.x], "x", choices.log_x)
    y, y_notes, y_code = _prepare(table[choices.y], "y", choices.log_y)
    if typed := choices.leave_out.replace(",", " ").split():
        if not all(word.isdecimal() and int(word) < len(table) for word in typed):
            raise DataError(f"To leave rows out, list their numbers, from 0 to {len(table) - 1}.")
        rows = sorted(set(map(int, typed)))
        y = y.mask(y.index.isin(rows))
        y_notes.append(f"You left out {name_rows(rows)}.")
        y_code.append(f"y = y.mask(y.index.isin({rows}))  # leaves these rows out")
    options: dict[str, Any] = {"degree": choices.degree} if choices.degree > 1 else {}
    options |= {"intercept": False} if choices.origin else {}
    options |= {"drop_missing": True} if x.hasnans or y.hasnans else {}
    try:
        model = fit(x, y, **options)
    except DataError as error:
        raise DataError(" ".join([str(error), *x_notes, *y_notes])) from None

    findings = diagnose(model)
    if model.degrees_of_freedom < FEWEST_SPARE_ROWS:
        quiet = "There are too few rows to check the fit."
    else:
        quiet = "No curvature, outlier, leverage or unequal spread was found."
        quiet += " With so few rows, these checks miss a lot." * (model.n < 12)
    used = f"{model.n:,} rows used, {len(model.left_out):,} left out."
    plain_x, plain_y = [
        str(c.name)[3:-1] if log else str(c.name)
        for c, log in ((x, choices.log_x), (y, choices.log_y))
    ]
    words = [
        display.equation(model),
        *([finding.message for finding in findings] or [quiet]),
        _slope_in_words(model, choices, plain_x, plain_y),
        _r_squared_in_words(model),
        " ".join([used, *x_notes, *y_notes]),
    ]
    arguments = "".join(f", {name}={value}" for name, value in options.items())
    code = [*x_code, *y_code, f"fit = linfit.fit(x, y{arguments})"]
    return Analysis(model, findings, words, code)
