"""What the tests of the site share: one build, one Python, and the things that a reader does.

The build needs the optional extra `site`, and Node.js with npm. conftest.py offers the fixtures.
"""

import json
import os
import re
import time
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from linfit import course
from linfit.checking.practice import Practice
from linfit.starting import copies
from tools.site import translations
from tools.site.serving import serving

PATIENCE = 120_000
PAGES = {int(path.name[:2]): path for path in copies.lessons()}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "color_scheme": "dark"}

# Python takes seconds to start. So one page keeps the site's worker running, and each English page
# of the same browser is given a Worker that passes its requests on to that one.
KEEP_PYTHON = """([address, files]) => new Promise((started, failed) => {
    const [worker, asking] = [new Worker(address, {type: "module"}), []];
    window.channel = new BroadcastChannel("python");
    channel.onmessage = ({data: [id, request]}) => (asking.push(id), worker.postMessage(request));
    worker.onmessage = ({data}) => {
        if (data.state) ({ready: started, failed})[data.state]?.();
        else channel.postMessage([asking.shift(), data]);
    };
    worker.postMessage(files);
})"""
BORROW_PYTHON = """if (/^\\/some\\/folder\\/(index|notebooks)/.test(location.pathname))
window.Worker = class {
    id = Math.random();
    channel = new BroadcastChannel("python");
    postMessage(message) {
        this.channel.onmessage = ({data: [id, data]}) => id === this.id && this.onmessage({data});
        if (Array.isArray(message)) this.channel.postMessage([this.id, message]);
        else setTimeout(() => this.onmessage({data: {state: "ready"}}));
    }
}"""


def build_with_a_page_to_read(folder):
    from tools.site.pages import build

    printed = new_output("stream", text="its stored output")
    cells = [new_markdown_cell("# A page to read"), new_code_cell("1 / 0", outputs=[printed])]
    metadata = nbformat.read(PAGES[1], as_version=4).metadata
    extra = folder / "to_read.ipynb"
    for language in map(translations.folder, translations.offered()):
        (folder / language).mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / language / extra.name)
    with pytest.MonkeyPatch.context() as patch:
        notebooks = [*copies.notebooks(), extra]
        patch.setattr(copies, "notebooks", lambda: notebooks)
        build(folder / "site")


def built(tmp_path_factory):
    """The site's folder. The first process to ask builds it, and any other waits for that."""
    pytest.importorskip("myst_nb", reason="The site extra is not installed.")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built"
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 900
        while not (folder / "over").exists() and time.monotonic() < deadline:
            time.sleep(0.5)
    else:
        try:
            build_with_a_page_to_read(folder)
        finally:
            (folder / "over").touch()
    assert (folder / "site" / "index.html").exists(), "The site was not built."
    return folder / "site"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(built(tmp_path_factory)) as running:
        yield running


@contextmanager
def watched(context, server):
    """A new page. It must ask nothing of another host, and raise no error."""
    page, asked, errors = context.new_page(), [], []
    listeners = {
        "request": lambda it: asked.append(it.url),
        "weberror": lambda it: errors.append(it),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    try:
        yield page
    finally:
        for event, listener in listeners.items():
            context.remove_listener(event, listener)
    assert [url for url in asked if not url.startswith((server.address, "data:"))] == []
    assert [one.error for one in errors] == [] and set(server.missing) <= {"/favicon.ico"}


@contextmanager
def reader(browser, server, **device):
    """A new visitor, whose pages start their own Python."""
    with browser.new_context(reduced_motion="reduce", **device) as context:
        context.set_default_timeout(PATIENCE)
        with watched(context, server) as page:
            yield page


def downloads(html):
    """The address of a page's worker, and the files that it is told to fetch."""
    script, files = re.search(r"""src="[./]*(\S*)start\.js" data-files='(.*?)'""", html).groups()
    return f"{script}worker.js", json.loads(files)


@pytest.fixture(scope="session")
def started(browser, server):
    """The page that keeps Python running, with the files of every lesson."""
    with browser.new_context(reduced_motion="reduce", **PHONE) as context:
        context.set_default_timeout(PATIENCE)
        keeper = context.new_page()
        context.add_init_script(BORROW_PYTHON)
        keeper.goto(f"{server.address}install.html")
        wanted = [downloads(keeper.request.get(address(server, n)).text()) for n in PAGES]
        files = {name: size for _, some in wanted for name, size in some.items()}
        keeper.evaluate(KEEP_PYTHON, [wanted[0][0], files])
        yield keeper


@pytest.fixture
def page(started, server):
    """A phone with no answers, whose Python has started. Its code cannot be stopped."""
    try:
        with watched(started.context, server) as new:
            yield new
    finally:
        for other in started.context.pages[1:]:
            other.close()
        started.evaluate("localStorage.clear()")


def address(server, lesson):
    return f"{server.address}notebooks/{PAGES[lesson].stem}.html"


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("html:is([data-python=ready], [data-python=failed])")
    assert page.locator("html").get_attribute("data-python") == "ready"
    page.wait_for_selector(".live-answers button")  # the last part to be built


def part(page, name):
    """By XPath, since Playwright's own CSS search is slow among a lesson's formulas."""
    return page.locator(f'//div[@data-name="{name}"]')


def practice(page):
    return page.locator('//div[@data-kind="practice"]')


def shows(locator, text):
    expect(locator).to_have_text(text, timeout=PATIENCE)


def says(locator, text):
    expect(locator).to_contain_text(text, timeout=PATIENCE)


def verdict(exercise):
    line = exercise.locator(".live-verdict[data-outcome]:not([data-outcome=''])")
    return line.text_content()


def type_numbers(exercise, *texts):
    boxes = exercise.locator("form input").all()
    assert len(boxes) == len(texts)
    for box, text in zip(boxes, texts):
        box.fill(str(text))
    boxes[-1].press("Enter")
    return verdict(exercise)


def start_code(exercise, code):
    if not exercise.locator("textarea").is_visible():
        exercise.get_by_text("Or work it out in Python").click()
    exercise.locator("textarea").fill(code)
    exercise.get_by_role("button", name="Run and check").click()


def run_code(exercise, code):
    start_code(exercise, code)
    return verdict(exercise)


def solutions(path):
    cells = nbformat.read(path, as_version=4).cells
    for cell, following in zip(cells, cells[1:]):
        if "exercise" in cell.metadata.get("tags", []):
            solution = following.source.partition("<summary>Solution</summary>")[2]
            name = re.search(r'check\("(.*?)"', cell.source)[1]
            yield name, re.search(r"```python\n(.*?)```", solution, re.DOTALL)[1]


def agrees(explorer, session):
    readout = explorer.locator(".linfit-readout")
    expect(explorer).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
    assert readout.text_content().replace("\xa0", " ") == session.readout.replace("\xa0", " ")


def page_with(server, text):
    """The address of the first lesson whose code has this text, such as an exercise's name."""
    for number, path in PAGES.items():
        cells = nbformat.read(path, as_version=4).cells
        if any(cell.cell_type == "code" and text in cell.source for cell in cells):
            return address(server, number)
    raise LookupError(text)


def stored(page):
    """Each record in the browser's storage, by its name."""
    records = page.evaluate("({...localStorage})")
    ours = (key for key in records if key.startswith("linfit "))
    return {key.split(" ", 2)[2]: json.loads(records[key]) for key in ours}


def beside(page, lessons):
    """An ordinary Practice with the seed of the page's open round of these lessons."""
    page.locator(".live-question").wait_for()
    kinds = course.questions(lessons)
    names = [kind.__name__ for some in kinds.values() for kind in some]
    rounds = [one for one in stored(page).values() if not one.get("closed")]
    (seed,) = (one["seed"] for one in rounds if one.get("kinds") == names)
    return Practice(kinds, seed)


def answer_question(page, ours, typed):
    box = practice(page)
    shows(box.locator(".live-question"), f"Lesson {ours.lesson}. {ours.question.text}")
    if ours.question.options:
        box.locator(f"button[value={typed}]").click()
    else:
        box.locator("form input").fill(typed)
        box.locator("form input").press("Enter")
    shows(box.locator(".live-verdict"), repr(ours.answer(typed)))


def next_question(page, ours):
    box = practice(page)
    box.get_by_role("button", name="Next question").click()
    ours.another()
    expect(box.locator(".live-verdict")).to_be_empty(timeout=PATIENCE)
