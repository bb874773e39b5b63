"""The checker against answers.txt: each answer is typed into its own cell of the real lesson."""

import copy
import json
import re
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType
from unittest.mock import MagicMock

import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy
from nbclient import NotebookClient

import linfit
from linfit.checking.cells import on_error
from linfit.checking.history import History
from linfit.checking.kinds import Value
from linfit.checking.verdict import Status
from linfit.course import retired
from linfit.exercises import EXERCISES, judge
from linfit.starting.copies import lessons

HERE = Path(__file__).parent
ONLY_SHOWS = re.compile(r"explore\.|practice\(|sliders = |judge_method\(|.*interact\(")


@dataclass(frozen=True)
class Answer:
    name: str
    place: str
    expected: str
    code: str


def read_answers():
    text = re.sub(r"(?m)^#.*\n", "", (HERE / "answers.txt").read_text("utf-8"))
    for section in text.split("\n== ")[1:]:
        heading, *entries = re.split(r"\n+(?! )", section.strip())
        name, _, place = heading.partition(", ")
        for entry in entries:
            yield Answer(name, place, *entry.replace("\n    ", "\n").split(" | ", 1))


ANSWERS = list(read_answers())
CENTRE = 'def centre(v):\n    return {}\ncheck("centre", centre)'
LINE = """def least_squares(x, y):
    b = np.dot(centre(x), centre(y)) / np.dot(centre(x), centre(x))
    return np.mean(y) - b * np.mean(x), b
check("least squares", least_squares)"""
RUNAWAY = """import linfit
t, N = np.arange(0, 401, 20), 600 * np.exp(-0.01 * np.arange(0, 401, 20)) + 30
A, k, B = 600, 0.1, 30
for _ in range(20):
    u = np.exp(-k * t)
    step = linfit.fit(np.c_[u, -A * t * u], N - A * u - B, sigma=np.sqrt(A * u + B))
    B, A, k = [B, A, k] + step.coefficients
check("half-life over a background", (k, 1))"""
HEIGHT = """a, b = least_squares([60, 72], [64, 70.5])
check("galton's prediction", a + b * 72)"""


@cache
def editions():
    """For each edition, the latest first: the lessons as lists of (code, its solution's code)."""
    now = []
    for path in lessons():
        cells = nbformat.read(path, as_version=4).cells
        now.append([])
        for cell, after in zip(cells, cells[1:]):
            if cell.cell_type == "code":
                found = re.search(r"Solution</summary>.*?```python\n(.*?)```", after.source, re.S)
                now[-1].append((cell.source, found[1] if found else ""))
    earlier = [json.loads(path.read_bytes()) for path in sorted(HERE.glob("edition_*.json"))]
    return now, *(
        [[(c["code"], c.get("solution", "")) for c in lesson] for lesson in edition.values()]
        for edition in reversed(earlier)
    )


def copied(names):
    """A notebook's variables, which an answer can change without harm to the next answer."""
    fresh = dict(names)
    for name, value in names.items():
        if isinstance(value, FunctionType) and value.__globals__ is names:
            fresh[name] = FunctionType(value.__code__, fresh, argdefs=value.__defaults__)
        elif isinstance(value, np.ndarray | np.random.Generator):
            fresh[name] = copy.deepcopy(value)
    return fresh


@cache
def scopes(edition, lesson):
    """The variables before each cell, and at the end, for a learner who solves every exercise."""
    names, found = {}, []
    for code, solution in editions()[edition][lesson]:
        found.append(copied(names))
        if not ONLY_SHOWS.match(code):
            exec(code + "\n" + solution, names)
        names.update({name: MagicMock() for name in ("plt", "sketch", "check", "plot")})
        names["plot"].panels.side_effect = lambda n=1, **_: (
            [MagicMock()] * n if n > 1 else MagicMock()
        )
    return [*found, names]


def place_of(name):
    """The edition, the lesson and the cell that last set an exercise."""
    for edition, found in enumerate(editions()):
        for lesson, cells in enumerate(found):
            for k, (code, _) in enumerate(cells):
                if f'check("{name}"' in code:
                    return edition, lesson, k


def cell_and_scope(answer):
    edition, lesson, k = place_of(answer.name)
    at = -1 if answer.place == "after the whole lesson" else k
    return editions()[edition][lesson][k][0], copied(scopes(edition, lesson)[at])


def typed_into(cell, code):
    lines, call = code.splitlines(), cell.splitlines()[-1]
    if code.startswith("cell: "):
        return code.removeprefix("cell: ") + ("" if "check(" in code else f"\n{call}")
    if header := re.search(r"^def .*", cell, re.M):
        return "\n    ".join([header[0], *lines]) + f"\n{call}"
    given, blank, rest = re.split(r"(?m)^(\w+ = \[?\.\.\.)", cell, maxsplit=1)
    rest = blank + rest
    if lines[-1].startswith("*"):  # one call gives both numbers
        rest = ", ".join(re.findall(r"(\w+) = \.\.\.", rest)) + f" = {lines[-1][1:]}\n{call}"
    else:
        values = iter(lines[-1].split("; "))
        rest = re.sub(r"\.\.\.", lambda _: next(values), rest)
    return "\n".join([given, *lines[:-1], rest])


@cache
def verdict_on(answer):
    cell, names = cell_and_scope(answer)
    source, verdicts = typed_into(cell, answer.code), []
    names["check"] = lambda name, value: verdicts.append(judge(name, value, source))
    with warnings.catch_warnings(action="ignore"):
        try:
            exec(source, names)
        except Exception as error:
            return on_error(EXERCISES[answer.name], source, error)
    return verdicts[0]


def named_mistakes(name):
    exercise = EXERCISES[name]
    return list(exercise.mistakes.values() if hasattr(exercise, "letters") else exercise.mistakes)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda a: f"{a.name}: {a.code[-50:]}")
def test_an_answer(answer):
    verdict = verdict_on(answer)
    if answer.expected in Status.__members__:
        assert verdict.outcome is Status[answer.expected], verdict
        return
    assert verdict.outcome is Status.WRONG, verdict
    phrase = answer.expected.removeprefix("~")
    assert phrase in verdict.message.partition("Python's message")[0], verdict
    blamed = [why for why in named_mistakes(answer.name) if why in verdict.message]
    assert [why for why in blamed if phrase not in why] == [], verdict
    assert verdict.mistake in (blamed or [""])


def test_every_exercise_is_answered_and_every_named_mistake_is_made():
    assert {answer.name for answer in ANSWERS if answer.expected == "RIGHT"} == set(EXERCISES)
    said = " ".join(verdict_on(answer).message for answer in ANSWERS)
    assert [why for name in EXERCISES for why in named_mistakes(name) if why not in said] == []


def rounded_for_a_report(numbers, figures):
    *_, uncertainty = numbers
    decimals = figures - 1 - int(np.floor(np.log10(abs(uncertainty) or 1)))
    return [round(number, decimals) for number in numbers]


def asks_for_an_uncertainty(name):
    edition, lesson, k = place_of(name)
    return re.search(r"(uncertainty|_se)\)+$", editions()[edition][lesson][k][0])


@pytest.mark.parametrize("name", [name for name in EXERCISES if asks_for_an_uncertainty(name)])
@pytest.mark.parametrize("figures", [1, 2])
def test_rounding_as_lesson_12_teaches_keeps_right_and_wrong_apart(name, figures):
    exercise = EXERCISES[name]
    assert judge(name, rounded_for_a_report(np.ravel(exercise.right), figures)).is_right
    for why, wrong in exercise.mistakes.items():
        if name not in retired.EXERCISES and "round" not in name + why:
            assert not judge(name, rounded_for_a_report(np.ravel(wrong), figures)).is_right, why


@pytest.mark.parametrize("name", [n for n, kind in EXERCISES.items() if isinstance(kind, Value)])
def test_four_figures_are_enough_and_no_mistake_hides_in_three(name):
    def typed(numbers, figures):
        return [f"{number:.{figures}g}" for number in np.nan_to_num(np.ravel(numbers))]

    assert judge(name, typed(EXERCISES[name].right, 4)).is_right
    for why, wrong in EXERCISES[name].mistakes.items():
        assert not judge(name, typed(wrong, 3)).is_right, why


def test_honest_simulations_pass():
    """Runs of the stated size, 1,000 samples each. Fewer than 1 in 1,000 may be refused."""
    rng = np.random.default_rng(0)
    x, y = linfit.load_dataset("houses").to_numpy().T
    rows = rng.integers(0, 12, (300_000, 12))
    dx = x[rows] - x[rows].mean(axis=1, keepdims=True)
    slopes = (dx * y[rows]).sum(axis=1) / (dx * dx).sum(axis=1)
    runs = rng.choice(slopes, (4000, 1000)).std(axis=1)
    assert sum(not judge("bootstrap the slope", sd).is_right for sd in runs) <= 3
    ends = np.repeat([0, 19], 10)
    intercepts = np.polyfit(ends, rng.normal(1.5 + 2.5 * ends, 5, (300_000, 20)).T, 1)[1]
    runs = [(run.mean(), run.std()) for run in rng.choice(intercepts, (4000, 1000))]
    assert sum(not judge("simulate the ends", pair).is_right for pair in runs) <= 3


def test_nonsense_gets_a_verdict():
    class Awkward:
        def __repr__(self):
            raise RuntimeError

        __float__ = __repr__

    values = [
        *(None, "", "?", "9" * 500, "\0", b"3", 10**5000, 1j, np.nan, -np.inf, 1e308, [], (), {}),
        *({1: 2}, {1, 2}, [1, [2, 3]], [None, "x"], range(10**12), np.zeros((2, 0)), np, int, len),
        *(np.ones((3, 3, 3)), pd.DataFrame({"a": ["b"]}), pd.NA, sympy.Symbol("x"), Awkward()),
        *(np.datetime64("2020"), iter([1]), Exception(), True, np.array("a")),
    ]
    functions = [lambda *_, value=value: value for value in values] + [lambda *_: exit()]
    some = ["one residual", "by hand", "read the slope", "primer array", "mend the design"]
    for name in some:
        for nonsense in values + functions:
            verdict = judge(name, nonsense)
            assert not verdict.is_right and 0 < len(verdict.message) < 600


def sitting():
    """A function that runs an exercise's cell as a notebook would, and gives its verdict."""
    history, names = History(EXERCISES), {"np": np}

    def run(source):
        name, answers = re.search(r'check\("(.+)"', source)[1], []
        names["check"] = lambda _, answer: answers.append(answer)
        try:
            exec(source, names)
        except Exception as error:
            return history.stopped(error, name, source, names)
        return history.checked(judge(name, *answers, source), name, *answers, source, names)

    return run


@pytest.mark.parametrize("slip", ["(v - np.mean(v)", "w - np.mean(v)", "np.add(v, 1)", "..."])
def test_a_later_exercise_points_to_the_one_that_failed(slip):
    run = sitting()
    for _ in range(2):  # The second time, it comes after the exercises that need it.
        assert "needs" not in run(CENTRE.format(slip)).message
        for cell in (LINE, HEIGHT):
            assert "This needs centre, from an exercise that is not solved" in run(cell).message
    assert all(run(cell).is_right for cell in (CENTRE.format("v - np.mean(v)"), LINE, HEIGHT))
    assert "spelling" in run(LINE.replace("centre", "center")).message


def test_an_unsolved_exercise_is_not_blamed_for_what_it_did_not_cause():
    run = sitting()
    run('gap = (1\ncheck("one residual", gap)')
    assert "spelling" in run('check("one residual", gap)').message
    run('price = 221.8\ngap = ...\ncheck("one residual", gap)')
    assert "too low" in run('check("score the agent", price)').message
    assert "too low" in run('gap = 2\ncheck("score the agent", gap)').message
    assert "needs" not in run('def dot(gap, v): return gap[0]\ncheck("dot product", dot)').message


def test_errors_are_explained_in_a_real_kernel():
    residual = 'residual = {}\ncheck("one residual", residual)'.format
    cells = {
        "import numpy as np\nfrom linfit.exercises import check": None,
        residual("7^2"): "^ is not a power",
        residual("7.5^2"): "^ is not a power",
        residual("63,3"): "comma",
        residual("63,05"): "comma",
        'reading = c\ncheck("read the slope", reading)': "quotes",
        residual('...\nprint(f"{residual:.1f}")'): "Three dots",
        residual('"63.3"\nprint(f"{residual:.1f}")'): "print line",
        residual("63.3"): "Correct",
        residual("（63.3）"): "Type ( in place of （",
        "price = 221.8": None,
        'check("score the agent", ...)': "Not attempted",
        "price = 1.0": None,
        'check("score the agent", price * 2)': "another cell has changed price",
        CENTRE.format("(v - 1"): "brackets",
        LINE: "needs centre",
        RUNAWAY: "the likely cause is its start",
        "7.5^2": None,
        "def check(a): 1 / a\ncheck(0)": None,
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True).execute()
    for cell, phrase in zip(notebook.cells, cells.values()):
        said = [out.data["text/plain"] for out in cell.outputs if "data" in out]
        assert [phrase in text for text in said] == ([True] if phrase else []), (cell.source, said)
