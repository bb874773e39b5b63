"""An explorer: controls, and pure functions of their settings. It knows nothing of any host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .controls import Control
from .marks import Panel
from .scenes import Scene

Settings = dict[str, Any]
Action = Callable[[Settings], Settings]  # from all the settings to those that change


@dataclass(frozen=True)
class Button:
    label: str
    action: Action


@dataclass(frozen=True)
class Gesture:
    """What a mouse or a finger did, at (x, y) in a panel's own coordinates."""

    kind: Literal["click", "shift-click", "drag"]
    panel: Panel
    handle: int | None  # a position in the scene's handles, or None for an empty spot
    x: float
    y: float


@dataclass(frozen=True)
class Explorer:
    """`draw` turns the settings, passed by name, into a Scene with at most `lines` of readout.

    The settings are the controls' values, and any `state` that has no control. A button or a
    gesture takes all the settings, and returns those that it changes.
    """

    title: str
    draw: Callable[..., Scene]
    controls: Mapping[str, Control]
    state: Settings = field(default_factory=dict)
    buttons: Mapping[str, Button] = field(default_factory=dict)
    gesture: Callable[[Settings, Gesture], Settings] | None = None
    lines: int = 3


def resampling(label: str) -> dict[str, Button]:
    """One button, which moves on to the next seed. The state keeps that as `sample`."""
    return {"resample": Button(label, lambda now: {"sample": now["sample"] + 1})}
