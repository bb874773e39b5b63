"""Find the notebooks in what a learning platform gives, and tell whose name a file is under."""

import re
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from ..inputs import DataError
from .answers import Notebook, parse
from .files import counted
from .papers import Paper

MOST_BYTES, MOST_FILES = 20_000_000, 20_000
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    name: str  # its path below the folder of submissions
    notebook: Notebook | None = None
    problem: str = ""


def _is_clutter(name: str) -> bool:
    """Hidden files count as clutter, and Jupyter's checkpoints are among them."""
    return any(part.startswith(".") or part in CLUTTER for part in PurePosixPath(name).parts)


def _read(name: str, stream: IO[bytes]) -> File:
    """A notebook is known by what it holds, whatever it is called."""
    start = stream.read(1024)
    if not (b'"cell' in start or b'"nbformat' in start or name.lower().endswith(".ipynb")):
        return File(name, problem="This is not a notebook (an .ipynb file), so it was not read.")
    content = start + stream.read(MOST_BYTES)
    if len(content) > MOST_BYTES:
        return File(name, problem=f"This is over {MOST_BYTES // 10**6} MB, so it was not read.")
    notebook = parse(content)
    return File(name, notebook, "" if notebook else "This is damaged, or is not a notebook.")


def _in_zip(path: Path, prefix: str) -> Iterator[File]:
    """Read in place: nothing is unpacked."""
    with zipfile.ZipFile(path) as archive:
        members = [m for m in archive.infolist() if not m.is_dir() and not _is_clutter(m.filename)]
        for member in _within_limit(members, path):
            name = prefix + member.filename
            if name.lower().endswith(".zip"):
                yield File(name, problem="This is a zip inside a zip. Unpack the outer one first.")
                continue
            try:
                with archive.open(member) as stream:
                    yield _read(name, stream)
            except Exception:  # Each kind of compression, and a password, fails in its own way.
                yield File(name, problem="This could not be unpacked.")


def _within_limit(files: list, place: Path) -> list:
    if len(files) > MOST_FILES:
        raise DataError(f"{place} holds over {MOST_FILES:,} files. Give only the submissions.")
    return files


def find_files(place: Path) -> Iterator[File]:
    """Every file in a folder, at any depth, or in a zip file. One file alone will do too."""
    if not place.exists():
        raise DataError(f"There is no folder {place}. The current folder is {Path.cwd()}.")
    paths = {path.relative_to(place).as_posix(): path for path in place.rglob("*")}
    names = sorted(name for name, path in paths.items() if path.is_file() and not _is_clutter(name))
    if place.is_file():
        paths, names = {place.name: place}, [place.name]
    for name in counted(_within_limit(names, place), "Reading files"):
        path, name = paths[name], name.encode(errors="replace").decode()
        try:
            if path.suffix.lower() == ".zip":
                yield from _in_zip(path, "" if path == place else f"{name}/")
            else:
                with path.open("rb") as stream:
                    yield _read(name, stream)
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
            yield File(name, problem="This could not be opened.")


def _words(text: str) -> list[str]:
    """In lower case and without accents, as platforms often write names."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[^\W_]+", "".join(c for c in letters if unicodedata.category(c)[0] != "M"))


class Names:
    """Which students a path names, as in "Ann Lee_81_file/…", "leeann_81_….ipynb" or "007/…"."""

    def __init__(self, papers: list[Paper]) -> None:
        self._papers: dict[str, list[Paper]] = {}
        for paper in papers:
            name, number = _words(paper.student.name), "".join(_words(paper.student.id))
            spellings = {"".join(name[k:] + name[:k]) for k in range(len(name))}
            # An id as short as the 2 in "homework (2)" would be found everywhere.
            for spelling in spellings | ({number} if len(number) > 2 else set()):
                self._papers.setdefault(spelling, []).append(paper)

    def within(self, path: str, apart_from: str = "") -> list[Paper]:
        """The longest spelling wins, so that Ann Lee Jones is not taken for Ann Lee."""
        words = " ".join(_words(path)).replace(" ".join(_words(apart_from)), "", 1).split()
        runs = ["".join(words[k : k + n]) for k in range(len(words)) for n in range(1, 8)]
        return self._papers.get(max(filter(self._papers.get, runs), key=len, default=""), [])
