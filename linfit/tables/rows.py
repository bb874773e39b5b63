"""Give every row of a grid its part: header, data or skipped. Where that is unclear, ask."""

import re
from collections.abc import Iterable

import pandas as pd

from ..inputs import DataError
from .cells import Grid
from .kinds import BLANK, CODE, NUMBER, UNITS_CELL, WORD, classify
from .options import Options, Question, parse_rows, write_rows
from .summaries import summary_rows

RULE = re.compile(r"[-=:+_ ]{3,}|")  # a line drawn under the header
LABELLED = re.compile(r"\D[^:]*(?::|: .*|：.*)")  # "Name:" or "Source: own measurements"


class Rows:
    """The rows that are not empty, and what each holds in the columns where the values are."""

    def __init__(self, grid: Grid, options: Options) -> None:
        cells = grid.cells[(grid.cells != "").any(axis=1)]
        ruled = cells.head(1000).map(RULE.fullmatch).notna().all(axis=1)
        cells = cells.drop(ruled.index[ruled]).loc[:, (cells != "").any()]
        self.grid, self.cells, self.kinds = grid, cells, classify(cells, options.codes)
        self.allowed, self.chosen = cells.index, options.rows is not None
        if options.rows is not None:
            self.allowed = cells.index.intersection(parse_rows(options.rows, grid.cells.index[-1]))
        sample = self.kinds.loc[self.allowed[-1000:]]
        sample = sample[(sample >= NUMBER).any(axis=1)]
        found, words = ((sample >= NUMBER) | (sample == CODE)).sum(), (sample == WORD).sum()
        self.numeric = sample.columns[(found >= words) & (2 * found > found.max())]
        if self.numeric.empty:
            raise DataError("No column of numbers was found. Is this the right file?")
        # Beside labels or in a single column, a row with no value can still be an observation.
        self.labelled = cells.shape[1] == 1 or (2 * words > len(sample)).any()
        self.values = (self.kinds[self.numeric] >= NUMBER).sum(axis=1)
        self.words = (self.kinds[self.numeric] == WORD).sum(axis=1)
        self.filled = (self.kinds != BLANK).sum(axis=1)

    def shown(self, row: int) -> str:
        return f"Row {row} ({', '.join(filter(None, self.cells.loc[row]))[:50]})"

    def is_prose(self, row: int, other: int) -> bool:
        """Is the comma in "Lab 3, Monday" only punctuation? The other row has no such space."""
        lines = [re.sub('"[^"]*"', "", self.grid.lines[r]) for r in (row, other)]
        spaced = [f"{self.grid.separator} " in line for line in lines]
        return spaced == [True, False] and self.grid.separator != " "

    def is_note(self, row: int, data: int) -> bool:
        """A title, or a remark such as "Name: Ann", beside a row of `data`."""
        first, *others = filter(None, self.cells.loc[row])
        is_short, no_values = 1 + len(others) < self.filled[data], not self.values[row]
        if self.is_prose(row, data):
            return bool(LABELLED.fullmatch(first)) or (is_short and no_values)
        if others:
            is_setting = first[-1] in ":：" and others[0][-1] not in ":："
            return is_setting and self.values[row] < len(self.numeric)
        unlike = self.kinds.loc[row].max() not in (NUMBER, CODE, self.kinds.loc[data].iloc[0])
        in_margin = self.cells.loc[row].iloc[0] != "" or not self.labelled
        return bool(LABELLED.fullmatch(first)) or (is_short and in_margin and (unlike or no_values))

    def is_units(self, row: int) -> bool:
        cells = self.cells.loc[row]
        says_something = self.words[row] or cells.isin(["", "-", "–"]).all()
        return says_something and all(map(UNITS_CELL.fullmatch, cells))

    def rivals(self, upper: int, lower: int) -> bool:
        """Of two rows of words, could the upper be the header just as well?"""
        is_title = self.is_prose(upper, lower) or LABELLED.fullmatch(self.cells.loc[upper].iloc[0])
        return self.filled[upper] >= self.filled[lower] and not is_title

    def could_be_names(self, row: int) -> bool:
        """Could a row of values be a header, as "sample, 260, 280" or "t, 10 mM" could?"""
        cells, kinds = self.cells.loc[row:].head(200), self.kinds.loc[row:].head(200)
        own, usual = kinds.iloc[0], kinds.tail(-1 if len(kinds) > 1 else 1).mode().iloc[0]
        unlike = (own != usual) & (own >= WORD) & (usual >= NUMBER)
        if unlike.any() or own.iloc[0] == BLANK != usual.iloc[0]:
            return True
        stems = cells.iloc[:, 0].str.replace(r"\d+|^.$", "", regex=True)  # A, B, C or S1, S2, S3
        if own.iloc[0] != WORD or stems.duplicated(keep=False).iloc[0]:
            return False
        numbers = cells[self.numeric].replace(",", ".", regex=True)
        numbers = numbers.apply(pd.to_numeric, errors="coerce")
        top, rest = numbers.iloc[0], numbers.iloc[1:]
        far = (top - rest.median()).abs() > 3 * (rest.max() - rest.min())
        return (len(top) > 1 and top.is_monotonic_increasing) or (len(rest) > 1 and far.all())

    def header(self) -> int | None:
        """The last row of words, other than units, above the first complete row of values."""
        top = self.allowed[:1000]
        first = int(self.values[top].where(self.words[top] == 0, 0).idxmax())
        above = [r for r in self.cells.loc[: first - 1].index[-1000:] if not self.is_note(r, first)]
        named = [row for row in above if self.words[row] and not self.values[row]]
        while len(named) > 1 and self.is_units(named[-1]) and self.rivals(*named[-2:]):
            if named[-1] - named[-2] > first - named[-1]:  # Units sit close below their names.
                break
            named.pop()
        header, earlier = [*named[::-1], 0, 0][:2]
        start = next((row for row in above if row > header and self.values[row]), first)
        if self.chosen:
            return header or None
        self._question_above(header, earlier, [r for r in above if earlier < r < header], start)
        names_all = header and self.words[header] == len(self.numeric)
        like_r = header and self.grid.widths[header] == self.grid.widths[first] - 1
        sure = (names_all or like_r) and not self.is_prose(header, first)
        if not sure and self.could_be_names(start):
            raise Question(
                f"{self.shown(start)} could be the names of the columns, or an observation.",
                {"If it is names": {"header": start}, "If it is data": {"header": header or False}},
            )
        return header or None

    def _question_above(self, header: int, earlier: int, between: list[int], start: int) -> None:
        """Ask if an `earlier` row of words could be the header, of this table or of another."""
        kinds = self.kinds.loc[between]
        only_numbers = ((kinds == NUMBER).sum(axis=1) > 1) & (kinds != WORD).all(axis=1)
        has_rows = earlier and len(between) > 1 and not self.is_prose(earlier, header)
        if has_rows or only_numbers.any():
            upper = {"header": earlier or False, "rows": write_rows(between)}
            raise Question(
                f"{self.shown(header)} seems to begin a second table.",
                {"To read the first": upper, "To read the second": {"header": header}},
            )
        if earlier and self.rivals(earlier, header) and (self.labelled or header == earlier + 1):
            upper = {"header": earlier, "rows": f"{earlier + 1 if self.labelled else start}-"}
            raise Question(
                f"{self.shown(earlier)} could be the names of the columns. So could row {header}.",
                {f"If it is row {earlier}": upper, f"If it is row {header}": {"header": header}},
            )

    def data(self, header: int | None) -> pd.Index:
        """What is below the header, less units at the top and notes at either end."""
        body = self.allowed[self.allowed != header if self.chosen else self.allowed > (header or 0)]
        valued = body[(self.values[body] > 0).to_numpy()]
        if valued.empty:
            raise DataError("The table has names but no rows.")
        if self.chosen:
            return body
        typical = self.values[valued].idxmax()
        while body[0] < typical and (
            self.is_units(body[0]) or (not header and self.is_note(body[0], typical))
        ):
            body = body[1:]
        steps = body.to_series().diff().fillna(1)
        apart, end = steps > steps.median(), len(body)
        for place in range(len(body))[:0:-1][:200]:
            row = body[place]
            is_sentence = re.search("[:：]| .* ", "".join(self.cells.loc[row]))
            is_remark = is_sentence and self.is_note(row, typical)
            if self.values[row] and not is_remark:
                break
            stands_alone = apart[row] and self.filled[row] < self.filled[typical]
            if is_remark or (stands_alone if self.labelled else self.words[row]):
                end = place
        self._question_among(header, body[:end], apart[:end])
        return body[:end]

    def _question_among(self, header: int | None, body: pd.Index, apart: pd.Series) -> None:
        """Ask about rows of words, and rows of summaries, among the data."""
        summaries = summary_rows(self.cells.loc[body], self.kinds.loc[body], self.numeric, apart)

        def without(left_out: Iterable[int], names: int | None = header) -> dict[str, object]:
            return {
                "header": names or False,
                "rows": write_rows(body.difference([*left_out]), self.cells.index),
            }

        words = self.words[body].where(self.values[body] == 0, 0)
        wordy = (words > 0) & (apart | (not self.labelled)) | (words >= max(len(self.numeric), 2))
        if header in self.cells.index:
            wordy |= (self.cells.loc[body] == self.cells.loc[header]).all(axis=1)
        if headings := body[wordy].difference(summaries).tolist():
            row, after = headings[0], body.difference(headings)
            start = next(iter(after[after > row]), body[-1] + 1)
            names = max(heading for heading in headings if heading < start)
            end = next((heading for heading in headings if heading > start), body[-1] + 1)
            outside = body[(body < start) | (body >= end)]
            answers = {
                "To read the rows above it": without([*body[body >= row], *summaries]),
                "To read the table below it": without([*outside, *summaries], names),
                "To read all the data as one table": without(headings + summaries),
            }
            raise Question(f"{self.shown(row)} has words where the numbers are.", answers)
        if summaries:
            noun = "row" if len(summaries) == 1 else "rows"
            raise Question(
                f"{self.shown(summaries[0])} looks like a summary, such as a total or a mean.",
                {
                    f"To leave out {noun} {write_rows(summaries)}": without(summaries),
                    "If every row is an observation": without([]),
                },
            )
