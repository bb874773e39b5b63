"""What a paper tells its student is what marking will find."""

import json
import os
import time
from pathlib import Path

import pytest
from classroom import new_shell
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from linfit.homework import key, notebook
from linfit.homework.answers import MIME, answers, conclusion, parse

VERSION_1 = Path(__file__).parent / "homework_1"
FORMAT_2 = Path(__file__).parent / "homework_2" / "line"
(PAPER,) = key.read(VERSION_1)


class Lab:
    """A paper in a stand-in for JupyterLab, which keeps a failed cell's records as ours does."""

    def __init__(self, text):
        self.path, self.saved = Path("mine.ipynb"), json.loads(text)
        self.save()
        self.restart()

    def restart(self):
        self.shell = new_shell()

    def cell(self, name):
        return next(cell for cell in self.saved["cells"] if cell["id"] == name)

    def run(self, name, source=None):
        cell = self.cell(name)
        cell["source"] = source or "".join(cell["source"])
        with capture_output() as shown:
            result = self.shell.run_cell(cell["source"], store_history=True, cell_id=name)
        kept = [] if result.success else [o for o in cell["outputs"] if MIME in o["data"]]
        cell["outputs"] = [{"data": output.data} for output in shown.outputs] + kept
        return "\n".join(output.data["text/plain"] for output in shown.outputs)

    def run_all(self):
        return [self.run(cell["id"]) for cell in self.saved["cells"] if "outputs" in cell][-1]

    def save(self, later=0):
        self.path.write_text(json.dumps(self.saved))
        os.utime(self.path, (time.time() + later,) * 2)

    def marked(self):
        found = answers(parse(json.dumps(self.saved).encode()).cells, PAPER.code, PAPER.forms)
        return {number: a.value for number, a in found.items() if a.value is not None}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    InteractiveShell.clear_instance()


@pytest.fixture
def paper():
    lab = Lab(notebook.write(PAPER))
    lab.run("start"), lab.run("data")
    lab.run("working", "f = linfit.fit([1, 2, 3, 4], [2, 3, 5, 6]); plt.scatter(x, y)")
    lab.run("answer-1", 'record(1, "b")'), lab.run("answer-4", "record(4, f.slope)")
    return lab


def listed(summary):
    return [line for line in summary.splitlines() if line.startswith("Question")]


ANSWERED = ["Question 1: b", "Question 4: 1.4", "Questions with no recorded answer: 2, 3, 5, 6."]


def test_the_last_cell_lists_what_is_recorded_and_what_is_not(paper):
    assert paper.saved["cells"][-1]["id"] == "closing" and "Run All" not in notebook.INSTRUCTIONS
    told = paper.run("closing")
    assert listed(told) == ANSWERED and "2 of 6" in told and "not filled in" in told
    paper.cell("conclusion")["source"] = "It rises."
    paper.save()
    assert "not filled in" not in paper.run("closing")
    assert conclusion(parse(paper.path.read_bytes()), PAPER) == "It rises."


def test_answers_stand_after_a_restart_and_an_error(paper):
    paper.save()
    paper.restart()
    assert listed(paper.run("closing")) == ANSWERED
    paper.cell("working")["source"] = "f = linfit.fit(x, y"
    assert listed(paper.run_all()) == ANSWERED
    assert paper.marked() == pytest.approx({1: "b", 4: 1.4})


def test_a_new_record_counts_before_one_that_was_kept_beside_an_error(paper, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 4e9)
    paper.run("answer-4", "record(4, f.intercept)\n1 / 0")
    assert paper.marked()[4] == pytest.approx(0.5) and "Question 4: 0.5" in paper.run("closing")


@pytest.mark.parametrize(
    ("typed", "told", "marked"),
    [('"5 cm"', "Question 4 has no answer yet.", None), ("2,5", "4 is answered: 2.5.", 2.5)],
)
def test_not_recorded_says_what_will_be_marked(paper, typed, told, marked):
    paper.save()
    said = paper.run("answer-4", f"record(4, {typed})")
    assert said.startswith("Not recorded.") and said.endswith(told)
    assert paper.marked().get(4) == marked


def test_the_summary_follows_the_file_and_not_the_kernels_memory(paper):
    paper.cell("answer-4")["outputs"] = []
    paper.cell("answer-2")["source"] = 'record(2, "7")'
    paper.save(later=60)
    assert listed(paper.run("closing"))[:2] == ["Question 1: b", "Question 2: 7"]
    assert paper.marked() == {1: "b", 2: 7}
    paper.path.unlink()
    assert "file was not found" in paper.run("closing")


def test_a_record_that_changes_says_from_what(paper):
    assert "before" not in paper.run("answer-4") + paper.run("closing")
    paper.save()
    paper.restart()
    paper.cell("working")["source"] = "f = linfit.fit([1, 2, 3], [2, 4, 6])"
    assert "Question 4: 2  (It was 1.4 before.)" in paper.run_all()
    assert paper.run("answer-1", 'record(1, "c")').endswith("It was b before.")


def test_a_minus_sign_that_was_typed_with_shift_on_a_chinese_keyboard(paper):
    paper.run("answer-4", 'record(4, "——0.922")')
    paper.cell("answer-5")["source"] = 'record(5, "——0.922")'
    assert paper.marked() == {1: "b", 4: -0.922, 5: -0.922}


def test_only_an_answer_lets_run_all_pass_its_error(paper):
    tagged = [cell["id"] for cell in paper.saved["cells"] if cell["metadata"].get("tags")]
    assert tagged == [f"answer-{number}" for number, _ in PAPER.numbered]


def test_a_paper_of_format_1_gains_plt():
    lab = Lab((VERSION_1 / "returned.json").read_text("utf-8"))
    assert lab.run_all().startswith("Recorded for question 6") and len(lab.marked()) == 6
    assert lab.shell.user_ns["plt"].__name__ == "matplotlib.pyplot"


def test_the_classs_file_and_a_paper_of_format_2_still_run():
    lab = Lab((FORMAT_2 / "get-week1.json").read_text("utf-8"))
    lab.run("get", lab.cell("get")["source"].replace('""', '"7"'))
    assert key.read(FORMAT_2)[0].code in Path("week1-007.ipynb").read_text("utf-8")
    lab = Lab((FORMAT_2 / "returned" / "paper-a.json").read_text("utf-8"))
    assert "will be marked: 11 of 11" in lab.run_all()
