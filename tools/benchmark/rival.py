"""An explorer's scene the usual way: `interact`, drawing a new matplotlib figure on each move."""

from typing import Any

import matplotlib.pyplot as plt
from ipywidgets import FloatSlider, SelectionSlider, interact

from linfit.drawing import artists
from linfit.drawing.controls import Slider
from linfit.drawing.explorer import Explorer
from linfit.drawing.notebook import ExplorerWidget
from linfit.drawing.scenes import WIDTH, Board, Scene


def _moved(explorer: ExplorerWidget) -> str:
    """Mark the control to move: the first slider, but for two explorers."""
    controls = explorer.controls
    sliders = [key for key in controls if isinstance(controls[key], FloatSlider | SelectionSlider)]
    name = "step" if "rate" in controls else sliders[0] if sliders else "degree"
    controls[name].add_class("moved")
    return name


def empty() -> ExplorerWidget:
    """A slider and a number, with no picture: what Jupyter and the browser cost by themselves."""
    board, controls = Board([], height=1), {"k": Slider("k", 5, 0, 10, 1)}
    return ExplorerWidget(Explorer("", lambda k: Scene(board, [], [str(k)]), controls))


def ours(explorer: ExplorerWidget) -> ExplorerWidget:
    _moved(explorer)
    return explorer


def with_interact(explorer: ExplorerWidget) -> None:
    """The same numbers, marks and axes. It is spared the legend, the contours and the readout."""
    moved = _moved(explorer)
    control, settings = explorer.controls[moved], explorer.settings
    control.unobserve_all("value")

    def redraw(value: Any) -> None:
        scene = explorer.session.explorer.draw(**settings | {moved: value})
        panels, size = scene.board.panels, (WIDTH / 100, scene.board.height / 100)
        axes = plt.subplots(1, len(panels), figsize=size, squeeze=False)[1][0]
        for ax, panel in zip(axes, panels):
            ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
            ax.set(xlabel=panel.x.label, ylabel=panel.y.label)
        for mark in scene.marks:
            artists.draw(axes[panels.index(mark.panel)], mark)
        plt.show()

    interact(redraw, value=control)
