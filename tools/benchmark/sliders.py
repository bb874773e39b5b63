"""From a control's move to the new picture, in real JupyterLab."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import numpy as np
from playwright.sync_api import Locator

import linfit
from linfit import explore

from ..browser import Lab, centre, chromium, jupyterlab

MOVES = 20
CROWD = "(*linfit.noisy_line(200))"
# What makes an explorer as large as it gets. For any other, its largest n does, if it has an n.
LARGEST = {
    "beat_the_line": f"{CROWD}.set(reveal=True)",
    "move_the_points": f"{CROWD}.set(reverse=True)",
    "two_sets_of_squares": CROWD,
    "walk_downhill": "().set(rate=0.008, step=1900)",
    "choose_the_degree": "().set(n=120, degree=12)",
    "shift_the_data": "().set(power=11)",
    "your_own_data": "('largest.csv')",
}
# The control that is moved, where it is not the explorer's first slider.
MOVED = {"walk_downhill": "step", "your_own_data": "degree"}

# Move the control one notch. Stop the clock after the first frame that holds the new picture.
MOVE = """async ([control, output, forward]) => {
    const old = output.querySelector('img')?.src;
    const changed = new Promise(done => {
        const watcher = new MutationObserver(() => {
            const image = output.querySelector('img');
            if (image ? image.src === old : !output.matches('.linfit-readout')) return;
            watcher.disconnect();
            done(image?.decode());
        });
        watcher.observe(output, {childList: true, subtree: true});
    });
    const start = performance.now();
    if (control.tagName === 'SELECT') {
        control.selectedIndex += forward ? 1 : -1;
        control.dispatchEvent(new Event('change', {bubbles: true}));
    } else {
        control.dispatchEvent(new KeyboardEvent('keydown', {key: forward ? 'Right' : 'Left'}));
    }
    await changed;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""
WATCH = """readout => {
    window.times = {};
    new MutationObserver(() => requestAnimationFrame(() => times.drawn = performance.now()))
        .observe(readout, {childList: true});
    addEventListener('mouseup', () => times.released = performance.now(), true);
}"""


def lag(lab: Lab, control: Locator, output: Locator) -> float:
    output.evaluate("element => element.scrollIntoView({block: 'end'})")
    at_top = control.evaluate("e => e.ariaValueNow !== null && e.ariaValueNow === e.ariaValueMax")
    times = []
    for move in range(MOVES + 2):
        lab.page.wait_for_timeout(120)
        arguments = [control.element_handle(), output.element_handle(), move % 2 == at_top]
        times.append(lab.page.evaluate(MOVE, arguments))
    return median(times[2:])


def _settling(lab: Lab, handle: Locator, readout: Locator) -> float:
    """Seconds from letting go, after a fast drag to and fro, to the last change of picture."""
    handle.scroll_into_view_if_needed()
    readout.evaluate(WATCH)
    x, y = centre(handle)
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    for offset in (-90, 90, -90, 40):
        lab.page.mouse.move(x + offset, y, steps=15)
    lab.page.mouse.up()
    lab.page.wait_for_timeout(1500)
    return max(float(lab.page.evaluate("times.drawn - times.released")), 0) / 1000


def _compare(lab: Lab, name: str, moved: str, size: str) -> tuple[float, float | None]:
    make = f"explore.{name}{size}"
    lab.run_code(
        "import linfit\nfrom linfit import explore\nfrom rival import with_interact",
        f"ours = {make}\nours.controls['{moved}'].add_class('moved')\nours",
        f"with_interact({make}, '{moved}')",
    )
    readout, rival = lab.explorer().locator(".linfit-readout"), lab.page.locator(".widget-interact")
    rival.locator("img").wait_for(state="attached")
    grip = ".noUi-handle, select"
    control = lab.page.locator(".moved").locator(grip)
    ratio = lag(lab, control, readout) / lag(lab, rival.locator(grip), rival)
    return ratio, None if name == "your_own_data" else _settling(lab, control, readout)


def cases(name: str) -> tuple[str, list[str]]:
    """The control to move, and what to write after the explorer's name for each size."""
    controls = getattr(explore, name)().controls
    sliders = widgets.FloatSlider | widgets.SelectionSlider
    moved = MOVED.get(name) or next(key for key in controls if isinstance(controls[key], sliders))
    if name in LARGEST:
        return moved, ["()", LARGEST[name]]
    if moved != "n" and isinstance(controls.get("n"), widgets.SelectionSlider):
        return moved, ["()", f"().set(n={controls['n'].options[-1][1]})"]
    return moved, ["()"]


def table() -> Iterator[list[str]]:
    yield ["Explorer", "Default size", "Largest size", "Final after a drag (s)"]
    with chromium() as browser, jupyterlab(browser) as lab:
        shutil.copy(Path(__file__).with_name("rival.py"), lab.folder)
        np.savetxt(lab.folder / "largest.csv", np.transpose(linfit.noisy_line(5000)), delimiter=",")
        for name in explore.__all__:
            moved, sizes = cases(name)
            results = [_compare(lab, name, moved, size) for size in sizes]
            ratios = [f"{ratio:.2f}" for ratio, _ in results] + ["–"]
            waits = [wait for _, wait in results if wait is not None]
            yield [f"`{name}`", *ratios[:2], f"{max(waits):.2f}" if waits else "–"]
