"""Lesson 5: the squares around the mean beside the squares around the line."""

from typing import Any

from ..drawing import marks
from ..drawing.editing import NO_LINE, point_editor, sheet_for, varies
from ..drawing.explorer import Explorer
from ..drawing.marks import Panel
from ..drawing.scales import written
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import fit

START = [(1, 2.5), (1.5, 1.5), (2.5, 4), (3, 2.5), (4, 3.5), (4.5, 5.5), (5, 4.5)]


def two_sets_of_squares(x: Any = None, y: Any = None) -> Explorer:
    """SST and SSE as areas. Drag a point and watch R².

    Give x and y to start from your own points: up to 200, in any units.
    """
    sheet = sheet_for(x, y, START)
    left = Panel(sheet.x_axis, sheet.y_axis, "Around the mean: SST")
    right = Panel(sheet.x_axis, sheet.y_axis, "Around the line: SSE")
    legend = {"data": "data", "mean": "mean of y", "fitted": "fitted line", "highlight": "selected"}
    board = Board([left, right], legend, 350)

    def describe(x: Array, y: Array) -> Scene:
        shown = [
            marks.squares(left, "mean square", x, y, y.mean()),
            marks.line(left, "mean", y.mean(), 0),
        ]
        if not varies(x):
            return Scene(board, shown, [NO_LINE])
        model = fit(x, y)
        shown.append(marks.squares(right, "residual square", x, y, model.fitted))
        shown.append(marks.line(right, "fitted", model.intercept, model.slope))
        sst, sse = [written(total, sheet.y.step**2) for total in (model.sst, model.sse)]
        sums = f"SST = {sst}      SSE = {sse}      "
        if not varies(y):
            return Scene(board, shown, [sums, "y does not vary, so R² = 1 − 0/0 is undefined."])
        share = f"The line removes {model.r_squared:.0%} of the grey area. The orange area is left."
        return Scene(board, shown, [f"{sums}R² = 1 − SSE/SST = {model.r_squared:z.3f}", share])

    return point_editor("two sets of squares", sheet, [left, right], describe)


EXPLORERS = [two_sets_of_squares]
