"""Spot a row of totals or means. Fitted as one more point, it would be a very influential one."""

import re

import numpy as np
import pandas as pd

from ..inputs import DataError

TOTAL = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|sum|summe|合计|总计)\W*")
SUMMARY = re.compile(r"(?i)\b(?:total|sum|mean|average|avg|median|sd|stdev)s?\b|平均")


def refuse_totals(table: pd.DataFrame) -> None:
    labels, numbers = (
        table.select_dtypes(exclude=["number", "datetime"]),
        table.select_dtypes("number"),
    )
    suspects = [
        row
        for _, column in labels.items()
        for row, label in column.dropna().drop_duplicates().items()
        if TOTAL.fullmatch(label)
    ]
    for k in range(max(len(table) - 8, 2), len(table)):
        values, above = numbers.iloc[k].dropna(), numbers.iloc[:k]
        sums = np.isclose(values, above.sum()[values.index], rtol=1e-4, atol=0) & (values != 0)
        means = np.isclose(values, above.mean()[values.index], rtol=2e-3, atol=0)
        labelled = any(SUMMARY.search(label) for label in labels.iloc[k].dropna())
        set_apart = table.index[k] - table.index[k - 1] > np.diff(table.index[:k]).max()
        # 0, 10, 20, 30 ends in its own sum, but only because it goes up in even steps.
        steps = np.diff(numbers.iloc[max(k - 3, 0) : k + 1], axis=0)
        last = k == len(table) - 1 and k > 2 and not np.isclose(steps, steps[0]).all(axis=0).any()
        if len(values) and (
            (labelled and (sums.any() or means.all()))
            or (set_apart and (sums.all() or means.all()))
            or (last and sums.all())
        ):
            suspects.append(table.index[k])
    if suspects:
        raise DataError(
            f"Row {min(suspects)} of the file looks like a totals row, which is no observation. "
            "Delete it and any like it. If it is real data, relabel it or move it higher up."
        )
