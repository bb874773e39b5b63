"""Each translation is level with the English, and a new one needs only its catalogues."""

import re
import shutil
from pathlib import Path
from string import ascii_letters

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import linfit
from linfit import course, explore
from linfit.__main__ import main
from linfit.checking.kinds import Choice, Value
from linfit.checking.progress import read_progress
from linfit.checking.questions import ask
from linfit.exercises import judge, mystery
from linfit.starting import copies
from linfit.support import languages
from tools.browser import jupyterlab
from tools.translate import __main__ as translate
from tools.translate import catalogues, checks, documents, messages

each_language = pytest.mark.parametrize("language", languages.available()[1:])


@pytest.fixture(autouse=True)
def back_to_english():
    with languages.speaking("en"):
        yield


@each_language
def test_no_entry_is_missing_or_out_of_date(language):
    problems = list(catalogues.problems(languages.LOCALE / language))
    assert not problems, "\n".join([*problems, "Run python -m tools.translate."])


@each_language
def test_what_is_made_from_the_catalogues_is_up_to_date(language):
    def written(book):
        return book.metadata, [(cell.id, cell.source, cell.metadata) for cell in book.cells]

    for path in copies.notebooks():
        stored = nbformat.read(copies.translation(path, language), as_version=4)
        assert written(stored) == written(translate.translated(path, language)), path.name
    assert len(list((copies.SOURCE / language).glob("*.ipynb"))) == len(copies.notebooks())
    readme = (messages.ROOT / f"README.{language}.md").read_text("utf-8")
    assert readme == translate.readme(language) and "(README.md)" in readme
    script = (translate.EXTENSION / "translations.js").read_text("utf-8")
    assert script == translate.for_the_extension()


@pytest.mark.parametrize(
    "translation, fault",
    [
        ("斜率 $\\beta$ 为 {slope:.2f}，见第 2 课的 `fit`。", None),
        ("斜率 $\\alpha$ 为 {slope:.2f}，见第 2 课的 `fit`。", "formulas"),
        ("斜率 $\\beta$ 为 {b:.2f}，见第 2 课的 `fit`。", "fields"),
        ("斜率 $\\beta$ 为 {slope:.2f}，见第 3 课的 `fit`。", "numbers"),
        ("斜率 $\\beta$ 为 {slope:.2f}，见第 2 课的 `plot`。", "code"),
        ("斜率 $\\beta$ **为 {slope:.2f}，**见第 2 课的 `fit`。", "emphasis"),
    ],
)
def test_a_translation_that_drifts_is_caught(translation, fault):
    found = list(
        checks.faults("The slope $\\beta$ is {slope:.2f}: see lesson 2's `fit`.", translation)
    )
    assert [text.split()[1] for text in found] == ([fault] if fault else [])


def test_one_changed_sentence_costs_one_entry(tmp_path, monkeypatch):
    folder, lesson = tmp_path / "zh", Path(shutil.copy(copies.first_lesson(), tmp_path))
    monkeypatch.setattr(catalogues, "notebooks", lambda: [lesson])
    monkeypatch.setattr(catalogues, "DOMAINS", {"lessons": catalogues.DOMAINS["lessons"]})
    monkeypatch.setattr(catalogues, "template", lambda domain: catalogues.DOMAINS[domain]())
    translate_in_full(folder)
    book = nbformat.read(lesson, as_version=4)
    book.cells[0].source += " Bring a ruler."
    nbformat.write(book, lesson)
    catalogues.write(folder, "lessons", catalogues.updated(folder, "lessons"))
    (problem,) = catalogues.problems(folder)
    assert "Bring a ruler." in problem and "01_beat" in problem and "has changed" in problem


def test_only_the_named_notebooks_are_run_again(tmp_path, monkeypatch):
    lesson, run = Path(shutil.copy(copies.first_lesson(), tmp_path)), []
    monkeypatch.setattr(catalogues, "DOMAINS", {})
    for name, value in {"ROOT": tmp_path, "EXTENSION": tmp_path, "refresh": run.append}.items():
        monkeypatch.setattr(translate, name, value)
    (tmp_path / "README.md").write_text("Words")
    assert translate.update("zh", [lesson]) == []
    assert run == [tmp_path / "zh" / lesson.name] and run[0].exists()


def test_only_the_shown_strings_of_a_cell_are_translated():
    cell = 'y = np.log(t["mass"]).rename("ln mass")  # a note\nprint("got", t["mass"], f"at {y}")'
    assert documents.code(cell, "<{}>".format) == (
        'y = np.log(t["mass"]).rename("<ln mass>")  # <a note>\n'
        'print("<got>", t["mass"], f"<at {y}>")'
    )


# A made-up language: English in Cyrillic letters. So any word in Latin letters was missed.

CYRILLIC = {ord(letter): 0x430 + k for k, letter in enumerate(ascii_letters)}
KEPT = re.compile(
    r"(\$[^$]+\$|`+[^`]+`+|\{(?:[^{}]|\{[^{}]*\})*\}|\]\([^)]+\)|</?\w+[^>]*>|\*\*\w\.\*\*|\\n)"
)
# Code to copy, a call, an argument with its value, a name in code, and what Python itself says
CODE = re.compile(
    r"\w+ = (np|linfit)\..*|[A-Za-z][\w.]+\([^()]*\)|\w+ ?= ?\S+|np\.\w+|\w+_\w+|\w+Error: .*"
)
DATA = ["Adelie", "Chinstrap", "Gentoo", "North", "Ames", "College", "Creek", "Old", "Town"]
SYMBOLS = {
    "Sxx",
    "Sxy",
    "Syy",
    "SSE",
    "SST",
    "SSR",
    "RMSE",
    "exp",
    "sqrt",
    "log",
    "ppm",
    "nan",
    "III",
}


def made_up(text):
    pieces = KEPT.split(text)
    pieces[::2] = [piece.translate(CYRILLIC) for piece in pieces[::2]]
    return "".join(pieces)


def translate_in_full(folder):
    for domain in catalogues.DOMAINS:
        catalogue = catalogues.updated(folder, domain)
        for message in list(catalogue)[1:]:
            plural = message.pluralizable
            message.string = tuple(map(made_up, message.id)) if plural else made_up(message.id)
        catalogues.write(folder, domain, catalogue)


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    translate_in_full(folder / "eo")
    return folder


@pytest.fixture
def third(locale, monkeypatch):
    monkeypatch.setattr(languages, "LOCALE", locale)
    linfit.language("eo")


def english_in(*texts, names=()):
    found = {
        (word, text) for text in texts for word in re.findall("[A-Za-z]{3,}", CODE.sub("", text))
    }
    return {word: text for word, text in sorted(found) if word not in {*SYMBOLS, *names}}


def words_of(scene):
    panels, legend = scene.board.panels, scene.board.legend.values()
    labels = [text for p in panels for text in (p.x.label, p.y.label, p.title, *p.legend.values())]
    return [*labels, *legend, *scene.readout, *(mark.text for mark in scene.marks)]


def test_a_third_language_is_one_folder(third, locale, monkeypatch):
    assert list(catalogues.problems(locale / "eo")) == []
    names, lesson = {}, translate.translated(copies.first_lesson(), "eo")
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    linfit.language("en")
    for cell in lesson.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert languages.chosen() == "eo" and made_up("Beat the line") in lesson.cells[0].source


def test_no_word_of_a_notebook_is_missed(third):
    for path in copies.notebooks():
        cells = translate.translated(path, "eo").cells
        prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
        prose = [KEPT.sub("", re.sub(r"(?s)```.*?```|\$\$.*?\$\$", "", text)) for text in prose]
        comments = [
            c for cell in cells for c in re.findall("# .*", cell.source) if cell.cell_type == "code"
        ]
        assert english_in(*prose, *comments) == {}, path.name


def test_no_word_of_a_question_or_a_verdict_is_missed(third):
    said, rng = [], np.random.default_rng(0)
    for lesson, module in course.modules().items():
        for question in [ask(kind, rng) for kind in course.all_questions().get(lesson, []) * 6]:
            answers = (
                question.answer.letters if question.options else question.answer.mistakes.values()
            )
            said += [question.text, question.solution, *question.options]
            said += [repr(question.answer.judge(answer)) for answer in [*answers, "?", 12345]]
            said += words_of(question.picture) if question.picture else []
        for name, exercise in getattr(module, "EXERCISES", {}).items():
            answers = [
                exercise.right,
                ...,
                *exercise.mistakes.values(),
                lambda *_: 1,
                lambda: 1 / 0,
            ]
            answers = exercise.letters if isinstance(exercise, Choice) else answers
            answers = map(np.nan_to_num, answers[:-2]) if isinstance(exercise, Value) else answers
            said += [repr(judge(name, answer)) for answer in answers]
    for number in range(12):
        said.append(repr(mystery(number).conclude("none", 1, 0.1)))
    faults = ["none", "curvature", "outlier", "unequal", "spread", "dependence"]  # typed as code
    assert english_in(*said, names=[*DATA, *faults]) == {}


def test_no_word_of_a_picture_is_missed(third):
    said = []
    for module in course.modules().values():
        said += [w for make in getattr(module, "SKETCHES", {}).values() for w in words_of(make())]
    for name in set(explore.__all__) - {"your_own_data"}:
        widget = getattr(explore, name)()
        said += [repr(widget), *(b.description for b in widget.buttons.values())]
        for setting, control in widget.controls.items():
            options = getattr(control, "options", ())
            said += [control.description, *(label for label, _ in options)]
            ends = [getattr(control, end) for end in ("min", "max") if hasattr(control, end)]
            for value in [
                *([v for _, v in options[:: max(1, len(options) // 4)]] or ends or [True]),
                control.value,
            ]:
                said += words_of(widget.set(**{setting: value}).scene)
    assert english_in(*said, names=DATA) == {}
    own = explore.your_own_data()
    columns = ["speed_mph", "distance_ft", "cars", "csv", "intercept", "slope"]
    assert english_in(own.readout, *own.tabs.titles, *words_of(own.scene), names=columns) == {}
    assert own.notice.layout.display == "none"  # which is a style's value, and not a word


def test_no_word_of_a_fit_a_refusal_or_a_question_about_a_file_is_missed(third, tmp_path):
    x, said = np.arange(1.0, 31), []
    noise = np.random.default_rng(0).standard_normal(30)
    for y in (x**2, x + 30 * (x == 9) + noise, x * noise, np.cumsum(noise), 0 * x):
        for fit in (linfit.fit(x, y), linfit.fit(x, y, sigma=0.1), linfit.fit(x, y, weights=x)):
            said += [repr(fit), *map(str, linfit.diagnose(fit))]
    for arguments in ([[1, 1], [2, 3]], [[1, 2], [3]], [[1, np.nan, 3], [1, 2, 3]], [[], []]):
        with pytest.raises(linfit.DataError) as refusal:
            linfit.fit(*arguments)
        said.append(str(refusal.value))
    for text in (
        "x,y\n1,2\n2,3\n3,5\n4,6\n10,16",
        "x\ty\n1\t1.200 €\n2\t1.450 €",
        "x,1,2,3\ny,2,3,5",
        "",
    ):
        (tmp_path / "1.csv").write_text(text, "utf-8")
        with pytest.raises(linfit.DataError) as refusal:
            linfit.read_table(tmp_path / "1.csv")
        said.append(str(refusal.value).replace(str(tmp_path), ""))
    assert english_in(*said, names=["csv"]) == {}


def test_an_unknown_language_is_refused():
    with pytest.raises(linfit.DataError, match="Choose from en, zh"):
        linfit.language("cn")


def test_a_folder_remembers_its_language_and_a_change_loses_no_work(tmp_path, capsys):
    def start(*options):
        main([str(tmp_path), "--copy-only", "--lessons", "1", *options])
        return nbformat.read(lesson, as_version=4)

    lesson = tmp_path / copies.first_lesson().name
    mine = start()
    exercise = next(cell for cell in mine.cells if "check(" in cell.source)
    exercise.outputs = [nbformat.v4.new_output("display_data", {"text/plain": "Correct. Yes."})]
    nbformat.write(mine, lesson)
    assert "挑战最佳直线" in start("--language", "zh").cells[0].source
    assert f"edition-{mine.metadata.linfit.edition}-en" in capsys.readouterr().out
    assert read_progress(tmp_path, [copies.first_lesson()]).lessons[0].solved == ["1"]
    lesson.unlink()
    linfit.language("en")
    assert start().metadata["linfit"]["language"] == "zh"
    assert start("--language", "en") == mine


def test_a_lesson_in_chinese_from_the_menus_to_its_progress(browser):
    with jupyterlab(browser, arguments=["--language", "zh"]) as lab:
        page, name = lab.page, copies.first_lesson().name
        lab.open(name)
        exercise = page.locator(".jp-CodeCell", has_text='check("one residual"')
        exercise.locator(".cm-content").fill('check("one residual", 63.3)')
        page.keyboard.press("Control+Enter")
        expect(exercise).to_contain_text("运行所有单元格", timeout=30_000)
        page.get_by_role("menuitem", name="运行", exact=True).click()
        page.locator(".lm-Menu").get_by_text("运行所有单元格", exact=True).click()
        expect(exercise).to_contain_text("正确", timeout=60_000)
        expect(lab.explorer()).to_contain_text("斜率")
        lab.command("docmanager:save")
        assert read_progress(lab.folder, [copies.first_lesson()]).lessons[0].solved == ["1"]
