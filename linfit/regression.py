"""fit(), and the Fit that it returns. Each quantity is one formula, worked out when first asked."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import design, display, inputs, solve
from .inputs import Array, Column, DataError


def fit(
    x: Any, y: Any, *, degree: int = 1, intercept: bool = True, drop_missing: bool = False
) -> "Fit":
    """Fit y to x by least squares. x is a sequence, an n-by-p array or a DataFrame.

    >>> round(fit([1, 2, 3, 4], [2, 3, 5, 6]).slope, 6)
    1.4
    """
    columns, response, left_out = inputs.observations(x, y, drop_missing)
    design.check_model(columns, degree, intercept)
    named = hasattr(x, "iloc") and getattr(x, "name", "") is not None
    result = Fit(columns, response, degree, intercept, left_out, named)
    if not (result.is_line and intercept):
        design.refuse_redundant(result.terms, columns, result._qr[1])
    return result


def exact_coefficients(
    x: Any, y: Any, *, degree: int = 1, intercept: bool = True
) -> list[Fraction]:
    """The coefficients of the same fit as exact fractions: the slow referee of lesson 9."""
    model = fit(x, y, degree=degree, intercept=intercept)
    columns = [
        [Fraction(v) ** term.power for v in model.columns[term.source].values]
        if term.level is None
        else [Fraction(v) for v in term.values(model.columns)]
        for term in model.terms
    ]
    return solve.exact(columns, [Fraction(v) for v in model.y])


def _locked(array: Array) -> Array:
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A least-squares fit. It holds its own copy of the data, and never changes."""

    columns: list[Column]
    response: Column
    degree: int
    has_intercept: bool
    left_out: NDArray[np.intp]  # positions of the rows that drop_missing dropped
    has_names: bool

    @property
    def y(self) -> Array:
        return self.response.values

    @property
    def n(self) -> int:
        return len(self.response.values)

    @property
    def has_one_x(self) -> bool:
        return len(self.columns) == 1 and self.columns[0].levels is None

    @property
    def is_line(self) -> bool:
        return self.degree == 1 and self.has_one_x

    # The solution (lessons 2, 3 and 8)

    @cached_property
    def _line(self) -> tuple[float, float, float] | None:
        """A plain straight line needs no matrices for its intercept, slope and R²."""
        plain = self.is_line and self.has_intercept and self.response.varies
        return solve.line(self.columns[0].values, self.response.values) if plain else None

    @cached_property
    def terms(self) -> list[design.Term]:
        return design.terms(self.columns, self.degree, self.has_intercept)

    @cached_property
    def matrix(self) -> Array:
        """The design matrix, centred and scaled."""
        return _locked(design.matrix(self.terms, self.columns))

    @cached_property
    def _qr(self) -> tuple[Array, Array]:
        return solve.qr(self.matrix)

    @cached_property
    def _centred(self) -> tuple[float, Array]:
        """The level from which y is measured (ȳ, or 0 with no intercept), and y minus it."""
        if not self.has_intercept:
            return 0.0, self.y
        if not self.response.varies:
            return float(self.y[0]), np.zeros(self.n)
        return float(self.y.mean()), self.y - self.y.mean()

    @cached_property
    def _weights(self) -> Array:
        """R⁻¹Qᵀy. Fitting what the first answer leaves over wins back a digit or so."""
        (q, r_inverse), y = self._qr, self._centred[1]
        weights = r_inverse @ (q.T @ y)
        left_over = y - self.matrix @ weights
        return weights + r_inverse @ (q.T @ left_over)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms)

    @cached_property
    def coefficients(self) -> Array:
        if self._line:
            return _locked(np.array(self._line[:2]))
        coefficients = design.to_data_units(self.terms) @ self._weights
        coefficients[0] += self._centred[0]
        return _locked(coefficients)

    @property
    def intercept(self) -> float:
        return float(self.coefficients[0]) if self.has_intercept else 0.0

    @property
    def slope(self) -> float:
        if not self.is_line:
            raise DataError("Only a straight line has one slope. See .coefficients and .names.")
        return float(self.coefficients[-1])

    def _rows(self, x: Any) -> Array:
        return design.matrix(self.terms, design.new_columns(x, self.columns, self.has_names))

    def predict(self, x: Any) -> Any:
        """ŷ at new values of x: a number for a number, otherwise an array."""
        y_hat = self._centred[0] + self._rows(x) @ self._weights
        return float(y_hat[0]) if np.isscalar(x) else y_hat

    # How close it comes (lesson 5)

    @cached_property
    def residuals(self) -> Array:
        return _locked(self._centred[1] - self.matrix @ self._weights)

    @cached_property
    def fitted(self) -> Array:
        return _locked(self.y - self.residuals)

    @cached_property
    def sse(self) -> float:
        return float(self.residuals @ self.residuals)

    @cached_property
    def sst(self) -> float:
        """The sum of squares around ȳ, or around 0 with no intercept."""
        y = self._centred[1]
        return float(y @ y - self.has_intercept * y.sum() ** 2 / self.n)

    @property
    def r_squared(self) -> float:
        if self._line:
            return self._line[2]
        return max(1 - self.sse / self.sst, 0.0) if self.sst else np.nan

    @property
    def adjusted_r_squared(self) -> float:
        dof = self.degrees_of_freedom or np.nan
        return 1 - (1 - self.r_squared) * (self.n - self.has_intercept) / dof

    # How sure it is (lesson 6)

    @property
    def degrees_of_freedom(self) -> int:
        return self.n - len(self.terms)

    @cached_property
    def _rounding(self) -> float:
        """The size of residual that rounding alone would leave."""
        sizes = [1 + abs(t.centre) / t.scale * t.power for t in self.terms]
        return float(inputs.EPSILON * (self.response.size + np.abs(self._weights) @ sizes))

    @property
    def is_exact(self) -> bool:
        return self.sse <= min(self.n * self._rounding**2, 1e-6 * self.sst)

    @property
    def residual_sd(self) -> float:
        sse = 0.0 if self.is_exact else self.sse
        return float(np.sqrt(sse / (self.degrees_of_freedom or np.nan)))

    @cached_property
    def _sensitivity(self) -> Array:
        """Each coefficient's standard error per unit of noise. For a slope this is 1/√Sxx."""
        return np.linalg.norm(design.to_data_units(self.terms) @ self._qr[1], axis=1)

    @property
    def is_rounding(self) -> NDArray[np.bool_]:
        """Which coefficients would be 0, but for rounding?"""
        noise = 4 * self._rounding * np.sqrt(self.n)
        noise = noise if self.is_exact else min(noise, 1e-6 * self.residual_sd)
        return np.abs(self.coefficients) <= noise * self._sensitivity

    @property
    def standard_errors(self) -> Array:
        return self.residual_sd * self._sensitivity

    @property
    def t_values(self) -> Array:
        if self.is_exact:  # Over a standard error of 0, a coefficient is infinite, and 0 is NaN.
            undefined = self.is_rounding | (not self.sst or not self.degrees_of_freedom)
            return np.where(undefined, np.nan, np.copysign(np.inf, self.coefficients))
        return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Array:
        from scipy.special import stdtr  # the t distribution's cumulative probability

        return 2 * stdtr(self.degrees_of_freedom, -np.abs(self.t_values))

    @property
    def f_statistic(self) -> float:
        explained = max(self.sst - self.sse, 0.0) / (len(self.terms) - self.has_intercept)
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.divide(explained, self.residual_sd**2))

    @property
    def f_p_value(self) -> float:
        from scipy.special import fdtrc  # the F distribution's upper tail

        slopes = len(self.terms) - self.has_intercept
        return float(fdtrc(slopes, self.degrees_of_freedom, self.f_statistic))

    def _margin(self, level: float) -> float:
        """t* × s: the half-width of an interval, per unit of sensitivity."""
        from scipy.special import stdtrit  # the t distribution's quantile

        if not (isinstance(level, Real) and 0 < level < 1):
            raise DataError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
        return float(stdtrit(self.degrees_of_freedom, (1 + level) / 2)) * self.residual_sd

    def coefficient_intervals(self, level: float = 0.95) -> Array:
        """A row (low, high) for each coefficient."""
        margin = self._margin(level) * self._sensitivity
        return np.column_stack([self.coefficients - margin, self.coefficients + margin])

    def _band(self, x: Any, level: float, new_noise: float) -> tuple[Any, Any]:
        rows = self._rows(x)
        y_hat = self._centred[0] + rows @ self._weights
        margin = self._margin(level) * np.sqrt(new_noise + ((rows @ self._qr[1]) ** 2).sum(axis=1))
        low, high = y_hat - margin, y_hat + margin
        return (float(low[0]), float(high[0])) if np.isscalar(x) else (low, high)

    def confidence_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for the *mean* of y at x."""
        return self._band(x, level, new_noise=0)

    def prediction_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """(low, high) for *one new* y at x."""
        return self._band(x, level, new_noise=1)

    # How much each row matters (lesson 10)

    @cached_property
    def leverage(self) -> Array:
        """How far ŷ moves in each row when that row's y moves by 1."""
        h = (self._qr[0] ** 2).sum(axis=1)
        return _locked(np.where(h > 1 - 1e-12, 1.0, h))

    @property
    def cooks_distance(self) -> Array:
        """How far the fit moves without each row. NaN where it could not be made without it."""
        h = np.where(self.leverage < 1, self.leverage, np.nan)
        scaled = self.residuals / (self.residual_sd or np.nan)
        return scaled**2 * h / (len(self.terms) * (1 - h) ** 2)

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)
