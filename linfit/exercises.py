"""What the lessons use to give feedback: check, practice, progress, mystery and use.

Learners' copies of the lessons call exercises by name, so a name, and the question that it stands
for, never changes.
"""

import linecache
import sys
from collections import ChainMap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import course
from .checking import cells
from .checking.history import History
from .checking.practice import Practice, Source
from .checking.progress import Progress, read_progress
from .checking.questions import Kind
from .checking.teachers_file import FileError, TeachersFile, load
from .checking.verdict import Verdict
from .course.lesson14 import mystery
from .inputs import DataError
from .starting.copies import lessons, translation
from .starting.remembered import chosen_lessons
from .support.languages import chosen

if TYPE_CHECKING:
    from .checking.practice_widget import PracticeWidget

__all__ = ["check", "judge", "mystery", "practice", "progress", "use"]

EXERCISES = course.exercises()
_in_use: dict[str, TeachersFile] = {}  # by name, such as "mine" for mine.py
_history = History(EXERCISES)


def use(file: str | Path) -> None:
    """Take up a teacher's own exercises and questions. To take up an edit, call it again."""
    loaded = load(Path(file).expanduser())
    name = loaded.path.stem
    others = [other for other in _in_use.values() if other.path.stem != name]
    for exercise in loaded.exercises:
        place = f'{loaded.path.name}, exercise "{exercise}"'
        if exercise in EXERCISES:
            raise FileError(f"{place}: The course has an exercise of that name. Rename yours.")
        for other in others:
            if exercise in other.exercises:
                raise FileError(f"{place}: {other.path.name} has that name too. Rename one.")
    _in_use[name] = loaded


def judge(name: str, answer: Any, source: str = "") -> Verdict:
    """The verdict on an answer. The `source` of its cell can show the cause of a mistake."""
    known = ChainMap(EXERCISES, *(file.exercises for file in _in_use.values()))
    return cells.judge(known, name, answer, source)


def check(name: str, answer: Any) -> None:
    """Show the verdict on an answer. A wrong answer, even one that raises, stops nothing."""
    from IPython.display import display

    caller, source = sys._getframe(1), ""
    if "get_ipython" in caller.f_globals:  # A script has no cells.
        source = "".join(linecache.getlines(caller.f_code.co_filename))
    display(_history.checked(judge(name, answer, source), name, answer, source, caller.f_globals))


def _after_cell(result: Any) -> None:
    """Follow an error in an exercise's cell with its likely cause."""
    from IPython.display import display

    error, source = result.error_before_exec or result.error_in_exec, result.info.raw_cell
    if isinstance(error, Exception) and (exercise := cells.CHECK.search(source)):
        display(_history.stopped(error, exercise[1], source, _shell.user_ns))


if (_ipython := sys.modules.get("IPython")) and (_shell := _ipython.get_ipython()):
    _shell.events.register("post_run_cell", _after_cell)


def _questions_of(source: Source) -> dict[Any, list[Kind]]:
    if not isinstance(source, str):
        return course.questions([source])
    file = _in_use.get(source.removesuffix(".py"))
    if file is None:
        raise DataError(
            "No file called {source!r} is in use. Run the cell with use(...) first. For a "
            "lesson, give its number, without quotes.",
            source=source,
        )
    if not file.questions:
        raise DataError("{file} has no QUESTIONS.", file=file.path.name)
    return {file.path.stem: file.questions}


def practice(*sources: Any, seed: int | None = None) -> "PracticeWidget":
    """Questions with fresh numbers, from these lessons (by number) and files in use (by name).

    With none named, it mixes the folder's lessons on the main path, and every file in use.
    """
    from .checking.practice_widget import PracticeWidget

    kinds: dict[Any, list[Kind]] = {}
    for given in sources:
        several = isinstance(given, Iterable) and not isinstance(given, str)
        for source in given if several else [given]:
            kinds |= _questions_of(source)
    if not kinds:
        kinds |= course.mixed_questions(chosen_lessons(Path.cwd()))
        kinds |= {name: file.questions for name, file in _in_use.items()}
    return PracticeWidget(Practice(kinds, seed))


def progress() -> Progress:
    """What is solved in the saved notebooks of the current folder, and what to do next."""
    shipped = [translation(path, chosen()) for path in lessons(chosen_lessons(Path.cwd()))]
    return read_progress(Path.cwd(), shipped)
