"""A scene as a still picture, in a style that the user's matplotlib settings cannot change."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from math import ceil
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from ..support.widths import width, wrapped
from . import artists
from .fonts import verbatim
from .marks import Panel
from .scenes import WIDTH, Scene
from .spacing import make_room
from .styles import STYLES

DPI = 100
ACROSS, UP = 36, 27  # letters that fit along the axes of half a figure


def _legend(owner: Axes | Figure, names: Mapping[str, str], **options: Any) -> None:
    if names:
        keys = [artists.key(STYLES[role], name) for role, name in names.items()]
        for text in owner.legend(handles=keys, frameon=False, **options).get_texts():
            text.update(verbatim(text.get_text()))


def _frame(ax: Axes, panel: Panel) -> None:
    is_long = False
    for axis, drawn in ((panel.x, ax.xaxis), (panel.y, ax.yaxis)):
        ticks = axis.labelled_ticks
        if axis.ticks is not None or len(" ".join(ticks.values())) <= ACROSS:
            drawn.set_ticks(list(ticks), list(ticks.values()))
        else:  # Matplotlib shortens such numbers, by writing once the part that they share.
            is_long = True
    ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    artists.label(ax, panel.x.label, panel.y.label, panel.title)
    if is_long or width(panel.x.label) > ACROSS or width(panel.y.label) > UP:
        make_room(ax)
    _legend(ax, panel.legend, loc="upper left")
    if panel.to_scale:
        ax.set_aspect("equal")
        ax.set_axis_off()


def figure_of(scene: Scene) -> Figure:
    board, columns = scene.board, scene.board.columns
    figure = Figure((WIDTH / DPI, board.height / DPI), DPI)
    FigureCanvasAgg(figure)
    across = {"ncols": len(board.legend), "handlelength": 2.6, "borderpad": 0}
    _legend(figure, board.legend, loc="outside upper center", **across)
    if not board.panels:
        return figure
    widths = [panel.width for panel in board.panels[:columns]]
    rows = ceil(len(board.panels) / columns)
    grid = figure.add_gridspec(rows, columns, width_ratios=widths, wspace=0.05)
    axes = {panel: figure.add_subplot(grid[k]) for k, panel in enumerate(board.panels)}
    for panel, ax in axes.items():
        _frame(ax, panel)
    # Squares can be drawn only when the panels have their final shapes.
    ConstrainedLayoutEngine().execute(figure)
    for order, mark in enumerate([*board.backdrop, *scene.marks]):
        artists.draw(axes[mark.panel], mark).set_zorder(1 + order / 1000)
    return figure


def png(scene: Scene, caption: Sequence[str] = (), dpi: int = DPI) -> bytes:
    """The scene as a PNG file, with any lines of caption below it."""
    with matplotlib.style.context("default"):
        figure, file = figure_of(scene), BytesIO()
        text = "\n".join(wrapped(line, 115) for line in caption)
        words = figure.text(0.01, -0.02, text, va="top", size=9, linespacing=1.5, **verbatim(text))
        bottom = words.get_window_extent().y0 / DPI - 0.08 if text else 0
        whole = Bbox.from_extents(0, bottom, WIDTH / DPI, scene.board.height / DPI)
        figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None}, bbox_inches=whole)
    return file.getvalue()
