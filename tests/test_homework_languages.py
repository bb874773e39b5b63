"""The whole round in a made-up language, which writes each Latin letter as a Chinese character."""

import re
import runpy
from base64 import b64decode
from html import unescape

import pytest
from babel.messages import Catalog
from classroom import Class, Work, new_shell, read_csv, run
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib import rc_context

from linfit.homework import key
from linfit.support import languages
from tools.translate import catalogues, messages

ROSTER = "id,name\n1,甲\n2,乙\n"
ALIKE = "That is the slope of x on y. Divide Sxy by Sxx."
ALSO_ALIKE = "Subtract the means from x and y before you multiply."
NOT_WORDS = {"sigma", "rain", "SSE", "SST", "SSR", "RMSE", "Sxx", "Sxy", "Var", "Cov", "max"}
EXTRA = """
from linfit.authoring import number
def mine(rng):
    return number("What is R²?", 0.5, "It is a half.", {"Add the intercept.": -0.5})
QUESTIONS = [mine]
"""


def foreign(text):
    return re.sub(r"\{.*?\}|([A-Za-z])", lambda m: chr(0x4E00 + ord(m[1])) if m[1] else m[0], text)


def english_in(text):
    """The words that are left, in a page, in its pictures, or in plain text."""
    text += " ".join(b64decode(data).decode() for data in re.findall(r'base64,([^"]*)', text))
    shown = unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", text))
    return set(re.findall("[A-Za-z]{3,}", shown)) - NOT_WORDS


@pytest.fixture(scope="module")
def template():
    files = [
        f for kind in ("py", "html") for f in messages.ROOT.glob(f"linfit/homework/**/*.{kind}")
    ]
    return list(messages.gather(files, Catalog()))[1:]


@pytest.fixture(autouse=True)
def translate(template, tmp_path, monkeypatch):
    def write(changed):
        made_up = Catalog("zh_TW", fuzzy=False)
        for message in template:
            words = changed.get(message.id) or foreign(message.id)
            made_up.add(message.id, words, context=message.context)
        catalogues.write(tmp_path / "locale" / "xx", "linfit", made_up)
        languages.catalogue.cache_clear()

    monkeypatch.setattr(languages, "LOCALE", tmp_path / "locale")
    write({})
    with rc_context():  # A language may add a font.
        yield write
    new_kernel()
    InteractiveShell.clear_instance()
    languages.catalogue.cache_clear()


def new_kernel():
    languages.language("en")
    return new_shell()


def set_for(root, lessons, *options):
    return Class(root, ROSTER, "--language", "xx", "--lessons", lessons, "--questions", 0, *options)


@pytest.mark.parametrize("lessons", ["1", "2-7,9,10", "5,8", "11", "11-12", "12", "13"])
def test_no_english_is_left_in_what_a_student_is_given(tmp_path, lessons):
    group = set_for(tmp_path, lessons)
    group.hand_in(0, "a.ipynb", conclusion="上升。")
    group.work(1).hand_in(group.inbox / "b.ipynb")
    group.mark()
    pages = [group.feedback(0), group.feedback(1)]
    pages += [
        (group.folder / f"print/{n}.html").read_text("utf-8") for n in ("worksheets", "formulas")
    ]
    assert all('<html lang="zh-TW">' in page for page in pages)
    cells = group.work(0).saved["cells"]
    texts = [c["source"] for c in cells if c["cell_type"] != "code"]
    texts += [comment for c in cells for comment in re.findall("# .*", c["source"])]
    texts += [why for item in group.papers[0].items for _, why in item.mistakes]
    assert english_in(" ".join(pages + texts)) <= {"log"}


def test_the_whole_round(tmp_path, monkeypatch):
    group = set_for(tmp_path, "2")
    monkeypatch.chdir(group.inbox)
    getting = Work(group.folder / "get-week1.ipynb")
    getting.hand_in(group.inbox / "get.ipynb")
    shell = new_kernel()
    with capture_output() as shown:
        shell.run_cell(getting.cell("get")["source"].replace('""', '"１"')).raise_error()
    assert foreign("Your paper is ready.") in shown.outputs[0].data["text/markdown"]
    assert not english_in(getting.cell("title")["source"])

    mine, slope = group.inbox / "week1-1.ipynb", group.papers[0].items[0].right
    work = Work(mine, new_kernel())
    assert work.saved["metadata"]["linfit_homework"]["language"] == "xx"
    wide = "".join(chr(ord(sign) + 0xFEE0) for sign in f"{slope:.4g}").replace("．", "。")
    assert work.answer(1, repr(wide)).startswith(foreign("Recorded for question 1"))
    assert work.answer(2, "1, 2").startswith(foreign("Not recorded."))
    work.type(2, '""')
    work.hand_in(mine)
    work.shell = new_kernel()
    summary = work.run(work.cell("closing"))
    assert english_in(summary) == {"week", "ipynb"} and foreign("not filled in") in summary
    work.cell("conclusion")["source"] += "斜率为正。"
    work.hand_in(mine)
    assert foreign("not filled in") not in work.run(work.cell("closing"))

    new_kernel()
    group.work(1).hand_in(group.inbox / "blank.ipynb")
    written, blank = group.mark()
    assert (written["Q1"], written["conclusion"], blank["conclusion"]) == ("1", "", "0")
    assert written["notes"] == "The conclusion has no mark yet."
    assert "Papers marked: 2 of 2." in group.told and "left it blank" in group.told
    report = (group.folder / "report.html").read_text("utf-8")
    assert "<p>斜率为正。</p>" in report and "(Nothing was written.)" in report
    assert 'lang="en-GB"' in report and "The conclusion is worth 3 marks" in report
    assert "The conclusion is worth" in (group.folder / "print/key.html").read_text("utf-8")
    assert list(read_csv(group.folder / "key.csv")[0]) == key.HEADINGS


def test_the_key_remembers_the_language(tmp_path):
    group = set_for(tmp_path, "2")
    group.roster.write_text(f"{ROSTER}3,丙\n", "utf-8")
    with pytest.raises(SystemExit, match="leave out the options"):
        run("set", group.roster, group.folder, "--language", "en")
    assert "New papers: 1." in run("set", group.roster, group.folder)
    first, _, late = key.read(group.folder)
    assert late.language == "xx" and late.items[0].text == first.items[0].text
    assert not english_in(late.items[0].text)


def test_equal_translations_and_a_later_catalogue_change_no_marking(tmp_path, translate):
    translate({ALIKE: "错了。", ALSO_ALIKE: "错了。"})
    group = set_for(tmp_path, "2")
    for k, paper in enumerate(group.papers):
        work = group.work(k)
        work.type(5, paper.items[4].mistakes[k][0])
        for cell in work.saved["cells"]:  # as some editors save it
            del cell["id"]
        work.hand_in(group.inbox / f"{k}.ipynb")
    later = [ALIKE, "Replace this line with your conclusion.", "Your conclusion ({marks})"]
    translate(dict.fromkeys(later, "新的说法"))
    assert [row["conclusion"] for row in group.mark()] == ["0", "0"]
    assert all("</b>错了。" in group.feedback(k) for k in (0, 1))


def test_a_teachers_own_words_are_not_translated(tmp_path):
    (extra := tmp_path / "mine.py").write_text(EXTRA, "utf-8")
    group = set_for(tmp_path, "5", "--extra", extra, "--title", "Worksheets")
    own, *ours = group.papers[0].items
    assert own.text == "What is R²?" and foreign(own.text) in [item.text for item in ours]
    work = group.work(0)
    work.type(1, -own.right)
    work.hand_in(group.inbox / "a.ipynb")
    group.mark()
    assert "<h1>Worksheets</h1>" in group.feedback(0) and "Add the intercept." in group.feedback(0)
    assert "What is R²?" in run("questions", "--extra", extra, "--language", "xx")


def test_the_samples_are_in_the_language(tmp_path, monkeypatch):
    (extra := tmp_path / "mine.py").write_text(EXTRA, "utf-8")
    kinds = runpy.run_path(str(extra))["QUESTIONS"]
    monkeypatch.setattr("linfit.course.questions", lambda lessons: {5: kinds})
    said = run("questions", "--lessons", "5", "--language", "xx")
    assert foreign("What is R²?") in said and "Lesson 5" in said
