"""Find the notebooks in what a learning platform gives."""

import time
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from ..inputs import DataError
from .answers import Notebook, parse
from .class_file import METADATA as CLASS_FILE

MOST_BYTES, MOST_FILES = 20_000_000, 20_000
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    name: str  # its path below the folder of submissions
    notebook: Notebook = Notebook([], [])
    problem: str = "This is not a paper of this homework."  # if it cannot be marked
    time: float = 0  # when it was last changed
    may_hold_the_class: bool = False  # It is a zip file at the top, and could not be opened.


def _is_clutter(name: str) -> bool:
    """Hidden files count as clutter, and Jupyter's checkpoints are among them."""
    return any(part.startswith(".") or part in CLUTTER for part in PurePosixPath(name).parts)


def _read(name: str, stream: IO[bytes], changed: float) -> File:
    """A notebook is known by what it holds, whatever it is called."""
    start = stream.read(1024)
    if not (b'"cell' in start or b'"nbformat' in start or name.lower().endswith(".ipynb")):
        return File(name, problem="This is not a notebook (an .ipynb file), so it was not read.")
    content = start + stream.read(MOST_BYTES)
    if len(content) > MOST_BYTES:
        return File(name, problem=f"This is over {MOST_BYTES // 10**6} MB, so it was not read.")
    if f'"{CLASS_FILE}"'.encode() in content:
        return File(name, problem="This is the class's file, and not the paper that it gives.")
    if not (notebook := parse(content)).cells:
        return File(name, problem="This is damaged, or is not a notebook.")
    return File(name, notebook, time=changed)


def _in_zip(path: Path, prefix: str) -> Iterator[File]:
    """Read in place: nothing is unpacked."""
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not _is_clutter(m.filename)]
        if not 0 < len(members) <= MOST_FILES:
            raise ValueError(f"it holds {len(members):,} files, and needs 1 to {MOST_FILES:,}")
        for member in members:
            name = prefix + member.filename
            if name.lower().endswith(".zip"):
                yield File(name, problem="This is a zip inside a zip. Unpack the outer one first.")
                continue
            try:
                with archive.open(member) as stream:
                    yield _read(name, stream, time.mktime(member.date_time + (0, 0, -1)))
            except Exception:  # Each kind of compression, and a password, fails in its own way.
                yield File(name, problem="This could not be unpacked.")


def find_files(place: Path) -> Iterator[File]:
    """Every file in a folder, at any depth, or in a zip file. One file alone will do too."""
    if not place.exists():
        raise DataError(f"There is no folder {place}. The current folder is {Path.cwd()}.")
    if place.is_file():
        paths = {place.name: place}
    else:
        found = (path for top in place.iterdir() for path in [top, *top.rglob("*")])
        paths = {path.relative_to(place).as_posix(): path for path in found if path.is_file()}
    names = sorted(name for name, path in paths.items() if path == place or not _is_clutter(name))
    if len(names) > MOST_FILES:
        raise DataError(f"{place} holds over {MOST_FILES:,} files. Give only the submissions.")
    for name in names:
        path, name = paths[name], name.encode(errors="replace").decode()
        is_zip = path.suffix.lower() == ".zip"
        try:
            if is_zip:
                yield from _in_zip(path, "" if path == place else f"{name}/")
            else:
                with path.open("rb") as stream:
                    yield _read(name, stream, path.stat().st_mtime)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
            problem = f"This could not be opened ({error})."
            yield File(name, problem=problem, may_hold_the_class=is_zip and "/" not in name)
