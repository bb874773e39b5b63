"""Pictures for the lessons. Each draws on an Axes, a new one by default, and returns it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from . import inputs, regression, weighting
from .drawing import artists, marks
from .drawing.artists import label
from .drawing.fits import CONTOURS, comparable_residuals, fit_marks, rise, thinned, thinning_note
from .drawing.lettering import verbatim
from .drawing.looks import STYLES
from .drawing.marks import Axis, Mark, Panel
from .inputs import Array, DataError
from .regression import Fit


def panels(columns: int = 1, rows: int = 1) -> Any:
    """A new figure's Axes: one, or a flat array of several."""
    import matplotlib.pyplot as plt

    size = (6.4 if columns == 1 else 8, 3.4 if rows == 1 else 2.2 * rows)
    axes = plt.subplots(rows, columns, figsize=size, layout="constrained")[1]
    return axes if rows * columns == 1 else axes.ravel()


def _panel(ax: Axes) -> Panel:
    return Panel(Axis("", *ax.get_xlim()), Axis("", *ax.get_ylim()))


def _show(ax: Axes, mark: Mark, name: str = "") -> Axes:
    artists.draw(ax, mark, name)
    ax.autoscale_view()
    if name:
        for text in ax.legend(fontsize=9).get_texts():
            text.update(verbatim(text.get_text()))
    return label(ax)


def draw(x: Any, y: Any, role: str, ax: Axes | None = None, *, name: str = "") -> Axes:
    """Points or a curve in the look of a role: "data", "fitted", "true", "mean", "guess"…"""
    if role not in STYLES:
        raise DataError(f"There is no role {role!r}. Choose from {', '.join(STYLES)}.")
    ax = ax or panels()
    return _show(ax, Mark(_panel(ax), role, x, y), name)


def _scatter(
    ax: Axes, role: str, x: Array, y: Array, rows: Any, sigma: Array | None = None
) -> Axes:
    """Draw these rows, with their error bars if they have any, and say if others are left out."""
    ax.set_title(thinning_note(len(x)), loc="right", fontsize=8)
    x, y = x[rows], y[rows]
    if sigma is not None:
        _show(ax, marks.gaps(_panel(ax), "error bar", x, y - sigma[rows], y + sigma[rows]))
    return draw(x, y, role, ax)


def data(
    x: Any, y: Any, ax: Axes | None = None, *, sigma: Any = None, xlabel: str = "", ylabel: str = ""
) -> Axes:
    """A scatter plot, with error bars of ±sigma if given. It leaves out any row with a gap."""
    (first, *_), second = inputs.paired(x, y)
    bars = weighting.of_fit(x, y, len(second.values), sigma, weights=None)
    if bars is None:
        (first, second), _ = inputs.complete([first, second], drop_missing=True)
    else:
        (first, second, bars), left_out = inputs.complete([first, second, bars], drop_missing=True)
        weighting.as_weights(bars, left_out)  # which refuses a sigma of 0 or less, as fit does
        sigma = bars.values
    rows = thinned(first.values, second.values)
    ax = _scatter(ax or panels(), "data", first.values, second.values, rows, sigma)
    return label(ax, xlabel or first.name, ylabel or second.name)


def line(intercept: float, slope: float, ax: Axes, *, role: str = "fitted", name: str = "") -> Axes:
    """A straight line across a picture that is already there."""
    ax.set_xlim(ax.get_xlim())
    return _show(ax, marks.line(_panel(ax), role, intercept, slope), name)


def fit(
    model: Fit,
    ax: Axes | None = None,
    *,
    bands: bool = False,
    residuals: bool = False,
    span: tuple[float, float] | None = None,
    xlabel: str = "",
    ylabel: str = "",
) -> Axes:
    """The data and its fitted line or curve, with 95% bands or the residuals if asked.

    A fit made with sigma gets error bars. No weighted fit gets a prediction band, since the
    uncertainty of a new point is unknown.
    """
    if not model.has_one_x:
        raise DataError("Only a fit on one numeric x can be drawn. Try plot.residuals(fit).")
    ax, x = ax or panels(), model.columns[0]
    rows = thinned(x.values, model.y, comparable_residuals(model))
    if residuals:
        ends = model.y[rows], model.fitted[rows]
        _show(ax, marks.gaps(_panel(ax), "residual", x.values[rows], *ends))
    _scatter(ax, "data", x.values, model.y, rows, model.sigma)
    for mark in fit_marks(_panel(ax), model, span or (x.low, x.high), bands):
        _show(ax, mark, f"95% {mark.role}" if mark.role.endswith("band") else "")
    return label(ax, xlabel or x.name, ylabel or model.response.name)


def residuals(model: Fit, ax: Axes | None = None, *, xlabel: str = "", ylabel: str = "") -> Axes:
    """The residuals against x, or against the fitted values when there is no single x.

    In a weighted fit, each residual is in units of its own point's standard deviation.
    """
    x = model.columns[0].values if model.has_one_x else model.fitted
    name = model.columns[0].name if model.has_one_x else f"fitted {model.response.name}"
    e = comparable_residuals(model)
    ax = _scatter(ax or panels(), "residual dots", x, e, thinned(x, e))
    line(0, 0, ax)
    if model.weights is None:
        return label(ax, xlabel or name, ylabel or f"residual of {model.response.name}")
    return label(ax, xlabel or name, ylabel or "residual ÷ its uncertainty")


def report(model: Fit, axes: Any = None) -> Any:
    """The fit with its bands, beside its residuals. Takes and returns a pair of Axes."""
    left, right = panels(2) if axes is None else axes
    return fit(model, left, bands=True), residuals(model, right)


def contours(
    x: Any,
    y: Any,
    intercepts: tuple[float, float],
    slopes: tuple[float, float],
    ax: Axes | None = None,
) -> Axes:
    """A contour map of S(α, β) over a range of intercepts and slopes."""
    best = regression.fit(x, y)
    a, b = np.meshgrid(np.linspace(*intercepts, 200), np.linspace(*slopes, 200))
    excess = rise(best, a, b)
    levels = excess.max() * np.r_[0, CONTOURS]
    ax = ax or panels()
    ax.contourf(a, b, excess, levels, colors=[str(grey) for grey in np.linspace(1, 0.76, 8)])
    ax.contour(a, b, excess, levels[1:], colors="0.5", linewidths=0.6)
    return label(ax, "intercept α", "slope β")
