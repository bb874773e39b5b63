"""A lesson as the site shows it: some cells give way to HTML, which static/page.js makes live."""

import ast
from base64 import b64decode
from collections.abc import Sequence
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_markdown_cell

from linfit import course
from linfit.checking.kinds import Choice, Value
from linfit.support.languages import deferred, sentences

from .lessons import Lesson, Task, called
from .live import encode, explorers
from .live.exercises import ALWAYS
from .live.words import tr
from .wording import for_the_site

LIVE = {name: make.__module__ for name, make in course.explorers().items()}
OPENING = deferred(
    "You can use the sliders and answer the exercises in this page. On a narrow screen, a panel "
    "that the text puts on the right may be below. "
    "Other code is shown with its result; changing that code needs the notebook."
)
TO_READ = deferred("Here the code is shown with its result. Changing it needs the notebook.")
STILL = deferred(
    "This section needs the notebook, because its controls cannot run in this page. "
    "You can go on to the next heading."
)


def _part(kind: str, data: Any, until_live: str) -> str:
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


def _stored_picture(cell: Any, file: Path, description: str, top: str = "../") -> str:
    """Take the picture out of a cell's outputs. It is shown until the canvas takes its place."""
    file.write_bytes(b64decode(cell.outputs.pop().data["image/png"]))
    return f'<img src="{top}{file.parent.name}/{file.name}" alt="{escape(description)}">'


def explorer(cell: Any, file: Path, top: str = "../") -> str:
    """A cell's explorer, if it can be live. Its first frame is drawn before Python has started."""
    match ast.parse(cell.source).body:
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name("explore"), name), [], given))]:
            if name in LIVE:
                options = {one.arg: ast.literal_eval(one.value) for one in given}
                data = explorers.describe({"module": LIVE[name], "name": name, "options": options})
                picture = _stored_picture(deepcopy(cell), file, data["frame"]["readout"], top)
                return _part("explorer", data, picture)
    return ""


def answers() -> str:
    """The buttons that save and load a file of answers."""
    return f'<div id="your-answers">{_part("answers", {}, "")}</div>'


def _boxes(task: Task, exercise: Value) -> list[str]:
    """A label for each number, from the cell's variables."""
    if isinstance(answer := ast.parse(task.answer, mode="eval").body, ast.Tuple | ast.List):
        return list(map(ast.unparse, answer.elts))
    count = np.size(exercise.right)
    return [task.answer] if count == 1 else [f"{task.answer}[{k}]" for k in range(count)]


def _needs_the_lesson(task: Task) -> bool:
    """Does the solution use more than arithmetic on the numbers in the question?"""
    nodes = [node for node in ast.walk(ast.parse(task.solution)) if isinstance(node, ast.Name)]
    made = {node.id for node in nodes if isinstance(node.ctx, ast.Store)}
    return bool({node.id for node in nodes} - made - {"np"})


def _exercise(task: Task) -> str:
    exercise = course.exercises().get(task.name)
    data: dict[str, Any] = {"name": task.name, "number": task.number, "answer": task.answer}
    if isinstance(exercise, Choice):
        data["letters"] = exercise.letters
    if isinstance(exercise, Value):
        data["boxes"] = _boxes(task, exercise)
    ready = list(dict.fromkeys([*ALWAYS, *task.ready]))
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
        if any(task.number for task in lesson.tasks.values())
    ]
    waiting = tr("Your progress appears here once Python has started.")
    names = [task.name for lesson in lessons for task in lesson.tasks.values()]
    return _part("progress", {"lessons": rows, "names": names}, f"<p>{waiting}</p>")


def _sketch(cell: Any, file: Path) -> list[str]:
    """Take a sketch of several panels out of a cell's outputs, to be drawn on the canvas."""
    match ast.parse(cell.source).body:
        case [*_, ast.Expr(ast.Call(ast.Name("sketch"), [ast.Constant(str(name))]))]:
            scene = course.sketches()[name]()
        case _:
            return []
    if len(scene.board.panels) < 2 or any(p.to_scale for p in scene.board.panels):
        return []
    title = cell.outputs[-1].data["text/plain"]
    return [
        _part("sketch", explorers.still(scene, title=title), _stored_picture(cell, file, title))
    ]


def page(lesson: Lesson, lessons: Sequence[Lesson], pictures: Path) -> nbformat.NotebookNode:
    """The notebook that Sphinx is given. The pictures of its live parts go into `pictures`."""
    notebook = deepcopy(lesson.notebook)
    cells: list[Any] = []
    section = 0  # where the latest heading is
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            section = len(cells) if cell.source.startswith("#") else section
            cells.append(for_the_site(lesson.english[index]))
            continue
        statements = ast.parse(cell.source).body
        calls = list(map(called, statements))
        file = pictures / f"{lesson.path.stem}-{index}.png"
        if task := lesson.tasks.get(index):
            cells.append(_exercise(task))
        elif live := explorer(cell, file):
            cells.append(live)
        elif any(call == "interact" or call.startswith("explore.") for call in calls):
            cell.outputs = [one for one in cell.outputs if "image/png" in one.get("data", {})]
            cells.append(cell)
            heading, _, rest = cells[section].partition("\n")
            cells[section] = f"{heading}\n\n{_note(STILL, lesson.path)}\n{rest}"
        elif calls == ["practice"]:
            cells.append(_practice(statements[0]))
        elif calls == ["progress"]:
            cells.append(_progress(lessons))
        elif statements:
            cells += [cell, *_sketch(cell, file)]
    if lesson.tasks:
        cells = [cells[0], _note(OPENING, lesson.path), *cells[1:], answers()]
    elif any(cell.cell_type == "code" for cell in notebook.cells):
        cells.insert(1, _note(TO_READ, lesson.path))
    notebook.cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
    return notebook
