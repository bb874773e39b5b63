"""Lesson 4: repeat the experiment many times, and see where the estimates fall."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from .. import marks
from ..inputs import Array
from ..marks import Mark
from ..simulate import KINDS, draws
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, ladder, menu, new_sample, slider

ALPHA, BETA = 1.5, 2.5
SAMPLES, LINES_DRAWN = 1000, 40
SIZES = [5, 10, 20, 40, 80, 160, 320]


def fit_each(x: Array, ys: Array) -> tuple[Array, Array]:
    """The intercept and slope for every column of ys at once."""
    dx = x - x.mean()
    slopes = np.einsum("i,ij->j", dx, ys) / (dx @ dx)
    return ys.mean(axis=0) - slopes * x.mean(), slopes


def _histogram(ax: Axes, values: Array) -> Mark:
    counts, edges = np.histogram(values, bins=61, range=ax.get_xlim())
    heights = np.r_[0, np.repeat(counts / max(counts.max(), 1), 2), 0]
    return Mark(ax, "histogram", np.repeat(edges, 2), heights)


def many_samples() -> Explorer:
    """A fan of fitted lines, with histograms of the slope and the intercept."""
    legend = {"true": "truth", "many fits": f"{LINES_DRAWN} of the fitted lines"}
    legend["histogram"] = f"estimates from {SAMPLES:,} simulated samples"
    figure, (fan, left, right) = board([1.3, 1, 1], legend)
    frame_axes(fan, ("x", -0.5, 19.5), ("y", -15, 65))
    frame_axes(left, ("fitted slope", BETA - 1, BETA + 1), ("samples (relative)", 0, 1.05))
    frame_axes(right, ("fitted intercept", ALPHA - 10, ALPHA + 10), ("", 0, 1.05))
    for ax in (left, right):
        ax.set_yticks([])
    settle(figure)
    stock = lru_cache(1)(lambda kind, sample: draws(kind, (SIZES[-1], SAMPLES), sample))

    def draw(noise: float, n: int, width: float, kind: str, sample: int) -> Scene:
        x = 9.5 + np.linspace(-width / 2, width / 2, n)
        ys = (ALPHA + BETA * x)[:, None] + noise * stock(kind, sample)[:n]
        intercepts, slopes = fit_each(x, ys)
        shown = [
            marks.line(fan, "many fits", intercepts[:LINES_DRAWN], slopes[:LINES_DRAWN]),
            marks.line(fan, "true", ALPHA, BETA),
            Mark(fan, "data", x, np.full(n, -12)),
        ]
        readout = []
        for ax, name, values, truth in (
            (left, "Slope", slopes, BETA),
            (right, "Intercept", intercepts, ALPHA),
        ):
            shown += [_histogram(ax, values), marks.gaps(ax, "true", truth, 0, 2)]
            outside = np.mean(np.abs(values - truth) > np.ptp(ax.get_xlim()) / 2)
            readout.append(
                f"{name}: truth {truth}, mean of the estimates {values.mean():z.3f}, "
                f"their standard deviation {values.std(ddof=1):.3f}"
                + f" ({outside:.1%} off the chart)"
                * bool(outside)
            )
        quiet = "With no noise, every sample gives the true line."
        readout.append("The dots under the lines mark where x was measured." if noise else quiet)
        return Scene(figure, shown, readout)

    controls = {
        "noise": slider("noise", 5, 0, 10, 0.1),
        "n": ladder("n", 20, SIZES),
        "width": slider("range of x", 19, 1, 19, 0.5),
        "kind": menu("kind of noise", KINDS),
    }
    buttons = {"new samples": new_sample}
    return Explorer("many samples", draw, controls, state={"sample": 0}, buttons=buttons)
