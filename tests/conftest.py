"""One Chromium and one JupyterLab for each core, and how the tests are shared out."""

import gc
import os
import shutil

import matplotlib
import matplotlib.pyplot as plt
import pytest
from playwright.sync_api import expect
from site_reader import page, server, started  # noqa: F401

from linfit.starting.copies import copy_lessons
from tools import browser as driver

matplotlib.use("agg")
expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need chromium on the PATH.")
    # A test leaves a page too soon to gain from the time that goes into optimising its code.
    lazy = "--js-flags=--no-maglev --no-turbofan --wasm-tiering-budget=500000000"
    with driver.chromium(lazy) as running:
        yield running


@pytest.fixture(scope="session")
def shared_lab(browser):
    with driver.jupyterlab(browser) as running:
        yield running


@pytest.fixture
def lab(shared_lab, request):
    """JupyterLab with no notebook open, in a folder that holds only fresh copies of the lessons."""
    shared_lab.close_all()
    for path in shared_lab.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    copy_lessons(shared_lab.folder)
    failures = request.session.testsfailed
    yield shared_lab
    shared_lab.page.set_viewport_size(driver.WINDOW)
    if request.session.testsfailed > failures:  # The page may be in any state, so leave it.
        shared_lab.page.goto("about:blank")


def pytest_collection_finish():
    gc.freeze()  # The libraries and the tests stay to the end, so no search for garbage needs them.


def uses(item, fixture):
    return fixture in getattr(item, "fixturenames", ())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file stays on one core, since a notebook's cells share a kernel and a module's tests their
    fixtures. But a test in a browser is long, so it goes to whichever core is free.

    Those go last, because Playwright keeps an event loop running, which no other test expects.
    One of the site's leads them, and builds the site while the other cores have work.
    """
    for item in items:
        if not uses(item, "browser"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    builder = next((i for i in items if uses(i, "browser") and uses(i, "server")), None)
    items.sort(key=lambda i: (uses(i, "browser"), i is not builder, uses(i, "server")))
