"""One column's cells on their way to values, and how it asks when they cannot be read."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from ..support.languages import sentences, tr
from .kinds import as_shown
from .options import Answer, Doubt, Options, Way

MOST_CODES = 20  # different cells that one answer can call missing


@dataclass(frozen=True)
class Column:
    name: str
    cells: pd.Series  # only those that are filled, under the file's row numbers
    options: Options
    separator: str | None = None  # of the file
    marks: Callable[[], set[str]] = set  # the decimal marks that some column of the table needs

    @property
    def ways(self) -> list[Way]:
        """What read_as says about this column."""
        return self.options.ways.get(self.name, [])

    def answer(self, way: Way, meaning: str) -> Answer:
        """The answer that adds this way to what read_as says."""
        ways = [*self.ways, way] if self.ways else way
        return meaning, {"read_as": {**(self.options.read_as or {}), self.name: ways}}

    def as_missing(self, odd: pd.Series) -> Answer:
        codes = [*self.options.codes, *map(as_shown, odd.unique())]
        return tr("To count such cells as missing"), {"missing": codes}

    def ask(self, odd: pd.Series, reason: str, *answers: Answer, urgent: bool = False) -> None:
        """Stop at the first odd cell, if there is one."""
        if len(odd):
            place = {"row": odd.index[0], "cell": odd.iloc[0][:40], "column": self.name}
            told = tr("Row {row} of the file has {cell!r} in the column {column}.", **place)
            raise Doubt(sentences(told, reason), answers, urgent)

    def refuse(self, odd: pd.Series, reason: str, *cures: Answer, urgent: bool = False) -> None:
        """Any odd cells stop the column, until they are corrected or called missing."""
        drop = [self.as_missing(odd)] if odd.nunique() <= MOST_CODES else []
        self.ask(odd, reason, *cures, *drop, urgent=urgent)
