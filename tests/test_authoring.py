"""A teacher's own file: its page in the docs, the messages for its mistakes, and its homework."""

import json
import re
import shlex
from pathlib import Path

import nbformat
import pytest
from classroom import ROSTER, Class, Work, read_csv, run
from nbclient import NotebookClient

from linfit import DataError, course, exercises
from linfit.__main__ import main as linfit
from linfit.checking import vetting
from linfit.exercises import judge, practice, progress, use
from linfit.homework import key

PAGE = (Path(__file__).parents[1] / "docs" / "your-own.md").read_text("utf-8")
IMPORTS = "from linfit.authoring import *\n"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


MINE, *CELLS = blocks("python")


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(exercises, "_in_use", {})
    (tmp_path / "mine.py").write_text(MINE, "utf-8")
    return tmp_path / "mine.py"


def test_the_page_from_nothing_to_a_marked_paper(tmp_path, monkeypatch):
    start, listing, setting, marking = [
        shlex.split(line)[1:] for line in "".join(blocks("sh")).splitlines()
    ]
    linfit([*start, "--copy-only"])
    monkeypatch.chdir("physics")
    Path("mine.py").write_text(MINE, "utf-8")
    tries = [CELLS[1].replace("...", typed) for typed in ("0.0408", "1 / 0.0408")]
    cells = [nbformat.v4.new_code_cell(source) for source in [*CELLS, *tries]]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    said = [cell.outputs[0].data["text/plain"] for cell in notebook.cells[-2:]]
    assert said == ["Not yet. Got 0.0408. That is the slope.", "Correct. k is 1 / slope."]
    for name in ("06_springs.ipynb", "06_springs-Copy1.ipynb"):
        nbformat.write(notebook, name)
    *_, springs, last = rows = progress().lessons
    assert (springs.file, springs.solved) == ("06_springs.ipynb", ["spring constant"])
    assert len(rows) == 8 and last.file.startswith("10_")

    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(*blocks("text"))
    assert re.search(r"simulate_a_point\n.*mine.py\n  hooke\n +A spring", run(*listing), re.DOTALL)
    run(*setting)
    week = Path("week1")
    for file in [*tmp_path.rglob("*.py")]:
        file.unlink()  # Marking needs none of them.
    for paper, power in zip(key.read(week), (-1, 1)):
        assert [item.topic for item in paper.short_questions] == ["simulate_a_point", "hooke"]
        work = Work(week / "hand-out" / f"{paper.stem}.ipynb")
        assert "Springs" in work.cell("title")["source"]
        assert "(5 marks)" in work.cell("task")["source"]
        for shown in (json.dumps(work.saved), (week / "print/worksheets.html").read_text("utf-8")):
            assert not re.search("hooke|mine.py|F / k|N/cm", shown)
        slope = float(re.search(r"slope of (\S+)", work.cell("question-2")["source"])[1])
        work.type(2, f'"{slope**power:.3g}"')
        work.hand_in(Path("returned", f"{paper.stem}.ipynb"))
    run(*marking)
    results = read_csv(week / "results.csv")
    assert [row["Q2"] for row in results] == ["1", "0"]
    assert results[0]["out of"] == str(len(paper.items) + 5)
    assert "That is the slope." in (week / "feedback" / f"{paper.stem}.html").read_text("utf-8")


def test_a_second_use_takes_up_an_edit(mine):
    assert "use(...)" in judge("spring constant", 24.5).message
    use("mine.py")
    assert judge("spring constant", 24.5).is_right
    mine.write_text(MINE.replace("24.5", "34.5").replace("A spring", "A <b>wire"), "utf-8")
    use("mine.py")
    assert judge("spring constant", 34.5).is_right and not judge("spring constant", 24.5).is_right
    assert "From your teacher.</b> A &lt;b&gt;wire" in practice("mine").question.value
    mine.write_text(MINE.replace("spring constant", "k"), "utf-8")
    use("mine.py")
    assert "No exercise" in judge("spring constant", 24.5).message


def sources(widget):
    seen = set()
    for _ in range(200):
        seen.add(widget.practice.lesson)
        widget.practice.another()
    return seen


def test_practice_takes_files_and_lessons(mine):
    with pytest.raises(DataError, match="use"):
        practice("mine")
    use(mine)
    assert sources(practice("mine.py")) == {"mine"}
    assert sources(practice([1, 2], "mine")) == {1, 2, "mine"}
    assert sources(practice()) == {*course.questions(), "mine"}


def asking(*body):
    return "def q(rng):\n" + "".join(f"    {line}\n" for line in body) + "QUESTIONS = [q]"


def exercise(made, name="e"):
    return f"EXERCISES = {{{name!r}: {made}}}"


RANDOM = "x = rng.integers(1, 99)"
FUNCTION = "Function({}, ([1, 2],), lambda rng, n: (rng.random(n),), '', {})"
FAULTS = {
    'question q .* never clear. The mistake "Oh" gives the right': asking(
        "return number('?', 2, '', {'Oh': 2})"
    ),
    'never clear. The mistakes "A" and "B"': asking("return number('?', 2, '', {'A': 3, 'B': 3})"),
    'never clear. The mistake "A" gives nan': asking("return number('', 2, '', {'A': 1e999 * 0})"),
    "never clear. Two options": asking("return choice(rng, '?', 'up', '', {'up': 'No.'})"),
    "mine.py, question q: Line 3 .* ZeroDivisionError": asking("1 / 0"),
    "question q: .*NoneType. End it with return": asking("number('?', 2, '', {})"),
    "question q: It returns 2": asking("return 2"),
    "question q: Line 3 .* it is nan": asking("return number('?', float('nan'), '', {})"),
    "question q: .* it is inf": asking("return number('?', float('inf'), '', {})"),
    "question q: .* it is 'Add.'": asking("return number('?', 'Add.', 2, {})"),
    "question q: 3 stands where a text": asking("return choice(rng, '?', 'a', '', {3: 'No.'})"),
    "question q: .*0 would always": asking("return number('?', 1.6e-19, '', {})"),
    "question q: The same text": asking(RANDOM, "return number('{x}?', x, '', {})"),
    "question q: .*positional argument": "def q(): pass\nQUESTIONS = [q]",
    "mine.py: Python cannot read line 2": "def q(rng)",
    "mine.py: Line 2 .* NameError": "QUESTIONS = [q]",
    "mine.py: Line 2 .* SystemExit": "raise SystemExit",
    "list of functions": "QUESTIONS = ['q']",
    "q twice": asking("pass") + " * 2",
    "no EXERCISES and no QUESTIONS": "questions = []",
    "as a dictionary": "EXERCISES = [Value(1, 0, '')]",
    'exercise "e": It is 24.5': exercise("24.5"),
    'exercise "e": .* it is nan': exercise("Value(float('nan'), 0.1, '')"),
    'exercise "e": The tolerance is -1': exercise("Value(1, -1, '')"),
    'exercise "e": 2 stands where a text': exercise("Value(1, 0.1, '', {2: 'Oh'})"),
    'exercise "e": .*as many numbers': exercise("Value(1, 0.1, '', {'Oh': (1, 2)})"),
    'exercise "e": The mistake "Oh" cannot be told': exercise("Value(1, 0.1, '', {'Oh': 1})"),
    'exercise "e": .*small letters': exercise("Choice('B', '', {'A': 'No.'})"),
    'exercise "e": The mistake "No." cannot': exercise("Choice('a', '', {'a': 'No.'})"),
    'exercise "e": Line 2 .* IndexError': exercise(FUNCTION.format("sum", "{'': lambda x: x[2]}")),
    'exercise "e": .*it is nan': exercise(FUNCTION.format("lambda x: x[0] * 0 / 0", "{}")),
    'exercise "squared errors": The course has': exercise("Value(1, 0, '')", "squared errors"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_mistake_in_the_file_is_named(mine, message):
    mine.write_text(IMPORTS + FAULTS[message])
    with pytest.raises(DataError, match=message) as caught:
        use("mine.py")
    assert caught.value._render_traceback_()[-1].startswith("DataError: mine.py")


def test_files_that_are_missing_clash_or_are_saved_in_other_ways(mine):
    with pytest.raises(DataError, match="no file other.py"):
        use("other.py")
    mine.write_text(MINE.replace("k is", "斜率"), "gbk")
    with pytest.raises(DataError, match="Save it as UTF-8"):
        use("mine.py")
    mine.write_text(MINE, "utf-8-sig", newline="\r\n")
    use("mine.py")
    Path("other.py").write_text(MINE)
    with pytest.raises(DataError, match="mine.py has that name too"):
        use("other.py")


def test_the_courses_own_exercises_pass_the_same_vetting():
    for found in course.exercises().values():
        vetting.vet_exercise(found)


def test_each_of_the_courses_questions_has_a_name_of_its_own_and_is_listed():
    names = [kind.__name__ for kinds in course.all_questions().values() for kind in kinds]
    assert re.findall(r"(?m)^  (\w+)$", run("questions")) == names == list(dict.fromkeys(names))


@pytest.mark.parametrize(
    "source, options, message",
    [
        (MINE, "--choose hook", "no question hook. There are: .*hooke"),
        (MINE, "--choose hooke,hooke", "twice"),
        (
            MINE,
            "--lessons 1 --choose simulate_a_point",
            "--lessons have no question simulate_a_point",
        ),
        (MINE.replace("hooke", "simulate_a_point"), "", "Rename yours"),
        (MINE.replace("[hooke]", "[]"), "", "no QUESTIONS"),
        # It passes the trials, and fails only for the second student.
        (
            IMPORTS + "left = [0] * 51\n" + asking("return number('', left.pop(), '', {})"),
            "",
            "q: ",
        ),
    ],
    ids=range(6),
)
def test_no_paper_is_written_after_a_mistake(tmp_path, mine, source, options, message):
    mine.write_text(source, "utf-8")
    with pytest.raises(SystemExit, match=message):
        Class(tmp_path, ROSTER, "--extra", mine, *options.split())
    assert not [*tmp_path.rglob("*.ipynb"), *tmp_path.rglob("key.csv")]


def test_a_late_student_gets_the_same_homework(tmp_path, mine):
    options = ["--extra", mine, "--questions", "2", "--title", "<T>", "--conclusion", "2.5"]
    group = Class(tmp_path, ROSTER, *options)

    def join(an_id, *options):
        group.roster.write_text(f"id,name\n{an_id},Student L\n")
        run("set", group.roster, group.folder, *options)
        first, *_, late = key.read(group.folder)
        assert [item.topic for item in late.items] == [item.topic for item in first.items]
        assert (late.student.id, late.title, late.study.worth) == (an_id, "<T>", 2.5)
        return late.items[2].text

    assert "A spring" in join("91", *options)
    mine.write_text(MINE.replace("hooke", "next_week").replace("A spring", "A wire"), "utf-8")
    assert "A spring" in join("92")
    for other in ["--extra", mine], ["--title", "U"], ["--conclusion", "3"], ["--choose", "hooke"]:
        with pytest.raises(SystemExit, match="already holds"):
            join("93", *other)
    (group.folder / "extra-as-set.py").unlink()
    with pytest.raises(SystemExit, match="your question hooke. Give --extra"):
        join("93")


def test_a_conclusion_worth_nothing_is_not_waited_for(tmp_path):
    group = Class(tmp_path, ROSTER, "--lessons", "2", "--questions", "0", "--conclusion", "0")
    group.hand_in(0, "a.ipynb", conclusion="It rises.")
    first = group.mark()[0]
    assert first["total"] == first["out of"] == str(len(group.papers[0].items))


def lessons_in(folder):
    return [int(path.name[:2]) for path in sorted(folder.glob("[0-9]*.ipynb"))]


def test_the_folder_remembers_its_lessons(tmp_path, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("linfit.starting.lab.launch", lambda _, name, __: opened.append(name[:2]))
    (tmp_path / "linfit.json").write_text('{"other": "kept"}')
    linfit(["--lessons", "3-4,9", "."])
    linfit([".", "--update"])
    assert lessons_in(tmp_path) == [3, 4, 9] and "damaged" not in capsys.readouterr().out
    assert [int(lesson.file[:2]) for lesson in progress().lessons] == [3, 4, 9]
    assert sources(practice()) == {3, 4} and sources(practice(5)) == {5}

    linfit([".", "--lessons=9"])
    assert re.search(r"--lessons all\.\n.*still in the folder: 03_", capsys.readouterr().out)
    next(tmp_path.glob("03_*")).unlink()
    linfit(["."])
    assert lessons_in(tmp_path) == [4, 9] and sources(practice()) == {9}

    linfit([".", "--lessons", "all"])
    assert lessons_in(tmp_path) == list(range(15)) and opened == ["03", "03", "09", "09", "01"]
    assert json.loads((tmp_path / "linfit.json").read_text())["other"] == "kept"


@pytest.mark.parametrize("content", ["", "[]", '{"lessons": "1-3"}', '{"lessons": [99]}'])
def test_a_damaged_choice_is_named(tmp_path, content):
    (tmp_path / "linfit.json").write_text(content)
    with pytest.raises(SystemExit, match="linfit.json is damaged"):
        linfit([".", "--copy-only"])


def test_a_lesson_that_does_not_exist_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        linfit(["new", "--lessons", "1-20"])
    assert "from 0 to 14" in capsys.readouterr().err and not (tmp_path / "new").exists()
