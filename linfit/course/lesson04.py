"""Lesson 4: data whose truth is known, in one sample and then in a thousand."""

from functools import lru_cache

import numpy as np

from .. import solve
from ..drawing import marks
from ..drawing.controls import Ladder, Menu, Slider
from ..drawing.explorer import Button, Explorer, new_sample
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import fit
from ..simulate import KINDS, draws, noisy_line

HEIGHT, RESIDUAL_HEIGHT = 75, 35
ALPHA, BETA = 1.5, 2.5
SAMPLES, LINES_DRAWN = 1000, 40
SIZES = [5, 10, 20, 40, 80, 160, 320]
ACROSS = Axis("x", -0.5, 19.5)


def noise_and_slope() -> Explorer:
    """The true line, one noisy sample from it, and the line fitted to that sample."""
    legend = {"data": "data (simulated)", "true": "true line", "fitted": "fitted line"}
    left = Panel(ACROSS, Axis("y", -HEIGHT, HEIGHT, range(-75, 76, 25)), width=1.6)
    right = Panel(ACROSS, Axis("residual e", -RESIDUAL_HEIGHT, RESIDUAL_HEIGHT, range(-30, 31, 10)))
    board = Board([left, right], legend | {"residual dots": "residual"}, 370)

    def draw(noise: float, slope: float, intercept: float, n: int, kind: str, sample: int) -> Scene:
        x, y = noisy_line(n, intercept=intercept, slope=slope, noise=noise, kind=kind, seed=sample)
        model = fit(x, y)
        shown = [
            Mark(left, "data", x, y),
            marks.line(left, "fitted", model.intercept, model.slope),
            marks.line(left, "true", intercept, slope),
            Mark(right, "residual dots", x, model.residuals),
            marks.line(right, "fitted", 0, 0),
        ]
        r_squared, note = f"{model.r_squared:.3f}", ""
        if np.isnan(model.r_squared):
            r_squared = "undefined"
            note = "With no noise and no slope, y has no variation to explain."
        elif noise == 0:
            note = "With no noise, the fitted line is the true line."
        elif n == 2:
            note = "A line passes through any two points, however noisy they are."
        elif hidden := np.sum((abs(y) > HEIGHT) | (abs(model.residuals) > RESIDUAL_HEIGHT)):
            note = f"Beyond the edge of a panel, but still in the fit: {hidden} of {n} points."
        readout = [
            f"True line:  α = {intercept:z.2f},  β = {slope:z.3f}",
            f"Fitted line:  α̂ = {model.intercept:z.2f},  β̂ = {model.slope:z.3f},  "
            f"gap β̂ − β = {model.slope - slope:z.3f},  R² = {r_squared}",
            note,
        ]
        return Scene(board, shown, readout)

    controls = {
        "noise": Slider("noise", 6, 0, 15, 0.1),
        "slope": Slider("slope", 2.5, -3, 3, 0.1),
        "intercept": Slider("intercept", 1.5, -10, 10, 0.5),
        "n": Ladder("n", 20, [2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000]),
        "kind": Menu("kind of noise", "normal", KINDS),
    }
    buttons = {"resample": Button("new sample", new_sample)}
    return Explorer("noise and slope", draw, controls, state={"sample": 28}, buttons=buttons)


def _histogram(panel: Panel, values: Array) -> Mark:
    counts, edges = np.histogram(values, bins=61, range=(panel.x.low, panel.x.high))
    heights = np.r_[0, np.repeat(counts / max(counts.max(), 1), 2), 0]
    return Mark(panel, "histogram", np.repeat(edges, 2), heights)


def many_samples() -> Explorer:
    """A fan of fitted lines, with histograms of the slope and the intercept."""
    legend = {"true": "truth", "many fits": f"{LINES_DRAWN} of the fitted lines"}
    legend["histogram"] = f"estimates from {SAMPLES:,} simulated samples"
    fan = Panel(ACROSS, Axis("y", -15, 65), width=1.3)
    heights = Axis("samples (relative)", 0, 1.05, ticks=[])
    left = Panel(Axis("fitted slope", BETA - 1, BETA + 1), heights)
    right = Panel(Axis("fitted intercept", ALPHA - 10, ALPHA + 10), heights)
    board = Board([fan, left, right], legend)
    stock = lru_cache(1)(lambda kind, sample: draws(kind, (SIZES[-1], SAMPLES), sample))

    def draw(noise: float, n: int, width: float, kind: str, sample: int) -> Scene:
        x = 9.5 + np.linspace(-width / 2, width / 2, n)
        ys = (ALPHA + BETA * x)[:, None] + noise * stock(kind, sample)[:n]
        intercepts, slopes, _ = solve.lines(x, ys)
        shown = [
            marks.line(fan, "many fits", intercepts[:LINES_DRAWN], slopes[:LINES_DRAWN]),
            marks.line(fan, "true", ALPHA, BETA),
            Mark(fan, "data", x, np.full(n, -12)),
        ]
        readout = []
        for panel, name, values, truth in (
            (left, "Slope", slopes, BETA),
            (right, "Intercept", intercepts, ALPHA),
        ):
            shown += [_histogram(panel, values), marks.upright(panel, "true", truth)]
            summary = (
                f"{name}: truth {truth}, mean of the estimates {values.mean():z.3f}, "
                f"their standard deviation {values.std(ddof=1):.3f}"
            )
            outside = np.mean(np.abs(values - truth) > panel.x.span / 2)
            readout.append(f"{summary} ({outside:.1%} off the chart)" if outside else summary)
        quiet = "With no noise, every sample gives the true line."
        readout.append("The dots under the lines mark where x was measured." if noise else quiet)
        return Scene(board, shown, readout)

    controls = {
        "noise": Slider("noise", 5, 0, 10, 0.1),
        "n": Ladder("n", 20, SIZES),
        "width": Slider("range of x", 19, 1, 19, 0.5),
        "kind": Menu("kind of noise", "normal", KINDS),
    }
    buttons = {"resample": Button("new samples", new_sample)}
    return Explorer("many samples", draw, controls, state={"sample": 0}, buttons=buttons)


EXPLORERS = [noise_and_slope, many_samples]
