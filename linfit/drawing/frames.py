"""Boards and scenes as canvas.js takes them: dicts, sequences, text, numbers and bytes.

A position is a pair of shares of its panel, from (0, 0) at the bottom left to (1, 1) at the top
right, so the canvas can give a panel any size. A mark's positions are little-endian float32.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .marks import Axis, Mark, Squares
from .scenes import WIDTH, Board, Scene
from .styles import STYLES

FARTHEST = 1e4  # in panels: a canvas loses shapes that reach much further
LONGEST_LABEL = 40  # A canvas squeezes a label into one line.


def _mark(mark: Mark, board: Board) -> dict[str, Any]:
    x, y = mark.xy.T
    shares = np.column_stack([mark.panel.x.share(x), mark.panel.y.share(y)])
    return vars(mark.style) | {
        "kind": "squares" if isinstance(mark, Squares) else mark.style.kind,
        "panel": board.panels.index(mark.panel),
        "text": mark.text,
        "xy": shares.clip(-FARTHEST, FARTHEST).astype("<f4").tobytes(),
    }


def _axis(axis: Axis) -> dict[str, Any]:
    ticks = [[float(axis.share(tick)), text] for tick, text in axis.labelled_ticks.items()]
    label = axis.label[:LONGEST_LABEL] + "…" * (len(axis.label) > LONGEST_LABEL)
    return {"label": label, "ticks": ticks}


def _legend(names: Mapping[str, str]) -> list[dict[str, Any]]:
    return [vars(STYLES[role]) | {"text": name} for role, name in names.items()]


def board_data(board: Board) -> dict[str, Any]:
    return {
        "width": WIDTH,
        "height": board.height,
        "columns": board.columns,
        "legend": _legend(board.legend),
        "backdrop": [_mark(mark, board) for mark in board.backdrop],
        "panels": [
            {
                "title": panel.title,
                "width": panel.width,
                "x": _axis(panel.x),
                "y": _axis(panel.y),
                "legend": _legend(panel.legend),
            }
            for panel in board.panels
        ],
    }


def scene_data(scene: Scene) -> dict[str, Any]:
    return {
        "readout": "\n".join(scene.readout),
        "marks": [_mark(mark, scene.board) for mark in scene.marks],
        "handles": [
            [scene.board.panels.index(panel), float(panel.x.share(x)), float(panel.y.share(y))]
            for panel, x, y in scene.handles
        ],
    }
