"""Lesson 3: move the points, and the line follows."""

import numpy as np

from .. import marks
from ..inputs import Array
from ..marks import Mark
from ..regression import fit
from .canvas import Scene, board, frame_axes, settle
from .editing import NO_LINE, SIDE, point_editor
from .explorer import Explorer, tick_box

START = [(1, 2), (3, 4.5), (4, 3.5), (5, 5), (6, 6.5), (7, 5.5), (9, 8)]


def move_the_points() -> Explorer:
    """Drag a point, click to add one, shift-click to remove one."""
    legend = {"data": "data", "fitted": "predicts y", "residual": "residual", "mean": "means"}
    figure, ax = board([1], legend | {"other": "predicts x", "highlight": "selected"}, height=340)
    frame_axes(ax, ("x", -0.3, SIDE + 0.3), ("y", -0.5, SIDE + 0.5))
    settle(figure)
    edges = np.array([-1, SIDE + 1])

    def describe(x: Array, y: Array, reverse: bool) -> Scene:
        dx, dy = x - x.mean(), y - y.mean()
        shown = [marks.line(ax, "mean", y.mean(), 0), marks.gaps(ax, "mean", x.mean(), *edges)]
        sums = (
            f"n = {len(x)}      mean of x = {x.mean():.2f}      mean of y = {y.mean():.2f}      "
            f"Sxx = {dx @ dx:.2f}      Sxy = {dx @ dy:z.2f}"
        )
        if not np.ptp(x):
            return Scene(figure, shown, [sums, NO_LINE])
        model = fit(x, y)
        shown.append(marks.gaps(ax, "residual", x, y, model.fitted))
        shown.append(marks.line(ax, "fitted", model.intercept, model.slope))
        r = "undefined, as y does not vary"
        if np.ptp(y):
            r = f"{np.corrcoef(x, y)[0, 1]:z.3f}"
            if reverse:
                shown.append(Mark(ax, "other", fit(y, x).predict(edges), edges))
        result = (
            f"slope = {model.slope:z.3f}      intercept = {model.intercept:z.3f}      "
            f"SSE = {model.sse:.2f}      r = {r}"
        )
        return Scene(figure, shown, [sums, result])

    return point_editor(
        "move the points", START, [ax], describe, reverse=tick_box("also predict x")
    )
