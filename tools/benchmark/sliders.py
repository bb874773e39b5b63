"""From a control's move to the new picture, in real JupyterLab."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Locator

import linfit
from linfit import explore

from ..browser import Lab, chromium, jupyterlab

MOVES = 10
LARGEST = [  # the explorers that slow down most as they grow
    "move_the_points(*linfit.noisy_line(200)).set(reverse=True)",
    "noise_and_slope().set(n=5000)",
    "shift_the_data().set(power=11)",
    "your_own_data('5000 rows.csv')",
]
RUN = """async sources => {
    const {cells} = jupyterapp.shell.currentWidget.content.model;
    sources.forEach((source, index) => cells.get(index).sharedModel.setSource(source));
    await jupyterapp.commands.execute('notebook:run-all-cells');
}"""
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


def lag(lab: Lab, control: Locator, output: Locator) -> float:
    output.evaluate("element => element.scrollIntoView({block: 'end'})")
    at_top = control.evaluate("e => e.ariaValueNow !== null && e.ariaValueNow === e.ariaValueMax")
    times = []
    for move in range(MOVES + 2):
        lab.page.wait_for_timeout(120)
        arguments = [control.element_handle(), output.element_handle(), move % 2 == at_top]
        times.append(lab.page.evaluate(MOVE, arguments))
    return median(times[2:])


def _ratio(lab: Lab, our_call: str, their_call: str) -> str:
    lab.page.evaluate(RUN, [f"ours({our_call})", f"with_interact({their_call})"])
    explorer, rival = lab.explorer(), lab.page.locator(".widget-interact")
    rival.locator("img").wait_for(state="attached")
    grip = ".moved :is(.noUi-handle, select)"
    ours = lag(lab, explorer.locator(grip), explorer.locator(".linfit-readout"))
    return f"{ours / lag(lab, rival.locator(grip), rival):.2f}"


def table() -> Iterator[list[str]]:
    yield ["Explorer", "Lag ÷ that of `interact`"]
    with chromium() as browser, jupyterlab(browser) as lab:
        shutil.copy(Path(__file__).with_name("rival.py"), lab.folder)
        np.savetxt(lab.folder / "5000 rows.csv", np.c_[linfit.noisy_line(5000)], delimiter=",")
        lab.run_code("import linfit\nfrom linfit.explore import *", "from rival import *")
        for call in [*(f"{name}()" for name in explore.__all__), *LARGEST]:
            yield [f"`{call}`", _ratio(lab, call, call)]
        yield ["No picture, against `read_back()`", _ratio(lab, "empty()", "read_back()")]
