"""Imports run one way, and the lessons' explorers need only NumPy."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "linfit").rglob("*.py")
}
# A part may import from its own layer and from those before it. The helper comes first.
LAYERS = [
    {"solve", "simulate", "regression", "descent", "design", "diagnostics", "inputs", "support"},
    {"datasets", "tables"},
    {"drawing", "plot"},
    {"lab"},
    {"checking", "starting", "authoring", "form"},
    {"course"},
    {"explore", "exercises", "homework", "__main__"},
]

WITH_NUMPY_ALONE = """
import json, sys
for name in ("matplotlib", "ipywidgets", "anywidget", "traitlets", "IPython", "pandas"):
    sys.modules[name] = None
from tools.site.live import standins
standins.install_special()  # as the site does, in place of SciPy
from linfit import course
from linfit.drawing.controls import OneOf, Slider
from linfit.drawing.session import Session

for make in course.explorers().values():
    session = Session(make())
    for name, control in session.explorer.controls.items():
        if isinstance(control, Slider):
            values = [control.low, control.high]
        else:
            values = control.options if isinstance(control, OneOf) else [True, False]
        for value in [*values, control.value]:
            session.set(**{name: value})
    for button in session.explorer.buttons:
        session.press(button)
    session.gesture("drag", 0, 0.5, 0.5, handle=0)
    json.dumps([session.board(), session.frame(), session.positions], default=bytes.hex)
    print(make.__name__)
"""


def imported_by(module):
    """The modules of ours that a module imports anywhere, even if only for its type annotations."""
    path = FILES[module]
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    found = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            inside = [f"{source}.{alias.name}" for alias in node.names]
            found |= {name if name in FILES else source for name in inside}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & FILES.keys()


def layer(module):
    """`linfit` itself offers the helper's names, and the bundled data."""
    part = module.split(".")[1] if "." in module else "datasets"
    return [part in parts for parts in LAYERS].index(True)


def lesson(module):
    return module.split(".")[2] if module.startswith("linfit.course.lesson") else None


def test_imports_run_one_way():
    graph = {module: imported_by(module) for module in FILES}
    assert {"linfit.regression", "linfit.drawing.marks"} < graph["linfit.course.lesson04"]
    for module, imports in graph.items():
        for other in imports:
            assert layer(other) <= layer(module), f"{module} imports {other}"
            assert len({lesson(module), lesson(other)} - {None}) < 2, f"{module} imports {other}"
    TopologicalSorter(graph).prepare()  # which refuses a circle


def test_the_explorers_need_only_numpy():
    from linfit import explore

    command = [sys.executable, "-c", WITH_NUMPY_ALONE]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert {*run.stdout.split(), "your_own_data"} == set(explore.__all__)
