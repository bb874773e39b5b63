"""Lesson 1: move a line by hand, and watch its squares."""

from .. import marks, plot
from ..datasets import load_dataset
from ..marks import Mark
from ..regression import fit
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, Settings, slider, snap, tick_box

GRIPS = (70, 225)  # the areas at which the line can be held


def beat_the_line() -> Explorer:
    """A line across twelve house sales, and the same line as one dot on the map of S."""
    x, y = load_dataset("houses").to_numpy(dtype=float).T
    best = fit(x, y)
    legend = {"data": "sale", "guess": "your line", "residual square": "squared residual"}
    figure, (left, right) = board([1.25, 1], legend | {"fitted": "best line"}, height=350)
    frame_axes(left, ("area (m²)", 55, 240), ("price (thousand dollars)", 60, 320))
    plot.contours(x, y, (-100, 200), (0, 2), right)
    plot.label(right, title="Map of S: paler is lower")
    settle(figure)
    controls = {
        "intercept": slider("intercept α", 120, -100, 200, 0.5),
        "slope": slider("slope β", 0.3, 0, 2, 0.005),
        "reveal": tick_box("show the best line"),
    }

    def draw(intercept: float, slope: float, reveal: bool) -> Scene:
        guess = intercept + slope * x
        score = ((y - guess) ** 2).sum()
        # A grip stays in the picture even when its end of the line has left it.
        heights = [min(max(intercept + slope * area, 65), 315) for area in GRIPS]
        shown = [
            marks.squares(left, "residual square", x, y, guess),
            marks.gaps(left, "residual", x, y, guess),
            marks.line(left, "guess", intercept, slope),
            Mark(left, "data", x, y),
            Mark(left, "guess dots", GRIPS, heights),
            Mark(right, "guess dots", intercept, slope),
        ]
        readout = [f"Your line: price = {intercept:z.1f} + {slope:.3f} × area.   S = {score:,.0f}"]
        if reveal:
            shown.insert(2, marks.line(left, "fitted", best.intercept, best.slope))
            shown.insert(2, Mark(right, "fitted dots", best.intercept, best.slope))
            lead = score - best.sse
            readout.append(
                f"Best line: price = {best.intercept:.1f} + {best.slope:.3f} × area.   "
                f"S = {best.sse:,.0f}"
                + (f", {lead:,.0f} below yours." if lead >= 1 else ". A tie.")
            )
        handles = [(left, *grip) for grip in zip(GRIPS, heights)] + [(right, intercept, slope)]
        return Scene(figure, shown, readout, handles)

    def gesture(now: Settings, action: str, handle: int, at_x: float, at_y: float) -> Settings:
        if handle == 2:  # a drag or a click on the map
            intercept, slope = at_x, snap(controls["slope"], at_y)
        elif action != "drag":
            return {}
        else:  # The line turns about the grip that is not being held.
            held, pivot = GRIPS[handle], GRIPS[1 - handle]
            height = now["intercept"] + now["slope"] * pivot
            slope = snap(controls["slope"], (at_y - height) / (held - pivot))
            intercept = height - slope * pivot
        return {"intercept": snap(controls["intercept"], intercept), "slope": slope}

    return Explorer("beat the line", draw, controls, gesture=gesture, lines=2)
