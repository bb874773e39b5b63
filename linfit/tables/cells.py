"""Open a file as a grid of text cells, numbered by row as a spreadsheet would number them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import clevercsv
import pandas as pd

from ..inputs import DataError
from .kinds import NUMBER, POINT, UNSAVED, WORD, kind
from .options import Options, Question

COMMENT = r" *#(?! of )([ #].*|\w[a-z][^,;\t|]*)?\s*"  # "# of coils" and "#,x" are names
NOT_TEXT = rb"%PDF|\xff\xd8\xff|GIF8|\x1f\x8b|(?s:.{0,500}\0\0\0)"
ONE_WORD = r'"[^"]*"(?!\S)|\S+'
PHRASE = rf"{ONE_WORD}(?: \S+)*"
WIDE_GAP = re.compile(r"\S(\s\s+|\t)\S")
TWO_NUMBERS = r"(?<!\S)-?[\d.,]*\d -?\d[\d.,]*(?!\S)"  # with one space between them
SEVERAL_ROWS = r"[A-Z]\$?(\d+):\$?[A-Z]+\$?(?!\1\b)\d"  # A2:A9, but not A2:C2
AS_TEXT = {"dtype": object, "na_filter": False, "skip_blank_lines": False, "skipinitialspace": True}
ENCODINGS = {"Western European": "cp1252", "Chinese": "gb18030", "Excel's Unicode text": "utf-16"}


@dataclass
class Grid:
    cells: pd.DataFrame
    lines: pd.Series  # each row as one line of text
    widths: pd.Series  # how many cells each row had, before all were padded to one length
    separator: str | None = None  # None for a workbook
    sheet: str | None = None
    sheets: Sequence[str] = ()  # those that have numbers
    worked_out: Sequence[tuple[int, int]] = ()  # row and column of each formula over several rows

    def __post_init__(self) -> None:
        self.cells = self.cells.map(str.strip).astype(object)
        self.cells.index = self.lines.index = self.widths.index = range(1, len(self.cells) + 1)
        if not self.cells.any(axis=None):
            raise DataError("The file is empty.")

    def sheet_question(self) -> Question | None:
        told = f"The sheet {self.sheet!r} was read, but others have numbers too."
        answers = {f"To read {sheet}": {"sheet": sheet} for sheet in self.sheets}
        return Question(told, answers) if len(self.sheets) > 1 else None


def _limit(size: int = 0, cells: int = 0) -> None:
    if size > 100_000_000 or cells > 50_000_000:
        cure = "Save only what you need."
        raise DataError(f"This is past the limit of 100 MB unpacked or 50 million cells. {cure}")


def _separator(typed: list[str]) -> str:
    """CleverCSV chooses among the marks that most lines of data have. With none, it is spaces."""
    ends = [s[:1000] for s in typed[:50] + typed[50:][-50:] if not re.fullmatch(COMMENT, s)]
    sample = [re.sub('"[^"]*"', "0", line.replace(",\t", ",")).strip(" ") for line in ends]
    data = [line.rstrip() for line in sample if re.search(r"\d", line)][-50:]
    marks = [mark for mark in "\t;|,，" if 2 * sum(mark in line for line in data) > len(data)]
    with_comma = [word for word in re.split(r"[\s;|]", " ".join(sample)) if "," in word[:-1]]
    spaced = any("  " in s or list(map(kind, s.split())).count(NUMBER) > 1 for s in data)
    if (len(marks) > 1 or spaced) and {kind(word) for word in with_comma} == {NUMBER}:
        marks = [mark for mark in marks if mark != ","]  # Every comma is part of a number.
    if not marks:
        return " " if 2 * sum(" " in line for line in data) > len(data) else ","
    dialect = clevercsv.Detector().detect("\n".join(data), marks)
    return dialect.delimiter if dialect and dialect.delimiter in marks else marks[0]


def _gaps_to_tabs(lines: list[str]) -> Iterator[str]:
    """Spaces part the cells. If the data has wide gaps, a cell can hold single spaces."""
    data = [s for s in lines[-50:] if re.search(r"\d", s) and not re.fullmatch(COMMENT, s)][-3:]
    aligned = data and all(WIDE_GAP.search(s) and not re.search(TWO_NUMBERS, s) for s in data)
    model = list(re.finditer(PHRASE, data[0])) if aligned else []
    for line in lines:
        wide = WIDE_GAP.search(line)
        word_each = model and len(line.split()) == len(model) and line[: model[0].end()].strip()
        cells = re.findall(PHRASE if aligned and wide and not word_each else ONE_WORD, line)
        yield line if re.fullmatch(COMMENT, line) else ("\t " if wide else "\t").join(cells)


def _lines(text: str, mark: str) -> pd.Series:
    """One line for each row. Inside a quoted cell, marks and line breaks become spaces."""

    def flatten(cell: re.Match[str]) -> str:
        parts = re.split(f'["\n{re.escape(mark)}]', cell[0]) if "\n" in cell[0] else []
        if not cell["end"] or (mark in cell[0] and NUMBER in map(kind, parts)):
            row = text.count("\n", 0, cell.start()) + 1
            raise DataError(f'Row {row} has a quotation mark (") that the row does not close.')
        return cell[0].replace("\n", " ").replace(mark, " ")

    quoted = rf'(?<![^\n{re.escape(mark)}]) *"[^"]*(""[^"]*)*(?P<end>"?)'
    return pd.Series(re.sub(quoted, flatten, text).split("\n"), dtype=object)


def _read_text(text: str, separator: str | None) -> Grid:
    mark = separator = separator or _separator(text.split("\n"))
    if separator == " ":
        text, mark = "\n".join(_gaps_to_tabs(text.split("\n"))), "\t"
    elif not separator.isascii():  # pandas splits only at one byte.
        text, mark = text.replace(separator, "\t"), "\t"
    elif separator in "\r\n":  # Each line is one cell, so pandas gets a mark that no text has.
        mark = "\0"
    lines = _lines(text, mark)
    widths = lines.str.count(re.escape(mark)) + 1
    _limit(cells=len(widths) * widths.max())
    cells = pd.read_csv(StringIO(text + "\n"), sep=mark, names=range(widths.max()), **AS_TEXT)
    cells.loc[lines.str.fullmatch(COMMENT)] = ""
    return Grid(cells, lines.str.replace(mark, separator).str.strip(), widths, separator)


def _as_text(cell: Any, typed: Any) -> str:
    if cell.value is None:
        return UNSAVED if typed and cell.data_type == "n" else ""
    return str(cell.value).replace(".", POINT) if isinstance(cell.value, float) else str(cell.value)


def _has_numbers(page: Any) -> bool:
    rows = islice(page.values, 1000)
    return sum(any(kind(str(value).strip()) > WORD for value in row) for row in rows) > 1


def _read_workbook(file: BytesIO, sheet: str | None) -> Grid:
    from openpyxl import load_workbook

    if "xl/workbook.xml" not in ZipFile(file).namelist():
        raise DataError("This is a zip archive, not a workbook. Unpack the table from it.")
    _limit(sum(part.file_size for part in ZipFile(file).infolist()))
    book, formulas = [load_workbook(file, read_only=True, data_only=on) for on in (True, False)]
    for page in book.worksheets + formulas.worksheets:
        page.reset_dimensions()  # The size that a sheet claims is often wrong.
    sheets = [page.title for page in book if page.sheet_state == "visible" and _has_numbers(page)]
    if (sheet := sheet or (sheets + book.sheetnames)[0]) not in book.sheetnames:
        answers = {f"To read {name}": {"sheet": name} for name in sheets}
        raise Question(f"No sheet is {sheet!r}. There are {', '.join(book.sheetnames)}.", answers)
    rows, width, worked_out = [], 0, []
    for row, typed in zip(book[sheet].rows, formulas[sheet].values):
        rows.append(list(map(_as_text, row, typed)))
        _limit(cells=len(rows) * (width := max(width, len(row))))
        for column, source in enumerate(typed):
            if re.search(SEVERAL_ROWS, str(getattr(source, "text", source))):
                worked_out.append((len(rows), column))
    cells = pd.DataFrame([row + [""] * (width - len(row)) for row in rows], dtype=object)
    lines = pd.Series([" ".join(row).strip() for row in rows], dtype=object)
    return Grid(cells, lines, pd.Series(width, lines.index), None, sheet, sheets, worked_out)


def open_file(name: str, options: Options) -> Grid:
    path = Path(name).expanduser()
    try:
        if not path.is_file():
            raise DataError(f"There is no file {name!r}. The current folder is {Path.cwd()}.")
        _limit(path.stat().st_size)
        if path.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise DataError(f"{path.suffix} files cannot be read. Save the table as xlsx or CSV.")
        if (content := path.read_bytes()).startswith(b"PK\3\4"):
            try:
                return _read_workbook(BytesIO(content), options.sheet)
            except DataError:
                raise
            except Exception:  # A damaged workbook fails in many ways, all with the same cure.
                raise DataError("The workbook is damaged or cut off. Save it again.") from None
        if re.match(NOT_TEXT, content) and "32" not in options.encoding:
            raise DataError("This is no table: it may be a picture or a PDF. Choose CSV or xlsx.")
        if "\0" not in (text := TextIOWrapper(BytesIO(content), options.encoding).read()):
            return _read_text(text.removeprefix("\ufeff").rstrip("\n"), options.separator)
    except UnicodeError:
        pass
    except (OSError, LookupError) as error:
        raise DataError(f"{path.name} could not be read: {error}.") from None
    raise Question(
        f"The file is not {options.encoding.upper()} text. Save it as UTF-8, or give its encoding.",
        {f"If it is {language}": {"encoding": code} for language, code in ENCODINGS.items()},
    )
