"""What is refused, because its numbers would mean nothing."""

from dataclasses import replace
from math import sqrt

import numpy as np

from ..inputs import DataError
from ..regression import fit
from ..support.distributions import f_tail, t_multiplier
from ..support.languages import listing, sentences, tr
from .curves import UNLIKELY, Curve

SCANNED = 1  # In each named curve, the second parameter is the one whose dips give the starts.


def _percentage_of_nothing(curve: Curve) -> bool:
    """Is σ a percentage of a y that changes sign, or that the other points cannot tell from 0?"""
    bars, y = curve.points.bars, curve.fitted
    if bars is None or bars.kind != "share" or np.ptp(bars.size):
        return False
    h = curve.leverage
    doubt = np.sqrt(h / np.abs(1 - h) / curve.w)  # of each y, as the other points predict it
    return y.min() < 0 < y.max() or any(np.abs(y) < np.minimum(2 * doubt, 0.05 * np.abs(y).max()))


def _misses(curve: Curve) -> bool:
    """Is a pattern in the residuals a tenth of all that y varies, and far beyond chance?

    A constant's residuals are all that y varies, so its pattern is only reported.
    """
    x, z, pattern = curve.points.x, curve.z, curve.pattern
    if curve.model.powers == (0,) or pattern < 0.3 or pattern * curve.sse <= 0.1 * curve.sst:
        return False
    # With few points, neighbours cannot show that. A cubic that follows the residuals can.
    is_bent = len(np.unique(x)) > 4 and fit(x, z, degree=3).f_p_value < 0.002
    return is_bent or pattern * sqrt(len(z)) > 3.3


def _fits_only_noise(curve: Curve) -> bool:
    """A search of n points can find a small peak or wave in noise alone, in about n ways."""
    if curve.model.powers or curve.sse < 0.05 * curve.sst:
        return False
    shapes = max(len(curve.p) - 1, 1)
    gain = max(curve.sst - curve.sse, 0) / shapes
    return not len(curve.z) * f_tail(shapes, curve.dof, gain / np.float64(curve.s) ** 2) < 0.05


def _rise(curve: Curve, other: Curve) -> float:
    """How much worse does another curve fit? In a linear model, k standard errors away gives k."""
    return np.sqrt(max(other.sse - curve.sse, 0)) / curve.s


def _is_loose(curve: Curve, j: int) -> bool:
    """Is the model so far from linear in this parameter that its ± is too small?

    Hold it two standard errors away, and fit the others. The rise should be about 2.
    """
    row = curve.r_inverse[j]
    step = 2 * curve.s * curve.r_inverse @ (row / np.hypot.reduce(row))  # The others follow it.
    alone = step * (np.arange(len(step)) == j)
    up, down = (replace(curve, p=curve.p + k * alone).fitted - curve.fitted for k in (1, -1))
    if np.abs(up + down).max() <= 0.05 * np.abs(up - down).max():  # It is all but linear.
        return False
    moved = (replace(curve, p=curve.p + k * step).improved(20, held=j) for k in (1, -1))
    return any(_rise(curve, other) < 1.35 for other in moved)


def _not_fixed(curve: Curve) -> list[str]:
    """Parameters whose derivatives are a mix of the others', or else that are loose."""
    inflation = np.hypot.reduce(curve.r_inverse, axis=1) * np.hypot.reduce(curve.matrix)
    loose = [not 0 < times < (1e12 if curve.model.powers else 1e7) for times in inflation]
    if not (any(loose) or curve.model.powers):
        loose = [_is_loose(curve, j) for j in range(len(curve.p))]
    return [name for name, is_loose in zip(curve.model.parameters, loose) if is_loose]


def _rival(curve: Curve) -> float | None:
    """A far different value of the scanned parameter, from a minimum that fits about as well."""
    limit = t_multiplier(curve.dof, 1 - UNLIKELY)
    for p in curve.minima:
        is_far = abs(p[SCANNED] - curve.p[SCANNED]) > limit * np.hypot.reduce(curve.errors[SCANNED])
        if is_far and _rise(curve, replace(curve, p=p)) < limit:
            return p[SCANNED]
    return None


def refuse_a_failure(curve: Curve, x: str | None) -> None:
    if _percentage_of_nothing(curve):
        raise DataError(
            "y reaches or crosses 0 near {rows}. A percentage would make that reading almost "
            "exact, and each ± far too small. Leave out sigma, or give it as a number or a column.",
            rows=curve.points.rows([np.abs(curve.fitted).argmin()]),
        )
    if _misses(curve):
        problem = tr(
            "The fit misses the points. The model has the wrong shape for them, or it holds for "
            "only some of the rows. Leave out any from before or after the experiment."
        )
    elif _fits_only_noise(curve):
        problem = tr(
            "The fit follows the points no better than it could by chance. The model may be "
            "wrong, a value mistyped, or the points too few for their noise."
        )
    elif names := _not_fixed(curve):
        problem = tr(
            "These points do not fix {names}: very different values fit about equally well. "
            "Measure over a wider range of x, or use a model with fewer parameters. If x is very "
            "far from 0, subtract its first value.",
            names=listing(names),
        )
    elif (rival := _rival(curve)) is not None:
        problem = tr(
            "Two different curves fit about equally well, with {name} = {one:.4g} and {other:.4g}. "
            "Measure more points, to fill the gaps in x.",
            name=curve.model.parameters[SCANNED],
            one=curve.p[SCANNED],
            other=rival,
        )
    else:
        return
    start = tr("The cause may also be your first guess at the parameters, if it is far off.")
    call = f"linfit.plot.data(table[{x!r}], table[{curve.points.names[0]!r}])"
    look = tr("To look at the points, run {call}", call=call)
    raise DataError(sentences(problem, start if curve.model.guess else "", look))
