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
from . import blocks
from .columns import EPSILON, Column, locked
from .data import Data, check_model
from .languages import listing, sentences, tr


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
        _refuse_redundant(data, self.terms, self.r_inverse)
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


def _refuse_redundant(data: Data, terms: list[design.Term], r_inverse: Array) -> None:
    """Refuse a column that differs from a mix of the earlier ones by no more than rounding.

    Column j of R⁻¹ is the mix of columns 0 to j that isolates what is new in column j, blown up
    to length 1. If the same mix blows the columns' rounding errors up to that length, then
    rounding is all that was new.
    """
    columns = data.columns
    given = [columns[t.source].precision * columns[t.source].size / t.scale for t in terms]
    in_one_row = 8 * EPSILON + 2 * np.array(given) * [t.power == 1 for t in terms]
    rounding = in_one_row * sqrt(solve.count(data.response.values, data.weights))
    for j, term in enumerate(terms):
        mix = r_inverse[: j + 1, j]
        if not rounding[: j + 1] @ np.abs(mix) < 1:
            sizes = [columns[t.source].size ** t.power for t in terms[: j + 1]]
            shares = np.abs(design.to_data_units(terms[: j + 1]) @ mix) * sizes
            others = [t.name for t, share in zip(terms[:j], shares) if share > 1e-6 * shares[j]]
            raise DataError(_redundancy(data, term, others))


def _redundancy(data: Data, term: design.Term, others: list[str]) -> str:
    if others:
        problem = tr(
            "{name} is redundant: to within rounding, it is a combination of {others}, so their "
            "effects cannot be told apart.",
            name=term.name,
            others=listing(others),
        )
    else:
        problem = tr(
            "{name} is redundant: to within rounding, it is a combination of the other columns, "
            "so their effects cannot be told apart.",
            name=term.name,
        )
    if term.power > 1:
        return sentences(problem, tr("Lower the degree."))
    from_a_curve = tr(  # Lesson 13 fits derivatives, in an array that has no names.
        "If these columns are the derivatives of a curve, the likely cause is a start that is too "
        "far from the best curve."
    )
    return sentences(problem, tr("Leave one of them out."), "" if data.has_names else from_a_curve)


Solution = ByFormula | ByQR


def solved(data: Data, degree: int, intercept: bool) -> Solution:
    check_model(data.columns, degree, intercept)
    if intercept and degree == 1 and data.has_one_x:
        return ByFormula(data)
    return ByQR(data, degree, intercept)
