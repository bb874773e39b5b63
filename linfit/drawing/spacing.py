"""Fit the numbers and names on a matplotlib Axes into the room that they have."""

import re
from textwrap import wrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.textpath import text_to_path
from matplotlib.ticker import AutoLocator, MaxNLocator, ScalarFormatter

from .scales import RAISE

DIGIT = 0.64  # the width of a digit, as a share of the font's size
LINE = 1.25  # the height of a line, likewise
# The rest are in points.
BESIDE, BELOW = 100, 50  # what a panel needs for numbers and margins, across and up
SHARED_PART = 16  # the line below the x numbers, where "×10⁶" or "+ 2,000" stands
LETTERING = [(11, 2), (9, 3), (7, 5)]  # sizes for a name, and the most lines at each


class SpacedTicks(AutoLocator):
    """Matplotlib's own ticks, or fewer where their numbers would run together."""

    axis: Any

    def __call__(self) -> Any:
        ticks, limits = super().__call__(), self.axis.get_view_interval()
        for gaps in range(len(ticks), 0, -1):
            if self._has_room(ticks):
                break
            ticks = MaxNLocator(gaps, steps=[1, 2, 5, 10]).tick_values(*limits)
        return ticks

    def _has_room(self, ticks: Any) -> bool:
        axis, ax = self.axis, self.axis.axes
        longest = max(map(len, axis.get_major_formatter().format_ticks(ticks)))
        needed = (longest + 1) * DIGIT * axis.majorTicks[0].label1.get_fontsize()
        share = (ticks[1] - ticks[0]) / np.ptp(axis.get_view_interval())
        return share * ax.bbox.width * 72 / ax.figure.dpi >= needed


class PlainNumbers(ScalarFormatter):
    """The part that all ticks share is written "×10⁻³ + 1,500", and not "1e−3+1.5e3"."""

    def format_data(self, value: float) -> str:
        return self.fix_minus(f"{value:,.15g}")

    def get_offset(self) -> str:
        text = re.sub(r"(?<!e)([+−])", r" \1 ", super().get_offset())
        text = re.sub(r"e([+−-]?)0*(\d+)", lambda m: f"×10{(m[1] + m[2]).translate(RAISE)}", text)
        return text.removeprefix("1").strip()


def _lines(axis: Axis, text: str, room: float) -> list[str]:
    """The text in lines that are no longer than `room`, in the font of this axis's name."""
    font = axis.label.get_fontproperties()

    def length(line: str) -> float:
        return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]

    lines = text.split("\n")
    while (longest := max(map(length, lines))) > room and (letters := max(map(len, lines))) > 1:
        lines = wrap(text, max(int(letters * room / longest), 1))
    return lines


def _wrap_name(axis: Axis, room: float) -> float:
    """Break a long name into lines, in smaller letters if need be. Returns their height."""
    name = axis.get_label_text()
    for size, most in LETTERING:
        axis.label.set_fontsize(size)
        if len(lines := _lines(axis, name, room)) <= most:
            break
    else:  # The end is kept, since a unit stands there.
        lines = [*lines[: most - 2], f"{lines[most - 2][:-2]}…", lines[-1]]
    axis.label.set_text("\n".join(lines))
    return len(lines) * size * LINE


def make_room(ax: Axes) -> Axes:
    """Keep the numbers and names of a finished plot apart, and inside the figure."""
    for axis in (ax.xaxis, ax.yaxis):
        if type(axis.get_major_formatter()) is ScalarFormatter and axis.isDefault_majfmt:
            axis.set_major_formatter(PlainNumbers())
    if type(ax.xaxis.get_major_locator()) is AutoLocator:  # Leave a user's own ticks alone.
        ax.xaxis.set_major_locator(SpacedTicks())
    numbers = ax.xaxis.get_major_formatter()
    numbers.set_locs(list(ax.xaxis.get_majorticklocs()))
    if numbers.get_offset():
        ax.xaxis.labelpad = SHARED_PART
    grid = ax.get_gridspec()
    rows, columns = grid.get_geometry() if grid else (1, 1)
    width, height = np.array(ax.figure.bbox.size) * 72 / ax.figure.dpi / (columns, rows)
    below = ax.xaxis.labelpad + _wrap_name(ax.xaxis, width - BESIDE)
    _wrap_name(ax.yaxis, height - BELOW - below)
    return ax
