"""The widget behind every explorer: controls in, scene out."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from .canvas import WIDTH, Canvas, Scene, still, unpixels

Settings = dict[str, Any]
Action = Callable[[Settings], Settings]
# (settings, "drag" | "add" | "remove", which handle, x, y) -> the settings that change
Gesture = Callable[[Settings, str, int, float, float], Settings]


def half_row() -> Settings:
    return {"layout": {"width": "49%"}, "style": {"description_width": "85px"}}


def slider(name: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    decimals = len(f"{step:g}".partition(".")[2])
    limits = {"min": low, "max": high, "step": step, "readout_format": f".{decimals}f"}
    return widgets.FloatSlider(value, description=name, **limits, **half_row())


def ladder(name: str, value: Any, options: Sequence[Any]) -> widgets.SelectionSlider:
    """A slider over chosen values, for a quantity that spans several powers of ten."""
    control = widgets.SelectionSlider(description=name, value=value, options=options, **half_row())
    return control.add_class("linfit-ladder")


def menu(name: str, options: Sequence[Any]) -> widgets.Dropdown:
    return widgets.Dropdown(description=name, options=options, **half_row())


def tick_box(name: str, value: bool = False) -> widgets.Checkbox:
    layout = {"width": "auto", "margin": "2px 12px"}
    return widgets.Checkbox(value, description=name, indent=False, layout=layout)


def snap(control: widgets.FloatSlider, value: float) -> float:
    """The nearest value that a slider can take."""
    return min(max(round(round(value / control.step) * control.step, 7), control.min), control.max)


def new_sample(settings: Settings) -> Settings:
    return {"sample": settings["sample"] + 1}


class Explorer(widgets.VBox):
    """Controls above a picture. `draw` is a pure function from the settings to a Scene.

    The settings are the controls' values, by name, and any `state` that has no control. A button
    or a gesture is a pure function too, from the settings to those that it changes.
    """

    def __init__(
        self,
        title: str,
        draw: Callable[..., Scene],
        controls: dict[str, widgets.Widget],
        *,
        state: Settings | None = None,
        buttons: Mapping[str, Action] | None = None,
        gesture: Gesture | None = None,
        lines: int = 3,
    ) -> None:
        self.title, self.draw, self.controls, self.lines = title, draw, controls, lines
        self.state, self.gesture = dict(state or {}), gesture
        self.error: Exception | None = None
        self.scene = Scene(Figure(), [], [])
        self.canvas = Canvas()
        self.buttons = {}
        self._busy = False
        for name, action in (buttons or {}).items():
            self.buttons[name] = widgets.Button(description=name, layout={"width": "auto"})
            self.buttons[name].on_click(partial(self._respond, action))
        for control in controls.values():
            control.observe(partial(self._respond, lambda settings: {}), "value")
        self.canvas.observe(partial(self._respond, self._pointed), "pointer")
        parts = [*controls.values(), *self.buttons.values()]
        self.bar = widgets.HBox(parts, layout={"flex_flow": "row wrap"})
        super().__init__([self.bar, self.canvas], layout={"max_width": f"{WIDTH + 4}px"})
        self.set()

    @property
    def settings(self) -> Settings:
        return self.state | {name: control.value for name, control in self.controls.items()}

    @property
    def readout(self) -> str:
        return "\n".join(self.scene.readout)

    def set(self, **changes: Any) -> "Explorer":
        """Change several settings at once, as in explore.noise_and_slope().set(noise=0)."""
        if unknown := changes.keys() - self.settings.keys():
            raise TypeError(f"No setting {min(unknown)!r}. There are {', '.join(self.settings)}.")
        self._respond(lambda settings: changes)
        return self

    def _respond(self, action: Action, _event: Any = None) -> None:
        if self._busy:  # A control that we are moving ourselves must not cause a second picture.
            return
        self._busy, self.error = True, None
        try:
            for name, value in action(self.settings).items():
                if name in self.controls:
                    self.controls[name].value = value
                else:
                    self.state[name] = value
            self.scene = self.draw(**self.settings)
        except Exception as error:
            # Jupyter would hide this in its log, and leave a picture that no longer fits.
            self.error = error
            self.scene = Scene(self.scene.figure, [], [f"This explorer failed: {error!r}"])
            raise
        finally:
            self._busy = False
            self.canvas.show(self.scene, self.title, self.lines)

    def _pointed(self, settings: Settings) -> Settings:
        event, handles = self.canvas.pointer, self.scene.handles
        for handle, (ax, *_) in enumerate(handles):
            x, y = unpixels(ax, event["x"], event["y"])
            # A click on no handle goes to the first handle of the panel that was clicked.
            clicked = event["handle"] is None and ax.viewLim.contains(x, y)
            if self.gesture and (clicked or handle == event["handle"]):
                return self.gesture(settings, event["action"], handle, x, y)
        return {}

    def __repr__(self) -> str:
        return f"Explorer: {self.title}\n{self.readout}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, with a picture and the numbers for when no kernel is running."""
        hint = "[A still picture. Run this cell in JupyterLab to get the controls.]"
        picture = b64encode(still(self.scene, [*self.scene.readout, hint])).decode()
        bundle = super()._repr_mimebundle_(**options)
        return {**bundle, "image/png": picture, "text/plain": repr(self)}
