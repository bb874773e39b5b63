"""The site's pages in Chromium."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from site_reader import (
    PAGES,
    PATIENCE,
    PHONE,
    address,
    agrees,
    answer_question,
    beside,
    built,
    next_question,
    page_with,
    part,
    practice,
    reader,
    run_code,
    says,
    shows,
    solutions,
    start_code,
    type_numbers,
    verdict,
    visit,
)

from linfit import course, diagnose, fit
from linfit.checking.kinds import Choice, Value
from linfit.checking.verdict import correct
from linfit.drawing import controls
from linfit.drawing.session import Session
from linfit.exercises import EXERCISES, judge, mystery
from linfit.starting import copies
from tools.site import runtime

# Runs a module as Windows would, where the registry says that a script is plain text.
ON_WINDOWS = """import mimetypes, runpy, sys
mimetypes._mimetypes_read_windows_registry = lambda add: add("text/plain", ".js")
mimetypes.knownfiles.clear()
mimetypes.init()
runpy.run_module(sys.argv.pop(1), run_name="__main__")"""


def is_all_in_sight(explorer):
    """Below the theme's bar are every control, the picture at a useful size, and the readout."""
    page = explorer.page
    bar = page.locator(".bd-header-article").bounding_box()["height"]
    explorer.evaluate("(e, bar) => scrollBy(0, e.getBoundingClientRect().top - bar)", bar)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    hidden = explorer.locator("input, select, button, canvas, .linfit-readout").evaluate_all(
        """all => all.filter(element => {
            const {left, right, top, bottom} = element.getBoundingClientRect();
            const corners = [[left + 6, top + 3], [right - 6, bottom - 3]];
            return corners.some(at => document.elementFromPoint(...at) !== element);
        }).map(element => element.outerHTML)"""
    )
    assert hidden == []
    for panel in json.loads(explorer.locator("canvas").get_attribute("data-boxes")):
        assert panel["width"] >= 100 and panel["height"] >= 80


def explorers_in(path):
    """Each live explorer's name, and what makes it as the lesson's cell asks."""
    live = course.explorers()
    for cell in nbformat.read(path, as_version=4).cells:
        if (call := re.match(r"explore\.(\w+)(\(.*\))", cell.source)) and call[1] in live:
            yield call[1], partial(live[call[1]], **eval(f"dict{call[2]}"))


def move_everything(explorer, session):
    """Use every control from the keyboard, and press every button."""
    seen = set()
    for name, control in session.explorer.controls.items():
        element, now = explorer.locator(f"[name={name}]:enabled"), session.positions[name]
        if isinstance(control, controls.Slider):
            key = "ArrowLeft" if now == control.high else "ArrowRight"
            value = control.position(now + control.step * (1 if key == "ArrowRight" else -1))
        elif isinstance(control, controls.OneOf):
            index = list(control.options).index(now)
            keys = ("Up", "Down") if isinstance(control, controls.Menu) else ("Left", "Right")
            key, value = f"Arrow{keys[index == 0]}", control.options[abs(index - 1)]
        else:
            key, value = "Space", not now
        element.press(key)
        session.set(**{name: value})
        agrees(explorer, session)
        is_all_in_sight(explorer)
        seen.add(session.readout)
    for name, button in session.explorer.buttons.items():
        explorer.get_by_role("button", name=button.label, exact=True).click()
        session.press(name)
        agrees(explorer, session)
        seen.add(session.readout)
    assert len(seen) > 1
    for size in ({"width": 390, "height": 844}, PHONE["viewport"]):
        explorer.page.set_viewport_size(size)
        is_all_in_sight(explorer)


def answer_wrongly_and_rightly(exercise, name, solution):
    kind = EXERCISES[name]
    right = repr(correct(kind.why))
    if isinstance(kind, Choice):
        for letter in (min(kind.mistakes), kind.right):
            button = exercise.locator(f"button[value={letter}]")
            assert len(button.inner_text()) > 4  # It holds the option's words.
            button.click()
            assert verdict(exercise) == repr(judge(name, letter))
        if "linfit." not in solution:
            return
    elif isinstance(kind, Value):
        for numbers in (np.ravel(kind.right) * 7.0 + 1, np.ravel(kind.right)):
            assert type_numbers(exercise, *numbers) == repr(judge(name, numbers))
    else:
        exercise.get_by_role("button", name="Run and check").click()
        assert verdict(exercise).startswith(("Not attempted yet.", "Not fixed yet.")), name
    assert run_code(exercise, solution) == right, name
    assert exercise.locator("canvas:visible").count() == solution.count("plot."), name


def practise(page, lessons):
    """Answer beside an ordinary Practice that has the page's own seed."""
    box = practice(page)
    ours = beside(page, lessons)
    for _ in range(sum(map(len, course.questions(lessons).values())) if lessons else 3):
        question = ours.question
        shows(box.locator(".live-question"), f"Lesson {ours.lesson}. {question.text}")
        assert box.locator("canvas").is_visible() == bool(question.picture)
        assert box.locator("textarea").is_visible() == question.text.endswith("])")
        wrong = min(question.answer.mistakes) if question.options else "-98765"
        for typed in (wrong, str(question.answer.right)):
            answer_question(page, ours, typed)
        box.get_by_text("Show solution").click()
        shows(box.locator(".live-verdict"), f"Solution. {ours.solution()}")
        next_question(page, ours)
    says(box, ours.tally)


def reads_well(page, path):
    article = page.locator("article")
    expect(article.locator(".math:not(:has(mjx-container))")).to_have_count(0, timeout=PATIENCE)
    assert page.locator("mjx-container").count() and not page.locator("mjx-merror").count()
    assert "$" not in article.text_content()
    assert article.locator("img").evaluate_all(
        "all => Promise.all(all.map(i => i.decode())).then(() => true)"
    )
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "Run All" not in " ".join(article.locator(".cell_output").all_inner_texts())
    download = page.locator("a.btn-download-source-button").evaluate("link => link.href")
    assert page.request.get(download).body() == path.read_bytes()


@pytest.mark.parametrize("lesson", PAGES)
def test_a_lesson_does_what_its_notebook_does_on_a_phone(page, server, lesson):
    visit(page, address(server, lesson))
    reads_well(page, PAGES[lesson])
    for name, make in explorers_in(PAGES[lesson]):
        move_everything(part(page, name), Session(make()))
    stills = page.locator("h2 + .live-note", has_text="install")
    code = PAGES[lesson].read_text("utf-8")
    assert stills.count() == ("interact(" in code or "explore.your_own_data(" in code)
    for name, solution in solutions(PAGES[lesson]):
        answer_wrongly_and_rightly(part(page, name), name, solution)
    practise(page, [lesson] if lesson in course.all_questions() else [])


def test_the_front_page_is_dragged_by_finger_and_mouse_and_leads_on(page, server):
    visit(page, f"{server.address}index.html")
    explorer = part(page, "beat_the_line")
    explorer.locator("fieldset:enabled").wait_for()
    canvas, session = explorer.locator("canvas"), Session(course.explorers()["beat_the_line"]())
    canvas.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    touch = page.context.new_cdp_session(page)

    def by_finger(start, end):
        for kind, places in (("Start", [start]), ("Move", [end]), ("End", [])):
            points = [{"x": x, "y": y} for x, y in places]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def by_mouse(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()

    for drag in (by_finger, by_mouse):
        before, corner = session.readout, canvas.bounding_box()
        panel, x, y = session.frame()["handles"][1]
        box = json.loads(canvas.get_attribute("data-boxes"))[panel]
        across = corner["x"] + box["left"] + x * box["width"]
        down = corner["y"] + box["top"] + (1 - y) * box["height"]
        drag((across, down), (across, down - 32))
        session.gesture("drag", panel, x, y + 32 / box["height"], handle=1)
        assert session.readout != before and canvas.bounding_box() == corner
        shows(explorer.locator(".linfit-readout"), session.readout)

    page.get_by_role("link", name="Start lesson 1").click()
    page.wait_for_url(address(server, 1))
    part(page, "beat_the_line").locator("fieldset:enabled").wait_for()


def test_a_readers_own_code_and_their_next_visit(page, server):
    markup = "<img src=x onerror=alert(1)>"
    visit(page, address(server, 3))
    solved = dict(solutions(PAGES[3]))
    centre, dot, line = (part(page, name) for name in ("centre", "dot product", "least squares"))
    assert "Finish that exercise first" in run_code(line, solved["least squares"])

    # The editor indents, and a later exercise calls what the reader wrote.
    dot.locator("textarea").fill("")
    page.keyboard.type("def dot(u, v):\nreturn sum(a * b for a, b in zip(u, v))")
    page.keyboard.press("Shift+Enter")
    assert verdict(dot).startswith("Correct")
    run_code(centre, solved["centre"].replace("value - middle", "value + middle"))
    assert run_code(line, solved["least squares"]).startswith("Not yet")
    run_code(centre, solved["centre"])
    assert run_code(line, solved["least squares"]).startswith("Correct")

    # So it does their variables. It is not stopped by code above that is broken, or never run.
    uses_start = solved["dot product"].replace("total = 0", "total = start")
    assert run_code(dot, f"start = 0\nprint('from above')\n{uses_start}").startswith("Correct")
    assert "brackets do not pair up" in run_code(centre, "def centre(values:")
    centre.locator("textarea").fill("while True: pass")
    assert run_code(line, solved["least squares"]).startswith("Correct")
    expect(line.locator(".live-output")).to_be_empty()
    run_code(line, "dot([1, 2], [3])")
    shows(line.locator(".live-output"), re.compile("^Line 6 of exercise 3: IndexError"))
    run_code(centre, solved["centre"])
    run_code(line, "np.cov = linfit.fit = 3")
    assert run_code(line, "np.cov([1, 3])\n" + solved["least squares"]).startswith("Correct")
    shows(line.locator(".live-output"), "array(2.)")

    explorer, numbers, slope = (
        part(page, name) for name in ("move_the_points", "table by hand", "mend the slope")
    )
    # A double click adds one point, though both clicks come before Python's reply.
    explorer.locator("canvas").dblclick(position={"x": 150, "y": 70})
    says(explorer.locator(".linfit-readout"), re.compile(r"^n\s=\s8"))

    # This lesson does not import plot, and the page's advice is to use it.
    assert "plot.data" in run_code(slope, "import matplotlib.pyplot as plt\nplt.hist([1])")
    height = part(page, "galton's prediction")
    run_code(height, "plot.data(parent, child)")
    expect(height.locator("canvas")).to_be_visible()

    assert "does not have linfit.lab" in run_code(slope, "from linfit import lab")
    assert "does not have sympy" in run_code(slope, "import sympy")
    assert "does not have pandas.read_csv" in run_code(slope, "import pandas\npandas.read_csv")
    assert "brackets do not pair up" in run_code(slope, "x = (1")
    assert "stopped with an error" in run_code(slope, "raise SystemExit")
    assert "stopped with an error" in run_code(slope, "def f():\n    f()\nf()")
    run_code(slope, f"print({markup!r})\n1 / 0")
    says(slope.locator(".live-output"), f"{markup}\nLine 2: ZeroDivisionError")
    assert numbers.locator("form label").all_inner_texts() == ["my_intercept", "my_slope"]
    assert type_numbers(numbers, "", "1").startswith("Not attempted yet")
    assert not type_numbers(numbers, "8.9", "1.3").startswith("Correct")
    assert type_numbers(numbers, "8.9", "——1.3").startswith(
        "Correct"
    )  # Shift and minus, in Chinese
    assert type_numbers(numbers, "5 + 1,3 × 3", "−26/20").startswith("Correct")
    assert run_code(dot, "1 / 0").startswith("Not yet")  # It still counts as solved.

    page.reload()
    expect(numbers.locator("input").last).to_have_value("−26/20", timeout=PATIENCE)
    expect(centre.locator("textarea")).to_have_value(solved["centre"])
    assert verdict(line).startswith("Correct") and not slope.locator("img").count()
    says(slope.locator(".live-output"), markup)
    expect(height.locator("canvas")).to_be_visible()
    assert page.context.cookies() == []

    visit(page, page_with(server, "mystery("))
    row = page.locator(".live-progress tr", has_text="3. Build the solver")
    says(row, f"4 of {len(solved)}")
    assert row.locator("a").evaluate("link => link.href") == address(server, 3)
    case = mystery(1)
    best = fit(np.log(case.x), np.log(case.y))
    code = part(page, "mystery").locator("textarea").input_value()
    assert run_code(part(page, "mystery"), code).startswith("Not attempted yet")
    conclusion = "curvature", round(float(best.slope), 4), round(best.standard_errors.item(1), 4)
    code = re.sub(r"mystery\(\d+\)", "mystery(1)", code)
    code = code.replace("fault = ...", "linfit.diagnose(fit)\nfault = ...")
    for answer in (1, *conclusion):
        code = code.replace("...", repr(answer), 1)
    unseen = code.replace("case.conclude", "kept = case.conclude")
    assert "on a line of its own" in run_code(part(page, "mystery"), unseen)
    for version in (code, f"{code}\nprint(1)", f"{code}\n1 / 0"):
        assert run_code(part(page, "mystery"), version) == repr(case.conclude(*conclusion))
        says(part(page, "mystery").locator(".live-output"), repr(diagnose(fit(case.x, case.y))))
    says(part(page, "mystery").locator(".live-output"), "ZeroDivisionError")
    practise(page, [])
    question = practice(page).inner_text()
    page.reload()
    page.locator(".live-question").wait_for()
    assert practice(page).inner_text() == question


def test_an_endless_loop_is_stopped_and_what_waited_for_it_goes_on(browser, server):
    with reader(browser, server) as page:
        visit(page, address(server, 3))
        explorer, numbers, slope = (
            part(page, name) for name in ("move_the_points", "table by hand", "mend the slope")
        )
        session = Session(course.explorers()["move_the_points"]())
        names = {button.label: name for name, button in session.explorer.buttons.items()}
        explorer.get_by_role("button", name="remove point").click()
        session.press(names["remove point"])
        agrees(explorer, session)
        for _ in range(2):
            start_code(slope, "while True:\n    print('again')")
        explorer.get_by_role("button", name="next point").click()
        session.press(names["next point"])
        numbers.get_by_role("button", name="Check", exact=True).click()
        stop = page.get_by_role("button", name="Stop my code")
        expect(stop).to_be_in_viewport(timeout=PATIENCE)
        stop.click()
        assert verdict(numbers).startswith("Not attempted yet")
        says(slope.locator(".live-verdict"), "Your code was stopped")
        expect(page.locator(".live-status")).to_be_hidden()
        agrees(explorer, session)


def test_a_question_with_data_has_an_editor_for_working(page, server):
    visit(page, address(server, 13))
    ours, box = beside(page, [13]), practice(page)
    while "Vx/(K + x)" not in ours.question.text or "np.array" not in ours.question.text:
        next_question(page, ours)
        says(box, ours.question.text)
    editor, output = box.locator("textarea"), box.locator(".live-output")
    code = editor.input_value() + (
        "V, K = y[-1], 2\nfor _ in range(20):\n"
        "    columns = np.column_stack([x / (K + x), -V * x / (K + x) ** 2])\n"
        "    step = linfit.fit(columns, y - V * x / (K + x), intercept=False)\n"
        "    V, K = [V, K] + step.coefficients\n"
        "plot.data(x, y)\nprint(K)"
    )
    editor.fill("import scipy.optimize")
    editor.press("Shift+Enter")
    says(output, "does not have scipy.optimize")
    editor.fill(code)
    page.reload()
    expect(editor).to_have_value(code, timeout=PATIENCE)
    box.get_by_role("button", name="Run the code").click()
    expect(box.locator(".live-working canvas")).to_be_visible(timeout=PATIENCE)
    answer_question(page, ours, output.text_content().strip())
    says(box, "1 of 1.")
    next_question(page, ours)
    expect(output).to_be_empty()
    assert "columns" not in editor.input_value()


@pytest.mark.parametrize("lost", [".wasm", "numpy.zip", "worker.js", "exercise.js"])
def test_the_text_stays_readable_when_python_fails(browser, server, monkeypatch, lost):
    monkeypatch.setattr(server, "withheld", lost)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address(server, 1))
        says(page.locator(".live-status"), "Python could not be loaded")
        expect(page.locator("article h1")).to_be_visible()
        expect(page.locator(".live-explorer :is(canvas, img)")).to_be_visible()
        solution = page.locator("details", has_text="Solution").first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()
        if lost != "exercise.js":
            part(page, "one residual").get_by_role("button", name="Check", exact=True).click()
            says(part(page, "one residual"), "Python could not be loaded")
        expect(page.locator(".live-status")).to_be_visible()


def test_the_guides_the_pages_to_read_and_the_search_need_no_python(browser, server):
    with reader(browser, server) as page:
        server.sent.clear()
        page.goto(f"{server.address}README.html")
        for title in ("Teacher's guide", "A page to read"):
            page.locator(".bd-sidebar-primary").get_by_role("link", name=title).click()
            says(page.locator("article h1"), title)
        says(page.locator(".cell_output"), "its stored output")
        expect(page.locator(".cell_output .live-sentence")).to_have_css("white-space", "pre-wrap")
        says(page.locator(".live-note"), "install the course")

        results = page.locator("#search-results li")
        lessons = dict.fromkeys(["r2", "R squared", "R²", "r^2", "R-squared", "Datasaurus"], "R²")
        lessons |= dict.fromkeys(["chi squared", "χ²"], "Error bars") | {"ddof": "Build the solver"}
        lessons |= {"multicollinearity": "Losing digits", "goodness of fit": "R²"}
        for query, lesson in lessons.items():
            page.keyboard.press("Control+k")
            box = page.locator("dialog[open] input")
            icon = page.locator("dialog[open] i").bounding_box()
            assert icon["x"] + icon["width"] <= box.bounding_box()["x"]
            box.fill(query)
            with page.expect_navigation():
                box.press("Enter")
            assert lesson in results.first.locator("a").text_content(), query
            expect(results.filter(has_text="\\(")).to_have_count(0, timeout=PATIENCE)
        page.goto(f"{server.address}search.html?q=<img src=x onerror=alert(1)>")
        says(page.locator("#search-results"), "No section has all of these words")
        assert not [path for path, _ in server.sent if "_live" in path]


def test_install_the_course_leads_to_a_download_that_is_the_course(page, server, tmp_path):
    page.goto(address(server, 1))
    page.locator("article").get_by_role("link", name="install the course").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the course").click()
    ZipFile(download.value.path()).extractall(tmp_path)
    folder = tmp_path / "linfit-course"
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    with ZipFile(next(folder.glob("dist/*.whl"))) as wheel:
        packed = set(wheel.namelist())
    package = [path for path in copies.PACKAGE.rglob("[!.]*.*") if path.suffix != ".pyc"]
    assert {path.relative_to(runtime.ROOT).as_posix() for path in package} <= packed
    assert {f"linfit/lessons/{path.name}" for path in copies.notebooks()} <= packed
    assert (folder / "start.py").read_bytes() == (runtime.ROOT / "start.py").read_bytes()


@contextmanager
def on_windows(*command):
    """A server's address."""
    command = [sys.executable, "-u", "-c", ON_WINDOWS, *map(str, command)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=runtime.ROOT, text=True, **pipes) as process:
        try:
            yield re.search(r"http://[\d.:]+/", process.stdout.readline())[0]
        finally:
            process.terminate()


def test_the_preview_works_where_pythons_own_server_does_not(browser, tmp_path_factory):
    site = built(tmp_path_factory)
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        with on_windows("http.server", "-b", "127.0.0.1", "-d", site, 0) as url:
            page.goto(url)
            says(page.locator(".live-status"), "Python could not be loaded")
        with on_windows("tools.site.preview", site, "--port", 0) as url:
            visit(page, url)
