"""What nbval cannot see: the exercises, the folded solutions, the pictures and the links."""

import json
import re
import shutil
from functools import cache
from pathlib import Path

import nbformat
import pytest

from linfit import course
from linfit.checking.verdict import Status
from linfit.course import retired
from linfit.exercises import EXERCISES, judge
from linfit.starting.copies import first_lesson, lessons, notebooks, translation
from linfit.support import languages
from tools.refresh import refresh

ROOT = Path(__file__).parents[1]
each_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
with_exercises = pytest.mark.parametrize("path", lessons()[:-1], ids=lambda path: path.stem)
# Cells that only show something are left to nbval.
ONLY_SHOWS = re.compile(r"^(explore\.|practice\(|sliders = )|^sketch\(.*\)\Z")


@cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


def edition(path):
    return json.loads(path.read_bytes())["metadata"]["linfit"]["edition"]


def source(path):
    return "\n".join(cell.source for cell in cells(path))


@pytest.mark.parametrize("language", languages.available())
@with_exercises
def test_stubs_and_folded_solutions(path, language, monkeypatch):
    """Run the lesson with each solution typed into its exercise, as a learner would."""
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    monkeypatch.setattr(languages, "_chosen", "en")  # which puts it back afterwards
    names, exercises, path = {}, 0, translation(path, language)
    for cell, following in zip(cells(path), cells(path)[1:]):
        if cell.source.startswith("sliders = "):  # nbval ignores it, and interact hides its errors
            names["experiment"](noise=0, slope=-3)
        if cell.cell_type != "code" or ONLY_SHOWS.search(cell.source):
            continue
        exec(cell.source, names)
        if "exercise" in cell.metadata.get("tags", []):
            exercises += 1
            call = cell.source.splitlines()[-1].replace("check(", "judge(")
            fresh = Status.BLANK if "..." in cell.source else Status.UNFIXED
            assert eval(call, names | {"judge": judge}).outcome is fresh, call
            _, hint, solution = re.split("<summary>", following.source)
            assert language != "en" or (hint[:4], solution[:8]) == ("Hint", "Solution")
            exec(re.search(r"```python\n(.*?)```", solution, re.DOTALL)[1], names)
            verdict = eval(call, names | {"judge": judge})
            assert verdict.is_right, f"{call}: {verdict}"
    assert exercises >= 4


def test_every_exercise_is_set_once_in_its_own_lesson_or_is_retired():
    earlier = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/edition_*.json"))
    assert [name for name in retired.EXERCISES if f'check(\\"{name}\\"' not in earlier] == []
    total = len(retired.EXERCISES)
    for path in lessons():
        own = getattr(course.modules()[int(path.name[:2])], "EXERCISES", {})
        assert sorted(re.findall(r'check\("(.*?)"', source(path))) == sorted(own)
        total += len(own)
    assert total == len(EXERCISES)  # so no name is used twice


def test_every_sketch_and_explorer_is_shown():
    from linfit import explore

    whole = "".join(map(source, lessons()))
    assert set(re.findall(r'sketch\("(.*?)"\)', whole)) == set(course.sketches()) - set(
        retired.SKETCHES
    )
    assert set(re.findall(r"explore\.(\w+)\(", whole)) == set(explore.__all__)


@with_exercises
def test_a_lesson_has_the_courses_shape(path):
    opening = cells(path)[0].source
    assert "**You need:**" in opening and "**Time:**" in opening and "glossary.ipynb" in opening
    time = re.search(r"\*\*Time:\*\* (\w+)", opening)[1]
    sittings = {"two": 2, "three": 3, "four": 4}.get(time, 1)
    assert source(path).count("A good place to stop") == sittings - 1
    assert source(path).count("**Predict first.**") >= source(path).count("explore.")
    code = [cell.source for cell in cells(path) if cell.cell_type == "code"]
    assert code[-1] == f"practice({int(path.name[:2])})"
    assert max(len(cell.splitlines()) for cell in code) <= 12


@each_lesson
def test_saved_outputs_read_well_without_a_kernel(path):
    assert "widget" not in re.sub(r'ipywidgets|"image/png": ".*"', "", path.read_text("utf-8"))
    assert edition(path) == edition(first_lesson())
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    pictures = [cell for cell in code if cell.source.startswith(("explore.", "sketch("))]
    assert all("image/png" in cell.outputs[0].data for cell in pictures)
    assert not [out for cell in code for out in cell.outputs if out.get("name") == "stderr"]


@pytest.mark.parametrize(
    "path", [*notebooks(), *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\(([\w./-]+\.(?:ipynb|md|png|py))", path.read_text("utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_refreshing_twice_changes_nothing(tmp_path):
    copy = Path(shutil.copy(lessons()[4], tmp_path))  # the lesson with the most kinds of output
    refresh(copy)
    once = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == once
