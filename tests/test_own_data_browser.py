"""Lesson 10's explorer in real JupyterLab, with a real mouse, in a 1280×720 window."""

from io import BytesIO

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
TABS = ["fit", "table", "file", "lab", "code"]
ROOM = 511  # pixels of height that a notebook has for an explorer in this window


@pytest.fixture(scope="module")
def explorer(shared_lab):
    shared_lab.run_code("from linfit import explore\nown = explore.your_own_data()\nown")
    return shared_lab.explorer()


def upload(explorer, name, content):
    with explorer.page.expect_file_chooser() as chooser:
        explorer.get_by_text("upload a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def open_tab(explorer, name):
    explorer.get_by_role("tab", name=name).click()


def type_in(explorer, label, text):
    explorer.get_by_label(label).fill(text)
    explorer.get_by_label(label).press("Enter")


def test_every_tab_fits_the_window(explorer):
    shown = ["50 rows used", "50 rows and 2 columns", "Header: row 1", "Slope: 3.93", "linfit.fit("]
    for tab, words in zip(TABS, shown):
        open_tab(explorer, tab)
        expect(explorer.get_by_text(words)).to_be_visible()
        expect(explorer.locator("canvas")).to_be_visible(visible=tab in ("fit", "lab"))
        assert explorer.bounding_box()["height"] <= ROOM


def test_a_question_shows_on_every_tab_and_a_button_answers_it(explorer):
    upload(explorer, "gbk.csv", "面积,房价\n1,2\n2,3\n3,5\n4,6\n".encode("gbk"))
    for tab in reversed(TABS):
        open_tab(explorer, tab)
        expect(explorer.locator(".linfit-notice").get_by_text("not UTF-8")).to_be_visible()
    explorer.get_by_role("button", name="If it is Chinese").click()
    expect(explorer.get_by_text("fitted 房价 = 0.5 + 1.4 × 面积")).to_be_visible()
    open_tab(explorer, "lab")
    type_in(explorer, "unknown's y", "4.7")
    expect(explorer.get_by_text("The unknown has 面积 = 3 ")).to_be_visible()


def test_uploads(shared_lab, explorer):
    upload(explorer, "big.csv", b"x,y\n" + b"1.25,2.5\n" * 1_300_000)
    expect(explorer).to_contain_text("too large to upload")
    expect(explorer).to_contain_text("type its file name")
    upload(explorer, "nearly.csv", b"x,y\n1,1\n2,4\n3,7\n".ljust(10_000_000, b" "))
    expect(explorer).to_contain_text("fitted y = -2 + 3 × x")
    text = "<b>面积</b>;$a$\n1,0;2,5\n2,0;3,5\n3,0;5,5\n4,0;6,5\n"
    upload(explorer, "lab.csv", text.encode())
    expect(explorer).to_contain_text("fitted $a$ = 1 + 1.4 × <b>面积</b>")

    (shared_lab.folder / "typed.csv").write_text("u,v\n1,5\n2,3\n3,1\n")
    type_in(explorer, "file name", "typed.csv")
    expect(explorer).to_contain_text("fitted v = 7 − 2 × u")


def test_no_finding_is_cut_off(explorer):
    rows = [f"{x},{x * x * (1 + (-1) ** x / 4) + 9000 * (x == 9)}\n" for x in range(1, 61)]
    upload(explorer, "bent.csv", ("distance (m),signal (mV)\n" + "".join(rows)).encode())
    open_tab(explorer, "fit")
    expect(explorer.get_by_text("60 rows used")).to_be_visible()
    expect(explorer).to_contain_text("cannot be trusted")
    for part in (explorer, explorer.locator(".linfit-readout")):
        assert part.evaluate("e => e.scrollHeight <= e.clientHeight + 1")


def test_the_last_fit_is_hidden_while_a_large_file_is_read(explorer):
    upload(explorer, "large.csv", b"p,q\n" + b"1.25,2.5\n2.25,4.5\n" * 250_000)
    expect(explorer.get_by_text("Reading the file")).to_be_visible()
    expect(explorer.locator("> :has(canvas)")).to_have_css("opacity", "0")
    expect(explorer).to_contain_text("500,000 rows used")
    expect(explorer.get_by_text("Reading the file")).to_be_hidden()
    expect(explorer.locator("> :has(canvas)")).to_have_css("opacity", "1")


def test_from_a_question_to_a_saved_figure(shared_lab, explorer):
    rows = [f"{force},{2 * force + force % 2},0.5\n" for force in range(1, 9)]
    upload(explorer, "spring.csv", f"Force,Extension,Error\n{''.join(rows)}Total,76,4\n".encode())
    expect(explorer).to_contain_text("Row 10")
    explorer.get_by_role("button", name="save figure").click()
    expect(explorer).to_contain_text("No figure was saved")
    explorer.get_by_role("button", name="To leave out such rows").click()
    expect(explorer).to_contain_text("fitted Extension = 0.7143 + 1.952 × Force")
    expect(explorer).to_contain_text("1 left out. Left out when the file was read: row 10.")
    explorer.get_by_role("button", name="save figure").click()
    expect(explorer).to_contain_text("saved as fit.png")
    assert (shared_lab.folder / "fit.png").read_bytes().startswith(b"\x89PNG")


def test_pressing_the_sheet_that_is_showing_keeps_the_choices(explorer):
    book, file = Workbook(), BytesIO()
    for sheet in (book.active, book.create_sheet("later")):
        for row in (["s", "t"], [1, 2], [2, 4], [3, 9], [4, 8]):
            sheet.append(row)
    book.save(file)
    upload(explorer, "two.xlsx", file.getvalue())
    expect(explorer).to_contain_text("others have numbers too")
    type_in(explorer, "leave out", "4")
    expect(explorer).to_contain_text("Left out by choice: row 4")
    explorer.get_by_role("button", name="To read Sheet").click()
    expect(explorer.locator(".linfit-notice")).to_be_hidden()
    expect(explorer).to_contain_text("Left out by choice: row 4")


def test_variables_in_rows_and_numbered_labels_are_each_one_button(explorer):
    upload(explorer, "wide.csv", b"week,Week 1,Week 2,Week 3,Week 4\nheight,2,3,5,6\n")
    explorer.get_by_role("button", name="If each row is a variable").click()
    explorer.get_by_role("button", name="To use the number in each label").click()
    expect(explorer).to_contain_text("fitted height = 0.5 + 1.4 × week")
    open_tab(explorer, "file")
    expect(explorer.get_by_label("read as")).to_have_value("week: numbers")
    assert explorer.bounding_box()["height"] <= ROOM
