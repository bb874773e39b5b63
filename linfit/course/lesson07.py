"""Lesson 7: gradient descent's path on the contour map, beside the line that it moves."""

from functools import lru_cache

import numpy as np

from ..descent import Descent, gradient_descent
from ..drawing import marks
from ..drawing.controls import Ladder, TickBox
from ..drawing.explorer import Explorer
from ..drawing.fits import map_of_s
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..regression import fit
from ..simulate import worked_example

RATES = [0.0001, 0.0003, 0.001, 0.002, 0.004, 0.007, 0.008, 0.0081, 0.01, 0.1, 0.25, 0.5, 0.9, 1.05]
EARLY = 20
STEPS = [*range(21), *range(25, 100, 5), *range(100, 500, 25), *range(500, 2001, 100)]


def walk_downhill() -> Explorer:
    """Choose a learning rate, then scrub through the steps or play them."""
    x, y = worked_example()
    best = fit(x, y)
    legend = {"data": "data (simulated)", "guess": "descent's line", "path": "its path"}
    slopes = Axis("slope β", -0.5, 5.8)
    left = Panel(Axis("x", -0.5, 19.5), Axis("y", -10, 80), width=0.9)
    right = Panel(Axis("intercept α", -1, 5), slopes, "Map of the loss", width=1.2)
    history = Panel(Axis("step", 0, EARLY), slopes, "The first steps", width=0.9)
    legend["fitted"] = "closed form"
    board = Board([left, right, history], legend, 340, map_of_s(right, best))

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
            if last < step:
                verdict += " The walk was stopped here."
            step = last
        readout = [
            f"Step {step}:  α = {intercept:z.4f},  β = {slope:z.4f},  loss = {loss:,.4f}",
            f"Closed form:  α̂ = {best.intercept:.4f},  β̂ = {best.slope:.4f},  "
            f"loss = {best.sse / best.n:.4f}",
            verdict,
        ]
        return Scene(board, shown, readout)

    controls = {
        "rate": Ladder("rate η", 0.002, RATES),
        "step": Ladder("step", 10, STEPS, playable=True),
        "standardise": TickBox("standardise"),
    }
    return Explorer("walk downhill", draw, controls)


EXPLORERS = [walk_downhill]
