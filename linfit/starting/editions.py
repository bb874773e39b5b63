"""Find a learner's copies of an earlier edition or in another language, and set them aside."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..inputs import DataError
from ..support.files import free_name, read_notebook, write_whole
from ..support.languages import ENGLISH
from . import copies

MOST_TO_COPY = 1_000_000_000  # bytes. A folder with more is not just a folder of lessons.


def label(path: Path) -> dict[str, Any]:
    """What the course has recorded in a notebook's metadata."""
    return read_notebook(path).get("metadata", {}).get("linfit", {})


def edition(path: Path) -> int:
    return label(path).get("edition", 1)


def unreadable_copies(folder: Path) -> list[Path]:
    kept = [folder / notebook.name for notebook in copies.notebooks()]
    return [copy for copy in kept if copy.exists() and not read_notebook(copy)]


def namesakes(folder: Path) -> list[Path]:
    """Notebooks that the learner made, and gave a name that the course has too: lab_report, say."""
    paths = [folder / path.name for path in copies.notebooks() if path.name in copies.UNNUMBERED]
    return [path for path in paths if read_notebook(path) and not label(path)]


def _copies_in(folder: Path) -> list[Path]:
    """The folder's notebooks that have the course's names, and came from the course."""
    named = [folder / notebook.name for notebook in copies.notebooks()]
    own = namesakes(folder)
    return [path for path in named if path not in own and read_notebook(path)]


def earlier_copies(folder: Path) -> list[Path]:
    """The folder's notebooks from an earlier edition.

    Under a name that the course does not have, only a lesson counts, whether the learner or a later
    edition changed the name. A renamed lab report is the learner's own work, and stays.
    """
    lessons = [path for path in folder.glob("*.ipynb") if label(path).get("lesson")]
    latest = edition(copies.first_lesson())
    return sorted(path for path in {*lessons, *_copies_in(folder)} if edition(path) < latest)


def _own_files(folder: Path, of_the_course: set[Path]) -> Iterator[Path]:
    """All that the learner keeps in the folder, apart from hidden folders and earlier editions."""
    # Beside an old copy, a second linfit would be imported in place of the installed one.
    ignored = {*of_the_course, *folder.glob("edition-[0-9]*/"), folder / "linfit"}
    size = 0
    for place, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [
            name for name in folders if name[0] != "." and Path(place, name) not in ignored
        ]
        for path in (Path(place, name) for name in [*folders, *files]):
            if path in ignored or not (path.is_file() or path.is_dir()):
                continue
            size += path.stat().st_size
            if size > MOST_TO_COPY:
                raise DataError(
                    "Nothing was changed. Your copies would take your other files with them, and "
                    "{folder} holds over 1 GB of those. Move the large ones out, or name a new "
                    "folder for the lessons.",
                    folder=folder,
                )
            yield path


def _move(folder: Path, moves: dict[Path, Path]) -> list[Path]:
    """Move each notebook to its subfolder, and return the subfolders.

    A notebook looks for its data in its own folder. So the learner's files are copied to the
    subfolder, and also stay where they were, for the new copies and the learner's other notebooks.
    """
    subfolders = sorted(set(moves.values()))
    own = list(_own_files(folder, {*moves, *_copies_in(folder)})) if moves else []
    for subfolder in subfolders:
        subfolder.mkdir(exist_ok=True)
        for path in own:
            copy, mode = subfolder / path.relative_to(folder), path.stat().st_mode
            if path.is_dir():
                copy.mkdir(mode | 0o700, exist_ok=True)  # What was private stays so.
            elif not copy.exists():
                write_whole(copy, path.read_bytes(), mode | 0o600)
    for notebook, subfolder in moves.items():
        notebook.rename(free_name(subfolder / notebook.name))
    return subfolders


def set_aside(folder: Path) -> list[Path]:
    """Move earlier copies to a subfolder such as edition-1, and return the subfolders."""
    earlier = earlier_copies(folder)
    return _move(folder, {copy: folder / f"edition-{edition(copy)}" for copy in earlier})


def change_language(folder: Path, language: str) -> list[Path]:
    """Put copies in other languages in a subfolder such as edition-3-en, and bring these back."""
    moves = {}
    for copy in _copies_in(folder):
        if (its_language := label(copy).get("language", ENGLISH)) != language:
            moves[copy] = folder / f"edition-{edition(copy)}-{its_language}"
    subfolders = _move(folder, moves)
    for notebook in copies.notebooks():
        waiting = folder / f"edition-{edition(notebook)}-{language}" / notebook.name
        if waiting.exists() and not (folder / notebook.name).exists():
            waiting.rename(folder / notebook.name)
    return subfolders
