"""A teacher's whole round, through the command: set, hand out, collect and mark."""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
import zipfile
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from classroom import Class, Work, new_shell, read_csv, run, save_csv
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from linfit import course
from linfit.checking.questions import ask
from linfit.homework import get_paper, key, results, setting, submissions
from linfit.homework.__main__ import main, parse
from linfit.homework.answers import Answer
from linfit.homework.judging import judge, judge_paper
from linfit.homework.notebook import write
from linfit.homework.papers import Item, Student
from linfit.homework.plans import new_model, paper_like

VERSION_1 = Path(__file__).parent / "homework_1"
READS_A_TABLE = """
from pathlib import Path
from linfit.authoring import number
def stiffness(rng):
    return number("What is k?", float(Path(__file__).with_name("k.txt").read_text()), "So.", {})
QUESTIONS = [stiffness]
"""


@pytest.fixture(scope="module")
def shell():
    yield new_shell()
    InteractiveShell.clear_instance()


@pytest.fixture
def group(tmp_path, shell):
    return Class(tmp_path, shell=shell)


def test_a_paper_is_a_valid_notebook_that_holds_no_answer(group):
    for paper in group.papers:
        text = (group.folder / "hand-out" / f"{paper.stem}.ipynb").read_text("utf-8")
        nbformat.validate(nbformat.reads(text, 4))
        blanked = [
            replace(item, right=0, mistakes=[], follows=[], solution="") for item in paper.items
        ]
        assert write(replace(paper, items=blanked, study=replace(paper.study, model=""))) == text
        assert "<b>Bob" not in text and "$a$" not in text and "±" not in text
    assert len({tuple(paper.study.columns[1].values) for paper in group.papers}) == 3
    assert len({tuple(item.topic for item in paper.items) for paper in group.papers}) == 1


def test_the_same_roster_gets_other_numbers_next_time(group, tmp_path):
    run("set", group.roster, tmp_path / "again")
    assert key.read(tmp_path / "again")[0].study != group.papers[0].study


def test_a_student_is_told_what_was_read_and_not_whether_it_is_right(group):
    work, right = group.work(0), group.papers[0].items[10].right
    told = [work.answer(11, f'"{value:.4g}"') for value in (right - 1, right, right + 7)]
    assert len({re.sub(r"[-\d.]", "", words) for words in told[1:]}) == 1
    assert "11: 2.5." in work.answer(11, '"2,5"')
    assert "no answer yet" in work.answer(11, '""')
    for unreadable in ['"2 cm"', "2,5", '"1,500"', "[1, 2]", "np.nan", "print", '"slope"']:
        assert work.answer(11, unreadable).startswith("Not recorded."), unreadable


@pytest.mark.parametrize(
    ("ran", "then_typed", "mark", "note"),
    [
        ('"RIGHT"', None, "1", ""),
        ('"COMMA"', None, "1", ""),
        ("np.array([slope])", None, "1", ""),
        ('"2 * RIGHT / 2"', None, "1", ""),
        (None, '"RIGHT"', "1", "no saved result"),
        (None, "COMMA", "1", "no saved result"),
        (None, "“RIGHT”", "1", "no saved result"),
        (None, "slope", "0", "not a plain answer"),
        ('"99"', '"RIGHT"', "1", "typed in it now"),
        ('"RIGHT"', '"99"', "0", "typed in it now"),
        ('"RIGHT"', '""', "0", "no answers"),
        ("slope", "slope + 0", "1", "had recorded"),
    ],
)
def test_what_is_marked_when_a_cell_is_run_or_edited(group, ran, then_typed, mark, note):
    work, right = group.work(0), group.papers[0].items[10].right
    group.shell.user_ns["slope"] = right

    def filled(text):
        return text.replace("RIGHT", f"{right:.3g}").replace(
            "COMMA", f"{right:.5f}".replace(".", ",")
        )

    if ran:
        work.answer(11, filled(ran))
    if then_typed:
        work.type(11, filled(then_typed))
    work.hand_in(group.inbox / f"{group.papers[0].stem}.ipynb")
    row = group.mark()[0]
    assert row["Q11"] == row["total"] == mark
    assert note in row["notes"] and bool(note) == bool(row["notes"])


@pytest.mark.parametrize(
    "call",
    ['record (11, "{}")', ' record(11, "{}")', "record（１１，“{}”）", 'Record(\n  11,\n  "{}"\n)'],
)
def test_a_call_is_read_as_it_was_meant(group, call):
    work = group.work(0)
    work.cell("answer-11")["source"] = call.format(group.papers[0].items[10].right)
    work.hand_in(group.inbox / "a.ipynb")
    row = group.mark()[0]
    assert row["Q11"] == "1" and "no saved result" in row["notes"]


@pytest.mark.parametrize(("days_later", "total"), [(4, "20"), (-4, "21")])
def test_a_paper_with_no_outputs_is_dated_by_its_file(group, days_later, total):
    group.work(0, solved=True).hand_in(group.inbox / "run.ipynb")
    group.hand_in(0, "typed.ipynb", wrong=[1], conclusion="It rises.")
    saved = (group.inbox / "run.ipynb").stat().st_mtime + days_later * 86400
    os.utime(group.inbox / "typed.ipynb", (saved, saved))
    assert group.mark()[0]["total"] == total


def test_data_has_a_line_of_its_own_and_the_sheet_says_what_it_needs(tmp_path):
    for name, needs in [("one_residual", "a calculator."), ("size_of_a_miss", "a computer")]:
        (tmp_path / name).mkdir()
        group = Class(tmp_path / name, "id,name\n1,A\n", "--choose", name)
        sheet = (group.folder / "print" / "worksheets.html").read_text("utf-8")
        assert re.findall(r"a calculator\.|a computer", sheet) == [needs]
    assert "RMSE?\nx = np.array([" in sheet
    assert "RMSE?<br>x = np.array(" in group.work(0).cell("question-1")["source"]


def test_a_reader_may_stop_before_the_end_of_the_list():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe, redirect_stdout(pipe):
        main(["questions", "--lessons", "1"])
        assert not stat.S_ISFIFO(os.fstat(writing).st_mode)  # so closing it cannot fail either


def test_copied_cells(group):
    work, items = group.work(0), group.papers[0].items
    work.answer(11, "99")
    work.saved["cells"].insert(2, dict(work.cell("answer-11"), id="copy"))
    work.answer(11, items[10].right)
    work.type(12, items[11].right)["outputs"] = work.cell("copy")["outputs"]
    work.hand_in(group.inbox / "mine.ipynb")
    row = group.mark()[0]
    assert (row["Q11"], row["Q12"]) == ("1", "1") and "Q11: Cells give different" in row["notes"]


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_is_marked_though_its_cell_is_no_longer_code(group, kind):
    work, items = group.work(0), group.papers[0].items
    work.type(11, f'"{items[10].right}"')["cell_type"] = kind
    work.answer(12, items[11].right)
    work.saved["cells"].append({"cell_type": kind, "source": 'record(12, "-5")'})  # put aside
    work.hand_in(group.inbox / "a.ipynb")
    row = group.mark()[0]
    assert row["Q11"] == row["Q12"] == "1" and "Q11: The cell has no saved result" in row["notes"]


def test_a_calculation_in_a_key_is_only_arithmetic(group):
    paper = group.papers[0]
    last = replace(paper.items[-1], follows=["x.tolist()"])
    with pytest.raises(ValueError, match="cannot work out"):
        judge_paper(replace(paper, items=[*paper.items[:-1], last]), {21: Answer("", 5.0)})


@pytest.mark.parametrize("given", ["half.zip", "half.zip.part", "many.zip", "other.zip", "folder"])
def test_nothing_is_written_unless_all_that_was_given_opens(group, monkeypatch, given):
    for k in range(3):
        group.hand_in(k, f"{k}.ipynb")
    group.mark()
    whole = Path(shutil.make_archive(group.root / "many", "zip", group.inbox)).read_bytes()
    shutil.make_archive(group.root / "other", "zip", VERSION_1)
    shutil.copytree(group.inbox, group.root / "folder", ignore=lambda *_: ["1.ipynb", "2.ipynb"])
    for name in ("half.zip", "half.zip.part", "folder/half.zip"):
        (group.root / name).write_bytes(whole[: len(whole) // 2])
    monkeypatch.setattr(submissions, "MOST_FILES", 2)

    def written():
        return {path: path.read_bytes() for path in group.folder.rglob("*") if path.is_file()}

    before = written()
    with pytest.raises(SystemExit, match=": This .*\nNothing was marked or changed"):
        run("mark", group.folder, group.root / given)
    assert written() == before


def test_marking_runs_nothing_and_keeps_text_as_text(group, tmp_path):
    work, sign = group.work(2), tmp_path / "ran"
    work.type(11, f"open({str(sign)!r}, 'w')")
    work.type(12, '"<script>x</script>"')
    box = work.cell("conclusion")
    box["source"] = f"<script>x</script> rises \ud800 {box['source']}"
    work.saved["cells"].append({"cell_type": "markdown", "source": ["and ", "more"]})
    work.hand_in(group.inbox / "=2+2;=3+3.ipynb")
    rows = group.mark()
    report = (group.folder / "report.html").read_text("utf-8")
    assert not sign.exists()
    assert "&lt;script&gt;x&lt;/script&gt; rises ? \n\nand more" in report
    assert not re.search("<script|<b>Bob", report + group.feedback(2))
    cells = [cell for row in rows + read_csv(group.folder / "key.csv") for cell in row.values()]
    assert {cell for cell in cells if cell.startswith(("=", "@"))} == {'="007"'}


def test_each_bad_file_is_reported_by_name_and_stops_nothing(group, monkeypatch):
    monkeypatch.setattr(submissions, "MOST_BYTES", 300_000)
    good, inbox = group.work(0, solved=True), group.inbox
    good.hand_in(inbox / "Zoe O'Neil_81_assignsubmission_file" / "final.txt")
    group.work(0).hand_in(inbox / "zzz blank.ipynb")
    group.work(1).hand_in(inbox / ".ipynb_checkpoints" / "old.ipynb")
    bad = {
        "cut.ipynb": json.dumps(good.saved)[:900],
        "empty.ipynb": "",
        "deep.ipynb": "[" * 100_000,
        "odd.ipynb": '{"cells": [{"cell_type": "code", "source": 3}]}',
        "lesson.ipynb": '{"cells": []}',
        "huge.ipynb": json.dumps(good.saved) + " " * 300_000,
        "李伟.zip": "PK",
        "李伟.pdf": "%PDF",
    }
    for name, content in bad.items():
        (inbox / name).write_text(content)
    with zipfile.ZipFile(inbox / "bob.zip", "w") as archive:
        archive.writestr("a/b.ipynb", json.dumps(group.work(2, solved=True).saved))
    rows = group.mark()
    assert [row["total"] for row in rows] == ["21", "", "21"]
    assert "Not marked: zzz blank.ipynb" in rows[0]["notes"]
    assert results.MISSING in rows[1]["notes"] and "李伟.pdf" in rows[1]["notes"]
    report = (group.folder / "report.html").read_text("utf-8")
    assert all(f"{name}: This " in report for name in bad) and "old.ipynb" not in report


@pytest.mark.parametrize(("answered", "total"), [(15, "15"), (3, "0")])
def test_a_corrected_paper_replaces_the_draft_unless_it_is_mostly_empty(
    group, monkeypatch, answered, total
):
    paper, draft, later = group.papers[0], group.work(0), group.work(0)
    for number, item in paper.numbered:
        far_off = 0 if number >= paper.study.first else -98765  # Nothing follows from 0.
        draft.answer(number, repr(item.mistakes[0][0] if item.options else far_off))
    monkeypatch.setattr("linfit.homework.recording.time.time", lambda: 4e9)
    for number, item in list(paper.numbered)[:answered]:
        later.answer(number, repr(item.right))
    draft.hand_in(group.inbox / "z draft.ipynb")
    later.hand_in(group.inbox / "later.ipynb")
    row = group.mark()[0]
    other = "z draft.ipynb (0 right)" if answered == 15 else "later.ipynb (3 right)"
    assert row["total"] == total and f"Not marked: {other}" in row["notes"]


def test_a_classmates_paper_earns_nothing_and_displaces_nothing(group):
    name = f"{group.papers[0].stem}.ipynb"
    group.work(0).hand_in(group.inbox / f"oneilzoe_5_{name}")
    group.work(0, solved=True).hand_in(group.inbox / "李伟_6_file" / name)
    zoe, li, _ = group.mark()
    assert (zoe["total"], li["total"]) == ("0", "")
    assert all("under the name of 李伟" in row["notes"] for row in (zoe, li))


def test_feedback_and_the_summary_name_the_mistake(group):
    for k, paper in enumerate(group.papers):
        work = group.work(k, solved=True)
        work.answer(21, f"{1 - paper.items[20].right:.3g}")
        work.hand_in(group.inbox / f"{k}.ipynb")
    group.mark()
    named = "That is the share that is left. Subtract it from 1."
    assert named in group.feedback(1)
    worst = f"</thead>\n  <tr><td>Q21, r squared (lesson 5)</td><td>3</td><td>{named} (3 of 3)"
    assert worst in (group.folder / "report.html").read_text("utf-8")


def test_late_joiners_change_nothing_even_after_a_spreadsheet_saved_the_key(group):
    path = group.folder / "key.csv"
    rows = [row | {"id": "7", "answer": "1,5"} for row in read_csv(path)]
    save_csv(path, rows[::-1], ";", "cp1252")
    before = {file: file.read_bytes() for file in [path, *(group.folder / "hand-out").iterdir()]}
    group.roster.write_text("id;name\n7;Zoë O'Neil\n99;Late, Ann\n", "utf-8")
    run("set", group.roster, group.folder)
    assert path.read_bytes().startswith(before.pop(path))
    assert all(file.read_bytes() == content for file, content in before.items())
    *earlier, late = key.read(group.folder)
    assert earlier[::-1] == group.papers and late.student == Student("99", "Late, Ann")
    assert [item.topic for item in late.items] == [item.topic for item in earlier[0].items]


def test_what_would_spoil_a_homework_is_refused(group):
    path = group.folder / "key.csv"
    whole = path.read_bytes()
    with pytest.raises(SystemExit, match="name a new folder"):
        run("set", group.roster, group.folder, "--lessons", "6")
    with pytest.raises(SystemExit, match="blank papers"):
        run("mark", group.folder, group.folder)
    newer = whole.replace(b"linfit-key-3", b"linfit-key-4")
    for content, message in [(whole[:-50], "damaged"), (newer, "format 4"), (b"", "no record")]:
        path.write_bytes(content)
        with pytest.raises(SystemExit, match=message):
            run("set", group.roster, group.folder)
        assert path.read_bytes() == content
    path.unlink()
    with pytest.raises(SystemExit, match="papers but no key"):
        run("set", group.roster, group.folder)


def test_every_kind_of_question_survives_the_key():
    rng = np.random.default_rng(0)
    for lesson, kinds in (course.questions([0]) | course.questions()).items():
        for kind in kinds:
            question = ask(kind, rng)
            item = Item(**json.loads(json.dumps(vars(Item.of(question, lesson, "")))))
            if not item.options:
                near = item.right + item.tolerance * np.array([0, 0.9, -0.9, 1.1, -1.1])
                for value in [*near, *question.answer.also_right]:
                    assert item.accepts(value) == question.answer.judge(value).is_right
            for value, why in item.mistakes:
                assert judge(item, Answer("", value), None).mistake == why
            if question.picture:
                assert len(ElementTree.fromstring(item.picture)) > 1
                assert not question.picture.board.panels[0].to_scale and "nan" not in item.picture
                board, marks = question.picture.board, question.picture.marks
                assert {mark.style.kind for mark in marks} <= {"dots", "line", "area"}
                assert not board.backdrop and not any(panel.legend for panel in board.panels)
                assert len(item.picture) < 30_000  # It must fit in a spreadsheet's cell.


def test_a_lost_kind_of_question_gives_way_to_another(group):
    paper = group.papers[0]
    model = replace(paper, items=[replace(paper.items[0], topic="gone"), *paper.items[1:]])
    topics = [item.topic for item in paper_like(np.random.default_rng(0), model, []).items]
    assert "gone" not in topics and len(set(topics[:10])) == 10
    assert topics[1:] == [item.topic for item in paper.items[1:]]


def test_a_key_and_a_paper_of_format_1_work_for_ever(tmp_path, shell, monkeypatch):
    """Never write these two files again: they stand for those that teachers and students keep."""
    monkeypatch.setattr(course, "questions", None)
    shutil.copy(VERSION_1 / "key.csv", tmp_path)
    work = Work(VERSION_1 / "returned.json", shell)
    for cell in work.saved["cells"]:
        if cell["cell_type"] == "code":
            assert "Not recorded" not in work.run(cell)
    work.hand_in(tmp_path / "again.ipynb")
    for returned in (VERSION_1 / "returned.json", tmp_path / "again.ipynb"):
        run("mark", tmp_path, returned)
        (row,) = read_csv(tmp_path / "results.csv")
        assert [row[f"Q{k}"] for k in range(1, 7)] == list("110110")
        assert (row["id"], row["name"], row["total"]) == ('="007"', "Zoë Example", "4")
        assert "My conclusion." in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("added", ["conclusion", "answer", "correction"])
@pytest.mark.parametrize("names", ["ab", "ba"])
def test_the_later_paper_is_marked_though_no_cell_was_run_again(group, added, names):
    work, items = group.work(0), group.papers[0].items
    work.answer(11, items[10].right), work.answer(12, -99)
    first, second = (group.inbox / f"{name}.ipynb" for name in names)
    work.hand_in(first)
    if added == "conclusion":
        work.cell("conclusion")["source"] = "It rises."
    else:
        number = 13 if added == "answer" else 12
        work.type(number, items[number - 1].right)
    work.hand_in(second)
    os.utime(second, (1e9, 1e9))  # A download does not keep the files' times.
    row = group.mark()[0]
    assert f"Marked: {second.name}" in row["notes"]
    assert row["total"] == ("1" if added == "conclusion" else "2")


def test_a_second_command_in_the_same_folder_refuses(group, monkeypatch):
    group.roster.write_text("id,name\n98,Student D\n", "utf-8")
    draw = setting.paper_like

    def draw_while_another_starts(*arguments):
        for command in [("set", group.roster, group.folder), ("mark", group.folder, group.inbox)]:
            with pytest.raises(SystemExit, match="Another command is at work"):
                run(*command)
        return draw(*arguments)

    monkeypatch.setattr(setting, "paper_like", draw_while_another_starts)
    run("set", group.roster, group.folder)
    assert [row["id"] for row in group.mark()][2:] == ["x-3", "98"]


def test_a_command_that_was_killed_leaves_no_lock(group):
    hold = "import sys, pathlib, linfit.homework.files as f\nwith f.alone_in(pathlib.Path()): "
    command = [sys.executable, "-c", hold + "print(flush=True); sys.stdin.read()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=group.folder, **pipes) as other:
        other.stdout.readline()
        with pytest.raises(SystemExit, match="Another command is at work"):
            group.mark()
        other.kill()
        other.wait()
    assert len(group.mark()) == 3


def test_a_teachers_file_that_reads_a_table_and_is_corrected(tmp_path):
    (tmp_path / "k.txt").write_text("24.5")
    (mine := tmp_path / "mine.py").write_text(READS_A_TABLE)
    group = Class(tmp_path, "id,name\n1,A\n", "--extra", mine, "--lessons", "1")
    mine.write_text(READS_A_TABLE.replace("What is k?", "What is k, in N/m?"))
    assert "keep your questions as they were" in run(
        "set", group.roster, group.folder, "--extra", mine
    )
    group.roster.write_text("id,name\n2,B\n")
    with pytest.raises(SystemExit, match="Give --extra the file"):
        run("set", group.roster, group.folder)
    assert "New papers: 1." in run("set", group.roster, group.folder, "--extra", mine)


def test_a_withdrawn_paper_leaves_nothing_behind(group):
    group.hand_in(0, "zoe.ipynb"), group.hand_in(1, "li.ipynb")
    (group.root / "list.csv").write_text("id,name,mark\n7,Zoë O'Neil,\n", "utf-8")
    group.mark("--gradebook", group.root / "list.csv", "--column", "mark")
    (group.inbox / "zoe.ipynb").unlink()
    assert [row["total"] for row in group.mark()] == ["", "21", ""]
    page = f"{group.papers[1].stem}.html"
    assert os.listdir(group.folder / "feedback") == group.zipped() == [page]
    assert os.listdir(group.folder / "upload") == ["feedback.zip"]
    assert re.search("list.csv may be out of date.*earlier-marks.*--gradebook", group.told)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
@pytest.mark.parametrize(("ignored", "added"), [(None, "*"), ("*.tmp", "/feedback")])
def test_a_folder_that_existed_is_as_private_as_the_key(tmp_path, ignored, added):
    (tmp_path / "week1").mkdir()
    if ignored:
        (tmp_path / "week1" / ".gitignore").write_text(ignored)
    group = Class(tmp_path)
    group.hand_in(0, "zoe.ipynb")
    group.mark()
    lines = (group.folder / ".gitignore").read_text().splitlines()
    assert lines.count(added) == 1 and lines[0] == (ignored or "")
    shared = [p.name for p in group.folder.rglob("*") if stat.S_IMODE(p.stat().st_mode) & 0o077]
    assert set(shared) <= {".gitignore", "get-week1.ipynb"}


def test_questions_that_can_be_looked_up_come_last():
    def asked(*options):
        options = parse(["set", "roster.csv", "week1", "--lessons", *options])
        return new_model(np.random.default_rng(0), options).short_questions

    for lessons in ("1-5", "4", "10"):
        assert (items := asked(lessons)) and all(item.picture or not item.options for item in items)
    every = [kind.__name__ for kind in course.questions([1])[1]]
    assert [item.topic for item in asked("1", "--questions", str(len(every)))] == every


def test_each_student_gets_their_own_paper_from_the_classs_file(tmp_path, shell, monkeypatch):
    roster = "id,name,email\n0071,Zoë O'Neil,zoe@example.edu\n2024001,李伟,wei@example.edu\n"
    group = Class(tmp_path, roster)
    text = (group.folder / "get-week1.ipynb").read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert not re.search("O'Neil|李|2024001|example.edu|paper-|Question", text)
    (group.inbox / "get-week1 (1).ipynb").write_text(text, "utf-8")
    monkeypatch.chdir(group.inbox)

    def get(an_id):
        with capture_output() as shown:
            get_paper(an_id, re.search("class-[0-9a-f]+", text)[0])
        return str(shown.outputs[0].data)

    assert "no paper for" in get("72") and "Type your student id" in get(" ")
    assert "Z. O. (0071)" in get(71) and "week1-2024001.ipynb" in get("２０２４００１")
    mine = group.inbox / "week1-0071.ipynb"
    assert mine.read_text("utf-8") == write(
        replace(group.papers[0], student=Student("0071", "Z. O."))
    )
    work = Work(mine)
    work.type(11, group.papers[0].items[10].right)
    work.hand_in(mine)
    assert "already" in get(" Zoe@example.edu")
    assert [row["total"] for row in group.mark()] == ["1", "0"]
    assert "This is the class's file" in group.told
