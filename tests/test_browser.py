"""The course in real JupyterLab, with a real mouse, in a 1280×720 window."""

import re

import pytest
from playwright.sync_api import expect

from linfit import explore
from linfit.starting.copies import lessons
from linfit.drawing.scenes import WIDTH
from tools.browser import centre

expect.set_options(timeout=30_000)


def picture(explorer):
    return explorer.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def test_the_command_opens_lesson_1_on_loopback_behind_a_token(lab):
    assert lab.server["hostname"] in ("localhost", "127.0.0.1") and lab.server["token"]
    assert lab.page.request.get(f"{lab.server['url']}api/contents").status == 403
    lab.page.goto(f"{lab.server['url']}?token={lab.server['token']}")
    expect(lab.page.get_by_role("heading", name="1. Beat the line")).to_be_visible()


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_a_lesson_reads_well_before_it_is_run_and_then_runs(lab, path):
    outside, page = [], lab.page
    page.on(
        "request",
        lambda r: re.match(r"https?://(?!localhost|127\.0)", r.url) and outside.append(r.url),
    )
    lab.open(path.name)
    expect(page.locator(".jp-RenderedImage img").first).to_be_attached()
    expect(page.locator("mjx-container").first).to_be_attached()
    expect(page.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0)
    assert page.locator("mjx-merror").count() == 0
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    lab.run_all()
    lab.explorer()
    assert page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    assert outside == []


def test_dragging_a_slider_then_saving_and_reopening(lab):
    lab.open("04_noise_and_slope.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    before, box = picture(explorer), explorer.bounding_box()
    x, y = centre(explorer.locator(".noUi-handle").first)
    lab.drag((x, y), (x - 300, y))
    expect(explorer).to_contain_text("β̂ = 2.500")
    expect(explorer).to_contain_text("With no noise")
    assert picture(explorer) != before and explorer.bounding_box() == box
    explorer.locator(".noUi-handle").nth(1).press("ArrowLeft")
    expect(explorer).to_contain_text("β̂ = 2.400")

    lab.command("docmanager:save")
    saved = (lab.folder / "04_noise_and_slope.ipynb").read_text("utf-8")
    assert "widget-view" not in saved and "Explorer: noise and slope" in saved
    assert '"version"' in saved  # which the kernel adds, so this really is JupyterLab's save


def test_dragging_adding_and_removing_a_point(lab):
    lab.open("03_build_the_solver.ipynb")
    lab.run_all()
    explorer = lab.explorer()
    before, box = picture(explorer), explorer.locator("canvas").bounding_box()
    handles, scale = explore.move_the_points().canvas.frame["handles"], box["width"] / WIDTH
    last, *_, first = [(box["x"] + x * scale, box["y"] + y * scale) for x, y in handles[::-1]]
    lab.drag(last, (last[0], box["y"] + box["height"] - 5))
    expect(explorer).to_contain_text("slope = -0.071")
    assert picture(explorer) != before
    lab.page.mouse.click(first[0], last[1])
    expect(explorer).to_contain_text("n = 8")
    lab.page.keyboard.down("Shift")
    lab.page.mouse.click(*first)
    lab.page.keyboard.up("Shift")
    expect(explorer).to_contain_text("n = 7")


def test_every_explorer_fits_the_window_and_is_legible_in_the_dark(lab):
    lab.run_code("from linfit import explore", *(f"explore.{name}()" for name in explore.__all__))
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    room = lab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    for index, name in enumerate(explore.__all__):
        explorer = lab.explorer(index)
        readout = explorer.locator(".linfit-readout")
        expect(readout).to_have_css("color", re.compile(r"rgba?\(255, 255, 255"))
        expect(explorer.locator(".linfit-picture")).to_have_css(
            "background-color", "rgb(255, 255, 255)"
        )
        box = explorer.bounding_box()
        assert box["height"] <= room["height"] and box["x"] + box["width"] <= 1280, name
        for part in (explorer, readout):
            assert part.evaluate("e => e.scrollHeight <= e.clientHeight + 1"), name
            assert part.evaluate("e => e.scrollWidth <= e.clientWidth + 1"), name
    lab.command("apputils:change-theme", theme="JupyterLab Light")


def test_names_stay_text_in_a_fits_display(lab):
    name = r"<b>$\alpha$</b>"
    lab.run_code(
        f"import linfit, pandas\nlinfit.fit(pandas.Series([1, 2, 4], name={name!r}), [1, 3, 4])",
        "from IPython.display import HTML\nHTML('$x$')",
    )
    outputs = lab.page.locator(".jp-OutputArea-output")
    expect(outputs.last.locator("mjx-container")).to_have_count(1)  # so typesetting has happened
    expect(outputs.first).to_contain_text(f"× {name}")
    assert outputs.first.locator("mjx-container").count() == 0
