"""Lesson 4: data whose truth is known, under sliders for noise and slope."""

import numpy as np

from .. import marks
from ..marks import Mark
from ..regression import fit
from ..simulate import KINDS, noisy_line
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, ladder, menu, new_sample, slider

HEIGHT, RESIDUAL_HEIGHT = 75, 35


def noise_and_slope() -> Explorer:
    """The true line, one noisy sample from it, and the line fitted to that sample."""
    legend = {"data": "data (simulated)", "true": "true line", "fitted": "fitted line"}
    figure, (left, right) = board([1.6, 1], legend | {"residual dots": "residual"}, height=370)
    frame_axes(left, ("x", -0.5, 19.5), ("y", -HEIGHT, HEIGHT))
    frame_axes(right, ("x", -0.5, 19.5), ("residual e", -RESIDUAL_HEIGHT, RESIDUAL_HEIGHT))
    for ax in (left, right):
        ax.set_xticks([0, 5, 10, 15])
    settle(figure)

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
            r_squared, note = (
                "undefined",
                "With no noise and no slope, y has no variation to explain.",
            )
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
        return Scene(figure, shown, readout)

    controls = {
        "noise": slider("noise", 6, 0, 15, 0.1),
        "slope": slider("slope", 2.5, -3, 3, 0.1),
        "intercept": slider("intercept", 1.5, -10, 10, 0.5),
        "n": ladder("n", 20, [2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000]),
        "kind": menu("kind of noise", KINDS),
    }
    buttons = {"new sample": new_sample}
    return Explorer("noise and slope", draw, controls, state={"sample": 28}, buttons=buttons)
