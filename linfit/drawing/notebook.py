"""An explorer in a notebook: ordinary ipywidgets above the canvas."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Self

import anywidget
import ipywidgets as widgets
import traitlets

from ..inputs import DataError
from ..support.languages import sentences, tr
from ..support.typed import read_number
from .controls import Control, Ladder, Menu, Slider, TextBox
from .explorer import Action, Explorer, Settings
from .fallback import HOW_TO_RUN, WidgetWithFallback
from .scenes import Board, Scene
from .session import Session
from .stills import png


def _joined(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Canvas(anywidget.AnyWidget):
    """The board travels once, and after that only the frames."""

    _esm = _joined("canvas.js", "widget.js")
    _css = _joined("canvas.css", "widget.css")
    board = traitlets.Dict().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)
    gestures: Any = traitlets.List().tag(sync=True, echo_update=False)


def _as_the_browser_has_it(value: float, slider: "SteppedSlider") -> float:
    span = slider.max - slider.min
    percent = round((value - slider.min) / slider.step) * (100 * slider.step / span)
    return slider.max if percent >= 100 else percent * span / 100 + slider.min


class SteppedSlider(widgets.FloatSlider):
    """A slider that reports only what the learner did.

    The browser works out each step from a percentage of the track. If it is sent 0.3 and makes
    that 0.30000000000000004, it reports a move, which arrives late and undoes part of a drag.
    So each value goes out with the browser's own rounding, and comes back without it.
    """

    value = traitlets.CFloat().tag(
        sync=True,
        to_json=_as_the_browser_has_it,
        from_json=lambda value, slider: slider.control.position(value),
    )

    def __init__(self, control: Slider, **options: Any) -> None:
        self.control = control
        limits = {"min": control.low, "max": control.high, "step": control.step}
        super().__init__(readout_format=control.number_format, **limits, **options)


def _widget(control: Control) -> widgets.Widget:
    common = {"description": control.label, "value": control.value}
    wide = common | {"style": {"description_width": "85px"}}
    match control:
        case Slider():
            made = SteppedSlider(control, **wide)
        case Ladder():
            made = widgets.SelectionSlider(options=control.named_options, **wide)
        case Menu():
            made = widgets.Dropdown(options=control.named_options, **wide)
        case TextBox():
            made = widgets.Text(placeholder=control.example, continuous_update=False, **wide)
        case _:
            layout = {"width": "auto", "margin": "2px 12px"}
            return widgets.Checkbox(indent=False, layout=layout, **common)
    return made.add_class("linfit-wide")


def _nearest(slider: Slider | Ladder, text: str) -> Any:
    """The slider's position that is nearest to a typed number."""
    number = read_number(text.lstrip("×"))
    if isinstance(slider, Slider):
        return slider.position(slider.accept(number))
    gaps = [abs(read_number(name.lstrip("×")) - number) for name, _ in slider.named_options]
    return slider.options[gaps.index(min(gaps))]


def _player(ladder: widgets.SelectionSlider) -> widgets.Play:
    play = widgets.Play(max=len(ladder.options) - 1, interval=150, show_repeat=False)
    widgets.link((ladder, "index"), (play, "value"))
    return play


class ExplorerWidget(WidgetWithFallback):
    """Shows a session. `controls` and `buttons` are its ipywidgets, by name."""

    def __init__(self, explorer: Explorer) -> None:
        self.session, self.canvas = Session(explorer), Canvas()
        self.controls = {name: _widget(control) for name, control in explorer.controls.items()}
        self.buttons = {
            name: widgets.Button(description=button.label, layout={"width": "auto"})
            for name, button in explorer.buttons.items()
        }
        players = [
            _player(self.controls[name])
            for name, control in explorer.controls.items()
            if isinstance(control, Ladder) and control.playable
        ]
        parts = [*self.controls.values(), *self.buttons.values(), *players]
        self.bar = widgets.HBox(parts, layout={"flex_flow": "row wrap"})
        super().__init__([self.bar, self.canvas])
        self.add_class("linfit-explorer")

        self._board: Board | None = None
        self._busy, self._last_gesture = False, 0
        self._respond(lambda: None)
        for name, control in self.controls.items():
            control.observe(partial(self._moved, name), "value")
        for name, button in self.buttons.items():
            button.on_click(partial(self._respond, partial(self.session.press, name)))
        self.canvas.observe(partial(self._respond, self._answer_gestures), "gestures")
        self.canvas.on_msg(lambda _canvas, typed, _buffers: self._typed(**typed))

    @property
    def settings(self) -> Settings:
        return self.session.settings

    @property
    def scene(self) -> Scene:
        return self.session.scene

    @property
    def readout(self) -> str:
        return self.session.readout

    def set(self, **changes: Any) -> Self:
        """Change several settings at once, as in explore.noise_and_slope().set(noise=0)."""
        self._respond(partial(self.session.set, **changes))
        return self

    def act(self, action: Action, _event: Any = None) -> None:
        """Make the changes that an action returns. Any other widget can have this as a callback."""
        self._respond(partial(self.session.act, action))

    def _moved(self, name: str, change: Any) -> None:
        self.set(**{name: change.new})

    def _typed(self, box: int, text: str) -> None:
        """Move a slider to the number that was typed beside it."""
        controls = self.session.explorer.controls.items()
        name, slider = [(n, c) for n, c in controls if isinstance(c, Slider | Ladder)][box]
        try:
            self.set(**{name: _nearest(slider, text)})
        except DataError as error:
            self.canvas.frame = self.session.frame() | {"readout": f"{self.readout}\n{error}"}

    def _answer_gestures(self) -> None:
        for number, gesture in self.canvas.gestures:
            if number > self._last_gesture:
                self._last_gesture = number
                self.session.gesture(**gesture)

    def _respond(self, change: Callable[[], None], _event: Any = None) -> None:
        if self._busy:  # A control that we are moving ourselves must not cause a second picture.
            return
        self._busy = True
        try:
            change()
        finally:
            try:
                self._show()
            finally:
                self._busy = False

    def _show(self) -> None:
        for name, position in self.session.positions.items():
            self.controls[name].value = position
        with self.canvas.hold_sync():
            if self.scene.board is not self._board:
                self._board, self.canvas.board = self.scene.board, self.session.board()
            self.canvas.frame = self.session.frame()

    def __repr__(self) -> str:
        heading = tr("Explorer: {title}", title=self.session.explorer.title)
        return f"{heading}\n{self.readout}"

    def fallback(self) -> dict[str, str | bytes]:
        note = sentences(
            tr("A still picture of this explorer's starting position."), tr(HOW_TO_RUN)
        )
        picture = png(self.scene, [*self.scene.readout, f"[{note}]"])
        return {"image/png": picture, "text/plain": repr(self)}
