"""The slides and the site, which need the optional extras of the same names."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import pytest
from playwright.sync_api import expect

from linfit.starting.copies import lessons

OVERFLOW = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    cells.forEach(cell => cell.querySelectorAll('details').forEach(fold => fold.open = true));
    const boxes = cells.map(cell => cell.getBoundingClientRect());
    const wide = cells.flatMap(cell => [...cell.querySelectorAll('.cm-scroller, mjx-container')]);
    return Math.max(-boxes[0].top, boxes.at(-1).bottom - innerHeight,
                    ...wide.map(part => part.scrollWidth - cells[0].clientWidth));
}"""


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_every_slide_fits_with_its_answers_unfolded(lab, path):
    pytest.importorskip("jupyterlab_deck", reason="The slides extra is not installed.")
    cells = nbformat.read(path, as_version=4).cells
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    assert kinds[0] == "slide" and set(kinds) <= {"slide", "skip", None}
    lab.open(path.name)
    lab.run_all()
    lab.explorer()
    lab.present()
    try:
        for index in (i for i, kind in enumerate(kinds) if kind != "skip"):
            cell = lab.page.locator(".jp-Cell").nth(index)
            expect(cell).to_contain_class("jp-mod-active")
            if kinds[index] == "slide":
                lab.page.wait_for_timeout(150)
                assert lab.page.evaluate(OVERFLOW) <= 0, cells[index].source[:60]
            if cells[index].source.startswith("explore."):
                expect(cell.locator("canvas")).to_be_in_viewport(ratio=0.99)
            lab.page.keyboard.press("Shift+Enter")
    finally:
        lab.command("deck:stop")


@pytest.fixture
def site(tmp_path):
    pytest.importorskip("myst_nb", reason="The site extra is not installed.")
    from tools.site import build

    assert build(tmp_path) == 0
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_site_is_whole_and_asks_nothing_of_the_outside(browser, site):
    page, trouble = browser.new_page(), []
    page.route(
        lambda url: not url.startswith(site), lambda r: (trouble.append(r.request.url), r.abort())
    )
    page.on(
        "response", lambda r: r.status >= 400 and "favicon" not in r.url and trouble.append(r.url)
    )
    for path in lessons():
        page.goto(f"{site}notebooks/{path.stem}.html", wait_until="networkidle")
        expect(page.locator("article .math:not(:has(mjx-container))")).to_have_count(0)
        assert page.locator("mjx-container").count() and not page.locator("mjx-merror").count()
        assert "$" not in page.locator("article").text_content()
        assert page.locator("article img").evaluate_all(
            "all => all.length && all.every(i => i.naturalWidth)"
        )
        solution = page.locator("details", has_text="Solution").first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()
        download = page.locator("a.btn-download-source-button").evaluate("link => link.href")
        assert page.request.get(download).body() == path.read_bytes()
    page.locator(".bd-sidebar-primary").get_by_role("link", name="Teacher's guide").click()
    expect(page.locator("article h1")).to_contain_text("Teacher's guide")
    page.goto(f"{site}search.html?q=Datasaurus")
    expect(page.locator("#search-results")).to_contain_text("R²")
    assert trouble == []
