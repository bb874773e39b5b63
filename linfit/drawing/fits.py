"""Marks for a fit: its curve and bands, the points worth drawing, and the map of S."""

from typing import Any

import numpy as np

from ..inputs import Array
from ..regression import Fit
from ..support.languages import tr
from .marks import Mark, Panel

MOST_DRAWN = 5000
CONTOURS = np.geomspace(1e-3, 1, 8)  # as shares of the greatest rise of S on the map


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
    if n <= MOST_DRAWN:
        return ""
    return tr("{drawn:,} of the {n:,} points are drawn.", drawn=MOST_DRAWN, n=n)


def band(panel: Panel, role: str, x: Array, low: Array, high: Array) -> Mark:
    """The area between two curves."""
    return Mark(panel, role, np.r_[x, x[::-1]], np.r_[low, high[::-1]])


def bands_of(model: Fit, grid: Array) -> dict[str, Any]:
    """The edges of each 95% band that a fit has, by its role."""
    if not model.degrees_of_freedom and model.sigma is None:
        return {}
    # With weights, a new point's own uncertainty is unknown.
    outer = {"prediction band": model.prediction_band(grid)} if model.weights is None else {}
    return outer | {"confidence band": model.confidence_band(grid)}


def comparable_residuals(model: Fit) -> Array:
    """The residuals. In a weighted fit, each is divided by its own point's standard deviation."""
    if model.is_exact:
        return np.zeros(model.n)
    if model.weights is None:
        return model.residuals
    if model.sigma is not None:
        return model.residuals / model.sigma
    return model.residuals * np.sqrt(model.weights) / model.residual_sd


def _corners(panel: Panel) -> tuple[Array, Array]:
    return panel.x.at(np.array([0, 1, 1, 0])), panel.y.at(np.array([0, 0, 1, 1]))


def ground(panel: Panel, x: Array, y: Array) -> list[Mark]:
    """A map with these contours, paler inside each."""
    rings = [Mark(panel, role, x, y) for role in ("lower ground", "contour")]
    return [Mark(panel, "high ground", *_corners(panel)), *rings]


def map_of_s(panel: Panel, best: Fit) -> list[Mark]:
    """A backdrop of contours, with α across and β up. Each is an ellipse around the best line."""
    x, corners = best.columns[0].values, _corners(panel)
    # S lies above its lowest value by n × radius², where radius² = (Δα + Δβ x̄)² + (Δβ × SD of x)².
    da, db = corners[0] - best.intercept, corners[1] - best.slope
    radii = np.hypot(da + db * x.mean(), db * x.std()).max() * np.sqrt(CONTOURS)[:, None]
    angles = np.r_[np.linspace(0, 2 * np.pi, 181), np.nan]
    db = radii * np.sin(angles) / x.std()
    da = radii * np.cos(angles) - db * x.mean()
    return ground(panel, best.intercept + da, best.slope + db)
