"""Spot rows of totals or means. Fitted as observations, they would be very influential ones."""

import re

import numpy as np
import pandas as pd

from .kinds import NUMBER, WORD

_TOTALS = r"(?:grand |sub-?)?totals?|sum|summe|gesamt|suma|[合总小]计"
_MEANS = (
    r"mean|average|avg|ave|median|mittel(?:wert)?|durchschnitt|moyenne|m[ée]dia|promedio"
    r"|平?均值|平均分?|中位数"
)
_OTHERS = (
    r"s\.?d|sem?|st(?:andar)?d?\.? ?(?:dev|err)\w*|std|var(?:iance)?|min(?:imum)?"
    r"|max(?:imum)?|range|mode|count|slope|intercept|standardabweichung|[ée]cart.type"
    r"|标准差|最[大小]值"
)
TOTAL = re.compile(rf"(?i)(?:{_TOTALS})\W*")
MEAN, LABEL = [  # with room for a word on either side, as in "Class average (cm)"
    re.compile(rf"(?i)(?:\w+ )?(?:{words})\b\W*(?:\w+\W*)?")
    for words in (_MEANS, f"{_TOTALS}|{_MEANS}|{_OTHERS}")
]


def _plain(column: pd.Series) -> pd.Series:
    """Numbers, near enough: units and grouping are dropped, and a comma is a decimal mark."""
    try:
        return column.astype(float)
    except ValueError:
        text = column.replace({r"[^\d.,eE-]|,(?=\d{3}[.,])": "", ",": "."}, regex=True)
        return pd.to_numeric(text, errors="coerce")


def _arithmetic(numbers: np.ndarray, written: pd.Series) -> tuple[bool, bool, bool]:
    """Is a block's last row the sum of the others? Their mean? Are its columns distinct?"""
    known = np.isfinite(numbers[-1]) & np.isfinite(numbers[:-1]).any(axis=0)
    last, above = numbers[-1, known], numbers[:-1, known]
    if len(above) < 2 or not last.any():
        return False, False, False
    places = np.array([len("".join(re.findall(r"[.,](\d+)", c))) or 3 for c in written[known]])
    return (
        np.allclose(last, np.nansum(above, axis=0), rtol=1e-9, atol=0),
        bool((np.abs(last - np.nanmean(above, axis=0)) <= 0.51 * 10.0**-places).all()),
        np.linalg.matrix_rank(np.nan_to_num(above, posinf=0, neginf=0))
        > 1,  # 0, 1, 2, 3, 6 and its double are one chance
    )


def summary_rows(
    cells: pd.DataFrame, kinds: pd.DataFrame, numeric: pd.Index, apart: pd.Series
) -> list[int]:
    """Rows that a label or their own arithmetic shows to be summaries, and any few that follow."""
    # A label to the right of the values is a remark, unless every row has one there.
    n, labelling = len(cells), (cells.columns <= numeric[-1]) | (kinds == WORD).all()
    counts = pd.Series(
        cells.loc[:, labelling].to_numpy()[kinds.loc[:, labelling] == WORD]
    ).value_counts()
    labels = [word for word in counts.index if LABEL.fullmatch(word) or word[-1] in ":="]
    marked = cells.loc[:, labelling].isin(labels).any(axis=1).to_numpy()
    numbers = cells[numeric].apply(_plain).to_numpy(dtype=float)
    found: list[int] = []
    for place in sorted({*np.flatnonzero(marked)[-50:], *range(max(n - 8, 3), n)}):
        row, start = kinds.iloc[place], found[-1] + 1 if found else 0
        sums, means, twice = _arithmetic(numbers[start : place + 1], cells.iloc[place][numeric])
        unlike = apart.iloc[place] or (row < kinds.iloc[:place].min().clip(upper=NUMBER)).any()
        if marked[place]:  # Max can be a student, SD a state and "average" a rating.
            label = next(cell for cell in cells.iloc[place] if cell in labels)
            placed = marked[place:].all() or (n - place <= 8 and MEAN.fullmatch(label))
            by_label = (
                TOTAL.fullmatch(label) or (counts[label] == 1 and placed) or place - 1 in found
            )
            is_summary = by_label or sums or means or (unlike and place > 0)
        else:
            worded, is_last = (row == WORD).any(), place == n - 1
            is_sum = sums and (unlike or (is_last and (twice or worded)))
            is_summary = is_sum or (means and (unlike or (twice and worded)))
        if is_summary:
            found.append(place)
    if found and found[-1] > 1 and n - found[-1] <= 6:
        found += range(found[-1] + 1, n)
    return cells.index[found].tolist()
