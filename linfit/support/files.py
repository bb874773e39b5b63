"""Reading and writing a user's files, so that nothing is lost."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4


def numbered(path: Path) -> Iterator[Path]:
    """This name, and then name-2, name-3…"""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def free_name(path: Path) -> Path:
    """The first of the numbered names that nothing has."""
    return next(name for name in numbered(path) if not name.exists())


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """The file gets its name only once it is complete, so a failure leaves the old one standing."""
    partial = path.with_name(f".{uuid4().hex[:8]}.partial")
    try:
        partial.touch(mode)
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_new(path: Path, content: bytes) -> Path:
    """Save under this name, or under name-2, name-3… if other content has taken it."""
    path = next(
        p for p in numbered(path) if not p.exists() or p.is_file() and p.read_bytes() == content
    )
    write_whole(path, content)
    return path


def read_notebook(source: Path | bytes) -> dict[str, Any]:
    """A notebook's JSON, with each cell's source as one text. Empty, if it is not a notebook."""
    try:
        notebook = json.loads(source.read_bytes() if isinstance(source, Path) else source)
        cells = [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"]]
        return notebook | {"cells": cells, "metadata": dict(notebook.get("metadata") or {})}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
