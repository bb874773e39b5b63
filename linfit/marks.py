"""The course's visual vocabulary: each role has one look, in every picture and every explorer."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .inputs import Array

POINTS_PER_PIXEL = 0.72  # Figures are laid out at 100 pixels to the inch.


@dataclass(frozen=True)
class Style:
    kind: Literal["dots", "rings", "line", "area", "text"]
    colour: str
    size: float = 1  # in pixels: a dot's diameter, a line's width, a letter's height
    dash: tuple[float, ...] = ()  # in line widths
    opacity: float = 1


# Lines that can share a picture differ in their dashes too, so colour is never the only cue.
BLACK, GREY, PURPLE = "#222222", "#666666", "#7B3294"
BLUE, GREEN, ORANGE, RED = "#0072B2", "#009E73", "#C98500", "#D55E00"
STYLES = {
    "data": Style("dots", BLACK, 7),
    "fitted": Style("line", BLUE, 2.5),
    "true": Style("line", GREEN, 2.5, (4, 2)),
    "mean": Style("line", GREY, 2, (1, 2)),
    "guess": Style("line", PURPLE, 2.5, (5, 1.5, 1, 1.5)),
    "other": Style("line", ORANGE, 2.5, (2, 1)),
    "curve": Style("line", BLACK, 1.5),
    "path": Style("line", PURPLE, 1.2),
    "path dots": Style("dots", PURPLE, 5),
    "residual": Style("line", RED, 1.5),
    "residual dots": Style("dots", RED, 6),
    "residual square": Style("area", RED, opacity=0.25),
    "mean square": Style("area", GREY, opacity=0.25),
    "fitted dots": Style("dots", BLUE, 11),
    "guess dots": Style("dots", PURPLE, 11),
    "other dots": Style("dots", ORANGE, 11),
    "hold-out": Style("rings", ORANGE, 6),
    "highlight": Style("rings", PURPLE, 17),
    "many fits": Style("line", BLUE, 1.5, opacity=0.17),
    "hit": Style("line", BLUE, 1.5, opacity=0.7),
    "miss": Style("line", BLACK, 4),
    "confidence band": Style("area", BLUE, opacity=0.35),
    "prediction band": Style("area", BLUE, opacity=0.13),
    "histogram": Style("area", BLUE, opacity=0.6),
    "label": Style("text", BLACK, 13),
}


@dataclass(frozen=True)
class Mark:
    """Something to draw, in data coordinates. A NaN separates one line or area from the next."""

    ax: Axes
    role: str
    x: Any
    y: Any
    text: str = ""

    @property
    def xy(self) -> Array:
        return np.column_stack([np.ravel(self.x), np.ravel(self.y)]).astype(float)

    @property
    def style(self) -> Style:
        style = STYLES[self.role]
        crowded = style.kind == "dots" and np.size(self.x) > 300
        return Style("dots", style.colour, 3) if crowded else style


def pieces(*corners: Any) -> Array:
    """Join many small shapes into one coordinate array. Argument k holds every shape's corner k."""
    return np.column_stack(np.broadcast_arrays(*corners, np.nan)).ravel()


def line(ax: Axes, role: str, intercept: Any, slope: Any) -> Mark:
    """One line, or many, from side to side of the axes."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    # A steep line stops a little way outside the axes: a million pixels of dashes are slow to draw.
    reach = abs(intercept + slope * (left + right) / 2 - (bottom + top) / 2) + 3 * (top - bottom)
    half = (right - left) / 2 / np.maximum(1, abs(slope) * (right - left) / 2 / reach)
    start, end = (left + right) / 2 - half, (left + right) / 2 + half
    return Mark(
        ax, role, pieces(start, end), pieces(intercept + slope * start, intercept + slope * end)
    )


def gaps(ax: Axes, role: str, x: Any, y: Any, y_line: Any) -> Mark:
    """A vertical stroke from each point to the line."""
    return Mark(ax, role, pieces(x, x), pieces(y, y_line))


def squares(ax: Axes, role: str, x: Array, y: Array, y_line: Array | float) -> Mark:
    """A square on each vertical gap. It is square on the screen, whatever the axes' units."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    stretch = (ax.bbox.height / (top - bottom)) / (ax.bbox.width / (right - left))
    far = x + np.abs(y - y_line) * stretch * np.where(x < (left + right) / 2, 1, -1)
    return Mark(ax, role, pieces(x, far, far, x), pieces(y, y, y_line, y_line))


def key(style: Style, label: str = "") -> Line2D | Patch:
    """An empty artist in a style: a legend's key, or a line waiting for its data."""
    if style.kind == "area":
        return Patch(facecolor=style.colour, alpha=style.opacity, label=label)
    size = style.size * POINTS_PER_PIXEL
    artist = Line2D([], [], color=style.colour, alpha=max(style.opacity, 0.4), label=label)
    if style.kind == "line":
        artist.set(linewidth=size, linestyle=(0, style.dash) if style.dash else "-")
    else:
        face, edge = (style.colour, 0) if style.kind == "dots" else ("none", 1.2)
        artist.set(linestyle="", marker="o", markersize=size, mfc=face, markeredgewidth=edge)
    return artist


def draw(mark: Mark, label: str = "") -> Artist:
    """Draw a mark with matplotlib."""
    ax, style, xy = mark.ax, mark.style, mark.xy
    if style.kind == "text":
        size = style.size * POINTS_PER_PIXEL
        return ax.text(mark.x, mark.y, mark.text + "  ", size=size, ha="right", va="center")
    if style.opacity < 1:  # Drawn one by one, see-through shapes darken where they overlap.
        parts = np.split(xy, np.flatnonzero(np.isnan(xy[:, 0])))
        shapes = [shape for part in parts if len(shape := part[~np.isnan(part[:, 0])])]
        look: dict[str, Any] = {"color": style.colour, "alpha": style.opacity, "label": label}
        if style.kind == "area":
            return ax.add_collection(PolyCollection(shapes, linewidths=0, **look))
        return ax.add_collection(LineCollection(shapes, lw=style.size * POINTS_PER_PIXEL, **look))
    artist = key(style, label)
    assert isinstance(artist, Line2D)
    artist.set_data(*xy.T)
    return ax.add_line(artist)
