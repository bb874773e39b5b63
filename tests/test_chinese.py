"""What changes with the language besides words: verdicts, progress, columns and fonts."""

import json
import re
import subprocess
import sys
from io import BytesIO

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from babel.messages import Catalog, pofile
from IPython.core.formatters import DisplayFormatter

import linfit
from linfit import plot
from linfit.authoring import Value, choice
from linfit.checking import teachers_file
from linfit.checking.progress import read_progress
from linfit.checking.questions import ask
from linfit.drawing import fonts
from linfit.exercises import judge
from linfit.support import languages
from linfit.support.widths import width, wrapped

WORDS = {
    "Correct": "正确",
    "Not yet": "还不对",
    "{status}.": "{status}。",
    "intercept": "截距",
    "estimate": "估计值",
    "standard error": "标准误",
    "Halved.": "错了。",
    "Doubled.": "错了。",
    "a value of type {type}": "{type} 类型的值",
    fonts.NO_FONT: "这台电脑没有字体，请安装。",
}


@pytest.fixture(autouse=True)
def chinese(tmp_path, monkeypatch):
    """A small catalogue of its own, so that a better translation breaks no test."""
    catalogue = Catalog("zh")
    for english, translation in WORDS.items():
        catalogue.add(english, translation)
    (tmp_path / "small").mkdir()
    with (tmp_path / "small" / "linfit.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    monkeypatch.setattr(languages, "LOCALE", tmp_path)
    with matplotlib.rc_context(), languages.speaking("small"):
        yield


def test_mistakes_with_equal_translations_are_both_recognised():
    exercise = Value(4, 0.1, "A set such as {1}.", {"Halved.": 2, "Doubled.": 8})
    assert all(exercise.judge(wrong).message.endswith("错了。") for wrong in (2, 8))
    assert repr(exercise.judge(4)) == "正确。A set such as {1}."


def test_an_option_is_shown_and_read_in_the_language():
    question = choice(np.random.default_rng(0), "{x}?", "intercept", "", {"estimate": "Halved."})
    assert question.text == "{x}?" and set(question.options) == {"截距", "估计值"}
    assert question.answer.judge("截距").is_right
    assert question.answer.judge("估计值").message == "错了。"


def test_a_teachers_words_and_mistakes_stay_english(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(
        "from linfit.authoring import choice\n"
        "def which(rng): return choice(rng, 'Which?', 'intercept', 'So.', {'estimate': 'No.'})\n"
        "QUESTIONS = [which]"
    )
    (kind,) = teachers_file.load(file).questions
    assert set(ask(kind, np.random.default_rng(0)).options) == {"intercept", "estimate"}
    file.write_text("EXERCISES = {'one': {}}")
    with pytest.raises(linfit.DataError, match="It is a value of type dict"):
        teachers_file.load(file)


def test_progress_reads_a_translated_copy(tmp_path):
    def lesson(title, heading, answers):
        cells = [nbformat.v4.new_markdown_cell(f"# {title}")]
        for number, answer in enumerate(answers, 1):
            data, metadata = DisplayFormatter().format(judge("one residual", answer))
            shown = nbformat.v4.new_output("display_data", data, metadata=metadata)
            cells.append(nbformat.v4.new_markdown_cell(heading.format(number)))
            cells.append(nbformat.v4.new_code_cell(f'check("e{number}", 0)', outputs=[shown]))
        return json.dumps(nbformat.v4.new_notebook(cells=cells, metadata={"linfit": {}}))

    (tmp_path / "mine").mkdir()
    (tmp_path / "small/01.ipynb").write_text(lesson("1. 直线", "### 练习 {}：甲", [..., ...]))
    (tmp_path / "mine/01.ipynb").write_text(lesson("我的", "### 练习 {}：甲", [5, 63.3]))
    (found,) = read_progress(tmp_path / "mine", [tmp_path / "small/01.ipynb"]).lessons
    assert (found.title, found.solved, found.unsolved) == ("1. 直线", ["2"], ["1"])


def test_a_table_lines_up():
    fit = linfit.fit([1, 2, 3, 4], [2, 3, 5, 6])
    assert fit.names == ("intercept", "x")
    assert repr(fit).splitlines()[1:4] == [
        "      估计值  标准误      t     p",
        "截距     0.5  0.3873  1.291  0.33",
        "x        1.4  0.1414  9.899  0.01",
    ]


@pytest.mark.parametrize("columns", range(12, 20))
def test_a_caption_wraps_between_characters_but_not_in_a_number_or_before_a_stop(columns):
    text = "斜率为 2.504，截距（估计值）为 1.25。请选择“运行”。" * 3
    lines = wrapped(text, columns).splitlines()
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(width, lines)) <= columns and sum(line.count("2.504") for line in lines) == 3
    assert not any(re.search("^[，。）”]|[（“]$", line) for line in lines)


def test_plain_matplotlib_gets_the_simplified_face():
    if "Noto Sans CJK SC" not in fonts._installed():
        pytest.skip("Matplotlib has no Noto Sans CJK SC.")
    linfit.language("small")
    ax = plot.panels()
    ax.barh(["截距", "斜率"], [1, 2])
    title = plt.title("这条直线")
    ax.figure.savefig(BytesIO())  # a missing glyph is a warning, and so an error here
    assert title.get_fontfamily()[-1] == fonts.verbatim("直")["fontfamily"][-1]
    assert title.get_fontfamily()[-1] == "Noto Sans CJK SC"


def test_with_no_font_it_says_once_what_to_install(monkeypatch, caplog):
    monkeypatch.setattr(fonts, "_installed", dict)
    monkeypatch.setattr(fonts, "_family", fonts._family.__wrapped__)
    fonts._say_once.cache_clear()
    linfit.language("small")
    plot.data([1, 2], [3, 4], xlabel="面积").figure.savefig(BytesIO())
    assert caplog.messages == [WORDS[fonts.NO_FONT]]


def test_neither_english_nor_the_site_loads_matplotlib(tmp_path):
    script = f"""
import pathlib, sys, types, linfit
linfit.language("en")
assert not {{"matplotlib", "babel"}} & sys.modules.keys()
linfit.support.languages.LOCALE = pathlib.Path({str(tmp_path)!r})
sys.modules["matplotlib"] = types.ModuleType("matplotlib")
linfit.language("small")
"""
    subprocess.run([sys.executable, "-c", script], check=True)
