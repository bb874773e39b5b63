"""Find the table in a grid: its header below any titles, and nothing but data below that."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ..inputs import DataError
from .cells import GAPS, Grid
from .values import MISSING, UNIT, is_value

UNITS_CELL = re.compile(rf"[(\[].*[)\]]|{UNIT}|[-–]?")
TOTAL = r"(?i)(?:grand |sub-?)?(?:totals?|sum|summe|合计|总计)\b.{0,12}"
AVERAGE = r"(?i)(?:mean|average|avg|median|平均)\b.{0,2}"


def _header_rows(cells: pd.DataFrame) -> tuple[int | None, int]:
    """The number of the header's row, if there is one, and of the last row above the data."""
    tail = cells.tail(200)
    is_number = tail.map(is_value)
    rows = is_number.any(axis=1)
    filled = (~tail[rows].isin(MISSING)).sum()
    numeric = cells.columns[(2 * is_number.sum() >= filled) & (filled > 0)]
    if numeric.empty:
        raise DataError("No column of numbers was found. Is this the right file?")

    top = cells.head(1000)
    counts = top[numeric].map(is_value).sum(axis=1)
    first = counts.idxmax()  # the first of the rows with the most numbers
    above = top.loc[:first]
    named = ~above.isin(MISSING)
    # A title has only its first cell filled. A header has words, not numbers, over the numbers.
    beyond_first = named.loc[:, numeric[0] :].iloc[:, 1:].any(axis=1) | (named.sum(axis=1) > 1)
    wordy = (counts.loc[:first] == 0) & named[numeric].any(axis=1)
    headers = list(above.index[wordy & (beyond_first | (cells.shape[1] == 1))])
    if not headers:
        return None, (counts > 0).idxmax() - 1
    last = headers[-1]
    units = all(map(UNITS_CELL.fullmatch, top.loc[last]))
    if units and last - 1 in headers and named.loc[last - 1, numeric].all():
        return last - 1, last
    return last, last


def find_table(grid: Grid) -> pd.DataFrame:
    """The data rows, still as text and still numbered as in the file, under their names."""
    cells = grid.cells[(grid.cells != "").any(axis=1)]
    cells = cells.loc[:, (cells != "").any()]
    header, above = _header_rows(cells)
    body = cells.loc[above + 1 :]
    names = cells.loc[header] if header else pd.Series("", cells.columns)
    used = (body != "").any()
    if not header and len(grid.comment) == used.sum():
        names[used] = grid.comment

    widths = grid.widths[body.index]
    width = grid.widths[header] if header else widths.mode().min()
    if grid.separator in (" ", GAPS) and len(odd := widths.index[widths != width]):
        raise DataError(
            f"Row {odd[0]} has {widths[odd[0]]} cells where {width} were expected. With only spaces "
            "between cells, there is no telling which is which. Write NA in gaps, or save as CSV."
        )
    if grid.separator:  # A separator inside a value pushes the rest of its row to the right.
        spilled = (body.loc[:, width:] != "").any(axis=1)
        if (body.loc[:, : width - 1].iloc[:, -1] == "").any() or not used.get(width - 1, True):
            spilled |= widths > max(width, widths.mode().min())
        if spilled.any():
            raise DataError(
                f"Row {spilled.idxmax()} has more cells than the table has columns. Look for a "
                f"thousands separator or another {grid.separator!r} inside a value, or a missing name."
            )

    seen: Counter[str] = Counter()
    unique = []
    for place, name in enumerate(names[used], 1):
        name = " ".join(name.split()) or f"column {place}"
        while name in seen:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        unique.append(name)
    return body.loc[:, used].set_axis(unique, axis=1)


def refuse_totals(table: pd.DataFrame) -> None:
    """A row of totals would be fitted as one more point, and a very influential one."""
    advice = "It is not an observation, so delete it from the file."
    for name in table.select_dtypes(exclude=["number", "datetime"]):
        labels = table[name].dropna().drop_duplicates(keep=False)
        averages = labels.str.fullmatch(AVERAGE) & labels.index.isin(table.index[-3:])
        totals = table[name].dropna().drop_duplicates()
        for row in [*totals.index[totals.str.fullmatch(TOTAL)], *labels.index[averages]]:
            raise DataError(f"Row {row} is a totals row ({table[name][row]!r}). {advice}")
    numbers = table.select_dtypes("number")
    last, sums = numbers.iloc[-1].dropna(), numbers.iloc[:-1].sum()
    matches = np.isclose(last, sums[last.index], rtol=1e-4, atol=0)
    if len(table) > 3 and matches.all() and last.any():
        raise DataError(
            f"Row {table.index[-1]} is the sum of the rows above it, so it looks like a totals row. "
            "Delete it from the file, or if it is real data, move it higher up."
        )
