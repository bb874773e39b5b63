"""A paper in real JupyterLab, and the printed pages in real Chromium."""

import re
import shutil
import zipfile
from pathlib import Path

from classroom import read_csv
from playwright.sync_api import expect

from linfit.homework import key
from linfit.homework.__main__ import main
from linfit.homework.answers import answers, parse

FORMAT_2 = Path(__file__).parent / "homework_2" / "line"
NAME = "Zoë $a$ *b* <i>c</i> \\(d\\)"
CONCLUSION = f"It rises.\n\n# {NAME} `e`"


def set_homework(folder, *options):
    (folder / "roster.csv").write_text(f"id,name\n007,{NAME}\n", "utf-8")
    main(["set", str(folder / "roster.csv"), str(folder / "week"), *options])
    return key.read(folder / "week")[0]


def retype(lab, old, new):
    """Replace all that is in the cell that has this line."""
    lab.page.evaluate(
        """([old, text]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const holds = ({model}) => model.type === 'code' && model.toJSON().source.includes(old);
            notebook.activeCellIndex = notebook.widgets.findIndex(holds);
            notebook.activeCell.model.sharedModel.source = text;
        }""",
        [old, new],
    )


def test_from_the_classs_file_to_the_feedback(lab, tmp_path):
    paper, page = set_homework(tmp_path, "--lessons", "1", "--questions", "0"), lab.page
    shutil.copy(tmp_path / "week" / "get-week.ipynb", lab.folder)
    lab.open("get-week.ipynb")
    page.locator(".cm-line", has_text='my_id = ""').click()
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("7")
    page.keyboard.press("Shift+Enter")
    page.get_by_role("link", name="Open week-007.ipynb").click()
    lab.wait_for("week-007.ipynb")
    picture = page.get_by_alt_text("The plot for this question")  # in an untrusted notebook
    expect(picture).to_have_js_property("naturalWidth", 480)

    retype(lab, "# Your working", "sst = 8 * y.var()")
    retype(lab, 'record(1, "")', "record(1, unknown)")  # An error here costs only this answer.
    retype(lab, 'record(2, "")', "record(2, sst)")
    retype(lab, 'record(3, "")', 'record(3, "5 cm")')
    lab.run_all()
    for words in ("Recorded for question 2", "Not recorded.", "will be marked: 1 of 3"):
        expect(page.get_by_text(words)).to_be_attached()
    retype(lab, "5 cm", f'record(3, "{paper.items[2].right:.2f}")'.replace(".", ","))
    page.locator(".cm-line", has_text="Replace this line").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(CONCLUSION)
    lab.command("docmanager:save")

    returned = shutil.copy(lab.folder / "week-007.ipynb", tmp_path / "anon_aB3xZ_5521_a.ipynb")
    main(["mark", str(tmp_path / "week"), str(returned)])
    (row,) = read_csv(tmp_path / "week" / "results.csv")
    assert [row["Q1"], row["Q2"], row["Q3"]] == ["0", "1", "1"]
    with zipfile.ZipFile(tmp_path / "week" / "upload" / "feedback.zip") as archive:
        archive.extractall(lab.folder)
    feedback = lab.read("anon_aB3xZ_5521_feedback.ipynb")
    expect(feedback.get_by_text(f"Feedback for {NAME} (007)", exact=True)).to_be_attached()
    expect(feedback.locator("blockquote").last).to_have_text(CONCLUSION, use_inner_text=True)
    shutil.copy(tmp_path / "week" / "hand-out" / f"{paper.stem}.ipynb", lab.folder / "a.ipynb")
    expect(lab.read("a.ipynb").get_by_text(f"For: {NAME} (007)", exact=True)).to_be_visible()


def test_an_error_in_the_working_of_an_old_paper_changes_no_answer(lab, tmp_path):
    """Its working is tagged so that Run All would go on, and record the earlier b."""
    shutil.copy(FORMAT_2 / "returned" / "paper-a.json", mine := lab.folder / "mine.ipynb")
    lab.open(mine.name)
    retype(lab, "# Run this cell before", "# Run this cell before\nb = 99")
    retype(lab, "# Your working", "b = (2.5)")
    retype(lab, "record(1,", "record(1, b)")
    lab.run_all()
    expect(lab.page.get_by_text("will be marked: 11 of 11")).to_contain_text("2.5  (It was")
    retype(lab, "b = (2.5)", "b = (2.5")
    lab.run_all()
    expect(lab.page.get_by_text("SyntaxError").first).to_be_attached()
    lab.wait_for(mine.name)
    lab.command("docmanager:save")
    (paper, _), cells = key.read(FORMAT_2), parse(mine.read_bytes()).cells
    assert answers(cells, paper.code, paper.forms)[1].value == 2.5


def test_the_whole_formula_sheet_prints_on_one_page(browser, tmp_path):
    set_homework(tmp_path, "--lessons", "13")
    page = browser.new_page()
    page.goto((tmp_path / "week" / "print" / "formulas.html").as_uri())
    expect(page.locator("h2")).to_have_count(13)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 1
    page.close()
