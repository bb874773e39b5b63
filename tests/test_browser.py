"""The course in real JupyterLab, with a real mouse, in a 1280×720 window."""

import json
import re
from io import BytesIO
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import expect

import linfit
from linfit import explore
from linfit.starting.copies import lessons
from tools.browser import TALLEST_EXPLORER, centre

expect.set_options(timeout=30_000)


def picture(explorer):
    return explorer.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def pixel(canvas, panel, x, y, index=0):
    """Where a point of the data is in the window."""
    whole, box = canvas.bounding_box(), json.loads(canvas.get_attribute("data-boxes"))[index]
    return (
        whole["x"] + box["left"] + panel.x.share(x) * box["width"],
        whole["y"] + box["top"] + (1 - panel.y.share(y)) * box["height"],
    )


def watch_for_outside_requests(page):
    outside, pattern = [], re.compile(r"https?://(?!localhost|127\.0)")
    page.on("request", lambda request: pattern.match(request.url) and outside.append(request.url))
    return outside


def test_the_command_opens_lesson_1_on_loopback_behind_a_token(lab):
    assert lab.server["hostname"] in ("localhost", "127.0.0.1") and lab.server["token"]
    lab.page.context.clear_cookies()
    assert lab.page.request.get(f"{lab.server['url']}api/contents").status == 403
    lab.page.goto(f"{lab.server['url']}?token={lab.server['token']}")
    expect(lab.page.get_by_role("heading", name="1. Beat the line")).to_be_visible()


def test_every_lesson_reads_well_before_it_is_run(lab):
    """One page and no kernels, to be quick. It is nbval that runs every lesson."""
    outside = watch_for_outside_requests(lab.page)
    lab.page.goto("about:blank")
    for path in lessons():
        notebook = lab.read(path.name)
        cells = json.loads(path.read_text("utf-8"))["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        expect(notebook.locator(".jp-RenderedImage img"), path.name).to_have_count(pictures)
        expect(notebook.locator("mjx-container").first, path.name).to_be_attached()
        expect(notebook.locator(".jp-RenderedMarkdown", has_text="$"), path.name).to_have_count(0)
        assert notebook.locator("mjx-merror").count() == 0, path.name
        assert "model not found" not in notebook.inner_text(), path.name
    assert outside == []


def test_selecting_dragging_adding_and_removing_a_point(lab):
    outside, mouse = watch_for_outside_requests(lab.page), lab.page.mouse
    lab.open("03_build_the_solver.ipynb")
    lab.run_all()
    explorer, panel = lab.explorer(), explore.move_the_points().scene.board.panels[0]
    canvas, before = explorer.locator("canvas"), picture(explorer)

    def at(x, y):
        return pixel(canvas, panel, x, y)

    lab.drag(at(5.05, 5.1), at(5.06, 5.13), steps=2)  # a click, by a hand that is not quite still
    expect(explorer.locator(".widget-readout")).to_have_text(["5.0", "5.0"])
    explorer.locator(".noUi-handle").nth(1).press("ArrowLeft")
    expect(explorer).to_contain_text("slope = 0.690 intercept = 1.533")
    lab.drag(at(9, 8), at(9, -2))
    expect(explorer).to_contain_text("slope = -0.071")
    assert picture(explorer) != before
    mouse.dblclick(*at(1, 9))  # which adds one point
    expect(explorer).to_contain_text("n = 8")
    lab.page.keyboard.down("Shift")
    for x, y in ((8, 9), (1, 2), (3, 9)):  # Only the second is on a point.
        mouse.dblclick(*at(x, y))
    lab.page.keyboard.up("Shift")
    expect(explorer).to_contain_text("n = 7 mean of x = 5.00 mean of y = 4.84")
    assert lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count() == 0
    assert outside == []


@pytest.mark.parametrize("make", [explore.move_the_points, explore.two_sets_of_squares])
def test_a_second_click_on_a_picture_that_is_behind_does_nothing_more(make):
    session = make().session
    start, (panel, x, y) = len(session.settings["points"]), session.frame()["handles"][0]
    for _ in range(2):
        session.gesture("click", panel, 0.1, 0.9)
    assert len(session.settings["points"]) == start + 1
    for _ in range(2):
        session.gesture("shift-click", panel, x, y, handle=0)
    assert len(session.settings["points"]) == start


def test_a_slider_leaves_the_layout_still_and_a_setting_between_steps_stays(lab):
    lab.run_code("from linfit import explore", "explore.noise_and_slope()", "explore.two_slices()")
    explorer = lab.explorer()
    before, box = picture(explorer), explorer.bounding_box()
    x, y = centre(explorer.locator(".noUi-handle").first)
    lab.drag((x, y), (x - 300, y))
    expect(explorer).to_contain_text("With no noise")
    assert picture(explorer) != before and explorer.bounding_box() == box

    explorer, same = lab.explorer(1), explore.two_slices()
    for name in ["alpha", "beta"] * 8:
        same.buttons[name].click()
        explorer.get_by_role("button", name=same.buttons[name].description).click()
        expect(explorer.locator(".linfit-readout")).to_have_text(same.readout)


def test_no_slider_reports_a_move_that_the_learner_did_not_make(lab):
    lab.run_code(
        "from linfit import explore\n"
        "line = explore.beat_the_line([0.0132, 0.0171, 0.0293], [-4e9, 1e9, 7.1e9])\n"
        "sliders, heard = [line.controls['intercept'], line.controls['slope']], []\n"
        "for slider in sliders:\n"
        "    slider.set_state = heard.append\n"
        "line",
        "for k in range(98):\n"
        "    line.set(**{name: slider.min + k / 97 * (slider.max - slider.min)\n"
        "                for name, slider in zip(line.controls, sliders)})",
        "print('moves heard:', len(heard))",
    )
    explorer = lab.explorer()
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    lab.command("notebook:run-cell")
    explorer.locator(".noUi-handle").first.press("ArrowLeft")
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 2")
    lab.command("notebook:run-cell")
    expect(lab.page.locator(".jp-OutputArea-output").last).to_have_text("moves heard: 1")


def test_every_explorer_fits_a_wide_and_a_narrow_window_and_is_legible_in_the_dark(lab):
    lab.run_code("from linfit import explore", *(f"explore.{name}()" for name in explore.__all__))
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        for width in (1280, 768):
            lab.page.set_viewport_size({"width": width, "height": 720})
            for index, name in enumerate(explore.__all__):
                explorer = lab.explorer(index)
                readout = explorer.locator(".linfit-readout")
                expect(readout).to_have_css("color", re.compile(r"rgba?\(255, 255, 255"))
                explorer.locator("canvas").hover()  # which waits for its size to settle
                box = explorer.bounding_box()
                assert box["x"] + box["width"] <= width, name
                assert box["height"] <= TALLEST_EXPLORER or width == 768, name
                for part in (explorer, readout):
                    assert part.evaluate("e => e.scrollHeight <= e.clientHeight + 1"), name
                    assert part.evaluate("e => e.scrollWidth <= e.clientWidth + 1"), name
                tracks = [track.bounding_box() for track in explorer.locator(".noUi-base").all()]
                panels = json.loads(explorer.locator("canvas").get_attribute("data-boxes"))
                assert min(part["width"] for part in tracks + panels) >= 120, name
    finally:
        lab.page.set_viewport_size({"width": 1280, "height": 720})
        lab.command("apputils:change-theme", theme="JupyterLab Light")


def test_the_canvas_alone_on_a_phone(browser):
    """canvas.js with no notebook: stacked panels, marks in their places, and a finger."""
    session = explore.beat_the_line([1, 2, 3], [0, 3, 0]).set(intercept=1, slope=0).session
    left, right = session.scene.board.panels
    folder = Path(linfit.__file__).with_name("drawing")
    page = browser.new_page(viewport={"width": 390, "height": 700}, has_touch=True)
    page.set_content("<body style='height: 2000px'><div></div>")
    page.add_style_tag(path=folder / "canvas.css")
    script = (folder / "canvas.js").read_text("utf-8")
    page.add_script_tag(content=f"{script}\nwindow.Picture = Picture;", type="module")
    page.wait_for_function("'Picture' in window")
    page.evaluate(
        """text => {
            const bytes = (key, value) => key === 'xy' ? new Uint8Array(value) : value;
            window.gestures = [];
            new Picture(document.querySelector('div'), gesture => gestures.push(gesture))
                .show(...JSON.parse(text, bytes));
        }""",
        json.dumps([session.board(), session.frame()], default=list),
    )
    canvas = page.locator("canvas")
    assert pixel(canvas, right, right.x.low, right.y.high, 1)[1] > pixel(canvas, left, 1, -1)[1]

    image = np.round(255 * plt.imread(BytesIO(page.screenshot()))[..., :3])
    x, top = map(round, pixel(canvas, left, 2, 3))
    side = round(pixel(canvas, left, 2, 1)[1]) - top
    assert image[top, x].tolist() == [0x22] * 3
    tinted = np.ptp(image[top + 8], axis=1) > 20  # a row through the largest square alone
    assert tinted.sum() == pytest.approx(side, abs=3)

    def swipe(x, y, distance):
        steps = [("touchStart", y), *[("touchMove", y + distance * k / 4) for k in range(1, 5)]]
        for kind, at in steps:
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": at}]}
            )
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    finger = page.context.new_cdp_session(page)
    x, y = pixel(canvas, *session.scene.handles[1])
    swipe(x - 15, y, -side / 4)
    last = page.evaluate("gestures.splice(0).at(-1)")
    assert (last["kind"], last["handle"], page.evaluate("scrollY")) == ("drag", 1, 0)
    assert left.y.at(last["y"]) == pytest.approx(1.5, abs=0.05)
    swipe(*pixel(canvas, left, 2, 0), -80)
    page.wait_for_function("scrollY > 0")
    assert page.evaluate("gestures") == []
    page.close()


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
