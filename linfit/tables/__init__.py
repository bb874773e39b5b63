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
    rows: str | int | Iterable[int] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: str | float | Sequence[str | float] | None = None,
    columns: str | Sequence[str] | None = None,
    transpose: bool = False,
    read_as: Mapping[str, Way | list[Way]] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-aligned text or xlsx. Rows are numbered as in the file, from 1.

    What could be read in two ways is refused, with the option that chooses each way. A column that
    cannot be read stays as text, and is refused by a fit that uses it.
    """
    if columns is not None:
        columns = [columns] if isinstance(columns, str) else list(columns)
    if rows is not None and not isinstance(rows, str):
        rows = write_rows(rows) if isinstance(rows, Iterable) else str(rows)
    options = Options(**{name: value for name, value in locals().items() if name != "path"})
    reading = read(str(path), options)
    if isinstance(reading.trouble, Doubt):
        raise DataError(reading.trouble.in_full(options))
    if reading.trouble:
        raise reading.trouble
    if reading.other_sheets:
        warnings.warn(reading.other_sheets.in_full(options), stacklevel=2)
    return reading.table
