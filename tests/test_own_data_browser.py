"""Lesson 10's form in real JupyterLab, with a real mouse, in a 1280×720 window."""

from playwright.sync_api import expect

ROOM = 511  # pixels of height that a notebook has for an explorer in this window
TABS = {
    "table": "Rows: 50. Columns: 2.",
    "file": "The file's rows",
    "lab": "slope = 3.93",
    "code": "lab.report(",
    "fit": "50 points",
}


def upload(form, path, content):
    path.write_bytes(content)
    with form.page.expect_file_chooser() as chooser:
        form.get_by_text("upload a file").click()
    chooser.value.set_files(path)


def type_in(form, label, text):
    form.get_by_label(label).fill(text)
    form.get_by_label(label).press("Enter")


def test_from_an_upload_to_a_saved_figure(lab, tmp_path):
    lab.run_code("from linfit import explore\nexplore.your_own_data()")
    form = lab.explorer()
    for tab, words in TABS.items():
        form.get_by_role("tab", name=tab).click()
        expect(form.get_by_text(words)).to_be_visible()
        expect(form.locator("canvas")).to_be_visible(visible=tab in ("fit", "lab"))
        assert form.bounding_box()["height"] <= ROOM, tab

    upload(form, tmp_path / "big.csv", b"x" * 10_000_001)
    expect(form).to_contain_text("too large to upload")
    form.get_by_role("button", name="save figure").click()
    expect(form).to_contain_text("No figure was saved")
    upload(form, tmp_path / "nearly.csv", b"x,y\n1,1\n2,4\n3,7\n".ljust(10_000_000, b" "))
    expect(form).to_contain_text("nearly.csv: 3 points")

    upload(form, tmp_path / "gbk.csv", "<b>面积</b>,$a$\n1,2\n2,3\n3,5\n4,6\n".encode("gbk"))
    form.get_by_role("button", name="Simplified Chinese").click()
    expect(form).to_contain_text("y is $a$ and x is <b>面积</b>")
    expect(form.locator("canvas")).to_be_visible()
    assert "linfit-loading" not in form.get_attribute("class")
    form.get_by_role("tab", name="lab").click()
    type_in(form, "unknown's y", "4.7")
    expect(form).to_contain_text("<b>面积</b> for a reading of 4.7 = 3.00")
    assert form.locator("b, mjx-container").count() == 0

    rows = [f"{x},{x * x * (1 + (-1) ** x / 4) + 9000 * (x == 9)}\n" for x in range(1, 61)]
    (lab.folder / "bent.csv").write_text("distance (m),signal (mV)\n" + "".join(rows))
    type_in(form, "file name", "bent.csv")
    expect(form).to_contain_text("Outlier")
    for part in (form, form.locator(".linfit-readout")):  # No finding is cut off.
        assert part.evaluate("e => e.scrollHeight <= e.clientHeight + 1")
    form.get_by_role("button", name="save figure").click()
    expect(form).to_contain_text("saved as fit.png")
    assert (lab.folder / "fit.png").read_bytes().startswith(b"\x89PNG")
