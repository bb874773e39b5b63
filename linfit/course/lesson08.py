"""Lesson 8: raise a polynomial's degree, and watch training and hold-out error part company."""

from functools import lru_cache

import numpy as np

from ..drawing.controls import Ladder
from ..drawing.explorer import Button, Explorer, new_sample
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import Fit, fit
from ..simulate import draws

DEGREES = range(1, 14)
TRAINING, HELD_OUT = 15, 60


def _truth(x: Array) -> Array:
    return 5 + 3 * np.sin(x)


def choose_the_degree() -> Explorer:
    """A curve fitted to a few points, and scored on points that it never saw."""
    legend = {"data": "training", "hold-out": "hold-out", "true": "truth", "fitted": "fit"}
    left = Panel(Axis("x (simulated data)", -0.1, 6.1), Axis("y", -2, 12), width=1.4)
    right = Panel(
        Axis("degree", 0.5, DEGREES[-1] + 0.5, DEGREES[::2]),
        Axis("RMSE", 0, 3),
        legend={"fitted": "training", "other": "hold-out"},
    )
    board = Board([left, right], legend, 340)
    grid = np.linspace(0, 6, 300)

    @lru_cache(8)
    def experiment(n: int, sample: int) -> tuple[Array, Array, list[Fit], Array]:
        x = np.r_[np.linspace(0, 6, n), np.linspace(0.05, 5.95, HELD_OUT)]
        y = _truth(x) + draws("normal", len(x), sample)
        fits = [fit(x[:n], y[:n], degree=degree) for degree in DEGREES]
        squares = np.array([(y - model.predict(x)) ** 2 for model in fits])
        return x, y, fits, np.sqrt([squares[:, :n].mean(axis=1), squares[:, n:].mean(axis=1)])

    def draw(degree: int, n: int, sample: int) -> Scene:
        x, y, fits, (training, held_out) = experiment(n, sample)
        model, k = fits[degree - 1], degree - 1
        shown = [
            Mark(left, "hold-out", x[n:], y[n:]),
            Mark(left, "true", grid, _truth(grid)),
            Mark(left, "fitted", grid, model.predict(grid)),
            Mark(left, "data", x[:n], y[:n]),
            Mark(right, "fitted", DEGREES[:degree], training[:degree]),
            Mark(right, "other", DEGREES[:degree], held_out[:degree]),
            Mark(right, "fitted dots", degree, training[k]),
            Mark(right, "other dots", degree, min(held_out[k], 3)),
        ]
        errors = f"RMSE:  training {training[k]:.2f},  hold-out {held_out[k]:.2f}"
        readout = [
            f"Degree {degree}:  R² = {model.r_squared:.3f},  "
            f"adjusted R² = {model.adjusted_r_squared:z.3f}",
            f"{errors} (off the chart)" if held_out[k] > 3 else errors,
        ]
        return Scene(board, shown, readout)

    controls = {
        "degree": Ladder("degree", 2, DEGREES),
        "n": Ladder("training n", TRAINING, [TRAINING, 30, 60, 120]),
    }
    buttons = {"resample": Button("new sample", new_sample)}
    return Explorer(
        "choose the degree", draw, controls, state={"sample": 2}, buttons=buttons, lines=2
    )


EXPLORERS = [choose_the_degree]
