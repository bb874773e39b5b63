"""Outliers: rows that lie far from a fit made without them.

Several outliers can hide each other, because they pull the fit and inflate s. So we begin with
the rows that agree best, and let the others back in unless they are too far away.
"""

from dataclasses import replace

import numpy as np

from ..inputs import Array
from ..support.distributions import special
from .trial import FALSE_ALARMS, Mask, Trial

MOST_ASIDE = 0.3  # the largest share of the rows that can be found together


def set_aside(trial: Trial, predictors: list[Array]) -> Trial:
    """The same trial, keeping every row but the outliers."""
    trial = _core(trial, predictors)
    far = _distance(trial) > 1
    while not (trial.kept | far).all():
        trial = replace(trial, kept=trial.kept | ~far)
        far = _distance(trial) > 1
    along = predictors[0] if len(predictors) == 1 else trial.y - trial.e
    kept = ~far | _leaves_gradually(trial, far, along)
    return trial if (kept == trial.kept).all() else replace(trial, kept=kept)


def _smallest(values: Array, count: int) -> Mask:
    chosen = np.zeros(len(values), dtype=bool)
    chosen[np.argpartition(values, count - 1)[:count]] = True
    return chosen


def _core(trial: Trial, predictors: list[Array]) -> Trial:
    """The fit to the 70% of rows that agree best, searched for from three first guesses."""
    n, columns = trial.matrix.shape
    size = min(max(n - int(MOST_ASIDE * n), columns + 2), n)
    values, counts = np.unique(trial.y, return_counts=True)
    repeated = (trial.y == values[counts.argmax()]) & (1 < counts.max() <= n - size)
    guesses = [~repeated, _smallest(np.abs(trial.y - np.median(trial.y)), (n + 1) // 2)]
    if predictors:
        from_middle = np.sum([np.abs(x - np.median(x)) / x.std() for x in predictors], axis=0)
        guesses.append(_smallest(from_middle, (n + 1) // 2))
    misses = [np.abs(replace(trial, kept=guess).z) for guess in guesses]
    best = min(misses, key=lambda miss: np.sum(miss[_smallest(miss, size)] ** 2))
    closer = replace(trial, kept=_smallest(best, size))
    return replace(trial, kept=_smallest(np.abs(closer.z), size))


def _distance(trial: Trial) -> Array:
    """Each row's t value against a fit made without it, over the largest that chance allows."""
    kept, dof = trial.kept, trial.dof
    if dof < 2:
        return np.where(kept, 0.0, 1.0)
    # A fit leans towards a kept row, so its residual has variance 1 − h. Any other has 1 + h.
    variance = np.where(kept, 1 - trial.h, 1 + trial.h)
    squares = trial.z**2 / np.where(variance > 1e-9, variance, np.inf)
    s_squared = np.where(kept, (trial.sse - squares) / (dof - 1), trial.sse / dof)
    t = np.sqrt(squares / np.maximum(s_squared, trial.w * (trial.step / 2) ** 2))
    # There are n rows in which to see a large t, so each is allowed 1/n of the false alarms.
    limits = -special().stdtrit([dof - 1, dof], FALSE_ALARMS / (2 * len(t)))
    return t / np.where(kept, *limits)


def _leaves_gradually(trial: Trial, far: Mask, along: Array) -> Mask:
    """Far rows in a run that the data reaches with no jump. That is a bend or a drift."""
    order = np.argsort(along, kind="stable")
    e, y, gradual = trial.e[order], trial.y[order], np.zeros(len(far), dtype=bool)
    jumps = np.abs(np.diff(e, prepend=e[0], append=e[-1]))
    edges = np.flatnonzero(np.diff(far[order], prepend=False, append=False))
    for start, end in edges.reshape(-1, 2):
        largest_jump = max(jumps[start], jumps[end])
        # A run of one repeated value needs only a smaller jump, since it may well be a code.
        needed = 0.5 if np.ptp(y[start:end]) else 0.2
        if end - start > 1:
            gradual[order[start:end]] = largest_jump < needed * np.abs(e[start:end]).max()
    return gradual
