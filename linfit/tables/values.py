"""Read each column of text as labels, dates, times or numbers. One that cannot be, stays text."""

import re
from collections.abc import Collection

import pandas as pd

from .kinds import (
    BLANK,
    CLOCK,
    CODE,
    DATE,
    MARKS,
    NUMBER,
    PATTERNS,
    QUANTITY,
    UNSAVED,
    WORD,
    as_shown,
    shapes,
)
from .layout import Layout
from .options import Options, Question

ORDERS = {"day": r"\2/\1/\3", "month": r"\1/\2/\3", "year": r"\2/\3/\1"}  # each to month first
HOUR, DAY = pd.Timedelta(hours=1), pd.Timedelta(days=1)


class UnclearNumbers(Question):
    """The file does not say what a whole column's numbers are."""


def _at(cells: pd.Series) -> str:
    cell = as_shown(cells.iloc[0])[:40]
    return f"Row {cells.index[0]} of the file has {cell!r} in the column {cells.name}"


def _refuse(odd: pd.Series, fault: str, options: Options) -> None:
    """Any odd cells keep a column from being read, until corrected or declared missing."""
    answers = {"To count such cells as missing": {"missing": [*options.codes, *odd.unique()]}}
    if UNSAVED in odd.values:
        cure = "a formula with no saved value. Open the workbook in a spreadsheet and save it."
        raise UnclearNumbers(f"{_at(odd[odd == UNSAVED])}, {cure}", answers)
    if len(odd):
        raise Question(f"{_at(odd)}, {fault}.", answers if odd.nunique() <= 20 else {})


def _dates_in_order(cells: pd.Series, order: str) -> pd.Series:
    text = cells.str.replace(r"^(\d\d?)[-/.](\d\d?)[-/.](\d+)", order, regex=True)
    text = text.mask(text.str.match(r"(1[3-9]|[2-9]\d)/|\d+/\d{4}"))  # pandas would swap these.
    to_iso = {r"^(\d+)/(\d+)/(\d{4})": r"\3-\1-\2", "[年月]": "-", "日|(GMT|UTC)(?=[-+])": ""}
    for old, new in to_iso.items():
        text = text.str.replace(old, new, regex=True)
    return pd.to_datetime(text, format="mixed", errors="coerce", utc=True).dt.tz_localize(None)


def _dates(cells: pd.Series, options: Options) -> pd.Series:
    """Dates are read in each order, and only a single outcome is accepted."""
    if all(re.fullmatch(r"\d{4}-\d\d", c) and (int(c[:4]) + 1) % 100 == int(c[5:]) for c in cells):
        raise Question(f"{_at(cells)}, which is a season. Write its first year alone.")
    orders = {None: list(ORDERS), True: ["day"], False: ["month"]}[options.day_first]
    if not cells.str.match(r"\d\d?[-/.]\d").any():
        orders = ["month"]  # Every order would give the same.
    readings = {first: _dates_in_order(cells, ORDERS[first]) for first in orders}
    best = max(readings.values(), key=pd.Series.count)
    _refuse(cells[best.isna()], "which is not a date", options)
    whole = {first: dates for first, dates in readings.items() if dates.notna().all()}
    if (differ := pd.DataFrame(whole).ne(best, axis=0).any(axis=1)).any():
        answers = {f"If the {k} is first": {"day_first": k == "day"} for k in whole if k != "year"}
        raise Question(
            f"{_at(cells[differ])}: the order of day, month and year is unclear.", answers
        )
    return best


def _times(cells: pd.Series, options: Options) -> dict[str, pd.Series]:
    text = cells.str.replace(",", ".").str.replace(r"^(\d+:\d\d\.)", r"0:\1", regex=True)
    bare, halves = text.str.fullmatch(r"\d+:\d\d"), text.str.contains("[mM]")
    _refuse(cells[bare & ~bare.all()], "which could be hours or minutes", options)
    times = pd.to_timedelta(text.mask(bare, text + ":00").mask(halves), errors="coerce")
    clock = pd.to_datetime("1970-01-01 " + text[halves], format="mixed", errors="coerce")
    times = times.fillna(clock - pd.Timestamp(0)) if halves.any() else times
    _refuse(cells[times.isna()], "which is not a time", options)
    dial = DAY / 2 if times.between(HOUR, 13 * HOUR, "left").all() and not halves.any() else DAY
    if times.max() < DAY and (times.diff().dropna() % dial < dial / 4).all():
        times += dial * (times < times.shift()).cumsum()  # A log passes midnight, or 12:59.
    if bare.all():  # 1:30 is 1.5 hours or 1.5 minutes: 1.5 either way.
        return {f"{cells.name} (hours or minutes)": times / HOUR}
    return {str(cells.name): times}


def _quantities(cells: pd.Series, options: Options) -> dict[str, pd.Series]:
    """The text of the values, and of any uncertainties, under names that show the unit."""
    parts = cells.str.extract(f"^{PATTERNS[QUANTITY].pattern}$")
    units = (parts["currency"] + parts["unit"]).str.strip()[cells != "0"]
    unit, name = units.mode()[0], str(cells.name)
    _refuse(cells[units.index[units != unit]], "whose unit is not that of the rest", options)
    suffix = f" ({unit})" if unit and not re.search(rf"\W{re.escape(unit)}\W*$", name) else ""
    if unit in ("$", "£", "¥") and options.decimal != ",":  # In $1,200 the comma groups thousands.
        parts["value"] = parts["value"].str.replace(r",(?=\d{3}\b)", "", regex=True)
    columns = {name + suffix: parts["sign"] + parts["value"]}
    if len(errors := parts["error"].dropna()):
        columns[f"{name} uncertainty{suffix}"] = errors
    return columns


def _numbers(cells: pd.Series, marks: set[str], shown: set[str], layout: Layout) -> pd.Series:
    """`marks` are the decimal marks that suit this column, and `shown` those that others need."""
    options, semicolons = layout.options, layout.grid.separator == ";"
    if not marks:
        misfits = [cells[cells.map(MARKS[m].fullmatch).isna()] for m in options.decimal or MARKS]
        _refuse(min(misfits, key=len), "whose decimal mark is not that of the rest", options)
    text = "\n".join(cells.tolist())
    if len(marks) > 1 and re.search("[.,]", text):
        if "," in text:
            marks = shown - {"."} if semicolons else shown
        else:  # 987 and 1.045 are unlikely neighbours.
            doubtful = semicolons or cells.str.fullmatch(r"-?[1-9]\d\d").any()
            marks = shown if shown or doubtful else {"."}
        if len(marks) != 1:
            doubt = "whose mark could be decimal or could separate thousands."
            answers = {f"If the decimal mark is {mark!r}": {"decimal": mark} for mark in MARKS}
            raise UnclearNumbers(f"{_at(cells[cells.str.contains('[.,]')])}, {doubt}", answers)
    text = re.sub(rf"[^-−\deE\n{min(marks)}]", "", text).replace(",", ".").replace("−", "-")
    numbers = pd.Series(text.split(), cells.index, object).astype(float)
    codes = pd.to_numeric([code.replace(",", ".") for code in options.codes], errors="coerce")
    return numbers.mask(numbers.isin(codes))


def _read(cells: pd.Series, kinds: pd.Series, options: Options) -> dict[str, pd.Series]:
    """What a column of values becomes, by name. Numbers stay as text until the mark is known."""
    usual = kinds[kinds > CODE].mode().max()
    allowed = [usual] if usual in (DATE, CLOCK) else [NUMBER, QUANTITY]
    noun = {DATE: "date", CLOCK: "time"}.get(usual, "number")
    _refuse(cells[~kinds.isin(allowed)], f"which is not a {noun}", options)
    compact = (re.fullmatch(r"(19|20)\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])", cell) for cell in cells)
    if usual == DATE or (len(cells) and all(compact)):
        return {str(cells.name): _dates(cells, options)}
    if usual == CLOCK:
        return _times(cells, options)
    return _quantities(cells, options) if QUANTITY in kinds.values else {str(cells.name): cells}


def _unique(name: str, taken: Collection[str]) -> str:
    copies = (f"{name} ({n})" for n in range(2, len(taken) + 3))
    return name if name not in taken else next(copy for copy in copies if copy not in taken)


def convert(layout: Layout) -> tuple[pd.DataFrame, dict[str, Question]]:
    """The table, and the question raised by each column that had to stay as text."""
    options, names = layout.options, layout.names()
    table: dict[str, pd.Series] = {}
    questions, marks = {}, {}
    for place, name in names.items():
        name, kinds = _unique(name, table), layout.kinds[place][layout.body]
        kinds = kinds[kinds != BLANK]
        cells = layout.cells[place][kinds.index].rename(name)
        only_words = kinds.max() <= CODE and UNSAVED not in cells.values
        if only_words or (kinds == WORD).mean() > 3 / 4:
            table[name] = cells.map(as_shown)
            continue
        try:
            for new, column in _read(cells, kinds, options).items():
                new = new if new == name else _unique(new, {*table, *names.values()})
                table[new] = column.rename(new)
                if column.dtype.kind == "O":
                    text, tried = set(shapes(column)) - {""}, options.decimal or MARKS
                    marks[new] = {mark for mark in tried if all(map(MARKS[mark].fullmatch, text))}
        except Question as question:
            table[name], questions[name] = cells.map(as_shown), question
    shown = {min(found) for found in marks.values() if len(found) == 1}
    for name, found in marks.items():
        try:
            table[name] = _numbers(table[name], found, shown, layout)
        except Question as question:
            questions[name] = question
    return pd.DataFrame(table, layout.body), questions
