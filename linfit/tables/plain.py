"""Read a long file of plain numbers quickly: its first rows by the rules, and all by pandas."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..diagnostics.codes import likely_codes
from ..inputs import Array
from ..support.typed import read_ranges
from .doubts import the_table
from .grid import Grid
from .layout import Layout
from .names import names
from .options import Options
from .summaries import is_bare_total, last_place
from .text import read_text
from .values import convert

SMALL = 50_000  # bytes
FIRST_ROWS = 150
Plain = tuple[Grid, int, str, pd.DataFrame]  # the first rows, the header, the rows and the table


def _by_pandas(path: Path, options: Options, top: int, **style: Any) -> pd.DataFrame:
    """The rows from `top`, but for empty ones at the end. A cell that is no number is an error."""
    missing = ["", "NA", "NaN", "nan", *options.codes, *options.numeric_codes]
    with path.open(encoding=options.encoding) as file:
        list(islice(file, top - 1))
        style |= {"na_values": missing, "keep_default_na": False, "skip_blank_lines": False}
        table = pd.read_csv(file, header=None, dtype=float, engine="c", **style)
    return table.loc[: table.index[-1000:][table.tail(1000).notna().any(axis=1)].max()]


def _is_ordinary(columns: list[Array], first_rows: Array, gaps_allowed: bool) -> bool:
    """Does pandas agree with the rules on the first rows, and is nothing below them in doubt?"""
    top = np.transpose([column[: len(first_rows)] for column in columns])
    if not np.allclose(top, first_rows, rtol=1e-14, atol=0, equal_nan=True):
        return False
    last = np.array([column[-1] for column in columns])
    if any(np.isnan(c).any() for c in [last, *(columns[:1] if gaps_allowed else columns)]):
        return False
    return not any(np.isinf(column).any() or likely_codes(column).any() for column in columns)


def _read(path: Path, options: Options) -> Plain | None:
    (rows,) = read_ranges(options.rows or "1-", sys.maxsize)
    with path.open(encoding=options.encoding) as file:
        text = "".join(islice(file, FIRST_ROWS)).removeprefix("\ufeff")
    if text.count("\n") < FIRST_ROWS or FIRST_ROWS not in rows or "\0" in text:
        return None
    grid = read_text(text.rstrip("\n"), options.separator)
    layout = Layout(grid, replace(options, rows=options.rows and f"{rows.start}-"))
    block = the_table(layout)
    first, top, used = convert(layout, block)[0], int(block.rows[0]), list(names(layout, block))
    if top + len(first) <= FIRST_ROWS or list(first.dtypes) != [float] * len(used):
        return None

    spaced, wanted = grid.separator == " ", rows.stop - top if rows.stop <= sys.maxsize else None
    marks = {".", ","} & set("".join(block.cells[block.rows].ravel()))
    style = {"sep": r"\s+" if spaced else grid.separator, "decimal": min(marks, default=".")}
    found = _by_pandas(path, options, top, nrows=wanted, **style)
    columns = [found.pop(at).to_numpy() for at in used]
    if found.count().any() or wanted not in (None, len(found)):
        return None
    if not marks and any((column > np.floor(column)).any() for column in columns):
        return None  # No decimal mark was seen, so 1.200 could be 1200.
    places = np.array([last_place(np.format_float_positional(c[-1])) for c in columns])
    in_doubt = not options.rows and is_bare_total(columns, places)
    if in_doubt or not _is_ordinary(columns, first.to_numpy(), gaps_allowed=not spaced):
        return None
    table = pd.DataFrame(dict(zip(first, columns)), copy=False)
    return grid, block.header, f"{top}-{top + len(table) - 1}", table


def read_plain(path: Path, options: Options) -> Plain | None:
    """None if anything is out of the ordinary. The whole file is then read by the rules."""
    if path.stat().st_size < SMALL or options.transpose or options.read_as:
        return None
    try:
        return _read(path, options)
    except (ValueError, KeyError):  # a question, several runs of rows, or what pandas cannot read
        return None
