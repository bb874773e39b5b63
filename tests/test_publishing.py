"""The site, which needs the optional extra of the same name."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from linfit.starting.copies import lessons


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
