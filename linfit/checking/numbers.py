"""Compare and show the numbers in an answer, however they are wrapped."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import numpy as np

from ..inputs import Array
from ..support.languages import tr


def is_blank(answer: Any) -> bool:
    """Are the exercise's three dots still there?"""
    parts = answer if isinstance(answer, tuple | list) else [answer]
    return any(part is ... for part in parts)


def floats(answer: Any) -> Array | None:
    try:
        array = np.asarray(answer)
        kind = array.dtype.kind
        if kind not in "biufO" or kind == "O" and any(cell is None for cell in array.flat):
            return None
        return array.astype(float).squeeze()
    except Exception:  # An answer can be any object, and so can fail in any way.
        return None


def same(answer: Any, target: Any, absolute: Any = 1e-9, relative: float = 1e-6) -> bool:
    got, wanted = floats(answer), floats(target)
    if got is None or wanted is None or got.shape != wanted.shape:
        return False
    with np.errstate(all="ignore"):
        close = np.isfinite(wanted) & (abs(got - wanted) <= absolute + relative * abs(wanted))
    return bool((close | np.isnan(got) & np.isnan(wanted)).all())


def last_figure(value: float) -> float:
    """The worth of the last digit that is not 0: 0.01 for 2.75, and 100 for 300."""
    digits, _, power = np.format_float_scientific(value).partition("e")
    return 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))


def last_place(value: float) -> float:
    """The worth of the last digit written: 0.01 for 2.75, and 1 for 300."""
    return min(1, last_figure(value))


def nth_figure(value: float, n: int) -> float:
    """The worth of a significant figure: the third of 2430 is worth 10."""
    return 10.0 ** (Decimal(f"{value:.12g}").adjusted() - n + 1)


def _round_like(number: float, model: Decimal) -> float:
    """Round to the last place of the model. A half goes up, as it does on paper."""
    return float(Decimal(f"{number:.12g}").quantize(model, ROUND_HALF_UP))


def as_reported(numbers: Any) -> list[Array]:
    """An uncertainty, or a value and its uncertainty, rounded as lesson 12 teaches.

    The uncertainty keeps two significant figures, or one, and the value goes to the same place.
    """
    uncertainty = np.ravel(numbers)[-1]
    places = [Decimal(f"{uncertainty:.{figures - 1}e}") for figures in (2, 1)]
    forms = [[_round_like(number, place) for number in np.ravel(numbers)] for place in places]
    return [np.array(form).reshape(np.shape(numbers)) for form in forms]


def show(value: Any) -> str:
    array = floats(value)
    if isinstance(value, str):
        return repr(value[:80])
    if array is None:
        return tr("a value of type {type}", type=type(value).__name__)
    if array.ndim == 0:
        return f"{array:z.6g}" if abs(array) < 1e6 else f"{array:.12g}"
    return f"[{', '.join([*map(show, array[:6]), *(['…'] if len(array) > 6 else [])])}]"
