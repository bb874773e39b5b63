"""From a file as someone saved it to a DataFrame, by the rules in docs/files.md."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike

import pandas as pd

from ..inputs import DataError
from .cells import open_file
from .doubts import check
from .labels import numbers_in_labels
from .layout import Layout
from .options import Doubt, Options, Way, write_rows
from .values import convert


def _with_too_little_to_fit(
    table: pd.DataFrame, questions: dict[str, Doubt], options: Options
) -> dict[str, Doubt]:
    """Ask what is urgent now. Labels that all differ are no categories, so say how to use them."""
    for question in questions.values():
        if question.urgent:
            raise question
    labels = [c for name, c in table.items() if c.dtype.kind == "O" and name not in questions]
    offers = {str(c.name): numbers_in_labels(c, options) for c in labels if c.is_unique}
    return questions | {name: offer for name, offer in offers.items() if offer}


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    rows: str | Iterable[int] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: str | float | Sequence[str | float] | None = None,
    columns: Sequence[str] | None = None,
    transpose: bool = False,
    read_as: Mapping[str, Way | list[Way]] | None = None,
) -> pd.DataFrame:
    """Read CSV, TSV, space-aligned text or xlsx. Rows are numbered as in the file, from 1.

    What could be read in two ways is refused, with the line to run for each way. A column that
    cannot be read stays as text, and is refused by a fit that uses it.
    """
    name, columns = str(path), None if columns is None else list(columns)
    rows = rows if rows is None or isinstance(rows, str) else write_rows(rows)
    options = Options(
        encoding,
        sheet,
        separator,
        header,
        rows,
        decimal,
        day_first,
        missing,
        columns,
        transpose,
        read_as,
    )
    try:
        grid = open_file(name, options)
        table, questions = convert(layout := Layout(grid, options))
        check(layout, table)
        if absent := [column for column in columns or [] if column not in table]:
            raise DataError(
                "There is no column {name!r}. There are {columns}.",
                name=absent[0],
                columns=", ".join(table),
            )
        table = table[columns or list(table)]
        questions = {column: questions[column] for column in table if column in questions}
        if sum(dtype.kind != "O" for dtype in table.dtypes) < 2:
            questions = _with_too_little_to_fit(table, questions, options)
    except Doubt as question:
        raise DataError(question.with_lines(name, options)) from None
    if sheet is None and (told := grid.sheet_question()):
        warnings.warn(told.with_lines(name, options), stacklevel=2)
    table = table.reset_index(drop=True)
    if questions:
        table.attrs["unreadable"] = {c: q.with_lines(name, options) for c, q in questions.items()}
    return table
