"""A set of points that the mouse or the keyboard can move, add to and take from.

The sliders x and y hold the selected point, and the state `points` holds the rest.
"""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from ..marks import Mark
from .canvas import Scene
from .explorer import Explorer, Settings, slider, snap

MOST_POINTS = 40
SIDE = 10  # x and y run from 0 to here
NO_LINE = "Sxx = 0: x does not vary, so no slope is better than another and there is no best line."

Points = Sequence[tuple[float, float]]


def _current(now: Settings) -> list[tuple[float, float]]:
    points = list(now["points"])
    points[now["selected"]] = now["x"], now["y"]
    return points


def _select(points: Points, selected: int) -> Settings:
    selected %= len(points)
    x, y = points[selected]
    return {"points": tuple(points), "selected": selected, "x": x, "y": y}


def _add(now: Settings, x: float, y: float) -> Settings:
    points = _current(now)
    return _select([*points, (x, y)], -1) if len(points) < MOST_POINTS else {}


def _remove(now: Settings, which: int) -> Settings:
    points = _current(now)
    return _select(points[:which] + points[which + 1 :], which - 1) if len(points) > 1 else {}


def point_editor(
    title: str,
    start: Points,
    axes: Sequence[Axes],
    describe: Callable[..., Scene],
    **more_controls: widgets.Widget,
) -> Explorer:
    """An explorer that draws the points on each of `axes`, over describe(x, y, **controls)."""
    controls = {
        "x": slider("point's x", start[-1][0], 0, SIDE, 0.1),
        "y": slider("point's y", start[-1][1], 0, SIDE, 0.1),
        **more_controls,
    }

    def draw(**now: Any) -> Scene:
        x, y = np.array(_current(now), dtype=float).T
        scene = describe(x, y, **{name: now[name] for name in more_controls})
        dots = [Mark(ax, "data", x, y) for ax in axes]
        rings = [Mark(ax, "highlight", now["x"], now["y"]) for ax in axes]
        full = [f"{MOST_POINTS} points is the most that this picture takes."] * (
            len(x) == MOST_POINTS
        )
        handles = [(ax, *point) for ax in axes for point in zip(x, y)]
        return Scene(scene.figure, [*scene.marks, *dots, *rings], [*scene.readout, *full], handles)

    def gesture(now: Settings, action: str, handle: int, x: float, y: float) -> Settings:
        x, y, which = snap(controls["x"], x), snap(controls["y"], y), handle % len(now["points"])
        if action == "add":
            return _add(now, x, y)
        if action == "remove":
            return _remove(now, which)
        return _select(_current(now), which) | {"x": x, "y": y}

    buttons = {
        "next point": lambda now: _select(_current(now), now["selected"] + 1),
        "add point": lambda now: _add(now, SIDE / 2, SIDE / 2),
        "remove point": lambda now: _remove(now, now["selected"]),
        "start again": lambda now: _select(start, -1),
    }
    state = {"points": tuple(start), "selected": len(start) - 1}
    return Explorer(title, draw, controls, state=state, buttons=buttons, gesture=gesture)
