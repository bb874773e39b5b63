"""What is only reported: lesson 10's tests of the residuals, and a few that a lab needs too."""

import numpy as np
import pandas as pd
from scipy.special import ndtri, pdtrc

from .. import design
from ..diagnostics import FEWEST_SPARE_ROWS, diagnose
from ..inputs import Array
from ..regression import fit
from ..support.languages import tr
from .curves import UNLIKELY, Curve, is_real


def findings(curve: Curve) -> dict[str, str]:
    """A sentence for each kind of fault."""
    points, powers = curve.points, curve.model.powers
    if curve.is_exact or not np.ptp(points.x):
        return {}
    if any(powers) and not points.are_counts:
        found = {f.kind: f.worded(points.rows) for f in diagnose(curve.linear_fit())}
    else:
        found = _of_a_curve(curve) if curve.spare >= FEWEST_SPARE_ROWS else {}
    if "curvature" not in found and _share_an_error(curve):
        found["shared error"] = tr(
            "Shared error: readings at the same x agree better with each other than with the fit, "
            "so the ± is too small. Put those readings in one row, as trials."
        )
    if points.bars is None and _rests_on_equal_noise(curve):
        found["unchecked noise"] = tr(
            "Unchecked noise: the ± holds only if every y has the same noise, and these points do "
            'not show that. If the noise is a percentage of y, give it, as in sigma="3%".'
        )
    return found


def _of_a_curve(curve: Curve) -> dict[str, str]:
    """Test a line through the residuals. Only its leverage and its bend need other words."""
    points = curve.points
    z = _as_normal(curve) if points.are_counts else curve.z
    line = fit(pd.Series(points.x, name=points.xlabel), z, weights=1 if points.bars else None)
    found = {f.kind: f.worded(points.rows) for f in diagnose(line) if f.kind != "leverage"}
    if curve.model.powers == (0,) and line.p_values[1] < UNLIKELY:
        found["drift"] = tr(
            "Drift: the readings rise or fall steadily, so they do not measure one constant value. "
            "Look for the cause, or fit a line."
        )
    elif "curvature" in found or _bends(curve, z, points.x) or _bends(curve, z, curve.fitted):
        found["curvature"] = tr(
            "Curvature: the points bend away from the fit. Leave out any rows from before or after "
            "the experiment, or try another model."
        )
    if (heavy := curve.leverage > 0.98).any():
        found["leverage"] = tr(
            "Leverage: the fit must pass through {rows}, so a mistake there would not show. Check "
            "the record, and measure more points nearby.",
            rows=points.rows(heavy),
        )
    return found


def _bends(curve: Curve, z: Array, along: Array) -> bool:
    """Would a parabola in `along` help, if the parameters could move too? They have taken up most
    of any bend, and left only a quick wave, which a test of the residuals alone would miss."""
    u, own = (along - along.mean()) / (np.ptp(along) or 1), curve.q
    wider = np.c_[own, np.vander(u, 3)]
    b, _, rank, _ = np.linalg.lstsq(wider, z, rcond=1e-8)
    before, after = np.sum((z - own @ (own.T @ z)) ** 2), np.sum((z - wider @ b) ** 2)
    added = int(rank) - len(curve.p)
    return is_real(before - after, added, after, curve.spare - added, UNLIKELY / 2)


def _as_normal(curve: Curve) -> Array:
    """The tests expect normal noise, but a low count's is skewed, and comes in steps. So take
    the normal value with the same chance of being exceeded, from anywhere within the step."""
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
    within = max(curve.sse - between, 1e-300)
    return bottom >= FEWEST_SPARE_ROWS and is_real(between, top, within, bottom)


def _rests_on_equal_noise(curve: Curve) -> bool:
    """Is the noise likelier to be a percentage of y, and would a ± then be far too small?"""
    y, q = np.abs(curve.points.y), curve.q
    if y.min() <= 1e-9 * y.max():
        return False
    sizes = y / np.sqrt(np.sum((1 - curve.leverage) * y**2) / curve.spare)  # that give the same s
    pulls = curve.r_inverse @ q.T  # of each y on each parameter
    growth = np.hypot.reduce(pulls * sizes, axis=1) / np.hypot.reduce(pulls, axis=1)
    # The log of how much likelier the residuals are if the noise is equal (restricted likelihood)
    weighted = design.qr(q, curve.z, sizes**-2.0)
    log_odds = curve.spare / 2 * np.log(weighted.sse / curve.sse) + np.log(sizes).sum()
    log_odds -= np.linalg.slogdet(weighted.r_inverse)[1]
    return bool(growth.max() > 2 and log_odds < 0)
