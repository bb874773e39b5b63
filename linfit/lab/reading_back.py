"""An unknown's x, from readings of its y (lesson 12)."""

from numbers import Real
from typing import Any

import numpy as np
from scipy.optimize import brentq

from ..inputs import Array, DataError
from ..support.weighting import of_readings
from .curves import Curve
from .results import Noise


def mean_reading(curve: Curve, noise: Noise, readings: Any, sigma: Any) -> Any:
    """The readings' mean, as an uncertain number. By default they are as noisy as the standards."""
    values, _ = of_readings(None, readings, None, None)
    mean, m, points = float(values.mean()), len(values), curve.points
    if isinstance(sigma, Real) and 0 <= float(sigma) < np.inf:
        return mean + Noise().error(float(sigma) / m**0.5)
    if sigma is not None or (points.bars and np.ndim(points.bars.size)):
        raise DataError("Give the uncertainty of one reading as a number, such as sigma=0.02.")
    if points.bars:
        return mean + noise.error(curve.s * float(points.bars.at(np.array(mean))) / m**0.5)
    if not (repeated := int(np.sum(points.repeats - 1))):
        return mean + noise.error(curve.s / m**0.5)
    # s is the noise of a mean of trials, which may share an error. Fewer readings have more.
    within = np.nansum((points.trials - points.y[:, None]) ** 2) / repeated
    more = within * max(1 / m - np.mean(1 / points.repeats), 0)
    return mean + noise.error(curve.s) + Noise(repeated).error(float(more**0.5))


def crossing(curve: Curve, height: float) -> float:
    """Where the curve has this height: among the points, or else as near to them as can be."""

    def gap(x: Any) -> Array:
        return curve.at(np.atleast_1d(x), curve.p) - height

    low, high = curve.points.x.min(), curve.points.x.max()
    beyond = (high - low or abs(high)) * np.geomspace(1e-3, 1e3, 200)
    grid = np.r_[low - beyond[::-1], np.linspace(low, high, 500), high + beyond]
    signs = np.sign(gap(grid))
    found = []
    for i in np.flatnonzero((signs[:-1] * signs[1:] < 0) | (signs[1:] == 0)):
        x = brentq(lambda x: gap(x)[0], grid[i], grid[i + 1], xtol=1e-15 * beyond[0], disp=False)
        if abs(gap(x)[0]) <= 1e-6 * np.abs(gap(grid[i : i + 2])).max():  # and not a jump across
            found.append(x)
    if not found or sum(low <= x <= high for x in found) > 1:
        raise DataError(
            "The fit reaches {height:g} at no x, or at more than one, so it cannot be read back.",
            height=height,
        )
    return min(found, key=lambda x: max(low - x, x - high))
