"""Explorers, for static/explorer.js. The page knows an option only by its place in the list."""

import pickle
from base64 import b64decode
from contextlib import suppress
from importlib import import_module
from typing import Any

from linfit.drawing.controls import Control, OneOf, Slider
from linfit.drawing.frames import board_data, scene_data
from linfit.drawing.scenes import Scene
from linfit.drawing.session import Session

Call = dict[str, Any]  # an explorer's module and name, and the options that its cell gives it
_sessions: dict[str, Session] = {}  # by call


def still(scene: Scene, **title: str) -> list[dict[str, Any]]:
    """A picture with no controls, for static/plots.js."""
    return [board_data(scene.board), scene_data(scene) | title]


def _start(module: str, name: str, options: dict[str, Any]) -> Session:
    return Session(getattr(import_module(module), name)(**options))


def _position(control: Control, value: Any) -> tuple[Any, str]:
    """Where a control stands, and the words beside it."""
    if isinstance(control, OneOf):
        index = list(control.options).index(value)
        return index, control.named_options[index][0]
    if isinstance(control, Slider):
        return value, format(value, control.number_format)
    return value, ""


def _view(session: Session) -> dict[str, Any]:
    controls = session.explorer.controls
    positions = {name: _position(controls[name], at) for name, at in session.positions.items()}
    return {"frame": session.frame(), "positions": positions}


def _control(control: Control) -> dict[str, Any]:
    data = {"kind": type(control).__name__, "label": control.label}
    if isinstance(control, OneOf):
        names = [name for name, _ in control.named_options]
        return data | {"options": names, "playable": getattr(control, "playable", False)}
    if isinstance(control, Slider):
        return data | {"min": control.low, "max": control.high, "step": control.step}
    return data


def describe(call: Call) -> dict[str, Any]:
    """All that the page needs to draw an explorer in its starting position."""
    session = _start(**call)
    return _view(session) | {
        "call": call,
        "board": session.board(),
        "controls": {key: _control(one) for key, one in session.explorer.controls.items()},
        "buttons": {key: button.label for key, button in session.explorer.buttons.items()},
    }


def _apply(session: Session, action: dict[str, Any]) -> None:
    match action:
        case {"control": name, "value": value}:
            control = session.explorer.controls[name]
            if isinstance(control, OneOf):
                value = control.options[value]
            session.set(**{name: control.position(value)})
        case {"button": name}:
            session.press(name)
        case gesture:
            session.gesture(**gesture)


def act(call: Call, saved: str, actions: list[dict[str, Any]]) -> dict[str, Any]:
    """Do what the reader did. `saved` is the settings, as the last reply gave them."""
    session = _sessions.get(repr(call)) if saved else None
    shown = session and session.scene.board
    if not session:
        session = _sessions[repr(call)] = _start(**call)
        if saved:
            session.act(lambda settings: pickle.loads(b64decode(saved)))
    for action in actions:
        with suppress(Exception):  # The session puts the error in its readout.
            _apply(session, action)
    board = None if session.scene.board is shown else session.board()
    return _view(session) | {"board": board, "saved": pickle.dumps(session.settings)}
