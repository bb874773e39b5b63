"""Run a notebook in ordinary Python, and keep what each of its exercises can use in a browser.

A browser cannot run the cells above an exercise, since many of them need pandas or matplotlib.
So it is given their results: the variables as they stand there, and the functions' source.
"""

import ast
import pickle
import re
import warnings
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from pathlib import Path
from symtable import symtable
from tempfile import TemporaryDirectory
from types import FunctionType, ModuleType
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
from scipy import stats

from linfit.checking.progress import EXERCISE
from linfit.starting import copies
from linfit.support.languages import chosen

from .live.standins import distributions, tables
from .runtime import BuildError

LARGEST_VALUE = 100_000  # bytes
IN_A_BROWSER = {"builtins", "copyreg", "fractions", "linfit", "numpy", "tools"}
NOT_FOR_A_BROWSER = {"homework", "lab", "starting", "tables"}  # packages of linfit
STOOD_IN_FOR = {"matplotlib.pyplot", "scipy.stats"}
NEEDS_A_NOTEBOOK = {"explore", "interact", "check", "sketch", "practice", "progress"}
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)

# How a name reaches the browser: as a pickle, as source that defines it, or not at all.
Portable = bytes | str | None


@dataclass
class Task:
    """An exercise, as its notebook sets it. The review's analysis is one with no number."""

    name: str
    number: str
    stub: str  # the cell, without its call of check
    answer: str = ""  # what the cell gives to check
    solution: str = ""
    ready: list[str] = field(default_factory=list)  # the names that its code can use
    # What the cells since the last exercise have set or changed. In a notebook, that takes the
    # place of anything of the same name that a reader made further up.
    renewed: dict[str, Portable] = field(default_factory=dict)


@dataclass
class Lesson:
    """A notebook, with its exercises by the cell's position."""

    path: Path  # of the English notebook
    notebook: nbformat.NotebookNode  # in the chosen language
    english: list[Any]  # the same cells, whose words tell what each is for
    tasks: dict[int, Task] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.notebook.cells[0].source.splitlines()[0].lstrip("# ")


def _is_in_a_browser(module: str) -> bool:
    package, part, *_ = *module.split("."), ""
    return package in IN_A_BROWSER and not (package == "linfit" and part in NOT_FOR_A_BROWSER)


class _Parcel(BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > LARGEST_VALUE:
            raise pickle.PicklingError
        return super().write(data)


class _Packer(pickle.Pickler):
    """Swaps in the stand-ins for pandas and SciPy, and refuses what a browser could not unpack."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, pd.DataFrame):
            return tables.DataFrame, (value.to_dict("list"),)
        # The stand-in counts rows by position, so their labels must be the same as that.
        if isinstance(value, pd.Series) and value.index.equals(pd.RangeIndex(len(value))):
            return tables.Series, (value.tolist(), value.name)
        if isinstance(getattr(value, "dist", None), type(stats.t)):
            return distributions.TDistribution, value.args
        if isinstance(value, np.random.Generator):  # in a form that any version of NumPy reads
            return np.random.Generator, (value.bit_generator,)
        if isinstance(value, np.random.BitGenerator):
            return type(value), (), value.state
        maker = value if isinstance(value, type | FunctionType) else type(value)
        if not _is_in_a_browser(str(maker.__module__)):
            raise pickle.PicklingError
        return NotImplemented


def _portable(name: str, value: Any, functions: dict[str, str]) -> Portable:
    if name in NEEDS_A_NOTEBOOK:
        return None
    if isinstance(value, ModuleType):
        is_there = value.__name__ in STOOD_IN_FOR or _is_in_a_browser(value.__name__)
        return f"import {value.__name__} as {name}" if is_there else None
    if isinstance(value, FunctionType) and name in functions:
        return functions[name]
    try:
        _Packer(file := _Parcel(), protocol=4).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return file.getvalue()


def _assigned(source: str) -> set[str]:
    symbols = symtable(source, "<cell>", "exec").get_symbols()
    return {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}


def called(statement: ast.stmt) -> str:
    """What a statement such as `f(x)` or `y = f(x)` calls, and "" for any other statement."""
    match statement:
        case ast.Expr(ast.Call(function)) | ast.Assign(value=ast.Call(function)):
            return ast.unparse(function)
    return ""


def _exercise(lesson: Lesson, index: int) -> Task:
    cells, source = lesson.english, lesson.notebook.cells[index].source
    solution = SOLUTION.search("".join(cell.source for cell in cells[index + 1 : index + 2]))
    match ast.parse(source).body[-1]:
        case ast.Expr(ast.Call(ast.Name("check"), [name, answer]), lineno=line) if solution:
            number = EXERCISE.findall("\n".join(cell.source for cell in cells[:index]))[-1]
            stub = "\n".join(source.splitlines()[: line - 1]).rstrip()
            return Task(ast.literal_eval(name), number, stub, ast.unparse(answer), solution[1])
    raise BuildError(f"An exercise must end in check(...), with its solution next:\n{source}")


def read(path: Path) -> Lesson:
    """Any notebook, in the chosen language, without running it."""
    shown = copies.translation(path, chosen())
    lesson = Lesson(path, nbformat.read(shown, 4), nbformat.read(path, 4).cells)
    cells = lesson.notebook.cells
    if [cell.id for cell in cells] != [cell.id for cell in lesson.english]:
        raise BuildError(f"{shown} is out of date. Run python -m tools.translate.")
    for index, cell in enumerate(cells):
        if "exercise" in cell.metadata.get("tags", []):
            lesson.tasks[index] = _exercise(lesson, index)
    return lesson


def _gather_the_analysis(lesson: Lesson) -> None:
    """The code from a call of mystery to the end becomes one task, in its last cell."""
    code = {k: cell for k, cell in enumerate(lesson.notebook.cells) if cell.cell_type == "code"}
    starts = [k for k in code if "mystery" in map(called, ast.parse(code[k].source).body)]
    if analysis := [cell for k, cell in code.items() if starts and k >= starts[0]]:
        lesson.tasks[max(code)] = Task("mystery", "", "\n\n".join(one.source for one in analysis))
    for cell in analysis:
        cell.source = ""


def run(path: Path) -> Lesson:
    """The exercises are left unanswered, so that no variable gives an answer away."""
    lesson = read(path)
    _gather_the_analysis(lesson)
    names: dict[str, Any] = {}
    functions: dict[str, str] = {}
    before: dict[str, Portable] = {}  # the names at the last exercise
    assigned: set[str] = set()  # since then
    plt.switch_backend("agg")
    with (
        TemporaryDirectory() as folder,
        chdir(folder),  # A cell may save a file.
        redirect_stdout(StringIO()),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", ".*non-interactive")
        for index, cell in enumerate(lesson.notebook.cells[: max(lesson.tasks, default=-1) + 1]):
            for statement in ast.parse(cell.source).body if cell.cell_type == "code" else []:
                source = ast.unparse(statement)
                if called(statement).partition(".")[0] not in NEEDS_A_NOTEBOOK:
                    exec(source, names)
                assigned |= _assigned(source)
                if isinstance(statement, ast.FunctionDef):
                    functions[statement.name] = source
            plt.close("all")
            if task := lesson.tasks.get(index):
                public = [name for name in names if name[0] != "_" and names[name] is not ...]
                now = {name: _portable(name, names[name], functions) for name in public}
                task.ready = [name for name in now if now[name]]
                task.renewed = {n: now[n] for n in now if n in assigned or now[n] != before.get(n)}
                before, assigned = now, set()
    return lesson
