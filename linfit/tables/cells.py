"""Open a file as a grid of text cells, numbered by row as a spreadsheet would number them."""

import csv
import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from io import StringIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

import pandas as pd

from ..inputs import DataError
from .values import is_value

MOST_BYTES = 100_000_000
MOST_CELLS = 50_000_000  # rows times columns: what the largest file could hold if it were full
COMMENT = re.compile(r"^ *(?:#(?:[ #].*)?|```\w*)$", re.MULTILINE)
GAPS = "  "  # as a separator: two spaces or more, so that a name can have single ones in it


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame
    widths: pd.Series  # how many cells each row had, before all were padded to one length
    separator: str | None = None  # None for a workbook
    comment: tuple[str, ...] = ()  # the last comment above the table, which may name its columns


def _limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise DataError(
            f"{what}, past the limit of {MOST_BYTES // 10**6} MB or {MOST_CELLS:,} cells. "
            "Save only the rows and columns that you need."
        )


def read(path: Path, encoding: str, sheet: str | None) -> Grid:
    if not path.is_file():
        raise DataError(f"There is no file {str(path)!r}. The current folder is {Path.cwd()}.")
    size = path.stat().st_size
    _limit(size, MOST_BYTES, f"{path.name} is {size / 1e6:,.1f} MB")
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise DataError(f"{path.suffix} files cannot be read. Save the table as xlsx or CSV.")
    try:
        if is_zipfile(path):
            return _workbook(path, sheet)
        return _text(path.read_text(encoding=encoding).removeprefix("\ufeff"))
    except UnicodeError:
        raise DataError(
            f"{path.name} is not {encoding.upper()} text. Save it as UTF-8, or pass its encoding, "
            'such as encoding="cp1252" (Western), "gb18030" (Chinese) or "utf-16".'
        ) from None
    except (OSError, LookupError, csv.Error, pd.errors.ParserError) as error:
        raise DataError(f"{path.name} could not be read: {error}") from None


def _dialect(text: str, separator: str) -> tuple[str, str]:
    """The text and its delimiter. Space-aligned text is first trimmed, and its gaps closed."""
    if separator not in (" ", GAPS):
        return text, separator
    text = "\n".join(line.strip() for line in text.replace("\t", GAPS).split("\n"))
    return (re.sub(" {2,}", "\t", text), "\t") if separator == GAPS else (text, " ")


def _split(text: str, delimiter: str) -> Any:
    return csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _separator(text: str) -> str:
    """Tabs, semicolons and bars are never part of a number, so they are believed first. Among
    commas and spaces, the winner cuts the most lines alike, and then keeps the most numbers whole.
    """
    sample = text if len(text) < 40_000 else f"{text[:20_000]}\n{text[-20_000:]}"
    scores = {}
    for separator in ("\t", ";", "|", ",", " ", GAPS):
        rows = [row for row in _split(*_dialect(sample, separator)) if len(row) > 1]
        found = [
            sum(len(cell.replace(" ", "")) for cell in row if is_value(cell.strip()))
            for row in rows
        ]
        if any(found):
            alike = max(Counter(map(len, rows)).values())
            scores[separator] = (sum(map(bool, found)), alike, sum(found))
    most = max((score[0] for score in scores.values()), default=0)
    plausible = [separator for separator in scores if 2 * scores[separator][0] > most]
    if plausible and plausible[0] in "\t;|":
        return plausible[0]
    return max(plausible, key=lambda separator: scores[separator][1:], default=",")


def _text(text: str) -> Grid:
    if "\0" in text:
        raise UnicodeError
    top = re.match(r"(?: *(?:#.*)?\n)*", text[:20_000])
    comments = COMMENT.findall(top.group() if top else "")
    text = COMMENT.sub("", text)
    separator = _separator(text)
    text, delimiter = _dialect(text, separator)
    widths = pd.Series([len(row) for row in _split(text, delimiter)], dtype=int)
    if not widths.any():
        raise DataError("The file is empty.")
    _limit(len(widths) * widths.max(), MOST_CELLS, f"A row has {widths.max():,} cells")
    table = pd.read_csv(
        StringIO(text),
        sep=delimiter,
        names=range(widths.max()),
        dtype=object,
        na_filter=False,
        low_memory=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    table.index += 1
    if text.count("\n") > len(table):  # Some quoted cell holds a line break. Did it swallow data?
        swallowed = table.map(re.compile(rf"\n.*\d{re.escape(delimiter)}-?\d").search).notna()
        if swallowed.any(axis=None):
            row = swallowed.any(axis=1).idxmax()
            raise DataError(f'Row {row} opens a quotation mark (") that swallows the next row.')
    widths.index += 1
    comment: list[str] = (
        next(_split(*_dialect(comments[-1].lstrip("# "), separator)), []) if comments else []
    )
    return Grid(table.map(str.strip), widths, separator, tuple(comment))


def _as_text(value: Any) -> str:
    if isinstance(value, float) and not value.is_integer():
        exact = Decimal(repr(value))  # 1.234 becomes 1234e-3, which has no mark to misread
        exponent = exact.as_tuple().exponent
        return f"{exact.scaleb(-int(exponent)):f}e{exponent}"
    return "" if value is None else str(int(value) if isinstance(value, float) else value).strip()


def _workbook(path: Path, sheet: str | None) -> Grid:
    """The named sheet, or else the first visible one that has rows of numbers."""
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            size = sum(part.file_size for part in archive.infolist())
        _limit(size, MOST_BYTES, f"{path.name} is {size / 1e6:,.1f} MB unpacked")
        with path.open("rb") as file, closing(load_workbook(file, True, data_only=True)) as book:
            visible = [page for page in book.worksheets if page.sheet_state == "visible"]
            if sheet is not None and sheet not in book.sheetnames:
                raise DataError(f"No sheet is {sheet!r}. There are {', '.join(book.sheetnames)}.")
            for page in visible if sheet is None else [book[sheet]]:
                page.reset_dimensions()  # The size that a sheet claims is often wrong.
                rows, width = {}, 0
                for number, row in enumerate(page.values, 1):
                    if any(value is not None for value in row):
                        rows[number], width = [_as_text(v) for v in row], max(width, len(row))
                        _limit(len(rows) * width, MOST_CELLS, f"A row has {width:,} cells")
                if sum(any(map(is_value, row)) for row in list(rows.values())[-100:]) > 1:
                    table = pd.DataFrame(
                        [row + [""] * (width - len(row)) for row in rows.values()],
                        rows,
                        dtype=object,
                    )
                    return Grid(table, pd.Series(width, table.index))
    except DataError:
        raise
    except Exception as error:  # A damaged workbook fails in many ways, all with the same cure.
        raise DataError(f"{path.name} cannot be read as xlsx ({error}). Save it again.") from None
    raise DataError(f"{path.name} has no sheet with two rows of numbers.")
