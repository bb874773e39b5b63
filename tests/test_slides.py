"""The lessons as they open, and as a show at 1280×720, which needs the slides extra."""

from contextlib import contextmanager
from io import BytesIO

import matplotlib.pyplot as plt
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from linfit import explore
from linfit.starting.copies import lessons
from tools.browser import TALLEST_EXPLORER, centre

BOOK = "jupyterapp.shell.currentWidget.content"
CONTENTS = f"{BOOK}.model.sharedModel.cells.map(c => [c.cell_type, c.source, c.getMetadata()])"
SHOWN = f"""() => [...{BOOK}.widgets.entries()]
    .filter(([, cell]) => cell.node.matches('.jp-deck-mod-visible') && cell.node.offsetHeight)
    .map(([index]) => index)"""
OVERFLOW = """async () => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    cells.forEach(cell => cell.querySelectorAll('details').forEach(fold => fold.open = true));
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const wide = cells.flatMap(cell => [...cell.querySelectorAll('.cm-scroller, mjx-container')]);
    return Math.max(-boxes[0].top, boxes.at(-1).bottom - innerHeight,
                    ...wide.map(part => part.scrollWidth - cells[0].clientWidth));
}"""
# On a busy machine, JupyterLab may not yet have drawn the later cells, so each slide is awaited.
EACH_OVERFLOW = f"""async slides => {{
    const overflows = [], deadline = Date.now() + 90000;
    for (const slide of slides) {{
        while (String(({SHOWN})()) !== String(slide)) {{
            if (Date.now() > deadline) throw Error(`Cells ${{slide}} were not shown together.`);
            await new Promise(requestAnimationFrame);
        }}
        overflows.push(await ({OVERFLOW})());
        document.body.dispatchEvent(new KeyboardEvent('keydown', {{key: 'PageDown'}}));
    }}
    return overflows;
}}"""
# A slider's number can be typed over, except on a ladder of fixed values.
CONTROLS = """:is(button, input, select, textarea, canvas, [role=slider],
                  [contenteditable]:not(.linfit-ladder *)):visible"""


@contextmanager
def show(lab):
    pytest.importorskip("jupyterlab_deck", reason="The slides extra is not installed.")
    lab.present()
    try:
        yield lab.page
    finally:
        lab.command("deck:stop")


def run_cells(lab, *cells):
    """Open and run a lesson made of (slide type, cell) pairs."""
    for kind, cell in cells:
        cell.metadata = {"slideshow": {"slide_type": kind}} if kind else {}
    lab.begin(*(cell for _, cell in cells), metadata={"linfit": {"lesson": True}})
    lab.run_all()


def press(page, key):
    """Press a key, and return the cells that are then on show."""
    page.keyboard.press(key)
    return page.evaluate(SHOWN)


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_a_lesson_reads_well_before_it_is_run_and_each_slide_fits_unfolded(lab, path):
    cells, slides = nbformat.read(path, as_version=4).cells, []
    for index, cell in enumerate(cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        assert kind in ("slide", "skip", None)
        if kind == "slide":
            slides.append([])
        if kind != "skip":
            slides[-1].append(index)
    requests = []
    lab.page.on("request", note := lambda request: requests.append(request.url))
    notebook = lab.read(path.name)
    pictures = sum("image/png" in o.get("data", {}) for c in cells for o in c.get("outputs", []))
    expect(notebook.locator(".jp-RenderedImage img")).to_have_count(pictures, timeout=60_000)
    expect(notebook.locator("mjx-container").first).to_be_attached()
    expect(notebook.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0)
    assert notebook.locator("mjx-merror").count() == 0
    assert "model not found" not in notebook.inner_text()
    lab.page.remove_listener("request", note)
    assert [url for url in requests if not url.startswith((lab.server["url"], "data:"))] == []

    # Each explorer's still picture is given the most room that a live one may take.
    for index, cell in enumerate(cells):
        if cell.source.startswith("explore."):
            output = notebook.locator(".jp-Cell").nth(index).locator(".jp-OutputArea-output")
            output.evaluate(f"e => e.style.height = '{TALLEST_EXPLORER}px'")
    with show(lab) as page:
        overflows = page.evaluate(EACH_OVERFLOW, slides)
    openings = [(slide[0], cells[slide[0]].source[:40]) for slide in slides]
    assert {opening: excess for opening, excess in zip(openings, overflows) if excess > 0} == {}


def test_keys_step_through_the_slides_and_change_nothing(lab):
    widgets = "import ipywidgets as w\nw.VBox([w.IntSlider(50), w.Text('ab'), w.Button()])"
    run_cells(
        lab,
        ("slide", new_markdown_cell("# A heading")),
        ("skip", new_code_cell("hidden = 1")),
        (None, new_markdown_cell("Text")),
        ("slide", new_markdown_cell("No heading")),
        ("slide", new_code_cell(widgets)),
        ("slide", new_markdown_cell("## Another heading")),
    )
    lab.page.get_by_role("slider").wait_for()
    before = lab.page.evaluate(CONTENTS)
    with show(lab) as page:
        for forward, back in [
            ("ArrowRight", "ArrowLeft"),
            ("PageDown", "PageUp"),
            ("Space", "Shift+Space"),
        ]:
            assert [press(page, forward) for _ in range(4)] == [[3], [4], [5], [5]]
            assert [press(page, back) for _ in range(4)] == [[4], [3], [0, 2], [0, 2]]

        assert [press(page, "PageDown") for _ in range(2)] == [[3], [4]]
        slider, text = page.get_by_role("slider"), page.locator(".widget-text input")
        slider.click()
        assert [press(page, key) for key in ("ArrowLeft", "ArrowLeft", "ArrowRight")] == [[4]] * 3
        assert [press(page, key) for key in ("PageDown", "PageUp")] == [[5], [4]]  # a clicker
        text.click()
        assert [press(page, key) for key in ("ArrowLeft", "Space")] == [[4]] * 2
        assert [press(page, key) for key in ("Tab", "Space")] == [[4]] * 2  # presses the button
        page.locator(".widget-button").click()
        assert [press(page, key) for key in ("Space", "ArrowLeft")] == [[5], [4]]
        expect(slider).to_have_attribute("aria-valuenow", "49.0")
        expect(text).to_have_value("a b")
        assert page.evaluate(CONTENTS) == before
        assert [press(page, key) for key in ("ArrowLeft", "Shift+Enter")] == [[3], [4]]


def test_a_clicker_works_whatever_was_clicked_and_blanks_the_screen(lab):
    wide = f"import ipywidgets as w\nw.IntSlider(50)  # {'wide ' * 60}"
    texts = [("slide", new_markdown_cell(f"Slide {k}")) for k in range(2)]
    run_cells(lab, texts[0], ("slide", new_code_cell(wide)), texts[1])
    lab.page.get_by_role("slider").wait_for()
    before = lab.page.evaluate(CONTENTS)
    with show(lab) as page:
        press(page, "PageDown")
        last = page.locator(".jp-Cell").last
        press(page, "PageDown")
        place = last.bounding_box()
        for clicked in (".widget-readout", ".jp-CodeCell .cm-line"):
            assert press(page, "PageUp") == [1]
            page.locator(clicked).last.click()
            assert press(page, "PageDown") == [2]
            is_back = "([cell, y]) => cell.getBoundingClientRect().y === y"
            page.wait_for_function(is_back, arg=[last.element_handle(), place["y"]], timeout=10_000)
        for key in ("b", "."):
            press(page, key)
            assert not plt.imread(BytesIO(page.screenshot()))[..., :3].any()
            press(page, key)
            assert plt.imread(BytesIO(page.screenshot()))[..., :3].any()
        assert [press(page, key) for key in "axddy1v"] == [[2]] * 7
        for steps in (["PageUp"], ["PageUp"] * 3, []):  # from code, from text, and from the end
            for key in [*steps, "Enter", "Space", "b", "b", "Shift+Enter", "Space", "b", "b"]:
                page.keyboard.press(key)
    assert page.evaluate(CONTENTS) == before


def click_controls(page, part):
    """Click the middle of each control, see that the click reaches it, and count the controls."""
    controls = part.locator(CONTROLS).element_handles()
    for control in controls:
        if control.is_visible():  # An earlier click may have taken it away.
            page.mouse.click(*centre(control))
            reached = "c => c.disabled || !c.isConnected || c.contains(window.pressed)"
            assert control.evaluate(reached), control.evaluate("c => c.outerHTML")
            if control.evaluate("c => c.matches('select')"):
                page.keyboard.press("Escape")
    return len(controls)


def test_every_control_of_every_explorer_takes_a_click(lab):
    calls = [("slide", new_code_cell(f"explore.{name}()")) for name in explore.__all__]
    run_cells(lab, ("slide", new_code_cell("from linfit import explore")), *calls)
    explorers = [lab.explorer(index) for index in range(len(calls))]
    with show(lab) as page:
        page.on("filechooser", lambda chooser: None)
        page.evaluate("addEventListener('pointerdown', e => window.pressed = e.target, true)")
        for number, (name, explorer) in enumerate(zip(explore.__all__, explorers), start=1):
            assert press(page, "PageDown") == [number], name
            assert page.evaluate(OVERFLOW) <= 0, name
            clicked = click_controls(page, explorer)
            for tab in explorer.get_by_role("tab").all():
                tab.click(timeout=10_000)
                expect(tab).to_have_attribute("aria-selected", "true")
                click_controls(page, explorer.locator(".widget-tab-contents"))
            assert clicked >= 2, name
            expect(explorer).to_be_visible()
            page.mouse.click(640, 2)  # beside the explorer, which then gives up the keys
