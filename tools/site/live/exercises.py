"""Exercises, for static/exercise.js. The verdicts are those of the notebooks."""

import ast
import pickle
import traceback
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

from linfit import course
from linfit.checking import cells
from linfit.checking.verdict import Status, Verdict, not_yet
from linfit.support.languages import chosen, speaking

from . import standins
from .explorers import still
from .standins import pictures
from .words import tr

TASKS = Path(__file__).parents[1] / "tasks"  # what lessons.py kept, for each lesson that is here
FILE = "<your code>"
EARLIER_FILE = "exercise "  # and its number
LONGEST_OUTPUT = 5000
# Verdicts and hints suggest these, so code has them whether or not its lesson has imported them.
ALWAYS = {"np": "numpy", "linfit": "linfit", "plot": "linfit.plot"}


class _Screen(StringIO):
    """Keeps only the start of what is printed, since a loop may print without end."""

    def write(self, text: str) -> int:
        if (room := LONGEST_OUTPUT - self.tell()) > 0:
            notice = tr("[The rest is not shown.]")
            super().write(text if len(text) < room else f"{text[:room]}\n{notice}\n")
        return len(text)


class _Unpacker(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """The build knows this package as tools.site.live."""
        return super().find_class(module.removeprefix("tools.site."), name)


def as_data(verdict: Verdict) -> dict[str, str]:
    return {"outcome": verdict.outcome.name, "status": verdict.status, "message": verdict.message}


def typed(name: str, texts: list[str]) -> dict[str, str]:
    """The verdict on a letter, or on what is typed in the boxes."""
    if not all(text.strip() for text in texts):
        return as_data(Verdict(Status.BLANK, tr("Type an answer in each box first.")))
    return as_data(cells.judge(course.exercises(), name, texts if texts[1:] else texts[0]))


@contextmanager
def _modules_protected() -> Iterator[None]:
    """A slip such as `np.mean = 3` must not outlast its run, since the whole page shares NumPy."""
    modules = [vars(import_module(name)) for name in ("numpy", "numpy.random", "math", "linfit")]
    before = [dict(contents) for contents in modules]
    try:
        with speaking(chosen()):
            yield
    finally:
        for contents, kept in zip(modules, before):
            contents.update(kept)


def _names(earlier: dict[str, str], name: str) -> tuple[dict[str, Any], set[str]]:
    """The names after running the notebook down to here, and those that a browser cannot have."""
    names: dict[str, Any] = {alias: import_module(module) for alias, module in ALWAYS.items()}
    tasks = ChainMap(*(pickle.loads(lesson.read_bytes()) for lesson in TASKS.iterdir()))
    absent = set()
    for exercise, code in (earlier | {name: ""}).items():
        number, renewed = tasks.get(exercise, ("", {}))
        for variable, portable in renewed.items():
            if isinstance(portable, bytes):
                names[variable] = _Unpacker(BytesIO(portable)).load()
            elif portable:
                with suppress(NameError):  # A default value is one that a browser does not have.
                    exec(portable, names)
            else:
                names.pop(variable, None)
                absent.add(variable)
        names |= {"__name__": "__main__", "check": lambda name, answer: None}
        # Its output and any error have been shown under its own editor.
        with redirect_stdout(_Screen()), redirect_stderr(_Screen()), suppress(BaseException):
            exec(compile(code, EARLIER_FILE + number, "exec"), names)
    pictures.drawn.clear()
    return names, absent


def _run_cells(code: str, names: dict[str, Any]) -> Iterator[Verdict]:
    """One editor stands for several cells, so a value alone on any line is shown."""
    for statement in ast.parse(code, FILE).body:
        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), FILE, "exec"), names)
            continue
        value = eval(compile(ast.Expression(statement.value), FILE, "eval"), names)
        if isinstance(value, Verdict):
            yield value
        elif not (value is None or value is ...):
            print(repr(value))


def _report(error: BaseException) -> str:
    """The error, and the reader's own line that caused it."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        return tr("Line {line}: {error}", line=error.lineno, error=f"{kind}: {error.msg}")
    report = text = f"{kind}: {error!s:.500}"
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == FILE:
            report = tr("Line {line}: {error}", line=frame.lineno, error=text)
        elif frame.filename.startswith(EARLIER_FILE):
            where = {"line": frame.lineno, "number": frame.filename.removeprefix(EARLIER_FILE)}
            report = tr("Line {line} of exercise {number}: {error}", error=text, **where)
    return report


def _lacking(error: BaseException, absent: set[str]) -> str:
    """Advice, if the code has failed for want of something that only the notebook has."""
    match error:
        case standins.NeedsNotebook():
            name = str(error)
        case ImportError():
            name = getattr(error, "name_from", None) or str(error.name)
        case NameError() if error.name in absent:
            name = str(error.name)
        case _:
            return ""
    return tr(
        "This page does not have {name}, and you can finish without it. Use NumPy and linfit, "
        "and draw with plot.data, plot.fit or plot.residuals. For anything more, you need the "
        "notebook.",
        name=name,
    )


def _to_do(code: str, answer: str) -> str:
    if "..." in code:
        return tr("Replace the three dots, and run the code again.")
    if not answer:
        return tr("Your code ran. To have it checked, call case.conclude on a line of its own.")
    return tr("Your code ran. To have an answer checked, set {names}.", names=answer.strip("()"))


def run(code: str, earlier: dict[str, str], name: str = "", answer: str = "") -> dict[str, Any]:
    """Run the reader's code, and judge the expression `answer`. Working for practice has no name.

    `earlier` has their code for each exercise above, in order.
    """
    screen, report, verdict = _Screen(), "", Verdict(Status.BLANK, "")
    standins.install()
    with _modules_protected(), redirect_stdout(screen), redirect_stderr(screen):
        names, absent = _names(earlier, name)
        for variable in ast.walk(ast.parse(answer)):
            if isinstance(variable, ast.Name):
                names[variable.id] = ...  # An older value must not pass for the reader's answer.
        try:
            for asked_for in _run_cells(code, names):
                verdict = asked_for  # It stands, even if the code then fails.
            if answer:
                verdict = cells.judge(course.exercises(), name, eval(answer, names), code)
            if verdict.outcome is Status.BLANK:
                verdict = Verdict(Status.BLANK, _to_do(code, answer))
        except BaseException as error:  # exit() too
            advice = _lacking(error, absent)
            report = advice if advice and not name else _report(error)
            if verdict.outcome is Status.BLANK:
                exercise = course.exercises().get(name)
                verdict = not_yet(advice) if advice else cells.on_error(exercise, code, error)
    drawn = list(map(still, pictures.drawn))
    return as_data(verdict) | {"output": screen.getvalue(), "error": report, "pictures": drawn}
