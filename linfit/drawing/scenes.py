"""A board is the part of a picture that holds still. A scene is a board with marks on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .marks import Mark, Panel

WIDTH = 800  # pixels, where there is room


@dataclass(frozen=True, eq=False)
class Board:
    """Panels under a legend, which names roles. `height` is in pixels, at full width."""

    panels: Sequence[Panel]
    legend: Mapping[str, str] = field(default_factory=dict)
    height: int = 320
    backdrop: Sequence[Mark] = ()

    @property
    def columns(self) -> int:
        """Up to three panels make a row, and four make a square."""
        return 2 if len(self.panels) > 3 else max(len(self.panels), 1)


@dataclass(frozen=True)
class Scene:
    """What one choice of settings looks like. Handles are the points that can be dragged."""

    board: Board
    marks: Sequence[Mark]
    readout: Sequence[str] = ()
    handles: Sequence[tuple[Panel, float, float]] = ()


def still(marks: Sequence[Mark], height: int, legend: Mapping[str, str] | None = None) -> Scene:
    """A picture with no controls. Its panels stand in the order of their first marks."""
    panels = list(dict.fromkeys(mark.panel for mark in marks))
    return Scene(Board(panels, legend or {}, height), marks)
