"""A file's cells as text, numbered by row as a spreadsheet would number them."""

import re
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, replace

import numpy as np

from ..inputs import DataError
from ..support.languages import tr
from .options import Doubt

NAMED_VALUE = re.compile(r"(\D+?)\s*[=:：]\s*([-+.]?\d.*)")  # how "x = 1, 2, 3" begins
MOST_TRANSPOSED = 1000  # rows, since each becomes a column


def check_size(size: int = 0, cells: int = 0) -> None:
    if size > 100_000_000 or cells > 50_000_000:
        raise DataError(
            "This is past the limit of 100 MB unpacked or 50,000,000 cells. Save only what "
            "you need."
        )


@dataclass
class Grid:
    """`cells`, `widths` and `lines` begin with an empty row, so a row's number is its index."""

    rows: InitVar[list[list[str]]]
    lines: Sequence[str] = ()  # as they were typed
    separator: str | None = None  # None for a workbook
    comments: Sequence[int] = ()  # the rows that begin with #
    # Only a workbook has the rest.
    sheet: str | None = None
    sheets: Sequence[str] = ()  # those that have numbers
    worked_out: Sequence[tuple[int, int]] = ()  # row and column of each formula over several rows
    hidden_rows: Sequence[int] = ()  # by hand, or by a filter
    hidden_columns: Sequence[int] = ()  # counted from 1, as rows are

    def __post_init__(self, rows: list[list[str]]) -> None:
        self.widths = np.array([0, *map(len, rows)])
        check_size(cells=len(rows) * self.widths.max())
        given = np.arange(self.widths.max()) < self.widths[:, None]
        self.cells = np.full(given.shape, "", dtype=object)
        self.cells[given] = np.array([cell.strip() for row in rows for cell in row], dtype=object)
        self.lines = ["", *(self.lines or (" ".join(row).strip() for row in rows))]
        if not any(self.cells.flat):
            raise DataError("The file is empty. Save the table in it, or choose another file.")

    def transposed(self) -> "Grid":
        """The same cells, with each column of the file as a row."""
        cells = np.delete(self.cells, list(self.comments), axis=0)
        cells = cells[(cells != "").any(axis=1)]
        if len(cells) > MOST_TRANSPOSED:
            told = tr("A file with over {most:,} rows cannot be transposed.", most=MOST_TRANSPOSED)
            raise Doubt(told, [(tr("To read it as it is"), {"transpose": False})])
        rows = cells.T.tolist()
        starts = [NAMED_VALUE.fullmatch(cell) for cell in rows[0]]
        if sum(map(bool, starts)) > 1 and not self.sheet:
            rows[:1] = [
                [start[1] if start else cell for start, cell in zip(starts, rows[0])],
                [start[2] if start else "" for start in starts],
            ]
        hidden = self.hidden_columns
        return replace(self, rows=rows, lines=(), comments=(), worked_out=(), hidden_rows=hidden)
