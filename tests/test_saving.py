"""No step that a learner is told to take loses an answer, a verdict or a picture."""

import shutil
from base64 import b64decode
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO

import ipywidgets as widgets
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from linfit import explore
from linfit.checking.progress import read_progress
from linfit.drawing import notebook
from linfit.drawing.fallback import HOW_TO_RUN, VIEW
from linfit.homework.recording import MIME
from linfit.starting.copies import first_lesson
from tools.browser import WINDOW
from tools.refresh import keep_only_what_lasts

LESSON = {"linfit": {"lesson": True}}  # as in the first edition
PAPER = {"linfit_homework": {"paper": "abc"}}
CHECKING = "from linfit import explore\nfrom linfit.exercises import check, progress"
RIGHT = 'check("halve the scatter", 200)'
BOOK = "jupyterapp.shell.currentWidget.content"
FINISHED = f"Promise.all({BOOK}.widgets.map(cell => cell.outputArea.future.done)).then(() => true)"
OWN_SLIDER = """\
import matplotlib.pyplot as plt
from ipywidgets import interact
def experiment(noise=6.0):
    plt.plot([0, noise])
    plt.show()
sliders = interact(experiment, noise=(0, 15, 0.5))"""


def saved(lab, name, holds):
    """The file's cells, once it has saved itself in a state for which this holds."""
    for _ in range(300):
        try:
            cells = nbformat.read(lab.folder / name, as_version=4).cells
        except nbformat.reader.NotJSONError:  # It is being written.
            cells = None
        if cells and holds(cells):
            return cells
        lab.page.wait_for_timeout(100)
    pytest.fail(f"The file holds {str(cells)[:2000]}")


def cell(lab, index):
    return lab.page.locator(".jp-Notebook .jp-Cell").nth(index)


def output(lab, index):
    return cell(lab, index).locator(".jp-OutputArea").first


def run(lab, index):
    cell(lab, index).locator(".cm-content").click()
    lab.page.keyboard.press("Control+Enter")


def run_all(lab):
    lab.page.get_by_role("menuitem", name="Run", exact=True).click()
    lab.page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()


def restart(lab, name):
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for(name)


def type_in(lab, index, text):
    cell(lab, index).locator(".cm-content").click()
    lab.page.keyboard.press("Control+End")
    lab.page.keyboard.type(text)


def autosave(lab):
    """Do what JupyterLab's own timer does every two minutes, and wait for the outcome."""
    lab.page.evaluate("jupyterapp.shell.currentWidget.context.save().catch(() => {})")


def notices(lab, words):
    return lab.page.get_by_role("alert").filter(has_text=words)


@contextmanager
def second_tab(lab, name, without_extension=False):
    tab = replace(lab, page=lab.page.context.browser.new_page(viewport=WINDOW))
    url = f"{lab.server['url']}lab/workspaces/second/tree/{name}?reset&token={lab.server['token']}"
    try:
        if without_extension:
            tab.page.route("**/extensions/linfit-course/**", lambda route: route.abort())
        tab.page.goto(url)
        tab.wait_for(name)
        yield tab
    finally:
        tab.page.close()


def pixels(png):
    return plt.imread(BytesIO(b64decode(png)))


def test_a_still_picture_says_what_it_shows_and_what_to_do(monkeypatch):
    monkeypatch.setattr(notebook, "png", lambda scene, caption: caption)
    numbers, note = explore.beat_the_line().fallback()["image/png"]
    assert "S = 23,017" in numbers and "starting position" in note and "Run All Cells" in note


def test_a_stored_lesson_holds_no_widget_and_no_progress():
    def showing(thing):
        return new_code_cell(outputs=[new_output("display_data", thing._repr_mimebundle_())])

    table = new_code_cell("progress()", outputs=[new_output("stream", text="0 of 5")])
    lesson = new_notebook(cells=[showing(explore.two_slices()), showing(widgets.Text()), table])
    keep_only_what_lasts(lesson)
    ours, theirs, progress = [cell.outputs[0].data for cell in lesson.cells]
    assert VIEW not in ours | theirs
    assert "S = 745.08" in ours["text/plain"] and HOW_TO_RUN in theirs["text/plain"]
    assert "0 of 5" not in str(progress) and "Run All Cells" in progress["text/plain"]


def test_an_error_in_one_exercise_costs_only_that_exercise(lab):
    name = first_lesson().name
    lesson = nbformat.read(lab.folder / name, as_version=4)
    exercises = [k for k, c in enumerate(lesson.cells) if "exercise" in c.metadata.get("tags", [])]
    for k in exercises:
        solution = lesson.cells[k + 1].source.split("```python\n")[-1].split("```")[0]
        lesson.cells[k].source = solution + lesson.cells[k].source.splitlines()[-1]
    lesson.cells[exercises[0]].source = "residual = (3\n" + lesson.cells[exercises[0]].source
    nbformat.write(lesson, lab.folder / name)
    lab.open(name)
    run_all(lab)
    cells = saved(lab, name, lambda cells: VIEW not in str(cells) and "model_id" in str(cells[-2]))
    assert "brackets" in str(cells[exercises[0]])
    (progress,) = read_progress(lab.folder, [first_lesson()]).lessons
    assert progress.unsolved == ["1"] and len(progress.solved) == len(exercises) - 1
    expect(lab.explorer()).to_contain_text("price = 120.0")

    lab.page.evaluate(f"{BOOK}.activeCellIndex = {exercises[1]}")
    lab.page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:cut-cell"]').click()
    assert lab.page.evaluate(f"{BOOK}.widgets.length") == len(cells)


def test_any_other_notebook_is_as_it_is_without_the_extension(lab):
    """The kernel cancels only the cells that have reached it, so the error here takes its time."""
    stale = new_code_cell("print('new')", outputs=[new_output("stream", text="the last result")])
    cells = ["import ipywidgets\nipywidgets.Text()", "import time\ntime.sleep(0.5)\n1 / 0", stale]
    state = """() => {
        const {context} = jupyterapp.shell.currentWidget, {kernel} = context.sessionContext.session;
        const all = [jupyterapp.commands, context, context.model, kernel, ...context.model.cells];
        return all.map(it => Object.keys(it).filter(key => it[key] instanceof Function));
    }"""

    def used(tab, name):
        run_all(tab)
        expect(output(tab, 1)).to_contain_text("ZeroDivisionError")
        tab.wait_for(name)
        tab.command("docmanager:save")
        cells = nbformat.read(lab.folder / name, as_version=4).cells
        shown = [[list(o.get("data", [o.output_type])) for o in c.outputs] for c in cells]
        return shown, [c.metadata for c in cells], tab.page.evaluate(state)

    name = lab.begin(*cells)
    shutil.copy(lab.folder / name, lab.folder / "twin.ipynb")
    ours = used(lab, name)
    with second_tab(lab, "twin.ipynb", without_extension=True) as plain:
        assert not plain.page.evaluate("jupyterapp.hasPlugin('linfit-course:notebooks')")
        assert ours == used(plain, "twin.ipynb")
    assert VIEW in ours[0][0][0] and ours[0][2] == []


def test_after_an_error_an_earlier_lab_report_shows_no_result_at_all(lab):
    """Jupyter alone lets the last of many cells run after a quick error."""
    results = ["print(path)"] * 25
    name = lab.begin("path = 'first.csv'", *results, metadata={"linfit": {"edition": 3}})
    lab.run_all()
    assert lab.page.evaluate(f"{BOOK}.model.cells.get(25).outputs.length") == 1
    lab.page.evaluate(f"{BOOK}.model.cells.get(0).sharedModel.source = 'path = ('")
    lab.run_all()
    lab.page.evaluate(FINISHED)
    lab.command("docmanager:save")
    cells = nbformat.read(lab.folder / name, as_version=4).cells
    assert "SyntaxError" in str(cells[0].outputs)
    assert [(cell.outputs, cell.execution_count) for cell in cells[1:]] == [([], None)] * 25


@pytest.mark.parametrize("metadata", [LESSON, {}], ids=["a lesson", "another notebook"])
def test_a_notebook_runs_and_saves_whichever_view_is_closed(lab, metadata):
    name = lab.begin("print(6 * 7", metadata=metadata)
    views = "[...jupyterapp.shell.widgets('main')].filter(view => view.context)"
    for closed, typed, result in [(1, ")", "42"), (0, "; print(7 * 8)", "56")]:
        lab.command("docmanager:clone")
        expect(lab.page.locator(".jp-NotebookPanel")).to_have_count(2)
        lab.page.evaluate(f"{views}[{closed}].close()")
        expect(lab.page.locator(".jp-NotebookPanel")).to_have_count(1)
        type_in(lab, 0, typed)
        run(lab, 0)
        expect(output(lab, 0)).to_contain_text(result)
        if not metadata:
            lab.page.keyboard.press("Control+s")
        saved(lab, name, lambda cells, result=result: result in str(cells[0].outputs))


def test_a_second_tab_never_saves_while_idle_and_overwrites_nothing(lab):
    name = lab.begin("from linfit import explore\nexplore.beat_the_line()", "", metadata=LESSON)
    run_all(lab)
    saved(lab, name, lambda cells: "120.0" in str(cells[0]))
    with second_tab(lab, name) as tab:
        requests = []
        tab.page.on("request", lambda request: requests.append((request.method, request.url)))
        expect(tab.explorer()).to_contain_text("price = 120.0")
        for price in ("119.5", "119.0"):
            lab.explorer().locator(".noUi-handle").first.press("ArrowLeft")
            expect(tab.explorer()).to_contain_text(f"price = {price}")
            autosave(tab)
            saved(lab, name, lambda cells, price=price: price in str(cells[0]))
        type_in(lab, 1, "first")
        saved(lab, name, lambda cells: cells[1].source == "first")

        type_in(tab, 1, "second")
        expect(notices(tab, "changed elsewhere")).to_have_count(1)
        autosave(tab)
        tab.page.keyboard.type(" tab")
        autosave(tab)
        expect(cell(tab, 1)).to_contain_text("second tab")
        assert [url for method, url in requests if method == "PUT" and name in url] == []
        assert notices(tab, "Not saved").count() == 1 and notices(lab, "Not saved").count() == 0
        assert tab.page.locator(".jp-Dialog").count() == 0

        tab.page.keyboard.press("Control+s")  # A save that was asked for may ask in turn.
        tab.page.locator(".jp-Dialog").get_by_role("button", name="Overwrite").click()
        saved(lab, name, lambda cells: cells[1].source == "second tab")
        expect(notices(tab, "Not saved")).to_have_count(0)


def test_a_server_that_has_gone_is_reported_once_and_saving_resumes(lab):
    name, page = lab.begin("", metadata=LESSON), lab.page
    page.route(f"**/api/contents/{name}*", lambda route: route.abort())
    for text in "abc":
        type_in(lab, 0, text)
        autosave(lab)
        expect(notices(lab, "still running")).to_have_count(1)
    assert page.locator(".jp-Dialog").count() == 0
    page.unroute_all()
    type_in(lab, 0, "d")
    saved(lab, name, lambda cells: cells[0].source == "abcd")
    expect(notices(lab, "still running")).to_have_count(0)


def test_a_file_that_cannot_be_written_is_reported_once(lab):
    name, page = lab.begin("", metadata=LESSON), lab.page

    def full_disk(route):
        route.fulfill(status=500) if route.request.method == "PUT" else route.fallback()

    page.route(f"**/api/contents/{name}*", full_disk)
    type_in(lab, 0, "a")
    page.locator(".jp-Dialog").get_by_role("button").last.click()
    type_in(lab, 0, "b")
    autosave(lab)
    expect(notices(lab, "Not saved")).to_have_count(1)
    assert page.locator(".jp-Dialog").count() == 0
    page.unroute_all()
    page.keyboard.press("Control+s")
    saved(lab, name, lambda cells: cells[0].source == "ab")


def test_a_verdict_is_saved_and_outlives_an_error_above_a_restart_and_an_endless_run(lab):
    risky = "import os\nassert not os.path.exists('error')\nwhile os.path.exists('loop'): pass"
    name = lab.begin(CHECKING, risky, RIGHT, metadata=LESSON)
    run_all(lab)
    saved(lab, name, lambda cells: "Correct" in str(cells[2].outputs))

    (lab.folder / "error").touch()
    run_all(lab)
    expect(output(lab, 2)).to_contain_text("a cell above stopped with an error")
    expect(output(lab, 2)).to_contain_text("Correct")

    (lab.folder / "error").rename(lab.folder / "loop")
    run_all(lab)
    expect(output(lab, 2)).to_have_text("")
    lab.command("docmanager:save")
    assert "Correct" in str(nbformat.read(lab.folder / name, as_version=4).cells[2].outputs)
    restart(lab, name)
    expect(output(lab, 2)).to_contain_text("Python stopped before")
    expect(output(lab, 2)).to_contain_text("Correct")

    for _ in range(2):
        run(lab, 2)
        expect(output(lab, 2).get_by_text("needs check from a cell above")).to_have_count(1)
        expect(output(lab, 2)).to_contain_text("Correct")
    assert "Run All Cells" in output(lab, 2).inner_text()


def test_recorded_answers_stand_when_their_working_breaks(lab):
    sources = [
        "from linfit.homework import recorder\nrecord = recorder('abc', 'number ' * 3)",
        "b = 7\nrecord(1, b)",
        "record(2, 1.5)",
        "b = 2.5",
        "record(3, b)",
    ]
    every_error_passes = {"tags": ["raises-exception"]}  # as in the earlier papers
    cells = [new_code_cell(source, metadata=every_error_passes) for source in sources]
    name = lab.begin(*cells, metadata=PAPER)

    def answers_after(index, text, sign):
        type_in(lab, index, text)
        lab.run_all()
        lab.page.evaluate(FINISHED)
        autosave(lab)
        cells = saved(lab, name, lambda cells: sign in str(cells[4].outputs))
        shown = [o.get("data", {}) for cell in cells for o in cell.outputs]
        return [float(data[MIME]["answer"]) for data in shown if MIME in data]

    assert answers_after(0, "", MIME) == [7, 1.5, 2.5]
    assert answers_after(3, " +", "was not run") == [7, 1.5, 2.5]
    type_in(lab, 3, " 1")
    assert answers_after(2, " +", "3.5") == [7, 1.5, 3.5]  # An answer's error stops nothing,
    assert answers_after(1, " +", "was not run") == [7, 1.5, 3.5]  # unless it has working.


def test_pictures_are_kept_as_they_were_left(lab):
    name, page = lab.begin(CHECKING, "explore.beat_the_line()", OWN_SLIDER), lab.page
    run_all(lab)
    expect(output(lab, 2).locator("img")).to_be_attached()
    output(lab, 2).locator(".noUi-handle").first.press("ArrowLeft")
    lab.explorer().locator(".noUi-handle").first.press("ArrowLeft")
    cells = saved(lab, name, lambda c: "119.5" in str(c[1]) and "noise = 5.50" in str(c[2]))
    assert VIEW not in str(cells)
    on_screen = pixels(lab.explorer().locator("canvas").evaluate("c => c.toDataURL()")[22:])
    kept = pixels(cells[1].outputs[0].data["image/png"])
    assert np.array_equal(kept, on_screen) and kept[..., 3].min() == 1  # so a dark theme shows it

    page.reload()  # The kernel is still there, and so the explorer is too.
    lab.wait_for(name)
    lab.explorer().locator(".noUi-handle").first.press("ArrowLeft")
    expect(lab.explorer()).to_contain_text("price = 119.0")
    expect(output(lab, 1)).not_to_contain_text("still picture")
    saved(lab, name, lambda cells: "119.0" in str(cells[1]))

    for lose_the_kernel in (restart, type(lab).open):
        lose_the_kernel(lab, name)
        expect(page.locator(".jp-RenderedImage img")).to_have_count(2)
        expect(page.locator(".jupyter-widgets")).to_have_count(0)
        lab.command("docmanager:save")
        cells = saved(lab, name, lambda cells: "119.0" in str(cells[1]))
        assert "Run All Cells" in cells[1].outputs[1].data["text/plain"]
    run_all(lab)
    expect(lab.explorer()).to_contain_text("price = 120.0")


def test_an_older_copy_shows_no_dead_widget_and_no_stale_progress(lab):
    dead = {VIEW: {"model_id": "gone", "version_major": 2}, "text/plain": "interactive(children="}
    table = new_output("stream", text="1. Beat the line: 0 of 5 solved")
    slider = new_code_cell("interact(f)", outputs=[new_output("display_data", dead)])
    lab.begin(slider, new_code_cell("progress()", outputs=[table]), metadata=LESSON)
    for index in (0, 1):
        expect(output(lab, index)).to_contain_text("choose Run All Cells")
    expect(output(lab, 1)).not_to_contain_text("0 of 5")


def test_keeping_an_output_does_not_make_it_trusted(lab):
    script = {"text/html": "<b>kept</b><script>window.ran = true</script>", "text/plain": "kept"}
    kept = new_code_cell("x", outputs=[new_output("display_data", script)])
    lab.begin("x = 1", kept, metadata=LESSON)
    run(lab, 1)
    expect(output(lab, 1)).to_contain_text("needs x from a cell above")
    expect(output(lab, 1)).to_contain_text("kept")
    assert lab.page.evaluate("window.ran") is None
