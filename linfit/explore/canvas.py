"""A scene, and the two ways to show one: live on a canvas, or as a still picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import Any

import anywidget
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from .. import marks, plot
from ..inputs import Array
from ..lettering import verbatim
from ..marks import Mark

HERE = Path(__file__).parent
WIDTH, DPI = 800, 100


@dataclass(frozen=True)
class Scene:
    """What one choice of settings looks like. Handles are the points that can be dragged."""

    figure: Figure
    marks: Sequence[Mark]
    readout: Sequence[str]
    handles: Sequence[tuple[Axes, float, float]] = ()


def board(widths: Sequence[float], legend: dict[str, str], height: int = 320) -> tuple[Figure, Any]:
    """A figure with a row of panels, under a legend that names each role."""
    figure = Figure((WIDTH / DPI, height / DPI), DPI, facecolor="white", layout="constrained")
    FigureCanvasAgg(figure)
    keys = [marks.key(marks.STYLES[role], name) for role, name in legend.items()]
    if keys:
        options = {"ncols": len(keys), "frameon": False, "handlelength": 2.6, "borderpad": 0}
        figure.legend(handles=keys, loc="outside upper center", **options)
    return figure, figure.subplots(
        1, len(widths), width_ratios=widths, gridspec_kw={"wspace": 0.05}
    )


def frame_axes(
    ax: Axes, x: tuple[str, float, float], y: tuple[str, float, float], title: str = ""
) -> None:
    """Give each axis its label and its fixed limits."""
    plot.label(ax, x[0], y[0], title).set(xlim=x[1:], ylim=y[1:])


def settle(figure: Figure) -> None:
    """Lay the figure out once and for all, so that a position in the data is a fixed pixel."""
    if (engine := figure.get_layout_engine()) is not None:
        engine.execute(figure)
        figure.set_layout_engine(None)


def _png(figure: Figure, **options: Any) -> bytes:
    file = BytesIO()
    figure.savefig(file, format="png", metadata={"Software": None}, **options)
    return file.getvalue()


def still(scene: Scene, caption: Sequence[str]) -> bytes:
    """The scene drawn by matplotlib, with a few lines of text below it."""
    figure, text = scene.figure, "\n".join(fill(line, 115) for line in caption)
    artists = [marks.draw(mark) for mark in scene.marks]
    words = figure.text(0.01, -0.02, text, va="top", size=9, linespacing=1.5, **verbatim(text))
    width, height = figure.get_size_inches()
    bottom = min(words.get_window_extent().y0 / DPI - 0.08, 0)
    try:
        return _png(figure, dpi=DPI, bbox_inches=Bbox([[0, bottom], [width, height]]))
    finally:
        for artist in (*artists, words):
            artist.remove()


def pixels(ax: Axes, xy: Any) -> Array:
    """From data coordinates to the canvas's pixels, which count from the top left."""
    flipped = ax.transData.transform(xy) * (1, -1) + (0, ax.figure.bbox.height)
    return np.clip(flipped, -1e6, 1e6)


def unpixels(ax: Axes, x: float, y: float) -> tuple[float, float]:
    data_x, data_y = ax.transData.inverted().transform((x, ax.figure.bbox.height - y))
    return float(data_x), float(data_y)


class Canvas(anywidget.AnyWidget):
    """Shows scenes. Matplotlib draws the axes once; after that only the marks travel."""

    _esm = (HERE / "canvas.js").read_text(encoding="utf-8")
    _css = (HERE / "canvas.css").read_text(encoding="utf-8")
    backdrop = traitlets.Bytes().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)
    _figure: Figure | None = None

    def show(self, scene: Scene, title: str, lines: int) -> None:
        figure, height = scene.figure, scene.figure.bbox.height
        with self.hold_sync():
            if figure is not self._figure:
                self._figure, self.backdrop = figure, _png(figure, dpi=2 * DPI)
            self.frame = {
                "title": title,
                "size": [WIDTH, height],
                "lines": lines,
                "readout": "\n".join(scene.readout),
                "handles": [pixels(ax, (x, y)).tolist() for ax, x, y in scene.handles],
                "marks": [
                    {
                        **vars(mark.style),
                        "text": mark.text,
                        "box": [box.x0, height - box.y1, box.width, box.height],
                        "xy": pixels(mark.ax, mark.xy).astype("<f4").tobytes(),
                    }
                    for mark in scene.marks
                    for box in [mark.ax.bbox.frozen()]
                ],
            }
