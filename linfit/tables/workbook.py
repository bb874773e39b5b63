"""Read one sheet of an xlsx workbook as cells of text."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from ..inputs import DataError
from ..support.languages import tr
from .grid import Grid, check_size
from .kinds import POINT, UNSAVED, WORD, kind
from .options import Answer, Doubt

SEVERAL_ROWS = re.compile(r"[A-Z]\$?(\d+):\$?[A-Z]+\$?(?!\1\b)\d")  # A2:A9, but not A2:C2
PERCENT = re.compile(r"[0#] ?%")  # a format that shows 0.25 as 25%
HIDDEN = r'hidden="(?:1|true)"'


def _as_text(cell: Any, typed: Any) -> str:
    if cell.value is None:
        return UNSAVED if typed and cell.data_type == "n" else ""
    if cell.data_type == "n" and PERCENT.search(cell.number_format):
        return f"{100 * cell.value:.15g}%".replace(".", POINT)
    return str(cell.value).replace(".", POINT) if isinstance(cell.value, float) else str(cell.value)


def _has_numbers(page: Any) -> bool:
    rows = islice(page.values, 1000)
    return sum(any(kind(str(value).strip()) > WORD for value in row) for row in rows) > 1


def _tags(xml: str, name: str, having: str = "") -> Iterator[dict[str, str]]:
    """The attributes of such tags. In its quick mode, openpyxl does not say how a sheet looks."""
    if name not in xml or not re.search(having, xml):
        return
    for tag in re.findall(rf"<(?:\w+:)?{name} (?=[^<>]*{having})[^<>]*", xml):
        yield dict(re.findall(r'(\w+)="([^"]*)"', tag))


def _fill_merged(rows: list[list[str]], xml: str) -> None:
    """A cell that is merged downwards belongs to each of its rows that holds anything else."""
    from openpyxl.utils import range_boundaries

    used = list(map(any, rows))
    for tag in _tags(xml, "mergeCell"):
        left, top, _, bottom = range_boundaries(tag["ref"])
        for below in range(top, min(bottom, len(rows))):
            if used[below] and left <= len(rows[below]):
                rows[below][left - 1] = rows[top - 1][left - 1]


def to_read(sheets: Sequence[str]) -> list[Answer]:
    return [(tr("To read {sheet}", sheet=sheet), {"sheet": sheet}) for sheet in sheets]


def read_workbook(file: BytesIO, sheet: str | None) -> Grid:
    from openpyxl import load_workbook

    archive = ZipFile(file)
    if "xl/workbook.xml" not in archive.namelist():
        raise DataError("This is a zip archive, not a workbook. Unpack the table from it.")
    check_size(sum(part.file_size for part in archive.infolist()))
    book, formulas = [load_workbook(file, read_only=True, data_only=on) for on in (True, False)]
    for page in book.worksheets + formulas.worksheets:
        page.reset_dimensions()  # The size that a sheet claims is often wrong.
    sheets = [page.title for page in book if page.sheet_state == "visible" and _has_numbers(page)]
    if (sheet := sheet or (sheets + book.sheetnames)[0]) not in book.sheetnames:
        fields = {"sheet": sheet, "sheets": ", ".join(book.sheetnames)}
        raise Doubt(tr("No sheet is {sheet!r}. There are {sheets}.", **fields), to_read(sheets))

    rows, width, worked_out = [], 0, []
    for row, typed in zip(book[sheet].rows, formulas[sheet].values):
        rows.append(list(map(_as_text, row, typed)))
        check_size(cells=len(rows) * (width := max(width, len(row))))
        for column, source in enumerate(typed):
            formula = getattr(source, "text", source)
            if isinstance(formula, str) and SEVERAL_ROWS.search(formula):
                worked_out.append((len(rows), column))
    rows = [row + [""] * (width - len(row)) for row in rows]
    xml = archive.read(book[sheet]._worksheet_path).decode()
    _fill_merged(rows, xml)
    spans = [(int(tag["min"]), int(tag["max"])) for tag in _tags(xml, "col", HIDDEN)]
    return Grid(
        rows,
        sheet=sheet,
        sheets=sheets,
        worked_out=worked_out,
        hidden_rows=[int(tag["r"]) for tag in _tags(xml, "row", HIDDEN)],
        hidden_columns=[n for low, high in spans for n in range(low, min(high, width) + 1)],
    )
