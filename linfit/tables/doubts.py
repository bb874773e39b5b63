"""Ask where a file could hold another header, another table, or a row that is no observation."""

import re
from itertools import takewhile
from typing import Any, NoReturn

import numpy as np

from ..support.languages import deferred, sentences, tr
from ..support.typed import write_rows
from .blocks import Block, Rows, series_of
from .kinds import CODE, NUMBER, QUANTITY, WORD
from .layout import LABELLED, Layout
from .names import is_note, lacks_first_name, two_rows
from .options import Answer, Doubt
from .summaries import summaries

MOST_TABLES = 8  # that a question lists
JOINED = re.compile(r"\d[ ;]+\d")  # two numbers in one cell
HIDDEN = deferred("Row {row} ({cells}) is hidden in the workbook, by hand or by a filter.")
COMMENTED = deferred("Row {row} ({cells}) begins with #, but holds readings.")
SUMMARY = deferred("Row {row} ({cells}) looks like a summary, such as a total or a mean.")
SET_APART = deferred("Row {row} ({cells}) is unlike the data, or set apart from it.")


def _about(layout: Layout, row: int, message: str, **fields: Any) -> str:
    """The message is still in English, with the fields {row} and {cells} and any others given."""
    cells = ", ".join(filter(None, layout.grid.cells[row]))[:50]
    return tr(message, row=row, cells=cells, **fields)


def _only(rows: Rows, without: Any = (), header: int | None = None) -> dict[str, Any]:
    """The options that choose these rows."""
    chosen = {"rows": write_rows(rows[~np.isin(rows, list(without))].tolist())}
    return chosen if header is None else {"header": header or False} | chosen


# Which row has the names?


def _may_be_names(table: Block) -> bool:
    """Is the first row unlike the rest, as "sample, 260", ", 1, 2" or "t, 10 mM" would be?"""
    kinds, (label, *others) = table.kinds[table.rows[0]], table.cells[table.rows[:100], table.left]
    if not label or np.isin(kinds[table.usual == NUMBER], [WORD, CODE, QUANTITY]).any():
        return True
    return table.led_by_labels and series_of(label) not in map(series_of, others)


def _rival(layout: Layout, table: Block) -> int:
    """A second row of names above the header, unless that ends a list of settings, or else 0."""
    header, above = table.header, layout.names_above(table.header)
    alike = (layout.grid.cells[:header, table.usual > 0] != "").all(axis=1)
    has_units = layout.names_above(table.rows[0]) != header
    is_title = is_note(layout, above, header) or (layout.repeats(above) and not table.labelled)
    if not alike[above] or has_units or is_title or two_rows(layout, table):
        return 0
    while table.led_by_labels and layout.heading[above - 1] and alike[above - 1]:
        above -= 1  # All below the highest may be observations with words for readings.
    return above if table.labelled or (above == header - 1 and layout.counts[above - 1] < 2) else 0


def _possible_headers(layout: Layout, table: Block) -> list[int]:
    """Each row that could hold the names, from the top. 0 stands for none."""
    header, top = table.header, int(table.rows[0])
    found = [rival, header] if header and (rival := _rival(layout, table)) else [header]
    is_sentence = is_note(layout, header, top)
    covers = all(layout.grid.cells[header, table.numeric])
    if (covers and not is_sentence) or two_rows(layout, table):
        return found
    is_title = is_sentence and bool(LABELLED.match(layout.grid.lines[header]))
    return [0] * is_title + found + [top] * _may_be_names(table)


def _as_header(layout: Layout, row: int) -> Answer:
    named = _about(layout, row, deferred("If the names are in row {row} ({cells})"))
    return named if row else tr("If there are no names"), {"header": row or False}


def _check_header(layout: Layout, table: Block) -> None:
    lines, top, headers = layout.grid.lines, table.rows[0], _possible_headers(layout, table)
    doubt = deferred("Row {row} ({cells}) is the first with values, but the header is unclear.")
    answers = [_as_header(layout, row) for row in headers]
    rows, columns = len(table.rows), len(table.numeric)
    if table.led_by_labels:
        wide = columns > 2 and (rows < min(columns, 4) or headers == [0, top])
    else:
        wide = not table.header and rows < min(columns - 1, 4)
    titled = not table.header and layout.counts[top - 1] and layout.grid.separator == ","
    if wide and not layout.options.transpose:
        doubt = deferred("Row {row} ({cells}) may hold a variable. If so, transpose the table.")
        answers.insert(0, (tr("If each row is a variable"), {"transpose": True}))
    elif titled and all(re.fullmatch(r"[^,]*\d,\d+", lines[row]) for row in table.rows[:100]):
        doubt = deferred("Row {row} ({cells}) could hold one value or two.")
        one = {"separator": " " if " " in lines[top] else ";"}
        answers.insert(0, (tr("If the comma is a decimal mark"), one))
    if len(answers) > 1:
        raise Doubt(_about(layout, top, doubt), answers)


# Is every row an observation of one table?


def _set_apart(layout: Layout, table: Block) -> Rows:
    """Rows with a label where a number belongs, a note's colon, a formula, or too few cells."""
    grid, rows, left = layout.grid, table.rows, table.left
    worded = rows[np.isin(table.kinds[rows, left], [WORD, CODE]) & (table.usual[left] > CODE)]
    found = [row for row in worded if re.fullmatch(r"±|[^\W\d]\D*", table.cells[row, left])]
    notes = list(takewhile(lambda row: LABELLED.match(grid.lines[row]), rows[::-1]))
    found += notes if len(notes) < len(rows) else []
    is_cut_off = len(rows) > 1 and grid.widths[last := rows[-1]] < grid.widths[rows[:-1]].min()
    if is_cut_off and re.search(r"\d", grid.lines[last]) and not JOINED.search(grid.lines[last]):
        found.append(last)
    formulas = np.isin(rows, [row for row, column in grid.worked_out if column in table.numeric])
    return rows[np.isin(rows, found) | ((formulas.cumsum() > 0) & (formulas.mean() < 1 / 2))]


def _doubted(layout: Layout, table: Block) -> dict[int, str]:
    """The rows that may be no observations, each with the reason."""
    found = {
        HIDDEN: table.rows[np.isin(table.rows, layout.grid.hidden_rows)],
        COMMENTED: table.rows[layout.commented[table.rows]],
        SUMMARY: summaries(table),
        SET_APART: _set_apart(layout, table),
    }
    return {row: doubt for doubt, rows in reversed(found.items()) for row in rows.tolist()}


def _check_observations(layout: Layout, table: Block) -> None:
    """Ask about the first doubt. Its answers cover the others, since none is asked after it."""
    if odd := _doubted(layout, table):
        every = tr("If every row is an observation"), _only(table.rows)
        meaning = tr("To leave out such rows ({rows})", rows=write_rows(odd)[:40])
        told = _about(layout, *min(odd.items()))
        raise Doubt(told, [every, (meaning, _only(table.rows, without=odd))])


def _ask_which(layout: Layout, tables: list[Block]) -> NoReturn:
    """Offer each table. Those of one shape under the same names can be read as one."""
    first, every = tables[0], np.concatenate([table.rows for table in tables])
    ends = [0, *(table.rows[-1] for table in tables)]
    starts = [t.header if t.header > end else t.rows[0] for end, t in zip(ends, tables)]
    odd = [row for table in tables for row in _doubted(layout, table)]
    answers: list[Answer] = []
    if all((table.usual == first.usual).all() for table in tables):
        if all((first.cells[table.header] == first.cells[first.header]).all() for table in tables):
            answers = [(tr("To read the tables as one"), _only(every, odd, first.header))]
        elif first.labelled:
            rows = np.append(every, starts[1:])
            answers = [(tr("If every row is an observation"), _only(rows, odd, first.header))]
    for row, table in zip(starts, tables[:MOST_TABLES]):
        meaning = _about(layout, row, deferred("To read the table from row {row} ({cells})"))
        answers.append((meaning, _only(table.rows, odd, table.header)))
    doubt = deferred("Row {row} ({cells}) is set apart, and may begin a second table.")
    also = deferred("Each answer leaves out what is hidden or looks like a summary: {rows}.")
    told = tr(also, rows=write_rows(odd)[:40]) if odd else ""
    raise Doubt(sentences(_about(layout, starts[1], doubt), told), answers)


def _check_widths(layout: Layout, table: Block) -> None:
    """A separator inside a value pushes the rest of its row to the right, and a lost one pulls."""
    grid, header, rows = layout.grid, table.header, table.rows
    usual = np.bincount(widths := grid.widths[rows]).argmax()
    width = grid.widths[header] + lacks_first_name(layout, table) if header else usual
    odd = (grid.cells[rows, width:] != "").any(axis=1) | (widths > max(width, usual))
    for k in np.flatnonzero(widths < (width if grid.separator == " " else min(width, usual))):
        odd[k] = grid.separator == " " or JOINED.search(grid.lines[rows[k]]) is not None
    if odd.any():
        answers: list[Answer] = [(tr("To leave out such rows"), _only(rows[~odd]))]
        if header and (widths == width + 1).all():
            answers.append((tr("If the first column has no name"), {"header": header}))
        if (widths == usual).all():
            answers.append((tr("To read the columns without names"), _only(rows, header=0)))
        doubt = deferred(
            "Row {row} ({cells}) does not have {width} cells. If it has a gap, a lost "
            "separator, or one inside a value, correct the file."
        )
        raise Doubt(_about(layout, rows[odd][0], doubt, width=width), answers)


def the_table(layout: Layout) -> Block:
    """The file's one table, or else the first question that the options have not answered."""
    table = layout.tables[0]
    if layout.options.rows is None:
        if layout.options.header is None:  # This comes first, as later answers name the header.
            _check_header(layout, table)
        if len(layout.tables) > 1:
            _ask_which(layout, layout.tables)
        _check_observations(layout, table)
    if layout.grid.separator:
        _check_widths(layout, table)
    return table
