"""A lesson as the site shows it: some cells give way to HTML, which static/page.js makes live."""

import ast
import json
from base64 import b64decode
from collections.abc import Collection, Sequence
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_markdown_cell

from linfit import course
from linfit.checking.kinds import Choice, Value
from linfit.drawing.frames import board_data, scene_data
from linfit.support.languages import deferred, sentences

from .lessons import Lesson, Task, analysis_cells, called, read
from .live import encode, explorers
from .live.exercises import ALWAYS
from .live.words import tr
from .wording import for_the_site

LIVE = {
    make.__name__: module.__name__
    for module in course.modules().values()
    for make in getattr(module, "EXPLORERS", [])
}
OPENING = deferred(
    "You can use the sliders and answer the exercises in this page. On a narrow screen, a panel "
    "that the text puts on the right may be below. "
    "Other code is shown with its result; changing that code needs the notebook."
)
TO_READ = deferred("Here the code is shown with its result. Changing it needs the notebook.")
STILL = deferred(
    "This section needs the notebook, because here its picture does not move. "
    "You can go on to the next heading."
)
SOLVED_ELSEWHERE = deferred(
    "Working this out as the solution does needs the notebook, because this page has only a "
    "little of pandas, SciPy and matplotlib. You can still check your answer here."
)


def _part(kind: str, data: dict[str, Any], until_live: str) -> str:
    """On one line, since a blank line would end the HTML in a Markdown cell."""
    attributes = f'class="live live-{kind}" data-kind="{kind}" data-part="{escape(encode(data))}"'
    return f"<div {attributes}>{until_live}</div>".replace("\n", "&#10;")


def _note(text: str, notebook: Path) -> str:
    offer = tr(
        '<a href="{notebook}" download>Download it</a>, and '
        '<a href="{install}">install the course</a> to run it.',
        notebook=f"../_sources/notebooks/{notebook.name}",
        install="../install.html",
    )
    return f'<p class="live-note">{sentences(tr(text), offer)}</p>'


def _image(address: str, description: str) -> str:
    return f'<img src="{address}" alt="{escape(description)}">'


def explorer(name: str, picture: str) -> str:
    """It carries its first frame, so that it is drawn before Python has started."""
    data = explorers.describe(LIVE[name], name)
    return _part("explorer", data, _image(picture, data["frame"]["readout"]))


def answers() -> str:
    """The buttons that save and load a file of answers."""
    return f'<div id="your-answers">{_part("answers", {}, "")}</div>'


def _boxes(task: Task, exercise: Value) -> list[str]:
    """A label for each number, from the cell's variables."""
    if isinstance(task.answer, ast.Tuple | ast.List):
        return list(map(ast.unparse, task.answer.elts))
    name, count = ast.unparse(task.answer), np.size(exercise.right)
    return [name] if count == 1 else [f"{name}[{k}]" for k in range(count)]


def _needs_the_lesson(task: Task) -> bool:
    """Does the solution use more than arithmetic on the numbers in the question?"""
    nodes = [node for node in ast.walk(ast.parse(task.solution)) if isinstance(node, ast.Name)]
    made = {node.id for node in nodes if isinstance(node.ctx, ast.Store)}
    return bool({node.id for node in nodes} - made - {"np"})


def _exercise(task: Task) -> str:
    exercise, context = course.exercises().get(task.name), task.context
    data: dict[str, Any] = {"name": task.name, "number": task.number}
    if isinstance(exercise, Choice):
        data["letters"] = exercise.letters
    if isinstance(exercise, Value):
        data["boxes"] = _boxes(task, exercise)
    ready = [*ALWAYS | context["modules"], *context["functions"], *context["values"]]
    data |= {"stub": task.stub, "ready": ready, "needsCode": _needs_the_lesson(task)}
    return _part("exercise", data, f"<pre>{escape(task.stub)}</pre>")


def _practice(call: ast.stmt) -> str:
    numbers: list[Any] = [node.value for node in ast.walk(call) if isinstance(node, ast.Constant)]
    usual = course.questions(numbers)
    offered = [
        {"number": number, "kinds": [kind.__name__ for kind in kinds], "usual": number in usual}
        for number, kinds in (usual if numbers else course.all_questions()).items()
    ]
    data = {"lessons": offered, "mixed": len(offered) > 1}
    waiting = tr("The questions appear here once Python has started.")
    return _part("practice", data, f"<p>{waiting}</p>")


def _progress(lessons: Sequence[Lesson]) -> str:
    rows = [
        {
            "title": lesson.title,
            "file": f"{lesson.path.stem}.html",
            "optional": lesson.notebook.metadata["linfit"].get("optional", False),
            "numbers": {task.name: task.number for task in lesson.tasks.values()},
        }
        for lesson in lessons
        if lesson.tasks
    ]
    waiting = tr("Your progress appears here once Python has started.")
    others = [lesson.analysis.name for lesson in lessons if lesson.analysis]
    return _part("progress", {"lessons": rows, "others": others}, f"<p>{waiting}</p>")


def _sketch(cell: Any, file: Path) -> list[str]:
    """Take a sketch of several panels out of a cell's outputs, to be drawn on the canvas."""
    match ast.parse(cell.source).body:
        case [*_, ast.Expr(ast.Call(ast.Name("sketch"), [ast.Constant(str(name))]))]:
            scene = course.sketches()[name]()
        case _:
            return []
    if len(scene.board.panels) < 2 or any(p.to_scale for p in scene.board.panels):
        return []
    shown = cell.outputs.pop().data
    file.write_bytes(b64decode(shown["image/png"]))
    frame = scene_data(scene) | {"title": shown["text/plain"], "lines": 0}
    picture = _image(f"../{file.parent.name}/{file.name}", shown["text/plain"])
    return [_part("sketch", {"board": board_data(scene.board), "frame": frame}, picture)]


def page(
    lesson: Lesson, lessons: Sequence[Lesson], unsolvable: Collection[str], pictures: Path
) -> nbformat.NotebookNode:
    """The notebook that Sphinx is given. Its widgets' pictures are written to `pictures`."""
    cells: list[Any] = []
    analysis = analysis_cells(lesson.notebook.cells)
    section = 0  # where the latest heading is
    for index, cell in enumerate(deepcopy(lesson.notebook.cells)):
        if cell.cell_type == "markdown":
            section = len(cells) if cell.source.startswith("#") else section
            cells.append(for_the_site(lesson.english[index]))
            continue
        statements = ast.parse(cell.source).body
        calls = list(map(called, statements))
        file = pictures / f"{lesson.path.stem}-{index}.png"
        if lesson.analysis and index in analysis:
            cells += [_exercise(lesson.analysis)] if index == analysis[-1] else []
        elif task := lesson.tasks.get(index):
            cells += [_note(SOLVED_ELSEWHERE, lesson.path)] if task.name in unsolvable else []
            cells.append(_exercise(task))
        elif index in lesson.pictures:
            file.write_bytes(lesson.pictures[index])
            address = f"../{pictures.name}/{file.name}"
            name = (
                ast.unparse(ast.Module(statements, [])).removeprefix("explore.").removesuffix("()")
            )
            if name in LIVE:
                cells.append(explorer(name, address))
            else:
                cell.outputs = []
                picture = _image(address, tr("The starting position of this cell's picture"))
                cells += [cell, f'<p class="live-still">{picture}</p>']
                heading, _, rest = cells[section].partition("\n")
                cells[section] = f"{heading}\n\n{_note(STILL, lesson.path)}\n{rest}"
        elif calls == ["practice"]:
            cells.append(_practice(statements[0]))
        elif calls == ["progress"]:
            cells.append(_progress(lessons))
        else:
            cells += [cell, *_sketch(cell, file)]
    cells.insert(1, _note(OPENING, lesson.path))
    cells.append(answers())
    notebook = deepcopy(lesson.notebook)
    notebook.cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
    return notebook


def page_to_read(path: Path) -> nbformat.NotebookNode:
    """A notebook that is not a lesson, such as the glossary. Nothing in it is run, or live."""
    both = read(path)
    notebook = both.notebook
    for cell, english in zip(notebook.cells, both.english):
        if cell.cell_type == "markdown":
            cell.source = for_the_site(english)
    if any(cell.cell_type == "code" for cell in notebook.cells):
        notebook.cells.insert(1, new_markdown_cell(_note(TO_READ, path)))
    return notebook


def solutions(lessons: Sequence[Lesson]) -> str:
    """For preparing.py, which tries each of them."""
    return json.dumps(
        {one.path.stem: {t.name: t.solution for t in one.tasks.values()} for one in lessons}
    )
