"""From a file as someone saved it to a DataFrame: cells, then their layout, then their values."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from ..inputs import DataError
from . import cells, layout, totals, values

Problems = dict[str, DataError]


def read_columns(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
) -> tuple[pd.DataFrame, Problems]:
    """The table, and what is wrong with each column that had to stay as text."""
    if decimal not in (None, ".", ","):
        raise DataError(f'decimal must be "." or ",", not {decimal!r}.')
    grid = cells.read(Path(path).expanduser(), encoding, sheet)
    table, problems = values.convert(layout.find_table(grid), decimal, grid.separator)
    totals.refuse_totals(table)
    return table.reset_index(drop=True), problems


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    sheet: str | None = None,
    columns: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-aligned text or xlsx. What could be misread is refused, with its row."""
    table, problems = read_columns(path, encoding=encoding, decimal=decimal, sheet=sheet)
    for name in columns or table.columns:
        if name not in table:
            raise DataError(f"There is no column {name!r}. There are {', '.join(table.columns)}.")
        if name in problems and not isinstance(problems[name], values.UnclearDates):
            raise DataError(f"{problems[name]} To read only other columns, pass columns=[...].")
    return table[list(columns)] if columns else table
