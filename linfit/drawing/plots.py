"""The plots of data, a fit and its residuals, as plain data. linfit.plot shows them on Axes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..inputs import Array, DataError
from ..regression import Fit
from ..support.data import checked
from ..support.languages import deferred, tr
from .fits import comparable_residuals, fit_marks, thinned, thinning_note
from .marks import Axis, Mark, Panel, gaps, line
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


def _points(x: Array, y: Array, sigma: Array | None, rows: Any) -> list[Mark]:
    """These rows, with their error bars if they have any."""
    x, y = x[rows], y[rows]
    dots = Mark(UNPLACED, "data", x, y)
    if sigma is None:
        return [dots]
    return [gaps(UNPLACED, "error bar", x, y - sigma[rows], y + sigma[rows]), dots]


def of_data(x: Any, y: Any, sigma: Any = None) -> Plot:
    data = checked(x, y, drop_missing=True, sigma=sigma)
    first, second = data.columns[0], data.response
    sigma = data.error_bars.values if data.error_bars else None
    found = _points(first.values, second.values, sigma, thinned(first.values, second.values))
    return Plot(found, first.name, second.name, thinning_note(len(first.values)))


def of_fit(
    model: Fit,
    bands: bool = False,
    residuals: bool = False,
    span: tuple[float, float] | None = None,
) -> Plot:
    if not model.has_one_x:
        raise DataError("Only a fit on one numeric x can be drawn. Try plot.residuals(fit).")
    x = model.columns[0]
    rows = thinned(x.values, model.y, comparable_residuals(model))
    misses = gaps(UNPLACED, "residual", x.values[rows], model.y[rows], model.fitted[rows])
    found = [
        *([misses] if residuals else []),
        *_points(x.values, model.y, model.sigma, rows),
        *fit_marks(UNPLACED, model, span or (x.low, x.high), bands),
    ]
    return Plot(found, x.name, model.response.name, thinning_note(model.n))


def of_residuals(model: Fit) -> Plot:
    y_name, e = model.response.name, comparable_residuals(model)
    x = model.columns[0].values if model.has_one_x else model.fitted
    rows = thinned(x, e)
    return Plot(
        [Mark(UNPLACED, "residual dots", x[rows], e[rows])],
        model.columns[0].name if model.has_one_x else tr("fitted {y}", y=y_name),
        tr("residual of {y}", y=y_name)
        if model.weights is None
        else tr("residual ÷ its uncertainty"),
        thinning_note(model.n),
        has_zero_line=True,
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
