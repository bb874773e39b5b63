"""A trial fit: the same data again, with some rows set aside or some columns added."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .. import design
from ..inputs import Array
from ..regression import Fit
from ..support.columns import EPSILON, Column

Mask = NDArray[np.bool_]  # True or False for each row

FALSE_ALARMS = 0.01  # each test's chance of a finding in clean data
# A row is set aside by making its weight negligible. Removing it could leave a column empty.
NEGLIGIBLE = 1e-14


@dataclass(frozen=True, eq=False)
class Trial:
    """Make another with dataclasses.replace(trial, kept=...), and it is solved afresh."""

    matrix: Array
    y: Array
    w: Array
    kept: Mask
    step: Array  # the precision to which each y was recorded

    @cached_property
    def solution(self) -> design.QR:
        return design.qr(self.matrix, self.y, self.w * np.where(self.kept, 1, NEGLIGIBLE))

    @cached_property
    def e(self) -> Array:
        """The residuals of all the rows, kept or not."""
        return self.y - self.matrix @ self.solution.b

    @cached_property
    def z(self) -> Array:
        """√w·e. If the model is right, these all have the same spread."""
        return np.sqrt(self.w) * self.e

    @cached_property
    def q(self) -> Array:
        """The Q of lesson 9, whose rows say how each y pulls on each fitted value."""
        return np.sqrt(self.w)[:, None] * (self.matrix @ self.solution.r_inverse)

    @cached_property
    def h(self) -> Array:
        """The variance of each fitted value, in units of its row's own variance."""
        return np.einsum("ij,ij->i", self.q, self.q)

    @cached_property
    def sse(self) -> float:
        return float(np.sum(self.z[self.kept] ** 2))

    @cached_property
    def dof(self) -> int:
        return int(self.kept.sum()) - self.matrix.shape[1]

    @cached_property
    def least_variance(self) -> float:
        """Whole numbers can lie exactly on a line, but that does not show that there is no noise.
        No test takes the noise to be less than half the finest step, or than what rounding adds."""
        return self._at_weight_1(max(self.step.min() ** 2 / 4, np.mean(self.step**2) / 12))

    @property
    def is_within_a_step(self) -> bool:
        """Are the residuals so small that any pattern in them may come from recording y?"""
        return self.sse <= self.dof * self._at_weight_1(np.mean(self.step**2) / 4)

    def _at_weight_1(self, variance: float) -> float:
        return float(variance / np.mean(1 / self.w))


def first_trial(fit: Fit) -> Trial:
    """The fit itself, with every row kept."""
    terms = design.terms(fit.columns, fit.degree, fit.has_intercept, fit.weights)
    y = fit.y - np.median(fit.y) if fit.has_intercept else fit.y
    w = np.ones(fit.n) if fit.weights is None else fit.weights / fit.weights.max()
    rounding = 1e-9 * np.median(np.abs(y)) + 8 * EPSILON * fit.response.size
    step = np.maximum(_last_figures(fit.y), max(_recording_step(fit.response), float(rounding)))
    return Trial(design.matrix(terms, fit.columns), y, w, np.ones(fit.n, dtype=bool), step)


def _recording_step(y: Column) -> float:
    """The largest step, such as 5, 1 or 0.02, of which every y is a multiple, or else 0."""
    if not y.varies:
        return 0.0
    largest = max((y.high - y.low) / 4, min(y.high - y.low, 1))
    top = int(np.floor(np.log10(largest)))
    steps = np.outer(10.0 ** np.arange(top, top - 9, -1), [5, 2, 1]).ravel()
    steps = steps[(steps <= 1.001 * largest) & (steps > 1e-11 * y.size)]
    return float(next((step for step in steps if _are_whole(y.values / step, 1e-4)), 0))


def _last_figures(y: Array) -> Array:
    """The worth of each y's last figure, if all have only two to four significant figures, or 0.

    In 52, 65, 78, 90, 100, 110 the last two are known only to the nearest 10.
    """
    first = 10.0 ** np.floor(np.log10(np.abs(y), where=y != 0, out=np.full(len(y), -100.0)))
    steps = (first / k for k in (10, 100, 1000))
    return next((step for step in steps if _are_whole(y / step, 8 * EPSILON * y / step)), 0 * y)


def _are_whole(values: Array, slack: Array | float) -> bool:
    return bool(np.all(np.abs(values - np.round(values)) <= np.abs(slack)))


def measured(fit: Fit) -> list[Column]:
    """The predictors that are quantities: not categories, and not yes or no coded as numbers."""
    return [
        column
        for column in fit.columns
        if column.levels is None
        and column.varies
        and not np.isin(column.values, [column.low, column.low + 1]).all()
    ]
