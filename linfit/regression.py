"""fit(), and the Fit that it returns. Each quantity is one formula, worked out when it is asked.

The formulas are in the order of the lessons. After lesson 6, stop at the line "Later lessons".
"""

from fractions import Fraction
from functools import cached_property
from math import inf, nan, sqrt
from typing import Any

import numpy as np

from . import design, solve
from .inputs import Array, DataError
from .support import display, weighting
from .support.columns import Column, locked
from .support.data import checked, like
from .support.distributions import chi_squared_tail, f_tail, t_multiplier, two_tails
from .support.record import Record
from .support.solutions import solved


def fit(
    x: Any,
    y: Any,
    *,
    degree: int = 1,
    intercept: bool = True,
    drop_missing: bool = False,
    sigma: Any = None,
    weights: Any = None,
) -> "Fit":
    """Fit y to x by least squares. x is a sequence, an n-by-p array or a DataFrame.

    If the points are not equally precise, give either `sigma`, the known standard deviation of
    each y, or `weights`, which need only be proportional to 1/σ².

    >>> round(fit([1, 2, 3, 4], [2, 3, 5, 6]).slope, 6)
    1.4
    """
    data = checked(x, y, drop_missing, sigma, weights)
    return Fit(data, solved(data, degree, intercept))


class Fit(Record):
    """A least-squares fit. It holds its own copy of the data, and never changes.

    As a Record, it has the data (y and n) and the solution (intercept, slope, sse and sst). For a
    straight line, the solution comes from the Line in solve.py.
    """

    # Predictions and residuals (lessons 1 to 3). To keep digits, y is measured from an origin
    # near the data.

    def predict(self, x: Any) -> Any:
        """ŷ at new values of x: a number for a number, otherwise an array."""
        return like(x, self.solution.y_origin + self.solution.heights(self._new_columns(x)))

    @cached_property
    def residuals(self) -> Array:
        """e = y − ŷ, in the units of y, whether or not there are weights."""
        return locked((self.y - self.solution.y_origin) - self.solution.heights(self.columns))

    @cached_property
    def fitted(self) -> Array:
        return locked(self.y - self.residuals)

    # How close it comes (lesson 5)

    @property
    def r_squared(self) -> float:
        return max(1 - self.sse / self.sst, 0.0) if self.sst else nan

    # How sure it is (lesson 6)

    @property
    def degrees_of_freedom(self) -> int:
        """n − 2 for a line: each coefficient uses up one."""
        return self.n - len(self.coefficients)

    @property
    def residual_sd(self) -> float:
        """s, the estimate of the noise σ."""
        sse = 0.0 if self.is_exact else self.sse
        return sqrt(sse / (self.degrees_of_freedom or nan))

    @cached_property
    def standard_errors(self) -> Array:
        """s / √Sxx for the slope, and s √h at x = 0 for the intercept."""
        return locked(self._s * self.solution.unit_errors)

    def coefficient_intervals(self, level: float = 0.95) -> Array:
        """A row (low, high) for each coefficient: estimate ± t* × SE."""
        margin = t_multiplier(self._dof, level) * self.standard_errors
        return np.column_stack([self.coefficients - margin, self.coefficients + margin])

    @property
    def t_values(self) -> Array:
        """t = estimate / SE."""
        if self.standard_errors.item(0) > 0:
            return self.coefficients / self.standard_errors
        # Over a standard error of 0, a coefficient is infinite, and 0 is undefined.
        undefined = self.is_rounding | (not self.sst or not self.degrees_of_freedom)
        return np.where(undefined, nan, np.copysign(inf, self.coefficients))

    @property
    def p_values(self) -> Array:
        """The chance of a t at least this far from 0, if the true coefficient is 0."""
        return two_tails(self._dof, self.t_values)

    def confidence_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the *mean* of y at x: ŷ ± t* s √h."""
        return self._band(x, self._new_columns(x), 0, level)

    def prediction_band(
        self, x: Any, level: float = 0.95, *, sigma: Any = None, weight: Any = None
    ) -> tuple[Any, Any]:
        """(low, high) for *one new* y at x: ŷ ± t* s √(1 + h).

        A weighted fit needs the new point's own `sigma` or `weight`, and the 1 becomes 1/w.
        """
        at = self._new_columns(x)
        weighting.refuse_percent(sigma, self.response)
        w = weighting.of_new_points(self.data.error_bars, "x", x, len(at[0].values), sigma, weight)
        return self._band(x, at, 1 / w, level)

    def _band(self, x: Any, at: list[Column], own: Any, level: float) -> tuple[Any, Any]:
        """`own` is the variance that a new y adds to the line's."""
        y_hat = self.solution.y_origin + self.solution.heights(at)
        margin = t_multiplier(self._dof, level) * self._s * np.sqrt(own + self.solution.h(at))
        return like(x, y_hat - margin), like(x, y_hat + margin)

    @property
    def _s(self) -> float:
        """The s of these formulas. If `sigma` is given (lesson 11), the weights already hold it."""
        return self.residual_sd if self.sigma is None else 1.0

    @property
    def _dof(self) -> float:
        """The degrees of freedom of s. If `sigma` is given, nothing is estimated, and t is z."""
        return self.degrees_of_freedom if self.sigma is None else inf

    # Later lessons ------------------------------------------------------------------------------

    # More predictors (lesson 8)

    @property
    def adjusted_r_squared(self) -> float:
        """R², lowered for each further coefficient."""
        dof = self.degrees_of_freedom or nan
        return 1 - (1 - self.r_squared) * (self.n - self.has_intercept) / dof

    @property
    def f_statistic(self) -> float:
        """SSR for each slope, over s². For a line it is t². The lessons do not use it."""
        explained = max(self.sst - self.sse, 0.0) / (len(self.coefficients) - self.has_intercept)
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.divide(explained, self._s**2))

    @property
    def f_p_value(self) -> float:
        """The chance of an F at least this large, if every coefficient but the intercept is 0."""
        slopes = len(self.coefficients) - self.has_intercept
        return f_tail(slopes, self._dof, self.f_statistic)

    # How much each row matters (lesson 10)

    @cached_property
    def leverage(self) -> Array:
        """How far ŷ moves in each row when that row's y moves by 1."""
        w = 1 if self.weights is None else self.weights
        h = w * self.solution.h(self.columns)
        return locked(np.where(h > 1 - 1e-11, 1.0, h))  # At 1, the fit must pass through that row.

    @property
    def cooks_distance(self) -> Array:
        """How far the fit moves without each row. NaN if it needs that row."""
        h = np.where(self.leverage < 1, self.leverage, nan)
        w = 1 if self.weights is None else self.weights
        scaled = self.residuals / (self._s or nan)
        return w * scaled**2 * h / (len(self.coefficients) * (1 - h) ** 2)

    # In the lab (lessons 11 and 12)

    @property
    def chi_squared(self) -> float:
        """χ² = Σ(e/σ)². If the model and the error bars are right, it is about n − 2 for a line."""
        if self.sigma is None:
            raise DataError(
                "χ² compares the residuals with known error bars. Pass them to fit as sigma=..."
            )
        return 0.0 if self.is_exact else self.sse

    @property
    def chi_squared_p_value(self) -> float:
        """The chance of a χ² at least this large, if the model and the error bars are right."""
        p = chi_squared_tail(self.degrees_of_freedom, self.chi_squared)
        return p if self.degrees_of_freedom else nan

    @property
    def covariance(self) -> Array:
        """s²(XᵀWX)⁻¹, where W holds the weights. Its diagonal has the squared standard errors."""
        return self.solution.covariance(self._s)

    def read_back(
        self, readings: Any, level: float = 0.95, *, sigma: Any = None, weight: Any = None
    ) -> "ReadBack":
        """(x, low, high) for one unknown x, from m readings of its y.

        x is where the line reaches their mean, and its standard error is s √(1/m + h) / |slope|.
        A weighted fit needs each reading's own `sigma` or `weight`, and m becomes Σw.
        """
        if not self.is_line:
            raise DataError("Only a straight line on one numeric x can be read back.")
        weighting.refuse_percent(sigma, self.response)
        y, w = weighting.of_readings(self.data.error_bars, readings, sigma, weight)
        t_star = t_multiplier(self._dof, level)
        if self.is_rounding[-1] or abs(self.slope) <= t_star * self.standard_errors[-1]:
            raise DataError(
                "The slope cannot be told from 0 at the {percent:g}% level, so a reading does "
                "not fix x. Measure more points, or points over a wider range of x.",
                percent=100 * level,
            )
        x_origin = self.solution.terms[-1].centre  # Starting near the data keeps more digits.
        x = x_origin + (solve.mean(y, w) - self.predict(x_origin)) / self.slope
        h = self.solution.h(self._new_columns(x))[0]
        se = self._s * sqrt(1 / w.sum() + h) / abs(self.slope)
        result = ReadBack((x, x - t_star * se, x + t_star * se))
        result.standard_error = se
        return result

    # How a fit is shown

    def _summary(self) -> display.Summary:
        tests = self.standard_errors, self.t_values, self.p_values
        chi = None if self.sigma is None else (self.chi_squared, self.chi_squared_p_value)
        dof, s = self.degrees_of_freedom, self.residual_sd
        return display.Summary(self, *tests, self.r_squared, dof, s, chi)

    def __repr__(self) -> str:
        return display.as_text(self._summary())

    def _repr_html_(self) -> str:
        return display.as_html(self._summary())


class ReadBack(tuple[float, float, float]):
    """(x, low, high), which also knows the standard error of x."""

    standard_error: float


def exact_coefficients(
    x: Any, y: Any, *, degree: int = 1, intercept: bool = True
) -> list[Fraction]:
    """The coefficients of the same fit as exact fractions: the slow referee of lesson 9."""
    model = fit(x, y, degree=degree, intercept=intercept)
    return design.exact(model.solution.terms, model.columns, model.y)
