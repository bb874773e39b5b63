"""An explorer's scene the usual way: `interact`, drawing a new matplotlib figure on each move."""

from dataclasses import replace
from typing import Any

import matplotlib.pyplot as plt
from ipywidgets import interact

from linfit import marks
from linfit.explore.explorer import Explorer


def with_interact(explorer: Explorer, moved: str) -> None:
    """The same numbers, marks and axes. It is spared the legend, the contours and the readout."""
    control, settings = explorer.controls[moved], explorer.settings
    control.unobserve_all("value")

    def redraw(value: Any) -> None:
        scene = explorer.draw(**settings | {moved: value})
        originals = scene.figure.axes
        size = scene.figure.get_size_inches()
        axes = plt.subplots(1, len(originals), figsize=tuple(size), squeeze=False)[1][0]
        for ax, old in zip(axes, originals):
            ax.set(xlim=old.get_xlim(), ylim=old.get_ylim())
            ax.set(xlabel=old.get_xlabel(), ylabel=old.get_ylabel())
        for mark in scene.marks:
            marks.draw(replace(mark, ax=axes[originals.index(mark.ax)]))
        plt.show()

    interact(redraw, value=control)
