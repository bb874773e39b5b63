"""Tell a learner's copies of an earlier edition from the current one, and set them aside."""

import json
import re
from itertools import count
from pathlib import Path
from typing import Any

from . import copies


def read(path: Path) -> dict[str, Any]:
    """A notebook's contents, or nothing if the file is not a notebook."""
    try:
        notebook = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return notebook if isinstance(notebook, dict) and "cells" in notebook else {}


def label(path: Path) -> dict[str, Any]:
    """What the course has recorded in a notebook's metadata."""
    return read(path).get("metadata", {}).get("linfit", {})


def edition(path: Path) -> int:
    return label(path).get("edition", 1)


def unreadable_copies(folder: Path) -> list[Path]:
    kept = [folder / notebook.name for notebook in copies.notebooks()]
    return [copy for copy in kept if not read(copy)]


def earlier_copies(folder: Path) -> list[Path]:
    """The folder's notebooks from an earlier edition, including lessons under other names."""
    current = {notebook.name: edition(notebook) for notebook in copies.notebooks()}
    latest = current[copies.first_lesson().name]
    return [
        path
        for path in sorted(folder.glob("*.ipynb"))
        if (read(path) if path.name in current else label(path).get("lesson"))
        and edition(path) < current.get(path.name, latest)
    ]


def files_used_by(notebook: Path) -> list[Path]:
    """The uploads, and the files beside a notebook that its code names or imports."""
    cells = read(notebook)["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    quoted = re.findall(r"""(?=["'](?:\.[/\\]+)?([^"'/\\\n]+)["'/\\])""", code)
    imported = re.findall(r"^\s*(?:import|from) (\w+)", code, re.MULTILINE)
    names = {"uploads", *quoted, *(f"{module}.py" for module in imported)}
    used = [path for path in notebook.parent.iterdir() if path.name in names]
    inside = [path for folder in used for path in folder.rglob("*")]
    return [path for path in used + inside if path.is_file() and path.suffix != ".ipynb"]


def free_name(path: Path) -> Path:
    """This name if nothing has it, or else name-2, name-3…"""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in numbered if not name.exists()) if path.exists() else path


def set_aside(folder: Path) -> list[Path]:
    """Move earlier copies to a subfolder such as edition-1, and return the subfolders.

    A notebook looks for its data in its own folder. So its data is copied to the subfolder, and
    also stays where it was, for the new edition and the learner's other notebooks.
    """
    subfolders = set()
    for notebook in earlier_copies(folder):
        subfolder = folder / f"edition-{edition(notebook)}"
        subfolder.mkdir(exist_ok=True)
        for file in files_used_by(notebook):
            copy = subfolder / file.relative_to(folder)
            if not copy.exists():
                copies.copy_whole(file, copy)
        notebook.rename(free_name(subfolder / notebook.name))
        subfolders.add(subfolder)
    return sorted(subfolders)
