"""Files that an explorer takes in and gives out. None is ever overwritten."""

from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import traitlets

from ...inputs import DataError

UPLOADS = Path("uploads")


class Upload(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("widget.css").read_text(encoding="utf-8")
    label = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(10_000_000).tag(sync=True)  # Jupyter drops a message over 10 MiB.
    file = traitlets.Dict().tag(sync=True, echo_update=False)
    loading = traitlets.Bool().tag(sync=True, echo_update=False)  # from an upload until its fit


def save_new(path: Path, content: bytes) -> Path:
    """Save under this name, or under name-2, name-3… if other content has taken it."""
    path.parent.mkdir(exist_ok=True)
    for number in count(1):
        free = path.with_stem(path.stem + f"-{number}" * (number > 1))
        try:
            with free.open("xb") as file:
                file.write(content)
        except FileExistsError:
            if not free.is_file() or free.read_bytes() != content:
                continue
        break
    return free


def keep_upload(file: dict[str, Any]) -> Path:
    """Put an upload beside the notebook, where the generated code will find it."""
    if file["content"] is None:
        raise DataError(
            "{name} is {size:.1f} MB, too large to upload through Jupyter. Copy it into the "
            "folder of this notebook, and type its file name in the box above.",
            name=file["name"],
            size=file["size"] / 1000000.0,
        )
    return save_new(UPLOADS / PureWindowsPath(file["name"]).name, bytes(file["content"]))
