"""Read each column of text as labels, dates, times or numbers. One that cannot be, stays text."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..support.languages import tr
from .blocks import Block, Rows
from .column import Column
from .dates import NO_DATE, YEAR, are_dates, are_seasons, dates, month_numbers
from .kinds import BLANK, CLOCK, CODE, DATE, NUMBER, POINT, QUANTITY, UNSAVED, WORD, as_shown, kind
from .labels import around_the_number, without_notes
from .layout import Layout
from .names import names, unique
from .numbers import amounts, numbers
from .options import Doubt
from .times import NO_TIME, ratios, times

Kinds = NDArray[np.int8]
YEAR_AND_MONTH = rf"{YEAR}[.{POINT}]\d\d?|\d\d?\.{YEAR}"


def _check_gaps(column: Column, body: Rows) -> None:
    """Empty cells below every value of the first column may mean "the same as above"."""
    if 1 < len(column.cells) <= len(body) / 2 and not {"repeated", "gaps"} & set(column.ways):
        places = body.searchsorted(column.cells.index)
        if places[0] == 0 and np.diff(places, append=len(body)).min() > 1:
            repeated = column.answer("repeated", tr("If it holds for those rows too"))
            gaps = column.answer("gaps", tr("If their values are missing"))
            column.ask(column.cells, tr("The cells below it are empty."), repeated, gaps)


def _as_told(column: Column, kinds: Kinds) -> pd.Series | None:
    """The values, if read_as says what they are."""
    cells, ways = column.cells, column.ways
    if "numbers" in ways:
        found = cells.str[:4] if are_seasons(cells) else around_the_number(cells)["number"]
        found = cells.where(kinds == NUMBER, found)
        reason = tr("That does not hold exactly one number. Write it in the file as one number.")
        column.refuse(cells[found.isna()], reason)
        return numbers(column, found)
    if "months" in ways:
        return dates(column) if cells.str.fullmatch(YEAR_AND_MONTH).all() else month_numbers(cells)
    if "ratios" in ways:
        return ratios(column)
    if "hhmm" in ways:
        return times(column)
    if any(isinstance(way, int) for way in ways):
        is_date = (kinds == DATE) | cells.str.fullmatch(r"\d\d?[/.]\d\d?")
        column.refuse(cells[~is_date], tr(NO_DATE))
        return dates(column)
    return None


def _read(column: Column, kinds: Kinds) -> list[pd.Series]:
    """The columns that one column's cells become."""
    cells = column.cells
    if CODE in kinds:
        reason = tr("That formula has no saved value. Open the workbook, and save it again.")
        column.refuse(cells[cells == UNSAVED], reason, urgent=True)
    if len(cells) and (told := _as_told(column, kinds)) is not None:
        return [told]
    if "labels" in column.ways or _are_labels(kinds):
        return [cells.map(as_shown)]
    usual = max((NUMBER, QUANTITY, DATE, CLOCK), key=lambda one: np.count_nonzero(kinds == one))
    if usual in (DATE, CLOCK):
        column.refuse(cells[kinds != usual], tr(NO_DATE if usual == DATE else NO_TIME))
        return [dates(column) if usual == DATE else times(column)]
    if len(odd := cells[kinds < QUANTITY]):
        keep = column.answer("without notes", tr("To keep the number, without its note"))
        noted = odd[without_notes(odd).map(kind) >= QUANTITY]
        column.refuse(noted, tr("That number has a note or a mark beside it."), keep)
        column.refuse(odd, tr("That is not a number. Correct it."))
    if QUANTITY in kinds:
        return amounts(column)
    return [dates(column) if are_dates(cells) else numbers(column, cells)]


def _are_labels(kinds: Kinds) -> bool:
    return bool(kinds.max(initial=0) <= CODE or (kinds == WORD).mean() > 3 / 4)


def convert(layout: Layout, block: Block) -> tuple[pd.DataFrame, dict[str, Doubt]]:
    """The table, and the question raised by each column that had to stay as text."""
    body, options, marks = block.rows, layout.options, cache(block.needed_marks)
    taken: dict[str, int] = {}
    named = {at: unique(name, taken) for at, name in names(layout, block).items()}
    if absent := [name for name in options.ways if name not in taken]:
        fields = {"name": absent[0], "columns": ", ".join(taken)}
        told = tr("read_as names {name!r}, but the columns are {columns}.", **fields)
        raise Doubt(told, [(tr("To read the table without it"), {"read_as": None})])
    table: dict[str, pd.Series] = {}
    questions: dict[str, Doubt] = {}
    for at, name in named.items():
        rows = body[block.kinds[body, at] != BLANK]
        cells, kinds = pd.Series(block.cells[rows, at], rows, object, name), block.kinds[rows, at]
        if "without notes" in options.ways.get(name, []):
            cells = without_notes(cells)
            kinds = cells.map(kind).to_numpy(np.int8)
        column = Column(name, cells, options, layout.grid.separator, marks)
        try:
            if not table and not _are_labels(kinds):
                _check_gaps(column, body)
            for values in _read(column, kinds):
                if "repeated" in column.ways:
                    values = values.reindex(body, method="ffill")
                table[name if values.name == name else unique(values.name, taken)] = values
        except Doubt as question:
            table[name], questions[name] = cells.map(as_shown), question
    return pd.DataFrame(table, body), questions
