"""The site in Chromium: what a first visit downloads, and how soon its explorer is live."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from linfit.starting.copies import first_lesson

from ..browser import chromium
from ..site import runtime
from ..site.serving import serving

ROUNDS = 3
PATIENCE = 180_000  # milliseconds
LIVE = "document.querySelector('.live-explorer fieldset:enabled') && performance.now()"
# The least that a page could do to have NumPy in a worker.
BARE_PAGE = """<!doctype html><script>
new Worker("worker.js", {type: "module"}).onmessage = () => window.started = performance.now();
</script>"""
BARE_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const numpy = fetch("numpy.zip").then(response => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await numpy, "zip");
pyodide.runPython("import numpy");
postMessage("started");"""


def _add_bare_page(folder: Path) -> None:
    shutil.copytree(runtime.fetched(), folder)
    (folder / "index.html").write_text(BARE_PAGE)
    (folder / "worker.js").write_text(BARE_WORKER)


def _time_until(browser: Browser, address: str, condition: str) -> float:
    """With nothing in the browser's cache."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address, wait_until="commit")
        return page.wait_for_function(condition, timeout=PATIENCE).json_value()


def table() -> Iterator[list[str]]:
    from ..site.pages import build  # which needs the site extra

    yield ["Measure", "Result", "Aim: at most"]
    with TemporaryDirectory() as temporary:
        build(folder := Path(temporary))
        _add_bare_page(folder / "bare")
        with serving(folder) as server, chromium() as browser:
            ours = f"{server.address}notebooks/{first_lesson().stem}.html", LIVE
            bare = f"{server.address}bare/index.html", "window.started"
            _time_until(browser, *ours)  # The server compresses each file at its first request.
            megabytes = sum(size for _, size in server.sent) / 1e6
            _time_until(browser, *bare)
            ratios = [
                _time_until(browser, *ours) / _time_until(browser, *bare) for _ in range(ROUNDS)
            ]
    yield ["First visit, to lesson 1 (MB)", f"{megabytes:.1f}", "12"]
    yield ["Opening lesson 1 to a live explorer ÷ bare start", f"{median(ratios):.2f}", "1.5"]
