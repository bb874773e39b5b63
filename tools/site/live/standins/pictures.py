"""For linfit.plot: the same plots, kept as scenes for the page's canvas."""

from dataclasses import replace
from typing import Any

from linfit import Fit
from linfit.drawing import plots
from linfit.drawing.scenes import Scene

drawn: list[Scene] = []  # by the code that is now running
MOST = 10


def _keep(*panels: plots.Plot) -> None:
    if len(drawn) < MOST:
        drawn.append(plots.side_by_side(*panels))


def _labelled(plot: plots.Plot, xlabel: str, ylabel: str) -> plots.Plot:
    return replace(plot, xlabel=xlabel or plot.xlabel, ylabel=ylabel or plot.ylabel)


def data(
    x: Any, y: Any, ax: None = None, *, sigma: Any = None, xlabel: str = "", ylabel: str = ""
) -> None:
    _keep(_labelled(plots.of_data(x, y, sigma), xlabel, ylabel))


def fit(model: Fit, ax: None = None, *, xlabel: str = "", ylabel: str = "", **options: Any) -> None:
    _keep(_labelled(plots.of_fit(model, **options), xlabel, ylabel))


def residuals(model: Fit, ax: None = None, *, xlabel: str = "", ylabel: str = "") -> None:
    _keep(_labelled(plots.of_residuals(model), xlabel, ylabel))


def report(model: Fit) -> None:
    _keep(plots.of_fit(model, bands=True), plots.of_residuals(model))


def panels(columns: int = 1, rows: int = 1) -> list[None] | None:
    """Here each plot is a picture of its own."""
    return [None] * (columns * rows) if columns * rows > 1 else None


PLOT = {make.__name__: make for make in (data, fit, residuals, report, panels)}
