"""Read each column of text as labels, dates, times or numbers. One that cannot be, stays text."""

from functools import cache, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..support.languages import deferred, tr
from .blocks import Block, Rows
from .column import Column
from .dates import YEAR, are_dates, are_seasons, dates, month_numbers
from .kinds import (
    BLANK,
    CLOCK,
    CODE,
    DATE,
    NUMBER,
    POINT,
    QUANTITY,
    UNSAVED,
    WORD,
    as_shown,
    decimal_marks,
    kind,
)
from .labels import around_the_number, without_notes
from .layout import Layout
from .names import names
from .numbers import Numbers
from .options import Doubt
from .times import ratios, times

Kinds = NDArray[np.int8]
YEAR_AND_MONTH = rf"{YEAR}[.{POINT}]\d\d?|\d\d?\.{YEAR}"
NOT_SAVED = deferred(
    "That is a formula with no saved value. Open the workbook in a spreadsheet and save it."
)
MISFITS = {
    DATE: deferred("That is not a date. Write it in the file as the other dates are written."),
    CLOCK: deferred("That is not a time. Write it in the file as the other times are written."),
    NUMBER: deferred(
        "That is not a number. Write it in the file as the other readings are written."
    ),
}


def _shown_marks(table: Block) -> set[str]:
    """The decimal marks that some column of the table needs."""
    rows, numbers = table.rows, table.kinds[table.rows] >= QUANTITY
    columns = [table.cells[rows[numbers[:, at]], at].tolist() for at in table.numeric]
    return {min(marks) for marks in map(decimal_marks, columns) if len(marks) == 1}


def _check_gaps(column: Column, body: Rows) -> None:
    """Empty cells below every value of the first column may mean "the same as above"."""
    if 1 < len(column.cells) <= len(body) / 2 and not {"repeated", "gaps"} & set(column.ways):
        places = body.searchsorted(column.cells.index)
        if places[0] == 0 and np.diff(places, append=len(body)).min() > 1:
            answers = [
                (tr("If it holds for those rows too"), column.read_as("repeated")),
                (tr("If their values are missing"), column.read_as("gaps")),
            ]
            raise column.question(column.cells, tr("The cells below it are empty."), answers)


def _read(numbers: Numbers, kinds: Kinds) -> list[pd.Series]:
    """The columns that one column's cells become."""
    column, cells, ways = numbers.column, numbers.column.cells, numbers.column.ways
    in_workbook = numbers.separator is None
    if CODE in kinds:
        column.refuse(cells[cells == UNSAVED], tr(NOT_SAVED), urgent=True)
    if "numbers" in ways:
        found = cells.str[:4] if are_seasons(cells) else around_the_number(cells)["number"]
        found = cells.where(kinds == NUMBER, found)
        reason = tr("That does not hold exactly one number. Write it in the file as one number.")
        column.refuse(cells[found.isna()], reason)
        return [numbers.plain(found)]
    if "months" in ways and (months := month_numbers(cells)) is not None:
        return [months]
    if "months" in ways and cells.str.fullmatch(YEAR_AND_MONTH).all():
        return [dates(column)]
    if "ratios" in ways:
        return [ratios(column)]
    if "hhmm" in ways:
        return [times(column, in_workbook)]
    if any(isinstance(way, int) for way in ways):
        column.refuse(
            cells[(kinds != DATE) & ~cells.str.fullmatch(r"\d\d?[/.]\d\d?")], tr(MISFITS[DATE])
        )
        return [dates(column)]
    if "labels" in ways or _are_labels(kinds):
        return [cells.map(as_shown)]
    if QUANTITY in kinds and CLOCK in kinds:  # Beside 25 pm, 12 pm is a length.
        kinds = np.where(cells.str.fullmatch(r"[\d.]+ pm"), QUANTITY, kinds)
    usual = max((NUMBER, QUANTITY, DATE, CLOCK), key=lambda one: np.count_nonzero(kinds == one))
    _check_one_kind(column, kinds, usual)
    if usual == DATE or are_dates(cells):
        return [dates(column)]
    if usual == CLOCK:
        return [times(column, in_workbook)]
    return numbers.amounts() if QUANTITY in kinds else [numbers.plain(cells)]


def _check_one_kind(column: Column, kinds: Kinds, usual: int) -> None:
    if usual in (DATE, CLOCK):
        column.refuse(column.cells[kinds != usual], tr(MISFITS[usual]))
    elif kinds.min() < QUANTITY:
        odd = column.cells[kinds < QUANTITY]
        noted = odd[without_notes(odd).map(kind) >= QUANTITY]
        if len(noted) and "without notes" not in column.ways:
            keep = tr("To keep the number, without its note"), column.read_as("without notes")
            column.refuse(noted, tr("That number has a note or a mark beside it."), keep)
        column.refuse(odd, tr(MISFITS[NUMBER]))


def _are_labels(kinds: Kinds) -> bool:
    return bool(kinds.max(initial=0) <= CODE or (kinds == WORD).mean() > 3 / 4)


def _unique(name: str, taken: dict[str, int]) -> str:
    """The name, or else a numbered one. `taken` counts the uses of each."""
    unique = name
    while unique in taken:
        taken[name] += 1
        unique = f"{name} ({taken[name]})"
    taken[unique] = 1
    return unique


def convert(layout: Layout, block: Block) -> tuple[pd.DataFrame, dict[str, Doubt]]:
    """The table, and the question raised by each column that had to stay as text."""
    body, options, shown = block.rows, layout.options, cache(partial(_shown_marks, block))
    taken: dict[str, int] = {}
    named = {at: _unique(name, taken) for at, name in names(layout, block).items()}
    seen = list(named.values())
    table: dict[str, pd.Series] = {}
    questions: dict[str, Doubt] = {}
    for at, name in named.items():
        rows = body[block.kinds[body, at] != BLANK]
        cells, kinds = pd.Series(block.cells[rows, at], rows, object, name), block.kinds[rows, at]
        if "without notes" in options.ways.get(name, []):
            cells = without_notes(cells)
            kinds = cells.map(kind).to_numpy(np.int8)
        column = Column(name, cells, options)
        try:
            if name == seen[0] and not _are_labels(kinds):
                _check_gaps(column, body)
            for values in _read(Numbers(column, layout.grid.separator, shown), kinds):
                filled = (
                    values.reindex(body, method="ffill") if "repeated" in column.ways else values
                )
                table[name if values.name == name else _unique(values.name, taken)] = filled
        except Doubt as question:
            table[name], questions[name] = column.cells.map(as_shown), question
    if absent := [name for name in options.ways if name not in seen]:
        told = tr(
            "read_as names {name!r}, but the columns are {columns}.",
            name=absent[0],
            columns=", ".join(seen),
        )
        raise Doubt(told, [(tr("To read the table without it"), {"read_as": None})])
    return pd.DataFrame(table, body), questions
