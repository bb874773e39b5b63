"""Writing files safely, tables that pass through a spreadsheet, and a count of progress."""

import csv
import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

from ..inputs import DataError

T = TypeVar("T")
SEPARATORS = ",;\t"
BOM = "\ufeff".encode()  # Without it, Excel does not read a CSV file as UTF-8.


def counted(things: Sequence[T], doing: str) -> Iterator[T]:
    """Each thing in turn, while a count shows on the screen. A log gets five lines at most."""
    live = sys.stderr.isatty()
    for done, thing in enumerate(things, 1):
        yield thing
        if live or done % max(len(things) // 4, 50) == 0 or done == len(things):
            end = "\r" if live and done < len(things) else "\n"
            print(f"{doing}: {done} of {len(things)}", end=end, file=sys.stderr, flush=True)


def write_private(path: Path, content: bytes) -> None:
    """Write a file whole or not at all, for its owner alone to read."""
    with NamedTemporaryFile(dir=path.parent, prefix=".", delete=False) as file:
        file.write(content)
    try:
        os.replace(file.name, path)
    except OSError as error:
        os.unlink(file.name)
        raise DataError(
            f"{path} could not be written ({error.strerror}). If it is open, close it."
        ) from None


def local_separator() -> str:
    """Where numbers have a decimal comma, spreadsheets expect semicolons between cells."""
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    decimal = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return ";" if decimal == "," else ","


def read_rows(path: Path, headings: set[str]) -> tuple[list[list[str]], str]:
    """A CSV file's rows, and its separator: the one that gives a row with these headings."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeError:
        raise DataError(
            f'{path} is not UTF-8 text. Open it in a spreadsheet, and save it as "CSV UTF-8".'
        ) from None
    for separator in SEPARATORS:
        with suppress(csv.Error):
            rows = list(csv.reader(StringIO(text, newline=""), delimiter=separator))
            if heading_row(rows, headings) is not None:
                return rows, separator
    raise DataError(f"{path} needs a row of headings with {' and '.join(sorted(headings))}.")


def heading_row(rows: list[list[str]], headings: set[str]) -> int | None:
    named = ({cell.strip().casefold() for cell in row} for row in rows)
    return next((k for k, names in enumerate(named) if headings <= names), None)


def as_text(cell: str) -> str:
    """A cell that a spreadsheet cannot take for a formula."""
    is_number = re.fullmatch(r"[-+]?[\d.,]+", cell)
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@")) and not is_number else cell


def as_id(cell: str) -> str:
    """An id that a spreadsheet cannot turn into another number or a date, as it would 007."""
    at_risk = re.fullmatch(r"\d[\d\-/.,:eE]*", cell) and not re.fullmatch(r"[1-9]\d{0,10}", cell)
    return f'="{cell}"' if at_risk else as_text(cell)


def csv_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """Every cell is quoted, so that no other separator can split it and start a formula."""
    text = StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode()
