"""What the lessons use to give feedback: check, practice, progress, mystery and use.

Learners' copies of the lessons call exercises by name, so a name, and the question that it stands
for, never changes.
"""

from collections import ChainMap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import course
from .checking import cells
from .checking.practice import Practice, Source
from .checking.progress import Progress, read_progress
from .checking.questions import Kind
from .checking.teachers_file import FileError, TeachersFile, load
from .checking.variables import Watch
from .checking.verdict import Verdict
from .course.lesson14 import mystery
from .inputs import DataError
from .starting.copies import lessons
from .starting.remembered import chosen_lessons

if TYPE_CHECKING:
    from .checking.practice_widget import PracticeWidget

__all__ = ["check", "judge", "mystery", "practice", "progress", "use"]

EXERCISES = course.exercises()
_in_use: dict[str, TeachersFile] = {}  # by name, such as "mine" for mine.py
_watch = Watch()
cells.explain_errors_in_notebook()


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

    source, variables = cells.calling_cell()
    verdict = judge(name, answer, source)
    if not callable(answer):  # A function is judged on its own arguments.
        verdict = _watch.annotate(verdict, name, source, variables)
    display(verdict)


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
    return read_progress(Path.cwd(), lessons(chosen_lessons(Path.cwd())))
