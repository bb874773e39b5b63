"""Panels, and the marks that go on them. Everything is in the data's own coordinates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..inputs import Array
from .scales import round_ticks, tick_labels
from .styles import STYLES, Style


@dataclass(frozen=True)
class Axis:
    """A label and fixed limits. Ticks fall on round numbers unless they are given."""

    label: str
    low: float
    high: float
    ticks: Sequence[float] | None = None

    @classmethod
    def around(cls, label: str, values: Any, margin: float = 0.08) -> "Axis":
        """An axis that holds these values, with a share of their range to spare at each end."""
        low, high = float(np.min(values)), float(np.max(values))
        size = max(abs(low), abs(high))
        spare = margin * (high - low if high - low > 1e-14 * size else size or 1)
        return cls(label, low - spare, high + spare)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def labelled_ticks(self) -> dict[float, str]:
        ticks = round_ticks(self.low, self.high) if self.ticks is None else list(self.ticks)
        return dict(zip(ticks, tick_labels(ticks)))

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / self.span

    def at(self, share: Any) -> Any:
        return self.low + share * self.span


@dataclass(frozen=True, eq=False)
class Panel:
    """A pair of axes. `width` is relative to its neighbours, and `legend` names roles inside it."""

    x: Axis
    y: Axis
    title: str = ""
    width: float = 1
    legend: Mapping[str, str] = field(default_factory=dict)
    to_scale: bool = False  # A still drawing of shapes has no axes, and keeps its right angles.


@dataclass(frozen=True)
class Mark:
    """Something to draw. A NaN separates one line or area from the next."""

    panel: Panel
    role: str
    x: Any
    y: Any
    text: str = ""

    @property
    def xy(self) -> Array:
        return np.column_stack([np.ravel(self.x), np.ravel(self.y)]).astype(float)

    @property
    def style(self) -> Style:
        """Its role's look, made finer where a crowd of dots or a long trace would hide itself."""
        style, size = STYLES[self.role], np.size(self.x)
        if style.kind == "dots" and size > 300:
            return replace(style, size=3)
        return replace(style, size=1.2) if self.role == "fitted" and size > 1200 else style


class Squares(Mark):
    """Vertical gaps, each to be drawn as one side of a square that reaches towards the middle.

    Only whoever draws it knows the panel's shape, and so what looks square.
    """


def pieces(*corners: Any) -> Array:
    """Join many small shapes into one coordinate array. Argument k holds every shape's corner k."""
    return np.column_stack(np.broadcast_arrays(*corners, np.nan)).ravel()


def line(panel: Panel, role: str, intercept: Any, slope: Any) -> Mark:
    """One line, or many, from side to side of the panel."""
    (left, right), y = sorted([panel.x.low, panel.x.high]), panel.y
    # A steep line stops a little way outside the axes: a million pixels of dashes are slow to draw.
    with np.errstate(all="ignore"):
        nearest = np.clip(np.divide(y.middle - intercept, slope), left, right)
        reach = np.abs(np.divide(3 * y.span, slope))
    start, end = np.fmax(left, nearest - reach), np.fmin(right, nearest + reach)
    heights = pieces(intercept + slope * start, intercept + slope * end)
    return Mark(panel, role, pieces(start, end), heights)


def gaps(panel: Panel, role: str, x: Any, y: Any, y_line: Any) -> Mark:
    """A vertical stroke from each y to each y_line: a residual, an interval or an error bar."""
    return Mark(panel, role, pieces(x, x), pieces(y, y_line))


def upright(panel: Panel, role: str, x: float) -> Mark:
    """A vertical line from the bottom of the panel to the top."""
    return gaps(panel, role, x, panel.y.low, panel.y.high)


def squares(panel: Panel, role: str, x: Array, y: Array, y_line: Array | float) -> Squares:
    """A square on each vertical gap. It is square on the screen, whatever the axes' units."""
    return Squares(panel, role, pieces(x, x), pieces(y, y_line))
