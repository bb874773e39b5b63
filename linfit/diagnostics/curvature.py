"""Curvature: a further column, such as x², lowers SSE by more than chance would."""

from dataclasses import replace

import numpy as np

from .. import design
from ..inputs import Array
from ..regression import Fit
from ..support.distributions import special
from . import dependence, outliers
from .dependence import Order
from .trial import FALSE_ALARMS, Trial, measured

MOST_STEPS = 6
FEWEST_FOR_A_WANDER = 20  # With fewer degrees of freedom, a smooth pattern is taken for a bend.


def follow(fit: Fit, trial: Trial, orders: list[Order]) -> Trial:
    """Add columns while they help. Return the fit with those columns and without its outliers.

    An outlier can pass for a bend, and a bend for outliers. So each column is tested without the
    outliers, and they are looked for again around each new curve.
    """
    predictors = [column.values for column in measured(fit)]
    trial = outliers.set_aside(trial, predictors)
    if not fit.has_intercept:
        wider = widened(trial, [np.ones(fit.n)])
        if chance(trial, wider, orders) < FALSE_ALARMS:
            trial = outliers.set_aside(wider, predictors)

    terms = design.terms(fit.columns, 1, fit.has_intercept, fit.weights)
    power, bent = fit.degree, False
    for _ in range(MOST_STEPS):
        # Each choice: its columns, the powers that it uses up, and its share of the false alarms.
        # An S shape needs two more powers before it shows, and a steep one needs four.
        choices = [
            (_powers(fit, terms, range(power + 1, power + count + 1)), count, share)
            for count, share in [(1, 1.0), (2, 0.3), (4, 0.1)]
        ]
        if bent:  # Powers are slow to follow a curve that is steep at one end.
            choices += [([column], 0, 0.1) for x in predictors for column in _steep_ends(x)]
        trials = [widened(trial, columns) for columns, _, _ in choices]
        chances = [chance(trial, t, orders) / share for t, (_, _, share) in zip(trials, choices)]
        best = int(np.argmin(chances))
        if chances[best] >= FALSE_ALARMS:
            break
        trial = outliers.set_aside(trials[best], predictors)
        power, bent = power + choices[best][1], True
    return trial


def _powers(fit: Fit, terms: list[design.Term], powers: range) -> list[Array]:
    return [t._replace(power=k).values(fit.columns) for k in powers for t in terms if t.power]


def _steep_ends(x: Array) -> list[Array]:
    """Shapes like ln x and 1/x, with x starting just above 0."""
    start = x.min() if 0 < x.min() < np.ptp(x) else np.ptp(x) / len(x)
    u = (x - x.min()) / start + 1
    return [np.log(u), 1 / u]


def widened(trial: Trial, columns: list[Array]) -> Trial:
    """The trial with whichever of these columns are not redundant."""
    old = trial.matrix.shape[1]
    if not 0 < len(columns) < trial.dof:
        return trial
    matrix = np.column_stack([trial.matrix, *columns])
    r = np.linalg.qr(matrix[trial.kept], mode="r")
    is_new = np.abs(np.diagonal(r)) > 1e-8 * np.linalg.norm(r, axis=0)
    is_new[:old] = True
    return replace(trial, matrix=matrix[:, is_new]) if is_new[old:].any() else trial


def chance(trial: Trial, wider: Trial, orders: list[Order]) -> float:
    """How often would useless columns lower SSE this much? Dependent errors wander, and a wander
    looks like a bend, so if there may be dependence the test must also pass without it."""
    if wider is trial:
        return 1.0
    p = _f_test(trial, wider)
    if p >= FALSE_ALARMS or trial.dof < FEWEST_FOR_A_WANDER:
        return p
    if order := dependence.find(trial, orders):
        share = dependence.carried_over(wider, order)
        p = max(p, _f_test(*(dependence.removed(t, order, share) for t in (trial, wider))))
    return p


def _f_test(trial: Trial, wider: Trial) -> float:
    added = trial.dof - wider.dof
    gain = max(trial.sse - wider.sse, 0) / added
    variance = max(wider.sse / wider.dof, wider.least_variance)
    return float(special().fdtrc(added, wider.dof, gain / variance))


def crossings(gap: Array, x: Array) -> int:
    """How often a curve passes clearly from one side of the fit to the other."""
    gap = gap[np.argsort(x)]
    sides = np.sign(gap[np.abs(gap) > 0.5 * gap.std()])
    return int(np.count_nonzero(np.diff(sides)))
