"""Lesson 1: move a line by hand, and watch its squares."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import datasets
from ..drawing import marks
from ..drawing.controls import Slider, TickBox
from ..drawing.explorer import Explorer, Gesture, Settings
from ..drawing.fits import map_of_s
from ..drawing.given import given_columns, round_slider
from ..drawing.marks import Axis, Mark, Panel
from ..drawing.scales import round_outwards, round_step, written
from ..drawing.scenes import Board, Scene
from ..inputs import Array
from ..regression import fit

INTERCEPT, SLOPE = "intercept α", "slope β"


@dataclass(frozen=True)
class Game:
    """The data for beat_the_line, with limits, steps and words that suit it."""

    x: Array
    y: Array
    panel: Panel
    intercept: Slider
    slope: Slider
    grips: tuple[float, float]  # the two x at which the line can be held
    score_step: float  # the least change of S that is shown
    names: tuple[str, str, str]  # for x, for y, and for one point
    origin: float = 0  # the x at which the intercept is measured


def houses() -> tuple[Array, Array]:
    """The area and the price of twelve houses."""
    area, price = np.loadtxt(datasets.FOLDER / "houses.csv", delimiter=",", skiprows=1).T
    return area, price


def _house_game() -> Game:
    panel = Panel(Axis("area (m²)", 55, 240), Axis("price (thousand dollars)", 60, 320), width=1.25)
    sliders = Slider(INTERCEPT, 120, -100, 200, 0.5), Slider(SLOPE, 0.3, 0, 2, 0.005)
    return Game(*houses(), panel, *sliders, (70, 225), 1, ("area", "price", "sale"))


def _class_game(x: Any, y: Any) -> Game:
    x, y = given_columns(x, y)
    across, up = Axis.around(x.name, x.values, 0.2), Axis.around(y.name, y.values, 0.35)
    origin, x_name = 0.0, across.label
    # So far from x = 0, one step of the slope would throw the line out of the picture.
    if abs(across.middle) > 5 * across.span:
        origin = round_outwards(x.low, x.high, round_step(across.span / 4))[0]
        x_name = f"({x_name} {'−' if origin > 0 else '+'} {abs(origin):.15g})"
    best = fit(x.values - origin, y.values)

    # The ranges are lopsided, so that the middle of the map does not give the answer away.
    steep, centre = up.span / across.span, x.values.mean() - origin
    slopes = best.slope - 0.9 * steep, best.slope + 0.6 * steep
    slope_step = up.span / 500 / max(abs(centre), across.span)
    slope = round_slider(SLOPE, best.slope - 0.4 * steep, *slopes, slope_step)
    ends = y.values.mean() - np.array([slope.low, slope.high]) * centre
    intercepts = ends.min() - 0.3 * up.span, ends.max() + 0.45 * up.span
    start = y.values.mean() - slope.value * centre + 0.1 * up.span
    intercept = round_slider(INTERCEPT, start, *intercepts, up.span / 1000)
    intercept, slope = [replace(s, value=s.position(s.value)) for s in (intercept, slope)]

    panel, grips = Panel(across, up, width=1.25), (across.at(0.07), across.at(0.93))
    score_step = round_step(max(best.sse / 10_000, intercept.step**2 / 10))
    names = x_name, up.label, "data"
    return Game(x.values, y.values, panel, intercept, slope, grips, score_step, names, origin)


def _turned(game: Game, now: Settings, grip: int, height: float) -> Settings:
    """Take one grip towards a height, as far as the sliders allow. The other stays where it is."""
    held, pivot = game.grips[grip] - game.origin, game.grips[1 - grip] - game.origin
    fixed = now["intercept"] + now["slope"] * pivot
    slope = game.slope.position((height - fixed) / (held - pivot))
    wanted = fixed - slope * pivot
    intercept = game.intercept.accept(wanted)
    if intercept != wanted and pivot:
        slope = (fixed - intercept) / pivot
    return {"intercept": intercept, "slope": slope}


def beat_the_line(x: Any = None, y: Any = None) -> Explorer:
    """A line across twelve house sales, and the same line as one dot on the map of S.

    Give x and y to use your own points instead: up to 200, in any units.
    """
    game = _house_game() if x is None and y is None else _class_game(x, y)
    x, y, left, origin = game.x, game.y, game.panel, game.origin
    x_name, y_name, point_name = game.names
    best = fit(x - origin, y)
    right = Panel(
        Axis(INTERCEPT, game.intercept.low, game.intercept.high),
        Axis(SLOPE, game.slope.low, game.slope.high),
        "Map of S: paler is lower",
    )
    legend = {
        "data": point_name,
        "guess": "your line",
        "residual square": "squared residual",
        "fitted": "best line",
    }
    board = Board([left, right], legend, 350, map_of_s(right, best))

    def equation(intercept: float, slope: float) -> str:
        a, b = written(intercept, game.intercept.step), written(abs(slope), game.slope.step)
        return f"{y_name} = {a} {'−' if slope < 0 else '+'} {b} × {x_name}"

    def score_of(score: float) -> str:
        return written(score, game.score_step)

    def draw(intercept: float, slope: float, reveal: bool) -> Scene:
        guess = intercept + slope * (x - origin)
        score = ((y - guess) ** 2).sum()
        # A grip stays in the picture even when its end of the line has left it.
        heights = intercept + slope * (np.array(game.grips) - origin)
        heights = heights.clip(left.y.at(0.02), left.y.at(0.98))
        shown = [
            marks.squares(left, "residual square", x, y, guess),
            marks.gaps(left, "residual", x, y, guess),
        ]
        readout = [f"Your line: {equation(intercept, slope)}.   S = {score_of(score)}"]
        if reveal:
            shown.append(marks.line(left, "fitted", best.predict(-origin), best.slope))
            shown.append(Mark(right, "fitted dots", best.intercept, best.slope))
            line = equation(best.intercept, best.slope)
            result = f"Best line: {line}.   S = {score_of(best.sse)}"
            if score - best.sse < game.score_step:
                readout.append(f"{result}. A tie.")
            else:
                readout.append(f"{result}, {score_of(score - best.sse)} below yours.")
        shown += [
            marks.line(left, "guess", intercept - slope * origin, slope),
            Mark(left, "data", x, y),
            Mark(left, "guess dots", game.grips, heights),
            Mark(right, "guess dots", intercept, slope),
        ]
        handles = [(left, *grip) for grip in zip(game.grips, heights)]
        return Scene(board, shown, readout, [*handles, (right, intercept, slope)])

    def respond(now: Settings, gesture: Gesture) -> Settings:
        dragged = gesture.kind == "drag"
        if gesture.panel is right and (dragged or gesture.handle is None):
            intercept, slope = game.intercept.position(gesture.x), game.slope.position(gesture.y)
            return {"intercept": intercept, "slope": slope}
        if dragged and gesture.handle is not None:
            return _turned(game, now, gesture.handle, gesture.y)
        return {}

    controls = {
        "intercept": game.intercept,
        "slope": game.slope,
        "reveal": TickBox("show the best line"),
    }
    return Explorer("beat the line", draw, controls, gesture=respond, lines=2)


EXPLORERS = [beat_the_line]
