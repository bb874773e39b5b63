"""Learners keep their copies. edition_1.json holds that edition's code cells and solutions."""

import json
from pathlib import Path

import pytest

from linfit.exercises import judge

LESSONS = json.loads(Path(__file__).with_name("edition_1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_copy_runs_unchanged_and_its_solutions_are_correct(lesson, monkeypatch, tmp_path):
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    monkeypatch.chdir(tmp_path)
    names, verdicts = {}, []
    for cell in LESSONS[lesson]:
        exec(cell["code"], names)
        if "interact(" in cell["code"]:  # which hides its function's errors
            names["experiment"](noise=0, slope=-3)
        if "solution" in cell:
            solved = names | {"check": judge}  # Later cells must run without the solution.
            exec(cell["solution"], solved)
            call = cell["code"].splitlines()[-1]
            verdicts.append((call, eval(call, solved).status))
    assert len(verdicts) >= 3
    assert [call for call, status in verdicts if status != "Correct"] == []
