"""Pictures for the lessons. Each draws on an Axes, a new one by default, and returns it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from . import inputs, marks, regression
from .inputs import Array, DataError
from .lettering import verbatim
from .marks import Mark
from .regression import Fit

MOST_DRAWN = 5000


def panels(columns: int = 1, rows: int = 1) -> Any:
    """A new figure's Axes: one, or a flat array of several."""
    import matplotlib.pyplot as plt

    size = (6.4 if columns == 1 else 8, 3.4 if rows == 1 else 2.2 * rows)
    axes = plt.subplots(rows, columns, figsize=size, layout="constrained")[1]
    return axes if rows * columns == 1 else axes.ravel()


def label(ax: Axes, xlabel: str = "", ylabel: str = "", title: str = "") -> Axes:
    """Name the axes. The words stay as they are typed, in any script."""
    ax.spines[["top", "right"]].set_visible(False)
    for write, text in ((ax.set_xlabel, xlabel), (ax.set_ylabel, ylabel), (ax.set_title, title)):
        if text:
            write(text, fontsize=11, **verbatim(text))
    return ax


def _show(mark: Mark, name: str = "") -> Axes:
    marks.draw(mark, name)
    mark.ax.autoscale_view()
    if name:
        for text in mark.ax.legend(fontsize=9).get_texts():
            text.update(verbatim(text.get_text()))
    return label(mark.ax)


def draw(x: Any, y: Any, role: str, ax: Axes | None = None, *, name: str = "") -> Axes:
    """Points or a curve in the look of a role: "data", "fitted", "true", "mean", "guess"…"""
    if role not in marks.STYLES:
        raise DataError(f"There is no role {role!r}. Choose from {', '.join(marks.STYLES)}.")
    return _show(Mark(ax or panels(), role, x, y), name)


def thinned(*columns: Array) -> Any:
    """Which rows to draw: all, or a fixed random sample that keeps each column's extremes."""
    n = len(columns[0])
    if n <= MOST_DRAWN:
        return np.arange(n)
    keep = np.zeros(n, dtype=bool)
    for column in columns:
        keep[np.argpartition(column, [25, n - 25])[np.r_[:25, -25:0]]] = True
    rest = np.random.default_rng(0).choice(np.flatnonzero(~keep), MOST_DRAWN - keep.sum(), False)
    keep[rest] = True
    return np.flatnonzero(keep)


def thinning_note(n: int) -> str:
    return f"{MOST_DRAWN:,} of the {n:,} points are drawn." if n > MOST_DRAWN else ""


def _scatter(ax: Axes, role: str, x: Array, y: Array, *more: Array) -> Axes:
    rows = thinned(x, y, *more)
    ax.set_title(thinning_note(len(x)), loc="right", fontsize=8)
    return _show(Mark(ax, role, x[rows], y[rows]))


def data(x: Any, y: Any, ax: Axes | None = None, *, xlabel: str = "", ylabel: str = "") -> Axes:
    """A scatter plot. Rows with a missing value have nothing to draw."""
    (first, *_), second, _ = inputs.observations(x, y, drop_missing=True)
    ax = _scatter(ax or panels(), "data", first.values, second.values)
    return label(ax, xlabel or first.name, ylabel or second.name)


def line(intercept: float, slope: float, ax: Axes, *, role: str = "fitted", name: str = "") -> Axes:
    """A straight line across a picture that is already there."""
    ax.set_xlim(ax.get_xlim())
    return _show(marks.line(ax, role, intercept, slope), name)


def fit_marks(ax: Axes, model: Fit, span: tuple[float, float], bands: bool) -> list[Mark]:
    """The fitted curve over a span of x, on top of its 95% bands if they are wanted and exist."""
    grid = np.linspace(*span, 120)
    found = []
    if bands and model.degrees_of_freedom:
        for role, (low, high) in (
            ("prediction band", model.prediction_band(grid)),
            ("confidence band", model.confidence_band(grid)),
        ):
            found.append(Mark(ax, role, np.r_[grid, grid[::-1]], np.r_[low, high[::-1]]))
    return [*found, Mark(ax, "fitted", grid, model.predict(grid))]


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
        _show(marks.gaps(ax, "residual", x.values[rows], model.y[rows], model.fitted[rows]))
    _scatter(ax, "data", x.values, model.y, model.residuals)
    for mark in fit_marks(ax, model, span or (x.low, x.high), bands):
        _show(mark, f"95% {mark.role}" if mark.role.endswith("band") else "")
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
    x = best.columns[0].values
    a, b = np.meshgrid(np.linspace(*intercepts, 200), np.linspace(*slopes, 200))
    da, db = a - best.intercept, b - best.slope
    excess = len(x) * (da + db * x.mean()) ** 2 + db**2 * np.sum((x - x.mean()) ** 2)
    levels = excess.max() * np.r_[0, np.geomspace(1e-3, 1, 8)]
    ax = ax or panels()
    ax.contourf(a, b, excess, levels, colors=[str(grey) for grey in np.linspace(1, 0.76, 8)])
    ax.contour(a, b, excess, levels[1:], colors="0.5", linewidths=0.6)
    return label(ax, "intercept α", "slope β")
