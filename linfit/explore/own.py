"""Lesson 10: from the learner's own file to a fit, its findings and the code for it."""

from functools import lru_cache, partial
from html import escape
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from .. import display, marks, plot
from ..datasets import load_dataset
from ..inputs import DataError
from ..marks import Mark
from ..tables import Problems, read_columns
from .analysis import Analysis, Choices, analyse
from .canvas import Scene, board, frame_axes, settle
from .explorer import Explorer, Settings, menu, tick_box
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


@lru_cache(4)
def _board(x: tuple[str, float, float], y: tuple[str, float, float]) -> tuple[Figure, Any]:
    figure, (left, right) = board([1.3, 1], LEGEND, HEIGHT)
    frame_axes(left, x, y)
    frame_axes(right, x, ("residual", -1.15, 1.15))
    # The residuals' scale changes with the model, so its numbers are marks. These hold their place.
    right.set_yticks([-1, 0, 1], [" " * 14] * 3)
    for ax in (left, right):
        ax.locator_params(axis="x", nbins=5)
    settle(figure)
    return figure, (left, right)


def _scene(analysis: Analysis, note: str) -> Scene:
    model = analysis.fit
    x, y = model.columns[0], model.response
    x_pad, y_pad = [(c.high - c.low) if c.varies else c.size or 1 for c in (x, y)]
    span = x.low - 0.04 * x_pad, x.high + 0.04 * x_pad
    names = [name if len(name) <= 30 else f"{name[:29]}…" for name in (x.name, y.name)]
    figure, (left, right) = _board(
        (names[0], *span), (names[1], y.low - 0.2 * y_pad, y.high + 0.2 * y_pad)
    )
    e = model.residuals * (not model.is_exact)
    rows = plot.thinned(x.values, y.values, e)
    reach = float(f"{np.abs(e).max():.2g}") or 1
    flagged = [r for f in analysis.findings if f.kind in ("outlier", "leverage") for r in f.rows]
    ringed = np.array(flagged[:50], dtype=int)
    ringed -= np.searchsorted(model.left_out, ringed)
    shown = [
        *plot.fit_marks(left, model, span, bands=True),
        Mark(left, "data", x.values[rows], y.values[rows]),
        Mark(left, "highlight", x.values[ringed], y.values[ringed]),
        marks.line(right, "fitted", 0, 0),
        Mark(right, "residual dots", x.values[rows], e[rows] / reach),
        *[Mark(right, "label", span[0], k, display.number(k * reach, 2)) for k in (-1, 0, 1)],
    ]
    *words, last = analysis.words
    return Scene(
        figure, shown, [*words, " ".join(filter(None, [last, plot.thinning_note(model.n), note]))]
    )


class OwnData(Explorer):
    """An explorer with a table behind it, and two more pages: the table and the code."""

    def __init__(self, path: str, reading: dict[str, str]) -> None:
        self.reading = reading
        self.table = pd.DataFrame()
        self.problems: Problems = {}
        self.analysis: Analysis | None = None
        self.source = self.code = self.saved = ""
        self.preview, self.listing = widgets.HTML(), widgets.HTML()
        self.blank = Figure((8, HEIGHT / 100), 100, facecolor="white")
        self.upload = Upload()
        self.name = widgets.Text(path, description="file name", continuous_update=False)
        self.name.placeholder = "or type one"
        controls = {
            "x": menu("x", []),
            "y": menu("y", []),
            "degree": menu("degree", range(1, 7)),
            "log_x": tick_box("log x"),
            "log_y": tick_box("log y"),
            "origin": tick_box("through the origin"),
            "leave_out": widgets.Text(description="leave out", continuous_update=False),
        }
        for name, width, indent in WIDTHS:
            controls[name].layout.width = f"{width}px"
            controls[name].style.description_width = f"{indent}px"
        state = {"trouble": "No file yet."}
        super().__init__(
            "your own data",
            self._draw,
            controls,
            state=state,
            buttons={"reload": self._reload, SAVE: self._save},
            lines=8,
        )

        self.upload.observe(partial(self._respond, self._uploaded), "file")
        self.name.observe(partial(self._respond, self._load), "value")
        self.name.layout.flex = "1"
        *choices, leave_out = controls.values()
        leave_out.placeholder = "rows: 3, 12"
        reload, save = self.buttons.values()
        top = widgets.HBox([self.upload, self.name, reload, leave_out, save])
        self.bar.children = choices
        pages = [self.canvas, self.preview, self.listing]
        tabs = widgets.Tab(pages, titles=["fit", "table", "code"]).add_class("linfit-pages")
        self.children = [top, self.bar, tabs]
        self._respond(self._load)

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
        same = not fresh["trouble"] and {now["x"], now["y"]} <= set(self.controls["x"].options)
        return now | {"trouble": ""} if same else fresh

    def _load(self, now: Settings) -> Settings:
        path = self.name.value.strip().strip('"')  # Windows puts a copied path in quotes.
        if not path:
            return self._adopt(load_dataset("cars"), {}, "linfit.load_dataset('cars'")
        options = "".join(f", {name}={value!r}" for name, value in self.reading.items())
        try:
            return self._adopt(
                *read_columns(path, **self.reading), f"linfit.read_table({path!r}{options}"
            )
        except DataError as error:
            return self._adopt(pd.DataFrame(), {}, "") | {"trouble": str(error)}

    def _adopt(self, table: pd.DataFrame, problems: Problems, source: str) -> Settings:
        self.table, self.problems, self.source = table, problems, source
        head = table.iloc[:10, :30]
        cells = [[str(value)[:40] for value in row] for row in head.itertuples()]
        size = (
            f"{len(table):,} rows and {table.shape[1]} columns. The first rows, as they were read:"
        )
        self.preview.value = (
            size + display.html_table([["row", *head.columns], *cells]) if cells else ""
        )
        usable = [name for name in table if table[name].dtype.kind != "O" or name in problems]
        self.controls["x"].options = self.controls["y"].options = usable
        if len(usable) < 2:
            text = ", ".join(name for name in head if name not in usable) or "none"
            return {
                "trouble": f"A fit needs two columns of numbers or dates. Text columns: {text}. "
                "Write times of day as minutes since the start."
            }

        def unlikely(name: str) -> bool:
            counts_rows = table[name].head(10).tolist() == list(range(1, len(head) + 1))
            return counts_rows or name in problems

        x, y = sorted(sorted(usable, key=unlikely)[:2], key=usable.index)
        return {"trouble": "", **vars(Choices(x, y))}

    def _draw(self, trouble: str, **chosen: Any) -> Scene:
        self.analysis, self.code, choices = None, "", Choices(**chosen)
        self.buttons[SAVE].description, self.saved = self.saved or SAVE, ""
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
            scene = Scene(self.blank, [], [str(error)])
        self.listing.value = f'<pre style="line-height:1.5">{escape(self.code)}</pre>'
        return scene

    def _save(self, now: Settings) -> Settings:
        if self.analysis:
            figure, picture = Figure((8, 3.4), layout="constrained"), BytesIO()
            plot.report(self.analysis.fit, figure.subplots(1, 2))
            figure.savefig(picture, format="png", dpi=200)
            self.saved = f"saved as {save_new(Path('fit.png'), picture.getvalue())}"
        return {}


def your_own_data(path: str | PathLike[str] = "", **reading: str) -> OwnData:
    """Upload or name a file, and fit two of its columns. With no file, it shows the cars data.

    `encoding`, `decimal` and `sheet` mean what they do in read_table.
    """
    return OwnData(str(path), reading)
