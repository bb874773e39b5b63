"""Split the lines of a text file into cells."""

import re
from collections.abc import Iterator
from io import StringIO
from statistics import mode

import pandas as pd

from ..inputs import DataError
from .grid import Grid, check_size
from .kinds import NUMBER, kind

COMMENT = re.compile(r" *#(?! of )([ #].*|\w[a-z][^,;\t|]*)?\s*")  # "# of coils", "#,x" are names
BORDER = re.compile(r"(?m)^(?=.*(--|──|══))[-+=|: \u2500-\u257f]+$")  # a line of a table's box
TWINS = [",，、", ";；"]  # A Chinese or Japanese keyboard types either, as its mode changes.
ONE_WORD = r'"[^"]*"(?!\S)|(?:^ *# +)?\S+'
PHRASE = rf"{ONE_WORD}(?: \S+)*"
WIDE_GAP = re.compile(r"\S(\s\s+|\t)\S")
TWO_NUMBERS = r"(?<!\S)-?[\d.,]*\d -?\d[\d.,]*(?!\S)"  # with one space between them
AS_TEXT = {"dtype": object, "na_filter": False, "skip_blank_lines": False, "skipinitialspace": True}


def _last_with_digits(lines: list[str]) -> list[str]:
    """Lines that are likely to be data. Comments count only if nothing else does."""
    found = [line for line in lines if re.search(r"\d", line)]
    plain = [line for line in found if not COMMENT.fullmatch(line)]
    return (plain if len(plain) > 1 else found)[-50:]


def _separator(lines: list[str]) -> str:
    """The mark that divides the most lines evenly, among those in most lines of data."""
    ends = [line[:1000].replace(",\t", ",") for line in lines[:50] + lines[50:][-50:]]
    sample = [re.sub('"[^"]*"', "0", line).strip(" ") for line in ends]
    data = [line.rstrip() for line in _last_with_digits(sample)]

    def most_have(marks: str) -> bool:
        return 2 * sum(any(mark in line for mark in marks) for line in data) > len(data)

    marks = [mark for mark in "\t;|,，；、" if most_have(mark)]
    words = re.split(r"[\s;|；]", " ".join(s for s in sample if not COMMENT.fullmatch(s)))
    with_comma = [word for word in words if "," in word[:-1]]
    spaced = any("  " in s or list(map(kind, s.split())).count(NUMBER) > 1 for s in data)
    if (len(marks) > 1 or spaced) and {kind(word) for word in with_comma} == {NUMBER}:
        marks = [mark for mark in marks if mark != ","]  # Every comma is part of a number.
    if not marks:
        return " " if most_have(" \u3000") else ","
    usual = {mark: mode(line.count(mark) for line in data) for mark in marks}
    return max(marks, key=lambda mark: sum(line.count(mark) == usual[mark] for line in sample))


def _twins_made_alike(text: str, separator: str) -> str:
    """A line that is short of separators, by just as many as it has of their twins, gets them."""
    twins = [t for group in TWINS if separator in group for t in group if t != separator]
    if not any(twin in text for twin in twins):
        return text
    lines, alike = text.split("\n"), dict.fromkeys(map(ord, twins), separator)
    usual = mode(line.count(separator) for line in _last_with_digits(lines[-100:]) or lines)
    mended = (line.translate(alike) for line in lines)
    return "\n".join(
        new if new.count(separator) == usual else old for old, new in zip(lines, mended)
    )


def _index_name_raised(lines: list[str]) -> list[str]:
    """pandas prints the name of an index on a line of its own, below the other names."""
    for at, (names, index, first) in enumerate(zip(lines, lines[1:], lines[2:100])):
        margin, name = len(names) - len(names.lstrip()), index.rstrip()
        if 0 < len(name) < margin < len(names) == len(first) and not re.search(r"\d", name):
            return [*lines[:at], f"{name}  {names.lstrip()}", "", *lines[at + 2 :]]
    return lines


def _gaps_to_tabs(lines: list[str]) -> Iterator[str]:
    """Spaces part the cells. If the data has wide gaps, a cell can hold single spaces."""
    data = _last_with_digits(lines[-50:])[-3:]
    aligned = data and all(WIDE_GAP.search(s) and not re.search(TWO_NUMBERS, s) for s in data)
    model = list(re.finditer(PHRASE, data[0])) if aligned else []
    for line in lines:
        wide = WIDE_GAP.search(line)
        word_each = model and len(line.split()) == len(model) and line[: model[0].end()].strip()
        cells = re.findall(PHRASE if aligned and wide and not word_each else ONE_WORD, line)
        yield (
            line
            if '"' in line and COMMENT.fullmatch(line)
            else ("\t " if wide else "\t").join(cells)
        )


def _rows(text: str, mark: str) -> pd.Series:
    """One line for each row. Inside a quoted cell, marks and line breaks become spaces."""

    def flatten(cell: re.Match[str]) -> str:
        parts = re.split(f'["\n{re.escape(mark)}]', cell[0]) if "\n" in cell[0] else []
        if not cell["end"] or (mark in cell[0] and NUMBER in map(kind, parts)):
            row = text.count("\n", 0, cell.start()) + 1
            raise DataError(
                'Row {row} has a quotation mark (") that the row does not close. Remove it '
                "from the file. If it means the same as above, write that value in its place.",
                row=row,
            )
        return cell[0].replace("\n", " ").replace(mark, " ")

    if '"' in text:
        quoted = rf'(?<![^\n{re.escape(mark)}]) *"[^"]*(""[^"]*)*(?P<end>"?)'
        return pd.Series(re.sub(quoted, flatten, text).split("\n"), dtype=object)
    return pd.Series(text.split("\n"), dtype=object)


def read_text(text: str, separator: str | None) -> Grid:
    if any(stroke in text for stroke in ("--", "──", "══")):
        text = re.sub("[│┃║┆]", "|", BORDER.sub("", text))
    mark = separator = separator or _separator(text.split("\n"))
    text = _twins_made_alike(text, separator)
    if separator == " ":
        text, mark = "\n".join(_gaps_to_tabs(_index_name_raised(text.split("\n")))), "\t"
    elif not separator.isascii():  # pandas splits only at one byte.
        text, mark = text.replace(separator, "\t"), "\t"
    elif separator in "\r\n":  # Each line is one cell, so pandas gets a mark that no text has.
        mark = "\0"
    rows = _rows(text, mark)
    widths = rows.str.count(re.escape(mark)) + 1
    check_size(cells=len(widths) * widths.max())
    cells = pd.read_csv(StringIO(text + "\n"), sep=mark, names=range(widths.max()), **AS_TEXT)
    comments = [n for n, row in enumerate(rows, 1) if COMMENT.fullmatch(row)] if "#" in text else []
    return Grid(cells, rows.str.replace(mark, separator).str.strip(), widths, separator, comments)
