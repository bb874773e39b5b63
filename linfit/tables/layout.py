"""Find a file's tables. Each is a block of rows of one shape, under the nearest row of names."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile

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
SHORT_LABEL = re.compile(r"\W*\w+( \w+)?\W*")
UNIT_CELL = rf"""(?x) {UNIT}|[(\[].*[)\]]|[-=:]*
    |(?i:(kilo|centi|milli)?(metre|meter|second|sekunde|gram|litre|liter|volt|amp|ampere|newton
    |joule|watt|ohm|kelvin|minute|hour|day|year|degree|count|pound|dollar|mile|inch|feet|percent
    |sequence)(e?s|n)?)"""
MEASURED = r"(?i)..?$|time|length|dist|height|mass|force|volt|current|temp|period"
CORNERS = ["sample", "name", "label", "trial", "site", "country"]  # of a header, at the left
MOST_RESULTS = 5  # rows after the last gap that are likely to be results


def _goes_on(before: Block, after: Block, is_last: bool) -> bool:
    """After a gap, a table goes on if its shape does, and any order of its first column."""
    n, both = len(before.rows), replace(before, rows=np.append(before.rows, after.rows))
    first, second, resumed = both.cells[both.rows[[0, 1, n]], both.left]
    begins_again = both.led_by_labels and first == resumed != second
    if begins_again or before.shapes.keys().isdisjoint(after.shapes):
        return False
    if n < 3:  # So few rows show no order.
        return True
    like_results = is_last and n != len(after.rows) <= MOST_RESULTS
    steps = np.diff(both.numbers(both.left))
    steps *= np.sign(steps[0])
    earlier, across = steps[: n - 1], steps[n - 1]
    if not (earlier > 0).all():
        return not like_results
    return bool((steps > 0).all() and not (like_results and across > 2 * earlier.max()))


class Layout:
    """What each row of a file is. The masks are indexed by the rows' numbers."""

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.options = grid, options
        cells, kinds = classified(grid.cells, options.codes)
        self.counts = (grid.cells != "").sum(axis=1)  # of filled cells
        self.valued = kinds.max(axis=1) > CODE  # It has a number, a date or a time.
        numbers, filled = np.arange(len(cells)), np.flatnonzero(self.counts)
        steps = np.diff(filled, prepend=-1)  # A gap after every row is no gap.
        self.after_gap = np.isin(numbers, filled[steps > np.median(steps)])
        self.commented = np.isin(numbers, grid.comments)

        # All rows with values show what a usual row is. The others are judged against that.
        rows = self._chosen(filled)
        evidence = rows[self.valued[rows]]
        if (~self.commented[evidence]).sum() > 1:
            evidence = evidence[~self.commented[evidence]]
        self.main = Block(cells, kinds, options.decimal, evidence)
        self.is_usual = (kinds == self.main.usual).all(axis=1) & np.isin(numbers, evidence)
        self.above = numbers < self.is_usual.argmax()  # the first usual row
        remark = self._remarks()
        self.heading = self._headings() & ~remark
        rows = rows[~remark[rows]]
        if options.rows is None:
            self._keep_words_for_readings(rows)
            self.heading[self._numbered_names(rows[~(self.heading | self.above)[rows]])] = True
            dashes = self.above & ~kinds.any(axis=1)
            self.tables = self._tables(rows[~(self.heading | dashes)[rows]])
        else:
            self.tables = [replace(self.main, rows=rows, header=self._first_header(rows[0]))]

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

    def _remarks(self) -> Mask:
        """A comment is no row, unless it has the table's width and the readings of a point."""
        main, widths = self.main, self.grid.widths
        readings = (main.kinds[:, main.numeric[main.numeric != main.left]] > CODE).sum(axis=1)
        is_point = (widths == widths[main.rows[-1]]) & (readings >= len(main.numeric[:2]))
        return self.commented & ~is_point & ~self.is_usual

    def _is_title(self, row: int) -> bool:
        """Is this row's only cell a title? Among labels, a short one is a row with no readings."""
        at = self.main.kinds[row].argmax()
        kind, usual = self.main.kinds[row, at], self.main.usual[at]
        if kind == usual == WORD:
            return self.after_gap[row] or not SHORT_LABEL.fullmatch(self.grid.lines[row])
        return kind == WORD or (kind in (DATE, CLOCK) and kind != usual and self.main.width > 1)

    def _headings(self) -> Mask:
        """Rows with words where the table has values, notes with a colon, and lone titles."""
        inside = self.main.kinds[:, self.main.numeric]
        words, values = (inside == WORD).any(axis=1), (inside > CODE).sum(axis=1)
        found = words & (values == 0) & (self.above | ~self.valued)  # Results can be beside names.
        for row in np.flatnonzero((words | (self.counts == 1)) & ~self.is_usual).tolist():
            if MISTYPED.match(line := self.grid.lines[row]):
                found[row] = False
            elif self.counts[row] == 1:
                found[row] = self._is_title(row)
            elif values[row] < 2 and LABELLED.match(line):
                found[row] = True
        return found

    def _keep_words_for_readings(self, rows: Rows) -> None:
        """Among labels, "Bo, ill" is data if it follows the given header or the last readings."""
        main, header = self.main, self.options.header or 0
        if not main.labelled and main.width > 1:
            return
        last = rows[(self.valued & ~self.heading)[rows]].max(initial=0)
        for start in filter(None, (header, last)):
            for row in range(start + 1, len(self.counts)):
                is_note = LABELLED.match(self.grid.lines[row]) or self.counts[row] != main.width
                if is_note or self.valued[row] or self._is_units(row, header):
                    break
                self.heading[row] = False

    def _numbered_names(self, rows: Rows) -> Rows:
        """Rows such as "sample, 260": an odd label, and whole numbers beyond all the readings."""
        if not self.main.led_by_labels or not 3 < len(rows) <= 1000:
            return rows[:0]
        block = replace(self.main, rows=rows)
        labels = block.cells[rows, block.left]
        corners = {*CORNERS, *map(str.lower, block.cells[self.heading, block.left])}
        series = Counter(map(series_of, labels))
        odd = self.after_gap[rows] | [label.lower() in corners for label in labels]
        odd |= [len(series) == 2 and series[series_of(label)] == 1 for label in labels]
        odd &= [all(map(str.isdecimal, row)) for row in block.cells[rows][:, block.numeric]]
        odd &= np.append(~odd[1:], False) & np.append(True, ~odd[:-1])  # Data lies between names.
        for values in map(block.numbers, block.numeric if odd[1:].any() else []):
            odd &= (values < np.fmin.reduce(values[~odd])) | (values > np.fmax.reduce(values[~odd]))
        return rows[odd & odd[1:].any()]  # The first alone is a question about the header.

    def names_above(self, row: int) -> int:
        """The nearest heading over the values, or 0. It is not above another block's heading."""
        main, is_headed = self.main, self.heading[row]
        for n in range(row - 1, 0, -1):
            if self.heading[n]:
                is_title = main.width > 1 and not any(main.cells[n, main.left + 1 :])
                if not is_title and any(main.cells[n, main.numeric]):
                    return n
                is_headed = True
            elif is_headed and self.valued[n] and not self.commented[n]:
                break
        return 0

    def repeats(self, row: int) -> bool:
        """Are two cells the same, as in "Run 1, Run 1"? That is rare in names."""
        return bool(len(set(self.grid.cells[row]) - {""}) < self.counts[row])

    def _is_units(self, row: int, header: int) -> bool:
        """Single letters, such as V and A, could be names, unless what they measure is above."""
        cells = list(filter(None, self.grid.cells[row, self.main.usual > 0]))
        letters = len({cell for cell in cells if re.fullmatch("[A-Za-z]", cell)}) == len(cells)
        name = next(filter(None, self.grid.cells[header]), "")
        if not header or (letters and not re.match(MEASURED, name)):
            return False
        return all(re.fullmatch(UNIT_CELL, cell.translate(PLAIN)) for cell in cells)

    def _header(self, top: int) -> int:
        """The names above a block, and above any units. NumPy writes them in a comment."""
        header = self.names_above(top)
        if self._is_units(header, upper := self.names_above(header)):
            return upper
        in_comment = self.commented[top - 1] and self.counts[top - 1] == self.counts[top]
        return int(top) - 1 if in_comment and self.counts[header] < self.counts[top] else header

    def _first_header(self, top: int) -> int:
        return self._header(top) if self.options.header is None else int(self.options.header)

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

    def _is_preamble(self, block: Block, names: int) -> bool:
        """Settings are labelled rows among other settings. A table of labels stands alone."""
        top, below = block.rows[0], block.rows[-1] + 1
        if below > names:
            return False
        numbers = np.count_nonzero(block.kinds[block.rows] >= QUANTITY)
        if block.usual[block.left] > CODE:
            return bool(numbers < (1 if self.names_above(top) else 2))
        is_named = self.counts[top - 1] == self.counts[top] and not self.repeats(top - 1)
        is_last = self.counts[below] < 2 or below == names
        is_alone = is_last and self.counts[top - 1 - is_named] < 2
        series = set(map(series_of, block.cells[block.rows, block.left]))
        return not (is_alone and (numbers > 2 or len(series) == 1 < len(block.rows)))

    def _tables(self, rows: Rows) -> list[Block]:
        """The blocks that hold readings. Any below the names of the first usual row do."""
        rows = rows if self.valued[rows].any() else self.main.rows
        labels = self.grid.cells[:, self.main.left]
        usual = (n for n in rows if self.is_usual[n] and not labels[n].endswith((":", "：")))
        start = next(usual, rows[self.valued[rows]][-1])
        start = self.names_above(start) or start
        blocks = [block for block in self._blocks(rows) if self.valued[block.rows].any()]
        first, *others = dropwhile(lambda block: self._is_preamble(block, start), blocks)
        tables = [replace(first, header=self._first_header(first.rows[0]))]
        for block in others:
            header, before = self._header(block.rows[0]), tables[-1]
            if header <= before.rows[-1]:  # It has no names of its own.
                header = before.header if (block.usual == before.usual).all() else 0
            tables.append(replace(block, header=header))
        return tables
