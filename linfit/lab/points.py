"""The points of an experiment: a table's columns and error bars, as numbers."""

from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..inputs import Array, DataError
from ..support.columns import vector
from ..support.languages import listing, sentences, tr, tr_n
from ..support.typed import read_number, write_rows
from ..support.weighting import in_percent
from ..tables import file_rows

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
    names: tuple[str, ...]  # of the trials
    bars: Bars | None
    sigma_x: Array | None
    xlabel: str
    ylabel: str

    @property
    def repeats(self) -> Array:
        """How many readings each y is the mean of."""
        return np.isfinite(self.trials).sum(axis=1)

    @property
    def are_counts(self) -> bool:
        return self.bars is not None and self.bars.kind == "counts"

    def only(self, some: Any) -> "Points":
        """A sample of the points, for a quicker search."""
        sigma_x = None if self.sigma_x is None else self.sigma_x[some]
        x, y, trials = self.x[some], self.y[some], self.trials[some]
        return replace(self, x=x, y=y, trials=trials, sigma_x=sigma_x)

    def rows(self, which: Any) -> str:
        """Some of the points, by their rows in the file."""
        return _rows(self.table, np.flatnonzero(self.used)[which])

    @property
    def source(self) -> str:
        """Where the points came from, and what was left out."""
        origin, rows = self.table.attrs.get("source"), self.rows(...)
        origin = origin if isinstance(origin, dict) else {}
        name = Path(origin["file"]).name if "file" in origin else tr("Data")
        if origin.get("sheet"):
            name = tr("{file}, sheet {sheet}", file=name, sheet=origin["sheet"])
        words = [tr("{name}: {n:,} points, from {rows}.", name=name, n=len(self.x), rows=rows)]
        if not self.used.all():
            rows = _rows(self.table, ~self.used)
            words += [tr("Left out for an empty cell: {rows}.", rows=rows)]
        if len(self.names) > 1:
            words += [tr("Each is the mean of {columns}.", columns=listing(self.names))]
        if (short := self.repeats < self.trials.shape[1]).any():
            words += [tr("A trial is missing in {rows}.", rows=self.rows(short))]
        return sentences(*words)


def _rows(table: pd.DataFrame, which: Any) -> str:
    """Such as "rows 2-9, 11": the file's own numbers, or else the labels of the table's index."""
    in_file = file_rows(table)
    labels = (pd.Index(in_file) if in_file else table.index)[which]
    runs = write_rows(labels).split(", ") if labels.dtype.kind == "i" else list(labels[:9])
    text, n = listing(runs[:8] + ["…"] * (len(runs) > 8)), len(labels)
    if not in_file:
        return tr_n("the table's row {rows}", "the table's rows {rows}", n, rows=text)
    if table.attrs["source"].get("transposed"):
        return tr_n("column {columns}", "columns {columns}", n, columns=text)
    return tr_n("row {rows}", "rows {rows}", n, rows=text)


def _column(table: pd.DataFrame, name: Any) -> tuple[Array, str]:
    """A column's numbers, with NaN for an empty cell, and its label."""
    if not pd.api.types.is_hashable(name) or list(table).count(name) != 1:
        raise DataError(
            "No single column is called {name}. Copy one of these names: {names}.",
            name=shorten(repr(name), 60),
            names=listing(map(repr, table)),
        )
    cells, label = table[name], str(name)
    if cells.dtype.kind == "M":
        has_clock = (cells.dropna() != cells.dropna().dt.normalize()).any()
        cells = (cells - cells.min()) / pd.Timedelta(1, "s" if has_clock else "D")
        in_days = tr("{name} (days since the first)", name=name)
        label = tr("{name} (s since the first)", name=name) if has_clock else in_days
    elif cells.dtype.kind == "m":
        cells, label = cells.dt.total_seconds(), f"{label} (s)"
    values = vector(cells, label).values
    if np.isinf(values).any():
        raise DataError(
            "{name} is infinite in {rows}. Look for a division by zero, or the logarithm of zero.",
            name=name,
            rows=_rows(table, np.isinf(values)),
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
            if in_percent(table[given]) and not in_percent(table.get(of)):
                return Bars("share", values / 100, tr("the percentage in {name}", name=label))
            return Bars("fixed", values, tr("the value in {name}", name=label))
        if given.strip().endswith(("%", "％")) and (share := read_number(given)) >= 0:
            return Bars("share", share, tr("{percent:g}% of the fitted y", percent=100 * share))
    raise DataError(
        'An uncertainty is a number that is not negative, a percentage such as "5%", "counts" '
        "(for y only), or the name of a column. This table has {names}.",
        names=listing(map(repr, table)),
    )


def read(table: Any, x: Any, y: Any, sigma: Any, sigma_x: Any) -> Points:
    """The rows that have an x, a reading of y, and any error bars. With no x, they are numbered."""
    if not isinstance(table, pd.DataFrame):
        raise DataError('Give a table first, such as linfit.read_table("spring.csv").')
    if table.empty:
        raise DataError("The table has no rows. Check any line that keeps only some of them.")
    names = list(y) if isinstance(y, list | tuple | pd.Index) and len(y) else [y]
    numbered = np.arange(len(table)) + 1.0, tr("number of the reading")
    across, xlabel = numbered if x is None else _column(table, x)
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
    of_y, of_x = (b._replace(size=b.size[used]) if b and np.ndim(b.size) else b for b in both)
    across, trials = across[used], trials[used]
    mean, in_x = np.nanmean(trials, axis=1), of_x.at(across) if of_x else None
    ylabel = tr("mean of {columns}", columns=listing(labels)) if len(labels) > 1 else labels[0]
    points = Points(table, used, across, mean, trials, (*names,), of_y, in_x, xlabel, ylabel)
    if points.are_counts and (wrong := ((trials < 0) | (trials % 1 > 0)).any(axis=1)).any():
        raise DataError(
            'sigma="counts" needs the whole numbers that were counted, and there are others in '
            "{rows}. If y is not a count, remove it. If it is, do not divide by the time, and do "
            "not subtract a background.",
            rows=points.rows(wrong),
        )
    return points
