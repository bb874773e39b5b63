"""HTML for a file's rows as they were typed, and for the table that they became."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import pandas as pd

from ..support.languages import tr, tr_as
from ..tables import Reading, file_rows

MOST_COLUMNS, MOST_LETTERS = 30, 60
Row = tuple[int, str, Sequence[Any]]  # its number in the file, its part, and its cells


def _html(summary: str, rows: Iterable[Row]) -> str:
    """A table, with ⋮ wherever the rows' numbers jump."""
    lines, last = [], 0
    for number, part, cells in rows:
        texts = [str(cell) for cell in [number or "", *cells[:MOST_COLUMNS]]]
        cut = [text[:MOST_LETTERS] + "…" * (len(text) > MOST_LETTERS) for text in texts]
        lines += ["<tr><td>⋮</td></tr>"] if last and number > last + 1 else []
        lines += [f'<tr class="linfit-{part}"><td>{"</td><td>".join(map(escape, cut))}</td></tr>']
        last = number
    return f"<p>{escape(summary)}</p><table>{''.join(lines)}</table>" if lines else ""


def file_html(reading: Reading) -> str:
    """The file's first and last rows, each marked with its part."""
    parts = {"header": tr("header"), "data": tr("data"), "": "?"}
    parts["skipped"] = tr_as("a row of a file", "skipped")
    rows = [(number, part, [parts[part], *cells]) for number, part, cells in reading.preview()]
    return _html(tr("The file's rows, with their own numbers:"), rows)


def _value(value: Any) -> str:
    if pd.isna(value):
        return tr("missing")
    return f"{value:.15g}" if isinstance(value, float) else str(value).removeprefix("0 days ")


def table_html(reading: Reading) -> str:
    """The first and last observations, as the values that they were read as."""
    table = reading.table
    shown = table.loc[table.index[:9].union(table.index[-4:])].iloc[:, :MOST_COLUMNS]
    held = {"f": tr("numbers"), "i": tr("numbers"), "M": tr("dates"), "m": tr("times")}
    kinds = [held.get(dtype.kind, tr("words")) for dtype in shown.dtypes]
    rows: list[Row] = [(0, "header", list(shown)), (0, "skipped", kinds)]
    for number, values in zip(file_rows(shown) or [], shown.itertuples(index=False)):
        rows.append((number, "data", list(map(_value, values))))
    size = tr("Rows: {rows:,}. Columns: {columns}.", rows=len(table), columns=table.shape[1])
    return "" if table.empty else _html(size, rows)
