"""Read a long file of plain numbers quickly: its two ends by the rules, and all by pandas."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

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
FIRST_ROWS, LAST_ROWS = 150, 100
PART = 2**16  # characters that are held at a time
Plain = tuple[Grid, int, str, pd.DataFrame]  # the first rows, the header, the rows and the table


def _ends(path: Path, encoding: str) -> tuple[str, str, int]:
    """The first lines, the last lines, and how many lie between."""
    with path.open(encoding=encoding) as file:
        head, tail, count = "".join(islice(file, FIRST_ROWS)), "", 0
        while part := file.read(PART):
            tail, count = tail[-PART:] + part, count + part.count("\n")
    last = tail.split("\n")[1:][-LAST_ROWS:]
    return head.removeprefix("\ufeff"), "\n".join(last), count + 1 - len(last)


def _is_ordinary(columns: list[Array], first_rows: Array, spaced: bool) -> bool:
    """Does pandas agree with the rules on the first rows, and is nothing below them in doubt?"""
    top = np.transpose([column[: len(first_rows)] for column in columns])
    agrees = np.allclose(top, first_rows, rtol=1e-14, atol=0, equal_nan=True)
    has_gap = any(np.isnan(column).any() for column in (columns if spaced else columns[:1]))
    has_code = any(np.isinf(column).any() or likely_codes(column).any() for column in columns)
    return agrees and not has_gap and not has_code


def _read(path: Path, options: Options) -> Plain | None:
    (rows,) = read_ranges(options.rows or "1-", sys.maxsize)
    head, tail, between = _ends(path, options.encoding)
    if not tail or FIRST_ROWS not in rows or "\0" in head + tail:
        return None
    if rows.stop <= sys.maxsize:  # The call says where the table ends.
        tail, between = "", rows.stop - 1 - FIRST_ROWS
    grid = read_text(head + tail, options.separator)
    layout = Layout(grid, replace(options, rows=options.rows and f"{rows.start}-"))
    block = the_table(layout)
    ends, used = convert(layout, block)[0], list(names(layout, block))
    top, bottom = block.rows[[0, -1]].tolist()
    is_unbroken = top + len(ends) - 1 == bottom >= FIRST_ROWS + bool(tail)
    if not is_unbroken or list(ends.dtypes) != [float] * len(used):
        return None

    spaced, marks = (
        grid.separator == " ",
        {".", ","} & set("".join(block.cells[block.rows].ravel())),
    )
    with path.open(encoding=options.encoding) as file:
        list(islice(file, top - 1))
        found = pd.read_csv(
            file,
            sep=r"\s+" if spaced else grid.separator,
            decimal=min(marks, default="."),
            header=None,
            nrows=len(ends) + between,
            dtype=float,  # A cell that is no number is an error.
            na_values=["", "NA", "NaN", "nan", *options.codes, *options.numeric_codes],
            keep_default_na=False,
            skip_blank_lines=False,
            engine="c",
        )
    columns = [found.pop(at).to_numpy() for at in used]
    if found.count().any() or len(found) != len(ends) + between:
        return None
    if not marks and any((column > np.floor(column)).any() for column in columns):
        return None  # No decimal mark was seen, so 1.200 could be 1200.
    places = np.array([last_place(block.digits(at)[-1]) for at in used])
    in_doubt = not options.rows and is_bare_total(columns, places)
    if in_doubt or not _is_ordinary(columns, ends.loc[:FIRST_ROWS].to_numpy(), spaced):
        return None
    table = pd.DataFrame(dict(zip(ends, columns)), copy=False)
    return read_text(head, grid.separator), block.header, f"{top}-{bottom + between}", table


def read_plain(path: Path, options: Options) -> Plain | None:
    """None if anything is out of the ordinary. The whole file is then read by the rules."""
    if path.stat().st_size < SMALL or options.transpose or options.read_as:
        return None
    try:
        return _read(path, options)
    except (ValueError, KeyError):  # a question, several runs of rows, or what pandas cannot read
        return None
