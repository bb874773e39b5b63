"""A simple way in which every result of a learner's function differs from the right one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..inputs import Array
from .kinds import ORDINALS
from .numbers import floats, same, show

CHANGES: dict[str, Callable[[Array], Any]] = {
    "The size is right, but the sign is not.": np.negative,
    "That is the square of the answer. Take the square root.": np.square,
    "That is the square root of the answer.": np.sqrt,
    "That is a percentage. Return a fraction.": lambda w: 100 * w,
    "That is upside down: 1 divided by the answer.": lambda w: 1 / w,
    "The rows and columns are swapped.": np.transpose,
}


@np.errstate(all="ignore")
def pattern(results: Sequence[Any], wanted: Sequence[Any], sizes: Sequence[int]) -> str:
    """`sizes` holds the number of points in each case."""

    def always(change: Callable[[Array], Any], relative: float = 1e-6) -> bool:
        return all(same(r, change(np.array(w)), 1e-9, relative) for r, w in zip(results, wanted))

    if named := [why for why, change in CHANGES.items() if always(change)]:
        return named[0]
    for got, right in zip(map(floats, results), map(np.array, wanted)):
        if got is None:
            return "Return plain numbers."
        if got.size != right.size:
            counts = f"Numbers returned: {got.size}. Numbers needed: {right.size}."
            return f"{counts} Is a sum missing?" if right.size == 1 else counts
        if got.shape != right.shape:
            return f"The result has the shape {got.shape}, and it should have {right.shape}."
    if any(always(lambda w, d=digits: np.round(w, d)) for digits in range(8)):  # type: ignore[misc]
        return "The formula is right, but the result is rounded. Round only when you print."
    if all(np.shape(w) == (2,) for w in wanted):
        if always(lambda w: w[::-1]):
            return "The two results are right, but they are in the wrong order."
        for nth, ours, theirs in zip(ORDINALS, zip(*map(np.ravel, results)), zip(*wanted)):
            if same(ours, theirs):
                return f"The {nth} result is always right. Check the other one."
    if all(np.ndim(w) == 0 for w in wanted) and (why := _factor(results, wanted, sizes)):
        return why
    if always(lambda w: w, 0.02):
        return "It is always close. Look for a rounded number, and round only when you print."
    return ""


def _factor(results: Sequence[Any], wanted: Sequence[Any], sizes: Sequence[int]) -> str:
    ratios = np.array([*map(floats, results)]) / wanted
    if same(ratios, np.full(len(ratios), ratios[0]), 0):
        return f"That is always {show(ratios[0])} times the answer."
    if same(ratios, 1 / np.array(sizes)):
        return "That is a mean, and a sum is needed. Do not divide by n."
    by_size = dict(zip(sizes, ratios))
    if same(ratios, [by_size[size] for size in sizes], 0):
        return (
            "It is wrong by a factor that depends only on the number of points. Check each n, "
            "n − 1 or n − 2, and look for a fixed number where len(x) belongs."
        )
    return ""
