"""Lesson 2: two slices through S, each with its tangent."""

import numpy as np

from ..drawing import marks
from ..drawing.controls import Slider
from ..drawing.explorer import Button, Explorer, Settings
from ..drawing.fits import map_of_s
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scenes import Board, Scene
from ..regression import fit
from ..simulate import worked_example

ALPHAS, BETAS = (-4, 9), (2, 3.1)
HEIGHT = 1200


def two_slices() -> Explorer:
    """S against α with β held still, and S against β with α held still."""
    x, y = worked_example()
    best = fit(x, y)
    legend = {"guess dots": "your α and β", "curve": "slice of S", "other": "tangent"}
    across, up = Axis("intercept α", *ALPHAS), Axis("slope β", *BETAS)
    picture = Panel(across, up, "Map of S")
    left = Panel(across, Axis("S", -100, HEIGHT), "β held still")
    right = Panel(up, Axis("S", -100, HEIGHT), "α held still")
    board = Board([picture, left, right], legend, backdrop=map_of_s(picture, best))
    alphas, betas = np.linspace(*ALPHAS, 60)[:, None], np.linspace(*BETAS, 60)[:, None]
    alpha = Slider("intercept α", 7, *ALPHAS, 0.01)
    beta = Slider("slope β", 2.7, *BETAS, 0.001)

    def flat_intercept(slope: float) -> float:
        return float(np.mean(y - slope * x))

    def flat_slope(intercept: float) -> float:
        return float(x @ (y - intercept) / (x @ x))

    def meant(intercept: float, slope: float) -> tuple[float, float]:
        """A slider moves in steps. The step nearest to a flat spot stands for the spot itself."""
        if (intercept, slope) == (alpha.position(best.intercept), beta.position(best.slope)):
            return best.intercept, best.slope
        if intercept == alpha.position(flat_intercept(slope)):
            return flat_intercept(slope), slope
        if slope == beta.position(flat_slope(intercept)) and intercept != flat_intercept(slope):
            return intercept, flat_slope(intercept)
        return intercept, slope

    def draw(intercept: float, slope: float) -> Scene:
        intercept, slope = meant(intercept, slope)
        e = y - intercept - slope * x
        score, by_alpha, by_beta = e @ e, -2 * e.sum(), -2 * x @ e
        shown = [
            marks.line(picture, "curve", slope, 0),
            marks.upright(picture, "curve", intercept),
            Mark(picture, "guess dots", intercept, slope),
            Mark(left, "curve", alphas, ((y - alphas - slope * x) ** 2).sum(axis=1)),
            Mark(right, "curve", betas, ((y - intercept - betas * x) ** 2).sum(axis=1)),
        ]
        for panel, here, tilt in ((left, intercept, by_alpha), (right, slope, by_beta)):
            shown.append(marks.line(panel, "other", score - tilt * here, tilt))
            shown.append(Mark(panel, "guess dots", here, score))
        verdict = {
            (False, False): "Neither tangent is flat: either slider can lower S.",
            (True, False): "The α tangent is flat, but moving β can still lower S.",
            (False, True): "The β tangent is flat, but moving α can still lower S.",
            (True, True): "Both tangents are flat. This is the least-squares line.",
        }[bool(abs(by_alpha) < 0.005), bool(abs(by_beta) < 0.005)]
        numbers = f"S = {score:.2f}      ∂S/∂α = {by_alpha:z.2f}      ∂S/∂β = {by_beta:z.2f}"
        if score > HEIGHT:
            numbers += "      (S is off the top of the chart)"
        return Scene(board, shown, [numbers, verdict])

    def flatten_alpha(now: Settings) -> Settings:
        _, slope = meant(**now)
        return {"intercept": flat_intercept(slope), "slope": slope}

    def flatten_beta(now: Settings) -> Settings:
        intercept, _ = meant(**now)
        return {"intercept": intercept, "slope": flat_slope(intercept)}

    def flatten_both(now: Settings) -> Settings:
        return {"intercept": best.intercept, "slope": best.slope}

    buttons = {
        "alpha": Button("flatten α", flatten_alpha),
        "beta": Button("flatten β", flatten_beta),
        "both": Button("flatten both", flatten_both),
    }
    controls = {"intercept": alpha, "slope": beta}
    return Explorer("two slices through S", draw, controls, buttons=buttons, lines=2)


EXPLORERS = [two_slices]
