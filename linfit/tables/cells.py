"""Open a file as a grid of text cells, numbered by row as a spreadsheet would number them."""

import csv
import re
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import clevercsv
import pandas as pd

from ..inputs import DataError
from .kinds import NUMBER, kind
from .options import Options, Question

MOST_BYTES = 100_000_000
MOST_CELLS = 50_000_000  # rows times columns: what the largest file could hold if it were full
COMMENT = re.compile(r"#(?! of )(?:[ #].*)?|```\w*")  # "# of coils" is a name
NOT_TEXT = re.compile(rb"%PDF|\xff\xd8\xff|GIF8|\x1f\x8b|(?s:.{0,500}\0\0\0)")
SIDE_BY_SIDE = re.compile(r"\S  +\S|(?<!\S)-?[\d.,]*\d -?\d[\d.,]*(?!\S)")  # parted by spaces
ENCODINGS = {"Western European": "cp1252", "Chinese": "gb18030", "Excel's Unicode text": "utf-16"}


@dataclass(frozen=True)
class Grid:
    cells: pd.DataFrame
    widths: pd.Series  # how many cells each row had, before all were padded to one length
    lines: pd.Series  # each row as it was typed
    separator: str | None = None  # None for a workbook
    sheet: str | None = None
    sheets: tuple[str, ...] = ()  # those that have rows of numbers


def limit(size: int, most: int, what: str) -> None:
    if size > most:
        raise DataError(
            f"{what}, past the limit of {MOST_BYTES // 10**6} MB or {MOST_CELLS:,} cells. "
            "Save only the rows and columns that you need."
        )


def _decode(content: bytes, encoding: str) -> str:
    if NOT_TEXT.match(content) and "32" not in encoding:
        raise DataError("This is not a table: it may be a picture or a PDF. Choose CSV or xlsx.")
    try:
        text = content.decode(encoding)
    except LookupError:
        raise DataError(f"There is no encoding called {encoding!r}.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise Question(
            f"The file is not {encoding.upper()} text. Save it as UTF-8, or give its encoding.",
            {f"If it is {name}": {"encoding": code} for name, code in ENCODINGS.items()},
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _separator(lines: list[str]) -> str:
    """CleverCSV chooses among the marks that most lines have. If there is none, it is spaces."""
    sample = [re.sub('"[^"]*"', "0", line[:1000]) for line in lines[:50] + lines[50:][-100:]]
    data = [line for line in sample if re.search(r"\d", line)][-50:]
    marks = [mark for mark in "\t;|,，" if 2 * sum(mark in line for line in data) >= len(data) > 0]
    if "," in marks and not any(re.search(r"[^\s,]\t+\S", line) for line in data):
        marks = [mark for mark in marks if mark != "\t"]  # Tabs that only pad part nothing.
    with_commas = re.findall(r"(?<![^\s;|])[^\s;|,]*,[^\s;|]+", "\n".join(sample))
    in_numbers = with_commas and all(kind(word) == NUMBER for word in with_commas)
    if "," in marks and in_numbers and (marks != [","] or any(map(SIDE_BY_SIDE.search, data[-3:]))):
        marks.remove(",")
    if not marks:
        return " " if 2 * sum(" " in line for line in data) >= len(data) else ","
    dialect = clevercsv.Detector().detect("\n".join(data), marks)
    return dialect.delimiter if dialect and dialect.delimiter in marks else marks[0]


def _close_gaps(lines: list[str]) -> tuple[list[str], str]:
    """Space-aligned text. Where wider gaps part the columns, a name can have spaces in it."""
    lines = [line.replace("\t", "  ").strip() for line in lines]
    top = [line for line in lines[:200] if line]
    gapped = [line for line in top if "  " in line]
    named = any(re.search(r"[^\W\deE]", line) for line in gapped)
    crowded = any(re.search(r"(?:^| )[-\d.,]+ [-\d.,]+(?: |$)", line) for line in top[-5:])
    if named and 2 * len(gapped) > len(top) and not crowded:
        return [re.sub(" {2,}", "\t", line) for line in lines], "\t"
    return lines, " "


def read_text(path: Path, options: Options) -> Grid:
    typed = _decode(path.read_bytes(), options.encoding).split("\n")
    lines = ["" if COMMENT.fullmatch(line.strip()) else line for line in typed]
    separator = delimiter = options.separator or _separator(lines)
    if separator == " ":
        lines, delimiter = _close_gaps(lines)
    elif not separator.isascii():  # pandas parses only at a separator of one byte.
        lines, delimiter = [line.replace(separator, "\t") for line in lines], "\t"
    text = "\n".join(lines)
    records = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    widths = pd.Series([len(record) for record in records], dtype=int)
    if not widths.any():
        raise DataError("The file is empty.")
    limit(len(widths) * widths.max(), MOST_CELLS, f"A row has {widths.max():,} cells")
    cells = pd.read_csv(
        StringIO(text),
        sep=delimiter,
        names=range(widths.max()),
        dtype=object,
        na_filter=False,
        low_memory=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    cells.index = widths.index = cells.index + 1
    breaks = pd.Series(0, cells.index)
    if text.count("\n") > len(cells) - (not text.endswith("\n")):  # A quoted cell has a line break.
        breaks = cells.map(lambda cell: cell.count("\n")).sum(axis=1)
        swallowed = cells.map(re.compile(rf"\n.*\d{re.escape(delimiter)}-?\d").search).notna()
        if swallowed.any(axis=None):
            row = swallowed.any(axis=1).idxmax()
            raise DataError(f'Row {row} opens a quotation mark (") that swallows the next row.')
    starts = cells.index - 1 + breaks.cumsum() - breaks
    as_typed = pd.Series([typed[line].strip() for line in starts], cells.index, object)
    return Grid(cells.map(str.strip).astype(object), widths, as_typed, separator)
