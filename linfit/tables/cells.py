"""Open a file as a grid of text cells, numbered by row as a spreadsheet would number them."""

import csv
import re
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from io import BytesIO
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import clevercsv
import pandas as pd

from ..inputs import DataError
from .kinds import NUMBER, UNSAVED, WORD, kind
from .options import Options, Question

TOO_LARGE = (
    "This is past the limit of 100 MB unpacked or 50 million cells. Save only what you need."
)
COMMENT = re.compile(r"#(?! of )([ #].*|\w[a-z][^,;\t|]*)?")  # "# of coils" and "#,x" are names
NOT_TEXT = re.compile(rb"%PDF|\xff\xd8\xff|GIF8|\x1f\x8b|(?s:.{0,500}\0\0\0)")
TWO_NUMBERS = re.compile(r"(?<!\S)-?[\d.,]*\d -?\d[\d.,]*(?!\S)")  # with one space between them
SEVERAL_ROWS = re.compile(r"[A-Z]\$?(\d+):\$?[A-Z]+\$?(?!\1\b)\d")  # A2:A9, but not A2:C2
ENCODINGS = {"Western European": "cp1252", "Chinese": "gb18030", "Excel's Unicode text": "utf-16"}


@dataclass
class Grid:
    cells: pd.DataFrame
    widths: pd.Series  # how many cells each row had, before all were padded to one length
    lines: pd.Series  # each row as it was typed
    separator: str | None = None  # None for a workbook
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # those that have numbers
    worked_out: tuple[int, ...] = ()  # rows with a formula over several rows

    def sheet_question(self) -> Question | None:
        told = f"The sheet {self.sheet!r} was read, but others have numbers too."
        answers = {f"To read {sheet}": {"sheet": sheet} for sheet in self.sheets}
        return Question(told, answers) if len(self.sheets) > 1 else None


def _grid(rows: list[list[str]], lines: list[str], *origin: Any) -> Grid:
    widths = pd.Series(map(len, rows), range(1, len(rows) + 1), int)
    if not any(map(any, rows)):
        raise DataError("The file is empty.")
    if len(rows) * widths.max() > 50_000_000:
        raise DataError(TOO_LARGE)
    columns = [list(map(str.strip, column)) for column in zip_longest(*rows, fillvalue="")]
    cells = pd.DataFrame(dict(enumerate(columns)), widths.index, dtype=object)
    return Grid(cells, widths, pd.Series(lines, widths.index, object), *origin)


def _separator(sample: list[str], data: list[str]) -> str:
    """CleverCSV chooses among the marks that most lines of data have. With none, it is spaces."""
    marks = [mark for mark in "\t;|,，" if 2 * sum(mark in line for line in data) > len(data)]
    with_comma = [word for word in re.split(r"[\s;|]", " ".join(sample)) if "," in word[:-1]]
    spaced = any("  " in s or list(map(kind, s.split())).count(NUMBER) > 1 for s in data)
    if (len(marks) > 1 or spaced) and {kind(word) for word in with_comma} == {NUMBER}:
        marks = [mark for mark in marks if mark != ","]  # Every comma is part of a number.
    if not marks:
        return " " if 2 * sum(" " in line for line in data) > len(data) else ","
    dialect = clevercsv.Detector().detect("\n".join(data), marks)
    return dialect.delimiter if dialect and dialect.delimiter in marks else marks[0]


def _read_text(text: str, separator: str | None) -> Grid:
    typed = re.split(r"\r\n?|\n", text.removeprefix("\ufeff").rstrip("\r\n"))
    lines = ["" if "#" in line and COMMENT.fullmatch(line.strip()) else line for line in typed]
    ends = lines[:50] + lines[50:][-50:]
    sample = [re.sub('"[^"]*"', "0", re.sub(r",\t", ",", line[:1000])).strip(" ") for line in ends]
    data = [line.rstrip() for line in sample if re.search(r"\d", line)][-50:]
    separator = separator or _separator(sample, data)
    if separator == " ":
        lines = [line.replace("\t", "  ").strip() for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, shown = [], []
    for row in reader:
        rows.append(row)
        shown.append(typed[reader.line_num - 1].strip())
    if len(rows) < len(lines):  # A quoted cell has a line break.
        for number, row in enumerate(rows, 1):
            if any(re.search(rf"\n.*\d{re.escape(separator)}-?\d", cell) for cell in row):
                raise DataError(
                    f'Row {number} has a quotation mark (") that takes in the next row.'
                )
    elif separator == " " and all("  " in s and not TWO_NUMBERS.search(s) for s in data[-3:]):
        gapped = ["  " in line and '"' not in line for line in lines]  # Cells can hold spaces.
        rows = [re.split("  +", line) if g else row for g, line, row in zip(gapped, lines, rows)]
    return _grid(rows, shown, separator)


def _as_text(value: Any) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 6), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
    if isinstance(value, float):  # as_shown turns it back
        sign, digits, exponent = Decimal(repr(value)).as_tuple()
        return f"{Decimal((sign, digits, 0))}e{exponent:+04}"
    return "" if value is None else str(value)


def _has_numbers(page: Any) -> bool:
    rows = islice(page.values, 1000)
    return sum(any(kind(_as_text(value).strip()) > WORD for value in row) for row in rows) > 1


def _read_workbook(file: BytesIO, sheet: str | None) -> Grid:
    from openpyxl import load_workbook

    if "xl/workbook.xml" not in ZipFile(file).namelist():
        raise DataError("This is a zip archive, not a workbook. Unpack the table from it.")
    if sum(part.file_size for part in ZipFile(file).infolist()) > 100_000_000:
        raise DataError(TOO_LARGE)
    book, formulas = [load_workbook(file, read_only=True, data_only=on) for on in (True, False)]
    for page in book.worksheets + formulas.worksheets:
        page.reset_dimensions()  # The size that a sheet claims is often wrong.
    sheets = tuple(
        p.title for p in book.worksheets if p.sheet_state == "visible" and _has_numbers(p)
    )
    if (sheet := sheet or (*sheets, book.sheetnames[0])[0]) not in book.sheetnames:
        answers = {f"To read {name}": {"sheet": name} for name in sheets}
        raise Question(f"No sheet is {sheet!r}. There are {', '.join(book.sheetnames)}.", answers)
    rows, size, worked_out = [], 0, []
    for row, sources in zip(book[sheet].rows, formulas[sheet].values):
        empty = [cell.value is None and cell.data_type == "n" for cell in row]
        rows.append(
            [UNSAVED if e and s else _as_text(c.value) for c, e, s in zip(row, empty, sources)]
        )
        if any(SEVERAL_ROWS.search(str(getattr(source, "text", source))) for source in sources):
            worked_out.append(len(rows))
        if (size := size + len(row)) > 50_000_000:
            raise DataError(TOO_LARGE)
    lines = [" ".join(row).strip() for row in rows]
    return _grid(rows, lines, None, sheet, sheets, tuple(worked_out))


def open_file(name: str, options: Options) -> Grid:
    path = Path(name).expanduser()
    try:
        if not path.is_file():
            raise DataError(f"There is no file {name!r}. The current folder is {Path.cwd()}.")
        if path.stat().st_size > 100_000_000:
            raise DataError(TOO_LARGE)
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise DataError(f"{path.suffix} files cannot be read. Save the table as xlsx or CSV.")
        if (content := path.read_bytes()).startswith(b"PK\3\4"):
            try:
                return _read_workbook(BytesIO(content), options.sheet)
            except DataError:
                raise
            except Exception:  # A damaged workbook fails in many ways, all with the same cure.
                raise DataError("The workbook is damaged or cut off. Save it again.") from None
        if NOT_TEXT.match(content) and "32" not in options.encoding:
            raise DataError(
                "This is not a table: it may be a picture or a PDF. Choose CSV or xlsx."
            )
        if "\0" not in (text := content.decode(options.encoding)):
            return _read_text(text, options.separator)
    except UnicodeError:
        pass
    except (OSError, LookupError, csv.Error) as error:
        raise DataError(f"{path.name} could not be read: {error}.") from None
    raise Question(
        f"The file is not {options.encoding.upper()} text. Save it as UTF-8, or give its encoding.",
        {f"If it is {language}": {"encoding": code} for language, code in ENCODINGS.items()},
    )
