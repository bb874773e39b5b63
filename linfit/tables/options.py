"""What a reader can be told about a file, and the questions that it asks when it must be told."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from ..inputs import DataError


class Question(DataError):
    """A reason to stop, and its possible answers: what each means, and the options that say so."""

    def __init__(self, reason: str, answers: dict[str, dict[str, Any]] | None = None) -> None:
        super().__init__(reason)
        self.answers = {key: a for key, a in (answers or {}).items() if a.get("rows") != ""}

    def with_lines(self, path: str, options: "Options") -> str:
        """The reason, followed by the whole line to run for each answer."""
        lines = [
            f"{meaning}:\n    table = {Options(**vars(options) | answer).call(path)}"
            for meaning, answer in self.answers.items()
        ]
        return "\n".join([str(self), *lines])


def at(cells: pd.Series, odd: pd.Series) -> str:
    """Where the first odd cell of a column is, and what it holds."""
    row = odd.idxmax()
    return f"Row {row} of the file has {cells[row][:40]!r} in the column {cells.name}"


@dataclass(frozen=True)
class Options:
    encoding: str = "utf-8"
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None  # a row's number, or False for a table with no header
    rows: str | Iterable[int] | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing: str | float | Sequence[str | float] | None = None
    columns: Sequence[str] | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise DataError(f'decimal must be "." or ",", not {self.decimal!r}.')
        if self.separator is not None and len(self.separator) != 1:
            raise DataError(f'separator must be one character, like ";", not {self.separator!r}.')
        is_row = str(self.header).isdecimal() and self.header and not isinstance(self.header, str)
        if not (is_row or self.header is None or self.header is False):
            raise DataError("header must be a row's number, counting from 1, or False for none.")

    @property
    def codes(self) -> list[str]:
        """The cells that were declared missing, as text."""
        given = [self.missing] if isinstance(self.missing, str | int | float) else self.missing
        return [str(code) for code in given or []]

    def call(self, path: str) -> str:
        """The call that reads this file with these options."""
        given = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        arguments = [repr(path), *(f"{name}={getattr(self, name)!r}" for name in given)]
        return f"linfit.read_table({', '.join(arguments)})"


def parse_rows(rows: str | Iterable[int], last: int) -> list[int]:
    """The rows meant by text such as "2-4, 7, 9-", or by a list of numbers."""
    text = rows if isinstance(rows, str) else ",".join(map(str, rows))
    found: set[int] = set()
    for part in re.sub(r"\s*[-–]\s*(?=\d)", "-", text).replace(",", " ").split():
        match = re.fullmatch(r"(\d{1,9})(-?)(\d{0,9})", part)
        start, end = (
            (int(match[1]), int(match[3] or (last if match[2] else match[1]))) if match else (0, 0)
        )
        if not 1 <= start <= end <= last:
            raise DataError(f"{part!r} is not among the rows 1 to {last}. Write rows as in 2-4, 7.")
        found.update(range(start, end + 1))
    return sorted(found)


def write_rows(rows: Iterable[int], filled: Iterable[int] | None = None) -> str:
    """Row numbers as short text, such as "2-4, 7". A range may pass rows that are not `filled`."""
    chosen = set(rows)
    if chosen and filled is not None:
        chosen |= set(range(min(chosen), max(chosen))).difference(filled)
    starts, ends = [sorted(row for row in chosen if row + step not in chosen) for step in (-1, 1)]
    return ", ".join(f"{a}-{b}" if a < b else f"{a}" for a, b in zip(starts, ends))
