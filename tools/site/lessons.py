"""Run a notebook in ordinary Python, and keep what each of its exercises can use in a browser.

A browser cannot run the cells above an exercise, since many of them need pandas or matplotlib.
So it is given their results: the variables as they stand there, and the functions' source.
"""

import ast
import pickle
import re
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd

from linfit.drawing import stills

from .runtime import BuildError

LARGEST_VALUE = 100_000  # bytes
IN_A_BROWSER = {"builtins", "copyreg", "fractions", "linfit", "numpy"}
NEEDS_A_NOTEBOOK = {"explore", "plot", "check", "sketch", "practice", "progress"}
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)
HEADING = re.compile(r"^#+ Exercise (\w+)", re.MULTILINE)


@dataclass
class Task:
    """An exercise, as its notebook sets it."""

    name: str
    number: str
    stub: str  # the cell, without its call of check
    answer: ast.expr  # what the cell gives to check
    solution: str
    context: dict[str, Any]  # for live/exercises.py
    tables: list[str]


@dataclass
class Lesson:
    """A notebook, with its exercises and its notebook-only pictures by the cell's position."""

    path: Path
    notebook: nbformat.NotebookNode
    tasks: dict[int, Task] = field(default_factory=dict)
    pictures: dict[int, bytes] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.notebook.cells[0].source.splitlines()[0].lstrip("# ")


class _Packer(pickle.Pickler):
    """Turns a table into a dictionary of arrays, and refuses what a browser could not unpack."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, pd.DataFrame):
            return dict, ([(name, np.array(value[name].tolist())) for name in value],)
        if isinstance(value, pd.Index | pd.Series):  # such as the row labels inside a fit
            return np.array, (value.tolist(),)
        if isinstance(value, np.random.Generator):  # in a form that any version of NumPy reads
            return np.random.Generator, (value.bit_generator,)
        if isinstance(value, np.random.BitGenerator):
            return type(value), (), value.state
        maker = value if isinstance(value, type | FunctionType) else type(value)
        if str(maker.__module__).partition(".")[0] not in IN_A_BROWSER:
            raise pickle.PicklingError
        return NotImplemented


def _packed(value: Any) -> bytes | None:
    if isinstance(value, pd.Series):  # As an array, it would be indexed by position, not by label.
        return None
    file = BytesIO()
    try:
        _Packer(file, protocol=4).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return file.getvalue() if file.tell() <= LARGEST_VALUE else None


def _context(names: dict[str, Any], definitions: dict[str, str]) -> dict[str, Any]:
    """Sort the notebook's names by how each reaches the browser, if it does."""
    values, modules, functions, absent = {}, {}, {}, []
    for name, value in names.items():
        if name.startswith("_") or value is ...:
            continue
        if name in NEEDS_A_NOTEBOOK:
            absent.append(name)
        elif isinstance(value, ModuleType) and value.__name__ in IN_A_BROWSER:
            modules[name] = value.__name__
        elif isinstance(value, FunctionType) and name in definitions:
            functions[name] = definitions[name]
        elif packed := _packed(value):
            values[name] = packed
        else:
            absent.append(name)
    return {"values": values, "modules": modules, "functions": functions, "absent": absent}


def called(statement: ast.stmt) -> str:
    """What a statement such as `f(x)` or `y = f(x)` calls, and "" for any other statement."""
    match statement:
        case ast.Expr(ast.Call(function)) | ast.Assign(value=ast.Call(function)):
            return ast.unparse(function)
    return ""


def _call(statement: ast.stmt) -> ast.Call:
    return next(node for node in ast.walk(statement) if isinstance(node, ast.Call))


def _is_given(statement: ast.stmt) -> bool:
    """Is this a line of an exercise that only provides data?"""
    return isinstance(statement, ast.Assign) and "..." not in ast.unparse(statement)


def _task(cells: list[Any], index: int, names: dict[str, Any], functions: dict[str, str]) -> Task:
    *body, check = ast.parse(cells[index].source).body
    solution = SOLUTION.search("".join(cell.source for cell in cells[index + 1 : index + 2]))
    if called(check) != "check" or not solution:
        raise BuildError(
            "An exercise must end in check(...), and the next cell must hold its solution:\n"
            + cells[index].source
        )
    name, answer = _call(check).args
    given = [ast.unparse(statement) for statement in body if _is_given(statement)]
    context = _context(names, functions) | {"given": given, "answer": ast.unparse(answer)}
    return Task(
        name=ast.literal_eval(name),
        number=HEADING.findall("\n".join(cell.source for cell in cells[:index]))[-1],
        stub="\n".join(cells[index].source.splitlines()[: check.lineno - 1]).rstrip(),
        answer=answer,
        solution=solution[1],
        context=context,
        tables=[name for name in context["values"] if isinstance(names[name], pd.DataFrame)],
    )


def _first_picture(statement: ast.stmt, names: dict[str, Any]) -> bytes:
    """What a widget shows before it is touched."""
    if called(statement) == "interact":
        eval(ast.unparse(_call(statement).args[0]), names)()
        plt.savefig(file := BytesIO(), format="png", bbox_inches="tight")
        return file.getvalue()
    scene = eval(ast.unparse(_call(statement)), names).scene
    return stills.png(scene, scene.readout)


def run(path: Path) -> Lesson:
    """The exercises are left unanswered, so that no variable gives an answer away."""
    lesson = Lesson(path, nbformat.read(path, as_version=4))
    cells = lesson.notebook.cells
    names: dict[str, Any] = {}
    functions: dict[str, str] = {}
    plt.switch_backend("agg")
    with redirect_stdout(StringIO()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*non-interactive")
        for index, cell in enumerate(cells):
            for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
                function = called(statement)
                if function == "interact" or function.startswith("explore."):
                    lesson.pictures[index] = _first_picture(statement, names)
                elif function not in NEEDS_A_NOTEBOOK:
                    exec(ast.unparse(statement), names)
                if isinstance(statement, ast.FunctionDef):
                    functions[statement.name] = ast.unparse(statement)
            if "exercise" in cell.metadata.get("tags", []):
                lesson.tasks[index] = _task(cells, index, names, functions)
            plt.close("all")
    return lesson
