"""The zip files of the site: Python for its pages, and the course to install."""

import json
import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from linfit import datasets, read_table
from linfit.starting import copies
from linfit.support.languages import ENGLISH, LOCALE, chosen, compiled

from . import translations
from .lessons import NOT_FOR_A_BROWSER, Lesson
from .live import words
from .live.exercises import TASKS
from .live.standins.tables import TABLES
from .runtime import HERE, ROOT

LIVE = "_live"  # the folder of the site that holds Python and the scripts
# With the notebooks, these are all that a learner's install needs.
TO_INSTALL = ["start.py", "pyproject.toml", "requirements.txt", "README*.md", "CHANGELOG.md"]
TO_INSTALL += ["tools/packing.py", "docs/[!.]*.*", "linfit/**/[!.]*.*"]


def _zip(archive: Path, files: Mapping[str, bytes]) -> None:
    """Without dates, so that the same files give the same archive."""
    with ZipFile(archive, "w") as made:
        for name in sorted(files):
            made.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)


def pack_code(folder: Path) -> None:
    """One archive for the whole course, in every language."""
    code = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in (ROOT / "linfit", HERE / "live")
        for path in package.rglob("*")
        if path.suffix in (".py", ".csv")
        and not NOT_FOR_A_BROWSER & {*path.relative_to(ROOT).parts}
    }
    tables = {path.name: read_table(path) for path in map(datasets.example_file, datasets.FILES)}
    tables |= {f"{name}.csv": datasets.load_dataset(name) for name in datasets.CREDITS}
    as_lists = {name: table.to_dict("list") for name, table in tables.items()}
    code[TABLES.relative_to(HERE).as_posix()] = json.dumps(as_lists).encode()
    _zip(folder / "course.zip", code)


def pack_language(lessons: Sequence[Lesson], folder: Path) -> None:
    """The chosen language's catalogues, and each lesson's variables, which hold its labels."""
    code = chosen()
    if code != ENGLISH:
        place = (LOCALE / code).relative_to(ROOT).as_posix()
        files = {f"{place}/{name}.mo": compiled(code, name) for name in ("linfit", words.DOMAIN)}
        _zip(folder / f"words.{code}.zip", files)
    for lesson in lessons:
        if tasks := {task.name: (task.number, task.renewed) for task in lesson.tasks.values()}:
            name = lesson.path.stem
            _zip(folder / f"{name}.{code}.zip", {f"{TASKS.name}/{name}": pickle.dumps(tasks, 4)})


def for_a_page(folder: Path, page: str) -> list[Path]:
    """Which of those a page in the chosen language needs."""
    names = ["course.zip", f"words.{chosen()}.zip", f"{page}.{chosen()}.zip"]
    return [folder / name for name in names if (folder / name).exists()]


def pack_course(archive: Path) -> None:
    """The download that install.md offers. A student's own file among the notebooks stays out."""
    paths = [path for pattern in TO_INSTALL for path in ROOT.glob(pattern) if path.suffix != ".pyc"]
    files = {path.relative_to(ROOT).as_posix(): path for path in paths}
    files |= {
        f"notebooks/{folder}{path.name}": path.parent / folder / path.name
        for folder in map(translations.folder, translations.offered())
        for path in copies.notebooks()
    }
    _zip(archive, {f"{archive.stem}/{name}": path.read_bytes() for name, path in files.items()})
