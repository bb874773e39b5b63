"""Lesson 10: from the learner's own file to a fit, its findings and the code for it."""

from dataclasses import fields, replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any, Self

import ipywidgets as widgets

from ...drawing.controls import Control, Menu, TextBox, TickBox
from ...drawing.explorer import Button, Explorer, Settings
from ...drawing.fits import thinning_note
from ...drawing.notebook import ExplorerWidget
from ...drawing.scenes import Board, Scene
from ...inputs import DataError
from ...support.display import literal
from ...support.languages import deferred, sentences, tr, tr_as
from ...tables.options import Doubt, Options
from . import pictures, previews
from .analysis import Analysis, analyse
from .files import UPLOADS, Upload, keep_upload, save_new
from .importing import ImportControls
from .source import Source, load
from .variables import Choices

SAVE = deferred("save figure")
TABS = ["fit", "table", "file", "lab", "code"]
WIDTHS = [("x", 175, 14), ("y", 175, 14), ("degree", 105, 52), ("leave_out", 165, 66)]
EXAMPLES = {
    "leave_out": deferred("rows: 3, 12"),
    "expected": deferred("from theory, such as 9.81"),
    "readings": deferred("one or more readings: 4.6 4.7"),
    "reading_sigma": deferred("of each reading, if y has error bars"),
}
READING = {field.name for field in fields(Options)} - {"columns"}


class OwnData(ExplorerWidget):
    """An explorer with a file behind it, and tabs that show how the file was read."""

    def __init__(self, path: str, reading: dict[str, Any]) -> None:
        self.source = Source("", trouble=DataError("No file yet."))
        self.analysis: Analysis | None = None
        self.trouble: DataError | None = None
        self.remark = self.saved = self.last_upload = ""
        self.first_options = Options(**reading)  # for the learner's first file, and no other
        self.menus: dict[str, Control] = {
            "x": Menu("x", None, [None]),
            "y": Menu("y", None, [None]),
            "degree": Menu(tr("degree"), 1, range(1, 7)),
            "log_x": TickBox(tr("log x")),
            "log_y": TickBox(tr("log y")),
            "origin": TickBox(tr("through the origin")),
            "leave_out": TextBox(tr("leave out")),
            "sigma": Menu(tr("uncertainty of y"), "", [""], [tr("none")]),
            "expected": TextBox(tr("expected slope")),
            "readings": TextBox(tr("unknown's y")),
            "reading_sigma": TextBox(tr("its uncertainty")),
        }
        self.upload, self.importing = Upload(label=tr("upload a file")), ImportControls(self.set)
        self.name = widgets.Text(path, description=tr("file name"), continuous_update=False)
        self.message, self.answers = widgets.HTML(), widgets.HBox()
        self.notice = widgets.VBox([self.message, self.answers]).add_class("linfit-notice")
        self.preview, self.file_view, self.listing = [
            widgets.HTML().add_class("linfit-listing") for _ in range(3)
        ]
        self.tabs, self.unfitted = widgets.Tab(), widgets.VBox()
        buttons = {
            "reload": Button(tr("reload"), self._reload),
            "save": Button(tr(SAVE), self._save),
        }
        state = {"tab": "fit"}
        title = tr("your own data")
        super().__init__(Explorer(title, self._draw, self.menus, state, buttons, lines=4))
        self._arrange()
        self.upload.observe(partial(self.act, self._uploaded), "file")
        self.name.observe(partial(self.act, self._named), "value")
        self.tabs.observe(lambda change: self.set(tab=TABS[change.new]), "selected_index")
        self.act(self._named)

    def _arrange(self) -> None:
        controls, (reload, save) = self.controls, self.buttons.values()
        controls |= self.importing.controls
        for name, width, indent in WIDTHS:
            controls[name].layout.width = f"{width}px"
            controls[name].style.description_width = f"{indent}px"
        for name, example in EXAMPLES.items():
            controls[name].placeholder = tr(example)
        self.name.placeholder, self.name.layout.flex = tr("or type one"), "1 1 200px"
        top = widgets.HBox([self.upload, self.name, reload, controls["leave_out"], save])
        top.layout.flex_flow = "row wrap"
        self.bar.children = [controls[n] for n in ("x", "y", "degree", "log_x", "log_y", "origin")]
        lab = widgets.HBox(
            [controls[n] for n in ("sigma", "expected", "readings", "reading_sigma")]
        )
        file = widgets.VBox([self.importing, self.file_view])
        self.tabs.children = [
            self.unfitted,
            self.preview,
            file,
            lab.add_class("linfit-lab"),
            self.listing,
        ]
        self.tabs.titles = [
            tr_as("tab", "fit"),
            tr_as("tab", "table"),
            tr_as("tab", "file"),
            tr_as("tab", "lab"),
            tr_as("tab", "code"),
        ]
        wait = widgets.Label(tr("Reading the file…")).add_class("linfit-wait")
        self.children = [top, wait, self.bar, self.notice, self.tabs, self.canvas]
        self.add_class("linfit-own")

    @property
    def code(self) -> str:
        """A program that gives the same results."""
        return self.analysis.code if self.analysis else ""

    def set(self, **changes: Any) -> Self:
        """Change several settings at once. They include the options for reading the file."""
        if reading := {name: changes.pop(name) for name in READING & changes.keys()}:
            self.act(partial(self._read_again, reading))
        if "y" in changes:  # Uncertainties belong to one column.
            changes.setdefault("sigma", self.source.uncertainty_of(changes["y"]))
        return super().set(**changes) if changes else self

    def _load(self, path: str, options: Options) -> Source:
        self.upload.loading = True  # until the result is shown
        return load(path, options)

    # Actions. Each takes the settings, and returns those that it changes.

    def _named(self, now: Settings) -> Settings:
        path, options = self.name.value.strip().strip('"'), Options()  # Windows quotes a path.
        source = self._load(path, self.first_options if path else options)
        if path and Path(path).expanduser().is_file():
            self.first_options = options
        return self._adopt(source, None)

    def _uploaded(self, now: Settings) -> Settings:
        again, self.last_upload = (
            self.upload.file["name"] == self.last_upload,
            self.upload.file["name"],
        )
        try:
            self.name.value = keep_upload(self.upload.file).as_posix()
        except (DataError, OSError) as error:
            self.name.value = ""
            return self._adopt(Source("", trouble=DataError(error)), None)
        fresh = self._named(now)
        return self._adopt(self.source, now | {"leave_out": ""}) if again else fresh

    def _read_again(self, reading: dict[str, Any], now: Settings) -> Settings:
        old = self.source
        try:
            if "sheet" in reading and not old.is_sheet(reading["sheet"]):
                # The other options and the choices were about another table.
                return self._adopt(self._load(old.path, Options(**reading)), None)
            if reading.get("transpose", old.options.transpose) != old.options.transpose:
                reading = dict.fromkeys(["header", "rows", "read_as"]) | reading
                now = {}  # Rows and columns have changed places, so the choices mean nothing.
            return self._adopt(self._load(old.path, replace(old.options, **reading)), now)
        except DataError as error:
            self.remark = str(error)
            return {}

    def _reload(self, now: Settings) -> Settings:
        """Read the file again. If it has changed, its rows may have other numbers."""
        old = self.source
        new = self._load(old.path, old.options)
        if new.has_same_cells(old) or not (new.grid or old.grid):
            if Path(old.path).parent == UPLOADS:
                self.remark = tr(
                    "{path} is a copy of your file, and has not changed. If you have corrected the "
                    "original, upload it again.",
                    path=old.path,
                )
            return self._adopt(new, now)
        unnumbered = replace(old.options, header=None, rows=None)
        if now["leave_out"] or unnumbered != old.options:
            self.remark = tr("The file has changed, so the row numbers that you gave were cleared.")
            new = self._load(old.path, unnumbered)
        return self._adopt(new, now | {"leave_out": ""})

    def _adopt(self, source: Source, kept: Settings | None) -> Settings:
        """Show this source. The `kept` settings stay, if it still has their columns."""
        self.source, usable = source, source.usable
        self.preview.value = previews.table_html(source)
        self.file_view.value = previews.file_html(source)
        for name in ("x", "y"):
            self.menus[name] = Menu(name, None, [None, *usable])
            self.controls[name].options = usable
        sigma = Menu(self.menus["sigma"].label, "", ["", *usable], [tr("none"), *usable])
        self.menus["sigma"], self.controls["sigma"].options = sigma, sigma.named_options
        if kept and {kept["x"], kept["y"], kept["sigma"] or kept["y"]} <= set(usable):
            return kept
        x, y = source.likely_pair() if len(usable) > 1 else (None, None)
        return vars(Choices("", "", sigma=source.uncertainty_of(y))) | {"x": x, "y": y}

    def _save(self, now: Settings) -> Settings:
        if not self.analysis:
            self.remark = tr("No figure was saved, because there is no fit yet.")
            return {}
        try:
            self.saved = tr(
                "saved as {path}", path=save_new(Path("fit.png"), pictures.png(self.analysis))
            )
        except OSError as error:
            self.remark = tr(
                "The figure could not be saved in {folder}: {reason}.",
                folder=Path.cwd(),
                reason=error.strerror,
            )
        return {}

    # Showing the result

    def _about_the_file(self) -> list[str]:
        grid, unreadable = self.source.grid, ", ".join(self.source.questions)
        notes = (
            [tr("Choose {columns} to see why it could not be read.", columns=unreadable)]
            if unreadable
            else []
        )
        if grid and len(grid.sheets) > 1:
            notes.append(tr("This is the sheet {sheet!r}.", sheet=grid.sheet))
        return notes

    def _draw(self, tab: str, **chosen: Any) -> Scene:
        self.analysis, self.trouble = None, self.source.trouble
        try:
            if not self.trouble:
                self.analysis = analyse(self.source, Choices(**chosen))
        except DataError as error:
            self.trouble = error
        if not (analysis := self.analysis):
            return Scene(Board([], height=pictures.HEIGHT), [], [str(self.trouble)])
        last = [analysis.rows_note, thinning_note(analysis.fit.n), *self._about_the_file()]
        words = [*analysis.words, sentences(*last)]
        return pictures.scene(analysis, analysis.lab_words if tab == "lab" else words)

    def _answer_button(self, meaning: str, reading: dict[str, Any]) -> widgets.Button:
        button = widgets.Button(description=meaning, layout={"width": "auto"})
        button.on_click(lambda _: self.set(**reading))
        return button

    def _show(self) -> None:
        sheets = self.source.grid.sheet_question() if self.source.grid else None
        told = [self.trouble, None if self.source.options.sheet else sheets]
        message = sentences(self.remark, *map(str, filter(None, told)))
        answers = [answer for q in told if isinstance(q, Doubt) for answer in q.answers]
        self.message.value = literal(message)
        self.answers.children = [self._answer_button(*answer) for answer in answers]
        self.notice.layout.display = None if message else "none"
        (self.add_class if message else self.remove_class)("linfit-asking")
        self.unfitted.children = [self.file_view] if self.trouble else []
        pictured = self.analysis and self.settings["tab"] in ("fit", "lab")
        self.canvas.layout.display = None if pictured else "none"
        self.listing.value = f"<pre>{escape(self.code)}</pre>"
        self.buttons["save"].description = self.saved or tr(SAVE)
        self.saved = self.remark = ""
        self.importing.show(self.source)
        if self.tabs.children:
            self.tabs.selected_index = TABS.index(self.settings["tab"])
        super()._show()
        self.upload.loading = False
