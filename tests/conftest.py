import os

import matplotlib
import matplotlib.pyplot as plt
import pytest

from tools import browser as driver

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def browser():
    if not driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need chromium on the PATH.")
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def lab(browser):
    with driver.jupyterlab(browser) as running:
        yield running


def pytest_collection_modifyitems(items):
    """The longest file goes first, so that the other cores have work while it runs."""
    items.sort(key=lambda item: item.path.name != "test_site.py")
