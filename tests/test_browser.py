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
from tools.browser import TALLEST_EXPLORER, centre

WHITE = re.compile(r"rgba?\(255, 255, 255")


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


def a_slider_leaves_the_layout_still(lab, explorer):
    before, box = picture(explorer), explorer.bounding_box()
    x, y = centre(explorer.locator(".noUi-handle").first)
    lab.drag((x, y), (x - 300, y), steps=3)
    expect(explorer).to_contain_text("With no noise")
    assert picture(explorer) != before and explorer.bounding_box() == box


def a_number_box_agrees_with_its_picture(explorer):
    same, readout = explore.noise_and_slope().set(noise=0), explorer.locator(".linfit-readout")
    for name, typed, key, value, shown in [
        ("noise", "1,5", "Enter", 1.5, "1.5"),
        ("noise", "0", "Tab", 0, "0.0"),
        ("noise", "99", ".linfit-readout", 15, "15.0"),
        ("slope", "－０．５", "Tab", -0.5, "-0.5"),
        ("n", "45", ".noUi-handle", 50, "50"),
        ("noise", "six", "Tab", 15, "15.0"),
    ]:
        label = same.controls[name].description
        slider = explorer.locator(
            ".widget-slider", has=explorer.page.get_by_text(label, exact=True)
        )
        box = slider.locator(".widget-readout")
        box.fill(typed)
        box.press(key) if key[0] != "." else explorer.locator(key).first.click()
        words = same.set(**{name: value}).readout
        expect(readout).to_contain_text(words if typed != "six" else "cannot be read")
        expect(box).to_have_text(re.compile(f"^{shown}0*$".replace("-", "[-−]")))


def a_setting_between_steps_stays(explorer):
    same = explore.two_slices()
    for name in ["alpha", "beta"] * 4:
        same.buttons[name].click()
        explorer.get_by_role("button", name=same.buttons[name].description).dispatch_event("click")
        expect(explorer.locator(".linfit-readout")).to_have_text(same.readout)


def test_sliders_and_their_number_boxes(lab):
    lab.run_code(
        "from linfit import explore\nexplore.noise_and_slope()",
        "explore.two_slices()",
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
    a_slider_leaves_the_layout_still(lab, first := lab.explorer())
    a_number_box_agrees_with_its_picture(first)
    a_setting_between_steps_stays(lab.explorer(1))

    # No slider reports a move that the learner did not make.
    explorer = lab.explorer(2)
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 3")
    lab.command("notebook:run-cell")
    explorer.locator(".noUi-handle").first.press("ArrowLeft")
    lab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 4")
    lab.command("notebook:run-cell")
    expect(lab.page.locator(".jp-OutputArea-output").last).to_have_text("moves heard: 1")


MEASURE = """async explorer => {
    const [canvas, readout] = explorer.querySelectorAll('.linfit canvas, .linfit-readout');
    while (canvas.width !== canvas.clientWidth) await new Promise(requestAnimationFrame);
    const {right, height} = explorer.getBoundingClientRect();
    const spills = e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
    const tracks = [...explorer.querySelectorAll('.noUi-base')].map(e => e.getBoundingClientRect());
    const widths = [...tracks, ...JSON.parse(canvas.dataset.boxes)].map(part => part.width);
    const colour = getComputedStyle(readout).color;
    return [right, height, [explorer, readout].some(spills), Math.min(...widths), colour];
}"""


def test_every_explorer_fits_a_wide_and_a_narrow_window_and_is_legible_in_the_dark(lab):
    odd = r"<b>$\alpha$</b>"
    lab.run_code(
        "import linfit, pandas\nfrom linfit import explore",
        *(f"explore.{name}()" for name in explore.__all__),
        f"linfit.fit(pandas.Series([1, 2, 4], name={odd!r}), [1, 3, 4])",
        "from IPython.display import HTML\nHTML('$x$')",
    )
    outputs = lab.page.locator(".jp-OutputArea-output")
    expect(outputs.last.locator("mjx-container")).to_have_count(1)  # so typesetting has happened
    expect(outputs.nth(-2)).to_contain_text(f"× {odd}")  # A name in a fit's display stays text.
    assert outputs.nth(-2).locator("mjx-container").count() == 0

    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(lab.page.locator(".linfit-readout").first).to_have_css("color", WHITE)
        for width in (1280, 768):
            lab.page.set_viewport_size({"width": width, "height": 720})
            for index, name in enumerate(explore.__all__):
                right, height, spills, narrowest, colour = lab.explorer(index).evaluate(MEASURE)
                assert right <= width and not spills and narrowest >= 120, name
                assert height <= TALLEST_EXPLORER or width == 768, name
                assert WHITE.match(colour), name
    finally:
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
