"""A paper in real JupyterLab, and the printed pages in real Chromium."""

import csv
import re

from playwright.sync_api import expect

from linfit.homework import key
from linfit.homework.__main__ import main

NAME = "Zoë $a$ *b* <i>c</i> \\(d\\)"


def set_homework(folder, *options):
    (folder / "roster.csv").write_text(f"id,name\n007,{NAME}\n", "utf-8")
    main(["set", str(folder / "roster.csv"), str(folder / "week"), *options])
    return key.read(folder / "week")[0]


def test_a_student_answers_an_untrusted_paper_and_it_is_marked(lab, tmp_path):
    paper, page = set_homework(tmp_path, "--lessons", "2", "--questions", "0"), lab.page
    returned = lab.folder / "mine.ipynb"
    returned.write_bytes((tmp_path / "week" / "hand-out" / f"{paper.stem}.ipynb").read_bytes())
    lab.open(returned.name)
    expect(page.get_by_text(f"For: {NAME} (007)", exact=True)).to_be_visible()
    picture = page.get_by_alt_text("The plot for this question")
    expect(picture).to_have_js_property("naturalWidth", 480)
    lab.run_all()

    def type_in(number, answer):
        page.locator(".cm-line", has_text=f'record({number}, "")').click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"record({number}, {answer})")

    type_in(1, "linfit.fit(x, y).slope")
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("Recorded for question 1")).to_be_visible()
    type_in(2, '"5 cm"')
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_text("Not recorded.")).to_be_visible()
    type_in(3, f'"{paper.items[2].right:.2f}"'.replace(".", ","))
    page.locator(".cm-line", has_text="Replace this line").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text("It rises.")
    lab.command("docmanager:save")

    main(["mark", str(tmp_path / "week"), str(returned)])
    (row,) = csv.DictReader((tmp_path / "week" / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["Q1"], row["Q2"], row["Q3"]] == ["1", "0", "1"]
    assert "<p>It rises.</p>" in (tmp_path / "week" / "report.html").read_text("utf-8")


def test_the_whole_formula_sheet_prints_on_one_page(browser, tmp_path):
    set_homework(tmp_path, "--lessons", "12")
    page = browser.new_page()
    page.goto((tmp_path / "week" / "print" / "formulas.html").as_uri())
    expect(page.locator("h2")).to_have_count(12)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == 1
    page.close()
