"""Lesson 3: move the points, and the line follows."""

from typing import Any

import numpy as np

from ..drawing import marks
from ..drawing.controls import TickBox
from ..drawing.editing import NO_LINE, point_editor, sheet_for, varies
from ..drawing.explorer import Explorer
from ..drawing.marks import Mark, Panel
from ..drawing.scales import written
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import fit

START = [(1, 2), (3, 4.5), (4, 3.5), (5, 5), (6, 6.5), (7, 5.5), (9, 8)]


def move_the_points(x: Any = None, y: Any = None) -> Explorer:
    """Click a point to select it, and drag to move it. A click adds one; a Shift-click removes one.

    Give x and y to start from your own points: up to 200, in any units.
    """
    sheet = sheet_for(x, y, START)
    panel = Panel(sheet.x_axis, sheet.y_axis)
    legend = {"data": "data", "fitted": "predicts y", "residual": "residual", "mean": "means"}
    board = Board([panel], legend | {"other": "predicts x", "highlight": "selected"}, 340)
    edges = np.array([panel.y.low, panel.y.high])
    x_step, y_step = sheet.x.step, sheet.y.step

    def describe(x: Array, y: Array, reverse: bool) -> Scene:
        dx, dy = x - x.mean(), y - y.mean()
        shown = [marks.line(panel, "mean", y.mean(), 0), marks.upright(panel, "mean", x.mean())]
        sums = (
            f"n = {len(x)}      mean of x = {written(x.mean(), x_step / 10)}      "
            f"mean of y = {written(y.mean(), y_step / 10)}      "
            f"Sxx = {written(dx @ dx, x_step**2)}      Sxy = {written(dx @ dy, x_step * y_step)}"
        )
        if not varies(x):
            return Scene(board, shown, [sums, NO_LINE])
        model = fit(x, y)
        shown.append(marks.gaps(panel, "residual", x, y, model.fitted))
        shown.append(marks.line(panel, "fitted", model.intercept, model.slope))
        r = "undefined, as y does not vary"
        if varies(y):
            r = f"{np.corrcoef(x, y)[0, 1]:z.3f}"
            if reverse:
                shown.append(Mark(panel, "other", fit(y, x).predict(edges), edges))
        result = (
            f"slope = {written(model.slope, y_step / x_step / 1000)}      "
            f"intercept = {written(model.intercept, y_step / 100)}      "
            f"SSE = {written(model.sse, y_step**2)}      r = {r}"
        )
        return Scene(board, shown, [sums, result])

    reverse = TickBox("also predict x")
    return point_editor("move the points", sheet, [panel], describe, reverse=reverse)


EXPLORERS = [move_the_points]
