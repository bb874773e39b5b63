"""The best curve: from several starts, and with weights that come from the curve itself."""

from dataclasses import replace
from itertools import islice, product
from math import sqrt

import numpy as np

from ..inputs import Array, DataError
from ..support.languages import listing
from .curves import Curve
from .models import Model
from .points import Points
from .search import scan

MOST_TRIED = 1000  # Scattered starts are tried on no more points than this.


def _sigma_y(points: Points, heights: Array) -> Array:
    """The σ of each point, if the true curve has these heights."""
    if points.bars is None:
        return np.ones_like(heights)
    sigma = points.bars.at(heights) / np.sqrt(points.repeats)
    wrong = sigma <= 1e-12 * sigma.max()
    if points.sigma_x is not None:
        wrong = (wrong & (points.sigma_x == 0)) | (np.minimum(sigma, points.sigma_x) < 0)
    if wrong.any():
        raise DataError(
            "The uncertainty is 0 or negative in {rows}, and no measurement is exact. Give such a "
            "row an error bar of its own, in a column, or leave it out.",
            rows=points.rows(wrong),
        )
    return sigma


def _starts(points: Points, model: Model) -> list[Curve]:
    """Curves to start from. There is no fit yet, so σ comes from the readings."""
    x, y, names = points.x, points.y, model.parameters
    needed = max(len(names) + (points.bars is None), 2)
    if len(x) < needed or len(np.unique(x)) < len(names):
        raise DataError(
            "There are too few points to find {names}, with a ±. Measure at least {needed}, at "
            "different values of x.",
            names=listing(names),
            needed=needed,
        )
    origin = model.origin(x)
    rough = sigma_y = _sigma_y(points, y + points.are_counts)
    if points.sigma_x is not None and np.ptp(x):
        rough = np.hypot(sigma_y, points.sigma_x * np.ptp(y) / np.ptp(x))
    if model.grids:
        starts = scan(model, model.grids(x - origin, y), x - origin, y, rough)
    elif model.guess:
        starts = np.array([model.guess], dtype=float)
    else:
        flat = Curve(replace(points, sigma_x=None), model, origin, rough, np.zeros(len(names)))
        starts = np.array([flat.improved().p])
    return [Curve(points, model, origin, sigma_y, p) for p in starts]


def _refuse_a_broken_formula(curve: Curve) -> None:
    try:
        undefined = ~np.isfinite(curve.fitted) | np.iscomplex(curve.fitted)
    except (TypeError, ValueError) as error:
        raise DataError(
            "The model must work on a whole array of x. Write np.exp in place of math.exp, and "
            "np.where in place of if. Python said: {error}",
            error=error,
        ) from error
    if undefined.any():
        raise DataError(
            "{formula} has no value in {rows}. Look for a division by zero, a root or a logarithm "
            "of a negative number, or a first guess that is far off.",
            formula=curve.model.formula,
            rows=curve.points.rows(undefined),
        )


def _is_good(curve: Curve) -> bool:
    """Is it so close, and so free of a pattern, that another start is not worth trying?"""
    is_close = curve.sse < (0.5 if curve.trusts_bars else 0.05) * curve.sst
    return curve.is_exact or (is_close and curve.pattern * sqrt(len(curve.z)) < 1.7)


def _tried_again(curve: Curve, guess: Array) -> Curve:
    """The learner's guess may have led to the wrong minimum. Scatter starts ever more widely."""
    rng = np.random.default_rng(0)
    some = rng.permutation(len(curve.z))[:MOST_TRIED]
    first = best = replace(curve, points=curve.points.only(some), sigma_y=curve.sigma_y[some])
    for spread in (0.2, 0.3, 0.5, 1, 2):
        if _is_good(best):
            break
        shifts, factors = rng.normal(size=(2, 300, len(guess)))
        guesses = (guess + (guess == 0) * shifts) * np.exp(spread * factors)
        starts = [replace(first, p=p) for p in guesses]
        promising = sorted(starts, key=lambda start: start.sse)[:4]
        found = [best, *(start.improved(30) for start in promising + starts[:4])]
        # Evenly spaced points fit many frequencies equally well. Keep the nearest to the guess.
        least = min(other.sse for other in found)
        tied = [other for other in found if other.sse <= 1.0001 * least]
        scale = np.abs(guess) + (guess == 0)
        best = min(tied, key=lambda other: np.abs((other.p - guess) / scale).sum()).improved()
    other = curve if best is first else replace(curve, p=best.p).improved()
    return other if other.sse < 1.0001 * curve.sse else curve


def _signed_like(curve: Curve, start: Array) -> Curve:
    """Where the other sign fits alike, as for a parameter that is squared, take the start's."""
    choices = [(-p, p) if p * first < 0 else (p,) for p, first in zip(curve.p, start)]
    others = (replace(curve, p=np.array(p)) for p in islice(product(*choices), 256))
    return next((other for other in others if other.sse <= (1 + 1e-9) * curve.sse), curve)


def best_curve(points: Points, model: Model) -> Curve:
    starts = _starts(points, model)
    _refuse_a_broken_formula(starts[0])
    minima = [start.improved() for start in starts]
    curve, start = min(zip(minima, starts), key=lambda pair: pair[0].sse)
    if model.guess:
        curve = _tried_again(curve, start.p)
    else:
        curve = replace(curve, minima=tuple(other.p for other in minima if other is not curve))
    # A σ from its own noisy y would give the low readings too much weight (lesson 13).
    for _ in range(30):
        sigma_y = _sigma_y(points, curve.fitted)
        if np.all(np.abs(sigma_y - curve.sigma_y) <= 1e-3 * sigma_y):
            break
        curve = replace(curve, sigma_y=sigma_y).improved()
    curve = _signed_like(curve, start.p)
    if curve.is_exact:  # Then a parameter such as 2e-17 is 0, but for rounding.
        without_each = curve.p * (1 - np.eye(len(curve.p)))
        return replace(curve, p=curve.p * [not replace(curve, p=p).is_exact for p in without_each])
    return curve
