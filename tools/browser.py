"""Drive a private JupyterLab in Chromium. The browser tests and the benchmark share this."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

# The shell is the same engine with no window around it, and opens a page much sooner.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
TALLEST_EXPLORER = 530  # pixels, so that a slide holds one with its "Try this"
WINDOW: ViewportSize = {"width": 1280, "height": 720}
EXTENSION = Path(__file__).parents[1] / "linfit" / "starting" / "extension"


@contextmanager
def chromium(*options: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        try:
            yield browser
        finally:
            browser.close()


@dataclass
class Lab:
    """A running JupyterLab, its folder, and a browser window on it."""

    folder: Path
    server: dict[str, Any]
    page: Page

    def command(self, name: str, **arguments: Any) -> None:
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def close_all(self) -> None:
        """Close every notebook without saving it, and stop its kernel.

        Loading JupyterLab takes seconds, so the page is loaded only if it shows something else.
        """
        is_ready = "'jupyterapp' in window && !document.querySelector('.jp-Dialog')"
        if not self.page.evaluate(is_ready):
            self.page.goto("about:blank")
            self.page.goto(f"{self.server['url']}lab?reset&token={self.server['token']}")
            self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        self.page.evaluate(
            """async () => {
                const shown = [...jupyterapp.shell.widgets('main')];
                shown.filter(panel => panel.context).forEach(panel => panel.dispose());
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )

    def open(self, name: str) -> None:
        """Open a notebook alone, with a new kernel."""
        self.close_all()
        self.command("docmanager:open", path=name)
        self.wait_for(name)

    def read(self, name: str) -> Locator:
        """Open a notebook alone, with its stored outputs. With no kernel, that is much quicker."""
        self.close_all()
        no_kernel = {"shouldStart": False, "canStart": False}
        self.command("docmanager:open", path=name, kernelPreference=no_kernel)
        notebook = self.page.locator(".jp-NotebookPanel")
        cells = json.loads((self.folder / name).read_bytes())["cells"]
        notebook.locator(".jp-Cell").nth(len(cells) - 1).wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return notebook

    def wait_for(self, name: str) -> None:
        """Wait until this notebook is in front, and its kernel is ready."""
        self.page.wait_for_function(
            """name => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === name && kernel?.connectionStatus === 'connected'
                    && kernel.status === 'idle' && !document.getElementById('jupyterlab-splash');
            }""",
            arg=name,
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def begin(self, *cells: str | NotebookNode, metadata: dict[str, Any] | None = None) -> str:
        """Open a new notebook of these cells, and return its name. A string is a cell of code."""
        notebook = new_notebook(
            cells=[new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        notebook.metadata.update(metadata or {})
        name = f"scratch-{time.time_ns()}.ipynb"
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        return name

    def run_code(self, *cells: str | NotebookNode) -> None:
        """Run some code in a notebook of its own."""
        self.begin(*cells)
        self.run_all()

    def explorer(self, index: int = 0) -> Locator:
        """An explorer, scrolled into view once it has painted."""
        found = self.page.locator(".jp-OutputArea-output > .widget-vbox:has(.linfit)").nth(index)
        found.locator("canvas[aria-label]").wait_for(state="attached")
        # Run All asks the notebook to scroll to its last cell, which happens only once that cell is
        # ready, perhaps in the middle of a drag. A new request to the notebook cancels that one.
        found.evaluate(
            """async element => {
                const notebook = jupyterapp.shell.currentWidget.content;
                const index = notebook.widgets.findIndex(cell => cell.node.contains(element));
                await notebook.scrollToItem(index, 'start');
                await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
                element.scrollIntoView({block: 'center'});
            }"""
        )
        return found

    def present(self) -> None:
        """Go to the top of the notebook, and start its slides."""
        self.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
        self.page.locator(".jp-WindowedPanel-outer").evaluate("element => element.scrollTop = 0")
        self.command("deck:start")
        self.page.locator(".jp-deck-mod-visible").first.wait_for()

    def drag(self, start: tuple[float, float], end: tuple[float, float], steps: int = 8) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=steps)
        self.page.mouse.up()


def centre(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None, "The element is not on the page."
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def free_port() -> int:
    """Servers that start at the same moment would otherwise all try Jupyter's usual port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def jupyterlab(
    browser: Browser,
    python: str = sys.executable,
    settings: dict[str, Any] | None = None,
    arguments: Sequence[str] = (),
) -> Iterator[Lab]:
    """Start the course as a learner does, with the `linfit` command, in a temporary folder.

    `settings` stands for the learner's own Jupyter configuration.
    """
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        app: dict[str, Any] = {"expose_app_in_browser": True, "extension_manager": "readonly"}
        if python == sys.executable:  # An install holds a copy, which may be older than this one.
            shutil.copytree(EXTENSION, home / "extensions" / "linfit-course")
            app["extra_labextensions_path"] = [str(home / "extensions")]
        # Nothing here waits for a kernel to tidy up, or for Node.js to look for something to build.
        config = {"LabApp": app, "KernelManager": {"shutdown_wait_time": 0}, **(settings or {})}
        (home / "labconfig").mkdir()
        (home / "labconfig" / "page_config.json").write_text('{"buildCheck": false}')
        (home / "jupyter_config.json").write_text(json.dumps(config))
        private = {f"JUPYTER_{kind}_DIR": temporary for kind in ("CONFIG", "DATA", "RUNTIME")}
        command = [python, "-m", "linfit", "--no-browser", "--allow-root", f"--port={free_port()}"]
        log = home / "log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [*command, *arguments],
                cwd=home,
                env=os.environ | private,
                stdout=output,
                stderr=output,
            )
        page = browser.new_page(viewport=WINDOW)
        page.set_default_timeout(90_000)
        try:
            deadline = time.monotonic() + 90
            # The server writes this page last, after the file that gives its address.
            while not any(home.glob("jpserver-*-open.html")):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
                time.sleep(0.1)
            server = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield Lab(home / "my-lessons", server, page)
        finally:
            page.close()
            process.terminate()
            process.wait(60)
