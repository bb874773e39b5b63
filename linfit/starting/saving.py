"""Keep a saved notebook readable without a kernel, and live while its kernel lasts.

A widget lives only as long as its kernel, so a saved reference to one reopens as "model not
found". As Jupyter saves a notebook, this server extension leaves the references to our own widgets
out of the file, which then shows their still pictures (see linfit.drawing.fallback). It remembers
them, and puts them back if the page is reloaded while the same kernel is running.

A learner's own widgets, and everything else in the file, are saved as they are.
"""

from collections.abc import Awaitable, Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import wraps
from inspect import isawaitable
from typing import Any

import psutil

VIEW = "application/vnd.jupyter.widget-view+json"

Json = dict[str, Any]


def _maker(output: Json) -> Json | None:
    """The kernel process that made this output, if the output is one of our widgets."""
    return output.get("data", {}).get(VIEW, {}).get("linfit")


def _running(maker: Json) -> bool:
    try:
        # The start time tells the kernel from a later process that was given the same number.
        return abs(psutil.Process(maker["process"]).create_time() - maker["started"]) < 2
    except psutil.Error:
        return False


def _cells(model: Json) -> list[Json]:
    notebook = model.get("content") if model.get("type") == "notebook" else None
    return notebook.get("cells", []) if isinstance(notebook, dict) else []


@dataclass(frozen=True)
class LiveCell:
    """A cell's outputs as the browser had them, and as they went into the file."""

    live: list[Json]
    saved: list[Json]
    trusted: bool


class LiveWidgets:
    """What was left out of each notebook at its last save, by path and then by cell position."""

    def __init__(self) -> None:
        self.cells: dict[str, dict[int, LiveCell]] = {}

    def before_save(self, model: Json, path: str, **_: Any) -> None:
        left_out = {}
        for position, cell in enumerate(_cells(model)):
            outputs = cell.get("outputs", [])
            if any(map(_maker, outputs)):
                live = deepcopy(outputs)
                for output in filter(_maker, outputs):
                    del output["data"][VIEW]
                trusted = cell.get("metadata", {}).get("trusted", False)
                left_out[position] = LiveCell(live, outputs, trusted)
        self.cells[path.strip("/")] = left_out

    def after_open(self, model: Json) -> Json:
        left_out = self.cells.get(model["path"], {})
        for position, cell in enumerate(_cells(model)):
            known = left_out.get(position)
            unchanged = known and cell.get("outputs") == known.saved
            if known and unchanged and all(map(_running, filter(None, map(_maker, known.live)))):
                # These are the very outputs that the browser sent, so its trust in them holds.
                cell["outputs"] = deepcopy(known.live)
                cell["metadata"]["trusted"] = known.trusted
        return model

    def restoring(self, get: Callable[..., Any]) -> Callable[..., Any]:
        """Jupyter has no hook for opening a file, so we wrap its `get`, which may be async."""

        async def when_read(reading: Awaitable[Json]) -> Json:
            return self.after_open(await reading)

        @wraps(get)
        def get_and_restore(*arguments: Any, **options: Any) -> Any:
            model = get(*arguments, **options)
            # Only a browser's request names `content`. Copying, signing and exporting do not, and
            # they need the file as it is: a copy will have a kernel of its own.
            if "content" not in options:
                return model
            return when_read(model) if isawaitable(model) else self.after_open(model)

        return get_and_restore


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    contents, widgets = server.contents_manager, LiveWidgets()
    contents.register_pre_save_hook(widgets.before_save)
    contents.get = widgets.restoring(contents.get)
