"""Pictures for the lessons. Each draws on an Axes, a new one by default, and returns it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from . import inputs, regression
from .drawing import artists, marks
from .drawing.artists import label
from .drawing.fits import CONTOURS, fit_marks, rise, thinned, thinning_note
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


def _scatter(ax: Axes, role: str, x: Array, y: Array, *more: Array) -> Axes:
    rows = thinned(x, y, *more)
    ax.set_title(thinning_note(len(x)), loc="right", fontsize=8)
    return _show(ax, Mark(_panel(ax), role, x[rows], y[rows]))


def data(x: Any, y: Any, ax: Axes | None = None, *, xlabel: str = "", ylabel: str = "") -> Axes:
    """A scatter plot. Rows with a missing value have nothing to draw."""
    (first, *_), second, _ = inputs.observations(x, y, drop_missing=True)
    ax = _scatter(ax or panels(), "data", first.values, second.values)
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
    """The data and its fitted line or curve, with 95% bands or the residuals if asked."""
    if not model.has_one_x:
        raise DataError("Only a fit on one numeric x can be drawn. Try plot.residuals(fit).")
    ax, x = ax or panels(), model.columns[0]
    if residuals:
        rows = thinned(x.values, model.y, model.residuals)
        _show(
            ax,
            marks.gaps(_panel(ax), "residual", x.values[rows], model.y[rows], model.fitted[rows]),
        )
    _scatter(ax, "data", x.values, model.y, model.residuals)
    for mark in fit_marks(_panel(ax), model, span or (x.low, x.high), bands):
        _show(ax, mark, f"95% {mark.role}" if mark.role.endswith("band") else "")
    return label(ax, xlabel or x.name, ylabel or model.response.name)


def residuals(model: Fit, ax: Axes | None = None, *, xlabel: str = "", ylabel: str = "") -> Axes:
    """The residuals against x, or against the fitted values when there is no single x."""
    x = model.columns[0].values if model.has_one_x else model.fitted
    name = model.columns[0].name if model.has_one_x else f"fitted {model.response.name}"
    ax = _scatter(ax or panels(), "residual dots", x, model.residuals * (not model.is_exact))
    line(0, 0, ax)
    return label(ax, xlabel or name, ylabel or f"residual of {model.response.name}")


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
