"""One Chromium and one JupyterLab for each worker, and how the tests are shared out."""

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


def turn(item):
    """Where a test stands in the queue, and the name of any group that shares its worker.

    The tests that use JupyterLab mostly wait for it. So one worker starts on them at once, while
    the others keep the cores busy. The site's go last, each to whoever is free.
    """
    file = item.nodeid.partition("::")[0]
    if not uses(item, "browser"):
        return 1, file  # A notebook's cells share a kernel, and a module's tests their fixtures.
    if "test_site" in file:
        return 3, ""
    return (2, file) if "test_slides" in file else (0, "jupyterlab")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: turn(item)[0])
    for item in items:
        if group := turn(item)[1]:
            item.add_marker(pytest.mark.xdist_group(group))
