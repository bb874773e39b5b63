"""A file's cells as text, numbered by row as a spreadsheet would number them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..inputs import DataError
from ..support.languages import tr
from .options import Doubt

Place = tuple[int, int]  # a cell's row, from 1, and its column, from 0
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
    cells: pd.DataFrame
    lines: pd.Series  # each row as one line of text
    widths: pd.Series  # how many cells each row had, before all were padded to one length
    separator: str | None = None  # None for a workbook
    comments: Sequence[int] = ()  # the rows that begin with #
    # Only a workbook has the rest.
    sheet: str | None = None
    sheets: Sequence[str] = ()  # those that have numbers
    worked_out: Sequence[Place] = ()  # each formula over several rows
    hidden_rows: Sequence[int] = ()  # by hand, or by a filter
    hidden_columns: Sequence[int] = ()  # counted from 1, as rows are

    def __post_init__(self) -> None:
        self.cells = self.cells.map(str.strip).astype(object)
        self.cells.index = self.lines.index = self.widths.index = range(1, len(self.cells) + 1)
        if not self.cells.any(axis=None):
            raise DataError("The file is empty. Save the table in it, or choose another file.")

    def sheet_question(self) -> Doubt | None:
        told = tr("The sheet {sheet!r} was read, but others have numbers too.", sheet=self.sheet)
        answers = [(tr("To read {sheet}", sheet=sheet), {"sheet": sheet}) for sheet in self.sheets]
        return Doubt(told, answers) if len(self.sheets) > 1 else None

    def transposed(self) -> "Grid":
        """The same cells, with each column of the file as a row."""
        cells = self.cells.drop(list(self.comments))
        cells = cells[(cells != "").any(axis=1)]
        if len(cells) > MOST_TRANSPOSED:
            told = tr("A file with over {most:,} rows cannot be transposed.", most=MOST_TRANSPOSED)
            raise Doubt(told, [(tr("To read it as it is"), {"transpose": False})])
        rows = cells.to_numpy().T.tolist()
        starts = [NAMED_VALUE.fullmatch(cell) for cell in rows[0]]
        if sum(map(bool, starts)) > 1 and not self.sheet:
            rows[:1] = [
                [start[1] if start else cell for start, cell in zip(starts, rows[0])],
                [start[2] if start else "" for start in starts],
            ]
        return replace(
            self,
            cells=pd.DataFrame(rows, dtype=object),
            lines=pd.Series([(self.separator or " ").join(row) for row in rows], dtype=object),
            widths=pd.Series([len(cells)] * len(rows)),
            comments=(),
            worked_out=(),
            hidden_rows=self.hidden_columns,
            hidden_columns=self.hidden_rows,
        )
