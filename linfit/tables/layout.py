"""Find the header and the rows of data. doubts.py then asks about all that is not a plain table.

Below the header, only a row that holds no readings is ever skipped, whatever its label says.
"""

import re
from functools import cache

import pandas as pd

from ..inputs import DataError
from ..support.languages import tr
from .grid import Grid
from .kinds import BLANK, CODE, NUMBER, PLAIN, UNIT, WORD, kind, shapes
from .options import Doubt, Options, parse_rows

LABELLED = re.compile(r"\D[^:,;\t]*(:([\s,;]|$)|：)")  # "Name:,Ann" or "Source: own measurements"
MISTYPED = re.compile(r"[-+]?\d+[^\w/:-]+\d")  # "4 7.8" or "4.7.8", in place of 4,7.8
UNIT_CELL = rf"""(?x) {UNIT}|[(\[].*[)\]]|[-=:]*
    |(?i:(kilo|centi|milli)?(metre|meter|second|sekunde|gram|litre|liter|volt|amp|ampere|newton
    |joule|watt|ohm|kelvin|minute|hour|day|year|degree|count|pound|dollar|mile|inch|feet|percent)
    (e?s|n)?)"""
MEASURED = r"(?i)..?$|time|length|dist|height|mass|force|volt|current|temp|period"


def _classified(grid: Grid, codes: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows and columns that hold anything, with values in plain characters, and their kinds."""
    filled = grid.cells != ""
    cells = grid.cells.loc[filled.any(axis=1), filled.any()].copy()
    kinds = cells.apply(lambda column: list(map(cache(kind), shapes(column.tolist()))))
    for at in cells:
        if not (text := "\0".join(cells[at].tolist())).isascii():
            cells[at] = cells[at].where(kinds[at] == WORD, text.translate(PLAIN).split("\0"))
    kinds = kinds.astype("int8")
    if not codes:
        return cells, kinds
    missing = cells.isin([*codes, *(code.translate(PLAIN) for code in codes)])
    return cells, kinds.mask(missing, BLANK)


def _columns_of_values(valued: pd.DataFrame) -> pd.Index:
    """Those with no more words than values, and over half as many values as the fullest has."""
    found = (valued > WORD).sum().where((valued > CODE).any(), 0)
    columns = valued.columns[(found >= (valued == WORD).sum()) & (2 * found > found.max())]
    if columns.empty:
        raise DataError(
            "No column of numbers was found. Check that this is the right file, and that each "
            "number has a cell of its own. If the cells are split wrongly, give the "
            "separator."
        )
    return columns


class Layout:
    """`header` is a row's number, or False. `body` holds the numbers of the rows of data."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        self.cells, self.kinds = _classified(grid, options.codes)
        rows = self.cells.index
        if options.rows is not None:
            rows = rows.intersection(parse_rows(str(options.rows), len(grid.cells)))
        valued = self.kinds.loc[rows][(self.kinds.loc[rows] > WORD).any(axis=1)]
        if len(uncommented := valued.drop(list(grid.comments), errors="ignore")) > 1:
            valued = uncommented
        self.numeric = _columns_of_values(valued)
        self._drop_comments(grid.widths[valued.index[-1]])
        rows = rows.intersection(self.cells.index)
        self.usual = valued[self.cells.columns].mode().max()  # each column's commonest kind
        self.labelled = WORD in self.usual.values

        # For each row, in the columns of values:
        kinds = self.kinds[self.numeric]
        self.values, self.words = (kinds > WORD).sum(axis=1), (kinds == WORD).sum(axis=1)
        self.wordy = (self.words > 0) & (kinds <= CODE).all(axis=1)
        self.lone_notes = self._lone_notes()
        self.holds_readings = _holds_readings(kinds) & ~kinds.index.isin(self.lone_notes)

        complete = self.values[valued.index.intersection(rows)].where(self.words == 0, 0)
        self.first = complete.idxmax() if len(complete) else len(grid.cells) + 1  # complete row
        if options.header and options.header not in self.cells.index:
            told = tr(
                "Row {row} is empty or a comment, so cannot be the header.", row=options.header
            )
            raise Doubt(told, [(tr("To let the reader find the header"), {"header": None})])
        self.header = self._header() if options.header is None else options.header
        self.body = self._body(rows) if options.rows is None else rows[rows != self.header]
        if self.body.empty:
            told = tr("The table has names but no rows.")
            raise Doubt(told, [(tr("To let the reader find them"), {"header": None, "rows": None})])

    def _drop_comments(self, width: int) -> None:
        """A line that begins with # is no row, unless it has the table's width and readings."""
        comments = pd.Index(self.grid.comments, dtype=int)
        if comments.empty:
            return
        holding = _holds_readings(self.kinds.loc[comments, self.numeric])
        kept = comments[holding & (self.grid.widths[comments] == width)]
        if (first := self.cells.columns[0]) in self.numeric:  # "# 1" is then the number 1.
            self.cells.loc[kept, first] = bare = self.cells.loc[kept, first].str.lstrip("# ")
            kinds = bare.map(kind).mask(bare.isin(self.options.codes), BLANK)
            self.kinds.loc[kept, first] = kinds.astype("int8")
        cells = self.cells.drop(comments.difference(kept))
        self.cells = cells.loc[:, (cells != "").any() | cells.columns.isin(self.numeric)]
        self.kinds = self.kinds.loc[self.cells.index, self.cells.columns]

    @property
    def left_out(self) -> list[int]:
        """The rows below the header that hold readings, but are not among the rows of data."""
        rows = self.cells.index[self.holds_readings].difference(self.body)
        return rows[rows > self.header].tolist()

    def _lone_notes(self) -> pd.Index:
        """Rows of one cell, such as a title or a date, that is not what the columns hold."""
        rows = self.cells.index[self.values <= 1]
        rows = rows[(self.cells.loc[rows].to_numpy() != "").sum(axis=1) == 1]
        if rows.empty or len(self.usual) == 1:
            return rows[:0]
        kinds = self.kinds.loc[rows]
        as_usual = (kinds == self.usual)[self.numeric].any(axis=1) & (self.values[rows] > 0)
        is_reading = as_usual | kinds.max(axis=1).isin([BLANK, CODE, NUMBER])
        return rows[~is_reading]

    def is_spaced_unlike(self, row: int, beside: int) -> bool:
        """A sentence has a space after each comma, and any number of words."""
        grid, pair, mark = self.grid, [row, beside], self.grid.separator or " "
        lines = [re.sub('"[^"]*"', "0", line).rstrip(mark) for line in grid.lines[pair]]
        spaced = {grid.separator and 0 < s.count(f"{mark} ") >= s.count(mark) / 2 for s in lines}
        return len(spaced) > 1 or (grid.separator == " " and grid.widths[pair].nunique() > 1)

    def is_note(self, row: int, beside: int) -> bool:
        """A lone cell, a label and colon, or words that are not spaced like the row `beside`."""
        lines = self.grid.lines
        return bool(
            row in self.lone_notes
            or (LABELLED.match(lines[row]) and not LABELLED.match(lines[beside]))
            or (self.wordy[row] and self.is_spaced_unlike(row, beside))
        )

    def heading_above(self, row: int) -> int:
        """The nearest row of words, other than a title in the first column, or else False."""
        for above in self.cells.index[self.wordy.to_numpy() & (self.cells.index < row)][::-1]:
            if len(self.usual) == 1 or any(self.cells.loc[above].iloc[1:]):
                return above
        return False

    def _is_units(self, row: int, header: int) -> bool:
        """Single letters, such as V and A, could be names, unless what they measure is above."""
        cells, names = [list(filter(None, self.cells.loc[r])) for r in (row, header)]
        letters = all(re.fullmatch("[A-Za-z]", cell) for cell in cells)
        if letters and not re.match(MEASURED, names[0]):
            return False
        return all(re.fullmatch(UNIT_CELL, cell.translate(PLAIN)) for cell in cells)

    def _header(self) -> int:
        """The last heading above the data, other than units. With a table above it, that one's."""
        header = self.heading_above(self.first)
        if (before := self.heading_above(header)) and self._is_units(header, before):
            header = before
        values = (self.kinds.loc[: header - 1] > WORD).sum(axis=1)
        titles = values.index[values > 0].difference(self.grid.comments)[:100]
        earlier = [row for row in titles if not self.is_note(row, self.first)]
        if self.options.rows is None and values[earlier].sum() > 1:
            return self.heading_above(earlier[0])
        return header

    def _is_above_the_data(self, row: int) -> bool:
        if row >= self.first or self.holds_readings[row]:
            return False
        if self.header and MISTYPED.match(self.grid.lines[row]):
            return False
        if self.wordy[row] and not self.labelled:
            return True
        return self._is_units(row, self.header) if self.header else self.is_note(row, self.first)

    def _is_below_the_data(self, row: int, before: int) -> bool:
        line = self.grid.lines[row]
        is_label = self.labelled and row == before + 1 and re.fullmatch(r"\w+( \w+)?\W*", line)
        if is_label or MISTYPED.match(line) or self.holds_readings[row]:
            return False  # A label alone is an observation with no readings.
        return self.is_note(row, self.first)

    def _body(self, rows: pd.Index) -> pd.Index:
        """What is below the header, less units or titles at the top and notes at the end."""
        rows = rows[rows > self.header]
        while len(rows) > 1 and self._is_above_the_data(rows[0]):
            rows = rows[1:]
        while len(rows) > 1 and self._is_below_the_data(rows[-1], rows[-2]):
            rows = rows[:-1]
        return rows


def _holds_readings(kinds: pd.DataFrame) -> pd.Series:
    """Two values make a point. One is a reading too, unless a word stands in place of another."""
    values = (kinds > WORD).sum(axis=1)
    return (values > 1) | ((values == 1) & (kinds != WORD).all(axis=1))
