"""Lesson 6: a hundred confidence intervals, and how many of them catch the truth."""

from functools import lru_cache

import numpy as np

from .. import solve
from ..drawing import marks
from ..drawing.controls import Ladder, Menu, Slider
from ..drawing.explorer import Button, Explorer, new_sample
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..simulate import draws
from .quantiles import t_multiplier

ALPHA, BETA, SAMPLES = 1.5, 2.5, 1000
SIGMA, SHOWN, MEMORY = 5, 100, 0.8
SIZES = [3, 5, 10, 20, 50, 100, 200]
ERRORS = ("as assumed", "heavy-tailed", "unequal spread", "dependent")


def _draws(errors: str, sample: int) -> Array:
    """A column of noise, with standard deviation 1, for each experiment."""
    noise = draws(errors if errors == "heavy-tailed" else "normal", (SIZES[-1], SAMPLES), sample)
    if errors == "dependent":
        for i in range(1, len(noise)):
            noise[i] = MEMORY * noise[i - 1] + np.sqrt(1 - MEMORY**2) * noise[i]
    return noise


def hundred_intervals() -> Explorer:
    """Each interval comes from its own simulated experiment. Break an assumption and count."""
    legend = {"data": "experiment 1 (simulated)", "true": "truth", "hit": "catches it"}
    left = Panel(Axis("x", -0.5, 19.5), Axis("y", -15, 75))
    right = Panel(Axis("experiment", 0, SHOWN + 1), Axis("interval for the slope", 1, 4), width=2.2)
    board = Board([left, right], legend | {"miss": "misses it"})
    stock, numbers = lru_cache(1)(_draws), np.arange(1, SHOWN + 1)

    def draw(level: float, n: int, errors: str, sample: int) -> Scene:
        x = np.linspace(0, 19, n)
        size = SIGMA * (0.1 + 2.4 * (x / 19) ** 4 if errors == "unequal spread" else np.ones(n))
        ys = (ALPHA + BETA * x)[:, None] + size[:, None] * stock(errors, sample)[:n]
        _, slopes, standard_errors = solve.lines(x, ys)
        margins = t_multiplier(n - 2, level / 100) * standard_errors
        caught = np.abs(slopes - BETA) <= margins
        low, high, hit = (slopes - margins)[:SHOWN], (slopes + margins)[:SHOWN], caught[:SHOWN]
        shown = [
            Mark(left, "data", x, ys[:, 0]),
            marks.line(left, "true", ALPHA, BETA),
            marks.gaps(right, "hit", numbers[hit], low[hit], high[hit]),
            marks.gaps(right, "miss", numbers[~hit], low[~hit], high[~hit]),
            marks.line(right, "true", BETA, 0),
        ]
        readout = [
            f"{hit.sum()} of these {SHOWN} intervals catch the true slope. "
            f"Their mean width is {np.mean(high - low):.2f}.",
            f"Over {SAMPLES:,} experiments, {caught.mean():.1%} do. The promise was {level:.0f}%.",
        ]
        return Scene(board, shown, readout)

    controls = {
        "level": Slider("level (%)", 95, 50, 99, 1),
        "n": Ladder("n", 20, SIZES),
        "errors": Menu("errors", "as assumed", ERRORS),
    }
    buttons = {"resample": Button("new samples", new_sample)}
    return Explorer(
        "a hundred intervals", draw, controls, state={"sample": 1}, buttons=buttons, lines=2
    )


EXPLORERS = [hundred_intervals]
