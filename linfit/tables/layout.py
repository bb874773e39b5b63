"""Find the table in a grid: its header below any titles, and nothing but data below that."""

import re
from collections import Counter

import pandas as pd

from ..inputs import DataError
from .cells import GAPS, Grid
from .values import MISSING, UNIT, is_value

UNITS_CELL = re.compile(
    rf"[(\[].*[)\]]|{UNIT}|[-–]?"
    r"|(?i:(?:kilo|centi|milli)?(?:met(?:re|er)|second|gram|lit(?:re|er)|volt|amp|newton)s?"
    r"|minutes|hours|degrees|counts|percent)"
)
RULE = re.compile(r"[-=:+_ ]{3,}|")  # a line drawn under the header
NO_NAME = re.compile(r"[\W\d]*|#.*!|(?i:absent|error|missing|none|failed|n\.?d\.?|tbd)")
YEAR = re.compile(r"(?:19|20)\d\d")


def _header_rows(cells: pd.DataFrame) -> tuple[int | None, int]:
    """The number of the header's row, if there is one, and of the last row above the data."""
    tail = cells.tail(200)
    is_number = tail.map(is_value)
    found, filled = is_number.sum(), (~tail[is_number.any(axis=1)].isin(MISSING)).sum()
    numeric = cells.columns[(2 * found >= filled) & (2 * found > found.max())]
    if numeric.empty:
        raise DataError("No column of numbers was found. Is this the right file?")

    top = cells.head(1000)
    counts = top[numeric].map(is_value).sum(axis=1)
    first = counts.idxmax()  # the first of the rows with the most numbers
    above = top.loc[:first]
    named = ~above.isin(MISSING)
    # A title has only its first cell filled. A header has words, not numbers, over the numbers.
    beyond_first = named.loc[:, numeric[0] :].iloc[:, 1:].any(axis=1) | (named.sum(axis=1) > 1)
    words = named[numeric] & above[numeric].map(NO_NAME.fullmatch).isna()
    wordy = (counts.loc[:first] == 0) & words.any(axis=1)
    headers = list(above.index[wordy & (beyond_first | (cells.shape[1] == 1))])
    if not headers:
        first = (counts > 0).idxmax()
        # Numbers can be names too: years beside a label, or the 0, 1, 2… that pandas writes.
        row, years = list(top.loc[first]), top.loc[first:, numeric].map(YEAR.fullmatch).notna()
        by_year = not is_value(row[0]) and years.iloc[0].all() and not years.iloc[1:].any(axis=None)
        if by_year or row == ["", *map(str, range(len(row) - 1))]:
            return first, first
        return None, first - 1
    last = headers[-1]
    units = above.map(UNITS_CELL.fullmatch).notna().all(axis=1)
    if units[last] and last - 1 in headers and named.loc[last - 1, numeric].all():
        return last - 1, last
    return last, last + bool(units.get(last + 1))


def find_table(grid: Grid) -> pd.DataFrame:
    """The data rows, still as text and still numbered as in the file, under their names."""
    cells = grid.cells[(grid.cells != "").any(axis=1)]
    rules = cells.head(1000).map(RULE.fullmatch).notna().all(axis=1)
    cells = cells.drop(rules.index[rules])
    cells = cells.loc[:, (cells != "").any()]
    header, above = _header_rows(cells)
    body = cells.loc[above + 1 :]
    used = (body != "").any()
    if body.empty:
        raise DataError("The table has names but no rows.")
    names = grid.comment if len(grid.comment) == used.sum() else [""] * used.sum()
    names = cells.loc[header, used] if header else names

    widths = grid.widths[body.index]
    width = grid.widths[header] if header else widths.mode().min()
    if grid.separator in (" ", GAPS) and len(odd := widths.index[widths != width]):
        raise DataError(
            f"Row {odd[0]} has {widths[odd[0]]} cells where {width} were expected. With only "
            "spaces between cells, their columns are unclear. Write NA in gaps, or save as CSV."
        )
    if grid.separator:  # A separator inside a value pushes the rest of its row to the right.
        spilled = (body.loc[:, width:] != "").any(axis=1)
        if (body.loc[:, : width - 1].iloc[:, -1] == "").any() or not used.get(width - 1, True):
            spilled |= widths > max(width, widths.mode().min())
        if spilled.any():
            raise DataError(
                f"Row {spilled.idxmax()} has more cells than the table has columns. Look for a "
                f"missing name, or a {grid.separator!r} inside a value, as in thousands."
            )
        short = body[widths < width].iloc[:, 0]
        if (typed := short.map(re.compile(r"[\d.,]+ +[\d.,]+").fullmatch).notna()).any():
            raise DataError(f"Row {typed.idxmax()} has a space where {grid.separator!r} belongs.")

    seen: Counter[str] = Counter()
    unique = []
    for place, name in enumerate(names, 1):
        name = " ".join(name.split()) or f"column {place}"
        while name in seen:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        unique.append(name)
    return body.loc[:, used].set_axis(unique, axis=1)
