"""Exercises, for static/exercise.js. The verdicts are those of the notebooks."""

import ast
import pickle
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any

from linfit import course
from linfit.checking import cells
from linfit.checking.verdict import Status, Verdict, not_yet
from linfit.drawing.frames import board_data, scene_data

from . import standins
from .standins import pictures

CONTEXTS = Path(__file__).parents[1] / "lesson.pickle"  # what lessons.py kept for this lesson
FILE = "<your code>"
LONGEST_OUTPUT = 5000


class _Screen(StringIO):
    """Keeps only the start of what is printed, since a loop may print without end."""

    def write(self, text: str) -> int:
        if (room := LONGEST_OUTPUT - self.tell()) > 0:
            super().write(
                text if len(text) < room else f"{text[:room]}\n[The rest is not shown.]\n"
            )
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
        return as_data(Verdict(Status.BLANK, "Type an answer in each box first."))
    return as_data(cells.judge(course.exercises(), name, texts if texts[1:] else texts[0]))


def _execute(statement: ast.stmt, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), FILE, "exec"), names)


def _is_definition(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign):
        return isinstance(statement.value, ast.Lambda)
    return isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)


def _names(context: dict[str, Any], earlier: list[str]) -> dict[str, Any]:
    """The lesson's names at this exercise, with the reader's functions in place of the stubs."""
    names: dict[str, Any] = {"__name__": "__main__", "check": lambda name, answer: None}
    names |= {name: import_module(module) for name, module in context["modules"].items()}
    names |= {name: _Unpacker(BytesIO(kept)).load() for name, kept in context["values"].items()}
    for source in [*context["functions"].values(), *earlier]:
        with suppress(SyntaxError):  # The stub then stands, and a verdict will point to it.
            for statement in filter(_is_definition, ast.parse(source).body):
                with suppress(Exception):
                    _execute(statement, names)
    return names


def _run_cell(code: str, names: dict[str, Any]) -> Verdict | None:
    """As in a notebook, a value on the last line is shown. If it is a verdict, it is returned."""
    compile(code, FILE, "exec")  # so that a syntax error is found before anything has run
    statements = ast.parse(code).body
    for statement in statements:
        if statement is statements[-1] and isinstance(statement, ast.Expr):
            value = eval(compile(ast.Expression(statement.value), FILE, "eval"), names)
            if isinstance(value, Verdict):
                return value
            if value is not None:
                print(repr(value))
        else:
            _execute(statement, names)
    return None


def _report(error: BaseException) -> str:
    """The error, and the reader's own line that caused it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == FILE]
    if isinstance(error, SyntaxError):
        return f"Line {error.lineno}: {type(error).__name__}: {error.msg}"
    where = f"Line {lines[-1]}: " if lines else ""
    return f"{where}{type(error).__name__}: {error!s:.500}"


def _on_error(code: str, error: BaseException, absent: list[str]) -> Verdict:
    match error:
        case standins.NeedsNotebook():
            name = str(error)
        case ImportError():
            name = getattr(error, "name_from", None) or str(error.name)
        case NameError() if error.name in absent:
            name = str(error.name)
        case _:
            return cells.on_error(code, error)
    return not_yet(
        f"This page does not have {name}, and you can finish without it. Use NumPy and linfit, and "
        "draw with plot.data, plot.fit or plot.residuals. For anything more, you need the notebook."
    )


def _to_do(code: str, answer: str) -> str:
    if "..." in code:
        return "Replace the three dots, and run the code again."
    wanted = answer.strip("()") or "fault, estimate and uncertainty, and reveal them"
    return f"Your code ran. To have an answer checked, set {wanted}."


def run(name: str, code: str, earlier: list[str]) -> dict[str, Any]:
    """Run the reader's code and judge it. `earlier` is their code for the exercises above."""
    context = pickle.loads(CONTEXTS.read_bytes())[name]
    screen, report = _Screen(), ""
    standins.install()
    pictures.drawn.clear()
    with redirect_stdout(screen), redirect_stderr(screen):
        names = _names(context, earlier)
        for variable in ast.walk(ast.parse(context["answer"])):
            if isinstance(variable, ast.Name):
                names[variable.id] = ...  # An older value must not pass for the reader's answer.
        try:
            verdict = _run_cell(code, names) or Verdict(Status.BLANK, "")
            if context["answer"]:
                answer = eval(context["answer"], names)
                verdict = cells.judge(course.exercises(), name, answer, code)
            if verdict.outcome is Status.BLANK:
                verdict = Verdict(Status.BLANK, _to_do(code, context["answer"]))
        except BaseException as error:  # exit() too
            verdict, report = _on_error(code, error, context["absent"]), _report(error)
    drawn = [[board_data(scene.board), scene_data(scene)] for scene in pictures.drawn]
    return {**as_data(verdict), "output": screen.getvalue(), "error": report, "pictures": drawn}
