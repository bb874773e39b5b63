"""Lesson 7: gradient descent's path on the contour map, beside the line that it moves."""

from functools import lru_cache

import ipywidgets as widgets
import numpy as np

from .. import marks, plot
from ..descent import Descent, gradient_descent
from ..marks import Mark
from ..regression import fit
from ..simulate import worked_example
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, ladder, tick_box

RATES = [0.0001, 0.0003, 0.001, 0.002, 0.004, 0.007, 0.008, 0.0081, 0.01, 0.1, 0.25, 0.5, 0.9, 1.05]
EARLY = 20
STEPS = [*range(21), *range(25, 100, 5), *range(100, 500, 25), *range(500, 2001, 100)]


def walk_downhill() -> Explorer:
    """Choose a learning rate, then scrub through the steps or play them."""
    x, y = worked_example()
    best = fit(x, y)
    legend = {"data": "data (simulated)", "guess": "descent's line", "path": "its path"}
    figure, (left, right, history) = board(
        [0.9, 1.2, 0.9], legend | {"fitted": "closed form"}, height=340
    )
    frame_axes(left, ("x", -0.5, 19.5), ("y", -10, 80))
    plot.label(plot.contours(x, y, (-1, 5), (-0.5, 5.8), right), title="Map of the loss")
    frame_axes(history, ("step", 0, EARLY), ("slope β", -0.5, 5.8), "The first steps")
    settle(figure)

    @lru_cache(64)
    def walk(rate: float, standardise: bool, steps: int) -> Descent:
        return gradient_descent(x, y, learning_rate=rate, standardize=standardise, max_steps=steps)

    def draw(rate: float, step: int, standardise: bool) -> Scene:
        descent = walk(rate, standardise, 100 if step <= 100 else STEPS[-1])
        last = min(step, len(descent.path) - 1)
        (intercept, slope), loss = descent.path[last], descent.losses[last]
        early = descent.path[: min(last, EARLY) + 1]
        shown = [
            Mark(left, "data", x, y),
            marks.line(left, "fitted", best.intercept, best.slope),
            marks.line(left, "guess", intercept, slope),
            Mark(right, "fitted dots", best.intercept, best.slope),
            Mark(right, "path", *descent.path[: last + 1].T),
            Mark(right, "path dots", *early.T),
            Mark(right, "guess dots", intercept, slope),
            marks.line(history, "fitted", best.slope, 0),
            Mark(history, "path", range(len(early)), early[:, 1]),
            Mark(history, "path dots", range(len(early)), early[:, 1]),
        ]
        distance = np.hypot(intercept - best.intercept, slope - best.slope)
        verdict = f"Distance from the closed form: {distance:,.4f}"
        if descent.diverged and last:
            verdict = "Diverging: each step overshoots by more than the one before."
            verdict += " The walk was stopped here." * (last < step)
            step = last
        readout = [
            f"Step {step}:  α = {intercept:z.4f},  β = {slope:z.4f},  loss = {loss:,.4f}",
            f"Closed form:  α̂ = {best.intercept:.4f},  β̂ = {best.slope:.4f},  "
            f"loss = {best.sse / best.n:.4f}",
            verdict,
        ]
        return Scene(figure, shown, readout)

    controls = {
        "rate": ladder("rate η", 0.002, RATES),
        "step": ladder("step", 10, STEPS),
        "standardise": tick_box("standardise"),
    }
    explorer = Explorer("walk downhill", draw, controls)
    play = widgets.Play(max=len(STEPS) - 1, interval=150, show_repeat=False)
    widgets.link((controls["step"], "index"), (play, "value"))
    explorer.bar.children += (play,)
    return explorer
