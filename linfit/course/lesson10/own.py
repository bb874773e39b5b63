"""Lesson 10: from the learner's own file to a fit, its findings and the code for it."""

from functools import partial
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ... import display, plot
from ...datasets import load_dataset
from ...drawing import marks
from ...drawing.controls import Control, Menu, TextBox, TickBox
from ...drawing.explorer import Button, Explorer, Settings
from ...drawing.fits import fit_marks, thinned, thinning_note
from ...drawing.marks import Axis, Mark, Panel
from ...drawing.notebook import ExplorerWidget
from ...drawing.scenes import Board, Scene
from ...inputs import DataError
from ...tables import read_table
from .analysis import Analysis, Choices, analyse
from .files import Upload, keep_upload, save_new

HEIGHT = 250
SAVE = "save figure"
WIDTHS = [("x", 175, 14), ("y", 175, 14), ("degree", 105, 52), ("leave_out", 165, 66)]
LEGEND = {
    "fitted": "fit",
    "confidence band": "95% confidence band",
    "prediction band": "95% prediction band",
    "highlight": "outlier or leverage",
}


def _scene(analysis: Analysis, note: str) -> Scene:
    model = analysis.fit
    x, y = model.columns[0], model.response
    e = np.zeros(model.n) if model.is_exact else model.residuals
    across, reach = Axis.around(x.name, [x.low, x.high], 0.04), np.abs(e).max() or 1
    left = Panel(across, Axis.around(y.name, [y.low, y.high], 0.2), width=1.3)
    right = Panel(across, Axis.around("residual", [-reach, reach]))
    rows = thinned(x.values, y.values, e)
    flagged = [r for f in analysis.findings if f.kind in ("outlier", "leverage") for r in f.rows]
    ringed = np.array(flagged[:50], dtype=int)
    ringed -= np.searchsorted(model.left_out, ringed)
    shown = [
        *fit_marks(left, model, (across.low, across.high), bands=True),
        Mark(left, "data", x.values[rows], y.values[rows]),
        Mark(left, "highlight", x.values[ringed], y.values[ringed]),
        marks.line(right, "fitted", 0, 0),
        Mark(right, "residual dots", x.values[rows], e[rows]),
    ]
    *words, last = analysis.words
    last = " ".join(filter(None, [last, thinning_note(model.n), note]))
    return Scene(Board([left, right], LEGEND, HEIGHT), shown, [*words, last])


class OwnData(ExplorerWidget):
    """An explorer with a table behind it, and two more pages: the table and the code."""

    def __init__(self, path: str, reading: dict[str, Any]) -> None:
        self.reading = reading
        self.table = pd.DataFrame()
        self.problems: dict[str, str] = {}
        self.analysis: Analysis | None = None
        self.source = self.code = self.saved = ""
        self.preview, self.listing = widgets.HTML(), widgets.HTML()
        self.upload = Upload()
        self.name = widgets.Text(path, description="file name", continuous_update=False)
        self.name.placeholder = "or type one"
        self.menus: dict[str, Control] = {
            "x": Menu("x", None, [None]),
            "y": Menu("y", None, [None]),
            "degree": Menu("degree", 1, range(1, 7)),
            "log_x": TickBox("log x"),
            "log_y": TickBox("log y"),
            "origin": TickBox("through the origin"),
            "leave_out": TextBox("leave out"),
        }
        buttons = {"reload": Button("reload", self._reload), "save": Button(SAVE, self._save)}
        state = {"trouble": "No file yet."}
        super().__init__(Explorer("your own data", self._draw, self.menus, state, buttons, lines=8))
        controls = self.controls
        for name, width, indent in WIDTHS:
            controls[name].layout.width = f"{width}px"
            controls[name].style.description_width = f"{indent}px"

        self.upload.observe(partial(self.act, self._uploaded), "file")
        self.name.observe(partial(self.act, self._load), "value")
        self.name.layout.flex = "1 1 200px"
        *choices, leave_out = controls.values()
        leave_out.placeholder = "rows: 3, 12"
        reload, save = self.buttons.values()
        top = widgets.HBox([self.upload, self.name, reload, leave_out, save])
        top.layout.flex_flow = "row wrap"
        self.bar.children = choices
        pages = [self.canvas, self.preview, self.listing]
        tabs = widgets.Tab(pages, titles=["fit", "table", "code"]).add_class("linfit-pages")
        self.children = [top, self.bar, tabs]
        self.act(self._load)

    def _uploaded(self, now: Settings) -> Settings:
        try:
            self.name.value = keep_upload(self.upload.file).as_posix()
        except (DataError, OSError) as error:
            self.name.value = ""
            return self._adopt(pd.DataFrame(), {}, "") | {"trouble": str(error)}
        return self._load(now)

    def _reload(self, now: Settings) -> Settings:
        """Read the file again, after it has been mended. Keep the choices that still apply."""
        fresh = self._load(now)
        same = not fresh["trouble"] and {now["x"], now["y"]} <= set(self._usable())
        return now | {"trouble": ""} if same else fresh

    def _load(self, now: Settings) -> Settings:
        path = self.name.value.strip().strip('"')  # Windows puts a copied path in quotes.
        if not path:
            return self._adopt(load_dataset("cars"), {}, "linfit.load_dataset('cars'")
        options = "".join(f", {name}={value!r}" for name, value in self.reading.items())
        try:
            return self._adopt(
                (table := read_table(path, **self.reading)),
                table.attrs.get("unreadable", {}),
                f"linfit.read_table({path!r}{options}",
            )
        except DataError as error:
            return self._adopt(pd.DataFrame(), {}, "") | {"trouble": str(error)}

    def _usable(self) -> list[str]:
        table = self.table
        return [name for name in table if table[name].dtype.kind != "O" or name in self.problems]

    def _show(self) -> None:
        self.buttons["save"].description, self.saved = self.saved or SAVE, ""
        super()._show()

    def _adopt(self, table: pd.DataFrame, problems: dict[str, str], source: str) -> Settings:
        self.table, self.problems, self.source = table, problems, source
        head = table.iloc[:10, :30]
        cells = [[str(value)[:40] for value in row] for row in head.itertuples()]
        size = (
            f"{len(table):,} rows and {table.shape[1]} columns. The first rows, as they were read:"
        )
        self.preview.value = (
            size + display.html_table([["row", *head.columns], *cells]) if cells else ""
        )
        usable = self._usable()
        for name in ("x", "y"):
            self.menus[name] = Menu(name, None, [None, *usable])
            self.controls[name].options = usable
        if len(usable) < 2:
            text = ", ".join(name for name in head if name not in usable) or "none"
            return {
                "x": None,
                "y": None,
                "trouble": f"A fit needs two columns of numbers or dates. Text columns: {text}. "
                "Write times of day as minutes since the start.",
            }

        def unlikely(name: str) -> bool:
            counts_rows = table[name].head(10).tolist() == list(range(1, len(head) + 1))
            return counts_rows or name in problems

        x, y = sorted(sorted(usable, key=unlikely)[:2], key=usable.index)
        return {"trouble": "", **vars(Choices(x, y))}

    def _draw(self, trouble: str, **chosen: Any) -> Scene:
        self.analysis, self.code, choices = None, "", Choices(**chosen)
        try:
            if trouble := trouble or str(
                self.problems.get(choices.x) or self.problems.get(choices.y) or ""
            ):
                raise DataError(trouble)
            self.analysis = analyse(self.table, choices)
            unread = f"Choose {', '.join(self.problems)} to see why it could not be read."
            scene = _scene(self.analysis, unread * bool(self.problems))
            only = f", columns={[choices.x, choices.y]!r}" * bool(self.problems)
            imports = ["import numpy as np"] * any("np." in line for line in self.analysis.code)
            show = ["linfit.plot.report(fit)", "print(fit, *linfit.diagnose(fit), sep='\\n')"]
            lines = [*imports, "import linfit", "", f"table = {self.source}{only})"]
            self.code = "\n".join([*lines, *self.analysis.code, *show])
        except DataError as error:
            scene = Scene(Board([], height=HEIGHT), [], [str(error)])
        self.listing.value = f'<pre style="line-height:1.5">{escape(self.code)}</pre>'
        return scene

    def _save(self, now: Settings) -> Settings:
        if self.analysis:
            figure, picture = Figure((8, 3.4), layout="constrained"), BytesIO()
            plot.report(self.analysis.fit, figure.subplots(1, 2))
            figure.savefig(picture, format="png", dpi=200)
            self.saved = f"saved as {save_new(Path('fit.png'), picture.getvalue())}"
        return {}
