"""What diagnose reports, and in which words."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from ..regression import Fit
from ..support.columns import name_rows, positions
from ..support.display import as_figures
from ..support.languages import sentences, tr, tr_as
from .dependence import Order
from .trial import Mask

LOGARITHM = re.compile(r"(?<![a-z])(ln|lg|log)(?![a-z]{2})", re.IGNORECASE)  # "ln(y)", "log_y"


@dataclass(frozen=True, repr=False)
class Finding:
    kind: str  # "curvature", "dependence", "outlier", "leverage" or "unequal spread"
    rows: list[int]  # positions in the data that was passed to fit
    text: str  # the message, with {rows} and the {details} still to be filled in
    details: dict[str, str]

    def worded(self, name_rows: Callable[[list[int]], str]) -> str:
        """The message, with the rows named by a function from their positions to text."""
        return self.text.format(rows=name_rows(self.rows), **self.details)

    @property
    def message(self) -> str:
        return self.worded(name_rows)

    @property
    def spoils_intervals(self) -> bool:
        """Does this break an assumption of the usual intervals? Leverage alone breaks none."""
        return self.kind != "leverage"

    def __repr__(self) -> str:
        return self.message


def _finding(fit: Fit, kind: str, concerned: Mask, text: str, **details: str) -> Finding:
    x = fit.columns[0].name if fit.has_one_x else tr_as("as the name of x", "the fitted value")
    names = {"x": x, "y": fit.response.name}
    return Finding(kind, positions(concerned, fit.left_out).tolist(), text, names | details)


def _x_at(fit: Fit, row: Mask) -> str:
    return as_figures((fit.columns[0].values if fit.has_one_x else fit.fitted)[row][0])


def curvature(fit: Fit, gap: Array, needs_intercept: bool) -> Finding:
    if needs_intercept:
        text = tr(
            "Curvature: the data bends away from the fit, most of all in {rows}; allow an "
            "intercept."
        )
    else:
        text = tr(
            "Curvature: the data bends away from the fit, most of all in {rows}; try a higher "
            "degree, or take or undo a logarithm."
        )
    return _finding(fit, "curvature", np.abs(gap) >= np.quantile(np.abs(gap), 0.9), text)


def dependence(fit: Fit, order: Order, residuals: Array) -> Finding:
    """Its rows are the longest run of residuals on one side of the fit."""
    rows = order.rows[residuals[order.rows] != 0]
    edges = np.r_[0, np.flatnonzero(np.diff(residuals[rows] > 0)) + 1, len(rows)]
    longest = np.diff(edges).argmax()
    run = np.isin(np.arange(fit.n), rows[edges[longest] : edges[longest + 1]])
    if order.predictor is None:
        problem = tr(
            "Dependence: in the order of the rows, each residual resembles the one before, as in "
            "the run of {rows}."
        )
    else:
        problem = tr(
            "Dependence: in order of {x}, each residual resembles the one before, as in the run "
            "of {rows}."
        )
    advice = tr(
        "Do not trust the intervals or p-values. Look for a drift, a cycle or a grouping that the "
        "model leaves out."
    )
    return _finding(fit, "dependence", run, sentences(problem, advice), x=order.predictor or "")


def outlier(fit: Fit, rows: Mask) -> Finding:
    values = fit.y[rows]
    if len(values) == 1:
        text = tr(
            "Outlier: the fit misses by far more than usual in {rows}, where {x} is {value}; "
            "check the record, and report the fit with and without."
        )
        return _finding(fit, "outlier", rows, text, value=_x_at(fit, rows))
    if len(values) > 2 and np.ptp(values) == 0:
        text = tr(
            "Outlier: {y} is {value} in {rows}, far from the pattern of the rest; if that is a "
            "code for a missing value, leave those rows out."
        )
        return _finding(fit, "outlier", rows, text, value=as_figures(values[0], 10))
    text = tr(
        "Outlier: the fit misses by far more than usual in {rows}; check the record, and report "
        "the fit with and without."
    )
    return _finding(fit, "outlier", rows, text)


def leverage(fit: Fit, rows: Mask) -> Finding:
    if rows.sum() == 1:
        text = tr(
            "Leverage: the fit leans on data far from the rest, in {rows}, where {x} is {value}; "
            "check the record, and measure more points nearby."
        )
        return _finding(fit, "leverage", rows, text, value=_x_at(fit, rows))
    text = tr(
        "Leverage: the fit leans on data far from the rest, in {rows}; check the record, and "
        "measure more points nearby."
    )
    return _finding(fit, "leverage", rows, text)


def unequal_spread(fit: Fit, sizes: Array, along: Array) -> Finding:
    if sizes[along.argmax()] > sizes[along.argmin()]:
        problem = tr("Unequal spread: the spread grows as {x} rises, and is widest in {rows}.")
    else:
        problem = tr("Unequal spread: the spread shrinks as {x} rises, and is widest in {rows}.")
    if fit.weights is not None:
        advice = tr(
            "The error bars or weights do not account for this. Check them before you trust the "
            "intervals and bands."
        )
    elif _logarithm_may_help(fit, sizes):
        advice = tr(
            "Do not trust the intervals and bands. Give the less precise points less weight, with "
            "sigma or weights, or fit the logarithm of {y} if it is not one already."
        )
    else:
        advice = tr(
            "Do not trust the intervals and bands. Give the less precise points less weight, with "
            "sigma or weights."
        )
    widest = sizes >= np.quantile(sizes[sizes > sizes.min()], 0.75)
    return _finding(fit, "unequal spread", widest, sentences(problem, advice))


def _logarithm_may_help(fit: Fit, sizes: Array) -> bool:
    """A logarithm evens out a spread that grows in proportion to y."""
    if fit.response.low <= 0 or LOGARITHM.search(fit.response.name):
        return False
    return bool(fit.fitted[sizes.argmax()] > 1.5 * fit.fitted[sizes.argmin()])
