"""A learner's file, read as far as it can be. The explorer shows each stage that succeeded."""

from dataclasses import dataclass, field, replace

import pandas as pd

from ...datasets import FOLDER
from ...inputs import DataError
from ...tables.cells import Grid, open_file
from ...tables.doubts import check
from ...tables.layout import Layout
from ...tables.options import Options, Question, write_rows
from ...tables.values import convert


def file_rows(rows: list[int]) -> str:
    """'row 3' or 'rows 3-5, 8', cut short after five runs."""
    runs = write_rows(rows).split(", ")
    listed = ", ".join(runs[:5]) + (" and more" if len(runs) > 5 else "")
    return f"row {listed}" if len(rows) == 1 else f"rows {listed}"


@dataclass
class Source:
    path: str  # empty for the cars
    options: Options = field(default_factory=Options)
    grid: Grid | None = None
    layout: Layout | None = None
    table: pd.DataFrame = field(default_factory=pd.DataFrame)  # indexed by the file's rows
    questions: dict[str, Question] = field(default_factory=dict)  # by unreadable column
    trouble: DataError | None = None

    @property
    def usable(self) -> list[str]:
        """The columns that hold numbers, dates or times, or that were meant to."""
        return [n for n, c in self.table.items() if c.dtype.kind != "O" or n in self.questions]

    @property
    def call(self) -> str:
        """The code that reads the same table."""
        if not self.path and self.options == Options():
            return "linfit.load_dataset('cars')"
        sheet = self.grid.sheet if self.grid and len(self.grid.sheets) > 1 else self.options.sheet
        return replace(self.options, sheet=sheet).call(self.path or str(FOLDER / "cars.csv"))

    def has_same_cells(self, other: "Source") -> bool:
        return bool(self.grid and other.grid and self.grid.cells.equals(other.grid.cells))

    def uncertainty_of(self, name: str | None) -> str:
        """The column that came from the ± in this one's cells, if there is any."""
        after = dict(zip(self.table, self.table.columns[1:])).get(name, "")
        return after if after.replace(" uncertainty", "", 1) == name else ""

    def likely_pair(self) -> list[str]:
        """The first two columns that neither count the rows nor hold uncertainties."""
        usable = self.usable
        uncertainties = set(map(self.uncertainty_of, usable))

        def unlikely(name: str) -> tuple[bool, bool]:
            top = self.table[name].head(10).tolist()
            counts_rows = top in (list(range(1, len(top) + 1)), list(range(len(top))))
            is_index = counts_rows and (top[0] == 1 or name == "column 1")
            return name in uncertainties, is_index

        return sorted(sorted(usable, key=unlikely)[:2], key=usable.index)


def load(path: str, options: Options) -> Source:
    source = Source(path, options)
    try:
        source.grid = open_file(path or str(FOLDER / "cars.csv"), options)
        table, questions = convert(layout := Layout(source.grid, options))
        check(layout, table)
        source.layout, source.table, source.questions = layout, table, questions
        if len(source.usable) < 2:
            words = [name for name in source.table if name not in source.usable]
            found = f"These hold words: {', '.join(words[:8])}." if words else "There is only one."
            raise DataError(
                f"A fit needs two columns of numbers, dates or times. {found} "
                "The file tab shows how the lines were split into columns."
            )
    except DataError as error:
        source.trouble = error
    return source
