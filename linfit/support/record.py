"""What a Fit holds, and what in it counts as 0, so that regression.py can keep to formulas."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import solve
from ..inputs import Array, DataError
from .blocks import BLOCK
from .columns import EPSILON, Column, Rows
from .data import Data, new_columns
from .solutions import Solution


@dataclass(frozen=True, eq=False, repr=False)
class Record:
    data: Data
    solution: Solution

    # The data

    @property
    def columns(self) -> list[Column]:
        return self.data.columns

    @property
    def response(self) -> Column:
        return self.data.response

    @property
    def y(self) -> Array:
        return self.data.response.values

    @property
    def n(self) -> int:
        return len(self.data.response.values)

    @property
    def left_out(self) -> Rows:
        return self.data.left_out

    @property
    def weights(self) -> Array | None:
        return self.data.weights

    @property
    def sigma(self) -> Array | None:
        """Each y's standard deviation, if it was given."""
        bars = self.data.error_bars
        return bars.values if bars and bars.name == "sigma" else None

    def _new_columns(self, x: Any) -> list[Column]:
        return new_columns(x, self.data.columns, self.data.has_names)

    # The model

    @property
    def degree(self) -> int:
        return self.solution.degree

    @property
    def has_intercept(self) -> bool:
        return self.solution.has_intercept

    @property
    def has_one_x(self) -> bool:
        return self.data.has_one_x

    @property
    def is_line(self) -> bool:
        return self.degree == 1 and self.has_one_x

    # The solution

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.solution.terms)

    @property
    def coefficients(self) -> Array:
        return self.solution.coefficients

    @property
    def intercept(self) -> float:
        return self.solution.coefficients.item(0) if self.solution.has_intercept else 0.0

    @property
    def slope(self) -> float:
        if not self.is_line:
            raise DataError("Only a straight line has one slope. See .coefficients and .names.")
        return self.solution.coefficients.item(-1)

    @property
    def sse(self) -> float:
        """Σe², or Σwe²."""
        return self.solution.sse

    @property
    def sst(self) -> float:
        """The sum of squares around ȳ, or around 0 with no intercept."""
        return self.solution.sst

    # On paper, points on a line have residuals of 0. In floats they have residuals near 1e-16
    # (lesson 9), and a t value worked out from those would be nonsense.

    @property
    def is_exact(self) -> bool:
        """Does the fit pass through every point, but for rounding?"""
        sse, sst = self.solution.sse, self.solution.sst
        if sse > 1e-6 * sst:
            return False
        return self.n == len(self.coefficients) or sqrt(sse) <= self._rounding

    @property
    def is_rounding(self) -> NDArray[np.bool_]:
        """Which coefficients would be 0, but for rounding?"""
        noise, spare = 4 * self._rounding, self.n - len(self.coefficients)
        if spare and not self.is_exact:
            noise = min(noise, 1e-6 * sqrt(self.sse / spare))
        return np.abs(self.coefficients) <= noise * self.solution.unit_errors

    @property
    def _rounding(self) -> float:
        """The √SSE that rounding alone would leave: that of y, of ŷ's terms, and of the sums."""
        in_one_row = EPSILON * (self.response.size + self.solution.term_size())
        in_the_sums = EPSILON * min(self.n, BLOCK) * sqrt(self.sst)  # a little for each addition
        return in_one_row * sqrt(solve.count(self.y, self.weights)) + in_the_sums
