"""Read each column of text as labels, dates, times or numbers. One that cannot be, stays text."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Any

import pandas as pd

from .kinds import (
    BLANK,
    CLOCK,
    CODE,
    DATE,
    FORMS,
    MARKS,
    NUMBER,
    POINT,
    QUANTITY,
    RAISED,
    TIMES_TEN,
    UNSAVED,
    WORD,
    as_shown,
    shapes,
)
from .layout import Layout
from .options import Question

NOUNS = {DATE: "date", CLOCK: "time"}
YEAR, MONTH = r"((?:19|20)\d\d)", "(0[1-9]|1[0-2])"
DATE_AS_NUMBER = re.compile(rf"{YEAR}{MONTH}([0-2]\d|3[01])?|{MONTH}\.{YEAR}")
SEASON = re.compile(r"\d{4}-?\d\d")
SHORT_DATE = r"^(\d\d?)[-/.](\d\d?)[-/.](\d+)"
ORDERS = {"day": r"\2/\1/\3", "month": r"\1/\2/\3", "year": r"\2/\3/\1"}  # each to month first
TO_ISO = {r"^(\d+)/(\d+)/(\d{4})": r"\3-\1-\2", "[年月]": "-", "日|(GMT|UTC)(?=[-+])": ""}
TO_ISO |= {f"^{YEAR}{MONTH}$": r"\1-\2", rf"^{MONTH}\.{YEAR}$": r"\2-\1"}
HOUR, DAY = pd.Timedelta(hours=1), pd.Timedelta(days=1)


def _marks(cells: pd.Series) -> set[str]:
    """The decimal marks that suit every number in these cells."""
    numbers = set(re.findall(r"[\d.,]+", " ".join(set(shapes(cells.tolist())))))
    return {mark for mark, form in MARKS.items() if all(map(re.compile(form).fullmatch, numbers))}


def _are_dates(cells: pd.Series) -> bool:
    """20240103 is one. So are 202312 beside 202401, and 12.2023 beside 01.2024."""
    if not all(map(DATE_AS_NUMBER.fullmatch, cells)):
        return False
    years = {cell[:4] for cell in cells if len(cell) == 6}
    return len(years) > 1 or any(len(cell) == 8 or cell[0] == "0" for cell in cells)


class Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.options = layout, layout.options

    @cached_property
    def shown(self) -> set[str]:
        """The decimal marks that some column of the table needs."""
        cells, kinds = self.layout.cells, self.layout.kinds.loc[self.layout.body]
        columns = [cells[at][kinds.index[kinds[at] >= QUANTITY]] for at in self.layout.numeric]
        return {min(marks) for marks in map(_marks, columns) if len(marks) == 1}

    def refuse(self, odd: pd.Series, fault: str, answers: Any = None, urgent: bool = False) -> None:
        """Any odd cells stop their column. With no other answers, they can be called missing."""
        if odd.empty:
            return
        if answers is None and odd.nunique() <= 20:
            codes = [*self.options.codes, *odd.unique()]
            answers = {"To count such cells as missing": {"missing": codes}}
            fault += ". A reading must be written as the others are"
        told = f"Row {odd.index[0]} of the file has {odd.iloc[0][:40]!r} in the column {odd.name}"
        raise Question(f"{told}, {fault}.", answers, urgent)

    def read(self, cells: pd.Series, kinds: pd.Series) -> list[pd.Series]:
        """The columns that these cells become."""
        unsaved = "a formula with no saved value. Open the workbook in a spreadsheet and save it"
        self.refuse(cells[cells == UNSAVED], unsaved, urgent=True)
        if kinds.max() <= CODE or (kinds == WORD).mean() > 3 / 4:
            return [cells.map(as_shown)]
        usual = kinds[kinds > CODE].mode().max()
        allowed = [usual] if usual in NOUNS else [NUMBER, QUANTITY]
        self.refuse(cells[~kinds.isin(allowed)], f"which is not a {NOUNS.get(usual, 'number')}")
        if usual == DATE or _are_dates(cells):
            return [self.dates(cells)]
        if usual == CLOCK:
            return [self.times(cells)]
        return self.quantities(cells) if QUANTITY in kinds.values else [self.numbers(cells)]

    def numbers(self, cells: pd.Series) -> pd.Series:
        tried, text = self.options.decimal or ".,", "\n".join(cells.tolist())
        if not (marks := _marks(cells) & set(tried)):
            misfits = [cells[~cells.str.fullmatch(MARKS[mark])] for mark in tried]
            self.refuse(min(misfits, key=len), "whose decimal mark is not that of the rest")
        semicolons = self.layout.grid.separator == ";"
        if len(marks) > 1 and "," in text:
            marks = self.shown - {"."} if semicolons else self.shown
        elif len(marks) > 1 and "." in text:  # 987 and 1.045 are unlikely neighbours.
            doubtful = semicolons or re.search(r"(?m)^-?[1-9]\d\d$", text)
            marks = self.shown if self.shown or doubtful else {"."}
        if len(marks) != 1:
            doubt = "whose mark could be decimal or could separate thousands"
            answers = {f"If the decimal mark is {mark!r}": {"decimal": mark} for mark in MARKS}
            self.refuse(cells[cells.str.contains("[.,]")], doubt, answers, urgent=True)
        text = re.sub(TIMES_TEN, "e", text).translate(str.maketrans(f"{RAISED}⁻−", "0123456789--"))
        plain = as_shown(re.sub(rf"[^-\deE\n{POINT}{min(marks)}]", "", text)).replace(",", ".")
        numbers = pd.Series(plain.split(), cells.index, object, cells.name).astype(float)
        codes = [code.replace(",", ".") for code in self.options.codes]
        return numbers.mask(numbers.isin(pd.to_numeric(codes, errors="coerce")))

    def quantities(self, cells: pd.Series) -> list[pd.Series]:
        """The values, and any uncertainties, under names that show the unit."""
        parts, name = cells.str.extract(f"^{FORMS[QUANTITY]}$"), str(cells.name)
        units = (parts["currency"] + parts["unit"]).str.strip()[cells != "0"]
        unit, singular = units.mode()[0], units.str.replace(r"(?<=\w{3})s$", "", regex=True)
        odd = units.index[singular != singular.mode()[0]]
        self.refuse(cells[odd], "whose unit is not that of the rest")
        suffix = f" ({unit})" if unit and not re.search(rf"\W{re.escape(unit)}\W*$", name) else ""
        if unit in ("$", "£", "¥") and self.options.decimal != ",":  # $1,200 is over a thousand.
            parts["value"] = parts["value"].str.replace(r",(?=\d{3}\b)", "", regex=True)
        found = {name: parts["sign"] + parts["value"], f"{name} uncertainty": parts["error"]}
        return [self.numbers(c.dropna().rename(n + suffix)) for n, c in found.items() if c.count()]

    def dates(self, cells: pd.Series) -> pd.Series:
        """Dates are read in each order, and only a single outcome is accepted."""
        if all(SEASON.fullmatch(c) and (int(c[:4]) + 1) % 100 == int(c[-2:]) for c in cells):
            self.refuse(cells, "which is a season. Write its first year alone", {})
        orders = {None: list(ORDERS), True: ["day"], False: ["month"]}[self.options.day_first]
        readings = pd.DataFrame()
        for first in orders if cells.str.match(SHORT_DATE).any() else ["month"]:
            text = cells.str.replace(SHORT_DATE, ORDERS[first], regex=True)
            swapped = text.str.match(r"(1[3-9]|[2-9]\d)/|\d+/\d{4}")  # pandas would mend these.
            text = text.mask(swapped, "").replace(TO_ISO, regex=True)
            readings[first] = pd.to_datetime(text, format="mixed", errors="coerce", utc=True)
        best, whole = readings[readings.count().idxmax()], readings.dropna(axis=1)
        self.refuse(cells[best.isna()], "which is not a date")
        answers = {f"If the {k} is first": {"day_first": k == "day"} for k in whole if k != "year"}
        doubt = "where the order of day, month and year is unclear"
        self.refuse(cells[whole.ne(best, axis=0).any(axis=1)], doubt, answers)
        return best.dt.tz_localize(None).rename(cells.name)

    def times(self, cells: pd.Series) -> pd.Series:
        text = cells.replace({r"^(\d+:\d\d[.,])": r"0:\1", r",(?=\d)": "."}, regex=True)
        bare, halves = text.str.fullmatch(r"\d+:\d\d"), text.str.contains("[mM]")
        self.refuse(cells[bare & ~bare.all()], "which could be hours or minutes")
        times = pd.to_timedelta(text.mask(bare, text + ":00").mask(halves), errors="coerce")
        clock = pd.to_datetime("1970-01-01 " + text[halves], format="mixed", errors="coerce")
        times = times.fillna(clock - pd.Timestamp(0)) if halves.any() else times
        self.refuse(cells[times.isna()], "which is not a time")
        dial = DAY / 2 if times.between(HOUR, 13 * HOUR, "left").all() and not halves.any() else DAY
        if times.max() < DAY and (times.diff().dropna() % dial < dial / 4).all():
            times += dial * (times < times.shift()).cumsum()  # A log passes midnight, or 12:59.
        # 1:30 is 1.5 hours or 1.5 minutes: 1.5 either way.
        return (times / HOUR).rename(f"{cells.name} (hours or minutes)") if bare.all() else times


def _unique(name: str, taken: Collection[str]) -> str:
    copies = (f"{name} ({n})" for n in range(2, len(taken) + 3))
    return name if name not in taken else next(copy for copy in copies if copy not in taken)


def convert(layout: Layout) -> tuple[pd.DataFrame, dict[str, Question]]:
    """The table, and the question raised by each column that had to stay as text."""
    names, cells, kinds = layout.names(), layout.cells, layout.kinds.loc[layout.body]
    reader = Reader(layout)
    table: dict[str, pd.Series] = {}
    questions = {}
    for at, name in names.items():
        name, filled = _unique(name, table), kinds[at][kinds[at] != BLANK]
        text = cells[at][filled.index].rename(name)
        try:
            for column in reader.read(text, filled):
                taken = {*table, *names.values()} - {name}
                table[_unique(column.name, taken)] = column
        except Question as question:
            table[name], questions[name] = text.map(as_shown), question
    return pd.DataFrame(table, layout.body), questions
