"""From a file as someone saved it to a DataFrame, by the rules in docs/files.md."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike

import pandas as pd

from ..inputs import DataError
from ..support.typed import write_rows
from .options import ENCODINGS, Doubt, Options, Way
from .reading import Reading, file_rows, read

__all__ = ["ENCODINGS", "Doubt", "Options", "Reading", "file_rows", "read", "read_table"]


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
    transpose: bool = False,
    read_as: Mapping[str, Way | list[Way]] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-aligned text or xlsx. Rows are numbered as in the file, from 1.

    What could be read in two ways is refused, with the line to run for each way. A column that
    cannot be read stays as text, and is refused by a fit that uses it.
    """
    name, columns = str(path), None if columns is None else list(columns)
    rows = rows if rows is None or isinstance(rows, str) else write_rows(rows)
    options = Options(
        encoding,
        sheet,
        separator,
        header,
        rows,
        decimal,
        day_first,
        missing,
        columns,
        transpose,
        read_as,
    )
    reading = read(name, options)
    if isinstance(reading.trouble, Doubt):
        raise DataError(reading.trouble.with_lines(name, options))
    if reading.trouble:
        raise reading.trouble
    if reading.other_sheets:
        warnings.warn(reading.other_sheets.with_lines(name, options), stacklevel=2)
    return reading.table
