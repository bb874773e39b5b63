"""Ask about any row that could be something other than what the layout took it for."""

import re
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from .kinds import BLANK, CODE, CORNERS, NUMBER, QUANTITY, SUMMARY, WORD, kind
from .layout import LABELLED, Layout
from .options import Question, write_rows

DECIMAL = re.compile(r"-?\d*[.,]\d+")


def _ask(layout: Layout, row: int, doubt: str, answers: dict[str, Any]) -> NoReturn:
    shown = ", ".join(filter(None, layout.cells.loc[row]))[:50]
    raise Question(f"Row {row} ({shown}) {doubt}", answers)


def _only(header: int, rows: pd.Index) -> dict[str, Any]:
    return {"header": int(header) or False, "rows": write_rows(rows)}


def _summaries(layout: Layout, table: pd.DataFrame) -> pd.Index:
    """Rows labelled as summaries, and the last rows from one that holds the totals or the means."""
    last = max(layout.usual.index[layout.usual != BLANK].union(layout.numeric))
    cells, kinds = layout.cells.loc[layout.body, :last], layout.kinds.loc[layout.body, :last]
    labels = [word for word in set(cells.to_numpy()[kinds == WORD]) if re.fullmatch(SUMMARY, word)]
    varied = (cells != cells.iloc[0]).any()  # "World" in every row is only what the data is about.
    found, numbers = (cells.isin(labels) & varied).any(axis=1), table.select_dtypes(float)
    if len(table) > 3 and layout.labelled and numbers.iloc[0].any():  # A total can come first.
        found.iloc[0] |= np.allclose(numbers.iloc[0], numbers.iloc[1:].sum(), rtol=1e-9, atol=0)
    if (called_n := cells.iloc[:, 0].isin(["n", "N"])).sum() == 1:  # It could be north or nitrogen.
        found |= called_n & (numbers.max(axis=1) == (~found).cumsum() - 1)
    for place in range(max(3, len(table) - 4), len(table)):
        row = numbers.iloc[place].dropna()
        above = numbers.iloc[:place][row.index]
        results = [above.sum(), *map(above.mean().round, range(1, 13))]
        matches = row.any() and np.isclose(row, results, rtol=1e-9, atol=0).any(axis=0).all()
        # With no label or gap, 0, 1, 2, 3, 6 beside its double is only one coincidence.
        if matches and (
            min(kinds.iloc[place]) <= WORD or np.linalg.matrix_rank(above.fillna(0)) > 1
        ):
            found.iloc[place:] = True
    return layout.body[found & ~layout.wordy[layout.body]]  # Words alone may head a second table.


def _filled_down(layout: Layout) -> pd.Series:
    """Formulas copied below the last reading give a zero or a repeat, beside a column's end."""
    cells, kinds = layout.cells.loc[layout.body], layout.kinds.loc[layout.body]
    blank = kinds == BLANK
    from_gap = (blank.iloc[-1] & ~blank.iloc[0] & (blank == blank.cummax()).all()).cummax()
    same = (cells.loc[:, from_gap] == cells.iloc[-1][from_gap]).all(axis=1)[::-1].cummin()[::-1]
    results = cells.iloc[-1][from_gap & (kinds.iloc[-1] >= QUANTITY)]
    return same & any(same.sum() > 1 or not re.search("[1-9]", cell) for cell in results)


def _apart(layout: Layout) -> pd.Index:
    """Rows at either end that are set apart in some way, as results and uncertainties are."""
    grid, body = layout.grid, layout.body
    found = _filled_down(layout)
    if layout.usual.iloc[0] == NUMBER:  # A word stands where the others have a number.
        first = layout.cells.loc[body[[0, -1] if layout.header else [-1]]].iloc[:, 0]
        found[first.index] |= first.str.fullmatch(r"(?i)±|[^\W\d]\D*") & first.map(kind).isin(
            [WORD, CODE]
        )
    starts = np.flatnonzero(np.diff(body, prepend=0) > 1).tolist()
    before, after = np.diff([0, 0, *starts, len(body)])[-2:]  # the sizes of the last two blocks
    if before >= 3 and before != after <= 5:
        found.iloc[-after:] = True
    worked_out = body.isin([row for row, column in grid.worked_out if column in layout.numeric])
    if 0 < 2 * worked_out.sum() < len(body):
        found |= worked_out.cumsum() > 0
    if grid.separator and layout.values[body[-1]]:  # A logger's last line can be cut off.
        found.iloc[-1] |= grid.widths[body[-1]] < grid.widths[body[:-1]].min()
    return body[found]


def _like_names(layout: Layout) -> pd.Series:
    """Rows with values that could be names, as "sample, 260" or "t, 10 mM" could."""
    body, steps = layout.body, layout.body.to_series().diff()
    kinds, labels = layout.kinds.loc[body], layout.cells.loc[body].iloc[:, 0]
    labels = labels[kinds.iloc[:, 0] == WORD].str.lower()
    series = labels.str.replace(r"\d+|^.$", "", regex=True)  # the same for A, B or for S1, S2
    new = body.isin(series.drop_duplicates(keep=False).index)
    corner = layout.cells.iloc[:, 0].get(layout.header, "").lower()
    named = body.isin(labels.index[labels.isin([corner, *CORNERS])])
    stray = new & (len(series) > 3 and series.nunique() == 2)
    first, after_gap = steps.isna(), steps > steps.quantile(0.5)
    decimals = layout.cells.loc[after_gap[after_gap].index].map(DECIMAL.fullmatch).notna()
    whole = body.isin(decimals.index[~decimals.any(axis=1)])
    unlike = (kinds.isin([WORD, QUANTITY]) & (layout.usual == NUMBER)).any(axis=1)
    return named | stray | (new & (first | whole)) | (unlike & (first | after_gap))


def _check_one_table(layout: Layout, breaks: pd.Series) -> None:
    """Any `breaks` divide the rows into tables, of which each can be read, or all together."""
    if not breaks.iloc[1:].any():
        return
    row, data = breaks.iloc[1:].idxmax(), breaks.index[~breaks]
    headers = breaks.index.to_series().where(breaks).ffill().fillna(int(layout.header))[data]
    tables = {header: data[headers == header] for header in headers.unique()[:5]}
    answers = {f"To read the table from row {t[0]}": _only(h, t) for h, t in tables.items()}
    if len(tables) > 1 and len({layout.grid.widths[t].max() for t in tables.values()}) == 1:
        answers["To read the tables as one"] = _only(min(tables), data)
    if layout.values[row] or layout.labelled:
        answers["If it is an observation"] = _only(layout.header, breaks.index)
    _ask(layout, row, "is unlike the data, and may begin a second table.", answers)


def _check_header(layout: Layout, like_names: bool) -> None:
    grid, header, top = layout.grid, layout.header, layout.body[0]
    covers = layout.words == len(layout.numeric)
    one_comma = grid.lines[layout.body[:100]].str.fullmatch(r"[^,]*\d,\d+").all()
    if not header and one_comma and grid.separator == "," and top - 1 in layout.cells.index:
        one = {"separator": " " if " " in grid.lines[top] else ";"}
        answers = {"If the comma is a decimal mark": one, "If it separates": {"header": False}}
        _ask(layout, top, "could hold one value or two.", answers)
    plain = header and covers[header] and not layout.is_note(header, top)
    no_corner = layout.cells.loc[top].iloc[0] == "" and layout.usual.iloc[0] != BLANK
    answers = {"If it is names": {"header": int(top)}, "If it is data": {"header": header}}
    if layout.usual.iloc[0] == WORD and len(layout.numeric) > max(len(layout.body), 2):
        _ask(layout, top, "may hold a variable. If so, transpose the table into columns.", answers)
    if (like_names or no_corner) and not (plain or layout.lacks_first_name()):
        _ask(layout, top, "could be the names of the columns, or an observation.", answers)
    above = layout.heading_above(header)
    near = above and (above == header - 1 or layout.labelled)
    if near and covers[above] and not layout.is_note(above, header):
        answers = {f"If it is row {row}": {"header": row} for row in (above, header)}
        _ask(layout, above, f"could be the header. So could row {header}.", answers)
    if header and LABELLED.match(grid.lines[header]) and not grid.lines[header].endswith(":"):
        answers = {"If it is names": {"header": header}, "If it is a title": {"header": False}}
        _ask(layout, header, "could be names or a title.", answers)


def _check_widths(layout: Layout) -> None:
    """A separator inside a value pushes the rest of its row to the right, and a lost one pulls."""
    grid, header, body = layout.grid, layout.header, layout.body
    widths = grid.widths[body]
    width = grid.widths[header] + layout.lacks_first_name() if header else widths.mode().min()
    long = (grid.cells.loc[body, width:] != "").any(axis=1) | (widths > max(width, *widths.mode()))
    joined = grid.lines[body][widths < width].str.contains(r"\d[ ;]+\d")
    if (odd := long | joined | ((widths != width) & (grid.separator == " "))).any():
        answers = {"To leave out such rows": _only(header, body[~odd])}
        if header and (widths == width + 1).all():
            answers["If the first column has no name"] = {"header": header}
        if widths.nunique() == 1:
            answers["To read the columns without names"] = _only(False, body)
        cure = "If it has a gap, a lost separator, or one inside a value, correct the file."
        _ask(layout, odd.idxmax(), f"does not have {width} cells. {cure}", answers)


def _check_observations(layout: Layout, doubted: pd.Index, doubt: str) -> None:
    """One answer leaves out every doubtful row, since no question is asked after it."""
    if len(doubted):
        header, body, odd = layout.header, layout.body, doubted.union(_apart(layout))
        answers = {
            f"To leave out such rows ({write_rows(odd)[:40]})": _only(header, body.drop(odd)),
            "If every row is an observation": _only(header, body),
        }
        _ask(layout, doubted[0], doubt, answers)


def check(layout: Layout, table: pd.DataFrame) -> None:
    """Raise the first question that the options have not answered."""
    header, body = layout.header, layout.body
    if layout.options.rows is None:
        summaries, like_names = _summaries(layout, table), _like_names(layout)
        breaks = layout.wordy[body] | like_names
        breaks.iloc[0] = bool(like_names.iloc[0] and not header)
        _check_one_table(layout, breaks.drop(summaries))
        if layout.options.header is None:
            _check_header(layout, like_names.iloc[0])
        _check_observations(layout, summaries, "looks like a summary, such as a total or a mean.")
    if layout.grid.separator:
        _check_widths(layout)
    if layout.options.rows is None:
        _check_observations(layout, _apart(layout), "is unlike the data, or set apart from it.")
