"""A curve beside the points: how close it comes, and how sure its parameters are."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, sqrt

import numpy as np
import pandas as pd

from .. import design, solve
from ..inputs import Array
from ..regression import Fit, fit
from ..support.distributions import chi_squared_tail, f_tail
from .models import Model
from .points import Points
from .search import derivatives, descend

UNLIKELY = 0.01  # as in lesson 11


def is_real(gain: float, top: int, rest: float, bottom: int, level: float = UNLIKELY) -> bool:
    """An F test: is this sum of squares too large for the rest? Each has its degrees of freedom."""
    return top > 0 and bottom > 0 and f_tail(top, bottom, (gain / top) / (rest / bottom)) < level


@dataclass(frozen=True, eq=False)
class Curve:
    """A model with values p for its parameters, and each point's σ (1, with no error bars)."""

    points: Points
    model: Model
    origin: float  # from which x is measured
    sigma_y: Array
    p: Array
    minima: tuple[Array, ...] = ()  # the values of p that other starts led to

    def at(self, x: Array, p: Array) -> Array:
        return self.model.function(x - self.origin, *p) + np.zeros_like(x)

    def columns(self, x: Array) -> Array:
        """The partial derivatives at x, a column for each parameter."""
        if self.model.powers:
            return np.power.outer(x - self.origin, self.model.powers)
        return derivatives(lambda p: self.at(x, p), self.p)

    def linear_fit(self) -> Fit:
        """A polynomial, by linfit.fit. A constant is the slope on a column of ones."""
        points, powers = self.points, self.model.powers
        x = points.x - self.origin if any(powers) else np.ones_like(points.x)
        return fit(
            pd.Series(x, name=points.xlabel),
            pd.Series(points.y, name=points.ylabel),
            degree=max(*powers, 1),
            intercept=powers[:2] == (0, 1),
            weights=self.w / self.w.max() if points.bars else None,
        )

    def improved(self, steps: int = 2000, held: int | None = None) -> "Curve":
        """The nearest curve with the least SSE. One parameter may be held as it is."""
        if self.model.powers and self.points.sigma_x is None:
            return replace(self, p=self.linear_fit().coefficients)
        p, free = self.p.copy(), np.arange(len(self.p)) != held

        def misses(values: Array) -> Array:
            p[free] = values
            return replace(self, p=p).z

        if free.any():
            p[free] = descend(misses, self.p[free], self.points.y * np.sqrt(self.w), steps)
        return replace(self, p=p)

    # How close it comes

    @cached_property
    def fitted(self) -> Array:
        return self.at(self.points.x, self.p)

    @cached_property
    def w(self) -> Array:
        """1/σ², where σ² = σy² + (slope × σx)². The last term is the curve's rise over σx."""
        x, sigma_x = self.points.x, self.points.sigma_x
        if sigma_x is None:
            return 1 / self.sigma_y**2
        up, down = ((self.at(x + step, self.p) - self.fitted) ** 2 for step in (sigma_x, -sigma_x))
        # Where the formula has no value on one side, fmax and fmin both give the other.
        return 1 / (self.sigma_y**2 + (np.fmax(up, down) + np.fmin(up, down)) / 2)

    @cached_property
    def is_exact(self) -> bool:
        """Does it pass through every point, but for rounding?"""
        y = self.points.y
        return bool(np.abs(y - self.fitted).max() <= 1e-12 * np.abs(y).max())

    @cached_property
    def z(self) -> Array:
        """Each residual ÷ σ."""
        return (self.points.y - self.fitted) * np.sqrt(self.w)

    @cached_property
    def sse(self) -> float:
        """With error bars, this is χ². It is infinite if the formula has no value somewhere."""
        total = 0.0 if self.is_exact else float(self.z @ self.z)
        return total if total < inf else inf

    @property
    def sst(self) -> float:
        dy = self.points.y - solve.mean(self.points.y, self.w)
        return solve.dot(dy, dy, self.w)

    @property
    def pattern(self) -> float:
        """The share of SSE that is a smooth pattern: how alike are neighbouring residuals?"""
        z = self.z[np.argsort(self.points.x, kind="stable")]
        return 1 - np.sum(np.diff(z) ** 2) / (2 * self.sse) if self.sse else 0.0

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
    def matrix(self) -> Array:
        """X, in the linear fit on the partial derivatives (lesson 13). Each row is divided by σ."""
        columns = self.columns(self.points.x) * np.sqrt(self.w)[:, None]
        return np.nan_to_num(columns, posinf=0, neginf=0)

    @cached_property
    def r_inverse(self) -> Array:
        """R⁻¹, where X = QR (lesson 9). A row's length, times s, is a standard error."""
        lengths = np.maximum(np.hypot.reduce(self.matrix), 1e-300)
        return design.qr(self.matrix / lengths + 1e-100, self.z).r_inverse / lengths[:, None]

    @property
    def q(self) -> Array:
        return self.matrix @ self.r_inverse

    @property
    def leverage(self) -> Array:
        return np.sum(self.q**2, axis=1)

    @cached_property
    def run_errors(self) -> Array:
        """Trials may be separate runs, each with parameters of its own. If those differ by more
        than noise explains, each column here is a further error of their mean."""
        points, (count, runs) = self.points, (len(self.p), self.points.trials.shape[1])
        gaps = np.nan_to_num(points.trials - points.y[:, None]) * np.sqrt(self.w)[:, None]
        moves = self.q.T @ gaps  # the part that parameters can follow
        top = count * (runs - 1)
        bottom = np.sum(points.repeats - 1) - top
        noise = np.abs(np.sum(gaps**2) - np.sum(moves**2)) / bottom
        if not is_real(np.sum(moves**2), top, noise * bottom, bottom):
            return np.empty((count, 0))
        directions, sizes, _ = np.linalg.svd(moves, full_matrices=False)
        beyond_noise = np.maximum(sizes**2 / (runs - 1) - noise, 0)
        return self.r_inverse @ directions * np.sqrt(beyond_noise / runs)

    @cached_property
    def errors(self) -> Array:
        """A column for each independent error: how far it moves each parameter."""
        return np.hstack([self.s * self.r_inverse, self.run_errors])
