"""Lesson 5: the squares around the mean beside the squares around the line."""

import numpy as np

from .. import marks
from ..inputs import Array
from ..regression import fit
from .canvas import Scene, board, frame_axes, settle
from .editing import NO_LINE, SIDE, point_editor
from .explorer import Explorer

START = [(1, 2.5), (1.5, 1.5), (2.5, 4), (3, 2.5), (4, 3.5), (4.5, 5.5), (5, 4.5)]


def two_sets_of_squares() -> Explorer:
    """SST and SSE as areas. Drag a point and watch R²."""
    legend = {"data": "data", "mean": "mean of y", "fitted": "fitted line", "highlight": "selected"}
    figure, (left, right) = board([1, 1], legend, height=350)
    limits = -0.4, SIDE + 0.4
    frame_axes(left, ("x", *limits), ("y", *limits), "Around the mean: SST")
    frame_axes(right, ("x", *limits), ("y", *limits), "Around the line: SSE")
    settle(figure)

    def describe(x: Array, y: Array) -> Scene:
        shown = [
            marks.squares(left, "mean square", x, y, y.mean()),
            marks.line(left, "mean", y.mean(), 0),
        ]
        if not np.ptp(x):
            return Scene(figure, shown, [NO_LINE])
        model = fit(x, y)
        shown.append(marks.squares(right, "residual square", x, y, model.fitted))
        shown.append(marks.line(right, "fitted", model.intercept, model.slope))
        sums = f"SST = {model.sst:.2f}      SSE = {model.sse:.2f}      "
        if not np.ptp(y):
            return Scene(figure, shown, [sums, "y does not vary, so R² = 1 − 0/0 is undefined."])
        share = f"The line removes {model.r_squared:.0%} of the grey area. The orange area is left."
        return Scene(figure, shown, [f"{sums}R² = 1 − SSE/SST = {model.r_squared:z.3f}", share])

    return point_editor("two sets of squares", START, [left, right], describe)
