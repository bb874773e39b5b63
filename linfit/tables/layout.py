"""Find a file's tables. Each is a block of rows of one shape, under the nearest row of names."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from ..inputs import DataError
from ..support.languages import tr
from ..support.typed import read_rows
from .blocks import Block, Mask, Rows, series_of
from .grid import Grid
from .kinds import CLOCK, CODE, DATE, PLAIN, QUANTITY, UNIT, WORD, classified
from .options import Doubt, Options

LABELLED = re.compile(r"\D[^:,;\t]*(:([\s,;]|$)|：)")  # "Name:,Ann" or "Source: own measurements"
MISTYPED = re.compile(r"[-+]?\d+[^\w/:-]+\d")  # "4 7.8" or "4.7.8", in place of 4,7.8
UNIT_CELL = rf"""(?x) {UNIT}|[(\[].*[)\]]|[-=:]*
    |(?i:(kilo|centi|milli)?(metre|meter|second|sekunde|gram|litre|liter|volt|amp|ampere|newton
    |joule|watt|ohm|kelvin|minute|hour|day|year|degree|count|pound|dollar|mile|inch|feet|percent)
    (e?s|n)?)"""
MEASURED = r"(?i)..?$|time|length|dist|height|mass|force|volt|current|temp|period"
CORNERS = ["sample", "name", "label", "trial", "site", "country"]  # of a header, at the left
MOST_RESULTS = 5  # rows after the last gap that are likely to be results


def _goes_on(before: Block, after: Block, is_last: bool) -> bool:
    """After a gap, a table goes on if its shape does, and any order of its first column."""
    n, both = len(before.rows), replace(before, rows=np.append(before.rows, after.rows))
    labels = both.cells[both.rows[[0, 1, n]], both.left]
    begins_again = both.led_by_labels and labels[0] == labels[2] != labels[1]
    if begins_again or before.shapes.keys().isdisjoint(after.shapes):
        return False
    if n < 3:  # So few rows show no order.
        return True
    like_results = is_last and n != len(after.rows) <= MOST_RESULTS
    steps = np.diff(both.numbers(both.left))
    steps *= np.sign(steps[0])
    if not (steps[: n - 1] > 0).all():
        return not like_results
    leaps = like_results and steps[n - 1] > 2 * steps[: n - 1].max()
    return bool((steps > 0).all() and not leaps)


class Layout:
    """What each row of a file is. The masks are indexed by the rows' numbers."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        cells, kinds = classified(grid.cells, options.codes)
        self.counts, self.valued = (grid.cells != "").sum(axis=1), kinds.max(axis=1) > CODE
        numbers, filled = np.arange(len(cells)), np.flatnonzero(self.counts)
        steps = np.diff(filled, prepend=-1)  # A gap after every row is no gap.
        self.after_gap = np.isin(numbers, filled[steps > np.median(steps)])
        self.commented = np.isin(numbers, grid.comments)

        rows = self._chosen(filled)
        evidence = rows[self.valued[rows]]
        if (~self.commented[evidence]).sum() > 1:
            evidence = evidence[~self.commented[evidence]]
        self.main = main = Block(cells, kinds, options.decimal, evidence)
        self.is_usual = (kinds == main.usual).all(axis=1) & np.isin(numbers, evidence)
        self.above = numbers < self.is_usual.argmax()
        # A comment is no row, unless it has the table's width and the readings of a point.
        readings = (kinds[:, main.numeric[main.numeric != main.left]] > CODE).sum(axis=1)
        whole = (grid.widths == grid.widths[evidence[-1]]) & (readings >= len(main.numeric[:2]))
        remark = self.commented & ~whole & ~self.is_usual
        self.heading, rows = self._headings() & ~remark, rows[~remark[rows]]
        if options.rows is None:
            self._correct_among_labels(rows)
            dashes = self.above & ~kinds.any(axis=1)
            self.tables = self._tables(rows[~(self.heading | dashes)[rows]])
        else:
            self.tables = [replace(main, rows=rows, header=self._header(rows[0], is_first=True))]

    def _chosen(self, filled: Rows) -> Rows:
        """The rows that the options allow to be data."""
        header, given = self.options.header or 0, self.options.rows
        if header and header not in filled:
            told = tr("Row {row} is empty, so it cannot be the header.", row=header)
            raise Doubt(told, [(tr("To let the reader find the header"), {"header": None})])
        rows = filled[filled > header]
        if given is not None:
            rows = filled[np.isin(filled, read_rows(given, len(self.counts) - 1))]
        if not self.valued[rows := rows[rows != header]].any():
            raise DataError(
                "No column of numbers was found. Check that this is the right file, and that each "
                "number has a cell of its own. If the cells are split wrongly, give the "
                "separator."
            )
        return rows

    # Which rows are names, titles or notes?

    def _headings(self) -> Mask:
        """Rows with words where the table has values, notes with a colon, and lone titles."""
        kinds, inside = self.main.kinds, self.main.kinds[:, self.main.numeric]
        words, values = (inside == WORD).any(axis=1), (inside > CODE).sum(axis=1)
        found = words & (values == 0) & (self.above | ~self.valued)  # Results can be beside names.
        for row in np.flatnonzero((words | (self.counts == 1)) & ~self.is_usual).tolist():
            line, at = self.grid.lines[row], kinds[row].argmax()
            kind, usual = kinds[row, at], self.main.usual[at]
            if self.counts[row] > 1:
                found[row] |= values[row] < 2 and bool(LABELLED.match(line))
            elif kind == usual == WORD:  # A short label is an observation with no readings.
                found[row] = self.after_gap[row] or not re.fullmatch(r"\W*\w+( \w+)?\W*", line)
            elif kind in (WORD, DATE, CLOCK):
                found[row] = kind == WORD or (kind != usual and self.main.width > 1)
            found[row] &= not MISTYPED.match(line)
        return found

    def _correct_among_labels(self, rows: Rows) -> None:
        """There, "Bo, ill" may be a row of data, and "sample, 260" may be a row of names."""
        main, header = self.main, self.options.header or 0
        last = rows[(self.valued & ~self.heading)[rows]].max(initial=0)
        for start in filter(None, (header, last) if main.labelled or main.width == 1 else ()):
            for row in range(start + 1, len(self.counts)):
                is_note = LABELLED.match(self.grid.lines[row]) or self.counts[row] != main.width
                if is_note or self.valued[row] or self.is_units(row, header):
                    break
                self.heading[row] = False
        block = replace(main, rows=(rows := rows[~(self.heading | self.above)[rows]]))
        if not main.led_by_labels or not 3 < len(rows) <= 1000:
            return
        corners = {*CORNERS, *map(str.lower, main.cells[self.heading, main.left])}
        series = Counter(map(series_of, labels := main.cells[rows, main.left]))
        odd = self.after_gap[rows] | [label.lower() in corners for label in labels]
        odd |= [len(series) == 2 and series[series_of(label)] == 1 for label in labels]
        odd &= [all(map(str.isdecimal, row)) for row in main.cells[rows][:, main.numeric]]
        odd &= np.append(~odd[1:], False) & np.append(True, ~odd[:-1])  # Data lies between names.
        for values in map(block.numbers, main.numeric if odd[1:].any() else []):
            odd &= (values < np.fmin.reduce(values[~odd])) | (values > np.fmax.reduce(values[~odd]))
        self.heading[rows[odd]] = odd[1:].any()  # The first alone is a question about the header.

    def names_above(self, row: int) -> int:
        """The nearest heading over the values, other than a title in the first column, or 0."""
        main, start = self.main, self.main.left + (self.main.width > 1)
        headings = (n for n in range(row - 1, 0, -1) if self.heading[n])
        wide = (n for n in headings if any(main.cells[n, start:]))
        return next((n for n in wide if any(main.cells[n, main.numeric])), 0)

    def is_units(self, row: int, header: int) -> bool:
        """Single letters, such as V and A, could be names, unless what they measure is above."""
        cells, names = [list(filter(None, self.grid.cells[r])) for r in (row, header)]
        letters = len({cell for cell in cells if re.fullmatch("[A-Za-z]", cell)}) == len(cells)
        if not header or (letters and not re.match(MEASURED, names[0])):
            return False
        return all(re.fullmatch(UNIT_CELL, cell.translate(PLAIN)) for cell in cells)

    def _header(self, top: int, is_first: bool) -> int:
        """The names above a block, and above any units. NumPy writes them in a comment."""
        if is_first and self.options.header is not None:
            return int(self.options.header)
        header = self.names_above(top)
        if self.is_units(header, upper := self.names_above(header)):
            return upper
        in_comment = self.commented[top - 1] and self.counts[top - 1] == self.counts[top]
        return header or (int(top) - 1 if in_comment else 0)

    # Which rows belong together?

    def _blocks(self, rows: Rows) -> list[Block]:
        """The rows, divided at each heading, and at each gap where the table does not go on."""
        headed, gap = [np.diff(mask.cumsum()[rows]) > 0 for mask in (self.heading, self.after_gap)]
        starts = np.flatnonzero(headed | gap) + 1
        parts = [replace(self.main, rows=part) for part in np.split(rows, starts)]
        cuts = [
            start
            for start, before, after in zip(starts, parts, parts[1:])
            if headed[start - 1] or not _goes_on(before, after, after is parts[-1])
        ]
        return [replace(self.main, rows=part) for part in np.split(rows, cuts)]

    def _is_preamble(self, block: Block) -> bool:
        """Settings are labelled rows. To be a table, those need names above, and gaps around."""
        rows, numbers = block.rows, np.count_nonzero(block.kinds[block.rows] >= QUANTITY)
        if block.usual[block.left] > CODE:
            return bool(numbers < (1 if self.names_above(rows[0]) else 2))
        series = len(rows) > 1 and len(set(map(series_of, block.cells[rows, block.left]))) == 1
        named = self.heading[rows[0] - 1] and self.counts[rows[0] - 1] == self.counts[rows[0]]
        alone = self.counts[rows[0] - 2] < 2 and not self.counts[rows[-1] + 1]
        return not (named and alone and (series or numbers > 3))

    def _tables(self, rows: Rows) -> list[Block]:
        """The blocks that hold readings. Any below the names of the first usual row do."""
        rows = rows if self.valued[rows].any() else self.main.rows
        labels = self.grid.cells[:, self.main.left]
        usual = (n for n in rows if self.is_usual[n] and not labels[n].endswith((":", "：")))
        start = next(usual, rows[self.valued[rows]][-1])
        start = self.names_above(start) or start
        tables: list[Block] = []
        for block in [block for block in self._blocks(rows) if self.valued[block.rows].any()]:
            if tables or block.rows[-1] >= start or not self._is_preamble(block):
                header = self._header(block.rows[0], is_first=not tables)
                if tables and header <= tables[-1].rows[-1]:  # It has no names of its own.
                    header = tables[-1].header if (block.usual == tables[-1].usual).all() else 0
                tables.append(replace(block, header=header))
        return tables
