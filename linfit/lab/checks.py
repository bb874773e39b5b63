"""What is refused, because its numbers would mean nothing, and what is only reported."""

from math import sqrt

import numpy as np
from scipy.special import ndtri, pdtrc

from ..diagnostics import FEWEST_SPARE_ROWS, diagnose
from ..inputs import Array, DataError
from ..regression import fit
from ..support.distributions import f_tail
from ..support.languages import deferred, listing, sentences, tr
from .fitting import UNLIKELY, Curve, linear_fit

FINDINGS = {
    "curvature": deferred(
        "Curvature: the points bend away from the fit, most of all in {rows}. The model leaves "
        "something out, and the ± does not allow for that."
    ),
    "dependence": deferred(
        "Dependence: each residual resembles the one before, as in {rows}. The ± is probably too "
        "small. Look for a drift or a cycle that the model leaves out."
    ),
    "outlier": deferred(
        "Outlier: the fit misses by far more than usual in {rows}. Check the record, and report "
        "the result with and without."
    ),
    "leverage": deferred(
        "Leverage: the fit depends heavily on {rows}. Check the record, and measure more points "
        "nearby."
    ),
    "unequal spread": deferred(
        "Unequal spread: the residuals are widest in {rows}, so the ± may be wrong. Give error "
        'bars that allow for this, such as sigma="5%".'
    ),
    "shared error": deferred(
        "Shared error: readings at the same x agree better with each other than with the fit, so "
        "the ± is too small. Put those readings in one row, as trials."
    ),
}


def findings(curve: Curve) -> dict[str, str]:
    """Lesson 10's tests of the residuals: a sentence for each kind of fault that they find."""
    points, powers = curve.points, curve.model.powers
    if curve.is_exact or curve.spare < FEWEST_SPARE_ROWS or not np.ptp(points.x):
        return {}
    if is_linear := any(powers) and not points.are_counts:
        tested = linear_fit(points, powers, curve.w if points.bars else None)
    else:
        tested = fit(points.x, _as_normal(curve))
    rows = {found.kind: found.rows for found in diagnose(tested)}
    if not is_linear:
        rows.pop("leverage", None)  # That of a line says nothing about a curve.
        if tested.p_values[1] < UNLIKELY:
            rows.setdefault("curvature", np.argsort(points.x)[[0, -1]].tolist())
    if "curvature" not in rows and _share_an_error(curve):
        rows["shared error"] = []
    return {kind: tr(FINDINGS[kind], rows=points.rows(which)) for kind, which in rows.items()}


def _as_normal(curve: Curve) -> Array:
    """The tests expect normal noise, but a low count's is skewed, and comes in steps. So take
    the normal value with the same chance of being exceeded, from anywhere within the step."""
    if not curve.points.are_counts:
        return curve.z
    repeats = curve.points.repeats
    count, mean = np.rint(repeats * curve.points.y), repeats * np.maximum(curve.fitted, 0.01)
    more, as_many = pdtrc(count, mean), np.where(count > 0, pdtrc(count - 1, mean), 1)
    z = -ndtri(more + (as_many - more) * np.random.default_rng(0).random(len(count)))
    return np.where(np.isfinite(z) & curve.trusts_bars, z, curve.z)


def _share_an_error(curve: Curve) -> bool:
    """Where an x is repeated: do its residuals have a mean that their own spread cannot explain?"""
    _, group, sizes = np.unique(curve.points.x, return_inverse=True, return_counts=True)
    between = np.sum(np.bincount(group, curve.z) ** 2 / sizes)
    top, bottom = len(sizes) - len(curve.p), len(group) - len(sizes)
    if top < 1 or bottom < FEWEST_SPARE_ROWS:
        return False
    return (
        f_tail(top, bottom, between / top / (max(curve.sse - between, 1e-300) / bottom)) < UNLIKELY
    )


def _misses(curve: Curve) -> bool:
    """Is a pattern in the residuals a tenth of all that y varies, and far beyond chance?"""
    x, z = curve.points.x, curve.z
    if curve.pattern < 0.3 or curve.pattern * curve.sse <= 0.1 * curve.sst:
        return False
    # With few points, neighbours cannot show that. A cubic that follows the residuals can.
    is_bent = len(np.unique(x)) > 4 and fit(x, z, degree=3).f_p_value < 0.002
    return is_bent or curve.pattern * sqrt(len(z)) > 3.3


def _fits_only_noise(curve: Curve) -> bool:
    """A search of n points can find a small peak or wave in noise alone, in about n ways."""
    if curve.model.powers or curve.sse < 0.05 * curve.sst:
        return False
    shapes = max(len(curve.p) - 1, 1)
    gain = max(curve.sst - curve.sse, 0) / shapes
    return not len(curve.z) * f_tail(shapes, curve.dof, gain / np.float64(curve.s) ** 2) < 0.05


def _not_fixed(curve: Curve) -> list[str]:
    """Parameters whose derivatives are a mix of the others', or whose ± would mean nothing."""
    inflation = np.hypot.reduce(curve.last_step[0], axis=1)
    loose = ~(inflation < (1e12 if curve.model.powers else 1e7))
    if not loose.any():
        x, reach = curve.points.x, 2 * np.hypot.reduce(curve.root, axis=1)
        # Its interval holds 0, and across that interval the model is far from linear in it.
        for j in np.flatnonzero(reach > np.abs(curve.p)):
            step = reach * (np.arange(len(reach)) == j)
            up, down = (curve.at(x, curve.p + sign * step) - curve.fitted for sign in (1, -1))
            loose[j] = not np.abs(up + down).max() <= 0.5 * np.abs(up - down).max()
    return [name for name, is_loose in zip(curve.model.parameters, loose) if is_loose]


def refuse_a_failure(curve: Curve) -> None:
    if _misses(curve):
        problem = tr(
            "The fit misses the points. The model has the wrong shape for them, or it holds for "
            "only some of the rows."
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
    else:
        return
    start = tr("The cause may also be your first guess at the parameters, if it is far off.")
    look = tr("To look at the points, use linfit.plot.data.")
    raise DataError(sentences(problem, start if curve.model.is_own else "", look))
