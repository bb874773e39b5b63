"""What the reader can be told about a file, and the questions that it asks when it must be told."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..inputs import DataError
from ..support.languages import deferred, sentences, tr
from .kinds import PLAIN, as_shown

Way = str | int  # one of WAYS, or the year of dates that have none
Answer = tuple[str, dict[str, Any]]  # what it means, and the options that say so
WAYS = (
    *("labels", "numbers", "negative", "without notes", "ratios", "times", "running times"),
    *("hhmm", "months", "year first", "repeated", "gaps"),
)
HEADER = re.compile(r"None|False|[1-9]\d*")
TRANSPOSED = deferred("The table is transposed, so row 1 is the file's first column.")
ENCODINGS = {
    "cp1252": deferred("Western European"),
    "cp1250": deferred("Central European"),
    "cp1251": deferred("Cyrillic"),
    "gb18030": deferred("Simplified Chinese"),
    "cp950": deferred("Traditional Chinese"),
    "cp932": deferred("Japanese"),
    "cp949": deferred("Korean"),
    "utf-16": deferred("UTF-16, Excel's Unicode text"),
}


@dataclass(frozen=True)
class Options:
    encoding: str = "utf-8"
    sheet: str | None = None
    separator: str | None = None
    header: int | None = None  # a row's number, or False for a table with no header
    rows: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing: str | float | Sequence[str | float] | None = None
    columns: Sequence[str] | None = None
    transpose: bool = False
    read_as: Mapping[str, Way | list[Way]] | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError:
            raise DataError("{name!r} is an unknown encoding.", name=self.encoding) from None
        if self.decimal not in (None, ".", ","):
            raise DataError('decimal must be "." or ",", not {given!r}.', given=self.decimal)
        if self.separator is not None and len(self.separator) != 1:
            raise DataError('separator must be one character, such as ";".')
        if isinstance(self.header, str) or not HEADER.fullmatch(str(self.header)):
            raise DataError("header must be a row's number, counting from 1, or False for none.")
        if not isinstance(self.read_as, Mapping | None):
            raise DataError("Give read_as each column's name, as in {form}.", form={"n": "labels"})
        years = [way for ways in self.ways.values() for way in ways if way not in WAYS]
        if not all(isinstance(year, int) and 1700 <= year <= 2200 for year in years):
            raise DataError("read_as takes a year, or one of: {ways}.", ways=", ".join(WAYS))

    @property
    def ways(self) -> dict[str, list[Way]]:
        """What read_as says about each column that it names."""
        given = (self.read_as or {}).items()
        return {name: way if isinstance(way, list) else [way] for name, way in given}

    @property
    def codes(self) -> list[str]:
        """The cells that were declared missing, as text."""
        given = [self.missing] if isinstance(self.missing, str | int | float) else self.missing
        return [str(code) for code in given or []]

    @property
    def numeric_codes(self) -> list[float]:
        """Those that are numbers, since -999 also stands for -999.0."""
        codes = [code.translate(PLAIN).replace(",", ".") for code in self.codes]
        return [float(c) for c in codes if re.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d+)?", c)]

    def call(self, path: str) -> str:
        """The call that reads this file with these options."""
        given = [f"{k}={v!r}" for k, v in vars(self).items() if v != getattr(Options, k)]
        return f"linfit.read_table({', '.join([repr(path), *given])})"


class Doubt(DataError):
    """A reason to stop, and its possible answers."""

    def __init__(self, reason: str, answers: Iterable[Answer] = (), urgent: bool = False) -> None:
        super().__init__(as_shown(reason))
        self.urgent = urgent  # It is asked at once, if too few columns are left for a fit.
        self.answers = [(meaning, given) for meaning, given in answers if given.get("rows") != ""]

    def in_full(self, options: Options) -> str:
        """The reason, and for each answer the options that the user's own call needs."""
        lines = [sentences(str(self), tr(TRANSPOSED) if options.transpose else "")]
        lines += [tr("Choose what to add to your call of read_table.")] if self.answers else []
        for meaning, given in self.answers:
            new = [f"{name}={value!r}" for name, value in given.items()]
            lines += [tr("{answer}:", answer=meaning), f"    {', '.join(new)}"]
        return "\n".join(lines)
