"""Tables that pass through a spreadsheet or a learning platform, with every cell as text."""

import codecs
import csv
import locale
import re
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ..inputs import DataError
from ..support.keyboard import plain

SEPARATORS = ",;\t"
BOM = "\ufeff"  # Without it, Excel does not read a CSV file as UTF-8.
UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 20_000_000, 20_000, 500
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")  # what a spreadsheet makes of a long id
Place = tuple[int, int]  # a row and a column, counted from 0


def heading(cell: str) -> str:
    """A heading as it is compared: "Student ID", "student_id" and "StudentID" are the same."""
    return re.sub(r"[\W_]", "", normalize("NFKC", cell).casefold())


def number_in(cell: str) -> float | None:
    """A plain number, with a decimal point or comma. 3/4 and 75% are not plain."""
    text = plain(cell).strip().replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?\d*\.?\d+", text) else None


def number_text(value: float, decimal: str = ".") -> str:
    return f"{round(value, 2):g}".replace(".", decimal)


def as_text(cell: str) -> str:
    """A cell that a spreadsheet cannot take for a formula."""
    is_number = re.fullmatch(r"[-+]?[\d.,]+", cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) and not is_number else cell


def as_id(cell: str) -> str:
    """An id that a spreadsheet cannot turn into another number or a date, as it would 007."""
    at_risk = re.fullmatch(r"\d[\d\-/.,:eE]*", cell) and not re.fullmatch(r"[1-9]\d{0,10}", cell)
    return f'="{cell}"' if at_risk else as_text(cell)


def unguarded(cell: str) -> str:
    """The text from before as_text or as_id."""
    return re.sub(r"""^="(.*)"$|^'(?=\s*[-=+@])""", r"\1", cell.strip())


def local_separator() -> str:
    """Where numbers have a decimal comma, spreadsheets expect semicolons between cells."""
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    decimal = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return ";" if decimal == "," else ","


def csv_text(rows: Iterable[Sequence[str]], separator: str, **dialect: Any) -> str:
    """Every cell is quoted, so that no other separator can split it and start a formula."""
    text = StringIO()
    csv.writer(text, delimiter=separator, **{"quoting": csv.QUOTE_ALL, **dialect}).writerows(rows)
    return text.getvalue()


def new_csv(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    return (BOM + csv_text(rows, separator)).encode()


@dataclass(frozen=True)
class Sheet:
    path: Path
    rows: list[list[str]]

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return unguarded(cells[column]) if column < len(cells) else ""

    def filled(self, numbers: dict[Place, float], decimal: str) -> bytes:
        """The file in its own format, with these numbers in it."""
        raise NotImplementedError


@dataclass(frozen=True)
class TextSheet(Sheet):
    text: str
    encoding: str
    separator: str

    @property
    def _line_end(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def filled(self, numbers: dict[Place, float], decimal: str) -> bytes:
        rows = [list(row) for row in self.rows]
        for (row, column), number in numbers.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = number_text(number, decimal)
        start = BOM if self.text.startswith(BOM) else ""
        quoting = csv.QUOTE_ALL if self.text.startswith(f'{start}"') else csv.QUOTE_MINIMAL
        text = csv_text(rows, self.separator, quoting=quoting, lineterminator=self._line_end)
        return (start + text).encode(self.encoding)

    def extended(self, rows: list[list[str]]) -> bytes:
        """The file as it is, byte for byte, and then these rows."""
        gap = "" if self.text.endswith(("\n", "\r")) else self._line_end
        added = csv_text(rows, self.separator, lineterminator=self._line_end)
        return (self.text + gap + added).encode(self.encoding)


@dataclass(frozen=True)
class Worksheet(Sheet):
    title: str

    def filled(self, numbers: dict[Place, float], decimal: str) -> bytes:
        from openpyxl import load_workbook

        book, saved = load_workbook(self.path), BytesIO()
        for (row, column), number in numbers.items():
            book[self.title].cell(row + 1, column + 1, round(number, 2))
        book.save(saved)
        return saved.getvalue()


def text_sheets(path: Path) -> list[TextSheet]:
    """The file as each separator divides it, the widest first. Blackboard's .xls is such text."""
    content = path.read_bytes()
    encoding = UTF_16.get(content[:2], "utf-8")
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise DataError(
            f'{path} is not UTF-8 text. Open it in a spreadsheet, and save it as "CSV UTF-8".'
        ) from None
    sheets = []
    for separator in SEPARATORS + "，":  # The last is the comma that a Chinese keyboard types.
        with suppress(csv.Error):
            lines = StringIO(text.removeprefix(BOM), newline="")
            rows = list(csv.reader(lines, delimiter=separator))
            sheets.append(TextSheet(path, rows, text, encoding, separator))
    return sorted(sheets, key=lambda sheet: -sum(map(len, sheet.rows)))


def _shown(cell: Any) -> str:
    """A workbook's cell as it looks: 7 in the format 000 is 007."""
    if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return "" if cell.value is None else str(cell.value)


def _worksheets(path: Path) -> list[Worksheet]:
    from openpyxl import load_workbook

    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as book:
            sheets = []
            for page in book:
                width = min(page.max_column or MOST_COLUMNS, MOST_COLUMNS)
                rows = page.iter_rows(1, MOST_ROWS, 1, width)
                sheets.append(Worksheet(path, [list(map(_shown, row)) for row in rows], page.title))
            return sheets
    except Exception:  # A damaged workbook fails in many ways.
        raise DataError(f"{path} cannot be opened as a workbook. Save it again.") from None


def sheets_in(path: Path) -> Sequence[Sheet]:
    """Each table that the file may be. Its headings will tell which it is."""
    if not path.is_file():
        raise DataError(f"There is no file {path}. The current folder is {Path.cwd()}.")
    if path.stat().st_size > MOST_BYTES:
        raise DataError(f"{path} is over {MOST_BYTES // 10**6} MB, which no class list is.")
    return _worksheets(path) if path.suffix.lower() == ".xlsx" else text_sheets(path)
