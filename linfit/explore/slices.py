"""Lesson 2: two slices through S, each with its tangent."""

import numpy as np

from .. import marks, plot
from ..marks import Mark
from ..regression import fit
from ..simulate import worked_example
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, slider, snap

ALPHAS, BETAS = (-4, 9), (2, 3.1)
HEIGHT = 1200


def two_slices() -> Explorer:
    """S against α with β held still, and S against β with α held still."""
    x, y = worked_example()
    best = fit(x, y)
    legend = {"guess dots": "your α and β", "curve": "slice of S"}
    figure, (picture, left, right) = board([1, 1, 1], legend | {"other": "tangent"})
    plot.label(plot.contours(x, y, ALPHAS, BETAS, picture), title="Map of S")
    frame_axes(left, ("intercept α", *ALPHAS), ("S", -100, HEIGHT), "β held still")
    frame_axes(right, ("slope β", *BETAS), ("S", -100, HEIGHT), "α held still")
    settle(figure)
    alphas, betas = np.linspace(*ALPHAS, 60)[:, None], np.linspace(*BETAS, 60)[:, None]
    controls = {
        "intercept": slider("intercept α", 7, *ALPHAS, 0.01),
        "slope": slider("slope β", 2.7, *BETAS, 0.001),
    }

    def flat_intercept(slope: float) -> float:
        return float(np.mean(y - slope * x))

    def flat_slope(intercept: float) -> float:
        return float(x @ (y - intercept) / (x @ x))

    def draw(intercept: float, slope: float) -> Scene:
        # A slider moves in steps. The step nearest to a flat spot stands for the spot itself.
        if abs(intercept - best.intercept) <= 0.005 and abs(slope - best.slope) <= 0.0005:
            intercept, slope = best.intercept, best.slope
        elif abs(intercept - flat_intercept(slope)) <= 0.005:
            intercept = flat_intercept(slope)
        elif abs(slope - flat_slope(intercept)) <= 0.0005:
            slope = flat_slope(intercept)
        e = y - intercept - slope * x
        score, by_alpha, by_beta = e @ e, -2 * e.sum(), -2 * x @ e
        shown = [
            marks.line(picture, "curve", slope, 0),
            marks.gaps(picture, "curve", intercept, *BETAS),
            Mark(picture, "guess dots", intercept, slope),
            Mark(left, "curve", alphas, ((y - alphas - slope * x) ** 2).sum(axis=1)),
            Mark(right, "curve", betas, ((y - intercept - betas * x) ** 2).sum(axis=1)),
        ]
        for ax, here, tilt in ((left, intercept, by_alpha), (right, slope, by_beta)):
            shown.append(marks.line(ax, "other", score - tilt * here, tilt))
            shown.append(Mark(ax, "guess dots", here, score))
        verdict = {
            (False, False): "Neither tangent is flat: either slider can lower S.",
            (True, False): "The α tangent is flat, but moving β can still lower S.",
            (False, True): "The β tangent is flat, but moving α can still lower S.",
            (True, True): "Both tangents are flat. This is the least-squares line.",
        }[bool(abs(by_alpha) < 1e-6), bool(abs(by_beta) < 1e-6)]
        numbers = f"S = {score:.2f}      ∂S/∂α = {by_alpha:z.2f}      ∂S/∂β = {by_beta:z.2f}"
        numbers += "      (S is off the top of the chart)" * bool(score > HEIGHT)
        return Scene(figure, shown, [numbers, verdict])

    def go_to(**values: float) -> dict[str, float]:
        return {name: snap(controls[name], value) for name, value in values.items()}

    buttons = {
        "flatten α": lambda now: go_to(intercept=flat_intercept(now["slope"])),
        "flatten β": lambda now: go_to(slope=flat_slope(now["intercept"])),
        "flatten both": lambda now: go_to(intercept=best.intercept, slope=best.slope),
    }
    return Explorer("two slices through S", draw, controls, buttons=buttons, lines=2)
