"""The t, F and χ² distributions. SciPy works them out, and is loaded only when it is needed.

Where the noise is known and not estimated, the degrees of freedom are infinite. Then t is the
normal distribution, and F is χ² divided by its own degrees of freedom.
"""

from functools import cache
from math import erfc, inf, sqrt
from numbers import Real
from typing import Any

import numpy as np

from ..inputs import Array, DataError


@cache
def special() -> Any:
    """scipy.special. stdtr is the t distribution's area below a value, and stdtrit its inverse.
    fdtrc and chdtrc are the areas above one, for F and χ²."""
    import scipy.special

    return scipy.special


def two_tails(dof: float, t: Array) -> Array:
    """The area that is farther from 0 than t, on both sides."""
    if dof == inf:
        return np.array([erfc(abs(z) / sqrt(2)) for z in t])
    return 2.0 * special().stdtr(float(dof), -np.abs(t))


def t_multiplier(dof: float, level: float = 0.95) -> float:
    """t*, such that this share of the area lies between −t* and t*."""
    if not (isinstance(level, Real) and 0 < level < 1):
        raise DataError("level must lie between 0 and 1, such as 0.95, not {level!r}.", level=level)
    if dof == inf:
        from statistics import NormalDist

        return -NormalDist().inv_cdf((1 - level) / 2)
    return float(special().stdtrit(dof, (1 + level) / 2))


def chi_squared_tail(dof: float, value: float) -> float:
    return float(special().chdtrc(dof, value))


def f_tail(top: float, bottom: float, f: float) -> float:
    return (
        chi_squared_tail(top, top * f) if bottom == inf else float(special().fdtrc(top, bottom, f))
    )
