"""For SciPy: the tails of t and χ², by adding up their curves."""

from collections.abc import Callable
from math import lgamma
from typing import Any

import numpy as np
from numpy.polynomial.legendre import leggauss

from linfit.course.quantiles import t_multiplier

from . import lacking

NODES, WIDTHS = leggauss(100)
REACH = 40  # Both curves are nothing this many of their widths from the peak.


def _area(height: Callable[[Any], Any], low: float, high: float) -> float:
    half = (high - low) / 2
    return float(half * WIDTHS @ height(low + half * (NODES + 1)))


def _t_below(dof: float, t: float) -> float:
    """With t = √dof × tan(angle), the curve is a power of the cosine."""

    def beyond(angle: float) -> float:
        end = min(np.pi / 2, angle + REACH / np.sqrt(dof))
        return _area(lambda a: np.cos(a) ** (dof - 1), angle, end)

    if not dof > 0 or np.isnan(t):
        return np.nan
    tail = beyond(np.arctan(abs(t) / np.sqrt(dof))) / beyond(0) / 2
    return tail if t < 0 else 1 - tail


def _t_with_below(dof: float, share: float) -> float:
    if not (dof > 0 and dof % 1 == 0 and 0 < share < 1):
        return np.nan
    return float(np.sign(share - 0.5) * t_multiplier(int(dof), abs(2 * share - 1)))


def _chi_squared_above(dof: float, value: float) -> float:
    """The curve of u = √χ² peaks near √dof, and is less than 1 wide."""
    if not dof > 0:
        return np.nan
    value = min(value, 1e100)
    scale, peak = lgamma(dof / 2) + (dof / 2 - 1) * np.log(2), np.sqrt(dof)
    start = max(np.sqrt(value), peak - REACH / 4)
    end = max(start, peak) + REACH / 4
    return _area(lambda u: np.exp((dof - 1) * np.log(u) - u**2 / 2 - scale), start, end)


def _for_arrays(function: Callable[[float, float], float]) -> Callable[[Any, Any], Any]:
    return lambda dof, values: np.vectorize(function, otypes=[float])(dof, values)[()]


SPECIAL = {
    "stdtr": _for_arrays(_t_below),
    "stdtrit": _for_arrays(_t_with_below),
    "chdtrc": _for_arrays(_chi_squared_above),
}


class TDistribution:
    __getattr__ = lacking("scipy.stats.t")

    def __init__(self, df: int) -> None:
        self.df = df

    def cdf(self, t: Any) -> Any:
        return SPECIAL["stdtr"](self.df, t)

    def sf(self, t: Any) -> Any:
        return self.cdf(np.negative(t))

    def ppf(self, share: Any) -> Any:
        return SPECIAL["stdtrit"](self.df, share)
