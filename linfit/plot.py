"""Pictures for the lessons. Each draws on an Axes, a new one by default, and returns it."""

from typing import Any

from matplotlib.axes import Axes

from . import regression
from .drawing import artists, marks, plots
from .drawing.artists import label
from .drawing.fits import map_of_s
from .drawing.fonts import verbatim
from .drawing.marks import Axis, Mark, Panel
from .drawing.spacing import make_room
from .drawing.styles import STYLES
from .inputs import DataError
from .regression import Fit
from .support.languages import listing, tr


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
        raise DataError(
            "There is no role {role!r}. Choose from {choices}.",
            role=role,
            choices=listing(STYLES),
        )
    ax = ax or panels()
    return _show(ax, Mark(_panel(ax), role, x, y), name)


def _whole(plot: plots.Plot, ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    ax = ax or panels()
    ax.set_title(plot.note, loc="right", fontsize=8, **verbatim(plot.note))
    for mark in plot.marks:
        _show(ax, mark, plots.legend_name(mark))
    if plot.has_zero_line:
        line(0, 0, ax)
    return make_room(label(ax, xlabel or plot.xlabel, ylabel or plot.ylabel))


def data(
    x: Any, y: Any, ax: Axes | None = None, *, sigma: Any = None, xlabel: str = "", ylabel: str = ""
) -> Axes:
    """A scatter plot, with error bars of ±sigma if given. It leaves out any row with a gap."""
    return _whole(plots.of_data(x, y, sigma), ax, xlabel, ylabel)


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
    return _whole(plots.of_fit(model, bands, residuals, span), ax, xlabel, ylabel)


def residuals(model: Fit, ax: Axes | None = None, *, xlabel: str = "", ylabel: str = "") -> Axes:
    """The residuals against x, or against the fitted values when there is no single x.

    In a weighted fit, each residual is in units of its own point's standard deviation.
    """
    return _whole(plots.of_residuals(model), ax, xlabel, ylabel)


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
    ax = ax or panels()
    ax.set(xlim=intercepts, ylim=slopes)
    for mark in map_of_s(_panel(ax), regression.fit(x, y)):
        artists.draw(ax, mark)
    return label(ax, tr("intercept α"), tr("slope β"))
