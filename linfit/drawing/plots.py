"""The plots of data, a fit and its residuals, as plain data. linfit.plot shows them on Axes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..inputs import Array, DataError
from ..regression import Fit
from ..support.data import checked
from ..support.languages import deferred, tr, tr_as
from .fits import band, bands_of, comparable_residuals, thinned, thinning_note
from .marks import Axis, Mark, Panel, gaps, line, pieces
from .scenes import Board, Scene

UNPLACED = Panel(Axis("", 0, 1), Axis("", 0, 1))  # Whoever shows a plot chooses its limits.
LEGEND = {
    "confidence band": deferred("95% confidence band"),
    "prediction band": deferred("95% prediction band"),
}


@dataclass(frozen=True)
class Plot:
    marks: list[Mark]
    xlabel: str
    ylabel: str
    note: str
    has_zero_line: bool = False


def legend_name(mark: Mark) -> str:
    return tr(LEGEND.get(mark.role, ""))


def _points(x: Array, y: Array, rows: Any, sigma: Any, sigma_x: Any = None) -> list[Mark]:
    """These rows, with any error bars that they have."""
    found = []
    across, up = x[rows], y[rows]
    if sigma is not None:
        found.append(gaps(UNPLACED, "error bar", across, (y - sigma)[rows], (y + sigma)[rows]))
    if sigma_x is not None:
        ends = pieces((x - sigma_x)[rows], (x + sigma_x)[rows])
        found.append(Mark(UNPLACED, "error bar", ends, pieces(up, up)))
    return [*found, Mark(UNPLACED, "data", across, up)]


def of_curve(
    x: Array,
    y: Array,
    curve: tuple[Array, Array],
    xlabel: str,
    ylabel: str,
    bands: Mapping[str, Any] | None = None,
    sigma: Any = None,
    sigma_x: Any = None,
) -> Plot:
    """Points and a fitted curve. `bands` has two edges for each role, at the curve's own x."""
    rows = thinned(x, y, y - np.interp(x, *curve))  # An outlier is always drawn.
    areas = [band(UNPLACED, role, curve[0], *edges) for role, edges in (bands or {}).items()]
    found = [*areas, *_points(x, y, rows, sigma, sigma_x), Mark(UNPLACED, "fitted", *curve)]
    return Plot(found, xlabel, ylabel, thinning_note(len(x)))


def of_misses(x: Array, misses: Array, xlabel: str, y_name: str, are_scaled: bool) -> Plot:
    """Residuals around a line at zero."""
    ylabel = tr("residual ÷ its uncertainty") if are_scaled else tr("residual of {y}", y=y_name)
    rows = thinned(x, misses)
    dots = Mark(UNPLACED, "residual dots", x[rows], misses[rows])
    return Plot([dots], xlabel, ylabel, thinning_note(len(x)), has_zero_line=True)


def of_data(x: Any, y: Any, sigma: Any = None) -> Plot:
    data = checked(x, y, drop_missing=True, sigma=sigma)
    first, second = data.columns[0], data.response
    sigma = data.error_bars.values if data.error_bars else None
    found = _points(first.values, second.values, thinned(first.values, second.values), sigma)
    return Plot(found, first.name, second.name, thinning_note(len(first.values)))


def of_fit(
    model: Fit,
    bands: bool = False,
    residuals: bool = False,
    span: tuple[float, float] | None = None,
) -> Plot:
    if not model.has_one_x:
        raise DataError("Only a fit on one numeric x can be drawn. Try plot.residuals(fit).")
    x, y = model.columns[0], model.response
    grid = np.linspace(*(span or (x.low, x.high)), 120)
    curve, edges = (grid, model.predict(grid)), bands_of(model, grid) if bands else {}
    plot = of_curve(x.values, y.values, curve, x.name, y.name, edges, model.sigma)
    if residuals:
        dots = next(mark for mark in plot.marks if mark.role == "data")
        plot.marks.insert(0, gaps(UNPLACED, "residual", dots.x, dots.y, model.predict(dots.x)))
    return plot


def of_residuals(model: Fit) -> Plot:
    y_name = model.response.name
    return of_misses(
        model.columns[0].values if model.has_one_x else model.fitted,
        comparable_residuals(model),
        model.columns[0].name if model.has_one_x else tr("fitted {y}", y=y_name),
        y_name,
        model.weights is not None,
    )


def side_by_side(*plots: Plot) -> Scene:
    """A panel for each plot, with limits that hold all its marks."""
    panels, placed = [], []
    for plot in plots:
        points = np.vstack([mark.xy for mark in plot.marks])
        x, y = points[np.isfinite(points).all(axis=1)].T
        panel = Panel(Axis.around(plot.xlabel, x), Axis.around(plot.ylabel, y), plot.note)
        panels.append(panel)
        placed += [replace(mark, panel=panel) for mark in plot.marks]
        placed += [line(panel, "fitted", 0, 0)] if plot.has_zero_line else []
    legend = {mark.role: name for mark in placed if (name := legend_name(mark))}
    return Scene(Board(panels, legend), placed)


def with_trials(fit: Plot, misses: Plot, x: Array, trials: Array) -> Scene:
    """A report's figure. Its legend names every mark, and any trials are behind their means."""
    names = {"data": tr_as("in a legend", "data")}
    if trials.shape[1] > 1:
        rows, columns = np.nonzero(np.isfinite(trials))
        across, up = x[rows], trials[rows, columns]
        some = thinned(across, up)
        fit = replace(fit, marks=[Mark(UNPLACED, "other data", across[some], up[some]), *fit.marks])
        names = {"other data": tr_as("in a legend", "trial"), "data": tr_as("in a legend", "mean")}
    scene = side_by_side(fit, misses)
    legend = {**names, "fitted": tr_as("in a legend", "fit"), **scene.board.legend}
    return replace(scene, board=replace(scene.board, legend=legend))
