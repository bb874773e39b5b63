"""Find the table in a grid, and put a name over each of its columns."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..inputs import DataError
from .cells import COMMENT, Grid
from .kinds import NUMBER, kind
from .options import Options, Question, write_rows
from .rows import Rows


@dataclass(frozen=True)
class Layout:
    header: int | None
    text: pd.DataFrame  # the rows of data under their names, still numbered as in the file
    kinds: pd.DataFrame


def unique_name(name: str, taken: Collection[str]) -> str:
    copies = (f"{name} ({n})" for n in range(2, len(taken) + 3))
    return name if name not in taken else next(copy for copy in copies if copy not in taken)


def _is_one_short(rows: Rows, header: int, body: pd.Index, options: Options) -> bool:
    """Is the header as R writes it, with no cell above the labels or numbers of the rows?"""
    grid, width = rows.grid, rows.grid.widths[header]
    if (grid.widths[body] != width + 1).any() or width not in rows.cells:
        return False
    labels = grid.cells.loc[body, 0]
    counted = labels.tolist() == [str(n + 1) for n in range(len(body))]
    plain = grid.separator != "," and width in rows.numeric and (counted or 0 not in rows.numeric)
    quoted = all(grid.lines[row].startswith('"') for row in (header, body[0]))
    return plain or quoted or bool(options.header)


def _check_widths(grid: Grid, header: int | None, body: pd.Index) -> None:
    """A separator inside a value pushes the rest of its row to the right, and a lost one pulls."""
    cells, widths = grid.cells.loc[body], grid.widths[body]
    width = grid.widths[header] if header else widths.mode().min()
    odd = (cells.loc[:, width:] != "").any(axis=1)
    if (cells[width - 1] == "").any():
        odd |= widths > max(width, widths.mode().min())
    joined = body.isin(
        body[widths < width][cells[0][widths < width].str.match(r"[\d.,]+\s+\d|.*\d;\d")]
    )
    if not (odd := odd | joined | (widths != width) & (grid.separator == " ")).any():
        return
    answers: dict[str, dict[str, Any]] = {
        "To leave out such rows": {"header": header or False, "rows": write_rows(body[~odd])}
    }
    if header and (widths == width + 1).all():
        answers["If the first column has no name"] = {"header": header}
    if widths.nunique() == 1:
        answers["To read the columns without names"] = {"header": False, "rows": write_rows(body)}
    row = odd.idxmax()
    raise Question(
        f"Row {row} has {'more' if widths[row] > width else 'fewer'} cells than the table has "
        f"columns. Look for a gap, a missing name, or a {grid.separator!r} lost or inside a value.",
        answers,
    )


def _check_single_column(grid: Grid, body: pd.Index) -> None:
    """Below "mass", the line 1,5 is one number if that is a name, and two if it is a title."""
    above = grid.widths.loc[: body[0] - 1].tail(1)
    whole = all(kind(line) >= NUMBER for line in grid.lines[body[:1000]])
    if whole and (above == 1).any() and grid.widths[body].max() > 1:
        raise Question(
            f"Row {body[0]} ({grid.lines[body[0]]}) could be one value or several.",
            {"If it is one": {"separator": ";"}, "If it is several": {"header": False}},
        )


def _names_in_comment(grid: Grid, first: int) -> list[str]:
    """The cells of the last comment above the data, which is where NumPy writes names."""
    comments = [line for line in grid.lines.loc[: first - 1] if COMMENT.fullmatch(line)]
    line = comments[-1].lstrip("# ") if comments else ""
    return (
        re.split(r"\s{2,}" if "  " in line else r"\s", line)
        if grid.separator == " "
        else line.split(grid.separator)
    )


def find_table(grid: Grid, options: Options) -> Layout:
    rows = Rows(grid, options)
    if options.header and options.header not in rows.cells.index:
        raise DataError(f"Row {options.header} is empty or a comment, so it cannot be the header.")
    header = rows.header() if options.header is None else options.header or None
    body = rows.data(header)
    if not header and options.header is None and not options.separator:
        _check_single_column(grid, body)
    used = grid.cells.columns[(grid.cells.loc[body] != "").any()]
    if header and _is_one_short(rows, header, body, options):
        names = list(grid.cells.loc[header].shift(1, fill_value="")[used])
    else:
        if grid.separator:
            _check_widths(grid, header, body)
        names = list(grid.cells.loc[header, used]) if header else _names_in_comment(grid, body[0])
    unique: list[str] = []
    for place, name in enumerate(names if len(names) == len(used) else [""] * len(used), 1):
        unique.append(unique_name(" ".join(name.split()) or f"column {place}", unique))
    text, kinds = [t.loc[body, used].set_axis(unique, axis=1) for t in (rows.cells, rows.kinds)]
    return Layout(header, text, kinds)
