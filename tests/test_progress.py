"""progress() on saved notebooks, and mystery() over many numbers."""

import copy
import json
import shutil
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from scipy import stats

from linfit import DataError
from linfit.exercises import judge, mystery, progress
from linfit.starting.copies import lessons

FIRST = "01_beat_the_line.ipynb"


@cache
def worked():
    """Lesson 1 as it is saved: exercises 1 and 3 are right, and 4 is wrong."""
    notebook = nbformat.read(lessons()[1], as_version=4)
    typed = {"one residual": 63.3, "read the slope": "c", "score the agent": 5}
    for cell in notebook.cells:
        for name, answer in typed.items():
            if f'check("{name}"' in cell.source:
                cell.source = cell.source.replace("...", repr(answer))
                data, metadata = DisplayFormatter().format(judge(name, answer))
                cell.outputs = [nbformat.v4.new_output("display_data", data, metadata=metadata)]
    return notebook


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for path in lessons():
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def solved():
    return {lesson.file: lesson.solved for lesson in progress().lessons if lesson.solved}


def test_fresh_copies_have_nothing_solved(folder):
    assert solved() == {} and "exercise 1 of “1" in progress().next_step


@pytest.mark.parametrize("name", [FIRST, "my <copy>.ipynb", f"edition-1/{FIRST}"])
def test_a_saved_run_counts_in_any_copy_and_nothing_is_written(folder, name):
    (folder / name).parent.mkdir(exist_ok=True)
    nbformat.write(worked(), folder / name)
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert solved() == {FIRST: ["1", "3"]}
    assert "exercise 2 of" in progress().next_step and "2 of 5 solved" in repr(progress())
    assert f'href="{FIRST}"' in progress()._repr_html_()
    assert before == {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize("place", [".", "edition-1"])
def test_a_copy_of_edition_1_counts(folder, place):
    lesson = json.loads(Path(__file__).with_name("edition_1.json").read_bytes())[FIRST[:-6]]
    cells = [nbformat.v4.new_code_cell(cell["code"]) for cell in lesson]
    answered = next(cell for cell in cells if 'check("one residual"' in cell.source)
    answered.outputs = [nbformat.v4.new_output("display_data", {"text/plain": "Correct. Yes."})]
    (folder / place).mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / place / FIRST)
    assert [len(numbers) for numbers in solved().values()] == [1]


def test_a_saved_verdict_counts_whatever_its_words(folder):
    notebook = json.loads(json.dumps(worked()).replace("Correct", "正确"))
    (folder / FIRST).write_text(json.dumps(notebook))
    assert solved() == {FIRST: ["1", "3"]}


def test_the_last_verdict_stands_until_an_edited_answer_is_run(folder):
    notebook = copy.deepcopy(worked())
    for cell in notebook.cells:
        cell.source = cell.source.replace("= 63.3", "= 0").replace("= 5\n", "= 7966.27\n")
    nbformat.write(notebook, folder / FIRST)
    assert solved() == {FIRST: ["1", "3"]}


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [', b"\xff\xfe\x00", b"[]", b'{"cells": [1]}']
)
def test_a_damaged_file_is_named_and_the_rest_still_count(folder, content):
    nbformat.write(worked(), folder / FIRST)
    (folder / "<b>.ipynb").write_bytes(content)
    (folder / lessons()[2].name).write_bytes(content)
    assert solved() == {FIRST: ["1", "3"]}
    assert f"{lessons()[2].name} could not be read" in repr(progress())
    assert "&lt;b&gt;.ipynb could not be read" in progress()._repr_html_()


def slope_and_se(x, y, w=None):
    (slope, _), covariance = np.polyfit(x, y, 1, w=w, cov=True)
    return slope, covariance[0, 0] ** 0.5


def residuals(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


def analyses(x, y):
    kept = np.arange(len(x)) != abs(residuals(x, y)).argmax()
    return {
        "none": slope_and_se(x, y),
        "dependence": slope_and_se(x, y),
        "curvature": slope_and_se(np.log(x), np.log(y)),
        "outlier": slope_and_se(x[kept], y[kept]),
        "unequal spread": slope_and_se(x, y, 1 / x),
    }


@cache
def mysteries():
    return [mystery(number) for number in range(500)]


def cases(fault):
    return [case for case in mysteries() if case._fault == fault]


each_fault = pytest.mark.parametrize(
    "fault", ["none", "curvature", "outlier", "unequal spread", "dependence"]
)


@each_fault
def test_only_a_suitable_analysis_of_a_mystery_is_accepted(fault):
    covered = []
    for case in cases(fault):
        found = analyses(case.x, case.y)
        estimate, se = found[fault]
        assert case.reveal(fault, round(estimate, 3), float(f"{se:.2g}")).is_right
        assert not case.reveal(fault, estimate + 3 * se, se).is_right
        assert not case.reveal("outlier" if fault == "none" else "none", estimate, se).is_right
        plain_will_do = fault not in ("curvature", "outlier")
        assert case.reveal(fault, *found["none"]).is_right == plain_will_do
        covered.append(abs(estimate - case._truth) < 1.99 * se)
    assert len(covered) > 70
    assert np.mean(covered) < 0.7 if fault == "dependence" else 0.89 < np.mean(covered) < 1


@each_fault
def test_each_fault_shows_in_the_residuals(fault):
    def seen(x, y):
        e = residuals(x, y)
        if np.std(np.polyval(np.polyfit(x, e, 3), x)) > 0.85 * e.std():
            return "curvature"
        if abs(e).max() > 5.5 * e.std():
            return "outlier"
        if np.corrcoef(e[1:], e[:-1])[0, 1] > 0.42:
            return "dependence"
        return "unequal spread" if stats.spearmanr(x, abs(e)).statistic > 0.27 else "none"

    assert np.mean([seen(case.x, case.y) == fault for case in cases(fault)]) > 0.9


def test_the_first_mysteries_are_ordinary_and_an_unlucky_one_says_so():
    def message(case):
        return case.reveal(case._fault, *analyses(case.x, case.y)[case._fault]).message

    first = [mystery(number) for number in (1, 2, 3)]
    assert len({case._fault for case in first}) == 3
    assert not any("unlucky" in message(case) for case in first)
    assert 0 < sum("unlucky" in message(case) for case in cases("none")) < 20


def test_a_mystery_keeps_its_secret_from_an_unfinished_conclusion():
    for given in [(..., 1, 1), ("bend", 1, 1), ("none", "x", 1), ("none", 1, 0), (3, [1], None)]:
        verdict = mystery(1).reveal(*given)
        assert not verdict.is_right and "true value" not in verdict.message
    with pytest.raises(DataError, match="whole number"):
        mystery("1")
