"""The best curve, with weights that come from the curve itself, and how sure it is."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, sqrt

import numpy as np

from .. import design, solve
from ..inputs import Array, DataError
from ..regression import Fit, fit
from ..support.distributions import chi_squared_tail
from ..support.languages import listing
from . import search
from .models import Model
from .points import Points

UNLIKELY = 0.01  # as in lesson 11
MOST_TRIED = 1000  # Other starts are tried on no more points than this.


@dataclass(frozen=True, eq=False)
class Curve:
    """A model with values for its parameters, and each point's σ (1, with no error bars)."""

    points: Points
    model: Model
    origin: float  # from which x is measured
    p: Array
    sigma_y: Array

    def at(self, x: Array, p: Array) -> Array:
        return self.model.function(x - self.origin, *p) + np.zeros_like(x)

    def columns(self, x: Array, p: Array) -> Array:
        """The partial derivatives at x, a column for each parameter."""
        if self.model.powers:
            return np.power.outer(x, self.model.powers)
        return search.derivatives(lambda p: self.at(x, p), p)

    def sigma(self, p: Array) -> Array:
        """σ² = σy² + (slope × σx)², where the last term is how far the curve rises over σx."""
        x, sigma_x = self.points.x, self.points.sigma_x
        if sigma_x is None:
            return self.sigma_y
        up, down = ((self.at(x + step, p) - self.at(x, p)) ** 2 for step in (sigma_x, -sigma_x))
        # Where the formula has no value on one side, fmax and fmin both give the other.
        return np.sqrt(self.sigma_y**2 + (np.fmax(up, down) + np.fmin(up, down)) / 2)

    def misses(self, p: Array) -> Array:
        return (self.points.y - self.at(self.points.x, p)) / self.sigma(p)

    def slopes(self, p: Array) -> Array:
        """The partial derivatives of the misses."""
        if self.points.sigma_x is None:
            return -self.columns(self.points.x, p) / self.sigma_y[:, None]
        heights = self.points.y * np.sqrt(self.w)  # whose size sets the rounding
        return search.derivatives(lambda p: self.misses(p) - heights, p)

    # How close it comes

    @cached_property
    def w(self) -> Array:
        return self.sigma(self.p) ** -2.0

    @cached_property
    def fitted(self) -> Array:
        return self.at(self.points.x, self.p)

    @cached_property
    def is_exact(self) -> bool:
        """Does it pass through every point, but for rounding?"""
        y = self.points.y
        return bool(np.abs(y - self.fitted).max() <= 1e-12 * np.abs(y).max())

    @cached_property
    def z(self) -> Array:
        """Each residual ÷ σ."""
        return (self.points.y - self.fitted) * np.sqrt(self.w) * (not self.is_exact)

    @property
    def sse(self) -> float:
        """With error bars, this is χ²."""
        return solve.dot(self.z, self.z)

    @cached_property
    def sst(self) -> float:
        dy = self.points.y - solve.mean(self.points.y, self.w)
        return solve.dot(dy, dy, self.w)

    @property
    def spare(self) -> int:
        """The degrees of freedom of the residuals."""
        return len(self.points.x) - len(self.p)

    @cached_property
    def chance(self) -> float:
        """χ²'s p-value. A mean count of μ makes a term of χ² vary more, by 1 + 1/2μ."""
        wider = 1 + np.mean(self.w / self.points.repeats**2) / 2 if self.points.are_counts else 1
        return chi_squared_tail(self.spare / wider, self.sse / wider) if self.spare else 0.5

    # How sure it is

    @property
    def trusts_bars(self) -> bool:
        """Bars that χ² shows to be too small serve only as weights, as lesson 11 advises."""
        return self.points.bars is not None and self.chance >= UNLIKELY

    @property
    def s(self) -> float:
        """The noise, as a multiple of σ."""
        return 1.0 if self.trusts_bars else sqrt(self.sse / self.spare)

    @property
    def dof(self) -> float:
        """The degrees of freedom of s."""
        return inf if self.trusts_bars else self.spare

    @cached_property
    def last_step(self) -> tuple[Array, Array]:
        """The linear fit on the partial derivatives: its R⁻¹, and the length of each column."""
        columns = self.columns(self.points.x, self.p) * np.sqrt(self.w)[:, None]
        columns = np.nan_to_num(columns, posinf=0, neginf=0)
        lengths = np.maximum(np.hypot.reduce(columns), 1e-300)
        return design.qr(columns / lengths + 1e-100, self.z).r_inverse, lengths

    @property
    def root(self) -> Array:
        """The covariance is this times its transpose. A row's length is a standard error."""
        r_inverse, lengths = self.last_step
        return self.s * r_inverse / lengths[:, None]

    # What its residuals show

    @cached_property
    def pattern(self) -> float:
        """The share of SSE that is a smooth pattern: how alike are neighbouring residuals?"""
        z = self.z[np.argsort(self.points.x, kind="stable")]
        return 1 - np.sum(np.diff(z) ** 2) / (2 * self.sse) if self.sse else 0.0

    @property
    def is_good(self) -> bool:
        """Is it so close, and so free of a pattern, that another start is not worth trying?"""
        is_close = self.sse < 0.05 * self.sst or (self.trusts_bars and self.sse < 0.5 * self.sst)
        return self.is_exact or (is_close and self.pattern * sqrt(len(self.z)) < 1.7)


def linear_fit(points: Points, powers: tuple[int, ...], w: Array | None) -> Fit:
    x = points.x if any(powers) else np.ones_like(points.x)
    return fit(
        x,
        points.y,
        degree=max(*powers, 1),
        intercept=powers[:2] == (0, 1),
        weights=None if w is None else w / w.max(),
    )


def _sigma_y(points: Points, heights: Array) -> Array:
    if points.bars is None:
        return np.ones_like(heights)
    return points.bars.at(heights) / np.sqrt(points.repeats)


def _refuse_too_few(points: Points, names: list[str]) -> None:
    needed = max(len(names) + (points.bars is None), 2)
    if len(points.x) < needed or len(np.unique(points.x)) < len(names):
        raise DataError(
            "There are too few points to find {names}, with a ±. Measure at least {needed}, at "
            "different values of x.",
            names=listing(names),
            needed=needed,
        )


def _refuse_exact_points(points: Points, sigma: Array) -> None:
    if (exact := ~(sigma > 1e-12 * sigma.max())).any():
        raise DataError(
            "The uncertainty is 0 in {rows}, and no measurement is exact. Give such a row an "
            "error bar of its own, in a column, or leave it out.",
            rows=points.rows(exact),
        )


def _first(points: Points, model: Model) -> Curve:
    """A start. There is no curve yet, so σ comes from the readings."""
    x, y = points.x, points.y
    is_far = model.shifts and np.abs(x).min() > np.ptp(x)
    origin, sigma_y = x.min() if is_far else 0.0, _sigma_y(points, y + points.are_counts)
    rough = sigma_y
    if points.sigma_x is not None and np.ptp(x):
        rough = np.hypot(sigma_y, points.sigma_x * np.ptp(y) / np.ptp(x))
    _refuse_exact_points(points, rough)
    if model.start is None:
        p = linear_fit(points, model.powers, rough**-2.0).coefficients
    else:
        p = np.array(model.start(x - origin, y, rough), dtype=float)
    return Curve(points, model, origin, p, sigma_y)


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


def _improved(curve: Curve) -> Curve:
    """The best parameters for this curve's σy."""
    if curve.model.powers and curve.points.sigma_x is None:
        return replace(curve, p=linear_fit(curve.points, curve.model.powers, curve.w).coefficients)
    return replace(curve, p=search.descend(curve.misses, curve.slopes, curve.p))


def _tried_again(curve: Curve, start: Array) -> Curve:
    """The learner's own first guess may have led to the wrong minimum."""
    some = np.random.default_rng(0).permutation(len(curve.z))[:MOST_TRIED]
    few = replace(curve, points=curve.points.only(some), sigma_y=curve.sigma_y[some])
    p = search.try_again(
        few.misses, few.slopes, start, curve.p, lambda p: replace(few, p=p).is_good
    )
    if p is curve.p:
        return curve
    other = _improved(replace(curve, p=p))
    return other if other.sse < 1.0001 * curve.sse else curve


def best_curve(points: Points, model: Model) -> Curve:
    _refuse_too_few(points, model.parameters)
    first = _first(points, model)
    _refuse_a_broken_formula(first)
    curve = _improved(first)
    if model.is_own:
        curve = _tried_again(curve, first.p)
    # A σ from its own noisy y would give the low readings too much weight (lesson 13).
    for _ in range(30):
        sigma_y = _sigma_y(points, curve.fitted)
        if np.all(np.abs(sigma_y - curve.sigma_y) <= 1e-3 * sigma_y):
            break
        curve = replace(curve, sigma_y=sigma_y)
        _refuse_exact_points(points, curve.sigma(curve.p))
        curve = _improved(curve)
    p = search.signed_like(first.p, curve.p, curve.misses)
    if curve.is_exact:  # Then a parameter such as 2e-17 is 0, but for rounding.
        p = p * [not replace(curve, p=p * kept).is_exact for kept in 1 - np.eye(len(p))]
    return replace(curve, p=p)
