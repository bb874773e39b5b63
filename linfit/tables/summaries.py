"""Know a summary by its arithmetic, once a label has set its row apart."""

import re
import warnings
from collections import Counter
from dataclasses import replace

import numpy as np

from ..inputs import Array
from .blocks import Block, Mask, Rows, series_of
from .kinds import BLANK, CLOCK, DATE, QUANTITY, WORD

NEAR_THE_TOP, NEAR_THE_END = 3, 8  # rows
MOST_COLUMNS = 12
MOST_IN_GROUPS = 500  # rows that are searched for subtotals
# What arithmetic cannot see: a weighted mean, a total of more than the file has, a fit's results.
UNSEEN = re.compile(
    r"""(?ix) ( (\w+\ )?((sub)?total|average|mean|quartile) | median | st\w*\.?\ ?dev\w* | iqr
    | slope | intercept | gradient | uncertainty | difference | all(\ students)? | overall | world
    | (min|max)imum | points\ possible | out\ of | mittelwert | [合总]计 | 平?均值 ) \W*(\(.*\))?"""
)


def last_place(digits: str) -> float:
    """The worth of the last digit shown: 0.01 for 1.20."""
    shown = re.fullmatch(r"-?\d*\.?(\d*)(?:[eE]([-+]?\d\d?))?", digits)
    return 10.0 ** (int(shown[2] or 0) - len(shown[1])) if shown else np.nan


def _totals(row: Array, places: Array, others: Array) -> Mask:
    """Which cells are the sum or the mean of their columns, to the digits shown."""
    n, total = np.isfinite(others).sum(axis=0), np.nansum(others, axis=0)
    slack = np.where(places < 1, np.sqrt(n), 1) * places / 2  # Its parts may be rounded too.
    is_mean = abs(row - total / np.maximum(n, 1)) <= 0.501 * places + 1e-12 * abs(row)
    return (abs(row - total) <= slack + 1e-12 * abs(row)) | is_mean


def _evidence(row: Array, places: Array, others: Array) -> int:
    """How many cells hold one statistic of the others, if that is more than do not."""
    n, least, largest = np.isfinite(others).sum(axis=0), np.nanmin(others, 0), np.nanmax(others, 0)
    sd = np.nanstd(others, axis=0, ddof=1)
    spreads = [largest - least, sd**2, sd, sd * np.sqrt(1 - 1 / n), sd / np.sqrt(n)]
    one_digit = (places == 1) & (abs(row) < 10)  # It says too little, unless it is exact.
    near = np.where(one_digit, 0, 0.501 * places) + 1e-12 * abs(row)
    picked = abs(row - [least, np.nanmedian(others, axis=0), largest, n]) <= near
    picked &= picked.sum(axis=1, keepdims=True) > 1  # Any one reading can equal another.
    matches = np.vstack([_totals(row, places, others), abs(row - spreads) <= near, picked])
    telling = (row != 0) & ((others == row).sum(axis=0) <= np.maximum(1, n / 10))  # It is rare.
    found, misses = (matches & telling).sum(axis=1), (~matches & np.isfinite(row)).sum(axis=1)
    return int(found[found > misses].max(initial=0))


def _at_the_end(values: Array, places: Array, labelled: Mask, own: Mask, most: int) -> int:
    """How many of the last rows are summaries. Half must match, and one have its own label."""
    best = 0, 0  # the evidence beyond one cell in each row, and the number of rows
    for k in range(1, min(most, len(values) - 3) + 1):
        if labelled[-k:].all() and own[-k:].any():
            found = [_evidence(values[at], places[at], values[:-k]) for at in range(-k, 0)]
            if 2 * found.count(0) <= k <= sum(found):
                best = max(best, (sum(found) - found.count(0), k))
    return best[1]


def _subtotals(values: Array, places: Array, labelled: Mask) -> list[int]:
    """Rows that each hold the sum or mean of a group above, if such groups fill the table."""
    found, start = [], 0
    for at in np.flatnonzero(labelled & np.isfinite(values).any(axis=1)).tolist():
        row, group = values[at], values[start:at]
        is_new = len(group) > 1 and not (group == row).all(axis=1).any()
        if is_new and (_totals(row, places[at], group) | np.isnan(row)).all():
            found.append(at)
            start = at + 1
    fills = len(found) > 1 and start >= len(values) - 1
    return [*found, *range(start, len(values))] if fills else []


def _is_even(column: Array) -> bool:
    """Even steps show that every row belongs."""
    steps = np.diff(column)
    return bool(steps[0] and (abs(steps - steps[0]) <= 1e-6 * abs(steps[0])).all())


def is_bare_total(columns: list[Array], places: Array) -> bool:
    """Is the last row the sum or mean of four or more others, in every column?"""
    if len(columns[0]) < 5 or not all(_totals(c[-1], p, c[:-1]) for c, p in zip(columns, places)):
        return False
    # In a single column, one reading is often the mean of the others.
    is_telling = len(columns) > 1 or columns[0][-1] > np.nanmax(columns[0][:-1]) > 0
    return bool(is_telling) and not any(map(_is_even, columns))


def _ends(length: int, each: int) -> Mask:
    return np.minimum(np.arange(length), np.arange(length)[::-1]) < each


def _by_arithmetic(table: Block, labelled: Mask, own: Mask) -> Rows:
    """A bare total, or else subtotals, or else the labelled summaries at either end."""
    rows, columns = table.rows, np.flatnonzero(table.usual >= QUANTITY)[:MOST_COLUMNS]
    if len(rows) < 4 or not len(columns):
        return rows[:0]
    values = np.transpose([table.numbers(at) for at in columns])
    ends, places = _ends(len(rows), MOST_IN_GROUPS), np.full_like(values, np.nan)
    shown = replace(table, rows=rows[ends])
    places[ends] = np.transpose([list(map(last_place, shown.digits(at))) for at in columns])
    is_dated = np.isin(table.kinds[rows[-1]], [DATE, CLOCK]).any()
    if not (own[-1] or is_dated) and is_bare_total(list(values.T), places[-1]):
        return rows[-1:]
    if columns[0] == table.left and (np.diff(values[:, 0]) == 1).all():
        values, places = values[:, 1:], places[:, 1:]  # It numbers every row, whatever the row is.
    if not values.size or any(map(_is_even, values.T)):
        return rows[:0]
    if len(rows) <= MOST_IN_GROUPS and (found := _subtotals(values, places, labelled)):
        return rows[found]
    end = len(rows) - _at_the_end(values, places, labelled, own, NEAR_THE_END)
    up = np.s_[end - 1 :: -1]  # The top is the end of the rest, read upwards.
    top = _at_the_end(values[up], places[up], labelled[up], own[up], NEAR_THE_TOP)
    return np.append(rows[:top], rows[end:])


def _own_labels(table: Block, labels: Mask) -> Mask:
    """The labels near either end that are in no series, as Mean is below S1, S2 and S3."""
    own = labels & _ends(len(labels), NEAR_THE_END)[:, None]
    for at in np.flatnonzero(own.any(axis=0)):
        cells = table.cells[table.rows, at]
        series = Counter(map(series_of, cells[_ends(len(cells), MOST_IN_GROUPS)]))
        for k in np.flatnonzero(own[:, at]):
            own[k, at] = series[series_of(cells[k])] <= (1 if cells[k] else NEAR_THE_END)
    return own


def _by_words(table: Block, labels: Mask, own: Mask) -> Rows:
    """A word such as Total counts as a row's own label, or in the first column of some rows."""
    found = own & (np.arange(own.shape[1]) <= table.usual.nonzero()[0][-1])  # Notes lie beyond.
    found[:, table.left] = labels[:, table.left]
    found[found] = [bool(UNSEEN.fullmatch(cell)) for cell in table.cells[table.rows][found]]
    found[:, table.left] &= own[:, table.left] | ~found[:, table.left].all()
    return table.rows[found.any(axis=1)]


def summaries(table: Block) -> Rows:
    """The rows that summarise the others. An empty cell can be a label too."""
    kinds = table.kinds[table.rows]
    may_name = (table.usual == WORD) | (np.arange(kinds.shape[1]) == table.left)
    labels = (kinds == WORD) | ((kinds == BLANK) & may_name)
    own = _own_labels(table, labels)
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", RuntimeWarning)  # An empty column has no statistics.
        found = _by_arithmetic(table, labels.max(axis=1), own.max(axis=1))
    return np.union1d(found, _by_words(table, labels, own))
