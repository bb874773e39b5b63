"""Lesson 8: raise a polynomial's degree, and watch training and hold-out error part company."""

from functools import lru_cache

import numpy as np

from .. import marks
from ..inputs import Array
from ..marks import Mark
from ..regression import Fit, fit
from ..simulate import draws
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, ladder, new_sample

DEGREES = range(1, 14)
TRAINING, HELD_OUT = 15, 60


def _truth(x: Array) -> Array:
    return 5 + 3 * np.sin(x)


def choose_the_degree() -> Explorer:
    """A curve fitted to a few points, and scored on points that it never saw."""
    legend = {"data": "training", "hold-out": "hold-out", "true": "truth", "fitted": "fit"}
    figure, (left, right) = board([1.4, 1], legend, height=340)
    frame_axes(left, ("x", -0.1, 6.1), ("y", -2, 12))
    frame_axes(right, ("degree", 0.5, DEGREES[-1] + 0.5), ("root mean squared miss", 0, 3))
    right.set_xticks(DEGREES[::2])
    left.set_xlabel("x (simulated data)")
    keys = [marks.key(marks.STYLES[role]) for role in ("fitted", "other")]
    right.legend(keys, ["training", "hold-out"], loc="upper left", frameon=False)
    settle(figure)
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
        readout = [
            f"Degree {degree}:  R² = {model.r_squared:.3f},  "
            f"adjusted R² = {model.adjusted_r_squared:z.3f}",
            f"Root mean squared miss:  training {training[k]:.2f},  hold-out {held_out[k]:.2f}"
            + " (off the chart)" * bool(held_out[k] > 3),
        ]
        return Scene(figure, shown, readout)

    controls = {
        "degree": ladder("degree", 2, DEGREES),
        "n": ladder("training n", TRAINING, [TRAINING, 30, 60, 120]),
    }
    buttons = {"new sample": new_sample}
    return Explorer(
        "choose the degree", draw, controls, state={"sample": 2}, buttons=buttons, lines=2
    )
