"""The course's notebooks, and the learner's own copies of them."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..support.files import write_whole
from ..support.languages import ENGLISH

PACKAGE = Path(__file__).parents[1]
# The notebooks are inside the package once it is installed, and beside it in a checkout.
SOURCE = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"
# Listed by name, because a learner's own notebooks may lie among ours in a checkout.
LAB_REPORT = "lab_report.ipynb"
UNNUMBERED = ["glossary.ipynb", LAB_REPORT]


def number_of(lesson: Path) -> int:
    return int(lesson.name[:2])


def lessons(chosen: Sequence[int] = ()) -> list[Path]:
    """The chosen lessons, or all, in order. A duplicate that Jupyter named "…-Copy1" is none."""
    found = [path for path in SOURCE.glob("*.ipynb") if re.fullmatch(r"\d\d_[a-z0-9_]+", path.stem)]
    return sorted(path for path in found if not chosen or number_of(path) in chosen)


def numbers() -> list[int]:
    return [number_of(lesson) for lesson in lessons()]


def first_lesson(chosen: Sequence[int] = ()) -> Path:
    """The first that was chosen, or else lesson 1. Lesson 0 is for those who need it."""
    return lessons(chosen or [1])[0]


def notebooks(chosen: Sequence[int] = ()) -> list[Path]:
    """All that a learner gets: the lessons, and then the notebooks without a number."""
    return [*lessons(chosen), *(SOURCE / name for name in UNNUMBERED if (SOURCE / name).exists())]


def translation(notebook: Path, language: str) -> Path:
    return notebook if language == ENGLISH else notebook.parent / language / notebook.name


def copy_lessons(folder: Path, chosen: Sequence[int] = (), language: str = ENGLISH) -> list[Path]:
    """Copy the notebooks that the folder lacks, and return the copies. No work is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for notebook in notebooks(chosen):
        copy = folder / notebook.name
        if not copy.exists() or copy.stat().st_size == 0:
            write_whole(copy, translation(notebook, language).read_bytes())
            copies.append(copy)
    return copies
