"""Turn what a learner passes into clean columns, or raise a DataError that says what is wrong."""

import re
import sys
from collections.abc import Iterator, KeysView, Sequence, ValuesView
from datetime import date, timedelta
from math import log2, log10
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import Array, DataError
from .languages import listing, sentences, tr, tr_n

Rows = NDArray[np.intp]  # positions, counted from 0

NO_ROWS: Rows = np.empty(0, dtype=np.intp)
EPSILON = sys.float_info.epsilon
LARGEST = 1e100  # Beyond this, or below its reciprocal, sums of squares leave the range of a float.
# Text that was meant as a quantity ("3.5", "$4", "12 kg", "1/2/2024"), but not a rank ("1st").
QUANTITY = re.compile(r"[\s<>~≈$€£¥+\-−]*[.,]?\d[\d\s.,:/'’+\-eE]*(?!st|nd|rd|th)(\D.{0,11})?")


class Column:
    """One variable. A category holds positions in `levels`; NaN marks a missing value."""

    def __init__(
        self,
        name: str,
        values: Array,
        levels: tuple[str, ...] | None = None,
        precision: float = EPSILON,
    ) -> None:
        self.name, self.values, self.levels, self.precision = name, values, levels, precision
        self.low, self.high = _extremes(values)
        self.size = max(-self.low, self.high)
        # Do the values differ by more than rounding? 0.1 + 0.2 and 0.3 do not.
        self.varies = self.high - self.low > 2 * EPSILON * self.size
        values.setflags(write=False)

    def levels_present(self) -> list[str]:
        assert self.levels is not None
        return [self.levels[int(code)] for code in np.unique(self.values)]

    def origin(self) -> float:
        """The point of the range that is nearest to 0. Subtracting it loses no digits, and it
        brings values such as 1,700,000,060 near enough to 0 for their mean to keep its own."""
        return self.low if self.low > 0 else self.high if self.high < 0 else 0.0

    def scale(self, centre: float, degree: int) -> float:
        """About how far the values reach from a centre. A power of two divides with no rounding."""
        reach = max(self.high - centre, centre - self.low)
        if degree * abs(log10(reach)) > 120:
            raise DataError("The powers of {name} overflow. Change its units.", name=self.name)
        return 2.0 ** round(log2(reach))


def _extremes(values: Array) -> tuple[float, float]:
    """The least and the greatest value, or NaN if any is missing."""
    if not len(values):
        return 0.0, 0.0
    if len(values) > 100_000:  # A block that was just read is quick to read again.
        blocks = np.split(values, range(50_000, len(values), 50_000))
        values = np.array([(block.min(), block.max()) for block in blocks]).ravel()
    return values.item(values.argmin()), values.item(values.argmax())  # quicker than min and max


def locked(array: Array) -> Array:
    array.setflags(write=False)
    return array


def is_pandas(value: Any, kind: str) -> bool:
    """Is this a pandas object, such as a "Series"? Asking must not load pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, kind))


def name_rows(rows: Sequence[int] | Rows) -> str:
    """'row 3' or 'rows 3, 8', cut short after five."""
    first = listing(rows[:5])
    if len(rows) > 5:
        return tr("rows {rows} and {more:,} more (counting from 0)", rows=first, more=len(rows) - 5)
    return tr_n(
        "row {rows} (counting from 0)", "rows {rows} (counting from 0)", len(rows), rows=first
    )


def positions(chosen: NDArray[np.bool_], left_out: Rows) -> Rows:
    """Where some of the fitted rows stood in the data, before any rows were left out."""
    return np.delete(np.arange(len(chosen) + len(left_out)), left_out)[chosen]


def numbers(values: Any, name: str) -> Array:
    """A new array of floats, with NaN wherever a value is missing."""
    if type(values) is np.ndarray and values.dtype.kind == "f":
        return values.astype(float)
    if isinstance(values, np.ma.MaskedArray):
        shown = ~np.ma.getmaskarray(values)
        result: Array = np.full(values.shape, np.nan)
        result[shown] = numbers(values.data[shown], name)
        return result
    if isinstance(values, set | frozenset | dict) or values is None:
        raise DataError(
            "{name} must be a list, an array or a table, not {type}.",
            name=name,
            type=type(values).__name__,
        )
    if isinstance(values, Iterator | KeysView | ValuesView | list | tuple):
        values = [numbers(v, name) if isinstance(v, np.ma.MaskedArray) else v for v in values]
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(
            "The rows of {name} differ in length. Make them all equal.", name=name
        ) from None
    whole = getattr(getattr(values, "dtype", array.dtype), "kind", "f") in "iu"
    if array.dtype.kind in "fiub":
        result = array.astype(float)
    else:
        cells = array if array.dtype.kind in "mM" else np.array(values, dtype=object)
        width = cells[0].size if cells.ndim > 1 and len(cells) else 1
        floats = [_number(cell, name, i // width) for i, cell in enumerate(cells.flat)]
        result, whole = np.array(floats).reshape(array.shape), int in map(type, cells.flat)
    if whole and len(known := result[np.isfinite(result)]):
        low, high = known.min(), known.max()
        if max(-low, high) > max(2**53, (high - low) * 1e7):
            raise DataError(
                "{name} has more digits than a float keeps. Subtract its first value.",
                name=name,
            )
    return result


def _precision(values: Any) -> float:
    """The relative rounding of the numbers as they were given: single floats have far more."""
    single = getattr(getattr(values, "dtype", None), "type", None) is np.float32
    return 2.0**-23 if single else EPSILON


def _number(cell: Any, name: str, row: int) -> float:
    kind = type(cell).__name__
    if cell is None or kind in ("NAType", "NaTType"):
        return np.nan
    if isinstance(cell, date | np.datetime64) or kind == "Period":
        raise DataError(
            "{name} holds dates. Turn them into days since the first one:\n"
            '    days = (dates - dates.min()) / np.timedelta64(1, "D")\n'
            'For a plain list, begin with dates = np.array(dates, dtype="datetime64[s]").',
            name=name,
        )
    if isinstance(cell, timedelta | np.timedelta64):
        raise DataError(
            "{name} holds durations or times of day. Turn them into numbers:\n"
            '    seconds = times / np.timedelta64(1, "s")\n'
            'For minutes, hours or days, write "m", "h" or "D" in place of "s".',
            name=name,
        )
    if isinstance(cell, str):
        raise DataError(
            "{name} has the text {cell!r} in {rows}, where a real number is needed. Write "
            "each value as a plain number, such as 2.5 or 1.5e-3. In a file for read_table, "
            "write times as 8:30 and dates as 2024-03-01. For categories pass a DataFrame "
            "as x.",
            name=name,
            cell=cell,
            rows=name_rows([row]),
        )
    if not isinstance(cell, Number | np.bool_) or isinstance(cell, complex | np.complexfloating):
        raise DataError(
            "{name} has {cell!r} in {rows}, where a real number is needed. Correct it, or for "
            "categories pass a DataFrame as x.",
            name=name,
            cell=cell,
            rows=name_rows([row]),
        )
    try:
        return float(cell)  # type: ignore[arg-type]
    except OverflowError:
        return np.inf


def _holds_text(series: Any) -> bool:
    return series.dtype.kind in "OU" and any(isinstance(cell, str) for cell in series)


def _refuse_unreadable(series: Any) -> None:
    """read_table leaves a column that it could not read as text, with the reason attached."""
    reason = series.attrs.get("unreadable", {}).get(series.name)
    if reason and series.dtype != "category" and _holds_text(series):
        raise DataError(reason)


def vector(values: Any, name: str) -> Column:
    """One column of numbers, under its own name if it has one."""
    if type(values) is np.ndarray and values.ndim == 1:
        return Column(name, numbers(values, name))
    if is_pandas(values, "DataFrame") and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if is_pandas(values, "Series") and values.name is not None:
        name = str(values.name)
        _refuse_unreadable(values)
    array = numbers(values, name)
    if array.shape[1:] not in ((), (1,)):
        raise DataError(
            "{name} must be a single column, but its shape is {shape}.",
            name=name,
            shape=array.shape,
        )
    return Column(name, array.reshape(-1))


def predictors(x: Any) -> list[Column]:
    """The columns of a sequence, an n-by-p array or a DataFrame."""
    if type(x) is np.ndarray and x.ndim == 1:
        return [vector(x, "x")]
    if is_pandas(x, "Categorical") or is_pandas(x, "CategoricalIndex"):
        x = sys.modules["pandas"].Series(x)
    if is_pandas(x, "DataFrame"):
        columns = [table_column(series, str(name)) for name, series in x.items()]
        if len({column.name for column in columns}) < len(columns):
            raise DataError("Two columns of x have the same name. Rename one of them.")
    elif is_pandas(x, "Series"):
        # Text that never repeats only names the rows, so it is refused as not being numbers.
        labels = x.dtype == "category" or (_holds_text(x) and not x.is_unique)
        name = "x" if x.name is None else str(x.name)
        columns = [table_column(x, name) if labels else vector(x, name)]
    else:
        array = numbers(x, "x")
        if array.shape[1:] in ((), (1,)):
            return [Column("x", array.reshape(-1))]
        if array.ndim > 2:
            raise DataError(
                "x must be a table of rows and columns, not of shape {shape}.",
                shape=array.shape,
            )
        columns = [Column(f"x{j + 1}", v, None, _precision(x)) for j, v in enumerate(array.T)]
    if not columns:
        raise DataError("x has no columns. Choose at least one predictor.")
    return columns


def table_column(series: Any, name: str) -> Column:
    """Numbers or categories. Numbers with a slip of the keyboard among them are neither."""
    _refuse_unreadable(series)
    if series.dtype != "category":
        if not _holds_text(series):
            return Column(name, numbers(series, name), None, _precision(series))
        series = series.astype(object)
        series = series.mask([isinstance(cell, str) and not cell.strip() for cell in series])
        counts = series.value_counts()
        numeric = [not isinstance(v, str) or bool(QUANTITY.fullmatch(v)) for v in counts.index]
        if 2 * counts[numeric].sum() >= counts.sum() or 2 * sum(numeric) > len(counts):
            parsed = sys.modules["pandas"].to_numeric(series, errors="coerce")
            row = int(np.argmax((parsed.isna() & series.notna()).to_numpy()))
            raise DataError(
                "{name} looks like numbers or dates, but has the text {cell!r} in {rows}. "
                "Correct it and convert the column with pd.to_numeric or pd.to_datetime, or, "
                'if these are labels, with .astype("category").',
                name=name,
                cell=series.iloc[row],
                rows=name_rows([row]),
            )
        series = series.astype("category")
    codes = series.cat.codes.to_numpy()
    levels = [f"{v:.15g}" if isinstance(v, float) else str(v) for v in series.cat.categories]
    return Column(name, np.where(codes < 0, np.nan, codes), tuple(levels))


def missing_rows(columns: Sequence[Column], advice: str | None) -> NDArray[np.bool_]:
    """Which rows have a gap? Given advice, a gap is refused with it. Infinity always is."""
    missing = np.zeros(len(columns[0].values), dtype=bool)
    for column in columns:
        if len(huge := np.flatnonzero(np.abs(column.values) > LARGEST)):
            raise DataError(
                "{name} is infinite, or beyond {limit:g}, in {rows}. Look for a division by "
                "zero or the logarithm of zero, or use larger units.",
                name=column.name,
                limit=LARGEST,
                rows=name_rows(huge),
            )
        gaps = np.isnan(column.values)
        if advice and gaps.any():
            rows = name_rows(np.flatnonzero(gaps))
            raise DataError(
                sentences(tr("{name} is missing in {rows}.", name=column.name, rows=rows), advice)
            )
        missing |= gaps
    return missing


def check_indexes(first: Any, first_name: str, second: Any, name: str) -> None:
    """Rows are paired by position, so two pandas objects must agree on their labels."""
    if hasattr(first, "iloc") and hasattr(second, "iloc") and not first.index.equals(second.index):
        raise DataError(
            "{first_name} and {name} have different pandas indexes, so their rows may not "
            "belong together. To pair them by label use {name}.loc[{first_name}.index]; to "
            "pair them by position use {name}.to_numpy().",
            first_name=first_name,
            name=name,
        )


def paired(x: Any, y: Any) -> tuple[list[Column], Column]:
    """The predictors and y, row for row."""
    columns, response = predictors(x), vector(y, "y")
    if len(columns[0].values) != len(response.values):
        raise DataError(
            "x has {x_rows} rows and y has {y_rows}. They need the same length: one row of x "
            "for each y.",
            x_rows=len(columns[0].values),
            y_rows=len(response.values),
        )
    check_indexes(x, "x", y, "y")
    return columns, response


def complete(columns: list[Column], drop_missing: bool) -> tuple[list[Column], Rows]:
    """The same columns with only their complete rows, and the positions of any rows left out."""
    left_out = NO_ROWS
    if not all([column.size <= LARGEST for column in columns]):  # NaN fails this too
        advice = tr("Fill the gaps, or pass drop_missing=True to leave those rows out.")
        missing = missing_rows(columns, None if drop_missing else advice)
        columns = [Column(c.name, c.values[~missing], c.levels, c.precision) for c in columns]
        left_out = np.flatnonzero(missing)
    if (kept := len(columns[0].values)) < 2:
        raise DataError(
            "A fit needs at least two complete points, and the data has {kept}.", kept=kept
        )
    for column in columns:
        if 0 < column.size < 1 / LARGEST:
            raise DataError(
                "{name} never exceeds {limit:g}. Use smaller units.",
                name=column.name,
                limit=1 / LARGEST,
            )
    return columns, left_out
