"""Run the lessons and store their outputs: python -m tools.refresh [NOTEBOOK ...]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget

from linfit.drawing.fallback import HOW_TO_RUN, VIEW
from linfit.starting.copies import notebooks
from linfit.support.languages import ENGLISH, catalogue

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class SilentOutput(OutputWidget):
    """nbclient tells the kernel what `interact` has shown, and may then miss the cell's reply."""

    def sync_state(self) -> None:
        pass


def keep_only_what_lasts(notebook: nbformat.NotebookNode) -> None:
    """No widget outlives this run. Ours bring their own fallback, and any other gets a sentence.

    So does the table of progress, which would be ours and not the learner's. These are the
    sentences of the extension's cells.js, and so the catalogues have them.
    """
    say = catalogue(notebook.metadata.get("linfit", {}).get("language", ENGLISH)).gettext
    for cell in notebook.cells:
        if cell.source == "progress()":
            note = {"text/plain": say(f"Your progress appears here. {HOW_TO_RUN}")}
            cell.outputs = [nbformat.v4.new_output("display_data", note)]
        for output in cell.get("outputs", []):
            view = output.get("data", {}).pop(VIEW, None)
            if view and "linfit" not in view:
                output.data["text/plain"] = say(f"This cell makes a live control. {HOW_TO_RUN}")


def refresh(path: Path) -> None:
    """Keep only what is the same on every run: no timings, versions or widget state."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, timeout=120, record_timing=False, coalesce_streams=True)
    client.widget_registry = {"@jupyter-widgets/output": {"OutputModel": SilentOutput}}
    with TemporaryDirectory() as folder:  # A lesson may save a file where it runs.
        client.execute(cwd=folder)
    keep_only_what_lasts(notebook)
    notebook.metadata = nbformat.from_dict(METADATA | {"linfit": notebook.metadata["linfit"]})
    for cell in notebook.cells:
        for name in set(cell.metadata) - {"tags", "slideshow", "site"}:
            del cell.metadata[name]
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or notebooks():
        refresh(lesson)
        print(f"Refreshed {lesson.name}")
