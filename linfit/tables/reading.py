"""A file, read as far as it can be, and where each row of its table came from."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import DataError
from ..support.typed import read_ranges, write_rows
from .cells import open_file
from .doubts import check
from .grid import Grid
from .kinds import as_shown
from .labels import numbers_in_labels
from .layout import Layout
from .options import Doubt, Options
from .values import convert


def file_rows(table: pd.DataFrame, labels: Iterable[Any] | None = None) -> list[int] | None:
    """The file's own row numbers for these labels of the index, or else for all of the table's.

    None if the table is not from `read_table`, or has been given another index.
    """
    places = table.index if labels is None else pd.Index(list(labels))
    if "source" not in table.attrs or any(table.index.names) or table.index.dtype.kind != "i":
        return None
    runs = read_ranges(table.attrs["source"]["rows"], sys.maxsize)
    rows = np.concatenate([np.arange(run.start, run.stop) for run in runs])
    known = ((places >= 0) & (places < len(rows))).all()
    return rows[places.to_numpy(int)].tolist() if known else None


@dataclass
class Reading:
    """The stages that succeeded. If there is `trouble`, the table is empty."""

    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    trouble: DataError | None = None  # A Doubt has answers.
    questions: dict[str, Doubt] = field(default_factory=dict)  # by column that stayed as text
    other_sheets: Doubt | None = None  # if no sheet was named, and several have numbers
    grid: Grid | None = None

    @property
    def sheets(self) -> Sequence[str]:
        """A workbook's sheets that have numbers."""
        return self.grid.sheets if self.grid else ()

    def preview(self, top: int = 12, bottom: int = 4) -> list[tuple[int, str, list[str]]]:
        """The file's first and last rows: each one's number, its part, and its cells.

        The part is "header", "data" or "skipped", or "" while there is trouble.
        """
        if not self.grid:
            return []
        rows, data = self.grid.cells.index, file_rows(self.table) or []
        top = min(max(top, data[0] + 2), 100) if data else top
        parts = dict.fromkeys(data[:top] + data[-bottom:], "data")
        if data:
            parts[self.table.attrs["source"]["header"]] = "header"
        return [
            (row, parts.get(row, "skipped" if data else ""), list(map(as_shown, cells)))
            for row, cells in self.grid.cells.loc[rows[:top].union(rows[-bottom:])].iterrows()
        ]


def _with_too_little_to_fit(
    table: pd.DataFrame, questions: dict[str, Doubt], options: Options
) -> dict[str, Doubt]:
    """Ask what is urgent now. Labels that all differ are no categories, so say how to use them."""
    for question in questions.values():
        if question.urgent:
            raise question
    labels = [c for name, c in table.items() if c.dtype.kind == "O" and name not in questions]
    offers = {str(c.name): numbers_in_labels(c, options) for c in labels if c.is_unique}
    return questions | {name: offer for name, offer in offers.items() if offer}


def read(name: str, options: Options) -> Reading:
    """What `read_table` does, with any refusal kept as the reading's `trouble`."""
    reading, columns = Reading(), options.columns
    try:
        reading.grid = grid = open_file(name, options)
        reading.other_sheets = None if options.sheet else grid.sheet_question()
        table, questions = convert(layout := Layout(grid, options))
        check(layout, table)
        if absent := [column for column in columns or [] if column not in table]:
            raise DataError(
                "There is no column {name!r}. There are {columns}.",
                name=absent[0],
                columns=", ".join(table),
            )
        table = table[columns or list(table)]
        questions = {column: questions[column] for column in table if column in questions}
        if sum(dtype.kind != "O" for dtype in table.dtypes) < 2:
            questions = _with_too_little_to_fit(table, questions, options)
    except DataError as error:
        reading.trouble = error
        return reading
    reading.table, reading.questions = table.reset_index(drop=True), questions
    reading.table.attrs["source"] = {
        "file": name,
        "sheet": grid.sheet,
        "header": int(layout.header) or None,
        "rows": write_rows(layout.body),
    } | ({"transposed": True} if options.transpose else {})
    if questions:
        told = {
            column: question.with_lines(name, options) for column, question in questions.items()
        }
        reading.table.attrs["unreadable"] = told
    return reading
