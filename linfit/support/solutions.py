"""Solve on numbers that are moved near 0, where floats keep most digits, and move the answer back.

A straight line goes to the formula in solve.py, and any other model to QR in design.py. Both
solutions offer the same things, from which a Fit works out every statistic:

    terms, coefficients   one for each column of X, in the data's own units
    y_origin, heights     ŷ is y_origin + heights(columns)
    sse, sst              the sums of squares
    unit_errors           the standard errors, if the noise σ were 1
    h                     likewise the variance of ŷ
    covariance            that of the coefficients, for a given σ
    term_size             how large the terms of ŷ are, which sets their rounding
"""

from math import sqrt

import numpy as np

from .. import design, solve
from ..inputs import Array, DataError
from . import blocks, rounding
from .columns import Column, locked
from .data import Data, check_model
from .languages import listing


def _measure_y(response: Column, intercept: bool) -> tuple[float, Array]:
    """An origin to measure y from, and y. Values that differ only by rounding are made equal."""
    if not intercept:
        return 0.0, response.values
    if not response.varies:
        return float(response.values[0]), np.full_like(response.values, response.values[0])
    return response.origin(), response.values


class ByFormula:
    degree, has_intercept = 1, True

    def __init__(self, data: Data) -> None:
        self.x = data.columns[0]
        self.x_origin = self.x.origin()
        self.y_origin, y = _measure_y(data.response, intercept=True)
        line = blocks.line_from(self.x_origin, self.y_origin, self.x.values, y, data.weights)
        self.line, self.sse, self.sst = line, line.sse, line.sst
        self.terms = [design.INTERCEPT, design.Term(self.x.name, 0, 1, self.x_origin)]
        intercept = self.y_origin + line.intercept - line.slope * self.x_origin
        self.coefficients = locked(np.array((intercept, line.slope)))
        self.unit_errors = np.array((sqrt(line.h(-self.x_origin)), sqrt(line.slope_variance)))

    def heights(self, columns: list[Column]) -> Array:
        return self.line.predict(columns[0].values - self.x_origin)

    def h(self, columns: list[Column]) -> Array:
        return self.line.h(columns[0].values - self.x_origin)

    def covariance(self, noise: float) -> Array:
        of_intercept, of_slope = (noise * self.unit_errors) ** 2
        between = -(self.x_origin + self.line.x_mean) * of_slope  # lesson 12
        return np.array([[of_intercept, between], [between, of_slope]])

    def term_size(self) -> float:
        return abs(self.line.intercept) + abs(self.line.slope) * self.x.size


class ByQR:
    def __init__(self, data: Data, degree: int, intercept: bool) -> None:
        self.degree, self.has_intercept = degree, intercept
        self.terms = design.terms(data.columns, degree, intercept, data.weights)
        self.y_origin, y = _measure_y(data.response, intercept)
        if len(self.terms) > len(y):
            raise DataError(
                "{rows} rows cannot determine {count} coefficients ({names}). Use more rows "
                "or a smaller model.",
                rows=len(y),
                count=len(self.terms),
                names=listing(t.name for t in self.terms),
            )
        y, w = y - self.y_origin, data.weights
        self.b, self.r_inverse, self.sse = design.qr(design.matrix(self.terms, data.columns), y, w)
        rounding.refuse_redundant(data, self.terms, self.r_inverse)
        dy = y - solve.mean(y, w) if intercept else y
        self.sst = solve.dot(dy, dy, w)
        convert = design.to_data_units(self.terms)
        coefficients = convert @ self.b
        coefficients[0] += self.y_origin
        self.coefficients = locked(coefficients)
        self.root = convert @ self.r_inverse  # of the covariance, if σ were 1
        self.unit_errors = np.hypot.reduce(self.root, axis=1)  # the length of each row

    def heights(self, columns: list[Column]) -> Array:
        return design.matrix(self.terms, columns) @ self.b

    def h(self, columns: list[Column]) -> Array:
        return ((design.matrix(self.terms, columns) @ self.r_inverse) ** 2).sum(axis=1)

    def covariance(self, noise: float) -> Array:
        return (noise * self.root) @ (noise * self.root).T

    def term_size(self) -> float:
        sizes = [1 + abs(term.centre) / term.scale * term.power for term in self.terms]
        return float(np.abs(self.b) @ sizes)


Solution = ByFormula | ByQR


def solved(data: Data, degree: int, intercept: bool) -> Solution:
    check_model(data.columns, degree, intercept)
    if intercept and degree == 1 and data.has_one_x:
        return ByFormula(data)
    return ByQR(data, degree, intercept)
