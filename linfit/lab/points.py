"""The points of an experiment: a table's columns and error bars, as numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..inputs import Array, DataError
from ..support.languages import listing, sentences, tr, tr_n

FEWEST_COUNTS = 0.1  # A curve that falls to 0 counts must not give its points an endless weight.


class Bars(NamedTuple):
    """The uncertainty of one reading."""

    kind: str  # "fixed", "share" or "counts"
    size: Any  # a number, or one for each point
    words: str

    def at(self, value: Array) -> Array:
        if self.kind == "counts":
            return np.sqrt(np.maximum(value, FEWEST_COUNTS))
        return self.size * (np.abs(value) if self.kind == "share" else np.ones_like(value))


@dataclass(frozen=True)
class Points:
    table: pd.DataFrame
    used: Any  # True or False for each row of the table
    x: Array
    y: Array  # with several trials, their mean
    trials: Array  # a row for each point, and NaN for an empty cell
    bars: Bars | None
    sigma_x: Array | None
    xlabel: str
    ylabel: str

    @property
    def repeats(self) -> Array:
        """How many readings each y is the mean of."""
        return np.isfinite(self.trials).sum(axis=1)

    def only(self, some: Any) -> "Points":
        """A sample of the points, for a quicker search."""
        sigma_x = None if self.sigma_x is None else self.sigma_x[some]
        return replace(
            self, x=self.x[some], y=self.y[some], trials=self.trials[some], sigma_x=sigma_x
        )

    def rows(self, which: Any) -> str:
        """Some of the points, by their rows in the file."""
        return _rows(self.table, self.table.index[self.used][which])

    @property
    def source(self) -> str:
        """Where the points came from, and what was left out."""
        origin, index = self.table.attrs.get("source", {}), self.table.index
        name = Path(origin["file"]).name if origin else tr("The table")
        if origin.get("sheet"):
            name = tr("{file}, sheet {sheet}", file=name, sheet=origin["sheet"])
        words = [
            tr("{name}: {n:,} points, from {rows}.", name=name, n=len(self.x), rows=self.rows(...))
        ]
        if not self.used.all():
            words += [
                tr("Left out for an empty cell: {rows}.", rows=_rows(self.table, index[~self.used]))
            ]
        if (short := self.repeats < self.trials.shape[1]).any():
            words += [tr("A trial is missing in {rows}.", rows=self.rows(short))]
        return sentences(*words)


def _rows(table: pd.DataFrame, labels: pd.Index) -> str:
    """Such as "rows 2–9, 11", cut short after eight runs."""
    runs = [str(label) for label in labels[:9]]
    if labels.dtype.kind == "i":
        numbers = np.unique(labels)
        parts = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1)[:9] + 1)[:9]
        runs = [f"{part[0]}–{part[-1]}" if len(part) > 1 else str(part[0]) for part in parts]
    text = listing(runs[:8] + ["…"] * (len(runs) > 8))
    return tr_n("row {rows}", "rows {rows}", len(labels), rows=text)


def _column(table: pd.DataFrame, name: Any) -> tuple[Array, str]:
    """A column's numbers, with NaN for an empty cell, and its label."""
    if not pd.api.types.is_hashable(name) or list(table).count(name) != 1:
        raise DataError(
            "Give the name of one column, in quotes. This table has {names}.",
            names=listing(map(repr, table)),
        )
    cells, label = table[name], str(name)
    if cells.dtype.kind == "M":
        has_clock = (cells.dropna() != cells.dropna().dt.normalize()).any()
        cells = (cells - cells.min()) / pd.Timedelta(1, "s" if has_clock else "D")
        label += tr(" (s since the first)") if has_clock else tr(" (days since the first)")
    elif cells.dtype.kind == "m":
        cells, label = cells.dt.total_seconds(), f"{label} (s)"
    values = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    if cells.dtype.kind not in "fiub":
        if reason := table.attrs.get("unreadable", {}).get(name):
            raise DataError(reason)
        is_text = np.isnan(values) & (cells.notna() & (cells.astype(str).str.strip() != ""))
        if is_text.any():
            raise DataError(
                "{name} has {cell!r} in {rows}, where a number is needed. Correct it, or empty "
                "the cell.",
                name=name,
                cell=str(cells[is_text].iloc[0]),
                rows=_rows(table, table.index[is_text][:1]),
            )
    if np.isinf(values).any():
        raise DataError(
            "{name} is infinite in {rows}. Look for a division by zero, or the logarithm of zero.",
            name=name,
            rows=_rows(table, table.index[np.isinf(values)]),
        )
    return values, label


def _bars(table: pd.DataFrame, given: Any, of: Any) -> Bars | None:
    """What was given as sigma or sigma_x, for the column called `of`."""
    if given is None:
        return None
    if isinstance(given, Real) and 0 <= float(given) < np.inf:
        return Bars("fixed", float(given), f"{given:g}")
    if isinstance(given, str):
        if given == "counts":
            return Bars("counts", 1.0, tr("the square root of the fitted count"))
        if given in table:
            values, label = _column(table, given)
            if "%" in label and "%" not in str(of):
                return Bars("share", values / 100, tr("the percentage in {name}", name=label))
            return Bars("fixed", values, tr("the value in {name}", name=label))
        if percent := re.fullmatch(r"\s*(\d*\.?\d+)\s*[%％]\s*", given):
            return Bars("share", float(percent[1]) / 100, f"{percent[1]}%")
    raise DataError(
        'An uncertainty is a number that is not negative, a percentage such as "5%", "counts" '
        "(for y only), or the name of a column. This table has {names}.",
        names=listing(map(repr, table)),
    )


def read(table: Any, x: Any, y: Any, sigma: Any, sigma_x: Any) -> Points:
    """The rows that have an x, a reading of y, and any error bars. With no x, they are numbered."""
    if not isinstance(table, pd.DataFrame):
        raise DataError('Give a table first, such as linfit.read_table("spring.csv").')
    names = list(y) if isinstance(y, list | tuple | pd.Index) and len(y) else [y]
    across, xlabel = (
        (np.arange(len(table)) + 1.0, tr("reading")) if x is None else _column(table, x)
    )
    columns, labels = zip(*(_column(table, name) for name in names))
    trials = np.column_stack(columns)
    both = [_bars(table, sigma, names[0]), _bars(table, sigma_x, x)]
    if x in names:
        raise DataError("x and y are the same column. Choose two different ones.")
    if both[1] and (not both[0] or both[1].kind == "counts"):
        raise DataError(
            "sigma_x is a number, a percentage or a column, and it needs sigma too. If you do not "
            "know the uncertainty of y, leave out both: the scatter holds both kinds of noise."
        )

    used = np.isfinite(across) & np.isfinite(trials).any(axis=1)
    for bars in filter(None, both):
        used &= np.isfinite(bars.size)
        wrong = np.broadcast_to(bars.size < 0, used.shape)
        if wrong.any():
            rows = _rows(table, table.index[wrong])
            raise DataError("An uncertainty is negative in {rows}. Correct it.", rows=rows)
    of_y, of_x = (b._replace(size=b.size[used]) if b and np.ndim(b.size) else b for b in both)
    across, trials = across[used], trials[used]
    mean, in_x = np.nanmean(trials, axis=1), of_x.at(across) if of_x else None
    points = Points(table, used, across, mean, trials, of_y, in_x, xlabel, _name_of_mean(labels))
    if (
        of_y
        and of_y.kind == "counts"
        and (wrong := ((trials < 0) | (trials % 1 > 0)).any(axis=1)).any()
    ):
        raise DataError(
            'sigma="counts" needs the whole numbers that were counted, and there are others in '
            "{rows}. Do not divide by the time, and do not subtract a background.",
            rows=points.rows(wrong),
        )
    return points


def _name_of_mean(labels: Sequence[str]) -> str:
    return labels[0] if len(labels) == 1 else tr("mean of {columns}", columns=listing(labels))
