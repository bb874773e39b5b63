"""What a saved notebook holds, and what a learner sees on coming back to it."""

import asyncio
from copy import deepcopy

import ipywidgets as widgets
import nbformat
import pytest
from playwright.sync_api import expect

from linfit import explore
from linfit.drawing import notebook
from linfit.drawing.fallback import HOW_TO_RUN, WidgetWithFallback
from linfit.starting.saving import VIEW, LiveWidgets
from tools.refresh import drop_widget_views

expect.set_options(timeout=30_000)


def shown(*things):
    """What a browser sends to be saved, with each thing as the output of one cell."""
    cells = [
        {"metadata": {"trusted": True}, "outputs": [{"data": thing._repr_mimebundle_()}]}
        for thing in things
    ]
    return {"type": "notebook", "path": "a.ipynb", "content": {"cells": [*cells, {}]}}


def data(model, cell=0):
    return model["content"]["cells"][cell]["outputs"][0]["data"]


def saved(model):
    server, file = LiveWidgets(), deepcopy(model)
    server.before_save(model=file, path="/a.ipynb")
    return server, deepcopy(file)


def test_our_widgets_leave_their_fallback_and_a_learners_own_are_untouched():
    model = shown(explore.two_slices(), WidgetWithFallback(), widgets.IntSlider())
    _, file = saved(model)
    assert set(data(file, 0)) == {"image/png", "text/plain"}
    assert list(data(file, 1)) == ["text/plain"] and HOW_TO_RUN in data(file, 1)["text/plain"]
    assert data(file, 2) == data(model, 2) and VIEW in data(file, 2)


def test_a_still_picture_says_what_it_shows_and_what_to_do(monkeypatch):
    monkeypatch.setattr(notebook, "png", lambda scene, caption: caption)
    numbers, note = explore.beat_the_line().fallback()["image/png"]
    assert "S = 23,017" in numbers and "starting position" in note and "Run All Cells" in note


@pytest.mark.parametrize("change", [None, "kernel", "path", "outputs"])
def test_a_widget_comes_back_only_to_the_same_output_and_kernel(change):
    model = shown(WidgetWithFallback())
    if change == "kernel":
        data(model)[VIEW]["linfit"]["started"] -= 60
    server, file = saved(model)
    file["content"]["cells"][0]["metadata"]["trusted"] = False
    if change == "path":
        file["path"] = "copy.ipynb"
    if change == "outputs":
        data(file)["text/html"] = "<b>put here by another program</b>"

    async def read_later(content):
        return deepcopy(file)

    now, later = server.restoring(lambda content: deepcopy(file)), server.restoring(read_later)
    assert now(content=True) == asyncio.run(later(content=True)) == (file if change else model)


def test_a_stored_lesson_holds_no_widget():
    model = shown(explore.two_slices(), widgets.IntSlider())
    lesson = nbformat.from_dict(model["content"])
    drop_widget_views(lesson)
    ours, theirs = [cell.outputs[0].data for cell in lesson.cells[:2]]
    assert VIEW not in ours | theirs
    assert "S = 745.08" in ours["text/plain"] and HOW_TO_RUN in theirs["text/plain"]


def test_reloading_restarting_and_obeying_the_still_picture(lab):
    name, page = "01_beat_the_line.ipynb", lab.page
    lab.open(name)
    lab.command("notebook:run-all-cells")
    lab.explorer().locator(".noUi-handle").first.press("ArrowLeft")
    expect(lab.explorer()).to_contain_text("price = 119.5")
    lab.command("docmanager:save")
    text = (lab.folder / name).read_text("utf-8")
    assert "widget-view" not in text and "Explorer: beat the line" in text
    assert '"version"' in text  # which the kernel adds, so this really is JupyterLab's save

    page.reload()
    lab.wait_for(name)
    lab.explorer().locator(".noUi-handle").first.press("ArrowLeft")
    expect(lab.explorer()).to_contain_text("price = 119.0")

    duplicate = """async name => {
        const { contents } = jupyterapp.serviceManager;
        return JSON.stringify(await contents.get((await contents.copy(name, '')).path));
    }"""
    assert VIEW not in page.evaluate(duplicate, name)  # A copy will not share this kernel.

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.command("docmanager:save")
    page.reload()
    lab.wait_for(name)
    cell = page.locator(".jp-CodeCell", has_text="explore.beat_the_line()")
    expect(cell.locator(".jp-RenderedImage img")).to_be_attached()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(cell).to_contain_text("price = 120.0")
