"""Learners keep their copies. edition_N.json holds that edition's code cells and solutions."""

import json
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

from linfit import explore
from linfit.exercises import judge, progress

LESSONS = {
    f"{path.stem}/{lesson}": cells
    for path in sorted(Path(__file__).parent.glob("edition_*.json"))
    for lesson, cells in json.loads(path.read_bytes()).items()
}
WITH_EXERCISES = [name for name in LESSONS if not name.endswith(("review", "lab_report"))]
sketch_once = cache(explore.sketch)  # The editions share most of their sketches.


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_copy_runs_unchanged_and_its_solutions_are_correct(lesson, monkeypatch, tmp_path):
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    monkeypatch.setattr(explore, "sketch", sketch_once)
    monkeypatch.chdir(tmp_path)
    names, functions, verdicts = {}, {}, []
    for cell in LESSONS[lesson]:
        exec(cell["code"], names)
        if "interact(" in cell["code"]:  # which hides its function's errors
            names["experiment"](noise=0, slope=-3)
        if "solution" in cell:
            solved = names | functions | {"check": judge}  # Only exercises may need a solution.
            exec(cell["solution"], solved)
            functions |= {f: solved[f] for f in re.findall(r"def (\w+)", cell["solution"])}
            call = cell["code"].splitlines()[-1]
            verdicts.append((call, eval(call, solved).status))
    assert len(verdicts) >= 3 or lesson not in WITH_EXERCISES
    assert [call for call, status in verdicts if status != "Correct"] == []


@pytest.mark.parametrize("lesson", WITH_EXERCISES)
def test_a_solved_copy_stays_solved(lesson, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    file, right = f"{Path(lesson).name}.ipynb", {"text/plain": "Correct. Yes."}
    saved = [nbformat.v4.new_code_cell(c["code"]) for c in LESSONS[lesson] if "solution" in c]
    for cell in saved:
        cell.outputs = [nbformat.v4.new_output("display_data", right)]
    nbformat.write(nbformat.v4.new_notebook(cells=saved), file)
    (row,) = [row for row in progress().lessons if row.file == file]
    assert (len(row.solved), row.unsolved) == (len(saved), [])
