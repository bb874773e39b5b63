"""Split the lines of a text file into cells."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from statistics import mode

from ..inputs import DataError
from .grid import Grid
from .kinds import NUMBER, kind

COMMENT = re.compile(r" *#(?! of )([ #].*|\w[a-z][^,;\t|]*)?\s*")  # "# of coils", "#,x" are names
BORDER = re.compile(r"(?m)^(?=.*(--|──|══))[-+=|: \u2500-\u257f]+$")  # a line of a table's box
TWINS = [",，、", ";；"]  # A Chinese or Japanese keyboard types either, as its mode changes.
LETTER = re.compile(r"[^\W\deE]")  # The e of 1e-3 does not count.
ONE_WORD = r'"[^"]*"(?!\S)|(?:^ *# +)?\S+'
PHRASE = rf"{ONE_WORD}(?: \S+)*"
WIDE_GAP = re.compile(r"\S(\s\s+|\t)\S")
TWO_NUMBERS = r"(?<!\S)-?[\d.,]*\d -?\d[\d.,]*(?!\S)"  # with one space between them


def _likely_data(lines: list[str]) -> list[str]:
    """The last lines with digits. Comments and words count only if too few lines lack them."""
    found = [line for line in lines[-100:] if re.search(r"\d", line)]
    plain = [line for line in found if not COMMENT.fullmatch(line)]
    wordless = [line for line in plain if not LETTER.search(line)]
    return wordless if len(wordless) > 2 else plain if len(plain) > 1 else found


def _separator(lines: list[str]) -> str:
    """The mark that divides the most lines evenly, among those in most lines of data."""
    ends = [line[:1000].replace(",\t", ",") for line in lines[:50] + lines[50:][-50:]]
    sample = [re.sub('"[^"]*"', "0", line).strip(" ") for line in ends]
    data = [line.rstrip() for line in _likely_data(sample)]

    def most_have(marks: str) -> bool:
        return 2 * sum(any(mark in line for mark in marks) for line in data) > len(data)

    marks = [mark for mark in "\t;|,，；、" if most_have(mark)]
    words = re.split(r"[\s;|；]", " ".join(s for s in sample if not COMMENT.fullmatch(s)))
    spaced = any("  " in s or list(map(kind, s.split())).count(NUMBER) > 1 for s in data)
    if (len(marks) > 1 or spaced) and {kind(w) for w in words if "," in w[:-1]} == {NUMBER}:
        marks = [mark for mark in marks if mark != ","]  # Every comma is part of a number.
    if not marks:
        return " " if most_have(" \u3000") else ","
    usual = {mark: mode(line.count(mark) for line in data) for mark in marks}
    return max(marks, key=lambda mark: sum(s.rstrip().count(mark) == usual[mark] for s in sample))


def _single_tabs(lines: list[str]) -> list[str]:
    """Several tabs may only align a column, if some line has none to spare and no cell is lost."""
    if not any("\t\t" in line for line in _likely_data(lines)):
        return lines
    single = [re.sub(r"(?<=\S)\t+(?=\S)", "\t", line) for line in lines]
    most = max(line.count("\t") for line in single)
    even = all(line.count("\t") == most for line in single if re.search(r"\t.*\d|\d.*\t", line))
    return single if even and most in (line.count("\t") for line in lines) else lines


def _twins_made_alike(lines: list[str], separator: str) -> list[str]:
    """A line that is short of separators, by just as many as it has of their twins, gets them."""
    twins = next((f"[{group}]" for group in TWINS if separator in group), "")
    if not twins or all(map(str.isascii, lines)):
        return lines
    usual = mode(line.count(separator) for line in _likely_data(lines) or lines)
    mended = (re.sub(twins, separator, line) for line in lines)
    return [new if new.count(separator) == usual else old for old, new in zip(lines, mended)]


def _gaps_to_tabs(lines: list[str]) -> Iterator[str]:
    """Spaces part the cells. A cell can hold single spaces, if the columns are aligned."""
    data = _likely_data(lines)[-3:]
    aligned = data and all(WIDE_GAP.search(s) and not re.search(TWO_NUMBERS, s) for s in data)
    ends = [cell.end() for cell in re.finditer(PHRASE, data[0])] if aligned else []
    for line in lines:
        wide, cells = WIDE_GAP.search(line), re.findall(ONE_WORD, line)
        if '"' in line and COMMENT.fullmatch(line):
            cells = [line]
        elif aligned and LETTER.search(line):
            cut = [line[start:end] for start, end in zip([0, *ends], [*ends[:-1], None])]
            at_ends = all(s.isspace() or s[-1:].strip() for s in cut) and len(line) == ends[-1]
            if at_ends and all(
                s[:1].isspace() for s in cut[1:]
            ):  # Each ends where its column does.
                cells = [cell.strip() for cell in cut]
            elif wide and (len(cells) != len(ends) or line[: ends[0]].isspace()):
                cells = re.findall(PHRASE, line)
        yield ("\t " if wide else "\t").join(cells)


def _lines(text: str, mark: str) -> list[str]:
    """One line for each row. Inside a quoted cell, marks and line breaks become spaces."""

    def flatten(cell: re.Match[str]) -> str:
        parts = re.split(f'["\n{re.escape(mark)}]', cell[0]) if "\n" in cell[0] else []
        too_long = len(cell[0]) > csv.field_size_limit()
        if not cell["end"] or too_long or (mark in cell[0] and NUMBER in map(kind, parts)):
            raise DataError(
                'Row {row} has a quotation mark (") that the row does not close. Remove it '
                "from the file. If it means the same as above, write that value in its place.",
                row=text.count("\n", 0, cell.start()) + 1,
            )
        return cell[0].replace("\n", " ").replace(mark, " ")

    quoted = rf'(?<![^\n{re.escape(mark)}]) *"[^"]*(""[^"]*)*(?P<end>"?)'
    return (re.sub(quoted, flatten, text) if '"' in text else text).split("\n")


def read_text(text: str, given: str | None) -> Grid:
    if any(stroke in text for stroke in ("--", "──", "══")):
        text = re.sub("[│┃║┆]", "|", BORDER.sub("", text))
    lines = text.rstrip("\n").split("\n")
    separator = given or _separator(lines)
    lines = lines if given or separator != "\t" else _single_tabs(lines)
    mark = {" ": "\t", "\n": "\x1f", "\r": "\x1f"}.get(separator, separator)  # No text has \x1f.
    text = "\n".join(
        _gaps_to_tabs(lines) if separator == " " else _twins_made_alike(lines, separator)
    )
    lines = _lines(text, mark)
    try:
        rows = list(csv.reader(StringIO(text), delimiter=mark, skipinitialspace=True))
    except csv.Error:
        raise DataError("A cell is too long to be part of a table. Give the separator.") from None
    comments = [n for n, s in enumerate(lines, 1) if COMMENT.fullmatch(s)] if "#" in text else []
    for number in comments:
        rows[number - 1][0] = rows[number - 1][0].lstrip("# ")
    return Grid(
        rows, [line.replace(mark, separator).strip() for line in lines], separator, comments
    )
