"""Know a summary by its arithmetic, once a label has set its row apart."""

import re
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


def totals(row: Array, places: Array, others: Array) -> Mask:
    """Which cells are the sum or the mean of their columns, to the digits shown."""
    n, total = np.isfinite(others).sum(axis=0), np.nansum(others, axis=0)
    slack = np.where(places < 1, np.sqrt(n), 1) * places / 2  # Its parts may be rounded too.
    is_mean = abs(row - total / np.maximum(n, 1)) <= 0.501 * places + 1e-12 * abs(row)
    return (abs(row - total) <= slack + 1e-12 * abs(row)) | is_mean


def _evidence(row: Array, places: Array, others: Array) -> int:
    """How many cells hold one statistic of the others, if that is more than do not."""
    n, ordered = np.isfinite(others).sum(axis=0), np.sort(others, axis=0)
    ranks = np.array([0 * n, (n - 1) // 2, n // 2, n - 1])
    least, low, high, largest = np.take_along_axis(ordered, ranks, axis=0)
    variance = np.nansum((others - np.nansum(others, axis=0) / n) ** 2, axis=0) / (n - 1)
    spreads = [
        largest - least,
        variance,
        *np.sqrt([variance, variance * (1 - 1 / n), variance / n]),
    ]
    one_digit = (places == 1) & (abs(row) < 10)  # It says too little, unless it is exact.
    near = np.where(one_digit, 0, 0.501 * places) + 1e-12 * abs(row)
    picked = abs(row - [least, (low + high) / 2, largest, n]) <= near
    picked &= picked.sum(axis=1, keepdims=True) > 1  # Any reading can equal another.
    matches = np.vstack([totals(row, places, others), abs(row - spreads) <= near, picked])
    telling = (row != 0) & ((others == row).sum(axis=0) <= np.maximum(1, n / 10))
    found, misses = (matches & telling).sum(axis=1), (~matches & np.isfinite(row)).sum(axis=1)
    return int(found[found > misses].max(initial=0))


def _at_the_end(values: Array, places: Array, labelled: Mask, own: Mask, most: int) -> int:
    """How many of the last rows are summaries. Half must match, and one have its own label."""
    best = 0, 0
    for k in range(1, min(most, len(values) - 3) + 1):
        if not labelled[-k]:
            break
        if own[-k:].any():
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
        if is_new and (totals(row, places[at], group) | np.isnan(row)).all():
            found.append(at)
            start = at + 1
    fills = len(found) > 1 and start >= len(values) - 1
    return [*found, *range(start, len(values))] if fills else []


def _is_even(column: Array) -> bool:
    steps = np.diff(column)
    return bool(steps[0] and (abs(steps - steps[0]) <= 1e-6 * abs(steps[0])).all())


def is_bare_total(columns: list[Array], places: Array) -> bool:
    """Is the last row the sum or mean of four or more others, in every column?"""
    if len(columns[0]) < 5 or not all(totals(c[-1], p, c[:-1]) for c, p in zip(columns, places)):
        return False
    if any(map(_is_even, columns)):
        return False
    if len(columns) == 1:  # One reading among several is often their mean.
        return bool(columns[0][-1] > np.nanmax(columns[0][:-1]) > 0)
    # With 1, 2, 3, 4, 10 beside its double, the last row lies on the line whatever it is.
    return bool(np.linalg.matrix_rank(np.nan_to_num([c[:-1][:100] for c in columns])) > 1)


def _by_arithmetic(table: Block, labelled: Mask, own: Mask) -> Rows:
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
    up = np.s_[end - 1 :: -1]
    top = _at_the_end(values[up], places[up], labelled[up], own[up], NEAR_THE_TOP)
    return np.append(rows[:top], rows[end:])


def _ends(length: int, each: int) -> Mask:
    return np.minimum(np.arange(length), np.arange(length)[::-1]) < each


def summaries(table: Block) -> Rows:
    """The rows that summarise the others, by their arithmetic or else by their labels."""
    rows, kinds, usual = table.rows, table.kinds[table.rows], table.usual
    may_name = (usual == WORD) | (np.arange(len(usual)) == table.left)
    labels, near = (kinds == WORD) | ((kinds == BLANK) & may_name), _ends(len(rows), NEAR_THE_END)
    own, named = np.zeros((2, len(rows)), dtype=bool)
    for at in np.flatnonzero(labels.any(axis=0)):
        cells = table.cells[rows, at]
        series = Counter(map(series_of, cells[_ends(len(rows), MOST_IN_GROUPS)]))
        for k in np.flatnonzero(near & labels[:, at]):  # A label of its own is in no series.
            if series[series_of(cells[k])] <= (1 if cells[k] else NEAR_THE_END):
                own[k] = True
                named[k] |= bool(
                    usual[at:].any() and UNSEEN.fullmatch(cells[k])
                )  # Notes lie beyond.
        if at == table.left:  # There, such a word counts in any row, unless every row has one.
            words = set(filter(UNSEEN.fullmatch, set(cells)))
            found = np.array([cell in words for cell in cells])
            named |= found & ~found.all()
    with np.errstate(all="ignore"):
        return np.union1d(_by_arithmetic(table, labels.any(axis=1), own), rows[named])
