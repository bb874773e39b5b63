"""From a file as someone saved it to a DataFrame: cells, then their layout, then their values."""

import csv
import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from ..inputs import DataError
from .cells import MOST_BYTES, Grid, limit, read_text
from .layout import find_table
from .options import Options, Question, write_rows
from .values import UnclearNumbers, convert
from .workbooks import read_workbook


def open_file(name: str, options: Options) -> Grid:
    path = Path(name).expanduser()
    try:
        if not path.is_file():
            raise DataError(f"There is no file {name!r}. The current folder is {Path.cwd()}.")
        size = path.stat().st_size
        limit(size, MOST_BYTES, f"{path.name} is {size / 1e6:,.1f} MB")
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise DataError(f"{path.suffix} files cannot be read. Save the table as xlsx or CSV.")
        with path.open("rb") as file:
            is_zip = file.read(4) == b"PK\3\4"
        return read_workbook(path, options.sheet) if is_zip else read_text(path, options)
    except (OSError, csv.Error, pd.errors.ParserError) as error:
        raise DataError(f"{path.name} could not be read: {error}") from None


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    rows: str | Iterable[int] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: str | float | Sequence[str | float] | None = None,
    columns: Sequence[str] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-aligned text or xlsx. Rows are numbered as in the file, from 1.

    What could be read in two ways is refused, with the line to run for each way. A column that
    cannot be read stays as text, and is refused by a fit that uses it.
    """
    name, columns = str(path), None if columns is None else list(columns)
    rows = rows if rows is None or isinstance(rows, str) else write_rows(rows)
    options = Options(
        encoding, sheet, separator, header, rows, decimal, day_first, missing, columns
    )
    try:
        grid = open_file(name, options)
        table, questions = convert(find_table(grid, options), options, grid.separator)
        for column in columns or []:
            if column not in table:
                raise DataError(f"There is no column {column!r}. There are {', '.join(table)}.")
        table = table[list(columns or table)]
        unclear = [
            q
            for column, q in questions.items()
            if column in table and isinstance(q, UnclearNumbers)
        ]
        if unclear and table.select_dtypes(["number", "datetime", "timedelta"]).shape[1] < 2:
            raise unclear[0]  # Nothing could be fitted without the answer.
    except Question as question:
        raise DataError(question.with_lines(name, options)) from None
    if sheet is None and len(grid.sheets) > 1:
        others = {f"To read {other}": {"sheet": other} for other in grid.sheets}
        told = Question(f"The sheet {grid.sheet!r} was read, but others have numbers too.", others)
        warnings.warn(told.with_lines(name, options), stacklevel=2)
    table = table.reset_index(drop=True)
    if unreadable := {c: q.with_lines(name, options) for c, q in questions.items() if c in table}:
        table.attrs["unreadable"] = unreadable
    return table
