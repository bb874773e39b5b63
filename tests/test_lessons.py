"""What nbval cannot see: the exercises, the folded solutions, the pictures and the links."""

import re
import shutil
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from linfit.starting.copies import lessons
from linfit.exercises import EXERCISES, judge
from linfit.exercises.kinds import Choice, Function
from tools.refresh import refresh

ROOT = Path(__file__).parents[1]
each_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)


@cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


@each_lesson
def test_stubs_and_folded_solutions(path, monkeypatch):
    """Run the lesson with each solution typed into its exercise, as a learner would."""
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    names, exercises = {}, 0
    for cell, following in zip(cells(path), cells(path)[1:]):
        if "interact(" in cell.source:  # nbval ignores this cell, and interact hides its errors
            names["experiment"](noise=0, slope=-3)
        if cell.cell_type != "code" or re.search(r"explore\.|interact\(", cell.source):
            continue
        exec(cell.source, names)
        if "exercise" in cell.metadata.get("tags", []):
            exercises += 1
            call = cell.source.splitlines()[-1].replace("check(", "judge(")
            fresh = "Not attempted yet" if "..." in cell.source else "Not mended yet"
            assert eval(call, names | {"judge": judge}).status == fresh
            assert "<summary>Hint</summary>" in following.source
            solution = following.source.partition("<summary>Solution</summary>")[2]
            exec(re.search(r"```python\n(.*?)```", solution, re.DOTALL)[1], names)
            verdict = eval(call, names | {"judge": judge})
            assert verdict.status == "Correct", f"{call}: {verdict}"
    assert exercises >= 3


def test_every_exercise_is_set_exactly_once():
    sources = "".join(cell.source for path in lessons() for cell in cells(path))
    assert sorted(re.findall(r'check\("(.*?)"', sources)) == sorted(EXERCISES)


@pytest.mark.parametrize("name", EXERCISES)
def test_known_mistakes_are_named(name):
    exercise = EXERCISES[name]
    assert exercise.mistakes
    for first, second in exercise.mistakes.items():
        explanation, answer = (second, first) if isinstance(exercise, Choice) else (first, second)
        verdict = judge(name, answer)
        assert verdict.status == "Not yet" and verdict.message.endswith(explanation)


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_gets_a_verdict_and_no_traceback(name):
    answers = ["what?", [[1], [2, 3]], np.nan, {}, lambda *_: 1 / 0, lambda *_: "hm", print]
    assert {judge(name, answer).status for answer in answers} == {"Not yet"}
    if isinstance(EXERCISES[name], Function):
        assert "return" in judge(name, lambda *_: None).message


def test_right_answers_written_another_way():
    def with_lists(a, b, x, y):
        total = 0
        while x:
            total += abs(y.pop() - a - b * x.pop())
        return total

    for name, answer in [
        ("absolute score", with_lists),
        ("errors from truth", lambda a, b, x, y: pd.Series(y - a - b * x)),
        ("errors from truth", lambda a, b, x, y: (v - a - b * u for u, v in zip(x, y))),
        ("mend the noise", lambda x, u: 1.5 + 2.5 * x + 2.5 * (0.5 - u)),
        ("solve the normal equations", [0.667, np.float32(1.5)]),
        ("one residual", "63.3"),
        ("read the slope", " C. "),
    ]:
        assert judge(name, answer).status == "Correct", name


def test_a_wrong_number_does_not_give_the_answer_away():
    message = judge("by hand", (8.5, 0)).message
    assert "first is right" in message and "second is too high" in message and "1.5" not in message


@each_lesson
def test_saved_outputs_read_well_without_a_kernel(path):
    assert "widget" not in re.sub(r'ipywidgets|"image/png": ".*"', "", path.read_text("utf-8"))
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    explorers = [cell for cell in code if cell.source.startswith("explore.")]
    assert explorers and all("image/png" in cell.outputs[0].data for cell in explorers)
    assert not [out for cell in code for out in cell.outputs if out.get("name") == "stderr"]


@pytest.mark.parametrize(
    "path", [*lessons(), *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([\w./-]+\.(?:ipynb|md|png|py))", path.read_text("utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_refreshing_twice_changes_nothing(tmp_path):
    copy = Path(shutil.copy(lessons()[3], tmp_path))  # the lesson with the most kinds of output
    refresh(copy)
    once = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == once
