"""Open one sheet of an xlsx workbook as a grid of text cells."""

from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pandas as pd

from ..inputs import DataError
from .cells import MOST_BYTES, MOST_CELLS, Grid, limit
from .kinds import NUMBER, kind
from .options import Question

UNSAVED = "=?"  # stands for a formula that was saved without its value


def _as_text(value: Any) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 6), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
    if isinstance(value, float) and not value.is_integer():
        exact = Decimal(repr(value))  # 1.234 becomes 1234e-3, which has no mark to misread
        exponent = exact.as_tuple().exponent
        return f"{exact.scaleb(-int(exponent)):f}e{exponent}"
    return "" if value is None else str(int(value) if isinstance(value, float) else value).strip()


def _has_numbers(page: Any) -> bool:
    page.reset_dimensions()  # The size that a sheet claims is often wrong.
    rows = islice(page.values, 1000)
    return sum(any(kind(_as_text(value)) >= NUMBER for value in row) for row in rows) > 1


def _grid(book: Any, formulas: Any, sheet: str | None) -> Grid:
    visible = [page for page in book.worksheets if page.sheet_state == "visible"]
    sheets = tuple(page.title for page in visible if _has_numbers(page))
    if sheet is not None and sheet not in book.sheetnames:
        raise Question(
            f"No sheet is {sheet!r}. There are {', '.join(book.sheetnames)}.",
            {f"To read {name}": {"sheet": name} for name in sheets},
        )
    if not (sheet := sheet or next(iter(sheets), None)):
        raise DataError("The workbook has no sheet with two rows of numbers.")
    saved, written = book[sheet], formulas[sheet]
    saved.reset_dimensions(), written.reset_dimensions()
    rows, width = {}, 0
    for number, (row, sources) in enumerate(zip(saved.rows, written.values), 1):
        if any(source is not None for source in sources):
            rows[number] = [
                UNSAVED
                if source and cell.value is None and cell.data_type == "n"
                else _as_text(cell.value)
                for cell, source in zip(row, sources)
            ]
            width = max(width, len(row))
            limit(len(rows) * width, MOST_CELLS, f"A row has {width:,} cells")
    cells = pd.DataFrame([r + [""] * (width - len(r)) for r in rows.values()], rows, dtype=object)
    return Grid(
        cells, pd.Series(width, cells.index), pd.Series("", cells.index), sheet=sheet, sheets=sheets
    )


def read_workbook(path: Path, sheet: str | None) -> Grid:
    """The named sheet, or else the first visible one that has rows of numbers."""
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
            if "xl/workbook.xml" not in archive.namelist():
                raise DataError("This is a zip archive, not a workbook. Unpack the table from it.")
        limit(size, MOST_BYTES, f"{path.name} is {size / 1e6:,.1f} MB unpacked")
        with (
            path.open("rb") as file,
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
            closing(load_workbook(file, read_only=True)) as formulas,
        ):
            return _grid(book, formulas, sheet)
    except DataError:
        raise
    except Exception:  # A damaged workbook fails in many ways, all with the same cure.
        raise DataError("The workbook is damaged or cut off. Save or download it again.") from None
