"""A student's notebook as its own kernel can know it: the saved file, and the cells run since.

Marking reads the file. So the file, and not the kernel's memory, says what will be marked.
"""

import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from .answers import Cell, parse

LAG = 5  # seconds. A file that was saved this soon after a cell ran may lack that cell's output.


def saved_with(code: str, folder: Path) -> tuple[Path, bytes] | None:
    """The notebook that holds this code: the kernel's own, or else the one saved last."""
    own = Path(os.environ.get("JPY_SESSION_NAME", "")).name  # It is out of date after a renaming.
    paths = [path for path in folder.glob("*.ipynb") if path.is_file()]
    for path in sorted(paths, key=lambda p: (p.name == own, p.stat().st_mtime), reverse=True):
        with suppress(OSError):
            if code.encode() in (content := path.read_bytes()):
                return path, content
    return None


class Journal:
    """The cells that a kernel has run since it met one paper."""

    def __init__(self, shell: Any, code: str) -> None:
        self.code, self.folder = code, Path.cwd()
        self.running = Cell("", True, shell.history_manager.input_hist_raw[-1], [])
        self._runs = [(time.time(), self.running)]
        self._shown = {cell.id: cell.records for cell in self._saved()[1]}
        saved = (record for records in self._shown.values() for record in records)
        self.recorded = {  # the latest answer to each question
            record["question"]: record["answer"]
            for record in sorted(saved, key=lambda record: record["time"])
            if record["paper"] == code
        }
        shell.events.register("pre_run_cell", self._begin)
        shell.events.register("post_run_cell", self._end)

    def _begin(self, info: Any) -> None:
        self.running = Cell(info.cell_id or "", True, info.raw_cell, [])
        self._runs.append((time.time(), self.running))

    def _end(self, result: Any) -> None:
        if name := self.running.id:
            records, earlier = self.running.records, self._shown.get(name, [])
            if result and not result.success:  # JupyterLab keeps the earlier ones, if need be.
                answered = {record["question"] for record in records}
                records += [record for record in earlier if record["question"] not in answered]
            self._shown[name] = records

    def _saved(self) -> tuple[Path | None, list[Cell]]:
        path, content = saved_with(self.code, self.folder) or (None, b"")
        cells = parse(content).cells
        return path if cells else None, cells

    def now(self) -> tuple[Path | None, list[Cell]]:
        """The notebook's file, if it can be found, and the cells that it will hold once saved."""
        path, saved = self._saved()
        saved_at = path.stat().st_mtime if path else 0
        cells = {cell.id or f"cell {k}": cell for k, cell in enumerate(saved)}
        for k, (when, run) in enumerate(self._runs):
            name = run.id or f"run {k}"
            if when > saved_at:
                cells[name] = run
            elif when > saved_at - LAG and name in cells:
                cells[name] = replace(cells[name], records=run.records)
        return path, list(cells.values())
